//! A record, for people, of what each step wrote on each element.

use ngcast_diagnostics::TextRange;
use ngcast_dom::NodeKind;
use ngcast_proto_view::{BinderId, DirectiveId, ElementKind, NodeId, Template, ViewId};

use crate::{CompileControl, CompileElement, CompileStep, Field, Origin};

/// What each step wrote on each element.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Trace {
    /// The elements, parents before their children.
    pub elements: Vec<TracedElement>,
}

/// What the steps wrote on one element.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TracedElement {
    /// A short name, such as `<li>` or `@if`.
    pub label: String,
    /// How many ancestors it has.
    pub depth: usize,
    /// Where it stands.
    pub range: TextRange,
    /// The view that it is in, or is the root of.
    pub view: ViewId,
    /// Its node. A view's own root has none.
    pub node: Option<NodeId>,
    /// The steps that ran on it, in order.
    pub steps: Vec<StepTrace>,
}

/// What one step wrote on one element.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StepTrace {
    /// The step's name.
    pub step: &'static str,
    /// The fields that it changed, with their new values.
    pub wrote: Vec<(Field, String)>,
}

impl Trace {
    pub(crate) fn record(
        &mut self,
        element: &CompileElement,
        depth: usize,
        steps: Vec<StepTrace>,
        control: &CompileControl,
    ) {
        self.elements.push(TracedElement {
            label: label(element, control),
            depth,
            range: element.range,
            view: element.inherited_proto_view,
            node: element.node,
            steps,
        });
    }
}

pub(crate) fn run_step<'d>(
    step: &dyn CompileStep,
    parent: Option<&CompileElement<'d>>,
    current: &mut CompileElement<'d>,
    control: &mut CompileControl<'d>,
) -> StepTrace {
    let before = describe_all(step, current, control);
    step.process(parent, current, control);
    changes(step, before, current, control)
}

/// What `step` wrote on an element that it added.
pub(crate) fn added_by(
    step: &dyn CompileStep,
    element: &CompileElement,
    control: &CompileControl,
) -> StepTrace {
    let blank = CompileElement::new(element.origin, element.dom, element.range);
    changes(step, describe_all(step, &blank, control), element, control)
}

fn describe_all(
    step: &dyn CompileStep,
    element: &CompileElement,
    control: &CompileControl,
) -> Vec<String> {
    step.writes().iter().map(|&field| describe(field, element, &control.template)).collect()
}

fn changes(
    step: &dyn CompileStep,
    before: Vec<String>,
    element: &CompileElement,
    control: &CompileControl,
) -> StepTrace {
    let fields =
        step.writes().iter().copied().zip(describe_all(step, element, control)).zip(before);
    // The root view is the default, and yet it is news.
    let wrote =
        fields.filter(|((field, new), old)| new != old || *field == Field::InheritedProtoView);
    StepTrace { step: step.name(), wrote: wrote.map(|(written, _)| written).collect() }
}

fn label(element: &CompileElement, control: &CompileControl) -> String {
    match element.origin {
        Origin::Element(written, _) => format!("<{}>", written.name),
        Origin::Block(block, _) => format!("@{}", block.name),
        Origin::Let(declaration) => format!("@let {}", declaration.name),
        Origin::Icu => "ICU message".into(),
        Origin::ImpliedTemplate => format!("<{}> (implied)", control.dialect().template_tag),
        Origin::Host(_) => "host".into(),
        Origin::FreshRoot => match element.dom.map(|id| &control.dom[id].kind) {
            Some(NodeKind::Block(block)) => format!("view of @{}", block.name),
            Some(NodeKind::Element(written)) => format!("view of <{}>", written.name),
            _ => "root view".into(),
        },
    }
}

fn describe(field: Field, element: &CompileElement, template: &Template) -> String {
    let directives =
        |ids: &[DirectiveId]| list(ids.iter().map(|&id| template[id].name.to_string()));
    // An injector is made before its binder, which will be the view's next.
    let view = template.views.get(element.inherited_proto_view.index());
    let next = view.map_or(0, |view| view.element_binders.len() as u32);
    let place = |id: BinderId| template.binders.get(id.index()).map_or(next, |binder| binder.index);
    let binder =
        |id: Option<BinderId>| id.map_or("none".into(), |id| format!("binder {}", place(id)));
    let print = |expr| template.exprs.print(expr);
    match field {
        Field::Content => format!("{} children", element.content.len()),
        Field::CompileChildren => element.compile_children.to_string(),
        Field::Kind => match &element.kind {
            ElementKind::Content { selector } => format!("Content, selecting {}", selector.text()),
            kind => format!("{kind:?}"),
        },
        Field::IsViewRoot => element.view_root.is_some().to_string(),
        Field::Block => list(element.block.iter().map(|block| format!("@{}", block.name()))),
        Field::Attributes => {
            list(element.attributes.iter().map(|it| format!("{}={:?}", it.name, it.value)))
        }
        Field::I18n => element.i18n.is_some().to_string(),
        Field::PropertyBindings => list(
            element.property_bindings.iter().map(|it| format!("[{}]={}", it.key, print(it.expr))),
        ),
        Field::EventBindings => list(
            element.event_bindings.iter().map(|it| format!("({})={}", it.name, print(it.handler))),
        ),
        Field::VariableBindings => {
            list(element.variable_bindings.iter().map(|&id| template[id].name.to_string()))
        }
        Field::ComponentDirective => directives(element.component_directive.as_slice()),
        Field::TemplateDirective => directives(element.template_directive.as_slice()),
        Field::DecoratorDirectives => directives(&element.decorator_directives),
        Field::TextNodeBindings => {
            list(element.text_node_bindings.iter().map(|&(_, expr)| format!("{:?}", print(expr))))
        }
        Field::Icu => {
            list(element.icu.iter().flat_map(|icu| &icu.parts).map(|part| print(part.expr)))
        }
        Field::HasBindings => element.has_bindings.to_string(),
        Field::InheritedProtoView => format!("view {}", element.inherited_proto_view.index()),
        Field::Node => list(element.node.iter().map(|node| format!("node {}", node.index()))),
        Field::InheritedProtoElementInjector => binder(element.inherited_proto_element_injector),
        Field::DistanceToParentInjector => element.distance_to_parent_injector.to_string(),
        Field::InheritedElementBinder => binder(element.inherited_element_binder),
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
