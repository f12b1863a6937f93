//! Running the listeners of an event.

use ngcast_proto_view::{EventBinding, EventKind};

use crate::{ElementRef, Result, Value, detect::Scope, injector::place_of, tree::Tree};

const NOT_BUBBLING: [&str; 10] = [
    "blur",
    "error",
    "focus",
    "invalid",
    "load",
    "mouseenter",
    "mouseleave",
    "pointerenter",
    "pointerleave",
    "scroll",
];

const MODIFIERS: [(&str, &str); 4] =
    [("alt", "altKey"), ("control", "ctrlKey"), ("meta", "metaKey"), ("shift", "shiftKey")];

impl Tree {
    /// Runs the listeners of the last element on a path, then of those around it. Gives how many
    /// ran.
    pub(crate) fn dispatch(
        &mut self,
        path: &[ElementRef],
        name: &str,
        event: &Value,
    ) -> Result<usize> {
        let reach = if NOT_BUBBLING.contains(&name) { 1 } else { path.len() };
        path.iter().rev().take(reach).map(|&element| self.run_listeners(element, name, event)).sum()
    }

    pub(crate) fn run_listeners(
        &mut self,
        element: ElementRef,
        name: &str,
        event: &Value,
    ) -> Result<usize> {
        let data = self.view(element.view)?;
        let (plan, binder) =
            (data.plan.clone(), data.proto().element_binders[element.index as usize]);
        let binder = &plan.template[binder];
        let mut count = 0;
        for listener in binder.event_bindings.iter().filter(|listener| hears(listener, name, event))
        {
            let mut scope = Scope::of(element.view);
            scope.event = event.clone();
            if let Some(directive) = listener.directive {
                scope.this =
                    Some(Value::Directive(self.directive(element, place_of(binder, directive))?));
            }
            match listener.kind {
                EventKind::TwoWay => self.write_back(listener.handler, &scope)?,
                _ => self.evaluate(listener.handler, &scope)?,
            };
            count += 1;
        }
        Ok(count)
    }
}

fn hears(listener: &EventBinding, name: &str, event: &Value) -> bool {
    let (target, name) =
        name.split_once(':').map_or((None, name), |(target, name)| (Some(target), name));
    if listener.global_target.as_deref() != target {
        return false;
    }
    match listener.name.split_once('.') {
        Some((base @ ("keydown" | "keyup"), keys)) if base == name => is_key(keys, event),
        _ => listener.name == name,
    }
}

/// Whether a keyboard event is the one that `control.enter` names.
fn is_key(keys: &str, event: &Value) -> bool {
    let field = |name| event.member(name).unwrap_or_default();
    let (modifiers, wanted) = keys.rsplit_once('.').unwrap_or(("", keys));
    let Value::String(key) = field("key") else { return false };
    let key = match &*key {
        " " => "space",
        "." => "dot",
        "Escape" if wanted.eq_ignore_ascii_case("esc") => "esc",
        key => key,
    };
    let is_named =
        |modifier: &str| modifiers.split('.').any(|named| named.eq_ignore_ascii_case(modifier));
    key.eq_ignore_ascii_case(wanted)
        && MODIFIERS.iter().all(|&(name, flag)| {
            key.eq_ignore_ascii_case(name) || is_named(name) == field(flag).is_truthy()
        })
}
