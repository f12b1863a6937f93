//! `ngClass` and `ngStyle`. Unlike `[class]` and `[style]`, they see changes made in place.

use ngcast_diagnostics::{SmolStr, is_js_space};

use crate::{Directive, Host, Object, Result, Value};

/// An input, with its entries as they were when it was last applied.
#[derive(Default)]
struct Watched {
    value: Value,
    applied: Option<Vec<(SmolStr, Value)>>,
}

impl Watched {
    fn set(&mut self, value: Value) {
        *self = Self { value, applied: None };
    }

    /// Calls `apply` if the input or any of its entries has changed.
    fn when_changed(&mut self, apply: impl FnOnce(&Value) -> Result<()>) -> Result<()> {
        let entries = || self.value.entries().take_while(|_| !self.value.is_primitive());
        if !self.applied.as_ref().is_some_and(|applied| applied.iter().cloned().eq(entries())) {
            apply(&self.value)?;
            self.applied = Some(entries().collect());
        }
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct NgClass {
    initial: SmolStr,
    classes: Watched,
}

impl Directive for NgClass {
    fn set(&mut self, name: &str, value: Value) -> Result<()> {
        match (name, value) {
            ("ngClass", value) => self.classes.set(value),
            (_, value @ (Value::String(_) | Value::Null | Value::Undefined)) => {
                (self.initial, self.classes.applied) = (value.to_shown_text()?, None);
            }
            (_, value) => return Err(value.wrong_type("`[class]` beside `ngClass`", "a string")),
        }
        Ok(())
    }

    fn check(&mut self, host: &mut Host<'_>) -> Result<()> {
        self.classes.when_changed(|value| {
            let states = Object::default();
            let toggle = |names: &str, on: bool| {
                names
                    .split(is_js_space)
                    .filter(|name| !name.is_empty())
                    .for_each(|name| states.set(name, on));
            };
            toggle(&self.initial, true);
            match value {
                Value::String(names) => toggle(names, true),
                Value::Object(object) => {
                    object.iter().for_each(|(names, on)| toggle(&names, on.is_truthy()))
                }
                Value::Array(items) => {
                    for item in items.iter() {
                        let Value::String(names) = &item else {
                            return Err(item.wrong_type("an array in `ngClass`", "strings"));
                        };
                        toggle(names, true);
                    }
                }
                _ => {}
            }
            host.set("class", &states.into())
        })
    }
}

#[derive(Default)]
pub(super) struct NgStyle {
    styles: Watched,
}

impl Directive for NgStyle {
    fn set(&mut self, _: &str, value: Value) -> Result<()> {
        if value.is_truthy() && !matches!(value, Value::Object(_)) {
            return Err(value.wrong_type("`ngStyle`", "an object"));
        }
        self.styles.set(value);
        Ok(())
    }

    fn check(&mut self, host: &mut Host<'_>) -> Result<()> {
        self.styles.when_changed(|styles| {
            let declarations = styles.entries().map(|(key, value)| {
                let (name, unit) = key.split_once('.').unwrap_or((&key, ""));
                let value = match format!("{}{unit}", value.to_text()?) {
                    _ if value.is_nullish() => Value::Null,
                    // Angular passes the priority as part of the value, which a DOM then ignores.
                    text if text.trim_end().ends_with("!important") => Value::Undefined,
                    text => text.into(),
                };
                Ok((SmolStr::from(name), value))
            });
            host.set("style", &declarations.collect::<Result<Object>>()?.into())
        })
    }
}
