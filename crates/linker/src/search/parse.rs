//! The complete search, on a full parse.

use std::ops::Range;

use ngcast_diagnostics::{Diagnostic, range};
use oxc_allocator::{Allocator, Vec as ArenaVec};
use oxc_ast::ast::{
    CallExpression, Directive, Expression, ImportDeclaration, ImportDeclarationSpecifier, Statement,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType, Span};

use super::{CORE, Call, CoreImport, Found, PREFIX};
use crate::codes::{MALFORMED, syntax_error};

pub(super) fn parse(source: &str) -> Result<Found, Diagnostic> {
    ngcast_js_text::check_nesting(source)?;
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, source, SourceType::mjs()).with_options(options).parse();
    if let Some(error) = parsed.diagnostics.errors().next() {
        return Err(syntax_error(error));
    }
    let mut search = Search { source, ..Search::default() };
    search.visit_program(&parsed.program);
    search.error.map_or(Ok(search.found), Err)
}

#[derive(Default)]
struct Search<'s> {
    source: &'s str,
    found: Found,
    error: Option<Diagnostic>,
    /// Whether the statement or directive before the next in its list has no semicolon.
    is_unterminated: bool,
    /// Where the last statement after such a one starts.
    exposed_statement: Option<u32>,
}

impl<'a> Visit<'a> for Search<'_> {
    fn visit_directive(&mut self, directive: &Directive<'a>) {
        self.is_unterminated = !directive.span.source_text(self.source).ends_with(';');
    }

    fn visit_statements(&mut self, statements: &ArenaVec<'a, Statement<'a>>) {
        for statement in statements {
            if std::mem::take(&mut self.is_unterminated) {
                self.exposed_statement = Some(statement.span().start);
            }
            self.visit_statement(statement);
            self.is_unterminated = !statement.span().source_text(self.source).ends_with(';');
        }
        self.is_unterminated = false;
    }

    fn visit_import_declaration(&mut self, import: &ImportDeclaration<'a>) {
        if import.source.value == CORE
            && import.phase.is_none()
            && let Some([ImportDeclarationSpecifier::ImportNamespaceSpecifier(all)]) =
                import.specifiers.as_ref().map(|all| all.as_slice())
        {
            self.found.core_imports.push(CoreImport {
                start: import.span.start as usize,
                name: bytes(all.local.span),
            });
        }
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if let Some(kind) = callee_name(&call.callee).and_then(|name| name.strip_prefix(PREFIX)) {
            self.add(call, kind);
        }
        walk::walk_call_expression(self, call);
    }
}

impl Search<'_> {
    fn add(&mut self, call: &CallExpression, kind: &str) {
        let whole = bytes(call.span);
        match (self.found.calls.last_mut(), call.arguments.as_slice()) {
            (Some(outer), _) if whole.start < outer.range.end => outer.has_nested = true,
            (_, [argument]) => self.found.calls.push(Call {
                range: whole,
                kind: kind.into(),
                argument: bytes(argument.span()),
                unread: Vec::new(),
                needs_semicolon: self.exposed_statement == Some(call.span.start),
                has_nested: false,
            }),
            _ => {
                let error = Diagnostic::error(
                    MALFORMED,
                    range(whole.start, whole.end),
                    "a declaration takes one object",
                );
                self.error.get_or_insert(error);
            }
        }
    }
}

fn callee_name<'a>(callee: &Expression<'a>) -> Option<&'a str> {
    match callee.without_parentheses() {
        Expression::Identifier(identifier) => Some(identifier.name.as_str()),
        // Bundlers call an import as `(0, core.name)(...)`.
        Expression::SequenceExpression(sequence) => match sequence.expressions.as_slice() {
            [Expression::NumericLiteral(_), function] => callee_name(function),
            _ => None,
        },
        other => other.as_member_expression()?.static_property_name(),
    }
}

fn bytes(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}
