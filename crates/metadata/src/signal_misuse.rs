//! The places where `input()` and its kin must not be called or read.
//!
//! These checks look into method bodies, so they run while oxc's tree is at hand.

use ngcast_diagnostics::{Code, Diagnostic};
use ngcast_ts_program::syntax::{Module, dotted_path, text_range};
use oxc_ast::ast::{self, ClassElement, Expression as Js};
use oxc_ast_visit::{Visit, walk};
use oxc_span::Span;
use oxc_syntax::scope::ScopeFlags;

use crate::{
    CORE, Initializer,
    names::{imports_initializer, initializer_at},
};

const MISPLACED_CALL: Code = Code::Angular(8110);
const READ_TOO_EARLY: Code = Code::Angular(8118);

pub(crate) fn check(module: &Module, program: &ast::Program) -> Vec<Diagnostic> {
    if module.is_ambient || !imports_initializer(module) {
        return Vec::new();
    }
    let mut checker =
        Checker { module, allowed: Vec::new(), shadows: Vec::new(), found: Vec::new() };
    checker.visit_program(program);
    checker.found
}

struct Checker<'a> {
    module: &'a Module,
    /// The initializers of the fields of the directives that are open, in source order.
    allowed: Vec<Span>,
    /// The names bound so far in the functions that are open. A local `input` is not Angular's.
    shadows: Vec<Vec<&'a str>>,
    found: Vec<Diagnostic>,
}

impl Checker<'_> {
    fn initializer(&self, call: &ast::CallExpression) -> Option<Initializer> {
        let path = dotted_path(&call.callee)?;
        let initializer = initializer_at(self.module, &path, call.span.start.into())?;
        (!self.shadows.iter().any(|names| names.contains(&path[0]))).then_some(initializer)
    }

    fn is_directive(&self, class: &ast::Class) -> bool {
        class.decorators.iter().any(|decorator| {
            let Js::CallExpression(call) = &decorator.expression else { return false };
            let path = dotted_path(&call.callee).unwrap_or_default();
            let import = path.first().and_then(|first| {
                self.module.import_of_path(first, path.get(1).copied(), call.span.start.into())
            });
            matches!(import, Some((CORE, "Component" | "Directive")))
        })
    }

    fn check_early_reads<'b>(&mut self, class: &ast::Class<'b>) {
        let is_required =
            |call| self.initializer(call).is_some_and(|initializer| initializer.is_required);
        let required: Vec<_> = field_calls(class)
            .filter(|(_, call)| is_required(call))
            .filter_map(|(key, _)| key.static_name())
            .collect();
        if required.is_empty() {
            return;
        }
        let mut reads = EarlyReads { required: &required, found: &mut self.found };
        for element in &class.body.body {
            match element {
                ClassElement::PropertyDefinition(field) if let Some(value) = &field.value => {
                    reads.visit_expression(value);
                }
                ClassElement::MethodDefinition(it)
                    if it.kind.is_constructor()
                        && let Some(body) = &it.value.body =>
                {
                    reads.visit_function_body(body);
                }
                _ => {}
            }
        }
    }
}

impl<'a> Visit<'a> for Checker<'a> {
    fn visit_class(&mut self, it: &ast::Class<'a>) {
        let outer = std::mem::take(&mut self.allowed);
        if self.is_directive(it) {
            self.allowed.extend(field_calls(it).map(|(_, call)| call.span));
        }
        self.check_early_reads(it);
        walk::walk_class(self, it);
        self.allowed = outer;
    }

    fn visit_call_expression(&mut self, it: &ast::CallExpression<'a>) {
        if let Some(Initializer { name, .. }) = self.initializer(it)
            && self.allowed.binary_search(&it.span).is_err()
        {
            let message = format!(
                "`{name}()` works only as the initializer of a field of a component or directive"
            );
            self.found.push(Diagnostic::error(MISPLACED_CALL, text_range(it.span), message));
        }
        walk::walk_call_expression(self, it);
    }

    fn visit_function(&mut self, it: &ast::Function<'a>, flags: ScopeFlags) {
        self.shadows.push(Vec::new());
        walk::walk_function(self, it, flags);
        self.shadows.pop();
    }

    fn visit_arrow_function_expression(&mut self, it: &ast::ArrowFunctionExpression<'a>) {
        self.shadows.push(Vec::new());
        walk::walk_arrow_function_expression(self, it);
        self.shadows.pop();
    }

    fn visit_binding_identifier(&mut self, it: &ast::BindingIdentifier<'a>) {
        if let Some(names) = self.shadows.last_mut() {
            names.push(it.name.as_str());
        }
    }
}

/// Finds `this.name()` in code that runs during construction.
struct EarlyReads<'a> {
    required: &'a [std::borrow::Cow<'a, str>],
    found: &'a mut Vec<Diagnostic>,
}

impl<'a> Visit<'a> for EarlyReads<'_> {
    fn visit_function(&mut self, _: &ast::Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &ast::ArrowFunctionExpression<'a>) {}

    fn visit_call_expression(&mut self, it: &ast::CallExpression<'a>) {
        if let Js::StaticMemberExpression(access) = &it.callee
            && matches!(access.object, Js::ThisExpression(_))
            && let Some(name) =
                self.required.iter().find(|name| **name == access.property.name.as_str())
        {
            let message =
                format!("`{name}` is required, so it has no value while the class is constructed");
            let diagnostic = Diagnostic::error(READ_TOO_EARLY, text_range(access.span), message);
            self.found
                .push(diagnostic.with_hint("read it in `computed`, `effect` or a lifecycle hook"));
        }
        walk::walk_call_expression(self, it);
    }
}

fn field_calls<'a, 'b>(
    class: &'a ast::Class<'b>,
) -> impl Iterator<Item = (&'a ast::PropertyKey<'b>, &'a ast::CallExpression<'b>)> {
    class.body.body.iter().filter_map(|element| {
        let ClassElement::PropertyDefinition(field) = element else { return None };
        let Js::CallExpression(call) = field.value.as_ref()?.get_inner_expression() else {
            return None;
        };
        Some((&field.key, &**call))
    })
}
