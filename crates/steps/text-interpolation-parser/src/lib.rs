//! Step 4 of 8: parses the `{{...}}` in an element's text children, and the expressions of an ICU
//! message.
//!
//! ```
//! use ngcast_pipeline::{CompilePipeline, Field, Settings};
//! use ngcast_text_interpolation_parser::TextInterpolationParser;
//!
//! let mut diagnostics = Default::default();
//! let dom = ngcast_dom::parse("Hello {{name}}!", &Default::default(), &mut diagnostics);
//! let pipeline = CompilePipeline::new(vec![Box::new(TextInterpolationParser)], Settings::default())?;
//! let (_, trace) = pipeline.trace(&Default::default(), dom, &mut diagnostics);
//! assert_eq!(trace.elements[0].steps[0].wrote[0].0, Field::TextNodeBindings);
//! # Ok::<(), ngcast_pipeline::PipelineError>(())
//! ```

use ngcast_dom::NodeKind;
use ngcast_pipeline::{CompileControl, CompileElement, CompileStep, Field, Origin};
use ngcast_proto_view::{DomId, Icu, IcuPart, IcuPartKind};

/// The step.
#[derive(Debug, Clone, Copy)]
pub struct TextInterpolationParser;

impl CompileStep for TextInterpolationParser {
    fn name(&self) -> &'static str {
        "TextInterpolationParser"
    }

    fn reads(&self) -> &'static [Field] {
        &[]
    }

    fn writes(&self) -> &'static [Field] {
        &[Field::TextNodeBindings, Field::Icu]
    }

    fn process<'d>(
        &self,
        _parent: Option<&CompileElement<'d>>,
        current: &mut CompileElement<'d>,
        control: &mut CompileControl<'d>,
    ) {
        if !current.has_bindable_content() {
            return;
        }
        if let (Origin::Icu, Some(id)) = (current.origin, current.dom) {
            current.icu = Some(parse_icu(id, control));
        }
        let dom = control.dom;
        for &id in current.content.iter().filter_map(|nodes| nodes.first()) {
            if let NodeKind::Text(text) = &dom[id].kind
                && let Some(expr) = control.parse_interpolation(text.as_mapped())
            {
                current.text_node_bindings.push((id, expr));
            }
        }
    }
}

fn parse_icu(root: DomId, control: &mut CompileControl<'_>) -> Icu {
    control.template.has_i18n = true;
    let dom = control.dom;
    let mut parts = Vec::new();
    let mut waiting = vec![root];
    while let Some(id) = waiting.pop() {
        let mut add =
            |kind, expr: Option<_>| parts.extend(expr.map(|expr| IcuPart { dom: id, kind, expr }));
        match &dom[id].kind {
            NodeKind::Icu(icu) => {
                add(IcuPartKind::Switch, Some(control.parse_binding(icu.switch_value.as_mapped())))
            }
            NodeKind::Text(text) => {
                add(IcuPartKind::Text, control.parse_interpolation(text.as_mapped()))
            }
            _ => {
                for (index, attribute) in (0..).zip(dom.attributes(id)) {
                    add(
                        IcuPartKind::Attribute(index),
                        control.parse_interpolation(attribute.value.as_mapped()),
                    );
                }
            }
        }
        waiting.extend(dom.children(id).iter().rev());
    }
    Icu { parts }
}
