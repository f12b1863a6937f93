//! A running TypeScript with its last program, and which files it must look at again.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_files::{FileDiagnostic, SourceFile};
use ngcast_project::Project;
use serde::{Serialize, de::IgnoredAny};
use serde_json::json;

use crate::{
    CheckerError, Job,
    layer::{Layer, LayerFile},
    locate,
    protocol::{Finding, Snapshot},
    report::Findings,
    server::Server,
    tokens,
};

/// TypeScript 7 as a child process, which ends when this is dropped. Keep it to check a project again quickly.
pub struct Checker {
    program: PathBuf,
    folder: PathBuf,
    server: Server,
    /// A file of Angular's that TypeScript reads in another form.
    tokens: Option<Arc<SourceFile>>,
    last: Option<Checked>,
}

/// What is known after a check.
struct Checked {
    handle: Handle,
    layer: Layer,
    /// The project's files that only TypeScript reads, such as imported JSON.
    others: Vec<Arc<SourceFile>>,
    findings: Findings,
}

#[derive(Clone, Copy, Serialize)]
struct Handle {
    snapshot: u64,
    project: u64,
}

impl Checker {
    /// Starts the TypeScript 7 that `NGCAST_TYPESCRIPT` names, or else the nearest one at or above `folder`.
    pub fn start(folder: &Path) -> Result<Self, CheckerError> {
        match std::env::var_os("NGCAST_TYPESCRIPT").filter(|package| !package.is_empty()) {
            Some(package) => Self::start_with(Path::new(&package), folder),
            None => Self::start_with(&locate::package(&absolute(folder))?, folder),
        }
    }

    /// Starts the TypeScript 7 in the folder `package`, for a project in `folder`.
    pub fn start_with(package: &Path, folder: &Path) -> Result<Self, CheckerError> {
        let (program, folder) = (locate::program(package)?, absolute(folder));
        let server = Server::start(&program, &folder)?;
        Ok(Self { server, tokens: tokens::reordered(&folder), program, folder, last: None })
    }

    /// The diagnostics that need types, in templates and in TypeScript. The project has the others.
    pub fn check(&mut self, project: &Project) -> Result<Vec<FileDiagnostic>, CheckerError> {
        self.run(Job::of(project))
    }

    /// The same, for a project's state at one moment. Only what has changed since the last run is looked at again.
    pub fn run(&mut self, job: Job) -> Result<Vec<FileDiagnostic>, CheckerError> {
        if self.last.is_some() && !self.server.is_running() {
            self.last = None;
            self.server = Server::start(&self.program, &self.folder)?;
        }
        let own_major = locate::own_major_version(&self.folder);
        let mut layer = job.layer(own_major);
        if let Some(tokens) = &self.tokens {
            layer.entry(tokens.path().into()).or_insert_with(|| LayerFile::edited(tokens, Vec::new(), false));
        }
        let last = self.last.take();
        let previous = last.as_ref().map(|last| last.handle.snapshot);
        let checked = match last {
            Some(last) if last.can_update_to(&layer, &job.derived_tsconfig()) => self.update(last, layer)?,
            _ => self.open(layer, &job.derived_tsconfig())?,
        };
        if let Some(snapshot) = previous.filter(|&previous| previous != checked.handle.snapshot) {
            self.server.call::<IgnoredAny>("release", &json!({"snapshot": snapshot}))?;
        }
        let checked = self.last.insert(checked);
        checked.findings.report(&checked.layer, &job, own_major)
    }

    fn open(&mut self, layer: Layer, tsconfig: &Path) -> Result<Checked, CheckerError> {
        let files: BTreeMap<_, _> = layer.iter().map(|(path, file)| (path.to_string_lossy(), &file.text)).collect();
        // The standard library grows stricter with each version, so the project's own takes the place of the new one.
        let link = self.program.parent().zip(locate::own_standard_library(&self.folder));
        let link =
            link.map(|(new, own)| (new.to_string_lossy(), json!({"target": own.to_string_lossy(), "host": true})));
        let params = json!({
            "openProjects": [tsconfig.to_string_lossy()],
            "fileSystem": {"kind": "layer", "files": files, "symlinks": BTreeMap::from_iter(link)},
            "fileNotifications": {"invalidateAll": true},
        });
        let Snapshot { snapshot, projects } = self.server.call("createSnapshot", &params)?;
        let no_project = || CheckerError::Refused { method: "createSnapshot", reason: "it opened no project".into() };
        let handle = Handle { snapshot, project: projects.first().ok_or_else(no_project)?.handle };
        self.check_all(handle, layer)
    }

