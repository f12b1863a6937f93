//! What each step wrote on each element, as JSON.

use indexmap::IndexMap;
use ngcast_pipeline::{StepTrace, Trace};
use serde::{Serialize, Serializer};

#[derive(Serialize)]
struct Element<'t> {
    element: &'t str,
    depth: usize,
    offset: u32,
    steps: Vec<Step<'t>>,
}

#[derive(Serialize)]
struct Step<'t> {
    step: &'static str,
    wrote: IndexMap<&'static str, &'t str>,
}

/// Each element is made as it is written, since a trace is many times the size of its template.
pub(crate) struct Elements<'t>(pub(crate) &'t Trace);

impl Serialize for Elements<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.elements.iter().map(|element| Element {
            element: &element.label,
            depth: element.depth,
            offset: element.range.start().into(),
            steps: element.steps.iter().map(step).collect(),
        }))
    }
}

fn step(StepTrace { step, wrote }: &StepTrace) -> Step<'_> {
    Step {
        step,
        wrote: wrote.iter().map(|(field, value)| (field.name(), value.as_str())).collect(),
    }
}
