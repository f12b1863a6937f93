//! Reads past a syntax error at which oxc gives up, so that the rest of a half-typed file keeps its
//! meaning.
//!
//! The text at the error is overwritten with spaces and parsed again. No offset moves.
//!
//! ```text
//! export class Cart { add() { this. } }   is read as   export class Cart { add() { this  } }
//! ```

use std::ops::Range;

use ngcast_diagnostics::Diagnostic;
use oxc_span::SourceType;

use crate::{parse, with_allocator};

/// Each try parses the whole file.
const MOST_REPAIRS: usize = 8;

/// `text`, with as little blanked as makes it parse. `error` is the one at which the parser gave
/// up.
pub(crate) fn repair(text: &str, source_type: SourceType, error: &Diagnostic) -> Option<String> {
    let (mut text, mut at) = (text.to_owned(), usize::from(error.range.start()));
    for _ in 0..MOST_REPAIRS {
        let mut furthest = None;
        for mended in attempts(&text, at.min(text.len())) {
            match fatal_error(&mended, source_type) {
                None => return Some(mended),
                // An error that stays at the end of the file means a missing brace, and one more
                // has been added.
                Some(next) if next > furthest.as_ref().map_or(at, |&(best, _)| best) => {
                    furthest = Some((next, mended))
                }
                Some(_) => {}
            }
        }
        (at, text) = furthest?;
    }
    None
}

/// From the least loss to the most.
fn attempts(text: &str, at: usize) -> impl Iterator<Item = String> {
    let at = text.floor_char_boundary(at);
    // The parser stops at the token after the fault: at the `}` of `this. }`, which may be on a
    // later line.
    let before = text[..at].trim_end().len();
    let last_letter = text.floor_char_boundary(before.saturating_sub(1))..before;
    let closed = (at >= text.trim_end().len()).then(|| format!("{text}\n}}"));
    let blanked = [last_letter, line_around(text, before), line_around(text, at)];
    closed.into_iter().chain(blanked.into_iter().map(move |range| blank(text, range)))
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    start..text[at..].find('\n').map_or(text.len(), |length| at + length)
}

/// Braces stay, since they pair with those of other lines.
fn blank(text: &str, range: Range<usize>) -> String {
    let mut blanked = text[..range.start].to_owned();
    blanked.extend(
        text[range.clone()]
            .bytes()
            .map(|byte| if b"{}".contains(&byte) { char::from(byte) } else { ' ' }),
    );
    blanked + &text[range.end..]
}

/// Where the parser gives up, if it does.
fn fatal_error(text: &str, source_type: SourceType) -> Option<usize> {
    with_allocator(|allocator| {
        let (program, errors) = parse(allocator, text, source_type);
        if program.body.is_empty() { Some(errors.last()?.range.start().into()) } else { None }
    })
}
