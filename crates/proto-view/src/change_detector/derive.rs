//! Turns mementos and their expressions into records.

use ngcast_binding_syntax::{BinaryOp, Expr, ExprId, builtin};

use super::{InputSource, Memento, Operation, ProtoRecord, Test};
use crate::{Block, BlockKind, Ids, Meaning, NodeKind, Template, TriggerKind, ViewKind};

pub(super) fn of_mementos(template: &Template, mementos: &[Memento]) -> Vec<ProtoRecord> {
    const USUAL_RECORDS_PER_BINDING: usize = 5;
    let mut recorder = Recorder::new(template, mementos.len() * USUAL_RECORDS_PER_BINDING);
    for (place, &memento) in (0..).zip(mementos) {
        let operands = recorder.memento(memento, place);
        recorder.add(Operation::Report(place), operands, None);
    }
    recorder.records
}

pub(super) fn of_expression(template: &Template, expr: ExprId) -> Vec<ProtoRecord> {
    let mut recorder = Recorder::new(template, 0);
    recorder.value(expr);
    recorder.records
}

struct Recorder<'a> {
    template: &'a Template,
    records: Vec<ProtoRecord>,
    /// The `?.`s of the chains that have not ended yet.
    open_skips: Vec<u32>,
    /// Whether this is inside `$safeNavigationMigration()`.
    skips_to_null: bool,
}

impl<'a> Recorder<'a> {
    fn new(template: &'a Template, capacity: usize) -> Self {
        Self {
            template,
            records: Vec::with_capacity(capacity),
            open_skips: Vec::new(),
            skips_to_null: false,
        }
    }

    fn next_place(&self) -> u32 {
        self.records.len() as u32
    }

    #[inline]
    fn add(&mut self, op: Operation, operands: Ids<u32>, expr: Option<ExprId>) -> u32 {
        self.records.push(ProtoRecord { op, operands, expr });
        self.next_place() - 1
    }

    fn record(&mut self, op: Operation, operands: &[u32], expr: ExprId) -> u32 {
        self.add(op, Ids::from_slice(operands), Some(expr))
    }

    /// A jump that goes nowhere until it is landed.
    fn jump(&mut self, test: Test, operands: &[u32], expr: ExprId) -> u32 {
        self.record(Operation::Jump(test, 0), operands, expr)
    }

    /// Points a jump at the record that is added next.
    fn land(&mut self, jump: u32) {
        let next = self.next_place();
        if let Operation::Jump(_, to) = &mut self.records[jump as usize].op {
            *to = next;
        }
    }

    fn memento(&mut self, memento: Memento, place: u32) -> Ids<u32> {
        let template = self.template;
        let mut value = match memento {
            Memento::Directive { source: InputSource::Literal(_), .. } => {
                Some(self.add(Operation::Attribute(place), Ids::new(), None))
            }
            Memento::Block(node) | Memento::Icu(node) => {
                return match &template[node].kind {
                    NodeKind::Block(block) => self.block(block),
                    NodeKind::Icu(icu) => {
                        icu.parts.iter().map(|part| self.value(part.expr)).collect()
                    }
                    _ => Ids::new(),
                };
            }
            _ => memento.expr(template).map(|expr| self.value(expr)),
        };
        if let Memento::Directive { directive, input, .. } = memento {
            for pipe in 0..template[directive].inputs[input as usize].pipes.len() as u32 {
                value = Some(self.add(
                    Operation::InputPipe(place, pipe),
                    value.into_iter().collect(),
                    None,
                ));
            }
        }
        value.into_iter().collect()
    }

    fn block(&mut self, block: &Block) -> Ids<u32> {
        let template = self.template;
        let kinds = block.views.iter().map(|&view| &template[view].kind);
        match &block.kind {
            BlockKind::If => {
                let conditions = kinds.filter_map(|kind| match kind {
                    ViewKind::If { condition } => Some(*condition),
                    _ => None,
                });
                self.until_first(None, conditions)
            }
            BlockKind::Switch { value, .. } => {
                let labels = kinds.flat_map(|kind| match kind {
                    ViewKind::Case { labels } => labels.as_slice(),
                    _ => &[],
                });
                let value = self.value(*value);
                self.until_first(Some(value), labels.filter_map(|label| label.value))
            }
            BlockKind::For { items } => Ids::from_slice(&[self.value(*items)]),
            BlockKind::Defer(defer) => (defer.triggers.iter())
                .filter_map(|trigger| match trigger.kind {
                    TriggerKind::When(condition) => Some(self.value(condition)),
                    _ => None,
                })
                .collect(),
            BlockKind::Boundary => Ids::new(),
        }
    }

    /// Evaluates candidates up to the first that equals `subject` or, without one, is true.
    fn until_first(
        &mut self,
        subject: Option<u32>,
        candidates: impl Iterator<Item = ExprId>,
    ) -> Ids<u32> {
        let (mut operands, mut jumps) = (Ids::from_iter(subject), Ids::new());
        let mut candidates = candidates.peekable();
        while let Some(expr) = candidates.next() {
            let candidate = self.value(expr);
            operands.push(candidate);
            jumps.extend(candidates.peek().map(|_| match subject {
                Some(subject) => self.jump(Test::Equal, &[subject, candidate], expr),
                None => self.jump(Test::Truthy, &[candidate], expr),
            }));
        }
        jumps.into_iter().for_each(|jump| self.land(jump));
        operands
    }

