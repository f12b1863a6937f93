//! Text that differs from its source, by decoded entities or escapes or by collapsed whitespace,
//! with the way back.

use thin_vec::ThinVec;

use crate::{SmolStr, TextRange, TextSize, is_js_space, offset};

/// Leads from offsets in a derived text to offsets in its source.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct OffsetMap {
    start: TextSize,
    /// (derived, source) pairs from which the two run in step again. Empty, and unallocated, for a
    /// plain copy.
    anchors: ThinVec<(TextSize, TextSize)>,
}

impl OffsetMap {
    /// The map of a text copied from `start` on.
    #[inline]
    pub fn starting_at(start: TextSize) -> Self {
        Self { start, anchors: ThinVec::new() }
    }

    /// Records that from `derived` on, the text runs in step with the source from `source`. Call in
    /// rising order.
    pub fn anchor(&mut self, derived: usize, source: TextSize) {
        if self.source_offset(derived) != source {
            self.anchors.push((offset(derived), source));
        }
    }

    /// The source offset of a derived one.
    #[inline]
    pub fn source_offset(&self, derived: usize) -> TextSize {
        let derived = offset(derived);
        match self.anchors[..self.anchors.partition_point(|&(at, _)| at <= derived)].last() {
            Some(&(at, source)) => source + (derived - at),
            None => self.start + derived,
        }
    }

    /// The source range of a derived one.
    #[inline]
    pub fn source_range(&self, derived: TextRange) -> TextRange {
        let start = self.source_offset(derived.start().into());
        TextRange::new(start, self.source_offset(derived.end().into()).max(start))
    }
}

/// An owned derived text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct MappedText {
    /// The text as the compiler reads it.
    pub text: SmolStr,
    /// The way back to the source.
    pub map: OffsetMap,
}

impl MappedText {
    /// A text that stands unchanged in its source at `start`.
    #[inline]
    pub fn verbatim(text: &str, start: TextSize) -> Self {
        Self { text: text.into(), map: OffsetMap::starting_at(start) }
    }

    /// Borrows the whole text.
    #[inline]
    pub fn as_mapped(&self) -> MappedStr<'_> {
        MappedStr { text: &self.text, map: &self.map, skipped: 0 }
    }
}

/// A borrowed part of a derived text.
#[derive(Debug, Clone, Copy)]
pub struct MappedStr<'a> {
    text: &'a str,
    map: &'a OffsetMap,
    skipped: usize,
}

impl<'a> MappedStr<'a> {
    /// The text.
    #[inline]
    pub fn text(self) -> &'a str {
        self.text
    }

    /// The part between two offsets of this text; empty if they are not character boundaries.
    #[inline]
    pub fn slice(self, start: usize, end: usize) -> Self {
        Self {
            text: self.text.get(start..end).unwrap_or_default(),
            map: self.map,
            skipped: self.skipped + start,
        }
    }

    /// Without the whitespace that JavaScript would trim.
    pub fn trim(self) -> Self {
        let start = self.text.len() - self.text.trim_start_matches(is_js_space).len();
        self.slice(start, start + self.text.trim_matches(is_js_space).len())
    }

    /// The source range of the part between two offsets of this text.
    #[inline]
    pub fn source_range(self, start: usize, end: usize) -> TextRange {
        self.map.source_range(crate::range(self.skipped + start, self.skipped + end))
    }

    /// The source range of the whole text.
    #[inline]
    pub fn range(self) -> TextRange {
        self.source_range(0, self.text.len())
    }
}

/// A text that is its own source.
impl<'a> From<&'a str> for MappedStr<'a> {
    fn from(text: &'a str) -> Self {
        static IDENTITY: OffsetMap = OffsetMap { start: TextSize::new(0), anchors: ThinVec::new() };
        Self { text, map: &IDENTITY, skipped: 0 }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_kept_byte_leads_back_to_itself(source in "[a-d ]{0,40}", skip in 0..5usize) {
            let mut map = OffsetMap::default();
            let mut text = String::new();
            for (at, letter) in source.char_indices().filter(|&(_, letter)| letter != ' ') {
                map.anchor(text.len(), offset(at));
                text.push(letter);
            }
            let whole = MappedText { text: text.as_str().into(), map };
            let part = whole.as_mapped().slice(skip.min(text.len()), text.len());
            for (at, letter) in part.text().char_indices() {
                prop_assert!(source[part.source_range(at, at + 1)].starts_with(letter));
            }
        }
    }
}
