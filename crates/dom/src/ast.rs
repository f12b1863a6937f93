//! A typed view of the lossless tree, for tools that need the text as written: formatters, linters,
//! editors.
//!
//! ```
//! use ngcast_diagnostics::Diagnostics;
//! use ngcast_dom::{ParseOptions, SyntaxTree, ast::Content};
//!
//! let source = "@if (ok; as o) {<a  href='&amp;' download>x</a>}";
//! let tree = SyntaxTree::parse(source, &ParseOptions::default(), &mut Diagnostics::default());
//! assert_eq!(tree.template().syntax().to_string(), source);
//!
//! let Some(Content::Block(block)) = tree.template().content().next() else { panic!() };
//! assert_eq!(block.parameters().map(|token| token.to_string()).collect::<Vec<_>>(), ["ok", "as o"]);
//!
//! let Some(Content::Element(link)) = block.content().next() else { panic!() };
//! let href = link.attributes().next().unwrap();
//! assert_eq!((href.name(), href.value().as_deref()), ("href", Some("&amp;")));
//! ```

use rowan::NodeOrToken;

use crate::{SyntaxKind, SyntaxNode, SyntaxToken, scan};

macro_rules! typed_nodes {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $kind:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) SyntaxNode);

        impl $name {
            /// The view of a node, if it is of this kind.
            pub fn cast(node: SyntaxNode) -> Option<Self> {
                (node.kind() == SyntaxKind::$name).then_some(Self(node))
            }

            /// The untyped node.
            pub fn syntax(&self) -> &SyntaxNode {
                &self.0
            }

            /// What it holds.
            pub fn content(&self) -> impl Iterator<Item = Content> + use<> {
                self.0.children_with_tokens().filter_map(Content::cast)
            }

            $($(#[$field_doc])*
            pub fn $field(&self) -> Option<SyntaxToken> {
                tokens(&self.0, SyntaxKind::$kind).next()
            })*
        }
    )*};
}

typed_nodes! {
    /// The whole template.
    Template {}
    /// An element.
    Element {
        /// `<name`.
        tag_open: TagOpen,
    }
    /// A block.
    Block {
        /// `@name`.
        name: BlockName,
    }
    /// A `@let` declaration.
    Let {
        /// The declared name.
        name: LetName,
        /// Its value.
        value: LetValue,
    }
    /// An ICU message.
    Icu {
        /// The expression that it switches on.
        switch_value: IcuSwitch,
        /// `plural` or `select`.
        kind: IcuKind,
    }
    /// A case of an ICU message.
    IcuCase {
        /// What it matches.
        value: CaseValue,
    }
}

impl Element {
    /// The attributes.
    pub fn attributes(&self) -> impl Iterator<Item = Attribute> + use<> {
        tokens(&self.0, SyntaxKind::AttributeName).map(Attribute)
    }
}

impl Block {
    /// The parameters.
    pub fn parameters(&self) -> impl Iterator<Item = SyntaxToken> + use<> {
        tokens(&self.0, SyntaxKind::BlockParameter)
    }
}

/// An attribute.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Attribute(SyntaxToken);

impl Attribute {
    /// The token of its name.
    pub fn syntax(&self) -> &SyntaxToken {
        &self.0
    }

    /// The name.
    pub fn name(&self) -> &str {
        scan::trim_start(self.0.text())
    }

    /// The value as written, without its quotes.
    pub fn value(&self) -> Option<String> {
        let token =
            self.0.next_token().filter(|token| token.kind() == SyntaxKind::AttributeValue)?;
        Some(token.text()[scan::unquoted(token.text())].to_owned())
    }
}

/// One thing that a node holds.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Content {
    /// An element.
    Element(Element),
    /// A block.
    Block(Block),
    /// A `@let` declaration.
    Let(Let),
    /// An ICU message.
    Icu(Icu),
    /// A case of an ICU message.
    IcuCase(IcuCase),
    /// Text of any kind.
    Text(SyntaxToken),
    /// A comment.
    Comment(SyntaxToken),
}

impl Content {
    fn cast(child: NodeOrToken<SyntaxNode, SyntaxToken>) -> Option<Self> {
        use SyntaxKind as K;
        Some(match (child.kind(), child) {
            (K::Element, NodeOrToken::Node(node)) => Self::Element(Element(node)),
            (K::Block, NodeOrToken::Node(node)) => Self::Block(Block(node)),
            (K::Let, NodeOrToken::Node(node)) => Self::Let(Let(node)),
            (K::Icu, NodeOrToken::Node(node)) => Self::Icu(Icu(node)),
            (K::IcuCase, NodeOrToken::Node(node)) => Self::IcuCase(IcuCase(node)),
            (K::Text | K::RawText | K::EscapableText | K::Cdata, NodeOrToken::Token(token)) => {
                Self::Text(token)
            }
            (K::Comment, NodeOrToken::Token(token)) => Self::Comment(token),
            _ => return None,
        })
    }
}

fn tokens(node: &SyntaxNode, kind: SyntaxKind) -> impl Iterator<Item = SyntaxToken> + use<> {
    node.children_with_tokens()
        .filter_map(NodeOrToken::into_token)
        .filter(move |token| token.kind() == kind)
}
