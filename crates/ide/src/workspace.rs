//! The unsaved texts, and the projects that have been needed.

mod mentions;
mod trial;
mod tsconfigs;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use ngcast_checker::{Cancellation, CheckerError, Processes, merge};
use ngcast_files::{FileDiagnostic, FileSystem, Overlay, SourceFile};
use ngcast_project::{Options, Project};
use rustc_hash::FxHashMap;

use self::tsconfigs::Tsconfigs;
use crate::{
    context::Context,
    error::{IdeError, Result},
    importable::Libraries,
    location::is_installed,
    typescript::TypeScript,
};

/// How many projects stay open although no open file belongs to them.
const MOST_IDLE_PROJECTS: usize = 3;

/// What an editor has open. Each question is a method. Every path is as
/// [`absolute`](ngcast_files::paths::absolute) gives it, and has no links.
pub struct Workspace {
    files: Arc<Overlay>,
    documents: FxHashMap<PathBuf, Arc<SourceFile>>,
    /// The files that have another text for the length of a trial.
    on_trial: Vec<PathBuf>,
    tsconfigs: Tsconfigs,
    /// The most recently used is last.
    projects: Vec<OpenProject>,
    /// The tsconfig of each file that was asked about, or none if it has no project.
    owners: FxHashMap<PathBuf, Option<PathBuf>>,
    /// Why a tsconfig could not be opened. It is tried again when the disk changes.
    failures: FxHashMap<PathBuf, String>,
    processes: Arc<Mutex<Processes>>,
    cancellation: Cancellation,
}

struct OpenProject {
    project: Project,
    typescript: TypeScript,
    libraries: Libraries,
    /// The changes that it has not been told of. It catches up when it is next asked.
    changed: Vec<PathBuf>,
}

/// The diagnostics of one file.
pub struct Report {
    /// Those that `ngcast check` gives for it, but for TypeScript's errors in ordinary code, which
    /// the editor's own TypeScript shows.
    pub diagnostics: Vec<FileDiagnostic>,
    /// What went wrong with TypeScript. Those that need types may then be missing.
    pub failure: Option<IdeError>,
}

impl Workspace {
    /// A workspace over the saved files, which are usually [`ngcast_files::Disk`].
    pub fn new(saved: Arc<dyn FileSystem>) -> Self {
        let files = Arc::new(Overlay::over(saved));
        Self {
            tsconfigs: Tsconfigs::new(Arc::clone(&files)),
            files,
            documents: FxHashMap::default(),
            on_trial: Vec::new(),
            projects: Vec::new(),
            owners: FxHashMap::default(),
            failures: FxHashMap::default(),
            processes: Arc::default(),
            cancellation: Cancellation::default(),
        }
    }

    /// Opens a file, or gives it new text. Returns whether that may differ from what was known.
    pub fn set_text(&mut self, path: &Path, text: String) -> bool {
        let before = self.text(path);
        // The disk may be ahead of the projects, and once a file is open its changes there are
        // ignored. A library is exempt, since an install is noticed by its other files.
        let may_be_stale = !self.documents.contains_key(path) && !is_installed(path);
        let differs = may_be_stale || before.as_ref().is_none_or(|it| it.text() != text);
        self.files.set(path, text.as_str());
        self.documents.insert(path.into(), SourceFile::new(path, text));
        if before.is_none() || (may_be_stale && !self.projects.iter().any(|it| it.holds(path))) {
            self.forget_layout();
        }
        if differs {
            self.note_change(path);
        }
        differs
    }

    /// Drops a file's unsaved text. Returns whether the saved one differs from it.
    pub fn close(&mut self, path: &Path) -> bool {
        let Some(document) = self.documents.remove(path) else { return false };
        self.files.unset(path);
        let differs = self.text(path).is_none_or(|saved| saved.text() != document.text());
        if differs {
            self.note_change(path);
        }
        differs
    }

