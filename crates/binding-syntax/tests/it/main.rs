//! Examples and properties of the binding syntax.

mod examples;
mod limits;
mod properties;

use ngcast_binding_syntax::{BindingParser, Entry, Expr, ExprId, Exprs, Grammar, Key};
use ngcast_diagnostics::{Diagnostics, range};

#[derive(Debug, Clone, Copy, PartialEq)]
enum As {
    Binding,
    Action,
    Text,
    /// The value of `*for`.
    Star,
    Template,
}

#[derive(Default)]
struct Parsed {
    exprs: Exprs,
    diagnostics: Diagnostics,
    root: Option<ExprId>,
    entries: Vec<Entry>,
}

fn parse(grammar: Grammar, mode: As, text: &str) -> Parsed {
    let mut parsed = Parsed::default();
    let Parsed { exprs, diagnostics, root, entries } = &mut parsed;
    let (mut parser, text) = (BindingParser::new(grammar), text.into());
    let key = (mode == As::Star).then(|| Key { name: "for".into(), range: range(0, 0) });
    match mode {
        As::Binding => *root = Some(parser.binding(text, exprs, diagnostics)),
        As::Action => *root = Some(parser.action(text, exprs, diagnostics)),
        As::Text => *root = parser.interpolation(text, exprs, diagnostics),
        As::Star | As::Template => *entries = parser.microsyntax(key, text, exprs, diagnostics),
    }
    parsed
}

/// Prints an expression with every operator's operands in `<>`, and `∅` for an error.
fn shape(exprs: &Exprs, id: ExprId) -> String {
    let mut marked = exprs.clone();
    for (at, expr) in exprs.iter() {
        let text = match expr {
            Expr::Empty => "∅".into(),
            Expr::Binary { .. }
            | Expr::Unary { .. }
            | Expr::Conditional { .. }
            | Expr::Assign { .. }
            | Expr::Arrow { .. }
            | Expr::Pipe { .. }
                if at != id =>
            {
                format!("<{}>", marked.print(at))
            }
            _ => continue,
        };
        marked[at] = Expr::Name(text.into());
    }
    marked.print(id)
}
