//! The tree of injectors.

use ngcast_proto_view::{NodeId, ViewKind};
use ngcast_test_support::{compile, config, nodes_with_ancestors, template};
use proptest::prelude::*;

#[test]
fn the_component_comes_first() {
    let template = compile("<x-card tip/>");
    let bindings = &template.binders[0].proto_element_injector.as_ref().unwrap().directives;
    let found: Vec<_> =
        bindings.iter().map(|it| (template[it.directive].name.as_str(), it.is_component)).collect();
    assert_eq!(found, [("Card", true), ("Tip", false)]);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn parents_and_distances_agree_with_the_tree(source in template()) {
        let template = compile(&source);
        let injector = |node: NodeId| template.binder_of(node)?.proto_element_injector.as_ref();
        for (node, ancestors) in nodes_with_ancestors(&template) {
            let Some(binder) = template.binder_of(node) else { continue };
            let provides = binder.directives().count() + binder.variable_bindings.len() > 0;
            prop_assert_eq!(injector(node).is_some(), provides);
            let Some(own) = injector(node) else { continue };

            let nearest = ancestors.iter().rposition(|&ancestor| injector(ancestor).is_some());
            let parent = nearest.map(|at| ancestors[at]).filter(|&ancestor| template[ancestor].view == binder.view);
            prop_assert_eq!(own.parent, parent.and_then(|parent| template.element(parent)?.binder));

            // A fresh root is a step too; the element with `*x` is its view's root itself.
            let path = [&ancestors[nearest.unwrap_or(0)..], &[node]].concat();
            let views = path.windows(2).map(|pair| (template[pair[0]].view, template[pair[1]].view));
            let fresh_roots = views.filter(|&(outer, inner)| outer != inner && template[inner].kind != ViewKind::Implied);
            prop_assert_eq!(own.distance_to_parent as usize, path.len() - usize::from(nearest.is_some()) + fresh_roots.count());
        }
    }
}
