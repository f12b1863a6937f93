//! Zone.js cannot see a native `async` function resume, so an application that relies on it gets
//! generators instead. A bundler's `target` would lower everything that is newer too.
//!
//! The parameters move into the generator with the body. They are then evaluated as before, and an
//! error in one rejects the promise:
//!
//! ```js
//! async function load({ id }, page = 1) { await get(id, page); }
//!
//! function load($0) {
//!   return asyncToGenerator(function* ({ id }, page = 1) { yield get(id, page); })
//!     .apply(this, arguments);
//! }
//! ```
//!
//! oxc's own lowering changes what `super.v += 1` and such parameters do. Code is taken to be
//! strict, as it is once it is bundled into ES modules.

mod context;
mod quote;

use std::mem::replace;

use context::{Context, Owner};
use oxc_allocator::{Allocator, ArenaBox, TakeIn};
use oxc_ast::{ast::*, builder::AstBuilder};
use oxc_ast_visit::{VisitMut, walk_mut};
use oxc_span::SPAN;
use oxc_syntax::scope::ScopeFlags;
use quote::{Holes, Quoter};

use crate::OptimizeError;

const RUNNER: &str = include_str!("runtime/asyncToGenerator.js");

/// Rolldown and Vite supply this module, so a bundle holds one copy of it.
const SHARED_RUNNER: &str =
    r#"import $$asyncToGenerator from "@oxc-project/runtime/helpers/asyncToGenerator";"#;

/// A method whose `super` leads, through a proxy, to the `super` around it. Every form of access
/// in the body, such as `super.v += 1` or `[super.v] = list`, can then stay as it is written.
const GENERATOR_WITH_SUPER: &str = "({
    __proto__: new globalThis.Proxy({}, {
        get: (_, key) => super[key],
        set: (_, key, value) => (super[key] = value, true),
    }),
    *body() {},
}).body";

/// Opens the iterator of a `for await`, and closes it however the loop ends.
const LOOP_FRAME: &str = "{
    const $$loop = $$forAwait(VALUE);
    try { STATEMENT; }
    catch ($$error) { yield* $$loop.abort(); throw $$error; }
    finally { yield* $$loop.close(); }
}";

/// The module `@oxc-project/runtime/helpers/asyncToGenerator`, which lowered code imports, for a
/// tool that does not supply it.
pub fn async_runner() -> String {
    format!("{RUNNER}\nexport default $$asyncToGenerator;\n")
}

/// Gives whether there was anything to lower.
pub(crate) fn lower<'a>(
    program: &mut Program<'a>,
    allocator: &'a Allocator,
) -> Result<bool, OptimizeError> {
    let mut lowerer = Lowerer {
        quoter: Quoter::new(allocator, program.source_text),
        ast: AstBuilder::new(allocator),
        place: Place::Plain,
        found: Found::default(),
    };
    lowerer.visit_program(program);
    let Lowerer { quoter, found, .. } = lowerer;
    if found.await_using {
        return Err(OptimizeError::AwaitUsing);
    }
    // The helpers are function declarations, which work from the end of the file too.
    if found.function && program.source_type.is_module() {
        program.body.splice(..0, quoter.module(SHARED_RUNNER));
    } else if found.function {
        program.body.extend(quoter.module(RUNNER));
    }
    if found.generator {
        program.body.extend(quoter.module(include_str!("runtime/asyncGenerator.js")));
    }
    if found.generator || found.for_await {
        program.body.extend(quoter.module(include_str!("runtime/iteration.js")));
    }
    Ok(found.function || found.generator)
}

#[derive(Default)]
struct Found {
    function: bool,
    generator: bool,
    for_await: bool,
    await_using: bool,
}

/// What the code in hand is the body of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// Also the module, where `await` has to stay.
    Plain,
    /// Or a plain arrow in one.
    DerivedConstructor,
    AsyncFunction,
    AsyncGenerator,
}

struct Lowerer<'a> {
    quoter: Quoter<'a>,
    ast: AstBuilder<'a>,
    place: Place,
    found: Found,
}

