//! `@for (item of items; track key; let i = $index) {} @empty {}`

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_diagnostics::MappedStr;
use ngcast_pipeline::{CompileControl, ViewRoot};
use ngcast_proto_view::{BlockKind, LoopValue, VariableKind::Loop, ViewKind};

use super::{
    Written,
    parameter::{BlockVariables, Implicit, Parameter, after_keyword, leading_name},
};

const IMPLICIT: Implicit = &[
    ("$index", Loop(LoopValue::Index)),
    ("$first", Loop(LoopValue::First)),
    ("$last", Loop(LoopValue::Last)),
    ("$even", Loop(LoopValue::Even)),
    ("$odd", Loop(LoopValue::Odd)),
    ("$count", Loop(LoopValue::Count)),
];

const FORM: &str = "write `@for (item of items; track item.id)`";

pub(super) fn split<'d>(
    block: Written<'d>,
    connected: impl Iterator<Item = Written<'d>>,
    control: &mut CompileControl<'d>,
) -> BlockKind {
    let items = add_body(block, control).unwrap_or_else(|| {
        block.add_view(ViewKind::Empty, control);
        block.missing_expression(control)
    });
    for (index, empty) in connected.enumerate() {
        if index > 0 {
            empty.report_repeat("for", control);
        }
        empty.forbid_parameters(control);
        empty.add_view(ViewKind::Empty, control);
    }
    BlockKind::For { items }
}

/// Returns the items, unless the head is too wrong to tell.
fn add_body<'d>(block: Written<'d>, control: &mut CompileControl<'d>) -> Option<ExprId> {
    let Some(head) = block.parameters().next() else {
        block.error("`@for` has nothing to loop over", FORM, control);
        return None;
    };
    let Some((name, items)) = item_and_items(head.0) else {
        head.error("`@for` must begin with a name, `of` and an expression", FORM, control);
        return None;
    };
    let mut variables = BlockVariables::new(block, IMPLICIT, control);
    if variables.is_implicit(name.text()) {
        head.error(
            format!("`@for` declares `{}` itself", name.text()),
            "give the item another name",
            control,
        );
    }
    let item = variables.declare_item(name, Loop(LoopValue::Item), control);
    let items = head.expression(items, control);
    let mut track = None;
    for parameter in block.parameters().skip(1) {
        match (after_keyword(parameter.0, "let"), after_keyword(parameter.0, "track")) {
            (Some(list), _) => variables.declare_list(parameter, list, None, control),
            (_, Some(_)) if track.is_some() => parameter.report_repeat("track", control),
            (_, Some(text)) if text.text().is_empty() => {}
            (_, Some(text)) => track = Some(parse_track(parameter, text, control)),
            _ => parameter.report_unknown(
                "for",
                "`track expression` and `let name = $index`",
                control,
            ),
        }
    }
    let track = track.unwrap_or_else(|| {
        let hint = format!("add `; track {}`, or better a key of it that is unique", name.text());
        block.error("`@for` has no `track`", hint, control);
        block.missing_expression(control)
    });
    block.add_view(
        ViewRoot { kind: ViewKind::Loop { item, track }, variables: variables.ids },
        control,
    );
    Some(items)
}

/// Splits `item of items`, which may stand in parentheses.
fn item_and_items(head: MappedStr<'_>) -> Option<(MappedStr<'_>, MappedStr<'_>)> {
    let mut head = head.trim();
    while head.text().starts_with('(') {
        head = head.slice(1, head.text().strip_suffix(')')?.len()).trim();
    }
    let (name, rest) = leading_name(head);
    let items = after_keyword(after_keyword(rest, "")?, "of")?;
    (!name.text().is_empty()).then_some((name, items))
}

fn parse_track(
    parameter: Parameter<'_>,
    text: MappedStr<'_>,
    control: &mut CompileControl<'_>,
) -> ExprId {
    let first = control.template.exprs.len();
    let track = parameter.expression(text, control);
    if (first..=track.index())
        .any(|index| matches!(control.template[ExprId::from_index(index)], Expr::Pipe { .. }))
    {
        parameter.error(
            "`track` cannot use a pipe",
            "call a method of the component instead",
            control,
        );
    }
    track
}
