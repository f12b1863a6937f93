//! The namespace tree: packages, their files and the exports of those. A file is read when it is first named.

mod globals;
mod lookup;
mod program;
mod resolver;

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

pub(crate) use globals::Globals;
pub(crate) use lookup::{Existence, Symbol};
use ngcast_diagnostics::{Code, Diagnostic, SmolStr, TextRange};
use ngcast_files::{FileError, SourceFile};
pub(crate) use program::MISSING_MODULE;
use resolver::Resolver;
use rustc_hash::FxHashMap;

use crate::{
    Config, Options,
    cache::Cache,
    paths,
    syntax::{Class, ClassId, Module, ModuleId},
};

/// Every file that was named, with what has been found out about it.
pub(crate) struct Namespace {
    /// The tsconfig's.
    folder: PathBuf,
    files: boxcar::Vec<File>,
    /// `None` for a path that is no file.
    ids: Cache<OsString, Option<ModuleId>>,
    resources: Cache<OsString, Result<Arc<SourceFile>, Arc<FileError>>>,
    resolver: Resolver,
    standard: OnceLock<globals::StandardNames>,
    replacements: FxHashMap<PathBuf, PathBuf>,
}

struct File {
    path: PathBuf,
    is_installed: bool,
    module: OnceLock<Module>,
    links: Links,
}

/// What depends on other files, and is forgotten when any of them changes.
#[derive(Default)]
struct Links {
    /// The file that each request names.
    targets: OnceLock<Box<[OnceLock<Option<ModuleId>>]>>,
    /// The file that gives each name which `export *` passes on.
    starred: OnceLock<FxHashMap<SmolStr, ModuleId>>,
    /// A name under which each class is exported.
    class_names: OnceLock<FxHashMap<ClassId, SmolStr>>,
}

impl Namespace {
    pub(crate) fn new(config: &Config, options: &Options) -> Self {
        let pairs = options.file_replacements.iter();
        Self {
            folder: config.folder().into(),
            files: boxcar::Vec::new(),
            ids: Cache::default(),
            resources: Cache::default(),
            resolver: Resolver::new(config),
            standard: OnceLock::new(),
            replacements: pairs
                .map(|(old, new)| (paths::absolute(old), paths::absolute(new)))
                .collect(),
        }
    }

    /// The id of the file at `path`, if there is one.
    pub(crate) fn file(&self, path: &Path) -> Option<ModuleId> {
        self.ids.get_or_insert(path.as_os_str(), || {
            let file = || File {
                path: path.into(),
                is_installed: paths::is_installed(&self.folder, path),
                module: OnceLock::new(),
                links: Links::default(),
            };
            path.is_file().then(|| ModuleId(self.files.push(file()) as u32))
        })
    }

    /// The id of `path`, if it has been named.
    pub(crate) fn known_file(&self, path: &Path) -> Option<ModuleId> {
        self.ids.get(path.as_os_str()).flatten()
    }

    pub(crate) fn path(&self, id: ModuleId) -> &Path {
        &self.files[id.0 as usize].path
    }

    pub(crate) fn is_installed(&self, id: ModuleId) -> bool {
        self.files[id.0 as usize].is_installed
    }

    pub(crate) fn module(&self, id: ModuleId) -> &Module {
        let File { path, module, .. } = &self.files[id.0 as usize];
        module.get_or_init(|| match self.read(path) {
            Ok(source) if is_data(path) => Module::empty(id, source, Vec::new()),
            Ok(source) => Module::parse(id, source),
            Err(error) => {
                let code = if error.is_bad_content() { Code::NOT_TEXT } else { Code::UNREADABLE };
                let diagnostic = Diagnostic::error(code, TextRange::default(), error.to_string());
                Module::empty(id, SourceFile::new(path, ""), vec![diagnostic])
            }
        })
    }

    pub(crate) fn class(&self, id: ClassId) -> &Class {
        &self.module(id.module).classes[id.index as usize]
    }

    /// A template or a stylesheet.
    pub(crate) fn resource(&self, path: &Path) -> Result<Arc<SourceFile>, Arc<FileError>> {
        self.resources.get_or_insert(path.as_os_str(), || self.read(path).map_err(Arc::new))
    }

    /// The path from which the text of `path` is read.
    pub(crate) fn replacement<'a>(&'a self, path: &'a Path) -> &'a Path {
        self.replacements.get(path).map_or(path, PathBuf::as_path)
    }

    fn read(&self, path: &Path) -> Result<Arc<SourceFile>, FileError> {
        Ok(SourceFile::new(path, ngcast_files::read_text(self.replacement(path))?))
    }

    /// The file that a request of `module` names.
    pub(crate) fn target(&self, module: &Module, request: usize) -> Option<ModuleId> {
        let targets = self
            .links(module.id)
            .targets
            .get_or_init(|| module.requests.iter().map(|_| OnceLock::new()).collect());
        *targets[request]
            .get_or_init(|| self.resolve(module.source.path(), &module.requests[request].specifier))
    }

    fn links(&self, id: ModuleId) -> &Links {
        &self.files[id.0 as usize].links
    }

    /// Forgets the text of `path`, and says what it was to the program.
    pub(crate) fn forget(&mut self, path: &Path) -> Forgotten {
        let replaced =
            self.replacements.iter().find(|(_, new)| *new == path).map(|(old, _)| old.clone());
        let path = replaced.as_deref().unwrap_or(path);
        let was_resource = self.resources.entries().remove(path.as_os_str()).is_some();
        let known = self.ids.get(path.as_os_str());
        let old = known.flatten().and_then(|id| self.files.get_mut(id.0 as usize)?.module.take());
        match (known, path.is_file()) {
            (Some(Some(_)), true) => {
                old.map_or(Forgotten::Nothing, |old| Forgotten::Module(Box::new(old)))
            }
            (None, true) if was_resource => Forgotten::Resource,
            (Some(None), false) => Forgotten::Nothing,
            (None, _) if !was_resource => Forgotten::Nothing,
            _ => {
                self.ids.entries().remove(path.as_os_str());
                Forgotten::Presence
            }
        }
    }

    /// Forgets what each file leads to.
    pub(crate) fn forget_links(&mut self) {
        for index in 0..self.files.count() {
            self.files.get_mut(index).into_iter().for_each(|file| file.links = Links::default());
        }
    }

    /// Forgets which files are missing and where specifiers lead, after files came or went.
    pub(crate) fn forget_resolutions(&mut self, config: &Config) {
        self.ids.entries().retain(|_, id| id.is_some());
        self.resolver = Resolver::new(config);
    }
}

/// What a changed path was.
pub(crate) enum Forgotten {
    /// A file of code, as it was before.
    Module(Box<Module>),
    /// A template or a stylesheet.
    Resource,
    /// A file that was read and is gone, or that was looked for and has come.
    Presence,
    /// Nothing that the passes have read.
    Nothing,
}

/// Whether a module is JSON, and so is copied.
pub(crate) fn is_data(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "json")
}
