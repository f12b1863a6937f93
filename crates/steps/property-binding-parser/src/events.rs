//! Listeners, and the output half of two-way bindings.

use ngcast_binding_syntax::{Expr, ExprId, Exprs, builtin};
use ngcast_diagnostics::SmolStr;
use ngcast_pipeline::{CompileControl, CompileElement};
use ngcast_proto_view::{BindingTarget, EventBinding, EventKind};

use crate::{Written, properties::range_of_end};

/// `(key)="value"`.
pub(crate) fn listen(
    written: Written<'_>,
    current: &mut CompileElement<'_>,
    control: &mut CompileControl<'_>,
) {
    let handler = control.parse_action(written.value.as_mapped());
    let mut event = listener(written.key.into(), written, handler);
    if control.dialect().modern_markup {
        classify(&mut event, written.key, control);
    }
    if event.name.is_empty() {
        control.syntax_error(
            written.range,
            "this listener names no event",
            "write `(name)=\"action()\"`",
        );
    }
    current.event_bindings.push(event);
}

/// Makes the last property binding a two-way one.
pub(crate) fn complete_two_way(
    written: Written<'_>,
    current: &mut CompileElement<'_>,
    control: &mut CompileControl<'_>,
) {
    let Some(binding) = current.property_bindings.last_mut() else { return };
    if binding.target == BindingTarget::Property {
        binding.target = BindingTarget::TwoWay;
    }
    // What is not blank and yet is empty has been reported by the parser.
    let is_reported =
        control.template[binding.expr] == Expr::Empty && !binding.source.trim().is_empty();
    if !is_reported && !is_assignable(binding.expr, &control.template.exprs) {
        let hint = "a two-way binding takes a name, a member or a key, without `?.`";
        control.syntax_error(
            written.range,
            format!("`{}` cannot be assigned to", binding.source.trim()),
            hint,
        );
    }
    // As in a listener's name, what stands before a colon is taken for a target.
    let event = written.key.split_once(':').map_or(written.key, |(_, event)| event);
    let name = [event, "Change"].into_iter().collect();
    current
        .event_bindings
        .push(EventBinding { kind: EventKind::TwoWay, ..listener(name, written, binding.expr) });
}

#[inline]
fn listener(name: SmolStr, written: Written<'_>, handler: ExprId) -> EventBinding {
    EventBinding::new(
        name,
        written.key_range,
        handler,
        written.value.text.clone(),
        written.index,
        written.range,
    )
}

fn classify(event: &mut EventBinding, key: &str, control: &mut CompileControl<'_>) {
    if let Some(trigger) = key.strip_prefix('@') {
        let (name, phase) = trigger.split_once('.').unwrap_or((trigger, ""));
        event.name = name.trim().into();
        event.key_range = range_of_end(event.key_range, trigger);
        match phase.trim().to_ascii_lowercase().as_str() {
            "start" => event.kind = EventKind::TriggerStart,
            "done" => event.kind = EventKind::TriggerDone,
            _ => {
                let hint = format!("write `(@{name}.start)` or `(@{name}.done)`");
                control.syntax_error(
                    event.range,
                    format!("`({key})` names no phase of the animation"),
                    hint,
                );
            }
        }
    } else if key.starts_with("animate.") {
        event.kind = EventKind::Animation;
    } else if let Some((target, name)) =
        key.split_once(':').map(|(target, name)| (target.trim(), name.trim()))
    {
        if !matches!(target, "window" | "document" | "body" | "") {
            let hint = "before the colon may stand `window`, `document` or `body`";
            control.syntax_error(
                event.range,
                format!("there is no global target `{target}`"),
                hint,
            );
        }
        event.name = name.into();
        event.global_target = (!target.is_empty()).then(|| target.into());
    }
}

fn is_assignable(mut id: ExprId, exprs: &Exprs) -> bool {
    loop {
        id = match &exprs[id] {
            Expr::NonNull(inner) => *inner,
            Expr::Call { callee, args, safe: false, .. } if matches!(&exprs[*callee], Expr::Name(name) if name == builtin::ANY) =>
            {
                let &[only] = &**args else { return false };
                only
            }
            Expr::Name(_) | Expr::Member { .. } | Expr::Keyed { .. } => {
                return !has_safe_access(id, exprs);
            }
            _ => return false,
        };
    }
}

fn has_safe_access(mut id: ExprId, exprs: &Exprs) -> bool {
    loop {
        id = match exprs[id] {
            Expr::Member { safe: true, .. } | Expr::Keyed { safe: true, .. } => return true,
            Expr::Member { receiver, .. } | Expr::Keyed { receiver, .. } => receiver,
            Expr::Call { callee: inner, safe: false, .. } | Expr::Parenthesized(inner) => inner,
            _ => return false,
        };
    }
}
