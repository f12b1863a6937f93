//! Content projection: what each `<ng-content>` selects, and which one takes an element.

use std::sync::Arc;

use ngcast_diagnostics::SmolStr;
use ngcast_selector::{Candidate, CssSelector, MatchMode, SelectorError, SelectorMatcher};

use crate::{ElementKind, NodeId, NodeKind, Template};

/// The `select` of an `<ng-content>`, as written and as parsed. The default is `*`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ContentSelector(Option<Arc<(SmolStr, Vec<CssSelector>)>>);

impl ContentSelector {
    /// Reads a `select`, or an entry of a library's `ngContentSelectors`.
    pub fn parse(text: &str) -> Result<Self, SelectorError> {
        if matches!(text, "" | "*") {
            return Ok(Self(None));
        }
        Ok(Self(Some(Arc::new((text.into(), CssSelector::parse_list(text)?)))))
    }

    /// Whether it is `*`, which takes whatever no other selects.
    pub fn is_wildcard(&self) -> bool {
        self.0.is_none()
    }

    /// As it is written.
    pub fn text(&self) -> &str {
        self.0.as_ref().map_or("*", |selector| &selector.0)
    }

    /// Its alternatives. `*` has none.
    pub fn list(&self) -> &[CssSelector] {
        self.0.as_ref().map_or(&[], |selector| &selector.1)
    }

    /// The first alternative, which is all that counts in `ngProjectAs`.
    pub fn first(&self) -> CssSelector {
        self.list().first().cloned().unwrap_or_default()
    }
}

/// Finds the slot of a component that selects an element in its host's template.
#[derive(Debug)]
pub struct SlotMatcher(SelectorMatcher);

impl SlotMatcher {
    /// The slots are numbered in the order given.
    pub fn new<'s>(slots: impl IntoIterator<Item = &'s ContentSelector>, mode: MatchMode) -> Self {
        let mut matcher = SelectorMatcher::new(mode);
        for (index, selector) in (0..).zip(slots) {
            matcher.add(selector.list(), index);
        }
        Self(matcher)
    }

    /// The first slot, other than `*`, that selects the element by its tag, its attributes and the
    /// names of its bindings and listeners. `ngProjectAs` is the caller's to apply.
    pub fn selecting(&self, template: &Template, element: NodeId) -> Option<usize> {
        let mut candidate = Candidate::new(template.tag(Some(element)));
        if let Some(binder) = template.binder_of(element) {
            for binding in binder.property_bindings.iter().filter(|it| it.target.is_property()) {
                candidate.add_attribute(&binding.name, "");
            }
            for event in binder.event_bindings.iter().filter(|it| it.directive.is_none()) {
                candidate.add_attribute(&event.name, "");
            }
        }
        for attribute in &template.element(element)?.attributes {
            candidate.add_attribute(&attribute.name, &attribute.value);
        }
        let mut found = Vec::new();
        self.0.matches(&candidate, &mut found);
        found.into_iter().min().map(|slot| slot as usize)
    }
}

impl Template {
    /// Each `<ng-content>` with its selector, view by view.
    pub fn content_slots(&self) -> Vec<(NodeId, &ContentSelector)> {
        let mut slots = Vec::new();
        for (index, node) in self.nodes.iter().enumerate() {
            if let NodeKind::Element(element) = &node.kind
                && let ElementKind::Content { selector } = &element.kind
            {
                slots.push((NodeId::from_index(index), selector));
            }
        }
        slots.sort_by_key(|&(node, _)| (self[node].view, self[node].range.start()));
        slots
    }
}
