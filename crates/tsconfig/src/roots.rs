//! The root files: `files`, then what `include` matches and `exclude` does not.

use std::path::{Path, PathBuf};

use globset::{Glob, GlobBuilder, GlobSet};
use indexmap::IndexSet;
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

use super::{extends::Merged, malformed};
use crate::{ProjectError, paths};

/// No wildcard enters these, nor a name that begins with a dot.
const PACKAGE_FOLDERS: [&str; 3] = ["node_modules", "bower_components", "jspm_packages"];

pub(super) fn select(config: &Path, merged: &Merged) -> Result<Vec<PathBuf>, ProjectError> {
    let mut roots: IndexSet<PathBuf> = merged.files.iter().flatten().cloned().collect();
    if let Some(missing) = roots.iter().find(|file| !file.is_file()) {
        return Err(malformed(
            config,
            format!("`files` lists {}, which does not exist", missing.display()),
        ));
    }
    let everything = [paths::folder(config).join("**/*")];
    let include =
        merged.include.as_deref().unwrap_or(if merged.files.is_some() { &[] } else { &everything });
    let excluded = exclusions(merged).map_err(|error| malformed(config, error))?;
    let allow_js = merged.compiler_options.get("allowJs") == Some(&Value::Bool(true));
    for pattern in include {
        let found = matches(pattern, &excluded, |file| is_source(file, allow_js));
        roots.extend(found.map_err(|error| malformed(config, error))?);
    }
    if roots.is_empty() {
        let advice =
            if merged.has_references { "; name one of its `references` with -p" } else { "" };
        return Err(malformed(
            config,
            format!("`files` and `include` select no TypeScript file{advice}"),
        ));
    }
    Ok(roots.into_iter().collect())
}

fn exclusions(merged: &Merged) -> Result<GlobSet, globset::Error> {
    let outputs = ["outDir", "declarationDir"]
        .iter()
        .filter_map(|name| merged.compiler_options.get(*name)?.as_str());
    let patterns = merged.exclude.clone().unwrap_or_else(|| outputs.map(PathBuf::from).collect());
    let globs = patterns.iter().flat_map(|pattern| [glob(pattern), glob(&pattern.join("**"))]);
    GlobSet::new(globs.collect::<Result<Vec<_>, _>>()?)
}

/// Only `*`, `?` and `**` are special to TypeScript.
fn glob(pattern: &Path) -> Result<Glob, globset::Error> {
    let escape =
        |letter: char| if "[]{}".contains(letter) { format!("[{letter}]") } else { letter.into() };
    let text: String = pattern.to_string_lossy().chars().map(escape).collect();
    GlobBuilder::new(&text).literal_separator(true).build()
}

/// The files that match, each folder's own before those of its subfolders.
fn matches(
    pattern: &Path,
    excluded: &GlobSet,
    is_wanted: impl Fn(&Path) -> bool,
) -> Result<Vec<PathBuf>, globset::Error> {
    let is_wild = |part: &Path| part.to_string_lossy().contains(['*', '?']);
    let names_folder =
        pattern.file_name().is_none_or(|name| !name.to_string_lossy().contains(['.', '*', '?']));
    let pattern = if names_folder { pattern.join("**/*") } else { pattern.into() };
    let base = pattern.ancestors().find(|above| !is_wild(above)).unwrap_or(&pattern);
    let matcher = glob(&pattern)?.compile_matcher();
    let is_open = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let hidden =
            entry.depth() > 0 && (name.starts_with('.') || PACKAGE_FOLDERS.contains(&&*name));
        !(hidden || entry.file_type().is_dir() && excluded.is_match(entry.path()))
    };
    let is_folder = |entry: &DirEntry| {
        entry.file_type().is_dir() || entry.path_is_symlink() && entry.path().is_dir()
    };
    let walk = WalkDir::new(base).follow_links(true).sort_by(move |left, right| {
        (is_folder(left), left.path().as_os_str())
            .cmp(&(is_folder(right), right.path().as_os_str()))
    });
    let entries = walk.into_iter().filter_entry(is_open).flatten();
    let files = entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path);
    Ok(files
        .filter(|file| is_wanted(file) && matcher.is_match(file) && !excluded.is_match(file))
        .collect())
}

/// A `.d.ts` or `.js` beside a `.ts` of the same name is taken for its output.
fn is_source(file: &Path, allow_js: bool) -> bool {
    let name = file.to_string_lossy();
    let is_output = [".d.ts", ".js"].iter().filter_map(|ending| name.strip_suffix(ending));
    let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    (ends(&[".ts", ".tsx", ".mts", ".cts"]) || allow_js && ends(&[".js", ".mjs"]))
        && !is_output.into_iter().any(|stem| Path::new(&format!("{stem}.ts")).is_file())
}
