//! Gives each signal the name of its variable or field, which Angular's DevTools and messages show
//! in development.

use ngcast_ivy::Code;
use ngcast_metadata::CORE;
use ngcast_ts_emit::{Extension, Rewriter, root_identifier};
use oxc_ast::ast::{Argument, CallExpression, Expression, ObjectPropertyKind};
use oxc_span::SPAN;

use crate::Settings;

/// The functions that take a `debugName` among their options.
const SIGNALS: [&str; 13] = [
    "signal",
    "computed",
    "linkedSignal",
    "input",
    "model",
    "viewChild",
    "viewChildren",
    "contentChild",
    "contentChildren",
    "effect",
    "afterRenderEffect",
    "resource",
    "httpResource",
];

impl Extension for Settings {
    fn must_compile(&self, specifier: &str, name: &str) -> bool {
        specifier == CORE
            && matches!(
                name,
                "Component" | "Directive" | "Pipe" | "NgModule" | "Injectable" | "Service"
            )
    }

    fn named_value<'a>(&self, rewriter: &mut Rewriter<'a>, name: &str, value: &mut Expression<'a>) {
        if !self.production
            && let Expression::CallExpression(call) = value
        {
            name_signal(rewriter, name, call);
        }
    }
}

/// `count = signal(0)` becomes `count = signal(0, ...(ngDevMode ? [{ debugName: "count" }] : []))`.
fn name_signal<'a>(rewriter: &mut Rewriter<'a>, name: &str, call: &mut CallExpression<'a>) {
    let Some(options) = options_place(rewriter, call) else { return };
    let mut named = Code::default();
    named.push("{ debugName: ").string(name).push(" }");
    let (count, named) = (call.arguments.len(), named.as_str());
    match call.arguments.get_mut(options) {
        Some(Argument::ObjectExpression(object)) => {
            // It comes first, so that a name which the author gave wins.
            let spread = rewriter.verbatim(&format!("(ngDevMode ? {named} : {{}})"));
            object
                .properties
                .insert(0, ObjectPropertyKind::new_spread_property(SPAN, spread, &rewriter.ast));
        }
        Some(_) => {}
        None => {
            let spread = rewriter.verbatim(&format!(
                "(ngDevMode ? [{}{named}] : [])",
                "void 0, ".repeat(options - count)
            ));
            call.arguments.push(Argument::new_spread_element(SPAN, spread, &rewriter.ast));
        }
    }
}

/// Which argument holds the options, if `call` makes a signal.
fn options_place<'a>(rewriter: &Rewriter<'a>, call: &CallExpression<'a>) -> Option<usize> {
    let root =
        root_identifier(&call.callee).filter(|root| SIGNALS.contains(&root.name.as_str()))?;
    let (specifier, name) = rewriter.import_of(root)?;
    if name != root.name.as_str()
        || !specifier.starts_with("@angular/")
        || call.arguments.iter().any(Argument::is_spread)
    {
        return None;
    }
    // `input.required(options)` and `resource(options)` take no value before their options.
    let are_first = match name {
        "input" | "model" => call.callee.is_member_expression(),
        "linkedSignal" => matches!(call.arguments.first(), Some(Argument::ObjectExpression(_))),
        _ => name == "resource",
    };
    Some(if are_first { 0 } else { 1 })
}
