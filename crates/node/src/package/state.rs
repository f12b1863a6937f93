//! The three parts of a library's build: its faults, its code and its types.
//!
//! They run side by side, so none holds the project while it waits for TypeScript. Locks are taken
//! in the order of the fields of [`State`].

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard},
};

use anyhow::anyhow;
use ngcast_checker::{Checker, Declarer, Session};
use ngcast_files::FileDiagnostic;
use ngcast_project::{EmitError, Project};
use rayon::prelude::*;

use super::{LibraryModule, LibraryModules, LibraryOptions};
use crate::{
    Output, job,
    results::{described, path_text},
    typescript,
};

pub(super) struct State {
    pub(super) entry_count: usize,
    typescript: PathBuf,
    /// The sources whose last code still holds, each with the CSS that went into it.
    code: Mutex<HashMap<PathBuf, Vec<String>>>,
    types: Mutex<Types>,
    checker: Mutex<Option<Checker>>,
    /// Under `--watch`, a second TypeScript keeps the program without the type-check code.
    emitter: Option<Mutex<Option<Checker>>>,
    project: Mutex<Project>,
}

#[derive(Default)]
struct Types {
    declarer: Declarer,
    /// The sources whose last declarations still hold.
    emitted: HashSet<PathBuf>,
}

impl State {
    pub(super) fn new(project: Project, options: &LibraryOptions) -> Self {
        Self {
            entry_count: options.entry_points.len(),
            typescript: options.typescript.clone().into(),
            code: Mutex::default(),
            types: Mutex::default(),
            checker: Mutex::default(),
            emitter: options.is_watched.then(Mutex::default),
            project: project.into(),
        }
    }

