//! What names mean, and the members of enums, for the TypeScript around the definitions.

use ngcast_diagnostics::TextSize;
use rustc_hash::FxHashMap;

use super::{Evaluator, Reach, Value};
use crate::{namespace::Symbol, syntax::Enum};

impl<'p> Evaluator<'p> {
    /// What `name` means at the offset `at`, the project's globals included.
    pub fn symbol(self, name: &str, at: TextSize) -> Option<Symbol<'p>> {
        match self.module.declaration(name, at) {
            Some(_) => self.namespace.symbol(self.module, name, at),
            None => self.globals.symbol(self.namespace, name),
        }
    }

    /// The value of each member of an enum that this file declares.
    pub fn enum_values(self, enumeration: &'p Enum) -> FxHashMap<&'p str, Value<'p>> {
        self.run(Reach::Constants)
            .enum_values(self.module, &enumeration.members)
            .into_iter()
            .collect()
    }
}
