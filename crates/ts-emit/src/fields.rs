//! Fields, parameter properties and `accessor`.
//!
//! Without `useDefineForClassFields`, a field is assigned instead of defined:
//!
//! ```text
//! class A {                          class A {
//!   a = 1;                             constructor(p) { this.p = p; this.a = 1; }
//!   b: string;                         static { this.c = 2; }
//!   static c = 2;                    }
//!   constructor(public p) {}
//! }
//! ```

use std::mem::take;

use oxc_allocator::{ArenaVec, CloneIn, TakeIn};
use oxc_ast::ast::*;
use oxc_span::SPAN;

use crate::Rewriter;

/// The parameters of the constructor that are properties too.
pub(crate) fn parameter_properties<'a>(class: &Class<'a>) -> Vec<BindingIdentifier<'a>> {
    let parameters = constructor(&class.body.body).into_iter().flat_map(|it| &it.params.items);
    let properties = parameters.filter(|parameter| parameter.has_modifier());
    properties.filter_map(|it| it.pattern.get_binding_identifier().cloned()).collect()
}

/// The one with a body.
pub(crate) fn constructor<'m, 'a>(members: &'m [ClassElement<'a>]) -> Option<&'m Function<'a>> {
    members.iter().find_map(|member| match member {
        ClassElement::MethodDefinition(it)
            if it.kind.is_constructor() && it.value.body.is_some() =>
        {
            Some(&*it.value)
        }
        _ => None,
    })
}

impl<'a> Rewriter<'a> {
    /// `accessor a = 1` becomes a private field with a getter and a setter.
    pub(crate) fn lower_accessors(&mut self, class: &mut Class<'a>) {
        let is_accessor = |it: &ClassElement| matches!(it, ClassElement::AccessorProperty(_));
        if self.settings.keeps_proposals() || !class.body.body.iter().any(is_accessor) {
            return;
        }
        let (nodes, members) = (self.nodes, &mut class.body.body);
        for member in members.take_in(&self.ast) {
            let ClassElement::AccessorProperty(field) = member else {
                members.push(member);
                continue;
            };
            let AccessorProperty { span, mut key, value, r#static: is_static, .. } = field.unbox();
            let setter_key = match self.saved_key(&mut key) {
                Some(variable) => nodes.name(variable).into(),
                None => key.clone_in(nodes.0),
            };
            let storage = self.additions.name("accessor_storage");
            // A derived class has no private static members of its own.
            let owner =
                class.id.as_ref().filter(|_| is_static).map_or("this", |id| id.name.as_str());
            let read = self.verbatim(&format!("{owner}.#{storage}"));
            let write =
                nodes.statement(SPAN, self.verbatim(&format!("{owner}.#{storage} = value")));
            let getter = nodes.function("", nodes.list([nodes.returning(read)]));
            let setter = nodes.function("value", nodes.list([write]));
            let private = PropertyKey::new_private_identifier(SPAN, storage, &self.ast);
            members.extend([
                nodes.field(span, private, is_static, value),
                nodes.method(MethodDefinitionKind::Get, key, is_static, getter),
                nodes.method(MethodDefinitionKind::Set, setter_key, is_static, setter),
            ]);
        }
    }

    /// For a key that is needed again, `[f()]` becomes `[_key = f()]`. Gives that variable, or
    /// nothing for a key that can simply be repeated.
    pub(crate) fn saved_key(&mut self, key: &mut PropertyKey<'a>) -> Option<&'a str> {
        let written = key.as_expression_mut().filter(|written| !is_plain_key(written))?;
        let variable = self.temporary("key");
        *written = self.nodes.assign_name(variable, written.take_in(&self.ast));
        Some(variable)
    }

    pub(crate) fn lower_fields(
        &mut self,
        class: &mut Class<'a>,
        properties: Vec<BindingIdentifier<'a>>,
    ) {
        let nodes = self.nodes;
        let mut assignments = Vec::new();
        for id in &properties {
            let value = Expression::new_identifier(id.span, id.name, &self.ast);
            let target = nodes.member(id.span, self.this(), id.name.as_str());
            assignments.push(nodes.statement(SPAN, nodes.assign(target, value)));
        }
        let keys = self.move_fields(&mut class.body.body, &mut assignments);
        let members = &mut class.body.body;
        if !keys.is_empty() {
            members.insert(0, nodes.static_block([nodes.statement(SPAN, nodes.sequence(keys))]));
        }
        if self.settings.define_class_fields {
            let key = |id: &BindingIdentifier<'a>| {
                PropertyKey::new_static_identifier(id.span, id.name, &self.ast)
            };
            members.splice(
                ..0,
                properties.iter().map(|id| nodes.field(id.span, key(id), false, None)),
            );
        }
        if !assignments.is_empty() {
            self.add_to_constructor(class, assignments);
        }
    }

    fn this(&self) -> Expression<'a> {
        Expression::new_this_expression(SPAN, &self.ast)
    }

