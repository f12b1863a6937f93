//! Hides the parts of a selector whose spaces and colons separate nothing: `[...]`, escapes and
//! `:nth-*(...)`.
//!
//! A token is spelled as Angular's is, because where one hides another, as in
//! `:nth-child(2 of [a])`, the inner token stays in Angular's output.

use std::{borrow::Cow, io::Write, ops::Range};

use memchr::{memchr, memchr_iter, memmem, memrchr};
use ngcast_capabilities::Capabilities;

use crate::text::{Splicer, closing_paren, is_word, run_until};

const TOKEN: &str = "__ph-";
const ESCAPE_TOKEN: &str = "__esc-ph-";

#[derive(Default)]
pub(crate) struct Shield {
    texts: Vec<u8>,
    /// For each token, its range in `texts`.
    hidden: Vec<Range<usize>>,
}

impl Shield {
    pub(crate) fn cover<'a>(
        &mut self,
        selector: &'a [u8],
        capabilities: Capabilities,
    ) -> Cow<'a, [u8]> {
        let mut selector = Cow::Borrowed(selector);
        self.hide(&mut selector, TOKEN, next_attribute);
        self.hide(&mut selector, ESCAPE_TOKEN, next_escape);
        if let Some(tail) = memrchr(b')', &selector).map(|last| selector.len() - last - 1) {
            self.hide(&mut selector, TOKEN, |text| {
                next_formula(&text[..text.len() - tail], capabilities)
            });
        }
        selector
    }

    fn hide(
        &mut self,
        selector: &mut Cow<'_, [u8]>,
        token: &str,
        next: impl Fn(&[u8]) -> Option<Range<usize>>,
    ) {
        let mut covered = Splicer::new(selector);
        while let Some(found) = next(&selector[covered.position()..]) {
            let found = covered.position() + found.start..covered.position() + found.end;
            // Writing to a vector cannot fail.
            _ = write!(covered.replace(found.clone()), "{token}{}__", self.hidden.len());
            self.hidden.push(self.texts.len()..self.texts.len() + found.len());
            self.texts.extend_from_slice(&selector[found]);
        }
        if let Some(covered) = covered.finish() {
            *selector = covered.into();
        }
    }

    pub(crate) fn has_escape(&self, covered: &[u8]) -> bool {
        !self.hidden.is_empty() && memmem::find(covered, ESCAPE_TOKEN.as_bytes()).is_some()
    }

    /// Puts back what the tokens in `out[start..]` hide.
    pub(crate) fn uncover(&self, out: &mut Vec<u8>, start: usize) {
        if self.hidden.is_empty() {
            return;
        }
        let covered = out.split_off(start);
        let mut copied = 0;
        for at in memchr_iter(b'_', &covered) {
            if let Some((hidden, length)) =
                (at >= copied).then(|| self.token(&covered[at..])).flatten()
            {
                out.extend_from_slice(&covered[copied..at]);
                out.extend_from_slice(hidden);
                copied = at + length;
            }
        }
        out.extend_from_slice(&covered[copied..]);
    }

    /// What the token at the start of `text` hides, and the token's length.
    fn token(&self, text: &[u8]) -> Option<(&[u8], usize)> {
        let rest = text
            .strip_prefix(TOKEN.as_bytes())
            .or_else(|| text.strip_prefix(ESCAPE_TOKEN.as_bytes()))?;
        let (digits, rest) = rest.split_at(run_until(rest, 0, |byte| !byte.is_ascii_digit()));
        let range = self.hidden.get(str::from_utf8(digits).ok()?.parse::<usize>().ok()?)?;
        Some((&self.texts[range.clone()], text.len() - rest.strip_prefix(b"__")?.len()))
    }

    pub(crate) fn clear(&mut self) {
        self.texts.clear();
        self.hidden.clear();
    }
}

fn next_attribute(text: &[u8]) -> Option<Range<usize>> {
    let start = memchr(b'[', text)?;
    Some(start..start + memchr(b']', &text[start..])? + 1)
}

fn next_escape(text: &[u8]) -> Option<Range<usize>> {
    let escapes = |&at: &usize| text.get(at + 1).is_some_and(|next| !matches!(next, b'\n' | b'\r'));
    let start = memchr_iter(b'\\', text).find(escapes)?;
    // The escape covers the whole of a multi-byte character.
    let is_continuation = |byte: u8| byte & 0xC0 == 0x80;
    Some(start..run_until(text, start + 2, |byte| !is_continuation(byte)))
}

/// The parentheses of an `:nth-*`. `text` ends with its last `)`, so no search for one is in vain.
fn next_formula(text: &[u8], capabilities: Capabilities) -> Option<Range<usize>> {
    memchr_iter(b':', text).filter(|&at| text[at..].starts_with(b":nth-")).find_map(|at| {
        let open = run_until(text, at + 1, |byte| !is_word(byte));
        let rest = &text[open..];
        if open == at + ":nth-".len() || !rest.starts_with(b"(") {
            return None;
        }
        let close = if capabilities.nested_host_arguments() {
            closing_paren(rest, 3)
        } else {
            memchr(b')', rest)
        };
        Some(open..open + close? + 1)
    })
}
