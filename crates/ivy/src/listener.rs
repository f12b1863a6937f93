//! Listeners, and the callbacks of `[animate.enter]` and `[animate.leave]`.

use std::mem;

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_proto_view::{EventBinding, EventKind, Meaning, PropertyBinding};

use crate::{
    draft::INDENT,
    emitter::Emitter,
    expression::Precedence,
    function::{Callback, FunctionKind},
};

/// What a listener is written on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Listening {
    Element,
    Template,
    Host,
}

/// The instruction for a static or bound `animate.enter` or `animate.leave`.
pub(crate) fn animation_instruction(name: &str) -> &'static str {
    if name == "animate.enter" { "animateEnter" } else { "animateLeave" }
}

/// The instruction that finds a global target. PropertyBindingParser allows no other than these
/// three.
fn resolver(target: &str) -> &'static str {
    match target {
        "window" => "resolveWindow",
        "document" => "resolveDocument",
        _ => "resolveBody",
    }
}

impl Emitter<'_> {
    pub(crate) fn listener(&mut self, event: &EventBinding, on: Listening) {
        let name = event.name.as_str();
        let (instruction, phase) = match (event.kind, on) {
            (EventKind::TwoWay, _) => ("twoWayListener", None),
            (EventKind::Animation, Listening::Element | Listening::Host) => {
                return self.animation_listener(event);
            }
            (EventKind::TriggerStart, Listening::Host) => ("syntheticHostListener", Some("start")),
            (EventKind::TriggerDone, Listening::Host) => ("syntheticHostListener", Some("done")),
            (EventKind::TriggerStart, _) => ("listener", Some("start")),
            (EventKind::TriggerDone, _) => ("listener", Some("done")),
            _ if self.options.dom_only && on != Listening::Host => ("domListener", None),
            _ => ("listener", None),
        };
        let is_two_way = event.kind == EventKind::TwoWay;
        let callback = if is_two_way {
            self.callback(
                FunctionKind::Listener,
                |it| it.write_back(event.handler),
                |it| _ = it.push("$event"),
            )
        } else {
            self.callback_of(FunctionKind::Listener, event.handler)
        };
        let creation = self.view.creation.chain(&self.instructions, instruction, event.range);
        match phase {
            Some(phase) => creation.string(&format!("@{name}.{phase}")).push(", "),
            None => creation.string(name).push(", "),
        };
        self.write_handler(callback, is_two_way || event.uses.event);
        if let Some(target) = event.global_target.as_deref() {
            self.view.creation.push(", ").push(&self.instructions.prefix).push(resolver(target));
        }
        self.view.creation.end();
    }

    fn animation_listener(&mut self, event: &EventBinding) {
        let instruction = if event.name.ends_with("enter") {
            "animateEnterListener"
        } else {
            "animateLeaveListener"
        };
        let callback = self.callback_of(FunctionKind::Listener, event.handler);
        self.view.creation.chain(&self.instructions, instruction, event.range);
        self.write_handler(callback, event.uses.event);
        self.view.creation.end();
    }

    pub(crate) fn animation_callback(&mut self, binding: &PropertyBinding) {
        if self.refuses_interpolation(binding) {
            return;
        }
        let callback = self.callback_of(FunctionKind::Listener, binding.expr);
        self.view.creation.chain(
            &self.instructions,
            animation_instruction(&binding.name),
            binding.range,
        );
        self.write_handler(callback, false);
        self.view.creation.end();
    }

    fn write_handler(&mut self, callback: Callback, takes_event: bool) {
        let mut creation = mem::take(&mut self.view.creation);
        creation.push(if takes_event { "($event) => " } else { "() => " });
        self.view.is_restored |= self.write_callback(callback, &mut creation);
        self.view.creation = creation;
    }

    /// Writes the statement that stores `$event` in the target of a two-way binding.
    fn write_back(&mut self, target: ExprId) {
        self.push(INDENT);
        self.core("twoWayBindingSet(");
        self.expression(target, Precedence::Assignment);
        self.push(", $event)");
        // A template variable cannot be assigned, so it can only hold a signal.
        let target = self.without_casts(target);
        if !matches!(
            (&self.template[target], self.template.meaning(target)),
            (Expr::Name(_), Meaning::Variable(_))
        ) {
            self.push(" || (");
            self.expression(target, Precedence::Access);
            self.push(" = $event)");
        }
        self.push(";\n");
        self.function.temporaries.end_statement();
    }
}
