//! Start tags with their attributes, raw text, and end tags.

use logos::Logos;

use super::Lexer;
use crate::{
    SyntaxKind,
    entity::{Entity, entity},
    fault::Fault,
    node::split_prefix,
    scan,
    tags::RawContent,
};

const ADD_CLOSE: &str = "end it with `>`";
const CHECK_QUOTES: &str =
    "a quote stands where an attribute name should; check the quotes before it";
const CHECK_ENTITY: &str =
    "an attribute value holds a bad character reference; write `&amp;` for a literal `&`";
const NO_COMMENTS: &str = "comments in a start tag need Angular 22";
const CHECK_PREFIX: &str = "an attribute has a namespace prefix and no name";

/// The start-tag mode.
#[derive(Logos, Debug, Clone, Copy, PartialEq, Eq)]
enum InTag {
    #[regex(r#"[^\t-\x20\u{A0}<>/'"=\[][^\t-\x20\u{A0}<>/'"=]*"#)]
    Name,
    #[token("[")]
    BracketOpen,
    #[token("=")]
    Equals,
    #[token(">")]
    Close,
    #[token("/>")]
    SelfClose,
    #[token("//")]
    LineComment,
    #[token("/*")]
    BlockComment,
    #[token("/")]
    Slash,
    #[regex(r#"['"]"#)]
    Quote,
}

