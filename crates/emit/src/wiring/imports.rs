//! Who imports whom among the sources, generated imports included.

use ngcast_ts_program::{namespace::Namespace, syntax::ModuleId};
use rustc_hash::{FxHashMap, FxHashSet};

/// The edges run backwards, since few files lead to a component and many follow from it.
pub(super) struct ImportGraph {
    importers: FxHashMap<ModuleId, Vec<ModuleId>>,
    /// The place of each file in the program, where it comes after those that it imports unless they form a cycle.
    places: FxHashMap<ModuleId, usize>,
    /// For each place, whether any file before it imports one at or after it.
    is_crossed: Vec<bool>,
}

impl ImportGraph {
    pub(super) fn new(namespace: &Namespace, program: &[ModuleId]) -> Self {
        let mut graph = Self {
            importers: FxHashMap::default(),
            places: program.iter().copied().zip(0..).collect(),
            is_crossed: vec![false; program.len()],
        };
        for module in program.iter().map(|&id| namespace.module(id)).filter(|it| !it.is_ambient) {
            for imported in namespace.static_imports(module) {
                graph.add(module.id, &[imported]);
            }
        }
        graph
    }

    pub(super) fn add(&mut self, importer: ModuleId, imported: &[ModuleId]) {
        for &file in imported {
            self.importers.entry(file).or_default().push(importer);
            if let (Some(&from), Some(&to)) = (self.places.get(&importer), self.places.get(&file))
                && from < to
            {
                self.is_crossed[from + 1..=to].fill(true);
            }
        }
    }

    /// Whether one of `imported` already leads to `importer`.
    pub(super) fn would_cycle(&self, importer: ModuleId, imported: &[ModuleId]) -> bool {
        // Most components need no search: all that they import comes earlier, and nothing there leads forward.
        if let Some(&own) = self.places.get(&importer)
            && !self.is_crossed[own]
            && imported.iter().all(|file| self.places.get(file).is_none_or(|&place| place < own))
        {
            return false;
        }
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
