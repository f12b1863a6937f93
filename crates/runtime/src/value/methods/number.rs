//! The methods of numbers.

use super::Arguments;
use crate::{Result, Value};

pub(super) fn call(number: f64, name: &str, args: Arguments<'_>) -> Result<Option<Value>> {
    let within = |least: f64, most: f64, expected| match args.integer(0, 0.0)? {
        count if (least..=most).contains(&count) => Ok(count as u8),
        _ => Err(args.get(0).wrong_type(&format!("`{name}`"), expected)),
    };
    let is_plain = *args.get(0) == Value::Undefined || !number.is_finite();
    let sign = if number < 0.0 { "-" } else { "" };
    let unsigned = match name {
        "toFixed" => {
            return Ok(Some(
                ryu_js::Buffer::new()
                    .format_to_fixed(number, within(0.0, 100.0, "0 to 100 digits")?)
                    .into(),
            ));
        }
        "toPrecision" | "toString" if is_plain => Value::from(number.abs()).to_text()?.into(),
        "toPrecision" => {
            with_precision(number.abs(), within(1.0, 100.0, "1 to 100 digits")?.into())
        }
        "toExponential" if !is_plain => {
            let (digits, exponent) =
                rounded(number.abs(), usize::from(within(0.0, 100.0, "0 to 100 digits")?) + 1);
            exponential(&digits, exponent)
        }
        "toString" => match within(2.0, 36.0, "a radix from 2 to 36")? {
            10 => Value::from(number.abs()).to_text()?.into(),
            radix if number.fract() == 0.0 && number.abs() <= 2f64.powi(53) => {
                in_radix(number.abs() as u64, radix.into())
            }
            _ => return Ok(None),
        },
        _ => return Ok(None),
    };
    Ok(Some(format!("{sign}{unsigned}").into()))
}

/// The first digits of a number and the power of ten of the first. A tie rounds up, where Rust's
/// rounds to even.
fn rounded(number: f64, count: usize) -> (String, i32) {
    const LONGEST_EXACT: usize = 767;
    let exact = format!("{number:.LONGEST_EXACT$e}").replace('.', "");
    let is_tie = exact[count..=LONGEST_EXACT].trim_end_matches('0') == "5";
    let text = format!("{:.*e}", count - 1, number).replace('.', "");
    let (mut digits, exponent) = (text[..count].to_owned(), text[count + 1..].parse().unwrap_or(0));
    // A tie that went down ends in an even digit, so raising it carries nothing.
    if is_tie && digits == exact[..count] {
        let last = digits.pop().map(|digit| char::from(digit as u8 + 1));
        digits.extend(last);
    }
    (digits, exponent)
}

fn with_point(digits: &str, whole: usize) -> String {
    let (whole, fraction) = digits.split_at(whole);
    [whole, if fraction.is_empty() { "" } else { "." }, fraction].concat()
}

fn exponential(digits: &str, exponent: i32) -> String {
    format!("{}e{exponent:+}", with_point(digits, 1))
}

fn with_precision(number: f64, count: usize) -> String {
    match rounded(number, count) {
        (digits, exponent @ -6..0) => format!("0.{}{digits}", "0".repeat((-exponent - 1) as usize)),
        (digits, exponent @ 0..) if (exponent as usize) < count => {
            with_point(&digits, exponent as usize + 1)
        }
        (digits, exponent) => exponential(&digits, exponent),
    }
}

fn in_radix(number: u64, radix: u64) -> String {
    let mut digits = if number < radix { String::new() } else { in_radix(number / radix, radix) };
    digits.extend(char::from_digit((number % radix) as u32, radix as u32));
    digits
}
