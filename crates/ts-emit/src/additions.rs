//! What the output has that the source does not: new names, and helper functions.

use memchr::memchr_iter;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::nodes::Nodes;

/// A function that is written into the file that needs it, so that the output needs no package.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Helper {
    Decorate,
    DecorateParam,
    DecorateMetadata,
    RewriteExtension,
}

impl Helper {
    /// Its usual name, and its definition after `function NAME`.
    fn parts(self) -> (&'static str, &'static str) {
        match self {
            Self::Decorate => (
                "decorate",
                "(decorators, target, key, descriptor) {
  if (arguments.length < 3) return decorators.reduceRight((made, decorate) => decorate?.(made) || made, target);
  const first = descriptor === null ? Object.getOwnPropertyDescriptor(target, key) : descriptor;
  const last = decorators.reduceRight((made, decorate) => decorate?.(target, key, made) || made, first);
  if (last) Object.defineProperty(target, key, last);
  return last;
}",
            ),
            Self::DecorateParam => (
                "decorateParam",
                "(index, decorate) { return (target, key) => { decorate(target, key, index); }; }",
            ),
            Self::DecorateMetadata => {
                ("decorateMetadata", "(key, value) { return Reflect.metadata?.(key, value); }")
            }
            Self::RewriteExtension => (
                "rewriteExtension",
                r#"(path) {
  if (typeof path !== "string" || !/^\.\.?\//.test(path) || /\.d(\.[^./]+\.ts|\.[cm]?ts)$/i.test(path)) return path;
  return path.replace(/\.(?:([cm]?)ts|tsx)$/i, (_, kind = "") => `.${kind.toLowerCase()}js`);
}"#,
            ),
        }
    }
}

pub(crate) struct Additions<'a> {
    nodes: Nodes<'a>,
    source: &'a str,
    /// The words that start with `_`, in the source or made since. Most files never ask.
    taken: Option<FxHashSet<&'a str>>,
    /// The last number that was tried after each base.
    numbers: FxHashMap<String, usize>,
    helpers: Vec<(Helper, &'a str)>,
}

impl<'a> Additions<'a> {
    pub(crate) fn new(nodes: Nodes<'a>, source: &'a str) -> Self {
        Self { nodes, source, taken: None, numbers: FxHashMap::default(), helpers: Vec::new() }
    }

    /// `_base`, or `_base2` and so on if the file has that word.
    pub(crate) fn name(&mut self, base: &str) -> &'a str {
        let taken = self.taken.get_or_insert_with(|| underscored_words(self.source));
        let number = self.numbers.entry(base.into()).or_default();
        loop {
            *number += 1;
            let name = if *number == 1 { format!("_{base}") } else { format!("_{base}{number}") };
            let name = self.nodes.text(&name);
            if taken.insert(name) {
                return name;
            }
        }
    }

    /// The name by which to call `helper`.
    pub(crate) fn helper(&mut self, helper: Helper) -> &'a str {
        if let Some(&(_, name)) = self.helpers.iter().find(|(known, _)| *known == helper) {
            return name;
        }
        let name = self.name(helper.parts().0);
        self.helpers.push((helper, name));
        name
    }

    pub(crate) fn helper_definitions(&self) -> String {
        let define =
            |&(helper, name): &(Helper, &'a str)| ["function ", name, helper.parts().1, "\n"];
        self.helpers.iter().flat_map(define).collect()
    }
}

fn underscored_words(source: &str) -> FxHashSet<&str> {
    let is_part = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
    let (mut words, mut end) = (FxHashSet::default(), 0);
    for start in memchr_iter(b'_', source.as_bytes()) {
        if start >= end {
            end = source[start..].find(|it| !is_part(it)).map_or(source.len(), |it| start + it);
            words.insert(&source[start..end]);
        }
    }
    words
}
