//! What each attribute becomes.

use expect_test::{Expect, expect};
use ngcast_proto_view::{ElementKind, EventKind, NodeKind};
use ngcast_test_support::{compile, config, faults, template};
use proptest::prelude::*;

fn check(source: &str, expect: Expect) {
    let template = compile(source);
    let mut lines = String::new();
    for binder in &template.binders {
        for it in &binder.property_bindings {
            let translated = if it.i18n.is_some() { " i18n" } else { "" };
            let value = template.exprs.print(it.expr);
            lines += &format!(
                "«{}» {:?} {} = {value} {:?}{translated}\n",
                &source[it.key_range], it.target, it.name, it.security
            );
        }
        for it in &binder.event_bindings {
            lines += &format!(
                "«{}» {:?} {} on {:?}\n",
                &source[it.key_range], it.kind, it.name, it.global_target
            );
        }
    }
    expect.assert_eq(&lines);
}

#[test]
fn targets() {
    check(
        r#"<a [href]="a" bind-attr.aria-x="b" [class.c.d]="e" [style.width.px]="f" title="{{g}}" i18n-title
        [@fade]="h" @bare [animate.enter]="i" x:y="{{j}}" [(model)]="k.l"></a>"#,
        expect![[r#"
            «href» Property href = a Url
            «attr.aria-x» Attribute aria-x = b None
            «class.c.d» Class c.d = e None
            «style.width.px» Style { unit: Some("px") } width = f Style
            «title» Property title = {{ g }} None i18n
            «fade» AnimationTrigger fade = h None
            «bare» AnimationTrigger bare = undefined None
            «animate.enter» Animation animate.enter = i None
            «x:y» Attribute x:y = {{ j }} None
            «model» TwoWay model = k.l None
            «model» TwoWay modelChange on None
        "#]],
    );
}

#[test]
fn listeners() {
    check(
        r#"<p (keyup.enter)="a()" on-tap="b()" (window:resize)="c()" (@fade.Done)="d()" (animate.leave)="e()"></p>"#,
        expect![[r#"
        «keyup.enter» Regular keyup.enter on None
        «tap» Regular tap on None
        «window:resize» Regular resize on Some("window")
        «fade.Done» TriggerDone fade on None
        «animate.leave» Animation animate.leave on None
    "#]],
    );
}

#[test]
fn all_faults_come_in_one_run() {
    let source = r#"<p let-a #b #b #c-d [(e)]="f?.g" [attr.onclick]="h" (@i)="j()" (k:l)="m()" @n="o" i18n-innerHTML></p>
        <ng-container [attr.p]="q" i18n>r<b i18n>s</b></ng-container> @let t = ;"#;
    expect![[r#"
        NG5002 «let-a» `let-` declares a variable only on `<ng-template>`
        NG5002 «#b» this element already has `#b`
        NG5002 «#c-d» `c-d` has a dash, so it is not a name
        NG5002 «[(e)]="f?.g"» `f?.g` cannot be assigned to
        NG5002 «[attr.onclick]="h"» binding `onclick` would run its value as code
        NG5002 «(@i)="j()"» `(@i)` names no phase of the animation
        NG5002 «(k:l)="m()"» there is no global target `k`
        NG5002 «@n="o"» `@n` cannot have a value
        NG5002 «i18n-innerHTML» a translation of `innerHTML` could run code, so it may not be translated
        NG5002 «[attr.p]="q"» `<ng-container>` is not an element, so it has no attribute to bind
        NG5002 «<b i18n>s</b>» this element is already inside a translated one
        NG5002 «» `@let t` has no value
    "#]]
    .assert_eq(&faults(source));
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn each_attribute_becomes_exactly_one_thing(source in template()) {
        let template = compile(&source);
        for node in &template.nodes {
            let (NodeKind::Element(element), Some(dom)) = (&node.kind, node.dom) else { continue };
            if element.kind == ElementKind::ImpliedTemplate {
                continue;
            }
            let mut made: Vec<_> = element.attributes.iter().map(|it| it.range).collect();
            if let Some(binder) = element.binder.map(|binder| &template[binder]) {
                made.extend(binder.property_bindings.iter().map(|it| it.range));
                made.extend(binder.event_bindings.iter().filter(|it| it.kind != EventKind::TwoWay).map(|it| it.range));
                made.extend(binder.variable_bindings.iter().map(|&variable| template[variable].range));
            }
            made.sort_by_key(|range| range.start());
            let written = template.dom.attributes(dom).iter().filter(|it| !it.name.starts_with('*'));
            prop_assert_eq!(made, written.map(|it| it.range).collect::<Vec<_>>());
        }
    }
}
