//! A long-lived project, with the TypeScript process that checks it.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, RwLock, RwLockReadGuard},
};

use anyhow::anyhow;
use napi::bindgen_prelude::AsyncTask;
use napi_derive::napi;
use ngcast_checker::Checker;
use ngcast_files::{FileSystem, paths};
use ngcast_project::{ComponentUpdate, EmitError, PathMap, ProjectError};

use crate::{
    Attempt, Diagnostic, Output,
    job::{self, Job},
    results::{described, path_text},
    typescript,
};

/// One entry of `fileReplacements`.
#[napi(object)]
pub struct FileReplacement {
    pub replace: String,
    pub with: String,
}

/// How to compile a project.
#[napi(object)]
#[allow(missing_docs, reason = "native.ts documents the fields")]
pub struct ProjectOptions {
    pub file_replacements: Option<Vec<FileReplacement>>,
    pub roots: Option<Vec<String>>,
    pub conditions: Option<Vec<String>>,
    pub production: Option<bool>,
    pub hmr: Option<bool>,
    pub source_map: Option<bool>,
    pub check_only: Option<bool>,
}

/// A component's style sheet before preprocessing.
#[napi(object)]
pub struct Style {
    pub path: String,
    pub inline: bool,
    pub text: String,
}

/// A component that can be replaced while it runs.
#[napi(object)]
pub struct Component {
    pub module: String,
    pub class_name: String,
    pub id: String,
}

/// A file, and the text that takes the place of what is saved there. Without one the saved text is
/// back.
#[napi(object)]
pub struct Edit {
    pub file: String,
    pub text: Option<String>,
}

/// What an update changed.
#[napi(object)]
pub struct Changes {
    pub modules: Vec<String>,
    pub components: Vec<Component>,
    pub is_relevant: bool,
}

/// A TypeScript project that is analysed once and then kept up to date.
#[napi]
pub struct Project {
    shared: Arc<Shared>,
}

struct Shared {
    project: RwLock<ngcast_project::Project>,
    checker: Mutex<Option<Checker>>,
}

/// It ends the code that needs [`Project::lower`]. As a statement it outlives other tools' work.
const LATER_SYNTAX: &str = "\n\"ngcast:later-syntax\";\n";

const BROKEN: &str = "an earlier panic has left the project unusable; open it again";

impl Shared {
    fn read(&self) -> anyhow::Result<RwLockReadGuard<'_, ngcast_project::Project>> {
        self.project.read().map_err(|_| anyhow!(BROKEN))
    }

    fn compute<T: Send>(
        &self,
        work: impl FnOnce(&ngcast_project::Project) -> T + Send,
    ) -> anyhow::Result<T> {
        let project = &*self.read()?;
        job::on_pool(|| Ok(work(project)))
    }

    fn checker(&self) -> anyhow::Result<MutexGuard<'_, Option<Checker>>> {
        self.checker.lock().map_err(|_| anyhow!(BROKEN))
    }

    fn with_checker<T>(
        &self,
        typescript: &str,
        work: impl FnOnce(&mut Checker) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let folder = self.read()?.config().folder().to_owned();
        typescript::with_checker(&mut *self.checker()?, Path::new(typescript), &folder, work)
    }
}

#[napi]
#[allow(missing_docs, reason = "native.ts documents the methods")]
impl Project {
    #[napi(constructor)]
    pub fn new(tsconfig: String, options: ProjectOptions) -> napi::Result<Self> {
        job::now(|| {
            let replacements = options.file_replacements.unwrap_or_default().into_iter();
            let options = ngcast_project::Options {
                file_replacements: replacements
                    .map(|pair| (pair.replace.into(), pair.with.into()))
                    .collect(),
                extra_roots: options
                    .roots
                    .unwrap_or_default()
                    .into_iter()
                    .map(PathBuf::from)
                    .collect(),
                conditions: options.conditions,
                production: options.production == Some(true),
                hmr: options.hmr == Some(true),
                source_maps: options.source_map,
                check_only: options.check_only == Some(true),
                is_application: options.check_only != Some(true),
                ..ngcast_project::Options::default()
            };
            let project = ngcast_project::Project::open(Path::new(&tsconfig), options)?.into();
            Ok(Self { shared: Arc::new(Shared { project, checker: Mutex::default() }) })
        })
    }

