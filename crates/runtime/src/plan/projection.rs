//! Which `<ng-content>` of a component takes each child of its element.

use ngcast_proto_view::{BindingTarget, ElementKind, NodeId, NodeKind, Template};
use ngcast_selector::{Candidate, CssSelector, SelectorMatcher};
use rustc_hash::FxHashMap;

/// The `<ng-content>`s of a template, numbered view by view.
pub(crate) struct ContentSlots {
    by_node: FxHashMap<NodeId, usize>,
    selectors: Vec<Vec<CssSelector>>,
    matcher: SelectorMatcher,
    /// The last one without a selector.
    wildcard: Option<usize>,
}

impl ContentSlots {
    pub(crate) fn of(template: &Template) -> Self {
        let mut found: Vec<_> = (template.nodes.iter().enumerate())
            .filter_map(|(index, node)| match &node.kind {
                NodeKind::Element(element) => match &element.kind {
                    ElementKind::Content { selector } => {
                        Some((node.view, node.range.start(), index, selector))
                    }
                    _ => None,
                },
                _ => None,
            })
            .collect();
        found.sort();
        let matcher = SelectorMatcher::new(template.dialect.match_mode);
        let mut slots =
            Self { by_node: FxHashMap::default(), selectors: Vec::new(), matcher, wildcard: None };
        for (slot, (_, _, node, selector)) in found.into_iter().enumerate() {
            slots.by_node.insert(NodeId::from_index(node), slot);
            let selectors = if selector == "*" {
                Vec::new()
            } else {
                CssSelector::parse_list(selector).unwrap_or_default()
            };
            slots.wildcard = (selector == "*").then_some(slot).or(slots.wildcard);
            slots.matcher.add(&selectors, slot as u32);
            slots.selectors.push(selectors);
        }
        slots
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
        if element.kind == ElementKind::ImpliedTemplate {
            child = *template[element.nested_view?].children.first()?;
            element = template.element(child)?;
        }
        if let Some(alias) =
            element.attributes.iter().find(|attribute| attribute.name == "ngProjectAs")
        {
            let alias = CssSelector::parse_list(&alias.value).ok()?;
            return self
                .selectors
                .iter()
                .position(|list| alias.first().is_some_and(|alias| list.contains(alias)));
        }
        let mut candidate = Candidate::new(template.tag(Some(child)));
        let bindings =
            template.binder_of(child).into_iter().flat_map(|binder| &binder.property_bindings);
        for binding in bindings
            .filter(|it| matches!(it.target, BindingTarget::Property | BindingTarget::TwoWay))
        {
            candidate.add_attribute(&binding.name, "");
        }
        element
            .attributes
            .iter()
            .for_each(|attribute| candidate.add_attribute(&attribute.name, &attribute.value));
        let mut found = Vec::new();
        self.matcher.matches(&candidate, &mut found);
        found.into_iter().min().map(|slot| slot as usize)
    }
}
