//! The `.d.ts` files of a build, if its tsconfig asks for them.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use anyhow::bail;
use ngcast_checker::{Checker, Declarer, Session};
use ngcast_files::{Batch, FileDiagnostic};
use ngcast_project::{EmitError, Project};
use rayon::prelude::*;

pub(super) struct DeclarationFiles {
    declarer: Declarer,
    session: Option<Session>,
    is_watched: bool,
}

impl DeclarationFiles {
    pub(super) fn new(is_watched: bool) -> Self {
        Self { declarer: Declarer::default(), session: None, is_watched }
    }

    /// Asks TypeScript for them. Returns its errors, and the sources whose declarations differ.
    pub(super) fn update(
        &mut self,
        project: &Project,
        checker: Option<&mut Checker>,
    ) -> anyhow::Result<(Vec<FileDiagnostic>, Vec<PathBuf>)> {
        if !project.emit_settings().declarations {
            return Ok(Default::default());
        }
        // One process reads the libraries only once. Two each keep their program between builds.
        let session = match (checker, &mut self.session) {
            (Some(checker), _) if !self.is_watched => checker.session(),
            (_, Some(session)) => session,
            (_, none) => none.insert(Session::start(project.config().folder())?),
        };
        let faults = self.declarer.update(session, project)?;
        Ok((faults, self.declarer.take_changed().into_iter().collect()))
    }

    /// Adds the files of each source to `batch`, and returns them by source.
    pub(super) fn emit(
        &self,
        project: &Project,
        targets: &[(&Path, PathBuf)],
        batch: &Batch,
    ) -> anyhow::Result<Vec<(PathBuf, Vec<PathBuf>)>> {
        let inputs: HashSet<_> = project.sources().map(|file| file.path()).collect();
        if let Some((_, output)) = targets.iter().find(|(_, output)| inputs.contains(&**output)) {
            bail!("the output {} would overwrite a source; set `outDir`", output.display());
        }
        let declarer = &self.declarer;
        let emit_one = |(source, output): &(&Path, PathBuf)| {
            let missing = || EmitError::NotInProgram(source.into());
            let written = declarer.get(source).ok_or_else(missing)?;
            let files = project.emit_declaration_files(source, written, output)?;
            files.iter().try_for_each(|(path, text)| batch.write(path, text.as_bytes()))?;
            Ok((source.into(), files.into_iter().map(|(path, _)| path).collect()))
        };
        targets.par_iter().map(emit_one).collect()
    }
}
