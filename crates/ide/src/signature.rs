//! The parameters of the call or the pipe whose arguments are being typed.

use std::{ops::Range, path::Path};

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_typecheck::Mark;

use crate::{
    Workspace,
    context::{Context, Marked},
    error::Result,
    location::text_at,
};

/// The overloads of a function, and where in them the cursor is.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct SignatureHelp {
    pub signatures: Vec<Signature>,
    pub active_signature: usize,
    pub active_parameter: usize,
    /// Plain text, as in [`Description`](crate::Description).
    pub documentation: String,
}

/// One overload.
#[derive(Debug, Clone)]
pub struct Signature {
    /// `greet(name: string, times?: number): string`.
    pub label: String,
    /// The bytes of the label that each parameter takes.
    pub parameters: Vec<Range<usize>>,
}

/// A call or a pipe.
pub(crate) struct Call<'a> {
    /// The mark of the function's name.
    pub(crate) callee: &'a Mark,
    pub(crate) arguments: &'a [ExprId],
    /// Where the cursor counts as being among the arguments.
    range: TextRange,
    /// How many parameters come before the arguments: a pipe's input is one.
    pub(crate) skipped: usize,
}

impl Workspace {
    /// The signatures of the innermost call around an offset.
    pub fn signature_help(&mut self, path: &Path, at: TextSize) -> Result<Option<SignatureHelp>> {
        let mut context = self.context(path)?;
        let Some((template, at)) = context.snapshot.template_at(path, at) else { return Ok(None) };
        let Some(marked) = Marked::new(context.project, template) else { return Ok(None) };
        let around = calls(&marked).into_iter().filter(|it| it.range.contains_inclusive(at));
        let Some(call) = around.min_by_key(|it| it.range.len()) else { return Ok(None) };

        let place = context.place(&marked.unit, call.callee.code.start())?;
        let Some(callee) = context.typescript.type_at(&place)? else { return Ok(None) };
        let overloads = context.typescript.signatures(callee)?;
        let chosen = context.typescript.called_signature(&place)?.and_then(|it| it.declaration);
        let mut signatures = Vec::new();
        for overload in &overloads {
            signatures.push(context.signature(marked.written(call.callee), overload)?);
        }
        if signatures.is_empty() {
            return Ok(None);
        }
        let documentation = match context.symbol_of(&marked, call.callee)? {
            Some(symbol) => context.typescript.documentation(&symbol)?,
            None => String::new(),
        };
        // An argument is passed once a separator follows it.
        let exprs = &marked.template.model.exprs;
        let is_passed = |argument: &&ExprId| {
            let end = exprs.range(**argument).end();
            end < at && text_at(marked.template.text, TextRange::new(end, at)).contains([',', ':'])
        };
        Ok(Some(SignatureHelp {
            signatures,
            active_signature: overloads.iter().position(|it| it.declaration == chosen).unwrap_or(0),
            active_parameter: call.skipped + call.arguments.iter().filter(is_passed).count(),
            documentation,
        }))
    }
}

impl Context<'_> {
    pub(crate) fn signature(
        &mut self,
        name: &str,
        signature: &crate::typescript::Signature,
    ) -> Result<Signature> {
        let label = format!("{name}{}", self.typescript.signature_text(signature)?);
        Ok(Signature { parameters: parameters_in(&label), label })
    }
}

/// The calls of a template whose function has a name.
pub(crate) fn calls<'a>(marked: &'a Marked<'_>) -> Vec<Call<'a>> {
    let (model, text) = (marked.template.model, marked.template.text);
    let mut found = Vec::new();
    for (id, expr) in model.exprs.iter() {
        let (name, arguments, range, skipped) = match expr {
            Expr::Call { callee, args, args_range, .. } => match model[*callee] {
                Expr::Member { name_range, .. } => (name_range, args, *args_range, 0),
                _ => (model.exprs.range(*callee), args, *args_range, 0),
            },
            Expr::Pipe { name_range, args, .. } if !args.is_empty() => {
                let start = name_range.end() + TextSize::of(':');
                (
                    *name_range,
                    args,
                    TextRange::new(start, model.exprs.range(id).end().max(start)),
                    1,
                )
            }
            _ => continue,
        };
        let after = text.get(range.end().into()..).unwrap_or_default();
        let spaces = TextSize::of(after) - TextSize::of(after.trim_start());
        let range = TextRange::new(range.start(), range.end() + spaces);
        if let Some(callee) = marked.marks().iter().find(|mark| mark.source == name) {
            found.push(Call { callee, arguments, range, skipped });
        }
    }
    found
}

/// Splits `f<T>(a: Map<T, T>, b: (x, y) => ","): void` at the commas between its parameters.
fn parameters_in(label: &str) -> Vec<Range<usize>> {
    let (mut found, mut depth, mut start) = (Vec::new(), 0, None);
    let (mut quote, mut previous) = (None, ' ');
    for (at, letter) in label.char_indices() {
        match letter {
            _ if quote == Some(letter) && previous != '\\' => quote = None,
            _ if quote.is_some() => {}
            '"' | '\'' | '`' => quote = Some(letter),
            '>' if previous == '=' => {}
            '(' if depth == 0 => (depth, start) = (1, Some(at + 1)),
            '(' | '[' | '{' | '<' => depth += 1,
            ')' | ','
                if depth == 1
                    && let Some(from) = start =>
            {
                if from < at {
                    found.push(from..at);
                }
                if letter == ')' {
                    break;
                }
                start = Some(at + ", ".len());
            }
            ')' | ']' | '}' | '>' => depth -= 1,
            _ => {}
        }
        previous = letter;
    }
    found
}

#[test]
fn parameters_are_split_only_at_their_own_commas() {
    let split = |label: &'static str| {
        parameters_in(label).into_iter().map(|range| &label[range]).collect::<Vec<_>>()
    };
    assert_eq!(
        split(r#"f<T extends (a) => 1, U>(a: Map<T, U>, b: (x, y) => ",)"): (c) => 1"#),
        ["a: Map<T, U>", r#"b: (x, y) => ",)""#]
    );
    assert!(split("f(): void").is_empty());
}
