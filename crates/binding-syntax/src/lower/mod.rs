//! The green tree to the arena, in one walk that builds no red nodes.
//!
//! A node's children are lowered first. They leave their ids and tokens on stacks, from which the
//! node takes them.

mod literal;
mod microsyntax;

use std::ops::Range;

use ngcast_diagnostics::{MappedStr, SmolStr, TextRange};
use rowan::{GreenNodeData, NodeOrToken};

use crate::{
    Expr, ExprId, Exprs, Parameter, Property, PropertyKind, TemplatePart,
    fault::{Fault, Reporter},
    kind::SyntaxKind as K,
};

/// What finished children leave for their parent.
#[derive(Debug, Default)]
pub(crate) struct Stacks {
    ids: Vec<ExprId>,
    tokens: Vec<Leaf>,
    properties: Vec<Property>,
}

#[derive(Debug, Clone, Copy)]
struct Leaf {
    kind: K,
    start: usize,
    end: usize,
}

/// How high the stacks were when a node began.
#[derive(Clone, Copy)]
struct Base {
    ids: usize,
    tokens: usize,
    properties: usize,
}

pub(crate) struct Lowering<'a, 'r> {
    pub(crate) exprs: &'a mut Exprs,
    pub(crate) stacks: &'a mut Stacks,
    pub(crate) reporter: &'a mut Reporter<'r>,
}

impl Lowering<'_, '_> {
    /// The expression under a root, unless its text is blank.
    pub(crate) fn expression(&mut self, root: &GreenNodeData) -> Option<ExprId> {
        self.children(root, 0);
        self.stacks.tokens.clear();
        self.stacks.ids.pop()
    }

    #[inline]
    fn children(&mut self, node: &GreenNodeData, mut start: usize) {
        for child in node.children() {
            let (kind, end) = (K::from_raw(child.kind()), start + usize::from(child.text_len()));
            match child {
                NodeOrToken::Node(child) => self.node(child, kind, start..end),
                NodeOrToken::Token(_) if kind.is_trivia() => {}
                NodeOrToken::Token(_) => self.stacks.tokens.push(Leaf { kind, start, end }),
            }
            start = end;
        }
    }

    fn node(&mut self, node: &GreenNodeData, kind: K, at: Range<usize>) {
        let Stacks { ids, tokens, properties } = &*self.stacks;
        let base = Base { ids: ids.len(), tokens: tokens.len(), properties: properties.len() };
        if kind != K::Error {
            self.children(node, at.start);
        }
        self.finish(kind, base, at);
    }

    // Kept out of the recursion, so that the frames of a high tree stay small.
    #[inline(never)]
    fn finish(&mut self, kind: K, base: Base, at: Range<usize>) {
        if kind == K::Property {
            let property = self.property(base);
            self.stacks.properties.extend(property);
            self.stacks.ids.truncate(base.ids);
        } else {
            let expr = self.expr(kind, base, &at).unwrap_or(Expr::Empty);
            let id = self.exprs.alloc(expr, self.reporter.text.source_range(at.start, at.end));
            self.stacks.ids.truncate(base.ids);
            self.stacks.ids.push(id);
        }
        self.stacks.tokens.truncate(base.tokens);
    }

