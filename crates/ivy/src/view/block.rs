//! `@if`, `@switch`, `@for` and `@boundary`.

use std::{borrow::Cow, mem};

use ngcast_binding_syntax::{Expr, ExprId, builtin};
use ngcast_diagnostics::TextRange;
use ngcast_proto_view::{
    Block, BlockKind, ElementKind, LoopValue, Meaning, NodeId, Variable, VariableKind, ViewId,
    ViewKind,
};

use super::ViewFunction;
use crate::{
    Code,
    draft::{Argument, Hole, Late},
    emitter::Emitter,
    expression::Precedence,
    function::FunctionKind,
};

impl<'t> Emitter<'t> {
    pub(super) fn block(&mut self, node: NodeId, block: &'t Block) {
        let Some((&first, others)) = block.views.split_first() else { return };
        self.layout.node_slots[node.index()] = self.view.slots;
        match block.kind {
            BlockKind::If => {
                self.branches(first, others, "Conditional", |it| it.choose_if(&block.views))
            }
            BlockKind::Switch { value, .. } => {
                self.branches(first, others, "Case", |it| it.choose_case(value, &block.views))
            }
            BlockKind::For { items } => self.repeater(items, first, others.first().copied()),
            BlockKind::Boundary => self.boundary(first, others),
            BlockKind::Defer(ref defer) => self.defer(defer, first, others),
        }
    }

    /// Where the block of a view begins: from `@` to `{`.
    pub(super) fn head_of(&self, view: ViewId) -> TextRange {
        let view = &self.template[view];
        match view.dom.map(|dom| &self.template.dom[dom].kind) {
            Some(ngcast_dom::NodeKind::Block(block)) => block.start,
            _ => view.range,
        }
    }

    /// The tag and the index of the attributes by which a block's view is projected.
    fn root_of(&mut self, view: ViewId) -> (Option<Cow<'t, str>>, Option<u32>) {
        let template = self.template;
        let Some(mut root) = template[view].root_element else { return (None, None) };
        if let Some(implied) =
            template.element(root).filter(|it| it.kind == ElementKind::ImpliedTemplate)
        {
            let inner =
                implied.nested_view.and_then(|view| template[view].children.first().copied());
            match inner
                .filter(|&inner| template.element(inner).is_some_and(|it| !it.kind.is_template()))
            {
                Some(inner) => root = inner,
                None => return (None, None),
            }
        }
        self.copy_to_block(root);
        let is_bare = self.options.capabilities.bare_block_root_tag();
        let tag = self
            .written(root)
            .map(|it| if is_bare { it.name.as_str().into() } else { it.full_name() });
        (tag.filter(|tag| tag != "ng-template"), self.attributes_index())
    }

    /// Creates the views of `@if` or `@switch`. The pipes of all conditions follow the first.
    fn branches(
        &mut self,
        first: ViewId,
        others: &[ViewId],
        role: &str,
        write_choice: impl FnOnce(&mut Self),
    ) {
        let (slot, range) = (self.view.allocate(1), self.head_of(first));
        let function = self.nested_view(first, slot, role);
        self.create_branch("conditionalCreate", first, &function);
        self.advance(slot, range);
        self.begin_update("conditional", 1, range);
        write_choice(self);
        self.end_update();
        for &view in others {
            let slot = self.view.allocate(1);
            let function = self.nested_view(view, slot, role);
            self.create_branch("conditionalBranchCreate", view, &function);
        }
    }

    #[inline(never)]
    fn create_branch(&mut self, instruction: &'static str, view: ViewId, function: &ViewFunction) {
        let is_projected = !matches!(self.template[view].kind, ViewKind::Caught { .. });
        let (tag, attributes) = if is_projected { self.root_of(view) } else { (None, None) };
        let [name, decls, vars] = function.arguments();
        let slot = self.layout.view_slots[view.index()];
        let arguments = [slot.into(), name, decls, vars, tag.as_deref().into(), attributes.into()];
        // `ɵɵconditionalCreate` does not return itself.
        if instruction == "conditionalCreate" {
            self.create(instruction, self.head_of(view), &arguments);
        } else {
            self.create_chained(instruction, self.head_of(view), &arguments);
        }
    }

    /// Writes what follows a condition that chooses this view.
    fn then(&mut self, view: ViewId) {
        self.push(" ? ").hole(Hole::Late(Late::View(view))).push(" : ");
    }

    /// Writes the choice when no condition holds.
    fn otherwise(&mut self, view: Option<ViewId>) {
        match view {
            Some(view) => self.function.body.hole(Hole::Late(Late::View(view))),
            None => self.push("-1"),
        };
    }

