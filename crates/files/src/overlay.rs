//! Unsaved text, laid over other files or over nothing.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    io::{self, ErrorKind},
    ops::Bound,
    path::{Path, PathBuf},
    sync::{Arc, PoisonError, RwLock, RwLockReadGuard},
};

use crate::{FileKind, FileSystem, paths::uniform};

type Texts = BTreeMap<PathBuf, Arc<str>>;

/// Texts that hide the files at their absolute paths. The folders above a text exist with it.
///
/// The default lies over nothing, which makes it a file system in memory.
#[derive(Default)]
pub struct Overlay {
    base: Option<Arc<dyn FileSystem>>,
    texts: RwLock<Texts>,
}

impl Overlay {
    /// An overlay with no text yet.
    pub fn over(base: Arc<dyn FileSystem>) -> Self {
        Self { base: Some(base), texts: RwLock::default() }
    }

    /// Gives a file its text.
    pub fn set(&self, path: impl Into<PathBuf>, text: impl Into<Arc<str>>) {
        let path = uniform(&path.into()).into_owned();
        self.texts.write().unwrap_or_else(PoisonError::into_inner).insert(path, text.into());
    }

    /// Takes a text away, so that the file below it shows again.
    pub fn unset(&self, path: &Path) {
        self.texts.write().unwrap_or_else(PoisonError::into_inner).remove(&*uniform(path));
    }

    fn texts(&self) -> RwLockReadGuard<'_, Texts> {
        self.texts.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn base(&self) -> io::Result<&dyn FileSystem> {
        self.base.as_deref().ok_or(ErrorKind::NotFound.into())
    }

    /// What the texts alone make of `path`.
    fn laid_kind(&self, path: &Path) -> Option<FileKind> {
        let (texts, path) = (self.texts(), uniform(path));
        let first = at_or_below(&texts, &path).next()?;
        Some(if first == path { FileKind::File } else { FileKind::Folder })
    }
}

/// Paths sort by their parts, so those in a folder follow it with no other in between.
fn at_or_below<'t>(texts: &'t Texts, folder: &'t Path) -> impl Iterator<Item = &'t Path> {
    let from_here = texts.range::<Path, _>((Bound::Included(folder), Bound::Unbounded));
    from_here.map(|(path, _)| path.as_path()).take_while(move |path| path.starts_with(folder))
}

impl FileSystem for Overlay {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let text = self.texts().get(&*uniform(path)).cloned();
        match text {
            Some(text) => Ok(text.as_bytes().to_vec()),
            None => self.base()?.read(path),
        }
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        self.laid_kind(path).or_else(|| self.base.as_ref()?.kind(path))
    }

    fn own_kind(&self, path: &Path) -> Option<FileKind> {
        // A link stays a link when a text is laid below it.
        self.base.as_ref().and_then(|base| base.own_kind(path)).or_else(|| self.laid_kind(path))
    }

    fn list(&self, folder: &Path) -> Vec<(OsString, FileKind)> {
        let listed = self.base.as_ref().map(|base| base.list(folder)).unwrap_or_default();
        let (texts, folder) = (self.texts(), uniform(folder));
        let mut laid = at_or_below(&texts, &folder).peekable();
        if laid.peek().is_none() {
            return listed;
        }
        let mut entries = BTreeMap::from_iter(listed);
        for path in laid {
            let mut parts = path.iter().skip(folder.iter().count());
            if let Some(name) = parts.next() {
                let kind = if parts.next().is_some() { FileKind::Folder } else { FileKind::File };
                entries.entry(name.into()).or_insert(kind);
            }
        }
        entries.into_iter().collect()
    }

    fn read_link(&self, path: &Path) -> io::Result<PathBuf> {
        self.base()?.read_link(path)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        match self.base().and_then(|base| base.real_path(path)) {
            Err(_) if self.laid_kind(path).is_some() => match (path.parent(), path.file_name()) {
                (Some(folder), Some(name)) => Ok(self.real_path(folder)?.join(name)),
                _ => Ok(path.into()),
            },
            found => found,
        }
    }

    fn ignores_case(&self) -> bool {
        self.base.as_ref().is_some_and(|base| base.ignores_case())
    }

    fn unsaved(&self) -> Vec<PathBuf> {
        let mut paths = self.base.as_ref().map(|base| base.unsaved()).unwrap_or_default();
        paths.extend(self.texts().keys().cloned());
        paths.sort_unstable();
        paths.dedup();
        paths
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::{Disk, write_atomic};

    /// All that can be seen at and below `path`.
    fn describe(files: &dyn FileSystem, path: &Path) -> String {
        let mut entries = files.list(path);
        entries.sort_by(|left, right| left.0.cmp(&right.0));
        let inner = entries.iter().map(|(name, _)| describe(files, &path.join(name)));
        let own = (files.kind(path), files.read_text(path).ok(), files.real_path(path).ok());
        format!("{own:?} {entries:?} {:?}", inner.collect::<Vec<_>>())
    }

    #[test]
    fn the_file_below_shows_again() {
        let below = Arc::new(Overlay::default());
        below.set("/a/b.ts", "saved");
        let (overlay, path) = (Overlay::over(below), &*uniform(Path::new("/a/b.ts")));
        overlay.set(path, "typed");
        assert_eq!(overlay.read_text(path).unwrap(), "typed");
        assert_eq!(overlay.unsaved(), [path]);
        overlay.unset(path);
        assert_eq!(overlay.read_text(path).unwrap(), "saved");
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn unsaved_text_looks_as_it_does_once_saved(
            files in prop::collection::vec(("(a/|a b/|b/){0,2}[ab]\\.ts", "[xé]{0,3}", any::<bool>()), 0..8),
        ) {
            let (folder, overlay) = (tempfile::tempdir().unwrap(), Overlay::over(Arc::new(Disk)));
            for (name, text, is_saved) in &files {
                if *is_saved {
                    overlay.unset(&folder.path().join(name));
                    write_atomic(&folder.path().join(name), text.as_bytes()).unwrap();
                } else {
                    overlay.set(folder.path().join(name), &**text);
                }
            }
            let unsaved = describe(&overlay, folder.path());
            for (name, text, _) in &files {
                write_atomic(&folder.path().join(name), text.as_bytes()).unwrap();
            }
            prop_assert_eq!(unsaved, describe(&Disk, folder.path()));
        }
    }
}
