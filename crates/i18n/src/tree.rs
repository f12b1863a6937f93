//! The content of a message as a tree of text and named placeholders.

use std::slice;

use ngcast_diagnostics::{SmolStr, TextRange};
use ngcast_dom::{Attribute, Block, Dom, Element, NodeId, NodeKind, Piece};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::{TagNames, names::Registry};

type IndexMap<K, V> = indexmap::IndexMap<K, V, FxBuildHasher>;

/// Which version of the text a tree is made from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Whitespace {
    /// Before the whitespace rules.
    Written,
    /// After them.
    Shown,
}

#[derive(Debug)]
pub(crate) enum Part {
    Text(String),
    /// A text with interpolations, or a `@switch`.
    Group(Vec<Part>),
    Interpolation {
        name: SmolStr,
        expression: SmolStr,
    },
    Element(TagNames, Vec<Part>),
    Block(TagNames, Vec<Part>),
    /// An ICU that is the whole message, or is inside another.
    Icu(Box<Icu>),
    /// An ICU that is a message of its own.
    IcuPlaceholder(SmolStr, Box<Icu>),
}

#[derive(Debug)]
pub(crate) struct Icu {
    pub(crate) switch_value: SmolStr,
    pub(crate) kind: SmolStr,
    pub(crate) switch_name: SmolStr,
    pub(crate) cases: IndexMap<SmolStr, Vec<Part>>,
}

/// What a placeholder stands for. Of several with one name, the last counts.
#[derive(Debug)]
pub(crate) enum Origin {
    /// With the `{{ }}` that it holds, which matter only inside an ICU.
    Source(TextRange, Vec<TextRange>),
    SwitchValue(TextRange),
    /// With the element's full name.
    EndTag(TextRange, SmolStr),
}

impl Origin {
    pub(crate) fn range(&self) -> TextRange {
        let (Self::Source(range, _) | Self::SwitchValue(range) | Self::EndTag(range, _)) = self;
        *range
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tree {
    /// Where the content is written.
    pub(crate) range: TextRange,
    pub(crate) parts: Vec<Part>,
    pub(crate) origins: IndexMap<SmolStr, Origin>,
    pub(crate) tags: Vec<(NodeId, TagNames)>,
    pub(crate) interpolations: Vec<(NodeId, Vec<SmolStr>)>,
    /// The ICUs that are messages of their own, with their placeholders.
    pub(crate) icus: Vec<(NodeId, SmolStr)>,
    /// The placeholders of those that are not inside a child element.
    pub(crate) direct_icus: FxHashSet<SmolStr>,
}

impl Tree {
    pub(crate) fn of_element(dom: &Dom, element: NodeId, whitespace: Whitespace) -> Self {
        match dom.children(element) {
            &[only] if matches!(dom[only].kind, NodeKind::Icu(_)) => Self::of_icu(dom, only),
            children => {
                let ranges = children.iter().map(|&child| dom[child].range);
                let range = ranges.reduce(TextRange::cover).unwrap_or(dom[element].range);
                Builder::new(dom, whitespace).finish(range, |builder| builder.children(element))
            }
        }
    }

    pub(crate) fn of_icu(dom: &Dom, icu: NodeId) -> Self {
        let builder = Builder { icu_depth: 1, ..Builder::new(dom, Whitespace::Shown) };
        builder.finish(dom[icu].range, |builder| builder.node(icu).into_iter().collect())
    }

    pub(crate) fn of_attribute(dom: &Dom, element: NodeId, attribute: &Attribute) -> Self {
        Builder::new(dom, Whitespace::Written).finish(attribute.range, |builder| {
            vec![builder.text(Some(element), &dom.value_pieces(attribute))]
        })
    }
}

struct Builder<'a> {
    dom: &'a Dom,
    whitespace: Whitespace,
    names: Registry,
    tree: Tree,
    icu_depth: usize,
    element_depth: usize,
}

impl<'a> Builder<'a> {
    fn new(dom: &'a Dom, whitespace: Whitespace) -> Self {
        Self {
            dom,
            whitespace,
            names: Registry::default(),
            tree: Tree::default(),
            icu_depth: 0,
            element_depth: 0,
        }
    }

    fn finish(mut self, range: TextRange, content: impl FnOnce(&mut Self) -> Vec<Part>) -> Tree {
        self.tree.range = range;
        self.tree.parts = content(&mut self);
        self.tree
    }

    fn children(&mut self, parent: NodeId) -> Vec<Part> {
        let mut parts = Vec::with_capacity(self.dom.children(parent).len());
        let mut gap_start = self.dom[parent].range.start();
        for &child in self.dom.children(parent) {
            self.dropped_texts(
                TextRange::new(gap_start, self.dom[child].range.start()),
                &mut parts,
            );
            parts.extend(self.node(child));
            gap_start = self.dom[child].range.end();
        }
        self.dropped_texts(TextRange::new(gap_start, self.dom[parent].range.end()), &mut parts);
        parts
    }

    fn dropped_texts(&mut self, gap: TextRange, parts: &mut Vec<Part>) {
        if self.whitespace == Whitespace::Written && !gap.is_empty() {
            parts.extend(
                self.dom.written_texts(gap).iter().map(|text| self.text(None, &text.pieces)),
            );
        }
    }

