//! Every use of a name, in templates and in TypeScript, in every project that may have one.
//!
//! TypeScript does the finding. It is shown the code of each template that has the name at all, and
//! what it finds there is led back by the marks.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_project::CheckUnit;
use ngcast_proto_view::VariableId;
use ngcast_typecheck::{Mark, Role};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Location, Workspace,
    context::{Context, Marked},
    definition::{trigger_at, trigger_names},
    error::Result,
    location::{is_installed, sort_and_dedup, text_at},
    typescript::{Name, Symbol, Usage},
};

/// TypeScript keeps the types of the templates that a search has shown it, and the next search for
/// the name is quick. Beyond this many, the memory counts for more.
const MOST_KEPT_TEMPLATES: usize = 64;

/// A member or a class, named in a way that holds in every project.
pub(crate) struct Target {
    pub(crate) name: String,
    pub(crate) is_member: bool,
    is_class: bool,
    /// Each with TypeScript's name for its file.
    pub(crate) declarations: Vec<(Location, PathBuf)>,
}

impl Target {
    pub(crate) fn of_class(name: Location) -> Self {
        let file = name.file.path().into();
        Self {
            name: name.text().into(),
            is_member: false,
            is_class: true,
            declarations: vec![(name, file)],
        }
    }
}

/// The uses of a [`Target`] in one project.
#[derive(Default)]
pub(crate) struct Uses<'w> {
    pub(crate) in_sources: Vec<(Location, Usage)>,
    pub(crate) in_templates: Vec<(Marked<'w>, Vec<Mark>)>,
}

impl Workspace {
    /// The uses of the name at an offset of a template or a source, with its declarations if asked.
    pub fn references(
        &mut self,
        path: &Path,
        at: TextSize,
        with_declarations: bool,
    ) -> Result<Vec<Location>> {
        let mut context = self.context(path)?;
        let (mut found, mut declarations) = (Vec::new(), Vec::new());
        if let Some((marked, marks)) = context.marks_at(path, at)
            && let Some(local) = Local::at(&marked, &marks, at)
        {
            found.extend(local.uses.iter().map(|&range| marked.locate(range)));
            declarations.extend(local.declaration.map(|range| marked.locate(range)));
        } else {
            let (written, targets) = context.targets_at(path, at)?;
            for target in &targets {
                declarations.extend(target.declarations.iter().map(|(it, _)| it.clone()));
                self.search(path, target, written.text(), |_, uses| {
                    found.extend(uses.in_sources.into_iter().map(|(location, _)| location));
                    for (marked, marks) in &uses.in_templates {
                        found.extend(marks.iter().map(|mark| marked.locate(marked.token(mark))));
                    }
                    Ok(())
                })?;
            }
        }
        if !with_declarations {
            found.retain(|it| declarations.iter().all(|declared| declared.key() != it.key()));
        }
        sort_and_dedup(&mut found, |it| it);
        Ok(found)
    }

    /// Gives `visit` the uses in the project of `path`, and in each other one that has the name.
    /// Returns the tsconfigs of those.
    pub(crate) fn search(
        &mut self,
        path: &Path,
        target: &Target,
        written: &str,
        mut visit: impl FnMut(&Context<'_>, Uses<'_>) -> Result<()>,
    ) -> Result<Vec<PathBuf>> {
        let mut words = vec![target.name.clone()];
        words.extend(self.context(path)?.public_names(target));
        if !written.is_empty() {
            words.push(written.into());
        }
        let mut projects = vec![self.tsconfig_of(path)?];
        projects.extend(self.projects_that_mention(path, &words)?);
        // The libraries of the specs may use it too, which no search of the sources shows.
        if target.declarations.iter().any(|(it, _)| is_installed(it.file.path()))
            && let Some(widest) = self.widest_project(path)
            && !projects.contains(&widest)
        {
            projects.push(widest);
        }
        // A `tsconfig.json` that includes everything would find the application's uses again.
        let is_covered = projects[1..].iter().any(|other| self.holds_all_of(other, &projects[0]));
        for tsconfig in &projects[usize::from(is_covered)..] {
            let mut context = self.context_of_project(tsconfig)?;
            let uses = context.uses_of(target)?;
            visit(&context, uses)?;
        }
        Ok(projects)
    }
}

