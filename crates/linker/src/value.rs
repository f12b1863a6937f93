//! Reads the literals of a declaration. A value of the wrong shape is a diagnostic at that value.

use indexmap::IndexMap;
use ngcast_definitions::Js;
use ngcast_diagnostics::{Diagnostic, MappedText, TextRange, TextSize, range};
use ngcast_js_text::{check_nesting, string_literal};
use oxc_allocator::{Allocator, StringBuilder, Vec as ArenaVec};
use oxc_ast::ast::{
    ArrowFunctionBody, BindingPattern, Expression, FormalParameters, FunctionBody,
    ObjectPropertyKind, PropertyKey, Statement, UnaryOperator,
};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType, Span};
use rustc_hash::FxBuildHasher;

use crate::{
    codes::{MALFORMED, syntax_error},
    search::Call,
};

pub(crate) type Read<T> = Result<T, Diagnostic>;

/// The argument of one declaration, which is parsed on its own and without its unread parts.
pub(crate) struct Fragment<'a> {
    /// The whole file.
    pub(crate) source: &'a str,
    pub(crate) call: &'a Call,
    pub(crate) allocator: &'a Allocator,
}

impl<'a> Fragment<'a> {
    pub(crate) fn parse(&self) -> Read<Expression<'a>> {
        let Call { argument, unread, .. } = self.call;
        let mut text = &self.source[argument.clone()];
        if !unread.is_empty() {
            let starts = [argument.start].into_iter().chain(unread.iter().map(|gap| gap.end));
            let ends = unread.iter().map(|gap| gap.start).chain([argument.end]);
            let mut joined = StringBuilder::with_capacity_in(256, self.allocator);
            starts.zip(ends).for_each(|(start, end)| joined.push_str(&self.source[start..end]));
            text = joined.into_str();
        }
        check_nesting(text).map_err(|error| Diagnostic {
            range: range(argument.start, argument.start),
            ..error
        })?;
        let options = ParseOptions { enable_ident_hashes: false, ..ParseOptions::default() };
        Parser::new(self.allocator, text, SourceType::mjs())
            .with_options(options)
            .parse_expression()
            .map_err(|errors| {
                let error = syntax_error(&errors[0]);
                Diagnostic {
                    range: self
                        .range(Span::new(error.range.start().into(), error.range.end().into())),
                    ..error
                }
            })
    }

    #[inline]
    fn range(&self, span: Span) -> TextRange {
        let in_file = |parsed: u32| {
            let gaps = self.call.unread.iter();
            gaps.fold(self.call.argument.start + parsed as usize, |at, gap| {
                if gap.start < at { at + gap.len() } else { at }
            })
        };
        range(in_file(span.start), in_file(span.end))
    }

    #[inline]
    fn text(&self, span: Span) -> &'a str {
        &self.source[self.range(span)]
    }

    #[cold]
    fn expected(&self, span: Span, what: &str) -> Diagnostic {
        Diagnostic::error(
            MALFORMED,
            self.range(span),
            format!("this part of a partial declaration must be {what}"),
        )
    }
}

/// An expression in a declaration.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    node: &'a Expression<'a>,
    fragment: &'a Fragment<'a>,
}

/// An object literal in which every property is `name: value`.
#[derive(Clone, Copy)]
pub(crate) struct Object<'a> {
    value: Value<'a>,
    entries: &'a [Entry<'a>],
}

#[derive(Clone, Copy)]
struct Entry<'a> {
    key: &'a str,
    span: Span,
    node: &'a Expression<'a>,
}

impl<'a> Value<'a> {
    pub(crate) fn new(node: &'a Expression<'a>, fragment: &'a Fragment<'a>) -> Self {
        Self { node, fragment }
    }

    fn child(self, node: &'a Expression<'a>) -> Self {
        Self { node, ..self }
    }

    fn bare(self) -> &'a Expression<'a> {
        self.node.without_parentheses()
    }

