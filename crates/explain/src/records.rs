//! Each view's ProtoRecords, grouped under the memento that they report to.

use ngcast_proto_view::Operation;

use crate::{
    pane::{Context, Pane},
    parts::Key,
};

pub(crate) fn pane<'c>(context: &'c Context<'c>) -> Pane<'c> {
    let (parts, template) = (&context.parts, context.parts.template);
    let mut pane = Pane::new(context, "records", "Change detection records");
    for view in template.view_ids() {
        let records = template.records(view);
        let note = if records.is_empty() { "has no records" } else { "" };
        pane.row(0, parts.id(Key::View(view)), "view", &template.describe_view(view), note);

        let runs = records.split_inclusive(|record| matches!(record.op, Operation::Report(_)));
        let mementos = &template[view].proto_change_detector.mementos;
        let mut numbers = 0..;
        for (place, (run, &memento)) in runs.zip(mementos).enumerate() {
            let written = parts.of_memento(memento);
            pane.row(
                1,
                written,
                "binding",
                &format!("memento {place}"),
                &memento.describe(template),
            );
            for (record, number) in run.iter().zip(&mut numbers) {
                let part = record.expr.and_then(|expr| parts.find(Key::Expr(expr)));
                let (label, text) = (format!("#{number}"), record.describe(template));
                pane.row(2, part.unwrap_or(written), "record", &label, &text);
            }
        }
    }
    pane
}
