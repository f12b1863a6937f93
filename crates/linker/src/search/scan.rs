//! The fast search. It reads only what can hide a declaration or end one: brackets, literals and
//! comments.

use std::ops::Range;

use memchr::{memchr_iter, memchr3_iter, memmem};
use ngcast_diagnostics::{Code, Diagnostic, limits::MAX_DEPTH, range};

use super::{
    CORE, Call, CoreImport, Found, MENTION,
    brackets::{Brackets, Step, is_bracket},
    marks::{Context, Marks},
};

/// Why the scan gives no answer.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// Only the grammar can tell what the text means, or the text is not JavaScript.
    Uncertain,
    TooDeep(usize),
}

pub(super) fn scan(source: &str) -> Result<Found, Stop> {
    let mut scanner = Scanner {
        source,
        bytes: source.as_bytes(),
        marks: Marks::new(source.as_bytes()),
        ..Scanner::default()
    };
    if source.starts_with("#!") {
        scanner.skip_line_comment(0);
    }
    for mention in memmem::find_iter(source.as_bytes(), MENTION) {
        scanner.advance(mention, 0)?;
        if scanner.at == mention {
            scanner.read_call()?;
        } else if scanner.comment_around(mention).is_none() {
            return Err(Stop::Uncertain);
        }
    }
    scanner.advance(source.len(), 0)?;
    if scanner.brackets.depth() == 0 { Ok(scanner.found) } else { Err(Stop::Uncertain) }
}

pub(super) fn too_deep(at: usize) -> Diagnostic {
    Diagnostic::error(
        Code::LIMIT,
        range(at, at + 1),
        format!("brackets are nested past the limit of {MAX_DEPTH} levels"),
    )
}

#[derive(Default)]
pub(super) struct Scanner<'a> {
    source: &'a str,
    pub(super) bytes: &'a [u8],
    marks: Marks,
    /// Always in code: never inside a literal or a comment.
    at: usize,
    pub(super) brackets: Brackets,
    comments: Vec<Range<usize>>,
    found: Found,
}

pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$')
}

