//! Expressions as TypeScript.
//!
//! An error is shown at the innermost range that its first token was written with. An operand
//! stands in parentheses that belong to its parent, so that an error about the operand's type is
//! shown at the operation. The parentheses also decide some codes: a null `(a)` is TS2531 where a
//! null `a` is TS18047, and an uncalled `(this).f` in a condition is TS2774 even if the body calls
//! it.

use std::sync::Arc;

use ngcast_binding_syntax::{
    BinaryOp, Expr, ExprId, Literal, Property, PropertyKind, TemplatePart, UnaryOp, builtin,
};
use ngcast_diagnostics::TextRange;
use ngcast_proto_view::Meaning;

use super::{Generator, Role};

impl Generator<'_> {
    pub(super) fn expr(&mut self, id: ExprId) {
        let range = self.has_range(id).then(|| self.template.exprs.range(id));
        self.at(range, |g| g.bare(id));
    }

    pub(super) fn operand(&mut self, id: ExprId) {
        self.put("(");
        if self.is_plain_read(id) {
            self.callee(id)
        } else {
            self.expr(id)
        }
        self.put(")");
    }

    /// The same as [`Self::expr`], but a plain read has no parentheses, so that a method keeps its
    /// receiver.
    pub(super) fn callee(&mut self, id: ExprId) {
        match &self.template[id] {
            Expr::Name(name) if self.is_plain_read(id) => {
                let range = self.template.exprs.range(id);
                self.at(range, |g| g.after("(this).", |g| g.member(name, range)));
            }
            Expr::Member { receiver, name, name_range, safe: false } => self.at(*name_range, |g| {
                g.receiver(*receiver);
                g.after(".", |g| g.member(name, *name_range));
            }),
            _ => self.expr(id),
        }
    }

    /// Where an error is shown that belongs to whatever ends with this expression.
    pub(super) fn trailing_range(&self, id: ExprId) -> Option<TextRange> {
        match self.template[id] {
            Expr::Member { name_range, safe, .. }
                if self.is_open_chain(id) && (safe || self.continues_chain(id)) =>
            {
                Some(name_range)
            }
            Expr::Arrow { body, .. } => self.trailing_range(body),
            _ => self.has_range(id).then(|| self.template.exprs.range(id)),
        }
    }

    fn has_range(&self, id: ExprId) -> bool {
        !matches!(
            self.template[id],
            Expr::This
                | Expr::Regex { .. }
                | Expr::Parenthesized(_)
                | Expr::TemplateLiteral { .. }
                | Expr::TaggedTemplate { .. }
                | Expr::Arrow { .. }
                | Expr::Interpolation { .. }
        )
    }

    fn is_plain_read(&self, id: ExprId) -> bool {
        match self.template[id] {
            Expr::Name(_) => self.template.meaning(id) == Meaning::Member,
            Expr::Member { safe, .. } => !safe,
            _ => false,
        }
    }

    fn receiver(&mut self, id: ExprId) {
        if self.continues_chain(id) { self.expr(id) } else { self.operand(id) }
    }

    fn bare(&mut self, id: ExprId) {
        match &self.template[id] {
            Expr::Member { safe: true, .. } | Expr::Keyed { safe: true, .. } => self.safe_read(id),
            Expr::Member { .. } if self.continues_chain(id) => self.callee(id),
            Expr::Member { .. } => self.operand(id),
            Expr::Name(name) => self.name(id, name),
            Expr::Keyed { receiver, key, .. } => {
                self.receiver(*receiver);
                self.between("[", |g| g.expr(*key), "]");
            }
            Expr::Call { callee, args, safe, .. } => self.call(id, *callee, args, *safe),
            Expr::Pipe { input, name, name_range, args } => {
                self.pipe(name, *name_range, *input, args)
            }
            Expr::Assign { target, value, op } => self.assignment(*target, op.as_str(), *value),
            Expr::Update { op, prefix, target } => self.update(*target, op.as_str(), *prefix),
            Expr::Binary { op, left, right } => self.binary(id, *op, *left, *right),
            Expr::Unary { op: op @ (UnaryOp::Plus | UnaryOp::Minus), operand } => {
                self.put("(");
                self.between(op.as_str(), |g| g.expr(*operand), ")");
            }
            Expr::Unary { op, operand } => self.after(op.as_str(), |g| g.operand(*operand)),
            Expr::Conditional { condition, then, otherwise } => {
                self.between("(", |g| g.expr(*condition), " ? ");
                self.expr(*then);
                self.between(" : ", |g| g.operand(*otherwise), ")");
            }
            Expr::NonNull(operand) => self.before(|g| g.operand(*operand), "!"),
            Expr::Spread(operand) => self.after("...", |g| g.operand(*operand)),
            Expr::Parenthesized(inner) => self.between("(", |g| g.expr(*inner), ")"),
            Expr::Chain(statements) => self.between("(", |g| g.list(statements), ")"),
            Expr::Interpolation { expressions, .. } => {
                self.put("\"\"");
                expressions.iter().for_each(|&part| self.after("+", |g| g.operand(part)));
            }
            Expr::Arrow { params, body } => self.at(self.trailing_range(*body), |g| {
                g.put("(");
                g.separated((0..).zip(params), ",", |g, (index, param)| {
                    let role = Role::Parameter { arrow: id, index };
                    g.at(param.range, |g| g.parameter(&param.name, param.range, role));
                });
                g.after(")=>", |g| g.expr(*body));
            }),
            _ => self.literal(id),
        }
    }

    fn literal(&mut self, id: ExprId) {
        let keeps_type = self.input.options.literal_types;
        let range = self.template.exprs.range(id);
        match &self.template[id] {
            Expr::This => self.marked(range, Role::This, |g| g.put("this")),
            Expr::Literal(Literal::Null) => self.put("null"),
            Expr::Literal(Literal::Bool(value)) => self.show(value),
            Expr::Literal(Literal::Number(value)) if value.is_finite() => self.show(value),
            Expr::Literal(Literal::Number(_)) => self.put("1e999"),
            Expr::Literal(Literal::String(text)) => {
                self.marked(range, Role::String, |g| g.string(text))
            }
            Expr::Regex { body, flags } => self.show(format_args!("(/{body}/{flags})")),
            Expr::Array(items) if keeps_type => self.between("[", |g| g.list(items), "]"),
            Expr::Array(items) => self.between("([", |g| g.list(items), "] as any)"),
            Expr::Object(properties) => {
                let close = if keeps_type { "})" } else { "} as any)" };
                self.between("({", |g| g.separated(properties, ",", Self::object_entry), close);
            }
            Expr::TemplateLiteral { parts, expressions } => {
                self.template_literal(parts, expressions)
            }
            Expr::TaggedTemplate { tag, template } => {
                [*tag, *template].into_iter().for_each(|part| self.expr(part))
            }
            Expr::Empty if self.template.is_broken_at(range.start()) => self.any(),
            _ => self.put("undefined"),
        }
    }

    fn object_entry(&mut self, property: &Property) {
        if property.kind != PropertyKind::Spread {
            let at_key = self.input.options.capabilities.errors_at_object_keys();
            let range =
                if at_key { Some(property.key_range) } else { self.trailing_range(property.value) };
            self.at(range, |g| {
                g.marked(property.key_range, Role::Key, |g| g.string(&property.key))
            });
            self.put(":");
            self.object_value = range.map(|range| (property.value, range));
        }
        self.expr(property.value);
    }

    fn template_literal(&mut self, parts: &[TemplatePart], expressions: &[ExprId]) {
        self.put("`");
        for (index, part) in parts.iter().enumerate() {
            self.put(&part.text.replace('\\', "\\\\").replace('`', "\\`").replace("${", "$\\{"));
            if let Some(&expression) = expressions.get(index) {
                self.between("${", |g| g.expr(expression), "}");
            }
        }
        self.put("`");
    }

    fn list(&mut self, items: &[ExprId]) {
        self.separated(items, ",", |g, &item| g.expr(item));
    }

    fn name(&mut self, id: ExprId, name: &str) {
        let range = self.template.exprs.range(id);
        match self.template.meaning(id) {
            Meaning::Member => self.operand(id),
            Meaning::Event => self.marked(range, Role::Event, |g| g.put("$event")),
            Meaning::Parameter { arrow, index } => {
                self.parameter(name, range, Role::Parameter { arrow, index })
            }
            Meaning::Variable(_)
                if !self.is_for_navigation
                    && self.view.is_some_and(|view| self.input.reads_too_early(id, view)) =>
            {
                self.any()
            }
            Meaning::Variable(variable) => {
                self.marked(range, Role::Variable(variable), |g| g.variable(variable))
            }
        }
    }

    /// The `$` keeps a parameter apart from reserved words and from the code's own names.
    fn parameter(&mut self, name: &str, range: TextRange, role: Role) {
        self.marked(range, role, |g| g.put_all([name, "$"]));
    }

    pub(super) fn any(&mut self) {
        self.put("(null! as any)");
    }

    fn binary(&mut self, id: ExprId, op: BinaryOp, left: ExprId, right: ExprId) {
        let (open, close) =
            if matches!(op, BinaryOp::Nullish | BinaryOp::Power) { ("(", ")") } else { ("", "") };
        self.put(open);
        if op == BinaryOp::Nullish {
            self.probe_nullable(left, id);
        }
        self.operand(left);
        self.put_all([" ", op.as_str(), " "]);
        self.operand(right);
        self.put(close);
    }

    fn assignment(&mut self, target: ExprId, op: &str, value: ExprId) {
        if self.input.variable(target).is_some() {
            return self.write_to_variable(target, |g| {
                g.expr(target);
                g.after("=", |g| g.expr(value));
            });
        }
        self.operand(target);
        self.after(op, |g| g.operand(value));
    }

    fn update(&mut self, target: ExprId, op: &str, is_prefix: bool) {
        let (before, after) = if is_prefix { (op, "") } else { ("", op) };
        match self.template.exprs.unwrapped(target) {
            name if self.input.variable(name).is_some() => {
                self.write_to_variable(name, |g| g.between(before, |g| g.expr(name), after));
            }
            _ => self.between("(", |g| g.between(before, |g| g.expr(target), after), ")"),
        }
    }

    /// A write to a `@let` has its own error.
    fn write_to_variable(&mut self, name: ExprId, write: impl FnOnce(&mut Self)) {
        let write = |g: &mut Self| g.between("(", write, ")");
        let is_let = self.input.variable(name).is_some_and(|it| self.input.is_let(it));
        if is_let && !self.is_for_navigation {
            self.ignored(write);
        } else {
            self.at(self.template.exprs.range(name), write);
        }
    }

    fn call(&mut self, id: ExprId, callee: ExprId, args: &[ExprId], is_safe: bool) {
        let is_member = self.template.meaning(callee) == Meaning::Member;
        match (&self.template[callee], args) {
            (Expr::Name(name), &[only]) if is_member && name == builtin::ANY => {
                self.between("(", |g| g.expr(only), " as any)")
            }
            (Expr::Name(name), &[only])
                if is_member && name == builtin::SAFE_NAVIGATION_MIGRATION =>
            {
                self.between("(", |g| g.expr(only), ")");
            }
            (Expr::Member { safe: true, .. } | Expr::Keyed { safe: true, .. }, _) => {
                self.safe_call(id, callee, args, is_safe)
            }
            _ if is_safe => self.safe_call(id, callee, args, is_safe),
            _ => {
                self.callee(callee);
                self.arguments(args);
            }
        }
    }

    fn pipe(&mut self, name: &str, name_range: TextRange, input: ExprId, args: &[ExprId]) {
        let (open, close) = if self.input.options.full { ("", "") } else { ("(", " as any)") };
        let method = |g: &mut Self| match g.input.subject.scope.pipe(name) {
            Some(class) => {
                let instance = g.declarations.pipe(class);
                g.put_all([&instance, "."]);
                g.marked(name_range, Role::Pipe(Arc::clone(class)), |g| g.put("transform"));
            }
            None => g.put("(null! as any).transform"),
        };
        self.between(open, |g| g.at(name_range, method), close);
        self.arguments([&[input], args].into_iter().flatten());
    }
}
