//! A library that is being packaged: one analysis for all of its entry points.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard},
};

use anyhow::{Context, anyhow};
use napi::bindgen_prelude::AsyncTask;
use napi_derive::napi;
use ngcast_checker::{Checker, Declarer, Session};
use ngcast_files::{Disk, FileDiagnostic, Overlay, paths};
use ngcast_project::{EmitError, Options, Project};
use rayon::prelude::*;

use crate::{
    Diagnostic, Output,
    job::{self, Job},
    project::Style,
    results::{described, path_text},
};

/// The options of a library that names no tsconfig, which are those that ng-packagr gives it.
const DEFAULT_TSCONFIG: &str = r#"{
    "files": [],
    "compilerOptions": {
        "module": "es2022", "moduleResolution": "bundler", "lib": ["dom", "es2018"],
        "experimentalDecorators": true, "skipLibCheck": true
    },
    "angularCompilerOptions": { "compilationMode": "partial", "strictTemplates": true }
}"#;

#[napi(object)]
#[allow(missing_docs, reason = "native-library.ts documents it")]
pub struct EntryPoint {
    pub specifier: String,
    pub file: String,
}

#[napi(object)]
#[allow(missing_docs, reason = "native-library.ts documents it")]
pub struct LibraryOptions {
    pub folder: String,
    pub tsconfig: Option<String>,
    pub entry_points: Vec<EntryPoint>,
    pub is_for_ng_packagr: bool,
    pub is_watched: bool,
    pub compilation_mode: Option<String>,
    pub declaration_map: Option<bool>,
    pub preserve_symlinks: Option<bool>,
}

#[napi(object)]
#[allow(missing_docs, reason = "native-library.ts documents it")]
pub struct SourceStyles {
    pub source: String,
    pub styles: Vec<Style>,
}

#[napi(object)]
#[derive(Default)]
#[allow(missing_docs, reason = "native-library.ts documents it")]
pub struct LibraryModule {
    pub source: String,
    pub code: Option<Output>,
    pub lowered: Option<Output>,
    pub types: Option<Output>,
}

#[napi(object)]
#[derive(Default)]
#[allow(missing_docs, reason = "native-library.ts documents it")]
pub struct LibraryModules {
    pub modules: Vec<LibraryModule>,
    pub diagnostics: Vec<Diagnostic>,
}

/// The entry points that the package.json in `folder` lists in its `exports`.
#[napi]
pub fn exported_entry_points(folder: String) -> Vec<EntryPoint> {
    let entries = ngcast_project::exported_entry_points(&Disk, Path::new(&folder)).into_iter();
    entries.map(|it| EntryPoint { file: path_text(&it.file), specifier: it.specifier }).collect()
}

/// A library that is analysed once and then kept up to date.
#[napi]
pub struct Library {
    state: Arc<Mutex<State>>,
}

struct State {
    project: Project,
    entry_count: usize,
    is_watched: bool,
    checker: Option<Checker>,
    /// Under `--watch`, a second TypeScript keeps the program without the type-check code.
    session: Option<Session>,
    declarer: Declarer,
    /// The sources whose last outputs still hold, each with the CSS that went into them.
    emitted: HashMap<PathBuf, Vec<String>>,
}

#[napi]
#[allow(missing_docs, reason = "native-library.ts documents the methods")]
impl Library {
    #[napi(constructor)]
    pub fn new(options: LibraryOptions) -> napi::Result<Self> {
        job::now(|| {
            let state = State {
                project: open(&options)?,
                entry_count: options.entry_points.len(),
                is_watched: options.is_watched,
                checker: None,
                session: None,
                declarer: Declarer::default(),
                emitted: HashMap::new(),
            };
            Ok(Self { state: Arc::new(Mutex::new(state)) })
        })
    }

    #[napi]
    pub fn is_partial(&self) -> napi::Result<bool> {
        self.look(|state| state.project.emit_settings().partial)
    }

    #[napi]
    pub fn watched_files(&self) -> napi::Result<Vec<String>> {
        self.look(|state| state.project.watched_files().iter().map(|it| path_text(it)).collect())
    }

    #[napi]
    pub fn entry_sources(&self) -> napi::Result<Vec<Vec<String>>> {
        self.look(|State { project, entry_count, .. }| {
            let sources = |index| project.entry_point_sources(index).map(path_text).collect();
            (0..*entry_count).map(sources).collect()
        })
    }

