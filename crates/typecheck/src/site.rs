//! An element with its directives, and which of them takes each binding.

use ngcast_binding_syntax::ExprId;
use ngcast_diagnostics::{SmolStr, TextRange, TextSize};
use ngcast_proto_view::{
    BindingTarget, DirectiveKind, Element, ElementKind, EventBinding, EventKind, NodeId,
    PropertyBinding, ReferenceTarget, StaticAttribute, Template, VariableId, ViewId,
};

use crate::{Host, Options, applied::Applied};

pub(crate) struct Site<'a> {
    pub(crate) node: NodeId,
    pub(crate) view: ViewId,
    pub(crate) element: &'a Element,
    /// The element as written; none for a host.
    pub(crate) dom: Option<&'a ngcast_dom::Element>,
    pub(crate) bindings: &'a [PropertyBinding],
    pub(crate) events: &'a [EventBinding],
    pub(crate) variables: &'a [VariableId],
    /// Each directive follows its host directives.
    pub(crate) directives: &'a [Applied<'a>],
}

/// A value that reaches an input.
#[derive(Clone, Copy)]
pub(crate) struct BoundInput<'a> {
    pub(crate) name: &'a str,
    pub(crate) value: Value<'a>,
    pub(crate) is_two_way: bool,
    pub(crate) range: TextRange,
    pub(crate) key_range: TextRange,
}

#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Text(&'a str),
    Expr(ExprId),
    /// A member of the state of the field that `[formField]` binds.
    FieldState {
        field: ExprId,
        member: &'static str,
    },
}

impl<'a> Site<'a> {
    pub(crate) fn new(
        template: &'a Template,
        node: NodeId,
        directives: &'a [Applied<'a>],
    ) -> Option<Self> {
        let binder = template.binder_of(node);
        Some(Self {
            node,
            view: template[node].view,
            element: template.element(node)?,
            dom: template[node].dom.and_then(|dom| template.dom.element(dom)),
            bindings: binder.map_or(&[], |binder| &binder.property_bindings),
            events: binder.map_or(&[], |binder| &binder.event_bindings),
            variables: binder.map_or(&[], |binder| &binder.variable_bindings),
            directives,
        })
    }

    /// The name without a prefix; that of the element itself for the template that `*x` implies.
    pub(crate) fn tag(&self) -> &'a str {
        self.dom.map_or("", |dom| &dom.name)
    }

    pub(crate) fn start_tag(&self) -> TextRange {
        self.dom.map_or_else(TextRange::default, |dom| dom.start_tag)
    }

    /// Where a fault of the element as a whole is shown.
    pub(crate) fn name_range(&self) -> TextRange {
        match self.dom {
            Some(dom) if !self.is_template() => dom.name_range,
            _ => self.start_tag(),
        }
    }

    pub(crate) fn is_template(&self) -> bool {
        self.element.kind.is_template()
    }

    /// Whether it is an element to Angular: it has properties and fires events.
    pub(crate) fn is_element(&self) -> bool {
        matches!(self.element.kind, ElementKind::Plain | ElementKind::Container | ElementKind::Host)
    }

    pub(crate) fn component(&self) -> Option<&Applied<'a>> {
        self.directives.iter().find(|applied| applied.is_component())
    }

    /// The first directive that takes a binding. None takes those of a host.
    pub(crate) fn input_taker(&self, binding: &PropertyBinding) -> Option<usize> {
        let is_offered = binding.target.is_property() && self.element.kind != ElementKind::Host;
        self.directives.iter().position(|applied| is_offered && applied.has_input(&binding.name))
    }

    /// The first directive that has an output for a listener.
    pub(crate) fn output_taker(&self, event: &EventBinding) -> Option<usize> {
        self.directives.iter().position(|applied| applied.output_field(&event.name).is_some())
    }

    /// The bindings that no directive takes. Those of a template are not checked unless that is
    /// asked for.
    pub(crate) fn unclaimed_bindings(
        &self,
        options: &Options,
    ) -> impl Iterator<Item = &'a PropertyBinding> {
        let is_checked = self.is_element()
            || (self.element.kind == ElementKind::Template && options.ng_template_bindings);
        self.bindings
            .iter()
            .filter(move |binding| is_checked && self.input_taker(binding).is_none())
    }

    /// The listeners that are checked: on a template, only those for outputs.
    pub(crate) fn checked_events(&self) -> impl Iterator<Item = &'a EventBinding> {
        self.events.iter().filter(|event| {
            event.directive.is_none()
                && match self.output_taker(event) {
                    Some(_) => {
                        !matches!(event.kind, EventKind::TriggerStart | EventKind::TriggerDone)
                    }
                    None => self.is_element(),
                }
        })
    }

    /// What the template gives to the inputs of a directive: bindings, then attributes.
    pub(crate) fn bound_inputs(&self, applied: &Applied<'a>) -> Vec<BoundInput<'a>> {
        if self.element.kind == ElementKind::Host {
            return Vec::new();
        }
        let bindings =
            self.bindings.iter().filter(|binding| binding.target.is_property()).map(|binding| {
                BoundInput {
                    name: &binding.name,
                    value: Value::Expr(binding.expr),
                    is_two_way: binding.target == BindingTarget::TwoWay,
                    range: binding.range,
                    key_range: binding.key_range,
                }
            });
        let attributes = self.element.attributes.iter().map(|attribute| BoundInput {
            name: &attribute.name,
            value: Value::Text(&attribute.value),
            is_two_way: false,
            range: attribute.range,
            key_range: key_range(attribute),
        });
        bindings.chain(attributes).filter(|bound| applied.has_input(bound.name)).collect()
    }

    /// The directive that a reference with the value `export` names.
    pub(crate) fn referenced_directive(
        &self,
        target: ReferenceTarget,
        export: &str,
    ) -> Option<usize> {
        self.directives.iter().position(|applied| match target {
            ReferenceTarget::Element => false,
            ReferenceTarget::Directive(id) => applied.id == Some(id),
            ReferenceTarget::Unresolved => {
                applied.directive.export_as.iter().any(|name| name == export)
            }
        })
    }
}

/// Where the name of an attribute is.
pub(crate) fn key_range(attribute: &StaticAttribute) -> TextRange {
    TextRange::at(
        attribute.range.start(),
        TextSize::of(attribute.name.as_str()).min(attribute.range.len()),
    )
}

/// The tags that a directive's own element may have.
pub(crate) fn host_tags(host: &Host<'_>) -> Vec<SmolStr> {
    let tags: Vec<_> = host.selectors.iter().filter_map(|it| it.element.clone()).collect();
    match host.directive.kind {
        _ if !tags.is_empty() => tags,
        DirectiveKind::Component => vec![SmolStr::new_static("ng-component")],
        _ => vec![SmolStr::new_static("ng-directive")],
    }
}
