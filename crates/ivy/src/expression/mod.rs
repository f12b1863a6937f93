//! Expressions as JavaScript.

mod access;
mod memoized;
mod name;
mod regroup;
mod temporaries;

use ngcast_binding_syntax::{
    BinaryOp, Expr, ExprId, Literal, Parameter, Property, PropertyKind, TemplatePart, UnaryOp,
    builtin,
};
use ngcast_diagnostics::Code as ErrorCode;
use ngcast_proto_view::Meaning;
pub(crate) use temporaries::Temporaries;

use crate::{Code, emitter::Emitter, function::FunctionKind};

/// How tightly a piece of JavaScript binds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    /// Conditionals and arrow functions too.
    Assignment,
    Nullish,
    Or,
    And,
    Equality,
    Relation,
    Sum,
    Product,
    Power,
    Prefix,
    /// Numbers too, which a dot cannot follow.
    Postfix,
    Access,
}

/// The precedence of an operator, and the least that its left and right operands need.
fn precedences(op: BinaryOp) -> [Precedence; 3] {
    use Precedence::{And, Equality, Nullish, Or, Postfix, Power, Product, Relation, Sum};
    match op {
        // JavaScript does not let `??` mix with `&&` and `||`.
        BinaryOp::Nullish => [Nullish, Equality, Equality],
        BinaryOp::Or => [Or, Or, And],
        BinaryOp::And => [And, And, Equality],
        BinaryOp::Equal | BinaryOp::NotEqual | BinaryOp::StrictEqual | BinaryOp::StrictNotEqual => {
            [Equality, Equality, Relation]
        }
        BinaryOp::Less
        | BinaryOp::Greater
        | BinaryOp::LessEqual
        | BinaryOp::GreaterEqual
        | BinaryOp::In
        | BinaryOp::Instanceof => [Relation, Relation, Sum],
        BinaryOp::Add | BinaryOp::Subtract => [Sum, Sum, Product],
        BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::Remainder => [Product, Product, Power],
        BinaryOp::Power => [Power, Postfix, Power],
    }
}

impl<'t> Emitter<'t> {
    /// Writes an expression into the current function, in parentheses if it binds less tightly than
    /// `least`.
    pub(crate) fn expression(&mut self, id: ExprId, least: Precedence) {
        let id = self.without_wrappers(id);
        let expr = &self.template[id];
        let precedence = match *expr {
            Expr::Member { .. } | Expr::Keyed { .. } | Expr::Call { .. } => {
                return self.access(id, least);
            }
            Expr::Binary { op, .. } => precedences(op)[0],
            Expr::Conditional { .. } | Expr::Assign { .. } => Precedence::Assignment,
            Expr::Arrow { .. } if !self.memoizes() => Precedence::Assignment,
            Expr::Unary { .. } | Expr::Update { prefix: true, .. } => Precedence::Prefix,
            Expr::Update { .. } | Expr::Literal(Literal::Number(_)) => Precedence::Postfix,
            _ => Precedence::Access,
        };
        self.parenthesized(precedence < least, |emitter| emitter.bare_expression(id, expr));
    }

    #[inline]
    fn parenthesized(&mut self, is_needed: bool, write: impl FnOnce(&mut Self)) {
        if is_needed {
            self.push("(");
        }
        write(self);
        if is_needed {
            self.push(")");
        }
    }

