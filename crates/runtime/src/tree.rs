//! The live views under one root, in an arena: their state, creation and destruction.

use std::rc::Rc;

use ngcast_diagnostics::SmolStr;
use ngcast_proto_view::{ProtoView, ViewId};
use smallvec::SmallVec;

use crate::{
    Change, DirectiveRef, Fault, Result, Value,
    detect::Slot,
    dom::Write,
    limits::{MAX_VIEW_DEPTH, MAX_VIEWS},
    plan::{Plan, ViewPlan},
    registry::Definitions,
};

/// Names one live view. It never names another once that view is destroyed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ViewRef {
    index: u32,
    generation: u32,
}

/// Names one bound element of a live view: one that has a binding, a listener, a directive, a
/// reference or bound text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ElementRef {
    pub(crate) view: ViewRef,
    /// The place of its binder.
    pub(crate) index: u32,
}

/// A template together with the view that declares it, whose variables it sees.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TemplateRef {
    pub(crate) declaration: ViewRef,
    pub(crate) proto: ViewId,
}

pub(crate) struct Tree {
    pub(crate) definitions: Rc<Definitions>,
    views: Vec<ViewData>,
    /// The places of destroyed views, whose buffers the next ones take over.
    vacant: Vec<u32>,
    pub(crate) changes: Vec<Change>,
    /// The directives whose factories are running.
    pub(crate) creating: Vec<SmolStr>,
    pub(crate) call_depth: usize,
    pub(crate) spare_slots: Vec<Vec<Slot>>,
    pub(crate) spare_text: String,
}

pub(crate) struct ViewData {
    generation: u32,
    pub(crate) plan: Rc<Plan>,
    pub(crate) proto: ViewId,
    depth: u32,
    /// The view whose variables it sees; none for the root view of a template.
    pub(crate) declaration: Option<ViewRef>,
    /// The root view of its template.
    pub(crate) owner: ViewRef,
    /// For the view of a component, its element.
    pub(crate) host: Option<ElementRef>,
    /// For the root view of a template, what its names are members of.
    pub(crate) context: Value,
    /// What its variables are read from: a context object, an alias's value, or the item of a row.
    pub(crate) locals: Value,
    pub(crate) row: Option<Row>,
    /// Whether changes have ever been detected in it.
    pub(crate) is_checked: bool,
    /// By record.
    pub(crate) slots: Vec<Slot>,
    /// By memento: the bound part of its DOM, the value of a `@let`, or the branch that a block
    /// shows.
    pub(crate) cells: Vec<Value>,
    pub(crate) containers: Vec<Vec<ViewRef>>,
    /// By binder; empty until one of them has a directive or is written to.
    pub(crate) elements: Vec<ElementState>,
}

/// A view's place in a repeated list.
#[derive(Debug, Clone)]
pub(crate) struct Row {
    pub(crate) key: Value,
    pub(crate) items: Value,
    pub(crate) index: usize,
    pub(crate) count: usize,
}

#[derive(Default)]
pub(crate) struct ElementState {
    /// In the injector's order.
    pub(crate) directives: SmallVec<[Creation; 1]>,
    pub(crate) component_view: Option<ViewRef>,
    pub(crate) writes: Vec<Write>,
}

#[derive(Clone)]
pub(crate) enum Creation {
    Pending,
    Started,
    Done(DirectiveRef),
}

impl ViewData {
    #[inline]
    pub(crate) fn proto(&self) -> &ProtoView {
        &self.plan.template[self.proto]
    }

    #[inline]
    pub(crate) fn view_plan(&self) -> &ViewPlan {
        &self.plan.views[self.proto.index()]
    }
}

impl Tree {
    pub(crate) fn new(definitions: Rc<Definitions>) -> Self {
        Self {
            definitions,
            views: Vec::new(),
            vacant: Vec::new(),
            changes: Vec::new(),
            creating: Vec::new(),
            call_depth: 0,
            spare_slots: Vec::new(),
            spare_text: String::new(),
        }
    }

    #[inline]
    pub(crate) fn view(&self, view: ViewRef) -> Result<&ViewData> {
        let data =
            self.views.get(view.index as usize).filter(|data| data.generation == view.generation);
        data.ok_or_else(|| Fault::DeadView.into())
    }

    #[inline]
    pub(crate) fn view_mut(&mut self, view: ViewRef) -> Result<&mut ViewData> {
        let data = self
            .views
            .get_mut(view.index as usize)
            .filter(|data| data.generation == view.generation);
        data.ok_or_else(|| Fault::DeadView.into())
    }

    pub(crate) fn element_mut(&mut self, element: ElementRef) -> Result<&mut ElementState> {
        let data = self.view_mut(element.view)?;
        if data.elements.is_empty() {
            let template = &data.plan.template;
            data.elements.extend(template[data.proto].element_binders.iter().map(|&binder| {
                ElementState {
                    directives: template[binder].directives().map(|_| Creation::Pending).collect(),
                    ..ElementState::default()
                }
            }));
        }
        data.elements.get_mut(element.index as usize).ok_or_else(|| Fault::DeadView.into())
    }

