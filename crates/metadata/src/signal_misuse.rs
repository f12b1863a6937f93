//! `input()` and its kin: how they are recognized, and the places where they must not be called.
//!
//! These checks look into method bodies, so they run while oxc's tree is at hand.

use ngcast_diagnostics::{Code, Diagnostic, TextSize};
use oxc_ast::ast::{self, ClassElement, Expression as Js};
use oxc_ast_visit::{Visit, walk};
use oxc_span::Span;
use oxc_syntax::scope::ScopeFlags;

use super::{CORE, Declaration, Expression, ExpressionKind, Module, text_range};

const MISPLACED_CALL: Code = Code::Angular(8110);
const READ_TOO_EARLY: Code = Code::Angular(8118);

/// The functions that declare an input, an output or a query, and the modules that export them.
const INITIALIZERS: [(&str, &str); 8] = [
    (CORE, "input"),
    (CORE, "model"),
    (CORE, "output"),
    ("@angular/core/rxjs-interop", "outputFromObservable"),
    (CORE, "viewChild"),
    (CORE, "viewChildren"),
    (CORE, "contentChild"),
    (CORE, "contentChildren"),
];

/// One of the [`INITIALIZERS`], as it is called.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Initializer {
    pub name: &'static str,
    /// Whether it is called as `name.required(...)`.
    pub is_required: bool,
}

impl Module {
    /// The function that `callee` names, if it declares an input, an output or a query.
    pub(crate) fn initializer(&self, callee: &Expression) -> Option<Initializer> {
        fn path<'a>(callee: &'a Expression, parts: &mut Vec<&'a str>) -> Option<()> {
            let last = match &callee.kind {
                ExpressionKind::Member(object, member) => path(object, parts).map(|()| member),
                _ => callee.as_name(),
            };
            parts.push(last?);
            Some(())
        }
        let mut parts = Vec::new();
        path(callee, &mut parts)?;
        self.initializer_at(&parts, callee.range.start())
    }

    fn initializer_at(&self, path: &[&str], at: TextSize) -> Option<Initializer> {
        let (path, is_required) =
            path.strip_suffix(&["required"]).map_or((path, false), |path| (path, true));
        let import = match path {
            [name] => self.import_of_path(name, None, at),
            [namespace, name] => self.import_of_path(namespace, Some(name), at),
            _ => None,
        }?;
        INITIALIZERS
            .iter()
            .find(|known| **known == import)
            .map(|&(_, name)| Initializer { name, is_required })
    }

    fn may_call_initializers(&self) -> bool {
        self.top().names.values().any(|declaration| {
            let Declaration::Import(import) = declaration else { return false };
            let is_named = |name| import.name.as_ref().is_none_or(|imported| imported == name);
            INITIALIZERS.iter().any(|&(from, name)| {
                is_named(name) && self.requests[import.request].specifier == from
            })
        })
    }
}

pub(super) fn check(module: &mut Module, program: &ast::Program) {
    if module.is_ambient || !module.may_call_initializers() {
        return;
    }
    let mut checker =
        Checker { module, allowed: Vec::new(), shadows: Vec::new(), found: Vec::new() };
    checker.visit_program(program);
    let found = checker.found;
    module.diagnostics.extend(found);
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
        let initializer = self.module.initializer_at(&path, call.span.start.into())?;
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
        let mut reads = EarlyReads { required: &required, found: &mut self.found };
        for element in class.body.body.iter().filter(|_| !required.is_empty()) {
            match element {
                ClassElement::PropertyDefinition(field) => {
                    field.value.iter().for_each(|value| reads.visit_expression(value))
                }
                ClassElement::MethodDefinition(it) if it.kind.is_constructor() => {
                    it.value.body.iter().for_each(|body| reads.visit_function_body(body));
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

/// The parts of `a.b.c`.
pub(crate) fn dotted_path<'a>(expression: &Js<'a>) -> Option<Vec<&'a str>> {
    match expression {
        Js::Identifier(identifier) => Some(vec![identifier.name.as_str()]),
        Js::StaticMemberExpression(access) => {
            let mut path = dotted_path(&access.object)?;
            path.push(access.property.name.as_str());
            Some(path)
        }
        _ => None,
    }
}
