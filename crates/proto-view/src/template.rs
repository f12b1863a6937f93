//! The arenas that hold one compiled template.

use std::ops::{Index, IndexMut};

use ngcast_binding_syntax::{Expr, ExprId, Exprs};
use ngcast_diagnostics::{SmolStr, TextRange, TextSize};
use ngcast_dom::Dom;

use crate::{
    BinderId, Component, Dialect, Directive, DirectiveId, DomId, Element, ElementBinder,
    ElementKind, Meaning, Node, NodeId, NodeKind, Outlines, ProtoView, Variable, VariableId,
    ViewId,
};

/// One compiled template. Index it with any of its ids: `template[view]`, `template[expr]`.
///
/// All ranges are in the source of its [`Dom`]. Faulty text gives a model too, with holes, which
/// can be checked and searched but must not be emitted or rendered.
#[derive(Debug, Clone, Default)]
pub struct Template {
    /// The language that it was read in.
    pub dialect: Dialect,
    /// The component that it was compiled for.
    pub component: Component,
    /// The unchanged DOM.
    pub dom: Dom,
    /// Every expression.
    pub exprs: Exprs,
    /// By [`ViewId`], in document order; but the views of `@defer` are in the order of
    /// [`Block::views`](crate::Block).
    pub views: Vec<ProtoView>,
    /// By [`NodeId`].
    pub nodes: Vec<Node>,
    /// By [`BinderId`], in document order.
    pub binders: Vec<ElementBinder>,
    /// By [`VariableId`].
    pub variables: Vec<Variable>,
    /// By [`ExprId`]: what each [`Expr::Name`] stands for.
    pub meanings: Vec<Meaning>,
    /// Every use of a pipe.
    pub pipes: Vec<PipeUse>,
    /// The directives that match elements under `ngNonBindable`. Those have no binder, but Angular
    /// counts them as used.
    pub inert_matches: Vec<InertMatch>,
    /// The text of each `<style>`, with the element's range.
    pub styles: Vec<(SmolStr, TextRange)>,
    /// The relative `href` of each `<link rel="stylesheet">`, with the element's range.
    pub style_urls: Vec<(SmolStr, TextRange)>,
    /// Whether there is any `i18n` or `i18n-*` attribute, or any ICU.
    pub has_i18n: bool,
    /// Its translatable messages.
    pub messages: Outlines,
    /// The parts that have a syntax error. See [`Template::is_broken_at`].
    pub broken: Vec<TextRange>,
    /// The `{{` that nothing closes, by view.
    pub unclosed: Vec<UnclosedInterpolation>,
}

/// The `{{ user.` of `<p>{{ user.</p>`. Angular shows it as text, so it is never evaluated, and is
/// here only for editors. Its names are resolved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct UnclosedInterpolation {
    /// What has been typed.
    pub expr: ExprId,
    /// From the `{{` on.
    pub range: TextRange,
    /// The view that it is in.
    pub view: ViewId,
}

/// A directive that matches the static attributes of an element under `ngNonBindable`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct InertMatch {
    /// The element.
    pub dom: DomId,
    /// The view that it is in.
    pub view: ViewId,
    /// The directive.
    pub directive: DirectiveId,
}

/// One use of a pipe.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PipeUse {
    /// The pipe's name.
    pub name: SmolStr,
    /// The [`Expr::Pipe`].
    pub expr: ExprId,
    /// The view that evaluates it.
    pub view: ViewId,
}

impl Template {
    /// The component's own view.
    pub fn root(&self) -> &ProtoView {
        &self[ViewId::ROOT]
    }

    /// Every view's id, outer ones first.
    pub fn view_ids(&self) -> impl DoubleEndedIterator<Item = ViewId> + ExactSizeIterator + use<> {
        (0..self.views.len()).map(ViewId::from_index)
    }

    /// The node as an element, if it is one.
    #[inline]
    pub fn element(&self, node: NodeId) -> Option<&Element> {
        match &self[node].kind {
            NodeKind::Element(element) => Some(element),
            _ => None,
        }
    }

