//! Values as `JSON.stringify` prints them.

use std::fmt::Write;

use super::{Value, check_length, utf16};
use crate::{Error, Fault, Result, limits::MAX_VALUE_DEPTH};

/// Whether `JSON.stringify` gives anything for a value.
pub(crate) fn has_json(value: &Value) -> bool {
    !matches!(value, Value::Undefined | Value::Function(_))
}

/// Appends `JSON.stringify(value, null, 2)`.
pub(crate) fn write(out: &mut String, value: &Value, depth: usize) -> Result<()> {
    match value {
        _ if depth > MAX_VALUE_DEPTH => return Err(Fault::ValueTooDeep.into()),
        Value::Bool(_) => value.write_text(out)?,
        Value::Number(number) if number.is_finite() => value.write_text(out)?,
        Value::Undefined | Value::Null | Value::Number(_) | Value::Function(_) => {
            out.push_str("null")
        }
        Value::String(text) => write_string(out, text),
        Value::Array(array) => write_list(out, ['[', ']'], depth, array.iter(), |out, item| {
            write(out, &item, depth + 1)
        })?,
        Value::Object(object) => {
            let properties = object.iter().filter(|(_, value)| has_json(value));
            write_list(out, ['{', '}'], depth, properties, |out, (key, value)| {
                write_string(out, &key);
                out.push_str(": ");
                write(out, &value, depth + 1)
            })?;
        }
        _ => return Err(Error::unsupported(format_args!("the JSON of {}", value.kind()))),
    }
    check_length(out.len())
}

fn write_list<T>(
    out: &mut String,
    [open, close]: [char; 2],
    depth: usize,
    items: impl Iterator<Item = T>,
    write_item: impl Fn(&mut String, T) -> Result<()>,
) -> Result<()> {
    let new_line = |out: &mut String, depth| {
        out.extend(std::iter::once("\n").chain(std::iter::repeat_n("  ", depth)))
    };
    out.push(open);
    let start = out.len();
    for item in items {
        out.push_str(if out.len() > start { "," } else { "" });
        new_line(out, depth + 1);
        write_item(out, item)?;
    }
    if out.len() > start {
        new_line(out, depth);
    }
    out.push(close);
    Ok(())
}

fn write_string(out: &mut String, text: &str) {
    out.push('"');
    for letter in char::decode_utf16(utf16::encode(text)) {
        let letter = match letter {
            Ok(letter) => letter,
            Err(half) => {
                _ = write!(out, "\\u{:04x}", half.unpaired_surrogate());
                continue;
            }
        };
        match letter {
            '"' | '\\' => out.extend(['\\', letter]),
            '\u{8}' => out.push_str("\\b"),
            '\t' => out.push_str("\\t"),
            '\n' => out.push_str("\\n"),
            '\u{c}' => out.push_str("\\f"),
            '\r' => out.push_str("\\r"),
            ..' ' => drop(write!(out, "\\u{:04x}", u32::from(letter))),
            _ if letter.len_utf16() == 2 => {
                out.push_str(&utf16::from_data(letter.encode_utf8(&mut [0; 4])))
            }
            _ => out.push(letter),
        }
    }
    out.push('"');
}
