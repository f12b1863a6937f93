//! Angular's binding syntax: expressions, actions, interpolation and microsyntax, in today's
//! grammar and in 2015's.
//!
//! A text is lexed, its brackets are paired, and it is parsed into a lossless [`syntax`] tree,
//! which [`ast`] gives types. A [`BindingParser`] lowers that tree into [`Exprs`], the arena that
//! the rest of a compiler reads.
//!
//! ```
//! use ngcast_binding_syntax::{BindingParser, Expr, Exprs, Grammar};
//! use ngcast_diagnostics::Diagnostics;
//!
//! let (mut exprs, mut diagnostics) = (Exprs::default(), Diagnostics::default());
//! let mut parser = BindingParser::new(Grammar::Angular);
//!
//! let root = parser.binding("price*2|currency:'EUR'".into(), &mut exprs, &mut diagnostics);
//! assert!(matches!(&exprs[root], Expr::Pipe { name, .. } if name == "currency"));
//! assert_eq!(exprs.print(root), "price * 2 | currency:'EUR'");
//!
//! parser.action("save(a +, b)".into(), &mut exprs, &mut diagnostics);
//! assert_eq!(diagnostics[0].message, "expected an expression, found `,`");
//! ```

pub mod ast;
mod binding_parser;
mod brackets;
mod builder;
pub mod builtin;
mod entry;
mod expr;
mod fault;
mod interpolation;
mod kind;
mod lexer;
mod lower;
mod operator;
mod parser;
mod path;
mod printer;
pub mod syntax;

pub use binding_parser::BindingParser;
pub use entry::{BoundValue, Entry, Key};
pub use expr::{Expr, ExprId, Exprs, Literal, Parameter, Property, PropertyKind, TemplatePart};
pub use interpolation::{Markers, Substitution};
pub use operator::{AssignOp, BinaryOp, UnaryOp, UpdateOp};

/// The most nodes on any path from the root of a parsed expression to a leaf. A walk over one may
/// recurse.
pub const MAX_HEIGHT: usize = 2560;

/// Which language to read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Grammar {
    /// Today's, exactly as Angular's own parser takes it.
    #[default]
    Angular,
    /// That of 2015: fewer operators and literals, pipes only at top level or in parentheses, and
    /// `#name` in microsyntax, whose keys get no prefix.
    Classic,
}
