//! Watches folders one by one, since a recursive watch would take in all of `node_modules`.

#![allow(clippy::disallowed_methods, reason = "only the disk can be watched")]

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use notify::{ErrorKind, EventHandler, RecommendedWatcher, RecursiveMode, Watcher as _};
use walkdir::{DirEntry, WalkDir};

/// The folders whose changes are reported. The reports end when this is dropped.
pub struct WatchedFolders {
    watcher: RecommendedWatcher,
    folders: HashSet<PathBuf>,
}

/// What [`WatchedFolders::add_tree`] has found.
#[derive(Default)]
pub struct WatchedTree {
    /// The folders that were not watched before.
    pub new_folders: Vec<PathBuf>,
    /// The files in all its folders.
    pub files: Vec<PathBuf>,
}

impl WatchedFolders {
    /// Watches nothing yet. `handler` gets the changes, on another thread.
    pub fn new(handler: impl EventHandler) -> notify::Result<Self> {
        Ok(Self { watcher: notify::recommended_watcher(handler)?, folders: HashSet::new() })
    }

    /// Watches the entries of `folder`, if it is one. Returns whether that is new.
    pub fn add(&mut self, folder: &Path) -> notify::Result<bool> {
        if self.folders.contains(folder) {
            return Ok(false);
        }
        match self.watcher.watch(folder, RecursiveMode::NonRecursive) {
            Ok(()) => Ok(self.folders.insert(folder.into())),
            // It may have been made since. The watch on its parent reports that.
            Err(error) if matches!(error.kind, ErrorKind::PathNotFound) => Ok(false),
            Err(_) if !folder.is_dir() => Ok(false),
            Err(error) => Err(error.set_paths(vec![folder.into()])),
        }
    }

    /// Watches `root` and the folders below it, but for hidden ones and those that are skipped.
    pub fn add_tree(
        &mut self,
        root: &Path,
        is_skipped: impl Fn(&Path) -> bool,
    ) -> notify::Result<WatchedTree> {
        let is_open = |entry: &DirEntry| {
            let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
            (entry.depth() == 0 || !is_hidden) && !is_skipped(entry.path())
        };
        let mut tree = WatchedTree::default();
        for entry in WalkDir::new(root).into_iter().filter_entry(is_open).flatten() {
            if entry.file_type().is_dir() {
                if self.add(entry.path())? {
                    tree.new_folders.push(entry.into_path());
                }
            } else if entry.depth() > 0 {
                tree.files.push(entry.into_path());
            }
        }
        Ok(tree)
    }

    /// Takes note of a changed path. A folder that was replaced has lost its watch, so it and those
    /// below it must be added again. Returns whether the path was such a folder.
    pub fn forget(&mut self, path: &Path) -> bool {
        let was_watched = self.folders.contains(path);
        if was_watched {
            self.folders.retain(|folder| !folder.starts_with(path));
        }
        was_watched
    }
}
