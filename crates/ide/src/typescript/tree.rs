//! TypeScript's syntax tree of one file. Its answers name nodes by index, and only this has their
//! positions.
//!
//! The layout is that of `dist/api/node/protocol.js` in TypeScript's package: a header, a table of
//! strings, and then the nodes in document order, parents first.

use std::path::PathBuf;

use base64::{Engine, prelude::BASE64_STANDARD};

/// The numbers of TypeScript's `SyntaxKind`.
mod kind {
    pub(super) const NUMBER: u16 = 8;
    pub(super) const STRING: u16 = 10;
    pub(super) const PLAIN_TEMPLATE: u16 = 14;
    pub(super) const IDENTIFIER: u16 = 79;
    pub(super) const PRIVATE_IDENTIFIER: u16 = 80;
    pub(super) const BINDING_ELEMENT: u16 = 209;
    pub(super) const PROPERTY_ACCESS: u16 = 212;
    pub(super) const ELEMENT_ACCESS: u16 = 213;
    pub(super) const CALL: u16 = 214;
    pub(super) const PARENTHESIZED: u16 = 218;
    pub(super) const SHORTHAND_PROPERTY: u16 = 304;
}

/// Where the header has each of its fields.
mod header {
    pub(super) const STRING_OFFSETS: usize = 24;
    pub(super) const STRINGS: usize = 28;
    pub(super) const EXTENDED_DATA: usize = 32;
    pub(super) const NODES: usize = 40;
    pub(super) const FILE_ID: usize = 44;
}

const NODE_BYTES: usize = 28;

/// Among the children of a binding element, the `name` of `{ name: other }`.
const HAS_PROPERTY_NAME: u32 = 2;

/// A node as TypeScript's answers name it: `8.173.#108./app/user.ts`.
pub(super) struct Handle<'a> {
    pub(super) index: usize,
    /// It changes whenever the file is parsed again.
    pub(super) file_id: u64,
    pub(super) path: &'a str,
}

impl<'a> Handle<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let mut parts = text.splitn(4, '.');
        let index = parts.next()?.parse().ok()?;
        let file_id = parts.nth(1)?.strip_prefix('#')?.parse().ok()?;
        Some(Self { index, file_id, path: parts.next()? })
    }
}

#[derive(Default)]
pub(super) struct Tree {
    pub(super) id: u64,
    /// The session's revision when it was fetched.
    pub(super) revision: u64,
    /// The path in its true letter case, which a handle may lack.
    pub(super) file: PathBuf,
    nodes: Box<[Node]>,
}

/// Offsets count UTF-16 units, and the start is that of the spaces and comments before the node.
#[derive(Clone, Copy)]
struct Node {
    kind: u16,
    start: u32,
    end: u32,
    parent: u32,
    has_property_name: bool,
}

pub(super) struct NameNode {
    pub(super) end: usize,
    pub(super) usage: Usage,
}

/// How a name is used, as far as renaming it must know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usage {
    Plain,
    /// `load({ name })`, where it is a key and a variable at once.
    ShorthandValue,
    /// `const { name } = user`, likewise.
    ShorthandPattern,
}

impl Tree {
    pub(super) fn decode(base64: &str, revision: u64) -> Option<Self> {
        let bytes = BASE64_STANDARD.decode(base64).ok()?;
        let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
        let place = |at: usize| word(at).map(|it| it as usize);
        let node = |at: usize| {
            let [kind, start, end, parent, children] = [0, 4, 8, 16, 20].map(|it| word(at + it));
            Some(Node {
                // Only a list has a larger kind.
                kind: kind?.try_into().unwrap_or(u16::MAX),
                start: start?,
                end: end?,
                has_property_name: children? & HAS_PROPERTY_NAME != 0,
                parent: parent?,
            })
        };
        let first = place(header::NODES)?;
        let nodes = (first..bytes.len()).step_by(NODE_BYTES).map(node).collect::<Option<_>>()?;

        // Node 1 is the file. Its data leads to the indices of its text and then of its name.
        let data = place(header::EXTENDED_DATA)? + (place(first + NODE_BYTES + 20)? & 0xFF_FFFF);
        let bounds = place(header::STRING_OFFSETS)? + 4 * place(data + 4)?;
        let name = bytes.get(place(header::STRINGS)?..)?.get(place(bounds)?..place(bounds + 4)?)?;
        let id = u64::from_le_bytes(*bytes.get(header::FILE_ID..)?.first_chunk()?);
        Some(Self { id, revision, file: str::from_utf8(name).ok()?.into(), nodes })
    }