    /// Casts a view that is its own owner and has no context yet.
    pub(crate) fn instantiate(&mut self, plan: Rc<Plan>, proto: ViewId) -> ViewRef {
        let reused = self.vacant.pop();
        let index = reused.unwrap_or(self.views.len() as u32);
        if reused.is_some() {
            self.views[index as usize].plan = plan;
        } else {
            self.views.push(ViewData {
                generation: 0,
                plan,
                proto,
                depth: 0,
                declaration: None,
                owner: ViewRef { index, generation: 0 },
                host: None,
                context: Value::Undefined,
                locals: Value::Undefined,
                row: None,
                is_checked: false,
                slots: Vec::new(),
                cells: Vec::new(),
                containers: Vec::new(),
                elements: Vec::new(),
            });
        }
        let data = &mut self.views[index as usize];
        let view = ViewRef { index, generation: data.generation };
        (data.proto, data.owner, data.depth, data.declaration, data.host) =
            (proto, view, 0, None, None);
        let view_plan = &data.plan.views[proto.index()];
        data.cells.resize(view_plan.sinks.len(), Value::Undefined);
        data.containers.resize_with(view_plan.containers, Vec::new);
        view
    }

    /// Casts and hydrates a view that will stand inside `parent`.
    fn create(
        &mut self,
        plan: Rc<Plan>,
        proto: ViewId,
        parent: ViewRef,
        fill: impl FnOnce(&mut ViewData),
    ) -> Result<ViewRef> {
        let depth = self.view(parent)?.depth + 1;
        if depth as usize > MAX_VIEW_DEPTH {
            return Err(Fault::ViewsTooDeep.into());
        }
        if self.views.len() - self.vacant.len() >= MAX_VIEWS {
            return Err(Fault::TooManyViews.into());
        }
        let view = self.instantiate(plan, proto);
        let data = &mut self.views[view.index as usize];
        data.depth = depth;
        fill(data);
        self.hydrate(view).inspect_err(|_| self.destroy(view))?;
        Ok(view)
    }

    pub(crate) fn create_embedded(
        &mut self,
        template: TemplateRef,
        parent: ViewRef,
        locals: Value,
    ) -> Result<ViewRef> {
        let ViewData { plan, owner, .. } = self.view(template.declaration)?;
        let (plan, owner) = (plan.clone(), *owner);
        if template.proto.index() >= plan.views.len() {
            return Err(Fault::DeadView.into());
        }
        self.create(plan, template.proto, parent, |data| {
            (data.declaration, data.owner, data.locals) =
                (Some(template.declaration), owner, locals);
        })
    }

    /// Creates a view's directives, its components' views, and the fallbacks of its empty content
    /// slots.
    pub(crate) fn hydrate(&mut self, view: ViewRef) -> Result<()> {
        let data = self.view(view)?;
        if data.view_plan().directives.is_empty() && data.view_plan().fallbacks.is_empty() {
            return Ok(());
        }
        let (plan, proto) = (data.plan.clone(), data.proto);
        let view_plan = &plan.views[proto.index()];
        for placed in &view_plan.directives {
            let element = ElementRef { view, index: placed.element };
            let created = self.directive(element, placed.place).and_then(|directive| {
                let Some(own_plan) = self.definitions.directives[placed.id.index()].plan.clone()
                else {
                    return Ok(());
                };
                let fill = |data: &mut ViewData| {
                    (data.host, data.context) = (Some(element), Value::Directive(directive))
                };
                let component_view = self.create(own_plan, ViewId::ROOT, view, fill)?;
                self.element_mut(element).map(|state| state.component_view = Some(component_view))
            });
            created.map_err(|error| plan.locate(error, placed.range))?;
        }
        for &(slot, fallback) in &view_plan.fallbacks {
            if self.projected(view, slot).is_none() {
                self.block_container(view, fallback)?.show_own(fallback, Value::Undefined)?;
            }
        }
        Ok(())
    }

    /// Destroys the root. The next views take the places in their first order, and so find buffers
    /// of their size.
    pub(crate) fn clear(&mut self, root: ViewRef) {
        self.changes.clear();
        self.destroy(root);
        self.vacant.sort_unstable_by(|a, b| b.cmp(a));
    }

    /// Destroys a view with all that it holds.
    pub(crate) fn destroy(&mut self, view: ViewRef) {
        let mut doomed: SmallVec<[ViewRef; 8]> = smallvec::smallvec![view];
        while let Some(view) = doomed.pop() {
            let Ok(data) = self.view_mut(view) else { continue };
            data.containers.iter_mut().for_each(|container| doomed.extend(container.drain(..)));
            for element in data.elements.drain(..) {
                doomed.extend(element.component_view);
                for creation in element.directives {
                    if let Creation::Done(directive) = creation
                        && let Ok(mut directive) = directive.borrow()
                    {
                        directive.destroy();
                    }
                }
            }
            data.generation = data.generation.wrapping_add(1);
            (data.context, data.locals, data.row, data.is_checked) =
                (Value::Undefined, Value::Undefined, None, false);
            data.slots.clear();
            data.cells.clear();
            self.vacant.push(view.index);
        }
    }
}