    #[napi]
    pub fn angular_version(&self) -> napi::Result<String> {
        self.look(|project| project.capabilities().application().to_string())
    }

    #[napi]
    pub fn path_targets(&self, specifier: String) -> napi::Result<Vec<String>> {
        self.look(|project| {
            let mut targets = PathMap::of(project.config()).targets(&specifier);
            // `baseUrl` gives one for every package, and asking Vite about each is slow.
            targets.retain(|target| has_namesake(&*project.files(), target));
            targets.iter().map(|path| path_text(path)).collect()
        })
    }

    #[napi]
    pub fn text_option(&self, name: String) -> napi::Result<Option<String>> {
        self.look(|project| project.config().text(&name).map(String::from))
    }

    #[napi]
    pub fn flag_option(&self, name: String) -> napi::Result<Option<bool>> {
        self.look(|project| project.config().flag(&name))
    }

    #[napi]
    pub fn watched_files(&self) -> napi::Result<Vec<String>> {
        self.look(|project| project.watched_files().iter().map(|path| path_text(path)).collect())
    }

    #[napi]
    pub fn contains(&self, module: String) -> napi::Result<bool> {
        self.look(|project| project.contains(Path::new(&module)))
    }

    #[napi]
    pub fn imports(&self, module: String) -> napi::Result<Vec<String>> {
        self.look(|project| {
            project.imports(Path::new(&module)).into_iter().map(path_text).collect()
        })
    }

    #[napi]
    pub fn resources(&self, module: String) -> napi::Result<Vec<String>> {
        self.look(|project| {
            project.resources(Path::new(&module)).iter().map(|path| path_text(path)).collect()
        })
    }

    #[napi]
    pub fn components(&self, module: String) -> napi::Result<Vec<Component>> {
        self.look(|project| {
            project.components(Path::new(&module)).into_iter().map(Component::from).collect()
        })
    }

    #[napi]
    pub fn styles(&self, module: String) -> napi::Result<Vec<Style>> {
        self.look(|project| {
            project.styles(Path::new(&module)).into_iter().map(Style::from).collect()
        })
    }

    #[napi]
    pub fn diagnostics(&self) -> napi::Result<Vec<Diagnostic>> {
        job::guarded(|| self.shared.compute(|project| described(&project.diagnostics())))
    }

    #[napi]
    pub fn add_root(&self, module: String) -> napi::Result<Changes> {
        self.change(|project| project.add_root(Path::new(&module)))
    }

    #[napi]
    pub fn update(&self, files: Vec<String>) -> napi::Result<Changes> {
        self.change(|project| {
            project.update(&files.into_iter().map(PathBuf::from).collect::<Vec<_>>())
        })
    }

    #[napi]
    pub fn edit(&self, edits: Vec<Edit>) -> napi::Result<Changes> {
        self.change(|project| project.edit(edits.into_iter().map(|it| (it.file.into(), it.text))))
    }

    #[napi]
    pub fn emit(&self, module: String, css: Option<Vec<String>>) -> AsyncTask<Job<Attempt>> {
        let shared = Arc::clone(&self.shared);
        job::waiting(move || {
            attempt(shared.compute(|project| project.emit(Path::new(&module), css.as_deref()))?)
        })
    }

