//! The values of calls: `concat` and `slice`, functions of one `return`, and those that Angular knows.

use std::rc::Rc;

use super::{Context, Place, Reach, Reference, Run, Target, Value};
use crate::syntax::{CORE, Expression, ExpressionKind, Function, FunctionBody, Module};

impl<'p> Run<'p> {
    pub(super) fn call(
        &self,
        callee: &'p Expression,
        arguments: &'p [Expression],
        whole: &Expression,
        context: &Context<'_, 'p>,
    ) -> Option<Value<'p>> {
        if let ExpressionKind::Member(object, method) = &callee.kind
            && matches!(method.as_str(), "concat" | "slice")
            && let receiver @ (Value::Array(_) | Value::String(_)) =
                self.operand(object, context)?
        {
            return self.built_in(receiver, method, self.list(arguments, context));
        }
        let Value::Reference(reference) = self.operand(callee, context)? else { return None };
        let Target::Function { function, .. } = reference.target else { return None };
        let returned = self.returned(&reference, function, arguments, context);
        if returned.is_some() || self.reach != Reach::AngularCalls {
            return returned;
        }
        match arguments {
            [inner] if reference.is(CORE, "forwardRef") => {
                self.operand(inner.returned()?, context).map(indirect)
            }
            _ => self.module_with_providers(
                &reference,
                function,
                Place { module: context.module.id, range: whole.range },
            ),
        }
    }

    fn built_in(
        &self,
        receiver: Value<'p>,
        method: &str,
        arguments: Vec<Value<'p>>,
    ) -> Option<Value<'p>> {
        match (&receiver, method) {
            (Value::Array(_), "slice") => arguments.is_empty().then_some(receiver),
            (Value::Array(first), _) => {
                let rest = arguments
                    .iter()
                    .flat_map(|value| value.as_array().unwrap_or(std::slice::from_ref(value)));
                let joined: Rc<[_]> = first.iter().chain(rest).cloned().collect();
                self.spend(joined.len()).map(|()| Value::Array(joined))
            }
            (_, "concat") => self.join([receiver].into_iter().chain(arguments)),
            _ => None,
        }
    }

    fn returned(
        &self,
        reference: &Reference<'p>,
        function: &'p Function,
        arguments: &'p [Expression],
        caller: &Context<'_, 'p>,
    ) -> Option<Value<'p>> {
        let FunctionBody::Returns(result) = &function.body else { return None };
        let (module, owner) = (reference.module, &caller.owner);
        let mut arguments = self.list(arguments, caller).into_iter();
        let mut locals = Vec::with_capacity(function.parameters.len());
        for parameter in &function.parameters {
            let given = if parameter.is_rest {
                Some(Value::Array(arguments.by_ref().collect()))
            } else {
                arguments.next()
            };
            let value = match (given.unwrap_or(Value::Undefined), &parameter.default) {
                (Value::Undefined, Some(default)) => {
                    self.value(default, &Context { module, owner: owner.clone(), locals: &locals })
                }
                (value, _) => value,
            };
            // The names in a pattern would be taken for outer ones.
            let name = module.text(parameter.name_range);
            locals.push(((!name.starts_with(['{', '['])).then_some(name)?, value));
        }
        self.operand(result, &Context { module, owner: owner.clone(), locals: &locals })
    }

    fn module_with_providers(
        &self,
        reference: &Reference<'p>,
        function: &'p Function,
        call: Place,
    ) -> Option<Value<'p>> {
        let return_type = function.return_type.as_ref()?;
        let Some(named) = declared_module(reference.module, return_type)? else {
            return Some(Value::WithUnnamedProviders(Place {
                module: reference.module.id,
                range: return_type.range,
            }));
        };
        let is_foreign = matches!(function.body, FunctionBody::Absent);
        let owner = reference.route.owner.clone().filter(|_| is_foreign);
        match indirect(
            self.operand(named, &Context { module: reference.module, owner, locals: &[] })?,
        ) {
            Value::Reference(module) if module.to_class().is_some() => {
                Some(Value::WithProviders(module, call))
            }
            _ => None,
        }
    }
}

/// For `ModuleWithProviders<M>` or `... & {ngModule: typeof M}`, the `M` if it is given.
fn declared_module<'p>(
    module: &Module,
    return_type: &'p Expression,
) -> Option<Option<&'p Expression>> {
    match &return_type.kind {
        ExpressionKind::Intersection(members) => {
            members.iter().find_map(|member| member.get("ngModule")).map(Some)
        }
        ExpressionKind::Type(name, arguments) => {
            let import = match name.request {
                Some(request) => {
                    (module.requests[request].specifier.as_str(), name.path.first()?.as_str())
                }
                None => module.import_of_path(
                    name.path.first()?,
                    name.path.get(1).map(|it| it.as_str()),
                    return_type.range.start(),
                )?,
            };
            (import == (CORE, "ModuleWithProviders")).then(|| arguments.first())
        }
        _ => None,
    }
}

fn indirect(mut value: Value<'_>) -> Value<'_> {
    if let Value::Reference(reference) = &mut value {
        Rc::make_mut(reference).route.is_indirect = true;
    }
    value
}
