//! Waits for changes on the disk, and brings a project up to date with them.

mod libraries;

use std::{
    fs,
    mem::take,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant, SystemTime},
};

use anyhow::Context;
use libraries::Libraries;
use ngcast_files::WatchedFolders;
use ngcast_project::{Changes, Project};
use notify::Event;

use crate::terminal;

/// An editor saves a file in several steps, which follow one another within this time.
const AFTER_SAVE: Duration = Duration::from_millis(10);

/// Installing a package, or deleting a folder of outputs, takes many more steps.
const AFTER_BULK_CHANGE: Duration = Duration::from_millis(200);

/// Files get their times from a clock that only moves with the system's tick, of up to 16 ms.
const FILE_CLOCK_LAG: Duration = Duration::from_millis(20);

/// What [`Watcher::next`] has found.
pub(crate) struct Update {
    pub changes: Changes,
    pub paths: Vec<PathBuf>,
    /// Whether a library differs, so that all which was read of it is out of date.
    pub has_new_libraries: bool,
}

/// A watch on all that a project reads.
pub(crate) struct Watcher {
    events: Receiver<notify::Result<Event>>,
    folders: WatchedFolders,
    /// The folder of the outputs, unless it holds inputs too.
    out_dir: Option<PathBuf>,
    libraries: Libraries,
    /// When the project last began to read. Its folders are only known afterwards, and a file that
    /// is saved in between sends no event.
    read_at: SystemTime,
    /// Such files.
    missed: Vec<PathBuf>,
    /// Whether the project may have read files whose folders are not watched.
    is_behind: bool,
    /// Whether the project has yet to take up a change to its libraries.
    must_reload: bool,
}

impl Watcher {
    /// Watches the tsconfig's folder, and whatever the project reads elsewhere. `opened_at` is a
    /// time just before it was opened.
    pub(crate) fn new(
        project: &Project,
        out_dir: Option<&Path>,
        opened_at: SystemTime,
    ) -> anyhow::Result<Self> {
        let (sender, events) = mpsc::channel();
        let inputs = project.watched_files();
        let out_dir = out_dir.or(project.config().path_option("outDir"));
        let out_dir = out_dir.filter(|folder| !inputs.iter().any(|file| file.starts_with(folder)));
        let mut watcher = Self {
            events,
            folders: WatchedFolders::new(sender)?,
            out_dir: out_dir.map(PathBuf::from),
            libraries: Libraries::default(),
            read_at: opened_at,
            missed: Vec::new(),
            is_behind: true,
            must_reload: false,
        };
        watcher.add_tree(project.config().folder())?;
        // A package that is moved into place during the first build keeps its old times.
        for folder in project.config().folder().ancestors() {
            watcher.add_folder(&folder.join("node_modules"))?;
        }
        Ok(watcher)
    }

