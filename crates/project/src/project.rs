//! A project that stays open: what it holds, its diagnostics, and its output.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::limits::MAX_DIAGNOSTICS;
use ngcast_files::{FileDiagnostic, SourceFile};
use rustc_hash::FxHashMap;

use crate::{
    CheckUnit, ComponentUpdate, Config, EmitError, Hook, ProjectError, Style, check,
    emit::{Emitted, Job},
    passes::{Analysis, Inputs, Start},
    paths,
    syntax::{Module, ModuleId},
};

/// What the host of a project decides, beyond the tsconfig. The default gives what `ngc` gives.
#[derive(Clone, Default)]
pub struct Options {
    /// Each pair is a source or template, and the file whose text is read in its place.
    pub file_replacements: Vec<(PathBuf, PathBuf)>,
    /// Files that belong to the program although the tsconfig does not name them.
    pub extra_roots: Vec<PathBuf>,
    /// Overrides `rootDir`.
    pub root_dir: Option<PathBuf>,
    /// Leaves out what only `TestBed`, just-in-time compilation and debugging read.
    pub production: bool,
    /// Lets each component take [hot updates](Project::emit_hmr_update). `@defer` then splits nothing.
    pub hmr: bool,
    /// Overrides `sourceMap`.
    pub source_maps: Option<bool>,
    /// The project is only checked, so the options that shape its output, such as a library's, are not refused.
    pub check_only: bool,
    /// They run on each class after Angular's own.
    pub hooks: Vec<Arc<dyn Hook>>,
}

/// The JavaScript of one source.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Output {
    /// An ES module.
    pub code: String,
    /// Its source map, as JSON.
    pub map: Option<String>,
}

/// A TypeScript project, read and analysed. All that takes `&self` may be called from many threads at once.
pub struct Project {
    pub(crate) options: Options,
    pub(crate) inputs: Inputs,
    pub(crate) analysis: Analysis,
    /// The diagnostics of each file of the program, in order.
    faults: FxHashMap<ModuleId, Vec<FileDiagnostic>>,
    /// The changes that a failed update left unapplied.
    pub(crate) pending: Vec<PathBuf>,
}

impl Project {
    /// Reads a tsconfig and all that it reaches, and runs the passes on rayon's current pool.
    ///
    /// # Errors
    /// If the configuration is wrong, or Angular is missing or of a version out of range.
    pub fn open(tsconfig: &Path, options: Options) -> Result<Self, ProjectError> {
        let inputs = Inputs::new(Config::read(tsconfig)?, &options)?;
        let mut project = Self {
            options,
            inputs,
            analysis: Analysis::default(),
            faults: FxHashMap::default(),
            pending: Vec::new(),
        };
        project.analyse(Start::Program);
        Ok(project)
    }

    pub(crate) fn analyse(&mut self, start: Start) {
        self.analysis.run(&self.inputs, start);
        self.faults = self.analysis.program.iter().map(|&module| (module, Vec::new())).collect();
        for (module, fault) in self.analysis.faults.iter().flatten() {
            self.faults.entry(*module).or_default().push(fault.clone());
        }
        self.faults.values_mut().for_each(sort);
    }

    /// The tsconfig.
    pub fn config(&self) -> &Config {
        &self.inputs.config
    }

    /// What the project's version of Angular can do.
    pub fn capabilities(&self) -> Capabilities {
        self.inputs.settings.capabilities
    }

    /// The program's files outside installed packages, its own `.d.ts` files included, in TypeScript's order.
    pub fn sources(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.program().map(|module| &module.source)
    }

    /// Those of the [`sources`](Self::sources) that have an output.
    pub fn modules(&self) -> impl Iterator<Item = &Path> {
        self.program().filter(|module| !module.is_ambient).map(|module| module.source.path())
    }

    fn program(&self) -> impl Iterator<Item = &Module> {
        self.analysis.program.iter().map(|&id| self.inputs.namespace.module(id))
    }

    /// Whether `path` is one of the [`modules`](Self::modules).
    pub fn contains(&self, path: &Path) -> bool {
        self.module(path).is_some_and(|module| !module.is_ambient)
    }

    /// The [`sources`](Self::sources) that `source` names: by import, export, `import()` or reference.
    pub fn imports(&self, source: &Path) -> Vec<&Path> {
        let namespace = &self.inputs.namespace;
        let named =
            self.module(source).into_iter().flat_map(|module| namespace.named_files(module));
        named.filter(|id| self.faults.contains_key(id)).map(|id| namespace.path(id)).collect()
    }

    /// Whether `source` may declare what others see without importing it.
    pub fn is_global(&self, source: &Path) -> bool {
        self.module(source)
            .is_some_and(|module| module.is_script || module.augments || module.is_broken)
    }

    /// The text that the project has for a source or for a library's `.d.ts`.
    pub fn text_of(&self, path: &Path) -> Option<Arc<SourceFile>> {
        let namespace = &self.inputs.namespace;
        Some(Arc::clone(&namespace.module(namespace.file(path)?).source))
    }

    /// The templates and stylesheets of the components in `module`.
    pub fn resources(&self, module: &Path) -> Vec<PathBuf> {
        let views = self
            .module(module)
            .into_iter()
            .flat_map(Module::class_ids)
            .filter_map(|class| self.analysis.views.templates.get(&class));
        views
            .flat_map(|view| view.files())
            .map(|file| self.inputs.namespace.replacement(file.path()).into())
            .collect()
    }

