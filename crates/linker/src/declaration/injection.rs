//! Factories, injectables and services.

use ngcast_definitions::{
    Constructor, Dependency, Factory, FactoryTarget, Injectable, Provider, Service,
    partial::{Word, field},
};

use super::Declaration;
use crate::value::{Read, Value};

impl Declaration<'_, '_> {
    pub(super) fn factory(&mut self) -> Read<()> {
        let target = self.fields.require(field::TARGET)?;
        let Some(target) = FactoryTarget::from_word(target.name()?) else {
            return Err(target.expected("a member of `ɵɵFactoryTarget`"));
        };
        let constructor = match self.fields.get(field::DEPS).and_then(Value::non_null) {
            None => Constructor::Inherited,
            Some(reason) if reason.as_string().is_some() => Constructor::Invalid,
            Some(dependencies) => Constructor::Own(dependencies.list(dependency)?),
        };
        let factory = Factory { class: self.class()?, target, constructor };
        self.printer().factory(&factory);
        Ok(())
    }

    pub(super) fn injectable(&mut self) -> Read<()> {
        let fields = self.fields;
        let dependencies = fields.optional(field::DEPS, |list| list.list(dependency))?;
        let provider =
            if let Some((class, _)) = fields.optional(field::USE_CLASS, Value::class_reference)? {
                Provider::Class(class, dependencies)
            } else if let Some(function) = fields.js(field::USE_FACTORY) {
                Provider::Factory(function, dependencies)
            } else if let Some((value, _)) = fields.optional(field::USE_VALUE, Value::reference)? {
                Provider::Value(value)
            } else if let Some((token, _)) =
                fields.optional(field::USE_EXISTING, Value::class_reference)?
            {
                Provider::Existing(token)
            } else {
                Provider::Itself
            };
        let scope = fields.optional(field::PROVIDED_IN, Value::reference)?;
        let injectable = Injectable {
            class: self.class()?,
            provided_in: scope.map(|(scope, _)| scope),
            provided_in_is_forward: scope.is_some_and(|(_, is_forward)| is_forward),
            provider,
        };
        self.printer().injectable(&injectable);
        Ok(())
    }

    pub(super) fn service(&mut self) -> Read<()> {
        let auto_provided = self.fields.flag(field::AUTO_PROVIDED, true)?;
        let service = Service {
            class: self.class()?,
            auto_provided,
            factory: self.fields.js(field::FACTORY),
        };
        self.printer().service(&service);
        Ok(())
    }
}

fn dependency(value: Value<'_>) -> Read<Dependency<'_>> {
    let fields = value.object()?;
    Ok(Dependency {
        token: Some(fields.require(field::TOKEN)?.js()),
        attribute: fields.flag(field::ATTRIBUTE, false)?,
        host: fields.flag(field::HOST, false)?,
        only_self: fields.flag(field::SELF, false)?,
        skip_self: fields.flag(field::SKIP_SELF, false)?,
        optional: fields.flag(field::OPTIONAL, false)?,
    })
}
