//! The DOM of a live view: the static skeleton that all instances share, and one cell for each
//! bound part.

mod element;
mod markup;
mod reflect;
mod sanitize;
mod sink;
mod style;
mod walk;

pub(crate) use element::Write;
pub(crate) use markup::Markup;
use ngcast_schema::Tag;
pub(crate) use sink::{Sink, Target};

pub(crate) fn tag_of(element: &ngcast_dom::Element) -> Tag<'_> {
    Tag::new(element.namespace.prefix(), &element.name)
}

/// Whether a browser runs what an element holds.
pub(crate) fn holds_code(tag: &str) -> bool {
    tag.eq_ignore_ascii_case("script") || tag.eq_ignore_ascii_case("style")
}
