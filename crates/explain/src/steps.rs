//! What each step wrote on each element, with a choice of one step.

use ngcast_dom::write_text;
use ngcast_pipeline::Trace;

use crate::{
    pane::{Context, Pane},
    parts::Key,
};

pub(crate) fn pane<'c>(context: &'c Context<'c>, trace: &Trace) -> Pane<'c> {
    // Added elements skip the earlier steps, so the longest list is the whole pipeline.
    let fullest =
        trace.elements.iter().map(|element| &element.steps).max_by_key(|steps| steps.len());
    let names: Vec<&str> = fullest.into_iter().flatten().map(|step| step.step).collect();
    let mut pane = Pane::new(context, "steps", "What each step wrote");
    pane.controls = chooser(&names);
    for element in &trace.elements {
        let part = context.parts.id(element.node.map_or(Key::View(element.view), Key::Node));
        pane.row(element.depth, part, "element", &element.label, "");
        for step in &element.steps {
            let number =
                names.iter().position(|&name| name == step.step).map_or(0, |place| place + 1);
            for (field, value) in &step.wrote {
                let (kind, text) =
                    (format!("wrote step-{number}"), format!("{} = {value}", field.name()));
                pane.row(element.depth + 1, part, &kind, &number.to_string(), &text);
            }
        }
    }
    pane
}

fn chooser(names: &[&str]) -> String {
    let mut html = String::from(r#"<select aria-label="Step"><option value="">All steps</option>"#);
    for (number, name) in (1..).zip(names) {
        html += &format!(r#"<option value="step-{number}">{number} "#);
        write_text(&mut html, name);
        html.push_str("</option>");
    }
    html + "</select>"
}
