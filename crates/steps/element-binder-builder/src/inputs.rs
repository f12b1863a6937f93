//! Who takes each of an element's bindings and attributes: its directives, the element itself, or
//! both.

use ngcast_diagnostics::{Code, Diagnostic, Diagnostics, SmolStr, nearest_name};
use ngcast_pipeline::CompileElement;
use ngcast_proto_view::{
    BinderId, InputSource, Memento, PropertyBinding, StaticAttribute, Template,
};
use ngcast_schema::{Tag, has_property, mapped_property_name, property_names};
use ngcast_selector::CssSelector;
use rustc_hash::FxHashMap;

pub(crate) struct Inputs<'a, 'd> {
    binder: BinderId,
    current: &'a mut CompileElement<'d>,
    template: &'a Template,
    attributes: &'a [StaticAttribute],
    mementos: &'a mut Vec<Memento>,
}

impl<'a, 'd> Inputs<'a, 'd> {
    #[inline]
    pub(crate) fn new(
        binder: BinderId,
        current: &'a mut CompileElement<'d>,
        template: &'a Template,
        mementos: &'a mut Vec<Memento>,
    ) -> Self {
        let attributes = current
            .node
            .and_then(|node| template.element(node))
            .map_or(&[][..], |it| &it.attributes);
        Self { binder, current, template, attributes, mementos }
    }

    /// Adds a memento for each that is taken.
    pub(crate) fn bind(mut self, diagnostics: &mut Diagnostics) {
        if !self.template.dialect.inputs_reach_element {
            return self.bind_in_written_order();
        }
        let properties = (0..).zip(&self.current.property_bindings);
        let (native, foreign): (Vec<_>, Vec<_>) =
            properties.partition(|(_, binding)| self.is_native(binding));
        let foreign: Vec<usize> = foreign.iter().map(|&(index, _)| index as usize).collect();
        self.mementos.extend(
            native.iter().map(|&(property, _)| Memento::Element { binder: self.binder, property }),
        );
        self.bind_in_declared_order();
        if self.template.dialect.closed_scope && self.template.component.has_scope() {
            diagnostics.extend(
                foreign
                    .into_iter()
                    .filter_map(|index| self.unknown(&self.current.property_bindings[index])),
            );
        }
    }

    fn bind_in_written_order(&mut self) {
        for (index, attribute) in (0..).zip(self.attributes) {
            self.offer(&attribute.name, InputSource::Literal(index));
        }
        let mut bindings = std::mem::take(&mut self.current.property_bindings);
        for (property, binding) in (0..).zip(&mut bindings) {
            binding.is_claimed = binding.target.is_property()
                && self.offer(&binding.name, InputSource::Binding(property));
            if !binding.is_claimed {
                self.mementos.push(Memento::Element { binder: self.binder, property });
            }
        }
        self.current.property_bindings = bindings;
    }

    /// Binds every input of this name, and returns whether there is any.
    #[inline]
    fn offer(&mut self, name: &SmolStr, source: InputSource) -> bool {
        let before = self.mementos.len();
        for directive in self.current.directives() {
            let inputs = self.template.component.inputs_named(directive, name).into_iter();
            self.mementos.extend(inputs.map(|input| Memento::Directive {
                binder: self.binder,
                directive,
                input,
                source,
            }));
        }
        self.mementos.len() > before
    }

    fn bind_in_declared_order(&mut self) {
        let mut bindings = std::mem::take(&mut self.current.property_bindings);
        // Of several with one name, the last binding wins, or else the first attribute.
        let properties =
            bindings.iter().zip(0..).filter(|(binding, _)| binding.target.is_property());
        let bound: FxHashMap<_, u32> =
            properties.map(|(binding, index)| (binding.name.clone(), index)).collect();
        let literal: FxHashMap<_, _> = self
            .attributes
            .iter()
            .map(|it| &it.name)
            .enumerate()
            .rev()
            .map(|(index, name)| (name, index as u32))
            .collect();
        for directive in self.current.directives() {
            for (input, declared) in (0..).zip(self.template[directive].inputs.values()) {
                let source = if let Some(&index) =
                    bound.get(&self.template.dialect.bound_name(&declared.binding))
                {
                    bindings[index as usize].is_claimed = true;
                    InputSource::Binding(index)
                } else if let Some(&index) = literal.get(&declared.binding) {
                    InputSource::Literal(index)
                } else {
                    continue;
                };
                self.mementos.push(Memento::Directive {
                    binder: self.binder,
                    directive,
                    input,
                    source,
                });
            }
        }
        self.current.property_bindings = bindings;
    }

    fn tag(&self) -> Tag<'a>
    where
        'd: 'a,
    {
        let written = self
            .current
            .element()
            .map(|element| Tag::new(element.namespace.prefix(), &element.name));
        written.unwrap_or(Tag::html(self.template.dialect.template_tag))
    }

    /// Whether the element itself has what the binding sets.
    fn is_native(&self, binding: &PropertyBinding) -> bool {
        let name = binding.name.as_str();
        !binding.target.is_property()
            || name.starts_with("aria")
            || name == "role"
            || has_property(self.tag(), mapped_property_name(name))
    }

    /// The fault in a binding that is not native, unless a directive names it.
    fn unknown(&self, binding: &PropertyBinding) -> Option<Diagnostic> {
        let directives = self.current.directives().map(|id| &self.template[id]);
        let mut selectors = directives
            .clone()
            .flat_map(|it| CssSelector::parse_list(&it.selector).unwrap_or_default());
        if binding.is_claimed
            || selectors
                .any(|it| it.attributes.iter().any(|it| it.name.eq_ignore_ascii_case(&binding.key)))
        {
            return None;
        }
        let inputs = directives
            .flat_map(|directive| directive.inputs.values())
            .map(|input| input.binding.as_str());
        let hint = match nearest_name(
            &binding.key,
            inputs.chain(property_names(self.tag()).map(|name| -> &str { name })),
        ) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "add the directive that takes it to the component".into(),
        };
        let message = format!(
            "`{}` is neither a property of this element nor an input of its directives",
            binding.key
        );
        Some(Diagnostic::error(Code::UNKNOWN_PROPERTY, binding.range, message).with_hint(hint))
    }
}
