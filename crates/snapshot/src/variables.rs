//! Which variables of a template are in scope at a position.

use ngcast_diagnostics::TextSize;
use ngcast_dom::NodeKind;
use ngcast_proto_view::{Template, VariableId, VariableKind, ViewId, ViewKind};

/// Whether an offset is in the action of a listener, where there is `$event`.
pub fn is_in_listener(model: &Template, at: TextSize) -> bool {
    let mut listeners = model.binders.iter().flat_map(|it| &it.event_bindings);
    listeners.any(|it| model.exprs.range(it.handler).contains_inclusive(at))
}

/// The variables that an expression at an offset can read, the nearest first.
pub fn variables_at(model: &Template, at: TextSize) -> Vec<VariableId> {
    let innermost = model.view_ids().rfind(|&view| is_within(model, view, at));
    let mut found = Vec::new();
    for view in std::iter::successors(innermost, |&view| model[view].parent) {
        for &id in model[view].variable_bindings.iter().chain(&model[view].declarations) {
            let is_too_early = matches!(model[id].kind, VariableKind::Let { .. })
                && Some(view) == innermost
                && at < model[id].range.end()
                && !is_in_listener(model, at);
            if !is_too_early {
                found.push(id);
            }
        }
    }
    found
}

/// Whether an expression at an offset is evaluated in a view or below it. The one that decides
/// whether the view is shown is not, although it is written within the view's range.
fn is_within(model: &Template, id: ViewId, at: TextSize) -> bool {
    let view = &model[id];
    if id == ViewId::ROOT {
        return true;
    }
    let Some(dom) = view.dom else { return false };
    if !view.range.contains(at) {
        return false;
    }
    match (&view.kind, &model.dom[dom].kind) {
        (ViewKind::Loop { track: own, .. } | ViewKind::Caught { when: Some(own) }, _)
            if model.exprs.range(*own).contains_inclusive(at) =>
        {
            true
        }
        (ViewKind::Implied, _) => {
            let mut attributes = model.dom.attributes(dom).iter();
            !attributes.any(|it| it.name.starts_with('*') && it.range.contains(at))
        }
        (_, NodeKind::Element(element)) => element.start_tag.end() <= at,
        (_, NodeKind::Block(block)) => block.start.end() <= at,
        _ => true,
    }
}
