//! `@defer` and its triggers.

use ngcast_diagnostics::TextRange;
use ngcast_proto_view::{
    Defer, NodeId, NodeKind, Trigger, TriggerKind, TriggerPhase, VariableKind, ViewId, ViewKind,
};

use crate::{
    draft::{Argument, Late},
    emitter::Emitter,
    expression::Precedence,
    function::FunctionKind,
};

/// Tells the runtime that the block has `hydrate` triggers.
const HAS_HYDRATE_TRIGGERS: u32 = 1;

/// The views around the body of `@defer`.
#[derive(Default)]
struct Companions {
    loading: Option<ViewId>,
    placeholder: Option<ViewId>,
    error: Option<ViewId>,
    /// The `minimum` and `after` of `@loading`.
    loading_times: [Option<f64>; 2],
    placeholder_time: Option<f64>,
}

/// The place of a trigger among those of its block, and its instruction.
fn instruction(trigger: &Trigger) -> ((u8, u8), &'static str) {
    let (kind, [hydrate, show, prefetch]) = match trigger.kind {
        TriggerKind::When(_) => (0, ["deferHydrateWhen", "deferWhen", "deferPrefetchWhen"]),
        TriggerKind::Idle { .. } => {
            (1, ["deferHydrateOnIdle", "deferOnIdle", "deferPrefetchOnIdle"])
        }
        TriggerKind::Immediate => {
            (2, ["deferHydrateOnImmediate", "deferOnImmediate", "deferPrefetchOnImmediate"])
        }
        TriggerKind::Timer { .. } => {
            (3, ["deferHydrateOnTimer", "deferOnTimer", "deferPrefetchOnTimer"])
        }
        TriggerKind::Hover { .. } => {
            (4, ["deferHydrateOnHover", "deferOnHover", "deferPrefetchOnHover"])
        }
        TriggerKind::Interaction { .. } => {
            (5, ["deferHydrateOnInteraction", "deferOnInteraction", "deferPrefetchOnInteraction"])
        }
        TriggerKind::Viewport { .. } => {
            (6, ["deferHydrateOnViewport", "deferOnViewport", "deferPrefetchOnViewport"])
        }
        TriggerKind::Never => (7, ["deferHydrateNever"; 3]),
    };
    match trigger.phase {
        TriggerPhase::Hydrate => ((0, kind), hydrate),
        TriggerPhase::Show => ((1, kind), show),
        TriggerPhase::Prefetch => ((2, kind), prefetch),
    }
}

impl<'t> Emitter<'t> {
    #[inline(never)]
    pub(super) fn defer(&mut self, defer: &'t Defer, body: ViewId, others: &[ViewId]) {
        let mut companions = Companions::default();
        for &view in others {
            match self.template[view].kind {
                ViewKind::Loading { after, minimum } => {
                    (companions.loading, companions.loading_times) = (Some(view), [minimum, after]);
                }
                ViewKind::Placeholder { minimum } => {
                    (companions.placeholder, companions.placeholder_time) = (Some(view), minimum);
                }
                _ => companions.error = Some(view),
            }
        }
        let Companions { loading, placeholder, error, .. } = companions;
        let views = [
            (Some(body), "Defer"),
            (loading, "DeferLoading"),
            (placeholder, "DeferPlaceholder"),
            (error, "DeferError"),
        ];
        for (view, role) in views {
            let Some(view) = view else { continue };
            let slot = self.view.allocate(1);
            let function = self.nested_view(view, slot, role);
            let [name, decls, vars] = function.arguments();
            self.create_chained(
                "domTemplate",
                self.head_of(view),
                &[slot.into(), name, decls, vars],
            );
        }
        let slot = self.create_defer(defer, body, &companions);
        self.triggers(defer, slot, placeholder, self.head_of(body));
    }

