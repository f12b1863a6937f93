//! Text as Angular's lexer splits it. Decoding works piece by piece, and so do i18n messages.

use std::{borrow::Cow, ops::Range};

use ngcast_diagnostics::{SmolStr, TextRange};

use crate::{
    NodeId,
    entity::{Entity, entity},
    scan,
};

/// A text inside an `i18n` element or an ICU message, before the whitespace rules. Message ids are
/// made from these.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WrittenText {
    /// The node made of it, unless it is blank and was dropped.
    pub node: Option<NodeId>,
    /// Where it is.
    pub range: TextRange,
    /// Its pieces.
    pub pieces: Vec<Piece>,
}

/// A stretch of literal text, one entity or one interpolation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Piece {
    /// Whether it is an interpolation.
    pub is_interpolation: bool,
    /// Whether it is one that has its `}}`.
    pub is_closed: bool,
    /// The text with line endings normalised, the decoded entity, or the undecoded expression
    /// between `{{` and `}}`.
    pub written: SmolStr,
    /// The same after the whitespace rules, which touch only literal text.
    pub collapsed: SmolStr,
    /// Where it is, with any `{{` and `}}`.
    pub range: TextRange,
}

/// Which escapes count in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Escapes {
    None,
    Entities,
    EntitiesAndInterpolations,
}

#[derive(Debug)]
pub(crate) enum RawPiece {
    Literal,
    Entity(Cow<'static, str>),
    Interpolation { closed: bool },
}

/// Splits a text that the lexer has accepted.
pub(crate) fn split(
    text: &str,
    escapes: Escapes,
) -> impl Iterator<Item = (RawPiece, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at;
        let (piece, end) = escape_at(text, start, escapes).or_else(|| {
            let mut marks = memchr::memchr2_iter(b'&', b'{', &text.as_bytes()[start..])
                .map(|mark| start + mark);
            let end =
                marks.find(|&mark| escape_at(text, mark, escapes).is_some()).unwrap_or(text.len());
            (end > start).then_some((RawPiece::Literal, end))
        })?;
        at = end;
        Some((piece, start..end))
    })
}

fn escape_at(text: &str, at: usize, escapes: Escapes) -> Option<(RawPiece, usize)> {
    match text.as_bytes()[at..] {
        [b'&', ..] if escapes != Escapes::None => match entity(text, at) {
            Entity::Known { text, end } => Some((RawPiece::Entity(text), end)),
            _ => None,
        },
        [b'{', b'{', ..] if escapes == Escapes::EntitiesAndInterpolations => {
            let found = scan::interpolation(text.as_bytes(), at, |_| false);
            let (closed, end) =
                found.map_or((false, text.len()), |found| (found.closed, found.end));
            Some((RawPiece::Interpolation { closed }, end))
        }
        _ => None,
    }
}
