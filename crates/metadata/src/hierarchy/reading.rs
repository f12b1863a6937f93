//! Reading values out of decorators, with Angular's diagnostics for those of the wrong kind.

use ngcast_diagnostics::{Code, Diagnostic, SmolStr, TextRange};
use ngcast_typecheck::Schemas;

use super::{ClassBuilder, Forwarded, Snippet};
use crate::{
    codes,
    evaluate::{Evaluator, Reach, Value},
    syntax::{CORE, Decorator, Expression, ExpressionKind as Kind, Property},
};

pub(super) type Read<T> = Result<T, Diagnostic>;

/// What stands in for the argument of a decorator that has none.
static NO_FIELDS: Expression =
    Expression { range: TextRange::empty(ngcast_diagnostics::TextSize::new(0)), kind: Kind::Other };

pub(super) fn wrong_value(range: TextRange, value: &Value, expectation: &str) -> Diagnostic {
    Diagnostic::error(codes::WRONG_VALUE, range, format!("{expectation}, but {}", value.describe()))
}

/// The arguments of a decorator that takes at most `limit`.
pub(super) fn at_most(decorator: &Decorator, limit: usize) -> Read<&[Expression]> {
    let arguments = decorator.arguments();
    let message = || {
        format!(
            "this decorator takes at most {limit} argument{}",
            if limit == 1 { "" } else { "s" }
        )
    };
    if arguments.len() > limit {
        Err(Diagnostic::error(codes::WRONG_ARITY, decorator.range, message()))
    } else {
        Ok(arguments)
    }
}

pub(super) fn object_literal(expression: &Expression) -> Read<&Expression> {
    let object = expression.unwrapped();
    let not_literal = || {
        Diagnostic::error(
            codes::ARGUMENT_NOT_LITERAL,
            object.range,
            "this must be an object literal, written in place",
        )
    };
    if object.is_object() { Ok(object) } else { Err(not_literal()) }
}

/// The object literal that a class decorator is given.
pub(super) fn fields(decorator: &Decorator) -> Read<&Expression> {
    let fields = at_most(decorator, 1)?.first().map_or(Ok(&NO_FIELDS), object_literal)?;
    match fields.get("jit") {
        Some(jit) => Err(unsupported(
            jit,
            "`jit` is not supported: ngcast compiles every class ahead of time",
        )),
        None => Ok(fields),
    }
}

/// The same, for a decorator that must be called.
pub(super) fn called_fields(decorator: &Decorator) -> Read<&Expression> {
    if decorator.arguments.is_none() {
        return Err(Diagnostic::error(
            codes::DECORATOR_NOT_CALLED,
            decorator.range,
            "this decorator must be called",
        )
        .with_hint("add `()`"));
    }
    fields(decorator)
}

pub(super) fn unsupported(expression: &Expression, message: &str) -> Diagnostic {
    Diagnostic::error(Code::UNSUPPORTED, expression.range, message)
}

/// The strings in `value`, which was written at `range`.
pub(super) fn strings(range: TextRange, value: &Value, what: &str) -> Read<Vec<SmolStr>> {
    let wrong = |value| wrong_value(range, value, &format!("{what} must be an array of strings"));
    value
        .as_array()
        .ok_or_else(|| wrong(value))?
        .iter()
        .map(|item| item.as_string().cloned().ok_or_else(|| wrong(item)))
        .collect()
}

/// `member: name`, or just `member`.
pub(super) fn mapping(text: &str) -> (SmolStr, SmolStr) {
    let mut parts = text.split(':').map(str::trim);
    let member = parts.next().unwrap_or_default();
    (member.into(), parts.next().unwrap_or(member).into())
}

impl<'p> Evaluator<'p> {
    pub(super) fn string(self, expression: &'p Expression, what: &str) -> Read<SmolStr> {
        let value = self.value(expression);
        value.as_string().cloned().ok_or_else(|| {
            wrong_value(expression.range, &value, &format!("{what} must be a string"))
        })
    }

    pub(super) fn string_field(self, fields: &'p Expression, name: &str) -> Read<Option<SmolStr>> {
        fields.get(name).map(|field| self.string(field, &format!("`{name}`"))).transpose()
    }

