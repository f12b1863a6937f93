//! What is worked out once for a template and shared by all of its views: the static markup, where
//! each binding goes, and the records that run on demand.

mod projection;
mod skeleton;
mod support;

use std::rc::Rc;

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_diagnostics::{Diagnostics, SmolStr, TextRange};
use ngcast_proto_view::{BinderId, DirectiveId, NodeId, ProtoRecord, Template, ViewId, ViewKind};
pub(crate) use projection::ContentSlots;
use rustc_hash::FxHashMap;

use crate::{
    Error,
    dom::{Markup, Sink, Target},
    registry::Pipes,
};

pub(crate) struct Plan {
    component: Option<SmolStr>,
    pub(crate) template: Template,
    /// By view.
    pub(crate) views: Vec<ViewPlan>,
    /// By variable: the cell of a `@let`.
    pub(crate) let_cells: Vec<usize>,
    routines: FxHashMap<ExprId, Vec<ProtoRecord>>,
}

#[derive(Default)]
pub(crate) struct ViewPlan {
    pub(crate) pieces: Vec<Piece>,
    /// By memento: how a value reaches the DOM.
    pub(crate) sinks: Vec<Option<Sink>>,
    /// By binder.
    pub(crate) elements: Vec<ElementPlan>,
    pub(crate) directives: Vec<PlacedDirective>,
    /// The content slots that have a fallback, with its view.
    pub(crate) fallbacks: Vec<(usize, ViewId)>,
    /// How many containers it has.
    pub(crate) containers: usize,
    /// For a block's branch or a fallback, the container in the parent view that holds it.
    pub(crate) container: usize,
    /// The nearest injector around it in the parent view.
    pub(crate) outer_injector: Option<BinderId>,
}

/// A part of a view's DOM.
pub(crate) enum Piece {
    /// HTML that never changes.
    Static(String),
    /// The text in a cell.
    Text(usize),
    /// The element of the binder at this place.
    Element(u32),
    /// The views in a container.
    Container(usize),
    /// What the host element gives to a content slot.
    Projection(usize),
}

#[derive(Default)]
pub(crate) struct ElementPlan {
    pub(crate) node: Option<NodeId>,
    /// Empty where nothing is rendered: a template or `<ng-container>`.
    pub(crate) name: SmolStr,
    /// The start tag while nothing is written over the static attributes.
    pub(crate) start_tag: String,
    pub(crate) end_tag: String,
    pub(crate) markup: Markup,
    /// The cells that are written over that, the strongest last.
    pub(crate) layers: Vec<(usize, Target)>,
    pub(crate) children: Vec<Piece>,
    /// For a component, its content by slot.
    pub(crate) projected: Vec<Vec<Piece>>,
    pub(crate) container: Option<usize>,
}

pub(crate) struct PlacedDirective {
    pub(crate) id: DirectiveId,
    /// The place of its binder.
    pub(crate) element: u32,
    /// Its place in the injector.
    pub(crate) place: usize,
    pub(crate) range: TextRange,
}

#[derive(Clone, Copy)]
pub(crate) struct Environment<'a> {
    /// By directive: the content slots of a component.
    pub(crate) slots: &'a [Option<ContentSlots>],
    pub(crate) pipes: &'a Pipes,
}

impl Plan {
    pub(crate) fn new(
        template: Template,
        component: Option<SmolStr>,
        environment: Environment<'_>,
    ) -> Result<Rc<Self>, Diagnostics> {
        let mut diagnostics = Diagnostics::default();
        support::check(&template, environment, &mut diagnostics);
        let (views, let_cells) = skeleton::build(&template, environment, &mut diagnostics);
        if diagnostics.has_errors() {
            diagnostics.sort();
            return Err(diagnostics);
        }
        Ok(Rc::new(Self { component, routines: routines(&template), template, views, let_cells }))
    }

    #[inline]
    pub(crate) fn routine(&self, expr: ExprId) -> Option<&[ProtoRecord]> {
        self.routines.get(&expr).map(Vec::as_slice)
    }

    #[cold]
    pub(crate) fn locate(&self, error: Error, range: TextRange) -> Error {
        error.or_at(self.component.as_ref(), range)
    }
}

fn routines(template: &Template) -> FxHashMap<ExprId, Vec<ProtoRecord>> {
    let actions = template
        .binders
        .iter()
        .flat_map(|binder| &binder.event_bindings)
        .map(|listener| listener.handler);
    let tracks = template.views.iter().filter_map(|view| match view.kind {
        ViewKind::Loop { track, .. } => Some(track),
        _ => None,
    });
    let bodies = template.exprs.iter().filter_map(|(_, expr)| match *expr {
        Expr::Arrow { body, .. } => Some(body),
        _ => None,
    });
    actions.chain(tracks).chain(bodies).map(|expr| (expr, template.records_of(expr))).collect()
}
