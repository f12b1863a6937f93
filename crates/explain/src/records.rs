//! Each view's ProtoRecords, grouped under the memento that they report to.

use ngcast_diagnostics::TextRange;
use ngcast_proto_view::{InputSource, Memento, NodeKind, Operation, Template, ViewId};

use crate::{
    pane::{Pane, Row},
    views::{binder_range, view_name},
};

pub(crate) fn pane(template: &Template) -> Pane {
    let mut pane = Pane::new("records", "Change detection records");
    for view in template.view_ids().filter(|&view| !template.records(view).is_empty()) {
        pane.add(Row { depth: 0, range: template[view].range, kind: "view", label: &view_name(view), text: &"" });
        add_records(&mut pane, template, view);
    }
    pane
}

fn add_records(pane: &mut Pane, template: &Template, view: ViewId) {
    let runs = template.records(view).split_inclusive(|record| matches!(record.op, Operation::Report(_)));
    let mut numbers = 0..;
    for (place, (run, &memento)) in runs.zip(&template[view].proto_change_detector.mementos).enumerate() {
        let (range, target) = target(template, memento);
        pane.add(Row { depth: 1, range, kind: "binding", label: &format!("memento {place}"), text: &target });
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

/// Where a binding is written, and what it sets.
fn target(template: &Template, memento: Memento) -> (TextRange, String) {
    match memento {
        Memento::Element { binder, property } => {
            let binding = &template[binder].property_bindings[property as usize];
            (binding.range, format!("[{}] of <{}>", binding.key, template.tag(template[binder].element)))
        }
        Memento::Directive { binder, directive, input, source } => {
            let range = match source {
                InputSource::Binding(property) => template[binder].property_bindings[property as usize].range,
                InputSource::Literal(_) => binder_range(template, &template[binder]),
            };
            let directive = &template[directive];
            let input = directive.inputs.get_index(input as usize).map_or("", |(name, _)| name);
            (range, format!("{}.{input}", directive.name))
        }
        Memento::Text { node, .. } | Memento::Let(node) | Memento::Block(node) | Memento::Icu(node) => {
            let name = match &template[node].kind {
                NodeKind::Block(block) => format!("@{}", block.kind.name()),
                NodeKind::Let(declaration) => format!("@let {}", template[declaration.variable].name),
                NodeKind::Icu(_) => "ICU message".into(),
                _ => "text".into(),
            };
            (template[node].range, name)
        }
    }
}
