//! What each name in an expression stands for, and so what each view and listener uses.

mod scope;

use ngcast_binding_syntax::{Expr, ExprId, builtin};
use ngcast_proto_view::{
    BindingTarget, BlockKind, Meaning, Memento, NodeId, NodeKind, PipeUse, Template, TriggerKind,
    Uses, VariableId, ViewId, ViewKind,
};
use scope::Scope;

pub(crate) fn resolve(template: &mut Template) {
    let mut resolver = Resolver {
        template,
        scope: Scope::default(),
        waiting: Vec::new(),
        found: Found { meanings: vec![Meaning::Member; template.exprs.len()], ..Found::default() },
    };
    // Views are numbered outer ones first, so those that are open always form the path from the
    // root.
    let mut open: Vec<(ViewId, usize)> = Vec::new();
    for view in template.view_ids() {
        while let Some((_, mark)) = open.pop_if(|&mut (top, _)| Some(top) != template[view].parent)
        {
            resolver.scope.unwind(mark);
        }
        open.push((view, resolver.scope.mark()));
        resolver.view(view);
    }
    resolver.found.store(template);
}

/// What has been learnt, kept apart while the template is being read.
#[derive(Default)]
struct Found {
    meanings: Vec<Meaning>,
    pipes: Vec<PipeUse>,
    captured: Vec<VariableId>,
    view_uses: Vec<Uses>,
    /// In the order of views, their binders and those binders' listeners.
    listener_uses: Vec<Uses>,
}

impl Found {
    fn store(mut self, template: &mut Template) {
        let mut listener_uses = self.listener_uses.into_iter();
        for (view, uses) in template.views.iter_mut().zip(self.view_uses) {
            view.uses = uses;
            for binder in &view.element_binders {
                let events = &mut template.binders[binder.index()].event_bindings;
                events
                    .iter_mut()
                    .zip(&mut listener_uses)
                    .for_each(|(event, uses)| event.uses = uses);
            }
        }
        self.captured.into_iter().for_each(|variable| template[variable].is_captured = true);
        self.pipes.sort_unstable_by_key(|pipe| pipe.expr);
        self.pipes.dedup();
        (template.meanings, template.pipes) = (self.meanings, self.pipes);
    }
}

/// When an expression is evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Moment {
    Detection,
    /// Later, with no event: the binding of an animation.
    Callback,
    Listener,
    /// A directive's own listener, which sees none of the template's variables.
    HostListener,
    /// It is only type-checked.
    Never,
}

enum Work {
    Visit(ExprId),
    LeaveArrow { mark: usize },
}

struct Resolver<'t> {
    template: &'t Template,
    scope: Scope<'t>,
    waiting: Vec<Work>,
    found: Found,
}

