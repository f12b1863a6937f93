//! oxc's parser, and its positions and errors in our terms.

use std::{cell::Cell, path::Path};

use ngcast_diagnostics::{Code, Diagnostic, TextRange, range};
use oxc_allocator::Allocator;
use oxc_ast::ast::{Expression, Program};
use oxc_diagnostics::OxcDiagnostic;
use oxc_parser::Parser;
use oxc_span::{SourceType, Span};

/// Lends this thread's arena, so that its pages serve one file after another.
pub fn with_allocator<T>(work: impl FnOnce(&Allocator) -> T) -> T {
    thread_local!(static IDLE: Cell<Option<Allocator>> = const { Cell::new(None) });
    let mut allocator = IDLE.take().unwrap_or_default();
    let result = work(&allocator);
    allocator.reset();
    IDLE.set(Some(allocator));
    result
}

/// How the file at `path` is parsed. Every file is a module.
pub fn source_type(path: &Path) -> SourceType {
    SourceType::from_path(path).unwrap_or_else(|_| SourceType::ts()).with_module(true)
}

/// The tree of `text`, and its syntax errors.
pub fn parse<'a>(
    allocator: &'a Allocator,
    text: &'a str,
    source_type: SourceType,
) -> (Program<'a>, Vec<Diagnostic>) {
    let parsed = Parser::new(allocator, text, source_type).parse();
    (parsed.program, parsed.diagnostics.iter().map(convert_error).collect())
}

/// An error of oxc's, with TypeScript's code where it has one.
pub fn convert_error(error: &OxcDiagnostic) -> Diagnostic {
    let label = error.labels.iter().find(|label| label.primary()).or(error.labels.first());
    let place =
        label.map(|label| range(label.offset() as usize, (label.offset() + label.len()) as usize));
    let code = match (error.code.scope.as_deref(), error.code.number.as_deref().map(str::parse)) {
        (Some("TS"), Some(Ok(number))) => Code::TypeScript(number),
        _ => Code::TYPESCRIPT_SYNTAX,
    };
    let hint = error.help.as_deref().map(String::from);
    Diagnostic { hint, ..Diagnostic::error(code, place.unwrap_or_default(), &*error.message) }
}

/// The same range in our terms.
pub fn text_range(span: Span) -> TextRange {
    range(span.start as usize, span.end as usize)
}

/// The parts of `a.b.c`.
pub fn dotted_path<'a>(expression: &Expression<'a>) -> Option<Vec<&'a str>> {
    match expression {
        Expression::Identifier(identifier) => Some(vec![identifier.name.as_str()]),
        Expression::StaticMemberExpression(access) => {
            let mut path = dotted_path(&access.object)?;
            path.push(access.property.name.as_str());
            Some(path)
        }
        _ => None,
    }
}
