//! What an NgModule gives to the components that it declares, and to those who import it.

use std::sync::Arc;

use indexmap::IndexMap;
use ngcast_diagnostics::Code;
use ngcast_ts_program::{
    evaluate::{ClassReference, Route},
    syntax::ClassId,
};
use rustc_hash::FxBuildHasher;

use super::{Resolver, Scope, Site};
use crate::{codes, hierarchy::NgModule};

#[derive(Clone)]
pub(super) struct ModuleScope {
    pub compilation: Arc<Scope>,
    exports: Exports,
}

/// The directives and pipes that importing an NgModule brings.
#[derive(Clone, Default)]
pub(super) struct Exports {
    pub entries: Arc<[Arc<ClassReference>]>,
    pub is_poisoned: bool,
}

/// A class keeps the place of its first mention and the route of its last.
type Entries = IndexMap<ClassId, Arc<ClassReference>, FxBuildHasher>;

impl Resolver<'_> {
    pub(super) fn register_declarations(&mut self, class: ClassId) {
        for declared in self
            .hierarchy
            .info(class)
            .module()
            .into_iter()
            .flat_map(|module| &module.declarations.classes)
        {
            let declarers = self.declarers.entry(declared.class).or_default();
            if declarers.last() != Some(&class) {
                declarers.push(class);
            }
        }
    }

    pub(super) fn check_declared_once(&mut self, class: ClassId) {
        if let Some([first, second, ..]) = self.declarers.get(&class).map(Vec::as_slice) {
            let problem =
                format!("is declared by both `{}` and `{}`", self.name(*first), self.name(*second));
            self.report_at(
                class,
                self.hierarchy.syntax(class).name_range,
                codes::DECLARED_TWICE,
                &problem,
            );
        }
    }

    /// What `reference` exports, if it is an NgModule.
    pub(super) fn exports(&mut self, reference: &ClassReference) -> Option<Exports> {
        let module = self.hierarchy.info(reference.class).module()?;
        if self.hierarchy.module(reference.class).is_ambient {
            return Some(self.library_exports(reference, module));
        }
        Some(
            self.module_scope(reference.class)
                .map_or(Exports { is_poisoned: true, ..Exports::default() }, |scope| scope.exports),
        )
    }

    fn library_exports(&mut self, reference: &ClassReference, module: &NgModule) -> Exports {
        if let Some(known) = self.libraries.get(&reference.class) {
            return known.clone();
        }
        self.libraries.insert(reference.class, Exports::default());
        let mut entries = Vec::new();
        for exported in &module.exports.classes {
            let owner = exported.route.owner.as_ref().or(reference.route.owner.as_ref()).cloned();
            let exported = ClassReference {
                class: exported.class,
                route: Route { owner, ..Route::default() },
            };
            match self.exports(&exported) {
                Some(inner) => entries.extend_from_slice(&inner.entries),
                None => entries.extend(
                    self.hierarchy.info(exported.class).role.is_some().then(|| Arc::new(exported)),
                ),
            }
        }
        let exports = Exports { entries: entries.into(), is_poisoned: false };
        self.libraries.insert(reference.class, exports.clone());
        exports
    }

    /// The scope of an NgModule of the program; none if it is asked for while it is being worked out.
    pub(super) fn module_scope(&mut self, class: ClassId) -> Option<ModuleScope> {
        if let Some(known) = self.modules.get(&class) {
            return known.clone();
        }
        let module = self.hierarchy.info(class).module()?;
        self.modules.insert(class, None);
        let (mut visible, mut exported) = (Entries::default(), Entries::default());
        let mut is_sound = true;
        let site = |list| Site { class, list };
        for reference in &module.imports.classes {
            is_sound &= self.add_import(site(module.imports.range), reference, &mut visible);
        }
        for reference in &module.declarations.classes {
            is_sound &=
                self.add_declaration(site(module.declarations.range), reference, &mut visible);
        }
        for reference in &module.exports.classes {
            is_sound &=
                self.add_export(site(module.exports.range), reference, &visible, &mut exported);
        }
        module
            .bootstrap
            .classes
            .iter()
            .for_each(|reference| self.check_bootstrap(site(module.bootstrap.range), reference));

        let compilation = Scope {
            entries: visible.into_values().collect(),
            schemas: module.schemas,
            is_poisoned: !is_sound,
            ..Scope::default()
        };
        let exports = Exports { entries: exported.into_values().collect(), is_poisoned: !is_sound };
        let scope = ModuleScope { compilation: Arc::new(compilation), exports };
        self.modules.insert(class, Some(scope.clone()));
        Some(scope)
    }

    /// Adds what `reference` exports. Returns whether that is sound, or nothing if it is no NgModule.
    fn add_module(
        &mut self,
        site: Site,
        reference: &ClassReference,
        code: Code,
        entries: &mut Entries,
    ) -> Option<bool> {
        if matches!(self.modules.get(&reference.class), Some(None)) {
            let range = self.hierarchy.syntax(reference.class).name_range;
            self.report_at(
                reference.class,
                range,
                code,
                "imports or exports itself, through other NgModules",
            );
            return Some(false);
        }
        let exports = self.exports(reference)?;
        entries.extend(exports.entries.iter().map(|entry| (entry.class, Arc::clone(entry))));
        if exports.is_poisoned {
            self.report(site, reference, code, "has errors of its own", None);
        }
        Some(!exports.is_poisoned)
    }

    fn add_import(
        &mut self,
        site: Site,
        reference: &ClassReference,
        visible: &mut Entries,
    ) -> bool {
        self.add_module(site, reference, codes::INVALID_MODULE_IMPORT, visible).unwrap_or_else(
            || {
                let is_valid = self.check_importable(site, reference, codes::INVALID_MODULE_IMPORT);
                // A class of the program is imported from its own file, however the NgModule reached it.
                let is_library = self.hierarchy.module(reference.class).is_ambient;
                let entry = if is_library {
                    reference.clone()
                } else {
                    ClassReference::direct(reference.class)
                };
                visible.extend(is_valid.then(|| (reference.class, Arc::new(entry))));
                is_valid
            },
        )
    }

    fn add_declaration(
        &mut self,
        site: Site,
        reference: &ClassReference,
        visible: &mut Entries,
    ) -> bool {
        let (class, info) = (reference.class, self.hierarchy.info(reference.class));
        match info.is_standalone() {
            _ if self.hierarchy.module(class).is_ambient => {
                let hint = Some("import it, or the NgModule that exports it".into());
                self.report(
                    site,
                    reference,
                    codes::INVALID_DECLARATION,
                    "belongs to a library, so it cannot be declared here",
                    hint,
                );
            }
            None => self.report_no_role(
                site,
                reference,
                codes::INVALID_DECLARATION,
                "component, directive or pipe",
            ),
            Some(true) => {
                let hint = Some("move it to `imports`, or give it `standalone: false`".into());
                self.report(
                    site,
                    reference,
                    codes::DECLARES_STANDALONE,
                    "is standalone, so no NgModule can declare it",
                    hint,
                );
            }
            Some(false) => {
                if info.directive().is_some_and(|directive| directive.selector.is_none()) {
                    self.report_at(
                        class,
                        self.hierarchy.syntax(class).range,
                        codes::MISSING_SELECTOR,
                        "is declared, but has no selector",
                    );
                }
                visible.insert(class, Arc::new(reference.clone()));
                return self.declarers.get(&class).is_none_or(|declarers| declarers.len() == 1);
            }
        }
        false
    }

    fn add_export(
        &mut self,
        site: Site,
        reference: &ClassReference,
        visible: &Entries,
        exported: &mut Entries,
    ) -> bool {
        if let Some(is_sound) =
            self.add_module(site, reference, codes::INVALID_MODULE_EXPORT, exported)
        {
            return is_sound;
        }
        if let Some(entry) = visible.get(&reference.class) {
            exported.insert(reference.class, Arc::clone(entry));
            return true;
        }
        match self.hierarchy.info(reference.class).is_standalone() {
            Some(is_standalone) => {
                let hint = if is_standalone {
                    "add it to `imports` too"
                } else {
                    "declare it here, or import the NgModule that exports it"
                };
                self.report(
                    site,
                    reference,
                    codes::INVALID_REEXPORT,
                    "is exported, but neither declared nor imported",
                    Some(hint.into()),
                );
            }
            None => self.report_no_role(
                site,
                reference,
                codes::INVALID_MODULE_EXPORT,
                "component, directive, pipe or NgModule",
            ),
        }
        false
    }

    fn check_bootstrap(&mut self, site: Site, reference: &ClassReference) {
        if self.hierarchy.info(reference.class).is_standalone() == Some(true) {
            let hint = Some("start it with `bootstrapApplication`".into());
            self.report(
                site,
                reference,
                codes::BOOTSTRAPS_STANDALONE,
                "is standalone, so no NgModule can bootstrap it",
                hint,
            );
        }
    }
}
