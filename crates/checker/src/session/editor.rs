//! A session for an editor: it checks one file at a time, and a keystroke costs one small patch.
//!
//! The program holds every source, but type-check code only for the templates in use. That code
//! stands in one of two scripts, so the list of files stays the same and TypeScript patches its
//! program instead of building it anew.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_files::{FileDiagnostic, SourceFile, paths};
use ngcast_project::{CheckUnit, Project};
use ngcast_typecheck::{Declaration, PRELUDE};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Session;
use crate::{
    Cancellation, CheckerError, Job,
    job::within_limits,
    layer::{Addition, Layer, LayerFile, Origin, Place},
    protocol::Finding,
    report,
};

/// The two uses of type-check code. Each keeps its own script, so neither displaces the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Slot {
    Report,
    Navigation,
}

/// TypeScript 7 with a project's sources, and the type-check code that an editor asks about.
pub struct EditorSession {
    session: Session,
    folder: PathBuf,
    /// By [`Slot`].
    units: [Vec<Arc<CheckUnit>>; 2],
    /// By file, every declaration that some code has needed. Each of these files ends in one
    /// `declare global`: TypeScript can patch what is in that block, but builds its program anew
    /// when a block comes or goes.
    declarations: FxHashMap<PathBuf, BTreeMap<String, Declaration>>,
    /// The real files whose text or additions TypeScript may not have yet.
    outdated: BTreeSet<PathBuf>,
    needs_load: bool,
    revision: u64,
    /// The files that TypeScript reads from the disk, under its name for them.
    read: FxHashMap<PathBuf, LayerFile>,
}

impl EditorSession {
    /// Takes over a session that has nothing loaded.
    pub fn new(session: Session) -> Self {
        Self {
            folder: session.folder.clone(),
            session,
            units: Default::default(),
            declarations: FxHashMap::default(),
            outdated: BTreeSet::new(),
            needs_load: true,
            revision: 0,
            read: FxHashMap::default(),
        }
    }

    /// Notes that the project has another text for a source.
    pub fn source_edited(&mut self, path: &Path) {
        // What stands at an offset, or repeats source text, is declared again when it is needed.
        if let Some(declarations) = self.declarations.get_mut(path) {
            declarations.retain(|_, it| it.class().nested_end.is_none());
        }
        self.outdated.insert(path.into());
    }

    /// Notes that files have come or gone, or that the options differ.
    pub fn layout_changed(&mut self) {
        self.needs_load = true;
    }

    /// See [`Session::cancel_by`].
    pub fn cancel_by(&mut self, cancellation: Cancellation) {
        self.session.cancel_by(cancellation);
    }

    /// Brings TypeScript up to date, with `units` as the code to ask about. Earlier answers' ids
    /// of symbols and types are then void.
    pub fn navigate(
        &mut self,
        project: &Project,
        units: Vec<Arc<CheckUnit>>,
    ) -> Result<(), CheckerError> {
        self.show(project, Slot::Navigation, units)
    }

    /// The type errors of these units and of the ordinary code in `sources`, as a whole check gives
    /// them.
    pub fn check(
        &mut self,
        project: &Project,
        units: Vec<Arc<CheckUnit>>,
        sources: &BTreeSet<PathBuf>,
    ) -> Result<Vec<FileDiagnostic>, CheckerError> {
        let mut files = sources.clone();
        files.extend(units.iter().map(|it| self.home(Slot::Report, it)));
        let checked: FxHashSet<_> = units.iter().map(Arc::as_ptr).collect();
        self.show(project, Slot::Report, units)?;
        let files: Vec<_> = files.iter().map(|it| paths::with_slashes(it)).collect();
        let findings: Option<Vec<Finding>> =
            self.session.request("getSemanticDiagnostics", json!({"files": files}))?;
        let allowed = self.session.loaded()?.job.allowed();
        let mut found = Vec::new();
        for finding in findings.iter().flatten().filter(|it| !allowed.excuses(it)) {
            let Some(path) = &finding.file_name else { continue };
            let Some(file) = self.file(path) else { continue };
            // A source may also hold navigation code, whose errors mean nothing.
            let is_asked_for = match file.origin(finding.units()) {
                Some(Origin::Code { unit, .. }) => checked.contains(&Arc::as_ptr(&unit)),
                _ => sources.contains(path),
            };
            if is_asked_for {
                found.extend(report::place(file, finding));
            }
        }
        report::sort_and_dedup(&mut found);
        Ok(found)
    }

