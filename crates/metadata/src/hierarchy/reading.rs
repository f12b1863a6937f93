//! Reading values out of decorators, with Angular's diagnostics for those of the wrong kind.

use ngcast_diagnostics::{Code, Diagnostic, SmolStr, TextRange};
use ngcast_ts_program::{
    evaluate::{Reach, Value},
    syntax::{Decorator, Expression, ExpressionKind as Kind},
};

use super::{ClassBuilder, Fields, Snippet};
use crate::{AngularNames, codes};

pub(super) type Read<T> = Result<T, Diagnostic>;

/// What stands in for the argument of a decorator that has none.
static NO_FIELDS: Expression =
    Expression { range: TextRange::empty(ngcast_diagnostics::TextSize::new(0)), kind: Kind::Other };

pub(super) fn wrong_value(range: TextRange, value: &Value, expectation: &str) -> Diagnostic {
    Diagnostic::error(codes::WRONG_VALUE, range, format!("{expectation}, but {}", describe(value)))
}

/// What a value is, for a message.
fn describe(value: &Value) -> String {
    match value {
        Value::Undefined => "it is `undefined`".into(),
        Value::Null => "it is `null`".into(),
        Value::Boolean(_) => "it is a boolean".into(),
        Value::Number(_) => "it is a number".into(),
        Value::String(_) => "it is a string".into(),
        Value::Array(_) => "it is an array".into(),
        Value::Object(_) | Value::Module(..) => "it is an object".into(),
        Value::EnumMember(member) => format!("it is a member of `{}`", member.0.name),
        Value::Reference(reference) => format!("it is a reference to `{}`", reference.name),
        Value::Wrapped(module, _) => format!("it is `{}` with providers", module.name),
        Value::WrappedUnnamed(_) => "it is a `ModuleWithProviders` with no type argument".into(),
        Value::Dynamic(module, expression) => {
            let text = module.text(expression.range).lines().next().unwrap_or_default();
            format!(
                "`{}` is not known before the program runs",
                &text[..text.floor_char_boundary(60)]
            )
        }
    }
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

impl<'p> ClassBuilder<'p> {
    pub(super) fn standalone(&mut self, fields: &'p Expression) -> Read<bool> {
        let is_standalone = self.evaluator.boolean_field(fields, "standalone")?.unwrap_or(true);
        if !is_standalone
            && self.settings.strict_standalone
            && let Some(field) = fields.get("standalone")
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
            // `{ provide: A, useClass: B }` makes a `B`, unless `deps` says how.
            let made = match (provider.get("useClass"), provider.get("deps")) {
                (Some(class), None) => class,
                _ => provider,
            };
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
