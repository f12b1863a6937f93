//! What a binding keeps from one check to the next: pipes, array and object literals, and arrow
//! functions.

use std::mem;

use ngcast_binding_syntax::{Expr, ExprId, Parameter, Property, PropertyKind, UnaryOp};
use ngcast_diagnostics::Code as ErrorCode;
use smallvec::SmallVec;

use super::{Precedence, write_parameters};
use crate::{draft::Hole, emitter::Emitter, function::FunctionKind, update::MOST_SPREAD_VALUES};

/// A pipe with more values, its input included, takes them in an array.
pub(super) const MOST_PIPE_VALUES: usize = 4;

impl Emitter<'_> {
    pub(super) fn pipe(&mut self, id: ExprId, name: &str, input: ExprId, arguments: &[ExprId]) {
        let range = self.template.exprs.range(id);
        if !self.memoizes() {
            let message = "a pipe cannot stand in an animation or another callback";
            return self.refuse(
                ErrorCode::SYNTAX,
                range,
                message,
                "give its result a name with `@let`",
            );
        }
        let values: SmallVec<[ExprId; MOST_PIPE_VALUES]> =
            [input].into_iter().chain(arguments.iter().copied()).collect();
        let is_spread = values.len() <= MOST_PIPE_VALUES;
        let slot_hole = self.core("pipeBind").arity(values.len(), is_spread).reserve();
        let offset_hole = self.push(", ").reserve();
        if is_spread {
            self.list(", ", &values, ")");
        } else {
            self.push(", ");
            self.memoized_array(&values);
            self.push(")");
        }

        // The pipes in its values come first, in slots and in binding slots.
        let slot = self.pipe_slots.get(&id).copied().unwrap_or_else(|| {
            let slot = self.view.allocate(1);
            self.create("pipe", range, &[slot.into(), name.into()]);
            self.pipe_slots.insert(id, slot);
            slot
        });
        let body = &mut self.function.body;
        body.set(slot_hole, Hole::Number(slot));
        body.set(offset_hole, Hole::PipeOffset(body.vars.pipes));
        body.vars.pipes += 1 + values.len() as u32;
    }

    pub(super) fn memoized_array(&mut self, items: &[ExprId]) {
        self.pure_function("[", items.iter().map(|&item| (None, item)), "]");
    }

    pub(super) fn memoized_object(&mut self, properties: &[Property]) {
        let entries = properties
            .iter()
            .map(|it| ((it.kind != PropertyKind::Spread).then_some(&*it.key), it.value));
        self.pure_function("({", entries, "})");
    }

    /// Hoists a function that makes the literal from its entries that can change, and writes the
    /// call.
    fn pure_function<'a>(
        &mut self,
        open: &str,
        entries: impl Iterator<Item = (Option<&'a str>, ExprId)>,
        close: &str,
    ) {
        let (literal, mut function) = (self.draft(), self.draft());
        let outer = mem::replace(&mut self.function.body, literal);
        let mut values = SmallVec::<[ExprId; MOST_SPREAD_VALUES]>::new();
        for (index, (key, mut value)) in entries.enumerate() {
            let body = self.push(if index > 0 { ", " } else { "" });
            key.into_iter().for_each(|key| _ = body.key(key).push(": "));
            if let Expr::Spread(operand) = self.template[value] {
                self.push("...");
                value = operand;
            }
            if self.is_constant(value) {
                self.expression(value, Precedence::Assignment);
            } else {
                self.push("a").integer(values.len());
                values.push(value);
            }
        }
        let literal = mem::replace(&mut self.function.body, outer);
        function
            .push("(")
            .list(0..values.len(), |code, index| _ = code.push("a").integer(index))
            .push(") => ");
        let name =
            self.pool.constant(function.push(open).push(literal.as_str()).push(close).as_str());
        self.recycle(literal);
        self.recycle(function);
        self.call_pure_function(&name, &values);
    }

    fn call_pure_function(&mut self, name: &str, values: &[ExprId]) {
        let is_spread = values.len() <= MOST_SPREAD_VALUES;
        let body = self.core("pureFunction").arity(values.len(), is_spread);
        let offset_hole = body.reserve();
        body.push(", ").push(name);
        match values {
            [] => _ = self.push(")"),
            _ if is_spread => self.list(", ", values, ")"),
            _ => self.list(", [", values, "])"),
        }
        let body = &mut self.function.body;
        body.set(offset_hole, Hole::PureOffset(body.vars.pure));
        body.vars.pure += 1 + values.len() as u32;
    }

    /// Whether Angular leaves an entry in the hoisted function. It does not fold `-1` or `1 + 2`.
    fn is_constant(&self, mut id: ExprId) -> bool {
        loop {
            match self.template[id] {
                Expr::Parenthesized(inner)
                | Expr::NonNull(inner)
                | Expr::Unary { op: UnaryOp::Typeof | UnaryOp::Void, operand: inner } => id = inner,
                Expr::Regex { ref flags, .. } => return self.remembers_position(flags),
                Expr::Literal(_) | Expr::Empty => return true,
                _ => return false,
            }
        }
    }

    /// Whether a regular expression goes on from its last match, so that uses cannot share it.
    fn remembers_position(&self, flags: &str) -> bool {
        flags.contains('g')
            || (flags.contains('y') && self.options.capabilities.unshared_sticky_expressions())
    }

    pub(super) fn regex(&mut self, body: &str, flags: &str) {
        let literal = format!("/{body}/{flags}");
        if self.remembers_position(flags) {
            self.push(&literal);
        } else {
            let name = self.pool.constant(&literal);
            self.push(&name);
        }
    }

    /// Hoists a factory that binds the arrow function to a view, and writes the call that runs it
    /// once.
    pub(super) fn memoized_arrow(&mut self, parameters: &[Parameter], body: ExprId) {
        let by_default = self.chains_to_null_by_default();
        let outer = mem::replace(&mut self.null_chaining, by_default);
        let callback = self.callback_of(FunctionKind::Arrow, body);
        self.null_chaining = outer;

        let name = self.pool.unique_name("arrowFn");
        let mut hoisted = mem::take(&mut self.hoisted);
        write_parameters(parameters, hoisted.push("const ").push(&name).push(" = (ctx, view) => "));
        self.write_callback(callback, &mut hoisted);
        hoisted.push(";\n");
        self.hoisted = hoisted;

        let call = self.core("arrowFunction(");
        call.hole(Hole::PipeOffset(call.vars.pipes)).push(", ").push(&name).push(", ctx)");
        call.vars.pipes += 1;
    }
}
