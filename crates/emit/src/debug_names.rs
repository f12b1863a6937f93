//! Gives each signal the name of its variable or field, which Angular's DevTools and messages show in development.

use ngcast_ivy::Code;
use oxc_ast::ast::{Argument, CallExpression, Expression, ObjectPropertyKind};
use oxc_span::SPAN;

use super::rewrite::{Rewriter, root_identifier};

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

impl<'a> Rewriter<'a, '_> {
    pub(super) fn name_signal(&mut self, name: Option<&str>, value: Option<&mut Expression<'a>>) {
        let (Some(name), Some(Expression::CallExpression(call))) = (name, value) else { return };
        let Some(options) = self.options_place(call) else { return };
        let mut named = Code::default();
        named.push("{ debugName: ").string(name).push(" }");
        let (count, named) = (call.arguments.len(), named.as_str());
        match call.arguments.get_mut(options) {
            Some(Argument::ObjectExpression(object)) => {
                // It comes first, so that a name which the author gave wins.
                let spread = self.verbatim(&format!("(ngDevMode ? {named} : {{}})"));
                object
                    .properties
                    .insert(0, ObjectPropertyKind::new_spread_property(SPAN, spread, &self.ast));
            }
            Some(_) => {}
            None => {
                let spread = self.verbatim(&format!(
                    "(ngDevMode ? [{}{named}] : [])",
                    "void 0, ".repeat(options - count)
                ));
                call.arguments.push(Argument::new_spread_element(SPAN, spread, &self.ast));
            }
        }
    }

    /// Which argument holds the options, if `call` makes a signal.
    fn options_place(&self, call: &CallExpression) -> Option<usize> {
        let root = root_identifier(&call.callee)
            .filter(|root| SIGNALS.contains(&root.name.as_str()) && self.is_outer(root))?;
        let (specifier, name) =
            self.script.module.import_of_path(&root.name, None, self.place(call.span))?;
        let is_plain = !self.script.hierarchy.inputs.settings.production
            && !call.arguments.iter().any(Argument::is_spread);
        let are_first = match name {
            "input" | "model" => call.callee.is_member_expression(),
            "linkedSignal" => matches!(call.arguments.first(), Some(Argument::ObjectExpression(_))),
            _ => name == "resource",
        };
        (is_plain && name == root.name.as_str() && specifier.starts_with("@angular/"))
            .then_some(usize::from(!are_first))
    }

    /// An expression that prints as `text`: oxc writes an identifier's name as it is.
    fn verbatim(&mut self, text: &str) -> Expression<'a> {
        let read = self.script.global_read();
        Expression::new_identifier_with_reference_id(
            SPAN,
            self.script.allocator.alloc_str(text),
            read,
            &self.ast,
        )
    }
}
