//! The text of `class` and `style` attributes, and the names in their bindings.

use std::borrow::Cow;

use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::is_js_space;

/// The classes of a `class` attribute. A blank one has a single empty class.
pub(crate) fn classes(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim_matches(is_js_space);
    text.split(is_js_space).filter(move |class| !class.is_empty() || text.is_empty())
}

/// Visits the properties and values of a `style` attribute.
pub(crate) fn for_each_declaration(text: &str, mut visit: impl FnMut(&str, &str)) {
    let mut declare =
        |name: &str, value: &str| visit(&hyphenate(name), value.trim_matches(is_js_space));
    let (mut start, mut depth, mut quote) = (0, 0_i64, None);
    let mut open: Option<(&str, usize)> = None;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' => depth += 1,
            b')' => depth -= 1,
            b'\'' | b'"' if quote.is_none() => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ if depth != 0 || quote.is_some() => {}
            b':' if open.is_none() => {
                open = Some((text[start..at].trim_matches(is_js_space), at + 1))
                    .filter(|(name, _)| !name.is_empty());
            }
            b';' => {
                if let Some((name, value)) = open.take() {
                    declare(name, &text[value..at]);
                    start = at + 1;
                }
            }
            _ => {}
        }
    }
    if let Some((name, value)) = open {
        declare(name, &text[value..]);
    }
}

/// `font-size` for `fontSize`.
fn hyphenate(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return name.into();
    }
    let mut hyphenated = String::with_capacity(name.len() + 2);
    for letter in name.chars() {
        if letter.is_ascii_uppercase()
            && hyphenated.ends_with(|last: char| last.is_ascii_lowercase())
        {
            hyphenated.push('-');
        }
        hyphenated.push(letter);
    }
    hyphenated.to_lowercase().into()
}

/// A custom property under the name that the runtime scopes; any other name as it is.
pub(crate) fn namespaced(name: &str, capabilities: Capabilities) -> Cow<'_, str> {
    let is_scoped = name.starts_with("--") && capabilities.namespaced_custom_properties();
    if is_scoped { ngcast_styles::namespace_custom_property(name).into() } else { name.into() }
}

/// The property that `[style.name]` sets.
pub(crate) fn style_property(name: &str, capabilities: Capabilities) -> Cow<'_, str> {
    let name = without_priority(name);
    if name.starts_with("--") { namespaced(name, capabilities) } else { hyphenate(name) }
}

/// The name before `!important`.
pub(crate) fn without_priority(name: &str) -> &str {
    if name.contains('!') { name.split("!important").next().unwrap_or(name) } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn declarations(text: &str) -> Vec<String> {
        let mut found = Vec::new();
        for_each_declaration(text, |name, value| found.push(format!("{name}={value}")));
        found
    }

    #[test]
    fn separators_in_quotes_and_parentheses_are_text() {
        let text = "fontSize: 1px; background: url(data:a;b) ;content:';:'";
        assert_eq!(
            declarations(text),
            ["font-size=1px", "background=url(data:a;b)", "content=';:'"]
        );
    }

    #[test]
    fn custom_properties_keep_their_case() {
        let property = |name| style_property(name, Capabilities::LATEST);
        assert_eq!(
            [property("--aB"), property("--global--aB"), property("aB!important")],
            ["--%NS%aB", "--aB", "a-b"]
        );
    }
}
