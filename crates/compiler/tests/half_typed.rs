//! What is being typed ends early, costs one diagnostic, and leaves the rest of its template alone.

use ngcast_binding_syntax::Expr;
use ngcast_capabilities::Capabilities;
use ngcast_compiler::{Compiler, Options};
use ngcast_diagnostics::{Code, Diagnostics, offset};
use ngcast_proto_view::{Component, Meaning, NodeId, Template};

/// Each has `typed` in an expression or a name.
const HALF_TYPED: &[&str] = &[
    r#"<p [title]="typed."></p>"#,
    r#"<p [title]="typed?."></p>"#,
    r#"<p [title]="f(typed"></p>"#,
    r#"<p [title]="a[typed"></p>"#,
    r#"<p [title]="typed + 'a"></p>"#,
    r#"<p [title]="typed.></p>"#,
    r#"<p [title]="typed. class="a"></p>"#,
    r#"<p (click)="typed(></p>"#,
    r#"<p *ngIf="typed></p>"#,
    r#"<p [(value)]="typed."></p>"#,
    r#"<input [value]='typed />"#,
    r#"<p title="{{ typed }}>text</p>"#,
    r#"<p title="{{ typed."></p>"#,
    r#"<p [title]="typed."#,
    "<p [typed></p>",
    "<p [typed",
    "<p (typed",
    r#"<p a="b" typed <i></i></p>"#,
    "<typed-",
    "<div typed",
    "<typed></ty",
    "{{ typed. }}",
    "{{ typed | }}",
    "{{ a | typed: }}",
    "{{ typed.",
    "{{ typed }",
    "{{ 'a' + typed. {{ b }}",
    "@if (typed.",
    "@if (typed. {<i></i>}",
    "@if (f({a: typed}) {<i></i>} @else {}",
    "@if (typed == 'a) {<i></i>}",
    "@if (typed)",
    "@if (typed) <i></i>}",
    "@if (typed) {",
    "@if (typed) {a @else {b}",
    "@if (a) {} @else if (typed",
    "@for (x of typed",
    "@for (x of typed; track {<i></i>}",
    "@for (typed",
    "@switch (a) { @case (typed }",
    "@switch (typed",
    "@defer (when typed",
    "@let a = typed.",
    "@let typed =",
    "@let typed",
    "@let a = typed\n@let b = 1;",
    "{ <typed></typed>",
    "<typed>{name}</typed>",
];

/// What may stand before and after. Each has `<last-one>` and `{{ after }}`.
const SURROUNDINGS: &[(&str, &str)] = &[
    ("", " <last-one /> {{ after }}"),
    ("<div>\n  ", "\n  <last-one [a]=\"f(b, 'c')\" href=\"/\" />\n</div>\n{{ after }} &amp;"),
    ("@if (on) {\n  ", "\n} @else {\n  <last-one />\n}\n{{ after }}"),
    ("<ul>@for (a of b; track a) {<li>\r\n", "\r\n</li>}</ul><last-one *a=\"b > c\" />{{ after }}"),
];

fn compile(source: &str) -> (Template, Diagnostics) {
    let mut diagnostics = Diagnostics::default();
    let compiler = Compiler::new(Options::default());
    (compiler.compile_source(&Component::default(), source, &mut diagnostics), diagnostics)
}

/// Where the model has this name: as an expression, a pipe, a variable, a tag or an attribute.
fn places(template: &Template, wanted: &str) -> Vec<usize> {
    let mut places = Vec::new();
    for (id, expr) in template.exprs.iter() {
        if matches!(expr, Expr::Name(name) | Expr::Pipe { name, .. } if name == wanted) {
            places.push(template.exprs.range(id).start().into());
        }
    }
    for node in (0..template.nodes.len()).map(NodeId::from_index) {
        let attributes = template.element(node).map_or(&[][..], |it| &it.attributes);
        if template.tag(Some(node)).starts_with(wanted)
            || attributes.iter().any(|it| it.name.ends_with(wanted))
        {
            places.push(template[node].range.start().into());
        }
    }
    let variables = template.variables.iter().filter(|it| it.name == wanted);
    places.extend(variables.map(|it| usize::from(it.name_range.start())));
    places
}

#[test]
fn one_diagnostic_and_the_rest_is_read() {
    let mut failures = String::new();
    for typed in HALF_TYPED {
        for (before, after) in SURROUNDINGS {
            let source = format!("{before}{typed}{after}");
            let (template, diagnostics) = compile(&source);
            let is_checked = |name| {
                places(&template, name)
                    .first()
                    .is_some_and(|&at| !template.is_broken_at(offset(at)))
            };
            if diagnostics.len() != 1
                || places(&template, "typed").is_empty()
                || !is_checked("last-one")
                || !is_checked("after")
            {
                failures += &format!("{source:?}\n{diagnostics}");
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn a_member_without_a_name_keeps_its_receiver() {
    let source = r#"<p #user [title]="user. "></p>"#;
    let (template, _) = compile(source);
    let Expr::Member { receiver, name, name_range, .. } =
        &template[template.binders[0].property_bindings[0].expr]
    else {
        panic!("no member");
    };
    assert!(name.is_empty() && source[..name_range.start().into()].ends_with("user."));
    assert!(matches!(template.meaning(*receiver), Meaning::Variable(_)));
    assert!(template.is_broken_at(name_range.start()));
}

#[test]
fn a_broken_start_tag_holds_its_content_if_it_has_an_end_tag() {
    let (template, _) = compile(r#"<li *a="let x" [b]="x. <i>{{ x }}</i></li>{{ x }}"#);
    let names = template.exprs.iter().filter(|(_, expr)| matches!(expr, Expr::Name(_)));
    let mut uses: Vec<_> = names
        .map(|(id, _)| (template.exprs.range(id).start(), template.meaning(id) == Meaning::Member))
        .collect();
    uses.sort();
    assert_eq!(uses.iter().map(|it| it.1).collect::<Vec<_>>(), [false, false, true]);
}

#[test]
fn an_unclosed_interpolation_is_text_and_only_an_editor_reads_it() {
    let mut diagnostics = Diagnostics::default();
    let old = Capabilities::of("20.3.0".parse().unwrap()).unwrap();
    let source = "@let a = 1; @if (b) {<p>{{ [...a] | json</p>}";
    let template = Compiler::new(Options::angular(old)).compile_source(
        &Component::default(),
        source,
        &mut diagnostics,
    );
    assert_eq!(
        diagnostics.iter().map(|it| it.code).collect::<Vec<_>>(),
        [Code::UNCLOSED_INTERPOLATION]
    );
    assert!(!diagnostics.has_errors() && template.pipes.is_empty() && template.binders.is_empty());
    assert!(!template.variables[0].is_captured);
    assert_eq!(template.exprs.print(template.unclosed[0].expr), "[...a] | json");
    assert_eq!(template.unclosed[0].view.index(), 1);
}
