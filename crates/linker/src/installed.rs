//! Finds the Angular that a linked script will run with.

use std::path::{Path, PathBuf};

use ngcast_capabilities::AngularVersion;
use ngcast_files::{Disk, FileError, manifest_version, paths};

use crate::search::CORE;

/// Why the application's version of Angular is not known.
#[derive(Debug, thiserror::Error)]
pub enum InstalledError {
    /// No `node_modules` holds it.
    #[error("no @angular/core is installed above {} or the current folder", .0.display())]
    Missing(PathBuf),
    /// Its manifest names no version.
    #[error("{} has no `version` such as 22.3.4", .0.display())]
    NoVersion(PathBuf),
    /// Its manifest cannot be read.
    #[error(transparent)]
    Unreadable(#[from] FileError),
}

/// The version of the `@angular/core` that `script` will run with.
///
/// A script that is installed, or that lies in the current folder, belongs to the nearest
/// installation above it. Any other, such as `../design-system/dist/a.mjs`, is being brought into
/// the application in the current folder, so that one's Angular comes first.
///
/// # Errors
/// If there is none, or its manifest cannot be read.
pub fn installed_angular(script: &Path) -> Result<AngularVersion, InstalledError> {
    let current_folder = paths::absolute(Path::new(""));
    // Links are not followed: a linked package runs with the Angular of the place that links it.
    let place = paths::absolute(script);
    let is_installed = place.iter().any(|part| part == "node_modules");
    let starts = if is_installed || place.starts_with(&current_folder) {
        [place, current_folder]
    } else {
        [current_folder, place]
    };
    let package = starts.iter().find_map(|start| paths::find_package(&Disk, start, CORE));
    let manifest = package.ok_or(InstalledError::Missing(script.into()))?.join("package.json");
    let version = manifest_version(&Disk, &manifest)?.and_then(|text| text.parse().ok());
    version.ok_or(InstalledError::NoVersion(manifest))
}
