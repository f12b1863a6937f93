//! Property bindings: their values, and what their keys target.

use ngcast_binding_syntax::{Expr, ExprId, Literal};
use ngcast_diagnostics::{SmolStr, TextRange, offset};
use ngcast_dom::Attribute;
use ngcast_pipeline::{CompileControl, CompileElement};
use ngcast_proto_view::{BindingTarget, ElementKind, PropertyBinding, SecurityContext};
use ngcast_schema::{
    BindingBan, Tag, binding_ban, host_security_context, mapped_property_name, security_context,
};

use crate::Written;

/// What a binding is written on.
#[derive(Clone, Copy)]
pub(crate) enum Owner<'a> {
    Element(Tag<'a>),
    Host,
}

/// `[key]="value"`.
pub(crate) fn bind(
    written: Written<'_>,
    owner: Owner<'_>,
    current: &mut CompileElement<'_>,
    control: &mut CompileControl<'_>,
) {
    let mut trigger = None;
    if control.dialect().modern_markup {
        trigger = written.key.strip_prefix('@').or_else(|| written.key.strip_prefix("animate-"));
    }
    if trigger.unwrap_or(written.key).is_empty() {
        control.syntax_error(written.range, "this binding has no name", "write `[name]=\"value\"`");
    }
    let expr = if trigger.is_some() && written.value.text.is_empty() {
        control
            .template
            .exprs
            .alloc(Expr::Literal(Literal::Undefined), written.value.as_mapped().range())
    } else {
        control.parse_binding(written.value.as_mapped())
    };
    let mut binding = unclassified(written, expr);
    if let Some(name) = trigger {
        binding.name = name.into();
        binding.target = BindingTarget::AnimationTrigger;
        binding.key_range = range_of_end(written.key_range, name);
    } else {
        classify(&mut binding, owner, control);
    }
    add(binding, current, control);
}

/// `key="a{{b}}"`. Returns whether the value has an interpolation.
#[inline]
pub(crate) fn interpolate(
    attribute: &Attribute,
    written: Written<'_>,
    owner: Owner<'_>,
    current: &mut CompileElement<'_>,
    control: &mut CompileControl<'_>,
) -> bool {
    let Some(expr) = control.parse_interpolation(written.value.as_mapped()) else { return false };
    let mut binding = unclassified(written, expr);
    if attribute.split_name().0.is_some() && !control.capabilities.prefixed_interpolations() {
        binding.name = attribute.full_name().as_ref().into();
    } else if attribute.split_name().0.is_some() {
        binding.target = BindingTarget::Attribute;
        binding.security = security(owner, &attribute.full_name(), control);
        forbid_unsafe_name(&binding, control);
    } else {
        classify(&mut binding, owner, control);
    }
    add(binding, current, control);
    true
}

/// The part of a key's range in which its end stands.
pub(crate) fn range_of_end(key: TextRange, end: &str) -> TextRange {
    TextRange::new(key.end() - offset(end.len()).min(key.len()), key.end())
}

#[inline]
fn unclassified(written: Written<'_>, expr: ExprId) -> PropertyBinding {
    PropertyBinding::new(
        written.key.into(),
        written.key_range,
        expr,
        written.value.text.clone(),
        written.index,
        written.range,
    )
}

#[inline]
fn add(
    binding: PropertyBinding,
    current: &mut CompileElement<'_>,
    control: &mut CompileControl<'_>,
) {
    let is_html = || current.element().is_some_and(|element| element.namespace.prefix().is_none());
    if binding.target == BindingTarget::Attribute
        && current.kind == ElementKind::Container
        && is_html()
        && control.capabilities.bans_container_attributes()
    {
        let message = "`<ng-container>` is not an element, so it has no attribute to bind";
        control.syntax_error(binding.range, message, "bind a property, or move this to an element");
    }
    current.property_bindings.push(binding);
}

/// Sets the name, the target and the security context from the key.
pub(crate) fn classify(
    binding: &mut PropertyBinding,
    owner: Owner<'_>,
    control: &mut CompileControl<'_>,
) {
    let key = binding.key.as_str();
    match key.bytes().position(|byte| byte == b'.').map(|dot| (&key[..dot], &key[dot + 1..])) {
        Some(("attr", name)) => {
            (binding.name, binding.target) = (name.into(), BindingTarget::Attribute);
            binding.security = security(owner, name, control);
            forbid_unsafe_name(binding, control);
        }
        Some(("class", name)) => {
            (binding.name, binding.target) = (name.into(), BindingTarget::Class)
        }
        Some(("style", rest)) => {
            let mut parts = rest.split('.').map(SmolStr::from);
            binding.name = parts.next().unwrap_or_default();
            binding.target = BindingTarget::Style { unit: parts.next() };
            binding.security = SecurityContext::Style;
        }
        Some(("animate", _)) if control.dialect().modern_markup => {
            binding.target = BindingTarget::Animation
        }
        _ => {
            if control.dialect().camel_case_names {
                binding.name = control.dialect().bound_name(key);
            }
            binding.security = security(owner, mapped_property_name(&binding.name), control);
            // On an element, `[onSave]` may be a directive's input, which only a full check can
            // tell.
            if key.starts_with(':') || matches!(owner, Owner::Host) {
                forbid_unsafe_name(binding, control);
            }
        }
    }
}

#[inline]
fn security(owner: Owner<'_>, name: &str, control: &CompileControl<'_>) -> SecurityContext {
    match owner {
        Owner::Element(tag) => security_context(tag, name, control.capabilities),
        Owner::Host => host_security_context(name, control.capabilities),
    }
}

fn forbid_unsafe_name(binding: &PropertyBinding, control: &mut CompileControl<'_>) {
    let name = &binding.name;
    let is_known_to_angular = if name.contains(':') && !name.starts_with("on") {
        control.capabilities.bans_prefixed_bindings()
    } else {
        control.capabilities.bans_handler_bindings()
    };
    if !is_known_to_angular {
        return;
    }
    let (message, hint) = match binding_ban(name) {
        None => return,
        Some(BindingBan::LeadingColon) => {
            (format!("`{name}` begins with a colon"), "remove the colon".into())
        }
        Some(BindingBan::EventHandler { event }) => (
            format!("binding `{name}` would run its value as code"),
            format!("listen with `({event})` instead"),
        ),
    };
    control.syntax_error(binding.range, message, hint);
}
