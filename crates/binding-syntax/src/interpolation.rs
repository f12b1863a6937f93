//! Finds the `{{ }}` in a text.

use std::ops::Range;

use ngcast_diagnostics::SmolStr;

use crate::Grammar;

/// What opens and closes an interpolation: `{{` and `}}`, unless a library built before Angular 22
/// chose others.
///
/// ```
/// use ngcast_binding_syntax::{Grammar, Markers};
///
/// let text = "a {{ '}}' }} b {{ c";
/// let found: Vec<_> = Markers::default().split(text, Grammar::Angular).map(|it| &text[it.inner]).collect();
/// assert_eq!(found, [" '}}' "]);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Markers {
    open: SmolStr,
    close: SmolStr,
}

/// One interpolated expression, as offsets in its text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Substitution {
    /// With its markers.
    pub outer: Range<usize>,
    /// Without them.
    pub inner: Range<usize>,
}

impl Default for Markers {
    fn default() -> Self {
        Self { open: SmolStr::new_inline("{{"), close: SmolStr::new_inline("}}") }
    }
}

impl Markers {
    /// Custom markers. An empty one matches nowhere.
    pub fn new(open: &str, close: &str) -> Self {
        Self { open: open.into(), close: close.into() }
    }

    /// The substitutions of a text, in order. From an opening marker that is never closed, the rest
    /// is plain text.
    pub fn split(&self, text: &str, grammar: Grammar) -> impl Iterator<Item = Substitution> {
        let first = self.next_substitution(text, 0, grammar);
        std::iter::successors(first, move |last| {
            self.next_substitution(text, last.outer.end, grammar)
        })
    }

    /// Where the first opening marker from `from` on stands.
    #[inline]
    pub(crate) fn next_opening(&self, text: &str, from: usize) -> Option<Range<usize>> {
        find(text, from, &self.open).map(|start| start..start + self.open.len())
    }

    #[inline]
    pub(crate) fn next_substitution(
        &self,
        text: &str,
        from: usize,
        grammar: Grammar,
    ) -> Option<Substitution> {
        let Range { start, end: inner_start } = self.next_opening(text, from)?;
        let inner_end = match grammar {
            Grammar::Angular => self.unquoted_close(text, inner_start),
            Grammar::Classic => find(text, inner_start, &self.close),
        }?;
        Some(Substitution {
            outer: start..inner_end + self.close.len(),
            inner: inner_start..inner_end,
        })
    }

    /// The first closing marker outside quotes. Quotes do not count in a comment.
    fn unquoted_close(&self, text: &str, from: usize) -> Option<usize> {
        let (bytes, close) = (text.as_bytes(), self.close.as_bytes());
        let first = *close.first()?;
        let (mut quote, mut escaped) = (None, false);
        for (at, &byte) in bytes.iter().enumerate().skip(from) {
            match (byte, quote) {
                (b'\'' | b'"' | b'`', None) if !escaped => quote = Some(byte),
                (_, Some(open)) if byte == open && !escaped => quote = None,
                (_, Some(_)) => {}
                _ if byte == first && bytes[at..].starts_with(close) => return Some(at),
                (b'/', None) if bytes.get(at + 1) == Some(&b'/') => {
                    return find(text, at, &self.close);
                }
                _ => {}
            }
            escaped = byte == b'\\' && !escaped;
        }
        None
    }
}

#[inline]
fn find(text: &str, from: usize, marker: &str) -> Option<usize> {
    let (rest, marker) = (&text.as_bytes()[from..], marker.as_bytes());
    memchr::memchr_iter(*marker.first()?, rest)
        .find(|&at| rest[at..].starts_with(marker))
        .map(|at| from + at)
}
