//! A component's `dependencies`, and those of each of its `@defer` blocks.

use std::{collections::BTreeSet, sync::Arc};

use indexmap::IndexSet;
use ngcast_definitions::partial::{DependencyKind, TemplateDependency};
use ngcast_diagnostics::SmolStr;
use ngcast_metadata::{
    AngularNames,
    hierarchy::{Directive, Role},
};
use ngcast_proto_view::{Template, ViewId, ViewKind};
use ngcast_scopes::{Scope, ScopeIndex};
use ngcast_ts_program::{
    evaluate::ClassReference,
    syntax::{ClassId, Declaration, Expression},
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Name, Namer};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct ComponentWiring {
    /// What the template needs at once.
    pub dependencies: Vec<Name>,
    /// The same classes, for the NgModule that may have to name them.
    pub(super) classes: Dependencies,
    /// What a partial declaration says about each of them.
    pub described: Vec<Described>,
    pub is_forward: bool,
    /// Whether importing them would close a cycle, so that the NgModule sets them.
    pub is_remote: bool,
    pub is_dom_only: bool,
    /// What each `@defer` block needs.
    pub deferred: Vec<Vec<Deferred>>,
    /// The words of its file that a hot update may need for a class, whatever the template becomes.
    pub hot_names: BTreeSet<SmolStr>,
}

/// Routes hold positions in other files, which say nothing about the output, so they are not
/// compared.
#[derive(Debug, Default)]
pub(super) struct Dependencies(pub Vec<Arc<ClassReference>>);

impl PartialEq for Dependencies {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Deferred {
    pub name: Name,
    /// The imported name by which `imports` lists it, if the template needs it nowhere but in
    /// `@defer`.
    pub binding: Option<SmolStr>,
}

/// A [`TemplateDependency`] that owns its texts, so that an update can tell when they change.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Described {
    kind: DependencyKind,
    name: SmolStr,
    inputs: Vec<SmolStr>,
    outputs: Vec<SmolStr>,
    export_as: Vec<SmolStr>,
}

impl Described {
    pub(crate) fn borrowed(&self) -> TemplateDependency<'_> {
        let [inputs, outputs, export_as] = [&self.inputs, &self.outputs, &self.export_as]
            .map(|names| names.iter().map(SmolStr::as_str).collect());
        TemplateDependency { kind: self.kind, name: &self.name, inputs, outputs, export_as }
    }
}

/// A class of the scope. These sort as `dependencies` lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Used {
    /// A directive or an NgModule, by its place among the entries.
    Entry(usize),
    /// By its place among the pipes.
    Pipe(usize),
}

impl Used {
    fn reference<'s>(self, scope: &'s Scope, index: &ScopeIndex) -> &'s Arc<ClassReference> {
        match self {
            Self::Entry(place) => &scope.entries[place],
            Self::Pipe(place) => &scope.entries[index.pipes[place]],
        }
    }
}

/// What a template uses outside `@defer` (under `None`), and in the body of each such block.
fn usage(template: &Template, index: &ScopeIndex) -> FxHashMap<Option<ViewId>, BTreeSet<Used>> {
    let mut usage = FxHashMap::<_, BTreeSet<_>>::default();
    for binder in template.binders.iter().filter(|binder| binder.proto_element_injector.is_some()) {
        let matched = binder.directives().map(|id| Used::Entry(index.directives[id.index()]));
        usage.entry(template[binder.view].deferred).or_default().extend(matched);
    }
    for inert in &template.inert_matches {
        usage
            .entry(template[inert.view].deferred)
            .or_default()
            .insert(Used::Entry(index.directives[inert.directive.index()]));
    }
    for used in &template.pipes {
        usage
            .entry(template[used.view].deferred)
            .or_default()
            .extend(index.pipes.get_index_of(&used.name).map(Used::Pipe));
    }
    usage
}

