//! Lowers oxc's expressions and types.

use ngcast_diagnostics::SmolStr;
use oxc_ast::ast::{self, Expression as Js, TSType};
use oxc_span::{GetSpan, Span};

use crate::{
    Expression, ExpressionKind as Kind, Operator, Property, RequestKind, TypeName,
    lower_module::Lowering, text_range,
};

impl Lowering {
    pub(crate) fn expression(&mut self, expression: &Js) -> Expression {
        let kind = match expression {
            Js::NullLiteral(_) => Kind::Null,
            Js::BooleanLiteral(literal) => Kind::Boolean(literal.value),
            Js::NumericLiteral(literal) => Kind::Number(literal.value),
            Js::StringLiteral(literal) => Kind::String(literal.value.as_str().into()),
            Js::TemplateLiteral(template) => self.template(template),
            Js::Identifier(identifier) => Kind::Name(identifier.name.as_str().into()),
            Js::ArrayExpression(array) => {
                Kind::Array(array.elements.iter().map(|item| self.element(item)).collect())
            }
            Js::ObjectExpression(object) => {
                Kind::Object(object.properties.iter().map(|item| self.property(item)).collect())
            }
            Js::StaticMemberExpression(access) => {
                Kind::Member(self.boxed(&access.object), access.property.name.as_str().into())
            }
            Js::ComputedMemberExpression(access) => {
                Kind::Index(self.all([&access.object, &access.expression]))
            }
            Js::CallExpression(call) => self.call(call),
            Js::NewExpression(new) if new.type_arguments.is_none() => {
                Kind::New(self.boxed(&new.callee), self.arguments(&new.arguments))
            }
            Js::ConditionalExpression(it) => {
                Kind::Conditional(self.all([&it.test, &it.consequent, &it.alternate]))
            }
            Js::UnaryExpression(unary) => Kind::Unary(unary.operator, self.boxed(&unary.argument)),
            Js::BinaryExpression(it) => {
                Kind::Binary(Operator::Binary(it.operator), self.all([&it.left, &it.right]))
            }
            Js::LogicalExpression(it) => {
                Kind::Binary(Operator::Logical(it.operator), self.all([&it.left, &it.right]))
            }
            Js::ParenthesizedExpression(inner) => {
                Kind::Parenthesized(self.boxed(&inner.expression))
            }
            Js::TSAsExpression(inner) => Kind::Asserted(self.boxed(&inner.expression)),
            Js::TSNonNullExpression(inner) => Kind::Asserted(self.boxed(&inner.expression)),
            Js::TSInstantiationExpression(inner) => Kind::Asserted(self.boxed(&inner.expression)),
            Js::ChainExpression(chain) => self.chain(&chain.expression),
            Js::FunctionExpression(function) => Kind::Function(Box::new(self.function(function))),
            Js::ArrowFunctionExpression(arrow) => Kind::Function(Box::new(self.arrow(arrow))),
            _ => Kind::Other,
        };
        at(expression.span(), kind)
    }

    fn boxed(&mut self, expression: &Js) -> Box<Expression> {
        Box::new(self.expression(expression))
    }

    fn all<const N: usize>(&mut self, expressions: [&Js; N]) -> Box<[Expression; N]> {
        Box::new(expressions.map(|expression| self.expression(expression)))
    }

    fn call(&mut self, call: &ast::CallExpression) -> Kind {
        let plain = Kind::Call(self.boxed(&call.callee), self.arguments(&call.arguments));
        // The wrapper tells the printer that the text is not JavaScript as it stands.
        if call.type_arguments.is_some() {
            Kind::Asserted(Box::new(at(call.span, plain)))
        } else {
            plain
        }
    }

    fn chain(&mut self, element: &ast::ChainElement) -> Kind {
        match element {
            ast::ChainElement::CallExpression(call) => self.call(call),
            ast::ChainElement::StaticMemberExpression(access) => {
                Kind::Member(self.boxed(&access.object), access.property.name.as_str().into())
            }
            ast::ChainElement::ComputedMemberExpression(access) => {
                Kind::Index(self.all([&access.object, &access.expression]))
            }
            _ => Kind::Other,
        }
    }

    fn template(&mut self, template: &ast::TemplateLiteral) -> Kind {
        let text = |quasi: &ast::TemplateElement| {
            SmolStr::new(quasi.value.cooked.as_ref().map_or("", |text| text.as_str()))
        };
        match &template.quasis[..] {
            [only] => Kind::String(text(only)),
            quasis => Kind::Template(
                quasis.iter().map(text).collect(),
                template.expressions.iter().map(|part| self.expression(part)).collect(),
            ),
        }
    }

    fn element(&mut self, element: &ast::ArrayExpressionElement) -> Expression {
        match element {
            ast::ArrayExpressionElement::SpreadElement(spread) => {
                at(spread.span, Kind::Spread(self.boxed(&spread.argument)))
            }
            ast::ArrayExpressionElement::Elision(hole) => at(hole.span, Kind::Other),
            _ => self.expression(element.to_expression()),
        }
    }

    pub(crate) fn arguments(&mut self, arguments: &[ast::Argument]) -> Box<[Expression]> {
        let lower = |argument: &ast::Argument| match argument {
            ast::Argument::SpreadElement(spread) => {
                at(spread.span, Kind::Spread(self.boxed(&spread.argument)))
            }
            _ => self.expression(argument.to_expression()),
        };
        arguments.iter().map(lower).collect()
    }

