//! Where a name, or its type, is declared.

use std::path::Path;

use ngcast_binding_syntax::Expr;
use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_proto_view::{BlockKind, NodeKind, Template, VariableId};
use ngcast_typecheck::{ClassSite, Mark, Role};

use crate::{
    Location, Workspace,
    context::{Context, Marked},
    error::Result,
    location::{is_name_letter, text_at},
};

impl Workspace {
    /// The declarations of the name at an offset. A binding has its input and the directives that
    /// it selects. The path in a `templateUrl` or `styleUrl` has its file.
    pub fn definition(&mut self, path: &Path, at: TextSize) -> Result<Vec<Location>> {
        let mut context = self.context(path)?;
        let Some((marked, marks)) = context.marks_at(path, at) else {
            return Ok(Vec::from_iter(context.resource_at(path, at)));
        };
        let mut found = Vec::new();
        for mark in &marks {
            // An `<ng-template>` that a directive selects means that directive, not `TemplateRef`.
            if marks.len() > 1
                && mark.role == Role::Element
                && marked.written(mark) == "ng-template"
            {
                continue;
            }
            found.extend(context.definition_of(&marked, mark)?);
        }
        if let Some((variable, _)) = trigger_at(&marked, at) {
            found.push(marked.locate(marked.template.model[variable].name_range));
        }
        Ok(self.as_written(found))
    }

    /// The declarations of the type of the name at an offset.
    pub fn type_definition(&mut self, path: &Path, at: TextSize) -> Result<Vec<Location>> {
        let mut context = self.context(path)?;
        let Some((marked, marks)) = context.marks_at(path, at) else { return Ok(Vec::new()) };
        let mut found = Vec::new();
        for mark in &marks {
            let typed = match &mark.role {
                Role::Pipe(class) => {
                    found.extend(context.definition_of_class(class));
                    continue;
                }
                Role::DomEvent { event } => *event,
                _ => mark.code.start(),
            };
            let place = context.place(&marked.unit, typed)?;
            let Some(of) = context.typescript.type_at(&place)? else { continue };
            for symbol in context.typescript.symbols_of_type(of)? {
                found.extend(context.typescript.locations(&symbol.declarations)?);
            }
        }
        Ok(self.as_written(found))
    }

    /// Each declaration once, and in a library's source where that is known.
    fn as_written(&self, declarations: Vec<Location>) -> Vec<Location> {
        distinct(declarations.into_iter().map(|it| self.source_of(&it).unwrap_or(it)))
    }
}

impl Context<'_> {
    fn definition_of(&mut self, marked: &Marked, mark: &Mark) -> Result<Vec<Location>> {
        let model = marked.template.model;
        let in_template = |range| Ok(vec![marked.locate(range)]);
        match &mark.role {
            Role::Variable(variable) => return in_template(model[*variable].name_range),
            Role::Parameter { arrow, index } => {
                if let Expr::Arrow { params, .. } = &model[*arrow] {
                    return in_template(params[*index as usize].range);
                }
            }
            Role::Directive(class) => return Ok(self.definition_of_class(class)),
            // A key declares itself, and a shorthand key has a second mark for its value.
            Role::Key => return Ok(Vec::new()),
            _ => {}
        }
        let Some(mut symbol) = self.symbol_of(marked, mark)? else {
            return Ok(match &mark.role {
                // A name in `inputs` or `outputs` that no member has.
                Role::Input(class) | Role::Output(class) => self.definition_of_class(class),
                _ => Vec::new(),
            });
        };
        if symbol.is_method() && symbol.declarations.len() > 1 {
            let place = self.place(&marked.unit, mark.code.start())?;
            let chosen = self.typescript.called_signature(&place)?.and_then(|it| it.declaration);
            if let Some(chosen) = chosen.filter(|it| symbol.declarations.contains(it)) {
                symbol.declarations = vec![chosen];
            }
        }
        self.typescript.locations(&symbol.declarations)
    }

    fn definition_of_class(&self, class: &ClassSite) -> Vec<Location> {
        Vec::from_iter(self.class_at(class).map(|it| self.class_location(it)))
    }
}

/// Each reference that a trigger of `@defer` names, with where: `box` in `on viewport(box)`.
pub(crate) fn trigger_names(model: &Template) -> Vec<(VariableId, TextRange)> {
    let mut found = Vec::new();
    for node in &model.nodes {
        let NodeKind::Block(block) = &node.kind else { continue };
        let BlockKind::Defer(defer) = &block.kind else { continue };
        for trigger in &defer.triggers {
            let Some((variable, name)) = trigger.target.zip(trigger.kind.reference()) else {
                continue;
            };
            let text = text_at(model.dom.source(), trigger.range);
            let is_whole = |at: &usize| {
                !text[..*at].ends_with(is_name_letter)
                    && !text[at + name.len()..].starts_with(is_name_letter)
            };
            if let Some(at) = text.rmatch_indices(name).map(|(at, _)| at).find(is_whole) {
                let start = trigger.range.start() + ngcast_diagnostics::offset(at);
                found.push((variable, TextRange::at(start, TextSize::of(name))));
            }
        }
    }
    found
}

/// The one of [`trigger_names`] at an offset of the file.
pub(crate) fn trigger_at(marked: &Marked, at: TextSize) -> Option<(VariableId, TextRange)> {
    let mut names = trigger_names(marked.template.model).into_iter();
    names.find(|(_, range)| marked.locate(*range).range.contains_inclusive(at))
}

/// Keeps the order, in which the most telling comes first.
fn distinct(locations: impl Iterator<Item = Location>) -> Vec<Location> {
    let mut kept: Vec<Location> = Vec::new();
    for location in locations {
        if !kept.iter().any(|it| it.key() == location.key()) {
            kept.push(location);
        }
    }
    kept
}
