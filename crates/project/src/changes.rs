//! Brings a project up to date after files change, and works out which outputs that affects.
//!
//! Unchanged files are not read or parsed again, and a template is compiled again only if its text or the directives
//! in its scope differ. What lies between is cheap, so it is redone and compared.

use std::path::{Path, PathBuf};

use ngcast_diagnostics::SmolStr;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Config, Project, ProjectError,
    emit::component_id,
    namespace::Forgotten,
    passes::{Analysis, Start},
    paths,
    syntax::{ClassId, Declaration, Export, Module, ModuleId},
    views::View,
};

/// The outputs that an update has affected.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Changes {
    /// The sources whose output differs, or is new.
    pub modules: Vec<PathBuf>,
    /// The components of which only the template or the styles differ. Their sources' outputs differ too, but are not
    /// among the `modules`.
    pub components: Vec<ComponentUpdate>,
    /// The sources that have left the program.
    pub removed: Vec<PathBuf>,
    /// Whether the project has read any of the changed paths. If not, its diagnostics are the same too.
    pub is_relevant: bool,
}

/// A component that can take a hot update.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ComponentUpdate {
    /// Its source.
    pub module: PathBuf,
    /// Its class's name.
    pub class: SmolStr,
    /// The id by which Angular's runtime asks for its update.
    pub id: String,
}

impl Project {
    /// Takes note of files and folders that were made, edited or deleted. Paths that do not matter cost little.
    ///
    /// # Errors
    /// If the configuration has become wrong. The project then stays as it was, and the next update catches up.
    pub fn update(&mut self, changed: &[PathBuf]) -> Result<Changes, ProjectError> {
        self.pending.extend(changed.iter().map(|path| paths::absolute(path)));
        if self.pending.iter().any(|path| self.config().files_read.contains(path)) {
            return self.reopen();
        }
        let are_roots_new = self.reread_roots()?;
        let mut start = are_roots_new.then_some(Start::Program);
        let (mut edited, mut is_layout_new) = (FxHashMap::default(), are_roots_new);
        for path in self.take_pending() {
            match self.inputs.namespace.forget(&path) {
                Forgotten::Module(old) => drop(edited.entry(old.id).or_insert(old)),
                Forgotten::Resource => start = start.or(Some(Start::Views)),
                Forgotten::Presence => is_layout_new = true,
                // It may be the template, or the folder, that an error is about.
                Forgotten::Nothing => {
                    is_layout_new |=
                        path.exists() && self.analysis.faults.iter().flatten().any(|(_, it)| is_about_missing_file(it))
                }
            }
        }
        if is_layout_new {
            self.inputs.namespace.forget_resolutions(&self.inputs.config);
        }
        if is_layout_new || !edited.is_empty() {
            start = Some(Start::Program);
        }
        Ok(start.map(|start| self.rerun(start, &edited)).unwrap_or_default())
    }

    /// Adds a file to the program, with all that it reaches.
    ///
    /// # Errors
    /// As for [`update`](Self::update).
    pub fn add_root(&mut self, file: &Path) -> Result<Changes, ProjectError> {
        let file = paths::absolute(file);
        if self.module(&file).is_some() {
            return Ok(Changes::default());
        }
        self.options.extra_roots.push(file.clone());
        self.inputs.extra_roots.push(file);
        self.inputs.namespace.forget_resolutions(&self.inputs.config);
        Ok(self.rerun(Start::Program, &FxHashMap::default()))
    }

    /// The changed paths, with a folder that is gone replaced by the files that were in it.
    fn take_pending(&mut self) -> Vec<PathBuf> {
        let mut changed = std::mem::take(&mut self.pending);
        let gone: Vec<_> = changed.iter().filter(|path| !path.exists() && path.extension().is_none()).collect();
        let inside = (!gone.is_empty()).then(|| self.watched_files()).into_iter().flatten();
        let inside: Vec<_> = inside.filter(|file| gone.iter().any(|folder| file.starts_with(folder))).collect();
        changed.extend(inside);
        changed
    }

