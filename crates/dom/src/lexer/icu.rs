//! ICU messages: `{count, plural, =0 {none} other {some}}`.

use super::Lexer;
use crate::{SyntaxKind, fault::Fault};

/// A brace of an ICU message that is not yet closed.
#[derive(Debug, Clone, Copy)]
pub(super) enum Open {
    Message,
    /// With the index of its `CaseOpen` token.
    Case(usize),
}

impl Lexer<'_> {
    pub(super) fn expects_icu_case(&self) -> bool {
        matches!(self.open_icus.last(), Some(Open::Message))
    }

    pub(super) fn icu_head(&mut self) {
        self.push(SyntaxKind::IcuOpen, self.at + 1);
        self.open_icus.push(Open::Message);
        for kind in [SyntaxKind::IcuSwitch, SyntaxKind::IcuKind] {
            let Some(comma) = self.find_in_icu(b',') else { return };
            self.push(kind, comma);
            self.push(SyntaxKind::Punctuation, self.skip_whitespace(comma + 1));
        }
    }

    pub(super) fn icu_case_head(&mut self) {
        let Some(brace) = self.find_in_icu(b'{') else { return };
        self.push(SyntaxKind::CaseValue, brace);
        self.open_icus.push(Open::Case(self.tokens.len()));
        self.push(SyntaxKind::CaseOpen, self.skip_whitespace(brace + 1));
    }

    pub(super) fn icu_close(&mut self) {
        if let Some(Open::Case(_)) = self.open_icus.pop() {
            self.push(SyntaxKind::CaseClose, self.at + 1);
            self.push_unless_empty(SyntaxKind::Punctuation, self.skip_whitespace(self.at));
        } else {
            self.push(SyntaxKind::IcuClose, self.at + 1);
        }
    }

    /// A case that is never closed takes the rest of the template with it, and is the one error of
    /// its message.
    pub(super) fn give_up_open_icu(&mut self) {
        if let Some(&Open::Case(token)) =
            self.open_icus.iter().find(|open| matches!(open, Open::Case(_)))
        {
            self.rewind(token);
            self.report(Fault::UnclosedIcu, self.at, self.at + 1);
            self.push(SyntaxKind::Error, self.source.len());
        }
    }

    fn find_in_icu(&mut self, byte: u8) -> Option<usize> {
        let found =
            memchr::memchr(byte, &self.bytes()[self.at..]).map(|distance| self.at + distance);
        if found.is_none() {
            self.fail_at_end(Fault::UnfinishedIcuHead);
        }
        found
    }
}
