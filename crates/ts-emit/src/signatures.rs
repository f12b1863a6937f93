//! Keeps the imports that `emitDecoratorMetadata` makes TypeScript keep.
//!
//! TypeScript decides this before compiled decorators are removed, so the imports stay although nothing reads them.
//! They fix the order in which modules run, on which a program with cycles of imports depends.

use ngcast_ts_program::namespace::{Existence, Symbol};
use oxc_ast::ast::{Class, ClassElement, TSType, TSTypeAnnotation, TSTypeName};

use crate::{recorded_types::is_recorded, script::Script};

impl Script<'_> {
    pub(crate) fn keep_decorated_signatures(&mut self, class: &Class) {
        let evaluator = self.source.evaluator;
        let members = class
            .body
            .body
            .iter()
            .filter(|member| is_recorded(member, !class.decorators.is_empty()));
        for name in members
            .flat_map(annotations)
            .filter_map(|it| self.named_type(&it.type_annotation))
            .collect::<Vec<_>>()
        {
            if Symbol::existence(evaluator.symbol(name, class.span.start.into()))
                == Existence::Value
            {
                self.keep(name);
            }
        }
    }

    pub(crate) fn is_left_out_of_union(&self, member: &TSType) -> bool {
        match member {
            TSType::TSNullKeyword(_) | TSType::TSUndefinedKeyword(_) => {
                !self.settings().strict_null_checks
            }
            other => matches!(other, TSType::TSNeverKeyword(_)),
        }
    }

    /// The first name of the one type that the metadata would record.
    fn named_type<'t>(&self, annotation: &'t TSType) -> Option<&'t str> {
        match annotation.without_parenthesized() {
            TSType::TSTypeReference(it) => {
                TSTypeName::get_identifier_reference(&it.type_name).map(|first| first.name.as_str())
            }
            TSType::TSUnionType(union) => {
                let mut kept = union.types.iter().filter(|it| !self.is_left_out_of_union(it));
                let first = self.named_type(kept.next()?)?;
                kept.all(|other| self.named_type(other) == Some(first)).then_some(first)
            }
            _ => None,
        }
    }
}

fn annotations<'t, 'a>(member: &'t ClassElement<'a>) -> Vec<&'t TSTypeAnnotation<'a>> {
    match member {
        ClassElement::PropertyDefinition(it) => it.type_annotation.as_deref().into_iter().collect(),
        ClassElement::MethodDefinition(it) => {
            let types = it.value.params.items.iter().map(|parameter| &parameter.type_annotation);
            types.chain([&it.value.return_type]).filter_map(Option::as_deref).collect()
        }
        _ => Vec::new(),
    }
}
