//! Sorts what is written on an element into its attribute array and its instructions.

use std::borrow::Cow;

use ngcast_binding_syntax::Expr;
use ngcast_diagnostics::TextRange;
use ngcast_proto_view::{
    BindingTarget, Element, ElementKind, EventBinding, EventKind, NodeId, PropertyBinding,
};
use ngcast_schema::{SecurityContext, Tag};

use crate::{
    attributes::{Listing, Styling},
    emitter::Emitter,
    listener::{Listening, animation_instruction},
    styling,
    update::{Sink, Update, Updates},
};

/// The tag by which the attributes of every template and block are sanitized.
pub(super) const TEMPLATE_TAG: Tag<'_> = Tag::html("ng-template");

/// The instructions that an element's bindings need.
#[derive(Default)]
pub(super) struct Bindings<'t> {
    pub(super) updates: Updates<'t>,
    /// How many of its attributes and bindings make it a form control.
    pub(super) controls: usize,
    /// Whether it has a listener or an animation.
    pub(super) has_callbacks: bool,
}

impl<'t> Emitter<'t> {
    fn properties(&self, element: &Element) -> &'t [PropertyBinding] {
        element.binder.map_or(&[], |binder| &self.template[binder].property_bindings)
    }

    /// Its own listeners. Those of its directives are in their host bindings.
    fn events(&self, element: &Element) -> impl Iterator<Item = &'t EventBinding> + use<'t> {
        let events = element.binder.map_or(&[][..], |binder| &self.template[binder].event_bindings);
        events.iter().filter(|event| event.directive.is_none())
    }

    /// Lists the listeners and bindings in the attribute array, and returns their instructions.
    pub(super) fn sort_bindings(&mut self, node: NodeId, element: &'t Element) -> Bindings<'t> {
        let mut bindings = Bindings::default();
        for event in self.events(element) {
            bindings.has_callbacks = true;
            let is_named = event.kind == EventKind::Animation && element.kind.is_template();
            if is_named || matches!(event.kind, EventKind::Regular | EventKind::TwoWay) {
                self.attributes.list(Listing::Bound, event.name.as_str().into());
            }
        }
        bindings.has_callbacks |=
            element.attributes.iter().any(|it| it.name.starts_with("animate."));
        bindings.controls = self.static_controls(element);
        for binding in self.properties(element) {
            match self.sink(binding, &element.kind) {
                Some(sink) => self.sort_binding(
                    Update::new(sink, binding),
                    node,
                    &element.kind,
                    &mut bindings,
                ),
                None => bindings.has_callbacks = true,
            }
        }
        bindings
    }

    pub(super) fn static_controls(&self, element: &Element) -> usize {
        element
            .attributes
            .iter()
            .filter(|it| self.is_control(&Sink::Attribute { namespace: None, name: &it.name }))
            .count()
    }

    /// What a binding sets, unless it is an animation. A template has no DOM element, so all it has
    /// is inputs.
    fn sink(&self, binding: &'t PropertyBinding, kind: &ElementKind) -> Option<Sink<'t>> {
        let (name, capabilities) = (binding.name.as_str(), self.options.capabilities);
        Some(match &binding.target {
            BindingTarget::Animation => return None,
            BindingTarget::AnimationTrigger => Sink::Trigger { name, on_host: false },
            BindingTarget::TwoWay => Sink::TwoWay(name),
            BindingTarget::Property
                if self.is_field(name) && !capabilities.bare_control_instruction() =>
            {
                Sink::Control(name)
            }
            BindingTarget::Property => self.property_sink(name.into()),
            _ if *kind == ElementKind::Template => self.property_sink(self.input_name(binding)),
            BindingTarget::Class => Sink::Class(self.class_name(name)),
            BindingTarget::Style { unit } => {
                Sink::Style { name, unit: unit.as_deref().map(Cow::Borrowed) }
            }
            BindingTarget::Attribute => match name.split_once(':') {
                Some((namespace, name)) => Sink::Attribute { namespace: Some(namespace), name },
                None => Sink::Attribute { namespace: None, name },
            },
        })
    }

    /// The name under which selectors see a binding.
    fn input_name(&self, binding: &'t PropertyBinding) -> Cow<'t, str> {
        match binding.target {
            BindingTarget::Style { .. } => {
                styling::namespaced(&binding.name, self.options.capabilities)
            }
            BindingTarget::Attribute if binding.name.contains(':') => {
                format!(":{}", binding.name).into()
            }
            BindingTarget::Class => self.class_name(&binding.name).into(),
            _ => binding.name.as_str().into(),
        }
    }

    fn class_name(&self, name: &'t str) -> &'t str {
        if self.options.capabilities.dotted_host_classes() {
            name
        } else {
            name.split('.').next().unwrap_or(name)
        }
    }

    fn sort_binding(
        &mut self,
        mut update: Update<'t>,
        node: NodeId,
        kind: &ElementKind,
        bindings: &mut Bindings<'t>,
    ) {
        let binding = update.binding;
        let is_empty = matches!(self.template[update.value], Expr::Empty);
        let listing = match (&update.sink, kind) {
            (Sink::Property(_) | Sink::Control(_), ElementKind::ImpliedTemplate) => {
                Some(Listing::Microsyntax)
            }
            (Sink::Property(_), ElementKind::Plain | ElementKind::Container)
                if binding.i18n.is_some() =>
            {
                Some(Listing::Translated)
            }
            (Sink::Property(_) | Sink::Control(_), _) => Some(Listing::Bound),
            (Sink::TwoWay(_), _) => Some(Listing::TwoWay),
            (Sink::Style { .. } | Sink::Class(_), _) if is_empty => Some(Listing::Bound),
            _ => None,
        };
        if let Some(listing) = listing {
            self.attributes.list(listing, self.input_name(binding));
        }
        if let (Sink::Property(_), BindingTarget::Style { .. }) = (&update.sink, &binding.target) {
            update.security = SecurityContext::Style;
        }
        if matches!(update.sink, Sink::Property(_) | Sink::Attribute { .. }) {
            update.translation = self.bound_translation(node, binding);
        }
        // `{{value}}` alone is passed as it is, except to a property, which gets it as text.
        if let Some(value) = self.template[update.value].sole_value()
            && update.translation.is_none()
            && matches!(
                update.sink,
                Sink::Attribute { .. } | Sink::Style { .. } | Sink::StyleMap | Sink::ClassMap
            )
        {
            update.value = value;
        }
        bindings.controls += usize::from(self.is_control(&update.sink));
        // A trigger without a value is set to `undefined`.
        if !is_empty || (matches!(update.sink, Sink::Trigger { .. }) && binding.source.is_empty()) {
            bindings.updates.push(update);
        }
    }

    /// Whether a property binds a field of a signal form.
    fn is_field(&self, name: &str) -> bool {
        let capabilities = self.options.capabilities;
        match name {
            "formField" => capabilities.form_field_control(),
            "field" => capabilities.control_instructions() && !capabilities.plain_field_property(),
            _ => false,
        }
    }

    fn is_control(&self, sink: &Sink<'_>) -> bool {
        let capabilities = self.options.capabilities;
        match sink {
            Sink::Control(_) => true,
            Sink::Property(name) if self.is_field(name) => true,
            _ if !capabilities.classic_form_controls() => false,
            Sink::Property(name) => {
                matches!(&**name, "formControl" | "formControlName" | "ngModel")
            }
            Sink::Attribute { name, .. } => matches!(*name, "formControlName" | "ngModel"),
            Sink::TwoWay(name) => *name == "ngModel",
            _ => false,
        }
    }

    /// Writes the update instructions of the element in `slot`, and creates their pipes.
    pub(super) fn update_element(
        &mut self,
        bindings: &mut Bindings<'t>,
        slot: u32,
        range: TextRange,
    ) {
        let template = self.template;
        self.write_updates(&mut bindings.updates, Some(slot), |update| {
            match (&update.sink, matches!(template[update.value], Expr::Interpolation { .. })) {
                (Sink::StyleMap, _) => 0,
                (Sink::ClassMap, _) => 1,
                (Sink::Style { .. }, _) => 2,
                (Sink::Class(_), _) => 3,
                (Sink::Attribute { .. }, true) => 4,
                (Sink::Property(_) | Sink::TwoWay(_) | Sink::Trigger { .. }, true) => 5,
                (Sink::Property(_) | Sink::TwoWay(_) | Sink::Trigger { .. }, false) => 6,
                (Sink::Attribute { .. }, false) => 7,
                (Sink::Control(_), _) => 8,
            }
        });
        if self.options.capabilities.bare_control_instruction() {
            for _ in 0..bindings.controls {
                self.advance(slot, range);
                self.begin_update("control", 0, range);
                self.end_update();
            }
        }
    }

    /// Creates the animations of an element, the last written first.
    pub(super) fn create_animations(&mut self, element: &'t Element) {
        for binding in
            self.properties(element).iter().rev().filter(|it| it.target == BindingTarget::Animation)
        {
            self.animation_callback(binding);
        }
        for attribute in
            element.attributes.iter().rev().filter(|it| it.name.starts_with("animate."))
        {
            self.create_chained(
                animation_instruction(&attribute.name),
                attribute.range,
                &[attribute.value.as_str().into()],
            );
        }
    }

    pub(super) fn create_listeners(&mut self, element: &'t Element) {
        let on = if element.kind.is_template() { Listening::Template } else { Listening::Element };
        for event in self.events(element) {
            self.listener(event, on);
        }
    }

    pub(super) fn create_controls(&mut self, count: usize, range: TextRange) {
        (0..count).for_each(|_| self.create("controlCreate", range, &[]));
    }

    /// Gives the template that `*x` implies what its element has, so that it is projected as the
    /// element would be.
    pub(super) fn copy_to_implied_template(&mut self, node: NodeId, element: &'t Element) {
        self.add_static_attributes(node, element, TEMPLATE_TAG, Styling::Whole);
        for binding in self
            .properties(element)
            .iter()
            .filter(|it| it.target.is_property() && it.name != "class" && it.name != "style")
        {
            self.listed_translation(node, binding.i18n);
        }
        self.list_inputs(element, Listing::TwoWay);
        for event in self
            .events(element)
            .filter(|it| !matches!(it.kind, EventKind::TriggerStart | EventKind::TriggerDone))
        {
            self.attributes.list(Listing::Bound, event.name.as_str().into());
        }
    }

    /// Gives a block what its only element has, for the same reason.
    pub(super) fn copy_to_block(&mut self, node: NodeId) {
        if let Some(element) =
            self.template.element(node).filter(|it| !matches!(it.kind, ElementKind::Content { .. }))
        {
            self.add_static_attributes(node, element, TEMPLATE_TAG, Styling::Parsed);
            self.list_inputs(element, Listing::Bound);
        }
    }

    fn list_inputs(&mut self, element: &Element, two_way: Listing) {
        for binding in self.properties(element) {
            let listing = match binding.target {
                BindingTarget::Property | BindingTarget::Class | BindingTarget::Style { .. } => {
                    Listing::Bound
                }
                BindingTarget::TwoWay => two_way,
                BindingTarget::Attribute
                | BindingTarget::Animation
                | BindingTarget::AnimationTrigger => continue,
            };
            self.attributes.list(listing, self.input_name(binding));
        }
    }
}
