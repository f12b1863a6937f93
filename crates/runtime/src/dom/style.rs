//! Inline styles. A bound value is one value of one property, whatever it holds.

use cssparser::{Parser, Token};
use ngcast_diagnostics::{SmolStr, is_js_space};
use ngcast_dom::{hyphenate, style_declarations};

use crate::{Object, Result, Value};

const IMPORTANT: &str = "!important";

/// `backgroundColor` as `background-color`.
pub(super) fn dash_case(name: &str) -> SmolStr {
    hyphenate(name).as_ref().into()
}

/// The property that `[style.name]` sets. Angular's server puts custom properties in lower case
/// too.
pub(super) fn bound_name(name: &str) -> SmolStr {
    match name.strip_prefix("--") {
        Some(custom) => {
            format!("--{}", custom.strip_prefix("global--").unwrap_or(custom)).to_lowercase().into()
        }
        None => dash_case(name),
    }
}

/// The cell for one property: null to remove it, and undefined for what would not stay inside the
/// declaration.
pub(super) fn declared_value(name: &str, value: &Value, unit: Option<&str>) -> Result<Value> {
    if value.is_nullish() {
        return Ok(value.clone());
    }
    let mut text = value.to_text()?;
    if let Some(unit) = unit
        && (!text.is_empty() || !value.is_primitive())
    {
        text = [&text, unit].into_iter().collect();
    }
    let plain = text.strip_suffix(IMPORTANT).unwrap_or(&text);
    Ok(match plain.trim_matches(is_js_space) {
        "" => Value::Null,
        trimmed if !is_property_name(name) || !is_one_value(trimmed) => Value::Undefined,
        trimmed if plain.len() < text.len() => format!("{trimmed} {IMPORTANT}").into(),
        trimmed => trimmed.into(),
    })
}

/// The cell for `[style]`.
pub(super) fn declarations(value: &Value) -> Result<Value> {
    let entries: Vec<_> = match value {
        Value::Undefined | Value::Null => return Ok(Value::Undefined),
        Value::String(text) => {
            split(text).map(|(name, value)| (name.into(), value.into())).collect()
        }
        Value::Object(object) => object.iter().collect(),
        _ => return Err(value.wrong_type("`[style]`", "a string or an object")),
    };
    let cells = entries.iter().map(|(name, value)| {
        let name = if name.contains('-') { name.to_lowercase().into() } else { dash_case(name) };
        Ok((name.clone(), declared_value(&name, value, None)?))
    });
    cells.collect::<Result<Object>>().map(Value::Object)
}

/// The names and values in the text of a `style` attribute.
pub(super) fn split(text: &str) -> impl Iterator<Item = (&str, &str)> {
    // In `a: b;; c: d` the compiler takes the second `;` for part of a name. The DOM skips it.
    style_declarations(text)
        .into_iter()
        .map(|(name, value)| (name.rsplit(';').next().unwrap_or(name).trim_start(), value))
}

fn is_property_name(name: &str) -> bool {
    let starts_well =
        name.strip_prefix('-').unwrap_or(name).starts_with(|first: char| !first.is_ascii_digit());
    starts_well
        && name != "--"
        && name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'))
}

/// Whether the first `;` that ends a declaration is the one after the value.
fn is_one_value(value: &str) -> bool {
    if value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" #%+,-.".contains(&byte)) {
        return true;
    }
    let declaration = format!("{value};");
    let mut parser = Parser::new(&declaration);
    loop {
        match parser.next() {
            Ok(Token::Semicolon) => return parser.position().byte_index() == declaration.len(),
            Ok(token) if !token.is_parse_error() => {}
            _ => return false,
        }
    }
}