    /// Takes note of files and folders that were made, changed or deleted on the disk. Returns
    /// whether that may matter, as it does not when an open file is saved.
    pub fn changed_on_disk(&mut self, paths: &[PathBuf]) -> bool {
        let paths: Vec<_> = paths.iter().filter(|it| !self.documents.contains_key(*it)).collect();
        if paths.is_empty() {
            return false;
        }
        self.forget_layout();
        if paths.iter().any(|path| is_installed(path)) {
            // An install can change any library, Angular's version and TypeScript itself.
            self.projects.clear();
        }
        for path in paths {
            self.note_change(path);
        }
        true
    }

    /// Closes every project, so that each is read afresh when it is next needed.
    pub fn reload(&mut self) {
        // A panic may have cut one short.
        self.end_trial();
        self.forget_layout();
        self.projects.clear();
    }

    /// The unsaved text of a file, or else the saved one.
    pub fn text(&self, path: &Path) -> Option<Arc<SourceFile>> {
        match self.documents.get(path) {
            Some(document) => Some(Arc::clone(document)),
            None => Some(SourceFile::new(path, self.files.read_text(path).ok()?)),
        }
    }

    /// From now on, questions stop waiting for TypeScript once this is set.
    pub fn cancel_by(&mut self, cancellation: Cancellation) {
        self.cancellation = cancellation;
    }

    /// The folder in which everything lies that may concern a file: that of its `angular.json` or
    /// `nx.json`, or else that of its outermost tsconfig. None if there is neither.
    pub fn root_of(&self, path: &Path) -> Option<PathBuf> {
        self.tsconfigs.root_of(path)
    }

    /// The tsconfig by whose options a file is checked.
    pub fn tsconfig_of(&mut self, path: &Path) -> Result<PathBuf> {
        match self.owners.get(path).cloned() {
            Some(Some(tsconfig)) if self.open(&tsconfig)?.holds(path) => return Ok(tsconfig),
            // An edit may have given it to a project, but that is no reason to open more of them.
            Some(None) => {
                let candidates = self.tsconfigs.candidates(path);
                let open = self.projects.iter().map(|it| it.project.config().path.clone());
                let open: Vec<_> = open.filter(|it| candidates.contains(it)).collect();
                if !open.iter().any(|it| self.open(it).is_ok_and(|it| it.holds(path))) {
                    return Err(self.why_unowned(path));
                }
            }
            _ => {}
        }
        let mut candidates = self.tsconfigs.candidates(path).into_iter();
        let owner = candidates.find(|it| self.open(it).is_ok_and(|open| open.holds(path)));
        self.owners.insert(path.into(), owner.clone());
        owner.ok_or_else(|| self.why_unowned(path))
    }

    /// The faults in a file's templates, host bindings and Angular metadata.
    pub fn diagnostics(&mut self, path: &Path) -> Result<Report> {
        let mut context = self.context(path)?;
        let templates = context.snapshot.templates_in(path);
        let own = context.project.diagnostics_in(path);
        let (typed, failure) = match context.type_errors(&templates) {
            Ok(typed) => (typed, None),
            Err(error) if error.is_cancelled() => return Err(error),
            // The next request starts another TypeScript, and no edit may come to make one.
            Err(error @ IdeError::TypeScript(CheckerError::Crashed { .. })) => {
                match context.type_errors(&templates) {
                    Err(again) if again.is_cancelled() => return Err(again),
                    typed => (typed.unwrap_or_default(), Some(error)),
                }
            }
            Err(error) => (Vec::new(), Some(error)),
        };
        let diagnostics = FileDiagnostic::within_cap(&merge(own, typed)).cloned().collect();
        Ok(Report { diagnostics, failure })
    }

