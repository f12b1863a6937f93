//! The way in: text to arena, through the lexer, the tree and lowering.

use ngcast_diagnostics::{Diagnostics, MappedStr, SmolStr, TextRange, TextSize};
use rowan::GreenNode;

use crate::{
    Entry, Expr, ExprId, Exprs, Grammar, Key, Markers, Substitution,
    fault::{Fault, Reporter},
    lower::{Lowering, Stacks},
    parser::{self, Scratch},
    path,
    syntax::Mode,
};

/// Parses bindings into an arena. Keep one for many bindings: it reuses its buffers.
///
/// Every method gives a result whatever the text, with [`Expr::Empty`] where it reported an error.
#[derive(Debug, Default)]
pub struct BindingParser {
    grammar: Grammar,
    markers: Markers,
    scratch: Scratch,
    stacks: Stacks,
    strings: Vec<SmolStr>,
    substitutions: Vec<ExprId>,
}

impl BindingParser {
    /// A parser for one dialect.
    pub fn new(grammar: Grammar) -> Self {
        Self { grammar, ..Self::default() }
    }

    /// Uses other interpolation markers than `{{` and `}}`.
    #[must_use]
    pub fn with_markers(self, markers: Markers) -> Self {
        Self { markers, ..self }
    }

    /// The value of `[property]`: one expression, with pipes. A blank one is `Empty`, and no error.
    pub fn binding(
        &mut self,
        text: MappedStr<'_>,
        exprs: &mut Exprs,
        diagnostics: &mut Diagnostics,
    ) -> ExprId {
        self.binding_within(text, text.range().start(), exprs, diagnostics)
    }

    /// A binding inside something larger, such as a block's parameter, whose errors start at
    /// `report_from`.
    pub fn binding_within(
        &mut self,
        text: MappedStr<'_>,
        report_from: TextSize,
        exprs: &mut Exprs,
        diagnostics: &mut Diagnostics,
    ) -> ExprId {
        let mut reporter = Reporter { text, from: report_from, diagnostics };
        self.expression(Mode::Binding, exprs, &mut reporter)
            .unwrap_or_else(|| exprs.alloc(Expr::Empty, text.range()))
    }

    /// The value of `(event)`: statements, with writes. In Angular's grammar a blank one is an
    /// error.
    pub fn action(
        &mut self,
        text: MappedStr<'_>,
        exprs: &mut Exprs,
        diagnostics: &mut Diagnostics,
    ) -> ExprId {
        let mut reporter = Reporter { text, from: text.range().start(), diagnostics };
        self.expression(Mode::Action, exprs, &mut reporter).unwrap_or_else(|| {
            if self.grammar == Grammar::Angular {
                reporter.report(Fault::EmptyAction, text.text().len()..text.text().len());
            }
            exprs.alloc(Expr::Empty, text.range())
        })
    }

    /// A text or attribute value as an [`Expr::Interpolation`], or none if it is plain text.
    pub fn interpolation(
        &mut self,
        text: MappedStr<'_>,
        exprs: &mut Exprs,
        diagnostics: &mut Diagnostics,
    ) -> Option<ExprId> {
        let mut plain_start = 0;
        while let Some(found) =
            self.markers.next_substitution(text.text(), plain_start, self.grammar)
        {
            self.strings.push(text.text()[plain_start..found.outer.start].into());
            plain_start = found.outer.end;
            let found = self.end_run_ons(text, found, exprs, diagnostics);
            let inner = text.slice(found.inner.start, found.inner.end);
            let from = text.source_range(found.outer.start, found.outer.end).start();
            let id = self.expression(
                Mode::Binding,
                exprs,
                &mut Reporter { text: inner, from, diagnostics },
            );
            self.substitutions.push(id.unwrap_or_else(|| {
                let from = text.trim().range().start();
                Reporter { text, from, diagnostics }.report(Fault::EmptyInterpolation, found.outer);
                exprs.alloc(Expr::Empty, inner.range())
            }));
        }
        if self.substitutions.is_empty() {
            return None;
        }
        self.strings.push(text.text()[plain_start..].into());
        let (strings, expressions) =
            (self.strings.drain(..).collect(), self.substitutions.drain(..).collect());
        Some(exprs.alloc(Expr::Interpolation { strings, expressions }, text.range()))
    }