    #[napi]
    pub fn has_spare_default(&self, entry: u32) -> napi::Result<bool> {
        self.look(|state| state.project.has_spare_default(entry as usize))
    }

    #[napi]
    pub fn resolve(&self, from: String, specifier: String) -> napi::Result<Option<String>> {
        let from = paths::absolute(Path::new(&from));
        self.look(|state| state.project.resolve(&from, &specifier).map(path_text))
    }

    #[napi]
    pub fn styles(&self) -> napi::Result<Vec<SourceStyles>> {
        self.look(|state| {
            let of_source = |source| SourceStyles {
                source: path_text(source),
                styles: state.project.styles(source).into_iter().map(Style::from).collect(),
            };
            let all = sources(&state.project, state.entry_count).into_iter().map(of_source);
            all.filter(|it| !it.styles.is_empty()).collect()
        })
    }

    #[napi]
    pub fn update(&self, files: Vec<String>) -> napi::Result<()> {
        job::guarded(|| {
            let State { project, emitted, .. } = &mut *locked(&self.state)?;
            let files: Vec<_> = files.into_iter().map(PathBuf::from).collect();
            let changes = job::on_pool(|| Ok(project.update(&files)?))?;
            let components = changes.components.iter().map(|it| &it.module);
            for source in changes.modules.iter().chain(components).chain(&files) {
                emitted.remove(source);
            }
            Ok(())
        })
    }

    #[napi]
    pub fn check(&self, typescript: String) -> AsyncTask<Job<Vec<Diagnostic>>> {
        let state = Arc::clone(&self.state);
        job::waiting(move || {
            let state = &mut *locked(&state)?;
            Ok(described(&job::on_pool(|| state.check(Path::new(&typescript)))?))
        })
    }

    #[napi]
    pub fn emit(&self, css: HashMap<String, Vec<String>>) -> AsyncTask<Job<LibraryModules>> {
        let state = Arc::clone(&self.state);
        job::waiting(move || {
            let state = &mut *locked(&state)?;
            job::on_pool(|| state.emit(&css))
        })
    }

    #[napi]
    pub fn close(&self) -> AsyncTask<Job<()>> {
        let state = Arc::clone(&self.state);
        job::waiting(move || {
            let state = &mut *locked(&state)?;
            (state.checker, state.session) = (None, None);
            Ok(())
        })
    }

    fn look<T>(&self, work: impl FnOnce(&State) -> T) -> napi::Result<T> {
        job::guarded(|| Ok(work(&*locked(&self.state)?)))
    }
}

fn locked(state: &Mutex<State>) -> anyhow::Result<MutexGuard<'_, State>> {
    state.lock().map_err(|_| anyhow!("an earlier panic has left the library unusable"))
}

fn open(options: &LibraryOptions) -> anyhow::Result<Project> {
    let entry_point = |it: &EntryPoint| ngcast_project::EntryPoint {
        specifier: it.specifier.clone(),
        file: paths::absolute(Path::new(&it.file)),
    };
    let mut library = ngcast_project::Library {
        entry_points: options.entry_points.iter().map(entry_point).collect(),
        keeps_declaration_files: !options.is_for_ng_packagr,
        is_partial_by_default: !options.is_for_ng_packagr,
        ..Default::default()
    };
    let flags = [
        ("declarationMap", options.declaration_map),
        ("preserveSymlinks", options.preserve_symlinks),
    ];
    for (name, value) in flags {
        library.compiler_options.extend(value.map(|value| (name.into(), value.into())));
    }
    if options.is_for_ng_packagr {
        // It reports no fault in a `.d.ts` file, whatever the tsconfig says.
        library.compiler_options.insert("skipLibCheck".into(), true.into());
        // It overrides the first, and Angular passes over the second where there is an entry point.
        library.compiler_options.insert("sourceRoot".into(), "".into());
        library.angular_options.insert("generateDeepReexports".into(), false.into());
    } else {
        library.compiler_options.insert("module".into(), "preserve".into());
    }
    if let Some(mode) = &options.compilation_mode {
        library.angular_options.insert("compilationMode".into(), mode.as_str().into());
    }
    let files = Overlay::over(Arc::new(Disk));
    let tsconfig = options.tsconfig.as_ref().map_or_else(
        || {
            let path = paths::absolute(Path::new(&options.folder)).join("tsconfig.default.json");
            files.set(&path, DEFAULT_TSCONFIG);
            path
        },
        PathBuf::from,
    );
    let options = Options {
        library: Some(library),
        file_system: Some(Arc::new(files)),
        ..Options::default()
    };
    Ok(Project::open(&tsconfig, options)?)
}

