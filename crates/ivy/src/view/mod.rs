//! The walk over the nodes of a view, which writes its creation and update blocks side by side.

mod bindings;
mod block;
mod defer;
mod element;

use std::mem;

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_diagnostics::{SmolStr, TextRange};
use ngcast_dom::Namespace;
use ngcast_proto_view::{DomId, Let, NodeId, NodeKind, Text, ViewId};

use crate::{
    draft::{Argument, Draft, Hole, INDENT},
    emitter::Emitter,
    expression::Precedence,
    function::{Function, FunctionKind},
    i18n::{OpenMessage, PendingValues},
};

/// A view that is being walked.
pub(crate) struct View {
    pub(crate) id: ViewId,
    /// How many views lie around it.
    pub(crate) depth: u32,
    /// Its place in the order in which Angular numbers projections and declares messages: view by
    /// view.
    pub(crate) rank: u32,
    pub(crate) creation: Draft,
    /// How many slots are taken.
    pub(crate) slots: u32,
    /// The first slot of the last instruction that took any.
    pub(crate) last_slot: u32,
    /// The message that the walk is in.
    pub(crate) message: Option<OpenMessage>,
    pub(crate) pending_values: Option<PendingValues>,
    /// Where the update block awaits the slot of the current element's translated attributes.
    pub(crate) attribute_holes: Vec<usize>,
    /// Whether a listener restores it.
    pub(crate) is_restored: bool,
    /// The slot of the `@boundary` whose conditions are being written.
    pub(crate) boundary: u32,
    /// The slot to which the update block has advanced.
    selected: u32,
    /// The namespace in which elements are being created.
    namespace: Namespace,
    enables_hydration: bool,
}

impl View {
    pub(crate) fn root() -> Self {
        Self::new(ViewId::ROOT, 0, 0, Draft::roomy())
    }

    fn new(id: ViewId, depth: u32, rank: u32, creation: Draft) -> Self {
        Self {
            id,
            depth,
            rank,
            creation,
            slots: 0,
            last_slot: 0,
            message: None,
            pending_values: None,
            attribute_holes: Vec::new(),
            is_restored: false,
            boundary: 0,
            selected: 0,
            namespace: Namespace::Html,
            enables_hydration: false,
        }
    }

    /// Takes slots and returns the first.
    pub(crate) fn allocate(&mut self, count: u32) -> u32 {
        self.last_slot = self.slots;
        self.slots += count;
        self.last_slot
    }
}

/// The hoisted function of a nested view.
struct ViewFunction {
    name: SmolStr,
    decls: u32,
    vars: u32,
}

impl ViewFunction {
    fn arguments(&self) -> [Argument<'_>; 3] {
        [Argument::JavaScript(&self.name), self.decls.into(), self.vars.into()]
    }
}

impl<'t> Emitter<'t> {
    pub(crate) fn next_rank(&mut self) -> u32 {
        self.layout.ranked_views += 1;
        self.layout.ranked_views - 1
    }

    /// Hoists the function of the view that goes into `slot`, named after `role`.
    fn nested_view(&mut self, id: ViewId, slot: u32, role: &str) -> ViewFunction {
        let rank = self.next_rank();
        self.ranked_view(id, slot, role, rank)
    }

    fn ranked_view(&mut self, id: ViewId, slot: u32, role: &str, rank: u32) -> ViewFunction {
        self.layout.view_slots[id.index()] = slot;
        let outer = self.enter_view(id, rank);
        self.nodes(&self.template[id].children);
        self.leave_view(outer, role)
    }

    /// What it returns is boxed, and it is not inlined, to keep the frames of the recursion small.
    #[inline(never)]
    fn enter_view(&mut self, id: ViewId, rank: u32) -> Box<(View, Function)> {
        let view = View::new(id, self.view.depth + 1, rank, self.draft());
        let function = Function::new(FunctionKind::Update, self.draft());
        let outer = Box::new((
            mem::replace(&mut self.view, view),
            mem::replace(&mut self.function, function),
        ));
        self.enter_translated_view(&outer.0);
        outer
    }

