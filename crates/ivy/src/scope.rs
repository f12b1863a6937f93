//! The locals through which a function reaches template variables and the contexts of the views
//! around it.
//!
//! Reads are recorded while the body is written, so the function declares just what it reads.

use ngcast_proto_view::{Template, VariableId, VariableKind};

use crate::{
    Code,
    draft::{Draft, Hole, INDENT, Late},
};

/// One use of a local.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Read {
    /// How many views up the local's value is found.
    pub(crate) level: u32,
    pub(crate) local: Local,
}

/// The locals of one view, in the order in which they are declared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Local {
    Context,
    /// A `let-` variable, the alias of `@if` or the item of `@for`.
    Field(VariableId),
    /// `$index` under that name.
    Index,
    /// `$index` for its aliases, and for `$first` and kin.
    DerivedIndex,
    Count,
    DerivedCount,
    /// The state of the `@boundary` in this slot.
    Boundary(u32),
    Reference(VariableId),
    Let(VariableId),
}

impl Local {
    fn is_in_context(self) -> bool {
        matches!(
            self,
            Self::Field(_) | Self::Index | Self::DerivedIndex | Self::Count | Self::DerivedCount
        )
    }
}

impl Read {
    pub(crate) fn write_name(self, template: &Template, code: &mut Code) {
        match self.local {
            Local::Context => code.push("ctx_").integer(self.level),
            Local::Index => code.push("$index_").integer(self.level),
            Local::DerivedIndex => code.push("index_").integer(self.level),
            Local::Count => code.push("$count_").integer(self.level),
            Local::DerivedCount => code.push("count_").integer(self.level),
            Local::Boundary(slot) => code.push("boundary_").integer(slot),
            Local::Field(variable) | Local::Reference(variable) | Local::Let(variable) => {
                code.push(&template[variable].name).push("_r").integer(variable.index())
            }
        };
    }
}

/// Whether a local of a generated function could hide the variable that this expression starts
/// with.
pub(crate) fn may_be_shadowed(expression: &str) -> bool {
    let name = expression.split(['.', '[', '(']).next().unwrap_or(expression);
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let numbered = ["ctx_", "index_", "$index_", "count_", "$count_", "boundary_", "tmp_", "i18n_"];
    matches!(name, "rf" | "ctx" | "view" | "$event" | "$index" | "$item")
        || (stem.len() < name.len()
            && (numbered.contains(&stem) || stem.ends_with("_r") || stem.ends_with("_p")))
}

/// The declarations of one finished function.
pub(crate) struct Scope<'a> {
    template: &'a Template,
    /// What stands before an instruction's name.
    prefix: &'a str,
    /// Sorted, with one entry for each use.
    reads: &'a [Read],
    /// Whether the function runs outside change detection, so that its own view has to be restored.
    is_callback: bool,
    /// The contexts from this level up have no local.
    first_inlined_level: u32,
}

impl<'a> Scope<'a> {
    /// The scope of a view's update block. `let_contexts` are the reads of a context in the value
    /// of a `@let`.
    pub(crate) fn of_update(
        template: &'a Template,
        prefix: &'a str,
        reads: &'a [Read],
        let_contexts: &[(u32, VariableId)],
    ) -> Self {
        let mut scope =
            Self { template, prefix, reads, is_callback: false, first_inlined_level: u32::MAX };
        // A declaration may fetch a context that nothing else needs, if the outer ones are fetched
        // after it.
        let mut earlier = let_contexts;
        for level in reads.chunk_by(|a, b| a.level == b.level).rev() {
            let &[Read { level, local: Local::Context }] = level else { break };
            let Some(at) = earlier.iter().position(|&(read, _)| read == level) else { break };
            let is_adjacent =
                scope.first_inlined_level == u32::MAX || scope.first_inlined_level == level + 1;
            if !is_adjacent || !scope.reads_let(earlier[at].1) {
                break;
            }
            scope.first_inlined_level = level;
            earlier = &earlier[..at];
        }
        scope
    }

    /// The scope of a listener or an arrow function.
    pub(crate) fn of_callback(template: &'a Template, prefix: &'a str, reads: &'a [Read]) -> Self {
        Self { template, prefix, reads, is_callback: true, first_inlined_level: u32::MAX }
    }

    fn uses(&self, read: Read) -> usize {
        self.reads.partition_point(|&other| other <= read)
            - self.reads.partition_point(|&other| other < read)
    }

    pub(crate) fn reads_let(&self, variable: VariableId) -> bool {
        self.uses(Read { level: 0, local: Local::Let(variable) }) > 0
    }

