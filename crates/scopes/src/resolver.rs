//! Finds the scope of each component, and the faults in what it imports.
//!
//! This runs on one thread, in program order. A library's NgModule keeps the specifier through
//! which it was first reached, as in Angular's compiler, and generated imports use that specifier.

use std::sync::{Arc, OnceLock};

use ngcast_diagnostics::{Code, Diagnostic, TextRange};
use ngcast_metadata::{
    codes,
    hierarchy::{self, Hierarchy},
};
use ngcast_proto_view::Schemas;
use ngcast_ts_program::{Fault, evaluate::ClassReference, syntax::ClassId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    MOST_CLASSES_FOR_A_TEMPLATE, Resolved,
    lists::{Item, ListId, Lists, Repeats},
    modules::ModuleScope,
};

pub(crate) struct Resolver<'p> {
    pub hierarchy: Hierarchy<'p>,
    /// The NgModules that declare each class.
    pub declarers: FxHashMap<ClassId, Vec<ClassId>>,
    /// `None` while it is being worked out.
    pub modules: FxHashMap<ClassId, Option<ModuleScope>>,
    pub libraries: FxHashMap<ClassId, Option<ListId>>,
    pub lists: Lists,
    pub faults: Vec<Fault>,
}

/// A list of classes in the decorator of `class`, where faults in its elements are reported.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub class: ClassId,
    pub list: TextRange,
}

impl<'p> Resolver<'p> {
    pub(crate) fn new(hierarchy: Hierarchy<'p>) -> Self {
        let (declarers, modules, libraries) = Default::default();
        Self {
            hierarchy,
            declarers,
            modules,
            libraries,
            lists: Lists::default(),
            faults: Vec::new(),
        }
    }

    /// The scope that `list` makes for `sharers` components.
    pub(crate) fn resolved(
        &self,
        list: ListId,
        schemas: Schemas,
        is_poisoned: bool,
        sharers: usize,
    ) -> Arc<Resolved> {
        let is_wide = !self.hierarchy.settings.whole_scopes
            && self.lists.length(list) > MOST_CLASSES_FOR_A_TEMPLATE * sharers;
        Arc::new(Resolved { list, schemas, is_poisoned, is_wide, flat: OnceLock::new() })
    }

    pub(crate) fn scope_of(&mut self, class: ClassId) -> Option<Arc<Resolved>> {
        let info = self.hierarchy.info(class);
        self.check_declared_once(class);
        if info.module().is_some() {
            self.module_scope(class);
        }
        let component = info.component()?;
        if info.is_standalone() == Some(true) {
            return Some(self.standalone_scope(class, component));
        }
        match *self.declarers.get(&class)?.as_slice() {
            [module] => Some(self.module_scope(module)?.compilation),
            _ => {
                let nothing = self.lists.add(Vec::new(), Repeats::FirstWins);
                Some(self.resolved(nothing, Schemas::default(), true, 1))
            }
        }
    }

    fn standalone_scope(
        &mut self,
        class: ClassId,
        component: &hierarchy::Component,
    ) -> Arc<Resolved> {
        let mut items = vec![Item::Class(Arc::new(ClassReference::direct(class)))];
        let mut is_poisoned = component.is_poisoned;
        let mut seen = FxHashSet::from_iter([class]);
        let site = Site { class, list: component.imports.range };
        for reference in component.imports.classes.iter().filter(|it| seen.insert(it.class)) {
            let exports = self.exports(reference);
            // Angular lets `imports: [SharedModule, NotStandalone]` pass if the former exports the
            // latter.
            let is_brought = |lists: &Lists| {
                !lists.find(&items, &FxHashSet::from_iter([reference.class])).is_empty()
            };
            if self.hierarchy.info(reference.class).is_standalone() == Some(false)
                && is_brought(&self.lists)
            {
                continue;
            }
            if exports.is_none() && !self.check_importable(site, reference, codes::UNKNOWN_IMPORT) {
                is_poisoned = true;
                continue;
            }
            items.push(Item::Class(Arc::new(reference.clone())));
            if let Some(exports) = exports {
                items.extend(exports.list.map(Item::List));
                is_poisoned |= exports.is_poisoned;
            }
        }
        let list = self.lists.add(items, Repeats::FirstWins);
        self.resolved(list, component.schemas, is_poisoned, 1)
    }

    /// Whether a class that is no NgModule may stand in `imports`. `code` is for one that is no
    /// directive or pipe either.
    pub(crate) fn check_importable(
        &mut self,
        site: Site,
        reference: &ClassReference,
        code: Code,
    ) -> bool {
        match self.hierarchy.info(reference.class).is_standalone() {
            Some(true) => return true,
            Some(false) => {
                let declarer =
                    self.declarers.get(&reference.class).and_then(|modules| modules.first());
                let module = declarer.map_or("the NgModule that exports it".into(), |&module| {
                    format!("`{}`", self.name(module))
                });
                self.report(
                    site,
                    reference,
                    codes::IMPORT_NOT_STANDALONE,
                    "is not standalone",
                    Some(format!("import {module} instead")),
                );
            }
            None => {
                self.report_no_role(site, reference, code, "component, directive, pipe or NgModule")
            }
        }
        false
    }

    pub(crate) fn report_no_role(
        &mut self,
        site: Site,
        reference: &ClassReference,
        code: Code,
        expected: &str,
    ) {
        let has_failed = self.hierarchy.info(reference.class).has_failed;
        let problem =
            if has_failed { "has errors of its own".into() } else { format!("is no {expected}") };
        self.report(site, reference, code, &problem, None);
    }

    pub(crate) fn report(
        &mut self,
        site: Site,
        reference: &ClassReference,
        code: Code,
        problem: &str,
        hint: Option<String>,
    ) {
        let message = format!("`{}` {problem}", self.name(reference.class));
        let diagnostic = Diagnostic {
            hint,
            ..Diagnostic::error(
                code,
                reference.origin(self.hierarchy.module(site.class), site.list),
                message,
            )
        };
        self.faults.push(self.hierarchy.namespace.fault(site.class.module, diagnostic));
    }

    /// Reports a fault at the declaration of `class`.
    pub(crate) fn report_at(
        &mut self,
        class: ClassId,
        range: TextRange,
        code: Code,
        problem: &str,
    ) {
        let diagnostic =
            Diagnostic::error(code, range, format!("`{}` {problem}", self.name(class)));
        self.faults.push(self.hierarchy.namespace.fault(class.module, diagnostic));
    }

    pub(crate) fn name(&self, class: ClassId) -> &str {
        &self.hierarchy.syntax(class).name
    }
}
