//! One scope as a plain list, and as the template compiler takes it.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, OnceLock},
};

use indexmap::IndexMap;
use ngcast_diagnostics::SmolStr;
use ngcast_metadata::hierarchy::{Hierarchy, Role};
use ngcast_proto_view::{Component, ComponentError, Dialect, Schemas};
use ngcast_ts_program::{evaluate::ClassReference, syntax::ClassId};
use rustc_hash::FxHashMap;

/// What a template may use.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Scope {
    /// Directives, pipes and, for a standalone component, NgModules. Their order is that of
    /// `dependencies`.
    pub entries: Vec<Arc<ClassReference>>,
    pub schemas: Schemas,
    /// Whether an error has left it incomplete, so that no template can be judged by it.
    pub is_poisoned: bool,
    pub(crate) index: OnceLock<ScopeIndex>,
}

/// A scope as the template compiler takes it. All numbers are places in [`Scope::entries`].
#[allow(missing_docs)]
pub struct ScopeIndex {
    pub component: Result<Component, ComponentError>,
    /// By the compiler's `DirectiveId`.
    pub directives: Vec<usize>,
    pub pipes: IndexMap<SmolStr, usize>,
    pub modules: Vec<usize>,
    /// The pipes of each name, those that a later one hides included.
    pub(crate) all_pipes: FxHashMap<SmolStr, Vec<ClassId>>,
    fingerprint: OnceLock<u64>,
}

impl Scope {
    /// The same as the template compiler takes it, which is worked out once.
    pub fn indexed(&self, hierarchy: Hierarchy) -> &ScopeIndex {
        self.index.get_or_init(|| {
            let (mut directives, mut pipes, mut modules) =
                (Vec::new(), IndexMap::new(), Vec::new());
            let mut all_pipes = FxHashMap::<_, Vec<_>>::default();
            for (place, entry) in self.entries.iter().enumerate() {
                match &hierarchy.info(entry.class).role {
                    Some(Role::Directive(directive)) if directive.selector.is_some() => {
                        directives.push(place)
                    }
                    Some(Role::Pipe(pipe)) => {
                        pipes.insert(pipe.name.clone(), place);
                        all_pipes.entry(pipe.name.clone()).or_default().push(entry.class);
                    }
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
                all_pipes,
                fingerprint: OnceLock::new(),
            }
        })
    }

    /// Whether a template compiles to the same in both scopes. Neither can unless it has been
    /// indexed.
    pub fn matches_like(&self, other: &Self) -> bool {
        let fingerprint = |scope: &Self| scope.index.get().map(ScopeIndex::fingerprint);
        std::ptr::eq(self, other)
            || fingerprint(self).is_some_and(|own| Some(own) == fingerprint(other))
    }
}

impl ScopeIndex {
    /// All the components of an NgModule compare its old and new scope, so each is gone through
    /// only once.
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
