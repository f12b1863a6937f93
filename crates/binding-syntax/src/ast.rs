//! A typed view of the [syntax tree](crate::syntax). It holds no data of its own.
//!
//! In `price * 2 | currency:'EUR'` the [`Root`] has a [`PipeExpr`], whose `input` is a
//! [`BinaryExpr`] and whose `args` are one [`LiteralExpr`]. Any part may be missing or an
//! [`Error`], since every text has a tree.

use std::fmt;

pub use rowan::ast::AstNode;

use crate::syntax::{BindingLanguage, SyntaxKind as K, SyntaxNode, SyntaxToken};

/// Declares nodes. A part is `nth(Type, n)`, `from(Type, n)` for the nth and later, or
/// `token(test)`.
macro_rules! nodes {
    ($($(#[$doc:meta])* $name:ident { $($part:ident: $how:ident $arguments:tt),* })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) SyntaxNode);

        impl AstNode for $name {
            type Language = BindingLanguage;

            fn can_cast(kind: K) -> bool {
                kind == K::$name
            }

            fn cast(node: SyntaxNode) -> Option<Self> {
                Self::can_cast(node.kind()).then_some(Self(node))
            }

            fn syntax(&self) -> &SyntaxNode {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl $name {
            $(part!($part $how $arguments);)*
        }
    )*};
}

macro_rules! part {
    ($name:ident nth($type:ident, $index:literal)) => {
        #[doc = concat!("Its `", stringify!($name), "`.")]
        pub fn $name(&self) -> Option<$type> {
            children(&self.0, $index).next()
        }
    };
    ($name:ident from($type:ident, $index:literal)) => {
        #[doc = concat!("Its `", stringify!($name), "`, in order.")]
        pub fn $name(&self) -> impl Iterator<Item = $type> + use<> {
            children(&self.0, $index)
        }
    };
    ($name:ident token($test:expr)) => {
        #[doc = concat!("The token that is its `", stringify!($name), "`.")]
        pub fn $name(&self) -> Option<SyntaxToken> {
            tokens(&self.0, $test).next()
        }
    };
    ($name:ident tokens($test:expr)) => {
        #[doc = concat!("The tokens that are its `", stringify!($name), "`.")]
        pub fn $name(&self) -> impl Iterator<Item = SyntaxToken> + use<> {
            tokens(&self.0, $test)
        }
    };
}

/// Declares a choice between nodes.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($variant:ident($node:ident),)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, Hash)]
        pub enum $name {
            $(#[doc = concat!("See [`", stringify!($node), "`].")] $variant($node),)*
        }

        impl AstNode for $name {
            type Language = BindingLanguage;

            fn can_cast(kind: K) -> bool {
                matches!(kind, $(K::$node)|*)
            }

            fn cast(node: SyntaxNode) -> Option<Self> {
                match node.kind() {
                    $(K::$node => Some(Self::$variant($node(node))),)*
                    _ => None,
                }
            }

            fn syntax(&self) -> &SyntaxNode {
                match self {
                    $(Self::$variant(node) => &node.0,)*
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.syntax().fmt(f)
            }
        }
    };
}

nodes! {
    /// A whole text: one `expr`, or the `entries` of microsyntax.
    Root { expr: nth(Expr, 0), entries: from(Entry, 0) }
    /// What is missing or could not be parsed.
    Error {}
    /// `null`, `1`, `'a'` or `/a/`.
    LiteralExpr { value: token(is_significant) }
    /// `name`.
    NameExpr { name: token(K::is_word) }
    /// `this`.
    ThisExpr {}
    /// `receiver.name` or `receiver?.name`.
    MemberExpr { receiver: nth(Expr, 0), question_dot: token(is_question_dot), name: token(K::is_word) }
    /// `receiver[key]` or `receiver?.[key]`.
    KeyedExpr { receiver: nth(Expr, 0), question_dot: token(is_question_dot), key: nth(Expr, 1) }
    /// `callee(args)` or `callee?.(args)`.
    CallExpr { callee: nth(Expr, 0), question_dot: token(is_question_dot), args: from(Expr, 1) }
    /// `operand!`.
    NonNullExpr { operand: nth(Expr, 0) }
    /// `(inner)`.
    ParenExpr { inner: nth(Expr, 0) }
    /// `operator operand`.
    UnaryExpr { operator: token(is_significant), operand: nth(Expr, 0) }
    /// `left operator right`.
    BinaryExpr { left: nth(Expr, 0), operator: token(is_significant), right: nth(Expr, 1) }
    /// `condition ? then : otherwise`.
    ConditionalExpr { condition: nth(Expr, 0), then: nth(Expr, 1), otherwise: nth(Expr, 2) }
    /// `target operator value`.
    AssignExpr { target: nth(Expr, 0), operator: token(is_significant), value: nth(Expr, 1) }
    /// `++target` or `target++`.
    UpdateExpr { operator: token(is_significant), target: nth(Expr, 0) }
    /// `[items]`.
    ArrayExpr { items: from(Expr, 0) }
    /// `{properties}`.
    ObjectExpr { properties: from(Property, 0) }
    /// `key: value`, a lone `key`, or a `value` that is a spread.
    Property { key: token(is_significant), value: nth(Expr, 0) }
    /// `...operand`.
    SpreadExpr { operand: nth(Expr, 0) }
    /// A template literal: `parts` with `substitutions` between them.
    TemplateExpr { parts: tokens(is_significant), substitutions: from(Expr, 0) }
    /// A `tag` and its `template`.
    TaggedTemplateExpr { tag: nth(Expr, 0), template: nth(Expr, 1) }
    /// `(params) => body`.
    ArrowExpr { params: tokens(K::is_word), body: nth(Expr, 0) }
    /// `input | name:args`.
    PipeExpr { input: nth(Expr, 0), name: token(K::is_word), args: from(Expr, 1) }
    /// `statements` with `;` between them.
    ChainExpr { statements: from(Expr, 0) }
    /// A name in microsyntax: `track-by`.
    Key {}
    /// `key: value as alias`. Its `keys` are the key, unless that is in the attribute's name, and
    /// any alias.
    BindEntry { keys: from(Key, 0), value: nth(Expr, 0) }
    /// `let name = value`.
    LetEntry { name: nth(Key, 0), value: nth(Key, 1) }
    /// `value as name`.
    AliasEntry { value: nth(Key, 0), name: nth(Key, 1) }
}

choice! {
    /// Any expression.
    Expr {
        Error(Error),
        Literal(LiteralExpr),
        Name(NameExpr),
        This(ThisExpr),
        Member(MemberExpr),
        Keyed(KeyedExpr),
        Call(CallExpr),
        NonNull(NonNullExpr),
        Paren(ParenExpr),
        Unary(UnaryExpr),
        Binary(BinaryExpr),
        Conditional(ConditionalExpr),
        Assign(AssignExpr),
        Update(UpdateExpr),
        Array(ArrayExpr),
        Object(ObjectExpr),
        Spread(SpreadExpr),
        Template(TemplateExpr),
        TaggedTemplate(TaggedTemplateExpr),
        Arrow(ArrowExpr),
        Pipe(PipeExpr),
        Chain(ChainExpr),
    }
}

choice! {
    /// Any entry of microsyntax.
    Entry {
        Bind(BindEntry),
        Let(LetEntry),
        Alias(AliasEntry),
    }
}

fn children<N: AstNode<Language = BindingLanguage>>(
    node: &SyntaxNode,
    first: usize,
) -> impl Iterator<Item = N> + use<N> {
    node.children().filter_map(N::cast).skip(first)
}

fn tokens(node: &SyntaxNode, test: fn(K) -> bool) -> impl Iterator<Item = SyntaxToken> + use<> {
    node.children_with_tokens()
        .filter_map(|child| child.into_token())
        .filter(move |token| test(token.kind()))
}

fn is_significant(kind: K) -> bool {
    !kind.is_trivia()
}

fn is_question_dot(kind: K) -> bool {
    kind == K::QuestionDot
}
