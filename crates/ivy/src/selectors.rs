//! Selectors in the flat form that the runtime matches.

use ngcast_selector::CssSelector;

use crate::Code;

const NOT: u8 = 1;
const ATTRIBUTE: u8 = 2;
const ELEMENT: u8 = 4;
const CLASS: u8 = 8;

/// Appends a selector list as the runtime reads it: `a[href], .b` is
/// `[["a", "href", ""], ["", 8, "b"]]`.
pub fn write_selectors(code: &mut Code, selectors: &[CssSelector]) {
    code.push("[").list(selectors, write_selector).push("]");
}

pub(crate) fn write_selector(code: &mut Code, selector: &CssSelector) {
    code.push("[")
        .string(selector.element.as_deref().filter(|&element| element != "*").unwrap_or_default());
    write_conditions(code, selector, CLASS);
    for negated in &selector.not_selectors {
        if let Some(element) = &negated.element {
            code.push(", ").integer(NOT | ELEMENT).push(", ").string(element);
        } else if !negated.attributes.is_empty() {
            code.push(", ").integer(NOT | ATTRIBUTE);
        }
        let only_classes = negated.element.is_none() && negated.attributes.is_empty();
        write_conditions(code, negated, if only_classes { NOT | CLASS } else { CLASS });
    }
    code.push("]");
}

fn write_conditions(code: &mut Code, selector: &CssSelector, class_flags: u8) {
    for attribute in &selector.attributes {
        code.push(", ").string(&attribute.name).push(", ").string(&attribute.value);
    }
    if !selector.classes.is_empty() {
        code.push(", ").integer(class_flags);
    }
    for class in &selector.classes {
        code.push(", ").string(class);
    }
}
