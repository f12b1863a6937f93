//! An enum becomes an object, and a member of a `const enum` becomes its value.
//!
//! ```text
//! enum E { a, b = 'x' }     var E = /* @__PURE__ */ function(E) {
//!                             E[E["a"] = 0] = "a";
//!                             E["b"] = "x";
//!                             return E;
//!                           }({});
//! ```
//!
//! One that merges with an earlier declaration, or has a member that must be computed when the
//! program runs, is filled as a namespace is.

use ngcast_ts_program::{evaluate::Value, syntax::dotted_path};
use oxc_ast::ast::*;
use oxc_ast_visit::VisitMut;
use oxc_span::{GetSpan, SPAN};

use crate::{
    Rewriter, root_identifier,
    scopes::Binding,
    statements::{Block, Export},
};

impl<'a> Rewriter<'a> {
    /// The literal that a member of a `const enum` stands for.
    pub(crate) fn constant(&mut self, expression: &Expression<'a>) -> Option<Expression<'a>> {
        if self.settings.isolated_modules {
            return None;
        }
        let (path, at) = (self.member_path(expression)?, self.place(expression.span()));
        let value = self.constants.const_member(&path, at)?;
        Some(self.literal(expression.span(), &value))
    }

    /// The names in `a.b.c` or `a.b['c']`, unless `a` is a variable, which holds no enum.
    fn member_path(&self, expression: &Expression<'a>) -> Option<Vec<&'a str>> {
        let access = match expression {
            Expression::ChainExpression(chain) => chain.expression.as_member_expression()?,
            other => other.as_member_expression()?,
        };
        if self.scopes.find(root_identifier(access.object())?.name) == Some(Binding::Variable) {
            return None;
        }
        let mut path = dotted_path(access.object())?.to_vec();
        path.push(access.static_property_name()?);
        Some(path)
    }

    fn literal(&self, span: Span, value: &Value) -> Expression<'a> {
        match value {
            Value::Number(number) if number.is_nan() => self.nodes.name("NaN"),
            Value::Number(number) => self.nodes.number(span, *number),
            other => self.nodes.string(span, self.nodes.text(&other.to_text().unwrap_or_default())),
        }
    }

    pub(crate) fn enumeration(
        &mut self,
        it: TSEnumDeclaration<'a>,
        export: (Export<'a>, Span),
        block: &mut Block<'_, 'a>,
    ) {
        if it.r#const && !self.settings.keeps_const_enums() {
            return;
        }
        let (nodes, at) = (self.nodes, self.place(it.id.span));
        let names = it.body.members.iter().map(|member| member.id.static_name().as_str());
        let values = self.constants.declared_members(&it.id.name, at, names);
        let is_constant = values.iter().all(Option::is_some);
        // An initializer that stays may hide the enum's name, as `[1].map((E) => a)` does.
        let name = it.id.name.as_str();
        let may_hide = !is_constant && it.body.span.source_text(self.text).contains(name);
        let object = if may_hide { self.additions.name(name) } else { name };

        self.enter_container(&it.id, object, true);
        let mut body = nodes.list([]);
        for (member, value) in it.body.members.into_iter().zip(values) {
            body.push(self.enum_member(object, member, value));
        }
        self.leave_container();

        let is_member = matches!(export.0, Export::Member(_));
        if !is_constant || is_member || !block.declare(&it.id) {
            return self.fill_object(it.id, it.span, (object, body), export, block);
        }
        body.push(nodes.returning(nodes.name(object)));
        let function = Expression::FunctionExpression(nodes.function(object, body));
        let mut call = nodes.call(function, [nodes.name("{}")]);
        if let Expression::CallExpression(call) = &mut call {
            call.pure = true;
        }
        let variable = self.container_variable(it.span, it.id, Some(call));
        self.push_declaration(variable, export, block);
    }

    fn enum_member(
        &mut self,
        object: &'a str,
        mut member: TSEnumMember<'a>,
        folded: Option<Value<'a>>,
    ) -> Statement<'a> {
        let (nodes, name) = (self.nodes, member.id.static_name().as_str());
        let is_string = matches!(folded, Some(Value::String(_)))
            || member.initializer.as_ref().is_some_and(is_written_as_string);
        // A folded initializer still keeps the imports that it names, unless it is just `Other.a`.
        if let Some(written) = &mut member.initializer
            && (self.settings.isolated_modules || folded.is_none() || !self.is_enum_member(written))
        {
            self.visit_expression(written);
        }
        let value = match (folded, member.initializer) {
            (Some(value), _) => self.literal(SPAN, &value),
            (None, written) => written.unwrap_or_else(|| nodes.name("void 0")),
        };
        let mut filling =
            nodes.assign(nodes.index(nodes.name(object), nodes.string(SPAN, name)), value);
        if !is_string {
            filling =
                nodes.assign(nodes.index(nodes.name(object), filling), nodes.string(SPAN, name));
        }
        nodes.statement(member.span, filling)
    }

    fn is_enum_member(&mut self, written: &Expression<'a>) -> bool {
        let at = self.place(written.span());
        written.is_member_expression()
            && self.member_path(written).is_some_and(|path| self.constants.is_member(&path, at))
    }
}

/// A string has no way back to its member. `'a' as any` is how people ask for one.
fn is_written_as_string(value: &Expression) -> bool {
    match value.without_parentheses() {
        Expression::StringLiteral(_) | Expression::TemplateLiteral(_) => true,
        Expression::BinaryExpression(sum) if sum.operator == BinaryOperator::Addition => {
            is_written_as_string(&sum.left) || is_written_as_string(&sum.right)
        }
        _ => false,
    }
}
