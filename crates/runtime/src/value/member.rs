//! Reading and writing the members of plain data.

use ngcast_diagnostics::SmolStr;

use super::{Value, check_length, collections::array_index, methods::inherited, utf16};
use crate::{Error, Fault, Result};

/// The name by which JavaScript reads and sets a prototype. Values here have none.
pub(crate) const PROTOTYPE: &str = "__proto__";

impl Value {
    /// `value[name]`, for anything but an element.
    #[inline]
    pub fn member(&self, name: &str) -> Result<Value> {
        self.refuse_prototype(name)?;
        Ok(match self {
            Self::Object(object) => {
                object.get(name).or_else(|| inherited(self, name)).unwrap_or_default()
            }
            Self::Array(array) if name == "length" => array.len().into(),
            Self::Array(_) if matches!(name, "groups" | "index" | "input") => {
                return Err(Error::unsupported(format_args!(
                    "`{name}`, which the result of `match` has,"
                )));
            }
            Self::String(text) if name == "length" => utf16::length(text).into(),
            Self::Array(_) | Self::String(_) | Self::Number(_) | Self::Bool(_) => array_index(name)
                .map(|index| self.item(index))
                .or_else(|| inherited(self, name))
                .unwrap_or_default(),
            Self::Regex(_) | Self::Function(_) => {
                return Err(Error::unsupported(format_args!(
                    "the property `{name}` of {}",
                    self.kind()
                )));
            }
            Self::Directive(directive) => directive.get(name)?,
            Self::Undefined | Self::Null => {
                return Err(
                    Fault::ReadThroughNull { name: name.into(), receiver: self.kind() }.into()
                );
            }
            _ => Self::Undefined,
        })
    }

    /// JSON can give an object a plain property of that name.
    #[inline]
    pub(super) fn refuse_prototype(&self, name: &str) -> Result<()> {
        if name == PROTOTYPE && !self.owns(name) {
            Err(Error::unsupported(format_args!("`{name}`")))
        } else {
            Ok(())
        }
    }

    /// Whether an object or an array has a property of its own.
    pub(super) fn owns(&self, key: &str) -> bool {
        match self {
            Self::Object(object) => object.get(key).is_some(),
            Self::Array(array) => {
                key == "length" || array_index(key).is_some_and(|index| index < array.len())
            }
            _ => false,
        }
    }

    /// The item of an array or the unit of a string at a place.
    pub(crate) fn item(&self, index: usize) -> Value {
        match self {
            Self::Array(array) => array.get(index),
            Self::String(text) => Some(utf16::slice(text, index..index.saturating_add(1)))
                .filter(|unit| !unit.is_empty())
                .map(Self::String),
            _ => None,
        }
        .unwrap_or_default()
    }

    /// `value[name] = new`, for anything but an element.
    pub(crate) fn set_member(&self, name: &str, new: Value) -> Result<()> {
        self.refuse_prototype(name)?;
        match (self, array_index(name), &new) {
            (Self::Object(object), ..) => object.set(name, new),
            (Self::Directive(directive), ..) => directive.set(name, new)?,
            (Self::Array(array), Some(index), _) => {
                check_length(index)?;
                array.edit(|items| {
                    items.resize(items.len().max(index + 1), Self::Undefined);
                    items[index] = new;
                });
            }
            (Self::Array(array), _, &Self::Number(length))
                if name == "length" && length as usize as f64 == length =>
            {
                check_length(length as usize)?;
                array.edit(|items| items.resize(length as usize, Self::Undefined));
            }
            _ => return Err(Fault::BadWrite { name: name.into(), receiver: self.kind() }.into()),
        }
        Ok(())
    }

    /// Appends what `for...of` gives: the items of an array or the characters of a string.
    pub(crate) fn spread_into(&self, items: &mut Vec<Value>, user: &str) -> Result<()> {
        match self {
            Self::Array(array) => items.extend(array.iter()),
            Self::String(text) => {
                items.extend(text.chars().map(|letter| Self::String(SmolStr::from_iter([letter]))))
            }
            _ => return Err(self.wrong_type(user, "an array or a string")),
        }
        check_length(items.len())
    }

    /// `Object.entries(value)`.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (SmolStr, Value)> + Clone {
        let (object, array, text) = match self {
            Self::Object(object) => (Some(object), None, ""),
            Self::Array(array) => (None, Some(array), ""),
            Self::String(text) => (None, None, text.as_str()),
            _ => (None, None, ""),
        };
        let items = array
            .into_iter()
            .flat_map(|array| array.iter())
            .chain(utf16::units(text).map(Self::String));
        let numbered =
            items.enumerate().map(|(index, item)| (itoa::Buffer::new().format(index).into(), item));
        object.into_iter().flat_map(|object| object.iter()).chain(numbered)
    }
}
