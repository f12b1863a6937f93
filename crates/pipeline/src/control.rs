//! What a step can reach beyond its element.

use ngcast_binding_syntax::{BindingParser, ExprId};
use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::{Code, Diagnostic, Diagnostics, MappedStr, TextRange};
use ngcast_dom::Dom;
use ngcast_proto_view::{Dialect, Template};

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
    pub(crate) new_parents: Vec<CompileElement<'d>>,
    pub(crate) new_children: Vec<CompileElement<'d>>,
}

impl<'d> CompileControl<'d> {
    /// Puts `parent` between the current element and its parent. As soon as the current step returns, the steps after
    /// it run on `parent`; then the current element resumes.
    pub fn add_parent(&mut self, parent: CompileElement<'d>) {
        self.new_parents.push(parent);
    }

    /// Adds a child, on which all steps run after they have run on the current element's own children.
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
        self.parser.binding(text, &mut self.template.exprs, &mut self.diagnostics)
    }

    /// Parses the expression in a block's parameter. A fault in it is reported from the start of that `parameter`.
    pub fn parse_parameter(&mut self, text: MappedStr<'_>, parameter: TextRange) -> ExprId {
        self.parser.binding_within(
            text,
            parameter.start(),
            &mut self.template.exprs,
            &mut self.diagnostics,
        )
    }

    /// Parses the statements of a listener into the model.
    #[inline]
    pub fn parse_action(&mut self, text: MappedStr<'_>) -> ExprId {
        self.parser.action(text, &mut self.template.exprs, &mut self.diagnostics)
    }

    /// Parses a text into the model, if it has `{{...}}`.
    #[inline]
    pub fn parse_interpolation(&mut self, text: MappedStr<'_>) -> Option<ExprId> {
        self.parser.interpolation(text, &mut self.template.exprs, &mut self.diagnostics)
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
