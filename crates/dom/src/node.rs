//! What a node of the [`Dom`](crate::Dom) is.

use std::borrow::Cow;

use ngcast_diagnostics::{MappedText, SmolStr, TextRange};

use crate::arena::Span;

/// One node. Its children and attributes are read through the [`Dom`](crate::Dom).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Node {
    /// What it is.
    pub kind: NodeKind,
    /// All of it, content and end tag included.
    pub range: TextRange,
    pub(crate) children: Span,
    pub(crate) attributes: Span,
}

/// The kinds of node.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum NodeKind {
    /// `<p>...</p>`. `<style>` and `<script>` are elements like any other, with at most one text
    /// child.
    Element(Element),
    /// Text with its interpolations unparsed, entities decoded and the whitespace rules applied.
    Text(MappedText),
    /// `<!-- ... -->`.
    Comment,
    /// `@name (parameters) { ... }`.
    Block(Block),
    /// `@let name = value;`.
    Let(Let),
    /// `{value, kind, cases}`. Its children are all [`NodeKind::IcuCase`].
    Icu(Icu),
    /// `value {...}` in an ICU.
    IcuCase(IcuCase),
}

/// An element.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Element {
    /// The name without its prefix.
    pub name: SmolStr,
    /// The namespace, whether written, implied by the name or inherited.
    pub namespace: Namespace,
    /// The name as written, prefix included.
    pub name_range: TextRange,
    /// From `<` to `>`.
    pub start_tag: TextRange,
    /// The end tag, if one is written.
    pub end_tag: Option<TextRange>,
    /// Whether it is `<br>` or kin, which never have content.
    pub is_void: bool,
    /// Whether the start tag ends in `/>`.
    pub self_closing: bool,
}

impl Element {
    /// The name as Angular spells it internally: `div`, or `:svg:path` outside the HTML namespace.
    pub fn full_name(&self) -> Cow<'_, str> {
        full_name(self.namespace.prefix(), &self.name)
    }
}

/// The namespace of an element.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub enum Namespace {
    /// No prefix.
    #[default]
    Html,
    /// The prefix `svg`.
    Svg,
    /// The prefix `math`.
    MathMl,
    /// Any other prefix.
    Other(Box<SmolStr>),
}

impl Namespace {
    /// The namespace that a prefix stands for; the empty one is HTML.
    pub fn from_prefix(prefix: &str) -> Self {
        match prefix {
            "" => Self::Html,
            "svg" => Self::Svg,
            "math" => Self::MathMl,
            other => Self::Other(Box::new(other.into())),
        }
    }

    /// The prefix, unless it is HTML.
    #[inline]
    pub fn prefix(&self) -> Option<&str> {
        match self {
            Self::Html => None,
            Self::Svg => Some("svg"),
            Self::MathMl => Some("math"),
            Self::Other(prefix) => Some(prefix),
        }
    }
}

/// An attribute of an element.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Attribute {
    /// The name as written: `[(value)]`, `*ngIf`, `xlink:href`.
    pub name: SmolStr,
    /// Where the name is.
    pub name_range: TextRange,
    /// The value without its quotes, entities decoded. Without one, it is empty and stands at the
    /// name's end.
    pub value: MappedText,
    /// Whether `=` is written.
    pub has_value: bool,
    /// From the name to the closing quote.
    pub range: TextRange,
}

impl Attribute {
    /// The namespace prefix and the local name. `[attr.a:b]` has no prefix.
    #[inline]
    pub fn split_name(&self) -> (Option<&str>, &str) {
        split_prefix(&self.name)
    }

    /// The name as Angular spells it internally: `href`, or `:xlink:href` with a prefix.
    pub fn full_name(&self) -> Cow<'_, str> {
        let (prefix, local) = self.split_name();
        full_name(prefix, local)
    }
}

/// A block.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Block {
    /// The name without `@`, such as `if`, `else if` or `default never`. Any name that begins like
    /// one in the [`BlockTable`](crate::BlockTable) parses, so it may be unknown: `iffy`.
    pub name: SmolStr,
    /// The parts between `(`, `;` and `)`, as written but for leading whitespace.
    pub parameters: Vec<MappedText>,
    /// From `@` to the end of the name.
    pub name_range: TextRange,
    /// From `@` to `{`.
    pub start: TextRange,
    /// The `}`. Empty for a block without a body: a stacked `@case`, or `@default never;`.
    pub end: TextRange,
}

/// A `@let` declaration.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Let {
    /// The declared name.
    pub name: SmolStr,
    /// Where the name is.
    pub name_range: TextRange,
    /// The text between `=` and `;`, as written but for leading whitespace.
    pub value: MappedText,
}

/// An ICU message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Icu {
    /// The expression before the first comma, untrimmed.
    pub switch_value: MappedText,
    /// `plural`, `select` or whatever else stands before the second comma.
    pub kind: SmolStr,
}

/// One case of an ICU message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct IcuCase {
    /// `=0`, `other` and so on.
    pub value: SmolStr,
}

/// The namespace prefix and the local part of a written name. Only ASCII letters and digits make a
/// prefix.
#[inline]
pub fn split_prefix(name: &str) -> (Option<&str>, &str) {
    let length = name.bytes().take_while(u8::is_ascii_alphanumeric).count();
    match name.as_bytes().get(length) {
        Some(b':') if length > 0 => (Some(&name[..length]), &name[length + 1..]),
        _ => (None, name),
    }
}

fn full_name<'a>(prefix: Option<&str>, local: &'a str) -> Cow<'a, str> {
    prefix.map_or(Cow::Borrowed(local), |prefix| Cow::Owned(format!(":{prefix}:{local}")))
}
