//! Blocks: each group becomes one element, with a fresh root for each body.
//!
//! A body whose parameters are wrong still gets a view, so that the faults within it are found in
//! the same run.

mod boundary;
mod conditional;
mod defer;
mod for_loop;
mod parameter;
mod switch;
mod triggers;

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_diagnostics::{Code, Diagnostic, TextRange, nearest_name};
use ngcast_dom::{Block, Dom, NodeKind};
use ngcast_pipeline::{CompileControl, CompileElement, ViewRoot};
use ngcast_proto_view::{BlockKind, DomId, ViewKind};

const FIRST_BLOCKS: [&str; 5] = ["if", "for", "switch", "defer", "boundary"];

/// The blocks that may follow this one.
pub(crate) fn connected_names(first: &str) -> &'static [&'static str] {
    match first {
        "if" => &["else if", "else"],
        "for" => &["empty"],
        "defer" => &["placeholder", "loading", "error"],
        "boundary" => &["error"],
        _ => &[],
    }
}

/// Adds the views of a group of blocks, and returns what chooses between them.
pub(crate) fn split<'d>(nodes: &'d [DomId], control: &mut CompileControl<'d>) -> BlockKind {
    let dom = control.dom;
    let mut blocks = nodes.iter().filter_map(|&id| Written::at(dom, id));
    let Some(first) = blocks.next() else { return BlockKind::If };
    match first.name() {
        "if" => conditional::split(first, blocks, control),
        "for" => for_loop::split(first, blocks, control),
        "switch" => switch::split(first, control),
        "defer" => defer::split(first, blocks, control),
        "boundary" => boundary::split(first, blocks, control),
        _ => {
            control.report(misplaced(first));
            first.add_view(ViewKind::Else, control);
            BlockKind::If
        }
    }
}

fn misplaced(block: Written<'_>) -> Diagnostic {
    let name = block.name();
    let owners: Vec<String> = FIRST_BLOCKS
        .iter()
        .filter(|first| connected_names(first).contains(&name))
        .map(|first| format!("`@{first}`"))
        .collect();
    let (code, message, hint) = if !owners.is_empty() {
        let message = format!("`@{name}` must come right after {}", owners.join(" or "));
        (
            Code::SYNTAX,
            message,
            "only whitespace and comments may stand between the two blocks".into(),
        )
    } else if switch::is_case(name) {
        (
            Code::SYNTAX,
            format!("`@{name}` is outside `@switch`"),
            "make it a direct child of a `@switch` block".into(),
        )
    } else if name == "content" {
        let message =
            "`@content` belongs to foreign components, which ngcast does not compile".into();
        (Code::UNSUPPORTED, message, "to show the text, write `&#64;content`".into())
    } else {
        let known = FIRST_BLOCKS
            .iter()
            .flat_map(|first| [*first].into_iter().chain(connected_names(first).iter().copied()));
        let hint = nearest_name(name, known)
            .map_or("to show the text, write `&#64;` for `@`".into(), |near| {
                format!("did you mean `@{near}`?")
            });
        (Code::SYNTAX, format!("there is no block `@{name}`"), hint)
    };
    Diagnostic::error(code, block.range, message).with_hint(hint)
}

/// One block as it is written.
#[derive(Clone, Copy)]
struct Written<'d> {
    id: DomId,
    block: &'d Block,
    range: TextRange,
}

impl<'d> Written<'d> {
    fn at(dom: &'d Dom, id: DomId) -> Option<Self> {
        match &dom[id].kind {
            NodeKind::Block(block) => Some(Self { id, block, range: dom[id].range }),
            _ => None,
        }
    }

    fn name(self) -> &'d str {
        &self.block.name
    }

    fn parameters(self) -> impl Iterator<Item = parameter::Parameter<'d>> {
        self.block.parameters.iter().map(|text| parameter::Parameter(text.as_mapped()))
    }

    fn add_view(self, view: impl Into<ViewRoot>, control: &mut CompileControl<'d>) {
        control.add_child(CompileElement::fresh_root(control.dom, self.id, view));
    }

    /// Reports a fault at the block's opening.
    fn error(
        self,
        message: impl Into<String>,
        hint: impl Into<String>,
        control: &mut CompileControl<'_>,
    ) {
        control.syntax_error(self.block.start, message, hint);
    }

    fn forbid_parameters(self, control: &mut CompileControl<'_>) {
        if !self.block.parameters.is_empty() {
            self.error(
                format!("`@{}` takes no parameters here", self.name()),
                "remove the parentheses",
                control,
            );
        }
    }

    fn report_repeat(self, owner: &str, control: &mut CompileControl<'_>) {
        self.error(
            format!("this `@{owner}` already has `@{}`", self.name()),
            "remove one of the two",
            control,
        );
    }

    /// The first parameter as an expression.
    fn expression(self, control: &mut CompileControl<'_>) -> ExprId {
        match self.parameters().next() {
            Some(parameter) => parameter.expression(parameter.0, control),
            None => {
                let name = self.name();
                self.error(
                    format!("`@{name}` needs an expression"),
                    format!("write `@{name} (expression)`"),
                    control,
                );
                self.missing_expression(control)
            }
        }
    }

    /// Stands in for an expression whose lack has been reported.
    fn missing_expression(self, control: &mut CompileControl<'_>) -> ExprId {
        let place = TextRange::empty(self.block.start.start());
        if control.diagnostics.omitted() == 0 {
            control.template.broken.push(place);
        }
        control.template.exprs.alloc(Expr::Empty, place)
    }
}
