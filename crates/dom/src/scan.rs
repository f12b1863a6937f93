//! Character classes and small scanners that the lexer and the lowering share.

use std::ops::Range;

/// The length of the markup whitespace at `at`, or 0. Angular counts U+0009 to U+0020 and the
/// no-break space.
#[inline]
fn whitespace_at(bytes: &[u8], at: usize) -> usize {
    match bytes.get(at) {
        Some(b'\t'..=b' ') => 1,
        Some(0xC2) if bytes.get(at + 1) == Some(&0xA0) => 2,
        _ => 0,
    }
}

/// The offset after the whitespace at `at`.
#[inline]
pub(crate) fn skip_whitespace(bytes: &[u8], mut at: usize) -> usize {
    while let length @ 1.. = whitespace_at(bytes, at) {
        at += length;
    }
    at
}

#[inline]
pub(crate) fn trim_start(text: &str) -> &str {
    &text[skip_whitespace(text.as_bytes(), 0)..]
}

/// The offset of the first byte from `at` on that `keep` rejects, or the end.
#[inline]
pub(crate) fn skip_while(bytes: &[u8], at: usize, keep: impl Fn(u8) -> bool) -> usize {
    at + bytes[at..].iter().take_while(|&&byte| keep(byte)).count()
}

/// Whether a name or an unquoted value stops at `at`.
#[inline]
pub(crate) fn ends_name(bytes: &[u8], at: usize) -> bool {
    matches!(bytes.get(at), None | Some(b'>' | b'<' | b'/' | b'\'' | b'"' | b'='))
        || whitespace_at(bytes, at) > 0
}

/// The end of the name that starts at `at`.
#[inline]
pub(crate) fn name_end(bytes: &[u8], mut at: usize) -> usize {
    while !ends_name(bytes, at) {
        at += 1;
    }
    at
}

#[inline]
pub(crate) fn is_quote(byte: u8) -> bool {
    matches!(byte, b'\'' | b'"' | b'`')
}

/// Where the value stands in the text of an `AttributeValue` token.
#[inline]
pub(crate) fn unquoted(token: &str) -> Range<usize> {
    let bytes = token.as_bytes();
    let start = skip_whitespace(bytes, skip_whitespace(bytes, 0) + 1);
    match bytes.get(start) {
        Some(quote @ (b'\'' | b'"')) => {
            let is_closed = bytes[start + 1..].last() == Some(quote);
            start + 1..bytes.len() - usize::from(is_closed)
        }
        _ => start..bytes.len(),
    }
}

/// The name in the text of an `EndTag` token.
pub(crate) fn end_tag_name(token: &str) -> &str {
    let start = skip_whitespace(token.as_bytes(), 2);
    &token[start..name_end(token.as_bytes(), start)]
}

/// The name in the text of a `BlockName` token.
pub(crate) fn block_name(token: &str) -> &str {
    let name = token[1..].trim();
    let is_phrase = |first, second| {
        name.strip_prefix(first).is_some_and(|rest: &str| {
            let after_gap = rest.trim_start_matches([' ', '\t', '\x0B', '\x0C', '\u{A0}']);
            after_gap.len() < rest.len() && after_gap.starts_with(second)
        })
    };
    if is_phrase("else", "if") {
        "else if"
    } else if is_phrase("default", "never") {
        "default never"
    } else {
        name
    }
}

/// The first byte that is `wanted` and outside string literals, or the end. `None` if a string is
/// left open.
pub(crate) fn find_outside_strings(
    bytes: &[u8],
    mut at: usize,
    wanted: impl Fn(u8) -> bool,
) -> Option<usize> {
    while let Some(&byte) = bytes.get(at).filter(|&&byte| !wanted(byte)) {
        at = if is_quote(byte) { string_end(bytes, at)? } else { at + 1 };
    }
    Some(at)
}

/// The offset after the string literal that opens at `start`.
pub(crate) fn string_end(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 1;
    loop {
        match *bytes.get(at)? {
            b'\\' => at += 2,
            byte if byte == bytes[start] => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// How far an interpolation reaches.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Interpolation {
    pub(crate) end: usize,
    /// Whether `}}` ends it, and not a tag or the end of its text.
    pub(crate) closed: bool,
}

/// Scans the interpolation whose `{{` is at `start`. `None` if the text ends right after `\` or
/// `//`.
#[inline]
pub(crate) fn interpolation(
    bytes: &[u8],
    start: usize,
    stops: impl Fn(usize) -> bool,
) -> Option<Interpolation> {
    let mut at = start + 2;
    let mut quote = None;
    let mut in_comment = false;
    while at < bytes.len() && !stops(at) {
        match (bytes[at], bytes.get(at + 1)) {
            (b'<', Some(next))
                if next.is_ascii_alphabetic() || matches!(next, b'/' | b'!' | b'?') =>
            {
                break;
            }
            (b'}', Some(b'}')) if quote.is_none() => {
                return Some(Interpolation { end: at + 2, closed: true });
            }
            // As in Angular, the character after `//` can end nothing.
            (b'/', Some(b'/')) if quote.is_none() => {
                in_comment = true;
                at += 2;
            }
            _ => {}
        }
        match *bytes.get(at)? {
            b'\\' => at += 1,
            byte if quote == Some(byte) => quote = None,
            byte if is_quote(byte) && quote.is_none() && !in_comment => quote = Some(byte),
            _ => {}
        }
        at += 1;
    }
    (at <= bytes.len()).then_some(Interpolation { end: at, closed: false })
}
