//! What is checked, and the questions about it that the rules and the type-check code must answer
//! alike.

use std::sync::Arc;

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_diagnostics::TextRange;
use ngcast_proto_view::{
    Directive, DirectiveId, DomId, EventBinding, EventKind, Ids, Meaning, NodeId, Template,
    VariableId, VariableKind, ViewId, ViewKind,
};
use ngcast_selector::CssSelector;
use rustc_hash::FxHashMap;

use crate::{
    ClassSite, DirectiveFacts, Options, Schemas, Scope,
    applied::{Applied, apply},
    site::Site,
};

/// The class whose template or host bindings are checked.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// Where it is declared.
    pub class: &'a Arc<ClassSite>,
    /// Whether it has its own `imports`, rather than an NgModule.
    pub standalone: bool,
    /// The unknown elements and properties that it allows.
    pub schemas: Schemas,
    /// What its template may use.
    pub scope: &'a dyn Scope,
    /// How strictly it is checked.
    pub options: &'a Options,
}

/// The host bindings of a directive or component.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    /// The class's own entries, compiled.
    pub template: &'a Template,
    /// The directive itself.
    pub directive: &'a Directive,
    /// The alternatives of its selector.
    pub selectors: &'a [CssSelector],
    /// Its facts.
    pub facts: &'a DirectiveFacts,
}

/// The directives that apply to an element. Of a host directive there is only what it exposes.
pub fn directives_on(
    template: &Template,
    subject: &Subject<'_>,
    element: NodeId,
) -> Vec<(Directive, Arc<ClassSite>)> {
    let matched = template.binder_of(element).into_iter().flat_map(|binder| binder.directives());
    let own = matched.map(|id| (&template[id], &**subject.scope.directive(id.index()), Some(id)));
    let parts = |it: Applied<'_>| (it.directive.into_owned(), Arc::clone(&it.facts.class));
    apply(own).into_iter().map(parts).collect()
}

/// A template with its subject.
pub(crate) struct Input<'a> {
    pub(crate) template: &'a Template,
    pub(crate) subject: Subject<'a>,
    pub(crate) options: &'a Options,
    pub(crate) host: Option<Host<'a>>,
    views: Vec<ViewFacts>,
    /// What applies to an element, for each list of matched directives. Most elements share theirs
    /// with others.
    applied: FxHashMap<Ids<DirectiveId>, Vec<Applied<'a>>>,
    /// The directives that match each element under `ngNonBindable` all the same.
    inert_matches: FxHashMap<DomId, Ids<DirectiveId>>,
}

#[derive(Clone, Copy)]
struct ViewFacts {
    is_checked: bool,
    /// Angular checks the views that narrow nothing, such as those of `@defer`, as part of the view
    /// around them.
    owner: ViewId,
}

impl<'a> Input<'a> {
    pub(crate) fn new(
        template: &'a Template,
        subject: &Subject<'a>,
        host: Option<Host<'a>>,
    ) -> Self {
        let mut views: Vec<ViewFacts> = Vec::with_capacity(template.views.len());
        for id in template.view_ids() {
            let view = &template[id];
            views.push(match view.parent.map(|parent| views[parent.index()]) {
                None => ViewFacts { is_checked: true, owner: id },
                Some(parent) if is_transparent(&view.kind) => {
                    let is_checked =
                        parent.is_checked && (subject.options.full || view.kind != ViewKind::Empty);
                    ViewFacts { is_checked, ..parent }
                }
                Some(_) => ViewFacts { is_checked: subject.options.full, owner: id },
            });
        }
        let mut inert_matches = FxHashMap::<_, Ids<_>>::default();
        template
            .inert_matches
            .iter()
            .for_each(|it| inert_matches.entry(it.dom).or_default().push(it.directive));
        let mut applied = FxHashMap::default();
        let bound = template.binders.iter().map(|binder| binder.directives().collect());
        for ids in bound.chain(inert_matches.values().cloned()) {
            applied.entry(ids).or_insert_with_key(|ids: &Ids<DirectiveId>| {
                let matched = ids
                    .iter()
                    .map(|&id| (&template[id], &**subject.scope.directive(id.index()), Some(id)));
                apply(matched.chain(host.map(|host| (host.directive, host.facts, None))))
            });
        }
        Self {
            template,
            subject: *subject,
            options: subject.options,
            host,
            views,
            applied,
            inert_matches,
        }
    }

