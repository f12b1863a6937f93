//! Brings a project up to date after files change.
//!
//! Unchanged files are not read or parsed again, and a template is compiled again only if its text
//! or the directives in its scope differ. What lies between is cheap, so it is redone and compared.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use ngcast_emit::{Changes, Comparison, State};
use ngcast_files::{FileSystem, paths};
use ngcast_metadata::codes::MISSING_RESOURCE;
use ngcast_ts_program::{
    namespace::{Forgotten, MISSING_MODULE},
    syntax::{Module, ModuleId},
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Project, ProjectError, library::read_config, passes::Passes, project::roots};

/// What the changed files have made out of date.
#[derive(Default)]
struct Stale {
    /// The sources that must be read again, as they were.
    edited: FxHashMap<ModuleId, Box<Module>>,
    /// Whether a template or a stylesheet differs.
    has_resource: bool,
    /// Whether files have come or gone, so that a specifier may lead elsewhere.
    is_layout_new: bool,
}

impl Project {
    /// Takes note of files and folders that were made, edited or deleted. Paths that do not matter
    /// cost little.
    ///
    /// # Errors
    /// If the configuration has become wrong. The project then stays as it was, and the next update
    /// catches up.
    pub fn update(&mut self, changed: &[PathBuf]) -> Result<Changes, ProjectError> {
        // It must be worked out while the namespace still has the old texts.
        self.wiring();
        if self.note_changes(changed) {
            return self.reload();
        }
        let stale = self.forget_pending()?;
        Ok(self.rerun_and_compare(&stale))
    }

    /// Reads everything anew, as is needed once a library has changed.
    ///
    /// # Errors
    /// As for [`update`](Self::update).
    pub fn reload(&mut self) -> Result<Changes, ProjectError> {
        let old = self.reopen()?;
        let removed = old.modules().filter(|path| self.module(path).is_none());
        Ok(Changes {
            modules: self.modules().map(PathBuf::from).collect(),
            removed: removed.map(PathBuf::from).collect(),
            is_relevant: true,
            ..Changes::default()
        })
    }

    /// The installed files on which its types depend. Few are needed otherwise, so this reads most.
    pub fn library_files(&self) -> Vec<&Path> {
        let files = self.snapshot().hierarchy.program.globals.library_files(&self.namespace);
        files.into_iter().map(|id| self.namespace.path(id)).collect()
    }

    /// The packages that its sources and `types` name, whether or not they are installed.
    pub fn package_names(&self) -> BTreeSet<String> {
        let modules = self.snapshot().hierarchy.program.files.iter();
        let requests = modules.flat_map(|&id| &self.namespace.module(id).requests);
        let specifiers = requests.map(|request| request.specifier.as_str());
        let mut names = BTreeSet::from(["@angular/core".to_owned()]);
        for specifier in specifiers.chain(self.config.strings("types")) {
            if !specifier.is_empty() && !specifier.starts_with(['.', '/', '#']) {
                let parts = if specifier.starts_with('@') { 2 } else { 1 };
                names.insert(specifier.split('/').take(parts).collect::<Vec<_>>().join("/"));
            }
        }
        names
    }

    /// An [`update`](Self::update) that carries text. Each file gets that text, whatever is saved
    /// at its path, until an edit with `None` gives the saved one back. A text that the project has
    /// already costs nothing.
    ///
    /// # Errors
    /// As for [`update`](Self::update).
    pub fn edit(
        &mut self,
        texts: impl IntoIterator<Item = (PathBuf, Option<String>)>,
    ) -> Result<Changes, ProjectError> {
        let mut changed = Vec::new();
        for (path, text) in texts {
            let path = paths::absolute(&path);
            match &text {
                Some(text) => self.files.set(&path, text.as_str()),
                None => self.files.unset(&path),
            }
            let known = self.namespace.known_text(&path);
            if known.is_none_or(|known| {
                self.files.read_text(&path).ok().as_deref() != Some(known.text())
            }) {
                changed.push(path);
            }
        }
        self.update(&changed)
    }

    /// An [`update`](Self::update) for those who emit nothing. It is quicker, since it does not
    /// work out which outputs differ. Returns whether the project had read any of the paths.
    ///
    /// # Errors
    /// As for [`update`](Self::update).
    pub fn refresh(&mut self, changed: &[PathBuf]) -> Result<bool, ProjectError> {
        if self.note_changes(changed) {
            self.reopen()?;
            return Ok(true);
        }
        let stale = self.forget_pending()?;
        Ok(self.rerun(&stale).is_some())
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
        self.wiring();
        self.options.extra_roots.push(file);
        Ok(self.rerun_and_compare(&Stale { is_layout_new: true, ..Stale::default() }))
    }