    fn bare_expression(&mut self, id: ExprId, expr: &'t Expr) {
        match *expr {
            Expr::Literal(ref literal) => self.literal(literal),
            Expr::Regex { ref body, ref flags } => self.regex(body, flags),
            Expr::Name(ref name) => self.name(id, name),
            Expr::This => self.component(),
            Expr::Unary { op, operand } => self.unary(op, operand),
            Expr::Binary { op, left, right } => self.binary(op, left, right),
            Expr::Conditional { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise)
            }
            Expr::Assign { op, target, value } => {
                self.infix(
                    (target, Precedence::Access),
                    op.as_str(),
                    (value, Precedence::Assignment),
                );
            }
            Expr::Update { op, prefix, target } => {
                self.push(if prefix { op.as_str() } else { "" });
                self.expression(target, Precedence::Access);
                self.push(if prefix { "" } else { op.as_str() });
            }
            Expr::Array(ref items) if self.memoizes() => self.memoized_array(items),
            Expr::Array(ref items) => self.list("[", items, "]"),
            Expr::Object(ref properties) if self.memoizes() => self.memoized_object(properties),
            Expr::Object(ref properties) => self.object(properties),
            Expr::Spread(operand) => self.list("...", &[operand], ""),
            Expr::TemplateLiteral { ref parts, ref expressions } => {
                self.template_literal(parts, expressions)
            }
            Expr::TaggedTemplate { tag, template } => {
                self.parenthesized(self.is_optional_chain(tag), |emitter| {
                    emitter.expression(tag, Precedence::Access)
                });
                self.expression(template, Precedence::Access);
            }
            Expr::Arrow { ref params, body } if self.memoizes() => {
                self.memoized_arrow(params, body)
            }
            Expr::Arrow { ref params, body } => {
                write_parameters(params, &mut self.function.body);
                self.expression(body, Precedence::Assignment);
            }
            Expr::Pipe { input, ref name, ref args, .. } => self.pipe(id, name, input, args),
            Expr::Empty => _ = self.push("undefined"),
            _ => self.misplaced(id),
        }
    }

    #[cold]
    fn misplaced(&mut self, id: ExprId) {
        let range = self.template.exprs.range(id);
        self.refuse(ErrorCode::SYNTAX, range, "this is not a single value", "write one expression");
    }

    /// Whether literals and arrow functions keep their identity from one check to the next.
    fn memoizes(&self) -> bool {
        self.function.kind == FunctionKind::Update
    }

    /// The name and the arguments of a call that may be of a built-in function.
    fn called_name(&self, id: ExprId) -> Option<(&'t str, &'t [ExprId])> {
        let template = self.template;
        let Expr::Call { callee, args, .. } = &template[id] else { return None };
        let Expr::Name(name) = &template[*callee] else { return None };
        (!matches!(template.meaning(*callee), Meaning::Parameter { .. })).then_some((name, args))
    }

    /// The argument of a call of this built-in function.
    fn builtin_argument(&self, id: ExprId, builtin: &str) -> Option<ExprId> {
        match self.called_name(id)? {
            (name, &[argument]) if name == builtin => Some(argument),
            _ => None,
        }
    }

    /// The expression inside `!` and `$any(...)`, which only the type checker sees.
    pub(crate) fn without_casts(&self, mut id: ExprId) -> ExprId {
        loop {
            match (&self.template[id], self.builtin_argument(id, builtin::ANY)) {
                (&Expr::NonNull(inner), _) | (_, Some(inner)) => id = inner,
                _ => return id,
            }
        }
    }

    /// The expression inside casts and parentheses.
    fn without_wrappers(&self, id: ExprId) -> ExprId {
        let mut id = self.without_casts(id);
        while let Expr::Parenthesized(inner) = self.template[id] {
            id = self.without_casts(inner);
        }
        id
    }

    fn literal(&mut self, literal: &Literal) {
        let body = &mut self.function.body;
        match literal {
            Literal::Null => body.push("null"),
            Literal::Undefined => body.push("undefined"),
            Literal::Bool(value) => body.push(if *value { "true" } else { "false" }),
            Literal::Number(value) => body.number(*value),
            Literal::String(text) => body.string(text),
        };
    }

    fn unary(&mut self, op: UnaryOp, operand: ExprId) {
        let (space, least) = match op {
            // Two signs in a row would read as `++` or `--`.
            UnaryOp::Plus | UnaryOp::Minus => ("", Precedence::Postfix),
            UnaryOp::Not => ("", Precedence::Prefix),
            UnaryOp::Typeof | UnaryOp::Void => (" ", Precedence::Prefix),
        };
        self.push(op.as_str()).push(space);
        self.expression(operand, least);
    }

    fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) {
        let [own, mut least_left, mut least_right] = precedences(op);
        if op == BinaryOp::Nullish
            && matches!(self.template[left], Expr::Binary { op: BinaryOp::Nullish, .. })
        {
            least_left = own;
        }
        if self.pool.is_for_typescript() && self.typescript_regroups(op, left, right) {
            least_right = own;
        }
        self.infix((left, least_left), op.as_str(), (right, least_right));
    }

    #[inline]
    fn infix(&mut self, left: (ExprId, Precedence), operator: &str, right: (ExprId, Precedence)) {
        self.expression(left.0, left.1);
        self.push(" ").push(operator).push(" ");
        self.expression(right.0, right.1);
    }

    fn conditional(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) {
        self.infix((condition, Precedence::Nullish), "?", (then, Precedence::Assignment));
        self.list(" : ", &[otherwise], "");
    }

    fn list(&mut self, open: &str, items: &[ExprId], close: &str) {
        self.push(open);
        for (index, &item) in items.iter().enumerate() {
            self.push(if index > 0 { ", " } else { "" });
            self.expression(item, Precedence::Assignment);
        }
        self.push(close);
    }

    /// In parentheses, since it may start a statement or the body of an arrow function.
    fn object(&mut self, properties: &[Property]) {
        self.push("({");
        for (index, property) in properties.iter().enumerate() {
            self.push(if index > 0 { ", " } else { "" });
            if property.kind != PropertyKind::Spread {
                self.function.body.key(&property.key).push(": ");
            }
            self.expression(property.value, Precedence::Assignment);
        }
        self.push("})");
    }

    fn template_literal(&mut self, parts: &[TemplatePart], expressions: &[ExprId]) {
        self.push("`");
        for (index, part) in parts.iter().enumerate() {
            self.function.body.template_part(&part.text);
            if let Some(&expression) = expressions.get(index) {
                self.list("${", &[expression], "}");
            }
        }
        self.push("`");
    }
}

/// Parameters are renamed, so that none hides a generated local.
fn write_parameter(name: &str, index: usize, code: &mut Code) {
    code.push(name).push("_p").integer(index);
}

fn write_parameters(parameters: &[Parameter], code: &mut Code) {
    code.push("(").list(parameters.iter().enumerate(), |code, (index, it)| {
        write_parameter(&it.name, index, code)
    });
    code.push(") => ");
}
