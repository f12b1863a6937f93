//! What an attribute's name makes of it.

use ngcast_diagnostics::{TextRange, offset};
use ngcast_dom::Attribute;
use ngcast_proto_view::Dialect;

use crate::Written;

#[derive(Clone, Copy)]
pub(crate) enum Form {
    /// Static, unless its value has an interpolation.
    Plain,
    Property,
    TwoWay,
    Event,
    /// `let-x`.
    Variable,
    /// `#x`.
    Reference,
    /// `@x`.
    BareTrigger,
    I18nMark,
    /// `*x`, which ViewSplitter has read, and `:x`, which Angular drops.
    Ignored,
}

impl Form {
    #[inline]
    pub(crate) fn of<'a>(
        attribute: &'a Attribute,
        index: u32,
        dialect: &Dialect,
    ) -> (Self, Written<'a>) {
        let name = attribute.name.as_str();
        let (form, before, after) = Self::of_name(name, dialect);
        let key = &name[before..name.len() - after];
        let key_range =
            TextRange::at(attribute.name_range.start() + offset(before), offset(key.len()));
        (form, Written { key, key_range, value: &attribute.value, index, range: attribute.range })
    }

    /// The form, and how many bytes stand before and after the key.
    #[inline]
    fn of_name(name: &str, dialect: &Dialect) -> (Self, usize, usize) {
        let modern = dialect.modern_markup;
        let variable = if dialect.variables_anywhere { Self::Reference } else { Self::Variable };
        match name.as_bytes() {
            [b'[', b'(', _, .., b')', b']'] if modern => (Self::TwoWay, 2, 2),
            [b'[', b'(', ..] if modern => (Self::Plain, 0, 0),
            [b'[', _, .., b']'] => (Self::Property, 1, 1),
            [b'(', _, .., b')'] => (Self::Event, 1, 1),
            [b'#', ..] => (Self::Reference, 1, 0),
            [b'*', ..] => (Self::Ignored, 0, 0),
            [b':', ..] if modern => (Self::Ignored, 0, 0),
            [b'@', ..] if modern => (Self::BareTrigger, 0, 0),
            [b'b', ..] if name.starts_with("bind-") => (Self::Property, 5, 0),
            [b'b', ..] if modern && name.starts_with("bindon-") => (Self::TwoWay, 7, 0),
            [b'o', b'n', b'-', ..] => (Self::Event, 3, 0),
            [b'l', b'e', b't', b'-', ..] => (variable, 4, 0),
            [b'v', b'a', b'r', b'-', ..] if dialect.variables_anywhere => (variable, 4, 0),
            [b'r', b'e', b'f', b'-', ..] if modern => (Self::Reference, 4, 0),
            b"i18n" | [b'i', b'1', b'8', b'n', b'-', ..] if modern => (Self::I18nMark, 0, 0),
            b"template" if dialect.template_attribute => (Self::Ignored, 0, 0),
            _ => (Self::Plain, 0, 0),
        }
    }
}
