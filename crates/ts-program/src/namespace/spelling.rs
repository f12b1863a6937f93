//! The true letter case of a path, where the file system takes any.
//!
//! On Windows and macOS, `templateUrl: './App.html'` finds `app.html`. Watchers and editors report
//! the true name, and one file must not become two modules.

use std::{
    borrow::Cow,
    ffi::OsString,
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_files::{FileSystem, paths};
use rustc_hash::FxHashMap;

use crate::cache::Cache;

/// The entries of each folder that was looked into, by their names in lower case.
#[derive(Default)]
pub(super) struct Spellings(Cache<OsString, Arc<FxHashMap<String, Vec<OsString>>>>);

impl Spellings {
    /// The part that `path` shares with the `project` folder stays as the host wrote it.
    pub(super) fn correct<'p>(
        &self,
        files: &dyn FileSystem,
        project: &Path,
        path: &'p Path,
    ) -> Cow<'p, Path> {
        if !files.ignores_case() || paths::is_installed(project, path) {
            return path.into();
        }
        let mut correct = PathBuf::new();
        for part in path {
            let next = correct.join(part);
            if project.starts_with(&next) {
                correct = next;
                continue;
            }
            let entries = self.0.get_or_insert(correct.as_os_str(), || list(files, &correct));
            // A folder may mind the case all the same, and then holds both names.
            match entries.get(&part.to_string_lossy().to_lowercase()).map(Vec::as_slice) {
                Some([name]) => correct.push(name),
                _ => correct = next,
            }
        }
        if correct == path || !files.is_file(path) { path.into() } else { correct.into() }
    }
}

fn list(files: &dyn FileSystem, folder: &Path) -> Arc<FxHashMap<String, Vec<OsString>>> {
    let mut entries = FxHashMap::<_, Vec<_>>::default();
    for (name, _) in files.list(folder) {
        entries.entry(name.to_string_lossy().to_lowercase()).or_default().push(name);
    }
    Arc::new(entries)
}