    /// The directives that match an element under `ngNonBindable`. They are never applied, but
    /// Angular checks the element's attributes against their inputs all the same.
    pub(crate) fn inert_matches(&self, element: NodeId) -> Option<&Ids<DirectiveId>> {
        self.inert_matches.get(&self.template[element].dom?)
    }

    /// Whether the content of a view is checked. The basic mode does not look into templates and
    /// control flow.
    pub(crate) fn is_checked(&self, view: ViewId) -> bool {
        self.views[view.index()].is_checked
    }

    /// The view within which the names that `view` declares must be distinct.
    pub(crate) fn owner(&self, view: ViewId) -> ViewId {
        self.views[view.index()].owner
    }

    /// The node with its directives, if it is an element.
    pub(crate) fn site(&self, node: NodeId) -> Option<Site<'_>> {
        let matched =
            self.template.binder_of(node).map(|binder| binder.directives().collect::<Ids<_>>());
        let matched = self.inert_matches(node).or(matched.as_ref());
        Site::new(self.template, node, matched.map_or(&[], |matched| &self.applied[matched]))
    }

    /// Where the value of an element's attribute is written.
    pub(crate) fn value_range(&self, element: NodeId, attribute: u32) -> Option<TextRange> {
        let attributes = self.template.dom.attributes(self.template[element].dom?);
        Some(attributes.get(attribute as usize)?.value.as_mapped().range())
    }

    /// The variable that an expression names.
    pub(crate) fn variable(&self, expr: ExprId) -> Option<VariableId> {
        match (&self.template[expr], self.template.meaning(expr)) {
            (Expr::Name(_), Meaning::Variable(variable)) => Some(variable),
            _ => None,
        }
    }

    pub(crate) fn is_let(&self, variable: VariableId) -> bool {
        matches!(self.template[variable].kind, VariableKind::Let { .. })
    }

    /// Whether a name, outside a listener of `view`, reads a `@let` of that view before its end.
    pub(crate) fn reads_too_early(&self, name: ExprId, view: ViewId) -> bool {
        self.variable(name).filter(|&variable| self.is_let(variable)).is_some_and(|variable| {
            let variable = &self.template[variable];
            self.owner(variable.view) == self.owner(view)
                && self.template.exprs.range(name).start() < variable.range.end()
        })
    }

    /// What an assignment or an update writes to.
    pub(crate) fn written(&self, expr: ExprId) -> Option<ExprId> {
        match self.template[expr] {
            Expr::Assign { target, .. } | Expr::Update { target, .. } => {
                Some(self.template.exprs.unwrapped(target))
            }
            _ => None,
        }
    }

    /// The statements of a listener, or the two branches of its one conditional: where a call is
    /// expected.
    pub(crate) fn handler_results(&self, event: &EventBinding) -> Ids<ExprId> {
        match &self.template[event.handler] {
            _ if matches!(event.kind, EventKind::TwoWay | EventKind::Animation) => Ids::new(),
            Expr::Chain(statements) => Ids::from_slice(statements),
            Expr::Conditional { then, otherwise, .. } => Ids::from_slice(&[*then, *otherwise]),
            _ => Ids::from_elem(event.handler, 1),
        }
    }

    /// An expression and all within it, parents first.
    pub(crate) fn descendants(&self, root: ExprId) -> impl Iterator<Item = ExprId> + use<'a> {
        let exprs = &self.template.exprs;
        let mut pending = Ids::from_elem(root, 1);
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            exprs.for_each_child(next, |child| pending.push(child));
            Some(next)
        })
    }

    /// By variable, whether any expression names it.
    pub(crate) fn used_variables(&self) -> Vec<bool> {
        let mut used = vec![false; self.template.variables.len()];
        for meaning in &self.template.meanings {
            if let Meaning::Variable(variable) = meaning {
                used[variable.index()] = true;
            }
        }
        used
    }

    /// The source text of an expression, for messages.
    pub(crate) fn text(&self, expr: ExprId) -> String {
        self.template.exprs.print(expr)
    }
}

fn is_transparent(kind: &ViewKind) -> bool {
    matches!(
        kind,
        ViewKind::Fallback
            | ViewKind::Empty
            | ViewKind::Deferred
            | ViewKind::Placeholder { .. }
            | ViewKind::Loading { .. }
            | ViewKind::LoadError
    )
}
