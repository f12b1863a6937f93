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

/// Each folder that was looked into, by its path as it was written.
#[derive(Default)]
pub(super) struct Spellings(Cache<OsString, Arc<Folder>>);

struct Folder {
    true_path: PathBuf,
    /// By their names in lower case.
    entries: FxHashMap<String, Vec<OsString>>,
}

impl Spellings {
    /// The part that `path` shares with the `project` folder stays as the host wrote it.
    pub(super) fn correct<'p>(
        &self,
        files: &dyn FileSystem,
        project: &Path,
        path: Cow<'p, Path>,
    ) -> Cow<'p, Path> {
        if !files.ignores_case() || paths::is_installed(project, &path) {
            return path;
        }
        let correct = self.true_path(files, project, &path);
        let is_same = correct.as_os_str() == path.as_os_str();
        if is_same || !files.is_file(&path) { path } else { correct.into() }
    }

    fn true_path(&self, files: &dyn FileSystem, project: &Path, path: &Path) -> PathBuf {
        let (Some(above), Some(name)) = (path.parent(), path.file_name()) else {
            return path.into();
        };
        // The lengths settle it for most paths, and far sooner.
        if path.as_os_str().len() <= project.as_os_str().len() && project.starts_with(path) {
            return path.into();
        }
        let folder = self.0.get_or_insert(above.as_os_str(), || {
            Folder::list(files, self.true_path(files, project, above))
        });
        // A folder may mind the case all the same, and then holds both names.
        match folder.entries.get(&name.to_string_lossy().to_lowercase()).map(Vec::as_slice) {
            Some([true_name]) => folder.true_path.join(true_name),
            _ => folder.true_path.join(name),
        }
    }
}

impl Folder {
    fn list(files: &dyn FileSystem, true_path: PathBuf) -> Arc<Self> {
        let mut entries = FxHashMap::<_, Vec<_>>::default();
        for (name, _) in files.list(&true_path) {
            entries.entry(name.to_string_lossy().to_lowercase()).or_default().push(name);
        }
        Arc::new(Self { true_path, entries })
    }
}
