//! What a view checks for changes, and where each change goes.

mod derive;
mod record;

use std::sync::OnceLock;

use ngcast_binding_syntax::ExprId;
pub use record::{Operation, ProtoRecord, Test};

use crate::{BinderId, DirectiveId, NodeId, NodeKind, Template, ViewId};

/// The mould of a view's change detector.
#[derive(Debug, Clone, Default)]
pub struct ProtoChangeDetector {
    /// One for each binding, in the order of detection.
    pub mementos: Vec<Memento>,
    records: OnceLock<Vec<ProtoRecord>>,
}

impl Template {
    /// The records of a view's change detector. Each binding's run of them ends in a report to its
    /// memento.
    ///
    /// They are derived when first asked for, so ask only once the template is compiled.
    pub fn records(&self, view: ViewId) -> &[ProtoRecord] {
        let detector = &self[view].proto_change_detector;
        detector.records.get_or_init(|| derive::of_mementos(self, &detector.mementos))
    }

    /// The records of an expression that runs on demand: an action, a `track` or the body of an
    /// arrow function. The last one gives its value.
    pub fn records_of(&self, expr: ExprId) -> Vec<ProtoRecord> {
        derive::of_expression(self, expr)
    }
}

/// Says where a binding's value goes when it changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Memento {
    /// To a text node.
    Text {
        /// The binder of its parent.
        binder: BinderId,
        /// The text node.
        node: NodeId,
    },
    /// To a property, attribute, class or style of an element.
    Element {
        /// The element's binder.
        binder: BinderId,
        /// The place among the binder's property bindings.
        property: u32,
    },
    /// To an input of a directive.
    Directive {
        /// The binder of the directive's element.
        binder: BinderId,
        /// The directive.
        directive: DirectiveId,
        /// The place among the directive's inputs.
        input: u32,
        /// Where the value comes from.
        source: InputSource,
    },
    /// To the variable of a `@let` node.
    Let(NodeId),
    /// To a block node, which chooses or repeats its views.
    Block(NodeId),
    /// To an ICU node.
    Icu(NodeId),
}

/// Where a directive's input comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InputSource {
    /// The binder's property binding at this place.
    Binding(u32),
    /// The element's static attribute at this place.
    Literal(u32),
}

impl Memento {
    /// The node that it concerns.
    pub fn node(self, template: &Template) -> Option<NodeId> {
        match self {
            Self::Text { node, .. } | Self::Let(node) | Self::Block(node) | Self::Icu(node) => {
                Some(node)
            }
            Self::Element { binder, .. } | Self::Directive { binder, .. } => {
                template[binder].element
            }
        }
    }

    /// The one expression that it reports. A literal input has none, and a block or an ICU may have
    /// several.
    pub fn expr(self, template: &Template) -> Option<ExprId> {
        match self {
            Self::Element { binder, property }
            | Self::Directive { binder, source: InputSource::Binding(property), .. } => {
                Some(template[binder].property_bindings[property as usize].expr)
            }
            _ => match &template[self.node(template)?].kind {
                NodeKind::Text(text) => text.interpolation,
                NodeKind::Let(declaration) => Some(declaration.value),
                _ => None,
            },
        }
    }
}
