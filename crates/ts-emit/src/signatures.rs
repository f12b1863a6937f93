//! Keeps the imports that `emitDecoratorMetadata` makes TypeScript keep.
//!
//! TypeScript decides this before compiled decorators are removed, so the imports stay although
//! nothing reads them. They fix the order in which modules run, on which a program with cycles of
//! imports depends.

use ngcast_ts_program::namespace::{Existence, Symbol};
use oxc_ast::ast::{Class, ClassElement, TSType, TSTypeAnnotation, TSTypeName};
use oxc_str::Ident;

use crate::{Rewriter, decorators::is_decorated};

impl<'a> Rewriter<'a> {
    pub(crate) fn keep_decorated_signatures(&mut self, class: &Class<'a>) {
        let evaluator = self.source.evaluator;
        let is_recorded = |member: &&ClassElement| {
            let is_constructor =
                member.method_definition_kind().is_some_and(|it| it.is_constructor());
            is_decorated(member) || is_constructor && !class.decorators.is_empty()
        };
        for annotation in class.body.body.iter().filter(is_recorded).flat_map(annotations) {
            if let Some(name) = self.named_type(&annotation.type_annotation)
                && Symbol::existence(evaluator.symbol(&name, self.place(class.span)))
                    == Existence::Value
            {
                self.kept.insert(name);
            }
        }
    }

    pub(crate) fn is_left_out_of_union(&self, member: &TSType) -> bool {
        match member {
            TSType::TSNullKeyword(_) | TSType::TSUndefinedKeyword(_) => {
                !self.settings.strict_null_checks
            }
            other => matches!(other, TSType::TSNeverKeyword(_)),
        }
    }

    /// The first name of the one type that the metadata would record.
    fn named_type(&self, annotation: &TSType<'a>) -> Option<Ident<'a>> {
        match annotation.without_parenthesized() {
            TSType::TSTypeReference(it) => {
                TSTypeName::get_identifier_reference(&it.type_name).map(|first| first.name)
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
