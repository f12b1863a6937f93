//! The files that TypeScript sees in place of the disk, and the way from a place in one back to a real file.

use std::{
    ops::Range,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use ngcast_diagnostics::{TextRange, TextSize, offset, range};
use ngcast_files::SourceFile;
use ngcast_project::CheckUnit;
use rustc_hash::FxHashMap;
use serde::Serialize;

/// A position as TypeScript's requests take it: `json!(place)` is their `file` and `position`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    /// The name under which TypeScript knows the file.
    pub file: String,
    /// In UTF-16 units of the text that TypeScript has.
    pub position: usize,
}

impl Place {
    pub(crate) fn new(path: &Path, position: usize) -> Self {
        Self { file: path.to_string_lossy().into_owned(), position }
    }
}

/// What a range of the text that TypeScript has stands for.
#[derive(Clone)]
#[allow(missing_docs, reason = "the variants say it")]
pub enum Origin {
    /// A range of a real file.
    Source { file: Arc<SourceFile>, range: TextRange },
    /// Bytes of a unit's type-check code.
    Code { unit: Arc<CheckUnit>, bytes: Range<usize> },
}

pub(crate) type Layer = FxHashMap<PathBuf, LayerFile>;

pub(crate) struct LayerFile {
    pub(crate) text: String,
    /// The real file that it is made from.
    pub(crate) source: Option<Arc<SourceFile>>,
    /// Whether its diagnostics are asked for.
    pub(crate) is_checked: bool,
    /// The sources that it imports.
    pub(crate) imports: Vec<PathBuf>,
    /// Whether it may matter to files that do not import it.
    pub(crate) is_global: bool,
    /// Each runs from its offset to the next.
    pieces: Vec<(usize, Piece)>,
    offsets: OnceLock<Utf16Offsets>,
}

#[derive(Clone)]
pub(crate) enum Piece {
    /// The real file, from this offset on.
    Source(usize),
    Code(Arc<CheckUnit>),
    /// What only serves the code.
    Support,
}

/// Text for a real file.
pub(crate) struct Addition {
    /// Where it goes; at the end if none.
    at: Option<TextSize>,
    is_statement: bool,
    text: String,
    piece: Piece,
}

impl Addition {
    pub(crate) fn declaration(at: Option<TextSize>, text: String) -> Self {
        Self { at, is_statement: true, text, piece: Piece::Support }
    }

    /// Makes the expression that ends `at` an `any`.
    pub(crate) fn cast(at: usize) -> Self {
        Self {
            at: Some(offset(at)),
            is_statement: false,
            text: " as any".into(),
            piece: Piece::Support,
        }
    }

    pub(crate) fn code(at: Option<TextSize>, unit: &Arc<CheckUnit>) -> Self {
        Self {
            at,
            is_statement: true,
            text: unit.code.text().into(),
            piece: Piece::Code(Arc::clone(unit)),
        }
    }
}

impl LayerFile {
    pub(crate) fn fixed(text: String) -> Self {
        Self {
            text,
            source: None,
            is_checked: true,
            imports: Vec::new(),
            is_global: true,
            pieces: Vec::new(),
            offsets: OnceLock::new(),
        }
    }

    pub(crate) fn script(units: Vec<Arc<CheckUnit>>) -> Self {
        let mut file = Self { is_global: false, ..Self::fixed(String::new()) };
        units.iter().for_each(|unit| file.push(unit.code.text(), Piece::Code(Arc::clone(unit))));
        file
    }

    pub(crate) fn edited(source: &Arc<SourceFile>, mut additions: Vec<Addition>) -> Self {
        let text = source.text();
        let place = |addition: &Addition| {
            addition.at.map_or(text.len(), |at| text.floor_char_boundary(at.into()))
        };
        additions.sort_by_key(place);
        let mut file = Self { source: Some(Arc::clone(source)), ..Self::fixed(String::new()) };
        let mut copied = 0;
        for addition in additions {
            let at = place(&addition);
            file.push(&text[copied..at], Piece::Source(copied));
            if addition.is_statement {
                // What comes before may end in a comment, or lack its semicolon.
                file.push(if addition.at.is_some() { ";" } else { "\n;" }, Piece::Support);
            }
            file.push(&addition.text, addition.piece);
            copied = at;
        }
        file.push(&text[copied..], Piece::Source(copied));
        file
    }

    /// The same file, but its diagnostics are not asked for.
    pub(crate) fn unchecked(self) -> Self {
        Self { is_checked: false, ..self }
    }

