//! A project that stays open: what it holds, its diagnostics, and its output.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use ngcast_capabilities::Capabilities;
use ngcast_emit::{Emitted, FileEmit, Wirings};
use ngcast_files::{Disk, FileDiagnostic, FileSystem, Overlay, SourceFile, paths};
use ngcast_metadata::{ANGULAR, hierarchy::Hook};
use ngcast_snapshot::Snapshot;
use ngcast_ts_program::{
    namespace::Namespace,
    syntax::{ClassId, Module, ModuleId},
};
use ngcast_tsconfig::Config;
use rustc_hash::FxHashMap;

use crate::{
    CheckUnit, ComponentUpdate, EmitError, Library, ProjectError, Style, TemplateCheck,
    library::read_config, passes::Passes, settings::Settings, support,
};

/// What the host of a project decides, beyond the tsconfig. The default gives what `ngc` gives.
#[derive(Clone, Default)]
pub struct Options {
    /// Each pair is a source or template, and the file whose text is read in its place.
    pub file_replacements: Vec<(PathBuf, PathBuf)>,
    /// Files that belong to the program although the tsconfig does not name them.
    pub extra_roots: Vec<PathBuf>,
    /// The bundler's conditions of package exports, which take the place of `customConditions`.
    pub conditions: Option<Vec<String>>,
    /// Overrides `rootDir`.
    pub root_dir: Option<PathBuf>,
    /// Leaves out what only `TestBed`, just-in-time compilation and debugging read.
    pub production: bool,
    /// Lets each component take [hot updates](Project::emit_hmr_update). `@defer` then splits
    /// nothing.
    pub hmr: bool,
    /// Overrides `sourceMap`.
    pub source_maps: Option<bool>,
    /// The project is only checked, so the options that shape its output, such as a library's, are
    /// not refused.
    pub check_only: bool,
    /// Compiles each template with all that is in its scope, as an editor that offers completions
    /// needs. Otherwise a large scope is first narrowed to what its template uses.
    pub whole_scopes: bool,
    /// The output is to run as it is, so `compilationMode: "partial"` and `declaration` do not
    /// count. JSX is left to the bundler.
    pub is_application: bool,
    /// The library, if it is one that is being packaged.
    pub library: Option<Library>,
    /// They run on each class after Angular's own.
    pub hooks: Vec<Arc<dyn Hook>>,
    /// Where files are read from, if not from the disk.
    pub file_system: Option<Arc<dyn FileSystem>>,
}

/// The JavaScript of one source.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Output {
    /// An ES module.
    pub code: String,
    /// Its source map, as JSON.
    pub map: Option<String>,
}

/// A TypeScript project, read and analysed. All that takes `&self` may be called from many threads
/// at once.
pub struct Project {
    pub(crate) options: Options,
    pub(crate) config: Config,
    pub(crate) settings: Settings,
    pub(crate) files: Arc<Overlay>,
    pub(crate) namespace: Namespace,
    pub(crate) passes: Passes,
    /// The diagnostics of each source that has any, in order.
    pub(crate) faults: OnceLock<FxHashMap<ModuleId, Vec<FileDiagnostic>>>,
    /// The changes that a failed update left unapplied.
    pub(crate) pending: Vec<PathBuf>,
}

impl Project {
    /// Reads a tsconfig and all that it reaches, and runs the passes on rayon's current pool.
    ///
    /// # Errors
    /// If the configuration is wrong, or Angular is missing or of a version out of range.
    pub fn open(tsconfig: &Path, options: Options) -> Result<Self, ProjectError> {
        let below = options.file_system.clone().unwrap_or_else(|| Arc::new(Disk));
        Self::open_on(Arc::new(Overlay::over(below)), tsconfig, options)
    }

    pub(crate) fn open_on(
        files: Arc<Overlay>,
        tsconfig: &Path,
        options: Options,
    ) -> Result<Self, ProjectError> {
        let mut config = read_config(files.clone(), tsconfig, &options)?;
        let resolves_as_bundler = config.keyword("moduleResolution").as_deref() == Some("bundler")
            || config.keyword("module").as_deref() == Some("preserve");
        if resolves_as_bundler && let Some(conditions) = &options.conditions {
            config.compiler_options.insert("customConditions".into(), conditions.clone().into());
        }
        let settings = Settings::new(&*files, &config, &options)?;
        let namespace = Namespace::new(files.clone(), &config, &options.file_replacements, ANGULAR);
        let passes = Passes::run(&namespace, &roots(&config, &options), &settings, None);
        // Threads that emit side by side would otherwise each work it out.
        passes.wiring(&namespace, &settings);
        Ok(Self {
            options,
            config,
            settings,
            files,
            namespace,
            passes,
            faults: OnceLock::new(),
            pending: Vec::new(),
        })
    }

