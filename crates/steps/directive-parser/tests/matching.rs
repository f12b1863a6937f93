//! Which directives an element gets, and what its references name.

use ngcast_proto_view::{ElementKind, ReferenceTarget, Template, VariableKind};
use ngcast_test_support::{compile, config, nodes_with_ancestors, template};
use proptest::prelude::*;

fn matched(template: &Template) -> Vec<Vec<&str>> {
    template
        .binders
        .iter()
        .map(|binder| binder.directives().map(|id| template[id].name.as_str()).collect())
        .collect()
}

#[test]
fn properties_and_events_are_offered_but_attribute_bindings_are_not() {
    let template = compile(
        r#"<p [tip]="a"></p><p (tip)="a()"></p><p [attr.tip]="a"></p><p #tip></p><x-card tip/>"#,
    );
    assert_eq!(matched(&template), [&["Tip"][..], &["Tip"], &[], &[], &["Card", "Tip"]]);
}

#[test]
fn an_implied_template_offers_only_its_microsyntax() {
    assert_eq!(matched(&compile(r#"<x-card *when="a" tip/>"#)), [&["When"][..], &["Card", "Tip"]]);
}

#[test]
fn under_non_bindable_static_attributes_match_without_a_binder() {
    let template = compile(r#"@if (a) {<p ngNonBindable><b tip></b><i [tip]="a"></i></p>}"#);
    let found: Vec<_> = template
        .inert_matches
        .iter()
        .map(|it| (it.view.index(), &*template[it.directive].name))
        .collect();
    assert_eq!((found, template.binders.len()), (vec![(1, "Tip")], 0));
}

#[test]
fn references_name_the_component_or_an_export() {
    let template = compile(r#"<x-card tip #a #b="tip" #c="other"/><p tip #d></p>"#);
    let targets = template.variables.iter().map(|variable| match variable.kind {
        VariableKind::Reference { target: ReferenceTarget::Directive(id), .. } => {
            template[id].name.to_string()
        }
        VariableKind::Reference { target, .. } => format!("{target:?}"),
        _ => panic!("not a reference"),
    });
    assert_eq!(targets.collect::<Vec<_>>(), ["Card", "Tip", "Unresolved", "Element"]);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn matches_agree_with_the_dom(source in template()) {
        let template = compile(&source);
        for (node, _) in nodes_with_ancestors(&template) {
            let (Some(element), Some(dom)) = (template.element(node), template[node].dom) else { continue };
            let expected = match element.kind {
                ElementKind::ImpliedTemplate => vec!["When"],
                _ if !element.is_bindable => vec![],
                _ => {
                    let card = (template.tag(Some(node)) == "x-card").then_some("Card");
                    card.into_iter().chain(template.dom.attribute(dom, "tip").map(|_| "Tip")).collect()
                }
            };
            let found = template.binder_of(node).into_iter().flat_map(|binder| binder.directives());
            prop_assert_eq!(found.map(|id| template[id].name.as_str()).collect::<Vec<_>>(), expected);
        }
    }
}
