//! Angular's HTML, blocks and ICU messages.

mod arena;
mod node;
mod options;

pub use arena::{Dom, NodeId};
pub use node::{Attribute, Block, Element, Icu, IcuCase, Let, Namespace, Node, NodeKind};
pub use options::{BlockTable, ParseOptions};
