//! Words for people.

use crate::{BinderId, Memento, NodeKind, Template};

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
