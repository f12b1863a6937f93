//! The values of names and of members.

use std::rc::Rc;

use ngcast_diagnostics::{SmolStr, TextSize};

use super::{Context, Owner, Place, Reach, Reference, Route, Run, Target, Value};
use crate::{
    namespace::Symbol,
    syntax::{
        ClassId, Declaration, Enum, Expression, ExpressionKind, MemberKind, Module, TypeName,
        Variable,
    },
};

impl<'p> Run<'p> {
    pub(super) fn name(
        &self,
        name: &str,
        expression: &Expression,
        context: &Context<'_, 'p>,
    ) -> Option<Value<'p>> {
        if let Some((_, value)) = context.locals.iter().rfind(|(local, _)| *local == name) {
            return Some(value.clone());
        }
        let (module, at) = (context.module, expression.range.start());
        let request = request_of(module, name, at);
        if matches!(self.reach, Reach::Sources)
            && request.is_some_and(|request| self.is_library(module, request))
        {
            return None;
        }
        let Some(symbol) = self
            .namespace
            .symbol(module, name, at)
            .or_else(|| self.globals.symbol(self.namespace, name))
        else {
            return (name == "undefined").then_some(Value::Undefined);
        };
        Some(mentioned(self.symbol(symbol, owner(request, context))?, expression, context))
    }

    fn is_library(&self, module: &Module, request: usize) -> bool {
        self.namespace
            .target(module, request)
            .is_none_or(|target| self.namespace.is_installed(target))
    }

    pub(super) fn type_name(
        &self,
        name: &TypeName,
        expression: &Expression,
        context: &Context<'_, 'p>,
    ) -> Option<Value<'p>> {
        let at = expression.range.start();
        let request = name.request.or_else(|| request_of(context.module, name.path.first()?, at));
        self.symbol(self.namespace.type_symbol(context.module, name, at)?, owner(request, context))
    }

    fn symbol(&self, symbol: Symbol<'p>, owner: Option<Owner>) -> Option<Value<'p>> {
        let (module, name, declaration) = match symbol {
            Symbol::Module(module) => return Some(Value::Module(module, owner)),
            Symbol::Declared(module, name, declaration) => (module, name, declaration),
        };
        let context = Context { module, owner, locals: &[] };
        let target = match declaration {
            &Declaration::Class(index) => Target::Class(ClassId { module: module.id, index }),
            Declaration::Function { function, is_overloaded } => {
                Target::Function { function, is_overloaded: *is_overloaded }
            }
            Declaration::Enum(enumeration) => Target::Enum(enumeration),
            Declaration::Variable(variable) => match &**variable {
                Variable::Value(value, keys) => {
                    return keys.iter().try_fold(self.operand(value, &context)?, |outer, key| {
                        self.access(&outer, key)
                    });
                }
                Variable::Ambient(annotation) => {
                    match annotation.as_ref().and_then(|it| self.declared_value(it, &context)) {
                        Some(value) => return Some(value),
                        None => Target::Other,
                    }
                }
                Variable::Uninitialized => return Some(Value::Undefined),
            },
            _ => Target::Other,
        };
        Some(reference(module, name, target, context.owner))
    }

    /// The value that the type of an ambient variable pins down. An instance of a class is not that
    /// class.
    fn declared_value(
        &self,
        annotation: &'p Expression,
        context: &Context<'_, 'p>,
    ) -> Option<Value<'p>> {
        let is_open =
            matches!(annotation.kind, ExpressionKind::Object(_) | ExpressionKind::Type(..));
        if is_open { None } else { self.operand(annotation, context) }
    }

    pub(super) fn member(
        &self,
        object: &'p Expression,
        name: &str,
        whole: &Expression,
        context: &Context<'_, 'p>,
    ) -> Option<Value<'p>> {
        let outer = self.operand(object, context)?;
        let value = self.access(&outer, name)?;
        let is_imported_name = matches!(outer, Value::Module(..)) && object.as_name().is_some();
        Some(if is_imported_name { mentioned(value, whole, context) } else { value })
    }

    pub(super) fn access(&self, outer: &Value<'p>, key: &str) -> Option<Value<'p>> {
        match outer {
            Value::Object(properties) => {
                Some(properties.get(key).cloned().unwrap_or(Value::Undefined))
            }
            Value::Array(elements) if key == "length" => Some(Value::Number(elements.len() as f64)),
            Value::Array(elements) => {
                Some(elements.get(key.parse::<usize>().ok()?).cloned().unwrap_or(Value::Undefined))
            }
            Value::Module(module, owner) => {
                self.symbol(self.namespace.member(Symbol::Module(module), key)?, owner.clone())
            }
            Value::Reference(outer) => match outer.target {
                Target::Class(class) => self.static_member(outer, class, key),
                Target::Enum(enumeration) => Some(self.enum_member(outer, enumeration, key)),
                _ => None,
            },
            _ => None,
        }
    }

    /// What `...outer` adds to an object.
    pub(super) fn entries(&self, outer: &Value<'p>) -> Option<Vec<(SmolStr, Value<'p>)>> {
        let keys: Vec<_> = match outer {
            Value::Object(properties) => properties.keys().collect(),
            Value::Module(module, _) => self.namespace.export_names(module),
            _ => return None,
        };
        self.spend(keys.len())?;
        keys.into_iter().map(|key| Some((key.clone(), self.access(outer, key)?))).collect()
    }

    fn static_member(&self, outer: &Reference<'p>, class: ClassId, key: &str) -> Option<Value<'p>> {
        let Some(member) = self.namespace.class(class).static_member(key) else {
            return Some(Value::Undefined);
        };
        let (module, owner) = (outer.module, outer.route.owner.clone());
        let target = match member.value.as_ref().map(|value| (value, &value.kind)) {
            Some((_, ExpressionKind::Function(function))) if member.kind == MemberKind::Method => {
                Target::Function { function, is_overloaded: false }
            }
            Some((value, _)) => {
                return self.operand(value, &Context { module, owner, locals: &[] });
            }
            None => Target::Other,
        };
        Some(reference(module, &member.name, target, owner))
    }

    fn enum_member(&self, outer: &Reference<'p>, enumeration: &'p Enum, key: &str) -> Value<'p> {
        let count = enumeration
            .members
            .iter()
            .position(|(name, _)| name == key)
            .map_or(0, |index| index + 1);
        let value = self.enum_values(outer.module, &enumeration.members[..count]).pop();
        value.map_or(Value::Undefined, |(_, value)| {
            Value::EnumMember(Rc::new((outer.clone(), value)))
        })
    }

    /// The values of an enum's first members. Each may read those before it, or follow on from the
    /// last.
    pub(super) fn enum_values(
        &self,
        module: &'p Module,
        members: &'p [(SmolStr, Option<Expression>)],
    ) -> Vec<(&'p str, Value<'p>)> {
        let mut values: Vec<(&str, Value)> = Vec::with_capacity(members.len());
        for (name, initializer) in members {
            let value = match (initializer, values.last().map(|(_, last)| last.plain())) {
                (Some(initializer), _) => {
                    self.value(initializer, &Context { module, owner: None, locals: &values })
                }
                (None, Some(Value::Number(last))) => Value::Number(last + 1.0),
                (None, Some(_)) => Value::Undefined,
                (None, None) => Value::Number(0.0),
            };
            values.push((name, value));
        }
        values
    }
}

