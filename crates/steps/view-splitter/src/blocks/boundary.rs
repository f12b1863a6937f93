//! `@boundary {} @error (let e; when condition) {}`

use ngcast_pipeline::{CompileControl, ViewRoot};
use ngcast_proto_view::{BlockKind, VariableKind, ViewKind};

use super::{
    Written,
    parameter::{BlockVariables, Implicit, after_keyword, is_name, leading_name},
};

const IMPLICIT: Implicit = &[("$error", VariableKind::Error), ("$reset", VariableKind::Reset)];

pub(super) fn split<'d>(
    block: Written<'d>,
    handlers: impl Iterator<Item = Written<'d>>,
    control: &mut CompileControl<'d>,
) -> BlockKind {
    block.forbid_parameters(control);
    block.add_view(ViewKind::Guarded, control);
    let mut handlers = handlers.peekable();
    while let Some(handler) = handlers.next() {
        let view = handler_view(handler, control);
        if view.kind == (ViewKind::Caught { when: None }) && handlers.peek().is_some() {
            let message = "this `@error` has no `when`, so those after it would never show";
            handler.error(message, "keep one `@error` without `when`, and put it last", control);
        }
        handler.add_view(view, control);
    }
    BlockKind::Boundary
}

fn handler_view<'d>(handler: Written<'d>, control: &mut CompileControl<'d>) -> ViewRoot {
    let mut variables = BlockVariables::new(handler, IMPLICIT, control);
    let mut when = None;
    for parameter in handler.parameters() {
        let (name, rest) = leading_name(parameter.0);
        let renames = is_name(name.text()) && rest.text().trim_start().starts_with('=');
        let list = after_keyword(parameter.0, "let").or(renames.then_some(parameter.0));
        match (list, after_keyword(parameter.0, "when")) {
            (Some(list), _) => variables.declare_list(parameter, list, Some("$error"), control),
            (_, Some(_)) if when.is_some() => parameter.report_repeat("when", control),
            (_, Some(condition)) => when = Some(parameter.expression(condition, control)),
            _ => parameter.report_unknown("error", "`let name` and `when condition`", control),
        }
    }
    ViewRoot { kind: ViewKind::Caught { when }, variables: variables.ids }
}
