//! Declares a module's names with `var`, as a bundle does.

use ngcast_js_text::check_nesting;
use oxc_allocator::Allocator;
use oxc_ast::ast::{Declaration, Statement, VariableDeclarationKind};
use oxc_parser::Parser;
use oxc_span::{SourceType, Span};

use crate::OptimizeError;

/// In a cycle of imports, a class that is not yet defined is `undefined` in a bundle, where a
/// module of its own would throw. Angular's metadata relies on that: `@ContentChildren(Tab)` may
/// stand in a file that `Tab` imports. This makes a module that is served alone behave the same.
/// Each line stays where it is, so a source map still holds.
///
/// ```
/// let code = ngcast_optimizer::hoist("export class A {}\nconst b = 1;")?;
/// assert_eq!(code.unwrap(), "export var A = class A {};\nvar   b = 1;");
/// # Ok::<_, ngcast_optimizer::OptimizeError>(())
/// ```
///
/// Gives `None` if nothing changes, or if the code is not JavaScript.
///
/// # Errors
/// If the code is past the limit on nesting.
pub fn hoist(code: &str) -> Result<Option<String>, OptimizeError> {
    check_nesting(code).map_err(|found| OptimizeError::TooDeep(found.message))?;
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, code, SourceType::mjs()).parse();
    if !parsed.diagnostics.is_empty() {
        return Ok(None);
    }
    let mut edits = Vec::new();
    for declaration in parsed.program.body.iter().filter_map(declaration_of) {
        add_edits(declaration, &mut edits);
    }
    if edits.is_empty() {
        return Ok(None);
    }
    let (mut hoisted, mut done) = (String::with_capacity(code.len()), 0);
    for (span, text) in edits {
        hoisted.push_str(&code[done..span.start as usize]);
        hoisted.push_str(&text);
        done = span.end as usize;
    }
    Ok(Some(hoisted + &code[done..]))
}

fn declaration_of<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s Declaration<'a>> {
    match statement {
        Statement::ExportDeclaration(export) => Some(&export.declaration),
        _ => statement.as_declaration(),
    }
}

fn add_edits(declaration: &Declaration, edits: &mut Vec<(Span, String)>) {
    match declaration {
        Declaration::VariableDeclaration(variables) => {
            let keyword = match variables.kind {
                VariableDeclarationKind::Let => "var",
                VariableDeclarationKind::Const => "var  ",
                _ => return,
            };
            edits.push((Span::sized(variables.span.start, keyword.len() as u32), keyword.into()));
        }
        Declaration::ClassDeclaration(class) if class.decorators.is_empty() => {
            let Some(name) = class.name() else { return };
            edits.push((Span::empty(class.span.start), format!("var {name} = ")));
            edits.push((Span::empty(class.span.end), ";".into()));
        }
        _ => {}
    }
}
