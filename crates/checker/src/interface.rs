//! Whether other files can notice an edit. Most edits are to the statements of a method, and then
//! only that file needs another check, and none needs new declarations.

use ngcast_files::SourceFile;
use ngcast_ts_program::syntax::{parse, source_type, with_allocator};
use oxc_ast::ast::{
    ArrowFunctionExpression, Class, ClassElement, Declaration, ExportDefaultDeclarationKind,
    Function, MethodDefinitionKind, Program, ReturnStatement, Statement,
};
use oxc_ast_visit::Visit;
use oxc_span::{ContentEq, Span};
use oxc_syntax::scope::ScopeFlags;

/// Whether two texts of a source differ only in layout, in comments, and in bodies from which no
/// type is inferred.
pub(crate) fn is_same(old: &SourceFile, new: &SourceFile) -> bool {
    without_bodies(old, new, |_, _| true)
}

/// Whether they differ only in such bodies, so that they have the same `.d.ts`. `with_map`, all
/// else must also keep its line and column.
pub(crate) fn declares_the_same(old: &SourceFile, new: &SourceFile, with_map: bool) -> bool {
    without_bodies(old, new, |old_bodies, new_bodies| {
        outside(old.text(), old_bodies, with_map) == outside(new.text(), new_bodies, with_map)
    })
}

/// Whether the trees are equal once those bodies are emptied, and `also` holds for their places.
fn without_bodies(
    old: &SourceFile,
    new: &SourceFile,
    also: impl FnOnce(&[Span], &[Span]) -> bool,
) -> bool {
    // In JavaScript, comments and assignments declare types.
    let kind = source_type(new.path());
    if !kind.is_typescript() || new.path().extension().is_some_and(|it| it == "json") {
        return false;
    }
    with_allocator(|allocator| {
        let (mut old, old_errors) = parse(allocator, old.text(), kind);
        let (mut new, new_errors) = parse(allocator, new.text(), kind);
        let (old_bodies, new_bodies) = (empty_bodies(&mut old), empty_bodies(&mut new));
        old_errors.is_empty()
            && new_errors.is_empty()
            && old.body.content_eq(&new.body)
            && also(&old_bodies, &new_bodies)
    })
}

/// The pieces of a text around `bodies`. `with_map`, each body leaves its line ends and last line.
fn outside<'t>(text: &'t str, bodies: &[Span], with_map: bool) -> Vec<&'t str> {
    let is_line_end = |it| matches!(it, '\n' | '\r' | '\u{2028}' | '\u{2029}');
    let (mut pieces, mut start) = (Vec::new(), 0);
    // An `import()` may bring in global declarations.
    for body in bodies.iter().filter(|it| !it.source_text(text).contains("import")) {
        pieces.push(&text[start..body.start as usize]);
        if with_map {
            let inner = body.source_text(text);
            pieces.extend(inner.matches(is_line_end).chain(inner.rsplit(is_line_end).next()));
        }
        start = body.end as usize;
    }
    pieces.push(&text[start..]);
    pieces
}

/// Returns where the emptied bodies were, in order.
fn empty_bodies(program: &mut Program<'_>) -> Vec<Span> {
    // let size: Size = 'small'; export const read = () => size;
    // `read` gives `'small'` only for as long as no function assigns to `size`.
    let is_let = |it: &Statement| match it {
        Statement::VariableDeclaration(variables) => !variables.kind.is_const(),
        _ => false,
    };
    let mut bodies = Vec::new();
    if program.body.iter().any(is_let) {
        return bodies;
    }
    for statement in &mut program.body {
        match statement {
            Statement::FunctionDeclaration(function) => bodies.extend(empty_function(function)),
            Statement::ClassDeclaration(class) => empty_methods(class, &mut bodies),
            Statement::ExportDeclaration(export) => match &mut export.declaration {
                Declaration::FunctionDeclaration(it) => bodies.extend(empty_function(it)),
                Declaration::ClassDeclaration(class) => empty_methods(class, &mut bodies),
                _ => {}
            },
            Statement::ExportDefaultDeclaration(export) => {
                if let ExportDefaultDeclarationKind::ClassDeclaration(it) = &mut export.declaration
                {
                    empty_methods(it, &mut bodies);
                }
            }
            _ => {}
        }
    }
    bodies
}

fn empty_methods(class: &mut Class<'_>, bodies: &mut Vec<Span>) {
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
            bodies.extend(empty_function(&mut method.value));
        }
    }
}

fn empty_function(function: &mut Function<'_>) -> Option<Span> {
    let body = function.body.as_mut()?;
    let mut returned = ReturnsValue(false);
    returned.visit_function_body(body);
    (function.return_type.is_some() || !(function.generator || returned.0)).then(|| {
        body.statements.clear();
        body.span
    })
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
    fn declarations_hold_while_only_a_body_changes() {
        let holds = |from: &str, to: &str, with_map| {
            let old = "/** Opens. */\nexport function open() {\n  one();\n}\nexport const a = 1;";
            let [old, new] = [old, &old.replace(from, to)].map(|it| SourceFile::new("a.ts", it));
            declares_the_same(&old, &new, with_map)
        };
        assert!(holds("one();", "two(); // three", true));
        assert!(holds("one();", "one();\n  two();", false));
        assert!(!holds("one();", "one();\n  two();", true));
        assert!(!holds("\n}", "\n }", true));
        assert!(!holds("one();", "return one();", false));
        assert!(!holds("one();", "import('globals');", false));
        assert!(!holds("Opens", "Closes", false));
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
