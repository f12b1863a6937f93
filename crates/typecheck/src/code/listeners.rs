//! Listeners, and the type of `$event`.

use ngcast_proto_view::{EventBinding, EventKind};

use super::Generator;
use crate::site::Site;

/// Closures repeat the conditions around them, which could take quadratic space. Once a template
/// has repeated this many bytes, each closure repeats only the innermost ones, up to
/// [`GUARD_BYTES_PER_CLOSURE`].
pub(super) const GUARD_BYTES: usize = 4 << 20;
const GUARD_BYTES_PER_CLOSURE: usize = 512;

impl<'a> Generator<'a> {
    pub(super) fn listener(&mut self, site: &Site<'a>, event: &EventBinding) {
        let options = self.input.options;
        let mut outputs = (0..site.directives.len())
            .filter(|&it| site.directives[it].output_field(&event.name).is_some());
        let Some(first) = outputs.next() else {
            return match event.kind {
                EventKind::Animation => self.handler(site, event, "ng$Animation"),
                EventKind::TriggerStart | EventKind::TriggerDone
                    if options.output_event_types && event.uses.event =>
                {
                    let name = self.declarations.trigger_event(self.input.subject.class);
                    self.handler(site, event, &format!("typeof {name}"));
                }
                EventKind::Regular if options.dom_event_types && event.uses.event => {
                    self.dom_listener(site, event)
                }
                _ => self.handler(site, event, "any"),
            };
        };
        let is_inferred = options.output_event_types && event.uses.event;
        for directive in
            std::iter::once(first).chain(outputs).filter(|_| options.output_event_types)
        {
            self.subscription(site, directive, event);
        }
        if !is_inferred {
            self.handler(site, event, "any");
        }
    }

    /// Checks a handler in place, with a `$event` of a type that is known.
    pub(super) fn handler(&mut self, site: &Site<'a>, event: &EventBinding, event_type: &str) {
        self.dead_end(|g| {
            if event.uses.event {
                g.show(format_args!("let $event=null! as {event_type};"));
            }
            g.handler_statements(site, event);
        });
    }

    fn handler_statements(&mut self, site: &Site<'a>, event: &EventBinding) {
        let view = self.view.take();
        self.probe_listener(site, event);
        // The input half of a two-way binding checks the same expression.
        if event.kind != EventKind::TwoWay {
            self.before(|g| g.expr(event.handler), ";");
        }
        self.view = view;
    }

    fn subscription(&mut self, site: &Site<'a>, directive: usize, event: &EventBinding) {
        let field = site.directives[directive].output_field(&event.name).map_or("", |field| field);
        if event.uses.event {
            self.declare_instance(site, directive);
        }
        self.statement(|g| {
            g.at(event.range, |g| {
                g.at(event.key_range, |g| {
                    g.instance(site, directive);
                    g.between("[", |g| g.string(field), "]");
                });
                g.put(".subscribe");
                if event.uses.event {
                    g.between("(", |g| g.closure(site, event, |_| {}), ")");
                }
            });
        });
    }

    pub(super) fn event_target_type(&mut self, site: &Site<'a>, event: &EventBinding) {
        match event.global_target.as_deref() {
            Some(global @ ("window" | "document")) => self.put_all(["typeof globalThis.", global]),
            _ => self.element_type(site),
        }
    }

    fn dom_listener(&mut self, site: &Site<'a>, event: &EventBinding) {
        let target_type = |g: &mut Self| g.event_target_type(site, event);
        // Nothing lies within a void element, so it is the target of every event that it hears.
        let assertion = |g: &mut Self| {
            if site.dom.is_some_and(|dom| dom.is_void) {
                g.between("ng$assert<", target_type, ">($event.target);");
            }
        };
        self.statement(|g| {
            g.at(event.range, |g| {
                g.at(event.key_range, |g| {
                    g.between("(null! as ", target_type, ").addEventListener")
                });
                g.between("(", |g| g.string(&event.name), ",");
                g.before(|g| g.closure(site, event, assertion), ")");
            });
        });
    }

    fn guards_to_repeat(&mut self) -> String {
        let mut room = self.guard_budget.max(GUARD_BYTES_PER_CLOSURE);
        let fit = |guard: &&String| room.checked_sub(guard.len()).map(|rest| room = rest).is_some();
        let count = self.guards.iter().rev().take_while(fit).count();
        let guards = self.guards[self.guards.len() - count..].join(")&&(");
        self.guard_budget = self.guard_budget.saturating_sub(guards.len());
        guards
    }

    /// A function whose `$event` TypeScript infers from the call that it is passed to.
    fn closure(&mut self, site: &Site<'a>, event: &EventBinding, first: impl FnOnce(&mut Self)) {
        self.put("($event):any=>{");
        let guards = self.guards_to_repeat();
        if !guards.is_empty() {
            self.ignored(|g| g.put_all(["if((", &guards, "))"]));
        }
        self.after("{", first);
        self.before(|g| g.handler_statements(site, event), "}}");
    }
}