    /// Whether `include` now selects other files.
    fn reread_roots(&mut self) -> Result<bool, ProjectError> {
        let may_be_root = |path: &PathBuf| {
            path.extension().is_none_or(|it| ["ts", "tsx", "mts", "cts", "js", "mjs"].iter().any(|known| it == *known))
        };
        if !self.pending.iter().any(|path| may_be_root(path) && !(path.is_file() && self.module(path).is_some())) {
            return Ok(false);
        }
        let roots = Config::read(&self.config().path)?.root_files;
        Ok(std::mem::replace(&mut self.inputs.config.root_files, roots) != self.inputs.config.root_files)
    }

    fn reopen(&mut self) -> Result<Changes, ProjectError> {
        let old = std::mem::replace(self, Self::open(&self.config().path, self.options.clone())?);
        Ok(Changes {
            modules: self.modules().map(PathBuf::from).collect(),
            components: Vec::new(),
            is_relevant: true,
            removed: old.modules().filter(|path| self.module(path).is_none()).map(PathBuf::from).collect(),
        })
    }

    fn rerun(&mut self, start: Start, edited: &FxHashMap<ModuleId, Box<Module>>) -> Changes {
        let old = self.analysis.clone();
        if start == Start::Program {
            self.inputs.namespace.forget_links();
        }
        self.analyse(start);
        Comparison::new(self, &old, edited).changes()
    }

    pub(crate) fn component_update(&self, class: ClassId) -> Option<ComponentUpdate> {
        let (module, syntax) = (self.inputs.namespace.path(class.module), self.inputs.namespace.class(class));
        let id = component_id(&self.inputs.settings, module, &syntax.name);
        syntax.is_top_level.then(|| ComponentUpdate { module: module.into(), class: syntax.name.clone(), id })
    }
}

fn is_about_missing_file(found: &ngcast_files::FileDiagnostic) -> bool {
    [crate::codes::MISSING_RESOURCE, crate::namespace::MISSING_MODULE].contains(&found.diagnostic.code)
}

/// A project, against its analysis before an update.
struct Comparison<'p> {
    project: &'p Project,
    old: &'p Analysis,
    /// The edited files, as they were.
    edited: &'p FxHashMap<ModuleId, Box<Module>>,
    /// Whether a `const enum` differs. Any file may have its values written in.
    have_constants_changed: bool,
    /// Whether other names are types than before, which decides what a re-export keeps.
    have_types_changed: bool,
}

impl<'p> Comparison<'p> {
    fn new(project: &'p Project, old: &'p Analysis, edited: &'p FxHashMap<ModuleId, Box<Module>>) -> Self {
        let differ = |names: fn(&Module) -> FxHashSet<&str>| {
            edited.values().any(|old| names(old) != names(project.inputs.namespace.module(old.id)))
        };
        Self {
            project,
            old,
            edited,
            have_constants_changed: differ(const_enums),
            have_types_changed: differ(type_names),
        }
    }

    fn changes(&self) -> Changes {
        let (namespace, program) = (&self.project.inputs.namespace, &self.project.analysis.program);
        let (before, now): (FxHashSet<_>, FxHashSet<_>) = (self.old.program.iter().collect(), program.iter().collect());
        let gone = self.old.program.iter().filter(|id| !now.contains(id)).map(|&id| namespace.path(id));
        let mut changes = Changes {
            removed: gone.filter(|path| self.project.module(path).is_none()).map(PathBuf::from).collect(),
            is_relevant: true,
            ..Changes::default()
        };
        for module in program.iter().map(|&id| namespace.module(id)).filter(|module| !module.is_ambient) {
            match self.hot_updates(module).filter(|_| before.contains(&module.id)) {
                Some(updates) => changes.components.extend(updates),
                None => changes.modules.push(module.source.path().into()),
            }
        }
        changes
    }

