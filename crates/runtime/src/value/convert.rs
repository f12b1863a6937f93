//! Conversion to text and to numbers.

use ngcast_diagnostics::{SmolStr, is_js_space};

use super::Value;
use crate::{
    Error, Fault, Result,
    limits::{MAX_LENGTH, MAX_VALUE_DEPTH},
};

impl Value {
    /// `String(value)`.
    pub fn to_text(&self) -> Result<SmolStr> {
        Ok(match self {
            Self::String(text) => text.clone(),
            Self::Number(number) => with_digits(*number, |digits| digits.into()),
            _ => {
                let mut text = String::new();
                self.write_text(&mut text)?;
                text.into()
            }
        })
    }

    /// The text that an interpolation shows: nothing for null and undefined.
    pub(crate) fn to_shown_text(&self) -> Result<SmolStr> {
        if self.is_nullish() { Ok(SmolStr::default()) } else { self.to_text() }
    }

    /// Appends `String(value)`.
    #[inline]
    pub(crate) fn write_text(&self, out: &mut String) -> Result<()> {
        self.write_nested(out, 0)
    }

    fn write_nested(&self, out: &mut String, depth: usize) -> Result<()> {
        match self {
            Self::Undefined => out.push_str("undefined"),
            Self::Null => out.push_str("null"),
            Self::Bool(value) => out.push_str(if *value { "true" } else { "false" }),
            Self::Number(number) => with_digits(*number, |digits| out.push_str(digits)),
            Self::String(text) => out.push_str(text),
            Self::Regex(regex) => regex.write_text(out),
            Self::Array(_) if depth > MAX_VALUE_DEPTH => return Err(Fault::ValueTooDeep.into()),
            Self::Array(array) => {
                for (index, item) in array.iter().enumerate() {
                    out.push_str(if index > 0 { "," } else { "" });
                    if !item.is_nullish() {
                        item.write_nested(out, depth + 1)?;
                    }
                }
            }
            Self::Object(_) | Self::Template(_) | Self::Directive(_) => {
                out.push_str("[object Object]")
            }
            Self::Function(_) | Self::Element(_) => {
                return Err(Error::unsupported(format_args!("the text of {}", self.kind())));
            }
        }
        check_length(out.len())
    }

    /// `Number(value)`.
    pub fn to_number(&self) -> Result<f64> {
        Ok(match self {
            Self::Number(number) => *number,
            Self::Null => 0.0,
            Self::Bool(value) => f64::from(*value),
            Self::String(_) | Self::Array(_) => parse_number(&self.to_text()?),
            _ => f64::NAN,
        })
    }

    /// What an operator sees: an array or object becomes its text.
    pub(super) fn to_primitive(&self) -> Result<Self> {
        if self.is_primitive() { Ok(self.clone()) } else { self.to_text().map(Self::String) }
    }
}

#[inline]
pub(crate) fn check_length(length: usize) -> Result<()> {
    if length > MAX_LENGTH { Err(Fault::ValueTooLong.into()) } else { Ok(()) }
}

#[inline]
fn with_digits<R>(number: f64, then: impl FnOnce(&str) -> R) -> R {
    let whole = number as i32;
    if f64::from(whole) == number {
        then(itoa::Buffer::new().format(whole))
    } else {
        then(ryu_js::Buffer::new().format(number))
    }
}

fn parse_number(text: &str) -> f64 {
    let text = text.trim_matches(is_js_space);
    let radix = match text.get(..2) {
        _ if text.is_empty() => return 0.0,
        Some("0x" | "0X") => 16,
        Some("0o" | "0O") => 8,
        Some("0b" | "0B") => 2,
        _ => {
            // Rust also reads `inf` and `nan`, in any case.
            let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
            let is_numeral = unsigned == "Infinity" || !unsigned.starts_with(char::is_alphabetic);
            return if is_numeral { text.parse().unwrap_or(f64::NAN) } else { f64::NAN };
        }
    };
    let add_digit =
        |sum: f64, digit: char| Some(sum * f64::from(radix) + f64::from(digit.to_digit(radix)?));
    match &text[2..] {
        "" => f64::NAN,
        digits => digits.chars().try_fold(0.0, add_digit).unwrap_or(f64::NAN),
    }
}
