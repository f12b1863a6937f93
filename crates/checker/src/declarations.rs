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
    CheckerError, Job, Session, job::within_limits, layer::Addition, protocol::Finding,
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
    /// written. It loads `session` with the sources alone, unless none of them has changed.
    ///
    /// # Errors
    /// If TypeScript fails.
    pub fn update(
        &mut self,
        session: &mut Session,
        project: &Project,
    ) -> Result<Vec<FileDiagnostic>, CheckerError> {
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
        if edited.is_empty() && !is_all_stale {
            return Ok(Vec::new());
        }

        // Until this succeeds, nothing is known to be up to date.
        self.sources.clear();
        self.additions.retain(|path, _| sources.contains_key(path));
        self.additions.par_extend(edited.par_iter().map(|&path| {
            (path.to_owned(), spelling::additions(&within_limits(project, &sources[path])))
        }));
        let mut job = job(project);
        job.own_additions = self.additions.clone();
        session.load(job)?;
        let mut findings = Findings::default();
        if is_all_stale {
            self.written.retain(|path, _| sources.contains_key(path));
            self.ask(session, project.modules(), &mut findings)?;
        } else {
            // What a file infers can change only if the declarations of one that it imports do.
            let differing = self.ask(session, edited.into_iter(), &mut findings)?;
            let importers = importers(project, &differing);
            self.ask(session, importers.iter().copied(), &mut findings)?;
            // An `import("./size").Size` may be written out later, so its meaning counts too.
            self.changed.extend(importers.into_iter().map(PathBuf::from));
        }
        let faults = findings.report(session)?;
        if faults.is_empty() {
            (self.sources, self.options) = (sources, project.config().compiler_options.clone());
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
    fn ask<'p>(
        &mut self,
        session: &mut Session,
        sources: impl Iterator<Item = &'p Path>,
        findings: &mut Findings,
    ) -> Result<Vec<PathBuf>, CheckerError> {
        let files: Vec<_> = sources.map(Path::to_string_lossy).collect();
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

/// The modules that import any of `sources`, however indirectly.
fn importers<'p>(project: &'p Project, sources: &'p [PathBuf]) -> Vec<&'p Path> {
    if sources.is_empty() {
        return Vec::new();
    }
    let mut direct = FxHashMap::<&Path, Vec<&Path>>::default();
    for importer in project.sources().map(|file| file.path()) {
        for imported in project.imports(importer) {
            direct.entry(imported).or_default().push(importer);
        }
    }
    let mut reached = FxHashSet::default();
    let mut pending: Vec<_> = sources.iter().map(PathBuf::as_path).collect();
    while let Some(source) = pending.pop() {
        let importers = direct.remove(source).unwrap_or_default();
        pending.extend(importers.into_iter().filter(|&importer| reached.insert(importer)));
    }
    // What a global file declares may be used anywhere.
    let reaches_all = reached.iter().any(|source| project.is_global(source));
    project.modules().filter(|source| reaches_all || reached.contains(source)).collect()
}
