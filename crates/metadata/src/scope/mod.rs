//! The directives and pipes that each template may use: those of its `imports`, or of its NgModule.
//!
//! This runs on one thread, in program order. A library's NgModule keeps the specifier through which it was first
//! reached, as in Angular's compiler, and generated imports use that specifier.

mod modules;

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, OnceLock},
};

use indexmap::IndexMap;
use modules::{Exports, ModuleScope};
use ngcast_diagnostics::{Code, Diagnostic, SmolStr, TextRange};
use ngcast_proto_view::{Component, ComponentError, Dialect, Schemas};
use ngcast_ts_program::{Fault, evaluate::ClassReference, syntax::ClassId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    codes,
    hierarchy::{self, Hierarchy, Role},
};

/// The third pass: the scope of each component of the program.
pub struct Scopes {
    of_class: FxHashMap<ClassId, Arc<Scope>>,
    /// That of a component which no NgModule declares.
    empty: Arc<Scope>,
    /// The faults in `imports`, `declarations` and `exports`.
    pub faults: Vec<Fault>,
}

/// What a template may use.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Scope {
    /// Directives, pipes and, for a standalone component, NgModules. Their order is that of `dependencies`.
    pub entries: Vec<Arc<ClassReference>>,
    pub schemas: Schemas,
    /// Whether an error has left it incomplete, so that no template can be judged by it.
    pub is_poisoned: bool,
    index: OnceLock<ScopeIndex>,
}

/// A scope as the template compiler takes it. All numbers are places in [`Scope::entries`].
#[allow(missing_docs)]
pub struct ScopeIndex {
    pub component: Result<Component, ComponentError>,
    /// By the compiler's `DirectiveId`.
    pub directives: Vec<usize>,
    pub pipes: IndexMap<SmolStr, usize>,
    pub modules: Vec<usize>,
    fingerprint: OnceLock<u64>,
}

impl Scopes {
    /// Works them out.
    pub fn resolve(hierarchy: Hierarchy) -> Self {
        let mut resolver = Resolver {
            hierarchy,
            declarers: FxHashMap::default(),
            modules: FxHashMap::default(),
            libraries: FxHashMap::default(),
            faults: Vec::new(),
        };
        let classes = &hierarchy.classes.decorated;
        for &class in classes {
            resolver.register_declarations(class);
        }
        let of_class =
            classes.iter().filter_map(|&class| Some((class, resolver.scope_of(class)?))).collect();
        Self { of_class, empty: Arc::default(), faults: resolver.faults }
    }

    /// The scope of a component. That of any other class is empty.
    pub fn of(&self, class: ClassId) -> &Arc<Scope> {
        self.of_class.get(&class).unwrap_or(&self.empty)
    }
}

impl Scope {
    /// The same as the template compiler takes it, which is worked out once.
    pub fn indexed(&self, hierarchy: Hierarchy) -> &ScopeIndex {
        self.index.get_or_init(|| {
            let (mut directives, mut pipes, mut modules) =
                (Vec::new(), IndexMap::new(), Vec::new());
            for (place, entry) in self.entries.iter().enumerate() {
                match &hierarchy.info(entry.class).role {
                    Some(Role::Directive(directive)) if directive.selector.is_some() => {
                        directives.push(place)
                    }
                    Some(Role::Pipe(pipe)) => drop(pipes.insert(pipe.name.clone(), place)),
                    Some(Role::Module(_)) => modules.push(place),
                    _ => {}
                }
            }
            let flattened = directives
                .iter()
                .map(|&place| Arc::clone(hierarchy.flattened(self.entries[place].class)));
            ScopeIndex {
                component: Component::new(flattened, Dialect::ANGULAR),
                directives,
                pipes,
                modules,
                fingerprint: OnceLock::new(),
            }
        })
    }

    /// Whether a template compiles to the same in both scopes. Neither can unless it has been indexed.
    pub fn matches_like(&self, other: &Self) -> bool {
        let fingerprint = |scope: &Self| scope.index.get().map(ScopeIndex::fingerprint);
        std::ptr::eq(self, other)
            || fingerprint(self).is_some_and(|own| Some(own) == fingerprint(other))
    }
}

impl ScopeIndex {
    /// All the components of an NgModule compare its old and new scope, so each is gone through only once.
    fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| {
            let mut hasher = DefaultHasher::new();
            for (_, directive) in self.component.iter().flat_map(Component::directives) {
                let inputs: Vec<_> = directive
                    .inputs
                    .iter()
                    .map(|(member, input)| (member, &input.binding))
                    .collect();
                (&directive.name, &directive.selector, directive.kind as u8, &directive.export_as)
                    .hash(&mut hasher);
                (inputs, directive.outputs.as_slice()).hash(&mut hasher);
            }
            hasher.finish()
        })
    }
}

