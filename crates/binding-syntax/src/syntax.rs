//! The lossless syntax tree, for tools that need every byte: formatters, editors, migrations.
//!
//! ```
//! use ngcast_binding_syntax::{Grammar, ast, syntax};
//! use ngcast_diagnostics::Diagnostics;
//!
//! let text = "user . name | upper // loud";
//! let root = syntax::parse(text, syntax::Mode::Binding, Grammar::Angular, &mut Diagnostics::default());
//! assert_eq!(root.to_string(), text);
//! let Some(ast::Expr::Pipe(pipe)) = root.expr() else { panic!("not a pipe") };
//! assert_eq!(pipe.name().unwrap().text(), "upper");
//! assert_eq!(pipe.input().unwrap().to_string(), "user . name");
//! ```

use ngcast_diagnostics::{Diagnostics, TextSize};

pub use crate::kind::SyntaxKind;
use crate::{BindingParser, Grammar, ast::Root, fault::Reporter};

/// Parses any text into a tree that prints back to it.
///
/// Only faults of grammar are reported. [`BindingParser`] also checks escapes, flags and the
/// operand of `++`.
pub fn parse(text: &str, mode: Mode, grammar: Grammar, diagnostics: &mut Diagnostics) -> Root {
    let mut reporter = Reporter { text: text.into(), from: TextSize::default(), diagnostics };
    Root(SyntaxNode::new_root(BindingParser::new(grammar).tree(mode, &mut reporter)))
}

/// What a text is the value of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// `[property]`, a block's parameter, or what stands in `{{ }}`.
    Binding,
    /// `(event)`.
    Action,
    /// The classic `template` attribute, which begins with a key.
    Microsyntax,
    /// `*key`, whose first key is in the attribute's name.
    MicrosyntaxAfterKey,
}

/// Tells rowan about [`SyntaxKind`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BindingLanguage {}

impl rowan::Language for BindingLanguage {
    type Kind = SyntaxKind;

    fn kind_from_raw(raw: rowan::SyntaxKind) -> SyntaxKind {
        SyntaxKind::from_raw(raw)
    }

    fn kind_to_raw(kind: SyntaxKind) -> rowan::SyntaxKind {
        kind.raw()
    }
}

/// An untyped node.
pub type SyntaxNode = rowan::SyntaxNode<BindingLanguage>;

/// A token.
pub type SyntaxToken = rowan::SyntaxToken<BindingLanguage>;
