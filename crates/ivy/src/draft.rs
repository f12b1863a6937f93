//! Code with holes for what a single walk cannot know yet. They are filled as the code is copied to
//! its place.

use std::ops::{Deref, DerefMut};

use ngcast_diagnostics::{SmolStr, TextRange};
use ngcast_proto_view::{NodeId, VariableId, ViewId};

use crate::{Code, scope::Read};

/// JavaScript parsers recurse once for each call in a chain.
const LONGEST_CHAIN: usize = 256;

/// Growing a buffer step by step to this size costs more than writing into it.
const USUAL_BYTES: usize = 1024;

/// What is not known where it has to be written.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Hole {
    /// A number that is [set](Draft::set) as soon as what follows it has been written.
    Number(u32),
    /// This far into the binding slots of pipes, which follow those of all instructions.
    PipeOffset(u32),
    /// This far into the binding slots of pure functions, which follow those of all pipes.
    PureOffset(u32),
    /// A temporary, whose variable depends on which others are alive.
    Temporary(u32),
    /// A local that gets no name if this is its only use.
    Read(Read),
    /// `const name = `, unless the function never reads that `@let`.
    Declaration(VariableId),
    /// What is known only when the whole template has been walked.
    Late(Late),
}

/// A hole that outlives its function.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Late {
    /// The slot of a reference or `@let`.
    Variable(VariableId),
    /// The slot of an element.
    Node(NodeId),
    /// The slot of a branch.
    View(ViewId),
    /// The place of an `<ng-content>` among the component's, by its place in the walk.
    Projection(u32),
    /// The same after a comma, or nothing if it is 0.
    ProjectionUnlessFirst(u32),
    /// The expression that gives a translation.
    Message(u32),
}

/// How many binding slots some code needs.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Vars {
    pub(crate) instructions: u32,
    pub(crate) pipes: u32,
    pub(crate) pure: u32,
}

impl Vars {
    pub(crate) fn total(self) -> u32 {
        self.instructions + self.pipes + self.pure
    }
}

/// One argument of an instruction.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Argument<'a> {
    Null,
    Integer(i64),
    Number(f64),
    String(&'a str),
    JavaScript(&'a str),
    /// An instruction, by its name without `ɵɵ`.
    Core(&'a str),
    Late(Late),
}

impl From<u32> for Argument<'_> {
    fn from(value: u32) -> Self {
        Self::Integer(value.into())
    }
}

impl<'a> From<&'a str> for Argument<'a> {
    fn from(text: &'a str) -> Self {
        Self::String(text)
    }
}

impl<T: Into<Self>> From<Option<T>> for Argument<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// How instructions are written.
#[derive(Debug)]
pub(crate) struct Instructions {
    /// What stands before an instruction's name: `i0.ɵɵ`.
    pub(crate) prefix: SmolStr,
    /// The number under which mappings are recorded, if they are.
    pub(crate) source: Option<u32>,
}

/// Code with holes.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    code: Code,
    holes: Vec<(usize, Hole)>,
    pub(crate) vars: Vars,
    chain: Chain,
}

/// The last statement, if another call of its instruction may be added to it.
#[derive(Debug, Default)]
struct Chain {
    instruction: &'static str,
    calls: usize,
    end: usize,
}

/// What stands before a statement.
pub(crate) const INDENT: &str = "    ";

impl Draft {
    /// An empty draft with room for a usual function.
    pub(crate) fn roomy() -> Self {
        Self { code: Code::with_capacity(USUAL_BYTES), ..Self::default() }
    }

    /// Begins a statement that calls an instruction, up to its `(`.
    #[inline]
    pub(crate) fn call(
        &mut self,
        instructions: &Instructions,
        name: &'static str,
        range: TextRange,
    ) -> &mut Self {
        self.chain = Chain { instruction: name, calls: 1, end: 0 };
        self.push(INDENT);
        self.map(instructions, range).push(&instructions.prefix).push(name).push("(");
        self
    }

    /// The same for an instruction that returns itself, so that a run of calls names it once.
    #[inline]
    pub(crate) fn chain(
        &mut self,
        instructions: &Instructions,
        name: &'static str,
        range: TextRange,
    ) -> &mut Self {
        if self.chain.end != self.len()
            || self.chain.instruction != name
            || self.chain.calls == LONGEST_CHAIN
        {
            return self.call(instructions, name, range);
        }
        self.chain.calls += 1;
        self.code.truncate(self.chain.end - ";\n".len());
        self.map(instructions, range).push("(");
        self
    }

    /// Ends the name of an instruction by the `count` of its values, or by `V` if they go in an
    /// array, and writes `(`.
    pub(crate) fn arity(&mut self, count: usize, is_spread: bool) -> &mut Self {
        if is_spread { self.integer(count) } else { self.push("V") }.push("(");
        self
    }

