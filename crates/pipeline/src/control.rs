//! What a step can reach beyond its element.

use ngcast_binding_syntax::{BindingParser, Entry, Expr, ExprId, Exprs, Key};
use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::{
    Code, Diagnostic, Diagnostics, MappedStr, TextRange, limits::MAX_DIAGNOSTICS,
};
use ngcast_dom::Dom;
use ngcast_proto_view::{ContentSelector, Dialect, Template};

use crate::CompileElement;

/// Lets a step add elements, parse expressions, report faults and build the model.
#[derive(Debug)]
pub struct CompileControl<'d> {
    /// The DOM, which no step changes.
    pub dom: &'d Dom,
    /// The model so far. It is given the DOM when the walk is over.
    pub template: Template,
    /// The version of Angular that is compiled for.
    pub capabilities: Capabilities,
    /// The parser of this dialect's expressions.
    pub parser: BindingParser,
    /// The faults so far.
    pub diagnostics: Diagnostics,
    /// The unclosed interpolations of the current element, until its view is known.
    pub new_unclosed: Vec<(ExprId, TextRange)>,
    pub(crate) new_parents: Vec<CompileElement<'d>>,
    pub(crate) new_children: Vec<CompileElement<'d>>,
}

impl<'d> CompileControl<'d> {
    /// Puts `parent` between the current element and its parent. As soon as the current step
    /// returns, the steps after it run on `parent`; then the current element resumes.
    pub fn add_parent(&mut self, parent: CompileElement<'d>) {
        self.new_parents.push(parent);
    }

    /// Adds a child, on which all steps run after they have run on the current element's own
    /// children.
    pub fn add_child(&mut self, child: CompileElement<'d>) {
        self.new_children.push(child);
    }

    /// The language that is compiled.
    #[inline]
    pub fn dialect(&self) -> &Dialect {
        &self.template.dialect
    }

    /// Parses an expression into the model.
    #[inline]
    pub fn parse_binding(&mut self, text: MappedStr<'_>) -> ExprId {
        self.parse(|parser, exprs, diagnostics| parser.binding(text, exprs, diagnostics))
    }

    /// Parses the expression in a block's parameter. A fault in it is reported from the start of
    /// that `parameter`.
    pub fn parse_parameter(&mut self, text: MappedStr<'_>, parameter: TextRange) -> ExprId {
        self.parse(|parser, exprs, diagnostics| {
            parser.binding_within(text, parameter.start(), exprs, diagnostics)
        })
    }

    /// Parses the statements of a listener into the model.
    #[inline]
    pub fn parse_action(&mut self, text: MappedStr<'_>) -> ExprId {
        self.parse(|parser, exprs, diagnostics| parser.action(text, exprs, diagnostics))
    }

    /// Parses the value of `*key` into the model, or with no key that of the classic `template`.
    pub fn parse_microsyntax(&mut self, key: Option<Key>, text: MappedStr<'_>) -> Vec<Entry> {
        self.parse(|parser, exprs, diagnostics| parser.microsyntax(key, text, exprs, diagnostics))
    }

    /// Parses a text into the model, if it has `{{...}}`.
    #[inline]
    pub fn parse_interpolation(&mut self, text: MappedStr<'_>) -> Option<ExprId> {
        let parsed =
            self.parse(|parser, exprs, diagnostics| parser.interpolation(text, exprs, diagnostics));
        let length = text.text().len();
        let plain_end = match parsed.map(|id| &self.template[id]) {
            Some(Expr::Interpolation { strings, .. }) => strings.last().map_or(0, |it| it.len()),
            _ => length,
        };
        if plain_end > 0 && self.dialect().modern_markup {
            self.find_unclosed_interpolation(text.slice(length - plain_end, length));
        }
        parsed
    }

    #[inline]
    fn find_unclosed_interpolation(&mut self, plain: MappedStr<'_>) {
        if self.template.unclosed.len() + self.new_unclosed.len() < MAX_DIAGNOSTICS
            && let Some((expr, range)) =
                self.parser.unclosed_interpolation(plain, &mut self.template.exprs)
        {
            self.new_unclosed.push((expr, range));
            let message = "this interpolation is never closed, so it is shown as text";
            let warning = Diagnostic::warning(Code::UNCLOSED_INTERPOLATION, range, message);
            self.report(
                warning.with_hint("end it with `}}`, or write `{{ '{{' }}` to show braces"),
            );
        }
    }

    /// Runs the parser, and marks as broken what it finds fault with.
    #[inline]
    fn parse<T>(
        &mut self,
        run: impl FnOnce(&mut BindingParser, &mut Exprs, &mut Diagnostics) -> T,
    ) -> T {
        let earlier = self.diagnostics.len();
        let parsed = run(&mut self.parser, &mut self.template.exprs, &mut self.diagnostics);
        self.template.broken.extend(self.diagnostics[earlier..].iter().map(|fault| fault.range));
        parsed
    }

    /// Parses the selector in the `select` or `ngProjectAs` at `range`. A wrong one counts as `*`.
    pub fn parse_content_selector(&mut self, text: &str, range: TextRange) -> ContentSelector {
        ContentSelector::parse(text).unwrap_or_else(|reason| {
            let hint = "content is projected by tag, class, attribute and `:not(...)`";
            self.syntax_error(range, format!("the selector `{text}` is wrong: {reason}"), hint);
            ContentSelector::default()
        })
    }

    /// Reports a fault.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Reports a fault of grammar, and what to do about it.
    #[cold]
    pub fn syntax_error(
        &mut self,
        range: TextRange,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) {
        self.report(Diagnostic::error(Code::SYNTAX, range, message).with_hint(hint));
    }

    /// Reports syntax that the application's version of Angular lacks.
    #[cold]
    pub fn report_too_new(&mut self, range: TextRange, what: &str) {
        self.report(too_new(self.capabilities, range, what));
    }
}

/// The fault of using syntax that the application's version of Angular lacks.
pub fn too_new(capabilities: Capabilities, range: TextRange, what: &str) -> Diagnostic {
    let message =
        format!("the templates of Angular {} do not have {what}", capabilities.application());
    Diagnostic::error(Code::SYNTAX, range, message)
        .with_hint("write it another way, or update Angular")
}
