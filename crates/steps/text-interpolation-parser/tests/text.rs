//! Which text is bound.

use ngcast_proto_view::{IcuPartKind, NodeKind};
use ngcast_test_support::{compile, config, nodes_with_ancestors, template};
use proptest::prelude::*;

#[test]
fn expressions_keep_their_place_past_entities_and_collapsed_whitespace() {
    let source = "<p>&lt;\r\n   é {{ first }}   &amp; {{second}}</p>";
    let template = compile(source);
    let names: Vec<&str> =
        template.exprs.iter().take(2).map(|(id, _)| &source[template.exprs.range(id)]).collect();
    assert_eq!(names, ["first", "second"]);
}

#[test]
fn an_icu_has_all_its_expressions_in_order() {
    let template = compile(
        r#"{n, plural, =1 {<b title="{{t}}">{{one}}</b>} other {{g, select, x {{{many}}}}}}"#,
    );
    let NodeKind::Icu(icu) = &template.nodes[0].kind else { panic!("not an ICU") };
    let parts: Vec<_> = icu
        .parts
        .iter()
        .map(|part| (part.kind, template.exprs.print(part.expr).replace(' ', "")))
        .collect();
    let expected = [
        (IcuPartKind::Switch, "n"),
        (IcuPartKind::Attribute(0), "{{t}}"),
        (IcuPartKind::Text, "{{one}}"),
        (IcuPartKind::Switch, "g"),
        (IcuPartKind::Text, "{{many}}"),
    ];
    assert_eq!(parts, expected.map(|(kind, text)| (kind, text.to_string())));
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn text_is_bound_exactly_if_it_interpolates_where_it_may(source in template()) {
        let template = compile(&source);
        for (node, ancestors) in nodes_with_ancestors(&template) {
            let NodeKind::Text(text) = &template[node].kind else { continue };
            let is_literal = ancestors.iter().any(|&ancestor| template.tag(Some(ancestor)) == "u");
            prop_assert_eq!(text.interpolation.is_some(), text.value.contains("{{") && !is_literal);
        }
    }
}
