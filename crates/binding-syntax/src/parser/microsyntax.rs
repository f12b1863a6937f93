//! The value of a `*` or `template` attribute: a list of bindings and variables.

use super::Parser;
use crate::{builder::Mark, fault::Fault, kind::SyntaxKind as K};

impl Parser<'_, '_> {
    // items as list; trackBy: id
    pub(super) fn microsyntax_after_key(&mut self) {
        self.bind_entry(self.builder.mark());
        self.end_entry(1);
        self.microsyntax();
    }

    // let item of items; index as i
    pub(super) fn microsyntax(&mut self) {
        while !self.at(K::End) {
            let mark = self.mark();
            if self.at_variable() {
                self.bump();
                self.key();
                if self.eat(K::Eq) {
                    self.key();
                }
                self.wrap(mark, K::LetEntry);
            } else {
                self.key();
                if self.eat(K::As) {
                    self.key();
                    self.wrap(mark, K::AliasEntry);
                } else {
                    self.bind_entry(mark);
                }
            }
            self.end_entry(if self.classic { 1 } else { 2 });
        }
    }

    fn at_variable(&self) -> bool {
        if self.classic { matches!(self.current, K::Hash | K::Var) } else { self.at(K::Let) }
    }

    /// What follows a key: `: items as list`.
    fn bind_entry(&mut self, mark: Mark) {
        self.eat(K::Colon);
        let bare = self.at_variable()
            || matches!(self.current, K::End | K::As)
            || self.classic && matches!(self.current, K::Semicolon | K::Comma);
        if !bare {
            self.pipe();
        }
        if self.eat(K::As) {
            self.key();
        }
        self.wrap(mark, K::BindEntry);
    }

    fn end_entry(&mut self, separators: usize) {
        if self.muted {
            self.skip_to(K::Semicolon);
        }
        for _ in 0..separators {
            let _ = self.eat(K::Semicolon) || self.eat(K::Comma);
        }
        self.muted = false;
    }

    // track-by
    fn key(&mut self) {
        let mark = self.mark();
        loop {
            if !self.current.is_word() && !self.current.is_quoted() {
                self.expected(Fault::ExpectedKey);
                break;
            }
            self.bump();
            if !self.eat(K::Minus) {
                break;
            }
        }
        self.wrap(mark, K::Key);
    }
}
