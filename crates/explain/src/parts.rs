//! The parts of a template that can be selected, as one tree.
//!
//! Ranges alone cannot link the panes: in `<p *ngIf="a" [id]="b">` the implied template, its view
//! and the `<p>` all cover the same text, yet `a` belongs to the first and `b` to the last. So each
//! row and each stretch of text names its part, and selecting a part marks it and those below it.

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_diagnostics::TextRange;
use ngcast_proto_view::{
    BinderId, BlockKind, ElementBinder, ElementKind, InputSource, Memento, NodeId, NodeKind,
    Template, TriggerKind, VariableId, VariableKind, ViewId, ViewKind,
};
use rustc_hash::FxHashMap;

/// The place of a part in [`Parts::list`]. Parents come before their children.
pub(crate) type PartId = usize;

/// What a part is in the model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    View(ViewId),
    Node(NodeId),
    /// A binding, a listener or both, or a static attribute that sets an input.
    Attribute(NodeId, TextRange),
    Variable(VariableId),
    Expr(ExprId),
}

pub(crate) struct Part {
    pub(crate) key: Key,
    pub(crate) parent: PartId,
    /// The text that selects it, unless a smaller part lies there.
    pub(crate) range: TextRange,
}

pub(crate) struct Parts<'t> {
    pub(crate) template: &'t Template,
    pub(crate) list: Vec<Part>,
    ids: FxHashMap<Key, PartId>,
}

impl<'t> Parts<'t> {
    pub(crate) fn of(template: &'t Template) -> Self {
        let mut parts = Self { template, list: Vec::new(), ids: FxHashMap::default() };
        parts.add_view(ViewId::ROOT, 0);
        parts
    }

    /// The part with this key. What has none of its own counts as the root view.
    pub(crate) fn id(&self, key: Key) -> PartId {
        self.find(key).unwrap_or_default()
    }

    pub(crate) fn find(&self, key: Key) -> Option<PartId> {
        self.ids.get(&key).copied()
    }

    /// A binder's element, or its view if only top-level text is bound.
    pub(crate) fn of_binder(&self, binder: &ElementBinder) -> PartId {
        self.id(binder.element.map_or(Key::View(binder.view), Key::Node))
    }

    /// The attribute at `range` of a binder's element, or that element if a directive brings it.
    pub(crate) fn of_attribute(&self, binder: &ElementBinder, range: TextRange) -> PartId {
        let own = binder.element.and_then(|node| self.find(Key::Attribute(node, range)));
        own.unwrap_or_else(|| self.of_binder(binder))
    }

    /// What is written where a memento's value comes from.
    pub(crate) fn of_memento(&self, memento: Memento) -> PartId {
        match (memento, self.attribute_of(memento)) {
            (_, Some((binder, range))) => self.of_attribute(&self.template[binder], range),
            _ => memento.node(self.template).map_or(0, |node| self.id(Key::Node(node))),
        }
    }

    fn attribute_of(&self, memento: Memento) -> Option<(BinderId, TextRange)> {
        let template = self.template;
        match memento {
            Memento::Element { binder, property }
            | Memento::Directive { binder, source: InputSource::Binding(property), .. } => {
                Some((binder, template[binder].property_bindings[property as usize].range))
            }
            Memento::Directive { binder, source: InputSource::Literal(place), .. } => {
                let element = template.element(template[binder].element?)?;
                Some((binder, element.attributes[place as usize].range))
            }
            _ => None,
        }
    }

    fn add(&mut self, key: Key, parent: PartId, range: TextRange) -> PartId {
        *self.ids.entry(key).or_insert_with(|| {
            self.list.push(Part { key, parent, range });
            self.list.len() - 1
        })
    }

