//! Making a view and tying it to what holds it.

use ngcast_pipeline::{CompileElement, ViewRoot};
use ngcast_proto_view::{
    ElementKind, Ids, NodeKind, ProtoView, Template, VariableKind, ViewId, ViewKind,
};

pub(crate) fn add(
    root: &ViewRoot,
    parent: Option<&CompileElement<'_>>,
    current: &CompileElement<'_>,
    template: &mut Template,
) -> ViewId {
    let id = ViewId::from_index(template.views.len());
    let mut variable_bindings = root.variables.clone();
    let declared = parent.iter().flat_map(|parent| &parent.variable_bindings).copied();
    variable_bindings
        .extend(declared.filter(|&variable| template[variable].kind == VariableKind::Context));
    variable_bindings.iter().for_each(|&variable| template[variable].view = id);

    let outer = parent.map(|parent| parent.inherited_proto_view);
    let anchor = parent.and_then(|parent| parent.node);
    match anchor.map(|anchor| &mut template[anchor].kind) {
        Some(NodeKind::Block(block)) => block.views.push(id),
        Some(NodeKind::Element(element)) => {
            element.nested_view = Some(id);
            if let Some(binder) = element.binder {
                template[binder].nested_proto_view = Some(id);
            }
        }
        _ => {}
    }
    let deferred = if root.kind == ViewKind::Deferred {
        Some(id)
    } else {
        outer.and_then(|outer| template[outer].deferred)
    };
    template.views.push(ProtoView {
        kind: root.kind.clone(),
        parent: outer,
        anchor,
        dom: current.dom,
        range: current.range,
        children: Ids::new(),
        root_element: None,
        variable_bindings,
        declarations: Ids::new(),
        element_binders: Ids::new(),
        proto_change_detector: Default::default(),
        uses: Default::default(),
        deferred,
    });
    id
}

pub(crate) fn find_root_elements(template: &mut Template) {
    for view in template.view_ids() {
        let mut shown = template[view]
            .children
            .iter()
            .filter(|&&node| !matches!(template[node].kind, NodeKind::Let(_)));
        if let (Some(&only), None) = (shown.next(), shown.next())
            && let Some(element) = template.element(only)
            && !matches!(element.kind, ElementKind::Content { .. })
        {
            template[view].root_element = Some(only);
        }
    }
}