    pub(super) fn boolean_field(self, fields: &'p Expression, name: &str) -> Read<Option<bool>> {
        let read = |field: &'p Expression| match self.value(field) {
            Value::Boolean(value) => Ok(value),
            other => Err(wrong_value(field.range, &other, &format!("`{name}` must be a boolean"))),
        };
        fields.get(name).map(read).transpose()
    }

    pub(super) fn schemas(self, fields: &'p Expression) -> Read<Schemas> {
        let mut schemas = Schemas::default();
        let Some(field) = fields.get("schemas") else { return Ok(schemas) };
        let wrong = |value| {
            wrong_value(
                field.range,
                value,
                "`schemas` must list CUSTOM_ELEMENTS_SCHEMA or NO_ERRORS_SCHEMA",
            )
        };
        let list = self.value(field);
        for schema in list.as_array().ok_or_else(|| wrong(&list))? {
            match schema {
                Value::Reference(it) if it.is(CORE, "CUSTOM_ELEMENTS_SCHEMA") => {
                    schemas.custom_elements = true
                }
                Value::Reference(it) if it.is(CORE, "NO_ERRORS_SCHEMA") => schemas.no_errors = true,
                other => return Err(wrong(other)),
            }
        }
        Ok(schemas)
    }

    pub(crate) fn snippet(self, expression: &Expression) -> Snippet {
        Snippet { range: expression.range, is_verbatim: self.is_javascript(expression) }
    }

    pub(super) fn forwarded(self, expression: &Expression) -> Forwarded {
        let inner = self.module.forwarded(expression);
        Forwarded {
            snippet: self.snippet(inner.unwrap_or(expression)),
            is_forward: inner.is_some(),
        }
    }

    fn is_javascript(self, expression: &Expression) -> bool {
        let all = |parts: &[Expression]| parts.iter().all(|part| self.is_javascript(part));
        match &expression.kind {
            Kind::Null | Kind::Boolean(_) | Kind::Number(_) | Kind::String(_) | Kind::Name(_) => {
                true
            }
            Kind::Template(_, parts) | Kind::Array(parts) => all(parts),
            Kind::Object(properties) => properties.iter().all(|property| match property {
                Property::Pair { key, value } => {
                    self.is_javascript(key) && self.is_javascript(value)
                }
                Property::Spread(inner) => self.is_javascript(inner),
                Property::Method => false,
            }),
            Kind::Member(object, _) => object
                .as_name()
                .is_some_and(|name| self.const_enum(&[name], object.range.start()).is_none()),
            Kind::Spread(inner) | Kind::Unary(_, inner) | Kind::Parenthesized(inner) => {
                self.is_javascript(inner)
            }
            Kind::Call(callee, arguments) | Kind::New(callee, arguments) => {
                self.is_javascript(callee) && all(arguments)
            }
            Kind::Conditional(parts) => all(&**parts),
            Kind::Binary(_, parts) => all(&**parts),
            _ => false,
        }
    }
}

impl<'p> ClassBuilder<'p> {
    pub(super) fn standalone(&mut self, fields: &'p Expression) -> Read<bool> {
        let is_standalone = self.evaluator.boolean_field(fields, "standalone")?.unwrap_or(true);
        if let Some(field) =
            fields.get("standalone").filter(|_| !is_standalone && self.settings.strict_standalone)
        {
            self.report(Diagnostic::error(
                codes::STANDALONE_REQUIRED,
                field.range,
                "`strictStandalone` forbids `standalone: false`",
            ));
        }
        Ok(is_standalone)
    }

    /// A list of providers. It is only repeated, but the classes in it must have factories.
    pub(super) fn providers(&mut self, field: Option<&'p Expression>) -> Option<Snippet> {
        let field = field?;
        self.evaluator.value_within(field, Reach::Sources).flatten(&mut |provider| {
            let made = provider
                .get("useClass")
                .filter(|_| provider.get("deps").is_none())
                .unwrap_or(provider);
            let Some(reference) = made.to_class() else { return };
            let (module, class) = (
                self.evaluator.namespace.module(reference.class.module),
                self.evaluator.namespace.class(reference.class),
            );
            let has_factory = class
                .decorators
                .iter()
                .any(|decorator| module.core_name(&decorator.callee).is_some())
                || ["ɵfac", "ɵprov"].iter().any(|name| class.static_member(name).is_some());
            if !module.is_ambient
                && !has_factory
                && class.constructor.as_ref().is_some_and(|parameters| !parameters.is_empty())
            {
                let message = format!(
                    "`{}` takes arguments but has no Angular decorator, so they cannot be injected",
                    class.name
                );
                let diagnostic = Diagnostic::error(
                    codes::UNDECORATED_PROVIDER,
                    reference.origin(self.module(), field.range),
                    message,
                );
                self.report(
                    diagnostic
                        .with_hint("add `@Injectable()` to it, or provide it with `useFactory`"),
                );
            }
        });
        Some(self.evaluator.snippet(field))
    }
}
