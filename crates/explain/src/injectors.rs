//! The tree of ProtoElementInjectors in each view.

use crate::{
    pane::{Context, Pane},
    parts::Key,
    views::describe_owner,
};

pub(crate) fn pane<'c>(context: &'c Context<'c>) -> Pane<'c> {
    let (parts, template) = (&context.parts, context.parts.template);
    let mut pane = Pane::new(context, "injectors", "Injector tree");
    // Parents come before their children, so each depth is known when it is needed.
    let mut depths = vec![0; template.binders.len()];
    for view in template.view_ids() {
        let mut has_title = false;
        for &id in &template[view].element_binders {
            let binder = &template[id];
            let Some(injector) = &binder.proto_element_injector else { continue };
            if !has_title {
                pane.row(0, parts.id(Key::View(view)), "view", &template.describe_view(view), "");
                has_title = true;
            }
            let depth = injector.parent.map_or(0, |parent| depths[parent.index()]) + 1;
            depths[id.index()] = depth;
            let text = binder.describe_injector(template).unwrap_or_default();
            let owner = describe_owner(template, binder);
            pane.row(depth, parts.of_binder(binder), "binder", &owner, &text);
        }
    }
    pane
}
