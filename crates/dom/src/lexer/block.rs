//! The heads of blocks, and `@let`.

use super::Lexer;
use crate::{SyntaxKind, fault::Fault, scan};

const LET: &str = "@let";

/// A block's head or a `@let` breaks off at this offset.
struct Incomplete(usize);

impl Lexer<'_> {
    pub(super) fn starts_block(&self, at: usize) -> bool {
        let [b'@', word @ ..] = &self.bytes()[at..] else { return false };
        self.options
            .blocks
            .names()
            .map(str::as_bytes)
            .any(|name| name.first() == word.first() && word.starts_with(name))
    }

    pub(super) fn starts_let(&self, at: usize) -> bool {
        self.options.let_declarations && self.source[at..].starts_with(LET)
    }

    pub(super) fn block_head(&mut self) {
        let (start, count) = (self.at, self.tokens.len());
        let name_end = self.block_name_end(start + 1);
        let name = scan::block_name(&self.source[start..name_end]);
        self.push(SyntaxKind::BlockName, name_end);
        let head = self.block_parameters().and_then(|()| self.block_opening(name));
        let Err(Incomplete(end)) = head else { return };
        if self.may_repair() {
            self.rewind(count + 1);
            self.repair_block_head(start);
        } else {
            self.rewind(count);
            self.push(SyntaxKind::Error, end);
        }
        self.report(Fault::IncompleteBlock(name), start, self.at);
    }

    /// A name is all the words up to the next punctuation, as in `@else if`.
    fn block_name_end(&self, mut at: usize) -> usize {
        loop {
            let word_end = scan::skip_while(self.bytes(), at, |byte| {
                byte.is_ascii_alphanumeric() || byte == b'_'
            });
            match self.skip_whitespace(word_end) {
                next if next == at => return at,
                next => at = next,
            }
        }
    }

    fn block_parameters(&mut self) -> Result<(), Incomplete> {
        if self.byte(self.at) != Some(b'(') {
            return Ok(());
        }
        let mut at = self.at + 1;
        loop {
            at = self.skip_whitespace(at);
            match self.byte(at) {
                None => return Err(Incomplete(at)),
                Some(b';') => at += 1,
                Some(b')') => break,
                Some(_) => {
                    self.push(SyntaxKind::Punctuation, at);
                    at = self.parameter_end(at).ok_or(Incomplete(self.source.len()))?;
                    self.push(SyntaxKind::BlockParameter, at);
                }
            }
        }
        self.push(SyntaxKind::Punctuation, self.skip_whitespace(at + 1));
        Ok(())
    }

    fn parameter_end(&self, mut at: usize) -> Option<usize> {
        let mut depth = 0_u32;
        while let Some(byte) = self.byte(at) {
            match byte {
                b';' => break,
                b')' if depth == 0 => break,
                b')' => depth -= 1,
                b'(' => depth += 1,
                b'\\' => at += 1,
                _ if scan::is_quote(byte) => at = scan::string_end(self.bytes(), at)? - 1,
                _ => {}
            }
            at += 1;
        }
        (at <= self.source.len()).then_some(at)
    }

    fn block_opening(&mut self, name: &str) -> Result<(), Incomplete> {
        match (name, self.byte(self.at)) {
            (_, Some(b'{')) => self.push(SyntaxKind::BlockOpen, self.at + 1),
            ("default never", Some(b';')) => self.push(SyntaxKind::BlockNoBody, self.at + 1),
            ("case" | "default", _) if self.starts_block(self.at) => {
                self.push(SyntaxKind::BlockNoBody, self.at)
            }
            _ => return Err(Incomplete(self.at)),
        }
        Ok(())
    }

    pub(super) fn let_declaration(&mut self) {
        let (start, count) = (self.at, self.tokens.len());
        let Err(Incomplete(end)) = self.let_parts() else { return };
        match self.tokens[count..] {
            [_keyword, _name] if self.may_repair() => self.repair_let(start, false),
            [_keyword, _name, _equals] if self.may_repair() => self.repair_let(start, true),
            _ => {
                self.rewind(count);
                self.push(SyntaxKind::Error, end);
            }
        }
        self.report(Fault::IncompleteLet, start, self.at);
    }

    fn let_parts(&mut self) -> Result<(), Incomplete> {
        let keyword_end = self.at + LET.len();
        let name = self.skip_whitespace(keyword_end);
        if name == keyword_end {
            return Err(Incomplete(name));
        }
        self.push(SyntaxKind::LetKeyword, name);
        let name_end = match self.byte(name) {
            Some(b'0'..=b'9') => name,
            _ => scan::skip_while(self.bytes(), name, |byte| {
                byte.is_ascii_alphanumeric() || matches!(byte, b'$' | b'_')
            }),
        };
        self.push(SyntaxKind::LetName, name_end);
        let equals = self.skip_whitespace(name_end);
        if self.byte(equals) != Some(b'=') {
            return Err(Incomplete(equals));
        }
        self.push(SyntaxKind::Punctuation, self.skip_whitespace(equals + 1));
        let end = scan::find_outside_strings(self.bytes(), self.at, |byte| byte == b';')
            .unwrap_or(self.source.len());
        if end == self.source.len() || self.let_runs_on(end) {
            return Err(Incomplete(end));
        }
        self.push(SyntaxKind::LetValue, end);
        self.push(SyntaxKind::LetEnd, end + 1);
        Ok(())
    }
}
