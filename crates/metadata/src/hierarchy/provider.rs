//! The hook for `@Injectable` and `@Service`.

use ngcast_diagnostics::Diagnostic;
use ngcast_ts_program::syntax::{Decorator, Expression, ExpressionKind};

use super::{
    ClassBuilder, Fields, Forwarded, Hook, Parameter, Provider, Substitute,
    reading::{self, Read},
};
use crate::{AngularNames, codes};

/// The first of these that is given counts.
const SUBSTITUTES: [(&str, Substitute); 4] = [
    ("useValue", Substitute::Value),
    ("useExisting", Substitute::Existing),
    ("useClass", Substitute::Class),
    ("useFactory", Substitute::Factory),
];

pub(super) struct ProviderHook;

impl Hook for ProviderHook {
    fn before_inheritance(&self, class: &mut ClassBuilder<'_>) {
        class.info.provider = if let Some(decorator) = class.find(class.decorators(), "Service") {
            class.attempt(|class| class.service(decorator))
        } else if let Some(decorator) = class.find(class.decorators(), "Injectable") {
            class.attempt(|class| class.injectable(decorator))
        } else {
            return;
        };
        class.info.has_factory = true;
        if let Some(member) = class.members().iter().find(|member| member.name == "ɵprov") {
            class.fail(Diagnostic::error(
                codes::DUPLICATE_PROVIDER_FIELD,
                member.name_range,
                "the compiler writes `ɵprov` itself",
            ));
        }
    }

    fn with_typed_members(&self, class: &mut ClassBuilder<'_>) {
        let is_constructed =
            matches!(class.info.provider, Some(Provider::Injectable { substitute: None, .. }));
        if is_constructed
            && class.settings.strict_injection
            && !class.class.is_abstract
            && !class.info.has_failed
        {
            class.require_injectable_constructor();
        }
    }
}

impl<'p> ClassBuilder<'p> {
    fn service(&self, decorator: &'p Decorator) -> Read<Provider> {
        let is_rival = |other: &&Decorator| {
            self.module().core_name(&other.callee).is_some_and(|name| name != "Service")
        };
        if let Some(other) = self.decorators().iter().find(is_rival) {
            return Err(Diagnostic::error(
                codes::DECORATOR_COLLISION,
                other.range,
                "a service cannot have a second Angular decorator",
            ));
        }
        let fields = reading::called_fields(decorator)?;
        let not_literal = || {
            Diagnostic::error(
                codes::WRONG_VALUE,
                fields.range,
                "`autoProvided` must be `true` or `false`",
            )
        };
        Ok(Provider::Service {
            auto_provided: fields
                .get("autoProvided")
                .map_or(Some(true), Expression::as_boolean)
                .ok_or_else(not_literal)?,
            factory: fields.get("factory").map(|factory| self.evaluator.snippet(factory)),
        })
    }

    fn injectable(&self, decorator: &'p Decorator) -> Read<Provider> {
        let fields = reading::called_fields(decorator)?;
        let substitute = SUBSTITUTES.iter().find_map(|&(name, kind)| {
            let field = fields.get(name)?;
            let value = match kind {
                Substitute::Factory => {
                    Forwarded { snippet: self.evaluator.snippet(field), is_forward: false }
                }
                _ => self.evaluator.forwarded(field),
            };
            Some((kind, value))
        });
        let listed = match substitute {
            Some((Substitute::Class | Substitute::Factory, _)) => fields.get("deps"),
            _ => None,
        };
        let dependencies = listed.map(|list| match list.as_array() {
            Some(elements) => Ok(elements.iter().map(|element| self.dependency(element)).collect()),
            None => Err(Diagnostic::error(
                codes::VALUE_NOT_LITERAL,
                list.range,
                "`deps` must be an array, written in place",
            )),
        });
        let provided_in = fields.get("providedIn").map(|scope| self.evaluator.forwarded(scope));
        Ok(Provider::Injectable {
            provided_in,
            substitute,
            dependencies: dependencies.transpose()?,
        })
    }

    /// A token, or an array of one token and its modifiers.
    fn dependency(&self, element: &'p Expression) -> Parameter {
        let mut parameter =
            Parameter { token: Some(self.evaluator.snippet(element)), ..Parameter::default() };
        for part in element.as_array().unwrap_or_default() {
            let (callee, token) = if let ExpressionKind::New(callee, arguments) = &part.kind {
                (&**callee, arguments.first())
            } else {
                (part, None)
            };
            match self.module().core_name(callee) {
                Some("Inject") => {
                    parameter.token =
                        token.map(|token| self.evaluator.snippet(token)).or(parameter.token)
                }
                Some("Optional") => parameter.optional = true,
                Some("SkipSelf") => parameter.skip_self = true,
                Some("Self") => parameter.only_self = true,
                _ => parameter.token = Some(self.evaluator.snippet(part)),
            }
        }
        parameter
    }
}
