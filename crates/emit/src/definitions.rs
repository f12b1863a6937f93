//! The static fields of a compiled class, and the statements that follow it.

use ngcast_definitions::{self as printed, Constructor, Dependency, FactoryTarget};
use ngcast_diagnostics::offset;
use ngcast_ivy::Code;
use ngcast_metadata::hierarchy::{
    ClassInfo, NgModule, Parameter, Pipe, Provider, Role, Substitute,
};
use ngcast_ts_program::syntax::ClassId;

use crate::{
    emitter::{Emitter, print_or_declare},
    wiring::{InjectorImport, ModuleWiring},
};

impl<'a> Emitter<'a> {
    /// The members to add to a class, and the statements to put after it.
    pub(crate) fn class(&mut self, class: ClassId, css: &[&str]) -> (Code, Code) {
        let info = self.file.snapshot.hierarchy.info(class);
        let (mut members, mut statements) = (Code::default(), Code::default());
        if info.has_factory {
            self.definitions(class, css, "static ", &mut members);
            let borrowed = std::mem::take(&mut self.borrowed);
            self.registrations(class, css, &mut statements);
            if self.settings.hmr
                && info.component().is_some()
                && self.file.snapshot.hierarchy.syntax(class).is_top_level
            {
                self.hmr_initializer(class, &borrowed, &mut statements);
            }
        }
        for (name, value) in &info.statics {
            members.push("static ").key(name).push(" = ").push(value).push(";\n");
        }
        (members, statements)
    }

    /// Sets each definition, after `prefix`.
    pub(crate) fn definitions(
        &mut self,
        class: ClassId,
        css: &[&str],
        prefix: &str,
        code: &mut Code,
    ) {
        let (syntax, info) =
            (self.file.snapshot.hierarchy.syntax(class), self.file.snapshot.hierarchy.info(class));
        let named = printed::Class::named(&syntax.name);
        self.begin_definitions();
        let mut field = |name: &str, value: &mut dyn FnMut(&mut Code)| {
            value(code.map(0, syntax.name_range).push(prefix).push(name).push(" = "));
            code.push(";\n");
        };
        field("ɵfac", &mut |code| self.factory(class, info, code));
        match &info.role {
            Some(Role::Directive(it)) if it.is_component => {
                field("ɵcmp", &mut |code| self.component(class, it, css, code))
            }
            Some(Role::Directive(it)) => {
                field("ɵdir", &mut |code| self.directive(class, it, code))
            }
            Some(Role::Pipe(it)) => {
                let pipe = self.pipe(class, it);
                field("ɵpipe", &mut |code| print_or_declare!(self, code, pipe(&pipe)));
            }
            Some(Role::Module(it)) => {
                let module = self.ng_module(class, it, self.settings.partial);
                field("ɵmod", &mut |code| print_or_declare!(self, code, ng_module(&module)));
                field("ɵinj", &mut |code| self.injector(class, it, code));
            }
            None => {}
        }
        if let Some(provider) = &info.provider {
            field("ɵprov", &mut |code| self.provider(named, provider, code));
        }
    }

    pub(crate) fn pipe(&self, class: ClassId, pipe: &'a Pipe) -> printed::Pipe<'a> {
        printed::Pipe {
            class: printed::Class::named(&self.file.snapshot.hierarchy.syntax(class).name),
            name: &pipe.name,
            pure: pipe.is_pure,
            standalone: pipe.is_standalone,
        }
    }

    fn factory(&mut self, class: ClassId, info: &'a ClassInfo, code: &mut Code) {
        let target = match (&info.role, &info.provider) {
            (Some(Role::Directive(it)), _) if it.is_component => FactoryTarget::Component,
            (Some(Role::Directive(_)), _) => FactoryTarget::Directive,
            (Some(Role::Pipe(_)), _) => FactoryTarget::Pipe,
            (Some(Role::Module(_)), _) => FactoryTarget::NgModule,
            (None, Some(Provider::Service { .. })) => FactoryTarget::Service,
            (None, _) => FactoryTarget::Injectable,
        };
        let factory = printed::Factory {
            class: printed::Class::named(&self.file.snapshot.hierarchy.syntax(class).name),
            target,
            constructor: self.constructor(class),
        };
        print_or_declare!(self, code, factory(&factory));
    }

    pub(crate) fn constructor(&mut self, class: ClassId) -> Constructor<'a> {
        let hierarchy = self.file.snapshot.hierarchy;
        let info = hierarchy.info(class);
        let is_service = matches!(info.provider, Some(Provider::Service { .. }));
        match &info.parameters {
            _ if info.has_invalid_constructor() => Constructor::Invalid,
            Some(parameters) => Constructor::Own(self.dependencies(parameters)),
            None if hierarchy.syntax(class).base.is_some() && !is_service => Constructor::Inherited,
            None => Constructor::Own(Vec::new()),
        }
    }

    fn dependencies(&mut self, parameters: &'a [Parameter]) -> Vec<Dependency<'a>> {
        let dependency = |parameter: &'a Parameter| {
            let Parameter { attribute, host, only_self, skip_self, optional, .. } = *parameter;
            let named = parameter.token.map(|token| self.snippet(token));
            let token = named.or_else(|| {
                parameter.type_value.as_ref().map(|value| self.type_value(value, true))
            });
            Dependency { token, attribute, host, only_self, skip_self, optional }
        };
        parameters.iter().map(dependency).collect()
    }

