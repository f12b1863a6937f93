//! What a name is: its declaration in a line, and its comment.

use std::path::Path;

use ngcast_binding_syntax::{Expr, builtin};
use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_proto_view::{DirectiveKind, LoopValue, VariableKind};
use ngcast_typecheck::{Mark, Role};

use crate::{
    Workspace,
    context::{Context, Marked},
    error::Result,
    typescript::{Symbol, Type},
};

/// What a token stands for. A binding may be an input and select directives, so it has several.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Hover {
    pub range: TextRange,
    pub descriptions: Vec<Description>,
}

/// One declaration.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Description {
    /// Much as TypeScript would write it: `(property) User.name: string`.
    pub code: String,
    /// Its comment. This is plain text from anyone's code, and must not be read as markup.
    pub documentation: String,
}

impl Description {
    pub(crate) fn of_code(code: String) -> Self {
        Self { code, documentation: String::new() }
    }
}

impl Workspace {
    /// Describes the token at an offset.
    pub fn hover(&mut self, path: &Path, at: TextSize) -> Result<Option<Hover>> {
        let mut context = self.context(path)?;
        let Some((marked, mut marks)) = context.marks_at(path, at) else { return Ok(None) };
        // What a binding sets says more than what it selects, and a directive more than its tag.
        marks.sort_by_key(|it| match it.role {
            Role::Element | Role::Key => 2,
            Role::Directive(_) => 1,
            _ => 0,
        });
        let Some(first) = marks.first() else {
            return Ok(any_cast(&marked, at).or_else(|| aliased_loop_value(&marked, at)));
        };
        let mut descriptions = Vec::new();
        for mark in &marks {
            if let Some(found) = context.describe(&marked, mark)?
                && !descriptions.contains(&found)
            {
                descriptions.push(found);
            }
        }
        if descriptions.is_empty() {
            return Ok(None);
        }
        Ok(Some(Hover { range: marked.locate(marked.token(first)).range, descriptions }))
    }
}