/// Why a start tag has no end.
#[derive(Clone, Copy)]
enum Broken {
    /// It stops at this offset; the hint says why.
    At(usize, &'static str),
    EndsInside(&'static str),
}

impl Lexer<'_> {
    pub(super) fn start_tag(&mut self, name_end: usize) {
        let start = self.at;
        let name = &self.source[start + 1..name_end];
        let (prefix, local) = split_prefix(name);
        if local.is_empty() {
            return self.fail(Fault::EmptyLocalName, start, name_end);
        }
        let count = self.tokens.len();
        self.push(SyntaxKind::TagOpen, name_end);
        if let Err(broken) = self.attributes() {
            self.broken_start_tag(name, count, broken);
        }
        if let Some(content) = RawContent::after(prefix, local)
            && self.tokens.last().is_some_and(|last| last.kind != SyntaxKind::TagBroken)
        {
            self.raw_text(local, content);
        }
    }

    /// Reports a start tag, which began after `count` tokens, where Angular does, and reads it
    /// again.
    #[cold]
    fn broken_start_tag(&mut self, name: &str, count: usize, broken: Broken) {
        self.rewind(count);
        let start = self.at;
        let (fault, end) = match broken {
            Broken::At(end, hint) => (Fault::BrokenTag(name, hint), end),
            Broken::EndsInside(what) => (Fault::EndsInside(what), self.source.len()),
        };
        let mut cause = None;
        if self.may_repair() {
            cause = self.repair_start_tag();
        } else {
            self.push(SyntaxKind::Error, end);
        }
        match broken {
            Broken::At(..) => self.report(cause.unwrap_or(fault), start, end.min(self.at)),
            Broken::EndsInside(_) => self.report(cause.unwrap_or(fault), end, end),
        }
    }

    /// Everything from the tag's name to its `>`.
    fn attributes(&mut self) -> Result<(), Broken> {
        loop {
            let start = self.skip_whitespace(self.at);
            match self.peek(start).ok_or(Broken::At(start, ADD_CLOSE))? {
                (InTag::Name, end) => self.attribute(start, end)?,
                (InTag::BracketOpen, _) => {
                    self.attribute(start, self.bracketed_name_end(start)?)?
                }
                (InTag::Equals, _) => self.attribute(start, start)?,
                (InTag::Close, end) => break self.push(SyntaxKind::TagClose, end),
                (InTag::SelfClose, end) => break self.push(SyntaxKind::TagSelfClose, end),
                (InTag::LineComment | InTag::BlockComment, _) if !self.options.tag_comments => {
                    return Err(Broken::At(start + 1, NO_COMMENTS));
                }
                (InTag::LineComment, end) => {
                    let end =
                        scan::skip_while(self.bytes(), end, |byte| !matches!(byte, b'\n' | b'\r'));
                    self.push(SyntaxKind::TagComment, end);
                }
                (InTag::BlockComment, end) => {
                    let end = self.source[end..]
                        .find("*/")
                        .map_or(self.source.len(), |length| end + length + 2);
                    self.push(SyntaxKind::TagComment, end);
                }
                (InTag::Slash, end) => return Err(Broken::At(end, ADD_CLOSE)),
                (InTag::Quote, _) => return Err(Broken::At(start, CHECK_QUOTES)),
            }
        }
        Ok(())
    }

    /// Between brackets only a line break ends a name, so `[class.w-1/2]` is one.
    fn bracketed_name_end(&self, start: usize) -> Result<usize, Broken> {
        let mut depth = 0;
        for (at, byte) in self.bytes().iter().enumerate().skip(start) {
            match byte {
                b'[' => depth += 1,
                b']' => depth -= 1,
                b'\n' | b'\r' => return Ok(at),
                _ if depth <= 0 && scan::ends_name(self.bytes(), at) => return Ok(at),
                _ => {}
            }
        }
        if depth <= 0 {
            Ok(self.source.len())
        } else {
            Err(Broken::EndsInside("a `[` of an attribute name"))
        }
    }

    #[inline]
    fn attribute(&mut self, start: usize, name_end: usize) -> Result<(), Broken> {
        let name = &self.source[start..name_end];
        if name.as_bytes().first() == Some(&b':') && !self.options.classic {
            self.report(Fault::ColonAttribute(name), start, name_end);
        } else if is_only_prefix(name) {
            return Err(Broken::At(name_end, CHECK_PREFIX));
        }
        self.push(SyntaxKind::AttributeName, name_end);
        let equals = self.skip_whitespace(name_end);
        if self.byte(equals) == Some(b'=') {
            let value = self.skip_whitespace(equals + 1);
            let end = match self.byte(value) {
                Some(quote @ (b'"' | b'\'')) => self.quoted_value_end(value + 1, quote)?,
                _ => self.bare_value_end(value)?,
            };
            if self.is_second_reading()
                && matches!(self.byte(value), Some(b'"' | b'\''))
                && self.likely_value_end(value).is_none()
            {
                return Err(Broken::At(end, CHECK_QUOTES));
            }
            self.push(SyntaxKind::AttributeValue, end);
        }
        Ok(())
    }

    #[inline]
    fn quoted_value_end(&self, mut at: usize, quote: u8) -> Result<usize, Broken> {
        let bytes = self.bytes();
        loop {
            at += memchr::memchr3(quote, b'&', b'{', &bytes[at..])
                .ok_or(Broken::EndsInside("an attribute value"))?;
            if bytes[at] == quote {
                return Ok(at + 1);
            }
            at = self.value_part_end(at, |at| bytes[at] == quote)?;
        }
    }

    fn bare_value_end(&self, mut at: usize) -> Result<usize, Broken> {
        let stops = |at| scan::ends_name(self.bytes(), at);
        while !stops(at) {
            at = self.value_part_end(at, stops)?;
        }
        Ok(at)
    }

    /// The end of the entity, interpolation or single byte at `at` in a value.
    fn value_part_end(&self, at: usize, stops: impl Fn(usize) -> bool) -> Result<usize, Broken> {
        match self.bytes()[at..] {
            [b'&', ..] => match entity(self.source, at) {
                Entity::Unterminated { at } if at == self.source.len() => {
                    Err(Broken::EndsInside("an attribute value"))
                }
                _ => self.entity_end(at).map_err(|bad| Broken::At(bad.end, CHECK_ENTITY)),
            },
            [b'{', b'{', ..] => scan::interpolation(self.bytes(), at, stops)
                .map(|interpolation| interpolation.end)
                .ok_or(Broken::EndsInside("an interpolation")),
            _ => Ok(at + 1),
        }
    }

    fn raw_text(&mut self, name: &str, content: RawContent) {
        let kind = if content == RawContent::Verbatim {
            SyntaxKind::RawText
        } else {
            SyntaxKind::EscapableText
        };
        let mut at = self.at;
        while let Some(distance) = memchr::memchr2(b'<', b'&', &self.bytes()[at..]) {
            at += distance;
            if let Some(end) = self.raw_end_tag_end(at, name) {
                self.push_unless_empty(kind, at);
                return self.push(SyntaxKind::RawEndTag, end);
            }
            if content == RawContent::Verbatim || self.byte(at) != Some(b'&') {
                at += 1;
                continue;
            }
            match self.entity_end(at) {
                Ok(end) => {
                    self.split_escapable_text(at, end);
                    at = end;
                }
                Err(bad) => {
                    self.push_unless_empty(kind, at);
                    return self.fail(bad.fault, bad.at, bad.end);
                }
            }
        }
        self.fail_at_end(Fault::EndsInside("a `<style>`, `<script>`, `<textarea>` or `<title>`"));
    }

    /// Angular starts a new text node after each entity, and makes a plain `&` a node of its own.
    fn split_escapable_text(&mut self, ampersand: usize, end: usize) {
        if self.options.classic {
            return;
        }
        if end == ampersand + 1 {
            self.push_unless_empty(SyntaxKind::EscapableText, ampersand);
        }
        self.push(SyntaxKind::EscapableText, end);
    }

    fn raw_end_tag_end(&self, at: usize, name: &str) -> Option<usize> {
        let start = self.bytes()[at..].starts_with(b"</").then(|| self.skip_whitespace(at + 2))?;
        let written = self.bytes().get(start..start + name.len())?;
        let close = written
            .eq_ignore_ascii_case(name.as_bytes())
            .then(|| self.skip_whitespace(start + name.len()))?;
        (self.byte(close) == Some(b'>')).then_some(close + 1)
    }

    pub(super) fn end_tag(&mut self, from: usize) {
        let start = self.skip_whitespace(from);
        let end = scan::name_end(self.bytes(), start);
        let name = &self.source[start..end];
        let close = self.skip_whitespace(end);
        if is_only_prefix(name) {
            self.fail(Fault::EmptyLocalName, end, end);
        } else if self.byte(close) == Some(b'>') {
            self.push(SyntaxKind::EndTag, close + 1);
        } else {
            self.report(Fault::Expected(">"), close, close);
            self.push(SyntaxKind::EndTagBroken, close);
        }
    }
}

#[inline]
fn is_only_prefix(name: &str) -> bool {
    name.as_bytes().last() == Some(&b':') && split_prefix(name).1.is_empty()
}
