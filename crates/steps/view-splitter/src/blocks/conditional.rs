//! `@if (condition; as alias) {} @else if (...) {} @else {}`

use ngcast_pipeline::{CompileControl, ViewRoot};
use ngcast_proto_view::{BlockKind, Variable, VariableKind, ViewKind};

use super::{
    Written,
    parameter::{after_keyword, is_name},
};

pub(super) fn split<'d>(
    first: Written<'d>,
    connected: impl Iterator<Item = Written<'d>>,
    control: &mut CompileControl<'d>,
) -> BlockKind {
    add_branch(first, control);
    let mut connected = connected.peekable();
    while let Some(block) = connected.next() {
        if block.name() != "else" {
            add_branch(block, control);
            continue;
        }
        if connected.peek().is_some() {
            block.error(
                "`@else` is not the last branch of its `@if`",
                "keep one `@else`, after every `@else if`",
                control,
            );
        }
        block.forbid_parameters(control);
        block.add_view(ViewKind::Else, control);
    }
    BlockKind::If
}

fn add_branch<'d>(block: Written<'d>, control: &mut CompileControl<'d>) {
    let mut view = ViewRoot::from(ViewKind::If { condition: block.expression(control) });
    for parameter in block.parameters().skip(1) {
        match after_keyword(parameter.0, "as").map(|name| name.trim()) {
            None => {
                parameter.report_unknown(block.name(), "a condition, and then `as name`", control)
            }
            Some(_) if !view.variables.is_empty() => parameter.report_repeat("as", control),
            Some(name) if !is_name(name.text()) => {
                parameter.error(
                    format!("`{}` is not a name", name.text()),
                    "write `as name`",
                    control,
                );
            }
            Some(name) => {
                let alias =
                    Variable::new(name.text(), name.text(), VariableKind::Alias, name.range());
                view.variables.push(control.template.add_variable(alias));
            }
        }
    }
    block.add_view(view, control);
}
