//! Elements and templates: inputs, other bindings, signal forms, and the guards of structural
//! directives.

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_proto_view::{BindingTarget, ElementKind, Variable, VariableKind, ViewId};

use super::{Generator, Role};
use crate::{
    Accepts, InputFacts,
    applied::Applied,
    forms::{NativeField, state_call},
    site::{BoundInput, Site, Value},
};

impl<'a> Generator<'a> {
    pub(super) fn element(&mut self, site: &Site<'a>) {
        let declares =
            site.directives.iter().any(|applied| !applied.facts.class.type_parameters.is_empty());
        if declares { self.dead_end(|g| g.element_parts(site)) } else { self.element_parts(site) }
    }

    fn element_parts(&mut self, site: &Site<'a>) {
        self.is_in_microsyntax = site.element.kind == ElementKind::ImpliedTemplate;
        for (index, applied) in site.directives.iter().enumerate() {
            self.checked_inputs(site, applied)
                .iter()
                .for_each(|bound| self.input_binding(site, index, bound));
        }
        self.is_in_microsyntax = false;
        if self.is_for_navigation {
            self.name_element(site);
        }
        for binding in site.unclaimed_bindings(self.input.options) {
            self.check(binding.expr);
            let is_input = site.directives.iter().any(|applied| applied.has_input(&binding.name));
            if binding.target != BindingTarget::TwoWay && !is_input && self.input.host.is_none() {
                self.probe_binding(binding.expr);
            }
        }
        site.native_field().into_iter().for_each(|field| self.native_field(site, &field));
        site.checked_events().for_each(|event| self.listener(site, event));
        match site.element.nested_view.filter(|&view| self.input.is_checked(view)) {
            Some(view) if site.is_template() => self.dead_end(|g| g.template_body(site, view)),
            Some(view) => self.dead_end(|g| g.view_content(view)),
            None => {}
        }
    }