    /// None for an error, which has been reported.
    #[inline]
    fn expr(&mut self, kind: K, base: Base, at: &Range<usize>) -> Option<Expr> {
        let text = self.reporter.text;
        let (ids, tokens) = (&self.stacks.ids[base.ids..], &self.stacks.tokens[base.tokens..]);
        let safe = tokens.first().is_some_and(|first| first.kind == K::QuestionDot);
        Some(match (kind, ids, tokens) {
            (K::NameExpr, _, [name]) => Expr::Name(name.text(text).into()),
            (K::LiteralExpr, _, &[token]) => literal::literal(token, self.reporter)?,
            (K::ThisExpr, ..) => Expr::This,
            (K::MemberExpr, &[receiver], [_, name]) => Expr::Member {
                receiver,
                name: name.text(text).into(),
                name_range: name.range(text),
                safe,
            },
            (K::KeyedExpr, &[receiver, key], _) => Expr::Keyed { receiver, key, safe },
            (K::CallExpr, &[callee, ref args @ ..], [.., last]) => {
                let end = if last.kind == K::CloseParen { last.start } else { at.end };
                let args_range = text.source_range(tokens.get(usize::from(safe))?.end, end);
                Expr::Call { callee, args: args.into(), args_range, safe }
            }
            (K::NonNullExpr, &[operand], _) => Expr::NonNull(operand),
            (K::ParenExpr, &[inner], _) => Expr::Parenthesized(inner),
            (K::UnaryExpr, &[operand], [op]) => Expr::Unary { op: op.kind.unary_op()?, operand },
            (K::BinaryExpr, &[left, right], [op]) => {
                Expr::Binary { op: op.kind.binary_op()?, left, right }
            }
            (K::ConditionalExpr, &[condition, then, otherwise], _) => {
                Expr::Conditional { condition, then, otherwise }
            }
            (K::AssignExpr, &[target, value], [op]) => {
                Expr::Assign { op: op.kind.assign_op()?, target, value }
            }
            (K::UpdateExpr, &[target], &[op]) => self.update(target, op, at)?,
            (K::ArrayExpr, ..) => Expr::Array(ids.into()),
            (K::ObjectExpr, ..) => {
                Expr::Object(self.stacks.properties.drain(base.properties..).collect())
            }
            (K::SpreadExpr, &[operand], _) => Expr::Spread(operand),
            (K::TemplateExpr, ..) if tokens.len() > ids.len() => {
                let parts = tokens.iter().map(|&token| {
                    let inside = token.inside();
                    TemplatePart {
                        text: literal::decode(inside, self.reporter),
                        range: inside.range(text),
                    }
                });
                Expr::TemplateLiteral { parts: parts.collect(), expressions: ids.into() }
            }
            (K::TaggedTemplateExpr, &[tag, template], _) if self.exprs[template] != Expr::Empty => {
                Expr::TaggedTemplate { tag, template }
            }
            (K::ArrowExpr, &[body], _) => {
                let names = tokens.iter().filter(|token| token.kind == K::Ident);
                let params = names.map(|name| Parameter {
                    name: name.text(text).into(),
                    range: name.range(text),
                });
                Expr::Arrow { params: params.collect(), body }
            }
            (K::PipeExpr, &[input, ref args @ ..], [_, name, ..]) => Expr::Pipe {
                input,
                name: name.text(text).into(),
                name_range: name.range(text),
                args: args.into(),
            },
            (K::ChainExpr, ..) => Expr::Chain(ids.into()),
            _ => return None,
        })
    }

    fn update(&mut self, target: ExprId, op: Leaf, at: &Range<usize>) -> Option<Expr> {
        let fault = match self.exprs[self.exprs.unwrapped(target)] {
            Expr::Name(_) | Expr::Member { safe: false, .. } | Expr::Keyed { safe: false, .. } => {
                return Some(Expr::Update {
                    op: op.kind.update_op()?,
                    prefix: op.start == at.start,
                    target,
                });
            }
            Expr::Empty => return None,
            Expr::Member { .. } | Expr::Keyed { .. } => Fault::SafeTarget,
            _ => Fault::BadTarget,
        };
        self.reporter.report(fault, at.clone());
        None
    }

    fn property(&mut self, base: Base) -> Option<Property> {
        let text = self.reporter.text;
        let value = self.stacks.ids.get(base.ids).copied();
        let Some(&key) = self.stacks.tokens.get(base.tokens) else {
            let value = value?;
            let key_range = TextRange::at(self.exprs.range(value).start(), 3.into());
            return Some(Property {
                kind: PropertyKind::Spread,
                key: SmolStr::default(),
                key_range,
                value,
            });
        };
        let (name, key_range) = (self.word_or_string(key), key.range(text));
        let (kind, value) = match value {
            Some(value) if key.kind.is_quoted() => (PropertyKind::Quoted, value),
            Some(value) => (PropertyKind::Plain, value),
            None => {
                (PropertyKind::Shorthand, self.exprs.alloc(Expr::Name(name.clone()), key_range))
            }
        };
        Some(Property { kind, key: name, key_range, value })
    }

    fn word_or_string(&mut self, token: Leaf) -> SmolStr {
        if token.kind.is_quoted() {
            literal::decode(token.inside(), self.reporter)
        } else {
            token.text(self.reporter.text).into()
        }
    }
}

impl Leaf {
    #[inline]
    fn text(self, text: MappedStr<'_>) -> &str {
        &text.text()[self.start..self.end]
    }

    #[inline]
    fn range(self, text: MappedStr<'_>) -> TextRange {
        text.source_range(self.start, self.end)
    }

    /// A string or a piece of a template literal, without its delimiters.
    fn inside(self) -> Self {
        let closer =
            if matches!(self.kind, K::TemplateHead | K::TemplateMiddle) { "${".len() } else { 1 };
        Self { start: self.start + 1, end: self.end - closer, ..self }
    }
}