impl<'w> Context<'w> {
    /// The token at an offset, and what it names. `[(x)]` names an input and an output.
    pub(crate) fn targets_at(
        &mut self,
        path: &Path,
        at: TextSize,
    ) -> Result<(Location, Vec<Target>)> {
        let mut symbols = Vec::new();
        let token = if let Some((marked, mut marks)) = self.marks_at(path, at) {
            marks.retain(|it| !matches!(it.role, Role::Element | Role::DomProperty | Role::Key));
            if marks.iter().any(|it| matches!(it.role, Role::Input(_) | Role::Output(_))) {
                marks.retain(|it| !matches!(it.role, Role::Directive(_)));
            }
            for mark in &marks {
                symbols.extend(self.symbol_of(&marked, mark)?);
            }
            marked.locate(marks.first().map(|it| it.source).unwrap_or_default())
        } else {
            let token = self.word_at(path, at)?;
            if !token.range.is_empty() {
                self.show(Vec::new())?;
                let start = token.range.start().into();
                if let Some(place) = self.typescript.session()?.place_in_source(path, start) {
                    symbols.extend(self.typescript.symbol_at(&place)?);
                }
                // The editor's own TypeScript knows all about the names that no template can use.
                symbols.retain(|symbol| symbol.is_member() || symbol.is_class());
            }
            token
        };
        let targets = symbols.iter().map(|symbol| self.target(symbol)).collect::<Result<_>>()?;
        Ok((token, targets))
    }

    fn word_at(&self, path: &Path, at: TextSize) -> Result<Location> {
        let no_project = || crate::IdeError::NoProject(path.into());
        let file = self.project.text_of(path).ok_or_else(no_project)?;
        Ok(Location::new(&file, crate::location::word_around(file.text(), at)))
    }

    fn target(&mut self, symbol: &Symbol) -> Result<Target> {
        let mut declarations = Vec::new();
        for declaration in &symbol.declarations {
            if let Some(Name::InSource { location, file, .. }) =
                self.typescript.name_of(declaration)?
            {
                declarations.push((location, file));
            }
        }
        // The symbol of `export default class A` is called `default`.
        let name = match declarations.first() {
            Some((first, _)) if symbol.is_class() => first.text().into(),
            _ => symbol.name.clone(),
        };
        Ok(Target {
            name,
            is_member: symbol.is_member(),
            is_class: symbol.is_class(),
            declarations,
        })
    }

    /// The other words by which a template may use a target: an alias, a selector, a pipe's name.
    fn public_names(&self, target: &Target) -> Vec<String> {
        let hierarchy = self.snapshot.hierarchy;
        let mut names = Vec::new();
        for class in target.declarations.iter().filter_map(|(it, _)| self.class_around(it)) {
            if hierarchy.info(class).directive().is_none() {
                names.extend(self.pipe_name(class).map(String::from));
                continue;
            }
            let (directive, name) = (hierarchy.flattened(class), target.name.as_str());
            names.extend(directive.inputs.get(name).map(|it| it.binding.to_string()));
            names.extend(directive.outputs.get(name).map(|it| it.to_string()));
            if target.is_class {
                let parts = directive.selector.split(|it: char| !it.is_alphanumeric() && it != '-');
                names.extend(parts.filter(|it| !it.is_empty()).map(String::from));
            }
        }
        names
    }

    fn uses_of(&mut self, target: &Target) -> Result<Uses<'w>> {
        let is_known = |(it, file): &&(Location, PathBuf)| {
            let path = it.file.path();
            let namespace = self.snapshot.hierarchy.namespace;
            // Only TypeScript follows the imports of libraries.
            path != file || is_installed(path) || namespace.known_file(path).is_some()
        };
        let declarations: Vec<_> = target.declarations.iter().filter(is_known).collect();
        if declarations.is_empty() {
            return Ok(Uses::default());
        }
        let is_target_class = |mark: &Mark| match &mark.role {
            Role::Directive(class) | Role::Pipe(class) => {
                target.is_class
                    && class.name == target.name
                    && declarations.iter().any(|(it, _)| *it.file.path() == *class.file)
            }
            _ => false,
        };
        let project = self.project;
        let templates: Vec<_> = self.snapshot.templates().collect();
        let may_use = |marked: &Marked| {
            let mut marks = marked.marks().iter();
            marks.any(|mark| is_target_class(mark) || marked.name_in_code(mark) == target.name)
        };
        let candidates = templates.into_par_iter().filter_map(|it| Marked::new(project, it));
        let candidates: Vec<_> = candidates.filter(may_use).collect();

