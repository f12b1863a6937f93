//! Which elements are marked.

use ngcast_proto_view::{ElementKind, NodeKind, ViewId};
use ngcast_test_support::{compile, config, template};
use proptest::prelude::*;

#[test]
fn the_mark_is_the_last_class() {
    let template = compile(r#"<p class=" a  b" tip></p><p class="c"><b>{{d}}</b></p>"#);
    let html = r#"<ng-template><p class="a b ng-binding" tip=""></p><p class="c"><b class="ng-binding"> </b></p></ng-template>"#;
    assert_eq!(template.html(ViewId::ROOT), html);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn an_element_has_a_binder_exactly_if_something_on_it_is_bound(source in template()) {
        let template = compile(&source);
        for node in &template.nodes {
            let (NodeKind::Element(element), Some(dom)) = (&node.kind, node.dom) else { continue };
            let mut attributes = template.dom.attributes(dom).iter();
            let binds = attributes.any(|it| !matches!(&*it.name, "id" | "*when" | "ngNonBindable"));
            let mut children = element.children.iter().map(|&child| &template[child].kind);
            let has_bound_text = children.any(|kind| matches!(kind, NodeKind::Text(text) if text.interpolation.is_some()));
            let is_component = template.dom.element(dom).is_some_and(|it| it.name == "x-card");
            let is_marked = element.kind == ElementKind::ImpliedTemplate || element.is_bindable && (binds || has_bound_text || is_component);
            prop_assert_eq!(element.binder.is_some(), is_marked);
        }
    }
}