    fn update(&mut self, last: Checked, mut layer: Layer) -> Result<Checked, CheckerError> {
        let Checked { mut handle, layer: old, others, mut findings } = last;
        let changed: Vec<_> =
            layer.iter().filter(|&(path, new)| old.get(path).is_none_or(|old| old.text != new.text)).collect();
        if !changed.is_empty() {
            let files: BTreeMap<_, _> =
                changed.iter().map(|(path, file)| (path.to_string_lossy(), &file.text)).collect();
            let changes = json!({"ensurePrograms": true, "fileSystem": {"kind": "layer", "files": files}});
            let params = json!({"snapshot": handle.snapshot, "changes": changes});
            let Snapshot { snapshot, projects } = self.server.call("updateSnapshot", &params)?;
            handle = Handle { snapshot, project: projects.first().map_or(handle.project, |project| project.handle) };
        }
        let is_edited = |path, new: &LayerFile| old.get(path).is_some_and(|old| old.source_text() != new.source_text());
        let is_any_edited = changed.iter().any(|&(path, new)| is_edited(path, new));
        let stale: Vec<_> =
            changed.into_iter().filter(|(_, file)| file.is_checked).map(|(path, _)| path.clone()).collect();
        // TypeScript still has the library files that are no longer needed.
        for (path, file) in old {
            layer.entry(path).or_insert(file);
        }
        if is_any_edited || findings.has_syntax_errors() {
            return self.check_all(handle, layer);
        }
        findings.forget(&stale);
        self.check_files(handle, &stale, &mut findings)?;
        Ok(Checked { handle, layer, others, findings })
    }

    /// Libraries are not checked, as with `skipLibCheck`: they were written for an older TypeScript.
    fn check_all(&mut self, handle: Handle, layer: Layer) -> Result<Checked, CheckerError> {
        let names: Vec<PathBuf> = self.server.call("getSourceFileNames", &handle)?;
        let is_library = |path: &Path| {
            path.parent() == self.program.parent() || path.components().any(|part| part.as_os_str() == "node_modules")
        };
        let is_checked = |path: &PathBuf| layer.get(path).map_or_else(|| !is_library(path), |file| file.is_checked);
        let files: Vec<_> = names.into_iter().filter(is_checked).collect();
        let others = files.iter().filter(|path| !layer.contains_key(*path)).map(|path| SourceFile::read(path));
        let others = others.collect::<Result<_, _>>()?;

        let mut findings = Findings::default();
        self.check_files(handle, &files, &mut findings)?;
        for method in ["getConfigFileParsingDiagnostics", "getProgramDiagnostics", "getGlobalDiagnostics"] {
            findings.add(self.findings(method, &handle)?);
        }
        Ok(Checked { handle, layer, others, findings })
    }

    fn check_files(&mut self, handle: Handle, files: &[PathBuf], findings: &mut Findings) -> Result<(), CheckerError> {
        if files.is_empty() {
            return Ok(());
        }
        let files: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
        let params = json!({"snapshot": handle.snapshot, "project": handle.project, "files": files});
        findings.add_syntax_errors(self.findings("getSyntacticDiagnostics", &params)?);
        if !findings.has_syntax_errors() {
            findings.add(self.findings("getSemanticDiagnostics", &params)?);
        }
        Ok(())
    }

    fn findings(&mut self, method: &'static str, params: &impl Serialize) -> Result<Vec<Finding>, CheckerError> {
        self.server.call(method, params).map(Option::unwrap_or_default)
    }
}

impl Checked {
    /// Whether the program has the same roots and options, and nothing has changed behind the layer's back.
    fn can_update_to(&self, layer: &Layer, tsconfig: &Path) -> bool {
        let is_unchanged =
            |file: &Arc<SourceFile>| ngcast_files::read_text(file.path()).is_ok_and(|now| now == file.text());
        self.layer.get(tsconfig).map(|file| &file.text) == layer.get(tsconfig).map(|file| &file.text)
            && self.others.iter().all(is_unchanged)
    }
}

fn absolute(folder: &Path) -> PathBuf {
    std::path::absolute(Path::new(".").join(folder)).unwrap_or_else(|_| folder.into())
}
