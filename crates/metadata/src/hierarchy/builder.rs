//! Hooks, and the class under construction that they are given.

use std::path::Path;

use ngcast_diagnostics::{Diagnostic, SmolStr, TextRange};
use ngcast_pipeline::CompileStep;
use ngcast_ts_program::{
    evaluate::Evaluator,
    syntax::{Class, Decorator, Member, Module},
};

use super::{ClassInfo, Directive, HostAttribute, Input, Role};
use crate::{AngularNames, Settings, codes};

/// Code that runs on each class of the program while the hierarchy is built. Angular's decorators
/// are hooks too, and run before all others at each point.
///
/// Classes are built in parallel and in no fixed order, so a hook must look only at the class that
/// it is given.
pub trait Hook: Send + Sync {
    /// Runs once the class is scanned. Angular reads the class's own decorators here.
    fn before_inheritance(&self, _class: &mut ClassBuilder<'_>) {}

    /// Runs once the base class is known. Angular reads inputs, outputs, queries and host bindings
    /// here.
    fn before_typed_members(&self, _class: &mut ClassBuilder<'_>) {}

    /// Runs once the types of the constructor's parameters are bound. Angular checks that they can
    /// be injected here.
    fn with_typed_members(&self, _class: &mut ClassBuilder<'_>) {}

    /// Runs when a template compiler is set up. It may add the name of a block, and a step that
    /// lowers that block.
    fn extend_templates(
        &self,
        _options: &mut ngcast_compiler::Options,
        _steps: &mut Vec<Box<dyn CompileStep>>,
    ) {
    }
}

/// A class while the hierarchy is built.
pub struct ClassBuilder<'p> {
    pub(super) evaluator: Evaluator<'p>,
    pub(super) settings: &'p Settings,
    pub(super) class: &'p Class,
    pub(super) info: ClassInfo,
}

impl<'p> ClassBuilder<'p> {
    /// The class's name.
    pub fn name(&self) -> &'p str {
        &self.class.name
    }

    /// Where that name is.
    pub fn name_range(&self) -> TextRange {
        self.class.name_range
    }

    /// The file that declares it.
    pub fn path(&self) -> &'p Path {
        self.module().source.path()
    }

    /// Its own decorators.
    pub fn decorators(&self) -> &'p [Decorator] {
        &self.class.decorators
    }

    /// Its own members.
    pub fn members(&self) -> &'p [Member] {
        &self.class.members
    }

    /// The specifier that a decorator is imported from and its name there, whatever this file calls
    /// it.
    pub fn import_of(&self, decorator: &'p Decorator) -> Option<(&'p str, &'p str)> {
        self.module().import_of(&decorator.callee)
    }

    /// The value of a decorator's argument, if it is a string that is known before the program
    /// runs.
    pub fn string_argument(&self, decorator: &'p Decorator, index: usize) -> Option<SmolStr> {
        self.evaluator.value(decorator.arguments().get(index)?).plain().as_string().cloned()
    }

    /// The name of the class that it extends, from [`Hook::before_typed_members`] on.
    pub fn base_name(&self) -> Option<&'p str> {
        Some(&self.evaluator.namespace.class(self.info.base?).name)
    }

    /// For each parameter of an Angular class's constructor, its type if that is also a value. It
    /// is empty before [`Hook::with_typed_members`].
    pub fn parameter_types(&self) -> Vec<Option<String>> {
        self.info
            .parameters
            .iter()
            .flatten()
            .map(|parameter| Some(parameter.type_value.as_ref()?.path.join(".")))
            .collect()
    }

    /// Leaves a decorator out of the output.
    pub fn remove_decorator(&mut self, decorator: &Decorator) {
        self.info.removed_decorators.push(decorator.range);
    }

    /// Adds `static name = javascript`.
    pub fn add_static(&mut self, name: &str, javascript: String) {
        self.info.statics.push((name.into(), javascript));
    }

    /// Makes a member an input, if the class is a component or directive.
    pub fn add_input(&mut self, member: &str, name: &str) {
        if let Some(directive) = self.directive() {
            directive.inputs.insert(member.into(), Input { name: name.into(), ..Input::default() });
        }
    }

    /// Sets an attribute on the host, if the class is a component or directive.
    pub fn add_host_attribute(&mut self, name: &str, value: &str) {
        if let Some(directive) = self.directive() {
            directive.host.attributes.insert(name.into(), HostAttribute::Text(value.into()));
        }
    }

    /// Reports a fault at a range of the class's file.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.info.diagnostics.push(diagnostic);
    }

    pub(super) fn new(evaluator: Evaluator<'p>, settings: &'p Settings, class: &'p Class) -> Self {
        Self { evaluator, settings, class, info: ClassInfo::default() }
    }

    pub(super) fn module(&self) -> &'p Module {
        self.evaluator.module
    }

    pub(super) fn directive(&mut self) -> Option<&mut Directive> {
        if let Some(Role::Directive(directive)) = &mut self.info.role {
            Some(directive)
        } else {
            None
        }
    }

    /// The first of `decorators` that is Angular's `name`.
    pub(super) fn find(&self, decorators: &'p [Decorator], name: &str) -> Option<&'p Decorator> {
        decorators.iter().find(|decorator| self.module().core_name(&decorator.callee) == Some(name))
    }

    /// Runs a step. If it fails, the class is of no use to others, but later steps still look for
    /// faults.
    pub(super) fn attempt<T>(
        &mut self,
        step: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        step(self).map_err(|diagnostic| self.fail(diagnostic)).ok()
    }

    pub(super) fn fail(&mut self, diagnostic: Diagnostic) {
        self.info.has_failed = true;
        self.report(diagnostic);
    }

    pub(super) fn scan(&mut self) {
        let roles = ["Component", "Directive", "Pipe", "NgModule"]
            .map(|name| self.find(self.decorators(), name));
        if roles.iter().flatten().count() > 1 {
            let message = "a class can be only one of component, directive, pipe and NgModule";
            self.fail(Diagnostic::error(codes::DECORATOR_COLLISION, self.class.range, message));
        }
    }

    pub(super) fn bind_inheritance(&mut self) {
        let base = self.class.base.as_ref().and_then(|base| self.evaluator.value(base).to_class());
        self.info.base = base.map(|base| base.class);
    }

    pub(super) fn finish(mut self) -> ClassInfo {
        if self.info.has_factory && !self.info.has_failed {
            self.check_decorated_twice();
        }
        if self.info.has_failed {
            (self.info.role, self.info.provider) = (None, None);
        }
        self.info
    }

    /// Class metadata lists decorators by member name, so a getter and its setter cannot both have
    /// some.
    fn check_decorated_twice(&mut self) {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut decorated = self
            .members()
            .iter()
            .filter(|member| !member.is_static && !member.decorators.is_empty());
        if let Some(member) = decorated.find(|member| !seen.insert(&member.name)) {
            let diagnostic = Diagnostic::error(
                codes::DECORATED_TWICE,
                member.name_range,
                format!("`{}` is decorated twice", member.name),
            );
            self.fail(diagnostic.with_hint("put all its decorators on one declaration"));
        }
    }
}
