//! Angular's HTML, blocks and ICU messages, read as Angular reads them.
//!
//! There are three layers. The lexer splits the text; [`SyntaxTree`] is a lossless rowan tree over
//! the tokens, with a typed view in [`ast`]; and [`Dom`] is the arena that the tree is lowered to,
//! with entities decoded and the whitespace rules applied. [`parse`] runs all three. Expressions
//! stay text: this crate does not know them.
//!
//! ```
//! use ngcast_diagnostics::Diagnostics;
//! use ngcast_dom::{NodeKind, ParseOptions, parse};
//!
//! let mut diagnostics = Diagnostics::default();
//! let dom = parse("<ul>\n  <li [id]=a>1   &lt; 2<li>3</ul>", &ParseOptions::default(), &mut diagnostics);
//! assert!(diagnostics.is_empty());
//!
//! let items = dom.children(dom.roots()[0]);
//! assert_eq!(items.len(), 2);
//! assert_eq!(dom.attributes(items[0])[0].name, "[id]");
//! assert!(matches!(&dom[dom.children(items[0])[0]].kind, NodeKind::Text(text) if text.text == "1 < 2"));
//! ```

mod arena;
pub mod ast;
mod balance;
mod entity;
mod fault;
mod lexer;
mod lower;
mod node;
mod options;
mod parser;
mod pieces;
mod scan;
mod serialize;
mod style;
mod syntax;
mod tags;

pub use arena::{Dom, NodeId};
use ngcast_diagnostics::Diagnostics;
pub use node::{
    Attribute, Block, Element, Icu, IcuCase, Let, Namespace, Node, NodeKind, split_prefix,
};
pub use options::{BlockTable, ParseOptions};
pub use pieces::{Piece, WrittenText};
pub use serialize::{write_attribute, write_end_tag, write_node, write_start_tag, write_text};
pub use style::{hyphenate, style_declarations};
pub use syntax::{Html, SyntaxKind, SyntaxNode, SyntaxToken, SyntaxTree};

/// Parses a template. After an error the result holds what could be read; past a limit it is empty.
pub fn parse(source: &str, options: &ParseOptions, diagnostics: &mut Diagnostics) -> Dom {
    SyntaxTree::parse(source, options, diagnostics).lower(options)
}
