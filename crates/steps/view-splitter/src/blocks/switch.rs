//! `@switch (value) { @case (a) @case (b) {} @default {} }`, or with `@default never;` last.

use ngcast_binding_syntax::ExprId;
use ngcast_diagnostics::{TextRange, offset};
use ngcast_pipeline::CompileControl;
use ngcast_proto_view::{BlockKind, CaseLabel, Exhaustive, ViewKind};

use super::Written;
use crate::content::is_filler;

const NEVER: &str = "default never";

pub(super) fn is_case(name: &str) -> bool {
    matches!(name, "case" | "default" | NEVER)
}

pub(super) fn split<'d>(block: Written<'d>, control: &mut CompileControl<'d>) -> BlockKind {
    let dom = control.dom;
    let value = only_expression(block, control);
    let mut labels = Vec::new();
    let mut exhaustive = None;
    let mut has_default = false;
    let children = dom.children(block.id).iter().copied().filter(|&id| !is_filler(dom, id));
    let last = children.clone().next_back();
    for id in children {
        let Some(case) = Written::at(dom, id).filter(|case| is_case(case.name())) else {
            control.syntax_error(
                without_leading_blanks(dom[id].range, dom.source()),
                "`@switch` holds only `@case` and `@default`",
                "move this into a case",
            );
            continue;
        };
        if case.name() != "case" && std::mem::replace(&mut has_default, true) {
            case.error("this `@switch` already has `@default`", "remove one of the two", control);
        } else if exhaustive.is_some() {
            case.error("this comes after `@default never`", "put `@default never;` last", control);
        }
        if case.name() == NEVER {
            exhaustive = Some(exhaustive_check(case, !labels.is_empty(), control));
            continue;
        }
        let mut value = None;
        if case.name() == "case" {
            value = Some(only_expression(case, control));
        } else {
            case.forbid_parameters(control);
        }
        labels.push(CaseLabel { value, dom: id });
        // A half-typed `@case (` has no body either, and no other case may follow to give it one.
        if has_body(case, control) || Some(id) == last {
            case.add_view(ViewKind::Case { labels: std::mem::take(&mut labels) }, control);
        } else if !control.capabilities.stacked_cases() {
            control.report_too_new(case.block.start, "a `@case` without a body");
        }
    }
    BlockKind::Switch { value, exhaustive }
}

fn without_leading_blanks(range: TextRange, source: &str) -> TextRange {
    TextRange::new(range.end() - offset(source[range].trim_ascii_start().len()), range.end())
}

fn has_body(case: Written<'_>, control: &CompileControl<'_>) -> bool {
    !case.block.end.is_empty() || !control.dom.children(case.id).is_empty()
}

fn only_expression(block: Written<'_>, control: &mut CompileControl<'_>) -> ExprId {
    if block.block.parameters.len() > 1 {
        block.error(
            format!("`@{}` takes one expression", block.name()),
            "remove what follows the `;`",
            control,
        );
    }
    block.expression(control)
}

fn exhaustive_check(
    case: Written<'_>,
    follows_bare_case: bool,
    control: &mut CompileControl<'_>,
) -> Exhaustive {
    if !control.capabilities.exhaustive_switch() {
        control.report_too_new(case.block.start, "`@default never`");
    }
    if has_body(case, control) {
        case.error("`@default never` cannot have a body", "write `@default never;`", control);
    }
    if follows_bare_case {
        case.error(
            "the `@case` before `@default never` has no body",
            "give it one, if only `{}`",
            control,
        );
    }
    let value =
        case.parameters().next().map(|parameter| parameter.expression(parameter.0, control));
    Exhaustive { value, dom: case.id }
}
