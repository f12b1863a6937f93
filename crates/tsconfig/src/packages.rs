//! Installed packages, found through our file system.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_files::{Disk, FileKind, FileSystem, manifest_version, paths};
use oxc_resolver::{FileMetadata, ResolveError, ResolveOptions, ResolverGeneric};

/// oxc_resolver on a [`FileSystem`].
pub type PackageResolver = ResolverGeneric<ResolverFiles>;

/// A resolver that sees what `files` holds.
pub fn package_resolver(files: Arc<dyn FileSystem>, options: ResolveOptions) -> PackageResolver {
    ResolverGeneric::new_with_file_system(ResolverFiles(files), options)
}

/// The version of the package `name` that Node would find from `folder`.
pub fn package_version(files: &dyn FileSystem, folder: &Path, name: &str) -> Option<String> {
    let package = paths::find_package(files, folder, name)?;
    manifest_version(files, &package.join("package.json")).ok()?
}

/// A [`FileSystem`] in the terms of oxc_resolver.
#[derive(Clone)]
pub struct ResolverFiles(Arc<dyn FileSystem>);

impl oxc_resolver::FileSystem for ResolverFiles {
    fn new() -> Self {
        Self(Arc::new(Disk))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        self.0.read_text(path).map_err(io::Error::other)
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        metadata(self.0.kind(path))
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        metadata(self.0.own_kind(path))
    }

    fn read_link(&self, path: &Path) -> Result<PathBuf, ResolveError> {
        Ok(self.0.read_link(path)?)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.0.real_path(path)
    }
}

fn metadata(kind: Option<FileKind>) -> io::Result<FileMetadata> {
    let kind = kind.ok_or(io::ErrorKind::NotFound)?;
    Ok(FileMetadata::new(kind == FileKind::File, kind == FileKind::Folder, kind == FileKind::Link))
}
