//! Reads and compiles each component's template and stylesheets, and each directive's host
//! bindings.

use std::{
    path::Path,
    sync::{Arc, Weak},
};

use ngcast_compiler::{HostEntry, HostKind};
use ngcast_diagnostics::{Code, Diagnostic, Diagnostics, SmolStr, TextRange};
use ngcast_files::{Placement, Ranges, SourceFile};
use ngcast_metadata::{
    codes,
    hierarchy::{Component, Hierarchy, Host, HostBinding, TemplateSource, find_resource},
};
use ngcast_proto_view::Template;
use ngcast_scopes::{Scope, Scopes};
use ngcast_ts_program::{Fault, syntax::ClassId};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::compilers::{Compilers, Syntax};

/// The fourth pass: the compiled templates and host bindings.
#[derive(Default)]
pub struct Views {
    /// By component.
    pub templates: FxHashMap<ClassId, View>,
    /// Of the directives that have any binding or listener.
    pub hosts: FxHashMap<ClassId, HostView>,
    /// Syntax errors, and files that cannot be read.
    pub faults: Vec<Fault>,
    /// What they were compiled with.
    scopes: Weak<Scopes>,
}

impl Views {
    /// Compiles them in parallel. A template of `old` is kept if its text and its directives are
    /// the same.
    pub fn compile(
        hierarchy: Hierarchy,
        scopes: &Arc<Scopes>,
        compilers: &Compilers,
        old: Option<&Self>,
    ) -> Self {
        let has_old_scopes = old.is_some_and(|old| old.scopes.ptr_eq(&Arc::downgrade(scopes)));
        let compile_class = |&class: &ClassId| {
            let directive = hierarchy.info(class).directive()?;
            let mut loader =
                Loader { hierarchy, compilers, has_old_scopes, class, faults: Vec::new() };
            let host = loader.host(&directive.host);
            let old = old.and_then(|old| old.templates.get(&class));
            let view = directive.component.as_ref().and_then(|it| loader.view(it, scopes, old));
            Some((class, view, host, loader.faults))
        };
        let compiled: Vec<_> =
            hierarchy.classes.decorated.par_iter().filter_map(compile_class).collect();
        let mut views = Self { scopes: Arc::downgrade(scopes), ..Self::default() };
        views.templates.reserve(compiled.iter().filter(|(_, view, ..)| view.is_some()).count());
        for (class, view, host, faults) in compiled {
            views.templates.extend(view.map(|view| (class, view)));
            views.hosts.extend(host.map(|host| (class, host)));
            views.faults.extend(faults);
        }
        views
    }
}

/// A directive's host bindings and listeners.
#[allow(missing_docs)]
pub struct HostView {
    pub emitted: Box<Template>,
    /// Those that later ones have replaced, if there are any and they parse.
    pub replaced: Option<Box<Template>>,
    /// The part of both that Angular checks, unless that is all.
    checked_part: Option<Vec<Template>>,
}

impl HostView {
    /// Every binding and listener that is written.
    pub fn all(&self) -> Vec<&Template> {
        [&*self.emitted].into_iter().chain(self.replaced.as_deref()).collect()
    }

    /// Those whose names and types are checked.
    pub fn checked(&self) -> Vec<&Template> {
        self.checked_part.as_ref().map_or_else(|| self.all(), |part| part.iter().collect())
    }
}

/// A component's template and stylesheets.
#[allow(missing_docs)]
pub struct View {
    pub placement: Placement,
    /// The template, unless it is a file.
    inline: Option<SmolStr>,
    pub compiled: Arc<Compiled>,
    /// What the ids of its directives count: its whole scope, or as much of a wide one as it uses.
    pub scope: Arc<Scope>,
    /// Those of `styleUrls`, then those that the template links.
    pub style_files: Vec<Arc<SourceFile>>,
}

/// A compiled template. It is shared from one update to the next while it is right.
#[allow(missing_docs)]
pub struct Compiled {
    pub template: Template,
    pub diagnostics: Diagnostics,
    pub(crate) syntax: Syntax,
    scope: Arc<Scope>,
}

impl View {
    /// The template's text.
    pub fn text(&self) -> &str {
        self.inline.as_deref().unwrap_or(self.placement.file.text())
    }

    /// The template's file, if it has one, and the stylesheets.
    pub fn files(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.inline.is_none().then_some(&self.placement.file).into_iter().chain(&self.style_files)
    }
}

struct Loader<'p> {
    hierarchy: Hierarchy<'p>,
    compilers: &'p Compilers,
    /// Whether the old views were compiled with these very scopes.
    has_old_scopes: bool,
    class: ClassId,
    faults: Vec<Fault>,
}