    /// The files on whose types its diagnostics depend directly.
    pub(crate) fn used_files(&self) -> impl Iterator<Item = &Path> {
        let declarations = self.pieces.iter().flat_map(|(_, piece)| match piece {
            Piece::Code(unit) => unit.code.declarations(),
            Piece::Source(_) | Piece::Support => &[],
        });
        self.imports.iter().map(PathBuf::as_path).chain(declarations.map(|it| &*it.class().file))
    }

    pub(crate) fn source_text(&self) -> Option<&str> {
        self.source.as_ref().map(|source| source.text())
    }

    fn push(&mut self, text: &str, piece: Piece) {
        self.pieces.push((self.text.len(), piece));
        self.text.push_str(text);
    }

    /// What a range of UTF-16 units stands for. The piece in which it starts decides.
    pub(crate) fn origin(&self, units: Range<usize>) -> Option<Origin> {
        let offsets = self.offsets();
        let (piece, within) = self.piece(&(offsets.bytes(units.start)..offsets.bytes(units.end)));
        match piece {
            Piece::Source(from) => {
                let file = Arc::clone(self.source.as_ref()?);
                let [start, end] = [within.start, within.end.max(within.start)]
                    .map(|at| file.text().floor_char_boundary(from + at));
                Some(Origin::Source { file, range: range(start, end) })
            }
            Piece::Code(unit) => Some(Origin::Code { unit: Arc::clone(unit), bytes: within }),
            Piece::Support => None,
        }
    }

    /// The UTF-16 offset here of a byte of the real file.
    pub(crate) fn units_of_source(&self, at: usize) -> Option<usize> {
        self.pieces.iter().rev().find_map(|(start, piece)| match piece {
            // The empty piece after an addition at the very end holds no byte.
            Piece::Source(from) if *from <= at && (*start < self.text.len() || *from == 0) => {
                Some(self.offsets().units(start + at - from))
            }
            _ => None,
        })
    }

    /// The UTF-16 offset here of a byte of a unit's code.
    pub(crate) fn units_of_code(&self, unit: &CheckUnit, at: usize) -> Option<usize> {
        self.pieces.iter().find_map(|(start, piece)| match piece {
            Piece::Code(own) if own.code.text() == unit.code.text() => {
                Some(self.offsets().units(start + at))
            }
            _ => None,
        })
    }

    fn offsets(&self) -> &Utf16Offsets {
        self.offsets.get_or_init(|| Utf16Offsets::of(&self.text))
    }

    /// The piece in which a range of bytes starts, and the range from that piece's start.
    fn piece(&self, bytes: &Range<usize>) -> (&Piece, Range<usize>) {
        match self.pieces[..self.pieces.partition_point(|&(start, _)| start <= bytes.start)].last()
        {
            Some((start, piece)) => (piece, bytes.start - start..bytes.end - start),
            None => (&Piece::Support, bytes.clone()),
        }
    }
}

/// Turns offsets in UTF-16 units into offsets in bytes, and back.
struct Utf16Offsets {
    /// After each character that is not ASCII: its end in units, and how far bytes are ahead by then.
    steps: Vec<(usize, usize)>,
}

impl Utf16Offsets {
    fn of(text: &str) -> Self {
        let mut ahead = 0;
        let wide = text.char_indices().filter(|(_, character)| !character.is_ascii());
        let steps = wide.map(|(at, character)| {
            ahead += character.len_utf8() - character.len_utf16();
            (at + character.len_utf8() - ahead, ahead)
        });
        Self { steps: steps.collect() }
    }

    fn units(&self, bytes: usize) -> usize {
        let passed = self.steps.partition_point(|&(end, ahead)| end + ahead <= bytes);
        bytes - self.steps[..passed].last().map_or(0, |&(_, ahead)| ahead)
    }

    fn bytes(&self, units: usize) -> usize {
        units
            + self.steps[..self.steps.partition_point(|&(end, _)| end <= units)]
                .last()
                .map_or(0, |&(_, ahead)| ahead)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_character_of_a_source_leads_back_to_itself(
            text in "[a-cé😀]{0,20}",
            places in prop::collection::vec(prop::option::of(0..40usize), 0..4),
        ) {
            let additions = places.iter().map(|at| Addition::declaration(at.map(offset), "ɵ".into())).collect();
            let file = LayerFile::edited(&SourceFile::new("a.ts", &*text), additions);
            let (mut units, mut found) = (0, Vec::new());
            for character in file.text.chars() {
                if let Some(Origin::Source { range, .. }) = file.origin(units..units) {
                    let at = usize::from(range.start());
                    prop_assert_eq!(file.units_of_source(at), Some(units));
                    found.push((at, character));
                }
                units += character.len_utf16();
            }
            prop_assert_eq!(found, text.char_indices().collect::<Vec<_>>());
        }
    }
}
