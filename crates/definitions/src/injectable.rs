//! `ɵprov`, for `@Injectable` and `@Service`.

use crate::{Class, Dependency, FactoryTarget, Js, Printer, factory::SUBCLASS};

/// An `@Injectable`.
#[derive(Debug, Clone, Default)]
pub struct Injectable<'a> {
    /// The class.
    pub class: Class<'a>,
    /// `providedIn`, without any `forwardRef` around it.
    pub provided_in: Option<Js<'a>>,
    /// Whether there was one.
    pub provided_in_is_forward: bool,
    /// What is injected in its name.
    pub provider: Provider<'a>,
}

/// What an injectable stands for. Each expression is without any `forwardRef` around it.
#[derive(Debug, Clone, Default)]
pub enum Provider<'a> {
    /// An instance of the class.
    #[default]
    Itself,
    /// `useClass`, and `deps` if given.
    Class(Js<'a>, Option<Vec<Dependency<'a>>>),
    /// `useFactory`, and `deps` if given.
    Factory(Js<'a>, Option<Vec<Dependency<'a>>>),
    /// `useValue`.
    Value(Js<'a>),
    /// `useExisting`.
    Existing(Js<'a>),
}

/// A `@Service`.
#[derive(Debug, Clone, Copy)]
pub struct Service<'a> {
    /// The class.
    pub class: Class<'a>,
    /// Whether the root injector provides it.
    pub auto_provided: bool,
    /// The function that makes it, in place of the constructor.
    pub factory: Option<Js<'a>>,
}

impl Printer<'_> {
    /// The value of an injectable's `ɵprov`. It reads `ɵfac`, which must be set first.
    pub fn injectable(&mut self, injectable: &Injectable) {
        self.pure("ɵɵdefineInjectable(").open_provider(injectable.class, &injectable.provider);
        match injectable.provided_in {
            Some(scope) if injectable.provided_in_is_forward => {
                self.push(", providedIn: ").core("forwardRef(() => ").operand(scope).push(")")
            }
            Some(scope) => self.push(", providedIn: ").push(scope),
            None => self,
        }
        .push(" })");
    }

    /// The value of a service's `ɵprov`. It reads `ɵfac`, which must be set first.
    pub fn service(&mut self, service: &Service) {
        let provider =
            service.factory.map_or(Provider::Itself, |factory| Provider::Factory(factory, None));
        self.pure("ɵɵdefineService(").open_provider(service.class, &provider);
        self.push(if service.auto_provided { " })" } else { ", autoProvided: false })" });
    }

    fn open_provider(&mut self, class: Class, provider: &Provider) {
        const TARGET: FactoryTarget = FactoryTarget::Injectable;
        self.push("{ token: ").push(class.reference).push(", factory: ");
        match provider {
            Provider::Itself => self.operand(class.reference).push(".ɵfac"),
            Provider::Class(other, None) => self
                .local(SUBCLASS)
                .push(" => ")
                .operand(other)
                .push(".ɵfac(")
                .local(SUBCLASS)
                .push(")"),
            Provider::Factory(function, None) => self.push("() => ").operand(function).push("()"),
            Provider::Class(other, Some(dependencies)) => self.substitute(class, provider, |out| {
                out.push("new ").operand(other).injected_arguments(dependencies, TARGET)
            }),
            Provider::Factory(function, Some(dependencies)) => {
                self.substitute(class, provider, |out| {
                    out.operand(function).injected_arguments(dependencies, TARGET)
                })
            }
            Provider::Value(value) => self.substitute(class, provider, |out| out.push(value)),
            Provider::Existing(token) => {
                self.substitute(class, provider, |out| out.core("ɵɵinject(").push(token).push(")"))
            }
        };
    }

    /// A factory that gives `value`, except to a subclass, which gets an instance of itself.
    fn substitute(
        &mut self,
        class: Class,
        provider: &Provider,
        value: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        self.open_factory(class)
            .push("let ")
            .local("made")
            .push(" = null; if (")
            .local(SUBCLASS)
            .push(") { ");
        self.local("made").push(" = new ");
        match provider {
            Provider::Value(_) | Provider::Existing(_) => self.class_to_make(class),
            _ => self.local(SUBCLASS),
        };
        self.push("(); } else { ").local("made").push(" = ");
        value(self).push("; } return ").local("made").push("; }")
    }
}
