//! View and content queries: signal members, decorated members, and those that the class decorator
//! lists.

use ngcast_diagnostics::{Diagnostic, SmolStr, TextRange};
use ngcast_ts_program::{
    evaluate::Value,
    syntax::{Decorator, Expression, ExpressionKind, Member, MemberKind},
};

use super::{
    ClassBuilder, Fields, Predicate, Query, QueryKind,
    bindings::{SignalMember, Signals, decorated_signal, refuse_static},
    reading::{self, Read},
};
use crate::{AngularNames, codes};

impl QueryKind {
    /// The kind that a decorator or a function of this name declares.
    fn named(name: &str) -> Option<Self> {
        match name {
            "ViewChild" | "viewChild" => Some(Self::ViewChild),
            "ViewChildren" | "viewChildren" => Some(Self::ViewChildren),
            "ContentChild" | "contentChild" => Some(Self::ContentChild),
            "ContentChildren" | "contentChildren" => Some(Self::ContentChildren),
            _ => None,
        }
    }
}

impl<'p> ClassBuilder<'p> {
    pub(super) fn queries(
        &self,
        fields: &'p Expression,
        signals: &Signals<'p>,
    ) -> Read<Vec<Query>> {
        let mut queries = Vec::new();
        for (member, signal) in self.members().iter().zip(signals) {
            let signal =
                signal.and_then(|signal| Some((signal, QueryKind::named(signal.function.name)?)));
            let (query, at) = match (self.query_decorator(member)?, signal) {
                (Some((decorator, _)), Some((signal, _))) => {
                    return Err(decorated_signal(decorator, signal));
                }
                (Some((decorator, kind)), None) => (
                    self.query(&member.name, kind, decorator.arguments(), member.range)?,
                    decorator.range,
                ),
                (None, Some((signal, kind))) => (self.signal_query(signal, kind)?, signal.call),
                (None, None) => continue,
            };
            refuse_static(member, at, "a query")?;
            queries.push(query);
        }
        queries.sort_by_key(|query| (!query.is_signal).then_some(query.kind));
        if let Some(field) = fields.get("queries") {
            self.listed_queries(field, &mut queries)?;
        }
        Ok(queries)
    }

    fn query_decorator(&self, member: &'p Member) -> Read<Option<(&'p Decorator, QueryKind)>> {
        let kind = |decorator: &'p Decorator| {
            Some((decorator, QueryKind::named(self.module().core_name(&decorator.callee)?)?))
        };
        let mut found = member.decorators.iter().filter_map(kind);
        let Some(first) = found.next() else { return Ok(None) };
        if found.next().is_some() || self.find(&member.decorators, "Input").is_some() {
            return Err(Diagnostic::error(
                codes::DECORATOR_COLLISION,
                member.range,
                "a query cannot also be an input or another query",
            ));
        }
        if member.kind == MemberKind::Method {
            return Err(Diagnostic::error(
                codes::UNEXPECTED_DECORATOR,
                member.range,
                "a method cannot be a query",
            ));
        }
        Ok(Some(first))
    }

    fn listed_queries(&self, field: &'p Expression, queries: &mut Vec<Query>) -> Read<()> {
        let wrong = || {
            Diagnostic::error(
                codes::WRONG_VALUE,
                field.range,
                "`queries` must be an object literal of `new ViewChild(...)` and the like",
            )
        };
        if !field.is_object() {
            return Err(wrong());
        }
        for (property, _, value) in field.properties() {
            let value = value.unwrapped();
            let ExpressionKind::New(callee, arguments) = &value.kind else { return Err(wrong()) };
            let kind =
                self.module().core_name(callee).and_then(QueryKind::named).ok_or_else(wrong)?;
            if queries.iter().any(|query| query.is_signal && query.property == *property) {
                let message = format!(
                    "`{property}` declares itself as a query, so the class decorator must not list it"
                );
                return Err(Diagnostic::error(codes::SIGNAL_ALSO_LISTED, value.range, message));
            }
            queries.push(self.query(property, kind, arguments, value.range)?);
        }
        Ok(())
    }

    fn query(
        &self,
        property: &SmolStr,
        kind: QueryKind,
        arguments: &'p [Expression],
        at: TextRange,
    ) -> Read<Query> {
        let ([locator] | [locator, _]) = arguments else {
            let at = arguments.first().map_or(at, |first| first.range);
            return Err(Diagnostic::error(
                codes::WRONG_ARITY,
                at,
                "a query takes what to look for, and perhaps options",
            ));
        };
        let (written, locator) = (locator, self.module().forwarded(locator).unwrap_or(locator));
        let predicate = match self.evaluator.value(locator) {
            Value::Reference(_) | Value::Dynamic(..) => {
                Predicate::Token(self.evaluator.forwarded(written))
            }
            Value::String(name) => Predicate::References(vec![name]),
            names => Predicate::References(reading::strings(
                locator.range,
                &names,
                "what a query looks for, unless it is a token,",
            )?),
        };
        let options = arguments.get(1).map(reading::object_literal).transpose()?;
        let flag =
            |name| options.map_or(Ok(None), |options| self.evaluator.boolean_field(options, name));
        Ok(Query {
            property: property.clone(),
            kind,
            predicate,
            read: options
                .and_then(|options| options.get("read"))
                .map(|token| self.evaluator.snippet(token)),
            descendants: flag("descendants")?.unwrap_or(kind != QueryKind::ContentChildren),
            is_static: flag("static")
                .map_err(|fault| Diagnostic { range: locator.range, ..fault })?
                .unwrap_or(false),
            distinct_changes_only: flag("emitDistinctChangesOnly")?.unwrap_or(true),
            is_signal: false,
        })
    }

    /// Nothing in a signal query is evaluated: it is taken as written.
    fn signal_query(&self, signal: SignalMember<'p>, kind: QueryKind) -> Read<Query> {
        let no_locator = || {
            Diagnostic::error(
                codes::WRONG_VALUE,
                signal.call,
                "a query needs something to look for",
            )
        };
        let locator = signal.arguments.first().ok_or_else(no_locator)?;
        let (written, locator) = (locator, self.module().forwarded(locator).unwrap_or(locator));
        let option = |name| signal.arguments.get(1).and_then(|options| options.get(name));
        let read = option("read").map(Expression::unwrapped);
        if let Some(token) = read.filter(|token| {
            !matches!(token.kind, ExpressionKind::Name(_) | ExpressionKind::Member(..))
        }) {
            return Err(Diagnostic::error(
                codes::VALUE_NOT_LITERAL,
                token.range,
                "`read` must name a class or a token",
            ));
        }
        let literal = |flag: &Expression| {
            flag.as_boolean().ok_or_else(|| {
                Diagnostic::error(
                    codes::WRONG_VALUE,
                    flag.range,
                    "`descendants` must be `true` or `false`",
                )
            })
        };
        Ok(Query {
            property: signal.member.name.clone(),
            kind,
            predicate: match locator.as_string() {
                Some(name) => Predicate::References(vec![name.clone()]),
                None => Predicate::Token(self.evaluator.forwarded(written)),
            },
            read: read.map(|token| self.evaluator.snippet(token)),
            descendants: option("descendants")
                .map(literal)
                .transpose()?
                .unwrap_or(kind != QueryKind::ContentChildren),
            is_static: false,
            distinct_changes_only: true,
            is_signal: true,
        })
    }
}