    /// Takes out the fields that are not defined. Their computed keys are still evaluated in order:
    /// before the next computed key that stays, or else as this returns them.
    fn move_fields(
        &mut self,
        members: &mut ArenaVec<'a, ClassElement<'a>>,
        assignments: &mut Vec<Statement<'a>>,
    ) -> Vec<Expression<'a>> {
        let (nodes, defines) = (self.nodes, self.settings.define_class_fields);
        // Private fields are always defined, but their values keep their turn among the others.
        let moves_private = !defines && members.iter().any(is_public_field_with_value);
        let mut keys = Vec::new();
        members.retain_mut(|member| {
            let field = match member {
                ClassElement::PropertyDefinition(field) => field,
                ClassElement::MethodDefinition(method) => {
                    let is_computed = method.computed;
                    self.evaluate_before(&mut keys, &mut method.key, is_computed);
                    return true;
                }
                _ => return true,
            };
            let is_private = field.key.is_private_identifier();
            let is_erased = field.declare || field.r#type.is_abstract();
            if !is_erased && (defines || is_private && (field.r#static || !moves_private)) {
                let is_computed = field.computed;
                self.evaluate_before(&mut keys, &mut field.key, is_computed);
                return true;
            }
            let Some(value) = field.value.take().filter(|_| !is_erased) else {
                // The assignment is one that a decorator has asked for.
                let key = field.key.as_expression_mut().filter(|key| {
                    key.is_assignment()
                        || !is_erased && !is_plain_key(key) && !key.is_identifier_reference()
                });
                keys.extend(key.map(|key| key.take_in(&self.ast)));
                return is_private && !is_erased;
            };
            let target = self.field_target(&mut field.key, &mut keys);
            let assignment = nodes.statement(SPAN, nodes.assign(target, value));
            if field.r#static {
                *member = nodes.static_block([assignment]);
                return true;
            }
            assignments.push(assignment);
            is_private
        });
        keys
    }

    fn evaluate_before(
        &self,
        keys: &mut Vec<Expression<'a>>,
        key: &mut PropertyKey<'a>,
        is_computed: bool,
    ) {
        if is_computed
            && !keys.is_empty()
            && let Some(own) = key.as_expression_mut()
        {
            keys.push(own.take_in(&self.ast));
            *own = self.nodes.sequence(take(keys));
        }
    }

    fn field_target(
        &mut self,
        key: &mut PropertyKey<'a>,
        keys: &mut Vec<Expression<'a>>,
    ) -> MemberExpression<'a> {
        let nodes = self.nodes;
        match key {
            PropertyKey::StaticIdentifier(name) => {
                nodes.member(SPAN, self.this(), name.name.as_str())
            }
            PropertyKey::PrivateIdentifier(name) => {
                nodes.member(SPAN, self.this(), nodes.text(&format!("#{}", name.name)))
            }
            _ => {
                let variable = self.saved_key(key);
                let written = key.to_expression_mut().take_in(&self.ast);
                let Some(variable) = variable else { return nodes.index(self.this(), written) };
                keys.push(written);
                nodes.index(self.this(), nodes.name(variable))
            }
        }
    }

    fn add_to_constructor(&mut self, class: &mut Class<'a>, mut assignments: Vec<Statement<'a>>) {
        let nodes = self.nodes;
        for member in &mut class.body.body {
            if let ClassElement::MethodDefinition(method) = member
                && method.kind.is_constructor()
                && let Some(body) = &mut method.value.body
            {
                if !insert_after_super(&mut body.statements, &mut assignments) {
                    body.statements.splice(..0, assignments);
                }
                return;
            }
        }
        let mut parameters = "";
        if class.heritage.is_some() {
            parameters = nodes.text(&format!("...{}", self.additions.name("args")));
            assignments
                .insert(0, nodes.statement(SPAN, self.verbatim(&format!("super({parameters})"))));
        }
        let key = PropertyKey::new_static_identifier(SPAN, "constructor", &self.ast);
        let function = nodes.function(parameters, nodes.list(assignments));
        class
            .body
            .body
            .insert(0, nodes.method(MethodDefinitionKind::Constructor, key, false, function));
    }
}

/// Gives whether there is a `super();` to put them after. It may stand in `try` blocks.
fn insert_after_super<'a>(
    statements: &mut ArenaVec<'a, Statement<'a>>,
    assignments: &mut Vec<Statement<'a>>,
) -> bool {
    for index in 0..statements.len() {
        if let Statement::ExpressionStatement(it) = &statements[index]
            && it.expression.without_parentheses().is_super_call_expression()
        {
            statements.splice(index + 1..index + 1, assignments.drain(..));
            return true;
        }
        if let Statement::TryStatement(it) = &mut statements[index]
            && insert_after_super(&mut it.block.body, assignments)
        {
            return true;
        }
    }
    false
}

fn is_public_field_with_value(member: &ClassElement) -> bool {
    matches!(member, ClassElement::PropertyDefinition(it)
        if !it.r#static && !it.declare && !it.key.is_private_identifier() && it.value.is_some())
}

fn is_plain_key(key: &Expression) -> bool {
    key.is_literal() || key.is_no_substitution_template()
}
