//! The one way in which files are read, and its form for the disk.

#![allow(clippy::disallowed_methods, reason = "this is the way to the disk")]

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::LazyLock,
};

use crate::{FileError, decode_text, io::MAX_FILE_BYTES, paths};

/// What stands at a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum FileKind {
    File,
    Folder,
    Link,
}

/// Files to read: the [`Disk`], an [`Overlay`](crate::Overlay), or a tool's own.
pub trait FileSystem: Send + Sync {
    /// The bytes of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// What `path` leads to. It is never a link.
    fn kind(&self, path: &Path) -> Option<FileKind>;

    /// What stands at `path` itself, which may be a link.
    fn own_kind(&self, path: &Path) -> Option<FileKind>;

    /// The name and the own kind of each entry of a folder, in any order. A missing folder has
    /// none.
    fn list(&self, folder: &Path) -> Vec<(OsString, FileKind)>;

    /// What a link says.
    fn read_link(&self, path: &Path) -> io::Result<PathBuf>;

    /// Where `path` leads, with every link followed.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// Whether `A.ts` and `a.ts` are one file, as they usually are on Windows and macOS.
    fn ignores_case(&self) -> bool {
        false
    }

    /// The files whose text is not on the disk, so that another process must be given it.
    fn unsaved(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Reads UTF-8, or whatever a byte-order mark announces. The mark is dropped.
    fn read_text(&self, path: &Path) -> Result<String, FileError> {
        let bytes =
            self.read(path).map_err(|error| FileError::Read { path: path.into(), error })?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(FileError::TooLarge { path: path.into() });
        }
        decode_text(path, bytes)
    }

    /// Whether `path` leads to a file.
    fn is_file(&self, path: &Path) -> bool {
        self.kind(path) == Some(FileKind::File)
    }

    /// Whether `path` leads to a folder.
    fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(FileKind::Folder)
    }

    /// Whether `path` leads to either.
    fn exists(&self, path: &Path) -> bool {
        self.kind(path).is_some()
    }
}

/// The files of the operating system.
#[derive(Debug, Clone, Copy, Default)]
pub struct Disk;

impl FileSystem for Disk {
    /// Stops one byte past the limit, since a device may never end.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(MAX_FILE_BYTES) as usize + 1);
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        kind_of(fs::metadata(path).ok()?.file_type())
    }

    fn own_kind(&self, path: &Path) -> Option<FileKind> {
        kind_of(fs::symlink_metadata(path).ok()?.file_type())
    }

    fn list(&self, folder: &Path) -> Vec<(OsString, FileKind)> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter_map(|it| Some((it.file_name(), kind_of(it.file_type().ok()?)?))).collect()
    }

    fn read_link(&self, path: &Path) -> io::Result<PathBuf> {
        fs::read_link(path)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path).map(|real| paths::absolute(&real))
    }

    /// Asked as TypeScript asks it: whether this program is also found in the other case.
    fn ignores_case(&self) -> bool {
        static IGNORES_CASE: LazyLock<bool> = LazyLock::new(|| {
            let program = std::env::current_exe().unwrap_or_default().into_os_string();
            let cases = [program.to_ascii_uppercase(), program.to_ascii_lowercase()];
            cfg!(windows) || cases.iter().all(|path| Path::new(path).exists())
        });
        *IGNORES_CASE
    }
}

/// A pipe or a device is of no kind, so that nothing waits on one that it comes across.
fn kind_of(file_type: fs::FileType) -> Option<FileKind> {
    match file_type {
        it if it.is_file() => Some(FileKind::File),
        it if it.is_dir() => Some(FileKind::Folder),
        it if it.is_symlink() => Some(FileKind::Link),
        _ => None,
    }
}
