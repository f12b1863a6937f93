//! Where in an element a bound value goes, and what becomes of it on the way.

use ngcast_binding_syntax::Expr;
use ngcast_diagnostics::{SmolStr, is_js_space};
use ngcast_proto_view::{
    BindingTarget, ElementKind, NodeId, PropertyBinding, SecurityContext, Template,
};
use ngcast_schema::{binding_ban, has_property, mapped_property_name, security_context};

use super::{
    reflect::{Reflection, attribute_of, reflection},
    sanitize, style, tag_of,
};
use crate::{Error, Fault, Object, Result, Value};

/// A part of an element. In its cell, undefined leaves it as it is and null removes it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Target {
    /// The cell holds a string.
    Attribute(SmolStr),
    /// A boolean.
    Class(SmolStr),
    /// A string of names, or an object of booleans.
    Classes,
    /// A string.
    Style(SmolStr),
    /// An object of strings and nulls.
    Styles,
    /// A string.
    Text,
    /// A string of sanitized HTML.
    Html,
    /// Any value, which markup does not show.
    Hidden(SmolStr),
}

#[derive(Debug)]
pub(crate) struct Sink {
    pub(crate) target: Target,
    /// Of two bindings to one part, Angular sets the one with the higher rank last.
    pub(crate) rank: u8,
    /// Whether it is bound to `{{value}}` alone and takes that value, where a property takes its
    /// text.
    pub(crate) takes_sole_value: bool,
    /// For a property, what it does; none for `attr.`, `class` and `style` bindings.
    pub(super) reflection: Option<Reflection>,
    unit: Option<SmolStr>,
    security: SecurityContext,
    table_context: Option<[&'static str; 2]>,
}

impl Sink {
    pub(crate) fn of_binding(
        template: &Template,
        node: Option<NodeId>,
        binding: &PropertyBinding,
    ) -> Result<Self> {
        let mut sink = Self::new(template, node, &binding.target, &binding.name, binding.security)?;
        let (expr, is_attribute) =
            (&template[binding.expr], binding.target == BindingTarget::Attribute);
        sink.takes_sole_value = expr.sole_value().is_some()
            && template.dialect.modern_markup
            && (is_attribute && binding.i18n.is_none()
                || matches!(sink.target, Target::Classes | Target::Styles | Target::Style(_)));
        let is_interpolated = matches!(expr, Expr::Interpolation { .. }) && !sink.takes_sole_value;
        sink.rank = match (&sink.target, is_attribute, is_interpolated) {
            (Target::Classes | Target::Styles, ..) => 0,
            (Target::Class(_) | Target::Style(_), ..) => 1,
            (_, true, true) => 2,
            (_, false, true) => 3,
            (_, false, false) => 4,
            (_, true, false) => 5,
        };
        Ok(sink)
    }

    /// The sink of `[key]`, for a key that is known only at run time.
    pub(super) fn of_key(template: &Template, node: Option<NodeId>, key: &str) -> Result<Self> {
        let (target, name) = match key.split_once('.') {
            Some(("attr", name)) => (BindingTarget::Attribute, name),
            Some(("class", name)) => (BindingTarget::Class, name),
            Some(("style", rest)) => match rest.split_once('.') {
                Some((name, unit)) => (BindingTarget::Style { unit: Some(unit.into()) }, name),
                None => (BindingTarget::Style { unit: None }, rest),
            },
            _ => (BindingTarget::Property, key),
        };
        let is_styling = matches!(target, BindingTarget::Class | BindingTarget::Style { .. });
        if !is_styling && binding_ban(name).is_some() {
            return Err(Fault::Unsafe(name.into()).into());
        }
        let mut security = SecurityContext::None;
        if !is_styling && let Some(element) = written(template, node) {
            let name =
                if target == BindingTarget::Property { mapped_property_name(name) } else { name };
            security = security_context(tag_of(element), name, Default::default());
        }
        Self::new(template, node, &target, name, security)
    }

    fn new(
        template: &Template,
        node: Option<NodeId>,
        target: &BindingTarget,
        name: &str,
        security: SecurityContext,
    ) -> Result<Self> {
        let Some(element) = written(template, node) else {
            return Err(Error::unsupported(format_args!("a directive with the input `{name}`")));
        };
        if security == SecurityContext::AttributeNoBinding {
            return Err(Fault::Unsafe(name.into()).into());
        }
        let is_html = element.namespace.prefix().is_none();
        let attribute = |name: &str| {
            Target::Attribute(if is_html { name.to_ascii_lowercase().into() } else { name.into() })
        };
        let is_classic = !template.dialect.modern_markup;
        let table_context = sanitize::table_context(&element.name.to_ascii_lowercase());
        let mut sink = Self {
            target: Target::Hidden(name.into()),
            rank: 0,
            takes_sole_value: false,
            reflection: None,
            unit: None,
            security,
            table_context,
        };
        sink.target = match target {
            BindingTarget::Attribute if !is_attribute_name(name) => {
                return Err(Error::unsupported(format_args!("an attribute named `{name}`")));
            }
            BindingTarget::Attribute => attribute(name),
            BindingTarget::Class => Target::Class(name.into()),
            BindingTarget::Style { unit } => {
                sink.unit.clone_from(unit);
                Target::Style(style::bound_name(name))
            }
            BindingTarget::Animation => sink.target,
            BindingTarget::AnimationTrigger => {
                return Err(Error::unsupported(format_args!("the animation trigger `@{name}`")));
            }
            _ if name == "class" => Target::Classes,
            _ if name == "style" => Target::Styles,
            _ if name.starts_with("aria-") && is_attribute_name(name) => attribute(name),
            _ if is_classic && (name.starts_with("aria") || name == "role") => {
                attribute(&style::dash_case(name))
            }
            _ => {
                let effect = property_effect(element, mapped_property_name(name))?;
                sink.reflection = Some(effect);
                match effect {
                    Reflection::Content => Target::Text,
                    Reflection::Html => Target::Html,
                    Reflection::Hidden => sink.target,
                    _ => attribute(&attribute_of(mapped_property_name(name))),
                }
            }
        };
        Ok(sink)
    }

