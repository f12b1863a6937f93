//! Lowers the green tree to the arena in one walk, applying Angular's rules for whitespace and
//! `ngNonBindable`.

mod block;
mod cursor;
mod element;
mod text;

use std::sync::Arc;

use ngcast_diagnostics::{TextRange, range};
use rowan::GreenNodeData;

use self::cursor::{Child, Cursor};
pub(crate) use self::text::{Decoder, Spaces};
use crate::{
    Dom, Node, NodeId, NodeKind, ParseOptions, SyntaxKind, WrittenText, arena::Span, entity::NGSP,
    lexer::Token, pieces::Escapes,
};

/// The most nodes and attributes that a template can have. An array that grows leaves its old
/// copies behind, which for a large template is as much again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Room {
    nodes: usize,
    attributes: usize,
}

impl Room {
    pub(crate) fn for_tokens(tokens: &[Token]) -> Self {
        use SyntaxKind as K;
        let mut room = Self::default();
        for token in tokens {
            match token.kind {
                K::AttributeName => room.attributes += 1,
                K::TagOpen | K::BlockName | K::LetKeyword | K::IcuOpen | K::CaseValue => {
                    room.nodes += 1
                }
                K::Text | K::RawText | K::EscapableText | K::Cdata | K::Comment => room.nodes += 1,
                _ => {}
            }
        }
        room
    }
}

pub(crate) fn lower(
    source: &Arc<str>,
    root: &GreenNodeData,
    room: Room,
    options: &ParseOptions,
) -> Dom {
    let dom = Dom {
        source: Arc::clone(source),
        nodes: Vec::with_capacity(room.nodes),
        roots: Span::default(),
        children: Vec::with_capacity(room.nodes),
        attributes: Vec::with_capacity(room.attributes),
        written_texts: Vec::new(),
        has_messages: false,
        kept_ngsp: Vec::new(),
        unfinished: Vec::new(),
    };
    let mut lowering = Lowering {
        source,
        options,
        dom,
        siblings: Vec::with_capacity(16),
        decoder: Decoder::default(),
    };
    let spaces = if options.preserve_whitespace { Spaces::Kept } else { Spaces::Collapsed };
    lowering.content(Cursor::new(root, 0), Scope { spaces, ..Scope::default() });
    lowering.dom.roots = lowering.take_siblings(0);
    lowering.dom
}

struct Lowering<'a> {
    source: &'a str,
    options: &'a ParseOptions,
    dom: Dom,
    /// The children so far of all the nodes that the walk is inside.
    siblings: Vec<NodeId>,
    decoder: Decoder,
}

/// What a node's ancestors decide for it.
#[derive(Clone, Copy, Default)]
struct Scope<'a> {
    inherited_prefix: &'a str,
    spaces: Spaces,
    non_bindable: bool,
    in_message: bool,
    is_nested: bool,
    /// Decided by the parent alone.
    drops_first_newline: bool,
}

impl<'a> Lowering<'a> {
    /// Lowers the rest of a node's children, and gives the token that closes the node.
    fn content(&mut self, mut cursor: Cursor<'a>, scope: Scope<'a>) -> Option<TextRange> {
        use SyntaxKind as K;
        let later = Scope { drops_first_newline: false, ..scope };
        let inner = Scope { is_nested: true, ..later };
        let mut previous = None;
        while let Some(child) = cursor.next() {
            match (child.kind, child.enter()) {
                (K::Element, Some(parts)) => self.element(child, parts, inner),
                (K::Block, Some(parts)) => self.block(child, parts, inner),
                (K::Let, Some(parts)) => self.let_declaration(child, parts, inner),
                (K::Icu, Some(parts)) if !scope.non_bindable => self.icu(child, parts),
                (K::IcuCase, Some(parts)) => self.icu_case(child, parts, inner),
                (K::Text | K::RawText | K::EscapableText | K::Cdata, _) => {
                    if !self.text(
                        child,
                        previous,
                        &cursor,
                        if previous.is_none() { scope } else { later },
                    ) {
                        continue;
                    }
                }
                (K::Comment, _) => _ = self.add(NodeKind::Comment, range(child.start, child.end)),
                (K::EndTag | K::EndTagBroken | K::RawEndTag | K::BlockClose, _) => {
                    return Some(range(child.start, child.end));
                }
                (K::Icu, _) => {}
                _ => continue,
            }
            previous = Some(child.kind);
        }
        None
    }

    /// Adds a text unless the whitespace rules drop it. False if it is empty, and so no sibling of
    /// anything.
    fn text(
        &mut self,
        token: Child<'a>,
        previous: Option<SyntaxKind>,
        rest: &Cursor<'a>,
        scope: Scope<'a>,
    ) -> bool {
        let (mut start, end, escapes) = match token.kind {
            SyntaxKind::Text => (token.start, token.end, Escapes::EntitiesAndInterpolations),
            SyntaxKind::EscapableText => (token.start, token.end, Escapes::Entities),
            SyntaxKind::Cdata => {
                (token.start + "<![CDATA[".len(), token.end - "]]>".len(), Escapes::None)
            }
            _ => (token.start, token.end, Escapes::None),
        };
        if scope.drops_first_newline {
            let newline = ["\r\n", "\n", "\r"]
                .into_iter()
                .find(|newline| self.source[start..end].starts_with(newline));
            start += newline.map_or(0, str::len);
        }
        let written = &self.source[start..end];
        if written.is_empty() {
            return false;
        }
        let is_dropped = scope.spaces == Spaces::Collapsed && text::is_blank(written, escapes) && {
            let next =
                rest.clone().map(|child| child.kind).find(|&kind| kind != SyntaxKind::Declaration);
            // An ICU keeps the blanks beside it, except at the top level, where Angular does not
            // look at siblings.
            !scope.is_nested || (previous != Some(SyntaxKind::Icu) && next != Some(SyntaxKind::Icu))
        };
        let node = (!is_dropped).then(|| {
            let text = self.decoder.decode(written, start, escapes, scope.spaces);
            self.add(NodeKind::Text(text), range(start, end))
        });
        if scope.spaces == Spaces::Kept && (written.contains("&ngsp;") || written.contains(NGSP)) {
            self.dom.kept_ngsp.extend(node);
        }
        if scope.in_message {
            let pieces = self.decoder.pieces(written, start, escapes, scope.spaces);
            self.dom.written_texts.push(WrittenText { node, range: range(start, end), pieces });
        }
        true
    }

    #[inline]
    fn add(&mut self, kind: NodeKind, range: TextRange) -> NodeId {
        let id = NodeId::from_index(self.dom.nodes.len());
        self.dom.nodes.push(Node {
            kind,
            range,
            children: Span::default(),
            attributes: Span::default(),
        });
        self.siblings.push(id);
        id
    }

    /// Lowers the content of a node just added, and gives the token that closes it.
    #[inline]
    fn fill(&mut self, id: NodeId, cursor: Cursor<'a>, scope: Scope<'a>) -> Option<TextRange> {
        let first = self.siblings.len();
        let closer = self.content(cursor, scope);
        self.dom.nodes[id.index()].children = self.take_siblings(first);
        closer
    }

    #[inline]
    fn take_siblings(&mut self, first: usize) -> Span {
        let start = self.dom.children.len();
        self.dom.children.extend_from_slice(&self.siblings[first..]);
        self.siblings.truncate(first);
        Span::new(start, self.dom.children.len())
    }

    #[inline]
    fn written(&self, child: Child<'_>) -> &'a str {
        &self.source[child.start..child.end]
    }
}
