//! The `.d.ts` text that TypeScript writes for each source, kept up to date.

mod spelling;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_files::{FileDiagnostic, SourceFile};
use ngcast_project::{Declarations, Project};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{
    CheckerError, Job, Session, interface,
    job::{Source, within_limits},
    layer::Addition,
    protocol::Finding,
    report::Findings,
};

/// Asks TypeScript for the declarations of a project's sources, as they are written.
#[derive(Default)]
pub struct Declarer {
    /// Each source and each of the project's own `.d.ts` files, as they were at the last success.
    sources: FxHashMap<PathBuf, Arc<SourceFile>>,
    options: Map<String, Value>,
    /// What [`spelling`] adds to each module.
    additions: FxHashMap<PathBuf, Vec<Addition>>,
    written: FxHashMap<PathBuf, Declarations>,
    changed: FxHashSet<PathBuf>,
}

/// What [`Declarer::run`] must ask for. It borrows nothing from the project.
pub struct DeclarationJob {
    job: Job,
    sources: FxHashMap<PathBuf, Arc<SourceFile>>,
    modules: Vec<PathBuf>,
    /// None if all declarations are stale.
    edited: Option<Vec<PathBuf>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Answer {
    diagnostics: Option<Vec<Finding>>,
    output_files: Option<Vec<OutputFile>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OutputFile {
    file_name: String,
    text: String,
    source_file_name: PathBuf,
}

impl Declarer {
    /// Catches up with the project, and returns the errors that keep a declaration from being
    /// written. It loads `session` with the sources alone, unless no declaration can
    /// have changed.
    ///
    /// # Errors
    /// If TypeScript fails.
    pub fn update(
        &mut self,
        session: &mut Session,
        project: &Project,
    ) -> Result<Vec<FileDiagnostic>, CheckerError> {
        self.prepare(session, project).map_or(Ok(Vec::new()), |job| self.run(session, job))
    }

    /// The part of [`update`](Self::update) that needs the project and deep stacks, and does not
    /// wait for TypeScript. None if no declaration can have changed.
    pub fn prepare(&mut self, session: &mut Session, project: &Project) -> Option<DeclarationJob> {
        let sources: FxHashMap<_, _> =
            project.sources().map(|file| (file.path().to_owned(), Arc::clone(file))).collect();
        let text = |file: Option<&Arc<SourceFile>>| file.map(|it| it.text().to_owned());
        let is_edited = |path: &&PathBuf| match (self.sources.get(*path), sources.get(*path)) {
            (Some(old), Some(new)) if Arc::ptr_eq(old, new) => false,
            (old, new) => text(old) != text(new),
        };
        let edited: Vec<&Path> = sources.keys().filter(is_edited).map(PathBuf::as_path).collect();
        let is_local = |path: &&Path| self.written.contains_key(*path) && !project.is_global(path);
        let is_all_stale = self.options != project.config().compiler_options
            || self.sources.len() != sources.len()
            || !edited.iter().all(is_local);
        let with_map = project.config().flag("declarationMap") == Some(true);
        let is_unnoticed = |path: &&Path| {
            let old = self.sources.get(*path);
            old.is_some_and(|old| interface::declares_the_same(old, &sources[*path], with_map))
        };
        // The old texts stay, since they are what TypeScript has.
        if !is_all_stale && edited.iter().all(is_unnoticed) {
            return None;
        }

        // Until the job succeeds, nothing is known to be up to date.
        self.sources.clear();
        self.additions.retain(|path, _| sources.contains_key(path));
        self.additions.par_extend(edited.par_iter().map(|&path| {
            (path.to_owned(), spelling::additions(&within_limits(project, &sources[path])))
        }));
        let mut job = job(project);
        job.own_additions = self.additions.clone();
        session.prepare(&job);
        let edited = (!is_all_stale).then(|| edited.into_iter().map(PathBuf::from).collect());
        let modules = project.modules().map(PathBuf::from).collect();
        Some(DeclarationJob { job, sources, modules, edited })
    }

    /// The rest of [`update`](Self::update).
    ///
    /// # Errors
    /// If TypeScript fails.
    pub fn run(
        &mut self,
        session: &mut Session,
        DeclarationJob { job, sources, modules, edited }: DeclarationJob,
    ) -> Result<Vec<FileDiagnostic>, CheckerError> {
        let options = job.config.compiler_options.clone();
        session.load(job)?;
        let mut findings = Findings::default();
        if let Some(edited) = edited {
            // What a file infers can change only if the declarations of one that it imports do.
            let differing = self.ask(session, &edited, &mut findings)?;
            let importers = importers(&session.loaded()?.job, modules, &differing);
            self.ask(session, &importers, &mut findings)?;
            // An `import("./size").Size` may be written out later, so its meaning counts too.
            self.changed.extend(importers);
        } else {
            self.written.retain(|path, _| sources.contains_key(path));
            self.ask(session, &modules, &mut findings)?;
        }
        let faults = findings.report(session)?;
        if faults.is_empty() {
            (self.sources, self.options) = (sources, options);
        }
        Ok(faults)
    }

    /// What was written for `source`. JSON has none.
    pub fn get(&self, source: &Path) -> Option<&Declarations> {
        self.written.get(source)
    }

    /// The sources whose declarations may have changed since the last call.
    pub fn take_changed(&mut self) -> FxHashSet<PathBuf> {
        std::mem::take(&mut self.changed)
    }

    /// Returns the sources whose declarations have another text than before.
    fn ask(
        &mut self,
        session: &mut Session,
        sources: &[PathBuf],
        findings: &mut Findings,
    ) -> Result<Vec<PathBuf>, CheckerError> {
        let files: Vec<_> = sources.iter().map(|it| it.to_string_lossy()).collect();
        if files.is_empty() {
            return Ok(Vec::new());
        }
        let answer: Answer = session.request("getDeclarationEmit", json!({"files": files}))?;
        findings.add(answer.diagnostics.unwrap_or_default());
        let mut written = FxHashMap::<PathBuf, Declarations>::default();
        for OutputFile { file_name, mut text, source_file_name } in
            answer.output_files.unwrap_or_default()
        {
            let declarations = written.entry(source_file_name).or_default();
            if file_name.ends_with(".map") {
                let map = serde_json::from_str::<Value>(&text).unwrap_or_default();
                declarations.mappings = map["mappings"].as_str().map(String::from);
            } else {
                let last_line = text.trim_end().rfind('\n').map_or(0, |at| at + 1);
                if text[last_line..].starts_with("//# sourceMappingURL=") {
                    text.truncate(last_line);
                }
                declarations.text = text;
            }
        }
        let mut differing = Vec::new();
        for (source, new) in written {
            let old = self.written.get(&source);
            if old.is_none_or(|old| old.text != new.text) {
                differing.push(source.clone());
            }
            if old != Some(&new) {
                self.changed.insert(source.clone());
                self.written.insert(source, new);
            }
        }
        Ok(differing)
    }
}

fn job(project: &Project) -> Job {
    let config = project.config();
    let root = config.folder().ancestors().last().unwrap_or(config.folder());
    let is_set = |name| config.flag(name) == Some(true);
    Job::of_sources(project)
        .with_option("noEmit", false)
        .with_option("declaration", true)
        .with_option("declarationMap", is_set("declarationMap"))
        .with_option("isolatedDeclarations", is_set("isolatedDeclarations"))
        .with_option("newLine", "lf")
        // Nothing is written there. It only keeps an output from having the name of an input.
        .with_option("outDir", config.folder().join("ngcast-declarations").to_string_lossy())
        .with_option("rootDir", root.to_string_lossy())
}

/// Those of `modules` that import any of `sources`, however indirectly.
fn importers(job: &Job, mut modules: Vec<PathBuf>, sources: &[PathBuf]) -> Vec<PathBuf> {
    if sources.is_empty() {
        return Vec::new();
    }
    let mut direct = FxHashMap::<&Path, Vec<&Source>>::default();
    for importer in &job.sources {
        for imported in &importer.imports {
            direct.entry(imported).or_default().push(importer);
        }
    }
    let mut reached = FxHashSet::default();
    let mut pending: Vec<_> = sources.iter().map(PathBuf::as_path).collect();
    while let Some(source) = pending.pop() {
        for importer in direct.remove(source).unwrap_or_default() {
            // What a global file declares may be used anywhere.
            if importer.is_global {
                return modules;
            }
            if reached.insert(importer.file.path()) {
                pending.push(importer.file.path());
            }
        }
    }
    modules.retain(|module| reached.contains(module.as_path()));
    modules
}
