//! The values of enums' members, which TypeScript works out across files and oxc only within one enum.

use ngcast_ts_program::{
    evaluate::Value,
    namespace::Symbol,
    syntax::{self, dotted_path},
};
use oxc_ast::ast::*;
use oxc_semantic::SymbolFlags;
use oxc_span::GetSpan;

use crate::rewrite::{Rewriter, root_identifier};

impl<'a> Rewriter<'a, '_> {
    /// The literal that a member of a `const enum` stands for.
    pub(crate) fn constant(&mut self, expression: &Expression<'a>) -> Option<Expression<'a>> {
        let access = expression
            .as_member_expression()
            .filter(|_| !self.script.settings().isolated_modules)?;
        let root = root_identifier(access.object()).filter(|root| self.may_lead_to_enum(root))?;
        let (evaluator, span) = (self.script.source.evaluator, expression.span());
        let (module, enumeration) =
            evaluator.const_enum(&dotted_path(access.object())?, self.place(span))?;
        let literal =
            match self.member_value(module, enumeration, access.static_property_name()?)? {
                Value::Number(number) => Expression::new_numeric_literal(
                    span,
                    number,
                    None,
                    NumberBase::Decimal,
                    &self.ast,
                ),
                Value::String(text) => self.string(span, &text),
                _ => return None,
            };
        self.forget_read(root);
        Some(literal)
    }

    /// oxc takes a member that names a string for a number, and would map that string back to the member.
    pub(crate) fn fold_string_members(&mut self, it: &mut TSEnumDeclaration<'a>) {
        let evaluator = self.script.source.evaluator;
        let symbol = self
            .script
            .origin
            .is_none()
            .then(|| evaluator.symbol(&it.id.name, it.id.span.start.into()));
        let Some(Some(Symbol::Declared(module, _, syntax::Declaration::Enum(enumeration)))) =
            symbol
        else {
            return;
        };
        for member in &mut it.body.members {
            if let Some(written) =
                member.initializer.as_mut().filter(|written| is_foldable(written))
                && let Some(Value::String(text)) =
                    self.member_value(module, enumeration, &member.id.static_name())
            {
                *written = self.string(written.span(), &text);
            }
        }
    }

    fn may_lead_to_enum(&self, root: &IdentifierReference) -> bool {
        let scoping = &self.script.scoping;
        let holders =
            SymbolFlags::ConstEnum | SymbolFlags::NamespaceModule | SymbolFlags::ValueModule;
        let symbol = scoping
            .get_reference(root.reference_id())
            .symbol_id()
            .filter(|_| self.script.origin.is_none());
        self.is_outer(root)
            || symbol.is_some_and(|symbol| scoping.symbol_flags(symbol).intersects(holders))
    }

    fn member_value(
        &mut self,
        module: &'a syntax::Module,
        enumeration: &'a syntax::Enum,
        name: &str,
    ) -> Option<Value<'a>> {
        let evaluate = || self.script.source.evaluator.in_module(module).enum_values(enumeration);
        let values = self.constants.entry((module.id, enumeration.range)).or_insert_with(evaluate);
        Some(values.get(name)?.plain().clone())
    }

    fn string(&self, span: Span, text: &str) -> Expression<'a> {
        Expression::new_string_literal(span, self.script.allocator.alloc_str(text), None, &self.ast)
    }
}

/// TypeScript does not see through an assertion or a call, and `'a' as any` is how people ask for the way back.
fn is_foldable(value: &Expression) -> bool {
    let value = value.without_parentheses();
    value.is_member_expression()
        || matches!(
            value,
            Expression::Identifier(_)
                | Expression::TemplateLiteral(_)
                | Expression::BinaryExpression(_)
        )
}
