//! What files declare for others without being imported: globals, and the blocks of
//! `declare module`.
//!
//! Any file of TypeScript's program may do so, libraries included. Reading all of those would cost
//! more than the rest of a build, so a search widens its [`Circle`] only while it finds nothing.

use std::path::{Path, PathBuf};

use ngcast_diagnostics::SmolStr;
use ngcast_tsconfig::Config;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Namespace;
use crate::syntax::{Module, ModuleId};

/// Some of the files of TypeScript's program. Each circle holds those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Circle {
    /// The project's own.
    Own,
    /// The packages that `types` or `/// <reference types>` names.
    TypePackages,
    /// All that any of them imports.
    Libraries,
}

/// A scope of a file.
pub(crate) type BlockId = (ModuleId, usize);

/// The ambient declarations of one circle.
#[derive(Default)]
pub(crate) struct Ambient {
    /// The blocks that declare each global name.
    pub names: FxHashMap<SmolStr, Vec<BlockId>>,
    /// The files that have `export as namespace`, by that name.
    pub global_modules: FxHashMap<SmolStr, ModuleId>,
    /// The blocks of `declare module './file'`, by that file.
    pub augmentations: FxHashMap<ModuleId, Vec<BlockId>>,
    /// The other blocks of `declare module`, by their name, which may hold a `*`.
    modules: FxHashMap<SmolStr, Vec<BlockId>>,
}

impl Ambient {
    pub(crate) fn new(namespace: &Namespace, files: &[ModuleId]) -> Self {
        let mut all = Self::default();
        for module in files.iter().map(|&id| namespace.module(id)) {
            for scope in module.global_blocks() {
                for name in module.scopes[scope].names.keys() {
                    all.names.entry(name.clone()).or_default().push((module.id, scope));
                }
            }
            if let Some(name) = &module.ambient.global_name {
                all.global_modules.insert(name.clone(), module.id);
            }
            for (name, scope) in &module.ambient.modules {
                let blocks = match namespace.augmented_file(module, name) {
                    Some(file) => all.augmentations.entry(file).or_default(),
                    None => all.modules.entry(name.clone()).or_default(),
                };
                blocks.push((module.id, *scope));
            }
        }
        all
    }

    /// The blocks that declare the module `specifier`: by that name, or else by the pattern with
    /// the longest start.
    pub(crate) fn module(&self, specifier: &str) -> &[BlockId] {
        if let Some(blocks) = self.modules.get(specifier) {
            return blocks;
        }
        let matching = self.modules.iter().filter_map(|(pattern, blocks)| {
            let (start, end) = pattern.split_once('*')?;
            specifier.strip_prefix(start)?.strip_suffix(end)?;
            Some(((start.len(), end.len()), blocks))
        });
        matching.max_by_key(|&(lengths, _)| lengths).map_or(&[], |(_, blocks)| blocks)
    }
}

/// The options `types` and `typeRoots`.
pub(super) struct TypePackages {
    /// `*` stands for every package in the roots.
    names: Vec<String>,
    roots: Vec<PathBuf>,
}

impl TypePackages {
    pub(super) fn new(config: &Config) -> Self {
        let is_set = |option| config.compiler_options.contains_key(option);
        let mut names: Vec<_> = config.strings("types").map(String::from).collect();
        // TypeScript 6 takes none by default, but then a program that needs one does not pass its
        // check.
        if !is_set("types") {
            names.push("*".into());
        }
        let mut roots: Vec<_> =
            config.strings("typeRoots").map(|it| config.folder().join(it)).collect();
        if !is_set("typeRoots") {
            roots.extend(config.folder().ancestors().map(|it| it.join("node_modules/@types")));
        }
        Self { names, roots }
    }
}

impl Namespace {
    /// The file that `declare module 'name'` in `module` adds to. In a script it declares a new
    /// module.
    pub(crate) fn augmented_file(&self, module: &Module, name: &str) -> Option<ModuleId> {
        if module.is_script { None } else { self.resolve(module.source.path(), name) }
    }

    /// The files of a circle, given the project's `own`. It reads them.
    pub(crate) fn files_in(&self, circle: Circle, own: &[ModuleId]) -> Vec<ModuleId> {
        let mut files = own.to_vec();
        if circle == Circle::Own {
            return files;
        }
        let mut seen: FxHashSet<_> = own.iter().copied().collect();
        files.extend(self.listed_type_packages().into_iter().filter(|&id| seen.insert(id)));
        let mut next = 0;
        while let Some(&id) = files.get(next) {
            let module = self.module(id);
            let references = module.ambient.type_references.iter();
            let mut named: Vec<_> = references
                .filter_map(|name| self.type_package(module.source.path(), name))
                .collect();
            if circle == Circle::Libraries || next >= own.len() {
                named.extend(self.named_files(module));
            }
            files.extend(named.into_iter().filter(|&id| seen.insert(id)));
            next += 1;
        }
        files
    }

    fn listed_type_packages(&self) -> Vec<ModuleId> {
        let TypePackages { names, roots } = &self.type_packages;
        let mut names = names.clone();
        if names.iter().any(|name| name == "*") {
            for root in roots {
                let entries = self.file_system().list(root);
                names.extend(entries.iter().map(|(name, _)| name.to_string_lossy().into_owned()));
            }
        }
        let tsconfig = self.folder.join("tsconfig.json");
        names.iter().filter_map(|name| self.type_package(&tsconfig, name)).collect()
    }

    fn type_package(&self, from: &Path, name: &str) -> Option<ModuleId> {
        let in_root = |root: &PathBuf| self.resolve(&root.join("index.d.ts"), &format!("./{name}"));
        self.type_packages.roots.iter().find_map(in_root).or_else(|| self.resolve(from, name))
    }
}