impl Namer<'_> {
    pub(super) fn component(
        &mut self,
        directive: &Directive,
        scope: &Scope,
        template: &Template,
    ) -> ComponentWiring {
        let index = scope.indexed(self.hierarchy);
        let mut usage = usage(template, index);
        let has_directives =
            usage.values().any(|used| matches!(used.first(), Some(Used::Entry(_))));
        let mut eager = usage.remove(&None).unwrap_or_default();
        eager.extend(index.modules.iter().map(|&place| Used::Entry(place)));

        let mut classes: Vec<_> =
            eager.iter().map(|used| Arc::clone(used.reference(scope, index))).collect();
        if self.settings.hmr {
            self.add_imported_components(directive, &mut classes);
        }
        let dependencies: Vec<_> = classes.iter().map(|reference| self.name(reference)).collect();
        let mut described = Vec::new();
        if self.settings.partial {
            described.extend(classes.iter().map(|reference| self.describe(reference.class)));
        }
        let imports = directive.component.iter().flat_map(|component| &component.imports.classes);
        let may_defer = !usage.is_empty() && self.settings.defer_imports;
        let bindings = may_defer.then(|| self.listed_bindings()).flatten().unwrap_or_default();
        let mut block = |view| {
            let describe = |used: &Used| {
                let reference = used.reference(scope, index);
                Deferred {
                    name: self.name(reference),
                    binding: bindings
                        .get(&reference.class)
                        .filter(|_| !eager.contains(used))
                        .cloned(),
                }
            };
            usage.get(&Some(view)).into_iter().flatten().map(describe).collect()
        };
        let mut wiring = ComponentWiring {
            deferred: template
                .view_ids()
                .filter(|&view| template[view].kind == ViewKind::Deferred)
                .map(&mut block)
                .collect(),
            is_forward: dependencies.iter().any(Name::is_later)
                || imports.into_iter().any(|it| it.route.is_indirect),
            is_dom_only: directive.is_standalone && !has_directives,
            is_remote: false,
            described,
            classes: Dependencies(classes),
            dependencies,
            hot_names: BTreeSet::new(),
        };
        if self.settings.hmr {
            wiring.hot_names = self.hot_names(&wiring);
        }
        wiring
    }

    /// The runtime gathers the providers behind a component's `imports` once, from `dependencies`.
    /// An edited template may start to use any of them.
    fn add_imported_components(
        &self,
        directive: &Directive,
        classes: &mut Vec<Arc<ClassReference>>,
    ) {
        let mut listed: FxHashSet<_> = classes.iter().map(|it| it.class).collect();
        for reference in directive.component.iter().flat_map(|it| &it.imports.classes) {
            let is_component = self.hierarchy.info(reference.class).component().is_some();
            if is_component && listed.insert(reference.class) {
                classes.push(Arc::new(reference.clone()));
            }
        }
    }

    /// A hot update imports the classes of other files. What this file declares or lists, it is
    /// handed. That is as much as the file is long, however large the scope is.
    fn hot_names(&self, wiring: &ComponentWiring) -> BTreeSet<SmolStr> {
        let mut names = Vec::new();
        for class in self.hierarchy.module(self.class).class_ids() {
            let (info, syntax) = (self.hierarchy.info(class), self.hierarchy.syntax(class));
            let lists = match &info.role {
                Some(Role::Module(it)) => vec![&it.declarations, &it.imports, &it.exports],
                Some(_) => info.component().iter().map(|it| &it.imports).collect(),
                None => continue,
            };
            if syntax.is_top_level {
                names.extend(self.local(&ClassReference::direct(class)));
            }
            let listed = lists.into_iter().flat_map(|list| &list.classes);
            names.extend(listed.filter_map(|reference| self.local(reference)));
        }
        let deferred = wiring.deferred.iter().flatten().map(|it| &it.name);
        let all = names.iter().chain(&wiring.dependencies).chain(deferred);
        all.filter_map(Name::local_text).cloned().collect()
    }

    fn describe(&self, class: ClassId) -> Described {
        let directive = match &self.hierarchy.info(class).role {
            Some(Role::Directive(directive)) => directive,
            Some(Role::Pipe(pipe)) => {
                let (kind, name) = (DependencyKind::Pipe, pipe.name.clone());
                return Described { kind, name, ..Described::default() };
            }
            _ => return Described { kind: DependencyKind::NgModule, ..Described::default() },
        };
        let mut selector = directive.selector.clone().unwrap_or_default();
        // Users read another entry point from its `.d.ts`, where a selector has no line breaks.
        if self.is_published(class) {
            selector = selector.replace('\n', "").into();
        }
        let is_component = directive.is_component;
        let inputs: IndexSet<_> = directive.inputs.values().map(|input| &input.name).collect();
        let outputs: IndexSet<_> = directive.outputs.values().collect();
        Described {
            kind: if is_component { DependencyKind::Component } else { DependencyKind::Directive },
            name: selector,
            inputs: inputs.into_iter().cloned().collect(),
            outputs: outputs.into_iter().cloned().collect(),
            export_as: directive.export_as.clone().unwrap_or_default(),
        }
    }

    /// The imported names that stand directly in `imports: [...]`, by their classes.
    fn listed_bindings(&self) -> Option<FxHashMap<ClassId, SmolStr>> {
        let (module, hierarchy) = (self.hierarchy.module(self.class), self.hierarchy);
        let decorator = hierarchy
            .syntax(self.class)
            .decorators
            .iter()
            .find(|it| module.core_name(&it.callee) == Some("Component"))?;
        let binding = |element: &Expression| {
            let element = module.forwarded(element).unwrap_or(element);
            let (name, Declaration::Import(_)) =
                module.declaration(element.as_name()?, element.range.start())?
            else {
                return None;
            };
            Some((
                hierarchy.namespace.symbol(module, name, element.range.start())?.class()?,
                name.clone(),
            ))
        };
        Some(
            decorator
                .arguments()
                .first()?
                .unwrapped()
                .get("imports")?
                .as_array()?
                .iter()
                .filter_map(binding)
                .collect(),
        )
    }
}
