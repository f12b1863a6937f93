//! Builds a green tree from the bottom up: a node is wrapped around its children once they exist.

use rowan::{GreenNode, GreenToken, NodeOrToken};

use crate::kind::SyntaxKind as K;

#[derive(Debug, Default)]
pub(crate) struct TreeBuilder {
    /// The finished elements that have no parent yet, each with its height in nodes.
    elements: Vec<(NodeOrToken<GreenNode, GreenToken>, usize)>,
}

/// A place from which a node may later be wrapped.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mark(usize);

impl TreeBuilder {
    #[inline]
    pub(crate) fn token(&mut self, kind: K, text: &str) {
        self.elements.push((GreenToken::new(kind.raw(), text).into(), 0));
    }

    #[inline]
    pub(crate) fn mark(&self) -> Mark {
        Mark(self.elements.len())
    }

    /// Makes a node of everything since `mark`, and gives its height.
    pub(crate) fn wrap(&mut self, mark: Mark, kind: K) -> usize {
        let mut height = 0;
        let children = self.elements.drain(mark.0..).map(|(child, below)| {
            height = height.max(below + 1);
            child
        });
        let node = GreenNode::new(kind.raw(), children);
        self.elements.push((node.into(), height.max(1)));
        height
    }

    /// The kind of the first element since `mark`.
    pub(crate) fn kind_at(&self, mark: Mark) -> K {
        self.elements.get(mark.0).map_or(K::Error, |(element, _)| K::from_raw(element.kind()))
    }

    pub(crate) fn finish(&mut self) -> GreenNode {
        GreenNode::new(K::Root.raw(), self.elements.drain(..).map(|(child, _)| child))
    }
}
