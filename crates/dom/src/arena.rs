//! The nodes of one template, in flat arrays.

use std::{
    ops::{Index, Range},
    sync::Arc,
};

use ngcast_diagnostics::TextRange;
use nonmax::NonMaxU32;

use crate::{
    Attribute, Element, Node, NodeKind, Piece, WrittenText,
    lower::{Decoder, Spaces},
    pieces::Escapes,
};

/// A parsed template. Nodes are numbered in document order, parents before their children.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Dom {
    pub(crate) source: Arc<str>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) roots: Span,
    pub(crate) children: Vec<NodeId>,
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) written_texts: Vec<WrittenText>,
    pub(crate) has_messages: bool,
    pub(crate) kept_ngsp: Vec<NodeId>,
    pub(crate) unfinished: Vec<TextRange>,
}

impl Dom {
    /// The text that all ranges refer to.
    #[inline]
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The top-level nodes.
    #[inline]
    pub fn roots(&self) -> &[NodeId] {
        &self.children[self.roots.indices()]
    }

    /// The content of an element, a block or an ICU case, or the cases of an ICU.
    #[inline]
    pub fn children(&self, id: NodeId) -> &[NodeId] {
        &self.children[self[id].children.indices()]
    }

    /// The attributes of an element in written order, duplicates included. Empty for other nodes.
    #[inline]
    pub fn attributes(&self, id: NodeId) -> &[Attribute] {
        &self.attributes[self[id].attributes.indices()]
    }

    /// The first attribute of an element that has this name.
    #[inline]
    pub fn attribute(&self, id: NodeId, name: &str) -> Option<&Attribute> {
        self.attributes(id).iter().find(|attribute| attribute.name == name)
    }

    /// The node as an element, if it is one.
    #[inline]
    pub fn element(&self, id: NodeId) -> Option<&Element> {
        match &self[id].kind {
            NodeKind::Element(element) => Some(element),
            _ => None,
        }
    }

    /// Whether a text holds an `&ngsp;` where whitespace is preserved. Angular's blocks do not take
    /// that for blank.
    #[inline]
    pub fn has_kept_ngsp(&self, text: NodeId) -> bool {
        self.kept_ngsp.binary_search(&text).is_ok()
    }

    /// The half-typed parts that were ended early, such as `<app-`, `[title]="user.` and
    /// `@if (user`. The error of each is reported, so other faults in them are mere noise.
    pub fn unfinished(&self) -> &[TextRange] {
        &self.unfinished
    }

    /// Whether there is any ICU message, or any attribute whose name begins with `i18n`.
    #[inline]
    pub fn has_messages(&self) -> bool {
        self.has_messages
    }

    /// The texts that start in `range`, dropped ones included. Only those in `i18n` elements and
    /// ICUs are kept.
    pub fn written_texts(&self, range: TextRange) -> &[WrittenText] {
        let rest = &self.written_texts
            [self.written_texts.partition_point(|text| text.range.start() < range.start())..];
        &rest[..rest.iter().take_while(|text| text.range.start() < range.end()).count()]
    }

    /// The pieces of an attribute's value.
    pub fn value_pieces(&self, attribute: &Attribute) -> Vec<Piece> {
        let range = attribute.value.as_mapped().range();
        let escapes = Escapes::EntitiesAndInterpolations;
        Decoder::default().pieces(
            &self.source()[range],
            range.start().into(),
            escapes,
            Spaces::Untouched,
        )
    }

    /// Every node, in document order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator + use<> {
        (0..self.nodes.len()).map(NodeId::from_index)
    }

    /// How many nodes there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether there are no nodes.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }
}

impl Index<NodeId> for Dom {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

/// The place of a node in its [`Dom`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonMaxU32);

impl NodeId {
    /// The limit on a template's size keeps every real index far below the largest.
    #[inline]
    pub(crate) fn from_index(index: usize) -> Self {
        Self(NonMaxU32::new(index as u32).unwrap_or(NonMaxU32::MAX))
    }

    /// A number below [`Dom::len`], for side tables.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize
    }
}

/// A run of entries in one of the arrays.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    #[inline]
    pub(crate) fn indices(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