impl Loader<'_> {
    fn host(&mut self, host: &Host) -> Option<HostView> {
        let properties = host.properties.values().map(|it| (HostKind::Property, it));
        let listeners = host.listeners.values().map(|it| (HostKind::Listener, it));
        let own: Vec<_> = properties.chain(listeners).collect();
        let emitted = Box::new(self.host_template(&own)?);
        let replaced: Vec<_> = host.replaced.iter().map(|(kind, it)| (*kind, it)).collect();
        let checked_part = |bindings: &[(HostKind, &HostBinding)]| {
            self.quiet_host_template(bindings.iter().filter(|(_, it)| it.is_checked))
        };
        let is_all_checked = own.iter().chain(&replaced).all(|(_, it)| it.is_checked);
        Some(HostView {
            emitted,
            replaced: self.quiet_host_template(&replaced).map(Box::new),
            checked_part: (!is_all_checked)
                .then(|| checked_part(&own).into_iter().chain(checked_part(&replaced)).collect()),
        })
    }

    /// None if there are no bindings or one has a fault, which is not reported.
    fn quiet_host_template<'b>(
        &self,
        bindings: impl IntoIterator<Item = &'b (HostKind, &'b HostBinding)>,
    ) -> Option<Template> {
        let entries: Vec<_> =
            bindings.into_iter().map(|&(kind, it)| host_entry(kind, it)).collect();
        let (compiler, mut found) = (&self.compilers.usual, Diagnostics::default());
        let template =
            (!entries.is_empty()).then(|| compiler.compile_host(&entries, &mut found))?;
        (!found.has_errors()).then_some(template)
    }

    fn host_template(&mut self, bindings: &[(HostKind, &HostBinding)]) -> Option<Template> {
        let entries: Vec<_> = bindings.iter().map(|&(kind, it)| host_entry(kind, it)).collect();
        let compiler = &self.compilers.usual;
        let mut found = Diagnostics::default();
        let template =
            (!entries.is_empty()).then(|| compiler.compile_host(&entries, &mut found))?;
        // Angular reports a fault at the whole entry, and ranges do not tell computed entries
        // apart.
        for (entry, &(_, &HostBinding { origin, container, .. })) in
            entries.iter().zip(bindings).filter(|_| !found.is_empty())
        {
            let mut own = Diagnostics::default();
            compiler.compile_host(std::slice::from_ref(entry), &mut own);
            if let Some(diagnostic) = own.into_iter().next() {
                let range =
                    if diagnostic.range.start() < origin.start() { container } else { origin };
                self.report(Diagnostic { range, ..diagnostic });
            }
        }
        (!found.has_errors()).then_some(template)
    }

    fn view(&mut self, component: &Component, scopes: &Scopes, old: Option<&View>) -> Option<View> {
        let own_file = || Arc::clone(&self.hierarchy.module(self.class).source);
        let (file, ranges, inline) = match component.template.as_ref()? {
            TemplateSource::Literal(literal) => {
                (own_file(), Ranges::Mapped(literal.map.clone()), Some(literal.text.clone()))
            }
            TemplateSource::Computed(text) => {
                (own_file(), Ranges::Collapsed(component.template_origin), Some(text.clone()))
            }
            TemplateSource::File(path) => {
                (self.read(path, component.template_origin)?, Ranges::Direct, None)
            }
        };
        let text = inline.as_deref().unwrap_or(file.text());
        let is_literal = matches!(ranges, Ranges::Mapped(_));
        let syntax = Syntax {
            preserve_whitespace: component.preserve_whitespace,
            is_literal,
            markers: component.markers.clone(),
        };
        let compiler = self.compilers.of(&syntax, self.hierarchy.settings);
        let old = old.filter(|old| old.text() == text && old.compiled.syntax == syntax);
        let scope = match old {
            Some(old) if self.has_old_scopes => Arc::clone(&old.scope),
            _ if scopes.is_wide(self.class) => scopes.narrowed(self.hierarchy, self.class, |all| {
                compiler.compile_source(all, text, &mut Diagnostics::default())
            }),
            _ => Arc::clone(scopes.of(self.class)),
        };
        let directives = scope.indexed(self.hierarchy).component.as_ref();
        let directives = directives.map_err(|error| {
            self.report(Diagnostic::error(
                codes::WRONG_VALUE,
                component.template_origin,
                error.to_string(),
            ))
        });
        let compiled = match old.filter(|old| old.compiled.scope.matches_like(&scope)) {
            Some(old) => Arc::clone(&old.compiled),
            None => {
                let mut diagnostics = Diagnostics::default();
                let template = compiler.compile_source(directives.ok()?, text, &mut diagnostics);
                Arc::new(Compiled { template, diagnostics, syntax, scope: Arc::clone(&scope) })
            }
        };
        let placement = Placement { file, ranges };
        self.faults.extend(
            compiled
                .diagnostics
                .iter()
                .map(|found| (self.class.module, placement.place(found.clone()))),
        );
        Some(View {
            style_files: self.style_files(component, &compiled.template),
            placement,
            inline,
            compiled,
            scope,
        })
    }

    fn style_files(&mut self, component: &Component, template: &Template) -> Vec<Arc<SourceFile>> {
        let mut files: Vec<_> = component
            .style_files
            .iter()
            .filter_map(|(path, origin)| self.read(path, *origin))
            .collect();
        let (from, origin) =
            (self.hierarchy.module(self.class).source.path(), component.template_origin);
        for (url, _) in &template.style_urls {
            match find_resource(
                self.hierarchy.namespace.file_system(),
                self.hierarchy.settings,
                from,
                url,
                origin,
            ) {
                Ok(path) => files.extend(self.read(&path, origin)),
                Err(diagnostic) => self.report(diagnostic),
            }
        }
        files
    }

    fn read(&mut self, path: &Path, origin: TextRange) -> Option<Arc<SourceFile>> {
        let report = |error: Arc<ngcast_files::FileError>| {
            let code =
                if error.is_bad_content() { Code::NOT_TEXT } else { codes::MISSING_RESOURCE };
            Diagnostic::error(code, origin, error.to_string())
        };
        self.hierarchy.namespace.resource(path).map_err(|error| self.report(report(error))).ok()
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.faults.push(self.hierarchy.namespace.fault(self.class.module, diagnostic));
    }
}

pub(crate) fn host_entry(kind: HostKind, binding: &HostBinding) -> HostEntry {
    HostEntry { kind, name: binding.name.clone(), value: binding.value.clone() }
}
