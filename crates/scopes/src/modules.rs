//! What an NgModule gives to the components that it declares, and to those who import it.

use std::sync::Arc;

use ngcast_diagnostics::Code;
use ngcast_metadata::{codes, hierarchy::NgModule};
use ngcast_ts_program::{
    evaluate::{ClassReference, Route},
    syntax::ClassId,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Resolved,
    lists::{Item, ListId, Repeats},
    resolver::{Resolver, Site},
};

#[derive(Clone)]
pub(crate) struct ModuleScope {
    pub compilation: Arc<Resolved>,
    exports: Exports,
}

/// The directives and pipes that importing an NgModule brings.
#[derive(Clone, Copy)]
pub(crate) struct Exports {
    pub list: Option<ListId>,
    pub is_poisoned: bool,
}

/// The classes that an NgModule can export by name.
type Exportable = FxHashMap<ClassId, Arc<ClassReference>>;

impl Resolver<'_> {
    pub(crate) fn register_declarations(&mut self, class: ClassId) {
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

    pub(crate) fn check_declared_once(&mut self, class: ClassId) {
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
    pub(crate) fn exports(&mut self, reference: &ClassReference) -> Option<Exports> {
        let module = self.hierarchy.info(reference.class).module()?;
        if self.hierarchy.module(reference.class).is_ambient {
            return Some(Exports {
                list: self.library_exports(reference, module),
                is_poisoned: false,
            });
        }
        Some(
            self.module_scope(reference.class)
                .map_or(Exports { list: None, is_poisoned: true }, |scope| scope.exports),
        )
    }

    /// There is no list for one that is asked for while it is being worked out.
    fn library_exports(&mut self, reference: &ClassReference, module: &NgModule) -> Option<ListId> {
        if let Some(&known) = self.libraries.get(&reference.class) {
            return known;
        }
        self.libraries.insert(reference.class, None);
        let mut items = Vec::new();
        for exported in &module.exports.classes {
            let owner = exported.route.owner.as_ref().or(reference.route.owner.as_ref()).cloned();
            let exported = ClassReference {
                class: exported.class,
                route: Route { owner, ..Route::default() },
            };
            if let Some(inner) = self.exports(&exported) {
                items.extend(inner.list.map(Item::List));
            } else if self.hierarchy.info(exported.class).role.is_some() {
                items.push(Item::Class(Arc::new(exported)));
            }
        }
        let list = Some(self.lists.add(items, Repeats::LikeHolder));
        self.libraries.insert(reference.class, list);
        list
    }

    /// Those of `module`'s exports that it declares or imports. `visible` ends with the `declared`
    /// classes.
    fn exportable(
        &self,
        module: &NgModule,
        visible: ListId,
        mut declared: Exportable,
    ) -> Exportable {
        let is_imported = |class: &ClassId| {
            !declared.contains_key(class) && self.hierarchy.info(*class).module().is_none()
        };
        let wanted: FxHashSet<_> =
            module.exports.classes.iter().map(|it| it.class).filter(is_imported).collect();
        if !wanted.is_empty() {
            let found = self.lists.find(&[Item::List(visible)], &wanted);
            declared.extend(found.into_iter().map(|reference| (reference.class, reference)));
        }
        declared
    }

    /// The scope of an NgModule of the program; none if it is asked for while it is being worked
    /// out.
    pub(crate) fn module_scope(&mut self, class: ClassId) -> Option<ModuleScope> {
        if let Some(known) = self.modules.get(&class) {
            return known.clone();
        }
        let module = self.hierarchy.info(class).module()?;
        self.modules.insert(class, None);
        let (mut visible, mut exported) = (Vec::new(), Vec::new());
        let mut is_sound = true;
        let site = |list| Site { class, list };
        for reference in &module.imports.classes {
            is_sound &= self.add_import(site(module.imports.range), reference, &mut visible);
        }
        let imported = visible.len();
        for reference in &module.declarations.classes {
            is_sound &=
                self.add_declaration(site(module.declarations.range), reference, &mut visible);
        }
        let mut declared = Exportable::default();
        for item in &visible[imported..] {
            if let Item::Class(reference) = item {
                declared.insert(reference.class, Arc::clone(reference));
            }
        }
        let list = self.lists.add(visible, Repeats::LastWins);
        let visible = self.exportable(module, list, declared);
        for reference in &module.exports.classes {
            is_sound &=
                self.add_export(site(module.exports.range), reference, &visible, &mut exported);
        }
        for reference in &module.bootstrap.classes {
            self.check_bootstrap(site(module.bootstrap.range), reference);
        }

        let compilation =
            self.resolved(list, module.schemas, !is_sound, module.declarations.classes.len());
        let exported = Some(self.lists.add(exported, Repeats::LastWins));
        let scope = ModuleScope {
            compilation,
            exports: Exports { list: exported, is_poisoned: !is_sound },
        };
        self.modules.insert(class, Some(scope.clone()));
        Some(scope)
    }

    /// Adds what `reference` exports. Returns whether that is sound, or nothing if it is no
    /// NgModule.
    fn add_module(
        &mut self,
        site: Site,
        reference: &ClassReference,
        code: Code,
        entries: &mut Vec<Item>,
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
        entries.extend(exports.list.map(Item::List));
        if exports.is_poisoned {
            self.report(site, reference, code, "has errors of its own", None);
        }
        Some(!exports.is_poisoned)
    }

    fn add_import(
        &mut self,
        site: Site,
        reference: &ClassReference,
        visible: &mut Vec<Item>,
    ) -> bool {
        self.add_module(site, reference, codes::INVALID_MODULE_IMPORT, visible).unwrap_or_else(
            || {
                let is_valid = self.check_importable(site, reference, codes::INVALID_MODULE_IMPORT);
                // A class of the program is imported from its own file, however the NgModule
                // reached it. One of another entry point is imported as a package's is.
                let is_library = self.hierarchy.module(reference.class).is_ambient
                    || (self.hierarchy.settings.has_entry_points
                        && reference.route.owner.is_some());
                let entry = if is_library {
                    reference.clone()
                } else {
                    ClassReference::direct(reference.class)
                };
                if is_valid {
                    visible.push(Item::Class(Arc::new(entry)));
                }
                is_valid
            },
        )
    }

    fn add_declaration(
        &mut self,
        site: Site,
        reference: &ClassReference,
        visible: &mut Vec<Item>,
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
                visible.push(Item::Class(Arc::new(reference.clone())));
                return self.declarers.get(&class).is_none_or(|declarers| declarers.len() == 1);
            }
        }
        false
    }

    fn add_export(
        &mut self,
        site: Site,
        reference: &ClassReference,
        visible: &Exportable,
        exported: &mut Vec<Item>,
    ) -> bool {
        if let Some(is_sound) =
            self.add_module(site, reference, codes::INVALID_MODULE_EXPORT, exported)
        {
            return is_sound;
        }
        if let Some(entry) = visible.get(&reference.class) {
            exported.push(Item::Class(Arc::clone(entry)));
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