    fn choose_if(&mut self, views: &[ViewId]) {
        let (mut alias, mut fallback) = (None, None);
        for &view in views {
            let ViewKind::If { condition } = self.template[view].kind else {
                fallback = Some(view);
                continue;
            };
            if self.template[view].variable_bindings.is_empty() {
                self.expression(condition, Precedence::Nullish);
            } else {
                let temporary = *alias.get_or_insert_with(|| self.function.temporaries.add(None));
                self.assign_temporary(temporary, |emitter| {
                    emitter.expression(condition, Precedence::Assignment)
                });
            }
            self.then(view);
        }
        self.otherwise(fallback);
        if let Some(temporary) = alias {
            self.push(", ");
            self.read_temporary(temporary);
        }
    }

    fn choose_case(&mut self, value: ExprId, views: &[ViewId]) {
        let (mut kept, mut fallback) = (None, None);
        for &view in views {
            let ViewKind::Case { labels } = &self.template[view].kind else { continue };
            for label in labels {
                let Some(case) = label.value else {
                    fallback = fallback.or(Some(view));
                    continue;
                };
                if let Some(temporary) = kept {
                    self.read_temporary(temporary);
                } else {
                    let temporary = *kept.insert(self.function.temporaries.add(None));
                    self.assign_temporary(temporary, |emitter| {
                        emitter.expression(value, Precedence::Assignment)
                    });
                }
                self.push(" === ");
                self.expression(case, Precedence::Relation);
                self.then(view);
            }
        }
        self.otherwise(fallback);
    }

    #[inline(never)]
    fn boundary(&mut self, guarded: ViewId, caught: &[ViewId]) {
        let (slot, range) = (self.view.allocate(1), self.head_of(guarded));
        self.create("boundaryCreate", range, &[slot.into()]);
        self.choose_boundary(slot, guarded, caught, range);

        // The guarded view ranks before the others, but the views within it rank after them.
        let (first_slot, rank) = (self.view.allocate(1 + caught.len() as u32), self.next_rank());
        let handlers: Vec<_> = (first_slot + 1..)
            .zip(caught)
            .map(|(slot, &view)| self.nested_view(view, slot, "Error"))
            .collect();
        let function = self.ranked_view(guarded, first_slot, "Primary", rank);
        self.create_branch("conditionalBranchCreate", guarded, &function);
        for (&view, function) in caught.iter().zip(&handlers) {
            self.create_branch("conditionalBranchCreate", view, function);
        }
    }

    #[inline(never)]
    fn choose_boundary(&mut self, slot: u32, guarded: ViewId, caught: &[ViewId], range: TextRange) {
        self.view.boundary = slot;
        self.advance(slot, range);
        self.count_conditions(caught);
        let pipes = self.draft();
        let creation = mem::replace(&mut self.view.creation, pipes);
        self.begin_update("boundaryUpdate", 1, range);
        self.function.body.integer(slot).push(", ");
        self.boundary_error(slot);
        self.push(" === null");
        self.then(guarded);
        let mut fallback = None;
        for &view in caught {
            if let ViewKind::Caught { when: Some(condition) } = self.template[view].kind {
                self.expression(condition, Precedence::Nullish);
                self.then(view);
            } else {
                fallback = fallback.or(Some(view));
            }
        }
        self.otherwise(fallback);
        self.push(", ").hole(Hole::Late(Late::View(guarded)));
        self.end_update();
        let pipes = mem::replace(&mut self.view.creation, creation);
        self.view.creation.append(&pipes).append(&pipes);
        self.recycle(pipes);
    }

    /// Angular counts the slots, binding slots and reads of each `when` twice, and so creates its
    /// pipes twice.
    fn count_conditions(&mut self, caught: &[ViewId]) {
        let (creation, body) =
            (mem::take(&mut self.view.creation), mem::take(&mut self.function.body));
        let temporaries = mem::take(&mut self.function.temporaries);
        self.function.body.vars = body.vars;
        for &view in caught {
            if let ViewKind::Caught { when: Some(condition) } = self.template[view].kind {
                self.expression(condition, Precedence::Assignment);
            }
        }
        self.end_statement();
        self.function.body.vars = mem::replace(&mut self.function.body, body).vars;
        (self.view.creation, self.function.temporaries) = (creation, temporaries);
    }

