//! What each step wrote on each element, with a button for each step.

use ngcast_dom::write_text;
use ngcast_pipeline::Trace;

use crate::pane::{Pane, Row};

pub(crate) fn pane(trace: &Trace) -> Pane {
    // Added elements skip the earlier steps, so the longest list is the whole pipeline.
    let fullest =
        trace.elements.iter().map(|element| &element.steps).max_by_key(|steps| steps.len());
    let names: Vec<&str> = fullest.into_iter().flatten().map(|step| step.step).collect();
    let mut pane = Pane::new("steps", "What each step wrote");
    pane.controls = buttons(&names);
    for element in &trace.elements {
        let (depth, range) = (element.depth, element.range);
        pane.add(Row { depth, range, kind: "element", label: &element.label, text: &"" });
        for step in &element.steps {
            let number =
                names.iter().position(|&name| name == step.step).map_or(0, |place| place + 1);
            for (field, value) in &step.wrote {
                let (kind, text) =
                    (&format!("wrote step-{number}"), &format!("{} = {value}", field.name()));
                pane.add(Row { depth: depth + 1, range, kind, label: &number, text });
            }
        }
    }
    pane
}

fn buttons(names: &[&str]) -> String {
    let mut html = String::from(r#"<nav><button aria-pressed="true" value="">All</button>"#);
    for (number, name) in (1..).zip(names) {
        html += &format!(r#"<button aria-pressed="false" value="step-{number}">{number} "#);
        write_text(&mut html, name);
        html.push_str("</button>");
    }
    html + "</nav>"
}
