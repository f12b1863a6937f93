//! Builds pieces of a tree from JavaScript text with holes, which reads better than builder calls.
//! The text is always ours: what comes from the file goes into a hole.

use oxc_allocator::{Allocator, ArenaBox, ArenaVec, TakeIn};
use oxc_ast::ast::*;
use oxc_ast_visit::{VisitMut, walk_mut};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{SPAN, SourceType};
use oxc_syntax::scope::ScopeFlags;

pub(super) struct Quoter<'a> {
    pub allocator: &'a Allocator,
    /// Takes the place of `$$`. No name in the file starts with it.
    prefix: String,
}

/// What goes into the holes of a text.
#[derive(Default)]
pub(super) struct Holes<'a> {
    /// For the expression `VALUE`.
    pub value: Option<Expression<'a>>,
    /// For the statement `STATEMENT;`.
    pub statement: Option<Statement<'a>>,
    /// For the parameters and the body of the first generator function.
    pub function: Option<(ArenaBox<'a, FormalParameters<'a>>, ArenaBox<'a, FunctionBody<'a>>)>,
}

impl<'a> Holes<'a> {
    pub(super) fn value(value: Expression<'a>) -> Self {
        Self { value: Some(value), ..Self::default() }
    }
}

impl<'a> Quoter<'a> {
    pub(super) fn new(allocator: &'a Allocator, source: &str) -> Self {
        let mut prefix = "zone$".to_owned();
        while source.contains(&prefix) {
            prefix = prefix.repeat(2);
        }
        Self { allocator, prefix }
    }

    pub(super) fn module(&self, text: &str) -> ArenaVec<'a, Statement<'a>> {
        self.parse(text, Holes::default())
    }

    /// The statements may use `yield` and `return`.
    fn statements(&self, text: &str, holes: Holes<'a>) -> ArenaVec<'a, Statement<'a>> {
        let mut module = self.parse(&format!("function* WRAPPER() {{ {text} }}"), holes);
        if let Some(Statement::FunctionDeclaration(mut wrapper)) = module.pop()
            && let Some(body) = wrapper.body.take()
        {
            return body.unbox().statements;
        }
        unreachable!("not statements: {text}")
    }

    pub(super) fn statement(&self, text: &str, holes: Holes<'a>) -> Statement<'a> {
        self.statements(text, holes).remove(0)
    }

    pub(super) fn expression(&self, text: &str, holes: Holes<'a>) -> Expression<'a> {
        match self.statement(&format!("({text});"), holes) {
            Statement::ExpressionStatement(statement) => statement.unbox().expression,
            _ => unreachable!("not an expression: {text}"),
        }
    }

    fn parse(&self, text: &str, mut holes: Holes<'a>) -> ArenaVec<'a, Statement<'a>> {
        let text = self.allocator.alloc_str(&text.replace("$$", &self.prefix));
        let options = ParseOptions { preserve_parens: false, ..ParseOptions::default() };
        let parser = Parser::new(self.allocator, text, SourceType::mjs()).with_options(options);
        let mut program = parser.parse().program;
        holes.visit_program(&mut program);
        program.body.take_in(&self.allocator)
    }
}

impl<'a> VisitMut<'a> for Holes<'a> {
    /// A position in the text would be taken for one in the file, by comments and the source map.
    fn visit_span(&mut self, span: &mut Span) {
        *span = SPAN;
    }

    fn visit_expression(&mut self, it: &mut Expression<'a>) {
        match self.value.take_if(|_| it.is_specific_id("VALUE")) {
            Some(value) => *it = value,
            None => walk_mut::walk_expression(self, it),
        }
    }

    fn visit_statement(&mut self, it: &mut Statement<'a>) {
        let is_hole = matches!(it, Statement::ExpressionStatement(it) if it.expression.is_specific_id("STATEMENT"));
        match self.statement.take_if(|_| is_hole) {
            Some(statement) => *it = statement,
            None => walk_mut::walk_statement(self, it),
        }
    }

    fn visit_function(&mut self, it: &mut Function<'a>, flags: ScopeFlags) {
        walk_mut::walk_function(self, it, flags);
        if it.generator
            && it.id.is_none()
            && let Some((parameters, body)) = self.function.take()
        {
            (it.params, it.body) = (parameters, Some(body));
        }
    }
}
