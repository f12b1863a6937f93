//! Classes, their members and their decorators, as written.

use ngcast_diagnostics::{SmolStr, TextRange, TextSize};

use crate::Expression;

/// A class declaration that has a name.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Class {
    pub name: SmolStr,
    pub name_range: TextRange,
    /// From its first decorator or modifier to its closing brace.
    pub range: TextRange,
    /// Where its opening brace is.
    pub body_start: TextSize,
    pub is_abstract: bool,
    pub is_top_level: bool,
    /// Whether it stands directly in a namespace.
    pub is_in_namespace: bool,
    pub decorators: Vec<Decorator>,
    pub type_parameters: Vec<TypeParameter>,
    pub base: Option<Expression>,
    pub members: Vec<Member>,
    /// The parameters of its own constructor.
    pub constructor: Option<Vec<Parameter>>,
}

/// One of `<T extends Constraint = Default>`.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct TypeParameter {
    pub name: SmolStr,
    pub constraint: Option<TextRange>,
    pub default: Option<TextRange>,
}

/// A decorator on a class, a member or a parameter.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Decorator {
    /// Where it is, from its `@`.
    pub range: TextRange,
    pub callee: Expression,
    /// `None` if it is not called.
    pub arguments: Option<Box<[Expression]>>,
}

/// A property, accessor or method with a plain name.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Member {
    /// Its name, with the `#` of a private one.
    pub name: SmolStr,
    /// Where its name is.
    pub name_range: TextRange,
    /// Where it is, decorators included.
    pub range: TextRange,
    /// What kind of member it is.
    pub kind: MemberKind,
    /// Whether it belongs to the class and not to its instances.
    pub is_static: bool,
    /// Its decorators.
    pub decorators: Vec<Decorator>,
    pub access: Access,
    pub is_readonly: bool,
    /// The initializer, if it is static or a call. For a static method, or one that the framework
    /// reads, the function.
    pub value: Option<Expression>,
    /// The type, if it is static.
    pub annotation: Option<Box<Expression>>,
}

/// The kinds of [`Member`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum MemberKind {
    Property,
    Accessor,
    Method,
}

/// Who may use a member.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Access {
    Public,
    Protected,
    Private,
    /// `#name`.
    Hidden,
}

/// A function, a method or an arrow.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Function {
    pub range: TextRange,
    pub is_generic: bool,
    pub parameters: Vec<Parameter>,
    pub return_type: Option<Expression>,
    pub body: FunctionBody,
}

/// As much of a function's body as static evaluation can use.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum FunctionBody {
    /// It is only declared.
    Absent,
    /// It is one `return`.
    Returns(Expression),
    Complex,
}

/// A parameter of a function or a constructor.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Parameter {
    /// Where its name or pattern is.
    pub name_range: TextRange,
    pub is_rest: bool,
    pub decorators: Vec<Decorator>,
    /// The type, without its `| null`.
    pub annotation: Option<Expression>,
    /// Where the whole type is.
    pub annotation_range: Option<TextRange>,
    pub default: Option<Expression>,
}

impl Class {
    /// Its own, and those of its members and of its constructor's parameters.
    pub fn all_decorators(&self) -> impl Iterator<Item = &Decorator> {
        let of_members = self.members.iter().flat_map(|member| &member.decorators);
        let of_parameters =
            self.constructor.iter().flatten().flat_map(|parameter| &parameter.decorators);
        self.decorators.iter().chain(of_members).chain(of_parameters)
    }

    /// Its own static member with this name.
    pub fn static_member(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.is_static && member.name == name)
    }

    /// Its own instance method with this name.
    pub fn method(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|member| {
            !member.is_static && member.kind == MemberKind::Method && member.name == name
        })
    }
}

impl Decorator {
    /// Its arguments; none if it is not called.
    pub fn arguments(&self) -> &[Expression] {
        self.arguments.as_deref().unwrap_or_default()
    }
}
