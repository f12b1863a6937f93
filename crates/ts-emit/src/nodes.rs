//! Short ways to make the few kinds of nodes that TypeScript's constructs turn into.

use oxc_allocator::{Allocator, ArenaBox, ArenaVec};
use oxc_ast::{ast::*, builder::AstBuilder};
use oxc_span::SPAN;

#[derive(Clone, Copy)]
pub(crate) struct Nodes<'a>(pub &'a Allocator);

impl<'a> Nodes<'a> {
    pub(crate) fn ast(self) -> AstBuilder<'a> {
        AstBuilder::new(self.0)
    }

    pub(crate) fn list<T>(self, items: impl IntoIterator<Item = T>) -> ArenaVec<'a, T> {
        ArenaVec::from_iter_in(items, &self.ast())
    }

    pub(crate) fn text(self, text: &str) -> &'a str {
        self.0.alloc_str(text)
    }

    /// oxc prints an identifier's name as it is, so this may be any text that acts as an operand.
    pub(crate) fn name(self, name: &'a str) -> Expression<'a> {
        Expression::new_identifier(SPAN, name, &self.ast())
    }

    pub(crate) fn string(self, span: Span, text: &'a str) -> Expression<'a> {
        Expression::new_string_literal(span, text, None, &self.ast())
    }

    pub(crate) fn number(self, span: Span, value: f64) -> Expression<'a> {
        Expression::new_numeric_literal(span, value, None, NumberBase::Decimal, &self.ast())
    }

    pub(crate) fn array(self, items: impl IntoIterator<Item = Expression<'a>>) -> Expression<'a> {
        let items = self.list(items.into_iter().map(ArrayExpressionElement::from));
        Expression::new_array_expression(SPAN, items, &self.ast())
    }

    /// `object.name`, which the source map leads to `span`.
    pub(crate) fn member(
        self,
        span: Span,
        object: Expression<'a>,
        name: &'a str,
    ) -> MemberExpression<'a> {
        let name = IdentifierName::new(span, name, &self.ast());
        MemberExpression::new_static_member_expression(span, object, name, false, &self.ast())
    }

    /// `object[key]`
    pub(crate) fn index(self, object: Expression<'a>, key: Expression<'a>) -> MemberExpression<'a> {
        MemberExpression::new_computed_member_expression(SPAN, object, key, false, &self.ast())
    }

    pub(crate) fn call(
        self,
        callee: Expression<'a>,
        arguments: impl IntoIterator<Item = Expression<'a>>,
    ) -> Expression<'a> {
        let arguments = self.list(arguments.into_iter().map(Argument::from));
        Expression::new_call_expression(SPAN, callee, None, arguments, false, &self.ast())
    }

    pub(crate) fn assign(
        self,
        target: impl Into<AssignmentTarget<'a>>,
        value: Expression<'a>,
    ) -> Expression<'a> {
        let operator = AssignmentOperator::Assign;
        Expression::new_assignment_expression(SPAN, operator, target.into(), value, &self.ast())
    }

    pub(crate) fn assign_name(self, name: &'a str, value: Expression<'a>) -> Expression<'a> {
        let target = AssignmentTarget::new_assignment_target_identifier(SPAN, name, &self.ast());
        self.assign(target, value)
    }

    pub(crate) fn sequence(self, parts: Vec<Expression<'a>>) -> Expression<'a> {
        Expression::new_sequence_expression(SPAN, self.list(parts), &self.ast())
    }

    pub(crate) fn statement(self, span: Span, expression: Expression<'a>) -> Statement<'a> {
        Statement::new_expression_statement(span, expression, &self.ast())
    }

    pub(crate) fn returning(self, value: Expression<'a>) -> Statement<'a> {
        Statement::new_return_statement(SPAN, Some(value), &self.ast())
    }

    pub(crate) fn variable(
        self,
        span: Span,
        kind: VariableDeclarationKind,
        id: BindingIdentifier<'a>,
        value: Option<Expression<'a>>,
    ) -> Declaration<'a> {
        let ast = &self.ast();
        let pattern = BindingPattern::BindingIdentifier(ArenaBox::new_in(id, ast));
        let declarator = VariableDeclarator::new(SPAN, pattern, None, value, false, ast);
        Declaration::new_variable_declaration(span, kind, [declarator], false, ast)
    }

    pub(crate) fn binding(self, name: &'a str) -> BindingIdentifier<'a> {
        BindingIdentifier::new(SPAN, name, &self.ast())
    }

    /// `parameters` is their text, such as `value` or `...all`.
    pub(crate) fn function(
        self,
        parameters: &'a str,
        statements: ArenaVec<'a, Statement<'a>>,
    ) -> ArenaBox<'a, Function<'a>> {
        let ast = &self.ast();
        let mut items = self.list([]);
        if !parameters.is_empty() {
            let pattern = BindingPattern::new_binding_identifier(SPAN, parameters, ast);
            items.push(FormalParameter::new(
                SPAN,
                [],
                pattern,
                None,
                None,
                false,
                None,
                false,
                false,
                ast,
            ));
        }
        let list =
            FormalParameters::boxed(SPAN, FormalParameterKind::FormalParameter, items, None, ast);
        let body = Some(FunctionBody::boxed(SPAN, [], statements, ast));
        let kind = FunctionType::FunctionExpression;
        Function::boxed(SPAN, kind, None, false, false, false, None, None, list, None, body, ast)
    }

    pub(crate) fn method(
        self,
        kind: MethodDefinitionKind,
        key: PropertyKey<'a>,
        is_static: bool,
        function: ArenaBox<'a, Function<'a>>,
    ) -> ClassElement<'a> {
        let (plain, is_computed) = (MethodDefinitionType::MethodDefinition, key.is_expression());
        let ast = &self.ast();
        ClassElement::new_method_definition(
            SPAN,
            plain,
            [],
            key,
            function,
            kind,
            is_computed,
            is_static,
            false,
            false,
            None,
            ast,
        )
    }

    pub(crate) fn field(
        self,
        span: Span,
        key: PropertyKey<'a>,
        is_static: bool,
        value: Option<Expression<'a>>,
    ) -> ClassElement<'a> {
        let (plain, ast) = (PropertyDefinitionType::PropertyDefinition, &self.ast());
        ClassElement::new_property_definition(
            span,
            plain,
            [],
            key,
            None,
            value,
            false,
            is_static,
            false,
            false,
            false,
            false,
            false,
            None,
            ast,
        )
    }

    pub(crate) fn static_block(
        self,
        statements: impl IntoIterator<Item = Statement<'a>>,
    ) -> ClassElement<'a> {
        ClassElement::new_static_block(SPAN, self.list(statements), &self.ast())
    }

    /// `export { name }`, or with another exported name.
    pub(crate) fn export(self, name: &'a str, exported: &'a str) -> Statement<'a> {
        let (ast, kind) = (&self.ast(), ImportOrExportKind::Value);
        let local = ModuleExportName::new_identifier_reference(SPAN, name, ast);
        let exported = ModuleExportName::new_identifier_name(SPAN, exported, ast);
        let specifier = ExportSpecifier::new(SPAN, local, exported, kind, ast);
        Statement::new_export_named_declaration(SPAN, [specifier], kind, ast)
    }
}
