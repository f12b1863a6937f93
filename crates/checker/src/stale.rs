//! Which files TypeScript must look at again after a change.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::layer::Layer;

/// The files whose findings may be out of date.
#[derive(Clone)]
pub(crate) enum Stale {
    All,
    Files {
        paths: BTreeSet<PathBuf>,
        /// Whether a real file was edited, and not only type-check code.
        has_edits: bool,
    },
}

impl Stale {
    pub(crate) fn nothing() -> Self {
        Self::Files { paths: BTreeSet::new(), has_edits: false }
    }

    /// `private_edits` are the files whose edits no other file can notice.
    pub(crate) fn add(&mut self, change: &Change<'_>, private_edits: &FxHashSet<PathBuf>) {
        let Self::Files { paths, has_edits } = self else { return };
        match change.stale(private_edits) {
            Some(more) => {
                paths.extend(more.into_iter().map(PathBuf::from));
                *has_edits |= !change.edited.is_empty();
            }
            None => *self = Self::All,
        }
    }
}

/// How a layer differs from the one before it.
pub(crate) struct Change<'l> {
    /// The files whose text is new to TypeScript.
    pub(crate) rewritten: Vec<&'l Path>,
    /// Those of them whose real file was edited. The others differ only in type-check code, which
    /// nothing imports.
    pub(crate) edited: Vec<&'l Path>,
    old: &'l Layer,
    new: &'l Layer,
}

impl<'l> Change<'l> {
    pub(crate) fn between(old: &'l Layer, new: &'l Layer) -> Self {
        let mut change = Self { rewritten: Vec::new(), edited: Vec::new(), old, new };
        for (path, file) in new {
            let before = old.get(path);
            if before.is_none_or(|before| before.text != file.text) {
                change.rewritten.push(path);
                if before.is_some_and(|before| before.source_text() != file.source_text()) {
                    change.edited.push(path);
                }
            }
        }
        change
    }

    /// The files whose diagnostics may have changed. None if that may be any.
    fn stale(&self, private_edits: &FxHashSet<PathBuf>) -> Option<BTreeSet<&'l Path>> {
        let noticed = self.edited.iter().copied().filter(|path| !private_edits.contains(*path));
        let mut stale = self.with_users(noticed.collect());
        let is_global = |path: &&Path| {
            [self.old, self.new].iter().filter_map(|it| it.get(*path)).any(|it| it.is_global)
        };
        if stale.iter().any(is_global) {
            return None;
        }
        stale.extend(&self.rewritten);
        Some(stale)
    }

    /// These files, and all that reach one through imports or type-check code.
    fn with_users(&self, mut pending: Vec<&'l Path>) -> BTreeSet<&'l Path> {
        if pending.is_empty() {
            return BTreeSet::new();
        }
        let mut users = FxHashMap::<&Path, Vec<&Path>>::default();
        for (path, file) in self.new {
            file.used_files().for_each(|used| users.entry(used).or_default().push(path));
        }
        let mut found = BTreeSet::new();
        while let Some(path) = pending.pop() {
            found.insert(path);
            pending.extend(users.remove(path).into_iter().flatten());
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use ngcast_files::SourceFile;

    use super::*;
    use crate::layer::LayerFile;

    /// `main` imports `a`, which is in a cycle with `b`. `globals` imports `types`, and `other`
    /// stands alone.
    fn layer(edited: &str) -> Layer {
        let files = [
            ("main", "a"),
            ("a", "b"),
            ("b", "a"),
            ("globals", "types"),
            ("types", "none"),
            ("other", "none"),
        ];
        let file = |(name, import): (&str, &str)| {
            let source = SourceFile::new(name, if name == edited { "new" } else { "old" });
            let mut file = LayerFile::edited(&source, Vec::new());
            (file.imports, file.is_global) = (vec![import.into()], name == "globals");
            (name.into(), file)
        };
        files.into_iter().map(file).collect()
    }

    fn check(edited: &str, expected: Option<&[&str]>) {
        let (old, new) = (layer(""), layer(edited));
        let expected = expected.map(|names| names.iter().map(Path::new).collect());
        assert_eq!(Change::between(&old, &new).stale(&FxHashSet::default()), expected);
    }

    #[test]
    fn an_edit_reaches_only_the_importers() {
        check("", Some(&[]));
        check("main", Some(&["main"]));
        check("b", Some(&["a", "b", "main"]));
    }

    #[test]
    fn a_private_edit_reaches_no_other_file() {
        let (old, new) = (layer(""), layer("types"));
        let stale = Change::between(&old, &new).stale(&FxHashSet::from_iter(["types".into()]));
        assert_eq!(stale, Some([Path::new("types")].into()));
    }

    #[test]
    fn an_edit_that_reaches_a_global_declaration_reaches_all() {
        check("globals", None);
        check("types", None);
    }
}
