//! The local variables of the code: those of the template, and the instances of generic directives.

use ngcast_binding_syntax::ExprId;
use ngcast_proto_view::{LoopValue, ReferenceTarget, VariableId, VariableKind, ViewId};
use rustc_hash::FxHashMap;

use super::{Generator, Role};
use crate::site::{Site, Value, host_tags};

/// How many declarations may wait for one another. Further down, a reference counts as `any`, as
/// one in a cycle does.
const MAX_WAITING: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Unused,
    Wanted,
    /// What it depends on is being declared.
    Waiting,
    Declared,
}

impl<'a> Generator<'a> {
    pub(super) fn variable(&mut self, variable: VariableId) {
        match self.variables[variable.index()] {
            State::Declared => self.show(format_args!("_{}", variable.index())),
            _ => self.any(),
        }
    }

    /// Writes the name of a variable where it is declared.
    pub(super) fn introduce(&mut self, variable: VariableId) {
        self.variables[variable.index()] = State::Declared;
        let declared = &self.template[variable];
        self.at(declared.name_range, |g| {
            if declared.is_implicit() {
                g.variable(variable);
            } else {
                g.marked(declared.name_range, Role::Variable(variable), |g| g.variable(variable));
            }
        });
    }

    pub(super) fn define(&mut self, variable: VariableId, value: impl FnOnce(&mut Self)) {
        self.at(self.template[variable].range, |g| {
            g.put(if g.input.is_let(variable) { "const " } else { "var " });
            g.introduce(variable);
            g.between("=", value, ";\n");
        });
    }

    /// Declares a variable whose type is known. With no value, it is no step in the flow that
    /// TypeScript walks back.
    fn define_as(&mut self, variable: VariableId, kind: impl FnOnce(&mut Self)) {
        self.at(self.template[variable].range, |g| {
            g.after("var ", |g| g.introduce(variable));
            g.between("!:", kind, ";\n");
        });
    }

    /// Declares what a block gives to its view, as far as that is used. The item of `@for` is the
    /// loop's own.
    pub(super) fn declare_block_variables(&mut self, view: ViewId) {
        for &variable in &self.template[view].variable_bindings {
            let kind = match self.template[variable].kind {
                _ if self.variables[variable.index()] != State::Wanted => continue,
                VariableKind::Loop(LoopValue::Index | LoopValue::Count) => "number",
                VariableKind::Loop(_) => "boolean",
                VariableKind::Error => "ng$Error",
                VariableKind::Reset => "()=>void",
                _ => continue,
            };
            self.define_as(variable, |g| g.put(kind));
        }
    }

    /// They all come first, since a reference is visible before its element. Each follows what it
    /// depends on.
    pub(super) fn declare_references_and_lets(&mut self, view: ViewId) {
        let declarations = &self.template[view].declarations;
        for &variable in declarations.iter().filter(|&&variable| self.input.is_let(variable)) {
            if self.variables[variable.index()] == State::Unused {
                self.variables[variable.index()] = State::Wanted;
            }
        }
        declarations.iter().for_each(|&variable| self.declare(variable));
    }

    fn declare(&mut self, id: VariableId) {
        let variable = &self.template[id];
        if self.variables[id.index()] != State::Wanted
            || Some(variable.view) != self.view
            || self.waiting > MAX_WAITING
        {
            return;
        }
        self.variables[id.index()] = State::Waiting;
        self.waiting += 1;
        match variable.kind {
            VariableKind::Let { value } => {
                self.declare_names_in(value);
                self.define(id, |g| g.operand(value));
            }
            VariableKind::Reference { element: Some(element), target } => {
                self.input
                    .site(element)
                    .into_iter()
                    .for_each(|site| self.declare_reference(id, &site, target));
            }
            _ => {}
        }
        self.waiting -= 1;
    }

    fn declare_names_in(&mut self, expr: ExprId) {
        let input = self.input;
        input
            .descendants(expr)
            .filter_map(|name| input.variable(name))
            .for_each(|variable| self.declare(variable));
    }

    fn declare_reference(&mut self, id: VariableId, site: &Site<'a>, target: ReferenceTarget) {
        let options = self.input.options;
        match site.referenced_directive(target, &self.template[id].value) {
            Some(index) if options.full => {
                self.declare_instance(site, index);
                self.define_as(id, |g| g.after("typeof ", |g| g.instance(site, index)));
            }
            None if target == ReferenceTarget::Element && site.is_template() && options.full => {
                self.define_as(id, |g| g.put("ng$Template"));
            }
            None if target == ReferenceTarget::Element && options.dom_reference_types => {
                self.define_as(id, |g| g.element_type(site));
            }
            _ => self.define_as(id, |g| g.put("any")),
        }
    }

    pub(super) fn element_type(&mut self, site: &Site<'a>) {
        let tags = match (self.input.host, site.dom) {
            (Some(host), _) => host_tags(&host),
            (None, dom) => dom.map(|dom| dom.full_name().into()).into_iter().collect(),
        };
        self.between("ng$Element<", |g| g.separated(&tags, "|", |g, tag| g.string(tag)), ">");
    }

    /// Writes the instance of a directive, which [`Self::declare_instance`] has prepared.
    pub(super) fn instance(&mut self, site: &Site<'a>, index: usize) {
        if self.instances.get(&(site.node, index)) == Some(&State::Declared) {
            self.show(format_args!("_{}_{index}", site.node.index()));
        } else {
            let name = self.declarations.instance(&site.directives[index].facts.class);
            self.put(&name);
        }
    }

    /// Infers the type arguments of a generic directive from what is bound to its inputs.
    pub(super) fn declare_instance(&mut self, site: &Site<'a>, index: usize) {
        let (applied, key) = (&site.directives[index], (site.node, index));
        if applied.facts.class.type_parameters.is_empty() || self.instances.contains_key(&key) {
            return;
        }
        self.instances.insert(key, State::Waiting);
        let given = self.checked_inputs(site, applied);
        for bound in &given {
            if let Value::Expr(expr) | Value::FieldState { field: expr, .. } = bound.value {
                self.declare_names_in(expr);
            }
        }
        let constructor = self.declarations.constructor(applied.facts);
        // The members come in the order in which they are first bound, and those that are not come
        // last.
        let places: FxHashMap<_, _> =
            given.iter().enumerate().rev().map(|(place, bound)| (bound.name, place)).collect();
        let place =
            |field| places.get(applied.directive.inputs.get(field)?.binding.as_str()).copied();
        let mut fields: Vec<_> =
            applied.facts.inputs.iter().map(|input| (place(&input.field), &input.field)).collect();
        fields.sort_by_key(|&(place, _)| place.unwrap_or(usize::MAX));
        self.ignored(|g| {
            g.show(format_args!("var _{}_{index}={constructor}({{", site.node.index()));
            g.separated(fields, ",", |g, (place, field)| {
                g.string(field);
                g.put(":");
                match place {
                    Some(place) => g.input_value(&given[place]),
                    None => g.put("0 as any"),
                }
            });
            g.put("});\n");
        });
        self.instances.insert(key, State::Declared);
    }
}
