//! A program that runs one step, in the pipeline and on the DOM that any step needs.

use ngcast_pipeline::{CompilePipeline, Settings};
use ngcast_view_splitter::ViewSplitter;

fn main() {
    let mut diagnostics = Default::default();
    let dom = ngcast_dom::parse("<p *when=a></p>", &Default::default(), &mut diagnostics);
    let pipeline = CompilePipeline::new(vec![Box::new(ViewSplitter)], Settings::default()).unwrap();
    let (_, trace) = pipeline.trace(&Default::default(), dom, &mut diagnostics);
    assert_eq!(trace.elements[1].label, "<ng-template> (implied)");
}
