//! The values that expressions compute, with JavaScript's rules.

mod collections;
mod convert;
mod deserialize;
pub(crate) mod json;
mod member;
pub(crate) mod methods;
pub(crate) mod operators;
mod regex;
mod release;
pub(crate) mod utf16;

use std::{
    fmt,
    hash::{Hash, Hasher},
    rc::Rc,
};

pub use collections::{Array, Object};
pub(crate) use convert::check_length;
pub(crate) use member::PROTOTYPE;
use ngcast_binding_syntax::ExprId;
use ngcast_diagnostics::SmolStr;
pub use regex::Regex;

use crate::{DirectiveRef, ElementRef, Error, Fault, Result, TemplateRef, detect::Scope};

/// A JavaScript value. Cloning one is cheap, and an array or object is shared by its clones.
///
/// `==` is JavaScript's `Object.is`, by which changes are detected: arrays and objects compare by
/// identity.
#[derive(Debug, Clone, Default)]
#[allow(missing_docs, reason = "they are JavaScript's")]
pub enum Value {
    #[default]
    Undefined,
    Null,
    Bool(bool),
    Number(f64),
    String(SmolStr),
    Array(Array),
    Object(Object),
    Function(Function),
    Regex(Regex),
    /// What `#name` on a template stands for.
    Template(TemplateRef),
    /// What `#name` on an element stands for.
    Element(ElementRef),
    /// A directive or a component.
    Directive(DirectiveRef),
}

impl Value {
    /// A Rust function that templates can call. It is given `this` and the arguments.
    pub fn function(body: impl Fn(&Value, &[Value]) -> Result<Value> + 'static) -> Self {
        Self::Function(Function(Rc::new(Callable::Native(Box::new(body)))))
    }

    /// Whether it counts as true in a condition.
    #[inline]
    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Undefined | Self::Null => false,
            Self::Bool(value) => *value,
            Self::Number(number) => *number != 0.0 && !number.is_nan(),
            Self::String(text) => !text.is_empty(),
            _ => true,
        }
    }

    /// Whether it is null or undefined.
    #[inline]
    pub fn is_nullish(&self) -> bool {
        matches!(self, Self::Undefined | Self::Null)
    }

    /// Whether it cannot change in place.
    #[inline]
    pub(crate) fn is_primitive(&self) -> bool {
        matches!(
            self,
            Self::Undefined | Self::Null | Self::Bool(_) | Self::Number(_) | Self::String(_)
        )
    }

    /// `===`.
    #[inline]
    pub fn strictly_equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(left), Self::Number(right)) => left == right,
            _ => self == other,
        }
    }

    /// What it is, for a message.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Undefined => "undefined",
            Self::Null => "null",
            Self::Bool(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::String(_) => "a string",
            Self::Array(_) => "an array",
            Self::Object(_) => "an object",
            Self::Function(_) => "a function",
            Self::Regex(_) => "a regular expression",
            Self::Template(_) => "a template",
            Self::Element(_) => "an element",
            Self::Directive(_) => "a directive",
        }
    }

    /// The error for giving this value to a `user` that needs something else.
    #[cold]
    pub fn wrong_type(&self, user: &str, expected: &'static str) -> Error {
        Fault::WrongType { user: user.into(), expected, found: self.kind() }.into()
    }
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Undefined, Self::Undefined) | (Self::Null, Self::Null) => true,
            (Self::Bool(left), Self::Bool(right)) => left == right,
            (Self::Number(left), Self::Number(right)) => {
                number_identity(*left) == number_identity(*right)
            }
            (Self::String(left), Self::String(right)) => left == right,
            (Self::Array(left), Self::Array(right)) => left.address() == right.address(),
            (Self::Object(left), Self::Object(right)) => left.address() == right.address(),
            (Self::Function(left), Self::Function(right)) => Rc::ptr_eq(&left.0, &right.0),
            (Self::Regex(left), Self::Regex(right)) => left.address() == right.address(),
            (Self::Template(left), Self::Template(right)) => left == right,
            (Self::Element(left), Self::Element(right)) => left == right,
            (Self::Directive(left), Self::Directive(right)) => Rc::ptr_eq(&left.0, &right.0),
            _ => false,
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Undefined | Self::Null => {}
            Self::Bool(value) => value.hash(state),
            // Small whole numbers differ only in their high bits.
            Self::Number(number) => number_identity(*number).swap_bytes().hash(state),
            Self::String(text) => text.hash(state),
            Self::Array(array) => array.address().hash(state),
            Self::Object(object) => object.address().hash(state),
            Self::Function(function) => Rc::as_ptr(&function.0).hash(state),
            Self::Regex(regex) => regex.address().hash(state),
            Self::Template(template) => template.hash(state),
            Self::Element(element) => element.hash(state),
            Self::Directive(directive) => Rc::as_ptr(&directive.0).hash(state),
        }
    }
}

#[inline]
fn number_identity(number: f64) -> u64 {
    if number.is_nan() { f64::NAN } else { number }.to_bits()
}

macro_rules! conversions {
    ($($type:ty => |$name:ident| $value:expr;)*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from($name: $type) -> Self {
                $value
            }
        }
    )*};
}

conversions! {
    bool => |value| Self::Bool(value);
    f64 => |number| Self::Number(number);
    i32 => |number| Self::Number(number.into());
    usize => |number| Self::Number(number as f64);
    &str => |text| Self::String(utf16::joined(text));
    String => |text| Self::String(utf16::joined(&text));
    SmolStr => |text| Self::String(text);
    Array => |array| Self::Array(array);
    Object => |object| Self::Object(object);
}

/// An arrow function of a template, or a [Rust function](Value::function).
#[derive(Clone)]
pub struct Function(pub(crate) Rc<Callable>);

type NativeBody = dyn Fn(&Value, &[Value]) -> Result<Value>;

pub(crate) enum Callable {
    Native(Box<NativeBody>),
    Arrow { arrow: ExprId, body: ExprId, scope: Scope },
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Function")
    }
}
