//! A program as it stands between two updates, and its templates by where they are.

use std::path::Path;

use ngcast_compiler::HostKind;
use ngcast_diagnostics::{Diagnostics, TextSize};
use ngcast_files::Placement;
use ngcast_metadata::hierarchy::Hierarchy;
use ngcast_proto_view::{Outline, Template};
use ngcast_scopes::Scopes;
use ngcast_ts_program::syntax::ClassId;

use crate::{
    Compilers,
    views::{Views, host_entry},
};

/// All that the analysis has found. It cannot change, and many threads may read it at once.
#[derive(Clone, Copy)]
pub struct Snapshot<'p> {
    /// The files, their names and their classes.
    pub hierarchy: Hierarchy<'p>,
    /// The directives and pipes that each template may use.
    pub scopes: &'p Scopes,
    /// The templates and host bindings.
    pub views: &'p Views,
    /// What compiled them.
    pub compilers: &'p Compilers,
}

/// A component's template or a directive's host bindings, with its place in a file.
#[derive(Clone)]
pub struct PlacedTemplate<'p> {
    /// The component or directive.
    pub class: ClassId,
    /// Whether these are host bindings.
    pub is_host: bool,
    /// The model. Where the text has a syntax error, it has a hole.
    pub model: &'p Template,
    /// The text that the model's ranges are in. For host bindings, that is the class's whole file.
    pub text: &'p str,
    /// Where that text lies.
    pub placement: Placement,
}

impl<'p> Snapshot<'p> {
    /// The template of `class`, if it has one, and then its host bindings.
    pub fn templates_of(self, class: ClassId) -> Vec<PlacedTemplate<'p>> {
        let mut found = Vec::new();
        if let Some(view) = self.views.templates.get(&class) {
            let (model, placement) = (&view.compiled.template, view.placement.clone());
            found.push(PlacedTemplate {
                class,
                is_host: false,
                model,
                text: view.text(),
                placement,
            });
        }
        if let Some(host) = self.views.hosts.get(&class) {
            let source = &self.hierarchy.module(class).source;
            for model in host.all() {
                let placement = Placement::direct(source);
                found.push(PlacedTemplate {
                    class,
                    is_host: true,
                    model,
                    text: source.text(),
                    placement,
                });
            }
        }
        found
    }

    /// Those of the whole program, in its order.
    pub fn templates(self) -> impl Iterator<Item = PlacedTemplate<'p>> {
        self.hierarchy.classes.decorated.iter().flat_map(move |&class| self.templates_of(class))
    }

    /// The translatable messages of the program's templates, each with where its template lies.
    pub fn messages(self) -> impl Iterator<Item = (&'p Outline, Placement)> {
        self.templates().flat_map(|PlacedTemplate { model, placement, .. }| {
            model.messages.iter().map(move |message| (message, placement.clone()))
        })
    }

    /// The templates that are written in `file`. An HTML file has one for each component that names
    /// it.
    pub fn templates_in(self, file: &Path) -> Vec<PlacedTemplate<'p>> {
        let file = ngcast_files::paths::uniform(file);
        let is_here = |path: &Path| path.as_os_str() == file.as_os_str();
        let may_have_one = |class: &&ClassId| {
            let view = self.views.templates.get(class);
            is_here(self.hierarchy.namespace.path(class.module))
                || view.is_some_and(|view| is_here(view.placement.file.path()))
        };
        let classes = self.hierarchy.classes.decorated.iter().filter(may_have_one);
        let templates = classes.flat_map(|&class| self.templates_of(class));
        templates.filter(|template| is_here(template.placement.file.path())).collect()
    }

    /// The template at an offset of `file`, and that offset in its [`text`](PlacedTemplate::text).
    pub fn template_at(self, file: &Path, at: TextSize) -> Option<(PlacedTemplate<'p>, TextSize)> {
        self.templates_in(file).into_iter().find_map(|template| {
            if template.is_host && !self.is_in_host_binding(template.class, at) {
                return None;
            }
            let inside = template.placement.text_offset(template.text, at)?;
            Some((template, inside))
        })
    }

    /// Whether an offset of its source is in the name or the value of a host binding of `class`.
    pub fn is_in_host_binding(self, class: ClassId, at: TextSize) -> bool {
        let Some(directive) = self.hierarchy.info(class).directive() else { return false };
        let host = &directive.host;
        let mut texts = host
            .properties
            .values()
            .chain(host.listeners.values())
            .flat_map(|it| [&it.name, &it.value]);
        texts
            .any(|it| (it.map.source_offset(0)..=it.map.source_offset(it.text.len())).contains(&at))
    }

    /// The host bindings of `class`, even if they have syntax errors and so are in no view.
    pub fn compile_host_with_holes(self, class: ClassId) -> Option<Template> {
        let host = &self.hierarchy.info(class).directive()?.host;
        let properties = host.properties.values().map(|it| host_entry(HostKind::Property, it));
        let listeners = host.listeners.values().map(|it| host_entry(HostKind::Listener, it));
        let entries: Vec<_> = properties.chain(listeners).collect();
        Some(self.compilers.usual.compile_host(&entries, &mut Diagnostics::default()))
    }

    /// What the template of `class` would be with another text, such as one with a name put in at
    /// the cursor.
    pub fn compile_instead(self, class: ClassId, text: &str) -> Option<Template> {
        let syntax = &self.views.templates.get(&class)?.compiled.syntax;
        let directives = self.scopes.of(class).indexed(self.hierarchy).component.as_ref().ok()?;
        let compiler = self.compilers.of(syntax, self.hierarchy.settings);
        Some(compiler.compile_source(directives, text, &mut Diagnostics::default()))
    }
}
