//! The attributes and content of one element, with its bound cells laid over the static ones.

use indexmap::{IndexMap, IndexSet};
use ngcast_diagnostics::SmolStr;
use ngcast_dom::write_attribute;
use ngcast_proto_view::Element;
use rustc_hash::FxBuildHasher;

use super::{Target, style};
use crate::Value;

type Pairs = IndexMap<SmolStr, SmolStr, FxBuildHasher>;

#[derive(Default)]
pub(crate) struct Markup {
    /// All but `class`.
    attributes: Pairs,
    classes: IndexSet<SmolStr, FxBuildHasher>,
    /// Declarations that follow, or stand for, a `style` attribute.
    styles: Pairs,
    /// What replaces the children, and whether it is HTML.
    pub(super) content: Option<(SmolStr, bool)>,
}

impl Markup {
    pub(crate) fn of_static(element: &Element, is_html: bool) -> Self {
        let mut markup = Self::default();
        for attribute in &element.attributes {
            match &*attribute.name {
                "ngNonBindable" | "animate.enter" | "animate.leave" if element.is_bindable => {}
                "style" => markup.styles = split_styles(&attribute.value),
                name if is_html => markup.set_attribute(&name.to_ascii_lowercase().into(), Some(&attribute.value)),
                _ => markup.set_attribute(&attribute.name, Some(&attribute.value)),
            }
        }
        markup
    }

    /// Starts again from another's state, keeping its own memory.
    pub(super) fn reset_to(&mut self, other: &Self) {
        self.attributes.clone_from(&other.attributes);
        self.classes.clone_from(&other.classes);
        self.styles.clone_from(&other.styles);
        self.content = None;
    }

    pub(super) fn apply(&mut self, target: &Target, cell: &Value) {
        match (target, cell) {
            (_, Value::Undefined) => {}
            (Target::Attribute(name), _) => self.set_attribute(name, text_of(cell)),
            (Target::Class(name), _) => self.set_class(name, cell),
            (Target::Classes, Value::String(names)) => self.add_classes(names),
            (Target::Classes, Value::Object(states)) => states.iter().for_each(|(name, on)| self.set_class(&name, &on)),
            (Target::Style(name), _) => self.set_style(name, cell),
            (Target::Styles, Value::Object(styles)) => {
                styles.iter().for_each(|(name, cell)| self.set_style(&name, &cell))
            }
            (Target::Text | Target::Html, Value::String(text)) => {
                self.content = Some((text.clone(), *target == Target::Html))
            }
            _ => {}
        }
    }

    fn set_attribute(&mut self, name: &SmolStr, value: Option<&SmolStr>) {
        if name == "class" {
            self.classes.clear();
            return self.add_classes(value.map_or("", |names| names));
        }
        if name == "style" {
            self.styles.clear();
        }
        match value {
            Some(value) => self.attributes.insert(name.clone(), value.clone()),
            None => self.attributes.shift_remove(name),
        };
    }

    fn add_classes(&mut self, names: &str) {
        self.classes.extend(names.split_ascii_whitespace().map(SmolStr::from));
    }

    fn set_class(&mut self, name: &SmolStr, on: &Value) {
        match on {
            Value::Bool(true) => drop(self.classes.insert(name.clone())),
            Value::Bool(false) => drop(self.classes.shift_remove(name)),
            _ => {}
        }
    }

    fn set_style(&mut self, name: &SmolStr, cell: &Value) {
        if *cell == Value::Undefined {
            return;
        }
        if let Some(whole) = self.attributes.shift_remove("style") {
            self.styles = split_styles(&whole);
        }
        match text_of(cell) {
            Some(value) => self.styles.insert(name.clone(), value.clone()),
            None => self.styles.shift_remove(name),
        };
    }

    pub(super) fn attributes(&self) -> impl Iterator<Item = (&str, SmolStr)> {
        let classes = self.classes.iter().flat_map(|name| [" ", name]).skip(1);
        let styles = self.styles.iter().flat_map(|(name, value)| [" ", name, ": ", value, ";"]).skip(1);
        (self.attributes.iter().map(|(name, value)| (name.as_str(), value.clone())))
            .chain((!self.classes.is_empty()).then(|| ("class", classes.collect())))
            .chain((!self.styles.is_empty()).then(|| ("style", styles.collect())))
    }

    pub(crate) fn write_start_tag(&self, out: &mut String, name: &str) {
        out.extend(["<", name]);
        self.attributes().for_each(|(name, value)| write_attribute(out, name, &value));
        out.push('>');
    }
}

fn text_of(cell: &Value) -> Option<&SmolStr> {
    if let Value::String(text) = cell { Some(text) } else { None }
}

fn split_styles(text: &str) -> Pairs {
    let name_of = |name: &str| if name.starts_with("--") { name.into() } else { style::dash_case(name) };
    style::split(text).map(|(name, value)| (name_of(name), value.into())).collect()
}
