//! Step 8 of 8: makes an ElementBinder for each marked element, and a Memento for each binding.
//!
//! After the walk it resolves the names in all expressions. That cannot be done earlier, since a
//! reference may be used before the element that declares it.
//!
//! It builds on the steps before it, so this example runs them all.
//!
//! ```
//! use ngcast_compiler::Compiler;
//! use ngcast_proto_view::{Component, Directive, DirectiveKind};
//!
//! let tip = Directive::new("Tip", "[tip]", DirectiveKind::Decorator).with_input("text", "tip");
//! let component = Component::new([tip], Default::default())?;
//! let source = r#"<p [tip]="a" [title]="b"></p>"#;
//! let template = Compiler::new(Default::default()).compile_source(&component, source, &mut Default::default());
//! let targets: Vec<_> = template.root().proto_change_detector.mementos.iter().map(|it| it.describe(&template)).collect();
//! assert_eq!(targets, ["Tip.text on binder 0", "[title] on binder 0"]);
//! # Ok::<(), ngcast_proto_view::ComponentError>(())
//! ```

mod binder;
mod inputs;
mod names;
mod triggers;

use ngcast_pipeline::{CompileControl, CompileElement, CompileStep, Field, Origin};
use ngcast_proto_view::{Memento, Template};

/// The step.
#[derive(Debug, Clone, Copy)]
pub struct ElementBinderBuilder;

impl CompileStep for ElementBinderBuilder {
    fn name(&self) -> &'static str {
        "ElementBinderBuilder"
    }

    fn reads(&self) -> &'static [Field] {
        &[
            Field::HasBindings,
            Field::InheritedProtoView,
            Field::Node,
            Field::InheritedProtoElementInjector,
            Field::TextNodeBindings,
            Field::PropertyBindings,
            Field::EventBindings,
            Field::VariableBindings,
            Field::DecoratorDirectives,
            Field::ComponentDirective,
            Field::TemplateDirective,
        ]
    }

    fn writes(&self) -> &'static [Field] {
        &[Field::InheritedElementBinder]
    }

    fn process<'d>(
        &self,
        parent: Option<&CompileElement<'d>>,
        current: &mut CompileElement<'d>,
        control: &mut CompileControl<'d>,
    ) {
        current.inherited_element_binder = if current.has_bindings {
            Some(binder::add(current, control))
        } else {
            current.parent_in_view(parent).and_then(|parent| parent.inherited_element_binder)
        };
        let memento = match current.origin {
            Origin::Block(..) => Memento::Block,
            Origin::Let(_) => Memento::Let,
            Origin::Icu => Memento::Icu,
            _ => return,
        };
        control.template[current.inherited_proto_view]
            .proto_change_detector
            .mementos
            .extend(current.node.map(memento));
    }

    fn finish(&self, template: &mut Template) {
        if template.dialect.detects_in_document_order {
            for view in template.view_ids() {
                let mut mementos =
                    std::mem::take(&mut template[view].proto_change_detector.mementos);
                mementos
                    .sort_by_key(|memento| memento.node(template).map(|node| template[node].dom));
                template[view].proto_change_detector.mementos = mementos;
            }
        }
        names::resolve(template);
        triggers::resolve(template);
    }
}
