//! Tokens to a lossless tree. This file is the cursor, error recovery and the limits; the grammar
//! is beside it.
//!
//! Inside a group of brackets the grammar sees `End` where the group ends. After a fault, further
//! ones are muted up to the next separator or the end of the group, so one mistake gives one
//! diagnostic.

mod expression;
mod microsyntax;
mod primary;

use ngcast_diagnostics::limits::{MAX_CHAIN, MAX_DEPTH};
use rowan::GreenNode;

use crate::{
    Grammar, MAX_HEIGHT, brackets,
    builder::{Mark, TreeBuilder},
    fault::{Fault, Reporter},
    kind::SyntaxKind as K,
    lexer::{self, Token},
    syntax::Mode,
};

/// The buffers that one parse leaves to the next.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    tokens: Vec<Token>,
    /// Where a comment starts, or else the text ends.
    code_end: usize,
    open_brackets: Vec<usize>,
    builder: TreeBuilder,
}

impl Scratch {
    /// Reads the tokens of a text, for [`parse`].
    #[inline]
    pub(crate) fn lex(&mut self, text: &str, mode: Mode, grammar: Grammar) -> &[Token] {
        let has_comments =
            grammar == Grammar::Angular && matches!(mode, Mode::Binding | Mode::Action);
        self.code_end =
            has_comments.then(|| lexer::comment_start(text)).flatten().unwrap_or(text.len());
        lexer::lex(&text[..self.code_end], grammar, &mut self.tokens);
        &self.tokens
    }
}

/// Parses the reporter's text, whose tokens `scratch` has just read. The root holds an expression,
/// microsyntax entries, or nothing for a blank text.
pub(crate) fn parse(
    mode: Mode,
    grammar: Grammar,
    scratch: &mut Scratch,
    reporter: &mut Reporter<'_>,
) -> GreenNode {
    let text = reporter.text.text();
    let Scratch { tokens, code_end, open_brackets, builder } = scratch;
    let (code, comment) = text.split_at(*code_end);
    brackets::group(tokens, open_brackets);

    let mut parser = Parser {
        text,
        tokens,
        builder,
        reporter,
        classic: grammar == Grammar::Classic,
        in_action: mode == Mode::Action,
        position: 0,
        end: tokens.len() - 1,
        current: tokens[0].kind,
        emitted: 0,
        depth: 0,
        right_links: 0,
        muted: false,
        unclosed_groups: 0,
        past_limit: false,
    };
    match mode {
        Mode::Binding | Mode::Action => parser.statements(),
        Mode::Microsyntax => parser.microsyntax(),
        Mode::MicrosyntaxAfterKey => parser.microsyntax_after_key(),
    }
    let (emitted, past_limit) = (parser.emitted, parser.past_limit);
    if past_limit {
        drop(builder.finish());
        let all = builder.mark();
        builder.token(K::Unknown, text);
        builder.wrap(all, K::Error);
        return builder.finish();
    }
    for (kind, trivia) in [(K::Whitespace, &code[emitted..]), (K::Comment, comment)] {
        if !trivia.is_empty() {
            builder.token(kind, trivia);
        }
    }
    builder.finish()
}

struct Parser<'a, 'r> {
    text: &'a str,
    tokens: &'a [Token],
    builder: &'a mut TreeBuilder,
    reporter: &'a mut Reporter<'r>,
    classic: bool,
    /// Whether writes are allowed here, and pipes are not.
    in_action: bool,
    position: usize,
    /// The index at which the innermost group ends.
    end: usize,
    /// The kind at `position`, or `End`.
    current: K,
    /// How many bytes of the text are in the tree.
    emitted: usize,
    depth: usize,
    /// How many operators that group to the right await their operand.
    right_links: usize,
    muted: bool,
    unclosed_groups: usize,
    /// Once set, the grammar sees only `End`, and what it has built is thrown away.
    past_limit: bool,
}

impl Parser<'_, '_> {
    #[inline]
    fn at(&self, kind: K) -> bool {
        self.current == kind
    }

    #[inline]
    fn refresh(&mut self) {
        self.current = if self.position < self.end && !self.past_limit {
            self.tokens[self.position].kind
        } else {
            K::End
        };
    }

    #[inline]
    fn whitespace(&mut self) {
        let start = self.tokens[self.position].start;
        if self.emitted < start {
            self.builder.token(K::Whitespace, &self.text[self.emitted..start]);
            self.emitted = start;
        }
    }

    /// Moves the next token into the tree. Callers have seen that there is one.
    #[inline]
    fn bump(&mut self) {
        self.bump_as(self.tokens[self.position].kind);
    }

    fn bump_as(&mut self, kind: K) {
        if self.past_limit {
            return;
        }
        self.whitespace();
        let Token { start, end, .. } = self.tokens[self.position];
        self.builder.token(kind, &self.text[start..end]);
        self.emitted = end;
        self.position += 1;
        self.refresh();
    }

    #[inline]
    fn eat(&mut self, kind: K) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    /// Marks the start of the next token.
    #[inline]
    fn mark(&mut self) -> Mark {
        self.whitespace();
        self.builder.mark()
    }

