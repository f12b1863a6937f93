//! The root of a tree of live views, as its user sees it.

use std::{any::TypeId, cell::RefCell, rc::Rc};

use ngcast_diagnostics::SmolStr;
use ngcast_proto_view::ViewId;
use ngcast_selector::{CssSelector, SelectorError};

use crate::{
    Change, Directive, ElementRef, Fault, Lookup, Object, Program, Result, Value, ViewRef,
    tree::Tree,
};

/// An instance of a [`Program`], with every view inside it. Its handles mean nothing to another.
pub struct View {
    tree: Tree,
    program: Program,
    root: ViewRef,
    is_hydrated: bool,
}

impl View {
    pub(crate) fn new(program: Program) -> Self {
        let mut tree =
            program.spare.take().unwrap_or_else(|| Tree::new(program.definitions.clone()));
        let root = tree.instantiate(program.plan.clone(), ViewId::ROOT);
        Self { tree, program, root, is_hydrated: false }
    }

    /// Gives the view its data and creates its directives, after dehydrating it if need be.
    ///
    /// A name in the template that is no variable is looked up in `locals`, and then in `context`,
    /// which is `this`.
    pub fn hydrate(&mut self, context: impl Into<Value>, locals: Option<Object>) -> Result<()> {
        self.dehydrate();
        let root = self.tree.view_mut(self.root)?;
        (root.context, root.locals) = (context.into(), locals.map(Value::from).unwrap_or_default());
        self.is_hydrated = true;
        self.tree.hydrate(self.root).inspect_err(|_| self.dehydrate())
    }

    /// Destroys its directives and inner views and lets go of its data. It keeps its memory for the
    /// next hydration.
    pub fn dehydrate(&mut self) {
        if std::mem::take(&mut self.is_hydrated) {
            self.tree.clear(self.root);
            self.root = self.tree.instantiate(self.program.plan.clone(), ViewId::ROOT);
        }
    }

    /// Whether it has data.
    pub fn is_hydrated(&self) -> bool {
        self.is_hydrated
    }

    /// Brings the DOM up to date with the data, and tells what changed. The first pass reports
    /// every binding.
    pub fn detect_changes(&mut self) -> Result<&[Change]> {
        self.require_data()?;
        self.tree.changes.clear();
        self.tree.detect(self.root)?;
        Ok(&self.tree.changes)
    }

    /// The DOM as the last detection left it.
    pub fn to_html(&self) -> String {
        self.tree.html(self.root)
    }

    /// The bound elements that a selector matches, in document order. It has the syntax of a
    /// directive's selector.
    pub fn query(&self, selector: &str) -> Result<Vec<ElementRef>, SelectorError> {
        Ok(self.tree.query(self.root, &CssSelector::parse_list(selector)?))
    }

    /// An attribute of an element, static or bound.
    pub fn attribute(&self, element: ElementRef, name: &str) -> Result<Option<SmolStr>> {
        self.tree.attribute(element, name)
    }

    /// Sets a property of an element, as typing into an `<input>` does.
    pub fn set_property(
        &mut self,
        element: ElementRef,
        name: &str,
        value: impl Into<Value>,
    ) -> Result<()> {
        self.tree.write_element(element, None, name, &value.into())
    }

    /// The directive of type `T` on an element.
    pub fn directive<T: Directive>(
        &mut self,
        element: ElementRef,
    ) -> Result<Option<Rc<RefCell<T>>>> {
        self.require_data()?;
        Ok(self
            .tree
            .find_directive(element, Lookup::Own, TypeId::of::<T>())?
            .and_then(|found| found.downcast()))
    }

    /// Runs the listeners of an event on an element and, if it bubbles, on those around it, with
    /// `event` as `$event`. Gives how many ran. What they change shows after the next detection.
    pub fn dispatch(
        &mut self,
        element: ElementRef,
        name: &str,
        event: impl Into<Value>,
    ) -> Result<usize> {
        self.require_data()?;
        let path = self.tree.path_to(self.root, element).ok_or(Fault::DeadView)?;
        self.tree.dispatch(&path, name, &event.into())
    }

    fn require_data(&self) -> Result<()> {
        if self.is_hydrated { Ok(()) } else { Err(Fault::DeadView.into()) }
    }
}

impl Drop for View {
    fn drop(&mut self) {
        self.tree.clear(self.root);
        let empty = Tree::new(self.program.definitions.clone());
        self.program.spare.set(Some(std::mem::replace(&mut self.tree, empty)));
    }
}
