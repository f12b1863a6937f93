//! Each view's ProtoRecords, grouped under the memento that they report to.

use ngcast_diagnostics::TextRange;
use ngcast_proto_view::{InputSource, Memento, Operation, Template, ViewId};

use crate::{
    pane::{Pane, Row},
    views::{binder_range, view_name},
};

pub(crate) fn pane(template: &Template) -> Pane {
    let mut pane = Pane::new("records", "Change detection records");
    for view in template.view_ids().filter(|&view| !template.records(view).is_empty()) {
        pane.add(Row {
            depth: 0,
            range: template[view].range,
            kind: "view",
            label: &view_name(view),
            text: &"",
        });
        add_records(&mut pane, template, view);
    }
    pane
}

fn add_records(pane: &mut Pane, template: &Template, view: ViewId) {
    let runs =
        template.records(view).split_inclusive(|record| matches!(record.op, Operation::Report(_)));
    let mut numbers = 0..;
    for (place, (run, &memento)) in
        runs.zip(&template[view].proto_change_detector.mementos).enumerate()
    {
        let (range, target) = (written_at(template, memento), memento.describe(template));
        pane.add(Row {
            depth: 1,
            range,
            kind: "binding",
            label: &format!("memento {place}"),
            text: &target,
        });
        for (record, number) in run.iter().zip(&mut numbers) {
            let range = record.expr.map_or(range, |expr| template.exprs.range(expr));
            pane.add(Row {
                depth: 2,
                range,
                kind: "record",
                label: &format!("#{number}"),
                text: &record.describe(template),
            });
        }
    }
}

/// Where a binding is written.
fn written_at(template: &Template, memento: Memento) -> TextRange {
    match memento {
        Memento::Element { binder, property }
        | Memento::Directive { binder, source: InputSource::Binding(property), .. } => {
            template[binder].property_bindings[property as usize].range
        }
        Memento::Directive { binder, .. } => binder_range(template, &template[binder]),
        Memento::Text { node, .. }
        | Memento::Let(node)
        | Memento::Block(node)
        | Memento::Icu(node) => template[node].range,
    }
}
