//! Lowers oxc's classes and functions.

use ngcast_diagnostics::SmolStr;
use oxc_ast::ast::{
    self, ClassElement, MethodDefinitionKind, PropertyKey, TSAccessibility, TSType,
};
use oxc_span::{GetSpan, Span};

use crate::{
    Access, Class, Decorator, ExpressionKind, Function, FunctionBody, Member, MemberKind,
    Parameter,
    class::TypeParameter,
    lower_expression::at,
    lower_module::{BlockKind, Lowering},
    text_range,
};

impl Lowering {
    /// `statement` is the whole declaration, with its `export`.
    pub(crate) fn class(
        &mut self,
        class: &ast::Class,
        name: &ast::BindingIdentifier,
        statement: Span,
        kind: BlockKind,
    ) -> Class {
        let type_parameters =
            class.type_parameters.iter().flat_map(|list| &list.params).map(|it| TypeParameter {
                name: it.name.name.as_str().into(),
                constraint: it.constraint.as_ref().map(|constraint| text_range(constraint.span())),
                default: it.default.as_ref().map(|default| text_range(default.span())),
            });
        let is_only_declared = self.is_ambient || class.declare;
        let constructor = class.body.body.iter().find_map(|element| match element {
            ClassElement::MethodDefinition(it)
                if it.kind.is_constructor() && (is_only_declared || it.value.body.is_some()) =>
            {
                Some(&it.value.params)
            }
            _ => None,
        });
        // Most of a library is classes whose instance members nobody reads.
        let marks = self.framework.class_marks;
        let is_mark =
            |it: &ClassElement| it.static_name().is_some_and(|name| marks.contains(&&*name));
        let needs_instance = !self.is_ambient || class.body.body.iter().rev().any(is_mark);
        let elements = class.body.body.iter().filter(|it| needs_instance || it.r#static());
        Class {
            name: name.name.as_str().into(),
            name_range: text_range(name.span),
            range: text_range(
                class.decorators.first().map_or(statement, |first| statement.merge(first.span)),
            ),
            body_start: class.body.span.start.into(),
            is_abstract: class.r#abstract,
            is_top_level: self.depth == 1,
            is_in_namespace: self.depth > 1 && kind == BlockKind::Module,
            decorators: self.decorators(&class.decorators),
            type_parameters: type_parameters.collect(),
            base: class.heritage.as_ref().map(|heritage| self.expression(&heritage.expression)),
            members: self.members(elements),
            constructor: constructor.map(|parameters| self.parameters(parameters)),
        }
    }

    fn decorators(&mut self, decorators: &[ast::Decorator]) -> Vec<Decorator> {
        let lower = |decorator: &ast::Decorator| {
            let (callee, arguments) = match &decorator.expression {
                ast::Expression::CallExpression(call) => {
                    (&call.callee, Some(self.arguments(&call.arguments)))
                }
                other => (other, None),
            };
            Decorator {
                range: text_range(decorator.span),
                callee: self.expression(callee),
                arguments,
            }
        };
        decorators.iter().map(lower).collect()
    }

    fn members<'e, 'a: 'e>(
        &mut self,
        elements: impl Iterator<Item = &'e ClassElement<'a>> + Clone,
    ) -> Vec<Member> {
        let mut members = Vec::with_capacity(elements.clone().count());
        members.extend(elements.filter_map(|element| self.member(element)));
        members
    }

    fn member(&mut self, element: &ClassElement) -> Option<Member> {
        if element.computed() {
            return None;
        }
        let key = element.property_key()?;
        let mut member = Member {
            name: member_name(key)?,
            name_range: text_range(key.span()),
            range: text_range(element.span()),
            kind: MemberKind::Property,
            is_static: element.r#static(),
            decorators: Vec::new(),
            access: access(key, element.accessibility()),
            is_readonly: false,
            value: None,
            annotation: None,
        };
        match element {
            ClassElement::MethodDefinition(method) if !method.kind.is_constructor() => {
                self.method(&mut member, method)
            }
            ClassElement::PropertyDefinition(it) => {
                member.is_readonly = it.readonly;
                self.field(
                    &mut member,
                    &it.decorators,
                    it.value.as_ref(),
                    it.type_annotation.as_deref(),
                );
            }
            ClassElement::AccessorProperty(it) => {
                self.field(
                    &mut member,
                    &it.decorators,
                    it.value.as_ref(),
                    it.type_annotation.as_deref(),
                );
            }
            _ => return None,
        }
        Some(member)
    }