impl State {
    /// Every fault. If none is an error, the declarations are up to date afterwards.
    fn check(&mut self, typescript: &Path) -> anyhow::Result<Vec<FileDiagnostic>> {
        let Self { project, declarer, .. } = self;
        let folder = project.config().folder();
        // A process that has failed is dropped, so that the next call starts another.
        let mut checker = match self.checker.take() {
            Some(checker) => checker,
            None => Checker::start_with(typescript, folder)?,
        };
        // The declarer finds the faults of declarations, which need not be looked for twice.
        let work = ngcast_checker::Job::of(project).with_option("declaration", false);
        let mut faults = ngcast_checker::merge(project.diagnostics(), checker.run(work)?);
        if !faults.iter().any(FileDiagnostic::is_error) {
            let mut own = self.session.take();
            if self.is_watched && own.is_none() {
                own = Some(Session::start_with(typescript, folder)?);
            }
            faults.extend(declarer.update(own.as_mut().unwrap_or(checker.session()), project)?);
            self.session = own;
        }
        self.checker = Some(checker);
        Ok(faults)
    }

    /// The outputs that differ from the last ones, or none if there is an error.
    fn emit(&mut self, css: &HashMap<String, Vec<String>>) -> anyhow::Result<LibraryModules> {
        for source in self.declarer.take_changed() {
            self.emitted.remove(&source);
        }
        let css_of = |source: &Path| css.get(&path_text(source)).map_or(&[][..], Vec::as_slice);
        let mut stale = sources(&self.project, self.entry_count);
        stale.retain(|&source| self.emitted.get(source).is_none_or(|old| old != css_of(source)));
        let (project, declarer) = (&self.project, &self.declarer);
        let results: Vec<_> = stale
            .par_iter()
            .map(|source| module(project, declarer, source, css_of(source)))
            .collect();
        let (mut modules, mut faults) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok((mut module, needs_lowering)) => {
                    if needs_lowering && let Some(Output { code, .. }) = &module.code {
                        let checker = self.checker.as_mut().context("`check` must come first")?;
                        module.lowered = Some(output(checker.session().lower_to_es2022(code)?));
                    }
                    modules.push(module);
                }
                Err(EmitError::Diagnostics(found)) => faults.extend(found),
                Err(error) => return Err(error.into()),
            }
        }
        if !faults.is_empty() {
            return Ok(LibraryModules { modules: Vec::new(), diagnostics: described(&faults) });
        }
        let done: Vec<_> = stale.iter().map(|&it| (it.to_owned(), css_of(it).to_vec())).collect();
        self.emitted.extend(done);
        Ok(LibraryModules { modules, diagnostics: Vec::new() })
    }
}

/// Those of all entry points, in order.
fn sources(project: &Project, entry_count: usize) -> Vec<&Path> {
    let all = (0..entry_count).flat_map(|index| project.entry_point_sources(index));
    let mut sources: Vec<_> = all.collect::<HashSet<_>>().into_iter().collect();
    sources.sort_unstable_by_key(|source| source.as_os_str());
    sources
}

/// Also returns whether the code has syntax from after 2022, such as a standard decorator.
fn module(
    project: &Project,
    declarer: &Declarer,
    source: &Path,
    css: &[String],
) -> Result<(LibraryModule, bool), EmitError> {
    let mut module = LibraryModule { source: path_text(source), ..LibraryModule::default() };
    if !project.contains(source) {
        // A `.d.ts` file that the author wrote.
        module.types =
            project.text_of(source).map(|it| Output { code: it.text().into(), map: None });
        return Ok((module, false));
    }
    if let Some(written) = declarer.get(source) {
        module.types = Some(output(project.emit_declarations(source, written)?));
    }
    let (code, needs_lowering) = match project.emit(source, Some(css)) {
        Ok(code) => (code, false),
        Err(_) => (project.emit_for_esnext(source, css)?, true),
    };
    module.code = Some(output(code));
    Ok((module, needs_lowering))
}

fn output(ngcast_project::Output { code, map }: ngcast_project::Output) -> Output {
    Output { code, map }
}
