//! The record of a class's decorators, from which `TestBed` compiles it again.

use indexmap::IndexMap;
use ngcast_definitions::{ClassMetadata, DeferredDependency};
use ngcast_ivy::Code;
use ngcast_metadata::{
    AngularNames,
    hierarchy::{Parameter, SignalMember, signal_member},
};
use ngcast_ts_program::syntax::{Access, ClassId, Decorator, Expression, Member};

use crate::emitter::{Emitter, print_or_declare};

const STYLE_FIELDS: [&str; 3] = ["styles", "styleUrls", "styleUrl"];

/// The texts that take the place of a component's URLs.
#[derive(Clone, Copy)]
struct Resources<'r> {
    template: &'r str,
    css: &'r [&'r str],
}

impl<'a> Emitter<'a> {
    pub(crate) fn class_metadata(&mut self, class: ClassId, css: &[&str], code: &mut Code) {
        let syntax = self.file.snapshot.hierarchy.syntax(class);
        let resources = self
            .file
            .snapshot
            .views
            .templates
            .get(&class)
            .map(|view| Resources { template: view.text(), css });
        let mut decorators = Code::default();
        self.decorators(&syntax.decorators, resources, &mut decorators);
        let (parameters, members) = (self.parameters(class), self.members(class));
        let metadata = ClassMetadata {
            class: &syntax.name,
            decorators: decorators.as_str(),
            constructor_parameters: parameters.as_ref().map(Code::as_str),
            member_decorators: members.as_ref().map(Code::as_str),
        };
        let (names, lazy): (Vec<_>, Vec<_>) = self.lazy_classes(class).into_iter().unzip();
        if lazy.is_empty() {
            print_or_declare!(self, code, class_metadata(&metadata));
        } else {
            let load = self.loader(&lazy);
            print_or_declare!(self, code, async_class_metadata(&metadata, load, &names));
        }
        code.push(";\n");
    }

    /// The classes in `imports` that are now loaded lazily, under the names that Angular's compiler
    /// gives them.
    fn lazy_classes(&self, class: ClassId) -> IndexMap<&'a str, DeferredDependency<'a>> {
        let blocks = self
            .file
            .wiring
            .of_class
            .get(&class)
            .into_iter()
            .flat_map(|wiring| &wiring.component.deferred);
        let lazy = blocks.flatten().filter_map(|it| {
            let binding = it.binding.as_deref()?;
            let (module, export) = self.lazy_import(binding)?;
            Some((
                if export == "default" { binding } else { export },
                DeferredDependency::Lazy { module, export },
            ))
        });
        lazy.collect()
    }

    fn decorators(
        &mut self,
        decorators: &[Decorator],
        resources: Option<Resources>,
        code: &mut Code,
    ) {
        let module = self.file.module;
        let angular = decorators
            .iter()
            .filter_map(|decorator| Some((decorator, module.core_name(&decorator.callee)?)));
        code.push("[").list(angular, |code, (decorator, name)| {
            code.push("{ type: ").push(module.text(decorator.callee.range));
            if !decorator.arguments().is_empty() {
                code.push(", args: [").list(
                    decorator.arguments(),
                    |code, argument| match resources {
                        Some(resources)
                            if name == "Component" && has_resources(argument.unwrapped()) =>
                        {
                            self.with_resources_inlined(argument.unwrapped(), resources, code);
                        }
                        _ => _ = code.push(self.expression(argument)),
                    },
                );
                code.push("]");
            }
            code.push(" }");
        });
        code.push("]");
    }

    fn with_resources_inlined(
        &mut self,
        fields: &Expression,
        resources: Resources,
        code: &mut Code,
    ) {
        let has_url = fields.get("templateUrl").is_some();
        let is_replaced = |name: &str| {
            STYLE_FIELDS.contains(&name) || name == "templateUrl" || has_url && name == "template"
        };
        code.push("{ ");
        for (name, _, value) in fields.properties().filter(|(name, ..)| !is_replaced(name)) {
            code.key(name).push(": ").push(self.expression(value)).push(", ");
        }
        if has_url {
            code.push("template: ").string(resources.template).push(", ");
        }
        let mut css = resources.css.iter().filter(|text| !text.trim().is_empty()).peekable();
        if css.peek().is_some() && STYLE_FIELDS.iter().any(|name| fields.get(name).is_some()) {
            code.push("styles: [").list(css, |code, text| _ = code.string(text)).push("] ");
        }
        code.push("}");
    }

