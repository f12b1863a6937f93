//! Finds the Angular that a linked script will run with.

use std::path::{Component, Path, PathBuf};

use ngcast_capabilities::AngularVersion;
use ngcast_files::{Disk, FileError, FileSystem};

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
    let current_folder = &*std::env::current_dir().unwrap_or_default();
    // Links are not followed: a linked package runs with the Angular of the place that links it.
    let mut place = PathBuf::new();
    for part in current_folder.join(script).components() {
        match part {
            Component::ParentDir => _ = place.pop(),
            _ => place.push(part),
        }
    }
    let is_installed = place.iter().any(|part| part == "node_modules");
    let starts = if is_installed || place.starts_with(current_folder) {
        [&*place, current_folder]
    } else {
        [current_folder, &*place]
    };
    for folder in starts.into_iter().flat_map(Path::ancestors) {
        let manifest = folder.join("node_modules/@angular/core/package.json");
        if Disk.is_file(&manifest) {
            return version_in(&Disk.read_text(&manifest)?)
                .ok_or(InstalledError::NoVersion(manifest));
        }
    }
    Err(InstalledError::Missing(script.into()))
}

fn version_in(manifest: &str) -> Option<AngularVersion> {
    serde_json::from_str::<serde_json::Value>(manifest).ok()?["version"].as_str()?.parse().ok()
}