struct Resolver<'p> {
    hierarchy: Hierarchy<'p>,
    /// The NgModules that declare each class.
    declarers: FxHashMap<ClassId, Vec<ClassId>>,
    /// `None` while it is being worked out.
    modules: FxHashMap<ClassId, Option<ModuleScope>>,
    libraries: FxHashMap<ClassId, Exports>,
    faults: Vec<Fault>,
}

/// A list of classes in the decorator of `class`, where faults in its elements are reported.
#[derive(Clone, Copy)]
struct Site {
    class: ClassId,
    list: TextRange,
}

impl Resolver<'_> {
    fn scope_of(&mut self, class: ClassId) -> Option<Arc<Scope>> {
        let info = self.hierarchy.info(class);
        self.check_declared_once(class);
        if info.module().is_some() {
            self.module_scope(class);
        }
        let component = info.component()?;
        if info.is_standalone() == Some(true) {
            return Some(Arc::new(self.standalone_scope(class, component)));
        }
        match *self.declarers.get(&class)?.as_slice() {
            [module] => Some(self.module_scope(module)?.compilation),
            _ => Some(Arc::new(Scope { is_poisoned: true, ..Scope::default() })),
        }
    }

    fn standalone_scope(&mut self, class: ClassId, component: &hierarchy::Component) -> Scope {
        let entries = vec![Arc::new(ClassReference::direct(class))];
        let mut scope = Scope {
            entries,
            schemas: component.schemas,
            is_poisoned: component.is_poisoned,
            ..Scope::default()
        };
        let mut seen = FxHashSet::from_iter([class]);
        let site = Site { class, list: component.imports.range };
        for reference in &component.imports.classes {
            if !seen.insert(reference.class) {
                continue;
            }
            let exports = self.exports(reference);
            let is_valid =
                exports.is_some() || self.check_importable(site, reference, codes::UNKNOWN_IMPORT);
            scope.is_poisoned |=
                !is_valid || exports.as_ref().is_some_and(|exports| exports.is_poisoned);
            scope.entries.extend(is_valid.then(|| Arc::new(reference.clone())));
            scope.entries.extend(
                exports
                    .iter()
                    .flat_map(|exports| &*exports.entries)
                    .filter(|entry| seen.insert(entry.class))
                    .cloned(),
            );
        }
        scope
    }

    /// Whether a class that is no NgModule may stand in `imports`. `code` is for one that is no directive or pipe either.
    fn check_importable(&mut self, site: Site, reference: &ClassReference, code: Code) -> bool {
        match self.hierarchy.info(reference.class).is_standalone() {
            Some(true) => return true,
            Some(false) => {
                let declarer =
                    self.declarers.get(&reference.class).and_then(|modules| modules.first());
                let module = declarer.map_or("the NgModule that exports it".into(), |&module| {
                    format!("`{}`", self.name(module))
                });
                self.report(
                    site,
                    reference,
                    codes::IMPORT_NOT_STANDALONE,
                    "is not standalone",
                    Some(format!("import {module} instead")),
                );
            }
            None => {
                self.report_no_role(site, reference, code, "component, directive, pipe or NgModule")
            }
        }
        false
    }

    fn report_no_role(
        &mut self,
        site: Site,
        reference: &ClassReference,
        code: Code,
        expected: &str,
    ) {
        let has_failed = self.hierarchy.info(reference.class).has_failed;
        let problem =
            if has_failed { "has errors of its own".into() } else { format!("is no {expected}") };
        self.report(site, reference, code, &problem, None);
    }

    fn report(
        &mut self,
        site: Site,
        reference: &ClassReference,
        code: Code,
        problem: &str,
        hint: Option<String>,
    ) {
        let message = format!("`{}` {problem}", self.name(reference.class));
        let diagnostic = Diagnostic {
            hint,
            ..Diagnostic::error(
                code,
                reference.origin(self.hierarchy.module(site.class), site.list),
                message,
            )
        };
        self.faults.push(self.hierarchy.namespace.fault(site.class.module, diagnostic));
    }

    /// Reports a fault at the declaration of `class`.
    fn report_at(&mut self, class: ClassId, range: TextRange, code: Code, problem: &str) {
        let diagnostic =
            Diagnostic::error(code, range, format!("`{}` {problem}", self.name(class)));
        self.faults.push(self.hierarchy.namespace.fault(class.module, diagnostic));
    }

    fn name(&self, class: ClassId) -> &str {
        &self.hierarchy.syntax(class).name
    }
}