    #[inline(never)]
    fn leave_view(&mut self, mut outer: Box<(View, Function)>, role: &str) -> ViewFunction {
        self.leave_translated_view(&outer.0);
        let name = self.pool.unique_name_of(&[self.options.name, role, "Template"]);
        let mut hoisted = mem::take(&mut self.hoisted);
        self.write_view_function(&name, &Draft::default(), &mut hoisted);
        hoisted.push("\n");
        self.hoisted = hoisted;

        mem::swap(&mut self.view, &mut outer.0);
        mem::swap(&mut self.function, &mut outer.1);
        let (view, function) = *outer;
        let finished = ViewFunction { name, decls: view.slots, vars: function.body.vars.total() };
        self.recycle(view.creation);
        self.recycle(function.body);
        finished
    }

    pub(crate) fn nodes(&mut self, nodes: &[NodeId]) {
        for &id in nodes {
            let node = &self.template[id];
            match &node.kind {
                NodeKind::Element(element) => self.element(id, element),
                NodeKind::Text(text) => self.text(text, node.dom, node.range),
                NodeKind::Block(block) => self.block(id, block),
                NodeKind::Let(declaration) => self.declare_let(*declaration, node.range),
                NodeKind::Icu(icu) => self.icu(node.dom, icu, node.range),
                NodeKind::Comment => {}
            }
        }
    }

    /// Whether the nodes add nothing but pipes to the creation block. A message creates its own
    /// text.
    pub(crate) fn create_nothing(&self, nodes: &[NodeId], in_message: bool) -> bool {
        nodes.iter().all(|&node| match &self.template[node].kind {
            NodeKind::Element(_) => false,
            NodeKind::Text(_) | NodeKind::Icu(_) => in_message,
            NodeKind::Block(block) => block.views.is_empty(),
            NodeKind::Let(declaration) => !self.has_slot(*declaration),
            NodeKind::Comment => true,
        })
    }

    /// Makes the next update instructions act on `slot`.
    pub(crate) fn advance(&mut self, slot: u32, range: TextRange) {
        self.apply_pending_values();
        let steps = slot - mem::replace(&mut self.view.selected, slot);
        if steps > 0 {
            let steps = [Some(steps).filter(|&steps| steps > 1).into()];
            self.function
                .body
                .call(&self.instructions, "advance", range)
                .end_with(&self.instructions, &steps);
        }
    }

    fn text(&mut self, text: &Text, dom: Option<DomId>, range: TextRange) {
        if self.view.message.is_some() {
            if let Some(Expr::Interpolation { expressions, .. }) =
                text.interpolation.map(|id| &self.template[id])
            {
                self.translated_text(dom, expressions, range);
            }
            return;
        }
        let slot = self.view.allocate(1);
        if let Some(interpolation) = text.interpolation {
            self.create("text", range, &[slot.into()]);
            self.advance(slot, range);
            self.interpolate_text(interpolation, range);
        } else {
            self.create(
                "text",
                range,
                &[slot.into(), Some(text.value.as_str()).filter(|it| !it.is_empty()).into()],
            );
        }
    }

    /// Whether a `@let` needs a slot: to be read from elsewhere, or to give its pipes an injector.
    fn has_slot(&self, declaration: Let) -> bool {
        self.template[declaration.variable].is_captured || self.has_pipe(declaration.value)
    }

    fn has_pipe(&self, id: ExprId) -> bool {
        let mut found = matches!(self.template[id], Expr::Pipe { .. });
        self.template[id].for_each_child(|child| found = found || self.has_pipe(child));
        found
    }

    fn declare_let(&mut self, declaration: Let, range: TextRange) {
        let Let { variable, value } = declaration;
        let is_stored = self.template[variable].is_captured;
        if self.has_slot(declaration) {
            let slot = self.view.allocate(1);
            self.layout.variable_slots[variable.index()] = slot;
            self.create_chained("declareLet", range, &[slot.into()]);
            if is_stored {
                self.advance(slot, range);
            }
        }
        self.function.body.push(INDENT);
        self.function.body.map(&self.instructions, range).hole(Hole::Declaration(variable));
        if is_stored {
            self.core("storeLet(");
        }
        self.function.declaring = Some(variable);
        self.expression(value, Precedence::Assignment);
        self.function.declaring = None;
        self.push(if is_stored { ");\n" } else { ";\n" }).vars.pipes += u32::from(is_stored);
        self.end_statement();
        self.layout.evaluated[variable.index()] = true;
    }
}
