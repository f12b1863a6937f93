//! Expressions, and the types that a `.d.ts` file writes in their place.

use ngcast_diagnostics::{SmolStr, TextRange};
use oxc_syntax::operator::{BinaryOperator, LogicalOperator, UnaryOperator};

use crate::{Function, FunctionBody};

/// An expression, and where it is.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Expression {
    pub range: TextRange,
    pub kind: ExpressionKind,
}

/// The forms that static evaluation tells apart.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum ExpressionKind {
    Null,
    Boolean(bool),
    Number(f64),
    /// A string, or a template literal with nothing in it to substitute.
    String(SmolStr),
    /// The texts, and the expressions between them.
    Template(Box<[SmolStr]>, Box<[Expression]>),
    Name(SmolStr),
    /// An array, or a tuple type.
    Array(Box<[Expression]>),
    /// An object, or a type literal.
    Object(Box<[Property]>),
    Spread(Box<Expression>),
    Member(Box<Expression>, SmolStr),
    Index(Box<[Expression; 2]>),
    Call(Box<Expression>, Box<[Expression]>),
    New(Box<Expression>, Box<[Expression]>),
    Conditional(Box<[Expression; 3]>),
    Unary(UnaryOperator, Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
    Parenthesized(Box<Expression>),
    /// `x as T`, `x!` or `x<T>`.
    Asserted(Box<Expression>),
    Function(Box<Function>),
    /// `typeof a.b` in a type.
    TypeOf(Box<TypeName>),
    /// `a.B<C>`.
    Type(Box<TypeName>, Box<[Expression]>),
    Intersection(Box<[Expression]>),
    /// A union or an array type, with the types in it.
    Compound(Box<[Expression]>),
    /// Something whose value is not known before it runs.
    Other,
}

/// An operator between two operands.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs)]
pub enum Operator {
    Binary(BinaryOperator),
    Logical(LogicalOperator),
}

/// A dotted name in a type, which may start from `import("...")`.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct TypeName {
    pub request: Option<usize>,
    pub path: Vec<SmolStr>,
}

/// A member of an object literal.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum Property {
    /// The key is a `String` unless it is computed.
    Pair {
        key: Expression,
        value: Expression,
    },
    Spread(Expression),
    /// A method or an accessor.
    Method,
}

impl Expression {
    /// Without parentheses and assertions.
    pub fn unwrapped(&self) -> &Self {
        match &self.kind {
            ExpressionKind::Parenthesized(inner) | ExpressionKind::Asserted(inner) => {
                inner.unwrapped()
            }
            _ => self,
        }
    }

    /// The name, if it is an identifier.
    pub fn as_name(&self) -> Option<&SmolStr> {
        if let ExpressionKind::Name(name) = &self.kind { Some(name) } else { None }
    }

    /// The text, if it is a string literal.
    pub fn as_string(&self) -> Option<&SmolStr> {
        if let ExpressionKind::String(text) = &self.kind { Some(text) } else { None }
    }

    /// The value, if it is `true` or `false`.
    pub fn as_boolean(&self) -> Option<bool> {
        if let ExpressionKind::Boolean(value) = self.kind { Some(value) } else { None }
    }

    /// The elements, if it is an array or a tuple type.
    pub fn as_array(&self) -> Option<&[Self]> {
        if let ExpressionKind::Array(elements) = &self.kind { Some(elements) } else { None }
    }

    /// The callee and the arguments, if it is a call.
    pub fn as_call(&self) -> Option<(&Self, &[Self])> {
        if let ExpressionKind::Call(callee, arguments) = &self.kind {
            Some((callee, arguments))
        } else {
            None
        }
    }

    /// The arguments of a type.
    pub fn type_arguments(&self) -> &[Self] {
        if let ExpressionKind::Type(_, arguments) = &self.kind { arguments } else { &[] }
    }

    /// Whether it is an object literal or a type literal.
    pub fn is_object(&self) -> bool {
        matches!(self.kind, ExpressionKind::Object(_))
    }

    /// The plainly named properties of an object: name, key and value.
    pub fn properties(&self) -> impl DoubleEndedIterator<Item = (&SmolStr, &Self, &Self)> {
        let properties =
            if let ExpressionKind::Object(properties) = &self.kind { &**properties } else { &[] };
        properties.iter().filter_map(|property| match property {
            Property::Pair { key, value } => Some((key.as_string()?, key, value)),
            _ => None,
        })
    }

    /// The value of an object's property.
    pub fn get(&self, name: &str) -> Option<&Self> {
        self.properties().rfind(|(key, ..)| *key == name).map(|(.., value)| value)
    }

    /// What this returns, if it is a function that does nothing else.
    pub fn returned(&self) -> Option<&Self> {
        match &self.unwrapped().kind {
            ExpressionKind::Function(function) => match &function.body {
                FunctionBody::Returns(value) => Some(value),
                _ => None,
            },
            _ => None,
        }
    }
}
