//! A tsconfig as users have it: with comments, `extends`, and globs that name the root files.

mod extends;
mod roots;
mod settings;
mod support;

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};
pub(crate) use settings::{Settings, TypeScriptSettings};

use crate::{ProjectError, paths};

/// The `tsconfig.app.json` of `folder`, or else its `tsconfig.json`.
///
/// # Errors
/// If it has neither.
pub fn find_tsconfig(folder: &Path) -> Result<PathBuf, ProjectError> {
    let candidates = ["tsconfig.app.json", "tsconfig.json"].map(|name| folder.join(name));
    candidates
        .into_iter()
        .find(|path| path.is_file())
        .ok_or_else(|| ProjectError::NoConfig(paths::absolute(folder)))
}

/// A tsconfig with everything that it extends merged in.
#[derive(Debug, Clone, PartialEq)]
pub struct Config {
    /// The file's absolute path.
    pub path: PathBuf,
    /// `compilerOptions`. Those that name files or folders, and the targets of `paths`, are absolute.
    pub compiler_options: Map<String, Value>,
    /// `angularCompilerOptions`.
    pub angular_options: Map<String, Value>,
    /// `files`, then what `include` and `exclude` select, in TypeScript's order.
    pub root_files: Vec<PathBuf>,
    /// Every configuration file that was read.
    pub(crate) files_read: Vec<PathBuf>,
}

impl Config {
    /// Reads a tsconfig, or the one that [`find_tsconfig`] finds if `path` is a folder.
    ///
    /// # Errors
    /// If it or a file that it extends is missing or malformed, or if it selects no file.
    pub fn read(path: &Path) -> Result<Self, ProjectError> {
        let path = paths::absolute(&if path.is_dir() { find_tsconfig(path)? } else { path.into() });
        let mut merged = extends::read(&path)?;
        let root_files = roots::select(&path, &merged)?;
        let files_read = std::mem::take(&mut merged.files_read);
        let extends::Merged { compiler_options, angular_options, .. } = merged;
        Ok(Self { path, compiler_options, angular_options, root_files, files_read })
    }

    /// The folder that holds the tsconfig.
    pub fn folder(&self) -> &Path {
        paths::folder(&self.path)
    }

    /// A member of `compilerOptions` that names a file or folder.
    pub fn path_option(&self, name: &str) -> Option<&Path> {
        self.compiler_options.get(name)?.as_str().map(Path::new)
    }

    /// A boolean member of `compilerOptions`.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.compiler_options.get(name)?.as_bool()
    }

    pub(crate) fn angular_flag(&self, name: &str) -> Option<bool> {
        self.angular_options.get(name)?.as_bool()
    }

    /// A member of `compilerOptions` whose value TypeScript reads in any letter case.
    pub(crate) fn keyword(&self, name: &str) -> Option<String> {
        self.compiler_options.get(name)?.as_str().map(str::to_ascii_lowercase)
    }

    pub(crate) fn strings(&self, name: &str) -> impl Iterator<Item = &str> {
        strings(self.compiler_options.get(name))
    }
}

/// The strings of a JSON array.
pub(crate) fn strings(list: Option<&Value>) -> impl Iterator<Item = &str> {
    list.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}

/// Reads a JSON object that may have comments and trailing commas, as a tsconfig and angular.json may.
///
/// # Errors
/// If it cannot be read, or is no such object.
pub fn read_json(path: &Path) -> Result<Map<String, Value>, ProjectError> {
    let mut text = ngcast_files::read_text(path)?;
    json_strip_comments::strip(&mut text)
        .map_err(|_| malformed(path, "a comment or a string does not end"))?;
    if text.trim().is_empty() {
        return Ok(Map::new());
    }
    serde_json::from_str(&text).map_err(|error| malformed(path, error))
}

fn malformed(path: &Path, problem: impl ToString) -> ProjectError {
    ProjectError::Config { path: path.into(), problem: problem.to_string() }
}
