//! The entry points of a library that lists its sources in the `exports` of its package.json.

use std::path::{Path, PathBuf};

use ngcast_files::{FileSystem, paths};
use serde_json::{Value, json};

use crate::{Config, read_json};

/// One of the modules that a library's users import.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EntryPoint {
    /// What they write, such as `@shop/ui/button`.
    pub specifier: String,
    /// Its source.
    pub file: PathBuf,
}

/// Those of the package.json in `folder`, the package's own name first. There are none unless its
/// `exports` lead to TypeScript, as in `{ ".": "./src/index.ts", "./a": { "default": "./a.ts" } }`.
pub fn exported_entry_points(files: &dyn FileSystem, folder: &Path) -> Vec<EntryPoint> {
    let Ok(manifest) = read_json(files, &folder.join("package.json")) else { return Vec::new() };
    let (Some(Value::String(name)), Some(exports)) =
        (manifest.get("name"), manifest.get("exports"))
    else {
        return Vec::new();
    };
    let subpaths: Vec<_> = match exports {
        Value::Object(map) if map.keys().any(|key| key.starts_with('.')) => {
            map.iter().map(|(key, value)| (key.as_str(), value)).collect()
        }
        only => vec![(".", only)],
    };
    let mut entries = Vec::new();
    for (key, value) in subpaths {
        let Some(target) = default_target(value) else { continue };
        let is_source = [".ts", ".mts"]
            .iter()
            .any(|ending| target.strip_suffix(ending).is_some_and(|stem| !stem.ends_with(".d")));
        if is_source && !key.contains('*') {
            let subpath = key.strip_prefix('.').unwrap_or(key).trim_end_matches('/');
            let file = paths::join(folder, target);
            entries.push(EntryPoint { specifier: format!("{name}{subpath}"), file });
        }
    }
    entries.sort_by(|one, other| one.specifier.cmp(&other.specifier));
    entries
}

fn default_target(value: &Value) -> Option<&str> {
    match value {
        Value::Array(choices) => choices.iter().find_map(default_target),
        Value::Object(conditions) => default_target(conditions.get("default")?),
        _ => value.as_str(),
    }
}

impl Config {
    /// Makes each entry point's name lead to its source, and not to the last build.
    pub fn lead_to_sources(&mut self, entries: &[EntryPoint]) {
        for EntryPoint { specifier, file } in entries {
            let aliases = self.compiler_options.entry("paths").or_insert(Value::Null);
            if !aliases.is_object() {
                *aliases = json!({});
            }
            aliases[specifier] = json!([file.to_string_lossy()]);
        }
    }
}
