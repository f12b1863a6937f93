//! The diagnostics that ask about a type. Each is a call that TypeScript rejects exactly when the
//! answer is bad.

use ngcast_binding_syntax::{Expr, ExprId, UnaryOp};
use ngcast_diagnostics::{Code, Diagnostic, TextRange};
use ngcast_proto_view::{EventBinding, EventKind, Meaning, VariableKind, ViewId};
use rustc_hash::FxHashMap;

use super::{Generator, variables::State, writer::Origin};
use crate::{input::Input, options::Warning, site::Site};

/// Reading one of these from a signal is legal, and is almost always a forgotten call.
const SIGNAL_MEMBERS: [&str; 6] = ["set", "update", "asReadonly", "name", "length", "prototype"];

/// A probe repeats its expression, so that probing every link of a very long chain would take
/// quadratic space.
const LONGEST_PROBED: u32 = 512;

/// The variables that are bound both ways where nothing is checked, with where, by the view that
/// declares them.
pub(super) type UncheckedTwoWay = FxHashMap<ViewId, Vec<(ExprId, Option<TextRange>)>>;

pub(super) fn unchecked_two_way(input: &Input<'_>) -> UncheckedTwoWay {
    let mut found = UncheckedTwoWay::default();
    for binder in input.template.binders.iter().filter(|binder| !input.is_checked(binder.view)) {
        for event in binder.event_bindings.iter().filter(|event| event.kind == EventKind::TwoWay) {
            if let Some((variable, node)) = input.variable(event.handler).zip(binder.element) {
                let targets = found.entry(input.template[variable].view).or_default();
                targets.push((event.handler, input.value_range(node, event.attribute)));
            }
        }
    }
    found
}

