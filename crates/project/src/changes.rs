//! Brings a project up to date after files change.
//!
//! Unchanged files are not read or parsed again, and a template is compiled again only if its text or the directives
//! in its scope differ. What lies between is cheap, so it is redone and compared.

use std::path::{Path, PathBuf};

use ngcast_diagnostics::SmolStr;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Config, Project, ProjectError,
    comparison::Comparison,
    emit::component_id,
    namespace::Forgotten,
    passes::Start,
    paths,
    syntax::{ClassId, Module, ModuleId},
};

/// The outputs that an update has affected.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Changes {
    /// The sources whose output differs, or is new.
    pub modules: Vec<PathBuf>,
    /// The components of which only the template or the styles differ. Their sources' outputs differ too, but are not
    /// among the `modules`.
    pub components: Vec<ComponentUpdate>,
    /// The sources that have left the program.
    pub removed: Vec<PathBuf>,
    /// Whether the project has read any of the changed paths. If not, its diagnostics are the same too.
    pub is_relevant: bool,
}

/// A component that can take a hot update.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ComponentUpdate {
    /// Its source.
    pub module: PathBuf,
    /// Its class's name.
    pub class: SmolStr,
    /// The id by which Angular's runtime asks for its update.
    pub id: String,
}

impl Project {
    /// Takes note of files and folders that were made, edited or deleted. Paths that do not matter cost little.
    ///
    /// # Errors
    /// If the configuration has become wrong. The project then stays as it was, and the next update catches up.
    pub fn update(&mut self, changed: &[PathBuf]) -> Result<Changes, ProjectError> {
        self.pending.extend(changed.iter().map(|path| paths::absolute(path)));
        if self.pending.iter().any(|path| self.config().files_read.contains(path)) {
            return self.reopen();
        }
        let are_roots_new = self.reread_roots()?;
        let mut start = are_roots_new.then_some(Start::Program);
        let (mut edited, mut is_layout_new) = (FxHashMap::default(), are_roots_new);
        for path in self.take_pending() {
            match self.inputs.namespace.forget(&path) {
                Forgotten::Module(old) => drop(edited.entry(old.id).or_insert(old)),
                Forgotten::Resource => start = start.or(Some(Start::Views)),
                Forgotten::Presence => is_layout_new = true,
                // It may be the template, or the folder, that an error is about.
                Forgotten::Nothing => {
                    is_layout_new |= path.exists()
                        && self
                            .analysis
                            .faults
                            .iter()
                            .flatten()
                            .any(|(_, it)| is_about_missing_file(it))
                }
            }
        }
        if is_layout_new {
            self.inputs.namespace.forget_resolutions(&self.inputs.config);
        }
        if is_layout_new || !edited.is_empty() {
            start = Some(Start::Program);
        }
        Ok(start.map(|start| self.rerun(start, &edited)).unwrap_or_default())
    }

    /// Adds a file to the program, with all that it reaches.
    ///
    /// # Errors
    /// As for [`update`](Self::update).
    pub fn add_root(&mut self, file: &Path) -> Result<Changes, ProjectError> {
        let file = paths::absolute(file);
        if self.module(&file).is_some() {
            return Ok(Changes::default());
        }
        self.options.extra_roots.push(file.clone());
        self.inputs.extra_roots.push(file);
        self.inputs.namespace.forget_resolutions(&self.inputs.config);
        Ok(self.rerun(Start::Program, &FxHashMap::default()))
    }

    /// The changed paths, with a folder that is gone replaced by the files that were in it.
    fn take_pending(&mut self) -> Vec<PathBuf> {
        let mut changed = std::mem::take(&mut self.pending);
        let gone: FxHashSet<_> =
            changed.iter().map(PathBuf::as_path).filter(|path| !path.exists()).collect();
        let files = (!gone.is_empty()).then(|| self.files_read()).into_iter().flatten();
        let is_inside = |file: &&Path| file.ancestors().skip(1).any(|folder| gone.contains(folder));
        let inside: Vec<_> = files.filter(is_inside).map(PathBuf::from).collect();
        changed.extend(inside);
        changed
    }

    /// Whether `include` now selects other files.
    fn reread_roots(&mut self) -> Result<bool, ProjectError> {
        let is_script = |path: &Path| {
            path.extension().is_some_and(|it| {
                ["ts", "tsx", "mts", "cts", "js", "mjs"].iter().any(|known| it == *known)
            })
        };
        // What is no file is a folder, or may have been one.
        let may_matter = |path: &PathBuf| match path.is_file() {
            true => is_script(path) && self.module(path).is_none(),
            false => {
                path.is_dir() || self.config().root_files.iter().any(|root| root.starts_with(path))
            }
        };
        if !self.pending.iter().any(may_matter) {
            return Ok(false);
        }
        let roots = Config::read(&self.config().path)?.root_files;
        Ok(std::mem::replace(&mut self.inputs.config.root_files, roots)
            != self.inputs.config.root_files)
    }

    fn reopen(&mut self) -> Result<Changes, ProjectError> {
        let old = std::mem::replace(self, Self::open(&self.config().path, self.options.clone())?);
        Ok(Changes {
            modules: self.modules().map(PathBuf::from).collect(),
            components: Vec::new(),
            is_relevant: true,
            removed: old
                .modules()
                .filter(|path| self.module(path).is_none())
                .map(PathBuf::from)
                .collect(),
        })
    }

    fn rerun(&mut self, start: Start, edited: &FxHashMap<ModuleId, Box<Module>>) -> Changes {
        let old = self.analysis.clone();
        if start == Start::Program {
            self.inputs.namespace.forget_links();
        }
        self.analyse(start);
        Comparison::new(self, &old, edited).changes()
    }

    pub(crate) fn component_update(&self, class: ClassId) -> Option<ComponentUpdate> {
        let (module, syntax) =
            (self.inputs.namespace.path(class.module), self.inputs.namespace.class(class));
        let id = component_id(&self.inputs.settings, module, &syntax.name);
        syntax.is_top_level.then(|| ComponentUpdate {
            module: module.into(),
            class: syntax.name.clone(),
            id,
        })
    }
}

fn is_about_missing_file(found: &ngcast_files::FileDiagnostic) -> bool {
    [crate::codes::MISSING_RESOURCE, crate::namespace::MISSING_MODULE]
        .contains(&found.diagnostic.code)
}