    /// All that the analysis has found, for tools that read it.
    pub fn snapshot(&self) -> Snapshot<'_> {
        self.passes.snapshot(&self.namespace, &self.settings)
    }

    /// The files as the project sees them, with the unsaved text of each [`edit`](Self::edit).
    pub fn files(&self) -> Arc<dyn FileSystem> {
        self.files.clone()
    }

    /// The options that shape its output.
    pub fn emit_settings(&self) -> &ngcast_emit::Settings {
        &self.settings.emit
    }

    /// Checks that ngcast can write all that the tsconfig asks for. A bundler or a checker has no
    /// need to.
    ///
    /// # Errors
    /// Names the first option that asks for something else than one ES module for each source.
    pub fn check_output_options(&self) -> Result<(), ProjectError> {
        support::check_output_options(&*self.files, &self.config)
    }

    /// The tsconfig.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// What the project's version of Angular can do.
    pub fn capabilities(&self) -> Capabilities {
        self.settings.metadata.capabilities
    }

    /// The program's files outside installed packages, its own `.d.ts` files included, in
    /// TypeScript's order.
    pub fn sources(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.program().map(|module| &module.source)
    }

    /// Those of the [`sources`](Self::sources) that have an output.
    pub fn modules(&self) -> impl Iterator<Item = &Path> {
        self.program().filter(|module| !module.is_ambient).map(|module| module.source.path())
    }

    fn program(&self) -> impl Iterator<Item = &Module> {
        self.passes.program.files.iter().map(|&id| self.namespace.module(id))
    }

    /// Whether `path` is one of the [`modules`](Self::modules).
    pub fn contains(&self, path: &Path) -> bool {
        self.module(path).is_some_and(|module| !module.is_ambient)
    }

    /// The [`sources`](Self::sources) that `source` names: by import, export, `import()` or
    /// reference.
    pub fn imports(&self, source: &Path) -> Vec<&Path> {
        let namespace = &self.namespace;
        let named =
            self.module(source).into_iter().flat_map(|module| namespace.named_files(module));
        named.filter(|&id| self.passes.program.contains(id)).map(|id| namespace.path(id)).collect()
    }

    /// Whether `source` may declare what others see without importing it.
    pub fn is_global(&self, source: &Path) -> bool {
        self.module(source)
            .is_some_and(|module| module.is_script || module.augments || module.is_broken)
    }

    /// The text that the project has for a source or for a library's `.d.ts`.
    pub fn text_of(&self, path: &Path) -> Option<Arc<SourceFile>> {
        let namespace = &self.namespace;
        Some(Arc::clone(&namespace.module(namespace.file(path)?).source))
    }

    /// The templates and stylesheets of the components in `module`.
    pub fn resources(&self, module: &Path) -> Vec<PathBuf> {
        let views = self
            .module(module)
            .into_iter()
            .flat_map(Module::class_ids)
            .filter_map(|class| self.passes.views.templates.get(&class));
        views
            .flat_map(|view| view.files())
            .map(|file| self.namespace.replacement(file.path()).into())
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
        let resources = self.passes.views.templates.values().flat_map(|view| view.files());
        let read =
            self.sources().chain(resources).map(|file| self.namespace.replacement(file.path()));
        read.chain(self.config().files_read.iter().map(PathBuf::as_path))
    }

    /// The type-check code of each template, and of each class's host bindings.
    pub fn check_units(&self) -> Vec<Arc<CheckUnit>> {
        self.passes.checks.units(self.snapshot(), &self.settings.check)
    }

    /// What checks the template and the host bindings of `class`, if it is a component or a
    /// directive.
    pub fn template_check(&self, class: ClassId) -> Option<TemplateCheck<'_>> {
        self.passes.checks.of(self.snapshot(), &self.settings.check, class)
    }

    /// The components of `module` that can take a hot update.
    pub fn components(&self, module: &Path) -> Vec<ComponentUpdate> {
        let classes = self.module(module).into_iter().flat_map(Module::class_ids);
        classes
            .filter(|class| self.passes.views.templates.contains_key(class))
            .filter_map(|class| ComponentUpdate::of(&self.namespace, &self.settings.emit, class))
            .collect()
    }

    /// The stylesheets of the components in `module`. Turn them into CSS, and give that to
    /// [`emit`](Self::emit).
    pub fn styles(&self, module: &Path) -> Vec<Style> {
        self.module(module).map(|module| self.file_emit(module, None).styles()).unwrap_or_default()
    }

    /// The JavaScript of a source. `css` takes the place of its [`styles`](Self::styles), one for
    /// one. The source map has absolute paths and holds the sources' texts.
    ///
    /// # Errors
    /// If the source has errors or is not part of the program.
    pub fn emit(&self, module: &Path, css: Option<&[String]>) -> Result<Output, EmitError> {
        self.sound_file(module, css)?.emit().map(self_contained)
    }

    /// The same as [`emit`](Self::emit), but whatever the `target`, standard decorators and `using`
    /// are left to a later tool. Also returns whether there are any.
    ///
    /// # Errors
    /// As for [`emit`](Self::emit).
    pub fn emit_with_later_syntax(
        &self,
        module: &Path,
        css: Option<&[String]>,
    ) -> Result<(Output, bool), EmitError> {
        let emit = |targets_next| {
            let mut settings = Cow::Borrowed(&self.settings.emit);
            if settings.typescript.targets_next != targets_next {
                settings.to_mut().typescript.targets_next = targets_next;
            }
            let file = FileEmit { settings: &settings, ..self.sound_file(module, css)? };
            file.emit().map(|output| (self_contained(output), targets_next))
        };
        emit(false).or_else(|_| emit(true))
    }

    /// The module that gives a running component its new template and styles. Its imports are
    /// written as for a file beside `module`. `css` is that of the whole source.
    ///
    /// # Errors
    /// As for [`emit`](Self::emit).
    pub fn emit_hmr_update(
        &self,
        module: &Path,
        class: &str,
        css: Option<&[String]>,
    ) -> Result<Output, EmitError> {
        self.sound_file(module, css)?.emit_hmr_update(class).map(self_contained)
    }

    pub(crate) fn module(&self, path: &Path) -> Option<&Module> {
        let namespace = &self.namespace;
        let id =
            namespace.known_file(path).or_else(|| namespace.known_file(&paths::absolute(path)))?;
        self.passes.program.contains(id).then(|| namespace.module(id))
    }

    pub(crate) fn wiring(&self) -> &Wirings {
        self.passes.wiring(&self.namespace, &self.settings)
    }

    fn file_emit<'p>(&'p self, module: &'p Module, css: Option<&'p [String]>) -> FileEmit<'p> {
        FileEmit {
            snapshot: self.snapshot(),
            wiring: self.wiring(),
            settings: &self.settings.emit,
            module,
            css,
        }
    }

    /// The analysis goes on past errors, so this is where a source that has any is refused.
    pub(crate) fn sound_file<'p>(
        &'p self,
        path: &Path,
        css: Option<&'p [String]>,
    ) -> Result<FileEmit<'p>, EmitError> {
        let module = self
            .module(path)
            .filter(|module| !module.is_ambient)
            .ok_or_else(|| EmitError::NotInProgram(path.into()))?;
        let mut errors: Vec<_> =
            self.diagnostics_of(path).iter().filter(|found| found.is_error()).cloned().collect();
        let scopes = self.snapshot().scopes;
        if errors.is_empty() && module.class_ids().any(|class| scopes.is_poisoned(class)) {
            errors = self.diagnostics().into_iter().filter(FileDiagnostic::is_error).collect();
        }
        if errors.is_empty() {
            Ok(self.file_emit(module, css))
        } else {
            Err(EmitError::Diagnostics(errors))
        }
    }
}

/// The files from which the program is reached.
pub(crate) fn roots(config: &Config, options: &Options) -> Vec<PathBuf> {
    let extra = options.extra_roots.iter().map(|root| paths::absolute(root));
    config.root_files.iter().cloned().chain(extra).collect()
}

fn self_contained(emitted: Emitted) -> Output {
    Output { map: emitted.self_contained_map(), code: emitted.code }
}
