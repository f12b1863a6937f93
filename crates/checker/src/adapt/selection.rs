//! Which sources may need an addition. The project has parsed them all already, and the others are
//! spared a second parse.

use std::ffi::OsStr;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{config::Allowed, job::Source};

/// Whether a text has what some addition is about, whatever the other files hold.
pub(super) fn has_subject(text: &str, allowed: Allowed) -> bool {
    allowed.lacks_synthetic_defaults
        || text.contains("@ts-nocheck")
        || (allowed.lacks_interop && has_word_before(text, "*", |rest| rest.starts_with("as")))
        || text.contains("using")
        || ["class", "interface", "type"].iter().any(|it| has_word_before(text, it, is_generic))
}

/// `rest` is `Table<T> {` after `class`.
fn is_generic(rest: &str) -> bool {
    let after_name = rest.trim_start_matches(|it: char| it.is_alphanumeric() || "_$".contains(it));
    after_name.trim_start().starts_with('<')
}

fn has_word_before(text: &str, word: &str, is_wanted: impl Fn(&str) -> bool) -> bool {
    text.match_indices(word).any(|(at, _)| is_wanted(text[at + word.len()..].trim_start()))
}

/// The sources in a cycle of imports, and those on a way from one cycle to another. Types in
/// different files can only lead back to each other there.
pub(super) fn among_cycles(sources: &[Source]) -> FxHashSet<&OsStr> {
    // Every file sees the global ones. One node between them keeps the number of edges linear.
    let global_scope = OsStr::new("");
    let mut edges = Vec::new();
    for source in sources {
        let path = source.file.path().as_os_str();
        edges.extend(source.imports.iter().map(|imported| (path, imported.as_os_str())));
        edges.push((path, global_scope));
        if source.is_global {
            edges.push((global_scope, path));
        }
    }
    let reached_by_cycle = without_starts(edges.iter().copied());
    let reaching_cycle = without_starts(edges.iter().map(|&(from, to)| (to, from)));
    &reached_by_cycle & &reaching_cycle
}

/// The nodes that are left when those to which no edge leads are taken away, again and again.
fn without_starts<'p>(edges: impl Iterator<Item = (&'p OsStr, &'p OsStr)>) -> FxHashSet<&'p OsStr> {
    let mut targets = FxHashMap::<&OsStr, Vec<&OsStr>>::default();
    let mut incoming = FxHashMap::<&OsStr, usize>::default();
    for (from, to) in edges {
        targets.entry(from).or_default().push(to);
        *incoming.entry(to).or_default() += 1;
    }
    let mut starts: Vec<_> =
        targets.keys().copied().filter(|it| !incoming.contains_key(it)).collect();
    while let Some(start) = starts.pop() {
        for target in targets.remove(start).unwrap_or_default() {
            let count = incoming.entry(target).or_default();
            *count -= 1;
            if *count == 0 {
                incoming.remove(target);
                starts.push(target);
            }
        }
    }
    incoming.into_keys().collect()
}

#[cfg(test)]
mod tests {
    use ngcast_files::SourceFile;

    use super::*;

    #[test]
    fn a_plain_component_is_not_parsed() {
        let is_parsed = |text| has_subject(text, Allowed::default());
        assert!(!is_parsed("export class Cart { items = inject<Store<Item>>(Store) }"));
        assert!(is_parsed("class Cell <T> {}") && is_parsed("export default class<T> {}"));
        assert!(is_parsed("// @ts-nocheck") && is_parsed("using file = open()"));
    }

    #[test]
    fn only_a_cycle_is_left() {
        let source = |(name, import): (&str, &str)| Source {
            file: SourceFile::new(name, ""),
            imports: vec![import.into()],
            is_global: false,
        };
        let sources = [("main", "a"), ("a", "b"), ("b", "a"), ("other", "leaf")].map(source);
        assert_eq!(among_cycles(&sources), ["a", "b"].map(OsStr::new).into_iter().collect());
    }
}
