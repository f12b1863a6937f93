//! The update instructions of bindings and interpolations.

use std::borrow::Cow;

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::{Code as ErrorCode, TextRange};
use ngcast_proto_view::PropertyBinding;
use ngcast_schema::{SecurityContext, mapped_property_name};
use smallvec::SmallVec;

use crate::{emitter::Emitter, expression::Precedence, styling};

/// The instructions that take their values one by one go up to this many.
pub(crate) const MOST_SPREAD_VALUES: usize = 8;

/// What a binding sets.
pub(crate) enum Sink<'t> {
    StyleMap,
    ClassMap,
    Style {
        name: &'t str,
        unit: Option<Cow<'t, str>>,
    },
    Class(&'t str),
    Attribute {
        namespace: Option<&'t str>,
        name: &'t str,
    },
    Property(Cow<'t, str>),
    TwoWay(&'t str),
    Trigger {
        name: &'t str,
        on_host: bool,
    },
    /// A form field, in the versions whose `ɵɵcontrol` sets it.
    Control(&'t str),
}

/// A binding that has an update instruction.
pub(crate) struct Update<'t> {
    pub(crate) sink: Sink<'t>,
    pub(crate) value: ExprId,
    pub(crate) security: SecurityContext,
    pub(crate) binding: &'t PropertyBinding,
    /// The message that its interpolation is.
    pub(crate) translation: Option<u32>,
}

pub(crate) type Updates<'t> = SmallVec<[Update<'t>; 4]>;

impl<'t> Update<'t> {
    pub(crate) fn new(sink: Sink<'t>, binding: &'t PropertyBinding) -> Self {
        Self { sink, value: binding.expr, security: binding.security, binding, translation: None }
    }
}

/// The instruction that makes a value safe in its context, or refuses it.
pub(crate) fn sanitizer(
    context: SecurityContext,
    capabilities: Capabilities,
) -> Option<&'static str> {
    Some(match context {
        SecurityContext::None => return None,
        SecurityContext::Html => "sanitizeHtml",
        SecurityContext::Style => "sanitizeStyle",
        SecurityContext::Url => "sanitizeUrl",
        SecurityContext::ResourceUrl => "sanitizeResourceUrl",
        SecurityContext::UrlOrResourceUrl => "sanitizeUrlOrResourceUrl",
        SecurityContext::AttributeNoBinding if capabilities.attribute_validation() => {
            "validateAttribute"
        }
        SecurityContext::AttributeNoBinding => "validateIframeAttribute",
    })
}

/// Whether `[name]` sets an ARIA attribute, unless a directive takes it.
fn is_aria(name: &str, capabilities: Capabilities) -> bool {
    let prefix = if capabilities.plain_aria_properties() { "aria-" } else { "aria" };
    name.strip_prefix(prefix).is_some_and(|rest| !rest.is_empty())
}

/// `aria-label` for `ariaLabel`, and for itself.
fn aria_attribute(name: &str) -> Cow<'_, str> {
    match name.strip_prefix("aria") {
        Some(rest) if !rest.starts_with('-') => format!("aria-{}", rest.to_lowercase()).into(),
        _ => name.into(),
    }
}

