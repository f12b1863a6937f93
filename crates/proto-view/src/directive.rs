//! What the compiler is given: a component, and the directives in its scope.

use std::{ops::Index, sync::Arc};

use indexmap::IndexMap;
use ngcast_diagnostics::SmolStr;
use ngcast_selector::{CssSelector, SelectorError, SelectorMatcher};

use crate::{Dialect, DirectiveId, Ids, name_index::NameIndex};

/// A component, as far as its template is concerned: the directives that it may use. Cheap to clone
/// and share.
#[derive(Debug, Clone, Default)]
pub struct Component {
    scope: Option<Arc<Scope>>,
}

#[derive(Debug)]
struct Scope {
    entries: Vec<Entry>,
    matcher: SelectorMatcher,
}

#[derive(Debug)]
struct Entry {
    directive: Arc<Directive>,
    selectors: Vec<CssSelector>,
    inputs: NameIndex,
    outputs: NameIndex,
}

impl From<Arc<Directive>> for Entry {
    fn from(directive: Arc<Directive>) -> Self {
        let (selectors, inputs, outputs) = Default::default();
        Self { directive, selectors, inputs, outputs }
    }
}

/// A directive's selector cannot be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the selector of `{name}` is wrong: {reason}")]
#[allow(missing_docs)]
pub struct ComponentError {
    pub directive: DirectiveId,
    pub name: SmolStr,
    pub reason: SelectorError,
}

impl Component {
    /// Indexes the directives by their selectors. Each one's [`DirectiveId`] is its place in the
    /// list.
    pub fn new<D: Into<Arc<Directive>>>(
        directives: impl IntoIterator<Item = D>,
        dialect: Dialect,
    ) -> Result<Self, ComponentError> {
        Self::index_by_selector(
            directives.into_iter().map(|directive| Entry::from(directive.into())).collect(),
            dialect,
        )
    }

    fn index_by_selector(
        mut entries: Vec<Entry>,
        dialect: Dialect,
    ) -> Result<Self, ComponentError> {
        let mut matcher = SelectorMatcher::new(dialect.match_mode);
        for (index, Entry { directive, selectors, .. }) in entries.iter_mut().enumerate() {
            *selectors =
                CssSelector::parse_list(&directive.selector).map_err(|reason| ComponentError {
                    directive: DirectiveId::from_index(index),
                    name: directive.name.clone(),
                    reason,
                })?;
            matcher.add(selectors, index as u32);
        }
        Ok(Self { scope: Some(Arc::new(Scope { entries, matcher })) })
    }

    /// The directives, in the order given.
    pub fn directives(&self) -> impl ExactSizeIterator<Item = (DirectiveId, &Directive)> {
        self.list()
            .iter()
            .enumerate()
            .map(|(index, entry)| (DirectiveId::from_index(index), &*entry.directive))
    }

    /// The alternatives of a directive's selector.
    pub fn selectors(&self, id: DirectiveId) -> &[CssSelector] {
        &self.list()[id.index()].selectors
    }

    /// The places among a directive's inputs of those that a template binds as `name`.
    #[inline]
    pub fn inputs_named(&self, id: DirectiveId, name: &SmolStr) -> Ids<u32> {
        let Entry { directive, inputs, .. } = &self.list()[id.index()];
        inputs.find(name, directive.inputs.len(), |place| &directive.inputs[place].binding)
    }

    /// The places among a directive's outputs of those whose event is `name`.
    #[inline]
    pub fn outputs_named(&self, id: DirectiveId, name: &SmolStr) -> Ids<u32> {
        let Entry { directive, outputs, .. } = &self.list()[id.index()];
        outputs.find(name, directive.outputs.len(), |place| &directive.outputs[place])
    }

    /// Whether its directives were given at all. The default component has none, and says nothing
    /// about them.
    pub fn has_scope(&self) -> bool {
        self.scope.is_some()
    }

    /// The index of their selectors, unless nothing can match.
    #[inline]
    pub fn matcher(&self) -> Option<&SelectorMatcher> {
        self.scope.as_ref().map(|scope| &scope.matcher).filter(|matcher| !matcher.is_empty())
    }

    #[inline]
    fn list(&self) -> &[Entry] {
        self.scope.as_ref().map_or(&[], |scope| &scope.entries)
    }
}

impl Index<DirectiveId> for Component {
    type Output = Directive;

    #[inline]
    fn index(&self, id: DirectiveId) -> &Directive {
        &self.list()[id.index()].directive
    }
}

/// What the steps need to know about a directive.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Directive {
    /// Its class's name.
    pub name: SmolStr,
    /// The elements that it applies to. If empty, none.
    pub selector: SmolStr,
    /// Which of the three it is.
    pub kind: DirectiveKind,
    /// From each property to the binding that sets it.
    pub inputs: IndexMap<SmolStr, Input>,
    /// From each property to the name of its event.
    pub outputs: IndexMap<SmolStr, SmolStr>,
    /// The names by which a reference can ask for it.
    pub export_as: Vec<SmolStr>,
    /// From each event of its element to an action on the directive.
    pub host_listeners: IndexMap<SmolStr, SmolStr>,
    /// If false, the content of its element is left as it is written.
    pub compile_children: bool,
}

/// The three kinds of directive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DirectiveKind {
    /// It has a view of its own.
    Component,
    /// It adds behaviour to an element.
    Decorator,
    /// It decides when a template's view is shown.
    Template,
}

/// How a directive's property is set.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Input {
    /// The name to which a template binds.
    pub binding: SmolStr,
    /// The pipes that each value passes through, in the classic dialect.
    pub pipes: Vec<SmolStr>,
}

impl Directive {
    /// A directive with no inputs, outputs or listeners.
    pub fn new(
        name: impl Into<SmolStr>,
        selector: impl Into<SmolStr>,
        kind: DirectiveKind,
    ) -> Self {
        Self {
            name: name.into(),
            selector: selector.into(),
            kind,
            inputs: IndexMap::new(),
            outputs: IndexMap::new(),
            export_as: Vec::new(),
            host_listeners: IndexMap::new(),
            compile_children: true,
        }
    }

    /// Adds an input.
    #[must_use]
    pub fn with_input(mut self, property: &str, binding: &str) -> Self {
        self.inputs.insert(property.into(), Input { binding: binding.into(), pipes: Vec::new() });
        self
    }

    /// Adds an output.
    #[must_use]
    pub fn with_output(mut self, property: &str, event: &str) -> Self {
        self.outputs.insert(property.into(), event.into());
        self
    }
}
