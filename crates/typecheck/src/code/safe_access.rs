//! `?.`, whose type depends on `strictSafeNavigationTypes` and on the version of Angular.

use ngcast_binding_syntax::{Expr, ExprId, Exprs};
use ngcast_diagnostics::TextRange;

use super::Generator;

/// What `?.` needs to know about an expression before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    /// Whether a `?.` is among its links.
    is_optional_chain: bool,
    /// Whether the lenient form takes it for `any`.
    is_untyped: bool,
}

pub(super) fn shapes(exprs: &Exprs) -> Vec<Shape> {
    let mut shapes: Vec<Shape> = Vec::with_capacity(exprs.len());
    for (_, expr) in exprs.iter() {
        let of = |id: ExprId| shapes.get(id.index()).copied().unwrap_or_default();
        let is_optional_chain = match *expr {
            Expr::Member { receiver: link, safe, .. }
            | Expr::Keyed { receiver: link, safe, .. }
            | Expr::Call { callee: link, safe, .. } => safe || of(link).is_optional_chain,
            Expr::NonNull(link) => of(link).is_optional_chain,
            _ => false,
        };
        let mut is_untyped = matches!(
            expr,
            Expr::Call { safe: false, .. } | Expr::Array(_) | Expr::Object(_) | Expr::Pipe { .. }
        );
        if let Expr::Unary { .. }
        | Expr::Binary { .. }
        | Expr::Conditional { .. }
        | Expr::NonNull(_)
        | Expr::Parenthesized(_) = expr
        {
            expr.for_each_child(|child| is_untyped |= of(child).is_untyped);
        }
        shapes.push(Shape { is_optional_chain, is_untyped });
    }
    shapes
}

impl Generator<'_> {
    /// Whether an expression is written with TypeScript's own `?.`, and no parentheses end the
    /// chain.
    pub(super) fn is_open_chain(&self, id: ExprId) -> bool {
        let options = self.input.options;
        options.safe_navigation_types
            && options.capabilities.native_optional_chaining()
            && self.shapes[id.index()].is_optional_chain
    }

    /// Whether a `.` or `[` after an expression is skipped along with it.
    pub(super) fn continues_chain(&self, id: ExprId) -> bool {
        self.input.options.capabilities.whole_optional_chains() && self.is_open_chain(id)
    }

    pub(super) fn safe_read(&mut self, id: ExprId) {
        let is_native = self.is_open_chain(id);
        match self.template[id] {
            Expr::Member { receiver, ref name, name_range, .. } => {
                let is_untyped = self.shapes[receiver.index()].is_untyped;
                let link = |g: &mut Self| {
                    g.after(if is_native { "" } else { "." }, |g| g.member(name, name_range))
                };
                self.safe_link(
                    is_untyped,
                    Some(name_range),
                    |g| g.nullable_operand(receiver, id),
                    link,
                );
            }
            Expr::Keyed { receiver, key, .. } => {
                let is_untyped = self.shapes[receiver.index()].is_untyped;
                let link = |g: &mut Self| g.between("[", |g| g.expr(key), "]");
                self.safe_link(is_untyped, None, |g| g.nullable_operand(receiver, id), link);
            }
            _ => {}
        }
    }

    /// `callee?.(args)` if `is_safe`, and otherwise the call in `a?.b(args)`.
    pub(super) fn safe_call(
        &mut self,
        call: ExprId,
        callee: ExprId,
        args: &[ExprId],
        is_safe: bool,
    ) {
        let is_untyped = !is_safe || self.shapes[callee.index()].is_untyped;
        let ends_chain = self.is_open_chain(call) && !self.continues_chain(call);
        let (open, close) = if ends_chain { ("(", ")") } else { ("", "") };
        let callee =
            |g: &mut Self| if is_safe { g.nullable_operand(callee, call) } else { g.expr(callee) };
        self.between(open, |g| g.safe_link(is_untyped, None, callee, |g| g.arguments(args)), close);
    }

    fn safe_link(
        &mut self,
        is_untyped: bool,
        range: Option<TextRange>,
        receiver: impl FnOnce(&mut Self),
        link: impl FnOnce(&mut Self),
    ) {
        let options = self.input.options;
        let [open, before, between, close] = match options.safe_navigation_types {
            true if options.capabilities.native_optional_chaining() => ["", "", "?.", ""],
            true => ["(0 as any ? ", "", "!", " : undefined)"],
            false if is_untyped => ["", "(", " as any)", ""],
            false => ["(", "", "!", " as any)"],
        };
        self.put(open);
        self.at(range, |g| {
            g.between(before, receiver, between);
            link(g);
        });
        self.put(close);
    }
}
