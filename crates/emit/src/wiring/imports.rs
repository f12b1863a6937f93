//! Who imports whom among the sources, generated imports included.

use ngcast_ts_program::{namespace::Namespace, syntax::ModuleId};
use rustc_hash::{FxHashMap, FxHashSet};

/// The edges run backwards, since few files lead to a component and many follow from it.
pub(super) struct ImportGraph {
    importers: FxHashMap<ModuleId, Vec<ModuleId>>,
}

impl ImportGraph {
    pub(super) fn new(namespace: &Namespace, program: &[ModuleId]) -> Self {
        let mut graph = Self { importers: FxHashMap::default() };
        for module in
            program.iter().map(|&id| namespace.module(id)).filter(|module| !module.is_ambient)
        {
            namespace.static_imports(module).for_each(|imported| graph.add(module.id, &[imported]));
        }
        graph
    }

    pub(super) fn add(&mut self, importer: ModuleId, imported: &[ModuleId]) {
        imported.iter().for_each(|&file| self.importers.entry(file).or_default().push(importer));
    }

    /// Whether one of `imported` already leads to `importer`.
    pub(super) fn would_cycle(&self, importer: ModuleId, imported: &[ModuleId]) -> bool {
        let mut reached = FxHashSet::from_iter([importer]);
        let mut pending = if imported.is_empty() { Vec::new() } else { vec![importer] };
        while let Some(file) = pending.pop() {
            pending.extend(
                self.importers
                    .get(&file)
                    .into_iter()
                    .flatten()
                    .filter(|&&file| reached.insert(file)),
            );
        }
        imported.iter().any(|file| reached.contains(file))
    }
}