    fn method(&mut self, member: &mut Member, method: &ast::MethodDefinition) {
        let is_method = method.kind == MethodDefinitionKind::Method;
        member.kind = if is_method { MemberKind::Method } else { MemberKind::Accessor };
        member.decorators = self.decorators(&method.decorators);
        if is_method && (member.is_static || (self.framework.reads_method)(&member.name)) {
            member.value = Some(at(
                method.span,
                ExpressionKind::Function(Box::new(self.function(&method.value))),
            ));
        }
    }

    fn field(
        &mut self,
        member: &mut Member,
        decorators: &[ast::Decorator],
        value: Option<&ast::Expression>,
        annotation: Option<&ast::TSTypeAnnotation>,
    ) {
        member.decorators = self.decorators(decorators);
        let is_read = |value: &&ast::Expression| {
            member.is_static || value.get_inner_expression().is_call_expression()
        };
        member.value = value.filter(is_read).map(|value| self.expression(value));
        if member.is_static {
            member.annotation = annotation.map(|it| Box::new(self.type_of(&it.type_annotation)));
        }
    }

    pub(crate) fn function(&mut self, function: &ast::Function) -> Function {
        Function {
            range: text_range(function.span),
            is_generic: function.type_parameters.is_some(),
            parameters: self.parameters(&function.params),
            return_type: function.return_type.as_ref().map(|it| self.type_of(&it.type_annotation)),
            body: function.body.as_ref().map_or(FunctionBody::Absent, |body| self.body(body)),
        }
    }

    pub(crate) fn arrow(&mut self, arrow: &ast::ArrowFunctionExpression) -> Function {
        Function {
            range: text_range(arrow.span),
            is_generic: arrow.type_parameters.is_some(),
            parameters: self.parameters(&arrow.params),
            return_type: None,
            body: match &arrow.body {
                ast::ArrowFunctionBody::FunctionBody(body) => self.body(body),
                value => FunctionBody::Returns(self.expression(value.to_expression())),
            },
        }
    }

    fn body(&mut self, body: &ast::FunctionBody) -> FunctionBody {
        if let [ast::Statement::ReturnStatement(only)] = &body.statements[..]
            && let Some(value) = &only.argument
        {
            return FunctionBody::Returns(self.expression(value));
        }
        FunctionBody::Complex
    }

    fn parameters(&mut self, parameters: &ast::FormalParameters) -> Vec<Parameter> {
        let mut lowered = Vec::with_capacity(parameters.parameters_count());
        for it in &parameters.items {
            let default = it.initializer.as_ref().map(|value| self.expression(value));
            lowered.push(Parameter {
                default,
                ..self.parameter(&it.pattern, &it.decorators, it.type_annotation.as_deref())
            });
        }
        if let Some(it) = &parameters.rest {
            lowered.push(Parameter {
                is_rest: true,
                ..self.parameter(&it.rest.argument, &it.decorators, it.type_annotation.as_deref())
            });
        }
        lowered
    }

    fn parameter(
        &mut self,
        pattern: &ast::BindingPattern,
        decorators: &[ast::Decorator],
        annotation: Option<&ast::TSTypeAnnotation>,
    ) -> Parameter {
        let annotation = annotation.map(|it| &it.type_annotation);
        Parameter {
            name_range: text_range(pattern.span()),
            is_rest: false,
            decorators: self.decorators(decorators),
            annotation: annotation.map(|whole| self.type_of(without_null(whole))),
            annotation_range: annotation.map(|whole| text_range(whole.span())),
            default: None,
        }
    }
}

fn member_name(key: &PropertyKey) -> Option<SmolStr> {
    match key {
        PropertyKey::StaticIdentifier(identifier) => Some(identifier.name.as_str().into()),
        PropertyKey::StringLiteral(literal) => Some(literal.value.as_str().into()),
        PropertyKey::PrivateIdentifier(identifier) => Some(format!("#{}", identifier.name).into()),
        _ => None,
    }
}

fn access(key: &PropertyKey, accessibility: Option<TSAccessibility>) -> Access {
    match accessibility {
        _ if key.is_private_identifier() => Access::Hidden,
        Some(TSAccessibility::Private) => Access::Private,
        Some(TSAccessibility::Protected) => Access::Protected,
        _ => Access::Public,
    }
}

fn without_null<'a, 'b>(annotation: &'a TSType<'b>) -> &'a TSType<'b> {
    let TSType::TSUnionType(union) = annotation else { return annotation };
    let mut others =
        union.types.iter().filter(|member| !matches!(member, TSType::TSNullKeyword(_)));
    match (others.next(), others.next()) {
        (Some(only), None) => only,
        _ => annotation,
    }
}