    /// The text, as it is written.
    pub(crate) fn js(self) -> Js<'a> {
        self.fragment.text(self.node.span())
    }

    /// Where it is in the file, without any parentheses.
    pub(crate) fn range(self) -> TextRange {
        self.fragment.range(self.bare().span())
    }

    pub(crate) fn expected(self, what: &str) -> Diagnostic {
        self.fragment.expected(self.node.span(), what)
    }

    pub(crate) fn non_null(self) -> Option<Self> {
        (!matches!(self.bare(), Expression::NullLiteral(_))).then_some(self)
    }

    pub(crate) fn is_array(self) -> bool {
        matches!(self.bare(), Expression::ArrayExpression(_))
    }

    pub(crate) fn as_string(self) -> Option<&'a str> {
        match self.bare() {
            Expression::StringLiteral(literal) if !literal.lone_surrogates => {
                Some(literal.value.as_str())
            }
            Expression::TemplateLiteral(literal) => match literal.quasis.as_slice() {
                [text] if !text.lone_surrogates => Some(text.value.cooked?.as_str()),
                _ => None,
            },
            _ => None,
        }
    }

    pub(crate) fn string(self) -> Read<&'a str> {
        self.as_string().ok_or_else(|| self.expected("a string literal of valid Unicode"))
    }

    /// A string with the way back into the file.
    pub(crate) fn mapped_string(self) -> Read<MappedText> {
        self.string()?;
        let raw = self.fragment.text(self.bare().span());
        string_literal(raw, self.range().start())
            .ok_or_else(|| self.expected("a string literal without octal escapes"))
    }

    /// `true`, `false`, or a minifier's `!0` and `!1`.
    pub(crate) fn boolean(self) -> Read<bool> {
        match self.bare() {
            Expression::BooleanLiteral(literal) => Ok(literal.value),
            Expression::UnaryExpression(not)
                if not.operator == UnaryOperator::LogicalNot
                    && let Expression::NumericLiteral(number) = &not.argument =>
            {
                Ok(number.value == 0.0)
            }
            _ => Err(self.expected("`true` or `false`")),
        }
    }

    /// The `B` of `B` or `a.B`.
    pub(crate) fn name(self) -> Read<&'a str> {
        match self.bare() {
            Expression::Identifier(identifier) => Ok(identifier.name.as_str()),
            Expression::StaticMemberExpression(member) => Ok(member.property.name.as_str()),
            _ => Err(self.expected("a name")),
        }
    }

    /// Reads each element of an array literal.
    pub(crate) fn list<T>(self, mut read: impl FnMut(Self) -> Read<T>) -> Read<Vec<T>> {
        let Expression::ArrayExpression(array) = self.bare() else {
            return Err(self.expected("an array literal"));
        };
        let mut items = Vec::with_capacity(array.elements.len());
        for element in &array.elements {
            let node = element
                .as_expression()
                .ok_or_else(|| self.fragment.expected(element.span(), "one element"))?;
            items.push(read(self.child(node))?);
        }
        Ok(items)
    }

    pub(crate) fn object(self) -> Read<Object<'a>> {
        let Expression::ObjectExpression(object) = self.bare() else {
            return Err(self.expected("an object literal"));
        };
        let mut entries =
            ArenaVec::with_capacity_in(object.properties.len(), &self.fragment.allocator);
        for property in &object.properties {
            entries.push(
                entry(property).ok_or_else(|| {
                    self.fragment.expected(property.span(), "a plain `name: value`")
                })?,
            );
        }
        Ok(Object { value: self, entries: entries.into_arena_slice() })
    }

    /// The parameters and the result of a function that does nothing but return.
    fn as_function(self) -> Option<(&'a FormalParameters<'a>, Self)> {
        let (parameters, result) = match self.bare() {
            Expression::FunctionExpression(function) => {
                (&function.params, only_return(function.body.as_ref()?)?)
            }
            Expression::ArrowFunctionExpression(arrow) => match &arrow.body {
                ArrowFunctionBody::FunctionBody(body) => (&arrow.params, only_return(body)?),
                expression => (&arrow.params, expression.as_expression()?),
            },
            _ => return None,
        };
        Some((parameters, self.child(result)))
    }

    /// What a function returns.
    pub(crate) fn result(self) -> Read<Self> {
        Ok(self
            .as_function()
            .ok_or_else(|| self.expected("a function that only returns a value"))?
            .1)
    }

    pub(crate) fn parameter_names(self) -> Read<Vec<&'a str>> {
        let parameters =
            self.as_function().into_iter().flat_map(|(parameters, _)| &parameters.items);
        let names = parameters.map(|parameter| match &parameter.pattern {
            BindingPattern::BindingIdentifier(identifier) => Ok(identifier.name.as_str()),
            _ => Err(self.fragment.expected(parameter.span, "a name")),
        });
        names.collect()
    }

    /// The text without any `forwardRef(() => ...)` around it, and whether there was one.
    pub(crate) fn reference(self) -> Read<(Js<'a>, bool)> {
        if let Expression::CallExpression(call) = self.bare()
            && self.child(&call.callee).name().is_ok_and(|name| name == "forwardRef")
            && let [argument] = call.arguments.as_slice()
            && let Some(function) = argument.as_expression()
        {
            return Ok((self.child(function).result()?.js(), true));
        }
        Ok((self.js(), false))
    }

    /// The same for a place where only a class can stand. A call there would be a `forwardRef`
    /// under another name.
    pub(crate) fn class_reference(self) -> Read<(Js<'a>, bool)> {
        match self.reference()? {
            (_, false) if matches!(self.bare(), Expression::CallExpression(_)) => {
                Err(self.expected("a reference or `forwardRef(() => reference)`"))
            }
            reference => Ok(reference),
        }
    }
}

