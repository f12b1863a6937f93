//! What `emitDecoratorMetadata` records: for each type in a decorated signature, a constructor.
//!
//! ```text
//! @log m(a: string, b: Shop | null): void {}
//!
//! _decorateMetadata("design:type", Function),
//! _decorateMetadata("design:paramtypes", [String, Shop]),
//! _decorateMetadata("design:returntype", void 0)
//! ```

use ngcast_ts_program::syntax::Declaration as Declared;
use oxc_ast::ast::*;
use oxc_span::SPAN;

use crate::{
    Rewriter,
    additions::Helper,
    runtime_kind::{Kind, Kinds, Parameters, Site, kind_of_literal, type_path},
};

/// What is recorded for one type.
#[derive(Clone, Copy)]
enum Recorded<'t, 'a> {
    /// Never [`Kind::Value`].
    Standard(Kind),
    /// The value of this name, which is known to be a class.
    Class(&'t TSTypeName<'a>),
    /// The value of this name, if it turns out to be a function.
    Unknown(&'t TSTypeName<'a>),
}

const OBJECT: Recorded = Recorded::Standard(Kind::Object);
const NOTHING: Recorded = Recorded::Standard(Kind::Nothing);

impl<'a> Rewriter<'a> {
    pub(crate) fn constructor_metadata(
        &mut self,
        class: &Class<'a>,
        constructor: &Function<'a>,
    ) -> Option<Expression<'a>> {
        let generics = self.type_parameters(class, None);
        let types = self.parameter_types(&constructor.params, &generics);
        Some(self.metadata("design:paramtypes", types))
    }

    /// A pair of accessors is recorded with the types of its `setter`.
    pub(crate) fn member_metadata(
        &mut self,
        class: &Class<'a>,
        index: usize,
        setter: Option<usize>,
    ) -> Vec<Expression<'a>> {
        let method_at = |index: usize| match &class.body.body[index] {
            ClassElement::MethodDefinition(method) => Some(&**method),
            _ => None,
        };
        let method = method_at(index);
        let generics = self.type_parameters(class, method.map(|it| &*it.value));
        let setter = setter.and_then(method_at).map(|it| &*it.value.params);
        let annotation = match &class.body.body[index] {
            ClassElement::PropertyDefinition(it) => it.type_annotation.as_deref(),
            ClassElement::AccessorProperty(it) => it.type_annotation.as_deref(),
            _ => {
                let set = setter.and_then(|it| it.items.first()?.type_annotation.as_deref());
                set.or_else(|| method?.value.return_type.as_deref())
            }
        };
        let Some(method) = method else {
            let own = self.annotated(annotation, &generics);
            return vec![self.metadata("design:type", own)];
        };
        let own = match method.kind.is_accessor() {
            true => self.annotated(annotation, &generics),
            false => self.nodes.name("Function"),
        };
        let types = self.parameter_types(setter.unwrap_or(&method.value.params), &generics);
        let mut all =
            vec![self.metadata("design:type", own), self.metadata("design:paramtypes", types)];
        if !method.kind.is_accessor() {
            let returned = match annotation {
                Some(_) => self.annotated(annotation, &generics),
                None => self.nodes.name(if method.value.r#async { "Promise" } else { "void 0" }),
            };
            all.push(self.metadata("design:returntype", returned));
        }
        all
    }

    fn metadata(&mut self, key: &'static str, value: Expression<'a>) -> Expression<'a> {
        let helper = self.nodes.name(self.additions.helper(Helper::DecorateMetadata));
        self.nodes.call(helper, [self.nodes.string(SPAN, key), value])
    }

    fn type_parameters(
        &self,
        class: &Class<'a>,
        method: Option<&Function<'a>>,
    ) -> Vec<(&'a str, Option<Kind>)> {
        let site = self.site(class.span, &[]);
        let mut all = self.kinds().bind(site, class.type_parameters.as_deref(), None);
        let own =
            method.and_then(|it| it.type_parameters.as_ref()).into_iter().flat_map(|it| &it.params);
        all.extend(own.map(|it| (it.name.name.as_str(), Some(Kind::Object))));
        all
    }

    fn parameter_types(
        &mut self,
        list: &FormalParameters<'a>,
        generics: &Parameters<'a>,
    ) -> Expression<'a> {
        let mut types = Vec::new();
        for parameter in &list.items {
            types.push(self.annotated(parameter.type_annotation.as_deref(), generics));
        }
        if let Some(rest) = &list.rest {
            let element =
                rest.type_annotation.as_ref().and_then(|it| element_type(&it.type_annotation));
            let recorded = element.map_or(OBJECT, |it| self.recorded(it, generics));
            types.push(self.recorded_value(recorded));
        }
        self.nodes.array(types)
    }

    fn annotated(
        &mut self,
        annotation: Option<&TSTypeAnnotation<'a>>,
        generics: &Parameters<'a>,
    ) -> Expression<'a> {
        let recorded = annotation.map_or(OBJECT, |it| self.recorded(&it.type_annotation, generics));
        self.recorded_value(recorded)
    }

    fn recorded<'t>(&mut self, it: &'t TSType<'a>, generics: &Parameters<'a>) -> Recorded<'t, 'a> {
        Recorded::Standard(match it.without_parenthesized() {
            TSType::TSVoidKeyword(_)
            | TSType::TSUndefinedKeyword(_)
            | TSType::TSNullKeyword(_)
            | TSType::TSNeverKeyword(_) => Kind::Nothing,
            TSType::TSFunctionType(_) | TSType::TSConstructorType(_) => Kind::Function,
            TSType::TSArrayType(_) | TSType::TSTupleType(_) => Kind::Array,
            TSType::TSTypePredicate(it) if it.asserts => Kind::Nothing,
            TSType::TSTypePredicate(_) | TSType::TSBooleanKeyword(_) => Kind::Boolean,
            TSType::TSStringKeyword(_) | TSType::TSTemplateLiteralType(_) => Kind::String,
            TSType::TSNumberKeyword(_) => Kind::Number,
            TSType::TSBigIntKeyword(_) => Kind::BigInt,
            TSType::TSSymbolKeyword(_) => Kind::Symbol,
            TSType::TSLiteralType(it) => kind_of_literal(&it.literal),
            TSType::TSTypeReference(it) => return self.recorded_name(it, generics),
            TSType::TSUnionType(it) => return self.common(it.types.iter(), false, generics),
            TSType::TSIntersectionType(it) => return self.common(it.types.iter(), true, generics),
            TSType::TSConditionalType(it) => {
                return self.common([&it.true_type, &it.false_type].into_iter(), false, generics);
            }
            TSType::TSTypeOperatorType(it) if it.operator == TSTypeOperatorOperator::Readonly => {
                return self.recorded(&it.type_annotation, generics);
            }
            _ => Kind::Object,
        })
    }

    /// What all the parts of a union or an intersection record, or else `Object`.
    fn common<'t>(
        &mut self,
        parts: impl Iterator<Item = &'t TSType<'a>>,
        is_intersection: bool,
        generics: &Parameters<'a>,
    ) -> Recorded<'t, 'a> {
        let mut common = None;
        for part in parts.map(TSType::without_parenthesized) {
            match part {
                TSType::TSNeverKeyword(_) if is_intersection => return NOTHING,
                TSType::TSUnknownKeyword(_) if is_intersection => continue,
                _ if self.is_left_out_of_union(part) => continue,
                _ => {}
            }
            let own = self.recorded(part, generics);
            let is_same = match (*common.get_or_insert(own), own) {
                (Recorded::Standard(first), Recorded::Standard(own)) => {
                    first == own && own != Kind::Object
                }
                (Recorded::Class(first), Recorded::Class(own))
                | (Recorded::Unknown(first), Recorded::Unknown(own)) => {
                    type_path(first) == type_path(own)
                }
                _ => false,
            };
            if !is_same {
                return OBJECT;
            }
        }
        common.unwrap_or(NOTHING)
    }

    fn recorded_name<'t>(
        &mut self,
        reference: &'t TSTypeReference<'a>,
        generics: &Parameters<'a>,
    ) -> Recorded<'t, 'a> {
        let (site, path) = (self.site(reference.span, generics), type_path(&reference.type_name));
        let declaration = path.first().and_then(|first| site.module.declaration(first, site.at));
        let is_type_only =
            matches!(declaration, Some((_, Declared::Import(it))) if it.is_type_only);
        match self.kinds().of_name(site, &path, None) {
            Some(Kind::Value) => match (self.kinds().is_class(site, &path), is_type_only) {
                (true, false) => Recorded::Class(&reference.type_name),
                (false, false) => Recorded::Unknown(&reference.type_name),
                (true, true) => Recorded::Standard(Kind::Function),
                (false, true) => OBJECT,
            },
            Some(Kind::Never) => NOTHING,
            Some(kind) => Recorded::Standard(kind),
            None => {
                self.refuse(
                    reference.span,
                    "without a type checker, ngcast cannot tell what `emitDecoratorMetadata` records for this type",
                    "turn that option off, which Angular does not need, or spell the alias out",
                );
                OBJECT
            }
        }
    }

    fn recorded_value(&mut self, recorded: Recorded<'_, 'a>) -> Expression<'a> {
        let kind = match recorded {
            Recorded::Standard(kind) => kind,
            Recorded::Class(name) => return self.type_as_value(name),
            Recorded::Unknown(name) => return self.value_if_function(name),
        };
        self.nodes.name(match kind {
            Kind::Never | Kind::Nothing => "void 0",
            Kind::Boolean => "Boolean",
            Kind::Number => "Number",
            Kind::BigInt => "BigInt",
            Kind::String => "String",
            Kind::Symbol => "Symbol",
            Kind::Function => "Function",
            Kind::Array => "Array",
            Kind::Object | Kind::Value => "Object",
        })
    }

    /// `typeof a !== "undefined" && typeof a?.B === "function" ? a.B : Object`
    fn value_if_function(&mut self, name: &TSTypeName<'a>) -> Expression<'a> {
        let value = self.type_as_value(name);
        let path = ngcast_ts_program::syntax::dotted_path(&value).unwrap_or_default();
        let guard = match &path[..] {
            [first, _, ..] => format!("typeof {first} !== \"undefined\" && "),
            _ => String::new(),
        };
        let test = self.verbatim(&format!("{guard}typeof {} === \"function\"", path.join("?.")));
        Expression::new_conditional_expression(
            SPAN,
            test,
            value,
            self.nodes.name("Object"),
            &self.ast,
        )
    }

    fn kinds(&self) -> Kinds<'a> {
        Kinds::new(self.source, self.nodes.0)
    }

    fn site<'s>(&self, span: Span, parameters: &'s Parameters<'a>) -> Site<'s, 'a> {
        Site { module: self.module, at: self.place(span), parameters }
    }
}

/// What is recorded for a rest parameter: the `T` of `T[]` or `Array<T>`.
fn element_type<'t, 'a>(list: &'t TSType<'a>) -> Option<&'t TSType<'a>> {
    match list {
        TSType::TSArrayType(it) => Some(&it.element_type),
        TSType::TSTypeReference(it) => match &it.type_arguments.as_ref()?.params[..] {
            [only] => Some(only),
            _ => None,
        },
        _ => None,
    }
}
