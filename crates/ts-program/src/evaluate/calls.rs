//! The values of calls: `concat` and `slice`, functions of one `return`, and those that a framework
//! knows.

use std::rc::Rc;

use ngcast_diagnostics::TextRange;

use super::{Context, Place, Reach, Reference, Run, Target, Value};
use crate::syntax::{Expression, ExpressionKind, Function, FunctionBody};

/// Given a function that cannot be folded and its arguments, tells what the call means, if it
/// knows.
pub type CallRule =
    for<'p> fn(&Reference<'p>, &'p Function, &'p [Expression]) -> Option<KnownCall<'p>>;

/// What a [`CallRule`] makes of a call.
pub enum KnownCall<'p> {
    /// It stands for this part of its arguments, as `later(() => Cart)` does for `Cart`.
    Forwards(&'p Expression),
    /// It wraps the class that this part of its return type names, as in
    /// `forRoot(): Wrapper<Shop>`.
    Wraps(&'p Expression),
    /// The same, but the return type, which stands at this range, names no class.
    WrapsUnnamed(TextRange),
}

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
        let (None, Reach::KnownCalls(rule)) = (&returned, self.reach) else { return returned };
        match rule(&reference, function, arguments)? {
            KnownCall::Forwards(inner) => self.operand(inner, context).map(indirect),
            KnownCall::WrapsUnnamed(range) => {
                Some(Value::WrappedUnnamed(Place { module: reference.module.id, range }))
            }
            KnownCall::Wraps(named) => {
                let is_foreign = matches!(function.body, FunctionBody::Absent);
                let owner = if is_foreign { reference.route.owner.clone() } else { None };
                let callee = Context { module: reference.module, owner, locals: &[] };
                let call = Place { module: context.module.id, range: whole.range };
                match indirect(self.operand(named, &callee)?) {
                    Value::Reference(class) if class.to_class().is_some() => {
                        Some(Value::Wrapped(class, call))
                    }
                    _ => None,
                }
            }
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
}

fn indirect(mut value: Value<'_>) -> Value<'_> {
    if let Value::Reference(reference) = &mut value {
        Rc::make_mut(reference).route.is_indirect = true;
    }
    value
}
