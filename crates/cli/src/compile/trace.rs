//! `--trace`: what each step wrote on each element.

use std::fmt::Write;

use ngcast_files::{Position, SourceFile};
use ngcast_pipeline::{StepTrace, Trace};

pub(super) fn print(trace: &Trace, file: &SourceFile) -> String {
    let mut out = String::new();
    for element in &trace.elements {
        let indent = "  ".repeat(element.depth);
        let Position { line, column } = file.position(element.range.start());
        let _ = writeln!(out, "{indent}{} at {line}:{column}", element.label);
        for StepTrace { step, wrote } in element.steps.iter().filter(|step| !step.wrote.is_empty())
        {
            let fields: Vec<String> =
                wrote.iter().map(|(field, value)| format!("{} = {value}", field.name())).collect();
            let _ = writeln!(out, "{indent}| {step}: {}", fields.join("; "));
        }
    }
    out + "\n"
}
