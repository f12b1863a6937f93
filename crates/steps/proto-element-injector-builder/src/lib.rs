//! Step 7 of 8: gives a ProtoElementInjector to each element that has a directive or a variable.
//!
//! Its parent is the nearest injector above it in the same view. Its distance counts the steps to
//! the nearest one in any view, which tells a direct parent from a further ancestor when views are
//! put together.
//!
//! It builds on the steps before it, so this example runs them all.
//!
//! ```
//! use ngcast_compiler::Compiler;
//! use ngcast_proto_view::{Component, Directive, DirectiveKind};
//!
//! let tip = Directive::new("Tip", "[tip]", DirectiveKind::Decorator);
//! let component = Component::new([tip], Default::default())?;
//! let source = r#"<ul tip><li><a tip></a></li></ul>"#;
//! let template = Compiler::new(Default::default()).compile_source(&component, source, &mut Default::default());
//! let link = template.binders[1].proto_element_injector.as_ref().unwrap();
//! assert_eq!((link.parent.map(|list| list.index()), link.distance_to_parent), (Some(0), 2));
//! # Ok::<(), ngcast_proto_view::ComponentError>(())
//! ```

use ngcast_pipeline::{CompileControl, CompileElement, CompileStep, Field};
use ngcast_proto_view::{BinderId, DirectiveBinding, ProtoElementInjector};

/// The step.
#[derive(Debug, Clone, Copy)]
pub struct ProtoElementInjectorBuilder;

impl CompileStep for ProtoElementInjectorBuilder {
    fn name(&self) -> &'static str {
        "ProtoElementInjectorBuilder"
    }

    fn reads(&self) -> &'static [Field] {
        &[
            Field::IsViewRoot,
            Field::HasBindings,
            Field::VariableBindings,
            Field::DecoratorDirectives,
            Field::ComponentDirective,
            Field::TemplateDirective,
        ]
    }

    fn writes(&self) -> &'static [Field] {
        &[Field::InheritedProtoElementInjector, Field::DistanceToParentInjector]
    }

    fn process<'d>(
        &self,
        parent: Option<&CompileElement<'d>>,
        current: &mut CompileElement<'d>,
        control: &mut CompileControl<'d>,
    ) {
        let distance = parent.map_or(0, |parent| parent.distance_to_parent_injector + 1);
        let inherited =
            current.parent_in_view(parent).and_then(|it| it.inherited_proto_element_injector);
        let provides =
            current.directives().next().is_some() || !current.variable_bindings.is_empty();
        if !(provides && current.has_bindings) {
            current.inherited_proto_element_injector = inherited;
            current.distance_to_parent_injector = distance;
            return;
        }
        let bind = |directive| DirectiveBinding {
            directive,
            is_component: current.component_directive == Some(directive),
        };
        let directives = current.directives().map(bind).collect();
        current.proto_element_injector = Some(ProtoElementInjector {
            parent: inherited,
            distance_to_parent: distance,
            directives,
        });
        // The element is marked, so the next binder will be its own.
        current.inherited_proto_element_injector =
            Some(BinderId::from_index(control.template.binders.len()));
        current.distance_to_parent_injector = 0;
    }
}
