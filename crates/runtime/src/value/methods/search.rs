//! The methods of strings that look for a text or a regular expression. They work in UTF-16 units.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Arguments, Invoke, index_or_minus_one};
use crate::{
    Array, Error, Object, Regex, Result, Value,
    value::{check_length, utf16},
};

pub(super) fn call(
    text: &str,
    name: &str,
    args: Arguments<'_>,
    invoke: &mut Invoke<'_>,
) -> Result<Option<Value>> {
    if let [Value::String(sought)] = args.0
        && let Some(found) = find_in_bytes(text, name, sought)
    {
        return Ok(Some(found.into()));
    }
    let units = &units_of(text)[..];
    let length = units.len();
    let sought = || args.get(0).to_text().map(|sought| units_of(&sought));
    Ok(Some(match (name, args.get(0)) {
        ("includes" | "startsWith" | "endsWith", regex @ Value::Regex(_)) => {
            return Err(regex.wrong_type(&format!("`{name}`"), "a string"));
        }
        ("startsWith", _) => units[args.clamped(1, 0, length)?..].starts_with(&sought()?).into(),
        ("endsWith", _) => units[..args.clamped(1, length, length)?].ends_with(&sought()?).into(),
        ("includes", _) => {
            position(units, &sought()?, args.clamped(1, 0, length)?).is_some().into()
        }
        ("indexOf", _) => {
            index_or_minus_one(position(units, &sought()?, args.clamped(1, 0, length)?))
        }
        ("lastIndexOf", _) => {
            let last = if args.get(1).to_number()?.is_nan() {
                length
            } else {
                args.clamped(1, length, length)?
            };
            let sought = sought()?;
            index_or_minus_one((0..=last).rfind(|&at| units[at..].starts_with(&sought)))
        }
        ("search", Value::Regex(regex)) => {
            index_or_minus_one(regex.matches(units, false)?.next().map(|found| found.start()))
        }
        ("match", Value::Regex(regex)) => matched(units, regex)?,
        // JavaScript would read it as a pattern, and data must not choose one.
        ("search" | "match", other) => {
            return Err(other.wrong_type(&format!("`{name}`"), "a regular expression"));
        }
        ("split", _) => split(units, args)?.into(),
        ("replaceAll", pattern @ Value::Regex(regex)) if !regex.is_global() => {
            return Err(pattern.wrong_type("`replaceAll`", "a string, or the flag `g`"));
        }
        ("replace" | "replaceAll", pattern) => {
            let is_global =
                name == "replaceAll" || matches!(pattern, Value::Regex(regex) if regex.is_global());
            let found = find(units, pattern, is_global)?;
            replace(text, units, found, args.get(1), invoke)?
        }
        _ => return Ok(None),
    }))
}

/// The commonest questions need no copy of the text, unless they are about half of a pair.
fn find_in_bytes(text: &str, name: &str, sought: &str) -> Option<bool> {
    match name {
        _ if utf16::may_have_stand_ins(sought) => None,
        "startsWith" => Some(text.starts_with(sought)),
        "endsWith" => Some(text.ends_with(sought)),
        "includes" => Some(text.contains(sought)),
        _ => None,
    }
}

pub(super) fn test(regex: &Regex, text: &str) -> Result<Value> {
    if regex.is_global() {
        return Err(Error::unsupported(
            "`test` with the flag `g`, which makes it depend on earlier calls,",
        ));
    }
    Ok(regex.matches(&units_of(text), false)?.next().is_some().into())
}

fn units_of(text: &str) -> SmallVec<[u16; 64]> {
    utf16::encode(text).collect()
}

fn position(units: &[u16], sought: &[u16], from: usize) -> Option<usize> {
    (from..=units.len()).find(|&at| units[at..].starts_with(sought))
}

/// One place where a pattern is found.
struct Found {
    range: Range<usize>,
    groups: Vec<Value>,
    named: Object,
}

impl Found {
    fn of_match(units: &[u16], found: &regress::Match) -> Self {
        let group =
            |range: Option<Range<usize>>| range.map(|range| part(units, range)).unwrap_or_default();
        Self {
            range: found.range(),
            groups: found.captures.iter().cloned().map(group).collect(),
            named: found.named_groups().map(|(name, range)| (name, group(range))).collect(),
        }
    }

    /// The whole match, and then each group.
    fn parts(&self, units: &[u16]) -> impl Iterator<Item = Value> {
        std::iter::once(part(units, self.range.clone())).chain(self.groups.clone())
    }
}

