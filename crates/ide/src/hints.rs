//! Inlay hints: the types of variables, and the names of parameters that are given literals.

use std::path::Path;

use ngcast_binding_syntax::Expr;
use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_proto_view::VariableKind;
use ngcast_typecheck::Role;

use crate::{
    Workspace,
    context::{Context, Marked},
    error::Result,
    signature::calls,
};

/// A longer type is cut here, in letters. A hover shows all of it.
const LONGEST_TYPE: usize = 40;

/// Text to show between the letters of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Hint {
    pub at: TextSize,
    pub kind: HintKind,
    pub text: String,
}

/// The kinds of [`Hint`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum HintKind {
    Type,
    Parameter,
}

impl Workspace {
    /// The hints within a range of a file, in order.
    pub fn hints(&mut self, path: &Path, range: TextRange) -> Result<Vec<Hint>> {
        let mut context = self.context(path)?;
        let mut hints = Vec::new();
        for marked in context.marked_in(path) {
            context.add_variable_types(&marked, range, &mut hints)?;
            context.add_parameter_names(&marked, range, &mut hints)?;
        }
        hints.sort_by_key(|hint| hint.at);
        hints.dedup();
        Ok(hints)
    }
}

impl Context<'_> {
    fn add_variable_types(
        &mut self,
        marked: &Marked,
        within: TextRange,
        hints: &mut Vec<Hint>,
    ) -> Result<()> {
        for mark in marked.marks() {
            let Role::Variable(variable) = mark.role else { continue };
            let variable = &marked.template.model[variable];
            let at = marked.locate(mark.source).range.end();
            // The type of a reference is plain from its element.
            if mark.source != variable.name_range
                || matches!(variable.kind, VariableKind::Reference { .. })
                || !within.contains_inclusive(at)
            {
                continue;
            }
            let place = self.place(&marked.unit, mark.code.start())?;
            if let Some(mut of) = self.typescript.type_at(&place)?.filter(|it| !it.is_any()) {
                // The block of `@if (user; as u)` is shown only when there is one.
                if variable.kind == VariableKind::Alias {
                    of = self.typescript.present(of)?;
                }
                let mut text = self.typescript.type_text(of)?;
                if let Some((cut, _)) = text.char_indices().nth(LONGEST_TYPE) {
                    text.replace_range(cut.., "…");
                }
                hints.push(Hint { at, kind: HintKind::Type, text: format!(": {text}") });
            }
        }
        Ok(())
    }

    fn add_parameter_names(
        &mut self,
        marked: &Marked,
        within: TextRange,
        hints: &mut Vec<Hint>,
    ) -> Result<()> {
        let model = marked.template.model;
        for call in calls(marked) {
            let mut literals = Vec::new();
            for (index, &argument) in call.arguments.iter().enumerate() {
                let at = marked.locate(model.exprs.range(argument)).range.start();
                if matches!(model[argument], Expr::Literal(_)) && within.contains_inclusive(at) {
                    literals.push((call.skipped + index, at));
                }
            }
            if literals.is_empty() {
                continue;
            }
            let place = self.place(&marked.unit, call.callee.code.start())?;
            let Some(chosen) = self.typescript.called_signature(&place)? else { continue };
            let signature = self.signature("", &chosen)?;
            for (index, at) in literals {
                let Some(parameter) = signature.parameters.get(index) else { break };
                let name = signature.label[parameter.clone()].split([':', '?']).next();
                if let Some(name) = name.filter(|it| !it.starts_with(['.', '{', '['])) {
                    hints.push(Hint { at, kind: HintKind::Parameter, text: format!("{name}:") });
                }
            }
        }
        Ok(())
    }
}
