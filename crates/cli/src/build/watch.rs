//! Waits for changes on the disk, and brings a project up to date with them.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use anyhow::Context;
use ngcast_project::{Changes, Project};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use walkdir::{DirEntry, WalkDir};

use crate::terminal;

/// An editor saves a file in several steps, which follow one another within this time.
const QUIET: Duration = Duration::from_millis(10);

/// Watches folders one by one, since a recursive watch would take in `node_modules`.
pub(crate) struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    folders: HashSet<PathBuf>,
    out_dir: Option<PathBuf>,
}

impl Watcher {
    /// Watches the tsconfig's folder, but for `out_dir`, and whatever the project reads elsewhere.
    pub(crate) fn new(project: &Project, out_dir: Option<&Path>) -> anyhow::Result<Self> {
        let (sender, events) = mpsc::channel();
        let out_dir = out_dir.or(project.config().path_option("outDir")).map(PathBuf::from);
        let mut watcher = Self {
            watcher: notify::recommended_watcher(sender)?,
            events,
            folders: HashSet::new(),
            out_dir,
        };
        watcher.add_tree(project.config().folder())?;
        watcher.add_files(&project.watched_files())?;
        Ok(watcher)
    }

    /// Also watches the folders of these files.
    pub(crate) fn add_files<'a>(
        &mut self,
        files: impl IntoIterator<Item = &'a PathBuf>,
    ) -> anyhow::Result<()> {
        files
            .into_iter()
            .filter_map(|file| file.parent())
            .try_for_each(|folder| self.add_folder(folder))
    }

    /// Blocks until files change, then updates the project. Returns what that affected, and the changed paths.
    pub(crate) fn next(
        &mut self,
        project: &mut Project,
    ) -> anyhow::Result<(Changes, Vec<PathBuf>)> {
        let paths = self.changed_paths(project)?;
        let changes = project.update(&paths).unwrap_or_else(|error| {
            terminal::print_error(&error);
            Changes::default()
        });
        if !changes.modules.is_empty() {
            self.add_files(&project.watched_files())?;
        }
        Ok((changes, paths))
    }

    fn changed_paths(&mut self, project: &Project) -> anyhow::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        while let Some(event) = if paths.is_empty() {
            Some(self.events.recv()?)
        } else {
            self.events.recv_timeout(QUIET).ok()
        } {
            match event? {
                event if event.need_rescan() => paths.extend(project.watched_files()),
                event if event.kind.is_access() => {}
                event => paths.extend(event.paths),
            }
        }
        paths.sort_unstable();
        paths.dedup();
        // A folder that was replaced has lost its watch, and one that is new may be full already.
        let mut inside = Vec::new();
        for path in &paths {
            if self.folders.contains(path) {
                self.folders.retain(|folder| !folder.starts_with(path));
            }
            inside.extend(self.add_tree(path)?);
        }
        paths.extend(inside);
        Ok(paths)
    }

    /// Watches `root` and the folders below it, if it is one. Returns the files in them.
    fn add_tree(&mut self, root: &Path) -> anyhow::Result<Vec<PathBuf>> {
        let out_dir = self.out_dir.clone();
        let is_open = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            name != "node_modules"
                && (entry.depth() == 0 || !name.starts_with('.'))
                && Some(entry.path()) != out_dir.as_deref()
        };
        let mut files = Vec::new();
        for entry in WalkDir::new(root).into_iter().filter_entry(is_open).flatten() {
            if entry.file_type().is_dir() {
                self.add_folder(entry.path())?;
            } else if entry.depth() > 0 {
                files.push(entry.into_path());
            }
        }
        Ok(files)
    }

    fn add_folder(&mut self, folder: &Path) -> anyhow::Result<()> {
        if self.folders.contains(folder) {
            return Ok(());
        }
        match self.watcher.watch(folder, RecursiveMode::NonRecursive) {
            Ok(()) => drop(self.folders.insert(folder.into())),
            Err(_) if !folder.is_dir() => {}
            Err(error) => {
                return Err(error).with_context(|| format!("cannot watch {}", folder.display()));
            }
        }
        Ok(())
    }
}