    /// Takes back all type-check code. TypeScript then frees the types that it has worked out.
    pub fn drop_code(&mut self, project: &Project) -> Result<(), CheckerError> {
        self.show(project, Slot::Report, Vec::new())?;
        self.show(project, Slot::Navigation, Vec::new())
    }

    /// A number that changes whenever the text of any file does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// See [`Session::request`].
    pub fn request<R: DeserializeOwned>(
        &mut self,
        method: &'static str,
        params: Value,
    ) -> Result<R, CheckerError> {
        self.session.request(method, params)
    }

    /// Where TypeScript sees a byte of the code of a unit that was given to [`Self::navigate`].
    pub fn place_in_code(&self, unit: &CheckUnit, offset: usize) -> Option<Place> {
        let path = self.home(Slot::Navigation, unit);
        let file = self.session.loaded.as_ref()?.layer.get(&path)?;
        Some(Place::new(&path, file.units_of_code(unit, offset)?))
    }

    /// Where TypeScript sees a byte of a real file.
    pub fn place_in_source(&mut self, path: &Path, offset: usize) -> Option<Place> {
        Some(Place::new(path, self.file(path)?.units_of_source(offset)?))
    }

    /// What a range of UTF-16 units in one of TypeScript's answers stands for.
    pub fn origin(&mut self, path: &Path, units: Range<usize>) -> Option<Origin> {
        self.file(path)?.origin(units)
    }

    fn file(&mut self, path: &Path) -> Option<&LayerFile> {
        if let Some(file) = self.session.loaded.as_ref()?.layer.get(path) {
            return Some(file);
        }
        if !self.read.contains_key(path) {
            let source = self.session.read_file(path).ok()?;
            self.read.insert(path.into(), LayerFile::edited(&source, Vec::new()));
        }
        self.read.get(path)
    }

    fn script(&self, slot: Slot) -> PathBuf {
        self.folder.join(match slot {
            Slot::Report => "report.ngcast.ts",
            Slot::Navigation => "navigation.ngcast.ts",
        })
    }

    fn home(&self, slot: Slot, unit: &CheckUnit) -> PathBuf {
        unit.code.beside().map_or_else(|| self.script(slot), |class| class.file.to_path_buf())
    }

    fn show(
        &mut self,
        project: &Project,
        slot: Slot,
        units: Vec<Arc<CheckUnit>>,
    ) -> Result<(), CheckerError> {
        if self.session.transport.revive()? {
            self.session.loaded = None;
        }
        if self.needs_load || self.session.loaded.is_none() {
            self.load(project, &units)?;
        }
        self.drop_code_beside_edits();
        let new_blocks = self.declare(declarations_of(&units));
        let old = std::mem::replace(&mut self.units[slot as usize], units);
        let all = old.iter().chain(&self.units[slot as usize]);
        self.outdated.extend(all.filter_map(|it| Some(it.code.beside()?.file.to_path_buf())));

        let mut patch = Layer::default();
        for path in std::mem::take(&mut self.outdated) {
            if let Some(source) = project.text_of(&path) {
                patch.insert(path, self.with_additions(&within_limits(project, &source)));
            }
        }
        let in_script = self.units[slot as usize].iter().filter(|it| it.code.beside().is_none());
        patch.insert(self.script(slot), LayerFile::script(in_script.cloned().collect()));
        self.apply(patch, new_blocks)
    }

    /// The first code comes along, since the declarations that it needs would cost a second build.
    fn load(&mut self, project: &Project, units: &[Arc<CheckUnit>]) -> Result<(), CheckerError> {
        self.units = Default::default();
        self.outdated.clear();
        self.read.clear();
        for declarations in self.declarations.values_mut() {
            declarations.retain(|_, it| it.class().nested_end.is_none());
        }
        self.declare(declarations_of(units));
        self.expect_declarations(project);
        let mut job = Job::of_sources(project)
            .with_file(self.folder.join("prelude.ngcast.ts"), PRELUDE.into())
            .with_file(self.script(Slot::Report), String::new())
            .with_file(self.script(Slot::Navigation), String::new());
        self.declarations.retain(|path, _| project.text_of(path).is_some());
        self.session.adapter.read(&job);
        // They become roots, whose order must not differ from one load to the next.
        let declaring: BTreeSet<_> = self.declarations.keys().collect();
        for source in declaring.into_iter().filter_map(|path| project.text_of(path)) {
            job = job.with_file(source.path().into(), self.with_additions(&source).text);
            // The text is right already, but the layer must learn which parts are additions.
            self.outdated.insert(source.path().into());
        }
        self.session.load(job)?;
        self.needs_load = false;
        self.revision += 1;
        Ok(())
    }

