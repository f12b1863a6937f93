//! The attributes and content of one element, with its bound cells laid over the static ones.

use indexmap::IndexMap;
use ngcast_diagnostics::SmolStr;
use ngcast_dom::write_attribute;
use ngcast_proto_view::Element;
use rustc_hash::FxBuildHasher;

use super::{Target, style};
use crate::Value;

/// Names with values, in order. A removed name keeps its place, so that removing takes constant
/// time.
#[derive(Default)]
struct Pairs(IndexMap<SmolStr, Option<SmolStr>, FxBuildHasher>);

impl Pairs {
    fn set(&mut self, name: &SmolStr, value: Option<&SmolStr>) {
        match value {
            Some(value) => self.0.insert(name.clone(), Some(value.clone())).flatten(),
            None => self.remove(name),
        };
    }

    fn remove(&mut self, name: &str) -> Option<SmolStr> {
        self.0.get_mut(name)?.take()
    }

    fn iter(&self) -> impl Iterator<Item = (&str, &SmolStr)> {
        self.0.iter().filter_map(|(name, value)| Some((name.as_str(), value.as_ref()?)))
    }

    fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}

#[derive(Default)]
pub(crate) struct Markup {
    /// All but `class`.
    attributes: Pairs,
    classes: Pairs,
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
                "style" => markup.set_static_styles(&attribute.value),
                name if is_html => {
                    markup.set_attribute(&name.to_ascii_lowercase().into(), Some(&attribute.value))
                }
                _ => markup.set_attribute(&attribute.name, Some(&attribute.value)),
            }
        }
        markup
    }

    /// Angular puts every name in dash case, and keeps a fallback such as
    /// `height: 100vh; height: 100dvh`.
    fn set_static_styles(&mut self, text: &str) {
        let declarations: Vec<_> =
            style::split(text).map(|(name, value)| (style::dash_case(name), value)).collect();
        self.styles = Pairs(
            declarations
                .iter()
                .map(|(name, value)| (name.clone(), Some((*value).into())))
                .collect(),
        );
        if self.styles.0.len() < declarations.len() {
            let parts = declarations.iter().flat_map(|(name, value)| [" ", name, ": ", value, ";"]);
            self.set_attribute(&"style".into(), Some(&parts.skip(1).collect()));
        }
    }

    /// Starts again from another's state, keeping its own memory.
    pub(super) fn reset_to(&mut self, other: &Self) {
        self.attributes.0.clone_from(&other.attributes.0);
        self.classes.0.clone_from(&other.classes.0);
        self.styles.0.clone_from(&other.styles.0);
        self.content = None;
    }

    pub(super) fn apply(&mut self, target: &Target, cell: &Value) {
        match (target, cell) {
            (_, Value::Undefined) => {}
            (Target::Attribute(name), _) => self.set_attribute(name, text_of(cell)),
            (Target::Class(name), _) => self.set_class(name, cell),
            (Target::Classes, Value::String(names)) => self.add_classes(names),
            (Target::Classes, Value::Object(states)) => {
                states.iter().for_each(|(name, on)| self.set_class(&name, &on))
            }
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
            self.classes.0.clear();
            return self.add_classes(value.map_or("", |names| names));
        }
        if name == "style" {
            self.styles.0.clear();
        }
        self.attributes.set(name, value);
    }

    fn add_classes(&mut self, names: &str) {
        names
            .split_ascii_whitespace()
            .for_each(|name| self.set_class(&name.into(), &Value::Bool(true)));
    }

    fn set_class(&mut self, name: &SmolStr, on: &Value) {
        if let Value::Bool(on) = on {
            self.classes.set(name, on.then_some(&SmolStr::default()));
        }
    }

    fn set_style(&mut self, name: &SmolStr, cell: &Value) {
        if *cell == Value::Undefined {
            return;
        }
        if let Some(whole) = self.attributes.remove("style") {
            self.styles = split_styles(&whole);
        }
        self.styles.set(name, text_of(cell));
    }

    pub(super) fn attributes(&self) -> impl Iterator<Item = (&str, SmolStr)> {
        let classes = self.classes.iter().flat_map(|(name, _)| [" ", name]).skip(1);
        let styles =
            self.styles.iter().flat_map(|(name, value)| [" ", name, ": ", value, ";"]).skip(1);
        (self.attributes.iter().map(|(name, value)| (name, value.clone())))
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
    let name_of =
        |name: &str| if name.starts_with("--") { name.into() } else { style::dash_case(name) };
    Pairs(style::split(text).map(|(name, value)| (name_of(name), Some(value.into()))).collect())
}