    /// The node itself if it is a name, or else its first child that is, or else any within it.
    pub(super) fn name_of(&self, index: usize) -> Option<NameNode> {
        let node = self.nodes.get(index)?;
        let within = || (index..self.nodes.len()).take_while(|&it| self.nodes[it].start < node.end);
        let is_own = |it: &usize| *it == index || self.parent(*it) == index;
        let mut names = within().filter(|&it| self.is_name(it));
        let name = names.find(is_own).or_else(|| within().find(|&it| self.is_name(it)))?;

        let parent = self.parent(name);
        let usage = match self.nodes.get(parent)?.kind {
            kind::SHORTHAND_PROPERTY => Usage::ShorthandValue,
            // `{ name }` and `{ name = 1 }`, but not `{ name: other }`.
            kind::BINDING_ELEMENT if !self.nodes[parent].has_property_name => {
                Usage::ShorthandPattern
            }
            _ => Usage::Plain,
        };
        Some(NameNode { end: self.nodes[name].end as usize, usage })
    }

    /// The handle of the name at a position.
    pub(super) fn token_at(&self, position: usize) -> Option<String> {
        Some(self.handle(self.name_at(position)?))
    }

    /// The handle of `a["b"]`, if the position is in its string.
    pub(super) fn access_by_string(&self, position: usize) -> Option<String> {
        let name = self.name_at(position)?;
        let access = self.parent(name);
        if self.nodes[name].kind != kind::STRING || self.kind(access) != kind::ELEMENT_ACCESS {
            return None;
        }
        Some(self.handle(access))
    }

    /// The handle of `a` in `a.b`, if the position is in `b`.
    pub(super) fn receiver_of(&self, position: usize) -> Option<String> {
        let access = self.parent(self.name_at(position)?);
        if self.kind(access) != kind::PROPERTY_ACCESS {
            return None;
        }
        Some(self.handle(access + 1))
    }

    /// The handle of `(a.b)(c)`, if the position is in `b`.
    pub(super) fn call_of(&self, position: usize) -> Option<String> {
        let mut callee = self.name_at(position)?;
        if self.kind(self.parent(callee)) == kind::PROPERTY_ACCESS {
            callee = self.parent(callee);
        }
        while self.kind(self.parent(callee)) == kind::PARENTHESIZED {
            callee = self.parent(callee);
        }
        // Arguments hang below a list, so only the callee has the call as its parent.
        let call = self.parent(callee);
        (self.kind(call) == kind::CALL).then(|| self.handle(call))
    }

    fn name_at(&self, position: usize) -> Option<usize> {
        let holds = |node: &Node| (node.start as usize..node.end as usize).contains(&position);
        // The comments before a name hold names too, and they come first.
        (0..self.nodes.len()).find(|&it| self.is_name(it) && holds(&self.nodes[it]))
    }

    fn is_name(&self, index: usize) -> bool {
        use kind::*;
        matches!(
            self.kind(index),
            IDENTIFIER | PRIVATE_IDENTIFIER | STRING | PLAIN_TEMPLATE | NUMBER
        )
    }

    fn kind(&self, index: usize) -> u16 {
        self.nodes.get(index).map_or(0, |node| node.kind)
    }

    fn parent(&self, index: usize) -> usize {
        self.nodes.get(index).map_or(0, |node| node.parent as usize)
    }

    /// A handle as requests take it.
    fn handle(&self, index: usize) -> String {
        format!("{index}.#{}", self.id)
    }
}