    /// Declares from the start all that the templates need, so that showing any of them patches
    /// only a script. The file of a class that a template may come to use gets an empty block.
    fn expect_declarations(&mut self, project: &Project) {
        let snapshot = project.snapshot();
        let templates: Vec<_> = snapshot.templates().collect();
        let units = templates.par_iter().filter_map(|template| {
            Some(project.template_check(template.class)?.navigation_unit(template, template.model))
        });
        let needed: Vec<_> = units.map(|unit| unit.code.declarations().to_vec()).collect();
        self.declare(needed.iter().flatten());

        let mut modules = FxHashSet::default();
        for &class in &snapshot.hierarchy.classes.decorated {
            if snapshot.hierarchy.info(class).directive().is_some() {
                modules.insert(class.module);
                modules.extend(snapshot.scopes.of(class).entries.iter().map(|it| it.class.module));
            }
        }
        for module in modules {
            self.declarations.entry(snapshot.hierarchy.namespace.path(module).into()).or_default();
        }
    }

    /// Code inside a source was placed by the old text's offsets.
    fn drop_code_beside_edits(&mut self) {
        for units in &mut self.units {
            units.retain(|it| it.code.beside().is_none_or(|it| !self.outdated.contains(&*it.file)));
        }
    }

    /// Returns how many files get their first declaration.
    fn declare<'d>(&mut self, declarations: impl Iterator<Item = &'d Declaration>) -> usize {
        let files_before = self.declarations.len();
        for declaration in declarations {
            let file = &declaration.class().file;
            let known = self.declarations.entry(file.to_path_buf()).or_default();
            if known.get(declaration.name()) != Some(declaration) {
                known.insert(declaration.name().into(), declaration.clone());
                self.outdated.insert(file.to_path_buf());
            }
        }
        self.declarations.len() - files_before
    }

    fn with_additions(&self, source: &Arc<SourceFile>) -> LayerFile {
        let mut additions = self.session.adapter.additions(source);
        if let Some(declarations) = self.declarations.get(source.path()) {
            let (global, nested): (Vec<_>, Vec<_>) =
                declarations.values().partition(|it| it.class().nested_end.is_none());
            additions.push(Addition::declaration(None, Declaration::global_text(global)));
            for declaration in nested {
                let at = declaration.class().nested_end;
                additions.push(Addition::declaration(at, declaration.text()));
            }
        }
        for unit in self.units.iter().flatten() {
            if let Some(class) = unit.code.beside().filter(|it| *it.file == *source.path()) {
                additions.push(Addition::code(class.nested_end, unit));
            }
        }
        LayerFile::edited(source, additions)
    }

    /// After a failure the session has nothing loaded, so the next use starts afresh.
    fn apply(&mut self, patch: Layer, new_blocks: usize) -> Result<(), CheckerError> {
        let mut loaded = self.session.loaded.take().ok_or(CheckerError::NotLoaded)?;
        let is_new =
            |path: &&Path| loaded.layer.get(*path).is_none_or(|old| old.text != patch[*path].text);
        let changed: Vec<_> = patch.keys().map(PathBuf::as_path).filter(is_new).collect();
        self.revision += changed.len() as u64;
        let is_reshaped = |path: &&&Path| match loaded.layer.get(**path) {
            Some(old) => !import_lines(old).eq(import_lines(&patch[**path])),
            None => false,
        };
        let reshaped = new_blocks + changed.iter().filter(is_reshaped).count();
        loaded.handle = self.session.rewrite(loaded.handle, &changed, &patch, reshaped)?;
        loaded.layer.extend(patch);
        self.session.loaded = Some(loaded);
        Ok(())
    }
}

fn declarations_of(units: &[Arc<CheckUnit>]) -> impl Iterator<Item = &Declaration> {
    units.iter().flat_map(|unit| unit.code.declarations())
}

/// The lines of a real file that seem to name a module. A wrong guess only costs time.
fn import_lines(file: &LayerFile) -> impl Iterator<Item = &str> {
    let lines = file.source_text().unwrap_or_default().lines();
    lines.filter(|line| line.contains("import") || line.contains("from "))
}

/// A shared process outlives the session, so it is told to free the program.
impl Drop for EditorSession {
    fn drop(&mut self) {
        if let Some(loaded) = self.session.loaded.take() {
            let _ = self.session.release(loaded.handle);
        }
    }
}
