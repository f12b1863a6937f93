//! What a directive sets on its own element: `host`, `@HostBinding` and `@HostListener`.

use ngcast_compiler::HostKind;
use ngcast_diagnostics::{Diagnostic, MappedText, OffsetMap, SmolStr, TextSize};
use ngcast_js_text::Code;
use ngcast_ts_program::{
    evaluate::Value,
    syntax::{Decorator, Expression, Member, MemberKind},
};
use rustc_hash::FxHashMap;

use super::{
    ClassBuilder, Fields, Host, HostAttribute, HostBinding,
    reading::{self, Read, wrong_value},
};
use crate::{AngularNames, codes};

impl<'p> ClassBuilder<'p> {
    pub(super) fn host(&self, fields: &'p Expression) -> Read<Host> {
        let mut host = fields
            .get("host")
            .map(|field| self.host_object(field))
            .transpose()?
            .unwrap_or_default();
        for member in self.members().iter().filter(|member| !member.is_static) {
            for decorator in &member.decorators {
                let (kind, binding) = match self.module().core_name(&decorator.callee) {
                    Some("HostBinding") => {
                        (HostKind::Property, self.host_binding(member, decorator)?)
                    }
                    Some("HostListener") => {
                        (HostKind::Listener, self.host_listener(member, decorator)?)
                    }
                    _ => continue,
                };
                let bindings = if kind == HostKind::Property {
                    &mut host.properties
                } else {
                    &mut host.listeners
                };
                host.replaced.extend(
                    bindings.insert(binding.name.text.clone(), binding).map(|old| (kind, old)),
                );
            }
        }
        Ok(host)
    }

    fn host_object(&self, field: &'p Expression) -> Read<Host> {
        let wrong =
            |value: &Value| wrong_value(field.range, value, "`host` must be an object of strings");
        let object = self.evaluator.value(field);
        let Value::Object(entries) = &object else { return Err(wrong(&object)) };
        let written: FxHashMap<_, _> =
            field.properties().map(|(name, key, value)| (name, (key, value))).collect();
        let mut host = Host::default();
        for (key, value) in entries.iter() {
            let inside = |open, close| key.strip_prefix(open)?.strip_suffix(close);
            let bound = inside('[', ']')
                .map(|name| (name, &mut host.properties))
                .or(inside('(', ')').map(|name| (name, &mut host.listeners)));
            let is_styling = matches!(key.as_str(), "class" | "style");
            match (bound, value.plain()) {
                (Some((name, bindings)), Value::String(text)) => {
                    let (key, value) = written.get(key).copied().unwrap_or((field, field));
                    // Angular shows a fault in the name at its bracket.
                    let name = MappedText::verbatim(name, key.range.start() + TextSize::of('\''));
                    let literal = self.literal(value).filter(|literal| literal.text == *text);
                    let origin = if literal.is_some() { value.range } else { field.range };
                    let is_checked = literal.is_some() && self.literal(key).is_some();
                    let value =
                        literal.unwrap_or_else(|| MappedText::verbatim(text, value.range.start()));
                    bindings.insert(
                        name.text.clone(),
                        HostBinding { name, value, origin, container: field.range, is_checked },
                    );
                }
                (None, Value::String(text)) if is_styling && text.is_empty() => {}
                (None, Value::String(text)) => {
                    drop(host.attributes.insert(key.clone(), HostAttribute::Text(text.clone())))
                }
                (None, Value::Dynamic(module, value))
                    if module.id == self.module().id && !is_styling =>
                {
                    host.attributes.insert(
                        key.clone(),
                        HostAttribute::Computed(self.evaluator.snippet(value)),
                    );
                }
                (_, dynamic @ Value::Dynamic(..)) => {
                    let expectation = format!("the host's `{key}` must be a constant string");
                    return Err(Diagnostic {
                        code: codes::HOST_BINDING_SYNTAX,
                        ..wrong_value(field.range, dynamic, &expectation)
                    });
                }
                (_, other) => return Err(wrong(other)),
            }
        }
        Ok(host)
    }

    fn host_binding(&self, member: &Member, decorator: &'p Decorator) -> Read<HostBinding> {
        let name = self.binding_name(member, reading::at_most(decorator, 1)?.first());
        let name = name.map_err(|fault| Diagnostic { range: decorator.range, ..fault })?;
        let mut read = Code::default();
        read.push("this").member(&member.name);
        let at = member.name_range.start();
        let mut map = OffsetMap::starting_at(at);
        map.anchor("this.".len(), at);
        Ok(HostBinding {
            name,
            value: MappedText { text: read.as_str().into(), map },
            origin: decorator.range,
            container: decorator.range,
            is_checked: member.kind == MemberKind::Property && self.is_plain(decorator.arguments()),
        })
    }

    fn host_listener(&self, member: &Member, decorator: &'p Decorator) -> Read<HostBinding> {
        if let Some(extra) = decorator.arguments().get(2) {
            return Err(Diagnostic::error(
                codes::WRONG_ARITY,
                extra.range,
                "`@HostListener` takes an event and a list of arguments",
            ));
        }
        let name = self.binding_name(member, decorator.arguments().first())?;
        let mut call = format!("{}(", member.name);
        let mut map = OffsetMap::starting_at(member.name_range.start());
        if let Some(list) = decorator.arguments().get(1) {
            let texts = reading::strings(
                list.range,
                &self.evaluator.value(list),
                "the arguments of a listener",
            )?;
            for (index, text) in texts.iter().enumerate() {
                call.push_str(if index > 0 { "," } else { "" });
                let written =
                    list.as_array().and_then(|elements| elements.get(index)).unwrap_or(list);
                map.anchor(call.len(), written.range.start() + TextSize::of('\''));
                call.push_str(text);
            }
        }
        call.push(')');
        Ok(HostBinding {
            name,
            value: MappedText { text: SmolStr::from(call), map },
            origin: decorator.range,
            container: decorator.range,
            is_checked: member.kind == MemberKind::Method && self.is_plain(decorator.arguments()),
        })
    }

    /// Whether these are only strings in quotes, and lists of those.
    fn is_plain(&self, arguments: &[Expression]) -> bool {
        arguments.iter().all(|argument| match argument.as_array() {
            Some(elements) => self.is_plain(elements),
            None => self.literal(argument).is_some(),
        })
    }

    fn binding_name(&self, member: &Member, argument: Option<&'p Expression>) -> Read<MappedText> {
        let Some(argument) = argument else {
            return Ok(MappedText::verbatim(&member.name, member.name_range.start()));
        };
        let computed = || {
            Ok(MappedText::verbatim(
                &self.evaluator.string(argument, "the name to bind")?,
                argument.range.start(),
            ))
        };
        self.literal(argument).map_or_else(computed, Ok)
    }
}