    #[napi]
    pub fn emit_for_bundler(
        &self,
        module: String,
        css: Option<Vec<String>>,
    ) -> AsyncTask<Job<Attempt>> {
        let shared = Arc::clone(&self.shared);
        job::waiting(move || {
            let emitted = shared
                .compute(|it| it.emit_with_later_syntax(Path::new(&module), css.as_deref()))?;
            attempt(emitted.map(|(mut output, has_later_syntax)| {
                output.code.extend(has_later_syntax.then_some(LATER_SYNTAX));
                output
            }))
        })
    }

    #[napi]
    pub fn lower(&self, code: String, typescript: String) -> AsyncTask<Job<Output>> {
        let shared = Arc::clone(&self.shared);
        job::waiting(move || {
            let uses_tslib = shared.read()?.config().flag("importHelpers") == Some(true);
            shared.with_checker(&typescript, |it| {
                Ok(it.session().lower_to_es2022(&code, uses_tslib)?.into())
            })
        })
    }

    #[napi]
    pub fn emit_hot_update(
        &self,
        module: String,
        class: String,
        css: Option<Vec<String>>,
    ) -> AsyncTask<Job<Attempt>> {
        let shared = Arc::clone(&self.shared);
        job::waiting(move || {
            attempt(shared.compute(|project| {
                project.emit_hmr_update(Path::new(&module), &class, css.as_deref())
            })?)
        })
    }

    /// The project stays free for updates while TypeScript works.
    #[napi]
    pub fn check(&self, typescript: String) -> AsyncTask<Job<Vec<Diagnostic>>> {
        let shared = Arc::clone(&self.shared);
        job::waiting(move || {
            shared.with_checker(&typescript, |checker| {
                Ok(described(&typescript::check(checker, shared.compute(typescript::question)?)?))
            })
        })
    }

    #[napi]
    pub fn close(&self) -> AsyncTask<Job<()>> {
        let shared = Arc::clone(&self.shared);
        job::waiting(move || {
            *shared.checker()? = None;
            Ok(())
        })
    }

    fn look<T>(&self, work: impl FnOnce(&ngcast_project::Project) -> T) -> napi::Result<T> {
        job::guarded(|| Ok(work(&*self.shared.read()?)))
    }

    fn change(
        &self,
        work: impl FnOnce(&mut ngcast_project::Project) -> Result<ngcast_project::Changes, ProjectError>
        + Send,
    ) -> napi::Result<Changes> {
        job::guarded(|| {
            let project = &mut *self.shared.project.write().map_err(|_| anyhow!(BROKEN))?;
            let changes = job::on_pool(|| Ok(work(project)?))?;
            Ok(Changes {
                modules: changes
                    .modules
                    .iter()
                    .chain(&changes.removed)
                    .map(|path| path_text(path))
                    .collect(),
                components: changes.components.into_iter().map(Component::from).collect(),
                is_relevant: changes.is_relevant,
            })
        })
    }
}

impl From<ngcast_project::Style> for Style {
    fn from(style: ngcast_project::Style) -> Self {
        Self { path: path_text(&style.path), inline: style.inline, text: style.text.to_string() }
    }
}

impl From<ComponentUpdate> for Component {
    fn from(update: ComponentUpdate) -> Self {
        Self { module: path_text(&update.module), class_name: update.class.into(), id: update.id }
    }
}

fn attempt(result: Result<ngcast_project::Output, EmitError>) -> anyhow::Result<Attempt> {
    match result {
        Ok(output) => Ok(Attempt::done(output.code, output.map)),
        Err(EmitError::Diagnostics(faults)) => Ok(Attempt::failed(&faults)),
        Err(error) => Err(error.into()),
    }
}

/// Whether anything beside `path` has its name, whatever the extension, the query or the case.
fn has_namesake(files: &dyn FileSystem, path: &Path) -> bool {
    let stem =
        |name: &OsStr| name.to_string_lossy().split(['.', '?', '#']).next().map(str::to_lowercase);
    let wanted = path.file_name().and_then(stem);
    files.list(paths::folder(path)).iter().any(|(name, _)| stem(name) == wanted)
}
