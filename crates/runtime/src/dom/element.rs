//! Reading and writing one element from outside its bindings: by a directive, an action or the
//! user.

use ngcast_diagnostics::SmolStr;

use super::{Markup, Sink, Target, reflect::Reflection};
use crate::{
    ElementRef, Error, Fault, Result, Value,
    plan::ElementPlan,
    tree::{Tree, ViewData},
};

/// A cell that lies over the template's own.
pub(crate) struct Write {
    /// The place of the directive that wrote it. Without one, it lasts until a binding next sets
    /// the same target.
    author: Option<usize>,
    target: Target,
    cell: Value,
}

impl ViewData {
    /// Sets the cell of a binding on the element at a place.
    pub(crate) fn set_bound(&mut self, element: u32, place: usize, value: &Value) -> Result<()> {
        let Some(sink) = &self.plan.views[self.proto.index()].sinks[place] else { return Ok(()) };
        self.cells[place] = sink.convert(value)?;
        if let Some(state) = self.elements.get_mut(element as usize) {
            state.writes.retain(|write| write.author.is_some() || write.target != sink.target);
        }
        Ok(())
    }

    /// What lies over an element's static markup, the strongest last.
    pub(super) fn layers(&self, element: u32) -> impl Iterator<Item = (&Target, &Value)> {
        let bound = self.view_plan().elements[element as usize]
            .layers
            .iter()
            .map(|(cell, target)| (target, &self.cells[*cell]));
        let writes = self.elements.get(element as usize).map_or(&[][..], |state| &state.writes);
        bound.chain(writes.iter().map(|write| (&write.target, &write.cell)))
    }

    pub(super) fn fill_markup(&self, element: u32, markup: &mut Markup) {
        markup.reset_to(&self.view_plan().elements[element as usize].markup);
        self.layers(element).for_each(|(target, cell)| markup.apply(target, cell));
    }
}

impl Tree {
    fn planned(&self, element: ElementRef) -> Result<(&ViewData, &ElementPlan)> {
        let data = self.view(element.view)?;
        Ok((data, data.view_plan().elements.get(element.index as usize).ok_or(Fault::DeadView)?))
    }

    fn markup(&self, element: ElementRef) -> Result<Markup> {
        let mut markup = Markup::default();
        self.planned(element)?.0.fill_markup(element.index, &mut markup);
        Ok(markup)
    }

    pub(crate) fn attribute(&self, element: ElementRef, name: &str) -> Result<Option<SmolStr>> {
        Ok(self
            .markup(element)?
            .attributes()
            .find(|&(other, _)| other == name)
            .map(|(_, value)| value))
    }

    pub(crate) fn write_element(
        &mut self,
        element: ElementRef,
        author: Option<usize>,
        key: &str,
        value: &Value,
    ) -> Result<()> {
        let (data, plan) = self.planned(element)?;
        let sink = Sink::of_key(&data.plan.template, plan.node, key)?;
        let write = Write { author, cell: sink.convert(value)?, target: sink.target };
        let writes = &mut self.element_mut(element)?.writes;
        writes.retain(|other| other.author != author || other.target != write.target);
        writes.push(write);
        Ok(())
    }

    /// A property that follows from the element's markup, or that has been set.
    pub(crate) fn read_element(&self, element: ElementRef, name: &str) -> Result<Value> {
        let (data, plan) = self.planned(element)?;
        if name == "tagName" {
            return Ok(plan.name.to_ascii_uppercase().into());
        }
        let unknown = || {
            Error::unsupported(format_args!("reading the property `{name}` of `<{}>`", plan.name))
        };
        let sink = Sink::of_key(&data.plan.template, plan.node, name).map_err(|_| unknown())?;
        let value = match (&sink.target, sink.reflection) {
            (Target::Attribute(attribute), Some(effect)) => {
                match (effect, self.attribute(element, attribute)?) {
                    (Reflection::Flag, text) => Some(text.is_some().into()),
                    (Reflection::Integer { .. }, text) => {
                        text.and_then(|text| text.parse::<f64>().ok()).map(Value::from)
                    }
                    (_, None) => matches!(
                        name,
                        "className" | "id" | "name" | "placeholder" | "title" | "value"
                    )
                    .then(|| "".into()),
                    (_, text) => text.map(Value::from),
                }
            }
            (Target::Text, _) => match self.markup(element)?.content {
                Some((text, is_html)) => (!is_html).then(|| text.into()),
                None => plan.children.is_empty().then(|| "".into()),
            },
            (Target::Hidden(_), _) => data
                .layers(element.index)
                .filter(|(target, _)| **target == sink.target)
                .last()
                .map(|(_, cell)| cell.clone()),
            _ => None,
        };
        value.ok_or_else(unknown)
    }
}
