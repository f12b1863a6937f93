//! The writer, and the declarations that have no template or host.

use ngcast_capabilities::Capabilities;
use ngcast_ivy::Code;

use super::{Kind, PREFIX, Word, field};
use crate::{
    ClassMetadata, Constructor, Dependency, Factory, Injectable, Injector, Js, NgModule, Pipe,
    Provider, Service,
};

/// Appends partial declarations to a buffer, each as one expression.
///
/// It takes the structs that the [`Printer`](crate::Printer) takes, with one difference: a query's
/// token and what an injectable stands for keep their `forwardRef`, which the linker takes off.
#[derive(Debug)]
pub struct Writer<'w> {
    pub(super) code: &'w mut Code,
    core: &'w str,
    version: &'w str,
    pub(super) capabilities: Capabilities,
}

impl<'w> Writer<'w> {
    /// `core` is the name under which `@angular/core` is imported, and `version` is its version.
    pub fn new(
        code: &'w mut Code,
        core: &'w str,
        version: &'w str,
        capabilities: Capabilities,
    ) -> Self {
        Self { code, core, version, capabilities }
    }

    /// The value of `ɵfac`.
    pub fn factory(&mut self, factory: &Factory) {
        self.open_for(Kind::Factory, factory.class.reference);
        match &factory.constructor {
            Constructor::Own(dependencies) => self.dependencies(dependencies),
            Constructor::Inherited => self.js(field::DEPS, "null"),
            Constructor::Invalid => self.text(field::DEPS, "invalid"),
        };
        self.member(field::TARGET, "ɵɵFactoryTarget", factory.target.word()).close();
    }

    /// The value of an injectable's `ɵprov`.
    pub fn injectable(&mut self, injectable: &Injectable) {
        self.open_for(Kind::Injectable, injectable.class.reference);
        if let Some(scope) = injectable.provided_in {
            self.key(field::PROVIDED_IN).reference(scope, injectable.provided_in_is_forward);
        }
        match &injectable.provider {
            Provider::Itself => {}
            Provider::Class(class, _) => _ = self.js(field::USE_CLASS, class),
            Provider::Factory(function, _) => _ = self.js(field::USE_FACTORY, function),
            Provider::Value(value) => _ = self.js(field::USE_VALUE, value),
            Provider::Existing(token) => _ = self.js(field::USE_EXISTING, token),
        }
        if let Provider::Class(_, Some(listed)) | Provider::Factory(_, Some(listed)) =
            &injectable.provider
        {
            self.dependencies(listed);
        }
        self.close();
    }

    /// The value of a service's `ɵprov`.
    pub fn service(&mut self, service: &Service) {
        self.open_for(Kind::Service, service.class.reference)
            .unless(field::AUTO_PROVIDED, service.auto_provided)
            .optional(field::FACTORY, service.factory)
            .close();
    }

    /// The value of `ɵpipe`.
    pub fn pipe(&mut self, pipe: &Pipe) {
        self.open_for(Kind::Pipe, pipe.class.reference)
            .boolean(field::IS_STANDALONE, pipe.standalone)
            .text(field::NAME, pipe.name)
            .unless(field::PURE, pipe.pure)
            .close();
    }

    /// The value of `ɵmod`, with its scope.
    pub fn ng_module(&mut self, module: &NgModule) {
        self.open_for(Kind::NgModule, module.class);
        for (name, classes) in [
            (field::BOOTSTRAP, &module.bootstrap),
            (field::DECLARATIONS, &module.scope.declarations),
            (field::IMPORTS, &module.scope.imports),
            (field::EXPORTS, &module.scope.exports),
        ] {
            if !classes.is_empty() {
                self.key(name).push(if module.has_forward_references { "() => " } else { "" });
                self.array(classes, |out, class| out.push(class));
            }
        }
        self.list(field::SCHEMAS, &module.schemas, |out, schema| out.push(schema));
        self.optional(field::ID, module.id).close();
    }

    /// The value of `ɵinj` for the NgModule `class`.
    pub fn injector(&mut self, class: Js, injector: &Injector) {
        self.open_for(Kind::Injector, class)
            .optional(field::PROVIDERS, injector.providers)
            .list(field::IMPORTS, &injector.imports, |out, import| out.push(import))
            .close();
    }

    /// The call that records a class's decorators.
    pub fn class_metadata(&mut self, metadata: &ClassMetadata) {
        self.open_for(Kind::ClassMetadata, metadata.class)
            .js(field::DECORATORS, metadata.decorators)
            .optional(field::CTOR_PARAMETERS, metadata.constructor_parameters)
            .optional(field::PROP_DECORATORS, metadata.member_decorators)
            .close();
    }

    /// The same for decorators that name deferred classes, which `load` gives as `names`.
    pub fn async_class_metadata(&mut self, metadata: &ClassMetadata, load: Js, names: &[&str]) {
        self.open_for(Kind::ClassMetadataAsync, metadata.class)
            .js(field::RESOLVE_DEFERRED_DEPS, load)
            .key(field::RESOLVE_METADATA);
        self.code.push("(").list(names, |code, name| _ = code.push(name));
        self.push(") => ({ ")
            .js(field::DECORATORS, metadata.decorators)
            .js(field::CTOR_PARAMETERS, metadata.constructor_parameters.unwrap_or("null"))
            .js(field::PROP_DECORATORS, metadata.member_decorators.unwrap_or("null"))
            .push(" })")
            .close();
    }