    pub(super) fn project(&self) -> anyhow::Result<MutexGuard<'_, Project>> {
        locked(&self.project)
    }

    /// Those of all entry points, in order.
    pub(super) fn sources<'p>(&self, project: &'p Project) -> Vec<&'p Path> {
        let all = (0..self.entry_count).flat_map(|index| project.entry_point_sources(index));
        let mut sources: Vec<_> = all.collect();
        sources.sort_unstable_by_key(|source| source.as_os_str());
        sources.dedup_by_key(|source| source.as_os_str());
        sources
    }

    pub(super) fn update(&self, files: &[PathBuf]) -> anyhow::Result<()> {
        let (mut code, mut types) = (locked(&self.code)?, locked(&self.types)?);
        let project = &mut *self.project()?;
        let changes = job::on_pool(|| Ok(project.update(files)?))?;
        let components = changes.components.iter().map(|it| &it.module);
        for source in changes.modules.iter().chain(components).chain(files) {
            code.remove(source);
            types.emitted.remove(source);
        }
        Ok(())
    }

    pub(super) fn close(&self) -> anyhow::Result<()> {
        *locked(&self.checker)? = None;
        *locked(self.emitter())? = None;
        Ok(())
    }

    /// Every fault but those that keep a declaration from being written.
    pub(super) fn check(&self) -> anyhow::Result<Vec<FileDiagnostic>> {
        self.with_checker(&self.checker, |checker| {
            let (untyped, work) = self.compute(typescript::question)?;
            typescript::check(checker, (untyped, work.with_option("declaration", false)))
        })
    }

    /// The JavaScript that may differ from the last, or none if there is an error.
    pub(super) fn code(
        &self,
        css: &HashMap<String, Vec<String>>,
    ) -> anyhow::Result<LibraryModules> {
        let emitted = &mut *locked(&self.code)?;
        let css_of = |source: &Path| css.get(&path_text(source)).map_or(&[][..], Vec::as_slice);
        let results = self.compute(|project| {
            let is_stale = |source: &&Path| {
                emitted.get(*source).is_none_or(|old| old != css_of(source))
                    && project.contains(source)
            };
            let stale = self.sources(project).into_par_iter().filter(is_stale);
            let emit = |source| project.emit_with_later_syntax(source, Some(css_of(source)));
            stale.map(|it| Ok((it.to_owned(), emit(it)?))).collect()
        })?;
        let outputs = match all_or_faults(results)? {
            Ok(outputs) => outputs,
            Err(failure) => return Ok(failure),
        };
        let (mut modules, mut done) = (Vec::new(), Vec::new());
        for (source, (code, needs_lowering)) in outputs {
            let lowered = needs_lowering.then(|| self.lowered(&code.code)).transpose()?;
            modules.push(LibraryModule {
                source: path_text(&source),
                output: code.into(),
                lowered,
            });
            done.push((source.clone(), css_of(&source).to_vec()));
        }
        emitted.extend(done);
        Ok(LibraryModules { modules, diagnostics: Vec::new() })
    }

    /// The declarations that may differ from the last, or none if there is an error.
    pub(super) fn types(&self) -> anyhow::Result<LibraryModules> {
        let Types { declarer, emitted } = &mut *locked(&self.types)?;
        let faults =
            self.with_checker(self.emitter(), |it| self.declare(declarer, it.session()))?;
        if faults.iter().any(FileDiagnostic::is_error) {
            return Ok(LibraryModules { modules: Vec::new(), diagnostics: described(&faults) });
        }
        for source in declarer.take_changed() {
            emitted.remove(&source);
        }
        let results = self.compute(|project| {
            let stale = self.sources(project).into_par_iter().filter(|it| !emitted.contains(*it));
            stale.map(|it| Ok((it.to_owned(), types_of(project, declarer, it)?))).collect()
        })?;
        let outputs = match all_or_faults(results)? {
            Ok(outputs) => outputs,
            Err(failure) => return Ok(failure),
        };
        let mut modules = Vec::new();
        for (path, output) in outputs {
            let source = path_text(&path);
            modules.extend(output.map(|output| LibraryModule { source, output, lowered: None }));
            emitted.insert(path);
        }
        Ok(LibraryModules { modules, diagnostics: described(&faults) })
    }

    fn declare(
        &self,
        declarer: &mut Declarer,
        session: &mut Session,
    ) -> anyhow::Result<Vec<FileDiagnostic>> {
        // A half-typed source would change the declarations of all that import it, and twice.
        let mut faults = self.compute(Project::diagnostics)?;
        faults.retain(FileDiagnostic::is_error);
        if faults.is_empty()
            && let Some(work) = self.compute(|project| declarer.prepare(session, project))?
        {
            faults = declarer.run(session, work)?;
        }
        Ok(faults)
    }

    fn lowered(&self, code: &str) -> anyhow::Result<Output> {
        let lower = |checker: &mut Checker| Ok(checker.session().lower_to_es2022(code, true)?);
        self.with_checker(self.emitter(), lower).map(Output::from)
    }

    fn emitter(&self) -> &Mutex<Option<Checker>> {
        self.emitter.as_ref().unwrap_or(&self.checker)
    }

    fn with_checker<T>(
        &self,
        slot: &Mutex<Option<Checker>>,
        work: impl FnOnce(&mut Checker) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let folder = self.project()?.config().folder().to_owned();
        typescript::with_checker(&mut *locked(slot)?, &self.typescript, &folder, work)
    }

    fn compute<T: Send>(&self, work: impl FnOnce(&Project) -> T + Send) -> anyhow::Result<T> {
        let project = &*self.project()?;
        job::on_pool(|| Ok(work(project)))
    }
}

fn locked<T>(part: &Mutex<T>) -> anyhow::Result<MutexGuard<'_, T>> {
    part.lock().map_err(|_| anyhow!("an earlier panic has left the library unusable"))
}

fn types_of(
    project: &Project,
    declarer: &Declarer,
    source: &Path,
) -> Result<Option<Output>, EmitError> {
    if !project.contains(source) {
        // A `.d.ts` file that the author wrote.
        return Ok(project.text_of(source).map(|it| Output { code: it.text().into(), map: None }));
    }
    declarer
        .get(source)
        .map(|it| project.emit_declarations(source, it).map(Output::from))
        .transpose()
}

/// Every output, or else the faults of all that failed.
fn all_or_faults<T>(
    results: Vec<Result<T, EmitError>>,
) -> Result<Result<Vec<T>, LibraryModules>, EmitError> {
    let (mut outputs, mut faults) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(output) => outputs.push(output),
            Err(EmitError::Diagnostics(found)) => faults.extend(found),
            Err(error) => return Err(error),
        }
    }
    Ok(match faults.is_empty() {
        true => Ok(outputs),
        false => Err(LibraryModules { modules: Vec::new(), diagnostics: described(&faults) }),
    })
}
