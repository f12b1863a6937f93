//! The text of a `class` attribute, and the names in bindings of classes and styles.

use std::borrow::Cow;

use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::is_js_space;
use ngcast_dom::hyphenate;

/// The classes of a `class` attribute. A blank one has a single empty class.
pub(crate) fn classes(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim_matches(is_js_space);
    text.split(is_js_space).filter(move |class| !class.is_empty() || text.is_empty())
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

    #[test]
    fn custom_properties_keep_their_case() {
        let property = |name| style_property(name, Capabilities::LATEST);
        assert_eq!(
            [property("--aB"), property("--global--aB"), property("aB!important")],
            ["--%NS%aB", "--aB", "a-b"]
        );
    }
}
