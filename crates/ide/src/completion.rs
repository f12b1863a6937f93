//! What may be typed at a position.

mod blocks;
mod expressions;
mod host;
mod markup;
mod triggers;

use std::{path::Path, sync::Arc};

use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_project::CheckUnit;
use ngcast_proto_view::Template;
use ngcast_snapshot::{PlacedTemplate, Slot};
use ngcast_ts_program::syntax::ClassId;

use crate::{
    Description, Import, Location, Workspace, context::Context, error::Result,
    location::word_around,
};

/// It is a name to the expression parser, and a tag or an attribute to the HTML parser.
const PLACEHOLDER: &str = "ngcastcursor";

/// The signs after which an expression goes on with a value.
const BEFORE_OPERAND: [char; 17] =
    ['(', '[', ',', ';', '?', ':', '=', '!', '&', '|', '<', '>', '+', '-', '*', '/', '%'];

/// The things that may replace one range.
#[derive(Default)]
pub struct Completions {
    /// The name that is being typed, which holds the cursor. It may be empty.
    pub range: TextRange,
    /// What may take its place.
    pub items: Vec<Completion>,
    /// Whether directives or pipes may stand here.
    takes_classes: bool,
}

/// One thing to type.
#[derive(Clone)]
pub struct Completion {
    /// What a list shows.
    pub label: String,
    /// What it is.
    pub kind: CompletionKind,
    /// What replaces the range: `[title]`.
    pub text: String,
    /// What may follow the text, with `$1` and so on for the cursor's stops: `="$1"`.
    pub snippet: Option<&'static str>,
    /// The class that it comes from.
    pub origin: Option<String>,
    /// What must be imported for it to compile.
    pub import: Option<Import>,
    /// Whether the `.` before the range must become `?.` for it to compile.
    pub needs_safe_access: bool,
    documented: Documented,
}

/// The kinds of [`Completion`], the most likely to be wanted first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum CompletionKind {
    Variable,
    Property,
    Method,
    Value,
    Pipe,
    Component,
    Input,
    Output,
    Directive,
    Block,
    Keyword,
    Element,
    DomProperty,
    DomEvent,
}

/// Where the description of a completion comes from. It is fetched only for the one that is chosen.
#[derive(Clone)]
enum Documented {
    No,
    Text(&'static str),
    /// The member of this name, of what stands before the dot at this byte of the code.
    Member(Arc<CheckUnit>, TextSize),
    /// The name at this byte of the code.
    Typed(Arc<CheckUnit>, TextSize),
    Class(ClassId),
    Field(ClassId, String),
}

impl Completion {
    fn new(kind: CompletionKind, text: impl Into<String>) -> Self {
        let text = text.into();
        let (snippet, origin, import) = Default::default();
        Self {
            label: text.clone(),
            kind,
            text,
            snippet,
            origin,
            import,
            needs_safe_access: false,
            documented: Documented::No,
        }
    }
}

/// A template with a name at the cursor.
struct Typing<'a> {
    template: &'a PlacedTemplate<'a>,
    /// Its own model, or that of its text with a placeholder for the name.
    model: &'a Template,
    /// Where the name is in `model`.
    name: TextRange,
}

impl Workspace {
    /// What may be typed at an offset of a template or of host bindings.
    pub fn completions(&mut self, path: &Path, at: TextSize) -> Result<Completions> {
        let mut context = self.context(path)?;
        let found = context.completions(path, at)?;
        let component = context.snapshot.template_at(path, at).map(|(it, _)| it.class);
        let component = component.map(|class| context.class_location(class));
        // With `"files": ["src/main.ts"]`, a class that nothing imports yet is in no build. It is
        // just what a user wants to import, and a wider tsconfig has it.
        if found.takes_classes
            && let Some(component) = component
            && let Some(widest) = self.widest_project(component.file.path())
            && widest != self.tsconfig_of(path)?
        {
            let wider = self.context_of_project(&widest)?.completions_of(&component, path, at)?;
            if wider.items.len() > found.items.len() {
                return Ok(wider);
            }
        }
        Ok(found)
    }

    /// The type and the comment of the one of those with this label and origin.
    pub fn describe_completion(
        &mut self,
        path: &Path,
        at: TextSize,
        label: &str,
        origin: Option<&str>,
    ) -> Result<Option<Description>> {
        let mut context = self.context(path)?;
        let mut items = context.completions(path, at)?.items.into_iter();
        match items.find(|it| it.label == label && it.origin.as_deref() == origin) {
            Some(item) => context.describe_completion(&item),
            None => Ok(None),
        }
    }
}

