//! A named text, and a diagnostic that knows which one it is in.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use ngcast_diagnostics::{Cap, Diagnostic, Lines, Severity, TextSize, offset};

use crate::{FileError, read_text};

/// A file's path and text. Its lines are indexed when a position is first asked for.
#[derive(Debug)]
pub struct SourceFile {
    path: PathBuf,
    text: String,
    lines: OnceLock<Lines>,
}

/// A place in a file as editors count it: from 1, with columns in UTF-16 units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl SourceFile {
    /// A file whose text is at hand.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text: text.into(), lines: OnceLock::new() })
    }

    /// Reads it with [`read_text`].
    pub fn read(path: &Path) -> Result<Arc<Self>, FileError> {
        Ok(Self::new(path, read_text(path)?))
    }

    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The position of a byte offset, or of the nearest character before it.
    pub fn position(&self, at: TextSize) -> Position {
        let (line, column) = self.lines().position(self.text.floor_char_boundary(at.into()));
        Position { line: line + 1, column: column + 1 }
    }

    /// The byte offset of a position. One past the end of its line or of the text gives that end.
    pub fn offset(&self, position: Position) -> TextSize {
        let (line, column) = (position.line.saturating_sub(1), position.column.saturating_sub(1));
        let Some(start) = self.lines().offset((line, 0)) else { return offset(self.text.len()) };
        let end = self.text[start..].find(['\r', '\n']).map_or(self.text.len(), |at| start + at);
        let at = self.lines().offset((line, column)).unwrap_or(end);
        offset(self.text.floor_char_boundary(at.min(end)))
    }

    /// The index of its lines.
    pub fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::new(&self.text))
    }
}

/// A diagnostic whose range is in `file`.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct FileDiagnostic {
    pub file: Arc<SourceFile>,
    pub diagnostic: Diagnostic,
}

impl FileDiagnostic {
    /// Places `diagnostic` in `file`.
    pub fn new(file: &Arc<SourceFile>, diagnostic: Diagnostic) -> Self {
        Self { file: Arc::clone(file), diagnostic }
    }

    /// Places each of `diagnostics` in `file`.
    pub fn all(
        file: &Arc<SourceFile>,
        diagnostics: impl IntoIterator<Item = Diagnostic>,
    ) -> Vec<Self> {
        diagnostics.into_iter().map(|diagnostic| Self::new(file, diagnostic)).collect()
    }

    /// Those of a list that is ordered by file which are within the [cap](Cap) for their file.
    pub fn within_cap(ordered: &[Self]) -> impl Iterator<Item = &Self> {
        ordered.chunk_by(|left, right| left.file.path() == right.file.path()).flat_map(|of_file| {
            let mut cap = Cap::default();
            of_file.iter().filter(move |found| cap.admits(&found.diagnostic))
        })
    }

    /// Where it starts.
    pub fn position(&self) -> Position {
        self.file.position(self.diagnostic.range.start())
    }

    /// Whether it stops the build.
    pub fn is_error(&self) -> bool {
        self.diagnostic.severity == Severity::Error
    }

    /// The file's path from `base`, if it lies below it.
    pub fn path_from(&self, base: &Path) -> &Path {
        self.file.path().strip_prefix(base).unwrap_or(self.file.path())
    }
}

#[test]
fn every_line_ending_counts_once() {
    assert_eq!(
        SourceFile::new("a", "a\nb\r\nc\r😀d").position(offset(11)),
        Position { line: 4, column: 3 }
    );
}

#[test]
fn a_position_leads_back_and_stays_on_its_line() {
    let file = SourceFile::new("a", "a\r\n😀d\nb");
    let at = |line, column| usize::from(file.offset(Position { line, column }));
    assert_eq!([at(1, 9), at(2, 2), at(2, 3), at(2, 9), at(3, 9), at(9, 1)], [1, 3, 7, 8, 10, 10]);
}
