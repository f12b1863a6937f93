//! The names that a template declares, and what the names in its expressions stand for.

use ngcast_binding_syntax::ExprId;
use ngcast_diagnostics::{SmolStr, TextRange};

use crate::{DirectiveId, Ids, NodeId, VariableId, ViewId};

/// A name that a template declares. It is visible throughout its view and those within.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variable {
    /// The local name.
    pub name: SmolStr,
    /// What it is bound to, as written: a key of the context, `$index`, an `exportAs` name. If
    /// nothing is written, it is empty for a reference of today's language and for `@let`, and
    /// `$implicit` otherwise.
    pub value: SmolStr,
    /// Where its value comes from.
    pub kind: VariableKind,
    /// The view that it belongs to.
    pub view: ViewId,
    /// The whole declaration. Empty, after the block's `{`, for an implicit variable such as
    /// `$index`.
    pub range: TextRange,
    /// Where the name is.
    pub name_range: TextRange,
    /// Where the value is, if it is written.
    pub value_range: Option<TextRange>,
    /// Whether it is named in another view, or in a listener, an animation binding or an arrow
    /// function.
    pub is_captured: bool,
}

impl Variable {
    /// A variable that is declared by its name alone. ProtoViewBuilder gives it its view.
    pub fn new(
        name: impl Into<SmolStr>,
        value: impl Into<SmolStr>,
        kind: VariableKind,
        range: TextRange,
    ) -> Self {
        let (name, value) = (name.into(), value.into());
        Self {
            name,
            value,
            kind,
            view: ViewId::ROOT,
            range,
            name_range: range,
            value_range: None,
            is_captured: false,
        }
    }

    /// Whether its block declares it unasked.
    pub fn is_implicit(&self) -> bool {
        self.range.is_empty()
    }
}

/// Where a variable's value comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum VariableKind {
    /// `let-x="value"`: a key of the template's context.
    Context,
    /// `@if (...; as x)`: the condition's value.
    Alias,
    /// A variable of `@for`, under its own name or another.
    Loop(LoopValue),
    /// `$error`, under its own name or another.
    Error,
    /// `$reset`, under its own name or another.
    Reset,
    /// `#x` on the element that [`Variable::view`] holds.
    Reference {
        /// That element; set by ProtoViewBuilder.
        element: Option<NodeId>,
        /// What on it is meant; set by DirectiveParser.
        target: ReferenceTarget,
    },
    /// `@let x = value`.
    Let {
        /// Its expression.
        value: ExprId,
    },
}

/// What `@for` knows about a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum LoopValue {
    Item,
    Index,
    First,
    Last,
    Even,
    Odd,
    Count,
}

/// What a reference names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReferenceTarget {
    /// The element, or the template.
    Element,
    /// Its component, or the directive that is exported under the reference's value.
    Directive(DirectiveId),
    /// No matched directive is exported under that value.
    Unresolved,
}

/// What an `Expr::Name` stands for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Meaning {
    /// A member of the component. So are the callees `$any` and `$safeNavigationMigration`, unless
    /// shadowed.
    #[default]
    Member,
    /// The nearest variable of that name; of several in one view, the first declared.
    Variable(VariableId),
    /// `$event`, in a listener.
    Event,
    /// A parameter of an enclosing arrow function.
    Parameter {
        /// The `Expr::Arrow`.
        arrow: ExprId,
        /// The place among its parameters.
        index: u32,
    },
}

/// What some expressions read or write.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Uses {
    /// The variables, each once, in the order of their ids.
    pub variables: Ids<VariableId>,
    /// Whether `this` or a member of the component is named. The callee of `$any(x)` or
    /// `$safeNavigationMigration(x)` does not count.
    pub component: bool,
    /// Whether `$event` is named.
    pub event: bool,
}
