//! Blocks: their parameters, the triggers of `@defer`, and what a block does to content projection.

use ngcast_diagnostics::TextRange;
use ngcast_proto_view::{
    Block, BlockKind, Defer, ElementKind, Node, NodeId, NodeKind, ProtoView, SlotMatcher, Trigger,
    TriggerKind, TriggerPhase, VariableKind, ViewKind,
};

use super::{Rules, names::Place};
use crate::{options::Warning, site::Site};

impl<'a> Rules<'a> {
    pub(super) fn block(&mut self, block: &Block, node: &Node) {
        let place = Place::Binding(node.view);
        match &block.kind {
            BlockKind::For { items } => self.expression(*items, place),
            BlockKind::Switch { value, exhaustive } => {
                self.expression(*value, place);
                exhaustive
                    .and_then(|it| it.value)
                    .into_iter()
                    .for_each(|value| self.expression(value, place));
            }
            BlockKind::Defer(defer) => {
                defer.triggers.iter().for_each(|trigger| self.trigger(trigger, block, place));
                self.needless_triggers(defer, node.range);
            }
            BlockKind::If | BlockKind::Boundary => {}
        }
        for &view in &block.views {
            match &self.input.template[view].kind {
                &ViewKind::If { condition } | &ViewKind::Caught { when: Some(condition) } => {
                    self.expression(condition, place);
                }
                ViewKind::Case { labels } => {
                    labels
                        .iter()
                        .filter_map(|label| label.value)
                        .for_each(|value| self.expression(value, place));
                }
                ViewKind::Loop { track, .. } => self.track(*track, view),
                _ => {}
            }
        }
    }

    fn trigger(&mut self, trigger: &Trigger, block: &Block, place: Place) {
        match trigger.kind {
            TriggerKind::When(condition) => self.expression(condition, place),
            _ if trigger.phase == TriggerPhase::Hydrate || !watches_element(&trigger.kind) => {}
            _ => match trigger.kind.reference() {
                Some(name) => self.named_trigger_element(trigger, name),
                None => self.implied_trigger_element(trigger, block),
            },
        }
    }

    fn named_trigger_element(&mut self, trigger: &Trigger, name: &str) {
        let template = self.input.template;
        let element = trigger.target.and_then(|variable| match template[variable].kind {
            VariableKind::Reference { element, .. } => template.element(element?),
            _ => None,
        });
        if element.is_none_or(|element| element.kind.is_template()) {
            let hint = format!(
                "put `#{name}` on an element around or beside this `@defer`, or in its `@placeholder`"
            );
            self.error(
                8010,
                trigger.range,
                format!("this trigger cannot see an element named `{name}`"),
                hint,
            );
        }
    }

    fn implied_trigger_element(&mut self, trigger: &Trigger, block: &Block) {
        let template = self.input.template;
        let mut views = block.views.iter().map(|&view| &template[view]);
        let name = trigger.kind.name();
        let is_element = |node| {
            template
                .element(node)
                .is_some_and(|it| matches!(it.kind, ElementKind::Plain | ElementKind::Container))
        };
        let (code, lack) =
            match views.find(|view| matches!(view.kind, ViewKind::Placeholder { .. })) {
                None => (8019, "there is none"),
                Some(view) if matches!(view.children[..], [only] if is_element(only)) => return,
                Some(_) => (8020, "that is not one element"),
            };
        let hint = format!(
            "write a `@placeholder` of one element, or name the element with `{name}(reference)`"
        );
        self.error(
            code,
            trigger.range,
            format!("`on {name}` watches the `@placeholder`, but {lack}"),
            hint,
        );
    }

