//! Whether a `/` divides or begins a regular expression, as far as the token before it can tell.

use super::scan::{Scanner, is_word_byte};

impl Scanner<'_> {
    /// `None` where it depends on more than that token.
    pub(super) fn begins_regular_expression(&self, slash: usize) -> Option<bool> {
        let code = self.code_before(slash);
        // A line break may end `let x` or `import "x"`, and so begin a statement.
        let divides_on_one_line = || {
            let has_break = self.bytes[code.len()..slash]
                .iter()
                .any(|byte| matches!(byte, b'\n' | b'\r' | 0x80..));
            (!has_break).then_some(false)
        };
        match *code {
            [.., b'+', b'+'] | [.., b'-', b'-'] => None,
            [] => Some(true),
            [.., last] if b"([{,;:?=<>!~+-*%&|^".contains(&last) => Some(true),
            [.., b']' | b'`'] => Some(false),
            [.., b'"' | b'\''] => divides_on_one_line(),
            [.., b')'] => self.closes_an_operand().then_some(false),
            [.., last] if is_word_byte(last) => {
                let word = self.word_before(code.len());
                match &self.bytes[word.clone()] {
                    b"of" => None,
                    text if !precedes_an_operand(text) => divides_on_one_line(),
                    _ => self.is_keyword_at(word.start).then_some(true),
                }
            }
            _ => None,
        }
    }

    /// Whether the last `)` is certain not to close the head of a statement such as `if (...)`.
    fn closes_an_operand(&self) -> bool {
        let code = self.code_before(self.brackets.last_closed());
        let word = &self.bytes[self.word_before(code.len())];
        code.last().is_none_or(u8::is_ascii_graphic)
            && !matches!(word, b"if" | b"while" | b"for" | b"await" | b"with")
    }

    /// Whether a word is certain to be neither a member's name nor the end of a longer name.
    fn is_keyword_at(&self, start: usize) -> bool {
        !matches!(self.code_before(start), [.., b'.' | b'#' | 0x80.. | ..b' '])
    }
}

fn precedes_an_operand(word: &[u8]) -> bool {
    matches!(
        word,
        b"await"
            | b"case"
            | b"default"
            | b"delete"
            | b"do"
            | b"else"
            | b"extends"
            | b"in"
            | b"instanceof"
            | b"new"
            | b"return"
            | b"throw"
            | b"typeof"
            | b"void"
            | b"yield"
    )
}
