//! JavaScript's operators.

use std::cmp::Ordering;

use ngcast_binding_syntax::{BinaryOp, UnaryOp};
use ngcast_diagnostics::SmolStr;

use super::{Value, methods::inherited, utf16};
use crate::{Error, Result};

pub(crate) fn unary(op: UnaryOp, operand: &Value) -> Result<Value> {
    Ok(match op {
        UnaryOp::Plus => operand.to_number()?.into(),
        UnaryOp::Minus => (-operand.to_number()?).into(),
        UnaryOp::Not => (!operand.is_truthy()).into(),
        UnaryOp::Void => Value::Undefined,
        UnaryOp::Typeof => Value::String(SmolStr::new_static(match operand {
            Value::Undefined => "undefined",
            Value::Bool(_) => "boolean",
            Value::Number(_) => "number",
            Value::String(_) => "string",
            Value::Function(_) => "function",
            _ => "object",
        })),
    })
}

/// Whether `left` alone is the result of `&&`, `||` or `??`.
#[inline]
pub(crate) fn short_circuits(op: BinaryOp, left: &Value) -> bool {
    match op {
        BinaryOp::And => !left.is_truthy(),
        BinaryOp::Or => left.is_truthy(),
        BinaryOp::Nullish => !left.is_nullish(),
        _ => false,
    }
}

pub(crate) fn binary(op: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
    let arithmetic =
        |apply: fn(f64, f64) -> f64| Ok(apply(left.to_number()?, right.to_number()?).into());
    let ordered = |holds: fn(Ordering) -> bool| Ok(compare(left, right)?.is_some_and(holds).into());
    match op {
        BinaryOp::And | BinaryOp::Or | BinaryOp::Nullish => {
            Ok(if short_circuits(op, left) { left } else { right }.clone())
        }
        BinaryOp::Equal => loosely_equal(left, right).map(Value::Bool),
        BinaryOp::NotEqual => loosely_equal(left, right).map(|equal| Value::Bool(!equal)),
        BinaryOp::StrictEqual => Ok(left.strictly_equals(right).into()),
        BinaryOp::StrictNotEqual => Ok((!left.strictly_equals(right)).into()),
        BinaryOp::Less => ordered(Ordering::is_lt),
        BinaryOp::Greater => ordered(Ordering::is_gt),
        BinaryOp::LessEqual => ordered(Ordering::is_le),
        BinaryOp::GreaterEqual => ordered(Ordering::is_ge),
        BinaryOp::In => has_property(right, &left.to_text()?).map(Value::Bool),
        BinaryOp::Instanceof => Err(Error::unsupported("`instanceof`")),
        BinaryOp::Add if adds_as_text(left, right) => {
            let mut text = String::new();
            left.write_text(&mut text)?;
            right.write_text(&mut text)?;
            Ok(text.into())
        }
        BinaryOp::Add => arithmetic(|a, b| a + b),
        BinaryOp::Subtract => arithmetic(|a, b| a - b),
        BinaryOp::Multiply => arithmetic(|a, b| a * b),
        BinaryOp::Divide => arithmetic(|a, b| a / b),
        BinaryOp::Remainder => arithmetic(|a, b| a % b),
        BinaryOp::Power => {
            arithmetic(|a, b| if a.abs() == 1.0 && !b.is_finite() { f64::NAN } else { a.powf(b) })
        }
    }
}

/// Whether `left + right` joins texts.
#[inline]
pub(crate) fn adds_as_text(left: &Value, right: &Value) -> bool {
    [left, right].iter().any(|side| matches!(side, Value::String(_)) || !side.is_primitive())
}

fn loosely_equal(left: &Value, right: &Value) -> Result<bool> {
    if left.is_nullish() || right.is_nullish() {
        return Ok(left.is_nullish() && right.is_nullish());
    }
    if !left.is_primitive() && !right.is_primitive() {
        return Ok(left == right);
    }
    Ok(compare(left, right)? == Some(Ordering::Equal))
}

fn compare(left: &Value, right: &Value) -> Result<Option<Ordering>> {
    if let (Value::Number(left), Value::Number(right)) = (left, right) {
        return Ok(left.partial_cmp(right));
    }
    Ok(match (left.to_primitive()?, right.to_primitive()?) {
        (Value::String(left), Value::String(right)) => Some(utf16::compare(&left, &right)),
        (left, right) => left.to_number()?.partial_cmp(&right.to_number()?),
    })
}

fn has_property(holder: &Value, key: &str) -> Result<bool> {
    holder.refuse_prototype(key)?;
    match holder {
        Value::Object(_) | Value::Array(_) => {
            Ok(holder.owns(key) || inherited(holder, key).is_some())
        }
        _ => Err(holder.wrong_type("`in`", "an object or an array")),
    }
}
