//! The page as text. How it behaves is tested in a browser, under `tests/e2e/explain`.

use ngcast_compiler::{Compiler, Options};
use ngcast_diagnostics::Diagnostics;
use ngcast_dom::{Dom, NodeId, NodeKind, ParseOptions, parse};
use ngcast_proto_view::Component;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn page(title: &str, source: &str) -> String {
    let mut diagnostics = Diagnostics::default();
    let compiler = Compiler::new(Options::angular(Default::default()));
    let (template, trace) = compiler.trace(&Component::default(), source, &mut diagnostics);
    assert!(diagnostics.is_empty(), "{diagnostics}");
    ngcast_explain::page(title, &template, &trace)
}

fn text_of(dom: &Dom, id: NodeId) -> String {
    match &dom[id].kind {
        NodeKind::Text(text) => text.text.to_string(),
        _ => dom.children(id).iter().map(|&child| text_of(dom, child)).collect(),
    }
}

/// The text of the rows of one section.
fn section(page: &str, name: &str) -> String {
    let mut diagnostics = Diagnostics::default();
    let dom = parse(page, &ParseOptions::classic(), &mut diagnostics);
    assert!(diagnostics.is_empty(), "{diagnostics}");
    let section = dom
        .ids()
        .find(|&id| dom.attribute(id, "id").is_some_and(|id| id.value.text == name))
        .unwrap();
    text_of(&dom, *dom.children(section).last().unwrap())
}

#[test]
fn each_pane_tells_its_part() {
    let page = page("t", r#"<p #r [id]="a">@if (b) {<i (click)="c()"></i>}</p>"#);
    let views = "\nProtoView 0 root\nElementBinder 0 <p>\nvariable r \n[id] a\nProtoView 1 if\nElementBinder 0 <i>\n(click) c()\n";
    assert_eq!(section(&page, "views"), views);
    assert_eq!(section(&page, "injectors"), "\nProtoView 0 \n<p> [] at distance 1\n");
    assert!(section(&page, "records").contains("memento 0 [id] on binder 0\n#0 member a"));
    assert_eq!(page.matches("<button").count(), 9);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_source_is_shown_whole_and_stays_text(parts in prop::collection::vec(select(vec![
        "é ", "<script>x</script>", "{{ 'é&lt;/script>' }}", "<b [id]=\"'</pre>'\"></b>", "@if (a?.b) {&amp;}", "<!--<p>-->",
    ]), 0..6)) {
        let source = parts.concat();
        let page = page("</title><script>", &source);
        prop_assert_eq!(section(&page, "source"), source);
        prop_assert_eq!(page.matches("<script").count(), 1);
    }
}