    fn parameters(&mut self, class: ClassId) -> Option<Code> {
        let written = self.file.snapshot.hierarchy.syntax(class).constructor.as_ref()?;
        let bound = self.file.snapshot.hierarchy.info(class).parameters.as_ref()?;
        let mut code = Code::default();
        code.push("() => [").list(written.iter().zip(bound), |code, (written, bound)| {
            code.push("{ type: ").push(self.recorded_type(bound));
            if !written.decorators.is_empty() {
                self.decorators(&written.decorators, None, code.push(", decorators: "));
            }
            code.push(" }");
        });
        code.push("]");
        Some(code)
    }

    fn recorded_type(&mut self, parameter: &'a Parameter) -> &'a str {
        let is_token = parameter.token.is_none();
        let value = parameter.type_value.as_ref().filter(|value| value.is_certain || is_token);
        value.map_or("undefined", |value| self.type_value(value, is_token))
    }

    fn members(&mut self, class: ClassId) -> Option<Code> {
        let (module, hierarchy) = (self.file.module, self.file.snapshot.hierarchy);
        let has_signals = hierarchy.info(class).directive().is_some()
            && self.settings.capabilities.signal_member_metadata();
        let signal = |member| signal_member(module, member).filter(|_| has_signals);
        let reachable = hierarchy
            .syntax(class)
            .members
            .iter()
            .filter(|member| !member.is_static && member.access != Access::Hidden);
        let mut recorded = reachable
            .filter(|member: &&Member| !member.decorators.is_empty() || signal(member).is_some())
            .peekable();
        recorded.peek()?;
        let mut code = Code::default();
        code.push("{ ").list(recorded, |code, member| {
            code.key(&member.name).push(": ");
            match signal(member).filter(|_| member.decorators.is_empty()) {
                Some(signal) => self.as_decorators(signal, code),
                None => self.decorators(&member.decorators, None, code),
            }
        });
        code.push(" }");
        Some(code)
    }

    /// The decorators that would declare the same as a signal member.
    fn as_decorators(&mut self, signal: SignalMember, code: &mut Code) {
        let core = self.keep(self.pool.core());
        let open = |code: &mut Code, decorator: &str| {
            _ = code.push("{ type: ").push(core).member(decorator).push(", args: [")
        };
        code.push("[");
        if let Some(name) = signal.input_name() {
            open(code, "Input");
            code.push("{ isSignal: true, alias: ")
                .string(name)
                .push(", required: ")
                .push(&signal.function.is_required.to_string())
                .push(" }] }, ");
        }
        if let Some(name) = signal.output_name() {
            open(code, "Output");
            code.string(&name).push("] }");
        }
        if let Some((locator, options)) =
            signal.arguments.split_first().filter(|_| signal.is_query())
        {
            let (initial, rest) = signal.function.name.split_at(1);
            open(code, &(initial.to_uppercase() + rest));
            // A class may be declared after this one, and the record is made at once.
            let is_safe = locator.as_string().is_some() || locator.as_call().is_some();
            match self.expression(locator) {
                locator if is_safe => code.push(locator),
                locator => code.push(core).push(".forwardRef(() => ").push(locator).push(")"),
            };
            code.push(", { ");
            options
                .iter()
                .take(1)
                .for_each(|options| _ = code.push("...").push(self.expression(options)).push(", "));
            code.push("isSignal: true }] }");
        }
        code.push("]");
    }
}

fn has_resources(fields: &Expression) -> bool {
    fields
        .properties()
        .any(|(name, ..)| name == "templateUrl" || STYLE_FIELDS.contains(&name.as_str()))
}
