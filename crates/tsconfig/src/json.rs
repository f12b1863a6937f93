//! JSON as configuration files have it.

use std::path::Path;

use ngcast_files::FileSystem;
use serde_json::{Map, Value};

use crate::ConfigError;

/// The strings of a JSON array.
pub fn strings(list: Option<&Value>) -> impl Iterator<Item = &str> {
    list.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}

/// Reads a JSON object that may have comments and trailing commas, as a tsconfig and angular.json
/// may.
///
/// # Errors
/// If it cannot be read, or is no such object.
pub fn read_json(files: &dyn FileSystem, path: &Path) -> Result<Map<String, Value>, ConfigError> {
    let mut text = files.read_text(path)?;
    json_strip_comments::strip(&mut text)
        .map_err(|_| ConfigError::malformed(path, "a comment or a string does not end"))?;
    if text.trim().is_empty() {
        return Ok(Map::new());
    }
    serde_json::from_str(&text).map_err(|error| ConfigError::malformed(path, error))
}