    fn wrap(&mut self, mark: Mark, kind: K) {
        // One level is left for the interpolation that may be put around the root.
        if !self.past_limit && self.builder.wrap(mark, kind) >= MAX_HEIGHT {
            self.pass_limit(Fault::TooHigh);
        }
    }

    /// Stands in for an expression that is not there.
    fn missing(&mut self, fault: Fault) {
        self.expected(fault);
        self.wrap(self.builder.mark(), K::Error);
    }

    /// Reports that the next token is not what the grammar needs, or else what is wrong with that
    /// token itself.
    #[cold]
    fn expected(&mut self, fault: Fault) {
        self.fail(match self.current {
            K::Unterminated => Fault::Unterminated,
            K::Unknown => Fault::UnknownCharacter,
            K::BadNumber => Fault::BadNumber,
            K::NotClassic => Fault::NotClassic,
            K::Hash if !self.classic && self.tokens[self.position + 1].kind.is_word() => {
                Fault::PrivateName
            }
            K::CloseParen | K::CloseBracket | K::CloseBrace => Fault::StrayCloser,
            kind if fault == Fault::ExpectedOperator && kind.assign_op().is_some() => {
                Fault::BadTarget
            }
            _ => fault,
        });
    }

    #[cold]
    fn fail(&mut self, fault: Fault) {
        self.fail_at(fault, self.position);
    }

    #[cold]
    fn fail_at(&mut self, fault: Fault, index: usize) {
        if !self.muted && self.unclosed_groups == 0 && !self.past_limit {
            let Token { start, end, .. } = self.tokens[index];
            self.reporter.report(fault, start..end);
        }
        self.muted = true;
    }

    #[cold]
    fn pass_limit(&mut self, fault: Fault) {
        if !self.past_limit {
            let Token { start, end, .. } = self.tokens[self.position];
            self.reporter.report(fault, start..end);
        }
        self.past_limit = true;
        self.refresh();
    }

    /// Reports and skips whatever stands before the next `separator` of this group.
    #[inline]
    fn recover(&mut self, separator: K) {
        if !self.at(separator) && !self.at(K::End) {
            self.expected(Fault::ExpectedOperator);
            self.skip_to(separator);
        }
    }

    #[cold]
    fn skip_to(&mut self, separator: K) {
        let mut nested_until = 0;
        while !self.at(K::End) && (!self.at(separator) || self.position < nested_until) {
            nested_until = nested_until.max(self.tokens[self.position].group_end);
            self.bump_as(K::Skipped);
        }
    }

    /// Parses the group that the next token opens, up to its closer. Gives whether it has one.
    #[inline]
    fn inside_group(&mut self, content: impl FnOnce(&mut Self)) -> bool {
        let opener = self.position;
        let closed = brackets::is_closed(self.tokens, opener);
        if !closed {
            self.report_unclosed(opener);
        }
        self.unclosed_groups += usize::from(!closed);
        let (outer_end, outer_muted) = (self.end, self.muted);
        self.end = self.tokens[opener].group_end;
        self.bump();
        self.nested(content);
        self.recover(K::End);
        self.unclosed_groups -= usize::from(!closed);
        (self.end, self.muted) = (outer_end, outer_muted);
        self.refresh();
        closed
    }

    /// Parses the group that the next token opens, brackets included.
    #[inline]
    fn group(&mut self, content: impl FnOnce(&mut Self)) {
        if self.inside_group(content) {
            self.bump();
        }
    }

    #[cold]
    fn report_unclosed(&mut self, opener: usize) {
        let last = self.tokens[opener].group_end - 1;
        match self.tokens[last].kind {
            K::Unterminated => self.fail_at(Fault::Unterminated, last),
            _ => self.fail_at(Fault::Unclosed, opener),
        }
    }

    /// Parses the rest of a group as items with commas between them.
    fn list(&mut self, item: fn(&mut Self), trailing_comma: bool) {
        let mut more = !self.at(K::End);
        while more {
            item(self);
            self.recover(K::Comma);
            more = self.eat(K::Comma) && !(trailing_comma && self.at(K::End));
            self.muted &= !more;
        }
    }

    /// Parses one level further inside brackets or prefix operators.
    #[inline]
    fn nested(&mut self, content: impl FnOnce(&mut Self)) {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            self.pass_limit(Fault::TooDeep);
        } else {
            content(self);
        }
        self.depth -= 1;
    }

    /// Parses the right side of an operator that groups to the right.
    #[inline]
    fn right_link(&mut self, operand: fn(&mut Self)) {
        self.right_links += 1;
        if self.right_links > MAX_CHAIN {
            self.pass_limit(Fault::TooLong);
        } else {
            operand(self);
        }
        self.right_links -= 1;
    }

    /// Wraps one more link of a chain that groups to the left.
    #[inline]
    fn left_link(&mut self, mark: Mark, kind: K, links: &mut usize) {
        *links += 1;
        if *links > MAX_CHAIN {
            self.pass_limit(Fault::TooLong);
        }
        self.wrap(mark, kind);
    }
}
