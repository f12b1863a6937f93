//! Members that become `any` without a word, because TypeScript 7 sees a cycle in their type.
//!
//! ```ts
//! class Cell<T> { table = injector.get(Table) }
//! class Table<T> { active?: Cell<T> }
//! ```
//!
//! [`cycles`](super::cycles) mends Angular's own functions, and `noImplicitAny` reports the rest.
//! Without that option a copy of the initializer tells: it is no part of the class, so it keeps
//! its type while the member loses it.

use ngcast_diagnostics::{Code, Diagnostic};
use ngcast_ts_program::syntax::text_range;
use oxc_ast::ast::{
    CallExpression, Class, ClassElement, Declaration, ExportDefaultDeclarationKind, Expression,
    NewExpression, Program, PropertyDefinition, Statement,
};
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

use crate::layer::Addition;

pub(super) fn additions(program: &Program<'_>) -> Vec<Addition> {
    let mut additions = Vec::new();
    for class in program.body.iter().filter_map(class_of) {
        for element in &class.body.body {
            if let ClassElement::PropertyDefinition(member) = element {
                additions.extend(probe(class, member, program.source_text).into_iter().flatten());
            }
        }
    }
    additions
}

fn class_of<'p, 'a>(statement: &'p Statement<'a>) -> Option<&'p Class<'a>> {
    match statement {
        Statement::ClassDeclaration(class) => Some(class),
        Statement::ExportDeclaration(export) => match &export.declaration {
            Declaration::ClassDeclaration(class) => Some(class),
            _ => None,
        },
        Statement::ExportDefaultDeclaration(export) => match &export.declaration {
            ExportDefaultDeclarationKind::ClassDeclaration(class) => Some(class),
            _ => None,
        },
        _ => None,
    }
}

/// None unless the class is generic, and the member's type is inferred from a call.
fn probe(class: &Class<'_>, member: &PropertyDefinition<'_>, text: &str) -> Option<[Addition; 2]> {
    let (class_name, parameters) = (class.id.as_ref()?.name, class.type_parameters.as_ref()?);
    let (name, value) = (member.key.static_name()?, member.value.as_ref()?);
    if member.r#static || member.type_annotation.is_some() || !has_call(value) {
        return None;
    }
    // A function's type parameters take no `in` or `out`.
    let declared = parameters
        .params
        .iter()
        .map(|it| oxc_span::Span::new(it.name.span.start, it.span.end).source_text(text));
    let declared = Vec::from_iter(declared).join(",");
    let arguments = Vec::from_iter(parameters.params.iter().map(|it| it.name.name.as_str()));
    let function = format!("function<{declared}>(this:{class_name}<{}>)", arguments.join(","));
    let key = serde_json::to_string(&*name).ok()?;
    let copies = format!(
        "{{const ng$member={function}{{return this[{key}]}},ng$copy={function}{{return({}\n)}}",
        value.span().source_text(text)
    );
    // Only `any` takes the 0 in `0 extends 1 & X`.
    let test = "(null! as 0 extends 1&ReturnType<typeof ng$copy>?{ok:1}\
                :0 extends 1&ReturnType<typeof ng$member>?{}:{ok:1}).ok}";
    let message = format!(
        "TypeScript 7 finds that the type of `{name}` depends on itself, so its uses go unchecked"
    );
    let warning = Diagnostic::warning(Code::CYCLIC_MEMBER, text_range(member.key.span()), message)
        .with_hint("give the member a type");
    Some([Addition::declaration(None, copies), Addition::probe(test.into(), warning)])
}

fn has_call(value: &Expression<'_>) -> bool {
    struct Search(bool);
    impl<'a> Visit<'a> for Search {
        fn visit_call_expression(&mut self, _: &CallExpression<'a>) {
            self.0 = true;
        }

        fn visit_new_expression(&mut self, _: &NewExpression<'a>) {
            self.0 = true;
        }
    }
    // A function's type is known before its body is looked at.
    let mut search = Search(false);
    if !value.is_function() {
        search.visit_expression(value);
    }
    search.0
}

#[test]
fn only_the_inferred_calls_of_a_generic_class_are_probed() {
    let allowed = crate::config::Allowed { implicit_any: true, ..Default::default() };
    let probes = |text| super::adapted(text, allowed).matches("const ng$member").count();
    assert_eq!(probes("export class A<in T> { a = f(); b = [new B()] }"), 2);
    assert_eq!(probes("class A<T> { a: B = f(); static b = f(); c = 1; d = () => f() }"), 0);
    assert_eq!(probes("class A { a = f() }"), 0);
}