    /// Adds the records of a whole expression and gives the place of its result, which is the last.
    fn value(&mut self, id: ExprId) -> u32 {
        let outer_skips = self.open_skips.len();
        let last = self.link(id, Operation::Property);
        while self.open_skips.len() > outer_skips
            && let Some(skip) = self.open_skips.pop()
        {
            self.records[skip as usize].op = Operation::SkipChain(last, self.skips_to_null);
        }
        last
    }

    /// Adds an expression that may go on as a chain. `read` is how a final member is read.
    fn link(&mut self, id: ExprId, read: Operation) -> u32 {
        match self.template[id] {
            Expr::NonNull(inner) => self.link(inner, read),
            Expr::Name(_) => self.name(id, read),
            Expr::Member { receiver, safe, .. } => {
                let receiver = self.receiver(receiver, Operation::Property, safe);
                self.record(read, &[receiver], id)
            }
            Expr::Keyed { receiver, key, safe } => {
                let operands =
                    [self.receiver(receiver, Operation::Property, safe), self.value(key)];
                self.record(Operation::Keyed, &operands, id)
            }
            Expr::Call { callee, ref args, safe, .. } => self.call(id, callee, args, safe),
            Expr::Parenthesized(inner) => self.value(inner),
            Expr::Binary { op, left, right } => {
                self.binary(id, Operation::Binary(op), Some(op), left, right)
            }
            Expr::Assign { op, target, value } => {
                self.binary(id, Operation::Assign(op), op.binary(), target, value)
            }
            Expr::Conditional { condition, then, otherwise } => {
                self.conditional(id, condition, then, otherwise)
            }
            _ => self.eager(id),
        }
    }

    fn receiver(&mut self, id: ExprId, read: Operation, safe: bool) -> u32 {
        let receiver = self.link(id, read);
        if safe {
            let skip = self.record(Operation::SkipChain(0, false), &[receiver], id);
            self.open_skips.push(skip);
        }
        receiver
    }

    fn name(&mut self, id: ExprId, read: Operation) -> u32 {
        let op = match self.template.meaning(id) {
            Meaning::Member if read == Operation::Method => {
                let this = self.record(Operation::This, &[], id);
                return self.record(read, &[this], id);
            }
            Meaning::Member => Operation::Member,
            Meaning::Variable(variable) => Operation::Variable(variable),
            Meaning::Event => Operation::Event,
            Meaning::Parameter { arrow, index } => Operation::Parameter(arrow, index),
        };
        self.record(op, &[], id)
    }

    fn call(&mut self, id: ExprId, callee: ExprId, args: &[ExprId], safe: bool) -> u32 {
        if let (Expr::Name(name), Meaning::Member, &[only], false) =
            (&self.template[callee], self.template.meaning(callee), args, safe)
        {
            if name == builtin::ANY {
                return self.link(only, Operation::Property);
            }
            if name == builtin::SAFE_NAVIGATION_MIGRATION {
                let outer = std::mem::replace(&mut self.skips_to_null, true);
                let result = self.value(only);
                self.skips_to_null = outer;
                return result;
            }
        }
        let mut operands = Ids::from_slice(&[self.receiver(callee, Operation::Method, safe)]);
        args.iter().for_each(|&arg| operands.push(self.value(arg)));
        self.add(Operation::Call, operands, Some(id))
    }

    fn binary(
        &mut self,
        id: ExprId,
        op: Operation,
        combining: Option<BinaryOp>,
        left: ExprId,
        right: ExprId,
    ) -> u32 {
        let left = self.value(left);
        let jump = match combining {
            Some(BinaryOp::And) => Some(self.jump(Test::Falsy, &[left], id)),
            Some(BinaryOp::Or) => Some(self.jump(Test::Truthy, &[left], id)),
            Some(BinaryOp::Nullish) => Some(self.jump(Test::Present, &[left], id)),
            _ => None,
        };
        let right = self.value(right);
        jump.into_iter().for_each(|jump| self.land(jump));
        self.record(op, &[left, right], id)
    }

    fn conditional(
        &mut self,
        id: ExprId,
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    ) -> u32 {
        let condition = self.value(condition);
        let past_then = self.jump(Test::Falsy, &[condition], id);
        let then = self.value(then);
        let past_otherwise = self.jump(Test::Always, &[], id);
        self.land(past_then);
        let otherwise = self.value(otherwise);
        self.land(past_otherwise);
        self.record(Operation::Conditional, &[condition, then, otherwise], id)
    }

    /// Adds a node that evaluates all of its children.
    fn eager(&mut self, id: ExprId) -> u32 {
        let template = self.template;
        let mut operands = Ids::new();
        let (op, parent) = match template[id] {
            Expr::Arrow { .. } => return self.record(Operation::Arrow, &[], id),
            Expr::TaggedTemplate { tag, template } => {
                operands.push(self.value(tag));
                (Operation::TaggedTemplate, template)
            }
            Expr::This => (Operation::This, id),
            Expr::Unary { op, .. } => (Operation::Unary(op), id),
            Expr::Update { op, prefix, .. } => (Operation::Update(op, prefix), id),
            Expr::Array(_) => (Operation::Array, id),
            Expr::Object(_) => (Operation::Object, id),
            Expr::Spread(_) => (Operation::Spread, id),
            Expr::TemplateLiteral { .. } => (Operation::Concatenate, id),
            Expr::Pipe { .. } => (Operation::Pipe, id),
            Expr::Chain(_) => (Operation::Chain, id),
            Expr::Interpolation { .. } => (Operation::Interpolate, id),
            _ => (Operation::Const, id),
        };
        template.exprs.for_each_child(parent, |child| operands.push(self.value(child)));
        self.add(op, operands, Some(id))
    }
}
