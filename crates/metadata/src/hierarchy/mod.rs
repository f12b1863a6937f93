//! Hierarchy building: scan a class, bind its inheritance, bind its members, with hooks between the steps.
//!
//! A class is built when it is first asked for. One in a source is read by the hooks, Angular's own first. One in a
//! library is read from the types of its static fields.

mod bindings;
mod builder;
mod component;
mod consistency;
mod constructor;
mod directive;
mod host;
mod library;
mod model;
mod ng_module;
mod pipe;
mod provider;
mod queries;
mod reading;

use std::sync::Arc;

pub(crate) use bindings::{SignalMember, signal_member};
pub use builder::{ClassBuilder, Hook};
pub(crate) use component::find_resource;
pub(crate) use consistency::check_consistency;
use indexmap::IndexMap;
pub(crate) use model::*;
use ngcast_diagnostics::SmolStr;
use ngcast_proto_view::{self as view, DirectiveKind};

use crate::{
    cache::Table,
    evaluate::Evaluator,
    namespace::{Globals, Namespace},
    passes::Inputs,
    syntax::{Class, ClassId, Module},
};

/// No real chain of base classes or of host directives is this long, so one that is must be a cycle.
pub(crate) const MAX_CHAIN: usize = 256;

/// Angular's decorators, as hooks.
static ANGULAR: [&dyn Hook; 4] =
    [&directive::DirectiveHook, &pipe::PipeHook, &ng_module::ModuleHook, &provider::ProviderHook];

/// The classes built so far.
#[derive(Default)]
pub(crate) struct Classes {
    infos: Table<ClassId, ClassInfo>,
    flattened: Table<ClassId, Arc<view::Directive>>,
}

impl Classes {
    pub(crate) fn built(&self, class: ClassId) -> Option<&ClassInfo> {
        self.infos.get(&class)
    }
}

/// The classes, with what it takes to build more.
#[derive(Clone, Copy)]
pub(crate) struct Hierarchy<'p> {
    pub inputs: &'p Inputs,
    pub globals: &'p Globals,
    pub classes: &'p Classes,
}

impl<'p> Hierarchy<'p> {
    pub(crate) fn namespace(self) -> &'p Namespace {
        &self.inputs.namespace
    }

    pub(crate) fn syntax(self, class: ClassId) -> &'p Class {
        self.namespace().class(class)
    }

    pub(crate) fn module(self, class: ClassId) -> &'p Module {
        self.namespace().module(class.module)
    }

    pub(crate) fn evaluator(self, module: &'p Module) -> Evaluator<'p> {
        Evaluator {
            namespace: self.namespace(),
            globals: self.globals,
            capabilities: self.inputs.settings.capabilities,
            module,
        }
    }

    pub(crate) fn info(self, class: ClassId) -> &'p ClassInfo {
        self.classes.infos.get_or_insert(&class, || {
            let (module, syntax) = (self.module(class), self.syntax(class));
            let builder = ClassBuilder::new(self.evaluator(module), &self.inputs.settings, syntax);
            if module.is_ambient { library::read(builder) } else { self.run_hooks(builder) }
        })
    }

    fn run_hooks(self, mut class: ClassBuilder<'p>) -> ClassInfo {
        let hooks = || ANGULAR.into_iter().chain(self.inputs.hooks.iter().map(|hook| &**hook));
        class.scan();
        hooks().for_each(|hook| hook.before_inheritance(&mut class));
        class.bind_inheritance();
        hooks().for_each(|hook| hook.before_typed_members(&mut class));
        class.bind_members();
        hooks().for_each(|hook| hook.with_typed_members(&mut class));
        class.finish()
    }

    /// Whether a hook may have anything to say about a class of the program. If not, it is built only as a base.
    pub(crate) fn needs_building(self, class: ClassId) -> bool {
        let syntax = self.syntax(class);
        !syntax.decorators.is_empty()
            || !self.inputs.hooks.is_empty()
            || directive::angular_feature(self.module(class), syntax).is_some()
    }

    /// The class, then its bases.
    pub(crate) fn lineage(self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), move |&class| self.info(class).base).take(MAX_CHAIN)
    }

    /// The directives whose metadata `class` has, the furthest base first. A plain class in between ends the line.
    pub(crate) fn directive_lineage(self, class: ClassId) -> Vec<(ClassId, &'p Directive)> {
        let mut line: Vec<_> = self
            .lineage(class)
            .map_while(|class| Some((class, self.info(class).directive()?)))
            .collect();
        line.reverse();
        line
    }

    /// All the inputs of a directive, by member, each with the class that declares it.
    pub(crate) fn all_inputs(self, class: ClassId) -> IndexMap<&'p SmolStr, (ClassId, &'p Input)> {
        let inputs = |(owner, directive): (ClassId, &'p Directive)| {
            directive.inputs.iter().map(move |(member, input)| (member, (owner, input)))
        };
        self.directive_lineage(class).into_iter().flat_map(inputs).collect()
    }

    /// A directive as the template compiler takes it, with what it inherits.
    pub(crate) fn flattened(self, class: ClassId) -> &'p Arc<view::Directive> {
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