    /// Whether a local's value stands in the place of its only use.
    fn is_inlined(&self, read: Read) -> bool {
        match read.local {
            Local::Context => read.level >= self.first_inlined_level,
            Local::Boundary(_) => self.uses(read) == 1,
            Local::Field(variable) if read.level == 0 && !self.is_callback => {
                self.template[variable].kind == VariableKind::Alias && self.uses(read) == 1
            }
            _ => false,
        }
    }

    /// Fills a [`Hole::Read`].
    pub(crate) fn write_read(&self, read: Read, code: &mut Draft) {
        if !self.is_inlined(read) {
            return read.write_name(self.template, code);
        }
        match read.local {
            Local::Context => self.fetch_context(read.level, code),
            _ => self.write_value(read, code, |code| _ = code.push("ctx")),
        }
    }

    /// Writes the declarations that stand before the body.
    pub(crate) fn declare(&self, code: &mut Draft) {
        if self.is_callback && self.reads.first().is_none_or(|first| first.level > 0) {
            self.declare_level(0, &[], code);
        }
        for reads in self.reads.chunk_by(|a, b| a.level == b.level) {
            if reads[0].level < self.first_inlined_level {
                self.declare_level(reads[0].level, reads, code);
            }
        }
    }

    fn declare_level(&self, level: u32, reads: &[Read], code: &mut Draft) {
        let context = Read { level, local: Local::Context };
        let distinct = || reads.chunk_by(|a, b| a == b).map(|same| same[0]);
        let fields = distinct().filter(|read| read.local.is_in_context()).count();
        let is_parameter = level == 0 && !self.is_callback;
        let is_named = !is_parameter && (fields > 1 || reads.first() == Some(&context));
        if is_named || (fields == 0 && !is_parameter) {
            code.push(INDENT);
            if is_named {
                self.begin_declaration(context, code);
            }
            self.fetch_context(level, code);
            code.push(";\n");
        }
        // The update block declares its own view's `@let`s where they stand.
        let is_declared_here = |read: &Read| match read.local {
            Local::Context => false,
            Local::Let(_) => !is_parameter,
            _ => !self.is_inlined(*read),
        };
        for read in distinct().filter(is_declared_here) {
            code.push(INDENT);
            self.begin_declaration(read, code);
            self.write_value(read, code, |code| match (is_parameter, is_named) {
                (true, _) => _ = code.push("ctx"),
                (_, true) => context.write_name(self.template, code),
                _ => self.fetch_context(level, code),
            });
            code.push(";\n");
        }
    }

    pub(crate) fn begin_declaration(&self, read: Read, code: &mut Code) {
        read.write_name(self.template, code.push("const "));
        code.push(" = ");
    }

    /// Writes the call that steps to a level from the last one at which anything is read.
    fn fetch_context(&self, level: u32, code: &mut Code) {
        let below = &self.reads[..self.reads.partition_point(|read| read.level < level)];
        code.push(self.prefix);
        match level - below.last().map_or(0, |read| read.level) {
            0 => code.push("restoreView(view)"),
            1 => code.push("nextContext()"),
            steps => code.push("nextContext(").integer(steps).push(")"),
        };
    }

    fn write_value(&self, read: Read, code: &mut Draft, write_context: impl FnOnce(&mut Draft)) {
        let (instruction, slot) = match read.local {
            Local::Boundary(slot) => {
                code.push(self.prefix).push("getBoundary(").integer(slot).push(")");
                return;
            }
            Local::Reference(variable) => ("reference(", variable),
            Local::Let(variable) => ("readContextLet(", variable),
            local => {
                write_context(code);
                return self.context_key(local).into_iter().for_each(|key| _ = code.member(key));
            }
        };
        code.push(self.prefix).push(instruction);
        code.hole(Hole::Late(Late::Variable(slot))).push(")");
    }

    /// The member of the context that a local holds; none if it holds the context itself.
    fn context_key(&self, local: Local) -> Option<&'a str> {
        match local {
            Local::Index | Local::DerivedIndex => Some("$index"),
            Local::Count | Local::DerivedCount => Some("$count"),
            Local::Field(variable) => match &self.template[variable] {
                variable if variable.kind == VariableKind::Alias => None,
                variable
                    if variable.kind == VariableKind::Context && !variable.value.is_empty() =>
                {
                    Some(&variable.value)
                }
                _ => Some("$implicit"),
            },
            _ => None,
        }
    }
}
