//! The methods of strings that convert, cut and join.

use ngcast_diagnostics::is_js_space;

use super::{Arguments, Invoke, at, search, slice_range};
use crate::{
    Result, Value,
    value::{check_length, utf16},
};

pub(super) const INHERITED: &str = "at charAt charCodeAt codePointAt concat endsWith includes indexOf isWellFormed \
    lastIndexOf localeCompare match matchAll normalize padEnd padStart repeat replace replaceAll search slice split \
    startsWith substr substring toLocaleLowerCase toLocaleUpperCase toLowerCase toUpperCase toWellFormed trim trimEnd \
    trimLeft trimRight trimStart";

pub(super) fn call(
    receiver: &Value,
    text: &str,
    name: &str,
    args: Arguments<'_>,
    invoke: &mut Invoke<'_>,
) -> Result<Option<Value>> {
    let length = utf16::length(text);
    Ok(Some(match name {
        "toUpperCase" | "toLocaleUpperCase" if args.0.is_empty() => text.to_uppercase().into(),
        "toLowerCase" | "toLocaleLowerCase" if args.0.is_empty() => text.to_lowercase().into(),
        "trim" => text.trim_matches(is_js_space).into(),
        "trimStart" | "trimLeft" => text.trim_start_matches(is_js_space).into(),
        "trimEnd" | "trimRight" => text.trim_end_matches(is_js_space).into(),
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
        "substr" => {
            let start = args.place(0, 0, length)?;
            utf16::slice(text, start..start + args.clamped(1, length, length)?).into()
        }
        "charCodeAt" | "codePointAt" => code_at(text, args.integer(0, 0.0)?, name == "codePointAt"),
        "repeat" => match args.integer(0, 0.0)? {
            count @ 0.0.. => repeat(text, count as usize)?.into(),
            _ => return Err(args.get(0).wrong_type("`repeat`", "a count of 0 or more")),
        },
        "padStart" | "padEnd" => {
            let (missing, filler) =
                ((args.integer(0, 0.0)? as usize).saturating_sub(length), args.text_or(1, " ")?);
            let padding = utf16::slice(
                &repeat(&filler, missing.div_ceil(utf16::length(&filler).max(1)))?,
                0..missing,
            );
            if name == "padStart" { [&padding, text] } else { [text, &padding] }.concat().into()
        }
        "concat" => {
            let mut joined = text.to_owned();
            args.0.iter().try_for_each(|arg| arg.write_text(&mut joined))?;
            joined.into()
        }
        _ => return search::call(text, name, args, invoke),
    }))
}

fn repeat(text: &str, count: usize) -> Result<String> {
    check_length(text.len().saturating_mul(count))?;
    Ok(text.repeat(count))
}

fn code_at(text: &str, place: f64, whole_pair: bool) -> Value {
    let units: Vec<_> =
        utf16::encode(text).skip(place as usize).take(1 + usize::from(whole_pair)).collect();
    match char::decode_utf16(units).next() {
        Some(letter) if place >= 0.0 => {
            f64::from(letter.map_or_else(|half| half.unpaired_surrogate().into(), u32::from)).into()
        }
        _ if whole_pair => Value::Undefined,
        _ => f64::NAN.into(),
    }
}
