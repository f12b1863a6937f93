//! Elements, containers, templates and projections.

use ngcast_diagnostics::{Code as ErrorCode, TextRange};
use ngcast_dom::Namespace;
use ngcast_proto_view::{ContentSelector, Element, ElementKind, NodeId, VariableKind, ViewId};
use ngcast_schema::Tag;

use super::{
    ViewFunction,
    bindings::{Bindings, TEMPLATE_TAG},
};
use crate::{
    attributes::{Listing, Styling},
    draft::{Argument, Hole, Late},
    emitter::{Emitter, Projection},
};

/// The instructions that create an element: whole, its start, and its end.
type Family = [&'static str; 3];

const ELEMENT: Family = ["element", "elementStart", "elementEnd"];
const DOM_ELEMENT: Family = ["domElement", "domElementStart", "domElementEnd"];
const CONTAINER: Family = ["elementContainer", "elementContainerStart", "elementContainerEnd"];
const DOM_CONTAINER: Family =
    ["domElementContainer", "domElementContainerStart", "domElementContainerEnd"];

/// What follows the content of an element.
struct Ending {
    /// None if the element was created whole.
    instruction: Option<&'static str>,
    closes_message: bool,
    enables_bindings: bool,
    controls: usize,
    range: TextRange,
}

impl<'t> Emitter<'t> {
    pub(super) fn element(&mut self, node: NodeId, element: &'t Element) {
        let Some(written) = self.written(node) else { return };
        match (&element.kind, element.nested_view) {
            (ElementKind::Content { selector }, _) => {
                self.projection(node, element, selector, written.start_tag)
            }
            (_, Some(view)) => self.template_element(node, element, view, written),
            _ => {
                let ending = self.start_element(node, element, written);
                self.nodes(&element.children);
                self.end_element(node, &ending);
            }
        }
    }

    /// The element that a node was written as.
    pub(crate) fn written(&self, node: NodeId) -> Option<&'t ngcast_dom::Element> {
        self.template.dom.element(self.template[node].dom?)
    }

    #[inline(never)]
    fn start_element(
        &mut self,
        node: NodeId,
        element: &'t Element,
        written: &ngcast_dom::Element,
    ) -> Ending {
        let range = written.start_tag;
        self.enter_namespace(&written.namespace, range);
        let (slot, references) = self.allocate_element(node, element);
        self.add_static_attributes(
            node,
            element,
            Tag::new(written.namespace.prefix(), &written.name),
            Styling::Parsed,
        );
        let mut bindings = self.sort_bindings(node, element);
        let message = self.content_message(node, element);
        let attributes = self.attributes_index();

        let capabilities = self.options.capabilities;
        let are_controls_late =
            capabilities.control_created_at_end() && !capabilities.control_created_at_start();
        let early_controls = if are_controls_late { 0 } else { bindings.controls };
        let is_translated =
            message.is_some() || bindings.updates.iter().any(|it| it.translation.is_some());
        let is_whole = !(bindings.has_callbacks || is_translated || early_controls > 0)
            && self.create_nothing(&element.children, self.view.message.is_some());
        let is_container = written.name == "ng-container";
        let [whole, start, end] = match (is_container, self.options.dom_only) {
            (false, false) => ELEMENT,
            (false, true) => DOM_ELEMENT,
            (true, false) => CONTAINER,
            (true, true) => DOM_CONTAINER,
        };
        let instruction = if is_whole { whole } else { start };
        if is_container {
            self.create_chained(
                instruction,
                range,
                &[slot.into(), attributes.into(), references.into()],
            );
        } else {
            let tag = written.name.as_str();
            self.create_chained(
                instruction,
                range,
                &[slot.into(), tag.into(), attributes.into(), references.into()],
            );
        }
        let disables_bindings =
            !is_whole && element.attributes.iter().any(|it| it.name == "ngNonBindable");
        if disables_bindings {
            self.create("disableBindings", range, &[]);
        }
        self.bind_element(element, &mut bindings, slot, early_controls, range);
        self.mark_element_start(node);
        if let Some(message) = message {
            self.open_message(message, &element.children, range);
        }
        Ending {
            closes_message: message.is_some(),
            instruction: (!is_whole).then_some(end),
            enables_bindings: disables_bindings,
            controls: bindings.controls - early_controls,
            range: written.end_tag.unwrap_or(range),
        }
    }

    /// Writes what follows the instruction that creates an element or a template.
    fn bind_element(
        &mut self,
        element: &'t Element,
        bindings: &mut Bindings<'t>,
        slot: u32,
        controls: usize,
        range: TextRange,
    ) {
        self.update_element(bindings, slot, range);
        if bindings.has_callbacks {
            self.create_animations(element);
        }
        self.create_controls(controls, range);
        if bindings.has_callbacks {
            self.create_listeners(element);
        }
        self.create_translated_attributes(&bindings.updates, range);
    }

    fn end_element(&mut self, node: NodeId, ending: &Ending) {
        if ending.closes_message {
            self.close_message(ending.range);
        }
        self.mark_element_end(node);
        if ending.enables_bindings {
            self.create("enableBindings", ending.range, &[]);
        }
        if let Some(instruction) = ending.instruction {
            self.create_chained(instruction, ending.range, &[]);
        }
        self.create_controls(ending.controls, ending.range);
    }

    fn enter_namespace(&mut self, namespace: &Namespace, range: TextRange) {
        let (namespace, instruction) = match namespace {
            Namespace::Svg => (Namespace::Svg, "namespaceSVG"),
            Namespace::MathMl => (Namespace::MathMl, "namespaceMathML"),
            Namespace::Html | Namespace::Other(_) => (Namespace::Html, "namespaceHTML"),
        };
        if self.view.namespace != namespace {
            self.view.namespace = namespace;
            self.create(instruction, range, &[]);
        }
    }

    /// Takes slots for an element and its references. Returns its own, and the index in `consts` of
    /// their names.
    fn allocate_element(&mut self, node: NodeId, element: &Element) -> (u32, Option<u32>) {
        let template = self.template;
        let slot = self.view.allocate(1);
        self.layout.node_slots[node.index()] = slot;
        let variables =
            element.binder.map_or(&[][..], |binder| &template[binder].variable_bindings);
        let mut references = variables
            .iter()
            .filter(|&&it| matches!(template[it].kind, VariableKind::Reference { .. }))
            .peekable();
        let index = references.peek().is_some().then(|| {
            self.constant(|emitter, names| {
                names.push("[").list(references, |names, &variable| {
                    emitter.layout.variable_slots[variable.index()] = emitter.view.slots;
                    emitter.view.slots += 1;
                    names
                        .string(&template[variable].name)
                        .push(", ")
                        .string(&template[variable].value);
                });
                names.push("]");
            })
        });
        (slot, index)
    }

    #[inline(never)]
    fn template_element(
        &mut self,
        node: NodeId,
        element: &'t Element,
        view: ViewId,
        written: &'t ngcast_dom::Element,
    ) {
        let (slot, references) = self.allocate_element(node, element);
        let function = self.nested_view(view, slot, &written.name);
        self.create_template(node, element, view, written, (slot, references), &function);
    }

    #[inline(never)]
    fn create_template(
        &mut self,
        node: NodeId,
        element: &'t Element,
        view: ViewId,
        written: &'t ngcast_dom::Element,
        (slot, references): (u32, Option<u32>),
        function: &ViewFunction,
    ) {
        let (range, capabilities) = (written.start_tag, self.options.capabilities);
        let (mut tag, mut copied_controls) = (Some(written.name.as_str()), 0);
        if element.kind == ElementKind::ImpliedTemplate {
            for key in &element.attributes {
                self.attributes.list(Listing::Microsyntax, key.name.as_str().into());
            }
            match self.template[view]
                .children
                .first()
                .and_then(|&it| Some((it, self.template.element(it)?)))
            {
                Some((_, inner)) if inner.kind.is_template() => tag = None,
                Some((node, inner)) if !matches!(inner.kind, ElementKind::Content { .. }) => {
                    self.copy_to_implied_template(node, inner);
                    copied_controls = self.static_controls(inner);
                }
                _ => {}
            }
        } else {
            self.add_static_attributes(node, element, TEMPLATE_TAG, Styling::Parsed);
        }
        let mut bindings = self.sort_bindings(node, element);
        let has_controls =
            capabilities.bare_control_instruction() && !capabilities.control_created_at_start();
        let controls = if has_controls { bindings.controls + copied_controls } else { 0 };
        bindings.controls = controls;

        let [name, decls, vars] = function.arguments();
        let extractor = references.map(|_| Argument::Core("templateRefExtractor")).into();
        let arguments = [
            slot.into(),
            name,
            decls,
            vars,
            tag.into(),
            self.attributes_index().into(),
            references.into(),
            extractor,
        ];
        self.create_chained(
            if self.options.dom_only { "domTemplate" } else { "template" },
            range,
            &arguments,
        );
        self.bind_element(element, &mut bindings, slot, controls, range);
    }

    #[inline(never)]
    fn projection(
        &mut self,
        node: NodeId,
        element: &'t Element,
        selector: &'t ContentSelector,
        range: TextRange,
    ) {
        let slot = self.view.allocate(1 + u32::from(element.nested_view.is_some()));
        self.layout.node_slots[node.index()] = slot;
        self.mark_element_start(node);
        self.mark_element_end(node);
        if element.i18n.is_some() && self.content_message(node, element).is_some()
            || element.attributes.iter().any(|it| it.i18n.is_some())
        {
            let hint = "put `i18n` on an element around it or in its fallback";
            self.refuse(
                ErrorCode::TRANSLATED_PROJECTION,
                range,
                "`<ng-content>` and its attributes cannot be translated",
                hint,
            );
            return;
        }
        let place = self.projections.len() as u32;
        self.projections.push(Projection { rank: self.view.rank, selector, node });
        let fallback =
            element.nested_view.map(|view| self.nested_view(view, slot + 1, "ProjectionFallback"));

        self.add_static_attributes(node, element, Tag::html("ng-content"), Styling::Parsed);
        let attributes = (!self.attributes.is_empty()).then(|| {
            let mut array = self.draft();
            self.attributes.drain_into(&mut array);
            self.pool.constant(array.as_str())
        });
        let creation = self.view.creation.call(&self.instructions, "projection", range);
        creation.integer(slot);
        if attributes.is_none() && fallback.is_none() {
            creation.hole(Hole::Late(Late::ProjectionUnlessFirst(place))).end();
            return;
        }
        let attributes = attributes.as_deref().map_or(Argument::Null, Argument::JavaScript);
        let [name, decls, vars] =
            fallback.as_ref().map_or([Argument::Null; 3], ViewFunction::arguments);
        creation.push(", ");
        creation.end_with(
            &self.instructions,
            &[Argument::Late(Late::Projection(place)), attributes, name, decls, vars],
        );
    }
}
