//! Follows changes on the disk. Not every editor reports them, so the server watches for itself.

use std::{
    path::Path,
    sync::mpsc::{self, Receiver, Sender},
    time::Duration,
};

use ngcast_files::WatchedFolders;

use crate::inbox::Event;

/// A save or a checkout is over when nothing has changed for this long.
const QUIET: Duration = Duration::from_millis(50);

/// An install pauses for longer between its steps, and each report of one reloads every project.
const QUIET_AFTER_INSTALL: Duration = Duration::from_secs(1);

/// The files in `node_modules` that npm, pnpm and Yarn write when they have installed.
const INSTALL_RECORDS: [&str; 4] =
    [".package-lock.json", ".modules.yaml", ".yarn-state.yml", ".yarn-integrity"];

/// A watch on a folder and all below it. It ends when this is dropped.
pub(crate) struct Watch(Sender<Signal>);

enum Signal {
    Change(notify::Result<notify::Event>),
    Stop,
}

impl Watch {
    /// Returns once changes are being noticed.
    pub(crate) fn start(root: &Path, events: Sender<Event>) -> notify::Result<Self> {
        let (sender, signals) = mpsc::channel();
        let changes = sender.clone();
        let mut watcher = WatchedFolders::new(move |change| {
            let _ = changes.send(Signal::Change(change));
        })?;
        watcher.add_tree(root, is_package)?;
        for folder in root.ancestors().skip(1).map(|it| it.join("node_modules")) {
            watcher.add(&folder)?;
        }
        std::thread::spawn(move || {
            while let Some(event) = next_event(&mut watcher, &signals) {
                if events.send(event).is_err() {
                    break;
                }
            }
        });
        Ok(Self(sender))
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.0.send(Signal::Stop);
    }
}

fn next_event(watcher: &mut WatchedFolders, signals: &Receiver<Signal>) -> Option<Event> {
    let (mut paths, mut quiet) = (Vec::new(), QUIET);
    loop {
        let signal = if paths.is_empty() {
            signals.recv().ok()?
        } else {
            let Ok(signal) = signals.recv_timeout(quiet) else { break };
            signal
        };
        let change = match signal {
            Signal::Stop => return None,
            Signal::Change(Err(error)) => return Some(Event::WatchFailed(error.to_string())),
            Signal::Change(Ok(change)) if change.need_rescan() => return Some(Event::Rescan),
            Signal::Change(Ok(change)) if change.kind.is_access() => continue,
            Signal::Change(Ok(change)) => change,
        };
        for path in change.paths.into_iter().filter(|it| may_matter(it)) {
            if is_installed(&path) {
                quiet = QUIET_AFTER_INSTALL;
            }
            paths.push(path);
        }
    }
    paths.sort_unstable();
    paths.dedup();
    // A folder that is new may be full already.
    let mut inside = Vec::new();
    for path in &paths {
        watcher.forget(path);
        inside.extend(watcher.add_tree(path, is_package).unwrap_or_default().files);
    }
    paths.extend(inside);
    Some(Event::ChangedOnDisk(paths))
}

/// Not caches, editors' own files or built JavaScript.
fn may_matter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_built = [".js", ".mjs", ".map", ".log", "~"].iter().any(|end| name.ends_with(end));
    INSTALL_RECORDS.contains(&&*name) || !(name.starts_with('.') || is_built)
}

fn is_installed(path: &Path) -> bool {
    path.iter().any(|part| part == "node_modules")
}

/// `node_modules` itself is watched for the record of an install, but no package in it.
fn is_package(path: &Path) -> bool {
    path.parent().is_some_and(|it| it.ends_with("node_modules"))
}
