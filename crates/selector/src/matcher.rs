//! The index: a trie with one edge for each part of a selector, walked by the parts that an element offers.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    Candidate, CssSelector,
    vocabulary::{Offer, Offers, Part, Vocabulary},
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

/// Finds the selectors that an element matches, at a cost that does not depend on those it does not.
#[derive(Debug, Clone, Default)]
pub struct SelectorMatcher {
    vocabulary: Vocabulary,
    /// From a node's id and a part to the next node.
    edges: FxHashMap<(u32, Part), Node>,
    /// The parts of each not-selector.
    exclusions: Vec<SmallVec<[Part; 4]>>,
}

const ROOT: u32 = 0;

#[derive(Debug, Clone, Default)]
struct Node {
    id: u32,
    has_children: bool,
    /// The selectors that end here, in the order of their adding.
    ends: SmallVec<[End; 1]>,
}

#[derive(Debug, Clone)]
struct End {
    index: u32,
    exclusions: std::ops::Range<usize>,
}

impl SelectorMatcher {
    /// A matcher with no selectors.
    pub fn new(mode: MatchMode) -> Self {
        Self { vocabulary: Vocabulary::new(mode), ..Self::default() }
    }

    /// Adds a selector list, to be reported as `index` when any of its members matches.
    pub fn add(&mut self, selectors: &[CssSelector], index: u32) {
        for selector in selectors {
            let parts = self.vocabulary.learn(selector);
            let Some((&last, leading)) = parts.split_last() else { continue };
            let mut parent = ROOT;
            for &part in leading {
                let node = self.child(parent, part);
                node.has_children = true;
                parent = node.id;
            }
            let first_exclusion = self.exclusions.len();
            let not_selectors = selector.not_selectors.iter().filter(|not| not.has_parts());
            self.exclusions.extend(not_selectors.map(|not| self.vocabulary.learn(not)));
            let exclusions = first_exclusion..self.exclusions.len();
            self.child(parent, last).ends.push(End { index, exclusions });
        }
    }

    fn child(&mut self, parent: u32, part: Part) -> &mut Node {
        let id = self.edges.len() as u32 + 1;
        self.edges.entry((parent, part)).or_insert_with(|| Node { id, ..Node::default() })
    }

    /// Whether nothing can match, so that a caller need not build candidates.
    pub fn is_empty(&self) -> bool {
        self.edges.is_empty()
    }

    /// Replaces the content of `found` with the index of each matching list, once.
    ///
    /// They are ordered by where a selector's parts fall among the element's tag, classes and attributes, compared as
    /// sequences: a prefix first, `[a]` before `[a=v]`, ties in the order of adding.
    pub fn matches(&self, candidate: &Candidate<'_>, found: &mut Vec<u32>) {
        found.clear();
        let mut offers = Offers::new();
        self.vocabulary.offers(candidate, &mut offers);
        self.visit(ROOT, &offers, found);
    }

    fn visit(&self, parent: u32, offers: &[Offer], found: &mut Vec<u32>) {
        for offer in offers {
            let nodes = offer.map(|part| self.edges.get(&(parent, part?)));
            for end in nodes.iter().flatten().flat_map(|node| &node.ends) {
                if !found.contains(&end.index) && !self.is_excluded(end, offers) {
                    found.push(end.index);
                }
            }
            for node in nodes.iter().flatten().filter(|node| node.has_children) {
                self.visit(node.id, offers, found);
            }
        }
    }

    fn is_excluded(&self, end: &End, offers: &[Offer]) -> bool {
        let is_offered = |&part: &Part| offers.as_flattened().contains(&Some(part));
        self.exclusions[end.exclusions.clone()].iter().any(|parts| parts.iter().all(is_offered))
    }
}
