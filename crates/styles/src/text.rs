//! Searching and trimming bytes. White space is JavaScript's, which includes U+00A0 and the
//! byte-order mark.

use std::ops::Range;

/// The length of the white-space character that `text` starts with, or 0.
#[inline]
pub(crate) fn leading_space(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t'..=b'\r', ..] => 1,
        [0xC2, 0xA0, ..] => 2,
        [0xE1, 0x9A, 0x80, ..]
        | [0xE2, 0x80, 0x80..=0x8A | 0xA8 | 0xA9 | 0xAF, ..]
        | [0xE2, 0x81, 0x9F, ..]
        | [0xE3, 0x80, 0x80, ..]
        | [0xEF, 0xBB, 0xBF, ..] => 3,
        _ => 0,
    }
}

/// The length of the white-space character that `text` ends with, or 0.
#[inline]
pub(crate) fn trailing_space(text: &[u8]) -> usize {
    match text.last() {
        Some(last) if last.is_ascii() => leading_space(&[*last]),
        _ => (2..=text.len().min(3))
            .find(|&length| leading_space(&text[text.len() - length..]) == length)
            .unwrap_or(0),
    }
}

#[inline]
pub(crate) fn trim_start(mut text: &[u8]) -> &[u8] {
    while let length @ 1.. = leading_space(text) {
        text = &text[length..];
    }
    text
}

#[inline]
pub(crate) fn trim_end(mut text: &[u8]) -> &[u8] {
    while let length @ 1.. = trailing_space(text) {
        text = &text[..text.len() - length];
    }
    text
}

pub(crate) fn trim(text: &[u8]) -> &[u8] {
    trim_end(trim_start(text))
}

/// The first offset from `at` on that is not white space.
#[inline]
pub(crate) fn skip_space(text: &[u8], at: usize) -> usize {
    text.len() - trim_start(&text[at..]).len()
}

/// The first offset from `at` on whose byte satisfies `stops`, or the end.
#[inline]
pub(crate) fn run_until(text: &[u8], at: usize, stops: impl Fn(u8) -> bool) -> usize {
    text[at..].iter().position(|&byte| stops(byte)).map_or(text.len(), |length| at + length)
}

pub(crate) fn starts_ignoring_case(text: &[u8], prefix: &[u8]) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// An ASCII letter or digit, `_` or `-`.
#[inline]
pub(crate) fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

/// The offset of the `)` that closes the `(` at the start of `text`, unless more than `levels` are
/// open at once.
pub(crate) fn closing_paren(text: &[u8], levels: usize) -> Option<usize> {
    if !text.starts_with(b"(") {
        return None;
    }
    let mut open = 0;
    for at in memchr::memchr2_iter(b'(', b')', text) {
        open = if text[at] == b'(' { open + 1 } else { open - 1 };
        if open == 0 || open > levels {
            return (open == 0).then_some(at);
        }
    }
    None
}

/// The pieces between the commas before which as many parentheses were closed as opened.
pub(crate) fn split_list(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut open = 0isize;
    text.split(move |&byte| {
        open += isize::from(byte == b'(') - isize::from(byte == b')');
        byte == b',' && open == 0
    })
}

/// Builds a copy of a text with some ranges replaced, from left to right.
pub(crate) struct Splicer<'a> {
    source: &'a [u8],
    copied: usize,
    out: Vec<u8>,
}

impl<'a> Splicer<'a> {
    pub(crate) fn new(source: &'a [u8]) -> Self {
        Self { source, copied: 0, out: Vec::new() }
    }

    /// Where the last replaced range ends.
    pub(crate) fn position(&self) -> usize {
        self.copied
    }

    /// Leaves `range` out, and returns the buffer to which its replacement is to be added.
    pub(crate) fn replace(&mut self, range: Range<usize>) -> &mut Vec<u8> {
        if self.out.capacity() == 0 {
            self.out.reserve(self.source.len() + self.source.len() / 4 + 16);
        }
        self.out.extend_from_slice(&self.source[self.copied..range.start]);
        self.copied = range.end;
        &mut self.out
    }

    /// The new text, or `None` if nothing was replaced.
    pub(crate) fn finish(mut self) -> Option<Vec<u8>> {
        (self.out.capacity() > 0).then(|| {
            self.out.extend_from_slice(&self.source[self.copied..]);
            self.out
        })
    }
}
