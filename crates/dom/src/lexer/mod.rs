//! The lexer. It has two logos modes, content and start tag; what depends on brackets or quotes is
//! scanned by hand.
//!
//! It follows Angular's rules. A construct that breaks them is read again by [`repair`].

mod block;
mod icu;
mod repair;
mod tag;

use std::cell::LazyCell;

use logos::Logos;
use ngcast_diagnostics::{Diagnostics, TextRange};
pub(crate) use repair::LoneBrace;

use crate::{
    ParseOptions, SyntaxKind,
    entity::{Entity, entity},
    fault::Fault,
    scan,
};

/// A token starts where the one before it ends.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Token {
    pub(crate) kind: SyntaxKind,
    pub(crate) end: u32,
}

/// The result of lexing.
pub(crate) struct Lexed {
    pub(crate) tokens: Vec<Token>,
    /// The constructs that were ended early.
    pub(crate) unfinished: Vec<TextRange>,
}

/// Splits all of the source into tokens. On a second reading, `first_errors` are the offsets of
/// what the first reported.
pub(crate) fn lex(
    source: &str,
    options: &ParseOptions,
    lone_brace: LoneBrace,
    first_errors: &[usize],
    diagnostics: &mut Diagnostics,
) -> Lexed {
    const BYTES_PER_TOKEN: usize = 10;
    let find_non_bindable = || source.contains("ngNonBindable");
    let mut lexer = Lexer {
        source,
        options,
        diagnostics,
        tokens: Vec::with_capacity(source.len() / BYTES_PER_TOKEN + 4),
        at: 0,
        open_icus: Vec::new(),
        lone_brace,
        first_errors,
        unfinished: Vec::new(),
        has_non_bindable: LazyCell::new(&find_non_bindable),
    };
    while let Some((lexeme, end)) = lexer.peek(lexer.at) {
        lexer.content(lexeme, end);
    }
    lexer.give_up_open_icu();
    Lexed { tokens: lexer.tokens, unfinished: lexer.unfinished }
}

/// The content mode.
#[derive(Logos, Debug, Clone, Copy, PartialEq, Eq)]
enum Content {
    #[regex(r"[^<@{}&]+")]
    Plain,
    #[regex(r#"<[a-zA-Z][^\t-\x20\u{A0}<>/'"=]*"#)]
    TagOpen,
    #[token("</")]
    EndTagOpen,
    #[token("<!--")]
    CommentOpen,
    #[token("<!-")]
    HalfCommentOpen,
    #[token("<![CDATA[")]
    CdataOpen,
    #[token("<![")]
    HalfCdataOpen,
    #[token("<!")]
    DoctypeOpen,
    #[token("<?")]
    InstructionOpen,
    #[token("<")]
    LessThan,
    #[token("@")]
    At,
    #[token("&")]
    Ampersand,
    #[token("{{")]
    InterpolationOpen,
    #[token("{")]
    BraceOpen,
    #[token("}")]
    BraceClose,
}

struct Lexer<'a> {
    source: &'a str,
    options: &'a ParseOptions,
    diagnostics: &'a mut Diagnostics,
    tokens: Vec<Token>,
    /// The end of the last token.
    at: usize,
    open_icus: Vec<icu::Open>,
    lone_brace: LoneBrace,
    first_errors: &'a [usize],
    unfinished: Vec<TextRange>,
    /// Under `ngNonBindable` a `@let` is text, so any value is valid.
    has_non_bindable: LazyCell<bool, &'a dyn Fn() -> bool>,
}

impl<'a> Lexer<'a> {
    fn content(&mut self, lexeme: Content, end: usize) {
        match lexeme {
            Content::TagOpen => self.start_tag(end),
            Content::EndTagOpen => self.end_tag(end),
            Content::CommentOpen => self.delimited(SyntaxKind::Comment, end, "-->", "a comment"),
            Content::CdataOpen => self.delimited(SyntaxKind::Cdata, end, "]]>", "a CDATA section"),
            Content::DoctypeOpen => {
                self.delimited(SyntaxKind::Declaration, end, ">", "a `<!` declaration")
            }
            Content::HalfCommentOpen => self.fail(Fault::Expected("-"), end, end),
            Content::HalfCdataOpen => self.fail(Fault::Expected("CDATA["), end, end),
            Content::InstructionOpen => self.instruction(end),
            Content::LessThan => self.push_text(end),
            Content::At if self.starts_let(self.at) => self.let_declaration(),
            Content::At if self.starts_block(self.at) => self.block_head(),
            Content::BraceOpen if self.options.icus => {
                if !(self.is_second_reading() && self.repair_brace()) {
                    self.icu_head();
                }
            }
            Content::BraceClose if !self.open_icus.is_empty() => self.icu_close(),
            Content::BraceClose if !self.options.blocks.is_empty() => {
                self.push(SyntaxKind::BlockClose, end)
            }
            _ if self.expects_icu_case() => self.icu_case_head(),
            _ => self.text(lexeme, end),
        }
    }

