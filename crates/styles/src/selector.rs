//! Splits a selector list into selectors and those into compounds, and decides which compounds are
//! scoped.

use std::{borrow::Cow, ops::Range};

use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::limits::MAX_DEPTH;
use smallvec::SmallVec;

use crate::{
    StyleError, compound,
    marks::{HOST, without_last_letter},
    shield::Shield,
    text::{closing_paren, is_word, skip_space, starts_ignoring_case},
};

/// What follows one of these is not scoped.
pub(crate) const DEEP_COMBINATORS: [&[u8]; 3] = [b"::ng-deep", b">>>", b"/deep/"];

pub(crate) struct SelectorScoper {
    capabilities: Capabilities,
    shield: Shield,
    /// False before the `:host` of a selector that has one: those compounds are outside the
    /// component.
    is_inside: bool,
    /// How many `:is(` and `:where(` are open.
    depth: usize,
}

impl SelectorScoper {
    pub(crate) fn new(capabilities: Capabilities) -> Self {
        Self { capabilities, shield: Shield::default(), is_inside: true, depth: 0 }
    }

    pub(crate) fn scope(&mut self, list: &[u8], out: &mut Vec<u8>) -> Result<(), StyleError> {
        let mut start = 0;
        for comma in outside_parens(list, |at| list[at] == b',') {
            let selector = &list[start..comma];
            self.selector(selector.strip_suffix(b" ").unwrap_or(selector), out)?;
            out.extend_from_slice(b", ");
            start = comma + 1 + usize::from(list.get(comma + 1) == Some(&b' '));
        }
        self.selector(&list[start..], out)
    }

    fn selector(&mut self, selector: &[u8], out: &mut Vec<u8>) -> Result<(), StyleError> {
        if self.depth == 0 && is_plain(selector) {
            self.is_inside = true;
            return self.compounds(selector, out);
        }
        let (shallow, deep) =
            selector.split_at(find_deep(selector).map_or(selector.len(), |deep| deep.start));
        let start = out.len();
        let covered = if self.depth == 0 {
            self.shield.cover(shallow, self.capabilities)
        } else {
            shallow.into()
        };
        if self.depth == 0 || self.is_inside {
            self.is_inside = !covered.contains(&HOST);
        }
        self.compounds(&covered, out)?;
        self.shield.uncover(out, start);
        if self.depth == 0 {
            self.shield.clear();
        }
        push_without_deep(deep, out);
        Ok(())
    }

    /// Every combinator, the space included, is printed between two spaces.
    fn compounds(&mut self, selector: &[u8], out: &mut Vec<u8>) -> Result<(), StyleError> {
        let is_combinator = |at: usize| match selector[at] {
            b' ' | b'>' | b'+' => true,
            b'~' => selector.get(at + 1) != Some(&b'='),
            _ => false,
        };
        let (mut start, mut has_escape) = (0, false);
        for at in outside_parens(selector, is_combinator) {
            if at < start {
                continue;
            }
            // The space that ends a hexadecimal escape is no combinator.
            has_escape = selector.get(at + 1).is_some_and(u8::is_ascii_hexdigit)
                && (has_escape || self.shield.has_escape(&selector[start..at]));
            if !has_escape {
                self.compound(&selector[start..at], out)?;
                out.extend_from_slice(&[b' ', selector[at], b' ']);
                start = skip_space(selector, at + 1);
            }
        }
        self.compound(&selector[start..], out)
    }

    /// A compound made only of `:is(...)` and `:where(...)` is scoped inside them.
    fn compound(&mut self, text: &[u8], out: &mut Vec<u8>) -> Result<(), StyleError> {
        let Some(functions) = forwarding_functions(text) else {
            self.is_inside = self.is_inside || text.contains(&HOST);
            if self.is_inside {
                compound::scope(text, self.capabilities, out);
            } else {
                out.extend_from_slice(text);
            }
            return Ok(());
        };
        if self.depth == MAX_DEPTH {
            return Err(StyleError::TooDeep);
        }
        self.depth += 1;
        for (opening, list) in functions {
            self.is_inside |= list.contains(&HOST);
            out.extend_from_slice(opening);
            self.scope(&list, out)?;
            out.push(b')');
        }
        self.depth -= 1;
        Ok(())
    }
}

/// Most selectors have no host, no deep combinator and nothing to shield.
fn is_plain(selector: &[u8]) -> bool {
    selector.iter().all(|&byte| is_word(byte) || matches!(byte, b'.' | b' ' | b'#'))
}

/// The opening and the content of an `:is(...)` or a `:where(...)`.
type Function<'t> = (&'t [u8], Cow<'t, [u8]>);

/// Each function, if the compound is nothing but `:is(...)` and
/// `:where(...)`.
fn forwarding_functions(mut text: &[u8]) -> Option<Vec<Function<'_>>> {
    let mut functions = Vec::new();
    while !text.is_empty() {
        let name =
            [&b":is("[..], b":where("].into_iter().find(|name| starts_ignoring_case(text, name))?;
        let (opening, rest) = text.split_at(name.len());
        let length = closing_paren(&text[name.len() - 1..], usize::MAX).unwrap_or(rest.len());
        // Angular drops the last letter even where no `)` closes the function.
        functions.push((opening, without_last_letter(&rest[..length])));
        text = &rest[length..];
    }
    Some(functions)
}

/// The offsets that `wanted` accepts and that no parentheses enclose.
///
/// Like Angular, it looks ahead for an unmatched `)`, and loses sight of it behind four nested
/// pairs.
fn outside_parens(text: &[u8], wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
    let mut found = SmallVec::<[usize; 8]>::new();
    let mut nesting_before_each_close = SmallVec::<[usize; 8]>::new();
    for at in (0..text.len()).rev() {
        match text[at] {
            b')' => nesting_before_each_close.push(0),
            b'(' => {
                if let (Some(inner), Some(outer)) =
                    (nesting_before_each_close.pop(), nesting_before_each_close.last_mut())
                {
                    *outer = (inner + 1).max(*outer);
                }
            }
            _ if wanted(at)
                && nesting_before_each_close.last().is_none_or(|&nesting| nesting > 3) =>
            {
                found.push(at)
            }
            _ => {}
        }
    }
    found.into_iter().rev()
}

pub(crate) fn find_deep(text: &[u8]) -> Option<Range<usize>> {
    memchr::memchr3_iter(b':', b'>', b'/', text).find_map(|at| {
        DEEP_COMBINATORS
            .iter()
            .find(|deep| text[at..].starts_with(deep))
            .map(|deep| at..at + deep.len())
    })
}

/// A space takes the place of each deep combinator.
pub(crate) fn push_without_deep(mut text: &[u8], out: &mut Vec<u8>) {
    while let Some(deep) = find_deep(text) {
        out.extend_from_slice(&text[..deep.start]);
        out.push(b' ');
        text = &text[deep.end..];
    }
    out.extend_from_slice(text);
}
