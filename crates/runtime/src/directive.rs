//! What a user implements to give elements behaviour, and the handle through which it acts.

use std::{
    any::Any,
    cell::{RefCell, RefMut},
    fmt,
    rc::Rc,
};

use ngcast_diagnostics::SmolStr;

use crate::{ElementRef, Error, Fault, Result, Value, ViewContainer, tree::Tree};

/// A directive or, when it is registered with a template, a component.
///
/// Templates reach it by name: through `#reference`, as the context of a component's view, and in
/// host listeners.
#[allow(unused_variables, reason = "the defaults name their parameters for the documentation")]
pub trait Directive: Any {
    /// Reads a member. `None` is an error where a template asks for it.
    fn get(&self, name: &str) -> Option<Value> {
        None
    }

    /// Writes a member: an input whose value changed, or the target of an assignment.
    fn set(&mut self, name: &str, value: Value) -> Result<()> {
        Err(self.unknown(name))
    }

    /// Calls a method.
    fn call(&mut self, name: &str, args: &[Value], host: &mut Host<'_>) -> Result<Value> {
        Err(self.unknown(name))
    }

    /// Runs on every detection, once the bindings of its view are set and before the views inside
    /// are checked.
    fn check(&mut self, host: &mut Host<'_>) -> Result<()> {
        Ok(())
    }

    /// Runs on every detection, once the embedded views inside its view have been checked.
    fn content_checked(&mut self, host: &mut Host<'_>) -> Result<()> {
        Ok(())
    }

    /// Runs when its view is dehydrated, removed or dropped.
    fn destroy(&mut self) {}

    /// The error for a name that it does not know.
    fn unknown(&self, name: &str) -> Error {
        Fault::UnknownMember { directive: short_type_name::<Self>().into(), name: name.into() }
            .into()
    }
}

pub(crate) fn short_type_name<T: ?Sized>() -> &'static str {
    let path = std::any::type_name::<T>();
    path.split('<').next().and_then(|path| path.rsplit("::").next()).unwrap_or(path)
}

/// A directive's own element.
pub struct Host<'a> {
    pub(crate) tree: &'a mut Tree,
    pub(crate) directive: &'a Instance,
    pub(crate) emitted: Vec<(SmolStr, Value)>,
}

impl Host<'_> {
    /// Sets what `[key]` would, over the template's own bindings: `title`, `attr.role`, `class.on`,
    /// `style.top.px`, `class` or `style`. The value is sanitized as a binding's is.
    pub fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        self.tree.write_element(self.directive.element, Some(self.directive.place), key, value)
    }

    /// Runs the element's listeners for an output, as soon as the running method has returned.
    pub fn emit(&mut self, event: &str, value: impl Into<Value>) {
        self.emitted.push((event.into(), value.into()));
    }

    /// The views that stand after the element, or in the place of a template.
    pub fn container(&mut self) -> Result<ViewContainer<'_>> {
        self.tree.container_of(self.directive.element)
    }
}

/// A live directive, as a [`Value`].
#[derive(Clone)]
pub struct DirectiveRef(pub(crate) Rc<Instance>);

pub(crate) struct Instance {
    pub(crate) name: SmolStr,
    pub(crate) element: ElementRef,
    /// Its place in the element's injector.
    pub(crate) place: usize,
    pub(crate) directive: Rc<RefCell<dyn Directive>>,
    /// The same cell, for getting its type back.
    pub(crate) typed: Rc<dyn Any>,
}

impl DirectiveRef {
    /// The directive, if it is a `T`.
    pub fn downcast<T: Directive>(&self) -> Option<Rc<RefCell<T>>> {
        self.0.typed.clone().downcast().ok()
    }

    pub(crate) fn borrow(&self) -> Result<RefMut<'_, dyn Directive>> {
        self.0.directive.try_borrow_mut().map_err(|_| Fault::Reentered(self.0.name.clone()).into())
    }

    pub(crate) fn get(&self, name: &str) -> Result<Value> {
        let directive = self.borrow()?;
        directive.get(name).ok_or_else(|| directive.unknown(name))
    }

    pub(crate) fn set(&self, name: &str, value: Value) -> Result<()> {
        self.borrow()?.set(name, value)
    }
}

impl fmt::Debug for DirectiveRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.name)
    }
}

impl Tree {
    /// Runs a method of a directive, then the listeners of what it emitted.
    pub(crate) fn with_directive<R>(
        &mut self,
        directive: &DirectiveRef,
        method: impl FnOnce(&mut dyn Directive, &mut Host<'_>) -> Result<R>,
    ) -> Result<R> {
        let mut host = Host { tree: self, directive: &directive.0, emitted: Vec::new() };
        let result = method(&mut *directive.borrow()?, &mut host)?;
        for (event, value) in host.emitted {
            self.run_listeners(directive.0.element, &event, &value)?;
        }
        Ok(result)
    }
}
