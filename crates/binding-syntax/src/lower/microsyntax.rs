//! Microsyntax nodes to entries.

use ngcast_diagnostics::{SmolStr, TextRange};
use rowan::GreenNodeData;
use smol_str::SmolStrBuilder;

use super::Lowering;
use crate::{BoundValue, Entry, Grammar, Key, kind::SyntaxKind as K};

/// The keys and the expression of one entry.
#[derive(Default)]
struct Parts {
    keys: [Option<Key>; 2],
    value: Option<BoundValue>,
}

impl Lowering<'_, '_> {
    /// The entries under a root. `attribute` is the key of the first, where that is not in the
    /// text.
    pub(crate) fn entries(
        &mut self,
        root: &GreenNodeData,
        mut attribute: Option<Key>,
        grammar: Grammar,
    ) -> Vec<Entry> {
        let prefix = match &attribute {
            Some(key) if grammar == Grammar::Angular => Some(key.name.clone()),
            _ => None,
        };
        let mut entries = Vec::new();
        for (node, kind, start) in child_nodes(root, 0).filter(|&(_, kind, _)| kind != K::Error) {
            let range =
                self.reporter.text.source_range(start, start + usize::from(node.text_len()));
            let Parts { keys: [first, second], value } = self.parts(node, start);
            // In `*ngFor="let x of xs as all; index as i"` the entries are: the bare `ngFor`,
            // `let x`, `of xs as all`, and `index as i`.
            let (key, alias) = match (kind, attribute.take(), first) {
                (K::BindEntry, Some(attribute), alias) => (attribute, alias),
                (K::BindEntry, None, Some(key)) => (prefixed(prefix.as_deref(), key), second),
                (K::LetEntry, _, Some(name)) => {
                    entries.push(Entry::Variable { name, value: second, range });
                    continue;
                }
                (_, _, value) => {
                    entries.extend(second.map(|name| Entry::Variable { name, value, range }));
                    continue;
                }
            };
            let range = key.range.cover(range);
            let alias = alias.map(|name| Entry::Variable { name, value: Some(key.clone()), range });
            let end =
                value.as_ref().map_or(key.range.end(), |value| self.exprs.range(value.expr).end());
            entries.push(Entry::Binding {
                range: TextRange::new(range.start(), end.max(range.start())),
                key,
                value,
            });
            entries.extend(alias);
        }
        entries
    }

    fn parts(&mut self, entry: &GreenNodeData, start: usize) -> Parts {
        let text = self.reporter.text;
        let mut parts = Parts::default();
        for (node, kind, start) in child_nodes(entry, start) {
            let end = start + usize::from(node.text_len());
            if kind == K::Key {
                let slot = usize::from(parts.keys[0].is_some());
                parts.keys[slot] =
                    Some(Key { name: self.key(node, start), range: text.source_range(start, end) });
            } else {
                self.node(node, kind, start..end);
                parts.value = self
                    .stacks
                    .ids
                    .pop()
                    .map(|expr| BoundValue { expr, text: text.text()[start..end].into() });
            }
        }
        parts
    }

    fn key(&mut self, node: &GreenNodeData, start: usize) -> SmolStr {
        self.children(node, start);
        let mut name = SmolStrBuilder::new();
        for index in 0..self.stacks.tokens.len() {
            name.push_str(&self.word_or_string(self.stacks.tokens[index]));
        }
        self.stacks.tokens.clear();
        name.finish()
    }
}

fn child_nodes(
    parent: &GreenNodeData,
    mut end: usize,
) -> impl Iterator<Item = (&GreenNodeData, K, usize)> {
    parent.children().filter_map(move |child| {
        let start = end;
        end += usize::from(child.text_len());
        child.into_node().map(|node| (node, K::from_raw(node.kind()), start))
    })
}

/// `of` after `ngFor` is `ngForOf`.
fn prefixed(prefix: Option<&str>, key: Key) -> Key {
    let Some(prefix) = prefix else { return key };
    let mut letters = key.name.chars();
    let initial = letters.next().into_iter().flat_map(char::to_uppercase);
    Key { name: prefix.chars().chain(initial).chain(letters).collect(), range: key.range }
}
