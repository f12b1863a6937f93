//! Where each kind of directive may stand, in a dialect whose scope is closed.

use ngcast_diagnostics::{Code, Diagnostic};
use ngcast_pipeline::{CompileControl, CompileElement};
use ngcast_proto_view::DirectiveKind;

pub(crate) fn check(current: &CompileElement<'_>, control: &mut CompileControl<'_>) {
    let CompileControl { template, diagnostics, .. } = control;
    let range = current.element().map_or(current.range, |element| element.start_tag);
    let mut report = |code, message: String, hint: &str| {
        diagnostics.push(Diagnostic::error(code, range, message).with_hint(hint))
    };
    let is_template = current.kind.is_template();
    for id in current.directives() {
        let name = &template[id].name;
        let first = match (template[id].kind, is_template) {
            (DirectiveKind::Template, true) => current.template_directive,
            (DirectiveKind::Component, false) => current.component_directive,
            (DirectiveKind::Decorator, false) => None,
            (DirectiveKind::Template, false) => {
                let message =
                    format!("`{name}` is a template directive, and this is not a template");
                report(
                    Code::MISPLACED_DIRECTIVE,
                    message,
                    "write its attribute with `*`, or move it to a `<template>`",
                );
                continue;
            }
            (_, true) => {
                report(
                    Code::MISPLACED_DIRECTIVE,
                    format!("`{name}` needs an element, and this is a template"),
                    "move it to an element",
                );
                continue;
            }
        };
        if let Some(first) = first.filter(|&first| first != id) {
            let message = format!(
                "`{}` and `{name}` both match here, and only one of their kind may",
                template[first].name
            );
            report(Code::TWO_OF_A_KIND, message, "narrow one of the two selectors");
        }
    }
    if is_template && current.template_directive.is_none() && template.component.has_scope() {
        let message =
            "no template directive matches this template, so nothing would show it".into();
        report(
            Code::NO_TEMPLATE_DIRECTIVE,
            message,
            "check the spelling, or add the directive to the component",
        );
    }
}