    #[inline(never)]
    fn repeater(&mut self, items: ExprId, body: ViewId, empty: Option<ViewId>) {
        let slot = self.view.allocate(2 + u32::from(empty.is_some()));
        let function = self.nested_view(body, slot + 1, "For");
        let empty = empty.map(|view| (view, self.nested_view(view, slot + 2, "ForEmpty")));
        self.create_repeater(
            slot,
            (body, &function),
            empty.as_ref().map(|(view, function)| (*view, function)),
        );
        let range = self.head_of(body);
        self.advance(slot, range);
        self.begin_update("repeater", u32::from(empty.is_some()), range);
        self.expression(items, Precedence::Assignment);
        self.end_update();
    }

    #[inline(never)]
    fn create_repeater(
        &mut self,
        slot: u32,
        body: (ViewId, &ViewFunction),
        empty: Option<(ViewId, &ViewFunction)>,
    ) {
        let (empty_tag, empty_attributes) =
            empty.map(|(view, _)| self.root_of(view)).unwrap_or_default();
        let (tag, attributes) = self.root_of(body.0);
        let mut track = Code::default();
        let needs_instance = self.track_function(body.0, &mut track);
        let instance = match (needs_instance, empty) {
            (true, _) => Argument::JavaScript("true"),
            (false, Some(_)) => Argument::JavaScript("false"),
            (false, None) => Argument::Null,
        };
        let [name, decls, vars] = body.1.arguments();
        let [empty_name, empty_decls, empty_vars] =
            empty.map_or([Argument::Null; 3], |(_, it)| it.arguments());
        #[rustfmt::skip]
        let arguments = [
            slot.into(), name, decls, vars, tag.as_deref().into(), attributes.into(),
            Argument::JavaScript(track.as_str()), instance,
            empty_name, empty_decls, empty_vars, empty_tag.as_deref().into(), empty_attributes.into(),
        ];
        self.create("repeaterCreate", self.head_of(body.0), &arguments);
    }

    /// Writes the function that `track` stands for. Returns whether it needs the component as
    /// `this`.
    fn track_function(&mut self, body: ViewId, code: &mut Code) -> bool {
        let ViewKind::Loop { track, .. } = self.template[body].kind else { return false };
        let prefix = &self.instructions.prefix;
        match (self.loop_value_of(track, body), self.tracking_method(track, body)) {
            (Some(LoopValue::Index), _) => _ = code.push(prefix).push("repeaterTrackByIndex"),
            (Some(LoopValue::Item), _) => _ = code.push(prefix).push("repeaterTrackByIdentity"),
            (_, Some(method)) => {
                if self.view.depth == 0 {
                    code.push("ctx")
                } else {
                    code.push(prefix).push("componentInstance()")
                };
                code.push(".").push(method);
                return true;
            }
            _ => {
                let callback = self.callback_of(FunctionKind::Track(body), track);
                let (reads_this, name) =
                    (callback.function.reads_this, self.pool.unique_name("_forTrack"));
                let mut hoisted = mem::take(&mut self.hoisted);
                hoisted.push("function ").push(&name).push("($index, $item) ");
                self.write_callback(callback, &mut hoisted);
                hoisted.push("\n");
                self.hoisted = hoisted;
                code.push(&name);
                return reads_this;
            }
        }
        false
    }

    /// What of this loop an expression names, if that is all it does.
    fn loop_value_of(&self, id: ExprId, body: ViewId) -> Option<LoopValue> {
        let Meaning::Variable(variable) = self.template.meaning(self.without_casts(id)) else {
            return None;
        };
        match &self.template[variable] {
            &Variable { kind: VariableKind::Loop(value), view, .. } if view == body => Some(value),
            _ => None,
        }
    }

    /// The method of the component that `track` only passes its parameters to.
    fn tracking_method(&self, track: ExprId, body: ViewId) -> Option<&'t str> {
        let template = self.template;
        let Expr::Call { callee, args, .. } = &template[self.without_casts(track)] else {
            return None;
        };
        let passed = [Some(LoopValue::Index), Some(LoopValue::Item)];
        let are_passed = args
            .iter()
            .map(|&it| self.loop_value_of(it, body))
            .eq(passed.into_iter().take(args.len().max(1)));
        let callee = self.without_casts(*callee);
        match &template[callee] {
            _ if !are_passed => None,
            Expr::Name(name)
                if template.meaning(callee) == Meaning::Member
                    && name != builtin::SAFE_NAVIGATION_MIGRATION =>
            {
                Some(name)
            }
            Expr::Member { receiver, name, safe: false, .. }
                if template[self.without_casts(*receiver)] == Expr::This =>
            {
                Some(name)
            }
            _ => None,
        }
    }
}
