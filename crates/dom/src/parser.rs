//! Nests tokens into a green tree, by HTML's rules for end tags. It keeps its own stack, so depth
//! costs no recursion.

use ngcast_diagnostics::{Code, Diagnostic, Diagnostics, TextRange, limits::MAX_DEPTH, range};
use rowan::{GreenNode, GreenToken, NodeOrToken};
use rustc_hash::FxHashMap;

use crate::{
    ParseOptions, SyntaxKind,
    balance::{BLOCK, Balance},
    fault::Fault,
    lexer::Token,
    scan,
    tags::Tag,
};

/// From this many tokens on, equal ones are made once. That halves the tree of a huge template, and
/// would only slow a usual one.
const FEWEST_TOKENS_TO_SHARE: usize = 10_000;

/// Longer tokens seldom repeat.
const LONGEST_SHARED_TOKEN: usize = 24;

/// Builds the tree, or gives the one diagnostic for nesting that is too deep.
pub(crate) fn build_tree(
    source: &str,
    tokens: &[Token],
    options: &ParseOptions,
    unfinished: &mut Vec<TextRange>,
    diagnostics: &mut Diagnostics,
) -> Result<GreenNode, Diagnostic> {
    let mut parser = Parser {
        source,
        tokens,
        balance: None,
        unfinished,
        ignore_case: options.classic,
        diagnostics,
        open: Vec::with_capacity(16),
        children: Vec::with_capacity(tokens.len().min(64)),
        shared_tokens: FxHashMap::default(),
        last_start_tag: "",
        start: 0,
        end: 0,
    };
    for token in tokens {
        (parser.start, parser.end) = (parser.end, token.end as usize);
        parser.token(token.kind);
        if parser.open.len() > MAX_DEPTH {
            let message = format!(
                "elements, blocks and ICU messages nest deeper than the limit of {MAX_DEPTH} levels"
            );
            return Err(Diagnostic::error(Code::LIMIT, range(parser.start, parser.end), message)
                .with_hint("look for missing end tags, or move the inner part into a component"));
        }
    }
    Ok(parser.finish())
}

struct Parser<'a> {
    source: &'a str,
    tokens: &'a [Token],
    /// Counted when a broken token first needs it.
    balance: Option<Balance<'a>>,
    unfinished: &'a mut Vec<TextRange>,
    ignore_case: bool,
    diagnostics: &'a mut Diagnostics,
    open: Vec<Open<'a>>,
    /// The finished children of all open nodes.
    children: Vec<NodeOrToken<GreenNode, GreenToken>>,
    shared_tokens: FxHashMap<(SyntaxKind, &'a str), GreenToken>,
    last_start_tag: &'a str,
    /// Where the current token starts and ends.
    start: usize,
    end: usize,
}

#[derive(Clone, Copy)]
struct Open<'a> {
    container: Container<'a>,
    /// The namespace that elements inside it inherit.
    inherited_prefix: &'a str,
    first_child: usize,
    start: usize,
}

#[derive(Clone, Copy)]
enum Container<'a> {
    Element { tag: Tag<'a>, written: &'a str },
    Block(&'a str),
    Let,
    Icu,
    IcuCase,
}

impl<'a> Parser<'a> {
    #[inline]
    fn token(&mut self, kind: SyntaxKind) {
        use SyntaxKind as K;
        if let Some(Container::Icu) = self.top() {
            self.check_icu_goes_on(kind);
        }
        match kind {
            K::TagOpen => self.start_tag(),
            K::TagSelfClose => self.self_close(),
            K::BlockNoBody | K::LetEnd => self.close_with(kind),
            K::TagBroken => self.broken_opener(kind, self.last_start_tag),
            K::BlockBroken => self.broken_opener(kind, BLOCK),
            K::EndTagBroken => self.broken_end_tag(),
            K::EndTag => self.end_tag(kind, scan::end_tag_name(self.text())),
            K::RawEndTag => self.end_tag(kind, self.last_start_tag),
            K::Text | K::RawText | K::EscapableText | K::Cdata | K::Comment => {
                self.close_void();
                self.bump(kind);
            }
            K::BlockName => {
                self.close_void();
                self.open_with(
                    kind,
                    Container::Block(scan::block_name(self.text())),
                    self.inherited_prefix(),
                );
            }
            K::BlockClose => self.block_close(),
            K::LetKeyword => {
                self.close_void();
                self.open_with(kind, Container::Let, "");
            }
            // Angular leaves a void element open here, so `<br>{n, plural, ...}` puts the message
            // inside it.
            K::IcuOpen => self.open_with(kind, Container::Icu, ""),
            K::CaseValue if matches!(self.top(), Some(Container::Icu)) => {
                self.open_with(kind, Container::IcuCase, "")
            }
            K::CaseClose => self.case_close(),
            K::IcuClose if matches!(self.top(), Some(Container::Icu)) => self.close_with(kind),
            _ => self.bump(kind),
        }
    }

