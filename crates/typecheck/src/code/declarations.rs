//! The names by which type-check code reaches classes. Each is declared beside its class, where the
//! text is valid.

use std::{collections::BTreeMap, sync::Arc};

use ngcast_js_text::quoted;

use super::writer::access;
use crate::{Accepts, ClassSite, DirectiveFacts, InputFacts};

/// A TypeScript module that declares the global names which all type-check code uses.
pub const PRELUDE: &str = include_str!("prelude.ts");

/// A value that is named after a class. Two of the same name are the same.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Declaration {
    name: String,
    class: Arc<ClassSite>,
    /// An expression that is evaluated first, so that the type may speak of it as `NAME$`.
    sample: Option<String>,
    kind: String,
}

impl Declaration {
    /// Its name, which is unique in the program.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The class after which it must stand.
    pub fn class(&self) -> &Arc<ClassSite> {
        &self.class
    }

    /// Its statements. They export nothing, so the module looks the same to its users.
    pub fn text(&self) -> String {
        match self.class.nested_end {
            None => Self::global_text([self]),
            Some(_) => format!("{}let {}=null! as {};\n", self.sample_text(), self.name, self.kind),
        }
    }

    /// The statements of several whose classes are at the top level of one file. They share one
    /// `declare global`, which is written even if there are none.
    pub fn global_text<'d>(declarations: impl IntoIterator<Item = &'d Self>) -> String {
        let (mut samples, mut variables) = (String::new(), Vec::new());
        for declaration in declarations {
            samples += &declaration.sample_text();
            variables.push(format!("let {}:{}", declaration.name, declaration.kind));
        }
        format!("{samples}declare global{{{}}}\n", variables.join(";"))
    }

    fn sample_text(&self) -> String {
        match &self.sample {
            Some(sample) => format!("const {}$=({sample}\n);", self.name),
            None => String::new(),
        }
    }
}

/// Those that one piece of code needs. Each method returns the name.
#[derive(Default)]
pub(super) struct Declarations(BTreeMap<String, Declaration>);

impl Declarations {
    pub(super) fn finish(self) -> Vec<Declaration> {
        self.0.into_values().collect()
    }

    fn add(
        &mut self,
        role: &str,
        class: &Arc<ClassSite>,
        kind: impl FnOnce(&mut Self) -> String,
    ) -> String {
        let name = format!("ng${:016x}{role}", class.key());
        if !self.0.contains_key(&name) {
            let declaration = Declaration {
                name: name.clone(),
                class: Arc::clone(class),
                sample: None,
                kind: kind(self),
            };
            self.0.insert(name.clone(), declaration);
        }
        name
    }

    /// An instance, with `any` for each type parameter.
    pub(super) fn instance(&mut self, class: &Arc<ClassSite>) -> String {
        self.add("i", class, |_| {
            format!("{}{}", class.name, angled(class.type_parameters.iter().map(|_| "any".into())))
        })
    }

    /// An instance of a pipe. Angular gives it no type arguments, so one that needs them is not
    /// checked.
    pub(super) fn pipe(&mut self, class: &Arc<ClassSite>) -> String {
        let is_checked = class.type_parameters.iter().all(|parameter| parameter.default.is_some());
        self.add("p", class, |_| if is_checked { class.name.to_string() } else { "any".into() })
    }

    /// The class itself, with its static members.
    pub(super) fn statics(&mut self, class: &Arc<ClassSite>) -> String {
        self.add("s", class, |_| format!("typeof {}", class.name))
    }

    /// The `$event` of `(@trigger.done)` in a template of the class. In the code itself, this import
    /// would make TypeScript build its program anew whenever an editor shows or hides that code.
    pub(super) fn trigger_event(&mut self, class: &Arc<ClassSite>) -> String {
        self.add("a", class, |_| r#"import("@angular/animations").AnimationEvent"#.into())
    }

    /// A variable of the type that an input takes in place of its member's, if it has one.
    pub(super) fn coerced(&mut self, facts: &DirectiveFacts, input: &InputFacts) -> Option<String> {
        let role: String = std::iter::once("t".into())
            .chain(input.field.bytes().map(|it| format!("{it:02x}")))
            .collect();
        match &input.accepts {
            Accepts::Transform { class, function } => {
                let name = self.add(&role, class, |_| {
                    format!("ng$Parameter<typeof ng${:016x}{role}$>", class.key())
                });
                self.0.get_mut(&name)?.sample.get_or_insert_with(|| function.clone());
                Some(name)
            }
            Accepts::AcceptType => {
                let member = access(&format!("ngAcceptInputType_{}", input.field));
                Some(
                    self.add(&role, &facts.class, |_| {
                        format!("typeof {}{member}", facts.class.name)
                    }),
                )
            }
            Accepts::Anything | Accepts::RestrictedField | Accepts::Field => None,
        }
    }

    /// A function from the values of all the inputs to an instance, by which type arguments are
    /// inferred.
    pub(super) fn constructor(&mut self, facts: &DirectiveFacts) -> String {
        self.add("c", &facts.class, |declarations| {
            let instance = applied(&facts.class);
            let (mut plain, mut coerced, mut signals) = (Vec::new(), String::new(), Vec::new());
            for input in &facts.inputs {
                let key = quoted(&input.field);
                match declarations.coerced(facts, input) {
                    Some(name) => coerced += &format!("{key}:typeof {name};"),
                    None if input.signal => signals.push(key),
                    None => plain.push(key),
                }
            }
            let pick = |how, keys: Vec<String>| {
                (!keys.is_empty()).then(|| format!("{how}<{instance},{}>", keys.join("|")))
            };
            let coerced =
                (!coerced.is_empty() || facts.inputs.is_empty()).then(|| format!("{{{coerced}}}"));
            let parts: Vec<_> = [pick("ng$Pick", plain), coerced, pick("ng$Signals", signals)]
                .into_iter()
                .flatten()
                .collect();
            format!("{}(init:{})=>{instance}", parameters(&facts.class, "=any"), parts.join("&"))
        })
    }
}

/// The type parameters as they are declared; `fallback` follows each that has no default.
pub(super) fn parameters(class: &ClassSite, fallback: &str) -> String {
    angled(class.type_parameters.iter().map(|parameter| {
        let constraint = parameter
            .constraint
            .as_ref()
            .map(|text| format!(" extends {text} "))
            .unwrap_or_default();
        let default = parameter.default.as_ref().map_or(fallback.into(), |text| format!("={text}"));
        format!("{}{constraint}{default}", parameter.name)
    }))
}

/// The class with its own type parameters as arguments.
pub(super) fn applied(class: &ClassSite) -> String {
    format!(
        "{}{}",
        class.name,
        angled(class.type_parameters.iter().map(|parameter| parameter.name.to_string()))
    )
}

fn angled(items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.collect();
    if items.is_empty() { String::new() } else { format!("<{}>", items.join(",")) }
}