impl Resolver<'_> {
    fn view(&mut self, id: ViewId) {
        let template = self.template;
        let view = &template[id];
        let outer = view.parent.unwrap_or(id);
        if let ViewKind::Caught { when: Some(when) } = view.kind {
            // It is tested before the view exists, so it sees the error but nothing that the view's
            // nodes declare.
            self.declare(&view.variable_bindings);
            self.expression(when, outer, Moment::Detection, &mut Uses::default());
        }
        self.declare(&view.declarations);
        self.declare(&view.variable_bindings);
        if let ViewKind::Loop { track, .. } = view.kind {
            self.expression(track, outer, Moment::Detection, &mut Uses::default());
        }
        let mut uses = Uses::default();
        for binder in view.element_binders.iter().map(|&binder| &template[binder]) {
            for binding in &binder.property_bindings {
                if binding.target == BindingTarget::Animation {
                    self.expression(binding.expr, id, Moment::Callback, &mut Uses::default());
                } else {
                    self.expression(binding.expr, id, Moment::Detection, &mut uses);
                }
            }
            for event in &binder.event_bindings {
                let moment =
                    if event.directive.is_some() { Moment::HostListener } else { Moment::Listener };
                let mut uses = Uses::default();
                self.expression(event.handler, id, moment, &mut uses);
                self.found.listener_uses.push(sorted(uses));
            }
        }
        for &memento in &view.proto_change_detector.mementos {
            if let Memento::Text { node, .. }
            | Memento::Let(node)
            | Memento::Block(node)
            | Memento::Icu(node) = memento
            {
                self.node(node, &mut uses);
            }
        }
        self.found.view_uses.push(sorted(uses));
        // These are text, so their pipes are no dependencies.
        let pipes = self.found.pipes.len();
        for unclosed in template.unclosed.iter().filter(|it| it.view == id) {
            self.expression(unclosed.expr, id, Moment::Never, &mut Uses::default());
        }
        self.found.pipes.truncate(pipes);
    }

    /// Of two with one name, the first wins.
    fn declare(&mut self, variables: &[VariableId]) {
        for &variable in variables.iter().rev() {
            self.scope.declare(&self.template[variable].name, Meaning::Variable(variable));
        }
    }

    fn node(&mut self, id: NodeId, uses: &mut Uses) {
        let template = self.template;
        let view = template[id].view;
        let mut detect = |expr| self.expression(expr, view, Moment::Detection, uses);
        let block = match &template[id].kind {
            NodeKind::Text(text) => return text.interpolation.into_iter().for_each(detect),
            NodeKind::Let(declaration) => return detect(declaration.value),
            NodeKind::Icu(icu) => return icu.parts.iter().for_each(|part| detect(part.expr)),
            NodeKind::Element(_) | NodeKind::Comment => return,
            NodeKind::Block(block) => block,
        };
        for &branch in &block.views {
            match &template[branch].kind {
                ViewKind::If { condition } => detect(*condition),
                ViewKind::Case { labels } => {
                    labels.iter().filter_map(|label| label.value).for_each(&mut detect)
                }
                _ => {}
            }
        }
        match &block.kind {
            BlockKind::If | BlockKind::Boundary => {}
            BlockKind::For { items } => detect(*items),
            BlockKind::Defer(defer) => defer.triggers.iter().for_each(|trigger| {
                if let TriggerKind::When(condition) = trigger.kind {
                    detect(condition);
                }
            }),
            BlockKind::Switch { value, exhaustive } => {
                detect(*value);
                if let Some(checked) = exhaustive.and_then(|it| it.value) {
                    self.expression(checked, view, Moment::Never, &mut Uses::default());
                }
            }
        }
    }

    fn expression(&mut self, root: ExprId, view: ViewId, moment: Moment, uses: &mut Uses) {
        let template = self.template;
        let is_listener = matches!(moment, Moment::Listener | Moment::HostListener);
        let mut arrows = 0;
        self.waiting.push(Work::Visit(root));
        while let Some(work) = self.waiting.pop() {
            let id = match work {
                Work::Visit(id) => id,
                Work::LeaveArrow { mark } => {
                    self.scope.unwind(mark);
                    arrows -= 1;
                    continue;
                }
            };
            let counts = is_listener || arrows == 0;
            match &template[id] {
                Expr::Name(name) => {
                    let meaning = self.meaning(name, moment);
                    self.found.meanings[id.index()] = meaning;
                    if let Meaning::Variable(variable) = meaning
                        && moment != Moment::Never
                        && (moment != Moment::Detection
                            || arrows > 0
                            || template[variable].view != view)
                    {
                        self.found.captured.push(variable);
                    }
                    match meaning {
                        Meaning::Variable(variable) if counts => uses.variables.push(variable),
                        Meaning::Member if counts => {
                            uses.component |= !matches!(
                                &**name,
                                builtin::ANY | builtin::SAFE_NAVIGATION_MIGRATION
                            )
                        }
                        Meaning::Event => uses.event = true,
                        _ => {}
                    }
                    continue;
                }
                Expr::This => uses.component |= counts,
                Expr::Pipe { name, .. } if !name.is_empty() => {
                    self.found.pipes.push(PipeUse { name: name.clone(), expr: id, view })
                }
                Expr::Arrow { params, .. } => {
                    self.waiting.push(Work::LeaveArrow { mark: self.scope.mark() });
                    arrows += 1;
                    for (index, parameter) in (0..).zip(params) {
                        self.scope
                            .declare(&parameter.name, Meaning::Parameter { arrow: id, index });
                    }
                }
                _ => {}
            }
            template[id].for_each_child(|child| self.waiting.push(Work::Visit(child)));
        }
    }

    #[inline]
    fn meaning(&self, name: &str, moment: Moment) -> Meaning {
        match (self.scope.get(name), moment) {
            (parameter @ Meaning::Parameter { .. }, _) => parameter,
            (_, Moment::Listener | Moment::HostListener) if name == "$event" => Meaning::Event,
            (_, Moment::HostListener) => Meaning::Member,
            (meaning, _) => meaning,
        }
    }
}

fn sorted(mut uses: Uses) -> Uses {
    uses.variables.sort_unstable();
    uses.variables.dedup();
    uses
}
