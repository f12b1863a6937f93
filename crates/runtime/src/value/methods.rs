//! The methods of strings, arrays and numbers that templates commonly call. Any other is an error that names it.

use std::ops::Range;

use ngcast_diagnostics::SmolStr;

use super::{Array, Value, check_length, is_space, utf16};
use crate::{Error, Fault, Result};

/// Calls a function value with some arguments.
pub(crate) type Invoke<'a> = dyn FnMut(&Value, &[Value]) -> Result<Value> + 'a;

pub(crate) fn call(receiver: &Value, name: &str, args: &[Value], invoke: &mut Invoke<'_>) -> Result<Value> {
    let args = Arguments(args);
    let result = match receiver {
        _ if name == "toString" && args.0.is_empty() => Some(receiver.to_text()?.into()),
        Value::String(text) => string_method(receiver, text, name, args)?,
        Value::Array(array) => array_method(receiver, array, name, args, invoke)?,
        Value::Number(number) if name == "toFixed" => match args.integer(0, 0.0)? {
            digits @ 0.0..=100.0 => Some(ryu_js::Buffer::new().format_to_fixed(*number, digits as u8).into()),
            _ => return Err(args.get(0).wrong_type("`toFixed`", "0 to 100 digits")),
        },
        _ => None,
    };
    result.ok_or_else(|| Error::unsupported(format_args!("the method `{name}` of {}", receiver.kind())))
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
        let number = if *self.get(at) == Value::Undefined { default } else { self.get(at).to_number()? };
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

fn string_method(receiver: &Value, text: &str, name: &str, args: Arguments<'_>) -> Result<Option<Value>> {
    let length = utf16::length(text);
    Ok(Some(match name {
        "toUpperCase" => text.to_uppercase().into(),
        "toLowerCase" => text.to_lowercase().into(),
        "trim" => text.trim_matches(is_space).into(),
        "trimStart" => text.trim_start_matches(is_space).into(),
        "trimEnd" => text.trim_end_matches(is_space).into(),
        "at" => at(receiver, length, args)?,
        "charAt" => match args.integer(0, 0.0)? {
            place @ 0.0.. => receiver.item(place as usize).to_shown_text()?.into(),
            _ => "".into(),
        },
        "slice" => utf16::slice(text, slice_range(args.0, length)?).into(),
        "substring" => {
            let (start, end) = (args.clamped(0, 0, length)?, args.clamped(1, length, length)?);
            utf16::slice(text, start.min(end)..start.max(end)).into()
        }
        "includes" | "startsWith" | "indexOf" => {
            let (sought, from) = (args.get(0).to_text()?, args.clamped(1, 0, length)?);
            let rest = utf16::slice(text, from..length);
            let found = rest.find(&*sought);
            match name {
                "includes" => found.is_some().into(),
                "startsWith" => (found == Some(0)).into(),
                _ => index_or_minus_one(found.map(|at| from + utf16::length(&rest[..at]))),
            }
        }
        "endsWith" => {
            utf16::slice(text, 0..args.clamped(1, length, length)?).ends_with(&*args.get(0).to_text()?).into()
        }
        "split" => split(text, args)?.into(),
        "replace" => replace(text, args, 1)?,
        "replaceAll" => replace(text, args, usize::MAX)?,
        "repeat" => match args.integer(0, 0.0)? {
            count @ 0.0.. => repeat(text, count as usize)?.into(),
            _ => return Err(args.get(0).wrong_type("`repeat`", "a count of 0 or more")),
        },
        "padStart" | "padEnd" => {
            let (missing, filler) = ((args.integer(0, 0.0)? as usize).saturating_sub(length), args.text_or(1, " ")?);
            let padding = utf16::slice(&repeat(&filler, missing.div_ceil(utf16::length(&filler).max(1)))?, 0..missing);
            if name == "padStart" { [&padding, text] } else { [text, &padding] }.concat().into()
        }
        "concat" => {
            let mut joined = text.to_owned();
            args.0.iter().try_for_each(|arg| arg.write_text(&mut joined))?;
            joined.into()
        }
        _ => return Ok(None),
    }))
}

fn repeat(text: &str, count: usize) -> Result<String> {
    check_length(text.len().saturating_mul(count))?;
    Ok(text.repeat(count))
}

fn split(text: &str, args: Arguments<'_>) -> Result<Array> {
    let most = Some(args.integer(1, -1.0)?).filter(|&most| most >= 0.0).map_or(usize::MAX, |most| most as usize);
    Ok(match args.get(0) {
        Value::Undefined => std::iter::once(text).take(most).collect(),
        separator => match &*separator.to_text()? {
            "" => utf16::units(text).take(most).collect(),
            separator => text.split(separator).take(most).collect(),
        },
    })
}

fn replace(text: &str, args: Arguments<'_>, count: usize) -> Result<Value> {
    let (sought, replacement) = (args.get(0).to_text()?, args.get(1).to_text()?);
    if ["$$", "$&", "$`", "$'"].iter().any(|pattern| replacement.contains(pattern)) {
        return Err(Error::unsupported("a `$` pattern in a replacement"));
    }
    check_length(text.matches(&*sought).take(count).count().saturating_mul(replacement.len()))?;
    Ok(text.replacen(&*sought, &replacement, count).into())
}

fn array_method(
    receiver: &Value,
    array: &Array,
    name: &str,
    args: Arguments<'_>,
    invoke: &mut Invoke<'_>,
) -> Result<Option<Value>> {
    let length = array.len();
    Ok(Some(match name {
        "at" => at(receiver, length, args)?,
        "slice" => slice_range(args.0, length)?.filter_map(|index| array.get(index)).collect::<Array>().into(),
        "includes" => {
            let sought = args.get(0);
            array
                .iter()
                .skip(args.place(1, 0, length)?)
                .any(|item| item == *sought || item.strictly_equals(sought))
                .into()
        }
        "indexOf" => index_or_minus_one(
            (args.place(1, 0, length)?..length).find(|&at| receiver.item(at).strictly_equals(args.get(0))),
        ),
        "join" => join(array, &args.text_or(0, ",")?)?,
        "concat" => {
            let mut items: Vec<_> = array.iter().collect();
            for arg in args.0 {
                match arg {
                    Value::Array(_) => arg.spread_into(&mut items, "`concat`")?,
                    _ => items.push(arg.clone()),
                }
            }
            Array::from(items).into()
        }
        "push" => {
            array.edit(|items| items.extend_from_slice(args.0));
            array.len().into()
        }
        "pop" => array.edit(Vec::pop).unwrap_or_default(),
        "splice" => {
            let start = args.place(0, 0, length)?;
            let count = args.clamped(1, if args.0.len() == 1 { length } else { 0 }, length - start)?;
            array
                .edit(|items| items.splice(start..start + count, args.0.iter().skip(2).cloned()).collect::<Array>())
                .into()
        }
        "reverse" => {
            array.edit(|items| items.reverse());
            receiver.clone()
        }
        "reduce" => reduce(receiver, array, args, invoke)?,
        _ => return with_callback(receiver, array, name, args.get(0), invoke),
    }))
}

fn join(array: &Array, separator: &str) -> Result<Value> {
    let mut text = String::new();
    for (index, item) in array.iter().enumerate() {
        text.extend([if index > 0 { separator } else { "" }, &item.to_shown_text()?]);
        check_length(text.len())?;
    }
    Ok(text.into())
}

fn reduce(receiver: &Value, array: &Array, args: Arguments<'_>, invoke: &mut Invoke<'_>) -> Result<Value> {
    let mut items = array.iter().enumerate();
    let first = args.0.get(1).cloned().or_else(|| items.next().map(|(_, item)| item));
    let first = first.ok_or(Fault::WrongType {
        user: "`reduce`".into(),
        expected: "a first value",
        found: "an empty array",
    })?;
    items.try_fold(first, |sum, (index, item)| invoke(args.get(0), &[sum, item, index.into(), receiver.clone()]))
}

fn with_callback(
    receiver: &Value,
    array: &Array,
    name: &str,
    callback: &Value,
    invoke: &mut Invoke<'_>,
) -> Result<Option<Value>> {
    if !matches!(name, "map" | "filter" | "find" | "findIndex" | "some" | "every") {
        return Ok(None);
    }
    let mut kept = Vec::new();
    for (index, item) in array.iter().enumerate() {
        let result = invoke(callback, &[item.clone(), index.into(), receiver.clone()])?;
        match (name, result.is_truthy()) {
            ("map", _) => kept.push(result),
            ("filter", true) => kept.push(item),
            ("find", true) => return Ok(Some(item)),
            ("findIndex", true) => return Ok(Some(index.into())),
            ("some", decided @ true) | ("every", decided @ false) => return Ok(Some(decided.into())),
            _ => {}
        }
    }
    Ok(Some(match name {
        "find" => Value::Undefined,
        "findIndex" => index_or_minus_one(None),
        "some" | "every" => (name == "every").into(),
        _ => Array::from(kept).into(),
    }))
}
