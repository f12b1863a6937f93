//! The metadata of a library's class, which its `.d.ts` holds as the type arguments of `ɵcmp`,
//! `ɵdir`, `ɵpipe` and `ɵmod`.

use indexmap::IndexMap;
use ngcast_diagnostics::{SmolStr, TextRange};
use ngcast_ts_program::{evaluate::Value, syntax::Expression};

use super::{
    ClassBuilder, ClassInfo, ClassList, Directive, HostDirective, Input, NgModule, Pipe, Role,
};

pub(super) fn read(mut class: ClassBuilder) -> ClassInfo {
    let arguments =
        |name| Some(class.class.static_member(name)?.annotation.as_ref()?.type_arguments());
    class.info.role = if let Some([_, _, _, exports]) = arguments("ɵmod") {
        let classes = class
            .evaluator
            .value(exports)
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::to_class)
            .collect();
        Some(Role::Module(Box::new(NgModule {
            exports: ClassList { classes, ..ClassList::default() },
            ..NgModule::default()
        })))
    } else if let Some([_, name, rest @ ..]) = arguments("ɵpipe") {
        let name = name.as_string().cloned().unwrap_or_default();
        Some(Role::Pipe(Pipe { name, is_pure: true, is_standalone: is_true(rest.first()) }))
    } else {
        let component = arguments("ɵcmp");
        component.or(arguments("ɵdir")).map(|arguments| {
            Role::Directive(Box::new(directive(&class, arguments, component.is_some())))
        })
    };
    class.info.has_factory =
        ["ɵfac", "ɵprov"].iter().any(|name| class.class.static_member(name).is_some());
    class.bind_inheritance();
    class.info
}

/// The arguments are: class, selector, `exportAs`, inputs, outputs, queries, content selectors,
/// standalone, host directives.
fn directive<'p>(
    class: &ClassBuilder<'p>,
    arguments: &'p [Expression],
    is_component: bool,
) -> Directive {
    let host_directive = |entry: &'p Expression| {
        Some(HostDirective {
            reference: class.evaluator.value(entry.get("directive")?).to_class()?,
            origin: TextRange::default(),
            inputs: names(entry.get("inputs")),
            outputs: names(entry.get("outputs")),
        })
    };
    let inputs = arguments.get(3).into_iter().flat_map(Expression::properties);
    Directive {
        is_component,
        selector: arguments.get(1).and_then(Expression::as_string).cloned(),
        export_as: Some(strings(arguments.get(2))),
        inputs: inputs.map(|(member, _, value)| (member.clone(), input(member, value))).collect(),
        outputs: names(arguments.get(4)),
        content_selectors: strings(arguments.get(6)),
        is_standalone: is_true(arguments.get(7)),
        host_directives: elements(arguments.get(8)).iter().filter_map(host_directive).collect(),
        ..Directive::default()
    }
}

/// Before Angular 16 an input is just its name.
fn input(member: &SmolStr, value: &Expression) -> Input {
    Input {
        name: value.get("alias").unwrap_or(value).as_string().unwrap_or(member).clone(),
        is_required: is_true(value.get("required")),
        is_signal: is_true(value.get("isSignal")),
        ..Input::default()
    }
}

fn is_true(value: Option<&Expression>) -> bool {
    value.and_then(Expression::as_boolean) == Some(true)
}

fn elements(tuple: Option<&Expression>) -> &[Expression] {
    tuple.and_then(Expression::as_array).unwrap_or_default()
}

fn strings(tuple: Option<&Expression>) -> Vec<SmolStr> {
    elements(tuple).iter().filter_map(Expression::as_string).cloned().collect()
}

fn names(object: Option<&Expression>) -> IndexMap<SmolStr, SmolStr> {
    let properties = object.into_iter().flat_map(Expression::properties);
    properties
        .filter_map(|(key, _, value)| Some((key.clone(), value.as_string()?.clone())))
        .collect()
}
