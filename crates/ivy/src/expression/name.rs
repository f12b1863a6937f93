//! Names: members of the component, template variables and parameters.

use ngcast_binding_syntax::ExprId;
use ngcast_proto_view::{LoopValue, Meaning, VariableId, VariableKind, ViewId};

use super::write_parameter;
use crate::{
    draft::Hole,
    emitter::Emitter,
    function::FunctionKind,
    scope::{Local, Read},
};

impl Emitter<'_> {
    pub(super) fn name(&mut self, id: ExprId, name: &str) {
        match (self.template.meaning(id), self.function.kind) {
            (Meaning::Member, _) => self.member(name),
            (Meaning::Event, _) => _ = self.push("$event"),
            (Meaning::Parameter { index, .. }, _) => {
                write_parameter(name, index as usize, &mut self.function.body)
            }
            (Meaning::Variable(variable), FunctionKind::Track(body)) => {
                self.tracked_variable(variable, body)
            }
            (Meaning::Variable(variable), _) => self.variable(variable),
        }
    }

    fn member(&mut self, name: &str) {
        self.component();
        self.push(".").push(name);
    }

    /// Writes the component instance.
    pub(super) fn component(&mut self) {
        if let FunctionKind::Track(_) = self.function.kind {
            self.function.reads_this = true;
            self.push("this");
        } else if self.view.depth == 0 {
            self.push("ctx");
        } else {
            self.context(self.view.depth);
        }
    }

    fn context(&mut self, level: u32) {
        let read = Read { level, local: Local::Context };
        match self.function.declaring {
            _ if level == 0 && self.function.kind == FunctionKind::Update => _ = self.push("ctx"),
            Some(variable) => {
                self.function.let_contexts.push((level, variable));
                self.inlinable_local(read);
            }
            None => self.local(read),
        }
    }

    fn local(&mut self, read: Read) {
        self.function.reads.push(read);
        read.write_name(self.template, &mut self.function.body);
    }

    fn inlinable_local(&mut self, read: Read) {
        self.function.reads.push(read);
        self.function.body.hole(Hole::Read(read));
    }

    /// Writes the error of the `@boundary` in this slot.
    pub(crate) fn boundary_error(&mut self, slot: u32) {
        self.inlinable_local(Read { level: 0, local: Local::Boundary(slot) });
        self.push(".error");
    }

    fn variable(&mut self, id: VariableId) {
        let variable = &self.template[id];
        let Some(level) = self.view.depth.checked_sub(self.layout.depths[variable.view.index()])
        else {
            // The `when` of `@error` runs in the view that holds the boundary, where only the error
            // is at hand.
            return match variable.kind {
                VariableKind::Error => self.boundary_error(self.view.boundary),
                _ => self.member(&variable.name),
            };
        };
        let read = |local| Read { level, local };
        match variable.kind {
            VariableKind::Context | VariableKind::Loop(LoopValue::Item) => {
                self.local(read(Local::Field(id)))
            }
            VariableKind::Alias => self.inlinable_local(read(Local::Field(id))),
            VariableKind::Loop(LoopValue::Index) if variable.name == "$index" => {
                self.local(read(Local::Index))
            }
            VariableKind::Loop(LoopValue::Count) if variable.name == "$count" => {
                self.local(read(Local::Count))
            }
            VariableKind::Loop(value) => self.loop_value(value, level),
            VariableKind::Error | VariableKind::Reset => {
                self.context(level);
                self.push(if variable.kind == VariableKind::Error { ".$error" } else { ".$reset" });
            }
            VariableKind::Reference { .. } => self.local(read(Local::Reference(id))),
            VariableKind::Let { .. } if level == 0 && self.precedes_declaration(id) => {
                self.invalid()
            }
            VariableKind::Let { .. } => self.local(read(Local::Let(id))),
        }
    }

    /// Whether a `@let` of this view is named before it has a value. A listener runs later, so it
    /// never is.
    fn precedes_declaration(&self, variable: VariableId) -> bool {
        self.function.kind != FunctionKind::Listener && !self.layout.evaluated[variable.index()]
    }

    fn loop_value(&mut self, value: LoopValue, level: u32) {
        let [index, count] =
            [Local::DerivedIndex, Local::DerivedCount].map(|local| Read { level, local });
        let test = match value {
            LoopValue::Item | LoopValue::Index => return self.local(index),
            LoopValue::Count => return self.local(count),
            LoopValue::First => " === 0)",
            LoopValue::Even => " % 2 === 0)",
            LoopValue::Odd => " % 2 !== 0)",
            LoopValue::Last => " === ",
        };
        self.push("(");
        self.local(index);
        self.push(test);
        if value == LoopValue::Last {
            self.local(count);
            self.push(" - 1)");
        }
    }

    /// A track function is given the index and the item, and can reach no other variable.
    fn tracked_variable(&mut self, id: VariableId, body: ViewId) {
        let variable = &self.template[id];
        match variable.kind {
            VariableKind::Loop(LoopValue::Item) if variable.view == body => _ = self.push("$item"),
            VariableKind::Loop(LoopValue::Index) if variable.view == body => {
                _ = self.push("$index")
            }
            _ => self.invalid(),
        }
    }

    /// Writes what stands for a name that the type checker reports as out of reach.
    fn invalid(&mut self) {
        if self.options.capabilities.invalid_instruction() {
            self.core("invalid()");
        } else {
            self.push("undefined");
        }
    }
}
