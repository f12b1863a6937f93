//! What TypeScript found, as diagnostics in the project's real files.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    path::{Path, PathBuf},
};

use ngcast_diagnostics::{Code, Diagnostic, TextRange, TextSize, range};
use ngcast_files::{FileDiagnostic, SourceFile};
use rustc_hash::FxHashSet;

use crate::{
    CheckerError, Job,
    layer::{Layer, LayerFile, Piece, Utf16Offsets},
    protocol::Finding,
    tokens,
};

/// Joins a project's own diagnostics with those that need types, in source order. What both report comes once.
pub fn merge(mut own: Vec<FileDiagnostic>, mut typed: Vec<FileDiagnostic>) -> Vec<FileDiagnostic> {
    let reported: FxHashSet<_> = own.iter().map(|it| (place_of(it), it.diagnostic.code)).collect();
    typed.retain(|it| !reported.contains(&(place_of(it), it.diagnostic.code)));
    // A syntax error in a source has one of ngcast's own codes until TypeScript gives it the usual one.
    let typed_places: FxHashSet<_> = typed.iter().map(place_of).collect();
    own.retain(|it| {
        !(matches!(it.diagnostic.code, Code::Ngcast(_)) && typed_places.contains(&place_of(it)))
    });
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
    /// Those of the options, and of which files are in the program.
    pub(crate) of_program: Vec<Finding>,
}

impl Findings {
    /// Whether the findings of each file hold by themselves, and can be renewed alone.
    pub(crate) fn are_separate(&self) -> bool {
        !self.has_syntax_errors && !self.by_file.contains_key(&None)
    }

    pub(crate) fn add(&mut self, findings: Vec<Finding>) {
        for finding in findings {
            self.by_file.entry(finding.file_name.clone()).or_default().push(finding);
        }
    }

    pub(crate) fn set_syntax_errors(&mut self, findings: Vec<Finding>) {
        self.by_file.clear();
        self.has_syntax_errors = true;
        self.add(findings);
    }

    pub(crate) fn forget(&mut self, files: &BTreeSet<&Path>) {
        self.by_file.retain(|file, _| file.as_deref().is_none_or(|file| !files.contains(file)));
    }

    pub(crate) fn report(
        &self,
        layer: &Layer,
        job: &Job,
    ) -> Result<Vec<FileDiagnostic>, CheckerError> {
        let of_program =
            self.of_program.chunk_by(|first, second| first.file_name == second.file_name);
        let mut report = Vec::new();
        for in_file in self.by_file.values().map(Vec::as_slice).chain(of_program) {
            report.extend(place_all(in_file, layer, job)?);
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
            self.has_syntax_errors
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

/// Places the findings of one file. Those that are in no file of the user's are shown at the tsconfig.
fn place_all(
    findings: &[Finding],
    layer: &Layer,
    job: &Job,
) -> Result<Vec<FileDiagnostic>, CheckerError> {
    let at_tsconfig = |translate: fn(&Finding) -> Option<Diagnostic>| {
        let tsconfig = SourceFile::read(&job.tsconfig)?;
        Ok(findings
            .iter()
            .filter_map(translate)
            .map(|found| FileDiagnostic::new(&tsconfig, found))
            .collect())
    };
    match findings
        .first()
        .and_then(|it| it.file_name.as_ref())
        .filter(|&path| *path != job.derived_tsconfig())
    {
        None => at_tsconfig(|finding| Some(own(finding, TextRange::default()))),
        Some(path) if Some(path) == job.token_probe().as_ref() => at_tsconfig(tokens::translate),
        Some(path) => Ok(match layer.get(path) {
            Some(file) => place(file, findings),
            None => place(&LayerFile::edited(&SourceFile::read(path)?, Vec::new()), findings),
        }),
    }
}

fn place(file: &LayerFile, findings: &[Finding]) -> Vec<FileDiagnostic> {
    let offsets = Utf16Offsets::of(&file.text);
    let bytes = |units: i64| offsets.bytes(usize::try_from(units).unwrap_or(0));
    let place = |finding: &Finding| match file
        .piece(&(bytes(finding.pos)..bytes(finding.end.max(finding.pos))))
    {
        (Piece::Source(from), Range { start, end }) => {
            let source = file.source.as_ref()?;
            let end = source.text().floor_char_boundary(from + end);
            (!tokens::is_false_cycle(finding, &source.text()[end..]))
                .then(|| FileDiagnostic::new(source, own(finding, range(from + start, end))))
        }
        (Piece::Code(unit), within) => {
            Some(unit.place(unit.code.translate(within.start, finding.code, &finding.message())?))
        }
        (Piece::Support, _) => None,
    };
    findings.iter().filter_map(place).collect()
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
