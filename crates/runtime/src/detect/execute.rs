//! The loop that runs records: jumps, reports, and the reuse of results whose inputs are unchanged.

use ngcast_binding_syntax::{BinaryOp, Expr, ExprId};
use ngcast_proto_view::{Operation, ProtoRecord, Test};

use super::Scope;
use crate::{
    Error, Fault, Result, Value, limits::MAX_CALL_DEPTH, plan::Plan, tree::Tree, value::Callable,
};

/// The last result of one record.
#[derive(Default)]
pub(crate) struct Slot {
    pub(super) value: Value,
    state: State,
    /// Whether its latest run gave another value than the run before.
    pub(super) changed: bool,
}

#[derive(Default, PartialEq)]
enum State {
    #[default]
    Unset,
    Computed,
    /// `?.` gave it its value, so its operands say nothing about that.
    Skipped,
}

impl Slot {
    #[inline(always)]
    fn set(&mut self, value: Value, state: State) {
        self.changed = self.state == State::Unset || self.value != value;
        self.state = state;
        if self.changed {
            self.value = value;
        }
    }

    /// The same for a value that need not be cloned unless it is new.
    #[inline]
    fn copy(&mut self, value: &Value) {
        self.changed = self.state == State::Unset || self.value != *value;
        self.state = State::Computed;
        if self.changed {
            self.value = value.clone();
        }
    }
}

/// One record about to run.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) plan: &'a Plan,
    pub(super) records: &'a [ProtoRecord],
    pub(super) record: &'a ProtoRecord,
    pub(super) slots: &'a [Slot],
    pub(super) own: &'a Slot,
    pub(super) scope: &'a Scope,
}

impl<'a> Step<'a> {
    #[inline]
    pub(super) fn slot(&self, operand: usize) -> &'a Slot {
        &self.slots[self.record.operands.as_slice()[operand] as usize]
    }

    #[inline]
    pub(super) fn value(&self, operand: usize) -> &'a Value {
        &self.slot(operand).value
    }

    #[inline]
    pub(super) fn values(&self) -> impl Iterator<Item = &'a Value> + use<'a> {
        let slots = self.slots;
        self.record.operands.iter().map(move |&operand| &slots[operand as usize].value)
    }

    /// The step that computed an operand.
    pub(super) fn operand(&self, operand: usize) -> Self {
        Self {
            record: &self.records[self.record.operands[operand] as usize],
            own: self.slot(operand),
            ..*self
        }
    }

    #[inline]
    pub(super) fn expr(&self) -> &'a Expr {
        self.record.expr.map_or(&Expr::Empty, |expr| &self.plan.template[expr])
    }

    #[inline]
    pub(super) fn name(&self) -> &'a str {
        self.record.name(&self.plan.template).unwrap_or_default()
    }

    /// Whether it has run before, on the same operands.
    #[inline]
    pub(super) fn has_same_inputs(&self) -> bool {
        self.own.state == State::Computed
            && self.record.operands.iter().all(|&operand| !self.slots[operand as usize].changed)
    }

    /// Whether its result depends on nothing but the identity of its operands, and is worth
    /// keeping.
    #[inline]
    fn is_pure(&self) -> bool {
        match self.record.op {
            Operation::Const
            | Operation::Attribute(_)
            | Operation::Array
            | Operation::Object
            | Operation::Arrow => true,
            // An array's text changes with its items.
            Operation::Interpolate | Operation::Concatenate | Operation::Binary(BinaryOp::Add) => {
                self.values().all(|value| !matches!(value, Value::Array(_)))
            }
            // A method of a string or a number.
            Operation::Call => self.values().all(Value::is_primitive),
            _ => false,
        }
    }

    fn holds(&self, test: Test) -> bool {
        match test {
            Test::Always => true,
            Test::Truthy => self.value(0).is_truthy(),
            Test::Falsy => !self.value(0).is_truthy(),
            Test::Present => !self.value(0).is_nullish(),
            Test::Equal => self.value(0).strictly_equals(self.value(1)),
        }
    }
}

