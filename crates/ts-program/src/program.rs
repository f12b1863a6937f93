//! The first pass: the files of the program, and the faults that show in each alone.

use std::path::PathBuf;

use ngcast_files::FileDiagnostic;
use rustc_hash::FxHashSet;

use crate::{
    namespace::{Globals, Namespace},
    syntax::ModuleId,
};

/// A diagnostic, and the source whose output it concerns. That need not be the file that it is in.
pub type Fault = (ModuleId, FileDiagnostic);

/// What the roots reach, without the declaration files of installed packages.
pub struct Program {
    /// In TypeScript's order: each after those that it names.
    pub files: Vec<ModuleId>,
    members: FxHashSet<ModuleId>,
    /// The names that they declare for everyone.
    pub globals: Globals,
    /// Syntax errors, and imports that lead nowhere.
    pub faults: Vec<Fault>,
}

impl Program {
    /// Reads the files in parallel, on rayon's current pool.
    pub fn load(namespace: &Namespace, roots: &[PathBuf]) -> Self {
        let files = namespace.reached_files(roots);
        let mut faults = Vec::new();
        for module in files.iter().map(|&id| namespace.module(id)).filter(|it| !it.is_ambient) {
            let found = module.diagnostics.iter().cloned().chain(namespace.missing_imports(module));
            faults.extend(found.map(|diagnostic| namespace.fault(module.id, diagnostic)));
        }
        let members = files.iter().copied().collect();
        Self { globals: Globals::new(&files), files, members, faults }
    }

    /// Whether `file` is one of its files.
    pub fn contains(&self, file: ModuleId) -> bool {
        self.members.contains(&file)
    }
}
