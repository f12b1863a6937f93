//! The checks of templates and host bindings that need no types, and the code with which a type
//! checker does the rest.

mod facts;
mod hints;
mod metadata;

use std::sync::{Arc, OnceLock};

use self::facts::{Facts, Tables};
use ngcast_diagnostics::{Diagnostic, Diagnostics};
use ngcast_files::{FileDiagnostic, Placement};
use ngcast_proto_view::{Schemas, Template};
use ngcast_scopes::{Scope, ScopeIndex};
use ngcast_snapshot::{
    PlacedTemplate, Snapshot,
    views::{Compiled, View},
};
use ngcast_ts_program::{Fault, syntax::ClassId};
use ngcast_typecheck::{CheckCode, ClassSite, DirectiveFacts, Host, Missing, Options, Subject};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// The type-check code of one template, or of one class's host bindings.
pub struct CheckUnit {
    /// The component or directive.
    pub class: Arc<ClassSite>,
    /// The code.
    pub code: CheckCode,
    /// Where the template lies.
    pub placement: Placement,
}

impl CheckUnit {
    /// Places a diagnostic whose range is in the template.
    pub fn place(&self, diagnostic: Diagnostic) -> FileDiagnostic {
        self.placement.place(diagnostic)
    }
}

/// The fifth pass.
pub(crate) struct Checks {
    pub faults: Vec<Fault>,
    tables: Tables,
    /// The templates that could be judged.
    templates: FxHashMap<ClassId, Arc<Checked>>,
}

struct Checked {
    basis: Basis,
    is_clean: bool,
    unit: OnceLock<Arc<CheckUnit>>,
}

/// All that the check of a template reads. While it stays the same, so does the result.
struct Basis {
    compiled: Arc<Compiled>,
    placement: Placement,
    class: Arc<ClassSite>,
    mode: (bool, Schemas),
    directives: Vec<Arc<DirectiveFacts>>,
    pipes: Vec<Option<Arc<ClassSite>>>,
}

impl PartialEq for Basis {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.compiled, &other.compiled)
            && Arc::ptr_eq(&self.placement.file, &other.placement.file)
            && (&self.placement.ranges, &self.class, self.mode)
                == (&other.placement.ranges, &other.class, other.mode)
            && (&self.directives, &self.pipes) == (&other.directives, &other.pipes)
    }
}

impl Checks {
    /// Checks all classes in parallel. A result of `old` is kept if all that it was made from is
    /// the same.
    pub(crate) fn run(snapshot: Snapshot, options: &Options, old: Option<&Self>) -> Self {
        let tables = Tables::default();
        let facts = Facts { snapshot, tables: &tables };
        let check_class = |&class: &ClassId| {
            let check = TemplateCheck::new(facts, options, class, None)?;
            let mut faults = Vec::new();
            check.check_host(&mut faults);
            let checked =
                check.check_template(old.and_then(|old| old.templates.get(&class)), &mut faults);
            Some((checked.map(|checked| (class, checked)), faults))
        };
        let (templates, faults): (Vec<_>, Vec<_>) =
            snapshot.hierarchy.classes.decorated.par_iter().filter_map(check_class).unzip();
        Self {
            faults: faults.concat(),
            templates: templates.into_iter().flatten().collect(),
            tables,
        }
    }

    pub(crate) fn of<'p>(
        &'p self,
        snapshot: Snapshot<'p>,
        options: &'p Options,
        class: ClassId,
    ) -> Option<TemplateCheck<'p>> {
        let checked = self.templates.get(&class).map(Arc::as_ref);
        TemplateCheck::new(Facts { snapshot, tables: &self.tables }, options, class, checked)
    }

    /// The type-check code of the whole program. That of a template is kept for as long as it is
    /// right.
    pub(crate) fn units(&self, snapshot: Snapshot, options: &Options) -> Vec<Arc<CheckUnit>> {
        let classes = snapshot.hierarchy.classes.decorated.par_iter();
        let checks = classes.filter_map(|&class| self.of(snapshot, options, class));
        checks.flat_map_iter(|check| check.units()).collect()
    }
}