    /// Every file of the project's own on which the output depends.
    pub fn watched_files(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> = self.files_read().map(PathBuf::from).collect();
        files.sort_unstable_by(|left, right| left.as_os_str().cmp(right.as_os_str()));
        files.dedup();
        files
    }

    pub(crate) fn files_read(&self) -> impl Iterator<Item = &Path> {
        let resources = self.analysis.views.templates.values().flat_map(|view| view.files());
        let read = self
            .sources()
            .chain(resources)
            .map(|file| self.inputs.namespace.replacement(file.path()));
        read.chain(self.config().files_read.iter().map(PathBuf::as_path))
    }

    /// Every fault that needs no type checker, ordered by file and position. While a source does not parse, only the
    /// faults that show within one file are listed, since most others would follow from that.
    pub fn diagnostics(&self) -> Vec<FileDiagnostic> {
        let passes = if self.program().any(|module| module.is_broken) { 1 } else { usize::MAX };
        let found = self.analysis.faults.iter().take(passes).flatten().map(|(_, found)| found);
        let mut all = found.chain(&self.inputs.config_faults).cloned().collect();
        sort(&mut all);
        all
    }

    /// The faults in one source and in the templates of its components.
    pub fn diagnostics_of(&self, module: &Path) -> &[FileDiagnostic] {
        self.module(module)
            .and_then(|module| self.faults.get(&module.id))
            .map_or(&[], Vec::as_slice)
    }

    /// The type-check code of each template, and of each class's host bindings.
    pub fn check_units(&self) -> Vec<Arc<CheckUnit>> {
        check::units(&self.inputs, &self.analysis)
    }

    /// The components of `module` that can take a hot update.
    pub fn components(&self, module: &Path) -> Vec<ComponentUpdate> {
        let classes = self.module(module).into_iter().flat_map(Module::class_ids);
        classes
            .filter(|class| self.analysis.views.templates.contains_key(class))
            .filter_map(|class| self.component_update(class))
            .collect()
    }

    /// The stylesheets of the components in `module`. Turn them into CSS, and give that to [`emit`](Self::emit).
    pub fn styles(&self, module: &Path) -> Vec<Style> {
        self.module(module).map(|module| self.job(module, None).styles()).unwrap_or_default()
    }

    /// The JavaScript of a source. `css` takes the place of its [`styles`](Self::styles), one for one. The source map
    /// has absolute paths and holds the sources' texts.
    ///
    /// # Errors
    /// If the source has errors or is not part of the program.
    pub fn emit(&self, module: &Path, css: Option<&[String]>) -> Result<Output, EmitError> {
        self.sound_job(module, css)?.emit().map(self_contained)
    }

    /// The module that gives a running component its new template and styles. `css` is that of the whole source.
    ///
    /// # Errors
    /// As for [`emit`](Self::emit).
    pub fn emit_hmr_update(
        &self,
        module: &Path,
        class: &str,
        css: Option<&[String]>,
    ) -> Result<Output, EmitError> {
        self.sound_job(module, css)?.emit_hmr_update(class).map(self_contained)
    }

    pub(crate) fn module(&self, path: &Path) -> Option<&Module> {
        let namespace = &self.inputs.namespace;
        let id =
            namespace.known_file(path).or_else(|| namespace.known_file(&paths::absolute(path)))?;
        self.faults.contains_key(&id).then(|| namespace.module(id))
    }

    fn job<'p>(&'p self, module: &'p Module, css: Option<&'p [String]>) -> Job<'p> {
        Job {
            hierarchy: self.analysis.hierarchy(&self.inputs),
            analysis: &self.analysis,
            module,
            css,
        }
    }

    pub(crate) fn sound_job<'p>(
        &'p self,
        path: &Path,
        css: Option<&'p [String]>,
    ) -> Result<Job<'p>, EmitError> {
        let module = self
            .module(path)
            .filter(|module| !module.is_ambient)
            .ok_or_else(|| EmitError::NotInProgram(path.into()))?;
        let mut errors: Vec<_> =
            self.diagnostics_of(path).iter().filter(|found| found.is_error()).cloned().collect();
        if errors.is_empty()
            && module.class_ids().any(|class| self.analysis.scopes.of(class).is_poisoned)
        {
            errors = self.diagnostics().into_iter().filter(FileDiagnostic::is_error).collect();
        }
        if errors.is_empty() {
            Ok(self.job(module, css))
        } else {
            Err(EmitError::Diagnostics(errors))
        }
    }
}

fn self_contained(emitted: Emitted) -> Output {
    let map = emitted
        .source_map(|path| path.to_string_lossy().into_owned(), true)
        .map(|map| map.to_json_string());
    Output { code: emitted.code, map }
}

/// Also drops repeats, which a template that two components share would give, and those past the cap for one file.
fn sort(diagnostics: &mut Vec<FileDiagnostic>) {
    fn key(found: &FileDiagnostic) -> impl Ord {
        (
            found.file.path(),
            found.diagnostic.range.start(),
            found.diagnostic.code,
            &found.diagnostic.message,
        )
    }
    diagnostics.sort_by(|left, right| key(left).cmp(&key(right)));
    diagnostics.dedup_by(|left, right| {
        left.file.path() == right.file.path() && left.diagnostic == right.diagnostic
    });
    let mut counts = FxHashMap::<_, usize>::default();
    diagnostics.retain(|found| {
        let count =
            counts.entry((found.file.path().to_owned(), found.diagnostic.severity)).or_default();
        *count += 1;
        *count <= MAX_DIAGNOSTICS
    });
}
