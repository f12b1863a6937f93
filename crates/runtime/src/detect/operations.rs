//! What each record computes.

use std::rc::Rc;

use ngcast_binding_syntax::{AssignOp, BinaryOp, Expr, Literal, PropertyKind, UpdateOp};
use ngcast_proto_view::{InputSource, Memento, Operation, StaticAttribute};
use smallvec::SmallVec;

use super::execute::Step;
use crate::{
    Array, Error, Fault, Function, Object, PipeCall, Regex, Result, Value,
    tree::Tree,
    value::{Callable, methods, operators, utf16},
};

impl Tree {
    #[inline]
    pub(super) fn compute(&mut self, step: &Step<'_>) -> Result<Value> {
        match step.record.op {
            Operation::Member => self.holder(step.scope, step.name())?.member(step.name()),
            Operation::Variable(variable) => self.variable(step.plan, step.scope, variable),
            Operation::Property => self.read(step.value(0), step.name()),
            Operation::Const => constant(step.expr()),
            Operation::Interpolate => self.interpolate(step),
            Operation::Binary(BinaryOp::Add)
                if operators::adds_as_text(step.value(0), step.value(1)) =>
            {
                self.build_text(&step.own.value, |text| {
                    step.values().try_for_each(|side| side.write_text(text))
                })
            }
            Operation::Binary(op) => operators::binary(op, step.value(0), step.value(1)),
            Operation::Unary(op) => operators::unary(op, step.value(0)),
            Operation::Conditional => {
                Ok(step.value(if step.value(0).is_truthy() { 1 } else { 2 }).clone())
            }
            _ => self.compute_rarer(step),
        }
    }

    fn compute_rarer(&mut self, step: &Step<'_>) -> Result<Value> {
        match step.record.op {
            Operation::This if step.name().is_empty() => self.this(step.scope).cloned(),
            Operation::This => self.holder(step.scope, step.name()).cloned(),
            Operation::Event => Ok(step.scope.event.clone()),
            Operation::Parameter(arrow, index) => Ok(step.scope.parameter(arrow, index)),
            Operation::Attribute(memento) => Ok(self
                .input_attribute(step, memento)
                .map(|it| it.value.clone().into())
                .unwrap_or_default()),
            Operation::Keyed => match (step.value(0), step.value(1)) {
                (list @ Value::Array(_), &Value::Number(index))
                    if index as usize as f64 == index =>
                {
                    Ok(list.item(index as usize))
                }
                (receiver, key) => self.read(receiver, &key.to_text()?),
            },
            Operation::Method => method(step.value(0), step.name()),
            Operation::Call => self.call(step, &items(step, 1)?),
            Operation::TaggedTemplate => self.call_tag(step),
            Operation::Array => Ok(Array::from(items(step, 0)?.into_vec()).into()),
            Operation::Object => Ok(object(step).into()),
            Operation::Concatenate => self.concatenate(step),
            Operation::Arrow => Ok(arrow(step)),
            Operation::Pipe => self.pipe(step, step.name()),
            Operation::InputPipe(memento, pipe) => match self.memento(step, memento as usize)? {
                Memento::Directive { directive, input, .. } => self.pipe(
                    step,
                    &step.plan.template[directive].inputs[input as usize].pipes[pipe as usize],
                ),
                _ => Ok(Value::Undefined),
            },
            Operation::Assign(op) => self.assign(step, op),
            Operation::Update(op, prefix) => {
                let old = step.value(0).to_number()?;
                let new = old + if op == UpdateOp::Increment { 1.0 } else { -1.0 };
                self.write(&step.operand(0), new.into())
                    .map(|_| if prefix { new } else { old }.into())
            }
            // A spread or a chain.
            _ => Ok(step.values().last().cloned().unwrap_or_default()),
        }
    }

    #[inline]
    fn read(&self, receiver: &Value, name: &str) -> Result<Value> {
        match receiver {
            Value::Element(element) => self.read_element(*element, name),
            _ => receiver.member(name),
        }
    }

