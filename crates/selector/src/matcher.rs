//! The index: a trie with one edge for each part of a selector, walked by the parts that an element
//! offers.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    Candidate, CssSelector,
    vocabulary::{Offers, Part, Vocabulary},
};

/// How names are compared. Classes and attribute values ignore case in both modes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum MatchMode {
    /// Tags and attribute names must agree in case.
    #[default]
    Angular,
    /// Tags and attribute names ignore case too.
    Classic,
}

/// Finds the selectors that an element matches, at a cost that does not depend on those it does
/// not.
#[derive(Debug, Clone, Default)]
pub struct SelectorMatcher {
    vocabulary: Vocabulary,
    root: Node,
}

#[derive(Debug, Clone, Default)]
struct Node {
    children: FxHashMap<Part, Node>,
    /// The selectors that end here, in the order of their adding.
    ends: SmallVec<[End; 1]>,
}

#[derive(Debug, Clone)]
struct End {
    index: u32,
    /// The parts of each not-selector.
    exclusions: Vec<SmallVec<[Part; 4]>>,
}

impl SelectorMatcher {
    /// A matcher with no selectors.
    pub fn new(mode: MatchMode) -> Self {
        Self { vocabulary: Vocabulary::new(mode), ..Self::default() }
    }

    /// Adds a selector list, to be reported as `index` when any of its members matches.
    pub fn add(&mut self, selectors: &[CssSelector], index: u32) {
        for selector in selectors.iter().filter(|selector| selector.has_parts()) {
            let parts = self.vocabulary.learn(selector);
            let last = parts
                .into_iter()
                .fold(&mut self.root, |node, part| node.children.entry(part).or_default());
            let not_selectors = selector.not_selectors.iter().filter(|not| not.has_parts());
            last.ends.push(End {
                index,
                exclusions: not_selectors.map(|not| self.vocabulary.learn(not)).collect(),
            });
        }
    }

    /// Whether nothing can match, so that a caller need not build candidates.
    pub fn is_empty(&self) -> bool {
        self.root.children.is_empty()
    }

    /// Replaces the content of `found` with the index of each matching list, once.
    ///
    /// They are ordered by where a selector's parts fall among the element's tag, classes and
    /// attributes, compared as sequences: a prefix first, `[a]` before `[a=v]`, ties in the order
    /// of adding.
    pub fn matches(&self, candidate: &Candidate<'_>, found: &mut Vec<u32>) {
        found.clear();
        self.root.visit(&self.vocabulary.offers(candidate), found);
    }
}

impl Node {
    fn visit(&self, offers: &Offers, found: &mut Vec<u32>) {
        for together in self.offered_children(offers).chunk_by(|a, b| offers[a.0] == offers[b.0]) {
            for end in together.iter().flat_map(|(_, child)| &child.ends) {
                if !found.contains(&end.index) && !end.is_excluded(offers) {
                    found.push(end.index);
                }
            }
            for (_, child) in together.iter().filter(|(_, child)| !child.children.is_empty()) {
                child.visit(offers, found);
            }
        }
    }

    /// The children whose part is offered, each after its place in `offers`. Only the shorter list
    /// is gone through.
    fn offered_children(&self, offers: &Offers) -> SmallVec<[(usize, &Node); 4]> {
        if offers.len() <= self.children.len() {
            return offers
                .keys()
                .enumerate()
                .filter_map(|(at, part)| Some((at, self.children.get(part)?)))
                .collect();
        }
        let offered = self
            .children
            .iter()
            .filter_map(|(part, child)| Some((offers.get_index_of(part)?, child)));
        let mut offered: SmallVec<_> = offered.collect();
        offered.sort_unstable_by_key(|&(at, _)| at);
        offered
    }
}

impl End {
    fn is_excluded(&self, offers: &Offers) -> bool {
        self.exclusions.iter().any(|parts| parts.iter().all(|part| offers.contains_key(part)))
    }
}
