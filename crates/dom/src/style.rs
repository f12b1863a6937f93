//! The text of a `style` attribute, as Angular's compiler takes it apart.

use std::borrow::Cow;

use ngcast_diagnostics::is_js_space;

/// The trimmed properties and values of a `style` attribute. A `:` or `;` in quotes or
/// parentheses is text.
///
/// ```
/// let found = ngcast_dom::style_declarations("top: 1px; background: url(a;b) ;content:';:'");
/// assert_eq!(found, [("top", "1px"), ("background", "url(a;b)"), ("content", "';:'")]);
/// ```
pub fn style_declarations(text: &str) -> Vec<(&str, &str)> {
    let trimmed = |start: usize, end: usize| text[start..end].trim_matches(is_js_space);
    let mut declarations = Vec::new();
    let (mut start, mut depth, mut quote) = (0, 0_i64, None);
    // The property that has been read, and where its value starts.
    let mut open = None;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' => depth += 1,
            b')' => depth -= 1,
            b'\'' | b'"' if quote.is_none() => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ if depth != 0 || quote.is_some() => {}
            b':' if open.is_none() && !trimmed(start, at).is_empty() => {
                open = Some((trimmed(start, at), at + 1));
            }
            // As in Angular, a `;` that ends no declaration becomes part of the next property.
            b';' => {
                if let Some((property, value)) = open.take() {
                    declarations.push((property, trimmed(value, at)));
                    start = at + 1;
                }
            }
            _ => {}
        }
    }
    if let Some((property, value)) = open {
        declarations.push((property, trimmed(value, text.len())));
    }
    declarations
}

/// `font-size` for `fontSize`.
pub fn hyphenate(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return name.into();
    }
    let mut hyphenated = String::with_capacity(name.len() + 2);
    for letter in name.chars() {
        let follows_small = hyphenated.ends_with(|last: char| last.is_ascii_lowercase());
        if letter.is_ascii_uppercase() && follows_small {
            hyphenated.push('-');
        }
        hyphenated.push(letter);
    }
    hyphenated.to_lowercase().into()
}
