//! The files that TypeScript sees in place of the disk, and the way from a place in one back to a real file.

use std::{
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_diagnostics::{TextSize, offset};
use ngcast_files::SourceFile;
use ngcast_project::CheckUnit;
use rustc_hash::FxHashMap;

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

    /// The piece in which a range of bytes starts, and the range from that piece's start.
    pub(crate) fn piece(&self, bytes: &Range<usize>) -> (&Piece, Range<usize>) {
        match self.pieces[..self.pieces.partition_point(|&(start, _)| start <= bytes.start)].last()
        {
            Some((start, piece)) => (piece, bytes.start - start..bytes.end - start),
            None => (&Piece::Support, bytes.clone()),
        }
    }
}

/// Turns offsets in UTF-16 units into offsets in bytes.
pub(crate) struct Utf16Offsets {
    /// After each character that is not ASCII: its end in units, and how far bytes are ahead by then.
    steps: Vec<(usize, usize)>,
}

impl Utf16Offsets {
    pub(crate) fn of(text: &str) -> Self {
        let mut ahead = 0;
        let wide = text.char_indices().filter(|(_, character)| !character.is_ascii());
        let steps = wide.map(|(at, character)| {
            ahead += character.len_utf8() - character.len_utf16();
            (at + character.len_utf8() - ahead, ahead)
        });
        Self { steps: steps.collect() }
    }

    pub(crate) fn bytes(&self, units: usize) -> usize {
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
            let offsets = Utf16Offsets::of(&file.text);
            let (mut units, mut found) = (0, Vec::new());
            for character in file.text.chars() {
                let at = offsets.bytes(units);
                if let (Piece::Source(start), within) = file.piece(&(at..at)) {
                    found.push((start + within.start, character));
                }
                units += character.len_utf16();
            }
            prop_assert_eq!(found, text.char_indices().collect::<Vec<_>>());
        }
    }
}
