//! The root files: `files`, then what `include` matches and `exclude` does not.

use std::path::{Path, PathBuf};

use globset::{Glob, GlobBuilder, GlobSet};
use indexmap::IndexSet;
use ngcast_files::{FileKind, FileSystem, paths};
use serde_json::Value;

use crate::{ConfigError, extends::Merged};

/// No wildcard enters these, nor a name that begins with a dot.
const PACKAGE_FOLDERS: [&str; 3] = ["node_modules", "bower_components", "jspm_packages"];

pub(crate) fn select(
    files: &dyn FileSystem,
    config: &Path,
    merged: &Merged,
) -> Result<Vec<PathBuf>, ConfigError> {
    let mut roots: IndexSet<PathBuf> = merged.files.iter().flatten().cloned().collect();
    if let Some(missing) = roots.iter().find(|file| !files.is_file(file)) {
        return Err(ConfigError::malformed(
            config,
            format!("`files` lists {}, which does not exist", missing.display()),
        ));
    }
    let everything = [paths::folder(config).join("**/*")];
    let include =
        merged.include.as_deref().unwrap_or(if merged.files.is_some() { &[] } else { &everything });
    let excluded = exclusions(merged).map_err(|error| ConfigError::malformed(config, error))?;
    let allow_js = merged.compiler_options.get("allowJs") == Some(&Value::Bool(true));
    for pattern in include {
        let found = matches(files, pattern, &excluded, |file| is_source(files, file, allow_js));
        roots.extend(found.map_err(|error| ConfigError::malformed(config, error))?);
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
    let text: String = paths::with_slashes(pattern).chars().map(escape).collect();
    GlobBuilder::new(&text).literal_separator(true).build()
}

/// The files that match, each folder's own before those of its subfolders.
fn matches(
    files: &dyn FileSystem,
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
    let mut walk = Walk { files, excluded, open_links: Vec::new(), found: Vec::new() };
    if files.is_file(base) {
        walk.found.push(base.into());
    } else {
        walk.folder(base);
    }
    walk.found.retain(|file| is_wanted(file) && matcher.is_match(file) && !excluded.is_match(file));
    Ok(walk.found)
}

/// Lists the files below a folder that a wildcard can reach.
struct Walk<'a> {
    files: &'a dyn FileSystem,
    excluded: &'a GlobSet,
    /// The real paths of the folders that hold the links which were followed to get here.
    open_links: Vec<PathBuf>,
    found: Vec<PathBuf>,
}

impl Walk<'_> {
    fn folder(&mut self, folder: &Path) {
        if self.excluded.is_match(folder) {
            return;
        }
        let mut entries = self.files.list(folder);
        entries.sort_unstable_by(|left, right| left.0.cmp(&right.0));
        let mut subfolders = Vec::new();
        for (name, own_kind) in entries {
            let text = name.to_string_lossy();
            if text.starts_with('.') || PACKAGE_FOLDERS.contains(&&*text) {
                continue;
            }
            let (path, is_link) = (folder.join(name), own_kind == FileKind::Link);
            match if is_link { self.files.kind(&path) } else { Some(own_kind) } {
                Some(FileKind::File) => self.found.push(path),
                Some(_) => subfolders.push((path, is_link)),
                None => {}
            }
        }
        for (path, is_link) in subfolders {
            if is_link { self.linked_folder(&path) } else { self.folder(&path) }
        }
    }

    /// Follows a link, unless it leads back to where the walk is, as `src/all -> ..` does.
    fn linked_folder(&mut self, link: &Path) {
        let real = [paths::folder(link), link].map(|path| self.files.real_path(path));
        let [Ok(holder), Ok(target)] = real else { return };
        self.open_links.push(holder);
        if !self.open_links.iter().any(|open| open.starts_with(&target)) {
            self.folder(link);
        }
        self.open_links.pop();
    }
}

/// A `.d.ts` or `.js` beside a `.ts` of the same name is taken for its output.
fn is_source(files: &dyn FileSystem, file: &Path, allow_js: bool) -> bool {
    let name = file.to_string_lossy();
    let is_output = [".d.ts", ".js"].iter().filter_map(|ending| name.strip_suffix(ending));
    let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    (ends(&[".ts", ".tsx", ".mts", ".cts"]) || allow_js && ends(&[".js", ".mjs"]))
        && !is_output.into_iter().any(|stem| files.is_file(Path::new(&format!("{stem}.ts"))))
}
