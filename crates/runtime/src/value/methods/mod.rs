//! The methods of plain values. One that is not here is an error that names it.

mod array;
mod number;
mod search;
mod string;

use std::ops::Range;

pub(crate) use array::sorted;
use ngcast_diagnostics::SmolStr;

use super::Value;
use crate::{Error, Result};

/// Calls a function value with some arguments.
pub(crate) type Invoke<'a> = dyn FnMut(&Value, &[Value]) -> Result<Value> + 'a;

pub(crate) fn call(
    receiver: &Value,
    name: &str,
    args: &[Value],
    invoke: &mut Invoke<'_>,
) -> Result<Value> {
    let args = Arguments(args);
    let result = match receiver {
        Value::Element(_) => None,
        _ if name == "toString" && args.0.is_empty() => Some(receiver.to_text()?.into()),
        _ if name == "valueOf" => Some(receiver.clone()),
        Value::Object(_) | Value::Array(_) if name == "hasOwnProperty" => {
            Some(receiver.owns(&args.get(0).to_text()?).into())
        }
        Value::String(text) => string::call(receiver, text, name, args, invoke)?,
        Value::Array(array) => array::call(receiver, array, name, args, invoke)?,
        Value::Number(number) => number::call(*number, name, args)?,
        Value::Regex(regex) if name == "test" => {
            Some(search::test(regex, &args.get(0).to_text()?)?)
        }
        _ => None,
    };
    result.ok_or_else(|| {
        Error::unsupported(format_args!("the method `{name}` of {}", receiver.kind()))
    })
}

/// The function that JavaScript's prototypes give a value under a name, as `list.join ? ... : ...`
/// asks.
#[cold]
pub(super) fn inherited(receiver: &Value, name: &str) -> Option<Value> {
    const OF_ALL: &str = "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf";
    let of_kind = match receiver {
        Value::String(_) => string::INHERITED,
        Value::Array(_) => array::INHERITED,
        Value::Number(_) => "toExponential toFixed toPrecision",
        _ => "",
    };
    let name =
        OF_ALL.split(' ').chain(of_kind.split_terminator(' ')).find(|&listed| listed == name)?;
    Some(Value::function(move |this, args| {
        call(this, name, args, &mut |_, _| {
            Err(Error::unsupported(format_args!("a callback for a detached `{name}`")))
        })
    }))
}

/// What `slice(start, end)` takes of something this long.
pub(crate) fn slice_range(args: &[Value], length: usize) -> Result<Range<usize>> {
    let args = Arguments(args);
    let start = args.place(0, 0, length)?;
    Ok(start..args.place(1, length, length)?.max(start))
}

#[derive(Clone, Copy)]
struct Arguments<'a>(&'a [Value]);

impl<'a> Arguments<'a> {
    fn get(self, at: usize) -> &'a Value {
        self.0.get(at).unwrap_or(&Value::Undefined)
    }

    fn text_or(self, at: usize, default: &str) -> Result<SmolStr> {
        if *self.get(at) == Value::Undefined { Ok(default.into()) } else { self.get(at).to_text() }
    }

    fn integer(self, at: usize, default: f64) -> Result<f64> {
        let number =
            if *self.get(at) == Value::Undefined { default } else { self.get(at).to_number()? };
        Ok(if number.is_nan() { 0.0 } else { number.trunc() })
    }

    /// A place that is held within `0..=length`.
    fn clamped(self, at: usize, default: usize, length: usize) -> Result<usize> {
        Ok((self.integer(at, default as f64)? as usize).min(length))
    }

    /// The same, but a negative one counts from the end.
    fn place(self, at: usize, default: usize, length: usize) -> Result<usize> {
        let place = self.integer(at, default as f64)?;
        Ok((if place < 0.0 { place + length as f64 } else { place } as usize).min(length))
    }
}

fn at(receiver: &Value, length: usize, args: Arguments<'_>) -> Result<Value> {
    let place = args.integer(0, 0.0)?;
    let place = if place < 0.0 { place + length as f64 } else { place };
    Ok(if place < 0.0 { Value::Undefined } else { receiver.item(place as usize) })
}

fn index_or_minus_one(index: Option<usize>) -> Value {
    index.map_or(Value::Number(-1.0), Value::from)
}
