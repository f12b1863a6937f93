//! The fields of a decorator's argument, each read as the kind of value that it must be.

use ngcast_diagnostics::SmolStr;
use ngcast_proto_view::Schemas;
use ngcast_ts_program::{
    evaluate::{Evaluator, Value},
    syntax::{Expression, ExpressionKind as Kind, Property},
};

use super::{
    Forwarded, Snippet,
    reading::{Read, wrong_value},
};
use crate::{AngularNames, CORE};

/// Reads expressions of one file. A value of the wrong kind gives Angular's diagnostic.
pub trait Fields<'p> {
    /// A string. `what` names it in the diagnostic.
    fn string(self, expression: &'p Expression, what: &str) -> Read<SmolStr>;

    /// The string in the field `name`, if there is such a field.
    fn string_field(self, fields: &'p Expression, name: &str) -> Read<Option<SmolStr>>;

    /// The boolean in the field `name`, if there is such a field.
    fn boolean_field(self, fields: &'p Expression, name: &str) -> Read<Option<bool>>;

    /// The field `schemas`.
    fn schemas(self, fields: &'p Expression) -> Read<Schemas>;

    /// An expression that the output only repeats.
    fn snippet(self, expression: &Expression) -> Snippet;

    /// The same, out of the `forwardRef` that may be around it.
    fn forwarded(self, expression: &Expression) -> Forwarded;
}

impl<'p> Fields<'p> for Evaluator<'p> {
    fn string(self, expression: &'p Expression, what: &str) -> Read<SmolStr> {
        let value = self.value(expression);
        value.as_string().cloned().ok_or_else(|| {
            wrong_value(expression.range, &value, &format!("{what} must be a string"))
        })
    }

    fn string_field(self, fields: &'p Expression, name: &str) -> Read<Option<SmolStr>> {
        fields.get(name).map(|field| self.string(field, &format!("`{name}`"))).transpose()
    }

    fn boolean_field(self, fields: &'p Expression, name: &str) -> Read<Option<bool>> {
        let read = |field: &'p Expression| match self.value(field) {
            Value::Boolean(value) => Ok(value),
            other => Err(wrong_value(field.range, &other, &format!("`{name}` must be a boolean"))),
        };
        fields.get(name).map(read).transpose()
    }

    fn schemas(self, fields: &'p Expression) -> Read<Schemas> {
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

    fn snippet(self, expression: &Expression) -> Snippet {
        Snippet { range: expression.range, is_verbatim: is_javascript(self, expression) }
    }

    fn forwarded(self, expression: &Expression) -> Forwarded {
        let inner = self.module.forwarded(expression);
        Forwarded {
            snippet: self.snippet(inner.unwrap_or(expression)),
            is_forward: inner.is_some(),
        }
    }
}

/// Whether `expression` holds nothing that only TypeScript has, such as a type or a `const enum`.
fn is_javascript(evaluator: Evaluator, expression: &Expression) -> bool {
    let all = |parts: &[Expression]| parts.iter().all(|part| is_javascript(evaluator, part));
    match &expression.kind {
        Kind::Null | Kind::Boolean(_) | Kind::Number(_) | Kind::String(_) | Kind::Name(_) => true,
        Kind::Template(_, parts) | Kind::Array(parts) => all(parts),
        Kind::Object(properties) => properties.iter().all(|property| match property {
            Property::Pair { key, value } => {
                is_javascript(evaluator, key) && is_javascript(evaluator, value)
            }
            Property::Spread(inner) => is_javascript(evaluator, inner),
            Property::Method => false,
        }),
        Kind::Member(object, _) => object
            .as_name()
            .is_some_and(|name| !evaluator.is_const_enum(name, object.range.start())),
        Kind::Spread(inner) | Kind::Unary(_, inner) | Kind::Parenthesized(inner) => {
            is_javascript(evaluator, inner)
        }
        Kind::Call(callee, arguments) | Kind::New(callee, arguments) => {
            is_javascript(evaluator, callee) && all(arguments)
        }
        Kind::Conditional(parts) => all(&**parts),
        Kind::Binary(_, parts) => all(&**parts),
        _ => false,
    }
}
