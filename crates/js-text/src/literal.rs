//! The value of a string literal, with the way back to its source.

use ngcast_diagnostics::{MappedText, OffsetMap, TextSize, offset};

/// The text of a string literal, or of a template literal without substitutions, that stands at
/// `start`.
///
/// `raw` includes the quotes. There is no text if an escape is malformed or gives half a surrogate
/// pair.
pub fn string_literal(raw: &str, start: TextSize) -> Option<MappedText> {
    let inside = raw.get(1..raw.len().checked_sub(1)?)?;
    let start = start + offset(1);
    if next_change(inside).is_none() {
        return Some(MappedText::verbatim(inside, start));
    }
    let (mut text, mut map) = (String::with_capacity(inside.len()), OffsetMap::starting_at(start));
    let mut rest = inside;
    while let Some(at) = next_change(rest) {
        text.push_str(&rest[..at]);
        rest = match rest[at..].strip_prefix('\\') {
            Some(escape) => decode_escape(escape, &mut text)?,
            None => {
                text.push('\n');
                after_carriage_return(&rest[at + 1..])
            }
        };
        map.anchor(text.len(), start + offset(inside.len() - rest.len()));
    }
    text.push_str(rest);
    Some(MappedText { text: text.into(), map })
}

fn next_change(raw: &str) -> Option<usize> {
    memchr::memchr2(b'\\', b'\r', raw.as_bytes())
}

fn after_carriage_return(rest: &str) -> &str {
    rest.strip_prefix('\n').unwrap_or(rest)
}

/// Decodes what follows a backslash, and returns the text after it.
fn decode_escape<'a>(escape: &'a str, text: &mut String) -> Option<&'a str> {
    let first = escape.chars().next()?;
    let rest = &escape[first.len_utf8()..];
    let (letter, rest) = match first {
        '\r' => return Some(after_carriage_return(rest)),
        '\n' | '\u{2028}' | '\u{2029}' => return Some(rest),
        'b' => ('\u{8}', rest),
        'f' => ('\u{c}', rest),
        'n' => ('\n', rest),
        'r' => ('\r', rest),
        't' => ('\t', rest),
        'v' => ('\u{b}', rest),
        '0' if !rest.starts_with(|next: char| next.is_ascii_digit()) => ('\0', rest),
        '0'..='9' => return None,
        'x' => (char::from_u32(hexadecimal(rest.get(..2)?)?)?, &rest[2..]),
        'u' => unicode_escape(rest)?,
        other => (other, rest),
    };
    text.push(letter);
    Some(rest)
}

/// One escape, or the two that make a surrogate pair.
fn unicode_escape(digits: &str) -> Option<(char, &str)> {
    let (first, rest) = code_point(digits)?;
    if let Some(letter) = char::from_u32(first) {
        return Some((letter, rest));
    }
    let (second, rest) = code_point(rest.strip_prefix("\\u")?)?;
    let units = [u16::try_from(first).ok()?, u16::try_from(second).ok()?];
    Some((char::decode_utf16(units).next()?.ok()?, rest))
}

fn code_point(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = match text.strip_prefix('{') {
        Some(braced) => braced.split_once('}')?,
        None => text.split_at_checked(4)?,
    };
    Some((hexadecimal(digits)?, rest))
}

fn hexadecimal(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

#[cfg(test)]
mod tests {
    use oxc_allocator::Allocator;
    use oxc_ast::ast::Expression;
    use oxc_parser::Parser;
    use oxc_span::SourceType;
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    const PIECES: &str = r"(<|é|1|\r|\n|\\[\r\n`\\bfnrtv0q]|\\x4|\\u00e9|\\u\{1F600\}|\\uD83D\\uDE00|\\uD83D|\\u\{|\\x\+){0,8}";

    fn parsed(raw: &str) -> Option<String> {
        let allocator = Allocator::default();
        let Ok(Expression::TemplateLiteral(literal)) =
            Parser::new(&allocator, raw, SourceType::mjs()).parse_expression()
        else {
            return None;
        };
        literal.quasis[0]
            .value
            .cooked
            .filter(|_| !literal.quasis[0].lone_surrogates)
            .map(|text| text.to_string())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_text_is_the_parsers_and_leads_back(inside in PIECES) {
            let raw = format!("`{inside}`");
            let decoded = string_literal(&raw, 0.into());
            prop_assert_eq!(decoded.as_ref().map(|decoded| decoded.text.to_string()), parsed(&raw));
            for (at, _) in decoded.iter().flat_map(|decoded| decoded.text.match_indices('<')) {
                let source = decoded.as_ref().unwrap().map.source_offset(at);
                prop_assert!(raw[source.into()..].starts_with('<'));
            }
        }
    }
}
