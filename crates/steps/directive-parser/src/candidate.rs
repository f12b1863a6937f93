//! What an element offers to selectors.

use ngcast_pipeline::{CompileElement, Origin};
use ngcast_proto_view::Template;
use ngcast_selector::Candidate;

#[inline]
pub(crate) fn of<'a>(element: &'a CompileElement<'_>, template: &'a Template) -> Candidate<'a> {
    let dialect = &template.dialect;
    let mut candidate =
        Candidate::new(element.element().map_or(dialect.template_tag, |written| &written.name));
    match element.origin {
        // In the classic dialect an interpolated attribute is still an attribute, and keeps its
        // place.
        Origin::Element(_, written) if dialect.variables_anywhere => {
            written.iter().for_each(|attribute| {
                candidate.add_attribute(&attribute.name, &attribute.value.text)
            });
        }
        Origin::Element(_, written) => element.attributes.iter().for_each(|attribute| {
            let local = written
                .get(attribute.attribute as usize)
                .map_or(&*attribute.name, |it| it.split_name().1);
            candidate.add_attribute(local, &attribute.value);
        }),
        _ => element
            .attributes
            .iter()
            .for_each(|attribute| candidate.add_attribute(&attribute.name, "")),
    }
    for binding in element.property_bindings.iter().filter(|binding| binding.target.is_property()) {
        candidate.add_attribute(&binding.key, "");
    }
    if dialect.events_match_selectors {
        element.event_bindings.iter().for_each(|event| candidate.add_attribute(&event.name, ""));
    }
    if dialect.variables_anywhere {
        element
            .variable_bindings
            .iter()
            .for_each(|&variable| candidate.add_attribute(&template[variable].name, ""));
    }
    candidate
}