    /// The binder of an element, if it is bound.
    #[inline]
    pub fn binder_of(&self, node: NodeId) -> Option<&ElementBinder> {
        self.element(node)?.binder.map(|binder| &self[binder])
    }

    /// The tag of an element as selectors see it: without a prefix, and the dialect's template tag
    /// for the one that `*x` implies. `None`, a view's own root, is such a template too.
    pub fn tag(&self, node: Option<NodeId>) -> &str {
        let element = node.and_then(|node| self.dom.element(self.written_as(node)?));
        element.map_or(self.dialect.template_tag, |element| &element.name)
    }

    /// The DOM node of an element. The template that `*x` implies is not written, and has none.
    pub fn written_as(&self, element: NodeId) -> Option<DomId> {
        match self.element(element)?.kind {
            ElementKind::ImpliedTemplate => None,
            _ => self[element].dom,
        }
    }

    /// What an [`Expr::Name`] stands for.
    #[inline]
    pub fn meaning(&self, name: ExprId) -> Meaning {
        self.meanings.get(name.index()).copied().unwrap_or_default()
    }

    /// Whether `offset` lies in a part whose syntax error has been reported, such as the `user.` of
    /// `[title]="user."`. One mistake should cost one diagnostic, so report no other that starts
    /// here.
    pub fn is_broken_at(&self, offset: TextSize) -> bool {
        self.broken.iter().any(|range| range.contains_inclusive(offset))
    }

    /// Every expression but those of [`Template::unclosed`].
    pub fn evaluated_exprs(&self) -> impl Iterator<Item = (ExprId, &Expr)> {
        self.exprs.iter().filter(|&(id, _)| {
            !self.unclosed.iter().any(|it| it.range.contains_range(self.exprs.range(id)))
        })
    }

    /// Whether any element has `animate.leave`, as an attribute, a binding or a listener.
    pub fn animates_leaving(&self) -> bool {
        const LEAVE: &str = "animate.leave";
        (0..self.nodes.len()).map(NodeId::from_index).any(|node| {
            let Some(element) = self.element(node) else { return false };
            let is_bound = self.binder_of(node).is_some_and(|binder| {
                binder.property_bindings.iter().any(|it| it.key == LEAVE)
                    || binder.event_bindings.iter().any(|it| it.name == LEAVE)
            });
            !element.kind.is_template()
                && (is_bound || element.attributes.iter().any(|it| it.name == LEAVE))
        })
    }

    /// Adds a variable.
    #[inline]
    pub fn add_variable(&mut self, variable: Variable) -> VariableId {
        self.variables.push(variable);
        VariableId::from_index(self.variables.len() - 1)
    }
}

macro_rules! arenas {
    ($($field:ident: $id:ty => $item:ty;)*) => {$(
        impl Index<$id> for Template {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id.index()]
            }
        }

        impl IndexMut<$id> for Template {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.index()]
            }
        }
    )*};
}

arenas! {
    views: ViewId => ProtoView;
    nodes: NodeId => Node;
    binders: BinderId => ElementBinder;
    variables: VariableId => Variable;
}

impl Index<ExprId> for Template {
    type Output = Expr;

    #[inline]
    fn index(&self, id: ExprId) -> &Expr {
        &self.exprs[id]
    }
}

impl Index<DirectiveId> for Template {
    type Output = Directive;

    #[inline]
    fn index(&self, id: DirectiveId) -> &Directive {
        &self.component[id]
    }
}

/// A 10 MB template has up to a million of each.
#[test]
fn the_commonest_parts_stay_small() {
    assert!(size_of::<ngcast_dom::Node>() <= 104);
    assert!(size_of::<ngcast_dom::Attribute>() <= 88);
    assert!(size_of::<Expr>() <= 48);
    assert!(size_of::<Node>() <= 96);
    assert!(size_of::<ElementBinder>() <= 88);
}
