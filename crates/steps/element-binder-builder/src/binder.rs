//! Making one binder.

use std::mem::take;

use ngcast_diagnostics::{MappedText, OffsetMap};
use ngcast_pipeline::{CompileControl, CompileElement};
use ngcast_proto_view::{
    BinderId, ElementBinder, EventBinding, Ids, Memento, NodeId, NodeKind, Template,
};

use crate::inputs::Inputs;

pub(crate) fn add(current: &mut CompileElement<'_>, control: &mut CompileControl<'_>) -> BinderId {
    let id = BinderId::from_index(control.template.binders.len());
    let view = current.inherited_proto_view;
    add_listeners(current, control);
    let template = &mut control.template;
    let mut mementos = take(&mut template[view].proto_change_detector.mementos);
    let text_nodes = bound_text(current, template);
    mementos.extend(text_nodes.iter().map(|&node| Memento::Text { binder: id, node }));
    Inputs::new(id, current, template, &mut mementos).bind(&mut control.diagnostics);
    template[view].proto_change_detector.mementos = mementos;

    let index = template[view].element_binders.len() as u32;
    template[view].element_binders.push(id);
    if let Some(NodeKind::Element(element)) = current.node.map(|node| &mut template[node].kind) {
        element.binder = Some(id);
    }
    template.binders.push(ElementBinder {
        view,
        index,
        element: current.node,
        text_nodes,
        property_bindings: take(&mut current.property_bindings),
        event_bindings: take(&mut current.event_bindings),
        variable_bindings: current.variable_bindings[..].into(),
        component_directive: current.component_directive,
        template_directive: current.template_directive,
        decorator_directives: current.decorator_directives[..].into(),
        proto_element_injector: current.proto_element_injector.take().map(Box::new),
        nested_proto_view: None,
    });
    id
}

fn bound_text(current: &CompileElement<'_>, template: &Template) -> Ids<NodeId> {
    if current.text_node_bindings.is_empty() {
        return Ids::new();
    }
    let element = current.node.and_then(|node| template.element(node));
    let children = element
        .map_or(&template[current.inherited_proto_view].children, |element| &element.children);
    let is_bound = |&node: &NodeId| matches!(&template[node].kind, NodeKind::Text(text) if text.interpolation.is_some());
    children.iter().copied().filter(is_bound).collect()
}

/// Marks the listeners that are outputs, and adds those of the directives themselves.
fn add_listeners(current: &mut CompileElement<'_>, control: &mut CompileControl<'_>) {
    let mut events = take(&mut current.event_bindings);
    for event in events.iter_mut().filter(|event| event.global_target.is_none()) {
        event.is_claimed = current
            .directives()
            .any(|id| !control.template.component.outputs_named(id, &event.name).is_empty());
    }
    for id in current.directives() {
        for index in 0..control.template[id].host_listeners.len() {
            let Some((name, action)) = control.template[id].host_listeners.get_index(index) else {
                continue;
            };
            let (name, action) = (name.clone(), action.clone());
            // The action is not in the template, so all of it is placed at the element.
            let mut map = OffsetMap::default();
            (0..=action.len()).for_each(|at| map.anchor(at, current.range.start()));
            let handler =
                control.parse_action(MappedText { text: action.clone(), map }.as_mapped());
            let listener =
                EventBinding::new(name, current.range, handler, action, 0, current.range);
            events.push(EventBinding { directive: Some(id), ..listener });
        }
    }
    current.event_bindings = events;
}
