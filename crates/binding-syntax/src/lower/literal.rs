//! The values of literal tokens.

use ngcast_diagnostics::SmolStr;

use super::Leaf;
use crate::{
    Expr, Literal,
    fault::{Fault, Reporter},
    kind::SyntaxKind as K,
};

pub(super) fn literal(token: Leaf, reporter: &mut Reporter<'_>) -> Option<Expr> {
    Some(Expr::Literal(match token.kind {
        K::Null => Literal::Null,
        K::Undefined => Literal::Undefined,
        K::True => Literal::Bool(true),
        K::False => Literal::Bool(false),
        K::Number => Literal::Number(number(token.text(reporter.text))?),
        K::String => Literal::String(decode(token.inside(), reporter)),
        _ => return regex(token, reporter),
    }))
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| {
        // The value ends at a second dot, or at anything but a digit after the exponent.
        let (mut fraction, mut exponent) = (false, false);
        let sound =
            text.chars().filter(|&letter| letter != '_').take_while(|letter| match letter {
                '.' => !exponent && !std::mem::replace(&mut fraction, true),
                'e' | 'E' => !std::mem::replace(&mut exponent, true),
                _ => true,
            });
        sound.collect::<String>().parse().ok()
    })
}

fn regex(token: Leaf, reporter: &mut Reporter<'_>) -> Option<Expr> {
    let (body, flags) = token.text(reporter.text)[1..].rsplit_once('/')?;
    if "dgimsuvy".chars().filter(|&flag| flags.contains(flag)).count() != flags.len() {
        reporter.report(Fault::BadFlag, token.end - flags.len()..token.end);
        return None;
    }
    Some(Expr::Regex { body: body.into(), flags: flags.into() })
}

/// The text between two quotes with its escapes decoded. Angular has no `\x`, `\u{}`, `\b` or `\0`.
pub(super) fn decode(inside: Leaf, reporter: &mut Reporter<'_>) -> SmolStr {
    let mut rest = inside.text(reporter.text);
    if !rest.contains('\\') {
        return rest.into();
    }
    let mut units = Vec::with_capacity(rest.len());
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let Some((unit, length)) = escaped_unit(escape) else {
            let start = inside.end - escape.len() - 1;
            reporter.report(Fault::BadEscape, start..start + 2);
            return SmolStr::default();
        };
        units.extend(unit);
        rest = &escape[length..];
    }
    units.extend(rest.encode_utf16());
    String::from_utf16(&units).map(SmolStr::from).unwrap_or_else(|_| {
        reporter.report(Fault::LoneSurrogate, inside.start..inside.end);
        SmolStr::default()
    })
}

/// What the text after a backslash stands for, and how many of its bytes that takes. Most
/// characters are themselves.
fn escaped_unit(escape: &str) -> Option<(Option<u16>, usize)> {
    let byte = match escape.bytes().next() {
        Some(b'u') => {
            let digits = escape
                .get(1..5)
                .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
            return Some((u16::from_str_radix(digits, 16).ok(), 5));
        }
        Some(b'n') => b'\n',
        Some(b'f') => 0x0c,
        Some(b'r') => b'\r',
        Some(b't') => b'\t',
        Some(b'v') => 0x0b,
        Some(b'\\') => b'\\',
        _ => return Some((None, 0)),
    };
    Some((Some(byte.into()), 1))
}
