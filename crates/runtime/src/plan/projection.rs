//! Which `<ng-content>` of a component takes each child of its element.

use ngcast_proto_view::{ContentSelector, ElementKind, NodeId, SlotMatcher, Template};
use rustc_hash::FxHashMap;

/// The `<ng-content>`s of a template, numbered view by view.
pub(crate) struct ContentSlots {
    by_node: FxHashMap<NodeId, usize>,
    selectors: Vec<ContentSelector>,
    matcher: SlotMatcher,
    /// The last one without a selector.
    wildcard: Option<usize>,
}

impl ContentSlots {
    pub(crate) fn of(template: &Template) -> Self {
        let slots = template.content_slots();
        let selectors: Vec<_> = slots.iter().map(|&(_, selector)| selector.clone()).collect();
        Self {
            by_node: slots.iter().enumerate().map(|(slot, &(node, _))| (node, slot)).collect(),
            matcher: SlotMatcher::new(&selectors, template.dialect.match_mode),
            wildcard: selectors.iter().rposition(ContentSelector::is_wildcard),
            selectors,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.selectors.len()
    }

    pub(super) fn of_node(&self, content: NodeId) -> Option<usize> {
        self.by_node.get(&content).copied()
    }

    /// The slot for a child in the host's template; `None` stands for one that is no element.
    pub(super) fn taking(&self, template: &Template, child: Option<NodeId>) -> Option<usize> {
        child.and_then(|child| self.selecting(template, child)).or(self.wildcard)
    }

    fn selecting(&self, template: &Template, mut child: NodeId) -> Option<usize> {
        let mut element = template.element(child)?;
        // `<h1 *ngIf>` is projected as its `<h1>` would be.
        if element.kind == ElementKind::ImpliedTemplate {
            child = *template[element.nested_view?].children.first()?;
            element = template.element(child)?;
        }
        match &element.project_as {
            Some(alias) => self.selectors.iter().position(|slot| slot.list().contains(alias)),
            None => self.matcher.selecting(template, child),
        }
    }
}
