//! The parser reads the latest expression language; what an older Angular lacks is refused here.

use ngcast_binding_syntax::{BinaryOp, Expr};
use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::Diagnostics;
use ngcast_pipeline::too_new;
use ngcast_proto_view::Template;

pub(crate) fn forbid_newer_expressions(
    template: &Template,
    capabilities: Capabilities,
    diagnostics: &mut Diagnostics,
) {
    if capabilities.application() == Capabilities::LATEST.application() {
        return;
    }
    for (id, expr) in template.evaluated_exprs() {
        let lacking = match expr {
            Expr::Regex { .. } if !capabilities.regular_expressions() => "regular expressions",
            Expr::Spread(_) if !capabilities.spread() => "`...`",
            Expr::Arrow { .. } if !capabilities.arrow_functions() => "arrow functions",
            Expr::Binary { op: BinaryOp::Instanceof, .. } if !capabilities.instanceof() => {
                "`instanceof`"
            }
            Expr::Update { .. } if !capabilities.increment_operators() => "`++` and `--`",
            _ => continue,
        };
        diagnostics.push(too_new(capabilities, template.exprs.range(id), lacking));
    }
}
