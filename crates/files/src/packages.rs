//! What an installed package says about itself.

use std::path::Path;

use serde_json::Value;

use crate::{FileError, FileSystem};

/// The `version` in a `package.json`, if that is JSON and has one.
///
/// # Errors
/// If the file cannot be read.
pub fn manifest_version(
    files: &dyn FileSystem,
    manifest: &Path,
) -> Result<Option<String>, FileError> {
    let fields: Value = serde_json::from_str(&files.read_text(manifest)?).unwrap_or_default();
    Ok(fields["version"].as_str().map(String::from))
}
