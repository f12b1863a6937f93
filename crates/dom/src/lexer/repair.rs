//! Reads a half-typed construct again, so that it ends early and costs one diagnostic.
//!
//! Angular's rules let `<p title="a></p>` run on to the next quote, or to the end of the template.
//! The guesses here end it where markup seems to resume. They are made only about text that
//! Angular refuses, so they can change which errors are reported, but never a valid template.

use ngcast_diagnostics::range;

use super::Lexer;
use crate::{SyntaxKind, fault::Fault, scan};

/// Each repair reads text again that may reach to the end of the template. This keeps that linear.
const MAX_REPAIRS: usize = 32;

/// What to make of a lone `}` in an interpolation. Angular reads on, which may be valid, so the
/// other two are tried only on a template that has an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LoneBrace {
    ReadOn,
    /// `@if (a) { {{ user. }`
    EndsBlock,
    /// `@if (a) { {{ user.name } }`
    EndsInterpolation,
}

impl<'a> Lexer<'a> {
    pub(super) fn may_repair(&self) -> bool {
        self.unfinished.len() < MAX_REPAIRS
    }

    /// Whether this is a second reading of a template that is known to have an error.
    pub(super) fn is_second_reading(&self) -> bool {
        self.lone_brace != LoneBrace::ReadOn && self.may_repair()
    }

    pub(super) fn mark_unfinished(&mut self, start: usize, end: usize) {
        self.unfinished.push(range(start, end));
    }

