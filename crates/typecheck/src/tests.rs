//! Examples of each rule and of the code's shape, and what holds for any template.

use std::sync::Arc;

use expect_test::{Expect, expect};
use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::{Code, Diagnostics};
use ngcast_proto_view::{Directive, DirectiveKind, Template};
use ngcast_test_support::{compile, compile_with_faults};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::*;

/// The facts of the directives that `compile` has in scope: `Tip`, `Card` and the generic `When`.
struct Kit {
    directives: [Arc<DirectiveFacts>; 3],
    pipe: Arc<ClassSite>,
}

impl Kit {
    fn new() -> Self {
        let facts = |class: ClassSite, field: &str, required| DirectiveFacts {
            inputs: vec![InputFacts {
                field: field.into(),
                required,
                signal: required,
                accepts: Accepts::Field,
            }],
            ..DirectiveFacts::new(class.into())
        };
        let class = |name| ClassSite::new("/kit.ts", name);
        let type_parameters =
            vec![TypeParameter { name: "T".into(), constraint: None, default: None }];
        let card = DirectiveFacts {
            content_selectors: vec![ngcast_proto_view::ContentSelector::parse("h1").unwrap()],
            ..facts(class("Card"), "heading", true)
        };
        let when = DirectiveFacts {
            template_guards: vec![TemplateGuard { input: "when".into(), is_method: false }],
            has_context_guard: true,
            ..facts(ClassSite { type_parameters, ..class("When") }, "condition", false)
        };
        Self {
            directives: [facts(class("Tip"), "text", false), card, when].map(Arc::new),
            pipe: class("Json").into(),
        }
    }
}

impl Scope for Kit {
    fn directive(&self, index: usize) -> &Arc<DirectiveFacts> {
        &self.directives[index]
    }

    fn pipe(&self, name: &str) -> Option<&Arc<ClassSite>> {
        (name == "json").then_some(&self.pipe)
    }

    fn pipe_names(&self) -> Vec<&str> {
        vec!["json"]
    }

    fn import_for(&self, missing: Missing<'_>) -> Option<String> {
        (missing == Missing::Pipe("date")).then(|| "`DatePipe` from '@angular/common'".into())
    }
}

fn options(version: &str, angular: &Value, diagnostics: &mut Diagnostics) -> Options {
    let capabilities = Capabilities::of(version.parse().unwrap()).unwrap();
    Options::new(
        angular.as_object().unwrap(),
        json!({"strict": true}).as_object().unwrap(),
        capabilities,
        diagnostics,
    )
}

fn run(template: &Template, options: &Options) -> (Diagnostics, CheckCode) {
    run_with(&Kit::new(), template, options)
}

fn run_with(kit: &Kit, template: &Template, options: &Options) -> (Diagnostics, CheckCode) {
    let class = Arc::new(ClassSite::new("/main.ts", "Main"));
    let subject = Subject {
        class: &class,
        standalone: true,
        schemas: Schemas::default(),
        scope: kit,
        options,
    };
    let mut diagnostics = Diagnostics::default();
    check_template(template, &subject, &mut diagnostics);
    (diagnostics, template_code(template, &subject))
}

fn check(source: &str, angular: Value, expected: Expect) {
    let mut diagnostics = Diagnostics::default();
    let options = options("22.3", &angular, &mut diagnostics);
    diagnostics.extend(run(&compile(source), &options).0);
    let lines = diagnostics.iter().map(|it| {
        let hint = it.hint.as_ref().map(|hint| format!(" ({hint})")).unwrap_or_default();
        format!(
            "{} {} «{}» {}{hint}\n",
            it.severity.as_str(),
            it.code,
            &source[it.range],
            it.message
        )
    });
    expected.assert_eq(&lines.collect::<String>());
}

fn check_code(source: &str, version: &str, expected: Expect) {
    let options = options(version, &json!({"strictTemplates": true}), &mut Diagnostics::default());
    let code = run(&compile(source), &options).1;
    let readable = |text: String, it: &Declaration| {
        text.replace(&format!("ng${:016x}", it.class().key()), &format!("{}$", it.class().name))
    };
    let text = code.declarations().iter().map(Declaration::text).collect::<String>() + code.text();
    expected.assert_eq(&code.declarations().iter().fold(text, readable));
}

