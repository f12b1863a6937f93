//! Turns the words of selectors into numbers, and an element into the few parts of it that some
//! selector mentions.

use indexmap::IndexMap;
use ngcast_diagnostics::is_js_space;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::{Candidate, CssSelector, MatchMode, selector::lower_case};

/// One thing that a selector demands of an element.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    AnyTag,
    Tag(u32),
    Class(u32),
    Attribute(u32),
    /// `[a=*]` at the end of a selector. It matches as `[a]` does, but is reported after it.
    AnyValue(u32),
    Value(u32, u32),
}

/// The parts that an element satisfies, in the order in which their selectors are reported: its
/// tag's, its classes', its attributes'. Those that come from one tag, class or attribute have the
/// same number.
pub(crate) type Offers = IndexMap<Part, usize, FxBuildHasher>;

/// An attribute that a selector names, or that gives classes.
#[derive(Clone, Copy)]
struct Mentioned<'a> {
    name: &'a str,
    value: &'a str,
    word: Option<Word>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Word {
    id: u32,
    is_tag: bool,
    is_class: bool,
    is_attribute: bool,
    has_values: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Vocabulary {
    mode: MatchMode,
    words: FxHashMap<SmolStr, Word>,
    has_any_tag: bool,
    has_classes: bool,
}

impl Vocabulary {
    pub(crate) fn new(mode: MatchMode) -> Self {
        Self { mode, ..Self::default() }
    }

    /// The parts of a selector, its not-selectors aside.
    pub(crate) fn learn(&mut self, selector: &CssSelector) -> SmallVec<[Part; 4]> {
        let mut parts = SmallVec::new();
        match &selector.element {
            Some(tag) if tag == "*" => {
                self.has_any_tag = true;
                parts.push(Part::AnyTag);
            }
            Some(tag) => parts.push(Part::Tag(self.intern(tag, |word| word.is_tag = true))),
            None => {}
        }
        self.has_classes |= !selector.classes.is_empty();
        parts.extend(
            selector
                .classes
                .iter()
                .map(|class| Part::Class(self.intern(class, |word| word.is_class = true))),
        );
        for (at, attribute) in selector.attributes.iter().enumerate() {
            let name = self.intern(&attribute.name, |word| {
                word.is_attribute = true;
                word.has_values |= !attribute.value.is_empty();
            });
            parts.push(match attribute.value.as_str() {
                "" => Part::Attribute(name),
                "*" if at + 1 == selector.attributes.len() && self.mode == MatchMode::Angular => {
                    Part::AnyValue(name)
                }
                _ => Part::Value(name, self.intern(&attribute.value, |_| {})),
            });
        }
        parts
    }

    fn intern(&mut self, text: &SmolStr, mark: impl FnOnce(&mut Word)) -> u32 {
        let key = if self.mode == MatchMode::Classic { lower_case(text) } else { text.clone() };
        let id = self.words.len() as u32;
        let word = self.words.entry(key).or_insert(Word { id, ..Word::default() });
        mark(word);
        word.id
    }

    pub(crate) fn offers(&self, candidate: &Candidate<'_>) -> Offers {
        let mut offers = Offers::default();
        let mut offer = |parts: &[Option<Part>]| {
            let number = offers.len();
            parts.iter().flatten().for_each(|&part| _ = offers.entry(part).or_insert(number));
        };
        let tag =
            self.name(candidate.tag).filter(|word| word.is_tag).map(|word| Part::Tag(word.id));
        offer(&[tag, self.has_any_tag.then_some(Part::AnyTag)]);
        let attributes = self.mentioned_attributes(candidate);
        for attribute in attributes.iter().filter(|attribute| self.gives_classes(attribute.name)) {
            for class in
                attribute.value.split(is_js_space).filter_map(|class| self.ignoring_case(class))
            {
                offer(&[class.is_class.then_some(Part::Class(class.id))]);
            }
        }
        for (value, name) in
            attributes.iter().filter_map(|attribute| Some((attribute.value, attribute.word?)))
        {
            let value = if name.has_values { self.ignoring_case(value) } else { None };
            offer(&[
                Some(Part::Attribute(name.id)),
                name.has_values.then_some(Part::AnyValue(name.id)),
                value.map(|value| Part::Value(name.id, value.id)),
            ]);
        }
        offers
    }

    fn mentioned_attributes<'a>(&self, candidate: &Candidate<'a>) -> SmallVec<[Mentioned<'a>; 8]> {
        let mentioned = candidate.attributes.iter().filter_map(|&(name, value)| {
            let word = self.name(name).filter(|word| word.is_attribute);
            (word.is_some() || self.gives_classes(name)).then_some(Mentioned { name, value, word })
        });
        let mentioned: SmallVec<_> = mentioned.collect();
        if self.mode == MatchMode::Classic || mentioned.len() < 2 {
            return mentioned;
        }
        // A repeated name keeps its first place and takes its last value.
        let by_name: IndexMap<_, _, FxBuildHasher> =
            mentioned.iter().map(|&it| (it.name, it)).collect();
        by_name.into_values().collect()
    }

    fn gives_classes(&self, attribute: &str) -> bool {
        self.has_classes && attribute.eq_ignore_ascii_case("class")
    }

    fn name(&self, name: &str) -> Option<Word> {
        let local = match name.strip_prefix(':').and_then(|rest| rest.split_once(':')) {
            Some((namespace, local)) if !namespace.is_empty() => local,
            _ => name,
        };
        match self.mode {
            MatchMode::Angular => self.words.get(local).copied(),
            MatchMode::Classic => self.ignoring_case(local),
        }
    }

    fn ignoring_case(&self, text: &str) -> Option<Word> {
        if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
            self.words.get(text).copied()
        } else {
            self.words.get(&lower_case(text)).copied()
        }
    }
}
