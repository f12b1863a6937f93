//! Writing many files: all of them whole, or none.
//!
//! What is written is a draft under a hidden name, beside its place and so on the same file system.
//! A folder that is new is one draft with all that is in it, which saves a rename for each file.

#![allow(clippy::disallowed_methods, reason = "this is the way to the disk")]

use std::{
    collections::{BTreeSet, HashMap},
    ffi::OsString,
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError, RwLock},
};

use crate::FileError;

/// Held shared while a batch touches the disk.
static WORKING: RwLock<()> = RwLock::new(());

/// The drafts of all batches, for [`stop_writing`].
static DRAFTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Files that appear together on [`commit`](Self::commit). Dropping it leaves the disk as it was.
#[derive(Default)]
pub struct Batch {
    /// For each folder that was needed, where its draft is; `None` if it exists.
    folders: Mutex<HashMap<OsString, Option<PathBuf>>>,
    /// Each draft, and its place.
    moves: Mutex<Vec<(PathBuf, PathBuf)>>,
}

impl Batch {
    /// Adds a file, and the folders that it needs. One that has these contents already is left
    /// alone.
    pub fn write(&self, path: &Path, contents: &[u8]) -> Result<(), FileError> {
        let _working = WORKING.read();
        self.draft_file(path, contents)
            .map_err(|error| FileError::Write { path: path.into(), error })
    }

    /// Puts everything in its place.
    pub fn commit(self) -> Result<(), FileError> {
        let _working = WORKING.read();
        let mut moves = lock(&self.moves);
        while let Some((draft, path)) = moves.last() {
            put(draft, path).map_err(|error| FileError::Write { path: path.clone(), error })?;
            lock(&DRAFTS).remove(draft);
            moves.pop();
        }
        Ok(())
    }

    fn draft_file(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let name = path.file_name().ok_or(ErrorKind::IsADirectory)?;
        let folder = self.draft_folder(parent(path), &mut lock(&self.folders))?;
        if let Some(folder) = folder {
            return fs::write(folder.join(name), contents);
        }
        match fs::metadata(path) {
            Ok(old) if old.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(old)
                if old.is_file() && old.len() == contents.len() as u64 && holds(path, contents) =>
            {
                Ok(())
            }
            _ => self.draft(path, |draft| File::create_new(draft))?.0.write_all(contents),
        }
    }

    fn draft_folder(
        &self,
        path: &Path,
        known: &mut HashMap<OsString, Option<PathBuf>>,
    ) -> io::Result<Option<PathBuf>> {
        if let Some(draft) = known.get(path.as_os_str()) {
            return Ok(draft.clone());
        }
        // Nothing exists yet in a folder that is new.
        let is_in_draft = matches!(known.get(parent(path).as_os_str()), Some(Some(_)));
        let draft = match (path.file_name(), !is_in_draft && path.try_exists()?) {
            (_, true) => None,
            // `new/..` leads anywhere only once `new` exists.
            (None, _) => fs::create_dir_all(path).map(|()| None)?,
            (Some(name), _) => Some(match self.draft_folder(parent(path), known)? {
                Some(outer) => fs::create_dir_all(outer.join(name)).map(|()| outer.join(name))?,
                None => self.draft(path, |draft| fs::create_dir(draft))?.1,
            }),
        };
        known.insert(path.into(), draft.clone());
        Ok(draft)
    }

    /// `make` gives it the usual permissions, rather than a temporary file's private ones.
    fn draft<T>(
        &self,
        path: &Path,
        make: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<(T, PathBuf)> {
        let made = tempfile::Builder::new()
            .prefix(".ngcast")
            .disable_cleanup(true)
            .make_in(parent(path), make)?;
        let (made, draft) = made.into_parts();
        lock(&DRAFTS).insert(draft.to_path_buf());
        lock(&self.moves).push((draft.to_path_buf(), path.into()));
        Ok((made, draft.to_path_buf()))
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        let _working = WORKING.read();
        for (draft, _) in lock(&self.moves).iter() {
            discard(draft);
            lock(&DRAFTS).remove(draft);
        }
    }
}

/// Writes the whole file or leaves it as it was. Missing folders are made.
pub fn write_atomic(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    let batch = Batch::default();
    batch.write(path, contents)?;
    batch.commit()
}

/// Lets a commit finish, removes all drafts and blocks every later write for good. Call it before
/// exiting on an interrupt.
pub fn stop_writing() {
    std::mem::forget(WORKING.write());
    lock(&DRAFTS).iter().for_each(|draft| discard(draft));
}

fn put(draft: &Path, path: &Path) -> io::Result<()> {
    match fs::rename(draft, path) {
        // Another process has made the folder since, as builds do that share a `dist`.
        Err(_) if draft.is_dir() && path.is_dir() => {
            let entries: Vec<_> = fs::read_dir(draft)?.collect::<Result<_, _>>()?;
            entries
                .iter()
                .try_for_each(|entry| put(&entry.path(), &path.join(entry.file_name())))?;
            fs::remove_dir(draft)
        }
        moved => moved,
    }
}

/// There is nothing more to do about a draft that cannot be removed.
fn discard(draft: &Path) {
    let _ = fs::remove_file(draft).or_else(|_| fs::remove_dir_all(draft));
}

fn holds(path: &Path, contents: &[u8]) -> bool {
    fs::read(path).is_ok_and(|old| old == contents)
}

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each file below `folder` with its text, and each empty folder.
    fn listing(folder: &Path) -> Vec<String> {
        let describe = |entry: io::Result<fs::DirEntry>| {
            let (name, path) =
                entry.map(|it| (it.file_name().into_string().unwrap(), it.path())).unwrap();
            format!(
                "{name}({})",
                fs::read_to_string(&path).unwrap_or_else(|_| listing(&path).join(" "))
            )
        };
        fs::read_dir(folder).unwrap().map(describe).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn start() -> (tempfile::TempDir, Batch) {
        let (folder, batch) = (tempfile::tempdir().unwrap(), Batch::default());
        write_atomic(&folder.path().join("old/a"), b"0").unwrap();
        for name in ["old/a", "old/b", "new/c", "new/deep/er/d"] {
            batch.write(&folder.path().join(name), b"1").unwrap();
        }
        (folder, batch)
    }

    #[test]
    fn everything_appears_on_commit_even_in_a_folder_that_came_meanwhile() {
        let (folder, batch) = start();
        write_atomic(&folder.path().join("new/deep/e"), b"2").unwrap();
        assert!(!folder.path().join("new/c").exists() && !folder.path().join("old/b").exists());
        batch.commit().unwrap();
        assert_eq!(listing(folder.path()), ["new(c(1) deep(e(2) er(d(1))))", "old(a(1) b(1))"]);
    }

    #[test]
    fn a_batch_that_fails_leaves_nothing() {
        let (folder, batch) = start();
        for taken in ["old", "old/a/b", "old/a/b/c"] {
            assert!(batch.write(&folder.path().join(taken), b"1").is_err(), "{taken}");
        }
        drop(batch);
        assert_eq!(listing(folder.path()), ["old(a(0))"]);
    }

    #[test]
    fn a_file_that_is_right_already_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (path, long_ago) = (folder.path().join("a"), std::time::SystemTime::UNIX_EPOCH);
        File::create(&path).unwrap().set_modified(long_ago).unwrap();
        write_atomic(&path, b"").unwrap();
        assert_eq!(fs::metadata(&path).unwrap().modified().unwrap(), long_ago);
    }
}
