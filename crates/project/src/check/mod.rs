//! The checks of templates and host bindings that need no types, and the code with which a type checker does the rest.

mod facts;
mod hints;
mod metadata;

use std::sync::{Arc, OnceLock};

use facts::{Facts, Tables};
use ngcast_diagnostics::{Diagnostic, Diagnostics};
use ngcast_files::FileDiagnostic;
use ngcast_typecheck::{CheckCode, ClassSite, DirectiveFacts, Host, Missing, Schemas, Subject};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    passes::{Analysis, Fault, Inputs},
    scope::{Scope, ScopeIndex},
    syntax::ClassId,
    views::{Compiled, Placement, Ranges, View},
};

/// The type-check code of one template, or of one class's host bindings.
pub struct CheckUnit {
    /// The component or directive.
    pub class: Arc<ClassSite>,
    /// The code.
    pub code: CheckCode,
    placement: Placement,
}

impl CheckUnit {
    /// Places a diagnostic whose range is in the template.
    pub fn place(&self, diagnostic: Diagnostic) -> FileDiagnostic {
        self.placement.place(diagnostic)
    }
}

#[derive(Default)]
pub(crate) struct Checks {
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

pub(crate) fn check(inputs: &Inputs, analysis: &mut Analysis) -> Vec<Fault> {
    let tables = Tables::default();
    let facts = Facts { hierarchy: analysis.hierarchy(inputs), analysis, tables: &tables };
    let check_class = |&class: &ClassId| {
        let target = Target::new(facts, class)?;
        let mut faults = Vec::new();
        target.check_host(&mut faults);
        let checked = target.check_template(analysis.checks.templates.get(&class), &mut faults);
        Some((checked.map(|checked| (class, checked)), faults))
    };
    let (templates, faults): (Vec<_>, Vec<_>) =
        analysis.built.par_iter().filter_map(check_class).unzip();
    analysis.checks =
        Arc::new(Checks { templates: templates.into_iter().flatten().collect(), tables });
    faults.concat()
}

/// The type-check code of the whole program. That of a template is kept for as long as it is right.
pub(crate) fn units(inputs: &Inputs, analysis: &Analysis) -> Vec<Arc<CheckUnit>> {
    let facts =
        Facts { hierarchy: analysis.hierarchy(inputs), analysis, tables: &analysis.checks.tables };
    let targets = analysis.built.par_iter().filter_map(|&class| Target::new(facts, class));
    targets.flat_map_iter(|target| target.units()).collect()
}

/// A directive or component, with its scope.
struct Target<'p> {
    facts: Facts<'p>,
    class: ClassId,
    is_standalone: bool,
    scope: &'p Scope,
    index: &'p ScopeIndex,
}

impl<'p> Target<'p> {
    fn new(facts: Facts<'p>, class: ClassId) -> Option<Self> {
        let is_standalone = facts.hierarchy.info(class).directive()?.is_standalone;
        let scope = facts.analysis.scopes.of(class);
        Some(Self { facts, class, is_standalone, scope, index: scope.index(facts.hierarchy) })
    }

    fn subject(&self) -> Subject<'_> {
        let options = &self.facts.hierarchy.inputs.check_options;
        Subject {
            class: self.facts.site(self.class),
            standalone: self.is_standalone,
            schemas: self.scope.schemas,
            scope: self,
            options,
        }
    }

    fn hosts(&self) -> impl Iterator<Item = (Host<'p>, Placement)> {
        let (facts, class, hierarchy) = (self.facts, self.class, self.facts.hierarchy);
        let view = facts
            .analysis
            .views
            .hosts
            .get(&class)
            .filter(|_| hierarchy.inputs.check_options.checks_host_bindings());
        let templates = view
            .into_iter()
            .flat_map(|view| [&view.emitted].into_iter().chain(view.replaced.as_deref()));
        templates.map(move |template| {
            let host = Host {
                template,
                directive: hierarchy.flattened(class),
                facts: facts.directive(class),
            };
            (
                host,
                Placement {
                    file: Arc::clone(&hierarchy.module(class).source),
                    ranges: Ranges::Direct,
                },
            )
        })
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
        let component = self.facts.hierarchy.info(self.class).component()?;
        let view = self.facts.analysis.views.templates.get(&self.class)?;
        if view.compiled.diagnostics.has_errors() || self.scope.is_poisoned || component.is_poisoned
        {
            return None;
        }
        let in_metadata = self.check_metadata(component, &view.compiled.template);
        faults.extend(
            in_metadata
                .into_iter()
                .map(|diagnostic| self.facts.hierarchy.inputs.fault(self.class.module, diagnostic)),
        );
        let basis = self.basis(view);
        // Hints look at the whole program, so only a clean result can be kept.
        if let Some(old) = old.filter(|old| old.is_clean && old.basis == basis) {
            return Some(Arc::clone(old));
        }
        let mut found = Diagnostics::default();
        ngcast_typecheck::check_template(&view.compiled.template, &self.subject(), &mut found);
        let is_clean = found.is_empty();
        faults.extend(
            found
                .into_iter()
                .map(|diagnostic| (self.class.module, view.placement.place(diagnostic))),
        );
        Some(Arc::new(Checked { basis, is_clean, unit: OnceLock::new() }))
    }

    fn basis(&self, view: &View) -> Basis {
        use ngcast_typecheck::Scope;
        let template = &view.compiled.template;
        let mut matched: Vec<_> = template
            .binders
            .iter()
            .flat_map(|binder| binder.directives())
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
        let Checked { basis, unit, .. } =
            &**self.facts.analysis.checks.templates.get(&self.class)?;
        let generate = || {
            self.unit(
                ngcast_typecheck::template_code(&basis.compiled.template, &self.subject()),
                basis.placement.clone(),
            )
        };
        Some(Arc::clone(unit.get_or_init(generate)))
    }

    fn units(&self) -> Vec<Arc<CheckUnit>> {
        let of_host = |(host, placement)| {
            self.unit(ngcast_typecheck::host_code(&host, &self.subject()), placement)
        };
        self.template_unit().into_iter().chain(self.hosts().map(of_host)).collect()
    }

    fn unit(&self, code: CheckCode, placement: Placement) -> Arc<CheckUnit> {
        Arc::new(CheckUnit { class: Arc::clone(self.facts.site(self.class)), code, placement })
    }
}

impl ngcast_typecheck::Scope for Target<'_> {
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
        hints::import_for(self.facts, self.class, missing)
    }
}
