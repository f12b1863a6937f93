//! The `i18n` and `i18n-x` marks. Their messages are outlined when the walk is over.

use ngcast_dom::{Attribute, Element, NodeKind};
use ngcast_pipeline::{CompileControl, CompileElement};
use ngcast_proto_view::I18nMark;
use ngcast_schema::is_untranslatable;
use rustc_hash::FxHashMap;

pub(crate) fn apply_marks(
    element: &Element,
    attributes: &[Attribute],
    current: &mut CompileElement<'_>,
    control: &mut CompileControl<'_>,
) {
    control.template.has_i18n = true;
    let mut marks = FxHashMap::default();
    for (index, attribute) in attributes.iter().enumerate() {
        if let Some(name) = attribute.name.strip_prefix("i18n-") {
            if is_untranslatable(&element.full_name(), name, control.capabilities) {
                let message = format!(
                    "a translation of `{name}` could run code, so it may not be translated"
                );
                control.syntax_error(
                    attribute.range,
                    message,
                    format!("remove `{}`", attribute.name),
                );
            }
            marks.insert(name, index as u32);
        } else if attribute.name == "i18n" && current.i18n.is_none() && current.is_bindable {
            mark_content(index as u32, current, control);
        }
    }
    if !marks.is_empty() {
        mark_attributes(&marks, attributes, current);
    }
}

fn mark_content(index: u32, current: &mut CompileElement<'_>, control: &mut CompileControl<'_>) {
    current.i18n = Some(index);
    let dom = control.dom;
    let children = current.dom.map_or(&[][..], |id| dom.children(id));
    let has_message = children
        .iter()
        .any(|&child| !matches!(dom[child].kind, NodeKind::Comment | NodeKind::Let(_)));
    if has_message && std::mem::replace(&mut current.is_translated, true) {
        let hint = "remove this `i18n`: the outer message holds this element's text";
        control.syntax_error(
            current.range,
            "this element is already inside a translated one",
            hint,
        );
    }
}

fn mark_attributes(
    marks: &FxHashMap<&str, u32>,
    attributes: &[Attribute],
    current: &mut CompileElement<'_>,
) {
    let mark_of = |index: u32| {
        let attribute = &attributes[index as usize];
        if attribute.value.text.is_empty() || attribute.split_name().0.is_some() {
            return None;
        }
        Some(I18nMark { mark: *marks.get(attribute.name.as_str())?, message: index })
    };
    for attribute in &mut current.attributes {
        attribute.i18n = mark_of(attribute.attribute);
    }
    // A binding is translated by name, so `[title]` shares the message of a `title` beside it.
    let names = (0..).zip(attributes);
    let messages: FxHashMap<&str, I18nMark> =
        names.filter_map(|(index, it)| Some((&*it.name, mark_of(index)?))).collect();
    for binding in &mut current.property_bindings {
        binding.i18n = messages.get(binding.key.as_str()).copied();
    }
}