/// A directive or a component, with all that `ngcast_typecheck` needs to know about it and its
/// scope.
pub struct TemplateCheck<'p> {
    facts: Facts<'p>,
    options: &'p Options,
    class: ClassId,
    is_standalone: bool,
    scope: &'p Scope,
    index: &'p ScopeIndex,
    /// Its template's result, once the pass is over and if the template could be judged.
    checked: Option<&'p Checked>,
}

impl<'p> TemplateCheck<'p> {
    fn new(
        facts: Facts<'p>,
        options: &'p Options,
        class: ClassId,
        checked: Option<&'p Checked>,
    ) -> Option<Self> {
        let Snapshot { hierarchy, scopes, views, .. } = facts.snapshot;
        let is_standalone = hierarchy.info(class).directive()?.is_standalone;
        let scope =
            views.templates.get(&class).map_or_else(|| scopes.of(class), |view| &view.scope);
        Some(Self {
            facts,
            options,
            class,
            is_standalone,
            scope,
            index: scope.indexed(hierarchy),
            checked,
        })
    }

    /// The class and its scope, under the project's own options.
    pub fn subject(&self) -> Subject<'_> {
        Subject {
            class: self.facts.site(self.class),
            standalone: self.is_standalone,
            schemas: self.scope.schemas,
            scope: self,
            options: self.options,
        }
    }

    /// The class's host bindings in `template`, with the facts that checking them takes.
    pub fn host(&self, template: &'p Template) -> Host<'p> {
        let directive = self.facts.snapshot.hierarchy.flattened(self.class);
        let own = self.facts.snapshot.hierarchy.info(self.class).directive();
        let selectors = own.map_or(&[][..], |it| &it.selectors);
        Host { template, directive, selectors, facts: self.facts.directive(self.class) }
    }

    /// Where any class of the program or its libraries is declared.
    pub fn site(&self, class: ClassId) -> &'p Arc<ClassSite> {
        self.facts.site(class)
    }

    /// The host bindings that the project's options check.
    fn hosts(&self) -> Vec<(Host<'p>, Placement)> {
        if !self.options.checks_host_bindings() {
            return Vec::new();
        }
        let Snapshot { hierarchy, views, .. } = self.facts.snapshot;
        let source = &hierarchy.module(self.class).source;
        let models = views.hosts.get(&self.class).into_iter().flat_map(|host| host.checked());
        models.map(|model| (self.host(model), Placement::direct(source))).collect()
    }

    fn check_host(&self, faults: &mut Vec<Fault>) {
        for (host, placement) in self.hosts() {
            let mut found = Diagnostics::default();
            ngcast_typecheck::check_host(&host, &self.subject(), &mut found);
            faults.extend(
                found
                    .into_iter()
                    .map(|diagnostic| (self.class.module, placement.place(diagnostic))),
            );
        }
    }

    fn check_template(
        &self,
        old: Option<&Arc<Checked>>,
        faults: &mut Vec<Fault>,
    ) -> Option<Arc<Checked>> {
        let component = self.facts.snapshot.hierarchy.info(self.class).component()?;
        let view = self.facts.snapshot.views.templates.get(&self.class)?;
        if view.compiled.diagnostics.passed_limit()
            || self.scope.is_poisoned
            || component.is_poisoned
        {
            return None;
        }
        let in_metadata = self.check_metadata(component, &view.compiled.template);
        faults.extend(in_metadata.into_iter().map(|diagnostic| {
            self.facts.snapshot.hierarchy.namespace.fault(self.class.module, diagnostic)
        }));
        let basis = self.basis(view);
        // Hints look at the whole program, so only a clean result can be kept.
        if let Some(old) = old.filter(|old| old.is_clean && old.basis == basis) {
            return Some(Arc::clone(old));
        }
        let mut found = Diagnostics::default();
        ngcast_typecheck::check_template(&view.compiled.template, &self.subject(), &mut found);
        let is_clean = found.is_empty();
        if found.has_errors() && self.facts.snapshot.scopes.is_wide(self.class) {
            found = self.check_in_whole_scope(view).unwrap_or(found);
        }
        faults.extend(
            found
                .into_iter()
                .map(|diagnostic| (self.class.module, view.placement.place(diagnostic))),
        );
        Some(Arc::new(Checked { basis, is_clean, unit: OnceLock::new() }))
    }

    /// A narrowed scope gives the same errors, but lacks the near names that their hints offer.
    fn check_in_whole_scope(&self, view: &View) -> Option<Diagnostics> {
        let snapshot = self.facts.snapshot;
        let template = snapshot.compile_instead(self.class, view.text())?;
        let scope = snapshot.scopes.of(self.class);
        let whole = Self { scope, index: scope.indexed(snapshot.hierarchy), ..*self };
        let mut found = Diagnostics::default();
        ngcast_typecheck::check_template(&template, &whole.subject(), &mut found);
        Some(found)
    }

    fn basis(&self, view: &View) -> Basis {
        use ngcast_typecheck::Scope;
        let template = &view.compiled.template;
        let mut matched: Vec<_> = template
            .binders
            .iter()
            .flat_map(|binder| binder.directives())
            .chain(template.inert_matches.iter().map(|it| it.directive))
            .map(|id| id.index())
            .collect();
        matched.sort_unstable();
        matched.dedup();
        Basis {
            compiled: Arc::clone(&view.compiled),
            placement: view.placement.clone(),
            class: Arc::clone(self.facts.site(self.class)),
            mode: (self.is_standalone, self.scope.schemas),
            directives: matched
                .into_iter()
                .map(|index| Arc::clone(self.directive(index)))
                .collect(),
            pipes: template.pipes.iter().map(|used| self.pipe(&used.name).cloned()).collect(),
        }
    }

    fn template_unit(&self) -> Option<Arc<CheckUnit>> {
        let Checked { basis, unit, .. } = self.checked?;
        let generate = || {
            self.unit(
                ngcast_typecheck::template_code(&basis.compiled.template, &self.subject()),
                basis.placement.clone(),
            )
        };
        Some(Arc::clone(unit.get_or_init(generate)))
    }

    /// The type-check code of its template and of its host bindings, as `check` uses it.
    pub fn units(&self) -> Vec<Arc<CheckUnit>> {
        let of_host = |(host, placement)| {
            self.unit(ngcast_typecheck::host_code(&host, &self.subject()), placement)
        };
        self.template_unit().into_iter().chain(self.hosts().into_iter().map(of_host)).collect()
    }

    /// The navigation code of `model`, which is that of `template` or of another text in its place.
    pub fn navigation_unit(
        &self,
        template: &PlacedTemplate<'_>,
        model: &'p Template,
    ) -> Arc<CheckUnit> {
        let host = template.is_host.then(|| self.host(model));
        let code = ngcast_typecheck::navigation_code(model, &self.subject(), host);
        self.unit(code, template.placement.clone())
    }

    /// Ties code that was generated for one of its templates to that template's place.
    fn unit(&self, code: CheckCode, placement: Placement) -> Arc<CheckUnit> {
        Arc::new(CheckUnit { class: Arc::clone(self.facts.site(self.class)), code, placement })
    }
}

impl ngcast_typecheck::Scope for TemplateCheck<'_> {
    fn directive(&self, index: usize) -> &Arc<DirectiveFacts> {
        self.facts.directive(self.scope.entries[self.index.directives[index]].class)
    }

    fn pipe(&self, name: &str) -> Option<&Arc<ClassSite>> {
        Some(self.facts.site(self.scope.entries[*self.index.pipes.get(name)?].class))
    }

    fn pipe_names(&self) -> Vec<&str> {
        self.index.pipes.keys().map(|name| name.as_str()).collect()
    }

    fn import_for(&self, missing: Missing<'_>) -> Option<String> {
        hints::import_for(self.facts.snapshot, self.class, missing)
    }
}
