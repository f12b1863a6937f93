//! Whether other files can notice an edit. Most edits are to the statements of a method, and then
//! only that file needs another check.

use ngcast_files::SourceFile;
use ngcast_ts_program::syntax::{parse, source_type, with_allocator};
use oxc_ast::ast::{
    ArrowFunctionExpression, Class, ClassElement, Declaration, ExportDefaultDeclarationKind,
    Function, MethodDefinitionKind, Program, ReturnStatement, Statement,
};
use oxc_ast_visit::Visit;
use oxc_span::ContentEq;
use oxc_syntax::scope::ScopeFlags;

/// Whether two texts of a source differ only in layout, in comments, and in bodies from which no
/// type is inferred.
pub(crate) fn is_same(old: &SourceFile, new: &SourceFile) -> bool {
    // In JavaScript, comments and assignments declare types.
    let kind = source_type(new.path());
    if !kind.is_typescript() || new.path().extension().is_some_and(|it| it == "json") {
        return false;
    }
    with_allocator(|allocator| {
        let (mut old, old_errors) = parse(allocator, old.text(), kind);
        let (mut new, new_errors) = parse(allocator, new.text(), kind);
        empty_bodies(&mut old);
        empty_bodies(&mut new);
        old_errors.is_empty() && new_errors.is_empty() && old.body.content_eq(&new.body)
    })
}

fn empty_bodies(program: &mut Program<'_>) {
    // let size: Size = 'small'; export const read = () => size;
    // `read` gives `'small'` only for as long as no function assigns to `size`.
    let is_let = |it: &Statement| match it {
        Statement::VariableDeclaration(variables) => !variables.kind.is_const(),
        _ => false,
    };
    if program.body.iter().any(is_let) {
        return;
    }
    for statement in &mut program.body {
        match statement {
            Statement::FunctionDeclaration(function) => empty_function(function),
            Statement::ClassDeclaration(class) => empty_methods(class),
            Statement::ExportDeclaration(export) => match &mut export.declaration {
                Declaration::FunctionDeclaration(function) => empty_function(function),
                Declaration::ClassDeclaration(class) => empty_methods(class),
                _ => {}
            },
            Statement::ExportDefaultDeclaration(export) => {
                if let ExportDefaultDeclarationKind::ClassDeclaration(it) = &mut export.declaration
                {
                    empty_methods(it);
                }
            }
            _ => {}
        }
    }
}

fn empty_methods(class: &mut Class<'_>) {
    // `total;` has the type of what the constructor assigns to it.
    let constructor_gives_types = class.body.body.iter().any(|member| match member {
        ClassElement::PropertyDefinition(it) => it.type_annotation.is_none() && it.value.is_none(),
        ClassElement::AccessorProperty(it) => it.type_annotation.is_none() && it.value.is_none(),
        _ => false,
    });
    for member in &mut class.body.body {
        if let ClassElement::MethodDefinition(method) = member
            && !(method.kind == MethodDefinitionKind::Constructor && constructor_gives_types)
        {
            empty_function(&mut method.value);
        }
    }
}

fn empty_function(function: &mut Function<'_>) {
    let Some(body) = &mut function.body else { return };
    let mut returned = ReturnsValue(false);
    returned.visit_function_body(body);
    if function.return_type.is_some() || !(function.generator || returned.0) {
        body.statements.clear();
    }
}

/// Finds a `return value` of the function itself.
struct ReturnsValue(bool);

impl<'a> Visit<'a> for ReturnsValue {
    fn visit_return_statement(&mut self, statement: &ReturnStatement<'a>) {
        self.0 |= statement.argument.is_some();
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether it stays hidden that `#` changes from a number to a string.
    fn hides(text: &str) -> bool {
        let with = |value| SourceFile::new("a.ts", text.replace('#', value));
        is_same(&with("1"), &with("'a'"))
    }

    #[test]
    fn a_body_that_gives_no_type_is_hidden() {
        for text in [
            "// #\nexport const a = 1;",
            "export function f(): unknown { return #; }",
            "export class A { async m() { log(#); if (a) return; } }",
            "export default class { m() { list.map(() => { return #; }); } }",
            "class A { a = 0; constructor() { this.a = #; } set b(v: B) { log(#); } }",
        ] {
            assert!(hides(text), "{text}");
        }
    }

    #[test]
    fn what_a_type_may_come_from_is_not() {
        for text in [
            "export const a = #;",
            "export class A { m() { if (a) return #; } }",
            "export class A { m(a = #): void {} }",
            "export function* f() { yield #; }",
            "export class A { a; constructor() { this.a = #; } }",
            "let a: A = 0; function f(): void { a = #; }",
            "export function f(): void { log(#; }",
        ] {
            assert!(!hides(text), "{text}");
        }
    }
}