fn reference<'p>(
    module: &'p Module,
    name: &'p SmolStr,
    target: Target<'p>,
    owner: Option<Owner>,
) -> Value<'p> {
    Value::Reference(Rc::new(Reference {
        module,
        name,
        target,
        route: Route { owner, ..Route::default() },
    }))
}

fn request_of(module: &Module, name: &str, at: TextSize) -> Option<usize> {
    match module.declaration(name, at)? {
        (_, Declaration::Import(import)) => Some(import.request),
        _ => None,
    }
}

fn owner(request: Option<usize>, context: &Context) -> Option<Owner> {
    let specifier = request
        .map(|request| &context.module.requests[request].specifier)
        .filter(|it| !it.starts_with('.'));
    specifier
        .map(|specifier| Owner { specifier: specifier.clone(), from: context.module.id })
        .or_else(|| context.owner.clone())
}

/// Notes that `expression` names the value, so that generated code in its file may use the same
/// words.
fn mentioned<'p>(mut value: Value<'p>, expression: &Expression, context: &Context) -> Value<'p> {
    if let Value::Reference(reference) = &mut value
        && !reference.route.is_indirect
        && !context.module.is_ambient
    {
        Rc::make_mut(reference)
            .route
            .mentions
            .push(Place { module: context.module.id, range: expression.range });
    }
    value
}
