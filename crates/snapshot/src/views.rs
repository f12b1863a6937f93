//! Reads and compiles each component's template and stylesheets, and each directive's host bindings.

use std::{path::Path, sync::Arc};

use ngcast_binding_syntax::Markers;
use ngcast_compiler::{Compiler, HostEntry, HostKind};
use ngcast_diagnostics::{Code, Diagnostic, Diagnostics, SmolStr, TextRange};
use ngcast_files::SourceFile;
pub(crate) use ngcast_files::{Placement, Ranges};
use ngcast_pipeline::PipelineError;
use ngcast_proto_view::Template;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    Hook,
    cache::Table,
    codes,
    config::Settings,
    hierarchy::{Component, Hierarchy, Host, HostBinding, TemplateSource, find_resource},
    passes::{Analysis, Fault, Inputs},
    scope::Scope,
    syntax::ClassId,
};

#[derive(Default)]
pub(crate) struct Views {
    pub templates: FxHashMap<ClassId, View>,
    /// Of the directives that have any binding or listener.
    pub hosts: FxHashMap<ClassId, HostView>,
}

/// A directive's host bindings and listeners.
pub(crate) struct HostView {
    pub emitted: Template,
    /// Those that later ones have replaced, if there are any and they parse.
    pub replaced: Option<Box<Template>>,
}

/// A component's template and stylesheets.
pub(crate) struct View {
    pub placement: Placement,
    /// The template, unless it is a file.
    inline: Option<SmolStr>,
    pub compiled: Arc<Compiled>,
    /// Those of `styleUrls`, then those that the template links.
    pub style_files: Vec<Arc<SourceFile>>,
}

pub(crate) struct Compiled {
    pub template: Template,
    pub diagnostics: Diagnostics,
    syntax: Syntax,
    scope: Arc<Scope>,
}

impl View {
    pub(crate) fn text(&self) -> &str {
        self.inline.as_deref().unwrap_or(self.placement.file.text())
    }

    /// The template's file, if it has one, and the stylesheets.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.inline.is_none().then_some(&self.placement.file).into_iter().chain(&self.style_files)
    }
}

/// How one template is read.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Syntax {
    preserve_whitespace: bool,
    is_literal: bool,
    markers: Option<[SmolStr; 2]>,
}

/// A compiler for each [`Syntax`] that is in use.
pub(crate) struct Compilers {
    usual: Compiler,
    others: Table<Syntax, Option<Compiler>>,
}

impl Compilers {
    pub(crate) fn new(settings: &Settings, hooks: &[Arc<dyn Hook>]) -> Result<Self, PipelineError> {
        Ok(Self { usual: Syntax::default().compiler(settings, hooks)?, others: Table::default() })
    }
}

impl Syntax {
    fn compiler(
        &self,
        settings: &Settings,
        hooks: &[Arc<dyn Hook>],
    ) -> Result<Compiler, PipelineError> {
        let mut options = ngcast_compiler::Options::angular(settings.capabilities);
        options.parse.preserve_whitespace = self.preserve_whitespace;
        options.parse.normalize_icu_line_endings =
            self.is_literal || settings.normalize_icu_line_endings;
        options.markers = self
            .markers
            .as_ref()
            .map(|[open, close]| Markers::new(open, close))
            .unwrap_or_default();
        let mut steps = ngcast_compiler::default_steps();
        hooks.iter().for_each(|hook| hook.extend_templates(&mut options, &mut steps));
        Compiler::with_steps(options, steps)
    }
}