    /// Writes to the place that `target` reads, and gives the value back.
    pub(super) fn write(&mut self, target: &Step<'_>, value: Value) -> Result<Value> {
        let (receiver, name) = match target.record.op {
            Operation::Member => {
                (self.holder(target.scope, target.name())?.clone(), target.name().into())
            }
            Operation::Property => (target.value(0).clone(), target.name().into()),
            Operation::Keyed => (target.value(0).clone(), target.value(1).to_text()?),
            _ => {
                return Err(Fault::BadWrite {
                    name: target.name().into(),
                    receiver: "the template's variables",
                }
                .into());
            }
        };
        match receiver {
            Value::Element(element) => self.write_element(element, None, &name, &value)?,
            _ => receiver.set_member(&name, value.clone())?,
        }
        Ok(value)
    }

    fn assign(&mut self, step: &Step<'_>, op: AssignOp) -> Result<Value> {
        let (old, new) = (step.value(0), step.value(1));
        match op.binary() {
            Some(op) if operators::short_circuits(op, old) => Ok(old.clone()),
            Some(op) => self.write(&step.operand(0), operators::binary(op, old, new)?),
            None => self.write(&step.operand(0), new.clone()),
        }
    }

    /// The static attribute that sets the input of a memento.
    pub(super) fn input_attribute<'a>(
        &self,
        step: &Step<'a>,
        memento: u32,
    ) -> Option<&'a StaticAttribute> {
        let (template, memento) = (&step.plan.template, self.memento(step, memento as usize).ok()?);
        let Memento::Directive { source: InputSource::Literal(place), .. } = memento else {
            return None;
        };
        template.element(memento.node(template)?)?.attributes.get(place as usize)
    }

    /// Builds a string in a spare buffer, and allocates only if it is not the `previous` one.
    #[inline]
    pub(crate) fn build_text(
        &mut self,
        previous: &Value,
        write: impl FnOnce(&mut String) -> Result<()>,
    ) -> Result<Value> {
        let text = &mut self.spare_text;
        text.clear();
        write(text)?;
        Ok(match previous {
            Value::String(same) if same == text => previous.clone(),
            _ => text.as_str().into(),
        })
    }

    fn interpolate(&mut self, step: &Step<'_>) -> Result<Value> {
        let Expr::Interpolation { strings, .. } = step.expr() else { return Ok(Value::Undefined) };
        if let (Some(_), only @ (Value::String(_) | Value::Number(_))) =
            (step.expr().sole_value(), step.value(0))
        {
            return only.to_text().map(Value::String);
        }
        self.build_text(&step.own.value, |text| {
            let mut values = step.values();
            strings.iter().try_for_each(|plain| {
                text.push_str(plain);
                values
                    .next()
                    .filter(|value| !value.is_nullish())
                    .map_or(Ok(()), |value| value.write_text(text))
            })
        })
    }

    fn concatenate(&mut self, step: &Step<'_>) -> Result<Value> {
        let Expr::TemplateLiteral { parts, .. } = step.expr() else { return Ok(Value::Undefined) };
        self.build_text(&step.own.value, |text| {
            let mut values = step.values();
            parts.iter().try_for_each(|part| {
                text.push_str(&part.text);
                values.next().map_or(Ok(()), |value| value.write_text(text))
            })
        })
    }

    fn call(&mut self, step: &Step<'_>, args: &[Value]) -> Result<Value> {
        let callee = step.operand(0);
        let has_receiver = matches!(callee.record.op, Operation::Method | Operation::Keyed);
        match &callee.own.value {
            function @ Value::Function(_) => self.invoke(
                function,
                if has_receiver { callee.value(0) } else { &Value::Undefined },
                args,
            ),
            other if other.is_nullish() || callee.record.op != Operation::Method => {
                let written = callee.record.expr.map(|expr| step.plan.template.exprs.print(expr));
                Err(Fault::NotCallable(written.unwrap_or_default().into()).into())
            }
            Value::Directive(directive) => self.with_directive(directive, |directive, host| {
                directive.call(callee.name(), args, host)
            }),
            receiver => methods::call(receiver, callee.name(), args, &mut |function, args| {
                self.invoke(function, &Value::Undefined, args)
            }),
        }
    }

    fn call_tag(&mut self, step: &Step<'_>) -> Result<Value> {
        let mut args = items(step, 1)?;
        if let Expr::TaggedTemplate { template, .. } = step.expr()
            && let Expr::TemplateLiteral { parts, .. } = &step.plan.template[*template]
        {
            args.insert(0, parts.iter().map(|part| part.text.clone()).collect::<Array>().into());
        }
        self.call(step, &args)
    }

    fn pipe(&mut self, step: &Step<'_>, name: &str) -> Result<Value> {
        let definitions = self.definitions.clone();
        let pipe = definitions
            .pipes
            .get(name)
            .ok_or_else(|| Error::unsupported(format_args!("the pipe `{name}`")))?;
        let (previous, same_inputs) = (&step.own.value, step.has_same_inputs());
        if same_inputs && pipe.is_pure() {
            return Ok(previous.clone());
        }
        pipe.transform(&mut PipeCall {
            input: step.value(0),
            args: &items(step, 1)?,
            previous,
            same_inputs,
            tree: self,
        })
    }
}