    pub(super) fn checked_inputs(
        &self,
        site: &Site<'a>,
        applied: &Applied<'a>,
    ) -> Vec<BoundInput<'a>> {
        let mut given = site.bound_inputs(applied);
        given.retain(|bound| {
            self.input.options.attribute_types || !matches!(bound.value, Value::Text(_))
        });
        given.extend(site.field_inputs(applied));
        given
    }

    fn input_binding(&mut self, site: &Site<'a>, index: usize, bound: &BoundInput<'a>) {
        let (applied, options) = (&site.directives[index], self.input.options);
        let is_typed = options.input_types || options.input_access_modifiers;
        let mut inputs = applied
            .inputs_named(bound.name)
            .filter(|input| is_typed && input.accepts != Accepts::Anything)
            .peekable();
        if inputs.peek().is_none() {
            self.statement(|g| g.at(bound.range, |g| g.value(bound)));
        }
        for input in inputs {
            self.declare_instance(site, index);
            self.statement(|g| {
                g.at(bound.key_range, |g| g.input_target(site, index, input));
                g.at(bound.range, |g| g.after("=", |g| g.input_value(bound)));
            });
        }
        if let Value::Expr(expr) = bound.value {
            self.probe_interpolation(expr);
        }
    }

    fn input_target(&mut self, site: &Site<'a>, index: usize, input: &InputFacts) {
        if let Some(variable) = self.declarations.coerced(site.directives[index].facts, input) {
            return self.put(&variable);
        }
        // Brackets get past `private` and `protected`, and a copy of the type gets past `readonly`.
        let is_forced =
            input.accepts == Accepts::RestrictedField && !self.input.options.input_access_modifiers;
        if is_forced && !input.signal {
            self.between("let _=null! as (typeof ", |g| g.instance(site, index), ")");
            return self.between("[", |g| g.string(&input.field), "];_");
        }
        self.instance(site, index);
        if is_forced {
            self.between("[", |g| g.string(&input.field), "]")
        } else {
            self.property(&input.field)
        }
        self.put(if input.signal { "[ng$writeType]" } else { "" });
    }

    /// What is assigned to an input, as loosely typed as the options ask.
    pub(super) fn input_value(&mut self, bound: &BoundInput<'a>) {
        let options = self.input.options;
        let is_literal = !options.capabilities.whole_literal_inputs()
            && matches!(bound.value, Value::Expr(expr) if matches!(self.template[expr], Expr::Array(_) | Expr::Object(_)));
        let (open, close) = match () {
            () if !options.input_types => ("((", ") as any)"),
            () if !options.null_input_types && !is_literal => ("((", ")!)"),
            () => ("(", ")"),
        };
        let (unwrap, unwrapped) = if bound.is_two_way { ("ng$unwrap(", ")") } else { ("", "") };
        self.between(unwrap, |g| g.between(open, |g| g.value(bound), close), unwrapped);
    }

    fn value(&mut self, bound: &BoundInput<'a>) {
        match bound.value {
            Value::Text(text) => {
                // What follows `name=`, with its quotes.
                let start = (bound.key_range.end() + TextSize::of('=')).min(bound.range.end());
                let written = TextRange::new(start, bound.range.end());
                if written.is_empty() {
                    self.string(text);
                } else {
                    self.marked(written, Role::String, |g| g.string(text));
                }
            }
            Value::Expr(expr) => self.callee(expr),
            Value::FieldState { field, member } => self.at(self.template.exprs.range(field), |g| {
                g.between("(", |g| g.callee(field), "())");
                g.put_all([".", member, state_call(member)]);
            }),
        }
    }

    fn native_field(&mut self, site: &Site<'a>, field: &NativeField<'a>) {
        const TEXT: &str =
            "{():string;set:(v:string)=>void}|{():number|null;set:(v:number|null)=>void}";
        let binding = field.binding;
        let (expected, read) =
            field.value_type().map_or((TEXT, ".value"), |expected| (expected, ".value()"));
        self.statement(|g| {
            g.put_all(["let _!:", expected, ";"]);
            g.at(g.input.value_range(site.node, binding.attribute), |g| g.put("_="));
            g.ignored(|g| g.before(|g| g.operand(binding.expr), "()"));
            g.put(read);
        });
        let value = site
            .bindings
            .iter()
            .find(|it| it.target == BindingTarget::Property && it.name == "value");
        if let Some(value) = value.filter(|_| field.is_radio()) {
            self.put("if(1){let _!:string;");
            self.at(value.range, |g| g.between("_=", |g| g.expr(value.expr), ";return}\n"));
        }
    }

    fn template_body(&mut self, site: &Site<'a>, view: ViewId) {
        let variables = &self.template[view].variable_bindings;
        let context = format!("_c{}", view.index());
        if !variables.is_empty() {
            self.show(format_args!("var {context}=null! as any;"));
        }
        let guards = self.template_guards(site, view);
        let guard = (!guards.is_empty()).then(|| {
            self.put("if(");
            let guard = self.copied(|g| {
                g.separated(&guards, " && ", |g, guard| g.template_guard(site, guard, &context))
            });
            self.put(")");
            guard
        });
        self.put("{");
        for &id in variables.iter().filter(|&&id| self.template[id].kind == VariableKind::Context) {
            let variable = &self.template[id];
            self.define(id, |g| {
                g.at(variable.value_range, |g| g.after(&context, |g| g.context_key(variable)));
            });
        }
        self.guarded_content(view, guard);
        self.put("}");
    }

    /// The key that a variable reads from its template's context: `index` in `let-i="index"`.
    fn context_key(&mut self, variable: &Variable) {
        if !self.is_for_navigation {
            return self.property(&variable.value);
        }
        // An unwritten `$implicit` gets a mark too, so that a definition can lead to it.
        let unwritten = TextRange::empty(variable.name_range.start());
        let source = variable.value_range.unwrap_or(unwritten);
        self.between("[", |g| g.marked(source, Role::Member, |g| g.string(&variable.value)), "]");
    }

    /// Collects what the directives on a template promise about its body, and declares the
    /// instances that takes.
    fn template_guards(&mut self, site: &Site<'a>, view: ViewId) -> Vec<Guard<'a>> {
        let needs_context =
            self.input.options.input_types && !self.template[view].variable_bindings.is_empty();
        let mut guards = Vec::new();
        for (directive, applied) in site.directives.iter().enumerate() {
            for guard in &applied.facts.template_guards {
                let Some(binding) =
                    site.bindings.iter().find(|binding| binding.name == guard.input)
                else {
                    continue;
                };
                guards.push(if guard.is_method {
                    self.declare_instance(site, directive);
                    Guard::Method { directive, input: &guard.input, value: binding.expr }
                } else {
                    Guard::Value(binding.expr)
                });
            }
            if applied.facts.has_context_guard && needs_context {
                self.declare_instance(site, directive);
                guards.push(Guard::Context { directive });
            }
        }
        // Angular tests the last one first.
        let last = guards.len().min(1);
        guards.rotate_right(last);
        guards
    }

    fn template_guard(&mut self, site: &Site<'a>, guard: &Guard<'a>, context: &str) {
        let open_call = |g: &mut Self, directive: usize, method: &str| {
            let class = g.declarations.statics(&site.directives[directive].facts.class);
            g.between(&class, |g| g.property(method), "(");
            g.before(|g| g.instance(site, directive), ",");
        };
        match *guard {
            Guard::Value(value) if self.input.options.capabilities.loose_template_guards() => {
                self.ignored(|g| g.callee(value));
            }
            Guard::Value(value) => self.ignored(|g| g.operand(value)),
            Guard::Method { directive, input, value } => {
                self.at(self.template.exprs.range(value), |g| {
                    open_call(g, directive, &format!("ngTemplateGuard_{input}"));
                    g.before(|g| g.ignored(|g| g.expr(value)), ")");
                })
            }
            Guard::Context { directive } => self.ignored(|g| {
                open_call(g, directive, "ngTemplateContextGuard");
                g.put_all([context, ")"]);
            }),
        }
    }
}

/// What is true within a template. A directive is named by its place on the element.
enum Guard<'a> {
    /// The value of an input is truthy.
    Value(ExprId),
    /// `ngTemplateGuard_INPUT` accepts it.
    Method { directive: usize, input: &'a str, value: ExprId },
    /// `ngTemplateContextGuard` gives the context its type.
    Context { directive: usize },
}
