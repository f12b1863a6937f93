//! How nodes and variables are shared out among views.

use ngcast_proto_view::{ElementKind, VariableId, ViewId};
use ngcast_test_support::{compile, config, nodes_with_ancestors, template};
use proptest::prelude::*;

#[test]
fn a_template_keeps_its_references_and_hands_on_its_variables() {
    let template = compile(
        r#"<ng-template #outer let-x><p *when="a; let y" #inner></p>@let z = 1;</ng-template>"#,
    );
    let names = |ids: &[VariableId]| {
        ids.iter().map(|&id| template[id].name.as_str()).collect::<Vec<_>>().join(" ")
    };
    let views: Vec<_> = template
        .views
        .iter()
        .map(|view| [names(&view.variable_bindings), names(&view.declarations)])
        .collect();
    assert_eq!(views, [["", "outer"], ["x", "z"], ["y", "inner"]]);
}

#[test]
fn a_block_copies_only_a_lone_element() {
    let template = compile(
        "@if (a) { @let b = 1; <!-- c --> <p></p> } @else if (d) { <p></p> e } @else { <ng-content/> }",
    );
    assert_eq!(
        template.views[1..].iter().map(|view| view.root_element.is_some()).collect::<Vec<_>>(),
        [true, false, false]
    );
}

#[test]
fn only_the_body_of_defer_is_deferred() {
    let template = compile("@defer { @if (a) {} } @placeholder {}");
    let body = Some(ViewId::from_index(1));
    assert_eq!(
        template.views.iter().map(|view| view.deferred).collect::<Vec<_>>(),
        [None, body, body, None]
    );
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_tree_holds_the_dom_in_document_order(source in template()) {
        let template = compile(&source);
        let nodes = nodes_with_ancestors(&template);
        prop_assert_eq!(nodes.len(), template.nodes.len());
        prop_assert!(nodes.is_sorted_by_key(|&(node, _)| template[node].range.start()));
        let written = nodes.iter().filter_map(|&(node, _)| {
            template.element(node).filter(|element| element.kind != ElementKind::ImpliedTemplate).and(template[node].dom)
        });
        prop_assert!(written.eq(template.dom.ids().filter(|&id| template.dom.element(id).is_some())));
    }

    #[test]
    fn a_view_hangs_from_the_nearest_ancestor_in_another(source in template()) {
        let template = compile(&source);
        for (node, ancestors) in nodes_with_ancestors(&template) {
            let view = template[node].view;
            let anchor = ancestors.into_iter().rfind(|&ancestor| template[ancestor].view != view);
            prop_assert_eq!(template[view].anchor, anchor);
            prop_assert_eq!(template[view].parent, anchor.map(|anchor| template[anchor].view));
        }
    }
}
