//! A bundler must keep a class whose static members are set by calls or assignments. Inside
//! `let A = /* @__PURE__ */ (() => { class A {} A.ɵfac = ...; return A; })()` it may drop the
//! whole.

use oxc_allocator::{ArenaVec, TakeIn};
use oxc_ast::{ast::*, builder::AstBuilder};
use oxc_span::SPAN;

/// Gives whether any class was wrapped.
pub(super) fn wrap<'a>(
    program: &mut Program<'a>,
    drops_decorated: bool,
    ast: &AstBuilder<'a>,
) -> bool {
    let mut statements = program.body.take_in(ast).into_iter().peekable();
    let mut has_changed = false;
    while let Some(statement) = statements.next() {
        let class = match statements.peek() {
            Some(next) if drops_decorated => decorated_class(&statement, next),
            _ => None,
        };
        let class = class.or_else(|| declared_class(&statement));
        let Some((name, has_statics)) = class.and_then(droppable) else {
            program.body.push(statement);
            continue;
        };
        let belongs = |next: &Statement<'a>| {
            sets_inert_member(next, Some(&name)) || drops_decorated && decorates(next, &name)
        };
        let assignments: Vec<_> = std::iter::from_fn(|| statements.next_if(belongs)).collect();
        if has_statics || !assignments.is_empty() {
            push_wrapped(statement, name, assignments, &mut program.body, ast);
            has_changed = true;
        } else {
            program.body.push(statement);
        }
    }
    has_changed
}

fn declared_class<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s Class<'a>> {
    match statement {
        Statement::ClassDeclaration(class) => Some(class),
        Statement::ExportDeclaration(export) => match &export.declaration {
            Declaration::ClassDeclaration(class) => Some(class),
            _ => None,
        },
        Statement::ExportDefaultDeclaration(export) => match &export.declaration {
            ExportDefaultDeclarationKind::ClassDeclaration(class) => Some(class),
            _ => None,
        },
        _ => None,
    }
}

/// The class of `let A = class A {};`, which TypeScript writes before `A = __decorate([...], A);`.
fn decorated_class<'s, 'a>(
    statement: &'s Statement<'a>,
    next: &Statement<'a>,
) -> Option<&'s Class<'a>> {
    let Statement::VariableDeclaration(variables) = statement else { return None };
    let [variable] = &variables.declarations[..] else { return None };
    let Some(Expression::ClassExpression(class)) = &variable.init else { return None };
    let name = class.id.as_ref()?.name;
    let is_own_name = variable.id.get_identifier_name() == Some(name);
    if variables.kind == VariableDeclarationKind::Let && is_own_name && decorates(next, &name) {
        Some(class)
    } else {
        None
    }
}

/// Whether the statement is `A = __decorate([...], A)` or `__decorate([...], A.prototype, ...)`.
fn decorates(statement: &Statement<'_>, class: &str) -> bool {
    let Statement::ExpressionStatement(statement) = statement else { return false };
    let value = match &statement.expression {
        Expression::AssignmentExpression(set) if set.left.get_identifier_name() == Some(class) => {
            &set.right
        }
        other => other,
    };
    let Expression::CallExpression(call) = value else { return false };
    let target = match call.arguments.get(1).and_then(Argument::as_expression) {
        Some(Expression::StaticMemberExpression(member)) => &member.object,
        Some(other) => other,
        None => return false,
    };
    call.callee.is_specific_id("__decorate") && target.is_specific_id(class)
}

/// The name of a class that nothing misses if it is never defined, and whether it sets static
/// members.
fn droppable<'a>(class: &Class<'a>) -> Option<(Ident<'a>, bool)> {
    let mut has_statics = false;
    for element in &class.body.body {
        let is_inert = match element {
            ClassElement::StaticBlock(block) => {
                block.body.iter().all(|statement| sets_inert_member(statement, None))
            }
            ClassElement::PropertyDefinition(field) if field.r#static => field
                .value
                .as_ref()
                .is_none_or(|value| is_inert_member(&field.key.name().unwrap_or_default(), value)),
            _ => continue,
        };
        if !is_inert {
            return None;
        }
        has_statics = true;
    }
    if !class.decorators.is_empty() {
        return None;
    }
    Some((class.id.as_ref()?.name, has_statics))
}

