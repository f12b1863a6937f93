//! Turns the words of selectors into numbers, and an element into the few parts of it that some selector mentions.

use rustc_hash::FxHashMap;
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

/// The parts that one tag, class or attribute satisfies, in the order in which their selectors are reported.
pub(crate) type Offer = [Option<Part>; 3];

/// An element's offers, in the order tag, classes, attributes.
pub(crate) type Offers = SmallVec<[Offer; 8]>;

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
        parts.extend(selector.classes.iter().map(|class| Part::Class(self.intern(class, |word| word.is_class = true))));
        for (at, attribute) in selector.attributes.iter().enumerate() {
            let name = self.intern(&attribute.name, |word| {
                word.is_attribute = true;
                word.has_values |= !attribute.value.is_empty();
            });
            parts.push(match attribute.value.as_str() {
                "" => Part::Attribute(name),
                "*" if at + 1 == selector.attributes.len() && self.mode == MatchMode::Angular => Part::AnyValue(name),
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

    /// Each offer is listed once, so the list is no longer than the vocabulary.
    pub(crate) fn offers(&self, candidate: &Candidate<'_>, offers: &mut Offers) {
        let tag = self.name(candidate.tag).filter(|word| word.is_tag).map(|word| Part::Tag(word.id));
        if tag.is_some() || self.has_any_tag {
            offers.push([tag, self.has_any_tag.then_some(Part::AnyTag), None]);
        }
        let attributes = self.mentioned_attributes(candidate);
        let mut push = |offer| {
            if !offers.contains(&offer) {
                offers.push(offer);
            }
        };
        for (_, value, _) in attributes.iter().filter(|(name, ..)| self.gives_classes(name)) {
            for class in value.split(is_space).filter_map(|class| self.ignoring_case(class)) {
                if class.is_class {
                    push([Some(Part::Class(class.id)), None, None]);
                }
            }
        }
        for (value, name) in attributes.iter().filter_map(|&(_, value, name)| Some((value, name?))) {
            let value = if name.has_values { self.ignoring_case(value) } else { None };
            push([
                Some(Part::Attribute(name.id)),
                name.has_values.then_some(Part::AnyValue(name.id)),
                value.map(|value| Part::Value(name.id, value.id)),
            ]);
        }
    }

    fn mentioned_attributes<'a>(&self, candidate: &Candidate<'a>) -> SmallVec<[(&'a str, &'a str, Option<Word>); 8]> {
        let mut mentioned = SmallVec::<[(&str, &str, Option<Word>); 8]>::new();
        for &(name, value) in &candidate.attributes {
            let word = self.name(name).filter(|word| word.is_attribute);
            if word.is_none() && !self.gives_classes(name) {
                continue;
            }
            let replaces = self.mode == MatchMode::Angular;
            match replaces.then(|| mentioned.iter_mut().find(|earlier| earlier.0 == name)).flatten() {
                Some(earlier) => earlier.1 = value,
                None => mentioned.push((name, value, word)),
            }
        }
        mentioned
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

/// JavaScript's `\s`.
fn is_space(character: char) -> bool {
    character == '\u{feff}' || (character.is_whitespace() && character != '\u{85}')
}