    /// Ends the statement that `call` or `chain` began.
    #[inline]
    pub(crate) fn end(&mut self) {
        self.push(");\n");
        self.chain.end = self.len();
    }

    /// Writes the arguments, but for trailing nulls, and ends the statement.
    pub(crate) fn end_with(&mut self, instructions: &Instructions, arguments: &[Argument<'_>]) {
        let count = arguments
            .iter()
            .rposition(|argument| !matches!(argument, Argument::Null))
            .map_or(0, |at| at + 1);
        self.arguments(instructions, &arguments[..count]).end();
    }

    /// Writes the arguments.
    pub(crate) fn arguments(
        &mut self,
        instructions: &Instructions,
        arguments: &[Argument<'_>],
    ) -> &mut Self {
        for (index, &argument) in arguments.iter().enumerate() {
            if index > 0 {
                self.push(", ");
            }
            match argument {
                Argument::Null => self.push("null"),
                Argument::Integer(value) => self.integer(value),
                Argument::Number(value) => self.number(value),
                Argument::String(text) => self.string(text),
                Argument::JavaScript(javascript) => self.push(javascript),
                Argument::Core(name) => self.push(&instructions.prefix).push(name),
                Argument::Late(late) => self.hole(Hole::Late(late)),
            };
        }
        self
    }

    /// Records where what follows comes from, if mappings are wanted.
    #[inline]
    pub(crate) fn map(&mut self, instructions: &Instructions, range: TextRange) -> &mut Self {
        if let Some(source) = instructions.source {
            self.code.map(source, range);
        }
        self
    }

    /// Leaves a hole.
    #[inline]
    pub(crate) fn hole(&mut self, hole: Hole) -> &mut Self {
        self.holes.push((self.code.len(), hole));
        self
    }

    /// Leaves a hole whose kind and value are [set](Self::set) later.
    pub(crate) fn reserve(&mut self) -> usize {
        self.hole(Hole::Number(0));
        self.holes.len() - 1
    }

    pub(crate) fn set(&mut self, reserved: usize, hole: Hole) {
        self.holes[reserved].1 = hole;
    }

    /// About how long it is once its holes are filled, with some to spare for what follows it.
    pub(crate) fn filled_length(&self) -> usize {
        const BYTES_PER_HOLE: usize = 12;
        self.len() + BYTES_PER_HOLE * self.holes.len() + USUAL_BYTES
    }

    /// The text, if it has no holes.
    pub(crate) fn finished(&self) -> Option<&str> {
        self.holes.is_empty().then(|| self.as_str())
    }

    /// Appends code of the same function, whose binding slots follow those that are here.
    pub(crate) fn append(&mut self, other: &Self) -> &mut Self {
        let before = self.vars;
        other.copy_to(self, |target, hole| {
            target.hole(match hole {
                Hole::PipeOffset(offset) => Hole::PipeOffset(before.pipes + offset),
                Hole::PureOffset(offset) => Hole::PureOffset(before.pure + offset),
                other => other,
            });
        });
        self.vars.instructions += other.vars.instructions;
        self.vars.pipes += other.vars.pipes;
        self.vars.pure += other.vars.pure;
        self
    }

    /// Appends code that has neither binding slots nor mappings, without its first `skipped` bytes.
    pub(crate) fn append_after(&mut self, other: &Self, skipped: usize) {
        other.copy_from(skipped, self, |target, hole| _ = target.hole(hole));
    }

    /// Appends the code to `target`, leaving each hole to `fill`.
    pub(crate) fn copy_to<T: AsMut<Code>>(&self, target: &mut T, fill: impl FnMut(&mut T, Hole)) {
        self.copy_from(0, target, fill);
    }

    fn copy_from<T: AsMut<Code>>(
        &self,
        mut copied: usize,
        target: &mut T,
        mut fill: impl FnMut(&mut T, Hole),
    ) {
        let mut mappings = self.code.mappings();
        for &(at, hole) in &self.holes {
            target.as_mut().append_part(&self.code, copied..at, &mut mappings);
            fill(target, hole);
            copied = at;
        }
        target.as_mut().append_part(&self.code, copied..self.len(), &mut mappings);
    }

    /// Empties it and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.code.truncate(0);
        self.holes.clear();
        self.vars = Vars::default();
        self.chain = Chain::default();
    }
}

impl Deref for Draft {
    type Target = Code;

    #[inline]
    fn deref(&self) -> &Code {
        &self.code
    }
}

impl DerefMut for Draft {
    #[inline]
    fn deref_mut(&mut self) -> &mut Code {
        &mut self.code
    }
}

impl AsMut<Code> for Draft {
    #[inline]
    fn as_mut(&mut self) -> &mut Code {
        &mut self.code
    }
}
