//! Inputs and outputs: those that a class decorator lists, decorated members, and signal members.

use indexmap::IndexMap;
use ngcast_diagnostics::{Diagnostic, SmolStr, TextRange};
use ngcast_ts_program::{
    evaluate::{Place, Target, Value},
    syntax::{
        Access, Declaration, Decorator, Export, Expression, ExpressionKind, Function, Member,
        Module,
    },
};
use rustc_hash::FxHashMap;

use super::{
    AcceptedType, ClassBuilder, Fields, Input, Snippet,
    reading::{self, Read, wrong_value},
};
use crate::{AngularNames, Initializer, codes};

/// A member whose initializer is `input()`, `output()`, `viewChild()` or one of their kin.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct SignalMember<'p> {
    pub member: &'p Member,
    pub function: Initializer,
    pub call: TextRange,
    pub arguments: &'p [Expression],
}

/// By the member's place in its class.
pub(super) type Signals<'p> = [Option<SignalMember<'p>>];

/// What `member` declares, if its initializer is a call such as `input()` or `viewChild()`.
pub fn signal_member<'p>(module: &Module, member: &'p Member) -> Option<SignalMember<'p>> {
    let call = member.value.as_ref()?.unwrapped();
    let (callee, arguments) = call.as_call()?;
    Some(SignalMember {
        member,
        function: module.initializer(callee)?,
        call: call.range,
        arguments,
    })
}

impl<'p> SignalMember<'p> {
    fn options(self) -> Option<&'p Expression> {
        let is_first =
            self.function.name == "output" || self.function.is_required && self.is_input();
        self.arguments.get(usize::from(!is_first))
    }

    fn is_input(self) -> bool {
        matches!(self.function.name, "input" | "model")
    }

    /// Whether it is one of the four queries.
    pub fn is_query(self) -> bool {
        self.function.name.contains("Child")
    }

    fn public_name(self) -> &'p SmolStr {
        self.options()
            .and_then(|options| options.get("alias")?.as_string())
            .unwrap_or(&self.member.name)
    }

    /// The name of its input, if it is one.
    pub fn input_name(self) -> Option<&'p SmolStr> {
        self.is_input().then(|| self.public_name())
    }

    /// The name of its event, if it has one.
    pub fn output_name(self) -> Option<SmolStr> {
        match self.function.name {
            "model" => Some(format!("{}Change", self.public_name()).into()),
            "output" | "outputFromObservable" => Some(self.public_name().clone()),
            _ => None,
        }
    }

    fn check(self) -> Read<()> {
        let name = self.function.name;
        if self.function.is_required && name.starts_with("output") {
            return Err(Diagnostic::error(
                codes::REQUIRED_OUTPUT,
                self.call,
                "an output cannot be required",
            ));
        }
        if self.member.access > if self.is_query() { Access::Private } else { Access::Protected } {
            let diagnostic = Diagnostic::error(
                codes::SIGNAL_VISIBILITY,
                self.call,
                format!("Angular cannot reach a private `{name}()`"),
            );
            return Err(diagnostic.with_hint("make the member public or protected"));
        }
        let Some(options) = self.options() else { return Ok(()) };
        let not_literal = |at: &Expression, message| {
            Err(Diagnostic::error(codes::WRONG_VALUE, at.range, message))
        };
        match options.get("alias") {
            _ if !options.is_object() => {
                not_literal(options, "the options must be an object literal, written in place")
            }
            Some(alias) if alias.as_string().is_none() => {
                not_literal(alias, "`alias` must be a string literal")
            }
            _ => Ok(()),
        }
    }
}

/// Refuses a second member with the same name in templates, and a signal that the class decorator
/// lists as well.
struct Claims<'p, 'a, T> {
    kind: &'static str,
    allows_duplicates: bool,
    listed: &'a IndexMap<SmolStr, T>,
    owners: FxHashMap<SmolStr, &'p SmolStr>,
}

impl<'p, T> Claims<'p, '_, T> {
    fn claim(&mut self, member: &'p Member, name: &SmolStr, is_signal: bool) -> Read<()> {
        let (kind, own) = (self.kind, &member.name);
        let (code, message) = match self.owners.insert(name.clone(), own) {
            Some(first) if !self.allows_duplicates => (
                codes::DUPLICATE_BINDING,
                format!("`{first}` and `{own}` are both the {kind} `{name}`"),
            ),
            _ if is_signal && self.listed.contains_key(own) => (
                codes::SIGNAL_ALSO_LISTED,
                format!(
                    "`{own}` declares itself as an {kind}, so the class decorator must not list it"
                ),
            ),
            _ => return Ok(()),
        };
        Err(Diagnostic::error(code, member.range, message))
    }
}

pub(super) fn refuse_static(member: &Member, at: TextRange, kind: &str) -> Read<()> {
    let message = || format!("the static member `{}` cannot be {kind}", member.name);
    if member.is_static {
        Err(Diagnostic::error(codes::STATIC_MEMBER, at, message()))
    } else {
        Ok(())
    }
}

