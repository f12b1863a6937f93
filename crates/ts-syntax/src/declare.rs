//! Puts names into a scope, through patterns and where declarations merge.

use std::sync::Arc;

use ngcast_diagnostics::SmolStr;
use oxc_ast::ast::BindingPattern;

use crate::{Declaration, Export, Expression, LexicalScope, Variable};

/// Adds declarations to a scope, and perhaps to its exports.
pub(crate) struct Declarer<'a> {
    pub scope: &'a mut LexicalScope,
    pub exports: bool,
}

impl Declarer<'_> {
    pub(crate) fn declare(&mut self, name: &str, declaration: Declaration) {
        declare(self.scope, name, declaration);
        if self.exports {
            self.scope.exports.insert(name.into(), Export::Local(name.into()));
        }
    }

    pub(crate) fn destructure(
        &mut self,
        pattern: &BindingPattern,
        value: &Arc<Expression>,
        keys: Vec<SmolStr>,
    ) {
        let with = |key: SmolStr| keys.iter().cloned().chain([key]).collect();
        match pattern {
            BindingPattern::BindingIdentifier(id) => {
                return self.declare(&id.name, variable(Variable::Value(Arc::clone(value), keys)));
            }
            BindingPattern::AssignmentPattern(it) => self.destructure(&it.left, value, keys),
            BindingPattern::ArrayPattern(array) => {
                for (index, element) in array.elements.iter().enumerate() {
                    if let Some(element) = element {
                        self.destructure(element, value, with(index.to_string().into()));
                    }
                }
            }
            BindingPattern::ObjectPattern(object) => {
                for (property, key) in
                    object.properties.iter().filter_map(|it| Some((it, it.key.static_name()?)))
                {
                    self.destructure(&property.value, value, with(key.into()));
                }
            }
        }
        // What is left lies behind a rest element or a computed key.
        for id in pattern.get_binding_identifiers() {
            self.declare(&id.name, Declaration::Unknown);
        }
    }
}

pub(crate) fn declare(scope: &mut LexicalScope, name: &str, declaration: Declaration) {
    match (scope.names.get_mut(name), declaration) {
        (None, declaration) => drop(scope.names.insert(name.into(), declaration)),
        (Some(Declaration::Function { is_overloaded, .. }), Declaration::Function { .. }) => {
            *is_overloaded = true
        }
        (Some(_), Declaration::Type) => {}
        (Some(Declaration::Enum(first)), Declaration::Enum(more)) => {
            first.range = first.range.cover(more.range);
            first.members.extend(more.members);
        }
        (Some(old @ (Declaration::Type | Declaration::Namespace(_))), declaration) => {
            *old = declaration
        }
        (Some(old @ Declaration::Import(_)), declaration) => *old = declaration,
        (Some(_), _) => {}
    }
}

pub(crate) fn variable(variable: Variable) -> Declaration {
    Declaration::Variable(Box::new(variable))
}
