//! Binds the parameters of a constructor to what is injected for them.

use ngcast_diagnostics::Diagnostic;
use ngcast_ts_program::{
    namespace::{Existence, Symbol},
    syntax::{self, Declaration, ExpressionKind},
};

use super::{ClassBuilder, Fields, Parameter, TypeValue, reading::Read};
use crate::{AngularNames, codes};

impl<'p> ClassBuilder<'p> {
    pub(super) fn bind_members(&mut self) {
        if self.info.has_factory
            && let Some(parameters) = &self.class.constructor
        {
            self.info.parameters = self.attempt(|class| {
                parameters.iter().map(|parameter| class.parameter(parameter)).collect()
            });
        }
    }

    pub(super) fn require_injectable_constructor(&mut self) {
        let bound = self.info.parameters.iter().flatten();
        let mut pairs = self.class.constructor.iter().flatten().zip(bound);
        if let Some((written, _)) = pairs.find(|(_, parameter)| !parameter.is_injectable()) {
            let reason = self.type_value(written).err().unwrap_or_default();
            let message = format!(
                "nothing can be injected for `{}`: {reason}",
                self.module().text(written.name_range)
            );
            let diagnostic = Diagnostic::error(codes::MISSING_TOKEN, written.name_range, message);
            self.fail(
                diagnostic
                    .with_hint("give it a class as its type, or name a token with `@Inject(...)`"),
            );
        }
    }

    fn parameter(&self, written: &'p syntax::Parameter) -> Read<Parameter> {
        let mut parameter =
            Parameter { type_value: self.type_value(written).ok(), ..Parameter::default() };
        for decorator in &written.decorators {
            let fault =
                |code, message: String| Err(Diagnostic::error(code, decorator.range, message));
            match (self.module().core_name(&decorator.callee), decorator.arguments()) {
                (Some(name @ ("Inject" | "Attribute")), [token]) => {
                    parameter.token = Some(self.evaluator.snippet(token));
                    parameter.attribute |= name == "Attribute";
                }
                (Some(name @ ("Inject" | "Attribute")), _) => {
                    return fault(codes::WRONG_ARITY, format!("`@{name}` takes one argument"));
                }
                (Some("Optional"), _) => parameter.optional = true,
                (Some("SkipSelf"), _) => parameter.skip_self = true,
                (Some("Self"), _) => parameter.only_self = true,
                (Some("Host"), _) => parameter.host = true,
                (Some(name), _) => {
                    return fault(
                        codes::UNEXPECTED_DECORATOR,
                        format!("`@{name}` does not belong on a parameter"),
                    );
                }
                (None, _) => {}
            }
        }
        Ok(parameter)
    }

    /// The parameter's type as a value, or why it is none.
    fn type_value(&self, parameter: &syntax::Parameter) -> Result<TypeValue, &'static str> {
        const ERASED: &str = "its type does not exist when the program runs";
        let annotation = parameter.annotation.as_ref().ok_or("it has no type")?;
        let ExpressionKind::Type(name, _) = &annotation.kind else {
            return Err("its type is not a class");
        };
        let (None, Some(first)) = (name.request, name.path.first()) else { return Err(ERASED) };
        let (evaluator, at) = (self.evaluator, annotation.range.start());
        let existence = match self.module().declaration(first, at) {
            _ if self.class.type_parameters.iter().any(|parameter| parameter.name == *first) => {
                Existence::Erased
            }
            Some((_, Declaration::Import(import))) if import.is_type_only => {
                return Err("its type is imported with `type`");
            }
            Some(_) => Symbol::existence(evaluator.namespace.type_symbol(self.module(), name, at)),
            None if name.path.len() == 1 => evaluator.globals.existence(evaluator.namespace, first),
            None => Existence::Unknown,
        };
        match existence {
            Existence::Erased => Err(ERASED),
            _ => Ok(TypeValue {
                path: name.path.clone(),
                range: annotation.range,
                is_certain: existence == Existence::Value,
            }),
        }
    }
}
