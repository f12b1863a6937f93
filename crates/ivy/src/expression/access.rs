//! Chains of members, keys and calls, with both meanings of `?.`.
//!
//! Where `?.` gives `null`, `a?.b.c` is written as `a == null ? null : a.b.c`. What is tested is
//! written twice, unless it holds a call, whose result is kept in a temporary.

use ngcast_binding_syntax::{
    Expr, ExprId, UnaryOp,
    builtin::{ANY, SAFE_NAVIGATION_MIGRATION},
};
use ngcast_diagnostics::Code as ErrorCode;
use smallvec::SmallVec;

use super::{Precedence, memoized::MOST_PIPE_VALUES};
use crate::{draft::Hole, emitter::Emitter};

/// Writing twice doubles with each level of nesting. Past this many bytes of it, every test uses a
/// temporary.
const MOST_REPEATED_BYTES: usize = 1 << 20;

/// What a chain starts from.
#[derive(Clone, Copy)]
enum Head {
    Expression(ExprId),
    Temporary(u32),
}

impl Emitter<'_> {
    pub(super) fn access(&mut self, id: ExprId, least: Precedence) {
        if let Some(argument) = self.builtin_argument(id, SAFE_NAVIGATION_MIGRATION) {
            let outer = std::mem::replace(&mut self.null_chaining, true);
            self.expression(argument, least);
            self.null_chaining = outer;
            return;
        }
        let mut links = SmallVec::<[ExprId; 8]>::new();
        let head = self.walk_chain(id, |link| links.push(link));
        links.reverse();
        if let Some(&first) = links.first() {
            self.check_builtin_call(first);
        }
        if self.null_chaining && links.iter().any(|&link| self.is_safe(link)) {
            self.parenthesized(least > Precedence::Assignment, |emitter| {
                emitter.null_chain(head, &links)
            });
        } else {
            self.chain(Head::Expression(head), &links);
        }
    }

    /// Reports a call of a built-in function that is still a call: one with a single argument
    /// stands for that.
    fn check_builtin_call(&mut self, link: ExprId) {
        if let Some((name @ (ANY | SAFE_NAVIGATION_MIGRATION), _)) = self.called_name(link) {
            let message = format!("`{name}` takes exactly one argument");
            self.refuse(
                ErrorCode::SYNTAX,
                self.template.exprs.range(link),
                message,
                &format!("write `{name}(value)`"),
            );
        }
    }

    /// Visits the links of a chain from the last to the first, and returns what it starts from.
    fn walk_chain(&self, mut id: ExprId, mut visit: impl FnMut(ExprId)) -> ExprId {
        loop {
            // Parentheses end a chain that gives `null`, but not one of JavaScript's.
            id =
                if self.null_chaining { self.without_casts(id) } else { self.without_wrappers(id) };
            id = match (&self.template[id], self.builtin_argument(id, SAFE_NAVIGATION_MIGRATION)) {
                (_, Some(argument)) if self.null_chaining => argument,
                (
                    &Expr::Member { receiver, .. }
                    | &Expr::Keyed { receiver, .. }
                    | &Expr::Call { callee: receiver, .. },
                    None,
                ) => {
                    visit(id);
                    receiver
                }
                _ => return id,
            };
        }
    }

    fn is_safe(&self, link: ExprId) -> bool {
        matches!(
            self.template[link],
            Expr::Member { safe: true, .. }
                | Expr::Keyed { safe: true, .. }
                | Expr::Call { safe: true, .. }
        )
    }

    pub(super) fn is_optional_chain(&self, id: ExprId) -> bool {
        let mut is_optional = false;
        self.walk_chain(id, |link| is_optional |= self.is_safe(link));
        is_optional
    }

    fn chain(&mut self, head: Head, links: &[ExprId]) {
        match head {
            Head::Expression(id) => self.expression(
                id,
                if links.is_empty() { Precedence::Equality } else { Precedence::Access },
            ),
            Head::Temporary(temporary) => self.read_temporary(temporary),
        }
        for &link in links {
            let is_optional = !self.null_chaining && self.is_safe(link);
            match &self.template[link] {
                Expr::Member { name, .. } => {
                    _ = self.push(if is_optional { "?." } else { "." }).push(name)
                }
                &Expr::Keyed { key, .. } => {
                    self.list(if is_optional { "?.[" } else { "[" }, &[key], "]")
                }
                Expr::Call { args, .. } => {
                    self.list(if is_optional { "?.(" } else { "(" }, args, ")")
                }
                _ => self.misplaced(link),
            }
        }
    }

    fn null_chain(&mut self, start: ExprId, links: &[ExprId]) {
        let (mut head, mut first, mut has_effects) =
            (Head::Expression(start), 0, self.has_effects(start));
        for (index, &link) in links.iter().enumerate() {
            if self.is_safe(link) {
                let (tested, before) = (&links[first..index], self.function.body.len());
                if has_effects || self.repeated_bytes > MOST_REPEATED_BYTES {
                    let temporary = self
                        .keep(has_effects.then_some(link), |emitter| emitter.chain(head, tested));
                    (head, first, has_effects) = (Head::Temporary(temporary), index, false);
                } else {
                    self.chain(head, tested);
                    self.repeated_bytes += self.function.body.len() - before;
                }
                self.push(" == null ? null : ");
            }
            has_effects |= self.link_has_effects(link);
        }
        self.chain(head, &links[first..]);
    }

    /// Writes `(temporary = value)`. When `owner` is written a second time, its temporary has the
    /// value already.
    fn keep(&mut self, owner: Option<ExprId>, write_value: impl FnOnce(&mut Self)) -> u32 {
        let known = owner.and_then(|owner| self.function.temporaries.of(owner));
        let temporary = known.unwrap_or_else(|| self.function.temporaries.add(owner));
        self.assign_temporary(temporary, |emitter| match known {
            Some(_) => emitter.read_temporary(temporary),
            None => write_value(emitter),
        });
        temporary
    }

    pub(crate) fn assign_temporary(&mut self, temporary: u32, write_value: impl FnOnce(&mut Self)) {
        self.push("(").hole(Hole::Temporary(temporary)).push(" = ");
        write_value(self);
        self.push(")");
        self.function.temporaries.assigned(temporary);
    }

    pub(crate) fn read_temporary(&mut self, temporary: u32) {
        self.function.body.hole(Hole::Temporary(temporary));
        self.function.temporaries.read(temporary);
    }

    /// Whether Angular takes an expression to be unfit for evaluating twice.
    fn has_effects(&self, id: ExprId) -> bool {
        let (mut is_optional, mut has_effects) = (false, false);
        let head = self.walk_chain(id, |link| {
            is_optional |= self.is_safe(link);
            has_effects = has_effects || self.link_has_effects(link);
        });
        // A chain that gives `null` keeps its own effects in temporaries.
        !is_optional && (has_effects || self.head_has_effects(head))
    }

    fn link_has_effects(&self, link: ExprId) -> bool {
        match self.template[link] {
            Expr::Keyed { key, .. } => self.has_effects(key),
            Expr::Call { .. } => true,
            _ => false,
        }
    }

    fn head_has_effects(&self, id: ExprId) -> bool {
        match &self.template[id] {
            Expr::Array(_) | Expr::Object(_) => !self.memoizes(),
            Expr::Pipe { args, .. } => args.len() < MOST_PIPE_VALUES,
            Expr::Unary { op: UnaryOp::Typeof | UnaryOp::Void, .. } => false,
            expr @ (Expr::Parenthesized(_)
            | Expr::Unary { .. }
            | Expr::Update { .. }
            | Expr::Binary { .. }
            | Expr::Assign { .. }
            | Expr::Conditional { .. }) => {
                let mut has_effects = false;
                expr.for_each_child(|child| has_effects = has_effects || self.has_effects(child));
                has_effects
            }
            _ => false,
        }
    }
}