    fn add_view(&mut self, id: ViewId, parent: PartId) -> PartId {
        let template = self.template;
        let view = &template[id];
        let mut range = view.range;
        match &view.kind {
            // The element that holds these views stands for them in the text.
            ViewKind::Template | ViewKind::Implied | ViewKind::Fallback => {
                range = TextRange::empty(range.start());
            }
            // `@case (1) @case (2) {…}` is one view.
            ViewKind::Case { labels } => {
                range = labels.iter().fold(range, |all, it| all.cover(template.dom[it.dom].range));
            }
            _ => {}
        }
        let part = self.add(Key::View(id), parent, range);
        match &view.kind {
            ViewKind::If { condition: expr }
            | ViewKind::Loop { track: expr, .. }
            | ViewKind::Caught { when: Some(expr) } => self.add_expr(*expr, part),
            ViewKind::Case { labels } => {
                labels.iter().filter_map(|it| it.value).for_each(|it| self.add_expr(it, part));
            }
            _ => {}
        }
        for &variable in &view.variable_bindings {
            self.add(Key::Variable(variable), part, template[variable].name_range);
        }
        view.children.iter().for_each(|&child| self.add_node(child, part));
        for &memento in &view.proto_change_detector.mementos {
            if let Some((binder, range)) = self.attribute_of(memento)
                && let Some(node) = template[binder].element
            {
                self.add(Key::Attribute(node, range), self.id(Key::Node(node)), range);
            }
        }
        part
    }

    fn add_node(&mut self, id: NodeId, parent: PartId) {
        let template = self.template;
        let part = self.add(Key::Node(id), parent, self.own_text(id));
        match &template[id].kind {
            NodeKind::Element(element) => {
                if let Some(binder) = element.binder {
                    self.add_binder(id, &template[binder], part);
                }
                element.children.iter().for_each(|&child| self.add_node(child, part));
                element.nested_view.into_iter().for_each(|view| _ = self.add_view(view, part));
            }
            NodeKind::Block(block) => {
                let views: Vec<_> = block.views.iter().map(|&it| self.add_view(it, part)).collect();
                // What stands in the head of `@for` or `@defer` goes with its body.
                let body = views.first().copied().unwrap_or(part);
                match &block.kind {
                    BlockKind::For { items } => self.add_expr(*items, body),
                    BlockKind::Switch { value, .. } => self.add_expr(*value, part),
                    BlockKind::Defer(defer) => {
                        for trigger in &defer.triggers {
                            if let TriggerKind::When(condition) = trigger.kind {
                                self.add_expr(condition, body);
                            }
                        }
                    }
                    BlockKind::If | BlockKind::Boundary => {}
                }
            }
            NodeKind::Text(text) => {
                text.interpolation.iter().for_each(|&it| self.add_expr(it, part))
            }
            NodeKind::Let(declaration) => self.add_expr(declaration.value, part),
            NodeKind::Icu(icu) => icu.parts.iter().for_each(|it| self.add_expr(it.expr, part)),
            NodeKind::Comment => {}
        }
    }

    /// A node's range. For the template that `*x` implies, that attribute is all that is written.
    fn own_text(&self, id: NodeId) -> TextRange {
        let node = &self.template[id];
        if let (Some(element), Some(dom)) = (self.template.element(id), node.dom)
            && element.kind == ElementKind::ImpliedTemplate
            && let Some(attribute) = self.template.dom.attributes(dom).iter().find(|it| {
                it.name.starts_with('*')
                    || (self.template.dialect.template_attribute && it.name == "template")
            })
        {
            return attribute.range;
        }
        node.range
    }

    fn add_binder(&mut self, node: NodeId, binder: &ElementBinder, element: PartId) {
        for &variable in &binder.variable_bindings {
            if let VariableKind::Reference { .. } = self.template[variable].kind {
                self.add(Key::Variable(variable), element, self.template[variable].range);
            }
        }
        let properties = binder.property_bindings.iter().map(|it| (it.range, it.expr));
        let events = binder.event_bindings.iter().filter(|it| it.directive.is_none());
        for (range, expr) in properties.chain(events.map(|it| (it.range, it.handler))) {
            let attribute = self.add(Key::Attribute(node, range), element, range);
            self.add_expr(expr, attribute);
        }
    }

    fn add_expr(&mut self, root: ExprId, parent: PartId) {
        let exprs = &self.template.exprs;
        let mut waiting = vec![(root, parent)];
        while let Some((id, parent)) = waiting.pop() {
            let part = if let Expr::Interpolation { .. } = exprs[id] {
                // It is all of its text or attribute.
                *self.ids.entry(Key::Expr(id)).or_insert(parent)
            } else {
                self.add(Key::Expr(id), parent, exprs.range(id))
            };
            exprs.for_each_child(id, |child| waiting.push((child, part)));
        }
    }
}
