//! The namespace tree: packages, their files and the exports of those. A file is read when it is
//! first named.

mod ambient;
mod forwarding;
mod globals;
mod lookup;
pub(crate) mod merged;
mod reach;
mod resolver;
mod spelling;

use std::{
    borrow::Cow,
    ffi::OsString,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use ngcast_diagnostics::{Code, Diagnostic, SmolStr, TextRange};
use ngcast_files::{FileDiagnostic, FileError, FileSystem, SourceFile, paths};
use ngcast_tsconfig::Config;
use resolver::Resolver;
use rustc_hash::FxHashMap;

use crate::{
    Fault,
    cache::Cache,
    syntax::{Class, ClassId, Framework, Module, ModuleId},
};

pub use globals::Globals;
pub use lookup::{Existence, Symbol};
pub use reach::MISSING_MODULE;

/// Every file that was named, with what has been found out about it.
pub struct Namespace {
    file_system: Arc<dyn FileSystem>,
    framework: Framework,
    /// The tsconfig's.
    folder: PathBuf,
    files: boxcar::Vec<File>,
    /// `None` for a path that is no file.
    ids: Cache<OsString, Option<ModuleId>>,
    resources: Cache<OsString, Result<Arc<SourceFile>, Arc<FileError>>>,
    resolver: Resolver,
    spellings: spelling::Spellings,
    type_packages: ambient::TypePackages,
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
    /// Each of the `replacements` is a file, and the file whose text is read in its place.
    pub fn new(
        file_system: Arc<dyn FileSystem>,
        config: &Config,
        replacements: &[(PathBuf, PathBuf)],
        framework: Framework,
    ) -> Self {
        let pairs = replacements.iter();
        Self {
            folder: config.folder().into(),
            files: boxcar::Vec::new(),
            ids: Cache::default(),
            resources: Cache::default(),
            resolver: Resolver::new(&file_system, config),
            file_system,
            framework,
            spellings: spelling::Spellings::default(),
            type_packages: ambient::TypePackages::new(config),
            standard: OnceLock::new(),
            replacements: pairs
                .map(|(old, new)| (paths::absolute(old), paths::absolute(new)))
                .collect(),
        }
    }

    /// What it reads from.
    pub fn file_system(&self) -> &dyn FileSystem {
        &*self.file_system
    }

    /// Places a diagnostic in a source.
    pub fn fault(&self, module: ModuleId, diagnostic: Diagnostic) -> Fault {
        (module, FileDiagnostic::new(&self.module(module).source, diagnostic))
    }

    /// The id of the file at `path`, if there is one.
    pub fn file(&self, path: &Path) -> Option<ModuleId> {
        let path = &*self.spelled(path);
        self.ids.get_or_insert(path.as_os_str(), || {
            let file = || File {
                path: path.into(),
                is_installed: paths::is_installed(&self.folder, path),
                module: OnceLock::new(),
                links: Links::default(),
            };
            self.file_system.is_file(path).then(|| ModuleId(self.files.push(file()) as u32))
        })
    }

    /// The id of `path`, if it has been named.
    pub fn known_file(&self, path: &Path) -> Option<ModuleId> {
        self.ids.get(self.spelled(path).as_os_str()).flatten()
    }

    /// A file has one id, whichever slashes and letter case lead to it.
    fn spelled<'p>(&self, path: &'p Path) -> Cow<'p, Path> {
        self.spellings.correct(self.file_system(), &self.folder, paths::uniform(path))
    }

    /// The path of a file.
    pub fn path(&self, id: ModuleId) -> &Path {
        &self.files[id.0 as usize].path
    }

    /// Whether a file lies in an installed package.
    pub fn is_installed(&self, id: ModuleId) -> bool {
        self.files[id.0 as usize].is_installed
    }

    /// A file, which is read and parsed the first time.
    pub fn module(&self, id: ModuleId) -> &Module {
        let File { path, module, .. } = &self.files[id.0 as usize];
        module.get_or_init(|| match self.read(path) {
            Ok(source) if is_data(path) => Module::empty(id, source, Vec::new()),
            Ok(source) => Module::parse(id, source, self.framework),
            Err(error) => {
                let code = if error.is_bad_content() { Code::NOT_TEXT } else { Code::UNREADABLE };
                let diagnostic = Diagnostic::error(code, TextRange::default(), error.to_string());
                Module::empty(id, SourceFile::new(path, ""), vec![diagnostic])
            }
        })
    }

    /// Why some declaration files that were needed count as empty: they are no text, or pass a limit.
    pub fn unreadable_declarations(&self) -> impl Iterator<Item = FileDiagnostic> {
        let read = self.files.iter().filter_map(|(_, file)| file.module.get());
        read.filter(|module| self.is_installed(module.id)).flat_map(|module| {
            let causes = [Code::NOT_TEXT, Code::UNREADABLE, Code::LIMIT];
            let found = module.diagnostics.iter().filter(move |it| causes.contains(&it.code));
            found.map(|it| FileDiagnostic::new(&module.source, it.clone()))
        })
    }

    /// A class, as it is written.
    pub fn class(&self, id: ClassId) -> &Class {
        &self.module(id.module).classes[id.index as usize]
    }

    /// The text that was read for `path`, as a source or as a resource, if any was.
    pub fn known_text(&self, path: &Path) -> Option<Arc<SourceFile>> {
        if self.replacement(path) != path {
            return None;
        }
        match self.known_file(path) {
            Some(id) => Some(Arc::clone(&self.files[id.0 as usize].module.get()?.source)),
            None => self.resources.get(self.spelled(path).as_os_str())?.ok(),
        }
    }

    /// A template or a stylesheet.
    pub fn resource(&self, path: &Path) -> Result<Arc<SourceFile>, Arc<FileError>> {
        let path = &*self.spelled(path);
        self.resources.get_or_insert(path.as_os_str(), || self.read(path).map_err(Arc::new))
    }

    /// The path from which the text of `path` is read.
    pub fn replacement<'a>(&'a self, path: &'a Path) -> &'a Path {
        self.replacements.get(path).map_or(path, PathBuf::as_path)
    }

    fn read(&self, path: &Path) -> Result<Arc<SourceFile>, FileError> {
        let origin = self.replacement(path);
        let text = self.file_system.read_text(origin)?;
        if !self.replacements.is_empty() && forwarding::is_forwarded(path, origin) {
            return Ok(SourceFile::new(path, forwarding::forwarding_text(path, origin, &text)));
        }
        Ok(SourceFile::new(path, text))
    }

    /// The file that a request of `module` names.
    pub fn target(&self, module: &Module, request: usize) -> Option<ModuleId> {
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
    pub fn forget(&mut self, path: &Path) -> Forgotten {
        let mut pairs = self.replacements.iter();
        let replaced = pairs
            .find(|(old, new)| *new == path && !forwarding::is_forwarded(old, new))
            .map(|(old, _)| old.clone());
        let path = replaced.as_deref().unwrap_or(path);
        let was_resource = self.resources.entries().remove(path.as_os_str()).is_some();
        let known = self.ids.get(path.as_os_str());
        let old = known.flatten().and_then(|id| self.files.get_mut(id.0 as usize)?.module.take());
        match (known, self.file_system.is_file(path)) {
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
    pub fn forget_links(&mut self) {
        for index in 0..self.files.count() {
            self.files.get_mut(index).into_iter().for_each(|file| file.links = Links::default());
        }
    }

    /// Forgets which files are missing and where specifiers lead, after files came or went.
    pub fn forget_resolutions(&mut self, config: &Config) {
        self.ids.entries().retain(|_, id| id.is_some());
        self.spellings = spelling::Spellings::default();
        self.resolver = Resolver::new(&self.file_system, config);
    }
}

/// What a changed path was.
pub enum Forgotten {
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
pub fn is_data(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "json")
}