fn only_return<'a>(body: &'a FunctionBody<'a>) -> Option<&'a Expression<'a>> {
    match body.statements.as_slice() {
        [Statement::ReturnStatement(statement)] => statement.argument.as_ref(),
        _ => None,
    }
}

#[inline]
fn entry<'a>(property: &'a ObjectPropertyKind<'a>) -> Option<Entry<'a>> {
    let ObjectPropertyKind::ObjectProperty(property) = property else { return None };
    let key = match &property.key {
        _ if property.method || property.kind.is_accessor() => return None,
        PropertyKey::StaticIdentifier(identifier) => identifier.name.as_str(),
        PropertyKey::StringLiteral(literal) => literal.value.as_str(),
        PropertyKey::NumericLiteral(number) => number.raw?.as_str(),
        _ => return None,
    };
    Some(Entry { key, span: property.span, node: &property.value })
}

impl<'a> Object<'a> {
    fn distinct_entries(self) -> impl Iterator<Item = &'a Entry<'a>> {
        as_properties(self.entries.iter().map(|entry| (entry.key, entry))).into_values()
    }

    /// The entries, each with its key's place in the file.
    pub(crate) fn mapped_entries(self) -> impl Iterator<Item = (MappedText, Value<'a>)> {
        self.distinct_entries().map(move |&Entry { key, span, node }| {
            let value = self.value.child(node);
            let is_quoted = value.fragment.text(span).starts_with(['"', '\'']);
            (
                MappedText::verbatim(
                    key,
                    value.fragment.range(span).start() + TextSize::new(is_quoted.into()),
                ),
                value,
            )
        })
    }

    #[inline]
    pub(crate) fn get(self, name: &str) -> Option<Value<'a>> {
        let entry = self.entries.iter().rfind(|entry| entry.key == name)?;
        Some(self.value.child(entry.node))
    }

    #[inline]
    pub(crate) fn require(self, name: &str) -> Read<Value<'a>> {
        self.get(name).ok_or_else(|| self.lacks(name))
    }

    #[cold]
    fn lacks(self, name: &str) -> Diagnostic {
        self.value.expected(&format!("an object with `{name}`"))
    }

    pub(crate) fn js(self, name: &str) -> Option<Js<'a>> {
        self.get(name).map(Value::js)
    }

    pub(crate) fn string(self, name: &str) -> Read<&'a str> {
        self.require(name)?.string()
    }

    #[inline]
    pub(crate) fn flag(self, name: &str, default: bool) -> Read<bool> {
        self.get(name).map_or(Ok(default), Value::boolean)
    }

    /// Reads a property, if it is there.
    pub(crate) fn optional<T>(
        self,
        name: &str,
        read: impl FnOnce(Value<'a>) -> Read<T>,
    ) -> Read<Option<T>> {
        self.get(name).map(read).transpose()
    }

    /// Reads each element of an array property; there are none if it is missing.
    pub(crate) fn list<T>(
        self,
        name: &str,
        read: impl FnMut(Value<'a>) -> Read<T>,
    ) -> Read<Vec<T>> {
        self.get(name).map_or(Ok(Vec::new()), |array| array.list(read))
    }

    /// Reads each entry of an object property; there are none if it is missing.
    pub(crate) fn map<T>(
        self,
        name: &str,
        mut read: impl FnMut(&'a str, Value<'a>) -> Read<T>,
    ) -> Read<Vec<T>> {
        let Some(object) = self.optional(name, Value::object)? else { return Ok(Vec::new()) };
        let mut items = Vec::with_capacity(object.entries.len());
        for entry in object.distinct_entries() {
            items.push(read(entry.key, self.value.child(entry.node))?);
        }
        Ok(items)
    }
}

/// Entries as a JavaScript object holds them. Array indices come first and rise; a repeated key has
/// the place of its first entry and the value of its last.
pub(crate) fn as_properties<'a, T>(
    entries: impl Iterator<Item = (&'a str, T)>,
) -> IndexMap<&'a str, T, FxBuildHasher> {
    let rank = |key: &str| {
        let is_canonical = key == "0" || key.starts_with(|first| matches!(first, '1'..='9'));
        key.parse().ok().filter(|_| is_canonical).unwrap_or(u32::MAX)
    };
    let mut properties: IndexMap<_, _, _> = entries.collect();
    if !properties.keys().is_sorted_by_key(|key| rank(key)) {
        properties.sort_by_key(|key, _| rank(key));
    }
    properties
}
