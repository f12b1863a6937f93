//! Rewrites the types that `emitDecoratorMetadata` records, so that oxc, which sees one file, records what TypeScript does.

use ngcast_ts_program::syntax;
use oxc_allocator::TakeIn;
use oxc_ast::ast::*;
use oxc_span::{ContentEq, SPAN};
use rustc_hash::FxHashMap;

use crate::{
    rewrite::Rewriter,
    runtime_kind::{Kind, Kinds, Parameters, Site, kind_of_literal, type_path},
};

impl<'a> Rewriter<'a, '_> {
    /// Compiled decorators must be gone by now, since nothing is recorded for them.
    pub(crate) fn settle_recorded_types(&mut self, class: &mut Class<'a>) {
        let is_class_decorated = !class.decorators.is_empty();
        if !class.body.body.iter().any(|member| is_recorded(member, is_class_decorated)) {
            return;
        }
        decorate_setters(&mut class.body.body);
        let parameters =
            self.kinds().bind(self.site(class.span, &[]), class.type_parameters.as_deref(), None);
        for member in
            class.body.body.iter_mut().filter(|member| is_recorded(member, is_class_decorated))
        {
            match member {
                ClassElement::PropertyDefinition(it) => {
                    self.settle_annotation(it.type_annotation.as_deref_mut(), &parameters)
                }
                ClassElement::AccessorProperty(it) => {
                    self.settle_annotation(it.type_annotation.as_deref_mut(), &parameters)
                }
                ClassElement::MethodDefinition(it) => {
                    self.settle_signature(&mut it.value, &parameters)
                }
                _ => {}
            }
        }
    }

    fn settle_signature(&mut self, method: &mut Function<'a>, outer: &Parameters<'a>) {
        let own = method.type_parameters.iter().flat_map(|list| &list.params);
        let parameters: Vec<_> = outer
            .iter()
            .copied()
            .chain(own.map(|it| (it.name.name.as_str(), Some(Kind::Object))))
            .collect();
        for parameter in &mut method.params.items {
            self.settle_annotation(parameter.type_annotation.as_deref_mut(), &parameters);
        }
        if let Some(rest) =
            method.params.rest.as_mut().and_then(|rest| rest.type_annotation.as_mut())
        {
            rest.type_annotation = self.element_type(&mut rest.type_annotation);
            self.settle(&mut rest.type_annotation, &parameters);
        }
        self.settle_annotation(method.return_type.as_deref_mut(), &parameters);
    }

    /// What is recorded for a rest parameter.
    fn element_type(&self, list: &mut TSType<'a>) -> TSType<'a> {
        let element = match list {
            TSType::TSArrayType(it) => Some(&mut it.element_type),
            TSType::TSTypeReference(it) => it
                .type_arguments
                .as_mut()
                .filter(|it| it.params.len() == 1)
                .map(|it| &mut it.params[0]),
            _ => None,
        };
        element.map_or_else(
            || TSType::new_ts_object_keyword(SPAN, &self.ast),
            |it| it.take_in(&self.ast),
        )
    }

    fn settle_annotation(
        &mut self,
        annotation: Option<&mut TSTypeAnnotation<'a>>,
        parameters: &Parameters<'a>,
    ) {
        annotation
            .into_iter()
            .for_each(|annotation| self.settle(&mut annotation.type_annotation, parameters));
    }

    fn settle(&mut self, it: &mut TSType<'a>, parameters: &Parameters<'a>) {
        let kind = match it {
            TSType::TSTypeReference(reference) => self.named_kind(reference, parameters),
            // oxc panics at `-1n`.
            TSType::TSLiteralType(literal) if kind_of_literal(&literal.literal) == Kind::BigInt => {
                Kind::BigInt
            }
            TSType::TSParenthesizedType(inner) => {
                return self.settle(&mut inner.type_annotation, parameters);
            }
            TSType::TSIntersectionType(all) => {
                return all.types.iter_mut().for_each(|it| self.settle(it, parameters));
            }
            TSType::TSConditionalType(it) => {
                self.settle(&mut it.true_type, parameters);
                return self.settle(&mut it.false_type, parameters);
            }
            TSType::TSUnionType(union) => {
                union.types.iter_mut().for_each(|member| self.settle(member, parameters));
                // oxc gives up on any union that names a class.
                union.types.retain(|member| !self.script.is_left_out_of_union(member));
                union.types.dedup_by(|left, right| left.content_eq(right));
                if let [only] = &mut union.types[..] {
                    *it = only.take_in(&self.ast);
                }
                return;
            }
            _ => return,
        };
        if let Some(plain) = self.plain_type(kind) {
            *it = plain;
        }
    }

    fn named_kind(&mut self, reference: &TSTypeReference<'a>, parameters: &Parameters<'a>) -> Kind {
        let (site, path) = (self.site(reference.span, parameters), type_path(&reference.type_name));
        let declaration = path.first().and_then(|first| site.module.declaration(first, site.at));
        let is_type_only =
            matches!(declaration, Some((_, syntax::Declaration::Import(it))) if it.is_type_only);
        match self.kinds().of_name(site, &path, None) {
            Some(Kind::Value) if is_type_only && self.kinds().is_class(site, &path) => {
                Kind::Function
            }
            Some(kind) => kind,
            None => {
                let message = "without a type checker, ngcast cannot tell what `emitDecoratorMetadata` records for this type";
                self.refuse(
                    reference.span,
                    message,
                    "turn that option off, which Angular does not need, or spell the alias out",
                );
                Kind::Object
            }
        }
    }

    /// A type for which oxc records `kind`.
    fn plain_type(&mut self, kind: Kind) -> Option<TSType<'a>> {
        let ast = &self.ast;
        Some(match kind {
            Kind::Value => return None,
            Kind::Never | Kind::Nothing => TSType::new_ts_void_keyword(SPAN, ast),
            Kind::Boolean => TSType::new_ts_boolean_keyword(SPAN, ast),
            Kind::Number => TSType::new_ts_number_keyword(SPAN, ast),
            Kind::BigInt => TSType::new_ts_big_int_keyword(SPAN, ast),
            Kind::String => TSType::new_ts_string_keyword(SPAN, ast),
            Kind::Symbol => TSType::new_ts_symbol_keyword(SPAN, ast),
            Kind::Object => TSType::new_ts_object_keyword(SPAN, ast),
            Kind::Array => {
                TSType::new_ts_array_type(SPAN, TSType::new_ts_any_keyword(SPAN, ast), ast)
            }
            Kind::Function => {
                let name = TSTypeName::new_identifier_reference_with_reference_id(
                    SPAN,
                    "Function",
                    self.script.global_read(),
                    ast,
                );
                TSType::new_ts_type_reference(SPAN, name, None, ast)
            }
        })
    }

    fn kinds(&self) -> Kinds<'a> {
        Kinds::new(self.script.source, self.script.allocator)
    }

    fn site<'s>(&self, span: Span, parameters: &'s Parameters<'a>) -> Site<'s, 'a> {
        Site { module: self.script.module, at: self.place(span), parameters }
    }
}

