//! Step 2 of 8: reads an element's attributes.
//!
//! Each becomes a property binding (`[x]`, `bind-x`, `x="{{y}}"`), a listener (`(x)`, `on-x`), both
//! (`[(x)]`, `bindon-x`), a variable (`#x`, `ref-x`, `let-x`), an `i18n` mark, or stays a static
//! attribute. The step also reads `@let`, `ngProjectAs` and the entries of a directive's host, and
//! at the end outlines the messages.
//!
//! ```
//! use ngcast_pipeline::{CompilePipeline, Field, Settings};
//! use ngcast_property_binding_parser::PropertyBindingParser;
//!
//! let mut diagnostics = Default::default();
//! let dom = ngcast_dom::parse(r#"<input [value]="a + 1">"#, &Default::default(), &mut diagnostics);
//! let pipeline = CompilePipeline::new(vec![Box::new(PropertyBindingParser)], Settings::default())?;
//! let (_, trace) = pipeline.trace(&Default::default(), dom, &mut diagnostics);
//! assert_eq!(trace.elements[1].steps[0].wrote, [(Field::PropertyBindings, "[value]=a + 1".to_string())]);
//! # Ok::<(), ngcast_pipeline::PipelineError>(())
//! ```

mod events;
mod form;
mod host;
mod i18n;
mod properties;
mod variables;

use form::Form;
use ngcast_diagnostics::{MappedText, TextRange};
use ngcast_dom::{Attribute, Element};
use ngcast_pipeline::{CompileControl, CompileElement, CompileStep, Field, Origin};
use ngcast_proto_view::{ElementKind, Outlines, StaticAttribute, Template};
use ngcast_schema::Tag;
use properties::Owner;

/// The step. Without ViewSplitter before it, no element is a template.
#[derive(Debug, Clone, Copy)]
pub struct PropertyBindingParser;

impl CompileStep for PropertyBindingParser {
    fn name(&self) -> &'static str {
        "PropertyBindingParser"
    }

    fn reads(&self) -> &'static [Field] {
        &[]
    }

    fn writes(&self) -> &'static [Field] {
        &[
            Field::Attributes,
            Field::PropertyBindings,
            Field::EventBindings,
            Field::VariableBindings,
            Field::I18n,
        ]
    }

    fn process<'d>(
        &self,
        parent: Option<&CompileElement<'d>>,
        current: &mut CompileElement<'d>,
        control: &mut CompileControl<'d>,
    ) {
        current.is_translated = parent.is_some_and(|parent| parent.is_translated);
        match current.origin {
            Origin::Element(element, attributes) => {
                parse_attributes(element, attributes, current, control)
            }
            Origin::ImpliedTemplate => {
                let owner = Owner::Element(Tag::html(control.dialect().template_tag));
                current
                    .property_bindings
                    .iter_mut()
                    .for_each(|binding| properties::classify(binding, owner, control));
            }
            Origin::Let(declaration) => variables::declare_let(declaration, current, control),
            Origin::Host(entries) => host::parse(entries, current, control),
            Origin::Block(..) | Origin::Icu | Origin::FreshRoot => {}
        }
    }

    fn finish(&self, template: &mut Template) {
        if template.has_i18n {
            template.messages = Outlines::of(&template.dom);
        }
    }
}

/// A binding, a listener or a variable as it is written, its prefix or brackets taken off.
#[derive(Clone, Copy)]
struct Written<'a> {
    key: &'a str,
    key_range: TextRange,
    value: &'a MappedText,
    /// Its place among the attributes.
    index: u32,
    range: TextRange,
}

fn parse_attributes(
    element: &Element,
    attributes: &[Attribute],
    current: &mut CompileElement<'_>,
    control: &mut CompileControl<'_>,
) {
    let dialect = *control.dialect();
    let is_literal = !current.is_bindable || matches!(current.kind, ElementKind::Content { .. });
    let owner = Owner::Element(Tag::new(element.namespace.prefix(), &element.name));
    reserve(attributes, current);
    let mut has_marks = false;
    for (index, attribute) in attributes.iter().enumerate() {
        let (form, written) = Form::of(attribute, index as u32, &dialect);
        match form {
            Form::I18nMark => has_marks = true,
            _ if is_literal => add_static(attribute, written.index, current),
            Form::Plain => {
                if !properties::interpolate(attribute, written, owner, current, control) {
                    add_static(attribute, written.index, current);
                }
            }
            Form::Property => properties::bind(written, owner, current, control),
            Form::TwoWay => {
                properties::bind(written, owner, current, control);
                events::complete_two_way(written, current, control);
            }
            Form::BareTrigger => {
                if !written.value.text.is_empty() {
                    let message = format!("`{}` cannot have a value", written.key);
                    control.syntax_error(
                        written.range,
                        message,
                        format!("to bind one, write `[{}]`", written.key),
                    );
                }
                properties::bind(written, owner, current, control);
            }
            Form::Event => events::listen(written, current, control),
            Form::Variable => variables::declare_variable(written, current, control),
            Form::Reference => variables::declare_reference(written, current, control),
            Form::Ignored => {}
        }
    }
    if let Some(alias) = current.attributes.iter().rfind(|it| it.name == "ngProjectAs")
        && !alias.value.is_empty()
    {
        let selector = control.parse_content_selector(&alias.value, alias.range);
        current.project_as = Some(Box::new(selector.first()));
    }
    if has_marks {
        i18n::apply_marks(element, attributes, current, control);
    }
    if current.variable_bindings.len() > 1 && !dialect.variables_anywhere {
        variables::forbid_repeated_references(current, control);
    }
}

/// The lists live as long as the model, and growing them one by one would leave most of their room
/// unused.
#[inline]
fn reserve(attributes: &[Attribute], current: &mut CompileElement<'_>) {
    let (mut properties, mut events, mut others) = (0, 0, 0);
    for attribute in attributes {
        match attribute.name.as_bytes() {
            [b'[', b'(', ..] => (properties, events) = (properties + 1, events + 1),
            [b'[', ..] => properties += 1,
            [b'(', ..] => events += 1,
            [b'#' | b'*', ..] => {}
            _ if attribute.value.text.contains("{{") => properties += 1,
            _ => others += 1,
        }
    }
    current.property_bindings.reserve_exact(properties);
    current.event_bindings.reserve_exact(events);
    current.attributes.reserve_exact(others);
}

#[inline]
fn add_static(attribute: &Attribute, index: u32, current: &mut CompileElement<'_>) {
    let (name, value) = (attribute.name.clone(), attribute.value.text.clone());
    current.attributes.push(StaticAttribute {
        name,
        value,
        range: attribute.range,
        attribute: index,
        i18n: None,
    });
}
