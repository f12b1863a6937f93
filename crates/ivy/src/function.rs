//! One generated function while it is written, and how it is put together afterwards.

use std::mem;

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_diagnostics::SmolStr;
use ngcast_proto_view::{VariableId, ViewId};

use crate::{
    draft::{Draft, Hole, INDENT, Vars},
    emitter::Emitter,
    expression::{Precedence, Temporaries},
    scope::{Local, Read, Scope},
};

/// A function whose body is being written.
#[derive(Default)]
pub(crate) struct Function {
    pub(crate) kind: FunctionKind,
    pub(crate) body: Draft,
    pub(crate) reads: Vec<Read>,
    pub(crate) temporaries: Temporaries,
    /// The `@let` whose value is being written.
    pub(crate) declaring: Option<VariableId>,
    /// Each read of an outer context in such a value: the level, and the `@let`.
    pub(crate) let_contexts: Vec<(u32, VariableId)>,
    /// Whether it reads `this`, in a track function.
    pub(crate) reads_this: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum FunctionKind {
    /// A view's update block, where literals are memoized and pipes may stand.
    #[default]
    Update,
    /// A listener, or the callback of an animation.
    Listener,
    /// An arrow function of a binding.
    Arrow,
    /// The `track` of the `@for` whose body is this view.
    Track(ViewId),
}

impl Function {
    pub(crate) fn new(kind: FunctionKind, body: Draft) -> Self {
        Self { kind, body, ..Self::default() }
    }

    /// Copies a part of the function to `target`, filling the holes that are the function's own.
    fn fill(&self, part: &Draft, scope: &Scope<'_>, target: &mut Draft) {
        let Vars { instructions, pipes, .. } = part.vars;
        part.copy_to(target, |code, hole| match hole {
            Hole::Number(number) => _ = code.integer(number),
            Hole::PipeOffset(offset) => _ = code.integer(instructions + offset),
            Hole::PureOffset(offset) => _ = code.integer(instructions + pipes + offset),
            Hole::Temporary(temporary) => self.temporaries.write_name(temporary, code),
            Hole::Read(read) => scope.write_read(read, code),
            Hole::Declaration(variable) if scope.reads_let(variable) => {
                scope.begin_declaration(Read { level: 0, local: Local::Let(variable) }, code);
            }
            Hole::Declaration(_) => {}
            Hole::Late(_) => _ = code.hole(hole),
        });
    }
}

/// A function that returns a value, before its declarations are known.
pub(crate) struct Callback {
    /// Its body holds what it returns.
    pub(crate) function: Function,
    /// The statements before that.
    statements: Draft,
}

impl Emitter<'_> {
    /// A new name for a function of this class.
    pub(crate) fn function_name(&mut self, role: &str) -> SmolStr {
        self.pool.unique_name_of(&[self.options.name, role])
    }

    /// Writes the current view as `function name(rf, ctx) {...}`. `opening` starts its creation
    /// block.
    pub(crate) fn write_view_function(&mut self, name: &str, opening: &Draft, target: &mut Draft) {
        target.push("function ").push(name).push("(rf, ctx) {\n");
        if !self.view.creation.is_empty() || !opening.is_empty() {
            target.push("  if (rf & 1) {\n");
            if self.view.is_restored {
                target
                    .push(INDENT)
                    .push("const view = ")
                    .push(&self.instructions.prefix)
                    .push("getCurrentView();\n");
            }
            target.append(opening).append(&self.view.creation).push("  }\n");
        }
        if !self.function.body.is_empty() {
            self.function.reads.sort_unstable();
            let function = &self.function;
            let scope = Scope::of_update(
                self.template,
                &self.instructions.prefix,
                &function.reads,
                &function.let_contexts,
            );
            function.temporaries.declare(target.push("  if (rf & 2) {\n"));
            scope.declare(target);
            function.fill(&function.body, &scope, target);
            target.push("  }\n");
        }
        target.push("}");
    }

    /// Writes a new function: first its statements, then what it returns.
    pub(crate) fn callback(
        &mut self,
        kind: FunctionKind,
        write_statements: impl FnOnce(&mut Self),
        write_result: impl FnOnce(&mut Self),
    ) -> Callback {
        let (body, result) = (self.draft(), self.draft());
        let outer = mem::replace(&mut self.function, Function::new(kind, body));
        write_statements(self);
        let statements = mem::replace(&mut self.function.body, result);
        write_result(self);
        self.function.temporaries.end_statement();
        Callback { function: mem::replace(&mut self.function, outer), statements }
    }

    /// A function that runs an action, or evaluates an expression, and returns the last value.
    pub(crate) fn callback_of(&mut self, kind: FunctionKind, body: ExprId) -> Callback {
        let template = self.template;
        let (&last, others) = match &template[body] {
            Expr::Chain(statements) => statements.split_last().unwrap_or((&body, &[])),
            _ => (&body, &[][..]),
        };
        let write = |emitter: &mut Self, expr| {
            emitter.function.body.map(&emitter.instructions, template.exprs.range(expr));
            emitter.expression(expr, Precedence::Assignment);
        };
        let write_statements = |emitter: &mut Self| {
            for &statement in others {
                emitter.push(INDENT);
                write(emitter, statement);
                emitter.push(";\n");
                emitter.function.temporaries.end_statement();
            }
        };
        self.callback(kind, write_statements, |emitter| write(emitter, last))
    }

    /// Writes the body of a callback in braces. Returns whether it restores the local `view`.
    pub(crate) fn write_callback(&mut self, callback: Callback, target: &mut Draft) -> bool {
        let Callback { mut function, statements } = callback;
        function.reads.sort_unstable();
        let restores = self.restores_view(&function, &statements);
        let prefix = &self.instructions.prefix;
        let scope = Scope::of_callback(self.template, prefix, &function.reads);
        function.temporaries.declare(target.push("{\n"));
        if restores {
            scope.declare(target);
        }
        function.fill(&statements, &scope, target);
        target.push(INDENT).push("return ");
        if restores {
            target.push(prefix).push("resetView(");
        }
        function.fill(&function.body, &scope, target);
        target.push(if restores { ");\n" } else { ";\n" }).push(INDENT).push("}");
        self.recycle(statements);
        self.recycle(function.body);
        restores
    }

    fn restores_view(&self, function: &Function, statements: &Draft) -> bool {
        let has_locals =
            self.view.id != ViewId::ROOT || !self.template.root().declarations.is_empty();
        let is_trivial =
            function.reads.is_empty() && statements.is_empty() && function.temporaries.is_empty();
        has_locals
            && !matches!(function.kind, FunctionKind::Track(_))
            && !(is_trivial && self.options.capabilities.skips_needless_view_restore())
    }
}
