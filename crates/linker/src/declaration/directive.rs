//! Directives, and the part of a component that is the same.

use ngcast_compiler::{Compiler, HostEntry, HostKind, Options};
use ngcast_definitions::{
    ControlFeature, Directive, HostDirective, Input, Printer, Query, QueryPredicate, partial::field,
};
use ngcast_diagnostics::Diagnostic;
use ngcast_ivy::HostValue;
use ngcast_proto_view::Template;
use ngcast_selector::CssSelector;

use super::Declaration;
use crate::{
    codes::MALFORMED,
    value::{Object, Read, Value, as_properties},
};

/// What a [`Directive`] borrows.
pub(super) struct Compiled {
    selectors: Vec<CssSelector>,
    host: Option<Template>,
}

impl<'a> Declaration<'_, 'a> {
    pub(super) fn directive(&mut self) -> Read<()> {
        let Some(compiled) = self.compile_directive()? else { return Ok(()) };
        let directive = self.read_directive(&compiled)?;
        Printer::new(self.code, self.pool, self.capabilities)
            .directive(&directive, self.diagnostics);
        Ok(())
    }

    /// Gives nothing if the host bindings have errors.
    pub(super) fn compile_directive(&mut self) -> Read<Option<Compiled>> {
        let selectors = self.fields.optional(field::SELECTOR, selectors)?.unwrap_or_default();
        let entries = self
            .fields
            .optional(field::HOST, |host| host_entries(host.object()?))?
            .unwrap_or_default();
        if entries.is_empty() {
            return Ok(Some(Compiled { selectors, host: None }));
        }
        let errors = self.diagnostics.error_count();
        let host = Compiler::new(Options::angular(self.capabilities))
            .compile_host(&entries, self.diagnostics);
        if self.diagnostics.error_count() > errors {
            return Ok(None);
        }
        Ok(Some(Compiled { selectors, host: Some(host) }))
    }

    pub(super) fn read_directive<'c>(&self, compiled: &'c Compiled) -> Read<Directive<'c>>
    where
        'a: 'c,
    {
        let fields = self.fields;
        Ok(Directive {
            class: self.class()?,
            selectors: &compiled.selectors,
            inputs: fields.map(field::INPUTS, input)?,
            outputs: fields.map(field::OUTPUTS, |property, name| Ok((property, name.string()?)))?,
            content_queries: fields.list(field::QUERIES, query)?,
            view_queries: fields.list(field::VIEW_QUERIES, query)?,
            host: compiled.host.as_ref(),
            host_attributes: fields
                .optional(field::HOST, |host| host_attributes(host.object()?))?
                .unwrap_or_default(),
            host_directives: fields.list(field::HOST_DIRECTIVES, host_directive)?,
            export_as: fields.optional(field::EXPORT_AS, |names| names.list(Value::string))?,
            providers: fields.js(field::PROVIDERS),
            standalone: self.is_standalone()?,
            uses_inheritance: fields.flag(field::USES_INHERITANCE, false)?,
            uses_on_changes: fields.flag(field::USES_ON_CHANGES, false)?,
            control: fields.optional(field::CONTROL_CREATE, control)?,
            legacy_optional_chaining: !self.capabilities.native_optional_chaining(),
        })
    }
}

fn selectors(value: Value) -> Read<Vec<CssSelector>> {
    match value.string()? {
        "" => Ok(Vec::new()),
        text => CssSelector::parse_list(text)
            .map_err(|error| Diagnostic::error(MALFORMED, value.range(), error.to_string())),
    }
}

fn host_entries(host: Object) -> Read<Vec<HostEntry>> {
    let mut entries = Vec::new();
    for (kind, key) in
        [(HostKind::Property, field::PROPERTIES), (HostKind::Listener, field::LISTENERS)]
    {
        for (name, value) in
            host.optional(key, Value::object)?.into_iter().flat_map(Object::mapped_entries)
        {
            entries.push(HostEntry { kind, name, value: value.mapped_string()? });
        }
    }
    Ok(entries)
}

fn host_attributes(host: Object<'_>) -> Read<Vec<(&str, HostValue<'_>)>> {
    let mut attributes =
        host.map(field::ATTRIBUTES, |name, value| Ok((name, HostValue::JavaScript(value.js()))))?;
    for (name, key) in [("style", field::STYLE_ATTRIBUTE), ("class", field::CLASS_ATTRIBUTE)] {
        if let Some(text) = host.optional(key, Value::string)?.filter(|text| !text.is_empty()) {
            attributes.retain(|&(other, _)| other != name);
            attributes.push((name, HostValue::Text(text)));
        }
    }
    Ok(attributes)
}

/// A name, `[public, declared, transform?]`, or since Angular 17.1 an object.
fn input<'a>(property: &'a str, value: Value<'a>) -> Read<Input<'a>> {
    if let Some(public_name) = value.as_string() {
        return Ok(Input { property, declared_name: property, public_name, ..Input::default() });
    }
    if value.is_array() {
        let parts = value.list(Ok)?;
        let ([public, declared] | [public, declared, _]) = parts[..] else {
            return Err(value.expected("two names and at most one function"));
        };
        let transform = parts.get(2).map(|transform| transform.js());
        return Ok(Input {
            property,
            declared_name: declared.string()?,
            public_name: public.string()?,
            transform,
            ..Input::default()
        });
    }
    let fields = value.object()?;
    Ok(Input {
        property,
        declared_name: fields.string(field::CLASS_PROPERTY_NAME)?,
        public_name: fields.string(field::PUBLIC_NAME)?,
        is_signal: fields.require(field::IS_SIGNAL)?.boolean()?,
        transform: fields.require(field::TRANSFORM_FUNCTION)?.non_null().map(Value::js),
        // Only type checking asks whether an input is required.
        ..Input::default()
    })
}

fn query(value: Value<'_>) -> Read<Query<'_>> {
    let fields = value.object()?;
    let predicate = fields.require(field::PREDICATE)?;
    Ok(Query {
        property: fields.string(field::PROPERTY_NAME)?,
        predicate: if predicate.is_array() {
            QueryPredicate::References(predicate.list(Value::string)?)
        } else {
            QueryPredicate::Token(predicate.class_reference()?.0)
        },
        read: fields.js(field::READ),
        first: fields.flag(field::FIRST, false)?,
        descendants: fields.flag(field::DESCENDANTS, false)?,
        is_static: fields.flag(field::STATIC, false)?,
        emit_distinct_changes_only: fields.flag(field::EMIT_DISTINCT_CHANGES_ONLY, true)?,
        is_signal: fields.flag(field::IS_SIGNAL, false)?,
    })
}

fn host_directive(value: Value<'_>) -> Read<HostDirective<'_>> {
    let fields = value.object()?;
    let (class, is_forward) = fields.require(field::DIRECTIVE)?.class_reference()?;
    let pairs = |name| -> Read<_> {
        let names = fields.list(name, Value::string)?;
        Ok(as_properties(names.as_chunks().0.iter().map(|&[own, exposed]| (own, exposed)))
            .into_iter()
            .collect())
    };
    Ok(HostDirective {
        class,
        is_forward,
        inputs: pairs(field::INPUTS)?,
        outputs: pairs(field::OUTPUTS)?,
    })
}

fn control(value: Value<'_>) -> Read<ControlFeature<'_>> {
    let input = value.object()?.require(field::PASS_THROUGH_INPUT)?.non_null();
    Ok(ControlFeature { pass_through_input: input.map(Value::string).transpose()? })
}