    fn start_tag(&mut self) {
        let written = &self.text()[1..];
        let tag = Tag::resolve(written, self.inherited_prefix());
        if matches!(self.top(), Some(Container::Element { tag: parent, .. }) if parent.is_closed_by(tag))
        {
            self.close();
        }
        self.last_start_tag = written;
        self.open_with(
            SyntaxKind::TagOpen,
            Container::Element { tag, written },
            tag.inherited_prefix(),
        );
    }

    /// A broken start tag or block head holds what follows only if something is there to close it.
    fn broken_opener(&mut self, kind: SyntaxKind, name: &str) {
        self.bump(kind);
        if !self.balance().take_closer(name) {
            self.close();
        }
    }

    /// `</di` ends the innermost element, if that is a `<div>` which nothing else closes.
    fn broken_end_tag(&mut self) {
        self.close_void();
        if let Some(Container::Element { written, .. }) = self.top()
            && written.starts_with(scan::end_tag_name(self.text()))
            && self.balance().take_opener(written)
        {
            self.close_with(SyntaxKind::EndTagBroken);
        } else {
            self.bump(SyntaxKind::Error);
        }
    }

    fn balance(&mut self) -> &mut Balance<'a> {
        self.balance.get_or_insert_with(|| Balance::of(self.source, self.tokens))
    }

    fn self_close(&mut self) {
        if let Some(&Open { container: Container::Element { tag, written }, start, .. }) =
            self.open.last()
            && !tag.can_self_close()
            && !self.unfinished.iter().any(|part| usize::from(part.start()) == start)
        {
            self.diagnostics
                .push(Fault::CannotSelfClose(written).at(start, start + 1 + written.len()));
        }
        self.close_with(SyntaxKind::TagSelfClose);
    }

    fn end_tag(&mut self, kind: SyntaxKind, name: &'a str) {
        if matches!(self.top(), Some(Container::Element { tag, written }) if written == name && !tag.is_void())
        {
            return self.close_with(kind);
        }
        let wanted = Tag::resolve(name, self.inherited_prefix());
        if wanted.is_void() {
            return self.reject(Fault::VoidEndTag(name));
        }
        let ignore_case = self.ignore_case;
        let found = self.find_open(|container| {
            matches!(container, Container::Element { tag, .. } if tag.prefix == wanted.prefix
                && (tag.local == wanted.local || ignore_case && tag.local.eq_ignore_ascii_case(wanted.local)))
        });
        match found {
            Some(depth) => self.close_down_to(depth, kind),
            None => self.reject(Fault::StrayEndTag(name)),
        }
    }

    fn block_close(&mut self) {
        match self.find_open(|container| matches!(container, Container::Block(_))) {
            Some(depth) => self.close_down_to(depth, SyntaxKind::BlockClose),
            None => self.reject(Fault::StrayBlockClose),
        }
    }

    /// The innermost open node that is `wanted`. Nothing inside an ICU case can close what is
    /// outside it.
    fn find_open(&self, wanted: impl Fn(Container<'a>) -> bool) -> Option<usize> {
        let stops = |open: &Open<'a>| {
            wanted(open.container) || matches!(open.container, Container::IcuCase)
        };
        self.open.iter().rposition(stops).filter(|&depth| wanted(self.open[depth].container))
    }

    /// Ends the node at `depth` with the current token, and before that all that is open inside it.
    fn close_down_to(&mut self, depth: usize, kind: SyntaxKind) {
        let closer = self.text();
        let skipped = self.open[depth + 1..].iter().rev().find_map(|open| match open.container {
            Container::Element { tag, .. } if tag.is_closed_by_parent() => None,
            Container::Element { written, .. } => {
                Some(Fault::SkipsOpen { closer, open: written, is_block: false })
            }
            Container::Block(name) => Some(Fault::SkipsOpen { closer, open: name, is_block: true }),
            _ => None,
        });
        if let Some(Fault::SkipsOpen { is_block: true, .. }) = skipped {
            self.excuse_blocks_after(self.open[depth].start);
        }
        self.diagnostics.extend(skipped.map(|fault| fault.at(self.start, self.end)));
        while self.open.len() > depth + 1 {
            self.close();
        }
        self.close_with(kind);
    }

    /// Between its cases, an ICU message holds nothing else.
    fn check_icu_goes_on(&mut self, kind: SyntaxKind) {
        use SyntaxKind as K;
        if !matches!(
            kind,
            K::IcuSwitch | K::IcuKind | K::Punctuation | K::CaseValue | K::IcuClose | K::Error
        ) {
            self.diagnostics.push(Fault::UnclosedIcu.at(self.start, self.end));
            self.close();
        }
    }

    fn case_close(&mut self) {
        match self.find_open(|container| matches!(container, Container::IcuCase)) {
            Some(depth) => {
                self.end_content(depth + 1);
                self.close_with(SyntaxKind::CaseClose);
            }
            None => self.bump(SyntaxKind::Error),
        }
    }

    /// Ends the content of a case or of the template. Elements may be left open there; blocks may
    /// not.
    fn end_content(&mut self, depth: usize) {
        let mut outermost = None;
        for open in &self.open[depth..] {
            if let Container::Block(name) = open.container {
                self.diagnostics
                    .push(Fault::UnclosedBlock(name).at(open.start, open.start + 1 + name.len()));
                outermost.get_or_insert(open.start);
            }
        }
        if let Some(start) = outermost {
            self.excuse_blocks_after(start);
        }
        while self.open.len() > depth {
            self.close();
        }
    }

    /// Without its `}`, `@if (a) { b @else { c }` has an `@else` in the wrong place too. This marks
    /// the `@` of each block since `start`, so that the missing brace is the one error.
    fn excuse_blocks_after(&mut self, start: usize) {
        if self.diagnostics.omitted() > 0 {
            return;
        }
        let first = self.tokens.partition_point(|token| token.end as usize <= start);
        let read = self.tokens[first..].windows(2).take_while(|it| it[1].end as usize <= self.end);
        let blocks = read.filter(|pair| pair[1].kind == SyntaxKind::BlockName);
        self.unfinished.extend(blocks.map(|pair| TextRange::empty(pair[0].end.into())));
    }

    fn finish(mut self) -> GreenNode {
        // What ran on to the end, such as a `<!--`, took the closers with it, and has its own
        // error.
        if self.tokens.last().is_some_and(|last| last.kind == SyntaxKind::Error) {
            while !self.open.is_empty() {
                self.close();
            }
        }
        if let Some(Container::Icu) = self.top() {
            self.diagnostics.push(Fault::UnclosedIcu.at(self.end, self.end));
        }
        self.end_content(0);
        GreenNode::new(SyntaxKind::Template.into(), self.children)
    }

    /// A void element stays open until the next token, as in Angular: that is why `<p><br><div>`
    /// does not end the `<p>`.
    #[inline]
    fn close_void(&mut self) {
        if matches!(self.top(), Some(Container::Element { tag, .. }) if tag.is_void()) {
            self.close();
        }
    }

    #[inline]
    fn top(&self) -> Option<Container<'a>> {
        self.open.last().map(|open| open.container)
    }

    fn inherited_prefix(&self) -> &'a str {
        self.open.last().map_or("", |open| open.inherited_prefix)
    }

    #[inline]
    fn text(&self) -> &'a str {
        &self.source[self.start..self.end]
    }

    #[inline]
    fn bump(&mut self, kind: SyntaxKind) {
        let text = self.text();
        let make = || GreenToken::new(kind.into(), text);
        let is_shared =
            self.tokens.len() >= FEWEST_TOKENS_TO_SHARE && text.len() <= LONGEST_SHARED_TOKEN;
        let token = if is_shared {
            self.shared_tokens.entry((kind, text)).or_insert_with(make).clone()
        } else {
            make()
        };
        self.children.push(token.into());
    }

    fn reject(&mut self, fault: Fault<'_>) {
        self.diagnostics.push(fault.at(self.start, self.end));
        self.bump(SyntaxKind::Error);
    }

    fn open_with(&mut self, kind: SyntaxKind, container: Container<'a>, inherited_prefix: &'a str) {
        self.open.push(Open {
            container,
            inherited_prefix,
            first_child: self.children.len(),
            start: self.start,
        });
        self.bump(kind);
    }

    fn close_with(&mut self, kind: SyntaxKind) {
        self.bump(kind);
        self.close();
    }

    fn close(&mut self) {
        let Some(open) = self.open.pop() else { return };
        let kind = match open.container {
            Container::Element { .. } => SyntaxKind::Element,
            Container::Block(_) => SyntaxKind::Block,
            Container::Let => SyntaxKind::Let,
            Container::Icu => SyntaxKind::Icu,
            Container::IcuCase => SyntaxKind::IcuCase,
        };
        let node = GreenNode::new(kind.into(), self.children.drain(open.first_child..));
        self.children.push(node.into());
    }
}

#[test]
fn a_tree_with_shared_tokens_has_its_text_and_its_kinds() {
    // The `b` is a text, a name and a parameter.
    let row = "<p b>b</p>@if (b) {b}";
    let kinds = |source: &str| {
        let (options, mut found) = (ParseOptions::default(), Diagnostics::default());
        let root = crate::SyntaxTree::parse(source, &options, &mut found).template();
        assert_eq!(root.syntax().to_string(), source);
        root.syntax().descendants_with_tokens().skip(1).map(|it| it.kind()).collect::<Vec<_>>()
    };
    let count = FEWEST_TOKENS_TO_SHARE / 4;
    assert!(kinds(&row.repeat(count)) == kinds(row).repeat(count));
}
