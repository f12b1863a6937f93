//! TypeScript prints an enum as `var E; (function (E) { ... })(E || (E = {}));`, which a bundler
//! must keep. It may drop `var E = /* @__PURE__ */ (function (E) { ...; return E; })(E || {});`.

use oxc_allocator::TakeIn;
use oxc_ast::{ast::*, builder::AstBuilder};
use oxc_span::SPAN;

use super::classes::is_inert;

/// Gives whether any enum was rewritten.
pub(super) fn make_pure<'a>(program: &mut Program<'a>, ast: &AstBuilder<'a>) -> bool {
    let mut has_changed = false;
    for at in 1..program.body.len() {
        if let [first, second] = &mut program.body[at - 1..=at]
            && let Some(variable) = lone_variable(first)
            && let Some(call) = variable
                .id
                .get_identifier_name()
                .and_then(|name| take_filling_call(second, &name, ast))
        {
            variable.init = Some(call);
            *second = Statement::new_empty_statement(SPAN, ast);
            has_changed = true;
        }
    }
    program.body.retain(|statement| !matches!(statement, Statement::EmptyStatement(_)));
    has_changed
}

/// `var E;` or `export var E;`.
fn lone_variable<'s, 'a>(
    statement: &'s mut Statement<'a>,
) -> Option<&'s mut VariableDeclarator<'a>> {
    let declaration = match statement {
        Statement::ExportDeclaration(export) => &mut export.declaration,
        other => other.as_declaration_mut()?,
    };
    let Declaration::VariableDeclaration(declaration) = declaration else { return None };
    let is_var = declaration.kind.is_var();
    match declaration.declarations.as_mut_slice() {
        [variable] if is_var && variable.init.is_none() => Some(variable),
        _ => None,
    }
}

/// Rewrites and takes the call, if the statement fills the enum `name` and does nothing else.
fn take_filling_call<'a>(
    statement: &mut Statement<'a>,
    name: &str,
    ast: &AstBuilder<'a>,
) -> Option<Expression<'a>> {
    let Statement::ExpressionStatement(statement) = statement else { return None };
    let Expression::CallExpression(call) = &mut statement.expression else { return None };
    let CallExpression {
        callee: Expression::FunctionExpression(function), arguments, pure, ..
    } = &mut **call
    else {
        return None;
    };
    let [Argument::LogicalExpression(argument)] = arguments.as_mut_slice() else { return None };
    let is_enum = argument.left.is_specific_id(name);
    let Expression::AssignmentExpression(creation) = &mut argument.right else { return None };
    let [parameter] = function.params.items.as_slice() else { return None };
    let inner = parameter.pattern.get_identifier_name()?;
    let members = &mut function.body.as_mut()?.statements;
    let is_member = |member: &Statement<'_>| matches!(member, Statement::ExpressionStatement(member) if sets_member(&member.expression, &inner));
    let creates_enum = matches!(&creation.left, AssignmentTarget::AssignmentTargetIdentifier(left) if left.name == name);
    if !(is_enum && creates_enum && is_inert(&creation.right) && members.iter().all(is_member)) {
        return None;
    }
    members.push(Statement::new_return_statement(
        SPAN,
        Some(Expression::new_identifier(SPAN, inner, ast)),
        ast,
    ));
    argument.right = creation.right.take_in(ast);
    *pure = true;
    Some(statement.expression.take_in(ast))
}

/// `E["a"] = "a"` or `E[E["a"] = 0] = "a"`.
fn sets_member(expression: &Expression<'_>, owner: &str) -> bool {
    let Expression::AssignmentExpression(assignment) = expression else { return false };
    let AssignmentTarget::ComputedMemberExpression(member) = &assignment.left else { return false };
    member.object.is_specific_id(owner)
        && (is_inert(&member.expression) || sets_member(&member.expression, owner))
        && is_inert(&assignment.right)
}
