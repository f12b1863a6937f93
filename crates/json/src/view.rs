//! A template's ProtoViews as JSON.

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_diagnostics::SmolStr;
use ngcast_pipeline::Trace;
use ngcast_proto_view::{
    BinderId, DirectiveId, ElementBinder, InputSource, Memento, NodeId, NodeKind, Template,
    VariableId, ViewId,
};
use ngcast_schema::mapped_property_name;
use serde::Serialize;

use crate::trace;

/// The root ProtoView with all that is nested in it, on one line, and the `trace` if there is one.
pub fn print_template(template: &Template, trace: Option<&Trace>) -> String {
    let document = Document {
        view: Printer::new(template).view(ViewId::ROOT),
        trace: trace.map(trace::Elements),
    };
    serde_json::to_string(&document).expect("every key is a string")
}

#[derive(Serialize)]
struct Document<'t> {
    #[serde(flatten)]
    view: View<'t>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<trace::Elements<'t>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct View<'t> {
    kind: &'static str,
    template: String,
    variable_bindings: Vec<Variable<'t>>,
    element_binders: Vec<Binder<'t>>,
    proto_change_detector: Detector<'t>,
    blocks: Vec<Block<'t>>,
}

#[derive(Serialize)]
struct Variable<'t> {
    name: &'t str,
    value: &'t str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Binder<'t> {
    tag: &'t str,
    offset: u32,
    text_node_indices: Vec<u32>,
    property_bindings: Vec<Property<'t>>,
    event_bindings: Vec<Event<'t>>,
    variable_bindings: Vec<Variable<'t>>,
    component_directive: Option<&'t str>,
    template_directive: Option<&'t str>,
    decorator_directives: Vec<&'t str>,
    proto_element_injector: Option<Injector<'t>>,
    nested_proto_view: Option<View<'t>>,
}

#[derive(Serialize)]
struct Property<'t> {
    name: SmolStr,
    expression: &'t str,
}

#[derive(Serialize)]
struct Event<'t> {
    name: &'t str,
    expression: &'t str,
    directive: Option<&'t str>,
    target: Option<&'t str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Injector<'t> {
    parent: Option<u32>,
    distance_to_parent: u32,
    directives: Vec<&'t str>,
}

/// Nested views that no binder holds: those of a block, of `<ng-content>`, or of a template with no
/// bindings.
#[derive(Serialize)]
struct Block<'t> {
    name: &'t str,
    offset: u32,
    views: Vec<View<'t>>,
}

#[derive(Serialize)]
struct Detector<'t> {
    bindings: Vec<Binding<'t>>,
    records: Vec<String>,
}

#[derive(Serialize)]
#[serde(tag = "memento", rename_all = "lowercase", rename_all_fields = "camelCase")]
enum Binding<'t> {
    Text {
        binder: u32,
        text_node: u32,
        form: &'static str,
        expression: &'t str,
    },
    Element {
        binder: u32,
        target: SmolStr,
        form: &'static str,
        expression: &'t str,
    },
    Directive {
        binder: u32,
        directive: &'t str,
        target: &'t str,
        form: &'static str,
        expression: &'t str,
        pipes: &'t [SmolStr],
    },
    Let {
        name: &'t str,
        expression: &'t str,
    },
    Block {
        name: &'static str,
        offset: u32,
    },
    Icu {
        offset: u32,
    },
}

struct Printer<'t> {
    template: &'t Template,
    /// Each node's place among its siblings.
    places: Vec<u32>,
    /// For each view, the nodes in it that hold views without a binder.
    anchors: Vec<Vec<NodeId>>,
}

impl<'t> Printer<'t> {
    fn new(template: &'t Template) -> Self {
        let mut places = vec![0; template.nodes.len()];
        let elements =
            (0..places.len()).filter_map(|index| template.element(NodeId::from_index(index)));
        for siblings in elements
            .map(|element| &element.children)
            .chain(template.views.iter().map(|view| &view.children))
        {
            (0..).zip(siblings).for_each(|(place, node)| places[node.index()] = place);
        }
        let mut anchors = vec![Vec::new(); template.views.len()];
        for anchor in template.views.iter().filter_map(|view| view.anchor) {
            let list = &mut anchors[template[anchor].view.index()];
            if template.binder_of(anchor).is_none() && list.last() != Some(&anchor) {
                list.push(anchor);
            }
        }
        Self { template, places, anchors }
    }

