//! Strings as JavaScript counts and orders them: in UTF-16 units. Half of a pair becomes U+FFFD, as it does on output.

use std::{cmp::Ordering, ops::Range};

use ngcast_diagnostics::SmolStr;

pub(crate) fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

/// The units in a range, as far as the text has them.
pub(crate) fn slice(text: &str, range: Range<usize>) -> SmolStr {
    if text.is_ascii() {
        return text.get(range.start..range.end.min(text.len())).unwrap_or_default().into();
    }
    let units = text.encode_utf16().skip(range.start).take(range.len());
    char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

pub(crate) fn units(text: &str) -> impl Iterator<Item = SmolStr> + Clone {
    let letters = text.encode_utf16().map(|unit| char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER));
    letters.map(|letter| SmolStr::from_iter([letter]))
}

pub(crate) fn compare(left: &str, right: &str) -> Ordering {
    left.encode_utf16().cmp(right.encode_utf16())
}
