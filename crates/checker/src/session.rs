//! A running TypeScript that holds one project, and takes any request about it.

mod editor;
mod shared;

use std::{
    collections::BTreeMap,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_files::{
    SourceFile,
    paths::{self, absolute},
};
use ngcast_project::CheckUnit;
use ngcast_ts_program::syntax::source_type;
use rustc_hash::FxHashSet;
use serde::{
    Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::{Value, json, value::to_raw_value};

pub use self::{editor::EditorSession, shared::Processes};
use crate::{
    Cancellation, CheckerError, Job, Process, Transport,
    adapt::Adapter,
    config,
    job::read,
    layer::{Layer, LayerFile, Origin, Place},
    locate,
    protocol::Snapshot,
    stale::{Change, Stale},
    standard_library,
};

/// TypeScript 7 with a project loaded. It ends when this is dropped.
///
/// The methods and their parameters are those of `dist/api/proto.generated.d.ts` in TypeScript's
/// package.
///
/// ```no_run
/// # use std::path::Path;
/// # use ngcast_checker::{Job, Session};
/// # use ngcast_project::{Options, Project};
/// # use serde_json::{Value, json};
/// let project = Project::open(Path::new("/app/tsconfig.json"), Options::default())?;
/// let mut session = Session::start(Path::new("/app"))?;
/// session.load(Job::of(&project))?;
/// if let Some(place) = session.place_in_source(Path::new("/app/main.ts"), 120) {
///     let symbol: Value = session.request("getSymbolAtPosition", json!(place))?;
///     println!("{}", symbol["name"]);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Session {
    transport: Box<dyn Transport>,
    cancellation: Cancellation,
    folder: PathBuf,
    /// The folder of TypeScript 7's `lib.*.d.ts`.
    standard_library: PathBuf,
    pub(crate) adapter: Adapter,
    loaded: Option<Loaded>,
    /// What the loads have changed since the last whole check.
    pub(crate) stale: Stale,
}

/// The program that TypeScript holds.
pub(crate) struct Loaded {
    handle: Handle,
    pub(crate) job: Job,
    pub(crate) layer: Layer,
    /// Every file of the program.
    pub(crate) names: Vec<PathBuf>,
    /// The project's files that only TypeScript reads, such as imported JSON.
    pub(crate) others: Vec<Arc<SourceFile>>,
}

#[derive(Clone, Copy, Serialize)]
struct Handle {
    snapshot: u64,
    project: u64,
}

impl Session {
    /// Starts the TypeScript 7 that `NGCAST_TYPESCRIPT` names, or else the nearest one at or
    /// above `folder`.
    pub fn start(folder: &Path) -> Result<Self, CheckerError> {
        Self::start_with(&chosen_package(folder)?, folder)
    }

    /// Starts the TypeScript 7 in the folder `package`, for a project in `folder`.
    pub fn start_with(package: &Path, folder: &Path) -> Result<Self, CheckerError> {
        let program = locate::program(package)?;
        let process = Process::start(&program, &absolute(folder))?;
        Ok(Self::over(Box::new(process), program.parent().unwrap_or(package), folder))
    }

    /// Uses a TypeScript that is already running, and has its `lib.*.d.ts` in `standard_library`.
    pub fn over(transport: Box<dyn Transport>, standard_library: &Path, folder: &Path) -> Self {
        let folder = absolute(folder);
        Self {
            transport,
            cancellation: Cancellation::default(),
            adapter: Adapter::default(),
            folder,
            standard_library: standard_library.into(),
            loaded: None,
            stale: Stale::All,
        }
    }

    /// From now on, requests and checks end with [`CheckerError::Cancelled`] once this is set.
    /// The session stays usable: give it a new one. A load always runs to its end.
    pub fn cancel_by(&mut self, cancellation: Cancellation) {
        self.cancellation = cancellation;
    }

    /// Does the part of [`load`](Self::load) that parses the sources, without waiting for
    /// TypeScript. It needs the deep stacks of [`ngcast_project::thread_pool`], so a caller that
    /// loads on another thread runs this in the pool first.
    pub fn prepare(&mut self, job: &Job) {
        self.adapter.read(job);
    }

    /// Gives TypeScript a project's state, and checks nothing. After the first time, only what
    /// has changed is sent. Earlier answers' ids of symbols and types are then void.
    pub fn load(&mut self, job: Job) -> Result<(), CheckerError> {
        if self.transport.revive()? {
            self.loaded = None;
        }
        self.adapter.read(&job);
        let private_edits = self.adapter.take_private_edits();
        let layer = job.layer(&self.adapter);
        self.loaded = Some(match self.loaded.take() {
            Some(last) if last.can_update_to(&layer, &job) => {
                self.update(last, job, layer, &private_edits)?
            }
            Some(last) => {
                // The new snapshot reuses the files that the old one has parsed.
                let loaded = self.open(job, layer)?;
                self.release(last.handle)?;
                loaded
            }
            None => self.open(job, layer)?,
        });
        Ok(())
    }

    /// Sends any request. `snapshot` and `project` are added to `params`, if that is an object.
    pub fn request<R: DeserializeOwned>(
        &mut self,
        method: &'static str,
        mut params: Value,
    ) -> Result<R, CheckerError> {
        let Handle { snapshot, project } = self.loaded()?.handle;
        if let Value::Object(params) = &mut params {
            params.insert("snapshot".into(), snapshot.into());
            params.insert("project".into(), project.into());
        }
        call(&mut *self.transport, method, &params, &self.cancellation)
    }

    /// Where TypeScript sees the byte `offset` of a real file. None if the file is not in the
    /// program.
    pub fn place_in_source(&self, path: &Path, offset: usize) -> Option<Place> {
        self.with_file(path, |file| Some(Place::new(path, file.units_of_source(offset)?)))
    }

    /// Where TypeScript sees the byte `offset` of a unit's type-check code. None if the loaded job
    /// has no such code.
    pub fn place_in_code(&self, unit: &CheckUnit, offset: usize) -> Option<Place> {
        let path = Job::home_of(unit);
        let file = self.loaded.as_ref()?.layer.get(&path)?;
        Some(Place::new(&path, file.units_of_code(unit, offset)?))
    }

    /// What a range in one of TypeScript's answers stands for. `units` counts UTF-16 units. None
    /// for text that only supports the type-check code.
    pub fn origin(&self, path: &Path, units: Range<usize>) -> Option<Origin> {
        self.with_file(path, |file| file.origin(units))
    }

    /// The text that TypeScript has for a source or a script of type-check code.
    pub fn text(&self, path: &Path) -> Option<&str> {
        Some(&self.loaded.as_ref()?.layer.get(path)?.text)
    }

    /// Every file of the program, libraries and type-check code included.
    pub fn files(&self) -> &[PathBuf] {
        self.loaded.as_ref().map_or(&[], |loaded| &loaded.names)
    }

    /// The sources that TypeScript has found and the project has not, such as one that only a
    /// library's declarations import. Add them to the project to have their templates checked.
    pub fn unknown_sources(&self) -> Vec<PathBuf> {
        let Some(Loaded { names, layer, .. }) = &self.loaded else { return Vec::new() };
        let is_source = |path: &&PathBuf| {
            let kind = source_type(path);
            path.extension().is_some_and(|it| it != "json")
                && kind.is_typescript()
                && !kind.is_typescript_definition()
        };
        names.iter().filter(|it| !layer.contains_key(*it)).filter(is_source).cloned().collect()
    }

    pub(crate) fn loaded(&self) -> Result<&Loaded, CheckerError> {
        self.loaded.as_ref().ok_or(CheckerError::NotLoaded)
    }

    fn is_library(&self, path: &Path) -> bool {
        path.parent() == Some(&self.standard_library)
            || path.components().any(|part| part.as_os_str() == "node_modules")
    }

    fn with_file<T>(&self, path: &Path, look: impl FnOnce(&LayerFile) -> Option<T>) -> Option<T> {
        let loaded = self.loaded.as_ref()?;
        if let Some(file) = loaded.layer.get(path) {
            return look(file);
        }
        if !loaded.names.iter().any(|name| name == path) {
            return None;
        }
        look(&LayerFile::edited(&self.read_file(path).ok()?, Vec::new()))
    }

    /// The file that TypeScript reads under this name: see the link in [`Self::open`].
    pub(crate) fn read_file(&self, path: &Path) -> Result<Arc<SourceFile>, CheckerError> {
        let files = &*self.loaded()?.job.files;
        if let Ok(name) = path.strip_prefix(&self.standard_library) {
            return Ok(match locate::own_standard_library(files, &self.folder) {
                Some(own) => read(files, &own.join(name))?,
                None => read(&ngcast_files::Disk, path)?,
            });
        }
        Ok(read(files, path)?)
    }

    fn open(&mut self, job: Job, layer: Layer) -> Result<Loaded, CheckerError> {
        self.stale = Stale::All;
        // The standard library grows stricter with each version, so the project's own takes the
        // place of the new one.
        let (mut links, mut forwarders) = (BTreeMap::new(), Vec::new());
        if let Some(own) = locate::own_standard_library(&*job.files, &self.folder) {
            let link = json!({"target": paths::with_slashes(&own)});
            links.insert(paths::with_slashes(&self.standard_library), link);
            forwarders = standard_library::forwarders(&*job.files, &own, &self.standard_library);
        }
        let texts = layer.iter().map(|(path, file)| (path, &file.text));
        let texts = texts.chain(forwarders.iter().map(|(path, text)| (path, text)));
        let files: BTreeMap<_, _> =
            texts.map(|(path, it)| (paths::with_slashes(path), it)).collect();
        let params = json!({
            "openProjects": [paths::with_slashes(&job.derived_tsconfig())],
            "fileSystem": {"kind": "layer", "files": files, "symlinks": links},
            "fileNotifications": {"invalidateAll": true},
        });
        let Snapshot { snapshot, projects } = self.call("createSnapshot", &params)?;
        let no_project = || CheckerError::Refused {
            method: "createSnapshot",
            reason: "it opened no project".into(),
        };
        let handle = Handle { snapshot, project: projects.first().ok_or_else(no_project)?.handle };
        let names: Vec<PathBuf> = self.call("getSourceFileNames", &handle)?;
        let others = self.read_others(&names, &layer, &job)?;
        Ok(Loaded { handle, job, layer, names, others })
    }

    fn update(
        &mut self,
        last: Loaded,
        job: Job,
        new: Layer,
        private_edits: &FxHashSet<PathBuf>,
    ) -> Result<Loaded, CheckerError> {
        let Loaded { handle, mut layer, mut names, mut others, .. } = last;
        let change = Change::between(&layer, &new);
        let real_files = change.rewritten.iter().filter(|&&it| new[it].source.is_some()).count();
        let handle = self.rewrite(handle, &change.rewritten, &new, real_files)?;
        self.stale.add(&change, private_edits);
        if !change.edited.is_empty() {
            // A global type that is missing belongs to no file, and only a whole check finds it.
            if config::has_old_library(&job.config)
                || change.edited.iter().any(|path| self.adapter.has_using(path))
            {
                self.stale = Stale::All;
            }
            // Which sources the other files import is not known, and a new import may bring in
            // global declarations.
            let is_json =
                |file: &Arc<SourceFile>| file.path().extension().is_some_and(|it| it == "json");
            let new_names: Vec<PathBuf> = self.call("getSourceFileNames", &handle)?;
            if new_names != names || !others.iter().all(is_json) {
                self.stale = Stale::All;
                others = self.read_others(&new_names, &new, &job)?;
                names = new_names;
            }
        }
        // TypeScript still has the library files that are no longer needed.
        layer.extend(new);
        Ok(Loaded { handle, job, layer, names, others })
    }

    /// Gives TypeScript the new text of these files, of which `reshaped` may have other imports or
    /// another number of `declare global` blocks than before.
    fn rewrite(
        &mut self,
        mut handle: Handle,
        paths: &[&Path],
        layer: &Layer,
        reshaped: usize,
    ) -> Result<Handle, CheckerError> {
        // TypeScript patches its program if one file changes and keeps its shape, as a script
        // of type-check code does. Otherwise it builds the program anew, which costs about as
        // much as this many patches.
        const MOST_PATCHES: usize = 32;
        let at_once = if paths.len() > MOST_PATCHES || reshaped > 1 { paths.len() } else { 1 };
        for paths in paths.chunks(at_once) {
            let files: BTreeMap<_, _> =
                paths.iter().map(|&path| (paths::with_slashes(path), &layer[path].text)).collect();
            let changes =
                json!({"ensurePrograms": true, "fileSystem": {"kind": "layer", "files": files}});
            let params = json!({"snapshot": handle.snapshot, "changes": changes});
            let Snapshot { snapshot, projects } = self.call("updateSnapshot", &params)?;
            self.release(handle)?;
            handle = Handle {
                snapshot,
                project: projects.first().map_or(handle.project, |project| project.handle),
            };
        }
        Ok(handle)
    }

    fn release(&mut self, handle: Handle) -> Result<IgnoredAny, CheckerError> {
        self.call("release", &json!({"snapshot": handle.snapshot}))
    }

    fn read_others(
        &self,
        names: &[PathBuf],
        layer: &Layer,
        job: &Job,
    ) -> Result<Vec<Arc<SourceFile>>, CheckerError> {
        let others = names.iter().filter(|it| !layer.contains_key(*it) && !self.is_library(it));
        Ok(others.map(|path| read(&*job.files, path)).collect::<Result<_, _>>()?)
    }

    /// A request that cannot be cancelled, since its snapshot would never be released.
    pub(crate) fn call<R: DeserializeOwned>(
        &mut self,
        method: &'static str,
        params: &impl Serialize,
    ) -> Result<R, CheckerError> {
        call(&mut *self.transport, method, params, &Cancellation::default())
    }
}

impl Loaded {
    /// Whether the program has the same roots and options, and nothing has changed behind the
    /// layer's back.
    fn can_update_to(&self, layer: &Layer, job: &Job) -> bool {
        let is_unchanged = |file: &Arc<SourceFile>| {
            job.files.read_text(file.path()).is_ok_and(|now| now == file.text())
        };
        let tsconfig = job.derived_tsconfig();
        self.job.config.compiler_options == job.config.compiler_options
            && self.job.unsaved.iter().all(|file| layer.contains_key(file.path()))
            && job.unsaved.iter().all(|file| self.layer.contains_key(file.path()))
            && self.layer.get(&tsconfig).map(|file| &file.text)
                == layer.get(&tsconfig).map(|file| &file.text)
            && self.others.iter().all(is_unchanged)
    }
}

fn call<R: DeserializeOwned>(
    transport: &mut dyn Transport,
    method: &'static str,
    params: &impl Serialize,
    cancellation: &Cancellation,
) -> Result<R, CheckerError> {
    let refused =
        |error: serde_json::Error| CheckerError::Refused { method, reason: error.to_string() };
    let result = transport.call(method, &to_raw_value(params).map_err(refused)?, cancellation)?;
    serde_json::from_str(result.get()).map_err(refused)
}

fn chosen_package(folder: &Path) -> Result<PathBuf, CheckerError> {
    match std::env::var_os("NGCAST_TYPESCRIPT").filter(|package| !package.is_empty()) {
        Some(package) => Ok(package.into()),
        None => locate::package(&absolute(folder)),
    }
}
