//! Tries edits out on the unsaved texts, to see whether they would break the program.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use ngcast_checker::merge;
use ngcast_files::FileDiagnostic;
use ngcast_project::{CheckUnit, Project};
use rustc_hash::{FxHashMap, FxHashSet};

use super::is_script;
use crate::{Edit, Workspace, context::Context, error::Result};

impl Workspace {
    /// An error that one of `projects` would have after `edits`, and has not now. The edits are in
    /// order of file and position, add or remove no line, and replace the name `old`.
    pub(crate) fn first_error_after(
        &mut self,
        edits: &[Edit],
        old: &str,
        projects: &[PathBuf],
    ) -> Result<Option<FileDiagnostic>> {
        self.begin_trial(edits);
        let errors_after = self.errors_on_trial(old, projects);
        self.end_trial();
        for (tsconfig, after) in projects.iter().zip(errors_after?) {
            let mut context = self.context_of_project(tsconfig)?;
            // Most projects have no errors, so the present ones are sought only where it matters.
            let files = after.iter().map(|it| it.file.path().into()).collect();
            let mut before = context.errors_of(&files, |unit| is_written_in(unit, &files))?;
            for error in after {
                match before.iter().position(|it| is_same_error(it, &error)) {
                    Some(place) => drop(before.swap_remove(place)),
                    None => return Ok(Some(error)),
                }
            }
        }
        Ok(None)
    }

    fn begin_trial(&mut self, edits: &[Edit]) {
        for in_file in edits.chunk_by(|left, right| left.location.key().0 == right.location.key().0)
        {
            let file = &in_file[0].location.file;
            let mut text = file.text().to_owned();
            for edit in in_file.iter().rev() {
                text.replace_range(std::ops::Range::<usize>::from(edit.location.range), &edit.text);
            }
            self.on_trial.push(file.path().into());
            self.files.set(file.path(), text);
            self.note_change(file.path());
        }
    }

    pub(super) fn end_trial(&mut self) {
        for path in std::mem::take(&mut self.on_trial) {
            match self.documents.get(&path) {
                Some(document) => self.files.set(&path, document.text()),
                None => self.files.unset(&path),
            }
            self.note_change(&path);
        }
    }

    /// For each project, the errors in what the files on trial can affect.
    fn errors_on_trial(
        &mut self,
        old: &str,
        projects: &[PathBuf],
    ) -> Result<Vec<Vec<FileDiagnostic>>> {
        let (edited, mut errors) = (self.on_trial.clone(), Vec::new());
        let mut checked = FxHashSet::default();
        for (place, tsconfig) in projects.iter().enumerate() {
            let mut context = self.context_of_project(tsconfig)?;
            let mut files = with_importers(context.project, &edited);
            // Nearly every spec imports what was edited. What else a later project has can only
            // break where it was edited itself, or still has the old name.
            if place > 0 {
                let mut suspects = files_with(context.project, old);
                suspects.extend(edited.iter().cloned());
                suspects.retain(|it| !checked.contains(it));
                files = &files & &with_importers(context.project, &suspects);
                files.extend(suspects.into_iter().filter(|it| !is_script(it)));
                files.retain(|it| !checked.contains(it));
            }
            checked.extend(context.project.watched_files());
            // A template in an NgModule uses classes that its own source does not import.
            let is_affected = |unit: &CheckUnit| {
                let mut classes = unit.code.declarations().iter().map(|it| it.class());
                is_written_in(unit, &files)
                    || files.contains(&*unit.class.file)
                    || classes.any(|class| files.contains(&*class.file))
            };
            errors.push(context.errors_of(&files, is_affected)?);
        }
        Ok(errors)
    }
}

impl Context<'_> {
    /// The errors that need no types, and the type errors of these sources and the chosen units.
    fn errors_of(
        &mut self,
        files: &BTreeSet<PathBuf>,
        is_chosen: impl Fn(&CheckUnit) -> bool,
    ) -> Result<Vec<FileDiagnostic>> {
        if files.is_empty() {
            return Ok(Vec::new());
        }
        let sources = self.project.sources().map(|it| it.path()).filter(|it| files.contains(*it));
        let sources: BTreeSet<_> = sources.map(PathBuf::from).collect();
        let mut units = self.project.check_units();
        units.retain(|unit| is_chosen(unit));
        let mut typed = Vec::new();
        if !units.is_empty() || !sources.is_empty() {
            typed = self.typescript.session()?.check(self.project, units, &sources)?;
            self.typescript.drop_code(self.project)?;
        }
        let mut errors = merge(self.project.diagnostics(), typed);
        errors.retain(FileDiagnostic::is_error);
        Ok(errors)
    }
}

/// The sources and templates in which a word is written.
fn files_with(project: &Project, word: &str) -> Vec<PathBuf> {
    let templates = project.snapshot().templates().map(|it| it.placement.file);
    let files = project.sources().cloned().chain(templates);
    files.filter(|it| it.text().contains(word)).map(|it| it.path().into()).collect()
}

/// These files, and each source that sees one of them through any chain of imports.
fn with_importers(project: &Project, files: &[PathBuf]) -> BTreeSet<PathBuf> {
    let sources = || project.sources().map(|source| source.path());
    let mut importers = FxHashMap::<&Path, Vec<&Path>>::default();
    for source in sources() {
        for imported in project.imports(source) {
            importers.entry(imported).or_default().push(source);
        }
    }
    let mut found = BTreeSet::new();
    let mut pending: Vec<_> = files.iter().map(PathBuf::as_path).collect();
    while let Some(file) = pending.pop() {
        if !found.insert(file.to_path_buf()) {
            continue;
        }
        if project.is_global(file) {
            pending.extend(sources());
        }
        pending.extend(importers.remove(file).unwrap_or_default());
    }
    found
}

fn is_written_in(unit: &CheckUnit, files: &BTreeSet<PathBuf>) -> bool {
    files.contains(unit.placement.file.path())
}

/// Columns and messages change with a name.
fn is_same_error(left: &FileDiagnostic, right: &FileDiagnostic) -> bool {
    left.file.path() == right.file.path()
        && left.diagnostic.code == right.diagnostic.code
        && left.position().line == right.position().line
}