pub(crate) fn compile(inputs: &Inputs, analysis: &mut Analysis) -> Vec<Fault> {
    let hierarchy = analysis.hierarchy(inputs);
    let compile_class = |&class: &ClassId| {
        let directive = hierarchy.info(class).directive()?;
        let mut loader = Loader { hierarchy, class, faults: Vec::new() };
        let host = loader.host(&directive.host);
        let (scope, old) = (analysis.scopes.of(class), analysis.views.templates.get(&class));
        let view =
            directive.component.as_ref().and_then(|component| loader.view(component, scope, old));
        Some((class, view, host, loader.faults))
    };
    let compiled: Vec<_> = analysis.built.par_iter().filter_map(compile_class).collect();
    let (mut views, mut faults) = (Views::default(), Vec::new());
    for (class, view, host, found) in compiled {
        views.templates.extend(view.map(|view| (class, view)));
        views.hosts.extend(host.map(|host| (class, host)));
        faults.extend(found);
    }
    analysis.views = Arc::new(views);
    faults
}

struct Loader<'p> {
    hierarchy: Hierarchy<'p>,
    class: ClassId,
    faults: Vec<Fault>,
}

impl Loader<'_> {
    fn host(&mut self, host: &Host) -> Option<HostView> {
        let properties = host.properties.values().map(|it| (HostKind::Property, it));
        let listeners = host.listeners.values().map(|it| (HostKind::Listener, it));
        let emitted = self.host_template(&properties.chain(listeners).collect::<Vec<_>>())?;
        let replaced: Vec<_> =
            host.replaced.iter().map(|(kind, it)| host_entry(*kind, it)).collect();
        let (compiler, mut found) =
            (&self.hierarchy.inputs.compilers.usual, Diagnostics::default());
        let replaced =
            (!replaced.is_empty()).then(|| Box::new(compiler.compile_host(&replaced, &mut found)));
        Some(HostView { emitted, replaced: replaced.filter(|_| !found.has_errors()) })
    }

    fn host_template(&mut self, bindings: &[(HostKind, &HostBinding)]) -> Option<Template> {
        let entries: Vec<_> = bindings.iter().map(|&(kind, it)| host_entry(kind, it)).collect();
        let compiler = &self.hierarchy.inputs.compilers.usual;
        let mut found = Diagnostics::default();
        let template =
            (!entries.is_empty()).then(|| compiler.compile_host(&entries, &mut found))?;
        // Angular reports a fault at the whole entry, and ranges do not tell computed entries apart.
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

    fn view(
        &mut self,
        component: &Component,
        scope: &Arc<Scope>,
        old: Option<&View>,
    ) -> Option<View> {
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
        let directives = scope.index(self.hierarchy).component.as_ref();
        let directives = directives.map_err(|error| {
            self.report(Diagnostic::error(
                codes::WRONG_VALUE,
                component.template_origin,
                error.to_string(),
            ))
        });
        let compiled = match old.filter(|old| {
            old.text() == text
                && old.compiled.syntax == syntax
                && old.compiled.scope.matches_like(scope)
        }) {
            Some(old) => Arc::clone(&old.compiled),
            None => {
                let mut diagnostics = Diagnostics::default();
                let template =
                    self.compiler(&syntax).compile_source(directives.ok()?, text, &mut diagnostics);
                Arc::new(Compiled { template, diagnostics, syntax, scope: Arc::clone(scope) })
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
        })
    }

    fn compiler(&self, syntax: &Syntax) -> &Compiler {
        let Inputs { compilers, settings, hooks, .. } = self.hierarchy.inputs;
        // The steps were put in order once when the project was opened.
        compilers
            .others
            .get_or_insert(syntax, || syntax.compiler(settings, hooks).ok())
            .as_ref()
            .unwrap_or(&compilers.usual)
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
            match find_resource(&self.hierarchy.inputs.settings, from, url, origin) {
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
        self.hierarchy.namespace().resource(path).map_err(|error| self.report(report(error))).ok()
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.faults.push(self.hierarchy.inputs.fault(self.class.module, diagnostic));
    }
}

fn host_entry(kind: HostKind, binding: &HostBinding) -> HostEntry {
    HostEntry { kind, name: binding.name.clone(), value: binding.value.clone() }
}
