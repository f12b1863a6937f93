//! `--trace`: what each step wrote on each element.

use std::fmt::Write;

use ngcast_files::{Position, SourceFile};
use ngcast_pipeline::{StepTrace, Trace};
use serde_json::{Map, Value, json};

pub(super) fn print(trace: &Trace, file: &SourceFile) -> String {
    let mut out = String::new();
    for element in &trace.elements {
        let indent = "  ".repeat(element.depth);
        let Position { line, column } = file.position(element.range.start());
        let _ = writeln!(out, "{indent}{} at {line}:{column}", element.label);
        for StepTrace { step, wrote } in element.steps.iter().filter(|step| !step.wrote.is_empty()) {
            let fields: Vec<String> =
                wrote.iter().map(|(field, value)| format!("{} = {value}", field.name())).collect();
            let _ = writeln!(out, "{indent}| {step}: {}", fields.join("; "));
        }
    }
    out + "\n"
}

pub(super) fn as_json(trace: &Trace) -> Value {
    let step = |StepTrace { step, wrote }: &StepTrace| {
        let wrote: Map<_, _> =
            wrote.iter().map(|(field, value)| (field.name().into(), value.as_str().into())).collect();
        json!({"step": step, "wrote": wrote})
    };
    let elements = trace.elements.iter().map(|element| {
        let steps: Value = element.steps.iter().map(step).collect();
        json!({"element": element.label, "depth": element.depth, "offset": u32::from(element.range.start()), "steps": steps})
    });
    elements.collect()
}
