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

/// For each row or stretch of a section: its part and its text.
fn items(page: &str, name: &str) -> Vec<(String, String)> {
    let dom = parse(page, &ParseOptions::classic(), &mut Diagnostics::default());
    let is_named = |&id: &NodeId| dom.attribute(id, "id").is_some_and(|it| it.value.text == name);
    let section = dom[dom.ids().find(is_named).unwrap()].range;
    let inside = dom.ids().filter(|&id| section.contains_range(dom[id].range));
    inside
        .filter_map(|id| {
            Some((dom.attribute(id, "data-part")?.value.text.to_string(), text_of(&dom, id)))
        })
        .collect()
}

/// What a section has of the part that this stretch of the source selects.
fn linked(page: &str, stretch: &str, name: &str) -> Vec<String> {
    let (part, _) = items(page, "source").into_iter().find(|(_, text)| text == stretch).unwrap();
    items(page, name).into_iter().filter(|it| it.0 == part).map(|it| it.1).collect()
}

#[test]
fn each_pane_tells_its_part() {
    let page = page("t", r#"<p #r [id]="a">@if (b) {<i (window:resize)="c()"></i>{{d}}}</p>"#);
    let views = [
        "ProtoView 0 (root)",
        "ElementBinder 0 <p>",
        "#r names the element",
        "[id] = a",
        "ProtoView 1 (if b)",
        "ElementBinder 0 top-level text",
        "\"{{d}}\"",
        "ElementBinder 1 <i>",
        "(window:resize) = c()",
    ];
    assert_eq!(section(&page, "views").lines().collect::<Vec<_>>(), views);
    assert!(section(&page, "injectors").contains("<p> ProtoElementInjector [], parent none"));
    assert!(section(&page, "records").contains("memento 0 [id] on binder 0\n#0 member a"));
    assert!(section(&page, "javascript").contains(r#"i0.ɵɵproperty("id", ctx.a);"#));
    assert_eq!(page.matches("<option").count(), 9);
}

#[test]
fn a_star_attribute_belongs_to_its_template_and_the_rest_to_the_element() {
    let page = page("t", r#"<p *ngIf="a" [id]="b" (click)="c()">x</p>"#);
    assert_eq!(linked(&page, "*", "views"), ["ElementBinder 0 <ng-template> (implied)"]);
    assert_eq!(linked(&page, "ngIf=\"", "views"), ["[ngIf] = a"]);
    assert_eq!(linked(&page, "a", "records"), ["#0 member a"]);
    assert_eq!(linked(&page, "<p", "views"), ["ElementBinder 0 <p>"]);
    assert!(linked(&page, "(click)=\"", "records").is_empty());
    assert!(linked(&page, "*", "javascript")[0].starts_with("i0.ɵɵtemplate(0,"));
    assert!(linked(&page, "<p", "javascript")[0].starts_with("i0.ɵɵelementStart(0,"));
}

#[test]
fn a_branch_is_linked_to_its_function_and_its_records() {
    let page = page("t", "@if (a) {<i></i>} @else {{{b}}}");
    assert_eq!(linked(&page, "@if (", "records"), ["ProtoView 1 (if a) has no records"]);
    let code = linked(&page, "@else {", "javascript");
    assert!(code[0].starts_with("function App_Conditional_Template"), "{code:?}");
    assert!(code[1].starts_with("i0.ɵɵconditionalBranchCreate(1,"), "{code:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_source_is_shown_whole_and_stays_text(parts in prop::collection::vec(select(vec![
        "é ", "<script>x</script>", "{{ 'é&lt;/script>' }}", "<b [id]=\"'</pre>'\"></b>", "@if (a?.b) {&amp;}", "<!--<p>-->",
        "\n  ", "<i *a=\"let b of c as d\" [(e)]=\"f\"></i>",
    ]), 0..6)) {
        let source = parts.concat();
        let page = page("</title><script>", &source);
        prop_assert_eq!(section(&page, "source"), source);
        prop_assert_eq!(page.matches("<script").count(), 1);
    }
}