impl Scanner<'_> {
    /// Reads up to `end`, or past it if it is in a literal or a comment. Stops early at a bracket
    /// that leaves fewer than `depth` open.
    fn advance(&mut self, end: usize, depth: usize) -> Result<(), Stop> {
        while let Some(at) =
            self.marks.next(self.bytes, self.at, Context::Code).filter(|&at| at < end)
        {
            self.at = at + 1;
            let byte = self.bytes[at];
            if is_bracket(byte) {
                if self.brackets.step(at, byte)? == Step::LeftSubstitution {
                    self.skip_template_text()?;
                }
                if self.brackets.depth() < depth {
                    return Ok(());
                }
                continue;
            }
            match byte {
                b'"' | b'\'' => self.skip_string(byte)?,
                b'/' => self.read_slash(at)?,
                b'`' => self.skip_template_text()?,
                _ => return Err(Stop::Uncertain),
            }
        }
        self.at = self.at.max(end);
        Ok(())
    }

    /// Moves past the next byte that may end a literal or an escape in it, and returns that byte.
    #[inline(always)]
    fn next_in_literal(&mut self) -> Result<u8, Stop> {
        let at = self.marks.next(self.bytes, self.at, Context::Literal).ok_or(Stop::Uncertain)?;
        self.at = at + 1;
        Ok(self.bytes[at])
    }

    #[inline]
    fn skip_string(&mut self, quote: u8) -> Result<(), Stop> {
        let start = self.at;
        loop {
            match self.next_in_literal()? {
                byte if byte == quote => break,
                byte => self.at += usize::from(byte == b'\\'),
            }
        }
        if self.brackets.depth() == 0 && &self.bytes[start..self.at - 1] == CORE.as_bytes() {
            self.found.core_imports.extend(self.namespace_import_before(start - 1));
        }
        Ok(())
    }

    fn skip_template_text(&mut self) -> Result<(), Stop> {
        loop {
            match self.next_in_literal()? {
                b'`' => return Ok(()),
                b'\\' => self.at += 1,
                b'$' if self.bytes.get(self.at) == Some(&b'{') => {
                    self.at += 1;
                    return self.brackets.enter_substitution(self.at - 2);
                }
                _ => {}
            }
        }
    }

    fn read_slash(&mut self, start: usize) -> Result<(), Stop> {
        match self.bytes.get(self.at) {
            Some(b'/') => self.skip_line_comment(start),
            Some(b'*') => self.skip_block_comment(start)?,
            _ if self.begins_regular_expression(start).ok_or(Stop::Uncertain)? => {
                self.skip_regular_expression()?
            }
            _ => {}
        }
        Ok(())
    }

    fn skip_line_comment(&mut self, start: usize) {
        let rest = &self.bytes[start..];
        let is_break =
            |&at: &usize| matches!(rest[at..], [b'\n' | b'\r', ..] | [0xE2, 0x80, 0xA8 | 0xA9, ..]);
        self.at =
            start + memchr3_iter(b'\n', b'\r', 0xE2, rest).find(is_break).unwrap_or(rest.len());
        self.comments.push(start..self.at);
    }

    fn skip_block_comment(&mut self, start: usize) -> Result<(), Stop> {
        // A comment has far fewer slashes than stars.
        let inside = &self.bytes[start + 2..];
        let end = memchr_iter(b'/', inside).find(|&slash| inside[..slash].ends_with(b"*"));
        self.at = start + 2 + end.ok_or(Stop::Uncertain)? + 1;
        self.comments.push(start..self.at);
        Ok(())
    }

    fn skip_regular_expression(&mut self) -> Result<(), Stop> {
        let mut in_class = false;
        loop {
            let byte = *self.bytes.get(self.at).ok_or(Stop::Uncertain)?;
            self.at += 1;
            match byte {
                b'\\' => self.at += 1,
                b'[' | b']' => in_class = byte == b'[',
                b'/' if !in_class => return Ok(()),
                b'\n' => return Err(Stop::Uncertain),
                _ => {}
            }
        }
    }

    /// Reads `name.ɵɵngDeclareKind({...})` from its `ngDeclare` on. Any other use of that word is
    /// for the parser.
    fn read_call(&mut self) -> Result<(), Stop> {
        let object = self
            .word_before(self.source[..self.at].strip_suffix(".ɵɵ").ok_or(Stop::Uncertain)?.len());
        let before = self.code_before(object.start).last().copied();
        if object.is_empty() || before.is_some_and(|byte| !b"=;{}(,:[".contains(&byte)) {
            return Err(Stop::Uncertain);
        }
        let kind_start = self.at + MENTION.len();
        let paren = kind_start
            + self.bytes[kind_start..].iter().take_while(|&&byte| is_word_byte(byte)).count();
        if self.bytes.get(paren) != Some(&b'(') {
            return Err(Stop::Uncertain);
        }
        let kind = &self.source[kind_start..paren];
        self.at = paren;
        let unread = self.read_arguments(kind == "ClassMetadata")?;
        let inside = &self.bytes[paren + 1..self.at - 1];
        let start = self.at - 1 - inside.trim_ascii_start().len();
        let argument = start..start + inside.trim_ascii().len();
        if !matches!(self.bytes[argument.clone()], [b'{', .., b'}'])
            || self.comment_around(argument.end - 1).is_some()
        {
            return Err(Stop::Uncertain);
        }
        self.found.calls.push(Call {
            range: object.start..self.at,
            kind: kind.into(),
            argument,
            unread,
            needs_semicolon: before == Some(b'}'),
            has_nested: false,
        });
        Ok(())
    }

    /// Reads from a `(` to its `)`. If the values of the object in it `are_copied`, returns the
    /// insides of those that are arrays or objects. In class metadata, they are two fifths of all
    /// the text in declarations.
    fn read_arguments(&mut self, are_copied: bool) -> Result<Vec<Range<usize>>, Stop> {
        let (outside, mut unread) = (self.brackets.depth(), Vec::new());
        let in_object = outside + 2;
        loop {
            self.advance(self.bytes.len(), if are_copied { in_object } else { outside } + 1)?;
            if self.brackets.depth() == outside {
                return Ok(unread);
            } else if self.at == self.bytes.len() {
                return Err(Stop::Uncertain);
            } else if self.brackets.depth() == in_object
                && matches!(self.bytes[self.at - 1], b']' | b'}')
            {
                unread.push(self.brackets.last_closed() + 1..self.at - 1);
            }
        }
    }

    /// The `import * as name from` that ends at `end`.
    fn namespace_import_before(&self, end: usize) -> Option<CoreImport> {
        let before = |end, token: &str| {
            self.code_before(end).strip_suffix(token.as_bytes()).map(<[u8]>::len)
        };
        let name = self.word_before(self.code_before(before(end, "from")?).len());
        let start = before(before(before(name.start, "as")?, "*")?, "import")?;
        Some(CoreImport { start, name })
    }

    /// The text up to the last token before `end`.
    pub(super) fn code_before(&self, mut end: usize) -> &[u8] {
        loop {
            let code = self.bytes[..end].trim_ascii_end();
            match code.len().checked_sub(1).and_then(|last| self.comment_around(last)) {
                Some(comment) => end = comment.start,
                None => return code,
            }
        }
    }

    /// The ASCII letters and digits that end at `end`.
    pub(super) fn word_before(&self, end: usize) -> Range<usize> {
        end - self.bytes[..end].iter().rev().take_while(|&&byte| is_word_byte(byte)).count()..end
    }

    fn comment_around(&self, at: usize) -> Option<&Range<usize>> {
        let started = self.comments.partition_point(|comment| comment.start <= at);
        self.comments[..started].last().filter(|comment| at < comment.end)
    }
}
