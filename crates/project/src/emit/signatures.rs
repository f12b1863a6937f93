//! Keeps the imports that `emitDecoratorMetadata` makes TypeScript keep.
//!
//! TypeScript decides this before Angular's decorators are removed, so the imports stay although nothing reads them.
//! They fix the order in which modules run, on which a program with cycles of imports depends.

use oxc_ast::ast::{Class, ClassElement, TSType, TSTypeAnnotation, TSTypeName};

use super::script::Script;
use crate::namespace::{Existence, Symbol};

impl Script<'_> {
    pub(super) fn keep_decorated_signatures(&mut self, class: &Class) {
        let evaluator = self.hierarchy.evaluator(self.module);
        let annotations =
            class.body.body.iter().flat_map(|member| decorated_types(member, !class.decorators.is_empty()));
        for name in
            annotations.filter_map(|annotation| self.named_type(&annotation.type_annotation)).collect::<Vec<_>>()
        {
            if Symbol::existence(evaluator.symbol(name, class.span.start.into())) == Existence::Value {
                self.keep(name);
            }
        }
    }

    /// The first name of the one type that the metadata would record.
    fn named_type<'t>(&self, annotation: &'t TSType) -> Option<&'t str> {
        match annotation.without_parenthesized() {
            TSType::TSTypeReference(it) => {
                TSTypeName::get_identifier_reference(&it.type_name).map(|first| first.name.as_str())
            }
            TSType::TSUnionType(union) if !self.settings().strict_null_checks => {
                let mut kept = union
                    .types
                    .iter()
                    .filter(|it| !matches!(it, TSType::TSNullKeyword(_) | TSType::TSUndefinedKeyword(_)));
                let first = self.named_type(kept.next()?)?;
                kept.all(|other| self.named_type(other) == Some(first)).then_some(first)
            }
            _ => None,
        }
    }
}

fn decorated_types<'t, 'a>(member: &'t ClassElement<'a>, is_class_decorated: bool) -> Vec<&'t TSTypeAnnotation<'a>> {
    match member {
        ClassElement::PropertyDefinition(it) if member.has_decorator() => {
            it.type_annotation.as_deref().into_iter().collect()
        }
        ClassElement::MethodDefinition(it) => {
            let parameters = it.value.params.items.iter();
            let is_decorated = member.has_decorator()
                || is_class_decorated && it.kind.is_constructor()
                || parameters.clone().any(|parameter| !parameter.decorators.is_empty());
            let types = parameters.map(|parameter| &parameter.type_annotation).chain([&it.value.return_type]);
            types.filter(|_| is_decorated).filter_map(Option::as_deref).collect()
        }
        _ => Vec::new(),
    }
}
