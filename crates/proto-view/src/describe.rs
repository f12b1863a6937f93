//! Words for people. The outline of `compile` and its page both use these.

use crate::{
    BinderId, Block, BlockKind, ElementBinder, ElementKind, EventBinding, EventKind, Let, Memento,
    NodeId, NodeKind, PropertyBinding, ReferenceTarget, Template, Variable, VariableKind, ViewId,
    ViewKind,
};

impl Template {
    /// `ProtoView 1 (if a > b)`.
    pub fn describe_view(&self, id: ViewId) -> String {
        let kind = &self[id].kind;
        let print = |expr| self.exprs.print(expr);
        let parameters = match kind {
            ViewKind::If { condition } => format!(" {}", print(*condition)),
            ViewKind::Loop { track, .. } => format!(", track {}", print(*track)),
            ViewKind::Caught { when: Some(when) } => format!(" when {}", print(*when)),
            ViewKind::Case { labels } => labels
                .iter()
                .map(|label| format!(" {}", label.value.map_or("default".into(), print)))
                .collect(),
            _ => String::new(),
        };
        format!("ProtoView {} ({}{parameters})", id.index(), kind.name())
    }

    /// `<a href="x">`, or `<ng-template> (implied)` for what `*x` stands for.
    pub fn describe_element(&self, id: NodeId) -> String {
        let Some(element) = self.element(id) else { return String::new() };
        let attributes: String =
            element.attributes.iter().map(|it| format!(" {}={:?}", it.name, it.value)).collect();
        let implied = if element.kind == ElementKind::ImpliedTemplate { " (implied)" } else { "" };
        format!("<{}{attributes}>{implied}", self.tag(Some(id)))
    }
}

impl Block {
    /// `@for (items)`. The parameters of each branch go with its view.
    pub fn describe(&self, template: &Template) -> String {
        let parameters = match &self.kind {
            BlockKind::For { items: expr } | BlockKind::Switch { value: expr, .. } => {
                template.exprs.print(*expr)
            }
            BlockKind::Defer(defer) => {
                let written = defer.triggers.iter().map(|it| &template.dom.source()[it.range]);
                written.collect::<Vec<_>>().join("; ")
            }
            BlockKind::If | BlockKind::Boundary => return format!("@{}", self.kind.name()),
        };
        format!("@{} ({parameters})", self.kind.name())
    }
}

impl Let {
    /// `@let total = a + b`.
    pub fn describe(self, template: &Template) -> String {
        format!("@let {} = {}", template[self.variable].name, template.exprs.print(self.value))
    }
}

impl ElementBinder {
    /// `ProtoElementInjector [NgIf], parent none, distance 1`, if it has an injector.
    pub fn describe_injector(&self, template: &Template) -> Option<String> {
        let injector = self.proto_element_injector.as_ref()?;
        let directives: Vec<&str> =
            self.directives().map(|id| template[id].name.as_str()).collect();
        let parent = match injector.parent {
            Some(parent) => format!("binder {}", template[parent].index),
            None => "none".into(),
        };
        let (directives, distance) = (directives.join(", "), injector.distance_to_parent);
        Some(format!("ProtoElementInjector [{directives}], parent {parent}, distance {distance}"))
    }
}

impl PropertyBinding {
    /// `[class.on] = a`.
    pub fn describe(&self, template: &Template) -> String {
        format!("[{}] = {}", self.key, template.exprs.print(self.expr))
    }
}

impl EventBinding {
    /// `(window:resize) = fit()`.
    pub fn describe(&self, template: &Template) -> String {
        let target = self.global_target.as_ref().map(|it| format!("{it}:")).unwrap_or_default();
        let (name, action) = (&self.name, template.exprs.print(self.handler));
        let name = match self.kind {
            EventKind::TriggerStart => format!("@{name}.start"),
            EventKind::TriggerDone => format!("@{name}.done"),
            _ => format!("{target}{name}"),
        };
        let write = if self.kind == EventKind::TwoWay { " = $event" } else { "" };
        let owner = self.directive.map(|id| format!("  on {}", template[id].name));
        format!("({name}) = {action}{write}{}", owner.unwrap_or_default())
    }
}

impl Variable {
    /// `#form names NgForm` for a reference, and `let i = index` for a variable of a view.
    pub fn describe(&self, template: &Template) -> String {
        let VariableKind::Reference { target, .. } = self.kind else {
            return format!("let {} = {}", self.name, self.value);
        };
        let target = match target {
            ReferenceTarget::Element => "the element",
            ReferenceTarget::Directive(directive) => &template[directive].name,
            ReferenceTarget::Unresolved => "no known directive",
        };
        format!("#{} names {target}", self.name)
    }
}

impl Memento {
    /// Where the value goes, such as `NgIf.ngIf on binder 1`.
    pub fn describe(self, template: &Template) -> String {
        let on = |binder: BinderId| format!("on binder {}", template[binder].index);
        match self {
            Self::Text { binder, .. } => format!("text {}", on(binder)),
            Self::Element { binder, property } => {
                format!(
                    "[{}] {}",
                    template[binder].property_bindings[property as usize].key,
                    on(binder)
                )
            }
            Self::Directive { binder, directive, input, .. } => {
                let directive = &template[directive];
                let property =
                    directive.inputs.get_index(input as usize).map_or("", |(property, _)| property);
                format!("{}.{property} {}", directive.name, on(binder))
            }
            Self::Let(node) | Self::Block(node) | Self::Icu(node) => match &template[node].kind {
                NodeKind::Let(declaration) => {
                    format!("@let {}", template[declaration.variable].name)
                }
                NodeKind::Block(block) => format!("@{}", block.kind.name()),
                _ => "ICU message".into(),
            },
        }
    }
}