    /// Also watches the folders of these files, which have been read.
    pub(crate) fn add_inputs<'a>(
        &mut self,
        files: impl IntoIterator<Item = &'a PathBuf>,
    ) -> anyhow::Result<()> {
        files
            .into_iter()
            .filter_map(|file| file.parent())
            .try_for_each(|folder| self.add_input_folder(folder))
    }

    /// Also wakes when one of these files is deleted.
    pub(crate) fn add_outputs<'a>(
        &mut self,
        files: impl IntoIterator<Item = &'a PathBuf>,
    ) -> anyhow::Result<()> {
        for folder in files.into_iter().filter_map(|file| file.parent()) {
            // Moving a folder sends no event from the folders inside it.
            for folder in folder.ancestors() {
                let is_last = self.out_dir.as_ref().is_none_or(|top| !folder.starts_with(top));
                if !self.add_folder(folder)? || is_last {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Blocks until files change, then updates the project.
    pub(crate) fn next(&mut self, project: &mut Project) -> anyhow::Result<Update> {
        // This reads every library, so it is left until the last result has been shown.
        if take(&mut self.is_behind) {
            self.add_inputs(&project.watched_files())?;
            self.add_libraries(project)?;
        }
        let paths = self.changed_paths(project)?;
        self.must_reload |= paths.iter().any(|path| self.libraries.are_changed_by(path));
        self.read_at = SystemTime::now() - FILE_CLOCK_LAG;
        let has_new_libraries = self.must_reload;
        let changes = if has_new_libraries { project.reload() } else { project.update(&paths) };
        self.must_reload &= changes.is_err();
        let changes = changes.unwrap_or_else(|error| {
            terminal::print_error(&error);
            Changes::default()
        });
        self.is_behind |= has_new_libraries || changes.is_relevant;
        Ok(Update { changes, paths, has_new_libraries })
    }

    fn add_libraries(&mut self, project: &Project) -> anyhow::Result<()> {
        // After a failure the project is as it was, and the packages that it needs may be gone.
        if !self.must_reload {
            self.libraries = Libraries::of(project);
        }
        let libraries = take(&mut self.libraries);
        for folder in libraries.outer_folders().chain(libraries.package_folders()) {
            if !self.add_folder(folder)? || !libraries.are_changed_by(folder) {
                continue;
            }
            // A package that was installed just now may have old times on its files, but not on its
            // folder.
            if fs::metadata(folder).is_ok_and(|it| self.is_recent(&it)) {
                self.missed.push(folder.into());
            }
            self.note_missed_in(folder);
        }
        self.libraries = libraries;
        Ok(())
    }

    fn changed_paths(&mut self, project: &Project) -> anyhow::Result<Vec<PathBuf>> {
        let mut paths = take(&mut self.missed);
        // Only a change puts this off. A server that keeps reading the outputs sends events too.
        let mut quiet_at = Instant::now() + AFTER_SAVE;
        loop {
            let left = quiet_at.saturating_duration_since(Instant::now());
            let event = match paths.is_empty() {
                true => self.events.recv()??,
                false if let Ok(event) = self.events.recv_timeout(left) => event?,
                false => break,
            };
            if event.need_rescan() {
                // Events were lost.
                self.must_reload = true;
                paths.push(project.config().folder().into());
            } else if !event.kind.is_access() {
                let is_bulk = |path: &PathBuf| {
                    self.libraries.are_changed_by(path)
                        || event.kind.is_remove() && self.is_output(path)
                };
                let pause =
                    if event.paths.iter().any(is_bulk) { AFTER_BULK_CHANGE } else { AFTER_SAVE };
                quiet_at = quiet_at.max(Instant::now() + pause);
                paths.extend(event.paths);
            }
        }
        paths.sort_unstable();
        paths.dedup();
        // A folder that is new may be full already.
        let mut inside = Vec::new();
        for path in &paths {
            if self.folders.forget(path) {
                self.is_behind |= !self.is_output(path);
            }
            if !self.libraries.is_installed(path) {
                inside.extend(self.add_tree(path)?);
            }
        }
        paths.retain(|path| !self.is_output(path));
        paths.extend(inside);
        paths.append(&mut self.missed);
        Ok(paths)
    }

    fn is_output(&self, path: &Path) -> bool {
        self.out_dir.as_ref().is_some_and(|folder| path.starts_with(folder))
    }

    /// Watches `root` and the folders below it, if it is one. Returns the files in them.
    fn add_tree(&mut self, root: &Path) -> anyhow::Result<Vec<PathBuf>> {
        let out_dir = self.out_dir.as_ref();
        let is_skipped = |path: &Path| {
            path.ends_with("node_modules") || out_dir.is_some_and(|it| path.starts_with(it))
        };
        let tree = self.folders.add_tree(root, is_skipped).with_context(|| cannot_watch(root))?;
        for folder in &tree.new_folders {
            self.note_missed_in(folder);
        }
        Ok(tree.files)
    }

    fn add_input_folder(&mut self, folder: &Path) -> anyhow::Result<()> {
        if self.add_folder(folder)? {
            self.note_missed_in(folder);
        }
        Ok(())
    }

    /// Finds the files that were saved after the project was read, and before their folder was
    /// watched.
    fn note_missed_in(&mut self, folder: &Path) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.metadata().is_ok_and(|it| it.is_file() && self.is_recent(&it)) {
                self.missed.push(entry.path());
            }
        }
    }

    /// Whether it may have changed since the project began to read.
    fn is_recent(&self, entry: &fs::Metadata) -> bool {
        // A time in the future is a wrong clock's, and would count as a change for ever.
        let unwatched = self.read_at..=SystemTime::now();
        entry.modified().is_ok_and(|time| unwatched.contains(&time))
    }

    /// Gives whether it is watched now and was not before.
    fn add_folder(&mut self, folder: &Path) -> anyhow::Result<bool> {
        self.folders.add(folder).with_context(|| cannot_watch(folder))
    }
}

fn cannot_watch(folder: &Path) -> String {
    format!("cannot watch {}", folder.display())
}