    fn view(&self, id: ViewId) -> View<'t> {
        let view = &self.template[id];
        let mementos = view.proto_change_detector.mementos.iter();
        View {
            kind: view.kind.name(),
            template: self.template.html(id),
            variable_bindings: self.variables(&view.variable_bindings),
            element_binders: view
                .element_binders
                .iter()
                .map(|&binder| self.binder(&self.template[binder]))
                .collect(),
            proto_change_detector: Detector {
                bindings: mementos.filter_map(|&memento| self.binding(memento)).collect(),
                records: self
                    .template
                    .records(id)
                    .iter()
                    .map(|record| record.describe(self.template))
                    .collect(),
            },
            blocks: self.anchors[id.index()].iter().map(|&anchor| self.block(anchor)).collect(),
        }
    }

    fn block(&self, anchor: NodeId) -> Block<'t> {
        let (name, views) = match &self.template[anchor].kind {
            NodeKind::Block(block) => (block.kind.name(), &*block.views),
            NodeKind::Element(element) => {
                (self.template.tag(Some(anchor)), element.nested_view.as_slice())
            }
            _ => ("", &[][..]),
        };
        Block {
            name,
            offset: self.offset(anchor),
            views: views.iter().map(|&view| self.view(view)).collect(),
        }
    }

    fn binder(&self, binder: &'t ElementBinder) -> Binder<'t> {
        let template = self.template;
        let name = |id: DirectiveId| template[id].name.as_str();
        let properties = binder.property_bindings.iter();
        let events = binder.event_bindings.iter().map(|event| Event {
            name: &event.name,
            expression: &event.source,
            directive: event.directive.map(name),
            target: event.global_target.as_deref(),
        });
        Binder {
            tag: template.tag(binder.element),
            offset: binder
                .element
                .map_or(template[binder.view].range.start().into(), |node| self.offset(node)),
            text_node_indices: binder
                .text_nodes
                .iter()
                .map(|node| self.places[node.index()])
                .collect(),
            property_bindings: properties
                .map(|it| Property {
                    name: template.dialect.bound_name(&it.key),
                    expression: &it.source,
                })
                .collect(),
            event_bindings: events.collect(),
            variable_bindings: self.variables(&binder.variable_bindings),
            component_directive: binder.component_directive.map(name),
            template_directive: binder.template_directive.map(name),
            decorator_directives: binder.decorator_directives.iter().copied().map(name).collect(),
            proto_element_injector: binder.proto_element_injector.as_ref().map(|injector| {
                Injector {
                    parent: injector.parent.map(|parent| template[parent].index),
                    distance_to_parent: injector.distance_to_parent,
                    directives: binder.directives().map(name).collect(),
                }
            }),
            nested_proto_view: binder.nested_proto_view.map(|view| self.view(view)),
        }
    }

    fn binding(&self, memento: Memento) -> Option<Binding<'t>> {
        let template = self.template;
        let node = memento.node(template)?;
        let form = memento.expr(template).map_or("literal", |expr| self.form(expr));
        let property =
            |binder: BinderId, index: u32| &template[binder].property_bindings[index as usize];
        Some(match (memento, &template[node].kind) {
            (Memento::Text { binder, .. }, NodeKind::Text(text)) => {
                let (binder, text_node) = (template[binder].index, self.places[node.index()]);
                Binding::Text { binder, text_node, form, expression: &text.value }
            }
            (Memento::Element { binder, property: index }, _) => {
                let binding = property(binder, index);
                let target =
                    mapped_property_name(&template.dialect.bound_name(&binding.key)).into();
                Binding::Element {
                    binder: template[binder].index,
                    target,
                    form,
                    expression: &binding.source,
                }
            }
            (
                Memento::Directive { binder, directive, input, source },
                NodeKind::Element(element),
            ) => {
                let (target, input) = template[directive].inputs.get_index(input as usize)?;
                let expression = match source {
                    InputSource::Binding(index) => &property(binder, index).source,
                    InputSource::Literal(index) => &element.attributes[index as usize].value,
                };
                let (binder, directive) = (template[binder].index, &template[directive].name);
                Binding::Directive {
                    binder,
                    directive,
                    target,
                    form,
                    expression,
                    pipes: &input.pipes,
                }
            }
            (_, NodeKind::Let(declaration)) => {
                let variable = &template[declaration.variable];
                Binding::Let {
                    name: &variable.name,
                    expression: &template.dom.source()[variable.value_range?],
                }
            }
            (_, NodeKind::Block(block)) => {
                Binding::Block { name: block.kind.name(), offset: self.offset(node) }
            }
            _ => Binding::Icu { offset: self.offset(node) },
        })
    }

    fn form(&self, expr: ExprId) -> &'static str {
        if matches!(self.template[expr], Expr::Interpolation { .. }) {
            "interpolation"
        } else {
            "expression"
        }
    }

    fn variables(&self, ids: &[VariableId]) -> Vec<Variable<'t>> {
        ids.iter()
            .map(|&id| &self.template[id])
            .map(|it| Variable { name: &it.name, value: &it.value })
            .collect()
    }

    fn offset(&self, node: NodeId) -> u32 {
        self.template[node].range.start().into()
    }
}
