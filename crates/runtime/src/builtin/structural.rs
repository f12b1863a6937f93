//! The directives that insert and remove views.

use std::{cell::RefCell, collections::hash_map::Entry, rc::Rc};

use rustc_hash::FxHashMap;

use crate::{Array, Directive, ElementInjector, Host, Lookup, Object, Result, TemplateRef, Value};

fn optional_template(input: &str, value: &Value) -> Result<Option<TemplateRef>> {
    match value {
        Value::Template(template) => Ok(Some(*template)),
        _ if !value.is_truthy() => Ok(None),
        _ => Err(value.wrong_type(&format!("`{input}`"), "a template")),
    }
}

pub(super) struct NgIf {
    holds: bool,
    context: Object,
    then: Option<TemplateRef>,
    otherwise: Option<TemplateRef>,
}

impl NgIf {
    pub(super) fn new(injector: &mut ElementInjector<'_>) -> Result<Self> {
        Ok(Self {
            holds: false,
            context: Object::default(),
            then: Some(injector.template()?),
            otherwise: None,
        })
    }
}

impl Directive for NgIf {
    fn set(&mut self, name: &str, value: Value) -> Result<()> {
        match name {
            "ngIfThen" => self.then = optional_template(name, &value)?,
            "ngIfElse" => self.otherwise = optional_template(name, &value)?,
            _ => {
                self.holds = value.is_truthy();
                self.context.set("$implicit", value.clone());
                self.context.set("ngIf", value);
            }
        }
        Ok(())
    }

    fn check(&mut self, host: &mut Host<'_>) -> Result<()> {
        host.container()?
            .show(if self.holds { self.then } else { self.otherwise }, self.context.clone().into())
    }
}

pub(super) struct NgFor {
    items: Array,
    track_by: Option<Value>,
    own: TemplateRef,
    given: Option<TemplateRef>,
}

impl NgFor {
    pub(super) fn new(injector: &mut ElementInjector<'_>) -> Result<Self> {
        Ok(Self { items: Array::default(), track_by: None, own: injector.template()?, given: None })
    }
}

impl Directive for NgFor {
    fn set(&mut self, name: &str, value: Value) -> Result<()> {
        match (name, value) {
            ("ngForTemplate", value) => self.given = optional_template(name, &value)?,
            ("ngForTrackBy", value) => self.track_by = value.is_truthy().then_some(value),
            (_, Value::Array(items)) => self.items = items,
            (_, value) if !value.is_truthy() => self.items = Array::default(),
            (_, value) => return Err(value.wrong_type("`ngFor`", "an array")),
        }
        Ok(())
    }

    fn check(&mut self, host: &mut Host<'_>) -> Result<()> {
        host.container()?.repeat(
            self.given.unwrap_or(self.own),
            &self.items,
            self.track_by.as_ref(),
        )
    }
}

#[derive(Default)]
pub(super) struct NgSwitch {
    value: Value,
    /// How many live cases have each value.
    cases: FxHashMap<Value, usize>,
}

impl NgSwitch {
    fn has_match(&self) -> bool {
        case_key(&self.value).is_some_and(|key| self.cases.contains_key(&key))
    }

    fn add_case(&mut self, value: &Value) {
        if let Some(key) = case_key(value) {
            *self.cases.entry(key).or_default() += 1;
        }
    }

    fn remove_case(&mut self, value: &Value) {
        if let Some(Entry::Occupied(mut count)) = case_key(value).map(|key| self.cases.entry(key)) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}

/// Two values are `===` exactly if they have the same key: NaN has none, and both zeros have one.
fn case_key(value: &Value) -> Option<Value> {
    match value {
        Value::Number(number) => (!number.is_nan()).then(|| (number + 0.0).into()),
        _ => Some(value.clone()),
    }
}

impl Directive for NgSwitch {
    fn set(&mut self, _: &str, value: Value) -> Result<()> {
        self.value = value;
        Ok(())
    }
}

pub(super) struct NgSwitchCase {
    switch: Rc<RefCell<NgSwitch>>,
    value: Option<Value>,
    template: TemplateRef,
}

impl NgSwitchCase {
    pub(super) fn new(injector: &mut ElementInjector<'_>) -> Result<Self> {
        Ok(Self {
            switch: injector.get(Lookup::Nearest)?,
            value: None,
            template: injector.template()?,
        })
    }

    fn withdraw(&mut self) {
        if let Some(old) = self.value.take() {
            self.switch.borrow_mut().remove_case(&old);
        }
    }
}

impl Directive for NgSwitchCase {
    fn set(&mut self, _: &str, value: Value) -> Result<()> {
        self.withdraw();
        self.switch.borrow_mut().add_case(self.value.insert(value));
        Ok(())
    }

    fn check(&mut self, host: &mut Host<'_>) -> Result<()> {
        let matches = self
            .value
            .as_ref()
            .is_some_and(|value| value.strictly_equals(&self.switch.borrow().value));
        host.container()?.show(matches.then_some(self.template), Value::Undefined)
    }

    fn destroy(&mut self) {
        self.withdraw();
    }
}

/// Its view goes as soon as a case matches, but comes only once the cases in inner views have been
/// checked too.
pub(super) struct NgSwitchDefault {
    switch: Rc<RefCell<NgSwitch>>,
    template: TemplateRef,
}

impl NgSwitchDefault {
    pub(super) fn new(injector: &mut ElementInjector<'_>) -> Result<Self> {
        Ok(Self { switch: injector.get(Lookup::Nearest)?, template: injector.template()? })
    }
}

impl Directive for NgSwitchDefault {
    fn check(&mut self, host: &mut Host<'_>) -> Result<()> {
        let has_match = self.switch.borrow().has_match();
        if has_match { host.container()?.clear() } else { Ok(()) }
    }

    fn content_checked(&mut self, host: &mut Host<'_>) -> Result<()> {
        let has_match = self.switch.borrow().has_match();
        host.container()?.show((!has_match).then_some(self.template), Value::Undefined)
    }
}

#[derive(Default)]
pub(super) struct NgTemplateOutlet {
    template: Option<TemplateRef>,
    context: Value,
}

impl Directive for NgTemplateOutlet {
    fn set(&mut self, name: &str, value: Value) -> Result<()> {
        match name {
            "ngTemplateOutlet" => self.template = optional_template(name, &value)?,
            _ => self.context = value,
        }
        Ok(())
    }

    fn check(&mut self, host: &mut Host<'_>) -> Result<()> {
        host.container()?.show(self.template, self.context.clone())
    }
}
