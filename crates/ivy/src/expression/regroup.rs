//! Where TypeScript's printer, and so `ngc`, leaves out the parentheses around a right operand.

use std::mem::{Discriminant, discriminant};

use ngcast_binding_syntax::{BinaryOp, Expr, ExprId, Literal};

use crate::emitter::Emitter;

impl Emitter<'_> {
    /// It does so in `a * (b * c)`, and in `1 + (2 + 3)` if all are numbers or all are strings.
    pub(super) fn typescript_regroups(&self, op: BinaryOp, left: ExprId, right: ExprId) -> bool {
        let repeats = || self.binary_parts(right).is_some_and(|(inner, ..)| inner == op);
        match op {
            BinaryOp::Multiply => repeats() && !self.starts_with_remainder(right),
            BinaryOp::Add => {
                repeats()
                    && self.sum_kind(right).is_some_and(|kind| self.sum_kind(left) == Some(kind))
            }
            _ => false,
        }
    }

    /// Regrouping `a * (b % c * d)` would change more than its rounding.
    fn starts_with_remainder(&self, product: ExprId) -> bool {
        let leftwards = std::iter::successors(self.binary_parts(product), |&(_, left, _)| {
            self.binary_parts(left)
        });
        let mut operators = leftwards.map(|(op, ..)| op);
        operators.find(|op| !matches!(op, BinaryOp::Multiply | BinaryOp::Divide))
            == Some(BinaryOp::Remainder)
    }

    /// The one kind of literal that all the terms of a sum are, if they are.
    fn sum_kind(&self, sum: ExprId) -> Option<Discriminant<Literal>> {
        let (mut pending, mut kind) = (vec![sum], None);
        while let Some(term) = pending.pop() {
            match &self.template[self.without_wrappers(term)] {
                &Expr::Binary { op: BinaryOp::Add, left, right } => pending.extend([left, right]),
                Expr::Literal(literal @ (Literal::Number(_) | Literal::String(_)))
                    if *kind.get_or_insert(discriminant(literal)) == discriminant(literal) => {}
                _ => return None,
            }
        }
        kind
    }

    fn binary_parts(&self, id: ExprId) -> Option<(BinaryOp, ExprId, ExprId)> {
        match self.template[self.without_wrappers(id)] {
            Expr::Binary { op, left, right } => Some((op, left, right)),
            _ => None,
        }
    }
}