impl Context<'_> {
    pub(crate) fn completions(&mut self, path: &Path, at: TextSize) -> Result<Completions> {
        if let Some(found) = self.complete_in_host(path, at)? {
            return Ok(found);
        }
        match self.snapshot.template_at(path, at) {
            Some((template, at)) => self.completions_in(template, at),
            None => Ok(Completions::default()),
        }
    }

    /// The same, for the component with this name. A spec's own component may share its template.
    fn completions_of(
        &mut self,
        component: &Location,
        path: &Path,
        at: TextSize,
    ) -> Result<Completions> {
        for template in self.snapshot.templates_in(path) {
            if !template.is_host
                && self.class_location(template.class).key() == component.key()
                && let Some(at) = template.placement.text_offset(template.text, at)
            {
                return self.completions_in(template, at);
            }
        }
        Ok(Completions::default())
    }

    /// `at` is an offset of the template's own text.
    fn completions_in(
        &mut self,
        template: PlacedTemplate<'_>,
        at: TextSize,
    ) -> Result<Completions> {
        let Some((before, after)) = template.text.split_at_checked(at.into()) else {
            return Ok(Completions::default());
        };
        if !template.is_host {
            let word = word_around(template.text, at);
            let items = triggers::complete(&before[..word.start().into()])
                .or_else(|| self.complete_export(&template, at));
            if let Some(items) = items {
                let range = template.placement.range(word);
                return Ok(Completions { range, items, takes_classes: false });
            }
        }
        // Where nothing is typed yet, a name is put in, and the compiler says what it would be.
        let mut found = Slot::at(template.model, at, template.is_host);
        let mut probe = None;
        if found.is_none() && !template.is_host {
            probe = self
                .snapshot
                .compile_instead(template.class, &[before, PLACEHOLDER, after].concat());
            found = probe.as_ref().and_then(|model| Slot::at(model, at, false));
        }
        // A host binding's ranges are those of its source, so nothing can be put in.
        if found.is_none() && template.is_host && before.trim_end().ends_with(BEFORE_OPERAND) {
            found = Some((Slot::Name, TextRange::empty(at)));
        }
        let Some((slot, name)) = found else { return Ok(Completions::default()) };
        let model = probe.as_ref().unwrap_or(template.model);
        let typing = Typing { template: &template, model, name };
        let items = match slot {
            Slot::Name => self.complete_name(&typing)?,
            Slot::Member => self.complete_member(&typing)?,
            Slot::String => self.complete_string(&typing)?,
            Slot::Key { is_shorthand } => self.complete_key(&typing, is_shorthand)?,
            Slot::Pipe => self.complete_pipe(&typing),
            Slot::Tag(element) => self.complete_tag(&typing, element),
            Slot::Attribute { element, has_value } => {
                self.complete_attribute(&typing, element, has_value)
            }
            Slot::Block => blocks::complete(&typing, self.project.capabilities()),
        };
        let added = TextSize::of(if probe.is_some() { PLACEHOLDER } else { "" });
        let end = name.end().checked_sub(added).unwrap_or(at).max(at);
        let range = template.placement.range(TextRange::new(name.start().min(at), end));
        let takes_classes = matches!(slot, Slot::Pipe | Slot::Tag(_) | Slot::Attribute { .. });
        Ok(Completions { range, items, takes_classes })
    }

    /// The directives and pipes in a template's scope, and then those that it could import.
    fn usable_classes(&self, component: ClassId) -> Vec<(ClassId, Option<Import>)> {
        let in_scope = self.snapshot.scopes.of(component).entries.iter().map(|it| it.class);
        let mut seen = rustc_hash::FxHashSet::default();
        let importable = self.importables(component).into_iter().map(|(it, way)| (it, Some(way)));
        let all = in_scope.map(|class| (class, None)).chain(importable);
        all.filter(|(class, _)| seen.insert(*class)).collect()
    }

    fn completion_of(
        &self,
        class: ClassId,
        import: Option<&Import>,
        item: Completion,
    ) -> Completion {
        let origin = Some(self.snapshot.hierarchy.syntax(class).name.to_string());
        Completion { origin, import: import.cloned(), documented: Documented::Class(class), ..item }
    }

    fn describe_completion(&mut self, item: &Completion) -> Result<Option<Description>> {
        let hierarchy = self.snapshot.hierarchy;
        let (class, name) = match &item.documented {
            Documented::No => return Ok(None),
            Documented::Text(text) => {
                return Ok(Some(Description {
                    code: item.text.clone(),
                    documentation: (*text).into(),
                }));
            }
            Documented::Typed(unit, at) => {
                let place = self.place(unit, *at)?;
                let Some(of) = self.typescript.type_at(&place)? else { return Ok(None) };
                let code = format!("{}: {}", item.label, self.typescript.type_text(of)?);
                return Ok(Some(Description::of_code(code)));
            }
            Documented::Member(unit, at) => {
                let place = self.place(unit, *at)?;
                let Some((member, of)) = self.typescript.member(&place, &item.label)? else {
                    return Ok(None);
                };
                let kind = if member.is_method() { "method" } else { "property" };
                return self.describe_member(kind, &member, of, None).map(Some);
            }
            Documented::Class(class) => (*class, hierarchy.syntax(*class).name_range),
            Documented::Field(class, field) => {
                let Some((class, member)) = self.snapshot.member_of(*class, field) else {
                    return Ok(None);
                };
                (class, member.name_range)
            }
        };
        self.show(Vec::new())?;
        let file = hierarchy.module(class).source.path();
        let symbol = match self.typescript.session()?.place_in_source(file, name.start().into()) {
            // A library that no source imports yet is not in TypeScript's program.
            Some(place) => self.typescript.symbol_if_loaded(&place)?,
            None => None,
        };
        match (item.kind, symbol) {
            (CompletionKind::Input | CompletionKind::Output, Some(member))
                if member.is_member() =>
            {
                let kind = if item.kind == CompletionKind::Input { "input" } else { "output" };
                let of = self.typescript.type_of(&member)?;
                self.describe_member(kind, &member, of, None).map(Some)
            }
            (CompletionKind::Pipe, symbol) => {
                let comment = symbol.map(|it| self.typescript.documentation(&it)).transpose()?;
                let code = format!("(pipe) {}", hierarchy.syntax(class).name);
                Ok(Some(Description { code, documentation: comment.unwrap_or_default() }))
            }
            (_, symbol) if hierarchy.info(class).directive().is_some() => {
                self.describe_directive(class, symbol.as_ref()).map(Some)
            }
            _ => Ok(None),
        }
    }
}