    fn dependencies(&mut self, dependencies: &[Dependency]) -> &mut Self {
        self.key(field::DEPS).array(dependencies, |out, dependency| {
            out.push("{ ")
                .js(field::TOKEN, dependency.token.unwrap_or("null"))
                .when(field::ATTRIBUTE, dependency.attribute)
                .when(field::HOST, dependency.host)
                .when(field::OPTIONAL, dependency.optional)
                .when(field::SELF, dependency.only_self)
                .when(field::SKIP_SELF, dependency.skip_self)
                .push(" }")
        })
    }
}

/// The syntax of a declaration. A method that takes a `name` writes one field.
impl Writer<'_> {
    pub(super) fn open(&mut self, kind: Kind, min_version: &str) -> &mut Self {
        self.code.push(self.core).push(".").push(PREFIX).push(kind.word()).push("({ ");
        let version = self.version;
        self.text(field::MIN_VERSION, min_version).text(field::VERSION, version)
    }

    fn open_for(&mut self, kind: Kind, class: Js) -> &mut Self {
        self.open(kind, kind.min_version()).core_import().js(field::TYPE, class)
    }

    pub(super) fn core_import(&mut self) -> &mut Self {
        self.js(field::NG_IMPORT, self.core)
    }

    pub(super) fn close(&mut self) {
        self.push(" })");
    }

    pub(super) fn push(&mut self, javascript: &str) -> &mut Self {
        self.code.push(javascript);
        self
    }

    pub(super) fn string(&mut self, text: &str) -> &mut Self {
        self.code.string(text);
        self
    }

    /// The comma before a property, unless it is the first of its object.
    pub(super) fn comma(&mut self) -> &mut Self {
        if self.code.as_str().ends_with("{ ") { self } else { self.push(", ") }
    }

    pub(super) fn key(&mut self, name: &str) -> &mut Self {
        self.comma().code.key(name).push(": ");
        self
    }

    pub(super) fn js(&mut self, name: &str, value: Js) -> &mut Self {
        self.key(name).push(value)
    }

    pub(super) fn optional(&mut self, name: &str, value: Option<Js>) -> &mut Self {
        if let Some(value) = value { self.js(name, value) } else { self }
    }

    pub(super) fn text(&mut self, name: &str, text: &str) -> &mut Self {
        self.key(name).string(text)
    }

    pub(super) fn boolean(&mut self, name: &str, value: bool) -> &mut Self {
        self.js(name, if value { "true" } else { "false" })
    }

    /// A flag that is false unless it is written.
    pub(super) fn when(&mut self, name: &str, value: bool) -> &mut Self {
        if value { self.boolean(name, true) } else { self }
    }

    /// A flag that is true unless it is written.
    pub(super) fn unless(&mut self, name: &str, value: bool) -> &mut Self {
        if value { self } else { self.boolean(name, false) }
    }

    /// A member of one of Angular's enums.
    pub(super) fn member(&mut self, name: &str, owner: &str, member: &str) -> &mut Self {
        self.js(name, self.core).push(".").push(owner).push(".").push(member)
    }

    pub(super) fn reference(&mut self, value: Js, is_forward: bool) -> &mut Self {
        if is_forward { self.push(&forward_reference(self.core, value)) } else { self.push(value) }
    }

    pub(super) fn array<T>(
        &mut self,
        items: &[T],
        mut write: impl for<'s> FnMut(&'s mut Self, &T) -> &'s mut Self,
    ) -> &mut Self {
        self.push("[");
        for (index, item) in items.iter().enumerate() {
            write(self.push(if index > 0 { ", " } else { "" }), item);
        }
        self.push("]")
    }

    /// An array, which is left out if it is empty.
    pub(super) fn list<T>(
        &mut self,
        name: &str,
        items: &[T],
        write: impl for<'s> FnMut(&'s mut Self, &T) -> &'s mut Self,
    ) -> &mut Self {
        if items.is_empty() { self } else { self.key(name).array(items, write) }
    }

    pub(super) fn strings(&mut self, name: &str, texts: &[&str]) -> &mut Self {
        self.list(name, texts, |out, text| out.string(text))
    }

    /// An object, which is left out if `write` gives it no property.
    pub(super) fn object(&mut self, name: &str, write: impl FnOnce(&mut Self)) -> &mut Self {
        let start = self.code.len();
        let opened = self.key(name).push("{ ").code.len();
        write(self);
        if self.code.len() == opened {
            self.code.truncate(start);
            return self;
        }
        self.push(" }")
    }
}

/// `core.forwardRef(() => value)`.
pub fn forward_reference(core: &str, value: Js) -> String {
    // A brace would begin a block.
    let (open, close) = if value.starts_with('{') { ("(", ")") } else { ("", "") };
    format!("{core}.forwardRef(() => {open}{value}{close})")
}