    pub(crate) fn context(&mut self, path: &Path) -> Result<Context<'_>> {
        let tsconfig = self.tsconfig_of(path)?;
        self.context_of_project(&tsconfig)
    }

    pub(crate) fn context_of_project(&mut self, tsconfig: &Path) -> Result<Context<'_>> {
        if self.cancellation.is_cancelled() {
            return Err(CheckerError::Cancelled.into());
        }
        let cancellation = self.cancellation.clone();
        let OpenProject { project, typescript, libraries, .. } = self.open(tsconfig)?;
        typescript.cancel_by(cancellation);
        Ok(Context { snapshot: project.snapshot(), project, typescript, libraries })
    }

    /// The largest project that lists a source, or the one beside a template.
    pub(crate) fn widest_project(&mut self, path: &Path) -> Option<PathBuf> {
        let tsconfig = self.tsconfigs.widest_listing(&path.with_extension("ts"))?;
        self.open(&tsconfig).is_ok().then_some(tsconfig)
    }

    fn why_unowned(&mut self, path: &Path) -> IdeError {
        for tsconfig in self.tsconfigs.candidates(path) {
            if let Some(reason) = self.failures.get(&tsconfig) {
                return IdeError::Project { tsconfig, reason: reason.clone() };
            }
        }
        IdeError::NoProject(path.into())
    }

    fn note_change(&mut self, path: &Path) {
        for open in &mut self.projects {
            if open.changed.last().is_none_or(|last| last != path) {
                open.changed.push(path.into());
            }
        }
    }

    fn forget_layout(&mut self) {
        self.owners.clear();
        self.failures.clear();
        self.tsconfigs.forget();
    }

    /// The project, up to date.
    fn open(&mut self, tsconfig: &Path) -> Result<&mut OpenProject> {
        let failure = |reason: &String| IdeError::Project {
            tsconfig: tsconfig.into(),
            reason: reason.clone(),
        };
        if let Some(reason) = self.failures.get(tsconfig) {
            return Err(failure(reason));
        }
        let opened = match self.projects.iter().position(|it| it.project.config().path == tsconfig)
        {
            Some(place) => self.projects.remove(place).caught_up(),
            None => self.load(tsconfig),
        };
        match opened {
            Ok(open) => Ok(self.projects.push_mut(open)),
            Err(error) => {
                Err(failure(self.failures.entry(tsconfig.into()).or_insert(error.to_string())))
            }
        }
    }

    fn load(&mut self, tsconfig: &Path) -> Opened {
        self.close_idle_projects();
        let files: Arc<dyn FileSystem> = self.files.clone();
        let options = Options {
            check_only: true,
            whole_scopes: true,
            file_system: Some(files),
            ..Options::default()
        };
        let project = Project::open(tsconfig, options)?;
        let typescript = TypeScript::new(project.config().folder(), Arc::clone(&self.processes));
        Ok(OpenProject {
            project,
            typescript,
            libraries: Libraries::default(),
            changed: Vec::new(),
        })
    }

    fn close_idle_projects(&mut self) {
        let in_use: Vec<_> =
            self.documents.keys().filter_map(|path| self.owners.get(path)?.as_ref()).collect();
        let is_idle = |open: &OpenProject| !in_use.contains(&&open.project.config().path);
        while self.projects.iter().filter(|open| is_idle(open)).count() >= MOST_IDLE_PROJECTS
            && let Some(oldest) = self.projects.iter().position(is_idle)
        {
            self.projects.remove(oldest);
        }
    }
}

type Opened = std::result::Result<OpenProject, ngcast_project::ProjectError>;

impl OpenProject {
    fn holds(&self, path: &Path) -> bool {
        self.project.sources().any(|source| source.path().as_os_str() == path.as_os_str())
            || !self.project.snapshot().templates_in(path).is_empty()
    }

    fn caught_up(mut self) -> Opened {
        let changed = std::mem::take(&mut self.changed);
        if changed.is_empty() {
            return Ok(self);
        }
        let were_sources: Vec<_> = changed.iter().map(|it| self.project.contains(it)).collect();
        let is_relevant = self.project.refresh(&changed)?;
        for (path, was_source) in changed.iter().zip(were_sources) {
            let is_source = self.project.contains(path);
            let extension = path.extension().and_then(|it| it.to_str());
            if was_source && is_source {
                self.typescript.source_edited(path);
            } else if was_source
                || is_source
                || extension == Some("json")
                // A folder, or a declaration file.
                || (is_relevant && (extension.is_none() || is_script(path)))
            {
                self.typescript.layout_changed();
                self.libraries = Libraries::default();
            }
        }
        Ok(self)
    }
}

fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "ts" || it == "mts" || it == "cts" || it == "tsx")
}
