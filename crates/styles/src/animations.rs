//! Prefixes the names of a sheet's top-level `@keyframes`, and each use of them in `animation` and
//! `animation-name`.

use std::{ops::Range, sync::LazyLock};

use memchr::memmem;
use ngcast_capabilities::Capabilities;
use rustc_hash::FxHashSet;

use crate::{
    outline::Outline,
    text::{Splicer, is_word, leading_space, run_until, skip_space, trailing_space, trim_end},
};

static ANIMATION: LazyLock<memmem::Finder> = LazyLock::new(|| memmem::Finder::new("animation"));

const PREFIX: &[u8] = b"_ngcontent-%COMP%_";

/// In the shorthand these are never a name, unless quoted.
const KEYWORDS: &str = "inherit initial revert unset alternate alternate-reverse normal reverse backwards both forwards \
    none paused running ease ease-in ease-in-out ease-out linear step-start step-end start end jump-both jump-end \
    jump-none jump-start";

/// The renamed sheet, or `None` if it declares no keyframes.
pub(crate) fn scope(
    sheet: &[u8],
    outline: &Outline,
    capabilities: Capabilities,
) -> Option<Vec<u8>> {
    static KEYFRAMES: LazyLock<memmem::Finder> = LazyLock::new(|| memmem::Finder::new("keyframes"));
    KEYFRAMES.find(sheet)?;
    let rules = || outline.rules(sheet, outline.root(), capabilities);
    let mut finder =
        Finder { sheet, capabilities, declared: FxHashSet::default(), starts: Vec::new() };
    rules().for_each(|rule| finder.declaration(rule.head));
    rules().filter_map(|rule| rule.body).for_each(|body| finder.uses(body.start..body.end));
    finder.starts.sort_unstable();
    finder.starts.dedup();
    let mut renamed = Splicer::new(sheet);
    finder.starts.iter().for_each(|&at| renamed.replace(at..at).extend_from_slice(PREFIX));
    renamed.finish()
}

struct Finder<'a> {
    sheet: &'a [u8],
    capabilities: Capabilities,
    declared: FxHashSet<Vec<u8>>,
    /// Where the prefix goes.
    starts: Vec<usize>,
}

impl Finder<'_> {
    fn declaration(&mut self, head: Range<usize>) {
        let text = &self.sheet[head.clone()];
        let rest =
            text.strip_prefix(b"@keyframes").or_else(|| text.strip_prefix(b"@-webkit-keyframes"));
        let Some(rest) = rest.filter(|rest| leading_space(rest) > 0) else { return };
        if let Some((start, name)) = self.name(head.end - rest.len()..head.end) {
            self.declared.insert(name);
            self.starts.push(start);
        }
    }

    /// Where the name in `range` starts, and its text without white space, quotes and the escapes
    /// of quotes.
    fn name(&self, range: Range<usize>) -> Option<(usize, Vec<u8>)> {
        let start = skip_space(&self.sheet[..range.end], range.start);
        match trim_end(&self.sheet[start..range.end]) {
            text if text.is_empty() || text.contains(&b'\n') || text.contains(&b'\r') => None,
            [open @ (b'"' | b'\''), name @ .., close] if open == close && !name.is_empty() => {
                Some((start + 1, unescape_quotes(name)))
            }
            name => Some((start, name.to_vec())),
        }
    }

    /// Where the name in `range` starts, if the sheet declares it.
    fn declared_name(&self, range: Range<usize>) -> Option<usize> {
        self.name(range).filter(|(_, name)| self.declared.contains(name)).map(|(start, _)| start)
    }

    fn uses(&mut self, body: Range<usize>) {
        for value in self.values(body.clone(), b"animation") {
            self.shorthand(value);
        }
        for value in self.values(body, b"animation-name") {
            let mut start = value.start;
            for member in self.sheet[value].split(|&byte| byte == b',') {
                self.starts.extend(self.declared_name(start..start + member.len()));
                start += member.len() + 1;
            }
        }
    }

    /// The values of a property, with or without `-webkit-`, at any depth of a body.
    fn values(&self, body: Range<usize>, property: &[u8]) -> Vec<Range<usize>> {
        let text = &self.sheet[..body.end];
        let knows_braces = self.capabilities.animations_in_minified_blocks();
        let mut values = Vec::<Range<usize>>::new();
        let mentions = ANIMATION.find_iter(&text[body.start..]).map(|at| body.start + at);
        for at in mentions.filter(|&at| text[at..].starts_with(property)) {
            let before = &text[body.start..at];
            let before = before.strip_suffix(b"-webkit-").unwrap_or(before);
            let starts_declaration = trailing_space(before) > 0
                || before.last().is_none_or(|&byte| byte == b';' || (byte == b'{' && knows_braces));
            let colon = skip_space(text, at + property.len());
            if starts_declaration
                && text.get(colon) == Some(&b':')
                && values.last().is_none_or(|last| last.end <= at)
            {
                values.push(
                    colon + 1..run_until(text, colon, |byte| {
                        byte == b';' || (byte == b'}' && knows_braces)
                    }),
                );
            }
        }
        values
    }

    fn shorthand(&mut self, value: Range<usize>) {
        let text = &self.sheet[..value.end];
        let mut at = value.start;
        while at < value.end {
            let is_boundary =
                at == value.start || text[at - 1] == b',' || trailing_space(&text[..at]) > 0;
            let Some(end) = is_boundary.then(|| word_end(text, at)).flatten() else {
                at += 1;
                continue;
            };
            let is_keyword =
                || KEYWORDS.split(' ').any(|keyword| keyword.as_bytes() == &text[at..end]);
            if let Some(start) = self.declared_name(at..end)
                && !is_keyword()
            {
                self.starts.push(start);
            }
            at = end;
        }
    }
}

/// The end of the string or identifier at `start`, if a comma, white space or the end follows it.
fn word_end(text: &[u8], start: usize) -> Option<usize> {
    let end = match text[start..] {
        [quote @ (b'"' | b'\''), ..] => {
            let mut at = start + 1;
            while *text.get(at)? != quote {
                at += 1 + usize::from(text[at] == b'\\');
            }
            at + 1
        }
        [b'-', letter, ..] | [letter, ..] if letter.is_ascii_alphabetic() => {
            run_until(text, start, |byte| !is_word(byte))
        }
        _ => return None,
    };
    (text.get(end).is_none_or(|&next| next == b',') || leading_space(&text[end..]) > 0)
        .then_some(end)
}

fn unescape_quotes(name: &[u8]) -> Vec<u8> {
    let mut out = Vec::with_capacity(name.len());
    let mut is_escaped = false;
    for &byte in name {
        if is_escaped && matches!(byte, b'"' | b'\'') {
            out.pop();
        }
        is_escaped = byte == b'\\' && !is_escaped;
        out.push(byte);
    }
    out
}
