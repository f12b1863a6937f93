//! Step 5 of 8: marks an element that has any binding, variable or directive.
//!
//! A marked element gets an ElementBinder. The DOM is not changed: the class `ng-binding` appears
//! when a ProtoView's own HTML is printed.
//!
//! It builds on the steps before it, so this example runs them all.
//!
//! ```
//! use ngcast_compiler::Compiler;
//! use ngcast_proto_view::ViewId;
//!
//! let source = r#"<p><b>{{a}}</b></p>"#;
//! let template = Compiler::new(Default::default()).compile_source(&Default::default(), source, &mut Default::default());
//! assert!(template.html(ViewId::ROOT).contains(r#"<p><b class="ng-binding">"#));
//! ```

use ngcast_pipeline::{CompileControl, CompileElement, CompileStep, Field, Origin};

/// The step.
#[derive(Debug, Clone, Copy)]
pub struct ElementBindingMarker;

impl CompileStep for ElementBindingMarker {
    fn name(&self) -> &'static str {
        "ElementBindingMarker"
    }

    fn reads(&self) -> &'static [Field] {
        &[
            Field::TextNodeBindings,
            Field::PropertyBindings,
            Field::VariableBindings,
            Field::EventBindings,
            Field::DecoratorDirectives,
            Field::ComponentDirective,
            Field::TemplateDirective,
        ]
    }

    fn writes(&self) -> &'static [Field] {
        &[Field::HasBindings]
    }

    fn process<'d>(
        &self,
        _parent: Option<&CompileElement<'d>>,
        current: &mut CompileElement<'d>,
        _control: &mut CompileControl<'d>,
    ) {
        // The variable of a `@let` is its own node, not something written on an element.
        let has_variables =
            !current.variable_bindings.is_empty() && !matches!(current.origin, Origin::Let(_));
        current.has_bindings = has_variables
            || !current.text_node_bindings.is_empty()
            || !current.property_bindings.is_empty()
            || !current.event_bindings.is_empty()
            || current.directives().next().is_some();
    }
}
