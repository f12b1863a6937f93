//! The diagnostics of the project that a session holds.

use std::path::{Path, PathBuf};

use ngcast_files::{FileDiagnostic, paths};
use ngcast_project::Project;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use crate::{
    CheckerError, Job, Session,
    protocol::Finding,
    report::{Findings, at_tsconfig},
    stale::Stale,
};

/// A [`Session`] with its last findings. Keep it to check a project again quickly.
pub struct Checker {
    session: Session,
    findings: Findings,
}

impl Checker {
    /// Checks with the TypeScript that [`Session::start`] finds.
    pub fn start(folder: &Path) -> Result<Self, CheckerError> {
        Session::start(folder).map(Self::new)
    }

    /// Starts the TypeScript 7 in the folder `package`, for a project in `folder`.
    pub fn start_with(package: &Path, folder: &Path) -> Result<Self, CheckerError> {
        Session::start_with(package, folder).map(Self::new)
    }

    /// Checks with this session.
    pub fn new(session: Session) -> Self {
        Self { session, findings: Findings::default() }
    }

    /// The session, for loading without checking and for other requests.
    pub fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    /// The diagnostics that need types, in templates and in TypeScript. The project has the others.
    pub fn check(&mut self, project: &Project) -> Result<Vec<FileDiagnostic>, CheckerError> {
        self.run(Job::of(project))
    }

    /// The same, for a project's state at one moment.
    pub fn run(&mut self, job: Job) -> Result<Vec<FileDiagnostic>, CheckerError> {
        self.session.load(job)?;
        self.diagnostics()
    }

    /// The same, for what the session has loaded. Only the files that a change since the last
    /// check reaches are looked at again.
    pub fn diagnostics(&mut self) -> Result<Vec<FileDiagnostic>, CheckerError> {
        match self.session.stale.clone() {
            Stale::Files { paths, .. } if paths.is_empty() => {}
            Stale::Files { paths, has_edits } if self.findings.are_separate() => {
                let in_program = self.session.files().iter().filter(|it| paths.contains(*it));
                let found = self.check_files(&Vec::from_iter(in_program.cloned()))?;
                if has_edits {
                    self.findings.of_program = self.program_findings()?;
                }
                self.findings.replace(&paths, found);
            }
            _ => self.findings = self.check_all()?,
        }
        // A check that was cancelled has left before this, so the next one does its work.
        self.session.stale = Stale::nothing();
        let mut report = at_tsconfig(self.session.loaded()?.job.option_faults(), &self.session)?;
        report.extend(self.findings.report(&self.session)?);
        Ok(report)
    }

    /// TypeScript itself leaves out the declaration files that `skipLibCheck` exempts.
    fn check_all(&mut self) -> Result<Findings, CheckerError> {
        let files = self.session.files().to_vec();
        let mut findings = self.check_files(&files)?;
        findings.add(self.ask("getGlobalDiagnostics", json!({}))?);
        findings.of_program = self.program_findings()?;
        Ok(findings)
    }

    /// A file with a syntax error is not asked for more, since its types mean little. The others
    /// are.
    fn check_files(&mut self, files: &[PathBuf]) -> Result<Findings, CheckerError> {
        let syntax_errors = self.ask_of_files("getSyntacticDiagnostics", files.iter())?;
        let broken: FxHashSet<_> = syntax_errors.iter().flat_map(|it| &it.file_name).collect();
        let whole = files.iter().filter(|file| !broken.contains(file));
        let mut findings = Findings::default();
        findings.add(self.ask_of_files("getSemanticDiagnostics", whole.clone())?);
        let declared = FxHashSet::from_iter(self.session.loaded()?.job.declared_sources());
        let declared: Vec<_> = whole.filter(|file| declared.contains(file)).collect();
        findings.add(self.ask_of_files("getDeclarationDiagnostics", declared.into_iter())?);
        findings.add_syntax_errors(syntax_errors);
        Ok(findings)
    }

    fn program_findings(&mut self) -> Result<Vec<Finding>, CheckerError> {
        let mut findings = self.ask("getConfigFileParsingDiagnostics", json!({}))?;
        findings.extend(self.ask("getProgramDiagnostics", json!({}))?);
        Ok(findings)
    }

    fn ask_of_files<'p>(
        &mut self,
        method: &'static str,
        files: impl Iterator<Item = &'p PathBuf>,
    ) -> Result<Vec<Finding>, CheckerError> {
        let files: Vec<_> = files.map(|path| paths::with_slashes(path)).collect();
        if files.is_empty() {
            return Ok(Vec::new());
        }
        self.ask(method, json!({"files": files}))
    }

    fn ask(&mut self, method: &'static str, params: Value) -> Result<Vec<Finding>, CheckerError> {
        let allowed = self.session.loaded()?.job.allowed();
        let findings: Option<Vec<Finding>> = self.session.request(method, params)?;
        Ok(findings.into_iter().flatten().filter(|it| !allowed.excuses(it)).collect())
    }
}
