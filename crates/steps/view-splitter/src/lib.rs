//! Step 1 of 8: finds where nested views begin.
//!
//! - A written template stays in place, emptied; its content moves into a fresh root ([`add_child`]).
//! - An element with `*x` is itself the root of a view; an implied template takes its place ([`add_parent`]) and gets
//!   the bindings of the microsyntax.
//! - A block and those connected to it become one element, with a fresh root for each body.
//! - The content of `<ng-content>` moves into a fresh root, as its fallback.
//!
//! It also takes out of an element's content what no view holds: comments, scripts and style
//! sheets.
//!
//! [`add_child`]: ngcast_pipeline::CompileControl::add_child
//! [`add_parent`]: ngcast_pipeline::CompileControl::add_parent
//!
//! ```
//! use ngcast_pipeline::{CompilePipeline, Settings};
//! use ngcast_view_splitter::ViewSplitter;
//!
//! let mut diagnostics = Default::default();
//! let dom = ngcast_dom::parse(r#"<li *ngFor="let x of xs"></li>"#, &Default::default(), &mut diagnostics);
//! let pipeline = CompilePipeline::new(vec![Box::new(ViewSplitter)], Settings::default())?;
//! let (_, trace) = pipeline.trace(&Default::default(), dom, &mut diagnostics);
//! let labels: Vec<_> = trace.elements.iter().map(|element| element.label.as_str()).collect();
//! assert_eq!(labels, ["root view", "<ng-template> (implied)", "<li>"]);
//! # Ok::<(), ngcast_pipeline::PipelineError>(())
//! ```

mod blocks;
mod content;
mod elements;

use ngcast_pipeline::{CompileControl, CompileElement, CompileStep, Field, Origin};
use ngcast_proto_view::Template;

/// The step. A block that an earlier step has already given a meaning is left alone.
#[derive(Debug, Clone, Copy)]
pub struct ViewSplitter;

impl CompileStep for ViewSplitter {
    fn name(&self) -> &'static str {
        "ViewSplitter"
    }

    fn reads(&self) -> &'static [Field] {
        &[]
    }

    fn writes(&self) -> &'static [Field] {
        use Field::*;
        &[Kind, IsViewRoot, Block, Content, CompileChildren, VariableBindings, PropertyBindings]
    }

    fn process<'d>(
        &self,
        _parent: Option<&CompileElement<'d>>,
        current: &mut CompileElement<'d>,
        control: &mut CompileControl<'d>,
    ) {
        match (current.origin, current.dom) {
            (Origin::Element(element, attributes), Some(id)) => {
                elements::split(id, element, attributes, current, control)
            }
            (Origin::Block(_, nodes), _) if current.block.is_none() => {
                current.block = Some(blocks::split(nodes, control))
            }
            _ => {}
        }
        content::arrange(current, control);
    }

    fn finish(&self, template: &mut Template) {
        // Style sheets are met with their parents, so one can be met before another that is deeper
        // but earlier.
        template.styles.sort_by_key(|(_, range)| range.start());
        template.style_urls.sort_by_key(|(_, range)| range.start());
    }
}
