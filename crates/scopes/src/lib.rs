//! The directives and pipes that each template may use: those of its `imports`, or of its NgModule.
//!
//! ```
//! use std::{path::Path, sync::Arc};
//!
//! let files = Arc::new(ngcast_files::Overlay::default());
//! files.set("/shop/node_modules/@angular/core/package.json", r#"{"version": "22.3.4"}"#);
//! files.set("/shop/tsconfig.json", "{}");
//! files.set("/shop/cart.ts", "
//!     import { Component, Directive, NgModule } from '@angular/core';
//!     @Directive({ selector: '[tip]' }) export class Tip {}
//!     @NgModule({ imports: [Tip], exports: [Tip] }) export class Shared {}
//!     @Component({ imports: [Shared], template: '' }) export class Cart {}");
//! let options = ngcast_project::Options { file_system: Some(files), ..Default::default() };
//! let project = ngcast_project::Project::open(Path::new("/shop"), options)?;
//!
//! let hierarchy = project.snapshot().hierarchy;
//! let scopes = ngcast_scopes::Scopes::resolve(hierarchy);
//! let entries = &scopes.of(hierarchy.classes.decorated[2]).entries;
//! let names: Vec<_> = entries.iter().map(|it| &hierarchy.syntax(it.class).name).collect();
//! assert_eq!(names, ["Cart", "Shared", "Tip"]);
//! # Ok::<(), ngcast_project::ProjectError>(())
//! ```

mod flat;
mod lists;
mod modules;
mod resolver;

use std::sync::{Arc, OnceLock};

use lists::{Item, ListId, Lists};
use ngcast_metadata::hierarchy::{Hierarchy, Role};
use ngcast_proto_view::{Component, Schemas, Template};
use ngcast_ts_program::{Fault, evaluate::ClassReference, syntax::ClassId};
use resolver::Resolver;
use rustc_hash::{FxHashMap, FxHashSet};

pub use flat::{Scope, ScopeIndex};

/// Indexing more classes than this for one template costs more than compiling that template twice.
const MOST_CLASSES_FOR_A_TEMPLATE: usize = 128;

/// The third pass: the scope of each component of the program.
pub struct Scopes {
    lists: Lists,
    of_class: FxHashMap<ClassId, Arc<Resolved>>,
    /// That of a component which no NgModule declares.
    empty: Arc<Scope>,
    /// The classes of all the wide scopes together.
    catalogue: OnceLock<Scope>,
    /// The faults in `imports`, `declarations` and `exports`.
    pub faults: Vec<Fault>,
}

/// The scope of a standalone component, or of an NgModule's components.
struct Resolved {
    list: ListId,
    schemas: Schemas,
    is_poisoned: bool,
    /// Whether it is too long, for how many components share it, to be worth indexing.
    is_wide: bool,
    flat: OnceLock<Arc<Scope>>,
}

impl Scopes {
    /// Works them out.
    pub fn resolve(hierarchy: Hierarchy) -> Self {
        let mut resolver = Resolver::new(hierarchy);
        let classes = &hierarchy.classes.decorated;
        for &class in classes {
            resolver.register_declarations(class);
        }
        let of_class =
            classes.iter().filter_map(|&class| Some((class, resolver.scope_of(class)?))).collect();
        let Resolver { lists, faults, .. } = resolver;
        Self { lists, of_class, empty: Arc::default(), catalogue: OnceLock::new(), faults }
    }

    /// The whole scope of a component, which is listed when it is first asked for. That of any
    /// other class is empty.
    pub fn of(&self, class: ClassId) -> &Arc<Scope> {
        match self.of_class.get(&class) {
            Some(resolved) => resolved
                .flat
                .get_or_init(|| resolved.with(self.lists.flatten(&[Item::List(resolved.list)]))),
            None => &self.empty,
        }
    }

    /// Whether an error has left the scope of `class` incomplete.
    pub fn is_poisoned(&self, class: ClassId) -> bool {
        self.of_class.get(&class).is_some_and(|resolved| resolved.is_poisoned)
    }

    /// Whether the template of `class` is better compiled in its [`narrowed`](Self::narrowed)
    /// scope.
    pub fn is_wide(&self, class: ClassId) -> bool {
        self.of_class.get(&class).is_some_and(|resolved| resolved.is_wide)
    }

    /// As much of a wide scope as its template uses, which compiles to the same.
    ///
    /// Chains of NgModules make the sum of all scopes quadratic. So the wide ones share one index,
    /// and `compile` is given that to find out what may match.
    pub fn narrowed(
        &self,
        hierarchy: Hierarchy,
        class: ClassId,
        compile: impl FnOnce(&Component) -> Template,
    ) -> Arc<Scope> {
        let catalogue = self.catalogue.get_or_init(|| self.join_wide_scopes(hierarchy));
        let index = catalogue.indexed(hierarchy);
        let (Some(resolved), Ok(directives)) = (self.of_class.get(&class), &index.component) else {
            return Arc::clone(self.of(class));
        };
        let trial = compile(directives);
        let bound = trial.binders.iter().flat_map(|binder| binder.directives());
        let matched = bound.chain(trial.inert_matches.iter().map(|inert| inert.directive));
        let mut used: FxHashSet<_> =
            matched.map(|id| catalogue.entries[index.directives[id.index()]].class).collect();
        if !trial.pipes.is_empty() {
            let names: FxHashSet<_> = trial.pipes.iter().map(|pipe| &pipe.name).collect();
            used.extend(names.into_iter().filter_map(|name| index.all_pipes.get(name)).flatten());
        }
        // A standalone component depends on each NgModule that it imports, for its providers.
        let imports =
            hierarchy.info(class).component().into_iter().flat_map(|it| &it.imports.classes);
        let is_module =
            |class: &ClassId| matches!(hierarchy.info(*class).role, Some(Role::Module(_)));
        used.extend(imports.map(|it| it.class).filter(is_module));
        resolved.with(self.lists.find(&[Item::List(resolved.list)], &used))
    }

    fn join_wide_scopes(&self, hierarchy: Hierarchy) -> Scope {
        let all = hierarchy.classes.decorated.iter().filter_map(|class| self.of_class.get(class));
        let wide: Vec<_> = all.filter(|it| it.is_wide).map(|it| Item::List(it.list)).collect();
        Scope { entries: self.lists.flatten(&wide), ..Scope::default() }
    }
}

impl Resolved {
    fn with(&self, entries: Vec<Arc<ClassReference>>) -> Arc<Scope> {
        let Self { schemas, is_poisoned, .. } = *self;
        Arc::new(Scope { entries, schemas, is_poisoned, index: OnceLock::new() })
    }
}
