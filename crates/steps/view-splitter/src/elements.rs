//! The views that elements start: templates, `*x` and the fallback of `<ng-content>`.

use ngcast_binding_syntax::{Entry, Key};
use ngcast_diagnostics::{SmolStr, TextRange, TextSize};
use ngcast_dom::{Attribute, Element};
use ngcast_pipeline::{CompileControl, CompileElement, Origin};
use ngcast_proto_view::{
    DomId, ElementKind, PropertyBinding, StaticAttribute, Variable, VariableKind, ViewKind,
};

use crate::content;

pub(crate) fn split<'d>(
    id: DomId,
    element: &Element,
    attributes: &[Attribute],
    current: &mut CompileElement<'d>,
    control: &mut CompileControl<'d>,
) {
    let dialect = *control.dialect();
    if dialect.modern_markup && element.name == "ng-container" {
        current.kind = ElementKind::Container;
    }
    if !current.is_bindable {
        return;
    }
    if element.name == "style" && dialect.keeps_inert_nodes {
        current.compile_children = false;
    }
    for (index, attribute) in attributes.iter().enumerate() {
        if attribute.name.starts_with('*')
            || dialect.template_attribute && attribute.name == "template"
        {
            imply_template(attribute, index as u32, current, control);
        } else if dialect.modern_markup && attribute.name == "ngNonBindable" {
            current.compile_children = false;
        }
    }
    if element.name == dialect.template_tag {
        current.kind = ElementKind::Template;
        current.content.clear();
        control.add_child(CompileElement::fresh_root(control.dom, id, ViewKind::Template));
    } else if dialect.modern_markup && element.name.eq_ignore_ascii_case("ng-content") {
        let select = content::last_value(attributes, "select").map_or("", |text| text);
        let selector = control.parse_content_selector(select, current.range);
        current.kind = ElementKind::Content { selector };
        current.content.clear();
        if !content::is_blank(control.dom.children(id), current.compile_children, control) {
            control.add_child(CompileElement::fresh_root(control.dom, id, ViewKind::Fallback));
        }
    }
}

fn imply_template<'d>(
    attribute: &Attribute,
    index: u32,
    current: &mut CompileElement<'d>,
    control: &mut CompileControl<'d>,
) {
    if current.view_root.replace(ViewKind::Implied.into()).is_some() {
        let message = format!("`{}` is a second template binding on this element", attribute.name);
        let hint = "an element takes one `*` attribute; move the other to an element around it";
        return control.syntax_error(attribute.range, message, hint);
    }
    let key = attribute.name.strip_prefix('*').map(|name| Key {
        name: name.into(),
        range: TextRange::new(
            attribute.name_range.start() + TextSize::of('*'),
            attribute.name_range.end(),
        ),
    });
    let mut template = CompileElement::new(Origin::ImpliedTemplate, current.dom, current.range);
    for entry in control.parse_microsyntax(key, attribute.value.as_mapped()) {
        match entry {
            Entry::Binding { key, value: Some(value), range } => {
                let binding =
                    PropertyBinding::new(key.name, key.range, value.expr, value.text, index, range);
                template.property_bindings.push(binding);
            }
            Entry::Binding { key: Key { name, range }, value: None, .. } => {
                let value = SmolStr::default();
                template.attributes.push(StaticAttribute {
                    name,
                    value,
                    range,
                    attribute: index,
                    i18n: None,
                });
            }
            Entry::Variable { name, value, range } => {
                let value_range = value.as_ref().map(|value| value.range);
                let value = value.map_or(SmolStr::new_static("$implicit"), |value| value.name);
                let variable = Variable::new(name.name, value, VariableKind::Context, range);
                let variable = Variable { name_range: name.range, value_range, ..variable };
                template.variable_bindings.push(control.template.add_variable(variable));
            }
        }
    }
    control.add_parent(template);
}
