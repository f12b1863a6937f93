//! Signal forms: what `[formField]` binds by itself, on a native control or through a directive's
//! inputs.

use ngcast_proto_view::{BindingTarget, PropertyBinding};

use crate::{
    applied::Applied,
    site::{BoundInput, Site, Value},
};

/// The members of a field's state that reach the inputs of the same names.
const STATE: [&str; 16] = [
    "errors",
    "dirty",
    "disabled",
    "disabledReasons",
    "hidden",
    "invalid",
    "name",
    "pending",
    "readonly",
    "touched",
    "max",
    "maxLength",
    "min",
    "minLength",
    "pattern",
    "required",
];

/// An `<input>`, `<select>` or `<textarea>` that `[formField]` drives itself.
pub(crate) struct NativeField<'a> {
    pub(crate) binding: &'a PropertyBinding,
    kind: NativeKind<'a>,
}

#[derive(Clone, Copy, PartialEq)]
enum NativeKind<'a> {
    /// `<select>` or `<textarea>`.
    Other,
    /// An `<input>` whose `type` is bound.
    Dynamic,
    Input(&'a str),
}

impl NativeField<'_> {
    pub(crate) fn is_radio(&self) -> bool {
        self.kind == NativeKind::Input("radio")
    }

    /// The type that the field's value must have. A text input, which takes either of two, has
    /// none.
    pub(crate) fn value_type(&self) -> Option<&'static str> {
        Some(match self.kind {
            NativeKind::Input("text") => return None,
            NativeKind::Input("checkbox") => "boolean",
            NativeKind::Input("number" | "range" | "datetime-local") => "string | number | null",
            NativeKind::Input("date" | "month" | "time" | "week") => {
                "string | number | globalThis.Date | null"
            }
            NativeKind::Dynamic => "string | number | boolean | globalThis.Date | null",
            NativeKind::Input(_) | NativeKind::Other => "string",
        })
    }

    fn manages(&self, name: &str) -> bool {
        let may_be_time = matches!(
            self.kind,
            NativeKind::Dynamic
                | NativeKind::Input("date" | "time" | "month" | "week" | "datetime-local")
        );
        match name {
            "min" | "max" => !may_be_time,
            "value" => !self.is_radio(),
            "checked" | "maxlength" | "minlength" => true,
            _ => STATE.contains(&name),
        }
    }
}

impl<'a> Site<'a> {
    fn field_binding(&self) -> Option<&'a PropertyBinding> {
        self.bindings.iter().find(|binding| {
            binding.target == BindingTarget::Property && binding.name == "formField"
        })
    }

    /// Whether `FormField`, and nothing else, takes `formField` here.
    fn is_form_control(&self) -> bool {
        let mut takers =
            self.directives.iter().filter(|applied| applied.has_input("formField")).peekable();
        takers.peek().is_some() && takers.all(|applied| applied.facts.is_form_field)
    }

    pub(crate) fn native_field(&self) -> Option<NativeField<'a>> {
        let is_custom = |applied: &Applied<'_>| {
            model_input(applied).is_some() || applied.facts.is_value_accessor
        };
        if !self.directives.iter().any(|applied| applied.facts.is_form_field)
            || self.directives.iter().any(is_custom)
        {
            return None;
        }
        let written =
            self.element.attributes.iter().find(|it| it.name == "type" && !it.value.is_empty());
        let kind = match (self.tag(), written) {
            _ if !self.is_element() => return None,
            ("select" | "textarea", _) => NativeKind::Other,
            ("input", Some(written)) => NativeKind::Input(&written.value),
            ("input", None) if self.bindings.iter().any(|binding| binding.name == "type") => {
                NativeKind::Dynamic
            }
            ("input", None) => NativeKind::Input("text"),
            _ => return None,
        };
        Some(NativeField { binding: self.field_binding()?, kind })
    }

    /// A test for the names that a template may not set here, because `[formField]` does.
    pub(crate) fn managed_names(&self) -> Option<impl Fn(&str) -> bool + use<'a>> {
        let native = self.native_field();
        let is_custom = self.is_form_control()
            && self.directives.iter().any(|applied| model_input(applied).is_some());
        (native.is_some() || is_custom).then_some(move |name: &str| match &native {
            Some(native) => native.manages(name),
            None => matches!(name, "value" | "checked") || STATE.contains(&name),
        })
    }

    /// What `[formField]` gives to the inputs of a directive.
    pub(crate) fn field_inputs(&self, applied: &Applied<'a>) -> Vec<BoundInput<'a>> {
        let Some(binding) = self.is_form_control().then(|| self.field_binding()).flatten() else {
            return Vec::new();
        };
        let bound = |name, member, is_two_way| BoundInput {
            name,
            value: Value::FieldState { field: binding.expr, member },
            is_two_way,
            range: binding.range,
            key_range: binding.key_range,
        };
        let state = STATE
            .into_iter()
            .filter(|name| applied.has_input(name))
            .map(|name| bound(name, name, false));
        model_input(applied)
            .map(|name| bound(name, "value", true))
            .into_iter()
            .chain(state)
            .collect()
    }
}

/// The two-way input that makes a directive a custom control.
fn model_input(applied: &Applied<'_>) -> Option<&'static str> {
    [("value", "valueChange"), ("checked", "checkedChange")]
        .into_iter()
        .find(|(input, output)| applied.has_input(input) && applied.output_field(output).is_some())
        .map(|(input, _)| input)
}

/// How a member of a field's state is read: the value is the signal itself, and the limits may be
/// absent.
pub(crate) fn state_call(member: &str) -> &'static str {
    match member {
        "value" => "",
        "max" | "maxLength" | "min" | "minLength" => "?.()",
        _ => "()",
    }
}
