//! What microsyntax says.

use ngcast_diagnostics::{SmolStr, TextRange};

use crate::ExprId;

/// One entry of microsyntax. `key value as name` gives a binding and then a variable.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Entry {
    /// `of items`, or a bare key, which becomes an empty attribute.
    Binding {
        /// The name of the input. In Angular's grammar it has the attribute's name as its prefix:
        /// `ngForOf`.
        key: Key,
        /// What is bound.
        value: Option<BoundValue>,
        /// From the key to the end of the value.
        range: TextRange,
    },
    /// `let i = index`, `index as i` or, in the classic grammar, `#i=index`.
    Variable {
        /// The local name.
        name: Key,
        /// The member of the view's context that it reads; none for `$implicit`.
        value: Option<Key>,
        /// The whole entry.
        range: TextRange,
    },
}

/// A name in microsyntax, which may hold dashes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Key {
    /// The name.
    pub name: SmolStr,
    /// Where it is written.
    pub range: TextRange,
}

/// The expression after a key.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BoundValue {
    /// Its root.
    pub expr: ExprId,
    /// Its text, trimmed.
    pub text: SmolStr,
}