    /// What the cell holds for a value.
    pub(crate) fn convert(&self, value: &Value) -> Result<Value> {
        Ok(match (&self.target, self.reflection) {
            (Target::Hidden(_), _) => value.clone(),
            (Target::Class(_), _) => class_state(value),
            (Target::Classes, _) => classes(value)?,
            // Angular prints these as it would for debugging: `[a, b]`, or an object's `name`.
            (Target::Style(name), _) if self.unit.is_none() && !value.is_primitive() => {
                return Err(value.wrong_type(&format!("`[style.{name}]`"), "a string or a number"));
            }
            (Target::Style(name), _) => style::declared_value(name, value, self.unit.as_deref())?,
            (Target::Styles, _) => style::declarations(value)?,
            (_, None | Some(Reflection::Optional)) if value.is_nullish() => Value::Null,
            (_, Some(Reflection::Flag)) if value.is_truthy() => "".into(),
            (_, Some(Reflection::Flag)) => Value::Null,
            (_, Some(Reflection::Integer { least, default })) => {
                let number = value.to_number()?.floor();
                let whole = if number < least.into() || number > i32::MAX.into() {
                    default
                } else {
                    number as i32
                };
                Value::from(whole).to_text()?.into()
            }
            (_, Some(Reflection::NullIsEmpty)) if *value == Value::Null => "".into(),
            (_, Some(Reflection::NullishIsEmpty)) if value.is_nullish() => "".into(),
            (Target::Text, _) => value.to_shown_text()?.into(),
            _ => self.sanitized(value)?.into(),
        })
    }

    fn sanitized(&self, value: &Value) -> Result<SmolStr> {
        match (self.security, &self.target) {
            (SecurityContext::Html, _) | (_, Target::Html) => {
                Ok(sanitize::html(&value.to_shown_text()?, self.table_context).into())
            }
            (SecurityContext::Url, _) => Ok(sanitize::url(value.to_shown_text()?)),
            (SecurityContext::None | SecurityContext::Style, _) => value.to_text(),
            _ if value.is_nullish() => Ok(SmolStr::default()),
            (_, Target::Attribute(name)) => Err(Fault::Unsafe(name.clone()).into()),
            _ => Err(Fault::Unsafe("this property".into()).into()),
        }
    }
}

/// The DOM element of a node that renders as one.
fn written(template: &Template, node: Option<NodeId>) -> Option<&ngcast_dom::Element> {
    let node = node.filter(|&node| {
        template.element(node).is_some_and(|element| element.kind == ElementKind::Plain)
    })?;
    template.dom.element(template[node].dom?)
}

fn property_effect(element: &ngcast_dom::Element, property: &str) -> Result<Reflection> {
    if !has_property(tag_of(element), property) {
        return Err(Error::unsupported(format_args!("a directive with the input `{property}`")));
    }
    let tag = element.name.to_ascii_lowercase();
    reflection(&tag, element.namespace.prefix().is_none(), property)
        .ok_or_else(|| Error::unsupported(format_args!("the property `{property}` of `<{tag}>`")))
}

fn is_attribute_name(name: &str) -> bool {
    !name.is_empty()
        && name.chars().all(|letter| letter.is_alphanumeric() || "-_:.".contains(letter))
}

fn class_state(value: &Value) -> Value {
    if *value == Value::Undefined { Value::Undefined } else { value.is_truthy().into() }
}

/// A copy of a `[class]` value. As in Angular, a key or an item that holds several names is
/// dropped.
fn classes(value: &Value) -> Result<Value> {
    let is_one_name =
        |(name, _): &(SmolStr, Value)| !name.is_empty() && !name.contains(is_js_space);
    Ok(match value {
        Value::Undefined | Value::Null | Value::String(_) => value.clone(),
        Value::Object(object) => Object::from_iter(
            object.iter().map(|(name, on)| (name, class_state(&on))).filter(is_one_name),
        )
        .into(),
        Value::Array(names) => {
            let names = names
                .iter()
                .map(|name| Ok((name.to_text()?, Value::Bool(true))))
                .collect::<Result<Vec<_>>>()?;
            Object::from_iter(names.into_iter().filter(is_one_name)).into()
        }
        _ => return Err(value.wrong_type("`[class]`", "a string, an array or an object")),
    })
}
