//! The ProtoViews, nested as they are, each with its ElementBinders.

use ngcast_proto_view::{
    BlockKind, ElementBinder, NodeId, NodeKind, Template, VariableId, VariableKind, ViewId,
};

use crate::{
    pane::{Context, Pane},
    parts::{Key, Parts},
};

pub(crate) fn pane<'c>(context: &'c Context<'c>) -> Pane<'c> {
    let pane = Pane::new(context, "views", "Views and binders");
    let mut walk = Walk { template: context.parts.template, parts: &context.parts, pane };
    walk.view(ViewId::ROOT, 0);
    walk.pane
}

/// A binder's element. A view's top-level text has a binder too, without one.
pub(crate) fn describe_owner(template: &Template, binder: &ElementBinder) -> String {
    binder.element.map_or("top-level text".into(), |element| template.describe_element(element))
}

struct Walk<'c> {
    template: &'c Template,
    parts: &'c Parts<'c>,
    pane: Pane<'c>,
}

impl Walk<'_> {
    fn view(&mut self, id: ViewId, depth: usize) {
        let template = self.template;
        let view = &template[id];
        self.pane.row(depth, self.parts.id(Key::View(id)), "view", &template.describe_view(id), "");
        for &variable in view.variable_bindings.iter().filter(|&&it| !template[it].is_implicit()) {
            self.variable(variable, depth + 1);
        }
        if let Some(&binder) = view.element_binders.first()
            && template[binder].element.is_none()
        {
            self.binder(&template[binder], depth + 1);
        }
        view.children.iter().for_each(|&child| self.node(child, depth + 1));
    }

    /// Static elements and text have no row.
    fn node(&mut self, id: NodeId, mut depth: usize) {
        let template = self.template;
        let part = self.parts.id(Key::Node(id));
        match &template[id].kind {
            NodeKind::Element(element) => {
                if let Some(binder) = element.binder {
                    self.binder(&template[binder], depth);
                    depth += 1;
                }
                element.children.iter().for_each(|&child| self.node(child, depth));
                element.nested_view.into_iter().for_each(|view| self.view(view, depth));
            }
            NodeKind::Block(block) => {
                // The views of `@if` and `@boundary` say all that there is to say.
                if !matches!(block.kind, BlockKind::If | BlockKind::Boundary) {
                    self.pane.row(depth, part, "block", &block.describe(template), "");
                    depth += 1;
                }
                block.views.iter().for_each(|&view| self.view(view, depth));
            }
            NodeKind::Let(it) => self.pane.row(depth, part, "variable", &it.describe(template), ""),
            NodeKind::Icu(_) => self.pane.row(depth, part, "binding", "ICU message", ""),
            NodeKind::Text(_) | NodeKind::Comment => {}
        }
    }

    fn binder(&mut self, binder: &ElementBinder, depth: usize) {
        let (template, parts) = (self.template, self.parts);
        let (label, owner) =
            (format!("ElementBinder {}", binder.index), describe_owner(template, binder));
        self.pane.row(depth, parts.of_binder(binder), "binder", &label, &owner);
        for &variable in &binder.variable_bindings {
            if let VariableKind::Reference { .. } = template[variable].kind {
                self.variable(variable, depth + 1);
            }
        }
        for binding in &binder.property_bindings {
            let part = parts.of_attribute(binder, binding.range);
            self.pane.row(depth + 1, part, "binding", &binding.describe(template), "");
        }
        for event in &binder.event_bindings {
            let part = parts.of_attribute(binder, event.range);
            self.pane.row(depth + 1, part, "event", &event.describe(template), "");
        }
        for &node in &binder.text_nodes {
            if let NodeKind::Text(text) = &template[node].kind {
                let quoted = format!("{:?}", text.value);
                self.pane.row(depth + 1, parts.id(Key::Node(node)), "binding", &quoted, "");
            }
        }
    }

    fn variable(&mut self, id: VariableId, depth: usize) {
        let text = self.template[id].describe(self.template);
        self.pane.row(depth, self.parts.id(Key::Variable(id)), "variable", &text, "");
    }
}
