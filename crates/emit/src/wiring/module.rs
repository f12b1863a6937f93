//! What an NgModule's definition and injector name, and the scopes that it sets for its components.

use ngcast_metadata::hierarchy::{ClassList, NgModule, Role, Snippet};
use ngcast_ts_program::{evaluate::ClassReference, syntax::ClassId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Name, Namer, Wiring};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct ModuleWiring {
    pub bootstrap: Vec<Name>,
    pub declarations: Vec<Name>,
    pub imports: Vec<Name>,
    pub exports: Vec<Name>,
    pub is_forward: bool,
    pub injector_imports: Vec<InjectorImport>,
    pub remote_scopes: Vec<RemoteScope>,
    pub remote_scopes_are_forward: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) enum InjectorImport {
    Written(Snippet),
    Class(Name),
}

#[derive(Debug, PartialEq)]
pub(crate) struct RemoteScope {
    pub component: Name,
    pub directives: Vec<Name>,
    pub pipes: Vec<Name>,
}

impl Namer<'_> {
    pub(super) fn module(
        &mut self,
        module: &NgModule,
        components: &FxHashMap<ClassId, Wiring>,
    ) -> ModuleWiring {
        let mut names = |list: &ClassList| {
            list.classes.iter().map(|reference| self.name(reference)).collect::<Vec<_>>()
        };
        let lists = [&module.bootstrap, &module.declarations, &module.imports, &module.exports]
            .map(&mut names);
        let is_forward = lists.iter().flatten().any(Name::is_later);
        let [bootstrap, declarations, imports, exports] = lists;
        let named = module.declarations.classes.iter().zip(&declarations);
        let remote_scopes = named
            .filter_map(|(it, name)| self.remote_scope(name, components.get(&it.class)?))
            .collect();
        ModuleWiring {
            injector_imports: self.injector_imports(module, &imports, &exports),
            remote_scopes_are_forward: module
                .declarations
                .classes
                .iter()
                .chain(&module.imports.classes)
                .any(|it| it.route.is_indirect),
            bootstrap,
            declarations,
            imports,
            exports,
            is_forward,
            remote_scopes,
        }
    }

    fn remote_scope(&mut self, component: &Name, wiring: &Wiring) -> Option<RemoteScope> {
        let classes = wiring.component.is_remote.then_some(&wiring.component.classes.0)?;
        let mut scope =
            RemoteScope { component: component.clone(), directives: Vec::new(), pipes: Vec::new() };
        for reference in classes {
            let is_directive = self.hierarchy.info(reference.class).directive().is_some();
            if is_directive { &mut scope.directives } else { &mut scope.pipes }
                .push(self.name(reference));
        }
        Some(scope)
    }

    /// The injector leaves out what cannot bring providers, so that a bundler can drop it.
    fn injector_imports(
        &self,
        module: &NgModule,
        imports: &[Name],
        exports: &[Name],
    ) -> Vec<InjectorImport> {
        let mut kept = Vec::new();
        for group in &module.import_groups {
            let named = module.imports.classes[group.classes.clone()]
                .iter()
                .zip(&imports[group.classes.clone()]);
            let needed: Vec<_> = named
                .filter(|(it, _)| self.is_module(it) || self.may_bring_providers(it.class))
                .collect();
            if group.has_providers || needed.len() == group.classes.len() {
                kept.push(InjectorImport::Written(group.expression));
            } else {
                kept.extend(
                    needed.into_iter().map(|(_, name)| InjectorImport::Class(name.clone())),
                );
            }
        }
        let exported_modules =
            module.exports.classes.iter().zip(exports).filter(|(it, _)| self.is_module(it));
        kept.extend(exported_modules.map(|(_, name)| InjectorImport::Class(name.clone())));
        kept
    }

    fn is_module(&self, reference: &ClassReference) -> bool {
        self.hierarchy.info(reference.class).module().is_some()
    }

    /// Whether a standalone component imports an NgModule with providers, however indirectly. A
    /// library's may.
    fn may_bring_providers(&self, class: ClassId) -> bool {
        let mut seen = FxHashSet::from_iter([class]);
        let mut pending = vec![class];
        while let Some(class) = pending.pop() {
            let is_library = self.is_published(class);
            let imports = match &self.hierarchy.info(class).role {
                Some(Role::Module(module)) if is_library || module.lists_providers => return true,
                Some(Role::Module(module)) => &module.imports,
                Some(Role::Directive(directive))
                    if is_library && directive.is_component && directive.is_standalone =>
                {
                    return true;
                }
                Some(Role::Directive(directive)) if let Some(component) = &directive.component => {
                    &component.imports
                }
                _ => continue,
            };
            pending.extend(
                imports.classes.iter().map(|it| it.class).filter(|&class| seen.insert(class)),
            );
        }
        false
    }
}
