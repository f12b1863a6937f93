//! Angular's binding syntax: expressions, actions, interpolation and microsyntax.

mod expr;
mod operator;

pub use expr::{Expr, ExprId, Exprs, Literal, Parameter, Property, PropertyKind, TemplatePart};
pub use operator::{AssignOp, BinaryOp, UnaryOp, UpdateOp};

/// The most nodes on any path from the root of a parsed expression to a leaf.
pub const MAX_HEIGHT: usize = 2560;