    #[inline(never)]
    fn create_defer(&mut self, defer: &Defer, body: ViewId, companions: &Companions) -> u32 {
        let (slot, range) = (self.view.allocate(2), self.head_of(body));
        let hydrates = defer.triggers.iter().any(|trigger| trigger.phase == TriggerPhase::Hydrate);
        if hydrates
            && !self.view.enables_hydration
            && self.options.capabilities.incremental_hydration_runtime()
        {
            self.view.enables_hydration = true;
            self.create("enableIncrementalHydrationRuntime", range, &[]);
        }
        let dependencies =
            self.options.defer_dependencies.get(self.layout.defer_indices[body.index()] as usize);
        let resolver = dependencies.copied().flatten().map(|function| self.pool.constant(function));
        let Companions { loading, placeholder, error, loading_times, placeholder_time } =
            *companions;
        let has_timer =
            loading_times.into_iter().chain([placeholder_time]).flatten().any(|time| time != 0.0);
        let [body, loading, placeholder, error] = [Some(body), loading, placeholder, error]
            .map(|view| view.map(|view| self.layout.view_slots[view.index()]).into());
        #[rustfmt::skip]
        let arguments = [
            slot.into(), body, resolver.as_deref().map(Argument::JavaScript).into(), loading, placeholder, error,
            self.times(&loading_times).into(), self.times(&[placeholder_time]).into(),
            has_timer.then_some(Argument::Core("deferEnableTimerScheduling")).into(),
            hydrates.then_some(HAS_HYDRATE_TRIGGERS).into(),
        ];
        self.create("defer", range, &arguments);
        slot
    }

    /// The index in `consts` of a list of times, if any is given.
    fn times(&mut self, times: &[Option<f64>]) -> Option<u32> {
        times.iter().any(Option::is_some).then(|| {
            self.constant(|_, array| {
                array.push("[").list(times, |array, time| match time {
                    Some(time) => _ = array.number(*time),
                    None => _ = array.push("null"),
                });
                array.push("]");
            })
        })
    }

    #[inline(never)]
    fn triggers(
        &mut self,
        defer: &'t Defer,
        slot: u32,
        placeholder: Option<ViewId>,
        range: TextRange,
    ) {
        let mut triggers: Vec<_> =
            defer.triggers.iter().map(|trigger| (instruction(trigger), trigger)).collect();
        triggers.sort_by_key(|&((place, _), _)| place);
        for &((_, name), trigger) in &triggers {
            if let TriggerKind::When(condition) = trigger.kind {
                self.advance(slot, trigger.range);
                self.begin_update(name, 1, trigger.range);
                self.expression(condition, Precedence::Assignment);
                self.end_update();
            }
        }
        for &((_, name), trigger) in &triggers {
            match trigger.kind {
                TriggerKind::When(_) => {}
                TriggerKind::Immediate | TriggerKind::Never => {
                    self.create(name, trigger.range, &[])
                }
                TriggerKind::Idle { timeout } => {
                    self.create(name, trigger.range, &[timeout.map(Argument::Number).into()])
                }
                TriggerKind::Timer { delay } => {
                    self.create(name, trigger.range, &[Argument::Number(delay)])
                }
                _ => self.element_trigger(name, trigger, placeholder),
            }
        }
        if defer.triggers.iter().all(|trigger| trigger.phase != TriggerPhase::Show) {
            self.create("deferOnIdle", range, &[]);
        }
    }

    /// Creates a trigger that watches an element.
    fn element_trigger(
        &mut self,
        name: &'static str,
        trigger: &Trigger,
        placeholder: Option<ViewId>,
    ) {
        let options = match trigger.kind {
            TriggerKind::Viewport { options: Some(options), .. } => {
                Some(self.callback_of(FunctionKind::Listener, options).function.body)
            }
            _ => None,
        };
        let options = options.as_ref().map(|options| Argument::JavaScript(options.as_str())).into();
        if trigger.phase == TriggerPhase::Hydrate {
            return self.create(name, trigger.range, &[options]);
        }
        match self.watched(trigger, placeholder) {
            Some((element, views_up)) => {
                let views_up = (views_up != 0).then_some(Argument::Integer(views_up));
                self.create(
                    name,
                    trigger.range,
                    &[Argument::Late(element), views_up.into(), options],
                );
            }
            // The type checker reports the missing element.
            None => self.create(
                name,
                trigger.range,
                &[Argument::Null, Argument::JavaScript("null"), options],
            ),
        }
    }

    /// The element that a trigger watches, and how many views up it is. The placeholder is one
    /// down.
    fn watched(&self, trigger: &Trigger, placeholder: Option<ViewId>) -> Option<(Late, i64)> {
        let template = self.template;
        if trigger.kind.reference().is_none() {
            let is_element = |&&node: &&NodeId| {
                matches!(template[node].kind, NodeKind::Element(_) | NodeKind::Block(_))
            };
            return Some((
                Late::Node(*template[placeholder?].children.iter().find(is_element)?),
                -1,
            ));
        }
        let variable = &template[trigger.target?];
        let VariableKind::Reference { element, .. } = variable.kind else { return None };
        Some((
            Late::Node(element?),
            i64::from(self.view.depth) - i64::from(self.layout.depths[variable.view.index()]),
        ))
    }
}
