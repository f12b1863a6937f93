//! The mould from which views are cast.

use ngcast_binding_syntax::ExprId;
use ngcast_diagnostics::TextRange;

use crate::{
    BinderId, CaseLabel, DomId, Ids, NodeId, ProtoChangeDetector, Uses, VariableId, ViewId,
};

/// A part of a template that is created and destroyed as a whole.
#[derive(Debug, Clone)]
pub struct ProtoView {
    /// Why it is a view of its own.
    pub kind: ViewKind,
    /// The view that holds it.
    pub parent: Option<ViewId>,
    /// The template, `<ng-content>` or block that holds it, in the parent view.
    pub anchor: Option<NodeId>,
    /// The element or block that it was written as.
    pub dom: Option<DomId>,
    /// Where that stands.
    pub range: TextRange,
    /// Its top-level nodes, in document order.
    pub children: Ids<NodeId>,
    /// The only one of them, `@let` aside, if that is an element or a template, but not
    /// `<ng-content>`. A block copies its tag and attributes, so that the view is projected as the
    /// element would be.
    pub root_element: Option<NodeId>,
    /// The variables that its context supplies, implicit ones first.
    pub variable_bindings: Ids<VariableId>,
    /// The references and `@let`s that its nodes declare, in document order.
    pub declarations: Ids<VariableId>,
    /// The binders of its bound elements, in document order.
    pub element_binders: Ids<BinderId>,
    /// What is checked for changes.
    pub proto_change_detector: ProtoChangeDetector,
    /// What the change detector's expressions read, the bodies of arrow functions aside.
    pub uses: Uses,
    /// The nearest [`ViewKind::Deferred`] view that it is, or lies in.
    pub deferred: Option<ViewId>,
}

/// Why a view is a view of its own. Times are in milliseconds.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs, reason = "each variant's syntax names its fields")]
pub enum ViewKind {
    /// The component's own view.
    Root,
    /// The content of a written template element.
    Template,
    /// The element that carries `*x`.
    Implied,
    /// The content of `<ng-content>`, unless it is blank.
    Fallback,
    /// `@if (condition)` or `@else if (condition)`. The parent view evaluates the condition.
    If { condition: ExprId },
    /// `@else`.
    Else,
    /// The body that one or more `@case`s or `@default` share.
    Case { labels: Vec<CaseLabel> },
    /// The body of `@for (item of ...; track track)`. `track` sees this view's variables.
    Loop { item: VariableId, track: ExprId },
    /// `@empty`.
    Empty,
    /// The body of `@defer`.
    Deferred,
    /// `@placeholder (minimum)`.
    Placeholder { minimum: Option<f64> },
    /// `@loading (after; minimum)`.
    Loading { after: Option<f64>, minimum: Option<f64> },
    /// The `@error` of `@defer`.
    LoadError,
    /// The body of `@boundary`.
    Guarded,
    /// The `@error (when)` of `@boundary`. `when` sees this view's variable bindings.
    Caught { when: Option<ExprId> },
}

impl ViewKind {
    /// A word for it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Root => "root",
            Self::Template => "template",
            Self::Implied => "implied",
            Self::Fallback => "fallback",
            Self::If { .. } => "if",
            Self::Else => "else",
            Self::Case { .. } => "case",
            Self::Loop { .. } => "for",
            Self::Empty => "empty",
            Self::Deferred => "defer",
            Self::Placeholder { .. } => "placeholder",
            Self::Loading { .. } => "loading",
            Self::Guarded => "boundary",
            Self::LoadError | Self::Caught { .. } => "error",
        }
    }
}
