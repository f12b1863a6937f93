//! The end of a binding: its value goes to the DOM, a directive, a variable or a block.

use ngcast_proto_view::{Block, BlockKind, Memento, NodeKind, Operation, ViewKind};

use super::{Change, execute::Step};
use crate::{
    Array, ElementRef, Result, TemplateRef, Value, container::Track, injector::place_of, tree::Tree,
};

impl Tree {
    #[inline]
    pub(super) fn memento(&self, step: &Step<'_>, place: usize) -> Result<Memento> {
        Ok(self.view(step.scope.view)?.proto().proto_change_detector.mementos[place])
    }

    pub(super) fn report(&mut self, place: usize, step: &Step<'_>) -> Result<()> {
        let (template, view) = (&step.plan.template, step.scope.view);
        let memento = self.memento(step, place)?;
        let changed = match memento {
            Memento::Block(node) => match &template[node].kind {
                NodeKind::Block(block) => self.update_block(place, block, step)?,
                _ => None,
            },
            Memento::Element { binder, .. } => {
                self.update_element(template[binder].index, place, step)?
            }
            _ if !step.slot(0).changed => None,
            Memento::Directive { binder, directive, input, .. } => {
                let element = ElementRef { view, index: template[binder].index };
                let instance = self.directive(element, place_of(&template[binder], directive))?;
                if let Some((property, _)) = template[directive].inputs.get_index(input as usize) {
                    instance.set(property, step.value(0).clone())?;
                }
                Some(step.value(0).clone())
            }
            _ => {
                self.view_mut(view)?.cells[place] = step.value(0).clone();
                Some(step.value(0).clone())
            }
        };
        if let Some(value) = changed {
            self.changes.push(Change { view, memento, value });
        }
        Ok(())
    }

    /// Gives the bound value, if it is new.
    #[inline]
    fn update_element(
        &mut self,
        element: u32,
        place: usize,
        step: &Step<'_>,
    ) -> Result<Option<Value>> {
        let (data, bound) = (self.view_mut(step.scope.view)?, step.operand(0));
        let takes_sole_value = bound.record.op == Operation::Interpolate
            && data.view_plan().sinks[place].as_ref().is_some_and(|sink| sink.takes_sole_value);
        let slot = if takes_sole_value { bound.slot(0) } else { bound.own };
        if !slot.changed {
            return Ok(None);
        }
        data.set_bound(element, place, &slot.value)?;
        Ok(Some(slot.value.clone()))
    }

    /// Gives the block's new state, if it has one.
    fn update_block(
        &mut self,
        place: usize,
        block: &Block,
        step: &Step<'_>,
    ) -> Result<Option<Value>> {
        let template = &step.plan.template;
        let mut kinds = block.views.iter().map(|&view| &template[view].kind);
        let (chosen, alias) = match block.kind {
            BlockKind::For { .. } => return self.update_loop(place, block, step),
            BlockKind::If => {
                match step.values().enumerate().find(|(_, condition)| condition.is_truthy()) {
                    Some((branch, condition)) => (Some(branch), condition.clone()),
                    None => (kinds.position(|kind| *kind == ViewKind::Else), Value::Undefined),
                }
            }
            _ => (matching_case(kinds, step), Value::Undefined),
        };
        let view = step.scope.view;
        let state = chosen.map_or(Value::Null, Value::from);
        let before = std::mem::replace(&mut self.view_mut(view)?.cells[place], state.clone());
        if let Value::Number(branch) = before
            && before != state
        {
            self.block_container(view, block.views[branch as usize])?.clear()?;
        }
        if let Some(branch) = chosen.map(|branch| block.views[branch]) {
            self.block_container(view, branch)?.show_own(branch, alias)?;
        }
        Ok((before != state).then_some(state))
    }

    fn update_loop(
        &mut self,
        place: usize,
        block: &Block,
        step: &Step<'_>,
    ) -> Result<Option<Value>> {
        let (view, body) = (step.scope.view, block.views[0]);
        let ViewKind::Loop { track, .. } = step.plan.template[body].kind else { return Ok(None) };
        let is_first = self.view(view)?.cells[place] == Value::Undefined;
        let items = match (step.value(0), &self.view(view)?.cells[place]) {
            (Value::Array(items), _) => items.clone(),
            (_, Value::Array(converted)) if !step.slot(0).changed => converted.clone(),
            (Value::Null | Value::Undefined, _) => Array::default(),
            (other, _) => {
                let mut items = Vec::new();
                other.spread_into(&mut items, "`@for`")?;
                items.into()
            }
        };
        self.view_mut(view)?.cells[place] = items.clone().into();
        let template = TemplateRef { declaration: view, proto: body };
        let changed = self.block_container(view, body)?.reconcile(
            template,
            &items,
            Track::Expression(track),
        )?;
        if let Some(&empty) = block.views.get(1) {
            let shown = items.is_empty().then_some(TemplateRef { proto: empty, ..template });
            self.block_container(view, empty)?.show(shown, Value::Undefined)?;
        }
        Ok((changed || is_first).then(|| items.into()))
    }
}

/// The place of the view with the first equal `@case`, or else with `@default`.
fn matching_case<'a>(kinds: impl Iterator<Item = &'a ViewKind>, step: &Step<'_>) -> Option<usize> {
    let (mut cases, mut default) = (step.values().skip(1), None);
    for (branch, kind) in kinds.enumerate() {
        let ViewKind::Case { labels } = kind else { continue };
        for label in labels {
            if label.value.is_none() {
                default = Some(branch);
            } else if cases.next()?.strictly_equals(step.value(0)) {
                return Some(branch);
            }
        }
    }
    default
}
