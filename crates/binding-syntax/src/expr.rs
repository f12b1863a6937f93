//! The expression arena: what every later stage reads.

use std::ops::{Index, IndexMut};

use ngcast_diagnostics::{SmolStr, TextRange};
use thin_vec::ThinVec;

use crate::{AssignOp, BinaryOp, UnaryOp, UpdateOp};

/// The expressions of one template.
///
/// Children are allocated before their parent, so one parse fills a contiguous run of ids that ends
/// with its root. No parsed tree is higher than [`MAX_HEIGHT`](crate::MAX_HEIGHT).
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Exprs {
    nodes: Vec<(Expr, TextRange)>,
}

impl Exprs {
    /// An empty arena with room for `count` expressions.
    pub fn with_capacity(count: usize) -> Self {
        Self { nodes: Vec::with_capacity(count) }
    }

    /// Adds an expression whose children are already here.
    #[inline]
    pub fn alloc(&mut self, expr: Expr, range: TextRange) -> ExprId {
        let id = ExprId::from_index(self.nodes.len());
        self.nodes.push((expr, range));
        id
    }

    /// Where an expression stands in the template's source.
    #[inline]
    pub fn range(&self, id: ExprId) -> TextRange {
        self.nodes[id.index()].1
    }

    /// How many expressions there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Every expression, children before their parent.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (ExprId, &Expr)> + ExactSizeIterator {
        self.nodes.iter().enumerate().map(|(index, (expr, _))| (ExprId::from_index(index), expr))
    }

    /// Visits the direct children of an expression in source order.
    #[inline]
    pub fn for_each_child(&self, id: ExprId, visit: impl FnMut(ExprId)) {
        self[id].for_each_child(visit);
    }

    /// The expression inside any parentheses and `!` assertions, neither of which changes a value.
    pub fn unwrapped(&self, mut id: ExprId) -> ExprId {
        while let Expr::Parenthesized(inner) | Expr::NonNull(inner) = self[id] {
            id = inner;
        }
        id
    }
}

impl Index<ExprId> for Exprs {
    type Output = Expr;

    #[inline]
    fn index(&self, id: ExprId) -> &Expr {
        &self.nodes[id.index()].0
    }
}

impl IndexMut<ExprId> for Exprs {
    #[inline]
    fn index_mut(&mut self, id: ExprId) -> &mut Expr {
        &mut self.nodes[id.index()].0
    }
}

/// The place of an expression in its [`Exprs`]. Ids are dense, so a side table can be a vector.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ExprId(u32);

impl ExprId {
    /// The id at a place. The size limits keep every real one within 32 bits.
    #[inline]
    pub fn from_index(index: usize) -> Self {
        Self(u32::try_from(index).unwrap_or(u32::MAX))
    }

    /// Its place.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One node of an expression.
#[derive(Debug, Clone, PartialEq)]
#[expect(missing_docs, reason = "each variant's example names its fields")]
pub enum Expr {
    /// Nothing was written, or what was written has been reported as an error.
    Empty,
    /// `null`, `undefined`, `true`, `1`, `'a'`.
    Literal(Literal),
    /// `/body/flags`.
    Regex { body: SmolStr, flags: Box<str> },
    /// `name`: an arrow parameter, a template variable or a member of the component.
    Name(SmolStr),
    /// `this`.
    This,
    /// `receiver.name`, or `receiver?.name` when `safe`. In the faulty `receiver.` the name is
    /// empty.
    Member { receiver: ExprId, name: SmolStr, name_range: TextRange, safe: bool },
    /// `receiver[key]`, or `receiver?.[key]` when `safe`.
    Keyed { receiver: ExprId, key: ExprId, safe: bool },
    /// `callee(args)`, or `callee?.(args)` when `safe`. `args_range` is what stands between the
    /// parentheses.
    Call { callee: ExprId, args: ThinVec<ExprId>, args_range: TextRange, safe: bool },
    /// `operand!`.
    NonNull(ExprId),
    /// `(inner)`.
    Parenthesized(ExprId),
    /// `op operand`.
    Unary { op: UnaryOp, operand: ExprId },
    /// `left op right`.
    Binary { op: BinaryOp, left: ExprId, right: ExprId },
    /// `condition ? then : otherwise`.
    Conditional { condition: ExprId, then: ExprId, otherwise: ExprId },
    /// `target op value`. The target is a `Name`, or a `Member` or `Keyed` that is not `safe`.
    Assign { op: AssignOp, target: ExprId, value: ExprId },
    /// `++target` when `prefix`, else `target++`. Once [unwrapped](Exprs::unwrapped), the target is
    /// as for `Assign`.
    Update { op: UpdateOp, prefix: bool, target: ExprId },
    /// `[a, ...b]`.
    Array(Box<[ExprId]>),
    /// `{a: 1, 'b': 2, c, ...d}`.
    Object(Box<[Property]>),
    /// `...operand`, in an array, an object or a call.
    Spread(ExprId),
    /// `` `a${b}c` ``, with one more part than expressions.
    TemplateLiteral { parts: Box<[TemplatePart]>, expressions: Box<[ExprId]> },
    /// `` tag`a${b}c` ``, where `template` is a `TemplateLiteral`.
    TaggedTemplate { tag: ExprId, template: ExprId },
    /// `(params) => body`.
    Arrow { params: Box<[Parameter]>, body: ExprId },
    /// `input | name:arg:arg`. In the faulty `input |` the name is empty.
    Pipe { input: ExprId, name: SmolStr, name_range: TextRange, args: ThinVec<ExprId> },
    /// `a; b`, the two or more statements of an action.
    Chain(Box<[ExprId]>),
    /// `a{{b}}c`, with one more string than expressions.
    Interpolation { strings: Box<[SmolStr]>, expressions: Box<[ExprId]> },
}

impl Expr {
    /// The `value` of an interpolation that is `{{value}}` with no text around it.
    #[inline]
    pub fn sole_value(&self) -> Option<ExprId> {
        let Self::Interpolation { strings, expressions } = self else { return None };
        match (&**strings, &**expressions) {
            ([before, after], &[value]) if before.is_empty() && after.is_empty() => Some(value),
            _ => None,
        }
    }

