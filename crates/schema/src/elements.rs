//! Which elements, properties and events exist.

use crate::{
    Tag,
    tables::{
        EVENTS, HTML_ELEMENTS, MATH_ELEMENTS, PROPERTY_ALIASES, SHARED_PROPERTIES, SVG_ELEMENTS,
    },
    tag::{Namespace, lower_case},
};

/// Whether the element is part of the DOM, or is `ng-container`, `ng-content` or `ng-template`.
///
/// `CUSTOM_ELEMENTS_SCHEMA` and `NO_ERRORS_SCHEMA` are the caller's to apply.
pub fn has_element(tag: Tag<'_>) -> bool {
    own_properties(tag).is_some() || is_virtual(tag)
}

/// Whether the element has the property, spelled as in the DOM. An unknown element has those of
/// `HTMLElement`; `ng-container`, `ng-content` and `ng-template` have none.
pub fn has_property(tag: Tag<'_>, name: &str) -> bool {
    !is_virtual(tag)
        && (SHARED_PROPERTIES.binary_search(&name).is_ok()
            || own_properties(tag).is_some_and(|own| own.binary_search(&name).is_ok()))
}

/// The names, in lower case, of the elements in the namespace of `tag`. For suggestions.
pub fn element_names(tag: Tag<'_>) -> impl Iterator<Item = &'static str> + use<> {
    table(tag.namespace).iter().map(|&(name, _)| name)
}

/// Every name for which [`has_property`] holds. For suggestions.
pub fn property_names(tag: Tag<'_>) -> impl Iterator<Item = &'static str> + use<> {
    let shared = if is_virtual(tag) { &[] } else { SHARED_PROPERTIES };
    own_properties(tag).unwrap_or_default().iter().chain(shared).copied()
}

/// Whether any element fires the event. Case does not matter.
pub fn is_known_event(name: &str) -> bool {
    EVENTS.binary_search(&&*lower_case(name)).is_ok()
}

/// The names of the DOM's events, sorted.
pub fn event_names() -> impl Iterator<Item = &'static str> {
    EVENTS.iter().copied()
}

/// Each name that a binding may use for a property, with that property: `for` with `htmlFor`.
pub fn property_aliases() -> impl Iterator<Item = (&'static str, &'static str)> {
    PROPERTY_ALIASES.iter().copied()
}

/// The property that a binding's name stands for: `htmlFor` for `for`, `ariaLabel` for
/// `aria-label`, else the name.
pub fn mapped_property_name(name: &str) -> &str {
    look_up(PROPERTY_ALIASES, name).unwrap_or(name)
}

pub(crate) fn own_properties(tag: Tag<'_>) -> Option<&'static [&'static str]> {
    look_up(table(tag.namespace), &lower_case(tag.name))
}

fn is_virtual(tag: Tag<'_>) -> bool {
    ["ng-container", "ng-content", "ng-template"]
        .iter()
        .any(|name| name.eq_ignore_ascii_case(tag.name))
}

fn table(namespace: Namespace) -> &'static [(&'static str, &'static [&'static str])] {
    match namespace {
        Namespace::Html => HTML_ELEMENTS,
        Namespace::Svg => SVG_ELEMENTS,
        Namespace::Math => MATH_ELEMENTS,
    }
}

fn look_up<T: Copy>(table: &[(&str, T)], key: &str) -> Option<T> {
    table.binary_search_by_key(&key, |row| row.0).ok().map(|at| table[at].1)
}
