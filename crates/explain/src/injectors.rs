//! The tree of ProtoElementInjectors in each view.

use ngcast_proto_view::{BinderId, Template};

use crate::{
    pane::{Pane, Row},
    views::{binder_range, view_name},
};

pub(crate) fn pane(template: &Template) -> Pane {
    let mut pane = Pane::new("injectors", "Injector tree");
    // Parents come before their children, so each depth is known when it is needed.
    let mut depths = vec![0; template.binders.len()];
    for view_id in template.view_ids() {
        let view = &template[view_id];
        let with_injector =
            |&id: &BinderId| Some((id, template[id].proto_element_injector.as_ref()?));
        for (place, (id, injector)) in
            view.element_binders.iter().filter_map(with_injector).enumerate()
        {
            if place == 0 {
                pane.add(Row {
                    depth: 0,
                    range: view.range,
                    kind: "view",
                    label: &view_name(view_id),
                    text: &"",
                });
            }
            let binder = &template[id];
            let depth = injector.parent.map_or(0, |parent| depths[parent.index()]) + 1;
            depths[id.index()] = depth;
            let names: Vec<_> =
                binder.directives().map(|directive| template[directive].name.as_str()).collect();
            pane.add(Row {
                depth,
                range: binder_range(template, binder),
                kind: "binder",
                label: &format!("<{}>", template.tag(binder.element)),
                text: &format!(
                    "[{}] at distance {}",
                    names.join(", "),
                    injector.distance_to_parent
                ),
            });
        }
    }
    pane
}
