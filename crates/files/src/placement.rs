//! Where a text lies in a file: a template may be a file, a string literal or a computed value.

use std::sync::Arc;

use ngcast_diagnostics::{Diagnostic, OffsetMap, TextRange, TextSize, offset};

use crate::{FileDiagnostic, SourceFile};

/// The way between the ranges of a text and those of the file that holds it.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Placement {
    pub file: Arc<SourceFile>,
    pub ranges: Ranges,
}

/// How the ranges of a text lie in its file.
#[derive(Debug, Clone, PartialEq)]
pub enum Ranges {
    /// They are the file's own.
    Direct,
    /// They are in a string literal.
    Mapped(OffsetMap),
    /// The text is computed, so they all stand for this expression.
    Collapsed(TextRange),
}

impl Placement {
    /// The placement of a file's own text.
    pub fn direct(file: &Arc<SourceFile>) -> Self {
        Self { file: Arc::clone(file), ranges: Ranges::Direct }
    }

    /// Where a range of the text is in the file.
    pub fn range(&self, range: TextRange) -> TextRange {
        match &self.ranges {
            Ranges::Direct => range,
            Ranges::Mapped(map) => map.source_range(range),
            Ranges::Collapsed(whole) => *whole,
        }
    }

    /// Where an offset of the file is in `text`, the text that is placed. Both ends count as
    /// inside.
    pub fn text_offset(&self, text: &str, at: TextSize) -> Option<TextSize> {
        let map = match &self.ranges {
            Ranges::Direct => return Some(at),
            Ranges::Mapped(map) => map,
            Ranges::Collapsed(_) => return None,
        };
        if at < map.source_offset(0) || at > map.source_offset(text.len()) {
            return None;
        }
        // The map only rises, so halve towards the last offset that does not lie after `at`.
        let (mut low, mut high) = (0, text.len());
        while low < high {
            let middle = (low + high).div_ceil(2);
            if map.source_offset(middle) <= at {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        Some(offset(text.floor_char_boundary(low)))
    }

    /// Places a diagnostic whose range is in the text.
    pub fn place(&self, diagnostic: Diagnostic) -> FileDiagnostic {
        let range = self.range(diagnostic.range);
        FileDiagnostic::new(&self.file, Diagnostic { range, ..diagnostic })
    }
}
