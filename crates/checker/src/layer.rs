//! The files that TypeScript sees in place of the disk, and the way from a place in one back to a
//! real file.

use std::{
    ops::Range,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use ngcast_diagnostics::{Diagnostic, Lines, TextRange, TextSize, range};
use ngcast_files::{SourceFile, paths};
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
        Self { file: paths::with_slashes(path), position }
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
    /// The sources that it imports.
    pub(crate) imports: Vec<PathBuf>,
    /// Whether it may matter to files that do not import it.
    pub(crate) is_global: bool,
    /// Each runs from its offset to the next.
    pieces: Vec<(usize, Piece)>,
    lines: OnceLock<Lines>,
}

#[derive(Clone)]
pub(crate) enum Piece {
    /// The real file, from this offset on.
    Source(usize),
    Code(Arc<CheckUnit>),
    /// What only serves the code.
    Support,
    /// The start of an expression that stands in for the one that follows it.
    Opening,
    /// If TypeScript misses a member here, the real file has this fault.
    Probe(Diagnostic),
}

/// Text for a real file.
#[derive(Clone)]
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

    /// Text in the middle of a statement.
    pub(crate) fn inline(at: u32, text: String) -> Self {
        Self { at: Some(at.into()), is_statement: false, text, piece: Piece::Support }
    }

    /// The start of what is wrapped around an expression. An error in the whole is the
    /// expression's.
    pub(crate) fn opening(at: u32, text: &str) -> Self {
        Self { piece: Piece::Opening, ..Self::inline(at, text.into()) }
    }

    /// A statement that TypeScript rejects exactly if the real file has `fault`.
    pub(crate) fn probe(text: String, fault: Diagnostic) -> Self {
        Self { piece: Piece::Probe(fault), ..Self::declaration(None, text) }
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
            imports: Vec::new(),
            is_global: true,
            pieces: Vec::new(),
            lines: OnceLock::new(),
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
        // An editor keeps these for every source, so they should have no spare room.
        let added: usize = additions.iter().map(|it| it.text.len() + "\n;".len()).sum();
        file.text.reserve_exact(text.len() + added);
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

    /// The files on whose types its diagnostics depend directly.
    pub(crate) fn used_files(&self) -> impl Iterator<Item = &Path> {
        let declarations = self.pieces.iter().flat_map(|(_, piece)| match piece {
            Piece::Code(unit) => unit.code.declarations(),
            _ => &[],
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
        let [start, end] = [units.start, units.end].map(|at| self.lines().bytes_before(at));
        match self.pieces_from(start).first()? {
            (_, Piece::Source(_) | Piece::Opening) => {
                let file = Arc::clone(self.source.as_ref()?);
                let [start, end] = [start, end.max(start)]
                    .map(|at| file.text().floor_char_boundary(self.in_source(at)));
                Some(Origin::Source { file, range: range(start, end) })
            }
            (from, Piece::Code(unit)) => {
                Some(Origin::Code { unit: Arc::clone(unit), bytes: start - from..end - from })
            }
            (_, Piece::Support | Piece::Probe(_)) => None,
        }
    }

    /// The fault for which a probe at this UTF-16 offset stands.
    pub(crate) fn probed_fault(&self, at: usize) -> Option<&Diagnostic> {
        match self.pieces_from(self.lines().bytes_before(at)).first()? {
            (_, Piece::Probe(fault)) => Some(fault),
            _ => None,
        }
    }

    /// The UTF-16 offset here of a byte of the real file.
    pub(crate) fn units_of_source(&self, at: usize) -> Option<usize> {
        self.pieces.iter().rev().find_map(|(start, piece)| match piece {
            // The empty piece after an addition at the very end holds no byte.
            Piece::Source(from) if *from <= at && (*start < self.text.len() || *from == 0) => {
                Some(self.lines().units_before(start + at - from))
            }
            _ => None,
        })
    }

    /// The UTF-16 offset here of a byte of a unit's code.
    pub(crate) fn units_of_code(&self, unit: &CheckUnit, at: usize) -> Option<usize> {
        self.pieces.iter().find_map(|(start, piece)| match piece {
            Piece::Code(own) if own.code.text() == unit.code.text() => {
                Some(self.lines().units_before(start + at))
            }
            _ => None,
        })
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::new(&self.text))
    }

    /// The piece that holds a byte, and those after it.
    fn pieces_from(&self, at: usize) -> &[(usize, Piece)] {
        &self.pieces[self.pieces.partition_point(|&(start, _)| start <= at).saturating_sub(1)..]
    }

    /// The real file's offset for a byte here. One in an addition counts as where that was put.
    fn in_source(&self, at: usize) -> usize {
        let next = self.pieces_from(at).iter().find_map(|(start, piece)| match piece {
            Piece::Source(from) => Some(from + at.saturating_sub(*start)),
            _ => None,
        });
        next.unwrap_or(usize::MAX)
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
            let additions = places.iter().map(|at| Addition::declaration(at.map(ngcast_diagnostics::offset), "ɵ".into())).collect();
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
