//! Walks the children of a green node with their offsets, at none of the cost of rowan's red nodes.

use rowan::{Children, GreenNodeData, NodeOrToken};

use crate::SyntaxKind;

/// A token or node, and where it is.
#[derive(Clone, Copy)]
pub(super) struct Child<'a> {
    pub(super) kind: SyntaxKind,
    pub(super) start: usize,
    pub(super) end: usize,
    node: Option<&'a GreenNodeData>,
}

impl<'a> Child<'a> {
    /// A cursor at its first child, if it is a node.
    #[inline]
    pub(super) fn enter(self) -> Option<Cursor<'a>> {
        self.node.map(|node| Cursor::new(node, self.start))
    }
}

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    rest: Children<'a>,
    /// The end of the last child taken.
    pub(super) at: usize,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub(super) fn new(node: &'a GreenNodeData, start: usize) -> Self {
        Self { rest: node.children(), at: start }
    }

    /// Takes the next child if it is of this kind.
    #[inline]
    pub(super) fn take_if(&mut self, kind: SyntaxKind) -> Option<Child<'a>> {
        if self.rest.clone().next()?.kind() == kind.into() { self.next() } else { None }
    }

    /// Takes children up to and including the first of this kind.
    pub(super) fn seek(&mut self, kind: SyntaxKind) -> Option<Child<'a>> {
        self.find(|child| child.kind == kind)
    }
}

impl<'a> Iterator for Cursor<'a> {
    type Item = Child<'a>;

    #[inline]
    fn next(&mut self) -> Option<Child<'a>> {
        let (kind, length, node) = match self.rest.next()? {
            NodeOrToken::Node(node) => (node.kind(), node.text_len(), Some(node)),
            NodeOrToken::Token(token) => (token.kind(), token.text_len(), None),
        };
        let start = self.at;
        self.at += usize::from(length);
        Some(Child { kind: kind.into(), start, end: self.at, node })
    }
}
