//! Counts openers against closers, to tell whether a half-typed one has a partner.
//!
//! In `<ul><li [a]="b" <i></i></li></ul>` there is one `</li>` too many for the finished start
//! tags, so the broken `<li` holds content. In `<li><li </li>` it holds none.

use std::collections::HashMap;

use crate::{SyntaxKind, lexer::Token, scan};

/// The name under which blocks are counted. No element can have it.
pub(crate) const BLOCK: &str = "@";

/// For each name, how many more closers than openers a template has.
pub(crate) struct Balance<'a>(HashMap<&'a str, i32>);

impl<'a> Balance<'a> {
    pub(crate) fn of(source: &'a str, tokens: &[Token]) -> Self {
        let mut spare = HashMap::new();
        let (mut start, mut tag) = (0, "");
        for token in tokens {
            let text = &source[start..token.end as usize];
            start = token.end as usize;
            match token.kind {
                SyntaxKind::TagOpen => tag = &text[1..],
                SyntaxKind::TagClose => *spare.entry(tag).or_default() -= 1,
                SyntaxKind::RawEndTag => *spare.entry(tag).or_default() += 1,
                SyntaxKind::EndTag => *spare.entry(scan::end_tag_name(text)).or_default() += 1,
                SyntaxKind::BlockOpen => *spare.entry(BLOCK).or_default() -= 1,
                SyntaxKind::BlockClose => *spare.entry(BLOCK).or_default() += 1,
                _ => {}
            }
        }
        Self(spare)
    }

    /// Pairs a broken opener with a closer that has none. Says whether there was one.
    pub(crate) fn take_closer(&mut self, name: &str) -> bool {
        self.take(name, 1)
    }

    /// Pairs a broken closer with an opener that has none. Says whether there was one.
    pub(crate) fn take_opener(&mut self, name: &str) -> bool {
        self.take(name, -1)
    }

    fn take(&mut self, name: &str, sign: i32) -> bool {
        match self.0.get_mut(name) {
            Some(spare) if spare.signum() == sign => {
                *spare -= sign;
                true
            }
            _ => false,
        }
    }
}
