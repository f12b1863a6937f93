//! The members of a `const enum`, which TypeScript writes in place of their names.

use ngcast_diagnostics::TextSize;

use super::{Evaluator, Reach, Value};
use crate::{namespace::Symbol, syntax::Declaration};

impl<'p> Evaluator<'p> {
    /// What `name` means at the offset `at`, the project's globals included.
    pub(crate) fn symbol(self, name: &str, at: TextSize) -> Option<Symbol<'p>> {
        match self.module.declaration(name, at) {
            Some(_) => self.namespace.symbol(self.module, name, at),
            None => self.globals.symbol(self.namespace, name),
        }
    }

    /// Whether `name` is a `const enum`.
    pub(crate) fn is_const_enum(self, name: &str, at: TextSize) -> bool {
        self.symbol(name, at).is_some_and(is_const_enum)
    }

    /// The value of a dotted name written at `at`, if it is a member of a `const enum`.
    pub(crate) fn constant(self, path: &[&str], at: TextSize) -> Option<Value<'p>> {
        let [first, between @ .., member] = path else { return None };
        let holder =
            between.iter().try_fold(self.symbol(first, at)?, |outer, name| self.namespace.member(outer, name))?;
        let run = is_const_enum(holder).then(|| self.run(Reach::Constants))?;
        Some(run.access(&run.symbol(holder, None)?, member)?.plain().clone())
    }
}

fn is_const_enum(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Declared(_, _, Declaration::Enum(enumeration)) if enumeration.is_const)
}
