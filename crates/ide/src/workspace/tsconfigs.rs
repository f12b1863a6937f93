//! Which tsconfigs a file may belong to, in a CLI workspace, an Nx workspace or a plain folder.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_files::{FileKind, FileSystem, Overlay, paths};
use ngcast_project::{Config, read_json, read_targets};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::is_script;
use crate::location::is_spec;

/// The files that mark the root of a workspace.
const ROOT_MARKS: [&str; 2] = ["angular.json", "nx.json"];

/// The names that the CLI and Nx give to what they build.
const BUILT: [&str; 2] = ["tsconfig.app.json", "tsconfig.lib.json"];

const NOT_SOURCES: [&str; 4] = ["node_modules", "dist", "out-tsc", "coverage"];

pub(super) struct Tsconfigs {
    files: Arc<Overlay>,
    /// By folder, the tsconfigs that it has or names.
    named: FxHashMap<PathBuf, Vec<PathBuf>>,
    /// By tsconfig, the files that `files` and `include` select.
    roots: FxHashMap<PathBuf, FxHashSet<PathBuf>>,
    /// By the root of a workspace, its sources and templates.
    below: FxHashMap<PathBuf, Vec<PathBuf>>,
}

impl Tsconfigs {
    pub(super) fn new(files: Arc<Overlay>) -> Self {
        let (named, roots, below) = Default::default();
        Self { files, named, roots, below }
    }

    pub(super) fn forget(&mut self) {
        self.named.clear();
        self.roots.clear();
        self.below.clear();
    }

    pub(super) fn root_of(&self, file: &Path) -> Option<PathBuf> {
        let has = |folder: &Path, name: &str| self.files.is_file(&folder.join(name));
        let mut outermost = None;
        for folder in file.ancestors().skip(1) {
            if ROOT_MARKS.iter().any(|mark| has(folder, mark)) {
                return Some(folder.into());
            }
            if BUILT.iter().chain(&["tsconfig.json"]).any(|name| has(folder, name)) {
                outermost = Some(folder.into());
            }
        }
        outermost
    }

    /// The tsconfigs to try for a file, best first: nearer ones before farther ones, and those of
    /// a build before those of tests.
    pub(super) fn candidates(&mut self, file: &Path) -> Vec<PathBuf> {
        let Some(root) = self.root_of(file) else { return Vec::new() };
        if paths::is_installed(&root, file) {
            return Vec::new();
        }
        let mut found = Vec::new();
        for folder in file.ancestors().skip(1).take_while(|it| it.starts_with(&root)) {
            if !self.named.contains_key(folder) {
                self.named.insert(folder.into(), self.named_in(folder));
            }
            for tsconfig in &self.named[folder] {
                if !found.contains(tsconfig) {
                    found.push(tsconfig.clone());
                }
            }
        }
        // A workspace names all its projects, and those in other folders seldom reach this file.
        found.sort_by_key(|tsconfig| !file.starts_with(paths::folder(tsconfig)));
        // Nothing imports a spec, so only a tsconfig that lists it can hold it.
        if is_spec(file) {
            found.retain(|tsconfig| self.roots(tsconfig).contains(file));
        }
        found.retain(|tsconfig| !self.is_solution(tsconfig));
        found
    }

    /// Of the tsconfigs that list a source themselves, the one that lists most.
    pub(super) fn widest_listing(&mut self, file: &Path) -> Option<PathBuf> {
        let mut listing = self.candidates(file);
        listing.retain(|tsconfig| self.roots(tsconfig).contains(file));
        listing.into_iter().max_by_key(|tsconfig| self.roots(tsconfig).len())
    }

    /// The sources and templates in a folder and below it.
    pub(super) fn files_below(&mut self, root: &Path) -> Vec<PathBuf> {
        if !self.below.contains_key(root) {
            self.below.insert(root.into(), self.walk(root));
        }
        self.below[root].clone()
    }

    fn walk(&self, root: &Path) -> Vec<PathBuf> {
        let (mut found, mut folders) = (Vec::new(), vec![root.to_path_buf()]);
        while let Some(folder) = folders.pop() {
            for (name, kind) in self.files.list(&folder) {
                let path = folder.join(&name);
                let name = name.to_string_lossy();
                match kind {
                    _ if name.starts_with('.') || NOT_SOURCES.contains(&&*name) => {}
                    FileKind::Folder => folders.push(path),
                    FileKind::File if is_script(&path) || name.ends_with(".html") => {
                        found.push(path);
                    }
                    _ => {}
                }
            }
        }
        found.sort();
        found
    }

    /// Whether it only lists others: `{"files": [], "references": [...]}`.
    fn is_solution(&self, tsconfig: &Path) -> bool {
        let json = self.json(tsconfig);
        let is_empty = |key: &str| json[key].as_array().is_none_or(Vec::is_empty);
        (json["files"].is_array() || json["include"].is_array())
            && is_empty("files")
            && is_empty("include")
    }

    fn roots(&mut self, tsconfig: &Path) -> &FxHashSet<PathBuf> {
        self.roots.entry(tsconfig.into()).or_insert_with(|| {
            let config = Config::read(self.files.clone(), tsconfig);
            config.map(|it| FxHashSet::from_iter(it.root_files)).unwrap_or_default()
        })
    }

    fn named_in(&self, folder: &Path) -> Vec<PathBuf> {
        let (mut built, mut others) = (Vec::new(), Vec::new());
        // Nx writes paths from the root of the workspace, wherever the project.json is.
        let nx_base = self.root_of(&folder.join("project.json")).unwrap_or_else(|| folder.into());
        for (name, base) in [("angular.json", folder), ("project.json", &nx_base)] {
            for target in read_targets(&*self.files, &folder.join(name)).unwrap_or_default() {
                let list = if target.name == "build" { &mut built } else { &mut others };
                for configuration in [None].into_iter().chain(target.configurations().map(Some)) {
                    let options = Value::from(target.options(configuration));
                    list.extend(options["tsConfig"].as_str().map(|it| paths::join(base, it)));
                }
            }
        }
        built.extend(BUILT.map(|name| folder.join(name)));
        let own = folder.join("tsconfig.json");
        self.add_references(&own, &mut others);
        others.extend([folder.join("tsconfig.spec.json"), own]);
        built.append(&mut others);
        built.retain(|path| self.files.is_file(path));
        built
    }

    fn add_references(&self, tsconfig: &Path, found: &mut Vec<PathBuf>) {
        for reference in self.json(tsconfig)["references"].as_array().into_iter().flatten() {
            let Some(path) = reference["path"].as_str() else { continue };
            let mut path = paths::join(paths::folder(tsconfig), path);
            if self.files.is_folder(&path) {
                path.push("tsconfig.json");
            }
            if !found.contains(&path) {
                found.push(path.clone());
                self.add_references(&path, found);
            }
        }
    }

    /// Null if the file is missing or malformed. A project that needs it says so when it opens.
    fn json(&self, path: &Path) -> Value {
        read_json(&*self.files, path).map(Value::from).unwrap_or_default()
    }
}