impl Context<'_> {
    fn describe(&mut self, marked: &Marked, mark: &Mark) -> Result<Option<Description>> {
        let written = marked.written(mark);
        let symbol = self.symbol_of(marked, mark)?;
        let typed =
            if let Role::DomEvent { event } = mark.role { event } else { mark.code.start() };
        let place = self.place(&marked.unit, typed)?;
        let Some(of) = self.typescript.type_at(&place)? else { return Ok(None) };
        let model = marked.template.model;
        let kind = match &mark.role {
            Role::Variable(variable) => match model[*variable].kind {
                VariableKind::Reference { .. } => "reference",
                VariableKind::Let { .. } => "let",
                _ => "variable",
            },
            Role::Parameter { .. } | Role::Event => "parameter",
            Role::This => "component",
            Role::Element => "element",
            Role::DomEvent { .. } => "event",
            Role::Key => "property",
            Role::Directive(class) => {
                let Some(class) = self.class_at(class) else { return Ok(None) };
                return self.describe_directive(class, symbol.as_ref()).map(Some);
            }
            Role::String | Role::DomProperty if symbol.is_none() => return Ok(None),
            // A name in `inputs` or `outputs` that no member has.
            Role::Input(_) if symbol.is_none() => "input",
            Role::Output(_) if symbol.is_none() => "output",
            // A member of `any`.
            Role::Member if symbol.is_none() => "property",
            role => {
                let Some(symbol) = symbol else { return Ok(None) };
                let kind = match role {
                    Role::Input(_) => "input",
                    Role::Output(_) => "output",
                    Role::Pipe(_) => "pipe",
                    _ if symbol.is_method() => "method",
                    _ => "property",
                };
                let mut description = self.describe_member(kind, &symbol, of, Some(&place))?;
                if written != symbol.name && *role != Role::String {
                    description.code += &format!("\n// as {written}");
                }
                return Ok(Some(description));
            }
        };
        let mut code = format!("({kind}) {written}: {}", self.typescript.type_text(of)?);
        // This tells a DOM event from an output that was meant, but whose directive is not there.
        if let (Role::DomEvent { .. }, Some(method)) = (&mark.role, &symbol)
            && let Some(owner) = self.typescript.owner_name(method)?
        {
            code = format!("{}{code}\n// through {owner}.{}", modifier(method), method.name);
        }
        Ok(Some(Description::of_code(code)))
    }

    /// `call` is where it may be called, which chooses among a method's overloads.
    pub(crate) fn describe_member(
        &mut self,
        kind: &str,
        member: &Symbol,
        of: Type,
        call: Option<&ngcast_checker::Place>,
    ) -> Result<Description> {
        let typescript = &mut *self.typescript;
        let owner = typescript.owner_name(member)?.map(|name| name + ".").unwrap_or_default();
        let mut signature = None;
        if member.is_method() {
            if let Some(call) = call {
                signature = typescript.called_signature(call)?;
            }
            // A call that fits no overload has a signature that nothing declares.
            if signature.as_ref().is_none_or(|it| it.declaration.is_none()) {
                signature = typescript.signatures(of)?.into_iter().next();
            }
        }
        let rest = match signature {
            Some(signature) => typescript.signature_text(&signature)?,
            None => format!(": {}", typescript.type_text(of)?),
        };
        Ok(Description {
            code: format!("{}({kind}) {owner}{}{rest}", modifier(member), member.name),
            documentation: typescript.documentation(member)?,
        })
    }

    pub(crate) fn describe_directive(
        &mut self,
        class: ngcast_ts_program::syntax::ClassId,
        symbol: Option<&Symbol>,
    ) -> Result<Description> {
        let directive = self.snapshot.hierarchy.flattened(class);
        let kind = match directive.kind {
            DirectiveKind::Component => "component",
            _ => "directive",
        };
        let code = format!(
            "{}({kind}) {}\n// selector: {}",
            symbol.map_or("", modifier),
            directive.name,
            directive.selector
        );
        let documentation = match symbol {
            Some(symbol) => self.typescript.documentation(symbol)?,
            None => String::new(),
        };
        Ok(Description { code, documentation })
    }
}

/// What comes from a declaration file is marked so, as Angular's own server marks it.
fn modifier(symbol: &Symbol) -> &'static str {
    if symbol.declarations.iter().any(|it| it.ends_with(".d.ts")) { "declare " } else { "" }
}

/// `$any` leaves no token in the code, so it has no mark.
fn any_cast(marked: &Marked, at: TextSize) -> Option<Hover> {
    let exprs = &marked.template.model.exprs;
    let casts =
        exprs.iter().filter(|(_, it)| matches!(it, Expr::Name(name) if name == builtin::ANY));
    let mut ranges = casts.map(|(id, _)| marked.locate(exprs.range(id)).range);
    let description = Description {
        code: "(function) $any(value: unknown): any".into(),
        documentation: "Turns off type checking for a value.".into(),
    };
    let range = ranges.find(|range| range.contains_inclusive(at))?;
    Some(Hover { range, descriptions: vec![description] })
}

/// `$index` in `let i = $index`, for which the code has no token either.
fn aliased_loop_value(marked: &Marked, at: TextSize) -> Option<Hover> {
    for variable in &marked.template.model.variables {
        let (VariableKind::Loop(value), Some(written)) = (variable.kind, variable.value_range)
        else {
            continue;
        };
        let range = marked.locate(written).range;
        if value != LoopValue::Item && range.contains_inclusive(at) {
            let is_number = matches!(value, LoopValue::Index | LoopValue::Count);
            let kind = if is_number { "number" } else { "boolean" };
            let code = format!("(variable) {}: {kind}\n// as {}", variable.value, variable.name);
            return Some(Hover { range, descriptions: vec![Description::of_code(code)] });
        }
    }
    None
}
