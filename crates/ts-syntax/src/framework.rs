//! What a framework needs of a file, beyond what TypeScript's own rules need.

use ngcast_diagnostics::Diagnostic;
use oxc_ast::ast::Program;

use crate::Module;

/// Most of a file is dropped once it is parsed. This says what else to keep, and to look at first.
#[derive(Clone, Copy)]
pub struct Framework {
    /// A class in a `.d.ts` file keeps its instance members only if one of its members has such a
    /// name.
    pub class_marks: &'static [&'static str],
    /// Whether the signature of the instance method with this name is kept.
    pub reads_method: fn(&str) -> bool,
    /// Finds faults in the whole tree of a file, method bodies included.
    pub check: fn(&Module, &Program) -> Vec<Diagnostic>,
}

impl Framework {
    /// Plain TypeScript.
    pub const NONE: Self =
        Self { class_marks: &[], reads_method: |_| false, check: |_, _| Vec::new() };
}

impl Default for Framework {
    fn default() -> Self {
        Self::NONE
    }
}
