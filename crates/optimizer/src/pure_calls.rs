//! Marks the calls at the top of a module that only make a value, so that a bundler may drop them
//! with it.

use oxc_ast::ast::*;
use oxc_ast_visit::{VisitMut, walk_mut};
use oxc_syntax::scope::ScopeFlags;

/// Marks `new InjectionToken(...)`, and with `all` every call. Gives whether any was marked.
pub(super) fn mark(program: &mut Program<'_>, all: bool) -> bool {
    let mut marker = Marker { all, has_changed: false };
    marker.visit_program(program);
    marker.has_changed
}

struct Marker {
    all: bool,
    has_changed: bool,
}

impl Marker {
    fn set(&mut self, pure: &mut bool) {
        self.has_changed |= !std::mem::replace(pure, true);
    }
}

impl<'a> VisitMut<'a> for Marker {
    fn visit_call_expression(&mut self, call: &mut CallExpression<'a>) {
        // A namespace's function fills its argument, and so do TypeScript's helpers, such as
        // `__decorate`.
        let fills_argument = match &call.callee {
            Expression::Identifier(callee) => {
                callee.name.starts_with("__") || callee.name == "_defineProperty"
            }
            callee => callee.is_function() && !call.arguments.is_empty(),
        };
        if self.all && !fills_argument {
            self.set(&mut call.pure);
        }
        walk_mut::walk_call_expression(self, call);
    }

    fn visit_new_expression(&mut self, new: &mut NewExpression<'a>) {
        if self.all || new.callee.is_specific_id("InjectionToken") {
            self.set(&mut new.pure);
        }
        walk_mut::walk_new_expression(self, new);
    }

    fn visit_function(&mut self, _: &mut Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &mut ArrowFunctionExpression<'a>) {}

    fn visit_class(&mut self, _: &mut Class<'a>) {}
}