type Parameters<'a> = ArenaBox<'a, FormalParameters<'a>>;
type Body<'a> = ArenaBox<'a, FunctionBody<'a>>;

impl<'a> Lowerer<'a> {
    fn is_async(&self) -> bool {
        matches!(self.place, Place::AsyncFunction | Place::AsyncGenerator)
    }

    /// The parameters and the body of the plain function that takes the place of an async one.
    fn lower_function(
        &mut self,
        owner: Owner,
        place: Place,
        mut parameters: Parameters<'a>,
        mut body: Body<'a>,
    ) -> (Parameters<'a>, Body<'a>) {
        let mut context = Context::new(&self.quoter, owner);
        context.visit_formal_parameters(&mut parameters);
        context.visit_function_body(&mut body);
        let aliases = context.aliases.concat();
        let generator = if context.uses_super { GENERATOR_WITH_SUPER } else { "(function* () {})" };

        let outer = replace(&mut self.place, place);
        self.visit_formal_parameters(&mut parameters);
        self.visit_function_body(&mut body);
        self.place = outer;

        // As many names as there are parameters before the first default keep `length` the same.
        let length = parameters.items.iter().take_while(|it| it.initializer.is_none()).count();
        let mut names: Vec<_> = (0..length).map(|index| format!("$${index}")).collect();
        if owner != Owner::Function && parameters.parameters_count() > length {
            names.push("...$$rest".into());
        }
        let names = names.join(", ");
        let call = match owner {
            Owner::Function => ".apply(this, arguments)".to_owned(),
            Owner::Arrow => format!(".call(this, {names})"),
            Owner::ArrowInDerivedConstructor => format!("({names})"),
        };
        let result = if place == Place::AsyncGenerator {
            self.found.generator = true;
            format!("$$asyncGenerator({generator}{call})")
        } else {
            self.found.function = true;
            format!("$$asyncToGenerator({generator}){call}")
        };
        let text = format!("function ({names}) {{ {aliases} return {result}; }}");
        let holes = Holes { function: Some((parameters, body)), ..Holes::default() };
        if let Expression::FunctionExpression(mut made) = self.quoter.expression(&text, holes)
            && let Some(body) = made.body.take()
        {
            return (made.unbox().params, body);
        }
        unreachable!("not a function: {text}")
    }

