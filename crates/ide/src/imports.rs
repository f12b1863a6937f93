//! The edits that bring a directive or a pipe into a template's scope.

use std::path::Path;

use ngcast_diagnostics::{TextRange, TextSize, offset};
use ngcast_ts_program::syntax::{ClassId, Declaration, Expression, Module, RequestKind};

use crate::{Edit, Location, Workspace, context::Context, error::Result};

/// A class to list in `imports`: a standalone one, or an NgModule.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Import {
    /// The name that the class gets in the importing file.
    pub name: String,
    /// The name under which it is exported, which may be `default`.
    pub exported: String,
    /// Where to import it from, unless it is declared in the same file.
    pub specifier: Option<String>,
}

impl Workspace {
    /// The edits that give the template at an offset an import. They are in the source of its
    /// component, or of the NgModule that declares that.
    pub fn add_import(&mut self, path: &Path, at: TextSize, import: &Import) -> Result<Vec<Edit>> {
        let context = self.context(path)?;
        let class = context.snapshot.template_at(path, at).map(|(template, _)| template.class);
        Ok(class.and_then(|class| context.import_edits(class, import)).unwrap_or_default())
    }
}

impl Context<'_> {
    pub(crate) fn import_edits(&self, component: ClassId, import: &Import) -> Option<Vec<Edit>> {
        let owner = self.snapshot.imports_owner(component)?;
        let module = self.snapshot.hierarchy.module(owner);
        let metadata = self.decorator_objects(owner).next()?;
        let statement = import_statement(module, import);
        let edits = statement.into_iter().chain(list_entry(module, metadata, &import.name));
        Some(
            edits
                .map(|(range, text)| Location::new(&module.source, range).replace_with(text))
                .collect(),
        )
    }
}

/// Adds the name to an import of the same file, or else adds a line after the last import.
fn import_statement(module: &Module, import: &Import) -> Option<(TextRange, String)> {
    let (name, specifier) = (&import.name, import.specifier.as_deref()?);
    let (text, names) = (module.source.text(), &module.top().names);
    if names.contains_key(name.as_str()) {
        return None;
    }
    let binding = match import.exported.as_str() {
        exported if exported == name || exported == "default" => name.clone(),
        exported => format!("{exported} as {name}"),
    };
    let imported = names.values().filter_map(|it| match it {
        Declaration::Import(import) => Some((import, &module.requests[import.request])),
        _ => None,
    });
    let same_file = imported.clone().find(|(import, request)| {
        request.specifier == specifier
            && request.kind == RequestKind::Bindings
            && !import.is_type_only
    });
    // `import { A, B } from 'specifier'`
    if let Some((_, request)) = same_file
        && import.exported != "default"
        && let Some(before) = text[..request.range.start().into()].trim_end().strip_suffix("from")
        && let Some(list) = before.trim_end().strip_suffix('}')
        && let Some(open) = list.rfind('{')
    {
        return Some(prepend(text, open + 1, &binding));
    }
    let last = imported.map(|(_, request)| request.range).max_by_key(|range| range.end())?;
    let quote = if module.text(last).starts_with('"') { '"' } else { '\'' };
    let literal = match specifier.contains(['\'', '"', '\\', '\n']) {
        true => ngcast_js_text::quoted(specifier),
        false => format!("{quote}{specifier}{quote}"),
    };
    let rest = &text[last.end().into()..];
    let semicolon = if rest.starts_with(';') { ";" } else { "" };
    let line = &rest[..rest.find(['\r', '\n']).unwrap_or(rest.len())];
    // Code that follows on the same line may go on to the next.
    let is_alone = line.trim_start_matches([';', ' ']).is_empty() || line.contains("//");
    let at = last.end() + TextSize::of(if is_alone { line } else { semicolon });
    let clause = if import.exported == "default" { binding } else { format!("{{ {binding} }}") };
    let statement = format!("{}import {clause} from {literal}{semicolon}", line_break(text));
    Some((TextRange::empty(at), statement))
}

/// Adds the name to the `imports` of a decorator.
fn list_entry(module: &Module, metadata: &Expression, name: &str) -> Option<(TextRange, String)> {
    let text = module.source.text();
    let after_bracket = |literal: &Expression| usize::from(literal.range.start()) + 1;
    let Some(imports) = metadata.get("imports") else {
        return Some(prepend(text, after_bracket(metadata), &format!("imports: [{name}]")));
    };
    let Some(items) = imports.unwrapped().as_array() else {
        let written = module.text(imports.range);
        // In `{ imports }` the value is the key too.
        let key = if written == "imports"
            && !text[..imports.range.start().into()].trim_end().ends_with(':')
        {
            "imports: "
        } else {
            ""
        };
        return Some((imports.range, format!("{key}[...{written}, {name}]")));
    };
    if items.iter().any(|item| item.as_name().is_some_and(|it| it == name)) {
        return None;
    }
    Some(match items.last() {
        Some(last) => {
            let gap = gap_before(text, last.range.start().into());
            (TextRange::empty(last.range.end()), format!(",{gap}{name}"))
        }
        None => (TextRange::empty(offset(after_bracket(imports.unwrapped()))), name.into()),
    })
}

/// Puts an item first in the list that starts at `at`, laid out like the item that is first now.
fn prepend(text: &str, at: usize, item: &str) -> (TextRange, String) {
    let rest = text[at..].trim_start();
    let first = text.len() - rest.len();
    let inserted = match rest.starts_with(['}', ']']) {
        true => item.into(),
        false => format!("{item},{}", gap_before(text, first)),
    };
    (TextRange::empty(offset(first)), inserted)
}

/// What parts an item from the one before it: a new line with its indent, or else a space.
fn gap_before(text: &str, item: usize) -> String {
    let line = &text[text[..item].rfind('\n').map_or(0, |at| at + 1)..item];
    if line.trim().is_empty() { format!("{}{line}", line_break(text)) } else { " ".into() }
}

fn line_break(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}
