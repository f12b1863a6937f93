//! A running TypeScript with its last program.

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
    config::Allowed,
    layer::Layer,
    locate,
    protocol::{Finding, Snapshot},
    report::Findings,
    server::Server,
    stale::Change,
    tokens,
};

/// TypeScript 7 as a child process, which ends when this is dropped. Keep it to check a project again quickly.
pub struct Checker {
    program: PathBuf,
    folder: PathBuf,
    server: Server,
    /// A file of Angular's that TypeScript reads in another form.
    tokens: Option<Arc<SourceFile>>,
    allowed: Allowed,
    last: Option<Checked>,
}

/// What is known after a check.
struct Checked {
    handle: Handle,
    layer: Layer,
    /// Every file of the program.
    names: Vec<PathBuf>,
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
        Ok(Self {
            server,
            tokens: tokens::reordered(&folder),
            program,
            folder,
            allowed: Allowed::default(),
            last: None,
        })
    }

    /// The diagnostics that need types, in templates and in TypeScript. The project has the others.
    pub fn check(&mut self, project: &Project) -> Result<Vec<FileDiagnostic>, CheckerError> {
        self.run(Job::of(project))
    }

    /// The same, for a project's state at one moment. Only what a change since the last run reaches is looked at again.
    pub fn run(&mut self, job: Job) -> Result<Vec<FileDiagnostic>, CheckerError> {
        if !self.server.is_running() {
            self.last = None;
            self.server = Server::start(&self.program, &self.folder)?;
        }
        let own_major = locate::own_major_version(&self.folder);
        let (layer, tsconfig) =
            (job.layer(own_major, self.tokens.as_ref()), job.derived_tsconfig());
        let allowed = Allowed::of(&job.options, own_major);
        let allows_the_same = std::mem::replace(&mut self.allowed, allowed) == allowed;
        let checked = match self.last.take() {
            Some(last) if allows_the_same && last.can_update_to(&layer, &tsconfig) => {
                self.update(last, layer)?
            }
            Some(last) => {
                // The files that the old snapshot has parsed serve the new one, so it is released afterwards.
                let checked = self.open(layer, &tsconfig)?;
                self.release(last.handle)?;
                checked
            }
            None => self.open(layer, &tsconfig)?,
        };
        let checked = self.last.insert(checked);
        checked.findings.report(&checked.layer, &job)
    }

    fn open(&mut self, layer: Layer, tsconfig: &Path) -> Result<Checked, CheckerError> {
        let files: BTreeMap<_, _> =
            layer.iter().map(|(path, file)| (path.to_string_lossy(), &file.text)).collect();
        // The standard library grows stricter with each version, so the project's own takes the place of the new one.
        let link = self.program.parent().zip(locate::own_standard_library(&self.folder));
        let link = link.map(|(new, own)| {
            (new.to_string_lossy(), json!({"target": own.to_string_lossy(), "host": true}))
        });
        let params = json!({
            "openProjects": [tsconfig.to_string_lossy()],
            "fileSystem": {"kind": "layer", "files": files, "symlinks": BTreeMap::from_iter(link)},
            "fileNotifications": {"invalidateAll": true},
        });
        let Snapshot { snapshot, projects } = self.server.call("createSnapshot", &params)?;
        let no_project = || CheckerError::Refused {
            method: "createSnapshot",
            reason: "it opened no project".into(),
        };
        let handle = Handle { snapshot, project: projects.first().ok_or_else(no_project)?.handle };
        self.check_all(handle, layer)
    }

    fn update(&mut self, mut checked: Checked, layer: Layer) -> Result<Checked, CheckerError> {
        let change = Change::between(&checked.layer, &layer);
        let handle = self.rewrite(checked.handle, &change.rewritten, &layer)?;
        let mut stale =
            change.stale().filter(|stale| stale.is_empty() || checked.findings.are_separate());
        if stale.is_some() && !change.edited.is_empty() {
            // Which sources the other files import is not known, and a new import may bring in global declarations.
            let is_json =
                |file: &Arc<SourceFile>| file.path().extension().is_some_and(|it| it == "json");
            if checked.others.iter().all(is_json) && self.file_names(handle)? == checked.names {
                checked.findings.of_program = self.program_findings(handle)?;
            } else {
                stale = None;
            }
        }
        if let Some(stale) = &stale {
            checked.findings.forget(stale);
            self.check_files(handle, stale.iter().copied(), &mut checked.findings)?;
        }
        let is_done = stale.is_some();
        // TypeScript still has the library files that are no longer needed.
        checked.layer.extend(layer);
        if is_done {
            Ok(Checked { handle, ..checked })
        } else {
            self.check_all(handle, checked.layer)
        }
    }

    /// Gives TypeScript the new text of these files.
    fn rewrite(
        &mut self,
        mut handle: Handle,
        paths: &[&Path],
        layer: &Layer,
    ) -> Result<Handle, CheckerError> {
        // TypeScript patches its program if one file changes and keeps its imports, as a script of type-check code does.
        // Otherwise it builds the program anew, which costs about as much as this many patches.
        const MOST_PATCHES: usize = 16;
        let real_files = paths.iter().filter(|&&path| layer[path].source.is_some()).count();
        let at_once = if paths.len() > MOST_PATCHES || real_files > 1 { paths.len() } else { 1 };
        for paths in paths.chunks(at_once) {
            let files: BTreeMap<_, _> =
                paths.iter().map(|&path| (path.to_string_lossy(), &layer[path].text)).collect();
            let changes =
                json!({"ensurePrograms": true, "fileSystem": {"kind": "layer", "files": files}});
            let params = json!({"snapshot": handle.snapshot, "changes": changes});
            let Snapshot { snapshot, projects } = self.server.call("updateSnapshot", &params)?;
            self.release(handle)?;
            handle = Handle {
                snapshot,
                project: projects.first().map_or(handle.project, |project| project.handle),
            };
        }
        Ok(handle)
    }

    fn release(&mut self, handle: Handle) -> Result<IgnoredAny, CheckerError> {
        self.server.call("release", &json!({"snapshot": handle.snapshot}))
    }

    /// Libraries are not checked, as with `skipLibCheck`: they were written for an older TypeScript.
    fn check_all(&mut self, handle: Handle, layer: Layer) -> Result<Checked, CheckerError> {
        let names = self.file_names(handle)?;
        let is_library = |path: &Path| {
            path.parent() == self.program.parent()
                || path.components().any(|part| part.as_os_str() == "node_modules")
        };
        let is_checked = |path: &&Path| {
            layer.get(*path).map_or_else(|| !is_library(path), |file| file.is_checked)
        };
        let files: Vec<_> = names.iter().map(PathBuf::as_path).filter(is_checked).collect();
        let others = files
            .iter()
            .filter(|path| !layer.contains_key(**path))
            .map(|path| SourceFile::read(path));
        let others = others.collect::<Result<_, _>>()?;

        let mut findings = Findings::default();
        self.check_files(handle, files, &mut findings)?;
        findings.add(self.findings("getGlobalDiagnostics", &handle)?);
        findings.of_program = self.program_findings(handle)?;
        Ok(Checked { handle, layer, names, others, findings })
    }

    fn check_files<'p>(
        &mut self,
        handle: Handle,
        files: impl IntoIterator<Item = &'p Path>,
        findings: &mut Findings,
    ) -> Result<(), CheckerError> {
        let files: Vec<_> = files.into_iter().map(Path::to_string_lossy).collect();
        if files.is_empty() {
            return Ok(());
        }
        let params =
            json!({"snapshot": handle.snapshot, "project": handle.project, "files": files});
        match self.findings("getSyntacticDiagnostics", &params)? {
            errors if errors.is_empty() => {
                findings.add(self.findings("getSemanticDiagnostics", &params)?)
            }
            errors => findings.set_syntax_errors(errors),
        }
        Ok(())
    }

    fn file_names(&mut self, handle: Handle) -> Result<Vec<PathBuf>, CheckerError> {
        self.server.call("getSourceFileNames", &handle)
    }

    fn program_findings(&mut self, handle: Handle) -> Result<Vec<Finding>, CheckerError> {
        let mut findings = self.findings("getConfigFileParsingDiagnostics", &handle)?;
        findings.extend(self.findings("getProgramDiagnostics", &handle)?);
        Ok(findings)
    }

    fn findings(
        &mut self,
        method: &'static str,
        params: &impl Serialize,
    ) -> Result<Vec<Finding>, CheckerError> {
        let findings: Option<Vec<Finding>> = self.server.call(method, params)?;
        Ok(findings
            .into_iter()
            .flatten()
            .filter(|finding| !self.allowed.excuses(finding))
            .collect())
    }
}

impl Checked {
    /// Whether the program has the same roots and options, and nothing has changed behind the layer's back.
    fn can_update_to(&self, layer: &Layer, tsconfig: &Path) -> bool {
        let is_unchanged = |file: &Arc<SourceFile>| {
            ngcast_files::read_text(file.path()).is_ok_and(|now| now == file.text())
        };
        self.layer.get(tsconfig).map(|file| &file.text)
            == layer.get(tsconfig).map(|file| &file.text)
            && self.others.iter().all(is_unchanged)
    }
}

fn absolute(folder: &Path) -> PathBuf {
    std::path::absolute(Path::new(".").join(folder)).unwrap_or_else(|_| folder.into())
}