#[test]
fn what_is_unknown_comes_with_a_near_name_or_an_import() {
    let source =
        r#"<x-crad/><p [titel]="a | jsno | date" [onclick]="b" tip #t="tpi"></p><x-card/>"#;
    check(
        source,
        json!({}),
        expect![[r#"
        error NG8001 «<x-crad/>» `<x-crad>` is not a known element (did you mean `x-card`?)
        error NG8002 «[titel]="a | jsno | date"» `titel` is neither a property of `<p>` nor an input on it (did you mean `title`?)
        error NG8004 «jsno» there is no pipe named `jsno` here (did you mean `json`?)
        error NG8004 «date» there is no pipe named `date` here (add `DatePipe` from '@angular/common' to the `imports` of this component)
        error NG8002 «[onclick]="b"» `onclick` may not be bound, since its value would run as code (write `(click)` to listen; if `onclick` is an input, import its directive)
        error NG8003 «tpi» no directive on this element is exported as `tpi` (did you mean `tip`?)
        error NG8008 «x-card» `Card` requires the input `title` (add `[title]="..."`)
    "#]],
    );
}

#[test]
fn variables_are_declared_once_and_never_written() {
    let source =
        r#"{{a}} @let a = 1; @let a = 2; @for (b of c; track a) {<p (click)="b = 1; a = 2"></p>}"#;
    check(
        source,
        json!({}),
        expect![[r#"
        error NG8016 «a» `a` is read before its `@let` (move the `@let` above this)
        error NG8017 «@let a = 2;» `a` is declared twice in this part of the template (rename the `@let`)
        warning NG8112 «@let a = 2;» `a` is never read (remove the `@let`)
        error NG8009 «a» `track` cannot read `a` (`track` sees only this loop's item, `$index` and the members of the component)
        error NG8005 «b = 1; a = 2» `b` is a template variable, so it cannot be assigned (assign to what it comes from)
        error NG8015 «a» `a` is declared by `@let`, so it cannot be assigned (use a member of the component)
    "#]],
    );
}

#[test]
fn triggers_need_an_element_and_a_purpose() {
    let source =
        "@defer (on hover, viewport(x)) {a} @defer (on timer(1s); prefetch on timer(2s)) {a}";
    check(
        source,
        json!({}),
        expect![[r#"
        error NG8019 «on hover» `on hover` watches the `@placeholder`, but there is none (write a `@placeholder` of one element, or name the element with `hover(reference)`)
        error NG8010 «viewport(x)» this trigger cannot see an element named `x` (put `#x` on an element around or beside this `@defer`, or in its `@placeholder`)
        warning NG8021 «prefetch on timer(2s)» this comes no sooner than the main trigger (remove it)
    "#]],
    );
}

#[test]
fn likely_mistakes_are_warnings() {
    let source = r#"<p ([a])="b ?? c && d" class.on="1" [style.top]="1" *ngIf="a"></p>
        <x-card title="a">@if (a) {<h1></h1> text}</x-card>"#;
    check(
        source,
        json!({}),
        expect![[r#"
        warning NG8101 «([a])="b ?? c && d"» this listens to an event named `[a]` (write `[(a)]` to bind both ways)
        warning NG8114 «b ?? c && d» `??` is mixed with `&&`, which JavaScript forbids (add parentheses)
        warning NG8104 «class.on="1"» without brackets, `class.on` binds nothing (write `[class.on]`)
        warning NG8119 «style.top» `top` needs a unit, so this number has no effect (write `[style.top.px]`)
        warning NG8103 «ngIf» `*ngIf` has no directive, so it shows nothing (write `@if`, or add `NgIf` from '@angular/common' to the `imports` of this component)
        warning NG8011 «<h1>» this misses the slot `h1` of `Card`, because its block has other roots (give it a block of its own, or wrap all in `<ng-container ngProjectAs="h1">`)
    "#]],
    );
}

#[test]
fn the_basic_mode_does_not_look_into_control_flow() {
    check(
        "@if (a | no) {<no/>} @defer {<no/>}",
        json!({"strictTemplates": false}),
        expect![[r#"
        error NG8004 «no» there is no pipe named `no` here (add its class to the `imports` of this component)
        error NG8001 «<no/>» `<no>` is not a known element (add its component to the `imports` of this component, or `NO_ERRORS_SCHEMA` to the `schemas` of this component)
    "#]],
    );
}

#[test]
fn warnings_can_be_raised_and_suppressed_but_not_misspelt() {
    let checks = json!({"unusedLetDeclaration": "suppress", "invalidBanannaInBox": "off"});
    let options = json!({"extendedDiagnostics": {"defaultCategory": "error", "checks": checks}});
    check(
        r#"@let a = 1; <p attr.b="c"></p>"#,
        options,
        expect![[r#"
        error NG4005 «» `extendedDiagnostics` has no check `invalidBanannaInBox` (did you mean `invalidBananaInBox`?)
        error NG4004 «» "off" is not a category of `extendedDiagnostics` (write "warning", "error" or "suppress")
        error NG8104 «attr.b="c"» without brackets, `attr.b` binds nothing (write `b`, or `[attr.b]` to bind it)
    "#]],
    );
}

#[test]
fn only_a_listener_that_uses_its_event_repeats_the_guards() {
    let source = r#"@if (a; as b) {<x-card [title]="b.c" (click)="d()"/>} @else {<input (input)="d($event)">}"#;
    check_code(
        source,
        "22.3",
        expect![[r#"
            declare global{let Card$i:Card}
            declare global{let Main$i:Main}
            (function(this:typeof Main$i){
            if(1){!ng$notSignal((this).a);var _0=((this).a);
            if((((this).a)) && _0){if(1){Card$i.heading[ng$writeType]=((_0).c);return}
            if(1){(this).d();return}
            return}else {if(1){(null! as ng$Element<"input">).addEventListener("input",($event):any=>{if((!((((this).a)) && _0))){ng$assert<ng$Element<"input">>($event.target);(this).d($event);}});return}
            return}return}
            });
        "#]],
    );
}

#[test]
fn only_a_declaration_imports() {
    check_code(
        r#"<p (@fold.start)="a()" (@fold.done)="a($event)"></p>"#,
        "22.3",
        expect![[r#"
        declare global{let Main$a:import("@angular/animations").AnimationEvent}
        declare global{let Main$i:Main}
        (function(this:typeof Main$i){
        if(1){(this).a();return}
        if(1){let $event=null! as typeof Main$a;(this).a($event);return}
        });
    "#]],
    );
}

#[test]
fn a_generic_directive_is_inferred_and_guards_its_template() {
    check_code(
        r#"<p *when="a | json as b">{{b()}}</p>"#,
        "22.3",
        expect![[r#"
            declare global{let When$c:<T=any>(init:ng$Pick<When<T>,"condition">)=>When<T>}
            declare global{let When$s:typeof When}
            declare global{let Main$i:Main}
            declare global{let Json$p:Json}
            (function(this:typeof Main$i){
            if(1){var _0_0=When$c({"condition":(Json$p.transform(((this).a)))});
            if(1){_0_0.condition=(Json$p.transform(((this).a)));return}
            if(1){var _c1=null! as any;if(When$s.ngTemplateContextGuard(_0_0,_c1) && Json$p.transform(((this).a))){var _0=_c1.when;
            if(1){""+(_0());return}
            }return}
            return}
            });
        "#]],
    );
}

#[test]
fn safe_access_follows_the_version() {
    check_code(
        r#"<p (click)="a?.b.c()"></p>"#,
        "22.3",
        expect![[r#"
            declare global{let Main$i:Main}
            (function(this:typeof Main$i){
            if(1){((this).a)?.b.c();return}
            });
        "#]],
    );
    check_code(
        r#"<p (click)="a?.b.c()"></p>"#,
        "20.3",
        expect![[r#"
            declare global{let Main$i:Main}
            (function(this:typeof Main$i){
            if(1){((0 as any ? (ng$nullable((this).a),(this).a)!.b : undefined)).c();return}
            });
        "#]],
    );
}

#[test]
fn errors_lead_back_to_the_template() {
    let source = "{{user.name}}";
    let code = run(&compile(source), &Options::default()).1;
    let found = |text, number| {
        let found = code.translate(code.text().find(text).unwrap(), number, "wrong")?;
        Some((found.code, &source[found.range]))
    };
    assert_eq!(found("user", 2339), Some((Code::TypeScript(2339), "user")));
    assert_eq!(found("((this).user)", 2531), Some((Code::TypeScript(2531), "name")));
    assert_eq!(found("ng$notSignal", 2554), Some((Code::Angular(8109), "name")));
    assert_eq!(
        found("user", 2341),
        None,
        "a template may read a private member of its own component"
    );
    assert_eq!(found("name", 2341), Some((Code::TypeScript(2341), "name")));
}

#[test]
fn code_grows_in_step_with_the_template() {
    let sources: [fn(usize) -> String; 4] = [
        |count| format!("@if (a) {{}} {}", r#"@else if (b) {<p (a)="$event"></p>}"#.repeat(count)),
        |count| (0..count).map(|it| format!("@let a{it} = a{};", it.max(1) - 1)).collect(),
        |count| {
            format!(
                "@switch (a) {{{} @default {{}}}}",
                r#"@case (1) {<p (a)="$event"></p>}"#.repeat(count)
            )
        },
        |count| {
            (0..count)
                .map(|it| format!(r#"<p [when]="r{}" tip #r{it}="tip"></p>"#, it + 1))
                .collect()
        },
    ];
    for source in sources {
        let length = |count| run(&compile(&source(count)), &Options::default()).1.text().len();
        assert!(length(4000) < 12 * length(400));
    }
}

#[test]
fn no_line_of_code_is_long() {
    let many = |part: &str| part.repeat(500);
    let source = format!(
        r#"{} <p [id]="[{}0]"></p> @if (a) {{}} {}"#,
        many("{{a}}"),
        many("a,"),
        many("@else if (a) {}")
    );
    let code = run(&compile(&source), &Options::default()).1;
    assert!(code.text().lines().all(|line| line.len() < 300));
}

#[test]
fn a_host_directive_offers_only_what_it_exposes() {
    let mut kit = Kit::new();
    let exposing = |alias: &str| HostDirective {
        directive: Directive::new("Card", "", DirectiveKind::Decorator)
            .with_input("heading", "title")
            .into(),
        facts: Arc::clone(&kit.directives[1]),
        inputs: vec![("title".into(), alias.into())],
        outputs: Vec::new(),
    };
    let host_directives = vec![exposing("caption"), exposing("label")];
    kit.directives[0] =
        DirectiveFacts { host_directives, ..DirectiveFacts::clone(&kit.directives[0]) }.into();
    let template = compile(r#"<p tip [caption]="a" [heading]="b"></p><p tip></p>"#);
    let (diagnostics, code) = run_with(&kit, &template, &Options::default());
    let codes: Vec<_> = diagnostics.iter().map(|it| it.code.to_string()).collect();
    assert_eq!(codes, ["NG8024", "NG8002", "NG8008", "NG8024"]);
    assert!(code.text().contains(".heading[ng$writeType]=((this).a)"));
}

/// Checks any text. Its code must be TypeScript, and every error must lead into the text.
fn assert_checkable(source: &str, options: &Options) {
    let (diagnostics, code) = run(&compile_with_faults(source).0, options);
    let allocator = oxc_allocator::Allocator::default();
    let module = format!("function check() {{{}}}", code.text());
    let parsed = oxc_parser::Parser::new(&allocator, &module, oxc_span::SourceType::ts()).parse();
    assert!(parsed.diagnostics.is_empty(), "{source}\n{module}\n{:?}", parsed.diagnostics[0]);
    let translated = (0..code.text().len()).filter_map(|at| code.translate(at, 2554, "wrong"));
    for found in translated.chain(diagnostics) {
        assert!(source.get(std::ops::Range::from(found.range)).is_some(), "{source}");
    }
}

proptest! {
    #![proptest_config(ngcast_test_support::config())]

    #[test]
    fn code_parses_and_leads_into_the_template(
        source in ngcast_test_support::template(),
        is_strict: bool,
        cut: prop::sample::Index,
        resume: prop::sample::Index,
    ) {
        let angular = json!({"strictTemplates": is_strict});
        let options = options("22.1", &angular, &mut Diagnostics::default());
        assert_checkable(&source, &options);
        // The same while it is being typed: at its end, and with a part in the middle still to
        // come.
        let (typed, rest) = source.split_at(source.floor_char_boundary(cut.index(source.len() + 1)));
        assert_checkable(typed, &options);
        let rest = &rest[rest.floor_char_boundary(resume.index(rest.len() + 1))..];
        assert_checkable(&format!("{typed}{rest}"), &options);
    }
}

fn navigation(template: &Template) -> CheckCode {
    let options = options("22.3", &json!({"strictTemplates": false}), &mut Diagnostics::default());
    let (class, scope) = (&Arc::new(ClassSite::new("/main.ts", "Main")), &Kit::new());
    let schemas = Schemas::default();
    let subject = Subject { class, standalone: true, schemas, scope, options: &options };
    navigation_code(template, &subject, None)
}

proptest! {
    #![proptest_config(ngcast_test_support::config())]

    #[test]
    fn every_name_leads_to_a_token_and_back(source in ngcast_test_support::template()) {
        use ngcast_binding_syntax::Expr;

        let (template, faults) = compile_with_faults(&source);
        let code = navigation(&template);
        for mark in code.marks() {
            prop_assert_eq!(code.mark_in_code(mark.code.start()), Some(mark));
        }
        for (id, expr) in template.exprs.iter() {
            let (name, range) = match expr {
                Expr::Name(name) => (name, template.exprs.range(id)),
                Expr::Member { name, name_range, .. } => (name, *name_range),
                _ => continue,
            };
            if faults.has_errors() || name.is_empty() || name == "$any" {
                continue;
            }
            let marks = code.marks_at(range.start());
            prop_assert!(marks.iter().any(|mark| mark.source == range), "{} has no mark", name);
            for mark in marks.iter().filter(|mark| mark.role == Role::Member) {
                prop_assert_eq!(&code.text()[mark.code], name.as_str());
            }
        }
    }
}
