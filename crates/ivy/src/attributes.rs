//! The arrays in `consts`: for each element, its static attributes and the names that selectors can
//! match.

use std::borrow::Cow;

use ngcast_dom::{hyphenate, split_prefix, style_declarations};
use ngcast_proto_view::{Element, ElementKind, NodeId, StaticAttribute};
use ngcast_schema::{SecurityContext, Tag, static_security_context};
use ngcast_selector::CssSelector;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    draft::{Argument, Draft, Late},
    emitter::Emitter,
    selectors::write_selector,
    styling,
    update::sanitizer,
};

/// The entries of `consts`.
#[derive(Default)]
pub(crate) struct Constants {
    list: Draft,
    count: u32,
    indices: FxHashMap<Box<str>, u32>,
}

impl Constants {
    /// The index of an entry, which is added unless it is there.
    pub(crate) fn add(&mut self, entry: &Draft) -> u32 {
        if let Some(text) = entry.finished() {
            if let Some(&index) = self.indices.get(text) {
                return index;
            }
            self.indices.insert(text.into(), self.count);
        }
        self.list.push(if self.count > 0 { ", " } else { "" });
        self.list.append(entry);
        self.count += 1;
        self.count - 1
    }

    /// The entries with commas between them, if there are any.
    pub(crate) fn list(&self) -> Option<&Draft> {
        (self.count > 0).then_some(&self.list)
    }
}

/// The parts of an attribute array, in their order.
#[derive(Clone, Copy)]
enum Section {
    Attributes,
    ProjectAs,
    Classes,
    Styles,
    Bindings,
    Microsyntax,
    Translated,
}

/// The number by which the runtime recognizes each section but the first.
const MARKERS: [&str; 7] = ["", "5", "1", "2", "3", "4", "6"];

const USUAL_SECTION_BYTES: usize = 128;

/// Why a name without a value is listed. It is listed once for each reason.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Listing {
    Bound,
    TwoWay,
    Microsyntax,
    Translated,
}

/// Whether `class` and `style` are taken apart. The template that `*x` implies keeps them whole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Styling {
    Parsed,
    Whole,
}

