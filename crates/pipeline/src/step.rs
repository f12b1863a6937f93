//! One step of the pipeline.

use ngcast_proto_view::Template;

use crate::{CompileControl, CompileElement, Field};

/// One thing that is done to every element. A step keeps no state, so one pipeline serves many
/// threads.
pub trait CompileStep: Send + Sync {
    /// Its name in traces and errors.
    fn name(&self) -> &'static str;

    /// The fields of the current element that an earlier step must have written. All steps have run
    /// on the parent.
    fn reads(&self) -> &'static [Field];

    /// The fields that it writes.
    fn writes(&self) -> &'static [Field];

    /// Works on one element. Only the root has no parent.
    fn process<'d>(
        &self,
        parent: Option<&CompileElement<'d>>,
        current: &mut CompileElement<'d>,
        control: &mut CompileControl<'d>,
    );

    /// Runs once after the walk, in the order of the steps.
    fn finish(&self, _template: &mut Template) {}
}
