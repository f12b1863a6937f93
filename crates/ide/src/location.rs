//! Places in files, and changes to them.

use std::{path::Path, sync::Arc};

use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_files::SourceFile;

/// A range of bytes, with the text that it is a range of.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Location {
    pub file: Arc<SourceFile>,
    pub range: TextRange,
}

/// Text to put in place of what is at a location.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Edit {
    pub location: Location,
    pub text: String,
}

impl Location {
    pub(crate) fn new(file: &Arc<SourceFile>, range: TextRange) -> Self {
        Self { file: Arc::clone(file), range }
    }

    /// What is written there.
    pub fn text(&self) -> &str {
        text_at(self.file.text(), self.range)
    }

    pub(crate) fn key(&self) -> (&Path, TextSize) {
        (self.file.path(), self.range.start())
    }

    pub(crate) fn replace_with(self, text: impl Into<String>) -> Edit {
        Edit { location: self, text: text.into() }
    }
}

/// Orders by file and position, and keeps the first of those at one place.
pub(crate) fn sort_and_dedup<T>(items: &mut Vec<T>, location: fn(&T) -> &Location) {
    items.sort_by(|left, right| location(left).key().cmp(&location(right).key()));
    items.dedup_by(|left, right| location(left).key() == location(right).key());
}

/// A slice that is empty, where indexing would panic.
pub(crate) fn text_at(text: &str, range: TextRange) -> &str {
    text.get(std::ops::Range::from(range)).unwrap_or_default()
}

pub(crate) fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '$')
}

/// The identifier that touches an offset. It may be empty.
pub(crate) fn word_around(text: &str, at: TextSize) -> TextRange {
    let (before, after) = text.split_at(text.floor_char_boundary(at.into()));
    let start = before.trim_end_matches(is_name_letter).len();
    ngcast_diagnostics::range(start, text.len() - after.trim_start_matches(is_name_letter).len())
}

pub(crate) fn is_installed(path: &Path) -> bool {
    path.iter().any(|part| part == "node_modules")
}

pub(crate) fn is_spec(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.contains(".spec.") || name.contains(".test.")
}
