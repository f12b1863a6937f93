//! A merged tsconfig, and its options by type.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_files::{FileSystem, paths};
use serde_json::{Map, Value};

use crate::{
    ConfigError, exported_entry_points,
    extends::{self, Merged},
    roots, strings,
};

/// The `tsconfig.app.json` of `folder`, or else its `tsconfig.json`.
///
/// # Errors
/// If it has neither.
pub fn find_tsconfig(files: &dyn FileSystem, folder: &Path) -> Result<PathBuf, ConfigError> {
    let candidates = ["tsconfig.app.json", "tsconfig.json"].map(|name| folder.join(name));
    candidates
        .into_iter()
        .find(|path| files.is_file(path))
        .ok_or_else(|| ConfigError::Missing(paths::absolute(folder)))
}

/// A tsconfig with everything that it extends merged in.
#[derive(Debug, Clone, PartialEq)]
pub struct Config {
    /// The file's absolute path.
    pub path: PathBuf,
    /// `compilerOptions`. Those that name files or folders, and the targets of `paths`, are
    /// absolute.
    pub compiler_options: Map<String, Value>,
    /// `angularCompilerOptions`.
    pub angular_options: Map<String, Value>,
    /// `files`, then what `include` and `exclude` select, in TypeScript's order.
    pub root_files: Vec<PathBuf>,
    /// The tsconfigs, or their folders, that `references` lists.
    pub references: Vec<PathBuf>,
    /// Every configuration file that was read.
    pub files_read: Vec<PathBuf>,
    /// What TypeScript rejects and merging would hide, with TypeScript's codes.
    pub faults: Vec<(u32, String)>,
}

impl Config {
    /// Reads a tsconfig, or the one that [`find_tsconfig`] finds if `path` is a folder.
    ///
    /// # Errors
    /// If it or a file that it extends is missing or malformed, or if it selects no file.
    pub fn read(files: Arc<dyn FileSystem>, path: &Path) -> Result<Self, ConfigError> {
        let mut config = Self::read_even_if_empty(Arc::clone(&files), path)?;
        // A library that lists its entry points in `exports` need not select them here.
        let entries = exported_entry_points(&*files, config.folder());
        config.lead_to_sources(&entries);
        if config.root_files.is_empty() && !entries.is_empty() {
            config.root_files = entries.into_iter().map(|entry| entry.file).collect();
            config.files_read.push(config.folder().join("package.json"));
        }
        if config.root_files.is_empty() {
            let advice = if config.references.is_empty() {
                ""
            } else {
                "; name one of its `references` with -p"
            };
            let problem = format!("`files` and `include` select no TypeScript file{advice}");
            return Err(ConfigError::malformed(&config.path, problem));
        }
        Ok(config)
    }

    /// The same, but it may select no file, as one that only lists `references` does.
    ///
    /// # Errors
    /// If it or a file that it extends is missing or malformed.
    pub fn read_even_if_empty(
        files: Arc<dyn FileSystem>,
        path: &Path,
    ) -> Result<Self, ConfigError> {
        let mut path = paths::absolute(path);
        if files.is_folder(&path) {
            path = find_tsconfig(&*files, &path)?;
        }
        let merged = extends::read(&files, &path)?;
        let root_files = roots::select(&*files, &path, &merged)?;
        let Merged { compiler_options, angular_options, references, files_read, faults, .. } =
            merged;
        Ok(Self {
            path,
            compiler_options,
            angular_options,
            root_files,
            references,
            files_read,
            faults,
        })
    }

    /// The folder that holds the tsconfig.
    pub fn folder(&self) -> &Path {
        paths::folder(&self.path)
    }

    /// A member of `compilerOptions` that names a file or folder.
    pub fn path_option(&self, name: &str) -> Option<&Path> {
        self.text(name).map(Path::new)
    }

    /// A boolean member of `compilerOptions`.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.compiler_options.get(name)?.as_bool()
    }

    /// A boolean member of `angularCompilerOptions`.
    pub fn angular_flag(&self, name: &str) -> Option<bool> {
        self.angular_options.get(name)?.as_bool()
    }

    /// A member of `compilerOptions` that is a string, as it is written.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.compiler_options.get(name)?.as_str()
    }

    /// A member of `compilerOptions` whose value TypeScript reads in any letter case.
    pub fn keyword(&self, name: &str) -> Option<String> {
        self.text(name).map(str::to_ascii_lowercase)
    }

    /// The number in a `target` such as `es2022`.
    pub fn target_year(&self) -> Option<u32> {
        self.keyword("target")?.strip_prefix("es")?.parse().ok()
    }

    /// A member of `compilerOptions` that lists strings.
    pub fn strings(&self, name: &str) -> impl Iterator<Item = &str> {
        strings(self.compiler_options.get(name))
    }
}