    /// Reads what follows the opening marker in `text`, which [`Self::interpolation`] found to be
    /// plain. Gives the expression, and the range from that marker to its end. Its faults are not
    /// reported: Angular shows `{{ user.` as text, and only an editor wants its meaning.
    pub fn unclosed_interpolation(
        &mut self,
        text: MappedStr<'_>,
        exprs: &mut Exprs,
    ) -> Option<(ExprId, TextRange)> {
        let open = self.markers.next_opening(text.text(), 0)?;
        let next = self.markers.next_opening(text.text(), open.end);
        let end = next.map_or(text.text().len(), |next| next.start);
        let expr = self.binding(text.slice(open.end, end), exprs, &mut Diagnostics::default());
        Some((expr, text.source_range(open.start, end)))
    }

    /// Angular reads `{{ user. {{ b }}` as one faulty expression. This makes `user.` a substitution
    /// of its own, with one error, and gives back `{{ b }}`.
    fn end_run_ons(
        &mut self,
        text: MappedStr<'_>,
        mut found: Substitution,
        exprs: &mut Exprs,
        diagnostics: &mut Diagnostics,
    ) -> Substitution {
        let until_close = &text.text()[..found.inner.end];
        if self.markers.next_opening(until_close, found.inner.start).is_none() {
            return found;
        }
        // It may stand in a string: `{{ '{{' }}`.
        let mut faults = Diagnostics::default();
        let inner = text.slice(found.inner.start, found.inner.end);
        self.binding(inner, &mut Exprs::default(), &mut faults);
        if !faults.has_errors() || faults.passed_limit() {
            return found;
        }
        while let Some(next) = self.markers.next_opening(until_close, found.inner.start) {
            let from = text.source_range(found.outer.start, next.start).start();
            let mut reporter = Reporter { text, from, diagnostics };
            reporter.report(Fault::UnclosedInterpolation, found.outer.start..next.start);
            let typed = text.slice(found.inner.start, next.start);
            let expr = self.binding(typed, exprs, &mut Diagnostics::default());
            self.substitutions.push(expr);
            self.strings.push(SmolStr::default());
            (found.outer.start, found.inner.start) = (next.start, next.end);
        }
        found
    }

    /// The value of `*key`, where `key` has the name and range without the star; or, with no key,
    /// of the classic `template` attribute.
    pub fn microsyntax(
        &mut self,
        key: Option<Key>,
        text: MappedStr<'_>,
        exprs: &mut Exprs,
        diagnostics: &mut Diagnostics,
    ) -> Vec<Entry> {
        let (mode, from) = match &key {
            Some(key) => (
                Mode::MicrosyntaxAfterKey,
                key.range.start().checked_sub(TextSize::of('*')).unwrap_or_default(),
            ),
            None => (Mode::Microsyntax, text.range().start()),
        };
        let reporter = &mut Reporter { text, from, diagnostics };
        let root = self.tree(mode, reporter);
        Lowering { exprs, stacks: &mut self.stacks, reporter }.entries(&root, key, self.grammar)
    }

    fn expression(
        &mut self,
        mode: Mode,
        exprs: &mut Exprs,
        reporter: &mut Reporter<'_>,
    ) -> Option<ExprId> {
        let tokens = self.scratch.lex(reporter.text.text(), mode, self.grammar);
        if let Some(path) = path::lower(tokens, reporter.text, exprs) {
            return Some(path);
        }
        let root = parser::parse(mode, self.grammar, &mut self.scratch, reporter);
        Lowering { exprs, stacks: &mut self.stacks, reporter }.expression(&root)
    }

    pub(crate) fn tree(&mut self, mode: Mode, reporter: &mut Reporter<'_>) -> GreenNode {
        self.scratch.lex(reporter.text.text(), mode, self.grammar);
        parser::parse(mode, self.grammar, &mut self.scratch, reporter)
    }
}
