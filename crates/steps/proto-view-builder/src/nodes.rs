//! The node tree of each view.

use ngcast_dom::{self as dom, Dom};
use ngcast_pipeline::{CompileElement, Origin};
use ngcast_proto_view::{
    Block, Element, Ids, Let, Node, NodeId, NodeKind, Template, Text, VariableKind,
};

/// Adds the element's own node to `container`, or else to the top level of its view, and declares
/// its names there.
pub(crate) fn add_own(
    current: &mut CompileElement<'_>,
    container: Option<NodeId>,
    template: &mut Template,
) -> Option<NodeId> {
    let view = current.inherited_proto_view;
    let node =
        Node { kind: take_kind(current, template)?, view, dom: current.dom, range: current.range };
    let id = add(node, container, template);
    for &variable in &current.variable_bindings {
        match &mut template[variable].kind {
            VariableKind::Context => continue,
            VariableKind::Reference { element, .. } => *element = Some(id),
            _ => {}
        }
        template[variable].view = view;
        template[view].declarations.push(variable);
    }
    Some(id)
}

#[inline]
fn take_kind(current: &mut CompileElement<'_>, template: &Template) -> Option<NodeKind> {
    Some(match current.origin {
        Origin::FreshRoot => return None,
        Origin::Block(..) => {
            NodeKind::Block(Block { kind: current.block.clone()?, views: Ids::new() })
        }
        Origin::Icu => NodeKind::Icu(current.icu.clone()?),
        Origin::Let(_) => {
            let variable = *current.variable_bindings.first()?;
            let VariableKind::Let { value } = template[variable].kind else { return None };
            NodeKind::Let(Let { variable, value })
        }
        Origin::Element(..) | Origin::ImpliedTemplate | Origin::Host(_) => {
            NodeKind::Element(Element {
                kind: current.kind.clone(),
                attributes: std::mem::take(&mut current.attributes),
                children: Ids::new(),
                binder: None,
                nested_view: None,
                project_as: current.project_as.take(),
                i18n: current.i18n,
                is_bindable: current.is_bindable,
                has_literal_content: !current.has_bindable_content(),
            })
        }
    })
}

/// Adds the element's text and comment children, which the pipeline does not visit.
pub(crate) fn add_leaves(current: &CompileElement<'_>, dom: &Dom, template: &mut Template) {
    let mut bound = current.text_node_bindings.iter().peekable();
    for &id in current.content.iter().filter_map(|nodes| nodes.first()) {
        let kind = match &dom[id].kind {
            dom::NodeKind::Comment => NodeKind::Comment,
            dom::NodeKind::Text(text) => {
                let interpolation =
                    bound.next_if(|&&(bound, _)| bound == id).map(|&(_, expr)| expr);
                NodeKind::Text(Text { value: text.text.clone(), interpolation })
            }
            _ => continue,
        };
        add(
            Node { kind, view: current.inherited_proto_view, dom: Some(id), range: dom[id].range },
            current.node,
            template,
        );
    }
}

#[inline]
fn add(node: Node, container: Option<NodeId>, template: &mut Template) -> NodeId {
    let (id, view) = (NodeId::from_index(template.nodes.len()), node.view);
    template.nodes.push(node);
    match container.map(|container| &mut template[container].kind) {
        Some(NodeKind::Element(element)) => element.children.push(id),
        _ => template[view].children.push(id),
    }
    id
}

/// Each list has its leaves first, since those came with their parent.
pub(crate) fn put_in_document_order(template: &mut Template) {
    for index in 0..template.nodes.len() {
        if let NodeKind::Element(element) = &mut template.nodes[index].kind
            && element.children.len() > 1
        {
            let mut children = std::mem::take(&mut element.children);
            children.sort_by_key(|&child| template[child].dom);
            if let NodeKind::Element(element) = &mut template.nodes[index].kind {
                element.children = children;
            }
        }
    }
    for view in &mut template.views {
        view.children.sort_by_key(|child| template.nodes[child.index()].dom);
    }
}
