//! Step 6 of 8: makes a ProtoView for each view root, and a node in it for everything that the view
//! holds.
//!
//! A nested view is tied to the template, `<ng-content>` or block that holds it, and takes over the
//! variables that this declares for it. Any other element inherits its parent's view.
//!
//! It builds on the steps before it, so this example runs them all.
//!
//! ```
//! use ngcast_compiler::Compiler;
//! use ngcast_proto_view::ViewId;
//!
//! let source = r#"<ng-template let-row>{{row}}</ng-template>"#;
//! let template = Compiler::new(Default::default()).compile_source(&Default::default(), source, &mut Default::default());
//! let nested = &template.views[1];
//! assert_eq!(nested.parent, Some(ViewId::ROOT));
//! assert_eq!(template[nested.variable_bindings[0]].name, "row");
//! ```

mod nodes;
mod views;

use ngcast_pipeline::{CompileControl, CompileElement, CompileStep, Field};
use ngcast_proto_view::{Template, UnclosedInterpolation, ViewId};

/// The step.
#[derive(Debug, Clone, Copy)]
pub struct ProtoViewBuilder;

impl CompileStep for ProtoViewBuilder {
    fn name(&self) -> &'static str {
        "ProtoViewBuilder"
    }

    fn reads(&self) -> &'static [Field] {
        &[
            Field::IsViewRoot,
            Field::Kind,
            Field::Block,
            Field::Content,
            Field::Attributes,
            Field::I18n,
            Field::VariableBindings,
            Field::TextNodeBindings,
            Field::Icu,
        ]
    }

    fn writes(&self) -> &'static [Field] {
        &[Field::InheritedProtoView, Field::Node]
    }

    fn process<'d>(
        &self,
        parent: Option<&CompileElement<'d>>,
        current: &mut CompileElement<'d>,
        control: &mut CompileControl<'d>,
    ) {
        let template = &mut control.template;
        current.inherited_proto_view = match &current.view_root {
            Some(root) => views::add(root, parent, current, template),
            None => parent.map_or(ViewId::ROOT, |parent| parent.inherited_proto_view),
        };
        let view = current.inherited_proto_view;
        for (expr, range) in control.new_unclosed.drain(..) {
            template.unclosed.push(UnclosedInterpolation { expr, range, view });
        }
        let container = current.parent_in_view(parent).and_then(|parent| parent.node);
        current.node = nodes::add_own(current, container, template);
        nodes::add_leaves(current, control.dom, template);
    }

    fn finish(&self, template: &mut Template) {
        nodes::put_in_document_order(template);
        views::find_root_elements(template);
        template.unclosed.sort_by_key(|it| it.view);
    }
}