    /// Returns whether the configuration is among what has changed.
    fn note_changes(&mut self, changed: &[PathBuf]) -> bool {
        self.pending.extend(changed.iter().map(|path| paths::absolute(path)));
        self.pending.iter().any(|path| self.config.files_read.contains(path))
    }

    /// Returns the project as it was.
    fn reopen(&mut self) -> Result<Self, ProjectError> {
        let new = Self::open_on(self.files.clone(), &self.config.path, self.options.clone())?;
        Ok(std::mem::replace(self, new))
    }

    fn forget_pending(&mut self) -> Result<Stale, ProjectError> {
        let mut stale = Stale { is_layout_new: self.reread_roots()?, ..Stale::default() };
        let lacks_file = self.lacks_file();
        for path in self.take_pending() {
            match self.namespace.forget(&path) {
                Forgotten::Module(old) => drop(stale.edited.entry(old.id).or_insert(old)),
                Forgotten::Resource => stale.has_resource = true,
                Forgotten::Presence => stale.is_layout_new = true,
                // It may be the template, or the folder, that an error is about.
                Forgotten::Nothing => stale.is_layout_new |= lacks_file && self.files.exists(&path),
            }
        }
        Ok(stale)
    }

    /// Whether any error is about a file that is not there.
    fn lacks_file(&self) -> bool {
        let mut faults = self.passes.program.faults.iter().chain(self.passes.angular_faults());
        faults.any(|(_, found)| [MISSING_RESOURCE, MISSING_MODULE].contains(&found.diagnostic.code))
    }

    /// Runs the passes that `stale` reaches. Returns their old results, if any ran.
    fn rerun(&mut self, stale: &Stale) -> Option<Passes> {
        if stale.is_layout_new {
            self.namespace.forget_resolutions(&self.config);
        }
        let new = if stale.is_layout_new || !stale.edited.is_empty() {
            self.namespace.forget_links();
            let roots = roots(&self.config, &self.options);
            Passes::run(&self.namespace, &roots, &self.settings, Some(&self.passes))
        } else if stale.has_resource {
            self.passes.rerun_views(&self.namespace, &self.settings)
        } else {
            return None;
        };
        self.faults.take();
        Some(std::mem::replace(&mut self.passes, new))
    }

    fn rerun_and_compare(&mut self, stale: &Stale) -> Changes {
        let Some(old) = self.rerun(stale) else { return Changes::default() };
        let Self { namespace, settings, passes: new, .. } = &*self;
        let [old, new] = [&old, new].map(|passes| State {
            snapshot: passes.snapshot(namespace, settings),
            wiring: passes.wiring(namespace, settings),
        });
        Comparison::new(old, new, &settings.emit, &stale.edited).changes()
    }

    /// The changed paths, with a folder that is gone replaced by the files that were in it.
    fn take_pending(&mut self) -> Vec<PathBuf> {
        let changed = std::mem::take(&mut self.pending);
        let gone: FxHashSet<_> =
            changed.iter().map(PathBuf::as_path).filter(|path| !self.files.exists(path)).collect();
        if gone.is_empty() {
            return changed;
        }
        let is_inside = |file: &&Path| file.ancestors().skip(1).any(|folder| gone.contains(folder));
        let inside = self.files_read().filter(is_inside).map(PathBuf::from).collect();
        [changed, inside].concat()
    }

    /// Whether `include` now selects other files.
    fn reread_roots(&mut self) -> Result<bool, ProjectError> {
        let is_script = |path: &Path| {
            path.extension().is_some_and(|it| {
                ["ts", "tsx", "mts", "cts", "js", "mjs"].iter().any(|known| it == *known)
            })
        };
        // What is no file is a folder, or may have been one.
        let may_matter = |path: &PathBuf| match self.files.is_file(path) {
            true => is_script(path) && self.module(path).is_none(),
            false => {
                self.files.is_folder(path)
                    || self.config().root_files.iter().any(|root| root.starts_with(path))
            }
        };
        if !self.pending.iter().any(may_matter) {
            return Ok(false);
        }
        let roots = read_config(self.files(), &self.config().path, &self.options)?.root_files;
        Ok(std::mem::replace(&mut self.config.root_files, roots) != self.config.root_files)
    }
}