    fn property(&mut self, property: &ast::ObjectPropertyKind) -> Property {
        match property {
            ast::ObjectPropertyKind::SpreadProperty(spread) => {
                Property::Spread(self.expression(&spread.argument))
            }
            ast::ObjectPropertyKind::ObjectProperty(it)
                if it.method || it.kind != ast::PropertyKind::Init =>
            {
                Property::Method
            }
            ast::ObjectPropertyKind::ObjectProperty(it) => Property::Pair {
                key: self.key(&it.key, it.computed),
                value: self.expression(&it.value),
            },
        }
    }

    fn key(&mut self, key: &ast::PropertyKey, computed: bool) -> Expression {
        match key.as_expression() {
            Some(inner) if computed => at(key.span(), Kind::Parenthesized(self.boxed(inner))),
            _ => at(
                key.span(),
                key.static_name().map_or(Kind::Other, |name| Kind::String(name.into())),
            ),
        }
    }

    pub(crate) fn type_of(&mut self, annotation: &TSType) -> Expression {
        let kind = match annotation {
            TSType::TSNullKeyword(_) => Kind::Null,
            TSType::TSLiteralType(literal) => self.literal_type(&literal.literal),
            TSType::TSTupleType(tuple) => Kind::Array(
                tuple.element_types.iter().map(|item| self.tuple_element(item)).collect(),
            ),
            TSType::TSTypeLiteral(object) => {
                Kind::Object(object.members.iter().map(|item| self.signature(item)).collect())
            }
            TSType::TSParenthesizedType(inner) => return self.type_of(&inner.type_annotation),
            TSType::TSTypeOperatorType(it)
                if it.operator == ast::TSTypeOperatorOperator::Readonly =>
            {
                return self.type_of(&it.type_annotation);
            }
            TSType::TSIntersectionType(all) => {
                Kind::Intersection(all.types.iter().map(|item| self.type_of(item)).collect())
            }
            TSType::TSUnionType(any) if !self.is_ambient => {
                Kind::Compound(any.types.iter().map(|item| self.type_of(item)).collect())
            }
            TSType::TSArrayType(array) if !self.is_ambient => {
                Kind::Compound(Box::new([self.type_of(&array.element_type)]))
            }
            TSType::TSTypeQuery(query) => Kind::TypeOf(Box::new(match &query.expr_name {
                ast::TSTypeQueryExprName::TSImportType(import) => self.imported_name(import),
                name => local_name(name.to_ts_type_name()),
            })),
            TSType::TSTypeReference(it) => Kind::Type(
                Box::new(local_name(&it.type_name)),
                self.type_arguments(it.type_arguments.as_deref()),
            ),
            TSType::TSImportType(it) => Kind::Type(
                Box::new(self.imported_name(it)),
                self.type_arguments(it.type_arguments.as_deref()),
            ),
            _ => Kind::Other,
        };
        at(annotation.span(), kind)
    }

    fn literal_type(&mut self, literal: &ast::TSLiteral) -> Kind {
        match literal {
            ast::TSLiteral::BooleanLiteral(literal) => Kind::Boolean(literal.value),
            ast::TSLiteral::NumericLiteral(literal) => Kind::Number(literal.value),
            ast::TSLiteral::StringLiteral(literal) => Kind::String(literal.value.as_str().into()),
            ast::TSLiteral::TemplateLiteral(template) => self.template(template),
            ast::TSLiteral::UnaryExpression(unary) => {
                Kind::Unary(unary.operator, self.boxed(&unary.argument))
            }
            ast::TSLiteral::BigIntLiteral(_) => Kind::Other,
        }
    }

    fn tuple_element(&mut self, element: &ast::TSTupleElement) -> Expression {
        match element.as_ts_type() {
            Some(TSType::TSNamedTupleMember(named)) => self.tuple_element(&named.element_type),
            Some(plain) => self.type_of(plain),
            None => at(element.span(), Kind::Other),
        }
    }

    fn signature(&mut self, signature: &ast::TSSignature) -> Property {
        if let ast::TSSignature::TSPropertySignature(property) = signature
            && let Some(annotation) = &property.type_annotation
        {
            let key = self.key(&property.key, property.computed);
            return Property::Pair { key, value: self.type_of(&annotation.type_annotation) };
        }
        Property::Method
    }

    fn type_arguments(
        &mut self,
        arguments: Option<&ast::TSTypeParameterInstantiation>,
    ) -> Box<[Expression]> {
        arguments
            .iter()
            .flat_map(|list| &list.params)
            .map(|argument| self.type_of(argument))
            .collect()
    }

    fn imported_name(&mut self, import: &ast::TSImportType) -> TypeName {
        let mut path = Vec::new();
        let mut rest = import.qualifier.as_ref();
        while let Some(qualifier) = rest {
            let (name, left) = match qualifier {
                ast::TSImportTypeQualifier::Identifier(name) => (&**name, None),
                ast::TSImportTypeQualifier::QualifiedName(dotted) => {
                    (&dotted.right, Some(&dotted.left))
                }
            };
            path.insert(0, name.name.as_str().into());
            rest = left;
        }
        TypeName { request: Some(self.request(&import.source, RequestKind::Dynamic)), path }
    }
}

pub(crate) fn local_name(name: &ast::TSTypeName) -> TypeName {
    match name {
        ast::TSTypeName::IdentifierReference(it) => {
            TypeName { request: None, path: vec![it.name.as_str().into()] }
        }
        ast::TSTypeName::ThisExpression(_) => TypeName { request: None, path: vec!["this".into()] },
        ast::TSTypeName::QualifiedName(dotted) => {
            let mut name = local_name(&dotted.left);
            name.path.push(dotted.right.name.as_str().into());
            name
        }
    }
}

pub(crate) fn at(span: Span, kind: Kind) -> Expression {
    Expression { range: text_range(span), kind }
}
