//! The open documents under the editor's names for them, and which of them need new diagnostics.

use std::path::{Path, PathBuf};

use gen_lsp_types::{TextDocumentContentChangeEvent as Change, Uri};
use ngcast_files::{Disk, FileSystem, SourceFile};
use rustc_hash::FxHashMap;

use crate::convert;

#[derive(Default)]
pub(crate) struct Documents {
    /// By real path.
    open: FxHashMap<PathBuf, Document>,
    /// The most urgent is last.
    unchecked: Vec<PathBuf>,
}

pub(crate) struct Document {
    pub(crate) uri: Uri,
    pub(crate) version: i32,
}

impl Documents {
    pub(crate) fn get(&self, path: &Path) -> Option<&Document> {
        self.open.get(path)
    }

    pub(crate) fn insert(&mut self, path: &Path, document: Document) {
        self.open.insert(path.into(), document);
    }

    pub(crate) fn remove(&mut self, path: &Path) {
        self.open.remove(path);
        self.unchecked.retain(|it| it != path);
    }

    /// The editor's name for a file. It may reach an open one through a link.
    pub(crate) fn uri(&self, path: &Path) -> Option<Uri> {
        match self.open.get(path) {
            Some(document) => Some(document.uri.clone()),
            None => Uri::from_file_path(path).ok(),
        }
    }

    /// Puts a document first in line for diagnostics.
    pub(crate) fn check_first(&mut self, path: &Path) {
        self.unchecked.retain(|it| it != path);
        self.unchecked.push(path.into());
    }

    /// Puts those that are not in line yet at its end.
    pub(crate) fn check_later(&mut self, is_reached: impl Fn(&Path) -> bool) {
        for path in self.open.keys().filter(|it| is_reached(it)) {
            if !self.unchecked.contains(path) {
                self.unchecked.insert(0, path.clone());
            }
        }
    }

    pub(crate) fn has_unchecked(&self) -> bool {
        !self.unchecked.is_empty()
    }

    pub(crate) fn next_unchecked(&mut self) -> Option<PathBuf> {
        self.unchecked.pop()
    }
}

/// The real path of a file, which need not be saved yet. None for what is not a file, such as the
/// old side of a comparison.
pub(crate) fn path_of(uri: &Uri) -> Option<PathBuf> {
    if uri.scheme() != "file" {
        return None;
    }
    let path = uri.to_file_path().ok()?;
    let real = path.ancestors().find_map(|existing| {
        let rest = path.strip_prefix(existing).ok()?;
        Some(Disk.real_path(existing).ok()?.components().chain(rest.components()).collect())
    });
    Some(real.unwrap_or(path))
}

/// The text after the changes, each of which speaks of the text that the one before it has left.
pub(crate) fn apply(text: &str, changes: Vec<Change>) -> String {
    let mut text = text.to_owned();
    for change in changes {
        match change {
            Change::TextDocumentContentChangeWholeDocument(whole) => text = whole.text,
            Change::TextDocumentContentChangePartial(part) => {
                let range = convert::text_range(&SourceFile::new("", text.as_str()), part.range);
                text.replace_range(std::ops::Range::<usize>::from(range), &part.text);
            }
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde_json::json;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_change_replaces_what_the_editor_means(parts in prop::array::uniform4("(a|é|😀|\n|\r\n){0,5}")) {
            let [before, old, after, new] = parts;
            let end_of = |text: &str| {
                let column = text.rsplit('\n').next().unwrap().encode_utf16().count();
                json!({"line": text.matches('\n').count(), "character": column})
            };
            let range = json!({"start": end_of(&before), "end": end_of(&format!("{before}{old}"))});
            let changes = serde_json::from_value(json!([{"range": range, "text": new}])).unwrap();
            prop_assert_eq!(apply(&format!("{before}{old}{after}"), changes), before + &new + &after);
        }
    }
}
