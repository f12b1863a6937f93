//! Static evaluation across files.
//!
//! It folds constants, operators and functions of one `return`, and no more. Callers emit a value
//! that is known differently from one that is not, so folding more would change their output.

mod calls;
mod constants;
mod names;
pub(crate) mod operators;
mod value;

use std::{cell::Cell, rc::Rc};

use indexmap::IndexMap;
use ngcast_diagnostics::SmolStr;
use oxc_syntax::operator::{BinaryOperator, LogicalOperator};

use crate::{
    namespace::{Globals, Namespace},
    syntax::{Expression, ExpressionKind as Kind, Module, Operator, Property},
};

pub use calls::{CallRule, KnownCall};
pub use value::{ClassReference, Owner, Place, Reference, Route, Target, Value};

/// Past these, a definition is taken to be circular or explosive, and its value to be unknown.
const MAX_DEPTH: u32 = 160;
const MAX_WORK: usize = 1_000_000;

/// Evaluates the expressions of one file.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Evaluator<'p> {
    pub namespace: &'p Namespace,
    pub globals: &'p Globals,
    /// Whether the type `A & B` has the value of the first of its members that has one.
    pub folds_intersections: bool,
    pub module: &'p Module,
}

/// How far an evaluation looks.
#[derive(Debug, Clone, Copy)]
pub enum Reach {
    /// Constants and simple functions, in any file.
    Constants,
    /// The same, but no library is read.
    Sources,
    /// Also the calls that a framework knows the meaning of.
    KnownCalls(CallRule),
}

impl<'p> Evaluator<'p> {
    /// The same, for the expressions of another file.
    #[must_use]
    pub fn in_module(self, module: &'p Module) -> Self {
        Self { module, ..self }
    }

    /// The value of an expression of this file, with constants followed into any other.
    pub fn value(self, expression: &'p Expression) -> Value<'p> {
        self.value_within(expression, Reach::Constants)
    }

    /// The same, looking only as far as `reach`.
    pub fn value_within(self, expression: &'p Expression, reach: Reach) -> Value<'p> {
        self.run(reach)
            .value(expression, &Context { module: self.module, owner: None, locals: &[] })
    }

    fn run(self, reach: Reach) -> Run<'p> {
        let Self { namespace, globals, folds_intersections, .. } = self;
        Run {
            namespace,
            globals,
            folds_intersections,
            reach,
            depth: Cell::new(0),
            work: Cell::new(0),
        }
    }
}

/// One evaluation.
struct Run<'p> {
    namespace: &'p Namespace,
    globals: &'p Globals,
    folds_intersections: bool,
    reach: Reach,
    depth: Cell<u32>,
    work: Cell<usize>,
}

/// Where an expression stands.
struct Context<'a, 'p> {
    module: &'p Module,
    owner: Option<Owner>,
    /// The parameters of the function, or the earlier members of the enum.
    locals: &'a [(&'p str, Value<'p>)],
}

