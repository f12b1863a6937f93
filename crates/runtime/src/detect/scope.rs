//! What the names in an expression stand for while it runs.

use std::rc::Rc;

use ngcast_binding_syntax::ExprId;
use ngcast_proto_view::{LoopValue, ReferenceTarget, VariableId, VariableKind, ViewId};
use smallvec::SmallVec;

use crate::{
    ElementRef, Fault, Result, TemplateRef, Value, ViewRef,
    injector::place_of,
    plan::Plan,
    tree::{Tree, ViewData},
};

#[derive(Clone)]
pub(crate) struct Scope {
    pub(crate) view: ViewRef,
    /// In a host listener, the directive that stands in for the component.
    pub(crate) this: Option<Value>,
    pub(crate) event: Value,
    /// In `track`, the loop's ProtoView with the item and index of a row that may have no view yet.
    row: Option<(ViewId, Value, usize)>,
    call: Option<Rc<Call>>,
}

/// The arguments of a running arrow function.
struct Call {
    arrow: ExprId,
    args: SmallVec<[Value; 4]>,
    outer: Option<Rc<Call>>,
}

impl Scope {
    #[inline]
    pub(crate) fn of(view: ViewRef) -> Self {
        Self { view, this: None, event: Value::Undefined, row: None, call: None }
    }

    #[inline]
    pub(crate) fn tracking(view: ViewRef, body: ViewId, item: Value, index: usize) -> Self {
        Self { row: Some((body, item, index)), ..Self::of(view) }
    }

    pub(super) fn calling(&self, arrow: ExprId, args: &[Value]) -> Self {
        Self {
            call: Some(Rc::new(Call { arrow, args: args.into(), outer: self.call.clone() })),
            ..self.clone()
        }
    }

    /// Moves out the arguments of the calls that no other scope shares.
    pub(crate) fn give_up_arguments(&mut self, doomed: &mut Vec<Value>) {
        while let Some(call) = self.call.take().and_then(Rc::into_inner) {
            doomed.extend(call.args);
            self.call = call.outer;
        }
    }

    pub(super) fn parameter(&self, arrow: ExprId, index: u32) -> Value {
        let mut calls = std::iter::successors(self.call.as_deref(), |call| call.outer.as_deref());
        calls
            .find(|call| call.arrow == arrow)
            .and_then(|call| call.args.get(index as usize))
            .cloned()
            .unwrap_or_default()
    }
}

impl Tree {
    #[inline]
    fn owner(&self, scope: &Scope) -> Result<&ViewData> {
        self.view(self.view(scope.view)?.owner)
    }

    #[inline]
    pub(super) fn this<'a>(&'a self, scope: &'a Scope) -> Result<&'a Value> {
        scope.this.as_ref().map_or_else(|| Ok(&self.owner(scope)?.context), Ok)
    }

    /// What a name that is no variable is a member of: the locals given at hydration if they have
    /// it, else `this`.
    #[inline]
    pub(super) fn holder<'a>(&'a self, scope: &'a Scope, name: &str) -> Result<&'a Value> {
        let owner = self.owner(scope)?;
        Ok(match (&scope.this, &owner.locals) {
            (Some(directive), _) => directive,
            (None, Value::Object(locals)) if locals.get(name).is_some() => &owner.locals,
            (None, _) => &owner.context,
        })
    }

    pub(super) fn variable(&mut self, plan: &Plan, scope: &Scope, id: VariableId) -> Result<Value> {
        let variable = &plan.template[id];
        if let Some((_, item, index)) =
            scope.row.as_ref().filter(|(body, ..)| *body == variable.view)
        {
            return Ok(if variable.kind == VariableKind::Loop(LoopValue::Item) {
                item.clone()
            } else {
                (*index).into()
            });
        }
        let (mut view, mut data) = (scope.view, self.view(scope.view)?);
        while data.proto != variable.view {
            view = data.declaration.ok_or(Fault::DeadView)?;
            data = self.view(view)?;
        }
        Ok(match variable.kind {
            VariableKind::Loop(value) => loop_value(data, value),
            VariableKind::Alias => data.locals.clone(),
            VariableKind::Context => context_value(data, &variable.value)?,
            VariableKind::Let { .. } => data.cells[plan.let_cells[id.index()]].clone(),
            VariableKind::Reference { element, target } => {
                let binder = element
                    .and_then(|element| plan.template.binder_of(element))
                    .ok_or(Fault::DeadView)?;
                let element = ElementRef { view, index: binder.index };
                match (target, binder.nested_proto_view) {
                    (ReferenceTarget::Directive(directive), _) => {
                        Value::Directive(self.directive(element, place_of(binder, directive))?)
                    }
                    (_, Some(proto)) => Value::Template(TemplateRef { declaration: view, proto }),
                    (_, None) => Value::Element(element),
                }
            }
            VariableKind::Error | VariableKind::Reset => Value::Undefined,
        })
    }
}

#[inline]
fn loop_value(data: &ViewData, value: LoopValue) -> Value {
    let (index, count) = data.row.as_ref().map_or((0, 0), |row| (row.index, row.count));
    match value {
        LoopValue::Item => data.locals.clone(),
        LoopValue::Index => index.into(),
        LoopValue::Count => count.into(),
        LoopValue::First => (index == 0).into(),
        LoopValue::Last => (index + 1 == count).into(),
        LoopValue::Even => (index % 2 == 0).into(),
        LoopValue::Odd => (index % 2 == 1).into(),
    }
}

fn context_value(data: &ViewData, key: &str) -> Result<Value> {
    let Some(row) = &data.row else {
        return if data.locals.is_nullish() {
            Ok(Value::Undefined)
        } else {
            data.locals.member(key)
        };
    };
    let value = match key {
        "$implicit" => LoopValue::Item,
        "index" => LoopValue::Index,
        "count" => LoopValue::Count,
        "first" => LoopValue::First,
        "last" => LoopValue::Last,
        "even" => LoopValue::Even,
        "odd" => LoopValue::Odd,
        "ngForOf" => return Ok(row.items.clone()),
        _ => return Ok(Value::Undefined),
    };
    Ok(loop_value(data, value))
}
