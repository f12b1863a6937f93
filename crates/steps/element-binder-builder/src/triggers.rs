//! Which reference each trigger of `@defer` watches.

use ngcast_proto_view::{
    BlockKind, NodeKind, Template, Trigger, TriggerPhase, VariableId, VariableKind, ViewId,
    ViewKind,
};
use rustc_hash::FxHashMap;

pub(crate) fn resolve(template: &mut Template) {
    if template.views.iter().all(|view| view.deferred.is_none()) {
        return;
    }
    let mut references = FxHashMap::default();
    for (index, variable) in template.variables.iter().enumerate() {
        if matches!(variable.kind, VariableKind::Reference { .. }) && variable.value.is_empty() {
            references
                .insert((variable.view, variable.name.as_str()), VariableId::from_index(index));
        }
    }
    let views = &template.views;
    for node in &mut template.nodes {
        let NodeKind::Block(block) = &mut node.kind else { continue };
        let BlockKind::Defer(defer) = &mut block.kind else { continue };
        let is_placeholder =
            |view: &ViewId| matches!(views[view.index()].kind, ViewKind::Placeholder { .. });
        let nearest = block.views.iter().copied().find(is_placeholder).unwrap_or(node.view);
        for Trigger { kind, target, .. } in
            defer.triggers.iter_mut().filter(|it| it.phase != TriggerPhase::Hydrate)
        {
            let mut outwards =
                std::iter::successors(Some(nearest), |view| views[view.index()].parent);
            *target = kind
                .reference()
                .and_then(|name| outwards.find_map(|view| references.get(&(view, name)).copied()));
        }
    }
}
