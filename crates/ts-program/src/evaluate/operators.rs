//! JavaScript's operators and conversions, on primitive values.

use std::cmp::Ordering;

use ngcast_diagnostics::SmolStr;
use oxc_syntax::operator::{BinaryOperator as Binary, UnaryOperator};

use super::Value;

impl Value<'_> {
    pub(super) fn is_truthy(&self) -> bool {
        match self {
            Self::Undefined | Self::Null => false,
            Self::Boolean(value) => *value,
            Self::Number(value) => *value != 0.0 && !value.is_nan(),
            Self::String(text) => !text.is_empty(),
            _ => true,
        }
    }

    /// `String(value)`, for a primitive.
    pub fn to_text(&self) -> Option<SmolStr> {
        Some(match self.plain() {
            Self::Undefined => "undefined".into(),
            Self::Null => "null".into(),
            Self::Boolean(value) => value.to_string().into(),
            Self::Number(value) => ryu_js::Buffer::new().format(*value).into(),
            Self::String(text) => text.clone(),
            _ => return None,
        })
    }

    /// `Number(value)`, for a primitive.
    fn to_number(&self) -> Option<f64> {
        Some(match self.plain() {
            Self::Undefined => f64::NAN,
            Self::Null => 0.0,
            Self::Boolean(value) => f64::from(*value),
            Self::Number(value) => *value,
            Self::String(text) if text.trim().is_empty() => 0.0,
            Self::String(text) => text.trim().parse().unwrap_or(f64::NAN),
            _ => return None,
        })
    }
}

pub(crate) fn unary<'p>(operator: UnaryOperator, operand: &Value) -> Option<Value<'p>> {
    Some(match operator {
        UnaryOperator::LogicalNot => Value::Boolean(!operand.is_truthy()),
        UnaryOperator::UnaryPlus => Value::Number(operand.to_number()?),
        UnaryOperator::UnaryNegation => Value::Number(-operand.to_number()?),
        UnaryOperator::BitwiseNot => Value::Number(f64::from(!int32(operand.to_number()?))),
        _ => return None,
    })
}

pub(crate) fn binary<'p>(operator: Binary, left: &Value, right: &Value) -> Option<Value<'p>> {
    let (left, right) = (left.plain(), right.plain());
    if operator == Binary::Addition && (left.as_string().is_some() || right.as_string().is_some()) {
        return Some(Value::String([left.to_text()?, right.to_text()?].concat().into()));
    }
    let numbers = (left.to_number()?, right.to_number()?);
    let order = match (left, right) {
        (Value::String(left), Value::String(right)) => {
            Some(left.encode_utf16().cmp(right.encode_utf16()))
        }
        _ => numbers.0.partial_cmp(&numbers.1),
    };
    let is_nullish = |value: &Value| matches!(value, Value::Null | Value::Undefined);
    let is_equal = if is_nullish(left) || is_nullish(right) {
        is_nullish(left) && is_nullish(right)
    } else {
        order == Some(Ordering::Equal)
    };
    let is_same = is_equal && std::mem::discriminant(left) == std::mem::discriminant(right);
    Some(Value::Boolean(match operator {
        Binary::Equality => is_equal,
        Binary::Inequality => !is_equal,
        Binary::StrictEquality => is_same,
        Binary::StrictInequality => !is_same,
        Binary::LessThan => order.is_some_and(Ordering::is_lt),
        Binary::LessEqualThan => order.is_some_and(Ordering::is_le),
        Binary::GreaterThan => order.is_some_and(Ordering::is_gt),
        Binary::GreaterEqualThan => order.is_some_and(Ordering::is_ge),
        _ => return arithmetic(operator, numbers.0, numbers.1).map(Value::Number),
    }))
}

fn arithmetic(operator: Binary, left: f64, right: f64) -> Option<f64> {
    let shift = int32(right).cast_unsigned();
    Some(match operator {
        Binary::Addition => left + right,
        Binary::Subtraction => left - right,
        Binary::Multiplication => left * right,
        Binary::Division => left / right,
        Binary::Remainder => left % right,
        Binary::Exponential => left.powf(right),
        Binary::BitwiseAnd => (int32(left) & int32(right)).into(),
        Binary::BitwiseOR => (int32(left) | int32(right)).into(),
        Binary::BitwiseXOR => (int32(left) ^ int32(right)).into(),
        Binary::ShiftLeft => int32(left).wrapping_shl(shift).into(),
        Binary::ShiftRight => int32(left).wrapping_shr(shift).into(),
        Binary::ShiftRightZeroFill => int32(left).cast_unsigned().wrapping_shr(shift).into(),
        _ => return None,
    })
}

/// ECMAScript's ToInt32.
fn int32(number: f64) -> i32 {
    (number.trunc().rem_euclid(4_294_967_296.0) as u32).cast_signed()
}
