//! The bindings and listeners of a directive's own element.

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_pipeline::{CompileControl, CompileElement, HostEntry, HostKind};

use crate::{
    Written, events,
    properties::{self, Owner},
};

pub(crate) fn parse(
    entries: &[HostEntry],
    current: &mut CompileElement<'_>,
    control: &mut CompileControl<'_>,
) {
    for (index, HostEntry { kind, name, value }) in (0..).zip(entries) {
        let key_range = name.as_mapped().range();
        let written = Written {
            key: &name.text,
            key_range,
            value,
            index,
            range: key_range.cover(value.as_mapped().range()),
        };
        match kind {
            HostKind::Listener => events::listen(written, current, control),
            HostKind::Property => {
                let first = control.template.exprs.len();
                properties::bind(written, Owner::Host, current, control);
                let mut parsed = (first..control.template.exprs.len()).map(ExprId::from_index);
                if parsed.any(|id| matches!(control.template[id], Expr::Pipe { .. })) {
                    let range = value.as_mapped().range();
                    control.syntax_error(
                        range,
                        "a host binding cannot use a pipe",
                        "compute the value in the class",
                    );
                }
            }
        }
    }
}