    /// Reads the start tag at `self.at` as far as it was typed. Gives the fault, if it is one
    /// that says more than that the tag has no end.
    pub(super) fn repair_start_tag(&mut self) -> Option<Fault<'a>> {
        let start = self.at;
        self.push(SyntaxKind::TagOpen, self.loose_name_end(start + 1));
        self.mark_unfinished(start, self.at);
        let mut fault = None;
        loop {
            let at = self.skip_whitespace(self.at);
            match self.bytes()[at..] {
                [b'>', ..] => break self.push(SyntaxKind::TagClose, at + 1),
                [b'/', b'>', ..] => break self.push(SyntaxKind::TagSelfClose, at + 2),
                [] | [b'<' | b'{' | b'}', ..] => break self.push(SyntaxKind::TagBroken, at),
                [b'@', ..] if self.starts_block(at) || self.starts_let(at) => {
                    break self.push(SyntaxKind::TagBroken, at);
                }
                [b'"' | b'\'' | b'/' | b'=', ..] => self.push(SyntaxKind::Error, at + 1),
                _ => fault = fault.or(self.repair_attribute(at)),
            }
        }
        fault
    }

    fn repair_attribute(&mut self, start: usize) -> Option<Fault<'a>> {
        let name_end = self.loose_name_end(start);
        let name = &self.source[start..name_end];
        self.push(SyntaxKind::AttributeName, name_end);
        let mut fault = None;
        if name.starts_with('[') && !name.ends_with(']') {
            fault = Some(Fault::UnclosedBracket(name));
        }
        let equals = self.skip_whitespace(name_end);
        if self.byte(equals) == Some(b'=') {
            let value = self.skip_whitespace(equals + 1);
            let end = match self.byte(value) {
                Some(b'"' | b'\'') => self.likely_value_end(value).unwrap_or_else(|| {
                    fault = Some(Fault::UnclosedValue(name));
                    self.before_gap(value + 1, self.unfinished_value_end(name, value))
                }),
                _ => self.loose_name_end(value),
            };
            self.push(SyntaxKind::AttributeValue, end);
        }
        let next = self.byte(self.skip_whitespace(self.at));
        let is_last_typed = matches!(next, None | Some(b'<' | b'{' | b'}'));
        if fault.is_some() || (is_last_typed && !self.source[..self.at].ends_with(['"', '\''])) {
            self.mark_unfinished(start, self.at);
        }
        fault
    }

    /// A name also ends at a brace, as in `@if (a) {<app-}`, but not at the `/` of `[class.w-1/2]`.
    fn loose_name_end(&self, start: usize) -> usize {
        let mut depth = 0;
        for (at, &byte) in self.bytes().iter().enumerate().skip(start) {
            match byte {
                b'[' => depth += 1,
                b']' => depth -= 1,
                b'/' if depth > 0 && self.byte(at + 1) != Some(b'>') => {}
                b'{' | b'}' => return at,
                _ if scan::ends_name(self.bytes(), at) => return at,
                _ => {}
            }
        }
        self.source.len()
    }

    /// The end of the value whose quote is at `open`, unless the next such quote seems to open
    /// something else, as in `a="b></p><p c="d">` and `a="b>Say "hello"`.
    pub(super) fn likely_value_end(&self, open: usize) -> Option<usize> {
        let bytes = self.bytes();
        let close = open + 1 + memchr::memchr(bytes[open], &bytes[open + 1..])?;
        let value = &self.source[open + 1..close];
        let opens_value = value.ends_with('=') && value.contains([' ', '\t', '\n']);
        let opens_word = value.contains('>')
            && self.byte(close + 1).is_some_and(|it| it.is_ascii_alphanumeric());
        if opens_value || opens_word { None } else { Some(close + 1) }
    }

    /// Where a value that lacks its closing quote ends: before the next attribute, the end of its
    /// tag, or other markup.
    fn unfinished_value_end(&self, name: &str, open: usize) -> usize {
        let bytes = self.bytes();
        let mut may_interpolate = !name.starts_with(['[', '(', '*']);
        let mut braces = 0;
        for (at, &byte) in bytes.iter().enumerate().skip(open + 1) {
            let is_end = match byte {
                b'/' => self.byte(at + 1) == Some(b'>'),
                b'>' => self.is_likely_tag_end(at),
                b'{' if may_interpolate => false,
                b' ' | b'\t' | b'\r' | b'\n' => {
                    let next_end = self.loose_name_end(at + 1);
                    next_end > at + 1 && matches!(bytes[next_end..], [b'=', b'"' | b'\'', ..])
                }
                _ => byte == bytes[open] || self.resumes_markup(at, braces),
            };
            if is_end {
                return at;
            }
            may_interpolate &= byte != b'\n';
            braces += i32::from(byte == b'{') - i32::from(byte == b'}');
        }
        bytes.len()
    }

    /// Whether the `>` at `at` is no operator, as it is in `a > b`, `a >= b` and `a => b`.
    fn is_likely_tag_end(&self, at: usize) -> bool {
        let next = self.skip_whitespace(at + 1);
        match self.bytes()[at - 1..] {
            [b'=', ..] | [_, _, b'=', ..] => false,
            [b' ', _, b' ', ..] => self.resumes_markup(next, 0),
            _ => true,
        }
    }

    /// Whether a tag, a block, an interpolation or the `}` of an enclosing block begins at `at`,
    /// inside an expression that has opened so many `braces`.
    fn resumes_markup(&self, at: usize, braces: i32) -> bool {
        let bytes = self.bytes();
        match bytes[at..] {
            [] | [b'<', b'/' | b'!', ..] | [b'{', b'{', ..] => true,
            // `i<n` is a comparison, but `name<b>` and ` <b` are tags.
            [b'<', letter, ..] if letter.is_ascii_alphabetic() => {
                !bytes[at - 1].is_ascii_alphanumeric()
                    || self.byte(scan::name_end(bytes, at + 1)) == Some(b'>')
            }
            [b'@', ..] => self.starts_block(at) || self.starts_let(at),
            [b'}', ..] => braces == 0,
            _ => false,
        }
    }

    /// The end of the expression at `at`: the first byte outside strings and parentheses that
    /// `ends` accepts, or where markup resumes. A quote counts only if its line closes it.
    fn loose_expression_end(&self, mut at: usize, ends: impl Fn(usize, i32) -> bool) -> usize {
        let (mut parentheses, mut braces) = (0, 0);
        while !self.resumes_markup(at, braces) && !ends(at, parentheses) {
            match self.bytes()[at] {
                b'(' => parentheses += 1,
                b')' => parentheses -= 1,
                b'{' => braces += 1,
                b'}' => braces -= 1,
                quote if scan::is_quote(quote) => {
                    let rest = &self.bytes()[at + 1..];
                    if let Some(length) = memchr::memchr3(quote, b'\n', b'<', rest)
                        && rest[length] == quote
                    {
                        at += length + 1;
                    }
                }
                _ => {}
            }
            at += 1;
        }
        at
    }

    /// Steps back from a tag or block at `stop`, to the end of the line before it or else by one
    /// space. What is reported at its first character then counts as outside the unfinished part.
    fn before_gap(&self, start: usize, stop: usize) -> usize {
        let typed = &self.source[start..stop];
        let gap = typed.trim_ascii_end().len();
        if gap == typed.len() || !matches!(self.byte(stop), Some(b'<' | b'@')) {
            return stop;
        }
        typed[gap..].find(['\r', '\n']).map_or(stop - 1, |line_end| start + gap + line_end)
    }

    /// Reads the parameters of a block as far as they were typed, and its `{` if it has one.
    pub(super) fn repair_block_head(&mut self, start: usize) {
        if self.byte(self.at) == Some(b'(') {
            loop {
                let after_mark = self.at + 1;
                let stop = self.loose_expression_end(after_mark, |at, parentheses| {
                    match self.bytes()[at] {
                        b')' => parentheses == 0,
                        b'{' => !self.opens_object(at),
                        byte => byte == b';',
                    }
                });
                let end = self.before_gap(after_mark, stop);
                self.push(SyntaxKind::Punctuation, self.skip_whitespace(after_mark).min(end));
                self.push(SyntaxKind::BlockParameter, end);
                if self.byte(end) != Some(b';') {
                    break;
                }
            }
            if self.byte(self.at) == Some(b')') {
                self.push(SyntaxKind::Punctuation, self.skip_whitespace(self.at + 1));
            }
        }
        self.mark_unfinished(start, self.before_gap(start, self.at));
        if self.byte(self.at) == Some(b'{') && self.byte(self.at + 1) != Some(b'{') {
            self.push(SyntaxKind::BlockOpen, self.at + 1);
        } else {
            self.push(SyntaxKind::BlockBroken, self.at);
        }
    }

    /// Whether the `{` at `at` is that of `f({key: 1})`, and not that of a block's body.
    fn opens_object(&self, at: usize) -> bool {
        let key = self.skip_whitespace(at + 1);
        let key_end = scan::skip_while(self.bytes(), key, |byte| {
            byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'-' | b'\'' | b'"')
        });
        key_end > key && self.byte(key_end) == Some(b':')
    }

    /// Whether the `;` at `end` belongs to something after a `@let` that lacks its own. Its
    /// value then holds `@`, `</p>` or `/>`, before any other `/` and outside strings.
    pub(super) fn let_runs_on(&self, end: usize) -> bool {
        let value = &self.bytes()[self.at..end];
        let mark = scan::find_outside_strings(value, 0, |byte| matches!(byte, b'@' | b'/'));
        let is_markup = match mark.map(|mark| value.split_at(mark)) {
            Some((_, [b'@', ..])) => true,
            Some(([.., b'<'], [b'/', rest @ ..])) => {
                let name_end = scan::name_end(rest, 0);
                rest.get(name_end) == Some(&b'>')
            }
            // After `(` or an operator, `/>` would begin a regular expression.
            Some((before, [b'/', b'>', ..])) => {
                let is_operand_end = |it: &u8| it.is_ascii_alphanumeric() || scan::is_quote(*it);
                before.contains(&b'<') && before.trim_ascii_end().last().is_some_and(is_operand_end)
            }
            _ => false,
        };
        is_markup && self.may_repair() && !*self.has_non_bindable
    }

    /// Ends a `@let` whose name, and perhaps whose `=`, has been read.
    pub(super) fn repair_let(&mut self, start: usize, has_equals: bool) {
        let mut end = self.at;
        if has_equals {
            let after_equals = self.source[..self.at].rfind('=').map_or(end, |equals| equals + 1);
            let stop = self.loose_expression_end(end, |at, _| self.bytes()[at] == b';');
            end = self.before_gap(after_equals, stop);
            self.rewind(self.tokens.len() - 1);
            self.push(SyntaxKind::Punctuation, self.skip_whitespace(after_equals).min(end));
        }
        self.push(SyntaxKind::LetValue, end);
        self.mark_unfinished(start, end);
        self.push(SyntaxKind::LetEnd, end + usize::from(self.byte(end) == Some(b';')));
    }

    /// Where the interpolation at `start..end` ends instead, if it runs into a block or a `}`.
    pub(super) fn repair_interpolation(&mut self, start: usize, end: usize) -> Option<usize> {
        let stop = self.loose_expression_end(start + 2, |at, _| at >= end);
        let cut = match self.bytes()[stop..] {
            _ if stop >= end => return None,
            [b'}', b'}', ..] if stop + 2 == end => return None,
            [b'}', ..] if self.lone_brace == LoneBrace::EndsInterpolation => stop + 1,
            [b'}' | b'@', ..] => stop,
            _ => return None,
        };
        self.report(Fault::UnclosedInterpolation, start, start + 2);
        self.mark_unfinished(start, self.before_gap(start, cut));
        Some(cut)
    }

    /// Skips the `{name}` or `{` at `self.at` if it does not begin `{value, kind,`. Says whether
    /// it did.
    pub(super) fn repair_brace(&mut self) -> bool {
        let start = self.at;
        let stop = self.loose_expression_end(start + 1, |at, _| self.bytes()[at] == b',');
        if self.byte(stop) == Some(b',') {
            let kind = self.skip_whitespace(stop + 1);
            let kind_end = scan::skip_while(self.bytes(), kind, |it| it.is_ascii_alphabetic());
            if self.byte(self.skip_whitespace(kind_end)) == Some(b',') {
                return false;
            }
        }
        let stop = self.loose_expression_end(start + 1, |at, _| self.bytes()[at] == b'\n');
        let end = stop + usize::from(self.byte(stop) == Some(b'}'));
        // Angular reports it where it gives up on the message.
        let later = self.first_errors.iter().filter(|&&at| at >= start);
        let at = later.min().copied().unwrap_or(start);
        self.report(Fault::NoIcu(&self.source[start..end]), at, at);
        self.push(SyntaxKind::Error, end);
        true
    }
}
