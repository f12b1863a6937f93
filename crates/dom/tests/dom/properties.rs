//! What holds for any input.

use ngcast_diagnostics::{Diagnostics, TextRange, range};
use ngcast_dom::{Dom, NodeId, NodeKind, ParseOptions, SyntaxTree, parse, write_node};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::outline::outline;

const FRAGMENTS: &str = "<p>|</p>|<br>|<svg>|<pre>|<style>|</style>|<textarea>|<a |<b i18n>|<b ngNonBindable>|b=|[c|]|\"|'|/>|>|</|\
    <!--|-->|<![CDATA[|]]>|<?|//|/*|&amp;|&#|&|;|{{|}}|{|}|{n, plural, |x {|@if (a) {|@case|@let a = |(|)|\\|:| |\r\n|é|\u{A0}";

fn soup() -> impl Strategy<Value = String> {
    prop::collection::vec(select(FRAGMENTS.split('|').collect::<Vec<_>>()), 0..16)
        .prop_map(|parts| parts.concat())
}

fn well_formed() -> impl Strategy<Value = String> {
    let leaf = select(vec![
        "a",
        " ",
        "&lt;",
        "&nbsp;",
        "{{b}}",
        "<br>",
        "<!--c-->",
        "<x-y/>",
        "@let d = 1;",
    ]);
    leaf.prop_map(String::from).prop_recursive(4, 32, 4, |inner| {
        let wrappers =
            select(vec![("<b e='\"&amp;'>", "</b>"), ("<svg>", "</svg>"), ("@if (f) {", "}")]);
        (wrappers, prop::collection::vec(inner, 0..4)).prop_map(|((open, close), content)| {
            format!("{open}{}{close}", content.concat().replace("<br>", "<i></i>"))
        })
    })
}

fn assert_ordered_inside(dom: &Dom, nodes: &[NodeId], parent: TextRange) {
    let mut end = parent.start();
    for &id in nodes {
        let range = dom[id].range;
        assert!(
            end <= range.start()
                && parent.contains_range(range)
                && dom.source().get(std::ops::Range::from(range)).is_some()
        );
        if let NodeKind::Text(text) = &dom[id].kind {
            assert!(range.contains_range(text.as_mapped().range()));
        }
        assert!(
            dom.attributes(id).iter().all(|attribute| attribute
                .range
                .contains_range(attribute.value.as_mapped().range()))
        );
        assert_ordered_inside(dom, dom.children(id), range);
        end = range.end();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_prints_back_and_lowers_to_ordered_ranges(source in prop_oneof![9 => soup(), 1 => ".{0,30}"], classic: bool) {
        let options = if classic { ParseOptions::classic() } else { ParseOptions::default() };
        let mut diagnostics = Diagnostics::default();
        let tree = SyntaxTree::parse(&source, &options, &mut diagnostics);
        prop_assert_eq!(tree.template().syntax().to_string(), source.as_str());
        for diagnostic in diagnostics.iter() {
            prop_assert!(diagnostic.hint.is_some() && source.get(std::ops::Range::from(diagnostic.range)).is_some());
        }
        let dom = tree.lower(&options);
        assert_ordered_inside(&dom, dom.roots(), range(0, source.len()));
    }

    #[test]
    fn serializing_and_parsing_again_gives_the_same_tree(source in well_formed()) {
        let options = ParseOptions::default();
        let dom = parse(&source, &options, &mut Diagnostics::default());
        let mut html = String::new();
        dom.roots().iter().for_each(|&root| write_node(&mut html, &dom, root));
        prop_assert_eq!(outline(&html, &options), outline(&source, &options));
    }

    #[test]
    fn line_endings_make_no_difference(source in well_formed()) {
        let with = |ending| outline(&source.replace(' ', ending).replace(&format!("={ending}"), "= "), &ParseOptions::default());
        prop_assert_eq!(with("\r\n"), with("\n"));
    }
}
