//! The properties of a directive definition that come from its host bindings.

use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::{Code as ErrorCode, Diagnostics, TextRange};
use ngcast_i18n::Messages;
use ngcast_proto_view::{
    BindingTarget, ContentSelector, ElementBinder, EventKind, PropertyBinding, Template,
};
use ngcast_schema::{SecurityContext, selected_security_context};
use ngcast_selector::CssSelector;

use crate::{
    Code, HostOptions, HostValue, Pool, TemplateOptions,
    attributes::{Styling, Value},
    draft::{Argument, Draft},
    emitter::Emitter,
    listener::{Listening, animation_instruction},
    styling,
    update::{Sink, Update, Updates},
};

/// Appends `hostAttrs`, `hostVars` and `hostBindings` to an open directive definition, each
/// followed by a comma and only if it is needed. `host` is the template that the compiler makes of
/// host bindings.
///
/// It must have compiled without errors. If an error is added here, the output must not be used.
pub fn emit_host(
    host: &Template,
    options: &HostOptions<'_>,
    pool: &mut Pool,
    out: &mut Code,
    diagnostics: &mut Diagnostics,
) {
    let HostOptions { name, selectors, attributes, legacy_optional_chaining, capabilities } =
        *options;
    let binder = host.binders.first();
    if binder.is_none() && attributes.is_empty() {
        return;
    }
    let options = TemplateOptions {
        name,
        dom_only: true,
        legacy_optional_chaining,
        capabilities,
        ..Default::default()
    };
    let messages = Messages::default();
    let mut emitter = Emitter::new(host, &messages, options, pool, diagnostics);
    if let Some(binder) = binder {
        emitter.host_bindings(binder, selectors);
    }
    let mut properties = emitter.draft();
    emitter.host_attributes(attributes, &mut properties);
    let vars = emitter.function.body.vars.total();
    if vars > 0 {
        properties.push("hostVars: ").integer(vars).push(",\n");
    }
    if !emitter.view.creation.is_empty() || !emitter.function.body.is_empty() {
        properties.push("hostBindings: ");
        let name = emitter.function_name("HostBindings");
        emitter.write_view_function(&name, &Draft::default(), &mut properties);
        properties.push(",\n");
    }
    emitter.finish(&properties, out);
}

/// The model has a binding's context on any element. Older versions go by the selector instead:
/// `[data]` is a resource URL for `object[x]`, and plain for `div[x]`.
fn host_security(
    binding: &PropertyBinding,
    selectors: &[CssSelector],
    capabilities: Capabilities,
) -> SecurityContext {
    if capabilities.sinks_on_any_host() {
        return binding.security;
    }
    let name = binding.key.strip_prefix("attr.").unwrap_or(&binding.key);
    if selectors.is_empty() {
        return selected_security_context(None, &[], name, capabilities);
    }
    let mut context = SecurityContext::None;
    for selector in selectors {
        let excluded: Vec<&str> = selector
            .not_selectors
            .iter()
            .filter(|not| not.attributes.is_empty() && not.classes.is_empty())
            .filter_map(|not| not.element.as_deref())
            .collect();
        let element = selector.element.as_deref();
        context = context.or(selected_security_context(element, &excluded, name, capabilities));
    }
    context
}

impl<'t> Emitter<'t> {
    fn host_bindings(&mut self, binder: &'t ElementBinder, selectors: &[CssSelector]) {
        for triggers in [true, false] {
            for event in &binder.event_bindings {
                if matches!(event.kind, EventKind::TriggerStart | EventKind::TriggerDone)
                    == triggers
                {
                    self.listener(event, Listening::Host);
                }
            }
        }
        let mut updates = Updates::new();
        for binding in &binder.property_bindings {
            match self.host_sink(binding) {
                Some(sink) => {
                    let security = host_security(binding, selectors, self.options.capabilities);
                    updates.push(Update { security, ..Update::new(sink, binding) });
                }
                None => self.animation_callback(binding),
            }
        }
        self.write_updates(&mut updates, None, |update| match update.sink {
            Sink::Attribute { .. } => 1,
            Sink::StyleMap => 2,
            Sink::ClassMap => 3,
            Sink::Style { .. } => 4,
            Sink::Class(_) => 5,
            _ => 0,
        });
    }

    /// What a binding sets, unless it is an animation. A host reads the parts of a key differently
    /// from an element.
    fn host_sink(&self, binding: &'t PropertyBinding) -> Option<Sink<'t>> {
        let capabilities = self.options.capabilities;
        let split_last = |name: &'t str| match styling::without_priority(name).rsplit_once('.') {
            Some((name, last)) if !name.is_empty() => (name, Some(last)),
            _ => (styling::without_priority(name), None),
        };
        Some(match (&binding.target, binding.key.split_once('.')) {
            (BindingTarget::Animation, _) => return None,
            (BindingTarget::AnimationTrigger, _) => {
                Sink::Trigger { name: &binding.name, on_host: true }
            }
            (_, Some(("attr", name))) => Sink::Attribute { namespace: None, name },
            (_, Some(("class", name))) if capabilities.dotted_host_classes() => Sink::Class(name),
            (_, Some(("class", name))) => Sink::Class(split_last(name).0),
            (_, Some(("style", name))) => {
                let (name, unit) = split_last(name);
                let unit = unit.map(|unit| {
                    if name.starts_with("--") { unit.into() } else { unit.to_lowercase().into() }
                });
                Sink::Style { name, unit }
            }
            _ => self.property_sink(binding.key.as_str().into()),
        })
    }

    /// A host's static attributes do not go through the steps, so this one is read here.
    fn host_projects_as(&mut self, text: &str) {
        match ContentSelector::parse(text) {
            Ok(_) if text.is_empty() => self.project_as(None),
            Ok(selector) => self.project_as(Some(&selector.first())),
            Err(reason) => {
                let message = format!("the selector `{text}` is wrong: {reason}");
                let hint = "content is projected by tag, class, attribute and `:not(...)`";
                self.refuse(ErrorCode::SYNTAX, TextRange::default(), message, hint);
            }
        }
    }

    fn host_attributes(
        &mut self,
        attributes: &'t [(&'t str, HostValue<'t>)],
        properties: &mut Draft,
    ) {
        let range = TextRange::default();
        for &(name, value) in attributes {
            let (value, argument) = match value {
                HostValue::Text(text) => {
                    (Value::Text(text, SecurityContext::None), Argument::String(text))
                }
                HostValue::JavaScript(javascript) => {
                    (Value::JavaScript(javascript), Argument::JavaScript(javascript))
                }
            };
            if name.starts_with("animate.") {
                self.create_chained(animation_instruction(name), range, &[argument]);
            } else {
                if let ("ngProjectAs", Value::Text(text, _)) = (name, value) {
                    self.host_projects_as(text);
                }
                self.add_attribute((None, name), value, Styling::Parsed);
            }
        }
        if !self.attributes.is_empty() {
            properties.push("hostAttrs: ");
            self.attributes.drain_into(properties);
            properties.push(",\n");
        }
    }
}