pub(super) fn decorated_signal(decorator: &Decorator, signal: SignalMember) -> Diagnostic {
    let message = format!("`{}()` already declares this member", signal.function.name);
    Diagnostic::error(codes::DECORATED_SIGNAL, decorator.range, message)
        .with_hint("remove the decorator")
}

impl<'p> ClassBuilder<'p> {
    pub(super) fn signal_members(&mut self) -> Vec<Option<SignalMember<'p>>> {
        let signals: Vec<_> =
            self.members().iter().map(|member| signal_member(self.module(), member)).collect();
        for signal in signals.iter().flatten() {
            self.attempt(|_| signal.check());
        }
        signals
    }

    fn claims<'a, T>(
        &self,
        kind: &'static str,
        listed: &'a IndexMap<SmolStr, T>,
    ) -> Claims<'p, 'a, T> {
        let allows_duplicates = !self.settings.capabilities.checks_duplicate_bindings();
        Claims { kind, allows_duplicates, listed, owners: FxHashMap::default() }
    }

    pub(super) fn inputs(
        &self,
        fields: &'p Expression,
        signals: &Signals<'p>,
    ) -> Read<IndexMap<SmolStr, Input>> {
        let listed = fields
            .get("inputs")
            .map(|field| self.listed_inputs(field))
            .transpose()?
            .unwrap_or_default();
        let mut claims = self.claims("input", &listed);
        let mut inputs = listed.clone();
        for (member, signal) in self.members().iter().zip(signals) {
            let input = match (
                self.find(&member.decorators, "Input"),
                signal.filter(|signal| signal.is_input()),
            ) {
                (Some(decorator), Some(signal)) => return Err(decorated_signal(decorator, signal)),
                (Some(decorator), None) => self.decorated_input(member, decorator)?,
                (None, Some(signal)) => Input {
                    name: signal.public_name().clone(),
                    is_required: signal.function.is_required,
                    is_signal: true,
                    ..Input::default()
                },
                (None, None) => continue,
            };
            claims.claim(member, &input.name, input.is_signal)?;
            refuse_static(member, member.range, "an input")?;
            inputs.insert(member.name.clone(), input);
        }
        Ok(inputs)
    }

    fn listed_inputs(&self, field: &'p Expression) -> Read<IndexMap<SmolStr, Input>> {
        let wrong = |value: &Value| {
            wrong_value(
                field.range,
                value,
                "`inputs` must be an array of strings, or of objects with a `name`",
            )
        };
        let read = |entry: &Value<'p>| match (
            entry.as_string(),
            entry.get("name").and_then(Value::as_string),
        ) {
            (Some(text), _) => {
                let (member, name) = reading::mapping(text);
                Ok((member, Input { name, ..Input::default() }))
            }
            (_, Some(member)) => {
                Ok((member.clone(), self.input_with_options(member, entry, field)?))
            }
            _ => Err(wrong(entry)),
        };
        let list = self.evaluator.value(field);
        list.as_array().ok_or_else(|| wrong(&list))?.iter().map(read).collect()
    }

    fn decorated_input(&self, member: &Member, decorator: &'p Decorator) -> Read<Input> {
        let named = |name: &SmolStr| Ok(Input { name: name.clone(), ..Input::default() });
        let Some(argument) = reading::at_most(decorator, 1)?.first() else {
            return named(&member.name);
        };
        match self.evaluator.value(argument) {
            Value::Null => named(&member.name),
            Value::String(alias) => named(&alias),
            options @ Value::Object(_) => self.input_with_options(&member.name, &options, argument),
            other => Err(wrong_value(
                decorator.range,
                &other,
                "the argument of `@Input` must be a string or an object",
            )),
        }
    }

    fn input_with_options(
        &self,
        member: &SmolStr,
        options: &Value<'p>,
        written: &Expression,
    ) -> Read<Input> {
        Ok(Input {
            name: options.get("alias").and_then(Value::as_string).unwrap_or(member).clone(),
            is_required: matches!(options.get("required"), Some(Value::Boolean(true))),
            is_signal: false,
            transform: options
                .get("transform")
                .map(|function| self.transform(member, function, written))
                .transpose()?,
            accepted: options.get("transform").and_then(accepted_type),
        })
    }

    fn transform(&self, member: &str, value: &Value<'p>, options: &Expression) -> Read<Snippet> {
        let here = self.module().id;
        let written = options.get("transform");
        let (function, is_overloaded, is_here, snippet) = match value {
            Value::Dynamic(
                module,
                it @ Expression { kind: ExpressionKind::Function(function), .. },
            ) if module.id == here => (&**function, false, true, Some(self.evaluator.snippet(it))),
            Value::Reference(reference)
                if let Target::Function { function, is_overloaded } = reference.target =>
            {
                let mention = reference.route.mentions.iter().find(|place| place.module == here);
                let named = mention.map(|place| Snippet { range: place.range, is_verbatim: true });
                (
                    function,
                    is_overloaded,
                    reference.module.id == here,
                    named.or(written.map(|it| self.evaluator.snippet(it))),
                )
            }
            _ => {
                let expected =
                    "`transform` must be written in place or name a function declaration";
                let place = match (written, value) {
                    (Some(written), Value::Dynamic(..) | Value::Reference(_)) => written,
                    _ => options,
                };
                return Err(wrong_value(place.range, value, expected));
            }
        };
        let place = if is_here { function.range } else { written.unwrap_or(options).range };
        let refuse = |problem| {
            Diagnostic::error(
                codes::WRONG_VALUE,
                place,
                format!("the transform of `{member}` {problem}"),
            )
        };
        if let Some(problem) = signature_problem(function, is_overloaded) {
            return Err(refuse(problem));
        }
        if self.class.static_member(&format!("ngAcceptInputType_{member}")).is_some() {
            let message =
                format!("`{member}` cannot have both a transform and `ngAcceptInputType_{member}`");
            return Err(Diagnostic::error(codes::CONFLICTING_TRANSFORM, place, message));
        }
        let accepted = function.parameters.first().and_then(|first| first.annotation.as_ref());
        if is_here
            && let Some(accepted) = accepted
            && let Some(name) = unexported_type(self.module(), accepted)
        {
            let message =
                format!("the input `{member}` accepts `{name}`, which other files cannot name");
            return Err(Diagnostic::error(codes::TYPE_NOT_EXPORTED, accepted.range, message)
                .with_hint("export it"));
        }
        snippet.ok_or_else(|| refuse("has no name in this file"))
    }

    pub(super) fn outputs(
        &self,
        fields: &'p Expression,
        signals: &Signals<'p>,
    ) -> Read<IndexMap<SmolStr, SmolStr>> {
        let texts = fields
            .get("outputs")
            .map(|field| reading::strings(field.range, &self.evaluator.value(field), "`outputs`"));
        let listed: IndexMap<_, _> =
            texts.transpose()?.iter().flatten().map(|text| reading::mapping(text)).collect();
        let mut claims = self.claims("output", &listed);
        let mut outputs = listed.clone();
        for (member, signal) in self.members().iter().zip(signals) {
            let event = signal.and_then(|signal| Some((signal, signal.output_name()?)));
            let (name, at, is_signal) = match (self.find(&member.decorators, "Output"), event) {
                (Some(decorator), Some((signal, _))) => {
                    return Err(decorated_signal(decorator, signal));
                }
                (Some(decorator), None) => {
                    (self.decorated_output(member, decorator)?, decorator.range, false)
                }
                (None, Some((signal, name))) => (name, signal.call, true),
                (None, None) => continue,
            };
            refuse_static(member, at, "an output")?;
            claims.claim(member, &name, is_signal)?;
            outputs.insert(member.name.clone(), name);
        }
        Ok(outputs)
    }

    fn decorated_output(&self, member: &Member, decorator: &'p Decorator) -> Read<SmolStr> {
        let Some(argument) = reading::at_most(decorator, 1)?.first() else {
            return Ok(member.name.clone());
        };
        self.evaluator
            .string(argument, "the argument of `@Output`")
            .map_err(|fault| Diagnostic { range: decorator.range, ..fault })
    }
}

