//! The selector language. It is looser than CSS: a character that begins no part is skipped,
//! combinators included.

use std::fmt;

use smol_str::SmolStr;

/// The matcher descends one level for each part.
const MAX_PARTS: usize = 512;

/// One selector of a comma-separated list. An element matches when it has every part and matches no
/// not-selector.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct CssSelector {
    /// The tag, as written; `*` for a selector made of `:not(...)` alone.
    pub element: Option<SmolStr>,
    /// The classes, in lower case.
    pub classes: Vec<SmolStr>,
    /// The attributes. `#x` is the attribute `id` with the value `x`.
    pub attributes: Vec<AttributeSelector>,
    /// The content of each `:not(...)`.
    pub not_selectors: Vec<CssSelector>,
}

/// `[name]` or `[name=value]`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct AttributeSelector {
    /// The name, without its escapes.
    pub name: SmolStr,
    /// The value, in lower case. Empty if any value will do.
    pub value: SmolStr,
}

/// Why a text is not a selector list.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SelectorError {
    /// `:not(:not(a))`.
    #[error("`:not` cannot stand inside another `:not`")]
    NestedNot,
    /// `:not(a, b)`.
    #[error("`:not` takes one selector; write `:not(a):not(b)` to exclude two")]
    ListInNot,
    /// `[a$]`.
    #[error("write the `$` in the attribute selector `[{0}]` as `\\$`")]
    UnescapedDollar(String),
    /// The selector is past the limit on parts.
    #[error("a selector may have at most {MAX_PARTS} parts")]
    TooManyParts,
}

impl CssSelector {
    /// Reads a comma-separated list. It is never empty: an empty text gives one selector that
    /// matches nothing.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, SelectorError> {
        let mut rest = text;
        let mut list = Vec::with_capacity(1 + text.bytes().filter(|&it| it == b',').count());
        loop {
            let (selector, ended_by_comma) = Self::parse_one(&mut rest)?;
            list.push(selector);
            if !ended_by_comma {
                return Ok(list);
            }
        }
    }

    fn parse_one(rest: &mut &str) -> Result<(Self, bool), SelectorError> {
        let mut selector = Self::default();
        let mut in_not = false;
        for _ in 0..=MAX_PARTS {
            let token = next_token(rest);
            let target = match selector.not_selectors.last_mut() {
                Some(not) if in_not => not,
                _ => &mut selector,
            };
            match token {
                Some(Token::Element(name)) => target.element = Some(name.into()),
                Some(Token::Class(name)) => push_tightly(&mut target.classes, lower_case(name)),
                Some(Token::Attribute(name, value)) => {
                    let (name, value) = (unescape(name)?, lower_case(value));
                    push_tightly(&mut target.attributes, AttributeSelector { name, value });
                }
                Some(Token::OpenNot) if in_not => return Err(SelectorError::NestedNot),
                Some(Token::OpenNot) => {
                    in_not = true;
                    push_tightly(&mut selector.not_selectors, Self::default());
                }
                Some(Token::Close) => in_not = false,
                Some(Token::Comma) if in_not => return Err(SelectorError::ListInNot),
                Some(Token::Comma) | None => {
                    if !selector.has_parts() && !selector.not_selectors.is_empty() {
                        selector.element = Some(SmolStr::new_static("*"));
                    }
                    return Ok((selector, token.is_some()));
                }
            }
        }
        Err(SelectorError::TooManyParts)
    }

    /// Whether it names a tag, a class or an attribute. A selector that does not matches nothing.
    pub(crate) fn has_parts(&self) -> bool {
        self.element.is_some() || !self.classes.is_empty() || !self.attributes.is_empty()
    }
}

impl fmt::Display for CssSelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.element.as_deref().unwrap_or_default())?;
        self.classes.iter().try_for_each(|class| write!(f, ".{class}"))?;
        for AttributeSelector { name, value } in &self.attributes {
            let equals = if value.is_empty() { "" } else { "=" };
            write!(f, "[{}{equals}{value}]", name.replace('$', "\\$"))?;
        }
        self.not_selectors.iter().try_for_each(|not| write!(f, ":not({not})"))
    }
}

/// Each component keeps the selectors of its whole scope, and nearly all have one part of a kind.
fn push_tightly<T>(parts: &mut Vec<T>, part: T) {
    parts.reserve_exact(1);
    parts.push(part);
}

/// Allocates only for long or non-ASCII text.
pub(crate) fn lower_case(text: &str) -> SmolStr {
    if text.is_ascii() {
        smol_str::StrExt::to_ascii_lowercase_smolstr(text)
    } else {
        text.to_lowercase().into()
    }
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Element(&'a str),
    Class(&'a str),
    Attribute(&'a str, &'a str),
    OpenNot,
    Close,
    Comma,
}

fn next_token<'a>(rest: &mut &'a str) -> Option<Token<'a>> {
    loop {
        let mut characters = rest.chars();
        let first = characters.next()?;
        let after = characters.as_str();
        let found = match first {
            ':' => after.strip_prefix("not(").map(|after| (Token::OpenNot, after)),
            ')' => Some((Token::Close, after)),
            ',' => Some((Token::Comma, after)),
            '[' => attribute(after),
            '.' => take(after, is_name_character).map(|(name, after)| (Token::Class(name), after)),
            '#' => take(after, is_name_character)
                .map(|(name, after)| (Token::Attribute("id", name), after)),
            _ => take(rest, is_name_character).map(|(name, after)| (Token::Element(name), after)),
        };
        *rest = found.map_or(after, |(_, after)| after);
        if let Some((token, _)) = found {
            return Some(token);
        }
    }
}

/// What follows a `[`.
fn attribute(text: &str) -> Option<(Token<'_>, &str)> {
    let (name, mut rest) =
        take(text, |c| is_name_character(c) || matches!(c, '.' | '*' | '\\' | '$'))?;
    let mut value = "";
    if let Some(after) = rest.strip_prefix('=') {
        let (quote, after) = after.split_at(usize::from(after.starts_with(['"', '\''])));
        (value, rest) = after.split_at(after.find([']', '"', '\''])?);
        rest = rest.strip_prefix(quote)?;
    }
    Some((Token::Attribute(name, value), rest.strip_prefix(']')?))
}

/// Splits off a non-empty run.
fn take(text: &str, belongs: impl Fn(char) -> bool) -> Option<(&str, &str)> {
    let end = text.find(|c| !belongs(c)).unwrap_or(text.len());
    (end > 0).then(|| text.split_at(end))
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_')
}

fn unescape(name: &str) -> Result<SmolStr, SelectorError> {
    if !name.contains(['\\', '$']) {
        return Ok(name.into());
    }
    if name.match_indices('$').any(|(at, _)| !name[..at].ends_with('\\')) {
        return Err(SelectorError::UnescapedDollar(name.to_owned()));
    }
    Ok(name.replace('\\', "").into())
}
