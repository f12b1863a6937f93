//! Character references: `&amp;`, `&#38;`, `&#x26;` and Angular's `&ngsp;`.

use std::borrow::Cow;

use crate::scan::skip_while;

/// What `&ngsp;` decodes to. In text it then becomes a space that keeps its node alive.
pub(crate) const NGSP: char = '\u{E500}';

/// What stands at an `&`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Entity {
    /// A plain ampersand.
    None,
    Known {
        text: Cow<'static, str>,
        end: usize,
    },
    UnknownName {
        end: usize,
    },
    UnknownNumber {
        end: usize,
    },
    /// A numeric reference whose digits stop at `at` without a `;`.
    Unterminated {
        at: usize,
    },
}

/// Reads the reference whose `&` is at `start`.
pub(crate) fn entity(source: &str, start: usize) -> Entity {
    let bytes = source.as_bytes();
    if bytes.get(start + 1) == Some(&b'#') {
        return numeric(source, start);
    }
    let stop = skip_while(bytes, start + 1, |byte| byte.is_ascii_alphanumeric());
    if bytes.get(stop) != Some(&b';') {
        return Entity::None;
    }
    let end = stop + 1;
    let text = match &bytes[start..end] {
        b"&ngsp;" => Some("\u{E500}"),
        written => htmlize::ENTITIES.get(written).and_then(|text| str::from_utf8(text).ok()),
    };
    text.map_or(Entity::UnknownName { end }, |text| Entity::Known { text: text.into(), end })
}

fn numeric(source: &str, start: usize) -> Entity {
    let (code, end) = match code_point(source, start) {
        Ok(read) => read,
        Err(at) => return Entity::Unterminated { at },
    };
    match code
        .and_then(char::from_u32)
        .map(|letter| (letter, end))
        .or_else(|| surrogate_pair(source, code?, end))
    {
        Some((letter, end)) => Entity::Known { text: letter.to_string().into(), end },
        None => Entity::UnknownNumber { end },
    }
}

/// JavaScript strings are UTF-16, so two references can spell one character.
fn surrogate_pair(source: &str, high: u32, next: usize) -> Option<(char, usize)> {
    let (low, end) = source[next..].starts_with("&#").then(|| code_point(source, next))?.ok()?;
    let units = [u16::try_from(high).ok()?, u16::try_from(low?).ok()?];
    Some((char::decode_utf16(units).next()?.ok()?, end))
}

/// The number in `&#...;` and the offset after it, or where the `;` is missing.
fn code_point(source: &str, start: usize) -> Result<(Option<u32>, usize), usize> {
    let bytes = source.as_bytes();
    let (radix, first) = if matches!(bytes.get(start + 2), Some(b'x' | b'X')) {
        (16, start + 3)
    } else {
        (10, start + 2)
    };
    let stop = skip_while(bytes, first, |byte| byte.is_ascii_hexdigit());
    if bytes.get(stop) != Some(&b';') {
        return Err(stop);
    }
    let digits = &source[first..skip_while(bytes, first, |byte| char::from(byte).is_digit(radix))];
    Ok((u32::from_str_radix(digits, radix).ok(), stop + 1))
}
