//! The shape of a file's templates, which needs no types: symbols, folds and paired tags.

use std::path::Path;

use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_dom::{Dom, NodeId, NodeKind};
use ngcast_files::Ranges;
use ngcast_snapshot::PlacedTemplate;

use crate::{Workspace, error::Result, location::text_at};

/// An element, a block or a variable, with those within it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Symbol {
    pub name: String,
    pub kind: SymbolKind,
    pub range: TextRange,
    pub name_range: TextRange,
    pub children: Vec<Symbol>,
}

/// The kinds of [`Symbol`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum SymbolKind {
    Element,
    Block,
    Variable,
}

impl Workspace {
    /// The outline of the templates in a file.
    pub fn symbols(&mut self, path: &Path) -> Result<Vec<Symbol>> {
        let templates = self.markup_in(path)?;
        Ok(templates.iter().flat_map(|it| symbols_of(it, it.model.dom.roots())).collect())
    }

    /// The ranges that can be folded: what an element or a block holds, and comments.
    pub fn folds(&mut self, path: &Path) -> Result<Vec<TextRange>> {
        let mut folds = Vec::new();
        for template in self.markup_in(path)? {
            let dom = &template.model.dom;
            for id in dom.ids() {
                let range = dom[id].range;
                let end = match &dom[id].kind {
                    NodeKind::Element(element) => {
                        element.end_tag.map_or(range.end(), |it| it.start())
                    }
                    NodeKind::Block(block) if !block.end.is_empty() => block.end.start(),
                    NodeKind::Comment | NodeKind::Icu(_) => range.end(),
                    _ => continue,
                };
                folds.push(template.placement.range(TextRange::new(range.start(), end)));
            }
        }
        Ok(folds)
    }

    /// The names in the start and the end tag of an element, if an offset is in one of them.
    pub fn linked_tags(&mut self, path: &Path, at: TextSize) -> Result<Vec<TextRange>> {
        let template = self.context(path)?.snapshot.template_at(path, at);
        let names = template.map(|(it, _)| tag_names_at(&it, at)).unwrap_or_default();
        Ok(if names.len() > 1 { names } else { Vec::new() })
    }

    /// One template for each stretch of markup that is written out in a file.
    fn markup_in(&mut self, path: &Path) -> Result<Vec<PlacedTemplate<'_>>> {
        let mut templates = self.context(path)?.snapshot.templates_in(path);
        templates.retain(|it| !it.is_host && !matches!(it.placement.ranges, Ranges::Collapsed(_)));
        templates.dedup_by(|left, right| left.placement.ranges == right.placement.ranges);
        Ok(templates)
    }
}

/// The names of the element that has one at an offset. All offsets are the file's.
pub(crate) fn tag_names_at(template: &PlacedTemplate<'_>, at: TextSize) -> Vec<TextRange> {
    let dom = &template.model.dom;
    for element in dom.ids().filter_map(|id| dom.element(id)) {
        let names = ngcast_typecheck::tag_names(element).map(|it| template.placement.range(it));
        let names: Vec<_> = names.collect();
        if names.iter().any(|name| name.contains_inclusive(at)) {
            return names;
        }
    }
    Vec::new()
}

fn symbols_of(template: &PlacedTemplate<'_>, nodes: &[NodeId]) -> Vec<Symbol> {
    let dom = &template.model.dom;
    let symbol = |name, kind, range: TextRange, name_range, children| Symbol {
        name,
        kind,
        range: template.placement.range(range.cover(name_range)),
        name_range: template.placement.range(name_range),
        children,
    };
    let mut found = Vec::new();
    for &id in nodes {
        let (name, kind, name_range, head) = match &dom[id].kind {
            NodeKind::Element(it) => {
                (it.name.to_string(), SymbolKind::Element, it.name_range, it.start_tag)
            }
            NodeKind::Block(it) => {
                (block_head(dom, it.start), SymbolKind::Block, it.name_range, it.start)
            }
            NodeKind::Let(it) => {
                (it.name.to_string(), SymbolKind::Variable, it.name_range, TextRange::default())
            }
            _ => continue,
        };
        let mut children = Vec::new();
        for variable in &template.model.variables {
            if !variable.is_implicit() && head.contains_range(variable.name_range) {
                let (name, range) = (variable.name.to_string(), variable.name_range);
                children.push(symbol(name, SymbolKind::Variable, range, range, Vec::new()));
            }
        }
        children.extend(symbols_of(template, dom.children(id)));
        children.retain(|it| !it.name.is_empty());
        found.push(symbol(name, kind, dom[id].range, name_range, children));
    }
    found.retain(|it| !it.name.is_empty());
    found
}

/// `@if (user)`, on one line.
fn block_head(dom: &Dom, head: TextRange) -> String {
    let words = text_at(dom.source(), head).trim_end_matches('{').split_whitespace();
    words.collect::<Vec<_>>().join(" ")
}
