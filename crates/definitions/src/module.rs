//! `ɵmod` and `ɵinj`, and the calls that register an NgModule and its scope.

use crate::{Js, Printer};

/// An `@NgModule`.
#[derive(Debug, Clone, Default)]
pub struct NgModule<'a> {
    /// The class.
    pub class: Js<'a>,
    /// The components that it starts.
    pub bootstrap: Vec<Js<'a>>,
    /// What only just-in-time compilation reads.
    pub scope: ModuleScope<'a>,
    /// Whether the scope is part of the definition. If not, see [`Printer::module_scope`].
    pub inline_scope: bool,
    /// Whether a class in `bootstrap` or the scope is declared later.
    pub has_forward_references: bool,
    /// `schemas`.
    pub schemas: Vec<Js<'a>>,
    /// `id`. See [`Printer::module_registration`].
    pub id: Option<Js<'a>>,
}

/// The classes that an NgModule names.
#[derive(Debug, Clone, Default)]
pub struct ModuleScope<'a> {
    /// `declarations`.
    pub declarations: Vec<Js<'a>>,
    /// `imports`.
    pub imports: Vec<Js<'a>>,
    /// `exports`.
    pub exports: Vec<Js<'a>>,
}

impl ModuleScope<'_> {
    /// Whether it names no class, so that there is nothing to register.
    pub fn is_empty(&self) -> bool {
        self.lists().next().is_none()
    }

    fn lists(&self) -> impl Iterator<Item = (&'static str, &[Js<'_>])> {
        [
            ("declarations: ", &*self.declarations),
            ("imports: ", &self.imports),
            ("exports: ", &self.exports),
        ]
        .into_iter()
        .filter(|(_, classes)| !classes.is_empty())
    }
}

/// The providers of an NgModule.
#[derive(Debug, Clone, Default)]
pub struct Injector<'a> {
    /// `providers`.
    pub providers: Option<Js<'a>>,
    /// What else may bring providers.
    pub imports: Vec<Js<'a>>,
}

/// The dependencies of a component that cannot import them without a cycle. Its NgModule sets them.
#[derive(Debug, Clone, Default)]
pub struct RemoteScope<'a> {
    /// The component.
    pub component: Js<'a>,
    /// The directives and components in its template.
    pub directives: Vec<Js<'a>>,
    /// The pipes in its template.
    pub pipes: Vec<Js<'a>>,
    /// Whether some of them may be declared later.
    pub has_forward_references: bool,
}

impl Printer<'_> {
    /// The value of `ɵmod`.
    pub fn ng_module(&mut self, module: &NgModule) {
        self.pure("ɵɵdefineNgModule({ type: ").push(module.class);
        if !module.bootstrap.is_empty() {
            self.push(", bootstrap: ").references(&module.bootstrap, module.has_forward_references);
        }
        if module.inline_scope && !module.scope.is_empty() {
            self.push(", ").scope_properties(module);
        }
        if !module.schemas.is_empty() {
            self.push(", schemas: ").references(&module.schemas, false);
        }
        if let Some(id) = module.id {
            self.push(", id: ").push(id);
        }
        self.push(" })");
    }

    /// The call that gives just-in-time compilation a scope that is neither inline nor empty.
    pub fn module_scope(&mut self, module: &NgModule) {
        self.open_guard("ngJitMode").core("ɵɵsetNgModuleScope(").push(module.class).push(", { ");
        self.scope_properties(module).push(" })").close_guard();
    }

    /// The call that makes a module known by its id.
    pub fn module_registration(&mut self, class: Js, id: Js) {
        self.core("ɵɵregisterNgModuleType(").push(class).push(", ").push(id).push(")");
    }

    /// The value of `ɵinj`.
    pub fn injector(&mut self, injector: &Injector) {
        self.pure("ɵɵdefineInjector({");
        if let Some(providers) = injector.providers {
            self.push(" providers: ").push(providers).push(",");
        }
        if !injector.imports.is_empty() {
            self.push(" imports: ").references(&injector.imports, false);
        }
        self.push(" })");
    }

    /// The call that sets a component's dependencies from outside.
    pub fn remote_scope(&mut self, scope: &RemoteScope) {
        self.core("ɵɵsetComponentScope(").push(scope.component);
        for classes in [&scope.directives, &scope.pipes] {
            self.push(", ")
                .references(classes, scope.has_forward_references && !classes.is_empty());
        }
        self.push(")");
    }

    fn scope_properties(&mut self, module: &NgModule) -> &mut Self {
        let is_forward = module.has_forward_references;
        self.list(module.scope.lists(), |out, (key, classes)| {
            out.push(key).references(classes, is_forward)
        })
    }
}
