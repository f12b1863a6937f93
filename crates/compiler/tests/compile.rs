//! The compiler as a whole: any input, the limits, hosts and older versions.

use ngcast_capabilities::{AngularVersion, Capabilities};
use ngcast_compiler::{Compiler, HostEntry, HostKind, Options, default_steps};
use ngcast_diagnostics::{Code, Diagnostics, MappedText, limits};
use ngcast_proto_view::{BindingTarget, Component, ElementKind, SecurityContext, Template};
use ngcast_test_support::{config, template};
use proptest::{collection::vec, prelude::*, sample};

fn compile(options: Options, source: &str) -> (Template, Diagnostics) {
    let mut diagnostics = Diagnostics::default();
    (
        Compiler::new(options).compile_source(&Component::default(), source, &mut diagnostics),
        diagnostics,
    )
}

fn codes(options: Options, source: &str) -> Vec<Code> {
    compile(options, source).1.iter().map(|fault| fault.code).collect()
}

#[test]
fn the_deepest_template_compiles_and_one_level_more_gives_one_error() {
    for (open, close) in
        [("<b *a>", "</b>"), ("<ng-template>", "</ng-template>"), ("@if (a) {", "}")]
    {
        let nested = |depth: usize| open.repeat(depth) + &close.repeat(depth);
        assert_eq!(
            compile(Options::default(), &nested(limits::MAX_DEPTH)).0.views.len(),
            limits::MAX_DEPTH + 1
        );
        assert_eq!(codes(Options::default(), &nested(limits::MAX_DEPTH + 1)), [Code::LIMIT]);
    }
}

#[test]
fn errors_stop_at_the_cap() {
    let (_, diagnostics) = compile(Options::default(), &"{{a +}}<b></b>".repeat(500));
    assert_eq!((diagnostics.len(), diagnostics.omitted()), (limits::MAX_DIAGNOSTICS, 400));
}

#[test]
fn faults_of_markup_and_of_bindings_come_together() {
    assert_eq!(
        codes(Options::default(), r#"</b><p [a]="1 +"></p>@for (x of y) {}"#),
        [Code::SYNTAX; 3]
    );
}

#[test]
fn a_regular_expression_that_javascript_would_misread_is_an_error() {
    for source in [r#"<p *a="b / //"></p>"#, r#"<p [a]="/*/"></p>"#, "<p [a]=\"/b\nc/\"></p>"] {
        assert_eq!(codes(Options::default(), source), [Code::SYNTAX], "{source}");
    }
}

#[test]
fn steps_out_of_order_are_refused() {
    let mut steps = default_steps();
    steps.swap(1, 2);
    assert_eq!(
        Compiler::with_steps(Options::default(), steps).err().unwrap().to_string(),
        "the step DirectiveParser reads attributes, which no step before it writes; put it after PropertyBindingParser"
    );
}

#[test]
fn an_older_angular_refuses_what_it_lacks() {
    let old = || Options::angular(Capabilities::of(AngularVersion::new(20, 3, 0)).unwrap());
    for source in [
        "{{f(x => x)}}",
        "{{[...a]}}",
        "@switch (a) { @case (1) @case (2) {} }",
        "@defer (on idle(1s)) {}",
    ] {
        assert_eq!(
            (codes(old(), source), codes(Options::default(), source)),
            (vec![Code::SYNTAX], vec![]),
            "{source}"
        );
    }
}

#[test]
fn a_host_is_one_element() {
    let entry = |kind, name, value| HostEntry {
        kind,
        name: MappedText::verbatim(name, 0.into()),
        value: MappedText::verbatim(value, 20.into()),
    };
    let entries = [
        entry(HostKind::Property, "attr.href", "url"),
        entry(HostKind::Listener, "click", "go()"),
        entry(HostKind::Property, "id", "a | b"),
    ];
    let mut diagnostics = Diagnostics::default();
    let template = Compiler::new(Options::default()).compile_host(&entries, &mut diagnostics);
    let host = template.element(template.root().children[0]).unwrap();
    let binder = &template[host.binder.unwrap()];
    assert_eq!((&host.kind, binder.event_bindings.len()), (&ElementKind::Host, 1));
    let link = &binder.property_bindings[0];
    assert_eq!(
        (&link.target, link.security),
        (&BindingTarget::Attribute, SecurityContext::UrlOrResourceUrl)
    );
    assert_eq!(
        diagnostics.iter().map(|fault| fault.code.to_string()).collect::<Vec<_>>(),
        ["NG5001"]
    );
}

const PIECES: &[&str] = &[
    "<",
    ">",
    "</",
    "\"",
    "'",
    "=",
    "{",
    "}",
    "{{",
    "}}",
    "(",
    ")",
    "[",
    "]",
    ";",
    ",",
    "@",
    "*",
    "#",
    "&",
    "é",
    " ",
    "\r\n",
    "@else",
    "@case",
    "let ",
    " on ",
    "i18n",
    " template=",
];

/// A valid template with a few pieces put in or cut out.
fn damaged() -> impl Strategy<Value = String> {
    (template(), vec((any::<sample::Index>(), 0..6usize, sample::select(PIECES)), 1..4)).prop_map(
        |(mut source, edits)| {
            for (at, cut, piece) in edits {
                let start = source.floor_char_boundary(at.index(source.len() + 1));
                source.replace_range(start..source.floor_char_boundary(start + cut), piece);
            }
            source
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, ..config() })]

    #[test]
    fn any_text_gives_a_model_and_faults_within_it(source in damaged()) {
        for options in [Options::default(), Options::classic()] {
            let (template, diagnostics) = compile(options, &source);
            let ranges = diagnostics.iter().map(|fault| fault.range).chain(template.nodes.iter().map(|node| node.range));
            for range in ranges.chain(template.exprs.iter().map(|(id, _)| template.exprs.range(id))) {
                prop_assert!(source.get(std::ops::Range::from(range)).is_some(), "{range:?}");
            }
            prop_assert!(diagnostics.iter().all(|fault| fault.hint.is_some()), "{diagnostics}");
        }
    }
}