impl Tree {
    pub(super) fn execute(
        &mut self,
        plan: &Plan,
        records: &[ProtoRecord],
        slots: &mut [Slot],
        scope: &Scope,
    ) -> Result<()> {
        let mut next = 0;
        while let Some(record) = records.get(next) {
            let at = next;
            next += 1;
            // The commonest record by far, the read of an object's own property, takes a short cut.
            if let (Operation::Property, &[receiver], (earlier, [own, ..])) =
                (record.op, &*record.operands, slots.split_at_mut(at))
                && let Value::Object(object) = &earlier[receiver as usize].value
                && let Some(name) = record.name(&plan.template)
                && object.inspect(name, |value| value.map(|value| own.copy(value))).is_some()
            {
                continue;
            }
            let step = Step { plan, records, record, slots, own: &slots[at], scope };
            match record.op {
                Operation::Jump(test, to) if step.holds(test) => next = to as usize,
                Operation::SkipChain(last, to_null) if step.value(0).is_nullish() => {
                    slots[last as usize]
                        .set(if to_null { Value::Null } else { Value::Undefined }, State::Skipped);
                    next = last as usize + 1;
                }
                Operation::Jump(..) | Operation::SkipChain(..) => {}
                Operation::Report(place) => {
                    self.report(place as usize, &step)
                        .map_err(|error| self.locate(error, &step))?;
                }
                _ if step.own.state == State::Computed
                    && step.is_pure()
                    && step.has_same_inputs() =>
                {
                    slots[at].changed = false
                }
                _ => {
                    let value = self.compute(&step).map_err(|error| self.locate(error, &step))?;
                    slots[at].set(value, State::Computed);
                }
            }
        }
        Ok(())
    }

    /// Places an error at a step's expression. One that has none stands where its value comes from.
    #[cold]
    fn locate(&self, error: Error, step: &Step<'_>) -> Error {
        let template = &step.plan.template;
        let range = match (step.record.expr, step.record.op) {
            (Some(expr), _) => Some(template.exprs.range(expr)),
            (None, Operation::Attribute(memento)) => {
                self.input_attribute(step, memento).map(|attribute| attribute.range)
            }
            (None, _) if step.record.operands.is_empty() => None,
            (None, _) => return self.locate(error, &step.operand(0)),
        };
        step.plan.locate(error, range.unwrap_or_default())
    }

    /// Runs the records of an action, a `track` or an arrow's body, and hands the last step to
    /// `finish`.
    fn run_routine(
        &mut self,
        expr: ExprId,
        scope: &Scope,
        finish: impl FnOnce(&mut Self, &Step<'_>) -> Result<Value>,
    ) -> Result<Value> {
        if self.call_depth >= MAX_CALL_DEPTH {
            return Err(Fault::CallsTooDeep.into());
        }
        let plan = self.view(scope.view)?.plan.clone();
        let records = plan.routine(expr).ok_or(Fault::DeadView)?;
        let mut slots = self.spare_slots.pop().unwrap_or_default();
        slots.resize_with(records.len(), Slot::default);
        self.call_depth += 1;
        let result = self.execute(&plan, records, &mut slots, scope).and_then(|()| {
            let last = records.len() - 1;
            let step = Step {
                plan: &plan,
                records,
                record: &records[last],
                slots: &slots,
                own: &slots[last],
                scope,
            };
            finish(self, &step).map_err(|error| self.locate(error, &step))
        });
        self.call_depth -= 1;
        slots.clear();
        self.spare_slots.push(slots);
        result
    }

    pub(crate) fn evaluate(&mut self, expr: ExprId, scope: &Scope) -> Result<Value> {
        self.run_routine(expr, scope, |_, last| Ok(last.own.value.clone()))
    }

    /// Writes `$event` to the target of a two-way binding.
    pub(crate) fn write_back(&mut self, target: ExprId, scope: &Scope) -> Result<Value> {
        self.run_routine(target, scope, |tree, last| tree.write(last, scope.event.clone()))
    }

    pub(crate) fn invoke(
        &mut self,
        function: &Value,
        this: &Value,
        args: &[Value],
    ) -> Result<Value> {
        let Value::Function(function) = function else {
            return Err(function.wrong_type("a call", "a function"));
        };
        match &*function.0 {
            Callable::Native(body) => body(this, args),
            Callable::Arrow { arrow, body, scope } => {
                self.evaluate(*body, &scope.calling(*arrow, args))
            }
        }
    }
}
