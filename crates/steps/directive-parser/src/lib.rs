//! Step 3 of 8: matches the selectors of the component's directives against an element.
//!
//! An element offers its tag, its classes, its attributes, and the names of its bound properties.
//! Depending on the dialect it also offers its events or its variables. Each reference then learns
//! which directive it names.
//!
//! It builds on the steps before it, so this example runs them all.
//!
//! ```
//! use ngcast_compiler::Compiler;
//! use ngcast_proto_view::{Component, Directive, DirectiveKind};
//!
//! let tip = Directive::new("Tip", "[tip]", DirectiveKind::Decorator);
//! let component = Component::new([tip], Default::default())?;
//! let source = r#"<p [tip]="text"></p>"#;
//! let template = Compiler::new(Default::default()).compile_source(&component, source, &mut Default::default());
//! assert_eq!(template[template.binders[0].decorator_directives[0]].name, "Tip");
//! # Ok::<(), ngcast_proto_view::ComponentError>(())
//! ```

mod candidate;
mod placement;

use ngcast_pipeline::{CompileControl, CompileElement, CompileStep, Field, Origin};
use ngcast_proto_view::{
    DirectiveId, DirectiveKind, ElementKind, InertMatch, ReferenceTarget, Template, VariableKind,
};

/// The step.
#[derive(Debug, Clone, Copy)]
pub struct DirectiveParser;

impl CompileStep for DirectiveParser {
    fn name(&self) -> &'static str {
        "DirectiveParser"
    }

    fn reads(&self) -> &'static [Field] {
        &[
            Field::Kind,
            Field::Attributes,
            Field::PropertyBindings,
            Field::EventBindings,
            Field::VariableBindings,
        ]
    }

    fn writes(&self) -> &'static [Field] {
        &[
            Field::ComponentDirective,
            Field::TemplateDirective,
            Field::DecoratorDirectives,
            Field::CompileChildren,
        ]
    }

    fn process<'d>(
        &self,
        parent: Option<&CompileElement<'d>>,
        current: &mut CompileElement<'d>,
        control: &mut CompileControl<'d>,
    ) {
        let is_element = matches!(current.origin, Origin::Element(..) | Origin::ImpliedTemplate);
        if !is_element || matches!(current.kind, ElementKind::Content { .. }) {
            return;
        }
        let mut found = Vec::new();
        if let Some(matcher) = control.template.component.matcher() {
            matcher.matches(&candidate::of(current, &control.template), &mut found);
        }
        let found = found.into_iter().map(|index| DirectiveId::from_index(index as usize));
        if !current.is_bindable {
            if let (Some(parent), Some(dom), true) =
                (parent, current.dom, control.dialect().modern_markup)
            {
                let view = parent.inherited_proto_view;
                control.template.inert_matches.extend(found.map(|directive| InertMatch {
                    dom,
                    view,
                    directive,
                }));
            }
            return;
        }
        found.for_each(|id| add(id, current, &control.template));
        if control.dialect().closed_scope {
            placement::check(current, control);
        }
        resolve_references(current, &mut control.template);
    }
}

fn add(id: DirectiveId, current: &mut CompileElement<'_>, template: &Template) {
    current.compile_children &= template[id].compile_children;
    match template[id].kind {
        DirectiveKind::Component if current.component_directive.is_none() => {
            current.component_directive = Some(id)
        }
        DirectiveKind::Template if current.template_directive.is_none() => {
            current.template_directive = Some(id)
        }
        _ => current.decorator_directives.push(id),
    }
}

fn resolve_references(current: &CompileElement<'_>, template: &mut Template) {
    for &id in &current.variable_bindings {
        let VariableKind::Reference { element, .. } = template[id].kind else { continue };
        let wanted = &template[id].value;
        let target = if wanted.trim().is_empty() || template.dialect.variables_anywhere {
            current.component_directive.map_or(ReferenceTarget::Element, ReferenceTarget::Directive)
        } else {
            let exported = current
                .directives()
                .find(|&directive| template[directive].export_as.contains(wanted));
            exported.map_or(ReferenceTarget::Unresolved, ReferenceTarget::Directive)
        };
        template[id].kind = VariableKind::Reference { element, target };
    }
}