/// Whether the statement is `owner.name = value`, or `this.name = value` without an owner, and does
/// nothing else.
fn sets_inert_member(statement: &Statement<'_>, owner: Option<&str>) -> bool {
    let Statement::ExpressionStatement(statement) = statement else { return false };
    let Expression::AssignmentExpression(assignment) = &statement.expression else { return false };
    let AssignmentTarget::StaticMemberExpression(member) = &assignment.left else { return false };
    let is_own = match owner {
        Some(owner) => member.object.is_specific_id(owner),
        None => matches!(member.object, Expression::ThisExpression(_)),
    };
    is_own && is_inert_member(&member.property.name, &assignment.right)
}

fn is_inert_member(name: &str, value: &Expression<'_>) -> bool {
    matches!(name, "ɵcmp" | "ɵdir" | "ɵfac" | "ɵinj" | "ɵmod" | "ɵpipe" | "ɵprov")
        || is_inert(value)
}

/// Whether evaluating it changes nothing. Reading a name or a member is taken to be safe, as
/// Angular's build takes it.
pub(super) fn is_inert(value: &Expression<'_>) -> bool {
    let are_inert = |arguments: &[Argument<'_>]| {
        arguments.iter().all(|each| each.as_expression().is_some_and(is_inert))
    };
    match value {
        Expression::Identifier(_)
        | Expression::FunctionExpression(_)
        | Expression::ArrowFunctionExpression(_) => true,
        Expression::CallExpression(call) => call.pure && are_inert(&call.arguments),
        Expression::NewExpression(new) => new.pure && are_inert(&new.arguments),
        Expression::StaticMemberExpression(member) => is_inert(&member.object),
        Expression::UnaryExpression(unary) => {
            !unary.operator.is_delete() && is_inert(&unary.argument)
        }
        Expression::BinaryExpression(binary) => is_inert(&binary.left) && is_inert(&binary.right),
        Expression::LogicalExpression(logical) => {
            is_inert(&logical.left) && is_inert(&logical.right)
        }
        Expression::TemplateLiteral(template) => template.expressions.iter().all(is_inert),
        Expression::ArrayExpression(array) => {
            array.elements.iter().all(|each| each.as_expression().is_some_and(is_inert))
        }
        Expression::ObjectExpression(object) => object.properties.iter().all(|each| {
            each.as_property().is_some_and(|each| !each.computed && is_inert(&each.value))
        }),
        _ => value.is_literal(),
    }
}

fn push_wrapped<'a>(
    statement: Statement<'a>,
    name: Ident<'a>,
    assignments: Vec<Statement<'a>>,
    out: &mut ArenaVec<'a, Statement<'a>>,
    ast: &AstBuilder<'a>,
) {
    let declare = |class: Statement<'a>| {
        let result = Statement::new_return_statement(
            SPAN,
            Some(Expression::new_identifier(SPAN, name, ast)),
            ast,
        );
        let body =
            ArenaVec::from_iter_in([class].into_iter().chain(assignments).chain([result]), ast);
        let binding = BindingPattern::new_binding_identifier(SPAN, name, ast);
        let declarator =
            VariableDeclarator::new(SPAN, binding, None, Some(pure_call_of(body, ast)), false, ast);
        Declaration::new_variable_declaration(
            SPAN,
            VariableDeclarationKind::Let,
            [declarator],
            false,
            ast,
        )
    };
    match statement {
        Statement::ExportDeclaration(mut export) => {
            export.declaration = declare(export.declaration.take_in(ast).into());
            out.push(Statement::ExportDeclaration(export));
        }
        Statement::ExportDefaultDeclaration(export) => {
            let ExportDefaultDeclarationKind::ClassDeclaration(class) = export.unbox().declaration
            else {
                return;
            };
            out.push(declare(Statement::ClassDeclaration(class)).into());
            let local = ModuleExportName::new_identifier_reference(SPAN, name, ast);
            let exported = ModuleExportName::new_identifier_name(SPAN, "default", ast);
            let specifier =
                ExportSpecifier::new(SPAN, local, exported, ImportOrExportKind::Value, ast);
            out.push(Statement::new_export_named_declaration(
                SPAN,
                [specifier],
                ImportOrExportKind::Value,
                ast,
            ));
        }
        class => out.push(declare(class).into()),
    }
}

fn pure_call_of<'a>(
    statements: ArenaVec<'a, Statement<'a>>,
    ast: &AstBuilder<'a>,
) -> Expression<'a> {
    let parameters =
        FormalParameters::boxed(SPAN, FormalParameterKind::ArrowFormalParameters, [], None, ast);
    let body = ArrowFunctionBody::FunctionBody(FunctionBody::boxed(SPAN, [], statements, ast));
    let arrow =
        Expression::new_arrow_function_expression(SPAN, false, None, parameters, None, body, ast);
    Expression::new_call_expression_with_pure(SPAN, arrow, None, [], false, true, ast)
}