impl<'t> Emitter<'t> {
    /// What `[name]` sets.
    pub(crate) fn property_sink(&self, name: Cow<'t, str>) -> Sink<'t> {
        let capabilities = self.options.capabilities;
        let sets_aria_itself = self.options.dom_only && capabilities.plain_aria_properties();
        match name {
            Cow::Borrowed("style") => Sink::StyleMap,
            Cow::Borrowed("class") => Sink::ClassMap,
            Cow::Borrowed(name) if sets_aria_itself && is_aria(name, capabilities) => {
                Sink::Attribute { namespace: None, name }
            }
            name => Sink::Property(name),
        }
    }

    /// Writes the instructions of the element in `slot`, or of the host, from the lowest rank up.
    pub(crate) fn write_updates(
        &mut self,
        updates: &mut Updates<'t>,
        slot: Option<u32>,
        rank: impl Fn(&Update<'t>) -> u8,
    ) {
        if self.options.capabilities.control_updated_last() {
            updates.sort_by_key(&rank);
        } else {
            for run in updates.split_mut(|update| matches!(update.sink, Sink::Control(_))) {
                run.sort_by_key(&rank);
            }
        }
        for (index, update) in updates.iter().enumerate() {
            let next = updates.get(index + 1).map(|next| &next.sink);
            if let (Sink::StyleMap, Some(Sink::StyleMap)) | (Sink::ClassMap, Some(Sink::ClassMap)) =
                (&update.sink, next)
            {
                continue;
            }
            if let Some(slot) = slot {
                self.advance(slot, update.binding.range);
            }
            match update.translation {
                Some(translation) => {
                    let is_last =
                        updates.get(index + 1).is_none_or(|next| next.translation.is_none());
                    self.update_translated(
                        update.value,
                        translation,
                        is_last,
                        update.binding.range,
                    );
                }
                None => self.write_update(update),
            }
        }
    }

    fn write_update(&mut self, update: &Update<'t>) {
        let capabilities = self.options.capabilities;
        let mut sanitizer = sanitizer(update.security, capabilities);
        let (mut last, mut vars) = (None, 1);
        let (instruction, name): (_, Option<Cow<'_, str>>) = match &update.sink {
            Sink::StyleMap => ("styleMap", None),
            Sink::ClassMap => ("classMap", None),
            Sink::Style { name, .. } => {
                ("styleProp", Some(styling::style_property(name, capabilities)))
            }
            Sink::Class(_) if self.refuses_interpolation(update.binding) => return,
            Sink::Class(name) => ("classProp", Some(styling::without_priority(name).into())),
            Sink::Attribute { name, .. } => ("attribute", Some(Cow::Borrowed(*name))),
            Sink::Property(name) if self.options.dom_only && is_aria(name, capabilities) => {
                ("attribute", Some(aria_attribute(name)))
            }
            Sink::Property(name) if self.options.dom_only => {
                ("domProperty", Some(mapped_property_name(name).into()))
            }
            Sink::Property(name) if is_aria(name, capabilities) => {
                ("ariaProperty", Some(Cow::Borrowed(name)))
            }
            Sink::Property(name) => ("property", Some(Cow::Borrowed(name))),
            Sink::TwoWay(name) => ("twoWayProperty", Some(Cow::Borrowed(*name))),
            Sink::Trigger { name, on_host: true } => {
                ("syntheticHostProperty", Some(format!("@{name}").into()))
            }
            Sink::Trigger { name, on_host: false } => ("property", Some(format!("@{name}").into())),
            Sink::Control(_) => ("control", None),
        };
        match &update.sink {
            Sink::Style { unit, .. } => (sanitizer, last, vars) = (None, unit.as_deref(), 2),
            Sink::StyleMap | Sink::ClassMap | Sink::Class(_) => (sanitizer, vars) = (None, 2),
            Sink::Attribute { namespace, .. } => last = *namespace,
            Sink::Trigger { .. } => sanitizer = None,
            Sink::TwoWay(_) if !capabilities.sanitized_two_way_bindings() => sanitizer = None,
            Sink::Control(name) => {
                (last, vars) = (capabilities.form_field_control().then_some(*name), 2)
            }
            Sink::Property(_) | Sink::TwoWay(_) => {}
        }

        let (body, range) = (&mut self.function.body, update.binding.range);
        body.vars.instructions += vars;
        match name {
            Some(name) => {
                _ = body.chain(&self.instructions, instruction, range).string(&name).push(", ")
            }
            None => _ = body.call(&self.instructions, instruction, range),
        }
        self.bound_value(update.value);
        if let Some(sanitizer) = sanitizer {
            self.push(", ");
            self.core(sanitizer);
        } else if let Sink::Attribute { namespace: Some(_), .. } = update.sink {
            self.push(", null");
        }
        if let Some(last) = last {
            self.push(", ").string(last);
        }
        self.end_update();
    }

    fn bound_value(&mut self, value: ExprId) {
        if let Expr::Interpolation { .. } = self.template[value] {
            self.core("interpolate");
            self.interpolate(value);
            self.push(")");
        } else {
            self.expression(value, Precedence::Assignment);
        }
    }

    /// Writes the update of a text node.
    pub(crate) fn interpolate_text(&mut self, interpolation: ExprId, range: TextRange) {
        self.function.body.call(&self.instructions, "textInterpolate", range);
        let name_end = self.function.body.len() - "(".len();
        self.function.body.truncate(name_end);
        self.interpolate(interpolation);
        self.end_update();
    }

    /// Writes the rest of an interpolation instruction's name, its `(` and its arguments.
    fn interpolate(&mut self, id: ExprId) {
        let interpolation = &self.template[id];
        let Expr::Interpolation { strings, expressions: values } = interpolation else { return };
        self.function.body.vars.instructions += values.len() as u32;
        if let Some(value) = interpolation.sole_value() {
            self.push("(");
            return self.expression(value, Precedence::Assignment);
        }
        let is_spread = values.len() <= MOST_SPREAD_VALUES;
        self.function.body.arity(values.len(), is_spread).push(if is_spread { "" } else { "[" });
        for (index, (text, &value)) in strings.iter().zip(values).enumerate() {
            self.push(if index > 0 { ", " } else { "" }).string(text).push(", ");
            self.expression(value, Precedence::Assignment);
        }
        if let Some(text) = strings.last().filter(|text| !text.is_empty()) {
            self.push(", ").string(text);
        }
        self.push(if is_spread { "" } else { "]" });
    }

    /// Begins an instruction of the update block that takes `vars` binding slots.
    pub(crate) fn begin_update(&mut self, name: &'static str, vars: u32, range: TextRange) {
        self.function.body.call(&self.instructions, name, range).vars.instructions += vars;
    }

    /// Ends an instruction of the update block.
    pub(crate) fn end_update(&mut self) {
        self.function.body.end();
        self.end_statement();
    }

    pub(crate) fn end_statement(&mut self) {
        self.function.temporaries.end_statement();
        if !self.pipe_slots.is_empty() {
            self.pipe_slots.clear();
            self.pipe_slots.shrink_to(16);
        }
    }

    /// Reports `{{ }}` in a binding that takes only an expression.
    pub(crate) fn refuses_interpolation(&mut self, binding: &PropertyBinding) -> bool {
        let is_interpolation = matches!(self.template[binding.expr], Expr::Interpolation { .. });
        if is_interpolation {
            let message = format!("`{}` cannot be interpolated", binding.key);
            self.refuse(
                ErrorCode::SYNTAX,
                binding.range,
                message,
                &format!("bind it: `[{}]=\"...\"`", binding.key),
            );
        }
        is_interpolation
    }
}