    /// Visits the direct children in source order.
    #[inline]
    pub fn for_each_child(&self, mut visit: impl FnMut(ExprId)) {
        match self {
            Self::Empty | Self::Literal(_) | Self::Regex { .. } | Self::Name(_) | Self::This => {}
            Self::Member { receiver: only, .. }
            | Self::NonNull(only)
            | Self::Parenthesized(only)
            | Self::Unary { operand: only, .. }
            | Self::Update { target: only, .. }
            | Self::Spread(only)
            | Self::Arrow { body: only, .. } => visit(*only),
            Self::Keyed { receiver: first, key: second, .. }
            | Self::Binary { left: first, right: second, .. }
            | Self::Assign { target: first, value: second, .. }
            | Self::TaggedTemplate { tag: first, template: second } => {
                [*first, *second].into_iter().for_each(visit)
            }
            Self::Conditional { condition, then, otherwise } => {
                [*condition, *then, *otherwise].into_iter().for_each(visit);
            }
            Self::Call { callee: first, args, .. } | Self::Pipe { input: first, args, .. } => {
                visit(*first);
                args.iter().copied().for_each(visit);
            }
            Self::Array(items)
            | Self::Chain(items)
            | Self::TemplateLiteral { expressions: items, .. }
            | Self::Interpolation { expressions: items, .. } => {
                items.iter().copied().for_each(visit)
            }
            Self::Object(properties) => {
                properties.iter().for_each(|property| visit(property.value))
            }
        }
    }
}

/// A constant.
#[derive(Debug, Clone, PartialEq)]
pub enum Literal {
    /// `null`.
    Null,
    /// `undefined`.
    Undefined,
    /// `true` or `false`.
    Bool(bool),
    /// Never negative or NaN; `1e999` is infinite.
    Number(f64),
    /// With its escapes decoded.
    String(SmolStr),
}

/// One entry of an object literal.
#[derive(Debug, Clone, PartialEq)]
pub struct Property {
    /// How it is written.
    pub kind: PropertyKind,
    /// The key, without quotes; empty for a spread.
    pub key: SmolStr,
    /// Where the key, or the `...`, stands.
    pub key_range: TextRange,
    /// An [`Expr::Name`] for a shorthand and an [`Expr::Spread`] for a spread.
    pub value: ExprId,
}

/// How an entry of an object literal is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum PropertyKind {
    /// `a: 1`.
    Plain,
    /// `'a': 1`.
    Quoted,
    /// `a`.
    Shorthand,
    /// `...a`.
    Spread,
}

/// The text between two substitutions of a template literal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TemplatePart {
    /// With its escapes decoded.
    pub text: SmolStr,
    /// Where it stands, without backticks and braces.
    pub range: TextRange,
}

/// A parameter of an arrow function.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Parameter {
    /// Its name.
    pub name: SmolStr,
    /// Where it stands.
    pub range: TextRange,
}
