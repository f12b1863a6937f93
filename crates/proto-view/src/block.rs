//! Blocks: groups of sibling views, with what chooses between them.

use ngcast_binding_syntax::ExprId;
use ngcast_diagnostics::{SmolStr, TextRange};

use crate::{DomId, Ids, VariableId, ViewId};

/// A block with those connected to it, such as `@if` with its `@else`s.
#[derive(Debug, Clone, PartialEq)]
pub struct Block {
    /// What chooses between the views.
    pub kind: BlockKind,
    /// Its views in written order, each with its own parameters in its
    /// [`ViewKind`](crate::ViewKind). Those of `@defer` are always in the order body, placeholder,
    /// loading, error.
    pub views: Ids<ViewId>,
}

/// The kinds of block.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs, reason = "each variant's syntax names its fields")]
pub enum BlockKind {
    /// `@if`: one or more `If` views, then perhaps `Else`.
    If,
    /// `@for (... of items)`: a `Loop` view, then perhaps `Empty`.
    For { items: ExprId },
    /// `@switch (value)`: any number of `Case` views.
    Switch { value: ExprId, exhaustive: Option<Exhaustive> },
    /// `@defer`: a `Deferred` view, then perhaps `Placeholder`, `Loading` and `LoadError`.
    Defer(Box<Defer>),
    /// `@boundary`: a `Guarded` view, then any number of `Caught` ones.
    Boundary,
}

impl BlockKind {
    /// The name of its first block, without `@`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::If => "if",
            Self::For { .. } => "for",
            Self::Switch { .. } => "switch",
            Self::Defer(_) => "defer",
            Self::Boundary => "boundary",
        }
    }
}

/// One `@case (value)`, or `@default` if it has no value. The view that holds the `@switch`
/// evaluates it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct CaseLabel {
    pub value: Option<ExprId>,
    pub dom: DomId,
}

/// `@default never;` or `@default never(value);`. It is only type-checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Exhaustive {
    pub value: Option<ExprId>,
    pub dom: DomId,
}

/// The parameters of `@defer`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Defer {
    /// The triggers, in written order. None is implied.
    pub triggers: Vec<Trigger>,
    /// Its `name`.
    pub name: Option<SmolStr>,
}

/// One trigger of `@defer`.
#[derive(Debug, Clone, PartialEq)]
pub struct Trigger {
    /// What it starts.
    pub phase: TriggerPhase,
    /// What it waits for.
    pub kind: TriggerKind,
    /// Where it stands. The first of a parameter starts with that parameter.
    pub range: TextRange,
    /// What its `reference` names: the nearest reference without a value, looked for in the
    /// placeholder first.
    pub target: Option<VariableId>,
}

/// What a trigger starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TriggerPhase {
    /// Loading and showing the view.
    Show,
    /// `prefetch`.
    Prefetch,
    /// `hydrate`.
    Hydrate,
}

/// What a trigger waits for. Times are in milliseconds, and a `reference` is a name as written.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs, reason = "each variant's syntax names its fields")]
pub enum TriggerKind {
    /// `when condition`.
    When(ExprId),
    /// `on idle(timeout)`.
    Idle { timeout: Option<f64> },
    /// `on immediate`.
    Immediate,
    /// `on timer(delay)`.
    Timer { delay: f64 },
    /// `on hover(reference)`.
    Hover { reference: Option<SmolStr> },
    /// `on interaction(reference)`.
    Interaction { reference: Option<SmolStr> },
    /// `on viewport(reference)`, or `on viewport({trigger: reference, ...options})`, whose options
    /// are constants and have no `trigger`.
    Viewport { reference: Option<SmolStr>, options: Option<ExprId> },
    /// `never`, after `hydrate`.
    Never,
}

impl TriggerKind {
    /// The name of the element that it watches, if one is written.
    pub fn reference(&self) -> Option<&str> {
        match self {
            Self::Hover { reference }
            | Self::Interaction { reference }
            | Self::Viewport { reference, .. } => reference.as_deref(),
            _ => None,
        }
    }

    /// The word that names it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::When(_) => "when",
            Self::Idle { .. } => "idle",
            Self::Immediate => "immediate",
            Self::Timer { .. } => "timer",
            Self::Hover { .. } => "hover",
            Self::Interaction { .. } => "interaction",
            Self::Viewport { .. } => "viewport",
            Self::Never => "never",
        }
    }
}