/// Why a function's first parameter cannot stand for the type that an input accepts.
fn signature_problem(function: &Function, is_overloaded: bool) -> Option<&'static str> {
    match function.parameters.first() {
        _ if function.is_generic => Some("cannot be generic"),
        _ if is_overloaded => Some("cannot have overloads"),
        Some(first) if first.annotation.is_none() => Some("must give its first parameter a type"),
        Some(first) if first.is_rest => Some("cannot begin with a rest parameter"),
        _ => None,
    }
}

/// A name in a type that `module` declares and does not export.
fn unexported_type<'a>(module: &Module, annotation: &'a Expression) -> Option<&'a SmolStr> {
    let (name, parts) = match &annotation.kind {
        // `import("./a").B` names nothing of this file, but its arguments may.
        ExpressionKind::Type(name, arguments) if name.request.is_some() => (None, arguments),
        ExpressionKind::Type(name, arguments) => (name.path.first(), arguments),
        ExpressionKind::Array(parts)
        | ExpressionKind::Intersection(parts)
        | ExpressionKind::Compound(parts) => (None, parts),
        _ => return None,
    };
    let top = module.top();
    let is_exported = |name| {
        top.exports
            .values()
            .any(|export| matches!(export, Export::Local(local) | Export::LocalType(local) if local == name))
    };
    let is_declared = |name| {
        top.names
            .get(name)
            .is_some_and(|declaration| !matches!(declaration, Declaration::Import(_)))
    };
    let own = name.filter(|&name| is_declared(name) && !is_exported(name));
    own.or_else(|| parts.iter().find_map(|part| unexported_type(module, part)))
}

fn accepted_type(transform: &Value) -> Option<AcceptedType> {
    let (module, function, owner) = match transform {
        Value::Dynamic(module, Expression { kind: ExpressionKind::Function(function), .. }) => {
            (module.id, &**function, None)
        }
        Value::Reference(it) if let Target::Function { function, .. } = it.target => {
            (it.module.id, function, it.route.owner.clone())
        }
        _ => return None,
    };
    let range = function.parameters.first()?.annotation_range?;
    Some(AcceptedType { place: Place { module, range }, owner })
}
