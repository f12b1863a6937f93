//! Element injectors: they create an element's directives, and find those that each depends on.

use std::{any::TypeId, cell::RefCell, rc::Rc};

use ngcast_proto_view::{BinderId, DirectiveId, ElementBinder};

use crate::{
    Directive, DirectiveRef, ElementRef, Fault, Result, TemplateRef,
    directive::{Instance, short_type_name},
    tree::{Creation, Tree, ViewRef},
};

/// Where a dependency is looked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lookup {
    /// On the same element.
    Own,
    /// On the element directly around it. For an element with `*x`, that is the implied template.
    Parent,
    /// On the elements around it, nearest first. From its own view, only the component of a host
    /// element is seen.
    Ancestors,
    /// On the same element, then on those around it.
    Nearest,
    /// The component whose template holds the element.
    Host,
}

/// What a directive's factory is given to find its dependencies.
pub struct ElementInjector<'a> {
    tree: &'a mut Tree,
    element: ElementRef,
    name: &'a str,
}

impl ElementInjector<'_> {
    /// A directive of type `T`, which is created now if it is on the same element and has not been.
    pub fn get<T: Directive>(&mut self, lookup: Lookup) -> Result<Rc<RefCell<T>>> {
        let place = match lookup {
            Lookup::Own => "on its element",
            Lookup::Parent => "on its parent",
            Lookup::Ancestors => "around it",
            Lookup::Nearest => "on its element or around it",
            Lookup::Host => "as its host",
        };
        self.optional(lookup)?.ok_or_else(|| self.missing(short_type_name::<T>(), place))
    }

    /// The same, or none where there is none.
    pub fn optional<T: Directive>(&mut self, lookup: Lookup) -> Result<Option<Rc<RefCell<T>>>> {
        Ok(self
            .tree
            .find_directive(self.element, lookup, TypeId::of::<T>())?
            .and_then(|found| found.downcast()))
    }

    /// The template that the directive stands on.
    pub fn template(&self) -> Result<TemplateRef> {
        let nested = self.tree.binder(self.element)?.nested_proto_view;
        let template = nested.map(|proto| TemplateRef { declaration: self.element.view, proto });
        template.ok_or_else(|| self.missing("template", "unless it is written with `*`"))
    }

    fn missing(&self, dependency: &'static str, place: &'static str) -> crate::Error {
        Fault::MissingDependency { directive: self.name.into(), dependency, place }.into()
    }
}

/// An element on the way up, and whether the way there left a component's view.
type Visit = (ElementRef, bool);

impl Tree {
    pub(crate) fn binder(&self, element: ElementRef) -> Result<&ElementBinder> {
        let data = self.view(element.view)?;
        let binder =
            data.proto().element_binders.get(element.index as usize).ok_or(Fault::DeadView)?;
        Ok(&data.plan.template[*binder])
    }

    /// The directive at a place in an element's injector, created if need be.
    pub(crate) fn directive(&mut self, element: ElementRef, place: usize) -> Result<DirectiveRef> {
        let id = self.binder(element)?.directives().nth(place).ok_or(Fault::DeadView)?;
        let creation =
            self.element_mut(element)?.directives.get_mut(place).ok_or(Fault::DeadView)?;
        if let Creation::Done(directive) = creation {
            return Ok(directive.clone());
        }
        let started = matches!(std::mem::replace(creation, Creation::Started), Creation::Started);
        let definitions = self.definitions.clone();
        let name = &definitions.component[id].name;
        if started {
            let first = self.creating.iter().rposition(|other| other == name).unwrap_or_default();
            return Err(Fault::CyclicDependency(format!(
                "{} -> {name}",
                self.creating[first..].join(" -> ")
            ))
            .into());
        }
        self.creating.push(name.clone());
        let made = (definitions.directives[id.index()].factory)(&mut ElementInjector {
            tree: self,
            element,
            name,
        });
        self.creating.pop();
        let (directive, typed) = made?;
        let directive = DirectiveRef(Rc::new(Instance {
            name: name.clone(),
            element,
            place,
            directive,
            typed,
        }));
        self.element_mut(element)?.directives[place] = Creation::Done(directive.clone());
        Ok(directive)
    }

    pub(crate) fn find_directive(
        &mut self,
        from: ElementRef,
        lookup: Lookup,
        wanted: TypeId,
    ) -> Result<Option<DirectiveRef>> {
        let is_adjacent = self
            .binder(from)?
            .proto_element_injector
            .as_ref()
            .is_some_and(|it| it.distance_to_parent == 1);
        let mut next = match lookup {
            Lookup::Own | Lookup::Nearest => Some((from, false)),
            Lookup::Parent => {
                self.outer_injector(from)?.filter(|&(_, is_host)| is_adjacent && !is_host)
            }
            Lookup::Ancestors => self.outer_injector(from)?,
            Lookup::Host => self.view(self.view(from.view)?.owner)?.host.map(|host| (host, true)),
        };
        while let Some((element, component_only)) = next {
            let mut provided =
                self.binder(element)?.proto_element_injector.iter().flat_map(|it| &it.directives);
            let place = provided.position(|binding| {
                (binding.is_component || !component_only)
                    && self.definitions.directives[binding.directive.index()].type_id == wanted
            });
            drop(provided);
            if let Some(place) = place {
                return self.directive(element, place).map(Some);
            }
            next = if matches!(lookup, Lookup::Nearest | Lookup::Ancestors) {
                self.outer_injector(element)?
            } else {
                None
            };
        }
        Ok(None)
    }

    /// The nearest element around this one that has an injector. An embedded view looks where it
    /// was declared.
    fn outer_injector(&self, element: ElementRef) -> Result<Option<Visit>> {
        let mut found = self
            .binder(element)?
            .proto_element_injector
            .as_ref()
            .and_then(|injector| injector.parent);
        let mut view = element.view;
        loop {
            let data = self.view(view)?;
            match (found, data.declaration) {
                (Some(binder), _) => return Ok(Some((self.element_of(view, binder)?, false))),
                (None, Some(declaration)) => {
                    (found, view) = (data.view_plan().outer_injector, declaration)
                }
                (None, None) => return Ok(data.host.map(|host| (host, true))),
            }
        }
    }

    pub(crate) fn element_of(&self, view: ViewRef, binder: BinderId) -> Result<ElementRef> {
        Ok(ElementRef { view, index: self.view(view)?.plan.template[binder].index })
    }
}

/// The place of a directive in the injector of an element that has it.
pub(crate) fn place_of(binder: &ElementBinder, directive: DirectiveId) -> usize {
    binder.directives().position(|other| other == directive).unwrap_or_default()
}
