//! The ProtoViews, nested as they are, each with its ElementBinders.

use std::fmt::Display;

use ngcast_diagnostics::TextRange;
use ngcast_proto_view::{ElementBinder, NodeId, NodeKind, Template, VariableId, ViewId};

use crate::pane::{Pane, Row};

pub(crate) fn pane(template: &Template) -> Pane {
    let mut walk = Walk { template, pane: Pane::new("views", "Views and binders"), depth: 0 };
    walk.view(ViewId::ROOT);
    walk.pane
}

pub(crate) fn view_name(view: ViewId) -> String {
    format!("ProtoView {}", view.index())
}

/// The range of a binder's element, or of its view if the view's own root is what is bound.
pub(crate) fn binder_range(template: &Template, binder: &ElementBinder) -> TextRange {
    binder.element.map_or(template[binder.view].range, |element| template[element].range)
}

struct Walk<'t> {
    template: &'t Template,
    pane: Pane,
    depth: usize,
}

impl Walk<'_> {
    fn row(&mut self, range: TextRange, kind: &str, label: &dyn Display, text: &dyn Display) {
        self.pane.add(Row { depth: self.depth, range, kind, label, text });
    }

    fn indented(&mut self, body: impl FnOnce(&mut Self)) {
        self.depth += 1;
        body(self);
        self.depth -= 1;
    }

    fn view(&mut self, id: ViewId) {
        let template = self.template;
        let view = &template[id];
        self.row(view.range, "view", &view_name(id), &view.kind.name());
        self.indented(|walk| {
            walk.variables(&view.variable_bindings);
            let root_binder = view.element_binders.first().map(|&binder| &template[binder]);
            root_binder
                .filter(|binder| binder.element.is_none())
                .into_iter()
                .for_each(|binder| walk.binder(binder));
            view.children.iter().for_each(|&child| walk.node(child));
        });
    }

    /// Static elements have no row: only binders and views do.
    fn node(&mut self, id: NodeId) {
        let template = self.template;
        match &template[id].kind {
            NodeKind::Element(element) => {
                let content = |walk: &mut Self| {
                    element.children.iter().for_each(|&child| walk.node(child));
                    element.nested_view.into_iter().for_each(|view| walk.view(view));
                };
                match element.binder {
                    Some(binder) => {
                        self.binder(&template[binder]);
                        self.indented(content);
                    }
                    None => content(self),
                }
            }
            NodeKind::Block(block) => block.views.iter().for_each(|&view| self.view(view)),
            NodeKind::Let(declaration) => {
                let value = template.exprs.print(declaration.value);
                self.row(
                    template[id].range,
                    "variable",
                    &format!("@let {}", template[declaration.variable].name),
                    &value,
                );
            }
            NodeKind::Icu(_) => self.row(template[id].range, "binding", &"ICU message", &""),
            NodeKind::Text(_) | NodeKind::Comment => {}
        }
    }

    fn binder(&mut self, binder: &ElementBinder) {
        let template = self.template;
        let tag = format!("<{}>", template.tag(binder.element));
        self.row(
            binder_range(template, binder),
            "binder",
            &format!("ElementBinder {}", binder.index),
            &tag,
        );
        self.indented(|walk| {
            if binder.nested_proto_view.is_none() {
                walk.variables(&binder.variable_bindings);
            }
            for binding in &binder.property_bindings {
                walk.row(
                    binding.range,
                    "binding",
                    &format!("[{}]", binding.key),
                    &binding.source.trim(),
                );
            }
            for event in &binder.event_bindings {
                let range = if event.directive.is_some() {
                    binder_range(template, binder)
                } else {
                    event.range
                };
                walk.row(range, "event", &format!("({})", event.name), &event.source.trim());
            }
            for &node in &binder.text_nodes {
                if let NodeKind::Text(text) = &template[node].kind {
                    walk.row(template[node].range, "binding", &"text", &text.value.trim());
                }
            }
        });
    }

    fn variables(&mut self, variables: &[VariableId]) {
        let template = self.template;
        for variable in
            variables.iter().map(|&id| &template[id]).filter(|variable| !variable.is_implicit())
        {
            self.row(
                variable.range,
                "variable",
                &format!("variable {}", variable.name),
                &variable.value,
            );
        }
    }
}