fn constant(expr: &Expr) -> Result<Value> {
    Ok(match expr {
        Expr::Regex { body, flags } => Value::Regex(Regex::new(body, flags)?),
        Expr::Literal(Literal::Null) => Value::Null,
        Expr::Literal(Literal::Bool(value)) => (*value).into(),
        Expr::Literal(Literal::Number(number)) => (*number).into(),
        Expr::Literal(Literal::String(text)) => utf16::from_data(text).into(),
        _ => Value::Undefined,
    })
}

/// The function that a receiver holds under a name; else the receiver itself, if its methods are
/// found by name.
fn method(receiver: &Value, name: &str) -> Result<Value> {
    let own = match receiver {
        Value::Directive(directive) => directive.borrow()?.get(name),
        Value::Object(_) | Value::Null | Value::Undefined => Some(receiver.member(name)?),
        _ => None,
    };
    Ok(match own {
        Some(function @ Value::Function(_)) => function,
        Some(_) => Value::Undefined,
        None => receiver.clone(),
    })
}

/// The operands from `first` on, with spreads opened.
fn items(step: &Step<'_>, first: usize) -> Result<SmallVec<[Value; 4]>> {
    let mut items = SmallVec::new();
    for operand in (first..step.record.operands.len()).map(|operand| step.operand(operand)) {
        if operand.record.op == Operation::Spread {
            let mut spread = items.into_vec();
            operand.own.value.spread_into(&mut spread, "`...`")?;
            items = SmallVec::from_vec(spread);
        } else {
            items.push(operand.own.value.clone());
        }
    }
    Ok(items)
}

fn object(step: &Step<'_>) -> Object {
    let Expr::Object(properties) = step.expr() else { return Object::default() };
    let entries = properties.iter().zip(step.values()).flat_map(|(property, value)| {
        let is_spread = property.kind == PropertyKind::Spread;
        let own = (!is_spread).then(|| (property.key.clone(), value.clone()));
        own.into_iter().chain(is_spread.then(|| value.entries()).into_iter().flatten())
    });
    entries.collect()
}

fn arrow(step: &Step<'_>) -> Value {
    match (step.record.expr, step.expr()) {
        (Some(arrow), &Expr::Arrow { body, .. }) => {
            Value::Function(Function(Rc::new(Callable::Arrow {
                arrow,
                body,
                scope: step.scope.clone(),
            })))
        }
        _ => Value::Undefined,
    }
}