impl<'p> Run<'p> {
    fn value(&self, expression: &'p Expression, context: &Context<'_, 'p>) -> Value<'p> {
        let depth = self.depth.replace(self.depth.get() + 1);
        if depth >= MAX_DEPTH {
            self.work.set(MAX_WORK);
        }
        let value = self
            .spend(1)
            .and_then(|()| self.known(expression, context))
            .filter(|value| !value.is_dynamic());
        self.depth.set(depth);
        value.unwrap_or(Value::Dynamic(context.module, expression))
    }

    fn spend(&self, work: usize) -> Option<()> {
        self.work.set(self.work.get().saturating_add(work));
        (self.work.get() < MAX_WORK).then_some(())
    }

    /// The value, unless it is dynamic.
    fn operand(&self, expression: &'p Expression, context: &Context<'_, 'p>) -> Option<Value<'p>> {
        Some(self.value(expression, context)).filter(|value| !value.is_dynamic())
    }

    fn known(&self, expression: &'p Expression, context: &Context<'_, 'p>) -> Option<Value<'p>> {
        let operand = |inner| self.operand(inner, context);
        match &expression.kind {
            Kind::Null => Some(Value::Null),
            Kind::Boolean(value) => Some(Value::Boolean(*value)),
            Kind::Number(value) => Some(Value::Number(*value)),
            Kind::String(text) => Some(Value::String(text.clone())),
            Kind::Template(texts, parts) => self.template(texts, parts, context),
            Kind::Name(name) => self.name(name, expression, context),
            Kind::Array(elements) => Some(Value::Array(self.list(elements, context).into())),
            Kind::Object(properties) => self.object(properties, context),
            Kind::Member(object, name) => self.member(object, name, expression, context),
            Kind::Index(pair) => self.access(&operand(&pair[0])?, &index_key(&operand(&pair[1])?)?),
            Kind::Call(callee, arguments) => self.call(callee, arguments, expression, context),
            Kind::Conditional(parts) => {
                operand(&parts[if operand(&parts[0])?.is_truthy() { 1 } else { 2 }])
            }
            Kind::Unary(operator, inner) => operators::unary(*operator, &operand(inner)?),
            Kind::Binary(..) => self.chain(expression, context),
            Kind::Parenthesized(inner) | Kind::Asserted(inner) => operand(inner),
            Kind::TypeOf(name) => self.type_name(name, expression, context),
            Kind::Type(name, _) => {
                self.type_name(name, expression, context).filter(|value| value.to_class().is_some())
            }
            Kind::Intersection(members) if self.folds_intersections => {
                members.iter().find_map(operand)
            }
            Kind::Intersection(_)
            | Kind::Spread(_)
            | Kind::New(..)
            | Kind::Function(_)
            | Kind::Compound(_)
            | Kind::Other => None,
        }
    }

    /// A long `a + b + ...` leans to the left, and must not count as deep.
    fn chain(&self, mut first: &'p Expression, context: &Context<'_, 'p>) -> Option<Value<'p>> {
        let mut links = Vec::new();
        while let Kind::Binary(operator, pair) = &first.kind {
            links.push((*operator, &pair[1]));
            first = &pair[0];
        }
        let mut value = self.operand(first, context)?;
        while let Some((operator, right)) = links.pop() {
            value = match value {
                // All that is added to a string is joined in one go.
                Value::String(_) if is_addition(operator) => {
                    let more =
                        std::iter::from_fn(|| links.pop_if(|(operator, _)| is_addition(*operator)))
                            .map(|(_, part)| part);
                    self.join([value].into_iter().chain(
                        [right].into_iter().chain(more).map(|part| self.value(part, context)),
                    ))?
                }
                _ => self.binary(operator, value, self.operand(right, context)?)?,
            };
        }
        Some(value)
    }

    /// The texts of primitive values, end to end.
    fn join(&self, parts: impl Iterator<Item = Value<'p>>) -> Option<Value<'p>> {
        let mut joined = String::new();
        for part in parts {
            let text = part.to_text()?;
            self.spend(text.len() / 64)?;
            joined.push_str(&text);
        }
        Some(Value::String(joined.into()))
    }

    fn binary(&self, operator: Operator, left: Value<'p>, right: Value<'p>) -> Option<Value<'p>> {
        match operator {
            Operator::Binary(operator) => operators::binary(operator, &left, &right),
            Operator::Logical(LogicalOperator::And) => {
                Some(if left.is_truthy() { right } else { left })
            }
            Operator::Logical(LogicalOperator::Or) => {
                Some(if left.is_truthy() { left } else { right })
            }
            Operator::Logical(LogicalOperator::Coalesce) => None,
        }
    }

    fn template(
        &self,
        texts: &[SmolStr],
        parts: &'p [Expression],
        context: &Context<'_, 'p>,
    ) -> Option<Value<'p>> {
        let mut parts = parts.iter().map(|part| self.value(part, context));
        self.join(
            texts
                .iter()
                .flat_map(|text| [Value::String(text.clone())].into_iter().chain(parts.next())),
        )
    }

    /// The elements of an array or the arguments of a call.
    fn list(&self, elements: &'p [Expression], context: &Context<'_, 'p>) -> Vec<Value<'p>> {
        let mut values = Vec::with_capacity(elements.len());
        for element in elements {
            match &element.kind {
                Kind::Spread(inner) => match self.value(inner, context) {
                    Value::Array(spread) if self.spend(spread.len()).is_some() => {
                        values.extend_from_slice(&spread)
                    }
                    _ => values.push(Value::Dynamic(context.module, element)),
                },
                _ => values.push(self.value(element, context)),
            }
        }
        values
    }

    fn object(&self, properties: &'p [Property], context: &Context<'_, 'p>) -> Option<Value<'p>> {
        let mut object = IndexMap::with_capacity(properties.len());
        for property in properties {
            match property {
                Property::Pair { key, value } => {
                    object.insert(
                        self.value(key, context).as_string()?.clone(),
                        self.value(value, context),
                    );
                }
                Property::Spread(inner) => {
                    object.extend(self.entries(&self.value(inner, context))?)
                }
                Property::Method => return None,
            }
        }
        Some(Value::Object(Rc::new(object)))
    }
}

fn is_addition(operator: Operator) -> bool {
    matches!(operator, Operator::Binary(BinaryOperator::Addition))
}

fn index_key(index: &Value) -> Option<SmolStr> {
    matches!(index, Value::String(_) | Value::Number(_)).then(|| index.to_text())?
}