impl Generator<'_> {
    fn probe(&mut self, function: &str, expr: ExprId, failure: Diagnostic) {
        let origin = match self.template.is_broken_at(failure.range.start()) {
            true => Origin::Nowhere,
            false => Origin::Probe(self.probes.len() as u32),
        };
        self.probes.push(failure);
        self.from(origin, |g| g.put(function));
        self.ignored(|g| g.between("(", |g| g.callee(expr), ")"));
    }

    /// The `!` keeps TypeScript from asking whether the call is an assertion.
    fn probe_statement(&mut self, function: &str, expr: ExprId, failure: Diagnostic) {
        self.between("!", |g| g.probe(function, expr, failure), ";");
    }

    fn probe_uncalled(&mut self, warning: Warning, function: &str, expr: ExprId, range: TextRange) {
        let Some(failure) = self.input.options.warning(warning, range, String::new()) else {
            return;
        };
        let text = self.input.text(expr);
        let message = match warning {
            Warning::UncalledSignal => {
                format!("`{text}` is a signal, so this does not read its value")
            }
            _ => format!("`{text}` is a function, and this does not call it"),
        };
        self.probe_statement(
            function,
            expr,
            Diagnostic { message, ..failure }.with_hint(format!("write `{text}()`")),
        );
    }

    /// Where the name is, if the expression reads a member.
    fn member_name(&self, expr: ExprId) -> Option<TextRange> {
        match self.template[expr] {
            Expr::Name(_) if self.template.meaning(expr) == Meaning::Member => {
                Some(self.template.exprs.range(expr))
            }
            Expr::Member { name_range, .. } => Some(name_range),
            _ => None,
        }
    }

    pub(super) fn probe_interpolation(&mut self, expr: ExprId) {
        let Expr::Interpolation { expressions, .. } = &self.template[expr] else { return };
        for &part in expressions {
            self.probe_condition(part);
            if let Some(range) = self.member_name(part) {
                self.probe_uncalled(Warning::UncalledText, "ng$notFunction", part, range);
            }
        }
    }

    /// Probes a read, or the read after a `!`, for a signal.
    pub(super) fn probe_condition(&mut self, expr: ExprId) {
        let read = if let Expr::Unary { op: UnaryOp::Not, operand } = self.template[expr] {
            operand
        } else {
            expr
        };
        self.probe_signal(read);
        if let Expr::Member { receiver, name, safe: false, .. } = &self.template[read]
            && SIGNAL_MEMBERS.contains(&name.as_str())
        {
            self.probe_signal(*receiver);
        }
    }

    /// The same for a binding to the DOM, where the parts of a conditional count too.
    pub(super) fn probe_binding(&mut self, expr: ExprId) {
        match &self.template[expr] {
            whole @ (Expr::Conditional { .. } | Expr::Parenthesized(_) | Expr::NonNull(_))
                if self.input.options.capabilities.thorough_warnings() =>
            {
                whole.for_each_child(|part| self.probe_binding(part));
            }
            _ => self.probe_condition(expr),
        }
    }

    fn probe_signal(&mut self, read: ExprId) {
        let range = match (self.input.variable(read), &self.template[read]) {
            (Some(variable), _) => {
                let is_reference =
                    matches!(self.template[variable].kind, VariableKind::Reference { .. });
                (self.input.options.capabilities.warns_of_uncalled_variables() && !is_reference)
                    .then(|| self.template.exprs.range(read))
            }
            (None, Expr::Member { safe: true, .. }) => None,
            (None, _) => self.member_name(read),
        };
        if let Some(range) = range {
            self.probe_uncalled(Warning::UncalledSignal, "ng$notSignal", read, range);
        }
    }

    pub(super) fn probe_track(&mut self, track: ExprId, block: TextRange) {
        let function = if self.input.options.capabilities.tracks_signals_quietly() {
            "ng$notMethod"
        } else {
            "ng$notFunction"
        };
        if self.member_name(track).is_some() {
            self.probe_uncalled(Warning::UncalledTrack, function, track, block);
        }
    }

    pub(super) fn probe_listener(&mut self, site: &Site<'_>, event: &EventBinding) {
        if event.kind == EventKind::TwoWay {
            return self.probe_two_way_target(
                event.handler,
                self.input.value_range(site.node, event.attribute),
            );
        }
        if !self.input.options.capabilities.spares_uncalled_handlers() && self.input.host.is_none()
        {
            for result in self.input.handler_results(event) {
                if self.member_name(result).is_some() {
                    self.probe_uncalled(
                        Warning::UncalledHandler,
                        "ng$notFunction",
                        result,
                        event.range,
                    );
                }
            }
        }
    }

    /// The basic mode does not look into blocks, yet it knows the type of a variable that is
    /// declared outside them.
    pub(super) fn probe_unchecked_two_way_targets(&mut self, view: ViewId) {
        for (target, range) in self.unchecked_two_way.remove(&view).unwrap_or_default() {
            if self
                .input
                .variable(target)
                .is_some_and(|variable| self.variables[variable.index()] == State::Declared)
            {
                self.probe_two_way_target(target, range);
            }
        }
    }

    /// A variable cannot be assigned, so one that is bound both ways must hold a signal.
    fn probe_two_way_target(&mut self, target: ExprId, range: Option<TextRange>) {
        let Some((variable, range)) =
            self.input.variable(target).map(|it| &self.template[it]).zip(range)
        else {
            return;
        };
        if !matches!(variable.kind, VariableKind::Reference { .. }) {
            let message = format!(
                "`{}` is a template variable and not a signal, so it cannot be bound both ways",
                variable.name
            );
            let failure = Diagnostic::error(Code::Angular(8005), range, message)
                .with_hint("bind what it comes from");
            self.probe_statement("ng$signal", target, failure);
        }
    }

    /// Probes the operand before the `??` or `?.` of `whole`. It stands before a comma, so as to be
    /// narrowed alike.
    pub(super) fn probe_nullable(&mut self, operand: ExprId, whole: ExprId) {
        if let Some(failure) = self.needless_null_check(operand, whole) {
            self.before(|g| g.probe("ng$nullable", operand, failure), ",");
        }
    }

    /// Writes the receiver of the `?.` in `whole`, with its probe.
    pub(super) fn nullable_operand(&mut self, operand: ExprId, whole: ExprId) {
        self.put("(");
        self.probe_nullable(operand, whole);
        self.before(|g| g.callee(operand), ")");
    }

    fn needless_null_check(&self, operand: ExprId, whole: ExprId) -> Option<Diagnostic> {
        let (options, exprs) = (self.input.options, &self.template.exprs);
        let (warning, operator, range) = match exprs[whole] {
            Expr::Binary { .. } => (Warning::NeedlessNullish, "??", exprs.range(whole)),
            Expr::Member { name_range, .. } => (Warning::NeedlessSafeAccess, "?.", name_range),
            _ => (Warning::NeedlessSafeAccess, "?.", exprs.range(whole)),
        };
        let range = self
            .object_value
            .filter(|&(value, _)| value == whole)
            .map_or(range, |(_, entry)| entry);
        let failure = options.warning(warning, range, String::new())?;
        let is_spared = self.is_ignoring()
            || self.input.host.is_some()
            || (self.is_in_microsyntax && !options.capabilities.thorough_structural_checks())
            || self.input.variable(operand).is_some()
            || exprs[operand] == Expr::This
            || exprs.range(operand).len() > LONGEST_PROBED.into()
            || (!options.unchecked_indexed_access && self.may_be_missing(operand, warning));
        (!is_spared).then(|| {
            let message =
                format!("`{}` is never null or undefined, by its type", self.input.text(operand));
            Diagnostic { message, ..failure }
                .with_hint(format!("remove the `{operator}`, or correct the type"))
        })
    }

    /// Whether a value comes from an index, whose type does not say that there may be nothing
    /// there.
    fn may_be_missing(&self, mut expr: ExprId, warning: Warning) -> bool {
        let is_refined = self.input.options.capabilities.spares_indexed_reads();
        loop {
            expr = match self.template[expr] {
                Expr::Keyed { safe: false, .. } => {
                    return is_refined || warning == Warning::NeedlessSafeAccess;
                }
                Expr::Member { receiver: inner, safe: true, .. }
                | Expr::Keyed { receiver: inner, .. }
                | Expr::Call { callee: inner, safe: true, .. }
                | Expr::Parenthesized(inner)
                | Expr::NonNull(inner)
                    if is_refined =>
                {
                    inner
                }
                _ => return false,
            }
        }
    }
}