    /// The `while` that takes the place of a `for await`, inside [`LOOP_FRAME`].
    fn lower_loop(&mut self, it: &mut ForOfStatement<'a>) -> Statement<'a> {
        walk_mut::walk_for_of_statement(self, it);
        self.found.for_await = true;
        let (ast, value) = (&self.ast, self.quoter.expression("$$loop.value", Holes::default()));
        let binding = match it.left.take_in(ast) {
            ForStatementLeft::VariableDeclaration(mut declaration) => {
                declaration.declarations[0].init = Some(value);
                Statement::VariableDeclaration(declaration)
            }
            target => {
                let (operator, target) =
                    (AssignmentOperator::Assign, target.into_assignment_target());
                let assignment =
                    Expression::new_assignment_expression(SPAN, operator, target, value, ast);
                Statement::new_expression_statement(SPAN, assignment, ast)
            }
        };
        let body = Statement::new_block_statement(SPAN, [binding, it.body.take_in(ast)], ast);
        let holes = Holes { statement: Some(body), ..Holes::default() };
        self.quoter.statement("while (yield* $$loop.step()) STATEMENT;", holes)
    }

    fn awaited(&self, span: Span, value: Expression<'a>) -> Expression<'a> {
        Expression::new_yield_expression(span, false, Some(value), &self.ast)
    }
}

impl<'a> VisitMut<'a> for Lowerer<'a> {
    fn visit_function(&mut self, it: &mut Function<'a>, flags: ScopeFlags) {
        if it.r#async
            && let Some(body) = it.body.take()
        {
            let place = if it.generator { Place::AsyncGenerator } else { Place::AsyncFunction };
            let parameters = it.params.take_in_box(&self.ast);
            let (parameters, body) = self.lower_function(Owner::Function, place, parameters, body);
            (it.params, it.body, it.r#async, it.generator) = (parameters, Some(body), false, false);
            return;
        }
        let outer = replace(&mut self.place, Place::Plain);
        walk_mut::walk_function(self, it, flags);
        self.place = outer;
    }

    fn visit_class(&mut self, it: &mut Class<'a>) {
        self.visit_decorators(&mut it.decorators);
        if let Some(heritage) = &mut it.heritage {
            self.visit_expression(&mut heritage.expression);
        }
        for member in &mut it.body.body {
            match member {
                ClassElement::MethodDefinition(method)
                    if method.kind.is_constructor() && it.heritage.is_some() =>
                {
                    let outer = replace(&mut self.place, Place::DerivedConstructor);
                    walk_mut::walk_function(self, &mut method.value, ScopeFlags::Constructor);
                    self.place = outer;
                }
                other => self.visit_class_element(other),
            }
        }
    }

    fn visit_arrow_function_expression(&mut self, it: &mut ArrowFunctionExpression<'a>) {
        let is_early = self.place == Place::DerivedConstructor;
        if !it.r#async {
            let inner = if is_early { self.place } else { Place::Plain };
            let outer = replace(&mut self.place, inner);
            walk_mut::walk_arrow_function_expression(self, it);
            self.place = outer;
            return;
        }
        let ast = &self.ast;
        let body = match it.body.take_in(ast) {
            ArrowFunctionBody::FunctionBody(body) => body,
            value => {
                let result =
                    Statement::new_return_statement(SPAN, Some(value.into_expression()), ast);
                FunctionBody::boxed(SPAN, [], [result], ast)
            }
        };
        let owner = if is_early { Owner::ArrowInDerivedConstructor } else { Owner::Arrow };
        let parameters = it.params.take_in_box(ast);
        let (parameters, body) = self.lower_function(owner, Place::AsyncFunction, parameters, body);
        (it.params, it.body, it.r#async) =
            (parameters, ArrowFunctionBody::FunctionBody(body), false);
    }

    fn visit_statement(&mut self, it: &mut Statement<'a>) {
        // The labels in `outer: for await (…)` must stay on the loop itself.
        let mut inner = &mut *it;
        while let Statement::LabeledStatement(labeled) = inner {
            inner = &mut labeled.body;
        }
        match inner {
            Statement::ForOfStatement(each) if each.r#await && self.is_async() => {
                let lowered = self.lower_loop(each);
                let source = Holes::value(each.right.take_in(&self.ast));
                *inner = lowered;
                let holes = Holes { statement: Some(it.take_in(&self.ast)), ..source };
                *it = self.quoter.statement(LOOP_FRAME, holes);
            }
            _ => walk_mut::walk_statement(self, inner),
        }
    }

    fn visit_return_statement(&mut self, it: &mut ReturnStatement<'a>) {
        walk_mut::walk_return_statement(self, it);
        if self.place == Place::AsyncGenerator {
            it.argument = it.argument.take().map(|value| self.awaited(SPAN, value));
        }
    }

    fn visit_variable_declaration(&mut self, it: &mut VariableDeclaration<'a>) {
        self.found.await_using |= it.kind.is_await() && self.is_async();
        walk_mut::walk_variable_declaration(self, it);
    }

    fn visit_expression(&mut self, it: &mut Expression<'a>) {
        walk_mut::walk_expression(self, it);
        match it {
            Expression::AwaitExpression(wait) if self.is_async() => {
                *it = self.awaited(wait.span, wait.argument.take_in(&self.ast));
            }
            Expression::YieldExpression(give) if self.place == Place::AsyncGenerator => {
                let text = match (replace(&mut give.delegate, false), &give.argument) {
                    (true, _) => "new $$Yielded($$asyncIterator(VALUE), true)",
                    (false, Some(_)) => "new $$Yielded(yield VALUE)",
                    (false, None) => "new $$Yielded(yield)",
                };
                let holes = Holes { value: give.argument.take(), ..Holes::default() };
                give.argument = Some(self.quoter.expression(text, holes));
            }
            _ => {}
        }
    }
}
