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
    let items = add_body(block, control);
    for (index, empty) in connected.enumerate() {
        if index > 0 {
            empty.report_repeat("for", control);
        }
        empty.forbid_parameters(control);
        empty.add_view(ViewKind::Empty, control);
    }
    BlockKind::For { items }
}

/// Returns the items. The body gets its variables even if the head is wrong, so that their uses
/// are not reported too.
fn add_body<'d>(block: Written<'d>, control: &mut CompileControl<'d>) -> ExprId {
    let mut variables = BlockVariables::new(block, IMPLICIT, control);
    let head = block.parameters().next();
    let Some((head, (name, items))) = head.and_then(|it| Some((it, item_and_items(it.0)?))) else {
        return add_body_of_wrong_head(block, variables, control);
    };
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
    items
}

/// `@for () {}` and `@for (item in items) {}`.
fn add_body_of_wrong_head<'d>(
    block: Written<'d>,
    mut variables: BlockVariables<'d>,
    control: &mut CompileControl<'d>,
) -> ExprId {
    let mut name = MappedStr::from("");
    if let Some(head) = block.parameters().next() {
        head.error("`@for` must begin with a name, `of` and an expression", FORM, control);
        name = leading_name(after_keyword(head.0, "let").unwrap_or(head.0)).0;
    } else {
        block.error("`@for` has nothing to loop over", FORM, control);
    }
    let item = variables.declare_item(name, Loop(LoopValue::Item), control);
    let kind = ViewKind::Loop { item, track: block.missing_expression(control) };
    block.add_view(ViewRoot { kind, variables: variables.ids }, control);
    block.missing_expression(control)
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
