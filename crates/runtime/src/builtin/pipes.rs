//! The built-in pipes. The impure ones give their previous result, and allocate nothing, while it
//! still holds.

use ngcast_diagnostics::{SmolStr, is_js_space};

use crate::{
    Array, Object, Pipe, PipeCall, Registry, Result, Value,
    value::{
        json,
        methods::{slice_range, sorted},
        utf16,
    },
};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .pipe("uppercase", Casing("`uppercase`", str::to_uppercase))
        .pipe("lowercase", Casing("`lowercase`", str::to_lowercase))
        .pipe("titlecase", Casing("`titlecase`", title_case))
        .pipe("json", Impure(json))
        .pipe("slice", Impure(slice))
        .pipe("keyvalue", Impure(key_value))
}

struct Casing(&'static str, fn(&str) -> String);

impl Pipe for Casing {
    fn transform(&self, call: &mut PipeCall<'_>) -> Result<Value> {
        match call.input {
            Value::String(text) => Ok(self.1(text).into()),
            Value::Null | Value::Undefined => Ok(Value::Null),
            other => Err(other.wrong_type(self.0, "a string")),
        }
    }
}

struct Impure(fn(&mut PipeCall<'_>) -> Result<Value>);

impl Pipe for Impure {
    fn transform(&self, call: &mut PipeCall<'_>) -> Result<Value> {
        if call.same_inputs && call.input.is_primitive() {
            Ok(call.previous.clone())
        } else {
            self.0(call)
        }
    }

    fn is_pure(&self) -> bool {
        false
    }
}

/// A word runs from a letter or digit to the next space.
fn title_case(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for part in text.split_inclusive(is_js_space) {
        let start = part.find(|letter: char| letter.is_alphabetic() || letter.is_ascii_digit());
        let (before, word) = part.split_at(start.unwrap_or(part.len()));
        let mut letters = word.chars();
        out.push_str(before);
        out.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        out.push_str(&letters.as_str().to_lowercase());
    }
    out
}

fn json(call: &mut PipeCall<'_>) -> Result<Value> {
    if !json::has_json(call.input) {
        return Ok(Value::Undefined);
    }
    call.tree.build_text(call.previous, |text| json::write(text, call.input, 0))
}

fn slice(call: &mut PipeCall<'_>) -> Result<Value> {
    Ok(match call.input {
        Value::Null | Value::Undefined => Value::Null,
        Value::String(text) => {
            utf16::slice(text, slice_range(call.args, utf16::length(text))?).into()
        }
        Value::Array(array) => {
            let items = slice_range(call.args, array.len())?.filter_map(|index| array.get(index));
            match call.previous {
                Value::Array(previous) if previous.iter().eq(items.clone()) => {
                    call.previous.clone()
                }
                _ => Array::from_iter(items).into(),
            }
        }
        other => return Err(other.wrong_type("`slice`", "a string or an array")),
    })
}

fn key_value(call: &mut PipeCall<'_>) -> Result<Value> {
    let input = call.input;
    if input.is_primitive() {
        return Ok(Value::Null);
    }
    if call.same_inputs && still_lists(call.previous, input)? {
        return Ok(call.previous.clone());
    }
    let mut entries: Vec<_> = input.entries().collect();
    let compare = call.args.first().unwrap_or(&Value::Undefined);
    if *compare == Value::Undefined {
        entries.sort_by(|(left, _), (right, _)| utf16::compare(left, right));
    }
    let pair = |(key, value): (SmolStr, Value)| {
        Value::from(Object::from_iter([("key", key.into()), ("value", value)]))
    };
    let pairs = entries.into_iter().map(pair).collect();
    let mut invoke = |function: &Value, args: &[Value]| call.invoke(function, args);
    Ok(Array::from(if compare.is_truthy() { sorted(pairs, compare, &mut invoke)? } else { pairs })
        .into())
}

/// Whether a list of pairs has just the entries of `input`.
fn still_lists(pairs: &Value, input: &Value) -> Result<bool> {
    let Value::Array(pairs) = pairs else { return Ok(false) };
    for pair in pairs.iter() {
        let key = pair.member("key")?.to_text()?;
        let is_gone = matches!(input, Value::Object(object) if object.get(&key).is_none());
        if is_gone || input.member(&key)? != pair.member("value")? {
            return Ok(false);
        }
    }
    Ok(pairs.len() == input.entries().count())
}
