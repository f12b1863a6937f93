//! What TypeScript found, as diagnostics in the project's real files.

use std::{
    collections::BTreeMap,
    ops::Range,
    path::{Path, PathBuf},
};

use ngcast_diagnostics::{Code, Diagnostic, TextRange, TextSize, range};
use ngcast_files::{FileDiagnostic, SourceFile};
use rustc_hash::FxHashSet;

use crate::{
    CheckerError, Job, config,
    layer::{Layer, LayerFile, Piece, Utf16Offsets},
    protocol::Finding,
};

/// Joins a project's own diagnostics with those that need types, in source order. What both report comes once.
pub fn merge(mut own: Vec<FileDiagnostic>, mut typed: Vec<FileDiagnostic>) -> Vec<FileDiagnostic> {
    let reported: FxHashSet<_> = own.iter().map(|it| (place_of(it), it.diagnostic.code)).collect();
    typed.retain(|it| !reported.contains(&(place_of(it), it.diagnostic.code)));
    // A syntax error in a source has one of ngcast's own codes until TypeScript gives it the usual one.
    let typed_places: FxHashSet<_> = typed.iter().map(place_of).collect();
    own.retain(|it| !(matches!(it.diagnostic.code, Code::Ngcast(_)) && typed_places.contains(&place_of(it))));
    own.append(&mut typed);
    own.sort_by(|first, second| place_of(first).cmp(&place_of(second)));
    own
}

/// They are kept as TypeScript gave them, since an edit can move a template's text and leave its code as it was.
#[derive(Default)]
pub(crate) struct Findings {
    by_file: BTreeMap<Option<PathBuf>, Vec<Finding>>,
    /// If so, they are the only findings in sources: types mean little until they are mended.
    has_syntax_errors: bool,
}

impl Findings {
    pub(crate) fn has_syntax_errors(&self) -> bool {
        self.has_syntax_errors
    }

    pub(crate) fn add(&mut self, findings: Vec<Finding>) {
        findings
            .into_iter()
            .for_each(|finding| self.by_file.entry(finding.file_name.clone()).or_default().push(finding));
    }

    pub(crate) fn add_syntax_errors(&mut self, findings: Vec<Finding>) {
        if !findings.is_empty() {
            *self = Self { has_syntax_errors: true, ..Self::default() };
            self.add(findings);
        }
    }

    pub(crate) fn forget(&mut self, files: &[PathBuf]) {
        self.by_file.retain(|file, _| file.as_ref().is_none_or(|file| !files.contains(file)));
    }

    pub(crate) fn report(
        &self,
        layer: &Layer,
        job: &Job,
        own_major: Option<u32>,
    ) -> Result<Vec<FileDiagnostic>, CheckerError> {
        let calls_namespaces = config::calls_namespaces(&job.options, own_major);
        let mut report = Vec::new();
        for (path, findings) in &self.by_file {
            let findings = findings.iter().filter(|finding| !(calls_namespaces && is_call_of_namespace(finding)));
            match path.as_ref().filter(|&path| *path != job.derived_tsconfig()) {
                None => {
                    let tsconfig = SourceFile::read(&job.tsconfig)?;
                    report.extend(findings.map(|it| FileDiagnostic::new(&tsconfig, own(it, TextRange::default()))));
                }
                Some(path) => match layer.get(path) {
                    Some(file) => report.extend(place(file, findings)),
                    None => {
                        report.extend(place(&LayerFile::edited(&SourceFile::read(path)?, Vec::new(), true), findings))
                    }
                },
            }
        }
        if !report.iter().any(FileDiagnostic::is_error) {
            self.confirm_that_the_code_ran(job.prelude().as_deref())?;
        }
        // A value that reaches two directives is checked twice.
        report.sort_by(|first, second| identity(first).cmp(&identity(second)));
        report.dedup_by(|first, second| identity(first) == identity(second));
        Ok(report)
    }

    /// A fault in the generated code itself is dropped like any other there, but then nothing was checked.
    fn confirm_that_the_code_ran(&self, prelude: Option<&Path>) -> Result<(), CheckerError> {
        const UNUSED: [u32; 2] = [6133, 6196];
        let is_fatal = |it: &&Finding| {
            self.has_syntax_errors || (it.file_name.as_deref() == prelude && !UNUSED.contains(&it.code))
        };
        match self.by_file.values().flatten().find(is_fatal) {
            Some(it) => {
                Err(CheckerError::BadCode { file: it.file_name.clone().unwrap_or_default(), reason: it.message() })
            }
            None => Ok(()),
        }
    }
}

fn place<'f>(file: &LayerFile, findings: impl Iterator<Item = &'f Finding>) -> Vec<FileDiagnostic> {
    let offsets = Utf16Offsets::of(&file.text);
    let bytes = |units: i64| offsets.bytes(usize::try_from(units).unwrap_or(0));
    let place = |finding: &Finding| match file.piece(&(bytes(finding.pos)..bytes(finding.end.max(finding.pos)))) {
        (Piece::Source(from), Range { start, end }) => {
            let source = file.source.as_ref()?;
            Some(FileDiagnostic::new(source, own(finding, range(from + start, source.text().len().min(from + end)))))
        }
        (Piece::Code(unit), within) => {
            Some(unit.place(unit.code.translate(within.start, finding.code, &finding.message())?))
        }
        (Piece::Support, _) => None,
    };
    findings.filter_map(place).collect()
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

/// TypeScript adds this note to an error that would not be one without `esModuleInterop`.
fn is_call_of_namespace(finding: &Finding) -> bool {
    const ORIGINATES_AT_IMPORT: u32 = 7038;
    finding.related_information.iter().any(|note| note.code == ORIGINATES_AT_IMPORT)
}
