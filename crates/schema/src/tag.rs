//! An element's name with its namespace.

use std::borrow::Cow;

/// An element's name with its namespace. The case of the name does not matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tag<'a> {
    pub(crate) namespace: Namespace,
    pub(crate) name: &'a str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Namespace {
    Html,
    Svg,
    Math,
}

impl<'a> Tag<'a> {
    /// An element in the namespace with this prefix. Any prefix but `svg` and `math` counts as
    /// HTML.
    #[inline]
    pub fn new(prefix: Option<&str>, name: &'a str) -> Self {
        let namespace = match prefix {
            Some("svg") => Namespace::Svg,
            Some("math") => Namespace::Math,
            _ => Namespace::Html,
        };
        Self { namespace, name }
    }

    /// An HTML element.
    #[inline]
    pub const fn html(name: &'a str) -> Self {
        Self { namespace: Namespace::Html, name }
    }

    /// Reads Angular's internal spelling: `div` or `:svg:path`.
    pub fn parse(full_name: &'a str) -> Self {
        match full_name.strip_prefix(':').and_then(|rest| rest.split_once(':')) {
            Some((prefix, name)) => Self::new(Some(prefix), name),
            None => Self::html(full_name),
        }
    }
}

pub(crate) fn lower_case(name: &str) -> Cow<'_, str> {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        name.to_ascii_lowercase().into()
    } else {
        name.into()
    }
}