    fn needless_triggers(&mut self, defer: &Defer, block: TextRange) {
        let of = |phase| {
            defer.triggers.iter().filter(|trigger| trigger.phase == phase).collect::<Vec<_>>()
        };
        let (shows, prefetches) = (of(TriggerPhase::Show), of(TriggerPhase::Prefetch));
        let is_immediate = shows.iter().any(|trigger| trigger.kind == TriggerKind::Immediate);
        let mut found = Vec::new();
        if is_immediate && shows.len() + prefetches.len() > 1 {
            found.push((
                block,
                "`on immediate` comes before every other trigger",
                "remove the others",
            ));
        }
        if shows.is_empty()
            && !prefetches.is_empty()
            && self.input.options.capabilities.thorough_warnings()
        {
            let message =
                "with no main trigger the block loads when idle, so `prefetch` may do nothing";
            found.push((block, message, "add a main trigger"));
        }
        if let [show] = shows[..] {
            let late = prefetches
                .iter()
                .filter(|prefetch| self.comes_no_sooner(&prefetch.kind, &show.kind));
            found.extend(
                late.map(|it| {
                    (it.range, "this comes no sooner than the main trigger", "remove it")
                }),
            );
        }
        for (range, message, hint) in found {
            self.warn(Warning::NeedlessTrigger, range, message.into(), hint.into());
        }
    }

    fn comes_no_sooner(&self, prefetch: &TriggerKind, show: &TriggerKind) -> bool {
        let is_thorough = self.input.options.capabilities.thorough_warnings();
        let text = |expr| self.input.text(expr);
        match (prefetch, show) {
            (TriggerKind::Timer { delay: prefetch }, TriggerKind::Timer { delay: show })
            | (
                TriggerKind::Idle { timeout: Some(prefetch) },
                TriggerKind::Idle { timeout: Some(show) },
            ) => prefetch >= show,
            (&TriggerKind::When(prefetch), &TriggerKind::When(show)) => {
                text(prefetch) == text(show)
            }
            _ if watches_element(show) && show.reference().is_none() && !is_thorough => false,
            (
                TriggerKind::Viewport { options: first, .. },
                TriggerKind::Viewport { options: second, .. },
            ) => {
                let options = |options: &Option<_>| options.map(text).filter(|text| text != "{}");
                prefetch.reference() == show.reference() && options(first) == options(second)
            }
            _ => prefetch == show,
        }
    }

    /// A block is projected as its one root element would be. With more than one, it goes to the
    /// default slot.
    pub(super) fn projection(&mut self, site: &Site<'a>) {
        let template = self.input.template;
        let Some(component) = site
            .component()
            .filter(|it| it.facts.content_selectors.iter().any(|it| !it.is_wildcard()))
        else {
            return;
        };
        let blocks =
            site.element.children.iter().filter_map(|&child| match &template[child].kind {
                NodeKind::Block(block) if !matches!(block.kind, BlockKind::Defer(_)) => Some(block),
                _ => None,
            });
        let views = blocks.flat_map(|block| &block.views).map(|&view| &template[view]);
        let mut crowded = views
            .filter(|view| self.has_several_roots(view))
            .collect::<Vec<_>>()
            .into_iter()
            .peekable();
        if crowded.peek().is_none() {
            return;
        }
        let slots = &component.facts.content_selectors;
        let matcher = SlotMatcher::new(slots, template.dialect.match_mode);
        for &node in crowded.flat_map(|view| &view.children) {
            if let Some((range, slot)) = self.matching_slot(node, &matcher) {
                let (slot, name) = (slots[slot].text(), &component.directive.name);
                let message = format!(
                    "this misses the slot `{slot}` of `{name}`, because its block has other roots"
                );
                let hint = format!(
                    "give it a block of its own, or wrap all in `<ng-container ngProjectAs=\"{slot}\">`"
                );
                self.warn(Warning::BlockedProjection, range, message, hint);
            }
        }
    }

    fn has_several_roots(&self, view: &ProtoView) -> bool {
        let template = self.input.template;
        let mut roots =
            view.children.iter().filter(|&&node| !matches!(template[node].kind, NodeKind::Let(_)));
        !matches!(view.kind, ViewKind::Caught { .. }) && roots.nth(1).is_some()
    }

    fn matching_slot(&self, node: NodeId, matcher: &SlotMatcher) -> Option<(TextRange, usize)> {
        let site = self.input.site(node).filter(|site| site.is_element() || site.is_template())?;
        Some((site.start_tag(), matcher.selecting(self.input.template, node)?))
    }
}

fn watches_element(trigger: &TriggerKind) -> bool {
    matches!(
        trigger,
        TriggerKind::Hover { .. } | TriggerKind::Interaction { .. } | TriggerKind::Viewport { .. }
    )
}
