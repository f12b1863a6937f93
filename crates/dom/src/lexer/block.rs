//! The heads of blocks, and `@let`.

use super::Lexer;
use crate::{SyntaxKind, fault::Fault, scan};

const LET: &str = "@let";

/// Why a block's head or a `@let` is incomplete.
enum Incomplete {
    At(usize),
    EndsInString,
}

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
        if let Err(incomplete) = self.block_parameters().and_then(|()| self.block_opening(name)) {
            self.abandon(count, incomplete, Fault::IncompleteBlock(name));
        }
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
                None => return Err(Incomplete::At(at)),
                Some(b';') => at += 1,
                Some(b')') => break,
                Some(_) => {
                    self.push(SyntaxKind::Punctuation, at);
                    at = self.parameter_end(at).ok_or(Incomplete::EndsInString)?;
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
            _ => return Err(Incomplete::At(self.at)),
        }
        Ok(())
    }

    pub(super) fn let_declaration(&mut self) {
        let count = self.tokens.len();
        if let Err(incomplete) = self.let_parts() {
            self.abandon(count, incomplete, Fault::IncompleteLet);
        }
    }

    fn let_parts(&mut self) -> Result<(), Incomplete> {
        let keyword_end = self.at + LET.len();
        let name = self.skip_whitespace(keyword_end);
        if name == keyword_end {
            return Err(Incomplete::At(name));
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
            return Err(Incomplete::At(equals));
        }
        self.push(SyntaxKind::Punctuation, self.skip_whitespace(equals + 1));
        let end = scan::find_outside_strings(self.bytes(), self.at, |byte| byte == b';')
            .ok_or(Incomplete::EndsInString)?;
        if end == self.source.len() {
            return Err(Incomplete::At(end));
        }
        self.push(SyntaxKind::LetValue, end);
        self.push(SyntaxKind::LetEnd, end + 1);
        Ok(())
    }

    /// Turns the tokens after the first `count` into one error.
    fn abandon(&mut self, count: usize, incomplete: Incomplete, fault: Fault<'_>) {
        self.rewind(count);
        match incomplete {
            Incomplete::At(end) => self.fail(fault, self.at, end),
            Incomplete::EndsInString => {
                let start = self.at;
                self.fail_at_end(Fault::EndsInside("a string"));
                self.report(fault, start, self.source.len());
            }
        }
    }
}