/// The value of a static attribute.
#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Text(&'a str, SecurityContext),
    JavaScript(&'a str),
    /// A translation, to be sanitized as on the element with this full name.
    Message(u32, SecurityContext, &'a str),
}

/// The attribute array of the current element.
#[derive(Default)]
pub(crate) struct Attributes<'t> {
    /// Each entry is preceded by a comma.
    sections: [Draft; MARKERS.len()],
    listed: FxHashSet<(Listing, Cow<'t, str>)>,
}

impl<'t> Attributes<'t> {
    fn entry(&mut self, section: Section) -> &mut Draft {
        let section = &mut self.sections[section as usize];
        if section.is_empty() {
            section.make_room(USUAL_SECTION_BYTES);
        }
        section.push(", ");
        section
    }

    pub(crate) fn list(&mut self, listing: Listing, name: Cow<'t, str>) {
        if self.listed.insert((listing, name.clone())) {
            let section = match listing {
                Listing::Bound | Listing::TwoWay => Section::Bindings,
                Listing::Microsyntax => Section::Microsyntax,
                Listing::Translated => Section::Translated,
            };
            self.entry(section).string(&name);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.sections.iter().all(|section| section.is_empty())
    }

    /// Writes the array, and is then ready for the next element.
    pub(crate) fn drain_into(&mut self, array: &mut Draft) {
        let mut separator = "[";
        for (section, marker) in
            self.sections.iter_mut().zip(MARKERS).filter(|(section, _)| !section.is_empty())
        {
            array.push(separator).push(marker);
            array.append_after(section, if marker.is_empty() { ", ".len() } else { 0 });
            section.clear();
            separator = ", ";
        }
        array.push("]");
        // Clearing takes as long as the largest element made the table.
        self.listed.clear();
        self.listed.shrink_to(64);
    }
}

/// Whether a static attribute is an instruction to the compiler, and so not in the array.
fn is_instruction(attribute: &StaticAttribute) -> bool {
    attribute.name == "ngNonBindable" || attribute.name.starts_with("animate.")
}

impl<'t> Emitter<'t> {
    /// Adds static attributes as they would be sanitized on `tag`.
    pub(crate) fn add_static_attributes(
        &mut self,
        node: NodeId,
        element: &'t Element,
        tag: Tag<'_>,
        styling: Styling,
    ) {
        let last =
            |name: &str| element.attributes.iter().rposition(|attribute| attribute.name == name);
        let (class, style) = (last("class"), last("style"));
        for (index, attribute) in element.attributes.iter().enumerate() {
            let is_overridden = match attribute.name.as_str() {
                "class" => class != Some(index),
                "style" => style != Some(index),
                name => {
                    name.eq_ignore_ascii_case("select")
                        && matches!(element.kind, ElementKind::Content { .. })
                }
            };
            if is_overridden || is_instruction(attribute) {
                continue;
            }
            let name = split_prefix(&attribute.name);
            let security = match name {
                (None, name) => static_security_context(tag, name, self.options.capabilities),
                (Some(_), _) => SecurityContext::None,
            };
            let is_taken_apart = styling == Styling::Parsed && matches!(name.1, "class" | "style");
            match self.listed_translation(node, attribute.i18n) {
                Some(translation) if !is_taken_apart => {
                    let owner = self.written(node).map(|it| it.full_name()).unwrap_or_default();
                    self.add_attribute(
                        name,
                        Value::Message(translation, security, &owner),
                        styling,
                    );
                }
                _ => {
                    if attribute.name == "ngProjectAs" {
                        self.project_as(element.project_as.as_deref());
                    }
                    self.add_attribute(name, Value::Text(&attribute.value, security), styling);
                }
            }
        }
    }

    pub(crate) fn add_attribute(
        &mut self,
        (namespace, name): (Option<&str>, &str),
        value: Value<'_>,
        styling: Styling,
    ) {
        match (name, value, styling) {
            ("class", Value::Text(text, _), Styling::Parsed) => {
                styling::classes(text)
                    .for_each(|class| _ = self.attributes.entry(Section::Classes).string(class));
                return;
            }
            ("style", Value::Text(text, _), Styling::Parsed) => {
                for (property, value) in style_declarations(text) {
                    let entry = self.attributes.entry(Section::Styles);
                    entry.string(&hyphenate(property)).push(", ").string(value);
                }
                return;
            }
            _ => {}
        }
        let entry = self.attributes.entry(Section::Attributes);
        if let Some(namespace) = namespace {
            entry.push("0, ").string(namespace).push(", ");
        }
        entry.string(name).push(", ");
        let mut trusted = |tag, text| {
            _ = entry.push(&self.instructions.prefix).push(tag).template_part(text).push("`")
        };
        match value {
            Value::Text(text, SecurityContext::Html) => trusted("trustConstantHtml`", text),
            Value::Text(text, SecurityContext::ResourceUrl) => {
                trusted("trustConstantResourceUrl`", text)
            }
            Value::Text(text, _) => _ = entry.string(text),
            Value::JavaScript(javascript) => _ = entry.push(javascript),
            Value::Message(translation, security, owner) => {
                let message = Argument::Late(Late::Message(translation));
                // Where older compilers crash instead of sanitizing, the newer form works too.
                let is_sanitized = self.options.capabilities.sanitized_translations()
                    || matches!(security, SecurityContext::Html | SecurityContext::ResourceUrl);
                let (true, Some(sanitizer)) =
                    (is_sanitized, sanitizer(security, self.options.capabilities))
                else {
                    entry.arguments(&self.instructions, &[message]);
                    return;
                };
                let arguments = [message, owner.into(), name.into()];
                let count = if security == SecurityContext::AttributeNoBinding {
                    arguments.len()
                } else {
                    1
                };
                entry.push(&self.instructions.prefix).push(sanitizer).push("(");
                entry.arguments(&self.instructions, &arguments[..count]).push(")");
            }
        }
    }

    pub(crate) fn project_as(&mut self, selector: Option<&CssSelector>) {
        self.attributes.sections[Section::ProjectAs as usize].clear();
        let entry = self.attributes.entry(Section::ProjectAs);
        match selector {
            Some(selector) => write_selector(entry, selector),
            None => _ = entry.push("undefined"),
        }
    }

    /// Moves the current attribute array into `consts`, unless it is empty.
    pub(crate) fn attributes_index(&mut self) -> Option<u32> {
        (!self.attributes.is_empty())
            .then(|| self.constant(|emitter, array| emitter.attributes.drain_into(array)))
    }

    /// The index in `consts` of what `write` writes.
    pub(crate) fn constant(&mut self, write: impl FnOnce(&mut Self, &mut Draft)) -> u32 {
        let mut entry = self.draft();
        write(self, &mut entry);
        let index = self.constants.add(&entry);
        self.recycle(entry);
        index
    }
}