        // The marks alone say where a class is used.
        let shown = if target.is_class { Vec::new() } else { telling(&candidates, &target.name) };
        let is_large = shown.len() > MOST_KEPT_TEMPLATES;
        self.show(shown)?;
        let mut uses = Uses::default();
        let mut in_code = FxHashMap::<_, FxHashSet<TextSize>>::default();
        for (declaration, file) in &declarations {
            // The overloads of a method are found along with the first.
            if uses.in_sources.iter().any(|(it, _)| it.key() == declaration.key()) {
                continue;
            }
            let start = declaration.range.start().into();
            let Some(place) = self.typescript.session()?.place_in_source(file, start) else {
                continue;
            };
            for name in self.typescript.references(&place)? {
                match name {
                    Name::InSource { location, usage, .. } => {
                        uses.in_sources.push((location, usage));
                    }
                    Name::InCode { unit, at } => {
                        let mark = unit.code.mark_in_code(at).map(|mark| mark.code.start());
                        in_code.entry(Arc::as_ptr(&unit)).or_default().extend(mark);
                    }
                }
            }
        }
        if is_large {
            self.typescript.drop_code(self.project)?;
        }
        let is_found = |marked: &Marked, mark: &Mark| {
            in_code
                .get(&Arc::as_ptr(&marked.unit))
                .is_some_and(|it| it.contains(&mark.code.start()))
        };
        let mut found_owners = FxHashSet::default();
        for marked in &candidates {
            let found = marked.marks().iter().filter(|mark| is_found(marked, mark));
            found_owners.extend(found.filter_map(|mark| Owner::of(marked, mark)));
        }
        for marked in candidates {
            let is_use = |mark: &&Mark| {
                is_found(&marked, mark)
                    || (marked.name_in_code(mark) == target.name
                        && Owner::of(&marked, mark).is_some_and(|it| found_owners.contains(&it)))
                    || (is_target_class(mark) && !is_in_end_tag(&marked, mark))
            };
            let marks: Vec<_> = marked.marks().iter().filter(is_use).cloned().collect();
            if !marks.is_empty() {
                uses.in_templates.push((marked, marks));
            }
        }
        Ok(uses)
    }
}

/// What a mark names a member of, where that alone decides which member it is. All the marks of
/// `| date` are the same `transform`, whereas each `item.name` has a type of its own.
#[derive(PartialEq, Eq, Hash)]
enum Owner {
    /// A pipe or a directive, by the key of its class.
    Class(u64),
    /// What a listener is added to, by the code that comes before `addEventListener`.
    EventTarget(String),
}

impl Owner {
    fn of(marked: &Marked, mark: &Mark) -> Option<Self> {
        match &mark.role {
            Role::Pipe(class) | Role::Input(class) | Role::Output(class) => {
                Some(Self::Class(class.key()))
            }
            Role::DomEvent { .. } => {
                let before = text_at(marked.unit.code.text(), TextRange::up_to(mark.code.start()));
                Some(Self::EventTarget(before.lines().next_back()?.into()))
            }
            _ => None,
        }
    }
}

/// The code that TypeScript must see to judge every mark of `name`: one template for each
/// [`Owner`], and all those in which a mark has none. A common pipe is in nearly every template,
/// and their types would double TypeScript's memory.
fn telling(candidates: &[Marked], name: &str) -> Vec<Arc<CheckUnit>> {
    let (mut units, mut seen) = (Vec::new(), FxHashSet::default());
    for marked in candidates {
        let mut is_telling = false;
        for mark in marked.marks().iter().filter(|it| marked.name_in_code(it) == name) {
            is_telling |= Owner::of(marked, mark).is_none_or(|owner| seen.insert(owner));
        }
        if is_telling {
            units.push(Arc::clone(&marked.unit));
        }
    }
    units
}

fn is_in_end_tag(marked: &Marked, mark: &Mark) -> bool {
    marked.template.text.get(..mark.source.start().into()).is_some_and(|it| it.ends_with("</"))
}

/// A name that only one template can see: a variable, a parameter or `$event`.
pub(crate) struct Local {
    pub(crate) variable: Option<VariableId>,
    /// None unless it is written, as `$index` and `$event` are not.
    pub(crate) declaration: Option<TextRange>,
    /// The declaration is among them.
    pub(crate) uses: Vec<TextRange>,
}

impl Local {
    /// `marks` are those at the offset `at` of the file.
    pub(crate) fn at(marked: &Marked, marks: &[Mark], at: TextSize) -> Option<Self> {
        let model = marked.template.model;
        let is_local = |it: &&Mark| {
            matches!(it.role, Role::Variable(_) | Role::Parameter { .. } | Role::Event)
        };
        let (role, token) = match marks.iter().find(is_local) {
            Some(mark) => (mark.role.clone(), mark.source),
            None => trigger_at(marked, at).map(|(it, range)| (Role::Variable(it), range))?,
        };
        let same = marked.marks().iter().filter(|mark| mark.role == role);
        let mut uses: Vec<_> = same.map(|mark| mark.source).collect();
        let (mut variable, mut declaration) = (None, None);
        match role {
            Role::Variable(id) => {
                let triggers = trigger_names(model).into_iter().filter(|(it, _)| *it == id);
                uses.extend(triggers.map(|(_, range)| range));
                variable = Some(id);
                if !model[id].is_implicit() {
                    declaration = Some(model[id].name_range);
                }
            }
            Role::Event => {
                let listeners = model.binders.iter().flat_map(|it| &it.event_bindings);
                let mut handlers = listeners.map(|it| model.exprs.range(it.handler));
                let handler = handlers.find(|it| it.contains_range(token)).unwrap_or(token);
                uses.retain(|range| handler.contains_range(*range));
            }
            _ => declaration = uses.iter().copied().min_by_key(|range| range.start()),
        }
        uses.sort_by_key(|range| range.start());
        uses.dedup();
        Some(Self { variable, declaration, uses })
    }
}