    /// The hot updates that bring the output of `module` up to date, if any can.
    fn hot_updates(&self, module: &Module) -> Option<Vec<ComponentUpdate>> {
        let before = self.edited.get(&module.id).filter(|old| old.source.text() != module.source.text());
        let has_code_changed =
            before.is_some_and(|old| self.edited.len() > 1 || !code_outside_views(old).eq(code_outside_views(module)));
        if has_code_changed || self.have_constants_changed || self.have_types_changed && has_reexports(module) {
            return None;
        }
        let new = &self.project.analysis;
        let mut updates = Vec::new();
        for class in module.class_ids() {
            let infos = (self.old.classes.built(class), new.classes.built(class));
            let (views, wirings) = (
                (self.old.views.templates.get(&class), new.views.templates.get(&class)),
                (self.old.wiring.get(&class), new.wiring.get(&class)),
            );
            let [old_styles, new_styles] = [infos.0, infos.1].map(|info| Some(&info?.component()?.inline_styles));
            let has_view_changed = old_styles != new_styles || views.0.map(texts) != views.1.map(texts);
            let is_compiled = [infos.0, infos.1].iter().flatten().any(|info| info.is_compiled());
            // Positions move when a template in the same file is edited.
            let is_same_class = before.is_some() || !is_compiled || infos.0 == infos.1;
            let is_same_wiring = match wirings {
                (Some(old), Some(new)) if has_view_changed => {
                    old.component.dependencies == new.component.dependencies || !self.project.options.hmr
                }
                (old, new) => old == new,
            };
            if !is_same_class || !is_same_wiring || !has_view_changed && self.has_scope_changed(class, views) {
                return None;
            }
            if has_view_changed {
                updates.push(self.project.component_update(class)?);
            }
        }
        (before.is_none() || !updates.is_empty()).then_some(updates)
    }

    /// Whether a template that kept its text is emitted differently, or has ceased or begun to have errors.
    fn has_scope_changed(&self, class: ClassId, views: (Option<&View>, Option<&View>)) -> bool {
        let claims = |view: &View| {
            let bindings = view.compiled.template.binders.iter().flat_map(|binder| &binder.property_bindings);
            bindings.map(|binding| binding.is_claimed).collect::<Vec<_>>()
        };
        views.0.map(claims) != views.1.map(claims)
            || self.old.scopes.of(class).is_poisoned != self.project.analysis.scopes.of(class).is_poisoned
    }
}

fn texts(view: &View) -> Vec<&str> {
    [view.text()].into_iter().chain(view.style_files.iter().map(|file| file.text())).collect()
}

/// The parts of a file around the values of `template` and `styles`, where those are plain strings.
fn code_outside_views(module: &Module) -> impl Iterator<Item = &str> {
    let decorators = module
        .classes
        .iter()
        .flat_map(|class| &class.decorators)
        .filter(|it| module.core_name(&it.callee) == Some("Component"));
    let fields = decorators
        .filter_map(|decorator| decorator.arguments().first())
        .flat_map(|object| object.unwrapped().properties());
    let values = fields.filter(|(name, ..)| matches!(name.as_str(), "template" | "styles")).map(|(.., value)| value);
    let strings = values
        .flat_map(|value| value.as_array().unwrap_or(std::slice::from_ref(value)))
        .filter(|value| value.as_string().is_some());
    let (text, mut start) = (module.source.text(), 0);
    let gaps = strings.map(|value| value.range.into()).chain(std::iter::once(text.len()..text.len()));
    gaps.map(move |gap: std::ops::Range<usize>| {
        text.get(std::mem::replace(&mut start, gap.end)..gap.start).unwrap_or_default()
    })
}

fn const_enums(module: &Module) -> FxHashSet<&str> {
    let declarations = module.scopes.iter().flat_map(|scope| scope.names.values());
    let constant = |declaration: &Declaration| {
        if let Declaration::Enum(it) = declaration { it.is_const.then_some(it.range) } else { None }
    };
    declarations.filter_map(constant).map(|range| module.text(range)).collect()
}

fn type_names(module: &Module) -> FxHashSet<&str> {
    let names = module.scopes[module.top()].names.iter();
    names.filter(|(_, declaration)| matches!(declaration, Declaration::Type)).map(|(name, _)| name.as_str()).collect()
}

fn has_reexports(module: &Module) -> bool {
    let top = &module.scopes[module.top()];
    top.exports.values().any(|export| match export {
        Export::From(_) => true,
        Export::LocalType(_) => false,
        Export::Local(name) => matches!(top.names.get(name), Some(Declaration::Import(_))),
    })
}