    /// Text that begins with `lexeme`, which ends at `end`.
    fn text(&mut self, mut lexeme: Content, mut end: usize) {
        let mut start = self.at;
        loop {
            match lexeme {
                Content::InterpolationOpen => {
                    match scan::interpolation(self.bytes(), start, |_| false) {
                        Some(interpolation) => end = interpolation.end,
                        None => return self.fail_at_end(Fault::EndsInside("an interpolation")),
                    }
                    if self.is_second_reading()
                        && let Some(cut) = self.repair_interpolation(start, end)
                    {
                        return self.push_text(cut);
                    }
                }
                Content::Ampersand => match self.entity_end(start) {
                    Ok(after) => end = after,
                    Err(bad) => {
                        self.push_text(start);
                        return self.fail(bad.fault, bad.at, bad.end);
                    }
                },
                _ => {}
            }
            start = end;
            match self.peek(start) {
                Some(next) if self.continues_text(next.0, start) => (lexeme, end) = next,
                _ => return self.push_text(start),
            }
        }
    }

    #[inline]
    fn continues_text(&self, lexeme: Content, at: usize) -> bool {
        let in_icu = !self.open_icus.is_empty();
        let has_blocks = !self.options.blocks.is_empty();
        match lexeme {
            Content::Plain
            | Content::LessThan
            | Content::Ampersand
            | Content::InterpolationOpen => true,
            Content::At => in_icu || !has_blocks || !(self.starts_block(at) || self.starts_let(at)),
            Content::BraceOpen => !self.options.icus,
            Content::BraceClose => !in_icu && !has_blocks,
            _ => false,
        }
    }

    /// The end of the entity or plain `&` at `start`.
    fn entity_end(&self, start: usize) -> Result<usize, BadEntity<'a>> {
        let unknown =
            |at, end| BadEntity { fault: Fault::UnknownEntity(&self.source[start..end]), at, end };
        match entity(self.source, start) {
            Entity::None => Ok(start + 1),
            Entity::Known { end, .. } => Ok(end),
            Entity::UnknownName { end } => Err(unknown(start, end)),
            Entity::UnknownNumber { end } => Err(unknown(end, end)),
            Entity::Unterminated { at } => {
                let end = self.source.ceil_char_boundary(at + 1);
                Err(BadEntity { fault: Fault::UnterminatedEntity, at: end, end })
            }
        }
    }

    fn delimited(&mut self, kind: SyntaxKind, from: usize, closer: &str, what: &'static str) {
        match self.source[from..].find(closer) {
            Some(length) => self.push(kind, from + length + closer.len()),
            None => self.fail_at_end(Fault::EndsInside(what)),
        }
    }

    fn instruction(&mut self, from: usize) {
        let stop =
            scan::find_outside_strings(self.bytes(), from, |byte| matches!(byte, b'?' | b'>'));
        match stop.map(|stop| (stop, &self.bytes()[stop..])) {
            Some((stop, [b'>', ..])) => self.push(SyntaxKind::Declaration, stop + 1),
            Some((stop, [b'?', b'>', ..])) => self.push(SyntaxKind::Declaration, stop + 2),
            Some((stop, [b'?', ..])) => self.fail(Fault::Expected(">"), stop + 1, stop + 1),
            _ => self.fail_at_end(Fault::EndsInside("a `<?` instruction")),
        }
    }

    /// The lexeme at `at` in some mode, and its end.
    #[inline]
    fn peek<Mode: Logos<'a, Source = str, Extras = ()>>(&self, at: usize) -> Option<(Mode, usize)> {
        let mut lexer = Mode::lexer(&self.source[at..]);
        Some((lexer.next()?.ok()?, at + lexer.span().end))
    }

    #[inline]
    fn bytes(&self) -> &'a [u8] {
        self.source.as_bytes()
    }

    #[inline]
    fn byte(&self, at: usize) -> Option<u8> {
        self.bytes().get(at).copied()
    }

    #[inline]
    fn skip_whitespace(&self, at: usize) -> usize {
        scan::skip_whitespace(self.bytes(), at)
    }

    #[inline]
    fn push(&mut self, kind: SyntaxKind, end: usize) {
        self.tokens.push(Token { kind, end: end as u32 });
        self.at = end;
    }

    fn push_unless_empty(&mut self, kind: SyntaxKind, end: usize) {
        if end > self.at {
            self.push(kind, end);
        }
    }

    /// Adds text, joined to any text just before it.
    #[inline]
    fn push_text(&mut self, end: usize) {
        if end > self.at {
            self.tokens.pop_if(|last| last.kind == SyntaxKind::Text);
            self.push(SyntaxKind::Text, end);
        }
    }

    /// Forgets the tokens after the first `count`.
    fn rewind(&mut self, count: usize) {
        self.tokens.truncate(count);
        self.at = self.tokens.last().map_or(0, |token| token.end as usize);
    }

    fn report(&mut self, fault: Fault<'_>, start: usize, end: usize) {
        self.diagnostics.push(fault.at(start, end));
    }

    /// Reports a fault at `start..end`, and gives up the text before `end`.
    fn fail(&mut self, fault: Fault<'_>, start: usize, end: usize) {
        self.report(fault, start, end);
        self.push_unless_empty(SyntaxKind::Error, end);
    }

    fn fail_at_end(&mut self, fault: Fault<'_>) {
        self.fail(fault, self.source.len(), self.source.len());
    }
}

struct BadEntity<'a> {
    fault: Fault<'a>,
    /// Where it is reported.
    at: usize,
    /// Where lexing goes on.
    end: usize,
}
