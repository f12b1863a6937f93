//! The faults of all passes, put in order.

use std::path::Path;

use ngcast_files::FileDiagnostic;
use ngcast_ts_program::Fault;
use rustc_hash::FxHashMap;

use crate::Project;

impl Project {
    /// Every fault that needs no type checker, ordered by file and position.
    pub fn diagnostics(&self) -> Vec<FileDiagnostic> {
        let found = self.faults(&self.wiring().faults).map(|(_, found)| found);
        let mut found: Vec<_> = found.chain(&self.settings.faults).cloned().collect();
        // A library that cannot be read seems to export nothing, and that may be the real cause.
        if found.iter().any(FileDiagnostic::is_error) {
            found.extend(self.namespace.unreadable_declarations());
        }
        in_order(found)
    }

    /// The faults in one source and in the templates of its components.
    pub fn diagnostics_of(&self, module: &Path) -> &[FileDiagnostic] {
        let of_wiring = &self.wiring().faults;
        let by_source = self.faults.get_or_init(|| {
            let mut by_source = FxHashMap::<_, Vec<_>>::default();
            for (source, found) in self.faults(of_wiring) {
                by_source.entry(*source).or_default().push(found.clone());
            }
            by_source.into_iter().map(|(source, found)| (source, in_order(found))).collect()
        });
        self.module(module).and_then(|module| by_source.get(&module.id)).map_or(&[], Vec::as_slice)
    }

    /// The faults that lie in one file, be it a source or a template.
    pub fn diagnostics_in(&self, file: &Path) -> Vec<FileDiagnostic> {
        // Wiring finds no fault in a template, so an edit to one need not wait for it.
        let of_wiring = if self.module(file).is_some() { &self.wiring().faults[..] } else { &[] };
        let found = self.faults(of_wiring).map(|(_, found)| found).chain(&self.settings.faults);
        in_order(found.filter(|found| found.file.path() == file).cloned().collect())
    }

    fn faults<'p>(&'p self, of_wiring: &'p [Fault]) -> impl Iterator<Item = &'p Fault> {
        // What is read of a source with a syntax error is a guess, so that error alone is shown in
        // it.
        let is_guess = |(source, found): &&Fault| {
            let source = self.namespace.module(*source);
            source.is_broken && found.file.path() == source.source.path()
        };
        let later = self.passes.angular_faults().chain(of_wiring);
        self.passes.program.faults.iter().chain(later.filter(move |fault| !is_guess(fault)))
    }
}

/// Also drops repeats, which a template that two components share would give, and those past the
/// cap.
fn in_order(mut diagnostics: Vec<FileDiagnostic>) -> Vec<FileDiagnostic> {
    fn key(found: &FileDiagnostic) -> impl Ord {
        (
            found.file.path(),
            found.diagnostic.range.start(),
            found.diagnostic.code,
            &found.diagnostic.message,
        )
    }
    diagnostics.sort_by(|left, right| key(left).cmp(&key(right)));
    diagnostics.dedup_by(|left, right| {
        left.file.path() == right.file.path() && left.diagnostic == right.diagnostic
    });
    FileDiagnostic::within_cap(&diagnostics).cloned().collect()
}