/// Whether the types in a member's signature are recorded.
pub(crate) fn is_recorded(member: &ClassElement, is_class_decorated: bool) -> bool {
    let ClassElement::MethodDefinition(method) = member else { return member.has_decorator() };
    member.has_decorator()
        || is_class_decorated && method.kind.is_constructor()
        || method.value.params.items.iter().any(|parameter| !parameter.decorators.is_empty())
}

/// TypeScript records the setter's types for a pair of accessors, so the two change places and it takes the decorators.
fn decorate_setters<'a>(members: &mut [ClassElement<'a>]) {
    let accessor = |member: &ClassElement<'a>, kind| {
        let name =
            member.static_name().filter(|_| member.method_definition_kind() == Some(kind))?;
        Some((name, member.r#static()))
    };
    let setters = members
        .iter()
        .enumerate()
        .filter_map(|(at, it)| Some((accessor(it, MethodDefinitionKind::Set)?, at)));
    let mut setters: FxHashMap<_, _> = setters.collect();
    for getter in 0..members.len() {
        if members[getter].has_decorator()
            && let Some(setter) = accessor(&members[getter], MethodDefinitionKind::Get)
                .and_then(|it| setters.remove(&it))
            && let Ok(
                [ClassElement::MethodDefinition(first), ClassElement::MethodDefinition(second)],
            ) = members.get_disjoint_mut([getter, setter])
            && second.decorators.is_empty()
        {
            std::mem::swap(&mut first.decorators, &mut second.decorators);
            std::mem::swap(first, second);
        }
    }
}