    fn node(&mut self, id: NodeId) -> Option<Part> {
        let node = &self.dom[id];
        Some(match &node.kind {
            NodeKind::Text(text) => match self.dom.written_texts(node.range) {
                [written] => self.text(Some(id), &written.pieces),
                _ => Part::Text(text.text.to_string()),
            },
            NodeKind::Element(element) => self.element(id, element),
            NodeKind::Block(block) => self.block(id, block),
            NodeKind::Icu(icu) => self.icu(id, icu),
            NodeKind::Comment | NodeKind::Let(_) | NodeKind::IcuCase(_) => return None,
        })
    }

    fn text(&mut self, node: Option<NodeId>, pieces: &[Piece]) -> Part {
        let interpolations = pieces.iter().filter(|piece| piece.is_interpolation).count();
        let mut names = Vec::with_capacity(interpolations);
        let mut parts = Vec::with_capacity(pieces.len().min(2 * interpolations + 1));
        for piece in pieces {
            let text = if self.whitespace == Whitespace::Written {
                &piece.written
            } else {
                &piece.collapsed
            };
            match parts.last_mut() {
                _ if piece.is_interpolation => {
                    let name = self.names.interpolation(text);
                    let origin = Origin::Source(
                        piece.range,
                        self.interpolations_in_icu(slice::from_ref(piece)),
                    );
                    self.tree.origins.insert(name.clone(), origin);
                    names.push(name.clone());
                    parts.push(Part::Interpolation { name, expression: text.clone() });
                }
                Some(Part::Text(before)) => before.push_str(text),
                _ => parts.push(Part::Text(text.to_string())),
            }
        }
        if names.is_empty() {
            return parts.pop().unwrap_or(Part::Text(String::new()));
        }
        self.tree.interpolations.extend(node.map(|node| (node, names)));
        Part::Group(parts)
    }

    /// Children are named before their parent.
    fn element(&mut self, id: NodeId, element: &Element) -> Part {
        self.element_depth += 1;
        let children = self.children(id);
        self.element_depth -= 1;
        let names = self.names.element(element, self.dom.attributes(id));
        let end = Origin::EndTag(
            element.end_tag.unwrap_or(element.start_tag),
            element.full_name().into(),
        );
        let mut interpolations = Vec::new();
        if self.icu_depth > 0 {
            for attribute in self.dom.attributes(id) {
                interpolations
                    .extend(self.interpolations_in_icu(&self.dom.value_pieces(attribute)));
            }
        }
        self.record(id, &names, Origin::Source(element.start_tag, interpolations), end);
        Part::Element(names, children)
    }

    fn block(&mut self, id: NodeId, block: &Block) -> Part {
        let children = self.children(id);
        if block.name == "switch" {
            return Part::Group(children);
        }
        let names = self.names.block(block);
        let [start, end] = [block.start, block.end].map(|range| Origin::Source(range, Vec::new()));
        self.record(id, &names, start, end);
        Part::Block(names, children)
    }

    fn interpolations_in_icu(&self, pieces: &[Piece]) -> Vec<TextRange> {
        if self.icu_depth == 0 {
            return Vec::new();
        }
        pieces.iter().filter(|piece| piece.is_closed).map(|piece| piece.range).collect()
    }

    fn record(&mut self, id: NodeId, names: &TagNames, start: Origin, end: Origin) {
        self.tree.origins.insert(names.start.clone(), start);
        self.tree.origins.extend(names.close.clone().map(|close| (close, end)));
        self.tree.tags.push((id, names.clone()));
    }

    fn icu(&mut self, id: NodeId, icu: &ngcast_dom::Icu) -> Part {
        self.icu_depth += 1;
        let mut cases = IndexMap::default();
        for &child in self.dom.children(id) {
            if let NodeKind::IcuCase(case) = &self.dom[child].kind {
                cases.insert(case.value.clone(), self.children(child));
            }
        }
        self.icu_depth -= 1;
        // Angular keeps the cases in an object, whose keys come integers first.
        cases.sort_by_key(|value, _| array_index(value).unwrap_or(u32::MAX));
        let switch_value = icu.switch_value.text.clone();
        let mut part =
            Icu { switch_value, kind: icu.kind.clone(), switch_name: SmolStr::default(), cases };
        if self.icu_depth > 0 {
            part.switch_name = self.names.switch_value(&icu.kind);
            self.tree.origins.insert(
                part.switch_name.clone(),
                Origin::SwitchValue(icu.switch_value.as_mapped().range()),
            );
            return Part::Icu(Box::new(part));
        }
        let range = self.dom[id].range;
        let name = self.names.icu(&self.dom.source()[range]);
        self.tree.origins.insert(name.clone(), Origin::Source(range, Vec::new()));
        self.tree.icus.push((id, name.clone()));
        if self.element_depth == 0 {
            self.tree.direct_icus.insert(name.clone());
        }
        Part::IcuPlaceholder(name, Box::new(part))
    }
}

fn array_index(key: &str) -> Option<u32> {
    key.parse::<u32>().ok().filter(|index| index.to_string() == key)
}
