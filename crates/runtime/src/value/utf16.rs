//! Strings as JavaScript counts, cuts and orders them: in UTF-16 units.
//!
//! `name[0] + name.slice(1)` cuts an emoji in two and joins it again, but a Rust string cannot hold
//! half of a pair. So one of the last 2,048 private-use characters stands in for each half, until
//! it is joined or printed. Where data has such a character itself, it is held as the stand-ins of
//! its own two halves.

use std::{cmp::Ordering, ops::Range};

use ngcast_diagnostics::SmolStr;

const FIRST_HALF: u32 = 0xD800;
const FIRST_STAND_IN: u32 = 0x10_F800;

#[inline]
pub(super) fn may_have_stand_ins(text: &str) -> bool {
    const LEADING_BYTE: u8 = 0xF4;
    text.as_bytes().contains(&LEADING_BYTE)
}

pub(crate) fn encode(text: &str) -> impl Iterator<Item = u16> + Clone {
    text.chars().flat_map(|letter| {
        let mut units = [0; 2];
        let length = match u32::from(letter).checked_sub(FIRST_STAND_IN) {
            Some(half) => {
                units[0] = (FIRST_HALF + half) as u16;
                1
            }
            None => letter.encode_utf16(&mut units).len(),
        };
        units.into_iter().take(length)
    })
}

pub(crate) fn decode(units: impl Iterator<Item = u16>) -> SmolStr {
    let stand_in = |half: u16| char::from_u32(FIRST_STAND_IN + u32::from(half) - FIRST_HALF);
    let letters = char::decode_utf16(units).flat_map(|letter| match letter {
        Ok(letter) if u32::from(letter) < FIRST_STAND_IN => [Some(letter), None],
        Ok(letter) => {
            let mut halves = [0; 2];
            letter.encode_utf16(&mut halves);
            halves.map(stand_in)
        }
        Err(half) => [stand_in(half.unpaired_surrogate()), None],
    });
    letters.flatten().collect()
}

/// A text from outside, as a value holds it.
pub(crate) fn from_data(text: &str) -> SmolStr {
    if may_have_stand_ins(text) { decode(text.encode_utf16()) } else { text.into() }
}

/// A text that was put together, in which halves that have met are one character again.
#[inline]
pub(crate) fn joined(text: &str) -> SmolStr {
    if may_have_stand_ins(text) { decode(encode(text)) } else { text.into() }
}

/// A text for output, where half of a pair is U+FFFD.
pub(crate) fn well_formed(text: String) -> String {
    if may_have_stand_ins(&text) {
        String::from_utf16_lossy(&encode(&text).collect::<Vec<_>>())
    } else {
        text
    }
}

pub(crate) fn length(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else if may_have_stand_ins(text) {
        encode(text).count()
    } else {
        // Both counts are vectorized. A character of four bytes is a pair.
        text.chars().count() + text.bytes().filter(|&byte| byte >= 0xF0).count()
    }
}

/// The units in a range, as far as the text has them.
pub(crate) fn slice(text: &str, range: Range<usize>) -> SmolStr {
    if text.is_ascii() {
        return text.get(range.start..range.end.min(text.len())).unwrap_or_default().into();
    }
    decode(encode(text).skip(range.start).take(range.len()))
}

pub(crate) fn units(text: &str) -> impl Iterator<Item = SmolStr> + Clone {
    encode(text).map(|unit| decode(std::iter::once(unit)))
}

pub(crate) fn compare(left: &str, right: &str) -> Ordering {
    encode(left).cmp(encode(right))
}
