//! Hierarchy building: scan a class, bind its inheritance, bind its members, with hooks between the
//! steps.
//!
//! A class is built when it is first asked for. One in a source is read by the hooks, Angular's own
//! first. One in a library is read from the types of its static fields.

mod bindings;
mod builder;
mod component;
mod consistency;
mod constructor;
mod directive;
mod fields;
mod host;
mod library;
mod model;
mod ng_module;
mod pipe;
mod provider;
mod queries;
mod reading;

use std::sync::Arc;

use indexmap::IndexMap;
use ngcast_diagnostics::SmolStr;
use ngcast_proto_view::{self as view, DirectiveKind};
use ngcast_ts_program::{
    Fault, Program,
    cache::Table,
    evaluate::Evaluator,
    namespace::Namespace,
    syntax::{Class, ClassId, Module},
};
use rayon::prelude::*;

use crate::Settings;

pub use bindings::{SignalMember, signal_member};
pub use builder::{ClassBuilder, Hook};
pub use component::find_resource;
pub use fields::Fields;
pub use model::*;

/// No real chain of base classes or of host directives is this long, so one that is must be a
/// cycle.
pub const MAX_CHAIN: usize = 256;

/// Angular's decorators, as hooks.
static DECORATORS: [&dyn Hook; 4] =
    [&directive::DirectiveHook, &pipe::PipeHook, &ng_module::ModuleHook, &provider::ProviderHook];

/// The second pass: the classes of the program. Those of libraries join them when they are asked
/// for.
#[derive(Default)]
pub struct Classes {
    infos: Table<ClassId, ClassInfo>,
    flattened: Table<ClassId, Arc<view::Directive>>,
    /// The classes that the hooks have run on, by file in the program's order and then in source
    /// order.
    pub decorated: Vec<ClassId>,
    /// The faults in their metadata.
    pub faults: Vec<Fault>,
}

impl Classes {
    /// Builds them in parallel, on rayon's current pool.
    pub fn build(namespace: &Namespace, program: &Program, settings: &Settings) -> Self {
        let classes = Self::default();
        let hierarchy = Hierarchy { namespace, program, settings, classes: &classes };
        let modules = program.files.iter().map(|&id| namespace.module(id));
        let all = modules.filter(|module| !module.is_ambient).flat_map(Module::class_ids);
        let decorated: Vec<_> = all.filter(|&class| hierarchy.needs_building(class)).collect();
        let faults = decorated.par_iter().flat_map_iter(|&class| {
            let mut found = hierarchy.info(class).diagnostics.clone();
            consistency::check_consistency(hierarchy, class, &mut found);
            found.into_iter().map(move |diagnostic| namespace.fault(class.module, diagnostic))
        });
        let faults = faults.collect();
        Self { decorated, faults, ..classes }
    }

    /// What is known of `class`, if it has been built.
    pub fn built(&self, class: ClassId) -> Option<&ClassInfo> {
        self.infos.get(&class)
    }
}

/// The classes, with what it takes to build more.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Hierarchy<'p> {
    pub namespace: &'p Namespace,
    pub program: &'p Program,
    pub settings: &'p Settings,
    pub classes: &'p Classes,
}

impl<'p> Hierarchy<'p> {
    /// A class, as it is written.
    pub fn syntax(self, class: ClassId) -> &'p Class {
        self.namespace.class(class)
    }

    /// The file that declares a class.
    pub fn module(self, class: ClassId) -> &'p Module {
        self.namespace.module(class.module)
    }

    /// An evaluator for the expressions of `module`.
    pub fn evaluator(self, module: &'p Module) -> Evaluator<'p> {
        Evaluator {
            namespace: self.namespace,
            globals: &self.program.globals,
            folds_intersections: self.settings.capabilities.evaluates_intersections(),
            module,
        }
    }

    /// What is known of a class, which is built the first time.
    pub fn info(self, class: ClassId) -> &'p ClassInfo {
        self.classes.infos.get_or_insert(&class, || {
            let (module, syntax) = (self.module(class), self.syntax(class));
            let builder = ClassBuilder::new(self.evaluator(module), self.settings, syntax);
            if module.is_ambient { library::read(builder) } else { self.run_hooks(builder) }
        })
    }

    fn run_hooks(self, mut class: ClassBuilder<'p>) -> ClassInfo {
        let hooks = || DECORATORS.into_iter().chain(self.settings.hooks.iter().map(|hook| &**hook));
        class.scan();
        for hook in hooks() {
            hook.before_inheritance(&mut class);
        }
        class.bind_inheritance();
        for hook in hooks() {
            hook.before_typed_members(&mut class);
        }
        class.bind_members();
        for hook in hooks() {
            hook.with_typed_members(&mut class);
        }
        class.finish()
    }

    /// Whether a hook may have anything to say about a class of the program. If not, it is built
    /// only as a base.
    fn needs_building(self, class: ClassId) -> bool {
        let syntax = self.syntax(class);
        !syntax.decorators.is_empty()
            || !self.settings.hooks.is_empty()
            || directive::angular_feature(self.module(class), syntax).is_some()
    }

    /// The class, then its bases.
    pub fn lineage(self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), move |&class| self.info(class).base).take(MAX_CHAIN)
    }

    /// The directives whose metadata `class` has, the furthest base first. A plain class in between
    /// ends the line.
    pub fn directive_lineage(self, class: ClassId) -> Vec<(ClassId, &'p Directive)> {
        let mut line: Vec<_> = self
            .lineage(class)
            .map_while(|class| Some((class, self.info(class).directive()?)))
            .collect();
        line.reverse();
        line
    }

    /// All the inputs of a directive, by member, each with the class that declares it.
    pub fn all_inputs(self, class: ClassId) -> IndexMap<&'p SmolStr, (ClassId, &'p Input)> {
        let inputs = |(owner, directive): (ClassId, &'p Directive)| {
            directive.inputs.iter().map(move |(member, input)| (member, (owner, input)))
        };
        self.directive_lineage(class).into_iter().flat_map(inputs).collect()
    }

    /// A directive as the template compiler takes it, with what it inherits.
    pub fn flattened(self, class: ClassId) -> &'p Arc<view::Directive> {
        self.classes.flattened.get_or_insert(&class, || {
            let own = self.info(class).directive();
            let kind = if own.is_some_and(|own| own.is_component) {
                DirectiveKind::Component
            } else {
                DirectiveKind::Decorator
            };
            let selector = own.and_then(|own| own.selector.clone()).unwrap_or_default();
            let mut flat = view::Directive::new(self.syntax(class).name.clone(), selector, kind);
            flat.export_as = own.and_then(|own| own.export_as.clone()).unwrap_or_default();
            for (_, directive) in self.directive_lineage(class) {
                flat = directive
                    .inputs
                    .iter()
                    .fold(flat, |flat, (member, input)| flat.with_input(member, &input.name));
                flat.outputs.extend(directive.outputs.clone());
            }
            Arc::new(flat)
        })
    }
}