fn part(units: &[u16], range: Range<usize>) -> Value {
    Value::String(utf16::decode(units[range].iter().copied()))
}

fn find<'a>(
    units: &'a [u16],
    pattern: &'a Value,
    finds_all: bool,
) -> Result<Box<dyn Iterator<Item = Found> + 'a>> {
    if let Value::Regex(regex) = pattern {
        return Ok(Box::new(
            regex.matches(units, finds_all)?.map(|found| Found::of_match(units, &found)),
        ));
    }
    let (sought, mut from) = (units_of(&pattern.to_text()?), 0);
    Ok(Box::new(std::iter::from_fn(move || {
        let start = position(units, &sought, from)?;
        from = if finds_all { start + sought.len().max(1) } else { usize::MAX };
        Some(Found {
            range: start..start + sought.len(),
            groups: Vec::new(),
            named: Object::default(),
        })
    })))
}

fn matched(units: &[u16], regex: &Regex) -> Result<Value> {
    let mut matches = regex.matches(units, regex.is_global())?;
    let parts: Array = if regex.is_global() {
        matches.map(|found| part(units, found.range())).collect()
    } else {
        matches
            .next()
            .iter()
            .flat_map(|found| Found::of_match(units, found).parts(units).collect::<Vec<_>>())
            .collect()
    };
    Ok(if parts.is_empty() { Value::Null } else { parts.into() })
}

fn split(units: &[u16], args: Arguments<'_>) -> Result<Array> {
    let most = Some(args.integer(1, -1.0)?)
        .filter(|&most| most >= 0.0)
        .map_or(usize::MAX, |most| most as usize);
    let (mut parts, mut start) = (Vec::new(), 0);
    if *args.get(0) != Value::Undefined {
        for Found { range, groups, .. } in find(units, args.get(0), true)? {
            if units.is_empty() {
                return Ok(Array::default());
            }
            if range.end > start && range.start < units.len() {
                parts.push(part(units, start..range.start));
                parts.extend(groups);
                start = range.end;
            }
        }
    }
    Ok(parts.into_iter().chain([part(units, start..units.len())]).take(most).collect())
}

fn replace(
    text: &str,
    units: &[u16],
    matches: impl Iterator<Item = Found>,
    replacement: &Value,
    invoke: &mut Invoke<'_>,
) -> Result<Value> {
    let (mut out, mut start, whole) = (String::new(), 0, Value::from(text));
    for found in matches {
        part(units, start..found.range.start).write_text(&mut out)?;
        if let Value::Function(_) = replacement {
            let named = (!found.named.is_empty()).then(|| found.named.clone().into());
            let args: Vec<_> = found
                .parts(units)
                .chain([found.range.start.into(), whole.clone()])
                .chain(named)
                .collect();
            invoke(replacement, &args)?.write_text(&mut out)?;
        } else {
            substitute(&mut out, &replacement.to_text()?, units, &found)?;
        }
        start = found.range.end;
    }
    part(units, start..units.len()).write_text(&mut out)?;
    Ok(out.into())
}

/// Appends a replacement, with its `$` patterns filled in.
fn substitute(out: &mut String, mut rest: &str, units: &[u16], found: &Found) -> Result<()> {
    while let Some((plain, pattern)) = rest.split_once('$') {
        let group = |digits: usize| {
            let number = pattern
                .get(..digits)
                .filter(|number| number.bytes().all(|byte| byte.is_ascii_digit()))?;
            Some((found.groups.get(number.parse::<usize>().ok()?.checked_sub(1)?)?.clone(), digits))
        };
        let filled = match pattern.bytes().next() {
            Some(b'$') => Some(("$".into(), 1)),
            Some(b'&') => Some((part(units, found.range.clone()), 1)),
            Some(b'`') => Some((part(units, 0..found.range.start), 1)),
            Some(b'\'') => Some((part(units, found.range.end..units.len()), 1)),
            Some(b'<') if !found.named.is_empty() => pattern
                .find('>')
                .map(|end| (found.named.get(&pattern[1..end]).unwrap_or_default(), end + 1)),
            _ => group(2).or_else(|| group(1)),
        };
        let (value, length) = filled.unwrap_or(("$".into(), 0));
        out.extend([plain, &value.to_shown_text()?]);
        check_length(out.len())?;
        rest = &pattern[length..];
    }
    out.push_str(rest);
    check_length(out.len())
}
