//! The change detector: runs the records of each view, and passes what changed to where its memento
//! says.

mod execute;
mod operations;
mod report;
mod scope;

pub(crate) use execute::Slot;
use ngcast_proto_view::{Memento, ViewId};
pub(crate) use scope::Scope;

use crate::{Directive, ElementRef, Host, Result, Value, ViewRef, plan::Plan, tree::Tree};

/// One binding whose value is not what it was.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    /// The view that it is in.
    pub view: ViewRef,
    /// Where its value went, in that view's template.
    pub memento: Memento,
    /// The new value. For `@if` and `@switch` it is the place of the branch now shown, or null; for
    /// `@for`, the items.
    pub value: Value,
}

type Hook = fn(&mut dyn Directive, &mut Host<'_>) -> Result<()>;

impl Tree {
    /// Checks a view, then the views inside it.
    pub(crate) fn detect(&mut self, view: ViewRef) -> Result<()> {
        let data = self.view(view)?;
        let (plan, proto) = (data.plan.clone(), data.proto);
        self.run_bindings(view, &plan, proto)?;
        let has_directives = !plan.views[proto.index()].directives.is_empty();
        if has_directives {
            self.run_hooks(view, &plan, proto, |directive, host| directive.check(host))?;
        }
        self.detect_embedded(view, false)?;
        if has_directives {
            self.run_hooks(view, &plan, proto, |directive, host| directive.content_checked(host))?;
            self.detect_embedded(view, true)?;
            for index in 0..self.view(view)?.elements.len() {
                if let Some(component_view) = self.view(view)?.elements[index].component_view {
                    self.detect(component_view)?;
                }
            }
        }
        Ok(())
    }

    fn detect_embedded(&mut self, view: ViewRef, only_new: bool) -> Result<()> {
        for container in 0..self.view(view)?.containers.len() {
            let mut index = 0;
            while let Some(&embedded) = self.view(view)?.containers[container].get(index) {
                let data = self.view(embedded)?;
                // A view may outlive the one that declared its template. It then keeps what it
                // shows.
                let is_orphan =
                    data.declaration.is_some_and(|declaration| self.view(declaration).is_err());
                if !(is_orphan || only_new && data.is_checked) {
                    self.detect(embedded)?;
                }
                index += 1;
            }
        }
        Ok(())
    }

    // Kept out of the recursion over views, whose frames must stay small.
    #[inline(never)]
    fn run_bindings(&mut self, view: ViewRef, plan: &Plan, proto: ViewId) -> Result<()> {
        let records = plan.template.records(proto);
        let data = self.view_mut(view)?;
        data.is_checked = true;
        let mut slots = std::mem::take(&mut data.slots);
        slots.resize_with(records.len(), Slot::default);
        // After an error the results are dropped, so that the next pass computes and reports
        // everything.
        self.execute(plan, records, &mut slots, &Scope::of(view))?;
        self.view_mut(view)?.slots = slots;
        Ok(())
    }

    #[inline(never)]
    fn run_hooks(&mut self, view: ViewRef, plan: &Plan, proto: ViewId, hook: Hook) -> Result<()> {
        plan.views[proto.index()].directives.iter().try_for_each(|placed| {
            let directive =
                self.directive(ElementRef { view, index: placed.element }, placed.place)?;
            self.with_directive(&directive, hook).map_err(|error| plan.locate(error, placed.range))
        })
    }
}
