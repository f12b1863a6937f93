//! What each step wrote on each element, as JSON.

use ngcast_pipeline::{StepTrace, Trace};
use serde_json::{Map, Value, json};

pub(crate) fn as_json(trace: &Trace) -> Value {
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