    fn provider(&mut self, class: printed::Class, provider: &'a Provider, code: &mut Code) {
        match provider {
            &Provider::Service { auto_provided, factory } => {
                let factory = factory.map(|factory| self.snippet(factory));
                let service = printed::Service { class, auto_provided, factory };
                print_or_declare!(self, code, service(&service));
            }
            Provider::Injectable { provided_in, substitute, dependencies } => {
                let dependencies = dependencies.as_ref().map(|listed| self.dependencies(listed));
                let provider = match substitute.map(|(kind, value)| (kind, self.forwarded(value))) {
                    Some((Substitute::Class, other)) => {
                        printed::Provider::Class(other, dependencies)
                    }
                    Some((Substitute::Factory, function)) => {
                        printed::Provider::Factory(function, dependencies)
                    }
                    Some((Substitute::Value, value)) => printed::Provider::Value(value),
                    Some((Substitute::Existing, token)) => printed::Provider::Existing(token),
                    None => printed::Provider::Itself,
                };
                let provided_in_is_forward = provided_in.is_some_and(|scope| scope.is_forward);
                let provided_in = provided_in.map(|scope| self.snippet(scope.snippet));
                let injectable =
                    printed::Injectable { class, provided_in, provided_in_is_forward, provider };
                print_or_declare!(self, code, injectable(&injectable));
            }
        }
    }

    fn module_wiring(&self, class: ClassId) -> &'a ModuleWiring {
        &self.file.wiring.of_class[&class].module
    }

    fn ng_module(
        &mut self,
        class: ClassId,
        module: &NgModule,
        with_scope: bool,
    ) -> printed::NgModule<'a> {
        let wiring = self.module_wiring(class);
        let mut scope = |names| if with_scope { self.names(names) } else { Vec::new() };
        printed::NgModule {
            scope: printed::ModuleScope {
                declarations: scope(&wiring.declarations),
                imports: scope(&wiring.imports),
                exports: scope(&wiring.exports),
            },
            class: &self.file.snapshot.hierarchy.syntax(class).name,
            bootstrap: self.names(&wiring.bootstrap),
            has_forward_references: wiring.is_forward,
            id: module.id.map(|id| self.snippet(id)),
            ..printed::NgModule::default()
        }
    }

    fn injector(&mut self, class: ClassId, module: &NgModule, code: &mut Code) {
        let imports =
            self.module_wiring(class).injector_imports.iter().map(|import| match import {
                InjectorImport::Written(snippet) => self.snippet(*snippet),
                InjectorImport::Class(name) => self.name(name),
            });
        let injector = printed::Injector {
            imports: imports.collect(),
            providers: module.providers.map(|list| self.snippet(list)),
        };
        if self.settings.partial {
            self.writer(code).injector(&self.file.snapshot.hierarchy.syntax(class).name, &injector);
        } else {
            self.printer(code).injector(&injector);
        }
    }

    fn registrations(&mut self, class: ClassId, css: &[&str], code: &mut Code) {
        let (syntax, info) =
            (self.file.snapshot.hierarchy.syntax(class), self.file.snapshot.hierarchy.info(class));
        code.map(0, syntax.name_range);
        // Angular's compiler records nothing about a class in a namespace.
        if self.settings.class_metadata && !syntax.is_in_namespace {
            self.class_metadata(class, css, code);
        }
        // The linker registers a library's NgModules, and knows nothing of its files.
        if self.settings.partial {
            return;
        }
        if info.component().is_some() && !syntax.is_in_namespace {
            self.debug_info(class, code);
        }
        if let Some(module) = info.module() {
            self.module_registrations(class, module, code);
        }
    }

    pub(crate) fn debug_info(&mut self, class: ClassId, code: &mut Code) {
        if self.settings.production {
            return;
        }
        let (syntax, source) =
            (self.file.snapshot.hierarchy.syntax(class), &self.file.module.source);
        let keyword_end = source.text()[..syntax.name_range.start().into()].trim_end().len();
        let path = self.settings.project_path(source.path());
        let location =
            path.as_deref().map(|path| (path, source.position(offset(keyword_end)).line));
        let info = printed::DebugInfo {
            class: &syntax.name,
            name: &syntax.name,
            location,
            forbid_orphan_rendering: self.settings.forbid_orphans,
        };
        self.printer(code).debug_info(&info);
        code.push(";\n");
    }

    fn module_registrations(&mut self, class: ClassId, module: &NgModule, code: &mut Code) {
        let definition = self.ng_module(class, module, self.settings.module_scopes);
        if !definition.scope.is_empty() {
            self.printer(code).module_scope(&definition);
            code.push(";\n");
        }
        if let Some(id) = definition.id {
            self.printer(code).module_registration(definition.class, id);
            code.push(";\n");
        }
        let wiring = self.module_wiring(class);
        for remote in &wiring.remote_scopes {
            let scope = printed::RemoteScope {
                directives: self.names(&remote.directives),
                pipes: self.names(&remote.pipes),
                component: self.name(&remote.component),
                has_forward_references: wiring.remote_scopes_are_forward,
            };
            self.printer(code).remote_scope(&scope);
            code.push(";\n");
        }
    }
}
