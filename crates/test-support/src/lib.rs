//! Generated templates for the property tests of the steps.

use ngcast_compiler::{Compiler, Options};
use ngcast_diagnostics::Diagnostics;
use ngcast_proto_view::{Component, Dialect, Directive, DirectiveKind, NodeId, NodeKind, Template};
use proptest::{collection::vec, prelude::*, sample, test_runner::RngSeed};

/// A seeded, quick run.
pub fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Compiles with three directives in scope: `[tip]`, the component `x-card` and `[when]`.
pub fn compile_with_faults(source: &str) -> (Template, Diagnostics) {
    let tip = Directive::new("Tip", "[tip]", DirectiveKind::Decorator)
        .with_input("text", "tip")
        .with_output("shown", "shown");
    let directives = [
        Directive { export_as: vec!["tip".into()], ..tip },
        Directive::new("Card", "x-card", DirectiveKind::Component).with_input("heading", "title"),
        Directive::new("When", "[when]", DirectiveKind::Decorator).with_input("condition", "when"),
    ];
    let component = Component::new(directives, Dialect::ANGULAR).expect("the selectors are valid");
    let mut diagnostics = Diagnostics::default();
    (
        Compiler::new(Options::default()).compile_source(&component, source, &mut diagnostics),
        diagnostics,
    )
}

/// Compiles a template that must have no fault.
pub fn compile(source: &str) -> Template {
    let (template, diagnostics) = compile_with_faults(source);
    assert!(diagnostics.is_empty(), "{source}\n{diagnostics}");
    template
}

/// The faults of a template, a line each: the text marked, and the message.
pub fn faults(source: &str) -> String {
    let (_, diagnostics) = compile_with_faults(source);
    assert!(diagnostics.iter().all(|fault| fault.hint.is_some()), "every fault has a hint");
    diagnostics
        .iter()
        .map(|fault| format!("{} «{}» {}\n", fault.code, &source[fault.range], fault.message))
        .collect()
}

/// Every node with its ancestors, nearest last, across views and in document order.
pub fn nodes_with_ancestors(template: &Template) -> Vec<(NodeId, Vec<NodeId>)> {
    let mut found = Vec::new();
    let mut waiting: Vec<_> =
        template.root().children.iter().rev().map(|&node| (node, Vec::new())).collect();
    while let Some((node, ancestors)) = waiting.pop() {
        let (own, views) = match &template[node].kind {
            NodeKind::Element(element) => (&*element.children, element.nested_view.as_slice()),
            NodeKind::Block(block) => (&[][..], &*block.views),
            _ => (&[][..], &[][..]),
        };
        let children = own.iter().chain(views.iter().flat_map(|&view| &template[view].children));
        waiting.extend(children.rev().map(|&child| (child, [&ancestors[..], &[node]].concat())));
        found.push((node, ancestors));
    }
    found
}

const LEAVES: &[&str] = &[
    "text",
    "{{a}}",
    "x {{b | json}} y",
    "<!-- note -->",
    "<br>",
    "@let a = b + c;",
    "<ng-content/>",
];

const ATTRIBUTES: &[&str] = &[
    r#"id="i""#,
    "tip",
    r#"[title]="a""#,
    r#"lang="{{c}}""#,
    r#"[class.on]="b""#,
    r#"(click)="go($event, a)""#,
    r#"[(value)]="d""#,
    r#"[hidden]="xs.some(b => b > c)""#,
    "#b",
    r#"*when="a; let c""#,
];

/// `§` stands for content.
const WRAPPERS: &[&str] = &[
    "<ng-template let-a>§</ng-template>",
    "<ng-content>f§</ng-content>",
    "<u ngNonBindable>{{a}}<i [id]=\"a\" tip>{{b}}</i></u>§",
    "@if (a; as b) {§} @else if (b) {§} @else {e}",
    "@for (c of b; track c) {§} @empty {§}",
    "@switch (a) { @case (b) @case (2) {§} @default {§} }",
    "@defer (when a) {§} @placeholder {§}",
    "@boundary {§} @error (let c) {§}",
];

/// Valid templates that mix every kind of view, binding and variable, over a few names that shadow
/// each other.
pub fn template() -> impl Strategy<Value = String> {
    let node = sample::select(LEAVES).prop_map(String::from).prop_recursive(4, 24, 3, |inner| {
        let content = || vec(inner.clone(), 0..4).prop_map(|nodes| nodes.concat());
        let element = (sample::select(&["div", "x-card", "ng-container"][..]), sample::subsequence(ATTRIBUTES, 0..4), content());
        prop_oneof![
            2 => element.prop_map(|(tag, attributes, content)| format!("<{tag} {}>{content}</{tag}>", attributes.join(" "))),
            1 => (sample::select(WRAPPERS), content()).prop_map(|(wrapper, content)| wrapper.replace('§', &content)),
        ]
    });
    vec(node, 0..4).prop_map(|nodes| nodes.concat())
}
