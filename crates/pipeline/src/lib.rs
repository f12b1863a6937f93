//! Runs a list of [`CompileStep`]s on every element of a DOM, from the root to the leaves, in one
//! walk.
//!
//! Steps pass what they learn to later ones in a [`CompileElement`], and change the structure
//! through the [`CompileControl`]. Each says which [`Field`]s it reads and writes, so that a list
//! in the wrong order is refused.
//!
//! ```
//! use ngcast_pipeline::{CompileControl, CompileElement, CompilePipeline, CompileStep, Field, Settings};
//! use ngcast_diagnostics::{Code, Diagnostic, Diagnostics};
//!
//! struct NoMarquee;
//!
//! impl CompileStep for NoMarquee {
//!     fn name(&self) -> &'static str { "NoMarquee" }
//!     fn reads(&self) -> &'static [Field] { &[] }
//!     fn writes(&self) -> &'static [Field] { &[] }
//!     fn process<'d>(&self, _: Option<&CompileElement<'d>>, current: &mut CompileElement<'d>, control: &mut CompileControl<'d>) {
//!         if current.element().is_some_and(|element| element.name == "marquee") {
//!             control.report(Diagnostic::warning(Code::Ngcast(9000), current.range, "`<marquee>` is obsolete"));
//!         }
//!     }
//! }
//!
//! let mut diagnostics = Diagnostics::default();
//! let dom = ngcast_dom::parse("<p><marquee></marquee></p>", &Default::default(), &mut diagnostics);
//! let pipeline = CompilePipeline::new(vec![Box::new(NoMarquee)], Settings::default())?;
//! pipeline.process(&Default::default(), dom, &mut diagnostics);
//! assert_eq!(diagnostics.len(), 1);
//! # Ok::<(), ngcast_pipeline::PipelineError>(())
//! ```

mod control;
mod element;
mod field;
mod pipeline;
mod step;
#[cfg(test)]
mod tests;
mod trace;
mod walk;

pub use control::{CompileControl, too_new};
pub use element::{CompileElement, HostEntry, HostKind, Origin, ViewRoot};
pub use field::Field;
pub use pipeline::{CompilePipeline, PipelineError, Settings};
pub use step::CompileStep;
pub use trace::{StepTrace, Trace, TracedElement};
