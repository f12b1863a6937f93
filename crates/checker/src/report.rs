//! What TypeScript found, as diagnostics in the project's real files.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use ngcast_diagnostics::{Code, Diagnostic, TextRange, TextSize};
use ngcast_files::FileDiagnostic;
use rustc_hash::FxHashSet;

use crate::{
    CheckerError, Session, adapt,
    layer::{LayerFile, Origin},
    protocol::Finding,
    session::Loaded,
};

/// Joins a project's own diagnostics with those that need types, in source order. What both report
/// comes once.
pub fn merge(mut own: Vec<FileDiagnostic>, mut typed: Vec<FileDiagnostic>) -> Vec<FileDiagnostic> {
    let reported: FxHashSet<_> = own.iter().map(|it| (place_of(it), it.diagnostic.code)).collect();
    typed.retain(|it| !reported.contains(&(place_of(it), it.diagnostic.code)));
    // A syntax error in a source has one of ngcast's own codes until TypeScript gives it the usual
    // one.
    let typed_places: FxHashSet<_> = typed.iter().map(place_of).collect();
    own.retain(|it| {
        !(matches!(it.diagnostic.code, Code::Ngcast(_)) && typed_places.contains(&place_of(it)))
    });
    own.append(&mut typed);
    own.sort_by(|first, second| place_of(first).cmp(&place_of(second)));
    own
}

/// They are kept as TypeScript gave them, since an edit can move a template's text and leave its
/// code as it was.
#[derive(Default)]
pub(crate) struct Findings {
    by_file: BTreeMap<Option<PathBuf>, Vec<Finding>>,
    /// The files whose findings are syntax errors.
    broken: BTreeSet<PathBuf>,
    /// Those of the options, and of which files are in the program.
    pub(crate) of_program: Vec<Finding>,
}

impl Findings {
    /// Whether the findings of each file hold by themselves, and can be renewed alone.
    pub(crate) fn are_separate(&self) -> bool {
        !self.by_file.contains_key(&None)
    }

    pub(crate) fn add(&mut self, findings: Vec<Finding>) {
        for finding in findings {
            self.by_file.entry(finding.file_name.clone()).or_default().push(finding);
        }
    }

    pub(crate) fn add_syntax_errors(&mut self, findings: Vec<Finding>) {
        self.broken.extend(findings.iter().filter_map(|it| it.file_name.clone()));
        self.add(findings);
    }

    /// Puts `new` in place of what was found in `files`.
    pub(crate) fn replace(&mut self, files: &BTreeSet<PathBuf>, new: Self) {
        self.by_file.retain(|file, _| file.as_ref().is_none_or(|file| !files.contains(file)));
        self.broken.retain(|file| !files.contains(file));
        self.by_file.extend(new.by_file);
        self.broken.extend(new.broken);
    }

    pub(crate) fn report(&self, session: &Session) -> Result<Vec<FileDiagnostic>, CheckerError> {
        let job = &session.loaded()?.job;
        let of_program =
            self.of_program.chunk_by(|first, second| first.file_name == second.file_name);
        let mut report = Vec::new();
        for in_file in self.by_file.values().map(Vec::as_slice).chain(of_program) {
            report.extend(place_all(in_file, session)?);
        }
        if !report.iter().any(FileDiagnostic::is_error) {
            self.confirm_that_the_code_ran(job.prelude().as_deref())?;
        }
        sort_and_dedup(&mut report);
        Ok(report)
    }

    /// A fault in the generated code itself is dropped like any other there, but then nothing was
    /// checked.
    fn confirm_that_the_code_ran(&self, prelude: Option<&Path>) -> Result<(), CheckerError> {
        const UNUSED: [u32; 2] = [6133, 6196];
        let is_fatal = |it: &&Finding| {
            it.file_name.as_ref().is_some_and(|file| self.broken.contains(file))
                || (it.file_name.as_deref() == prelude && !UNUSED.contains(&it.code))
        };
        match self.by_file.values().flatten().find(is_fatal) {
            Some(it) => Err(CheckerError::BadCode {
                file: it.file_name.clone().unwrap_or_default(),
                reason: it.message(),
            }),
            None => Ok(()),
        }
    }
}

/// A value that reaches two directives is checked twice.
pub(crate) fn sort_and_dedup(report: &mut Vec<FileDiagnostic>) {
    report.sort_by(|first, second| identity(first).cmp(&identity(second)));
    report.dedup_by(|first, second| identity(first) == identity(second));
}

/// Places the findings of one file. Those that are in no file of the user's are shown at the
/// tsconfig.
fn place_all(findings: &[Finding], session: &Session) -> Result<Vec<FileDiagnostic>, CheckerError> {
    let Loaded { job, layer, .. } = session.loaded()?;
    let path = match findings.first().and_then(|it| it.file_name.as_ref()) {
        Some(path) if *path != job.derived_tsconfig() => path,
        _ => {
            let found = findings.iter().map(|finding| own(finding, TextRange::default()));
            return at_tsconfig(found.collect(), session);
        }
    };
    if Some(path) == job.token_probe().as_ref() {
        return at_tsconfig(findings.iter().filter_map(adapt::translate_probe).collect(), session);
    }
    let place_in = |file: &LayerFile| findings.iter().filter_map(|it| place(file, it)).collect();
    Ok(match layer.get(path) {
        Some(file) => place_in(file),
        None => place_in(&LayerFile::edited(&session.read_file(path)?, Vec::new())),
    })
}

pub(crate) fn at_tsconfig(
    found: Vec<Diagnostic>,
    session: &Session,
) -> Result<Vec<FileDiagnostic>, CheckerError> {
    if found.is_empty() {
        return Ok(Vec::new());
    }
    let tsconfig = session.read_file(&session.loaded()?.job.config.path)?;
    Ok(found.into_iter().map(|found| FileDiagnostic::new(&tsconfig, found)).collect())
}

pub(crate) fn place(file: &LayerFile, finding: &Finding) -> Option<FileDiagnostic> {
    if let Some(fault) = file.probed_fault(finding.units().start) {
        // Other errors in a probe, such as a module that is not found, are also at the import.
        const NO_SUCH_MEMBER: u32 = 2339;
        let source = file.source.as_ref()?;
        return (finding.code == NO_SUCH_MEMBER)
            .then(|| FileDiagnostic::new(source, fault.clone()));
    }
    match file.origin(finding.units())? {
        Origin::Source { file, range } => Some(FileDiagnostic::new(&file, own(finding, range))),
        Origin::Code { unit, bytes } => {
            Some(unit.place(unit.code.translate(bytes.start, finding.code, &finding.message())?))
        }
    }
}

fn own(finding: &Finding, range: TextRange) -> Diagnostic {
    Diagnostic::error(Code::TypeScript(finding.code), range, finding.message())
}

fn place_of(found: &FileDiagnostic) -> (&Path, TextSize) {
    (found.file.path(), found.diagnostic.range.start())
}

fn identity(found: &FileDiagnostic) -> impl Ord {
    (place_of(found), found.diagnostic.code, &found.diagnostic.message)
}
