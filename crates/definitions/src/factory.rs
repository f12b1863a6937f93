//! `ɵfac`, and the injection of a constructor's arguments.

use crate::{Class, Js, Printer};

/// The parameter through which a subclass asks for an instance of itself.
pub(crate) const SUBCLASS: &str = "type";

/// How to make an instance of a class.
#[derive(Debug, Clone)]
pub struct Factory<'a> {
    /// The class.
    pub class: Class<'a>,
    /// Its kind, which decides the injector.
    pub target: FactoryTarget,
    /// What its constructor needs.
    pub constructor: Constructor<'a>,
}

/// What a factory makes, which decides where its dependencies come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FactoryTarget {
    /// A directive: the element's injector.
    Directive,
    /// A component: the same.
    Component,
    /// A pipe: the same, with a flag.
    Pipe,
    /// An injectable: the current injector.
    Injectable,
    /// A service: the same.
    Service,
    /// An NgModule: the same.
    NgModule,
}

/// What a constructor needs.
#[derive(Debug, Clone)]
pub enum Constructor<'a> {
    /// One dependency for each parameter.
    Own(Vec<Dependency<'a>>),
    /// The class has none, and uses the factory of the class that it extends.
    Inherited,
    /// It cannot be injected; the factory throws.
    Invalid,
}

/// One injected argument.
#[derive(Debug, Clone, Copy, Default)]
pub struct Dependency<'a> {
    /// What to inject, or the name of the attribute. Without one, injecting it throws.
    pub token: Option<Js<'a>>,
    /// `@Attribute`.
    pub attribute: bool,
    /// `@Host`.
    pub host: bool,
    /// `@Self`.
    pub only_self: bool,
    /// `@SkipSelf`.
    pub skip_self: bool,
    /// `@Optional`.
    pub optional: bool,
}

impl Dependency<'_> {
    /// The runtime's `InternalInjectFlags`.
    fn flags(&self, target: FactoryTarget) -> u8 {
        u8::from(self.host)
            | u8::from(self.only_self) << 1
            | u8::from(self.skip_self) << 2
            | u8::from(self.optional) << 3
            | u8::from(target == FactoryTarget::Pipe) << 4
    }
}

impl Printer<'_> {
    /// The value of `ɵfac`. It may begin with `function`, so it cannot begin a statement.
    pub fn factory(&mut self, factory: &Factory) {
        let class = factory.class;
        match &factory.constructor {
            Constructor::Own(dependencies) => {
                self.open_factory(class).push("return new ").class_to_make(class);
                self.injected_arguments(dependencies, factory.target).push("; }")
            }
            Constructor::Inherited => {
                self.push("/*@__PURE__*/ (() => { let ")
                    .local("base")
                    .push("; return ")
                    .open_factory(class);
                self.push("return (").local("base").push(" || (").local("base").push(" = ");
                self.core("ɵɵgetInheritedFactory(").push(class.reference).push(")))");
                self.class_to_make(class).push("; }; })()")
            }
            Constructor::Invalid => self.open_factory(class).core("ɵɵinvalidFactory(); }"),
        };
    }

    pub(crate) fn open_factory(&mut self, class: Class) -> &mut Self {
        self.function(class, "_Factory").push("(").local(SUBCLASS).push(") { ")
    }

    pub(crate) fn class_to_make(&mut self, class: Class) -> &mut Self {
        self.push("(").local(SUBCLASS).push(" || ").operand(class.reference).push(")")
    }

    pub(crate) fn injected_arguments(
        &mut self,
        dependencies: &[Dependency],
        target: FactoryTarget,
    ) -> &mut Self {
        self.push("(");
        self.list(dependencies.iter().enumerate(), |out, (index, dependency)| {
            match dependency.token {
                None => _ = out.core("ɵɵinvalidFactoryDep(").code.integer(index),
                Some(name) if dependency.attribute => _ = out.core("ɵɵinjectAttribute(").push(name),
                Some(token) => out.open_inject(token, dependency.flags(target), target),
            }
            out.push(")")
        })
        .push(")")
    }

    fn open_inject(&mut self, token: Js, flags: u8, target: FactoryTarget) {
        use FactoryTarget::{Component, Directive, Pipe};
        let is_on_element = matches!(target, Directive | Component | Pipe);
        self.core(if is_on_element { "ɵɵdirectiveInject(" } else { "ɵɵinject(" }).push(token);
        if flags != 0 {
            self.code.push(", ").integer(flags);
        }
    }
}
