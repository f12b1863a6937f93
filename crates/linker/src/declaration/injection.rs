//! Factories, injectables and services.

use ngcast_definitions::{
    Constructor, Dependency, Factory, FactoryTarget, Injectable, Provider, Service,
};

use super::Declaration;
use crate::value::{Read, Value};

impl Declaration<'_, '_> {
    pub(super) fn factory(&mut self) -> Read<()> {
        let target = self.fields.require("target")?;
        let target = match target.name()? {
            "Directive" | "Component" => FactoryTarget::Directive,
            "Pipe" => FactoryTarget::Pipe,
            "Injectable" | "Service" | "NgModule" => FactoryTarget::Injectable,
            _ => return Err(target.expected("a member of `ɵɵFactoryTarget`")),
        };
        let constructor = match self.fields.get("deps").and_then(Value::non_null) {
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
        let dependencies = fields.optional("deps", |list| list.list(dependency))?;
        let provider = if let Some((class, _)) =
            fields.optional("useClass", Value::class_reference)?
        {
            Provider::Class(class, dependencies)
        } else if let Some(function) = fields.js("useFactory") {
            Provider::Factory(function, dependencies)
        } else if let Some((value, _)) = fields.optional("useValue", Value::reference)? {
            Provider::Value(value)
        } else if let Some((token, _)) = fields.optional("useExisting", Value::class_reference)? {
            Provider::Existing(token)
        } else {
            Provider::Itself
        };
        let scope = fields.optional("providedIn", Value::reference)?;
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
        let auto_provided = self.fields.flag("autoProvided", true)?;
        let service =
            Service { class: self.class()?, auto_provided, factory: self.fields.js("factory") };
        self.printer().service(&service);
        Ok(())
    }
}

fn dependency(value: Value<'_>) -> Read<Dependency<'_>> {
    let fields = value.object()?;
    Ok(Dependency {
        token: Some(fields.require("token")?.js()),
        attribute: fields.flag("attribute", false)?,
        host: fields.flag("host", false)?,
        only_self: fields.flag("self", false)?,
        skip_self: fields.flag("skipSelf", false)?,
        optional: fields.flag("optional", false)?,
    })
}
