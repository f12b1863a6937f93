//! The names in sight, in one table, so that a look-up costs the same at any depth.

use ngcast_proto_view::Meaning;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Scope<'t> {
    visible: FxHashMap<&'t str, Meaning>,
    /// What each declaration hid.
    hidden: Vec<(&'t str, Meaning)>,
}

impl<'t> Scope<'t> {
    #[inline]
    pub(super) fn get(&self, name: &str) -> Meaning {
        self.visible.get(name).copied().unwrap_or_default()
    }

    pub(super) fn declare(&mut self, name: &'t str, meaning: Meaning) {
        self.hidden.push((name, self.visible.insert(name, meaning).unwrap_or_default()));
    }

    /// A point to [`unwind`](Self::unwind) to.
    pub(super) fn mark(&self) -> usize {
        self.hidden.len()
    }

    /// Takes back every declaration since `mark`.
    pub(super) fn unwind(&mut self, mark: usize) {
        self.visible.extend(self.hidden.drain(mark..).rev());
    }
}
