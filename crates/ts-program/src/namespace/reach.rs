//! The files of the program: the roots, and all that they reach but installed declarations.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use ngcast_diagnostics::{Code, Diagnostic};
use ngcast_files::{FileSystem, paths};
use rustc_hash::FxHashSet;

use super::Namespace;
use crate::syntax::{Module, ModuleId, Request, RequestKind, source_type};

/// An import leads to no file.
pub const MISSING_MODULE: Code = Code::TypeScript(2307);

impl Namespace {
    /// Reads the program in parallel, and lists it in TypeScript's order: each file after those
    /// that it names.
    pub(crate) fn reached_files(&self, roots: &[PathBuf]) -> Vec<ModuleId> {
        let roots: Vec<_> = roots.iter().filter_map(|root| self.file(root)).collect();
        let seen = Mutex::new(FxHashSet::default());
        rayon::scope(|tasks| self.load_all(roots.iter().copied(), &seen, tasks));

        let mut unlisted = seen.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut order = Vec::with_capacity(unlisted.len());
        let mut open = vec![(None, roots.into_iter())];
        while let Some((id, children)) = open.last_mut() {
            match children.find(|child| unlisted.remove(child)) {
                Some(child) => {
                    open.push((Some(child), self.named_files(self.module(child)).into_iter()))
                }
                None => {
                    order.extend(*id);
                    open.pop();
                }
            }
        }
        order
    }

    fn load_all<'s>(
        &'s self,
        files: impl Iterator<Item = ModuleId>,
        seen: &'s Mutex<FxHashSet<ModuleId>>,
        tasks: &rayon::Scope<'s>,
    ) {
        let mut known = seen.lock().unwrap_or_else(PoisonError::into_inner);
        for id in files.filter(|&id| known.insert(id)) {
            tasks.spawn(move |tasks| {
                let named = self.named_files(self.module(id)).into_iter();
                let own: Vec<_> = named.filter(|&id| !self.is_library(id)).collect();
                self.load_all(own.into_iter(), seen, tasks);
            });
        }
    }

    /// A package may ship `.ts` in place of `.d.ts`. TypeScript and Angular then check it.
    fn is_library(&self, id: ModuleId) -> bool {
        let path = self.path(id);
        if !self.is_installed(id) {
            return false;
        }
        // This is asked for each import, and `source_type` takes the whole path apart.
        if path.as_os_str().as_encoded_bytes().ends_with(b".d.ts") {
            return true;
        }
        let kind = source_type(path);
        let is_source = kind.is_typescript() && !kind.is_typescript_definition();
        !is_source || path.extension().is_some_and(|it| it == "json")
    }

    /// TypeScript follows references, then declarations, then `import()`.
    pub fn named_files(&self, module: &Module) -> Vec<ModuleId> {
        let mut requests: Vec<_> = (0..module.requests.len()).collect();
        requests.sort_by_key(|&index| {
            let Request { kind, range, .. } = &module.requests[index];
            (*kind == RequestKind::Dynamic, range.start())
        });
        requests.into_iter().filter_map(|request| self.target(module, request)).collect()
    }

    /// The files that `module` loads when it runs, as far as its `import` and `export` declarations
    /// say.
    pub fn static_imports(&self, module: &Module) -> impl Iterator<Item = ModuleId> {
        let is_static = |&index: &usize| {
            matches!(module.requests[index].kind, RequestKind::Bindings | RequestKind::SideEffect)
        };
        (0..module.requests.len())
            .filter(is_static)
            .filter_map(move |request| self.target(module, request))
    }

    /// The relative imports of `module` that lead nowhere. Any other may name an ambient module,
    /// which only types tell.
    pub fn missing_imports(&self, module: &Module) -> impl Iterator<Item = Diagnostic> {
        let is_missing = move |(index, request): &(usize, &Request)| {
            let is_declaration = matches!(request.kind, RequestKind::Bindings | RequestKind::Types);
            is_declaration
                && paths::is_relative(&request.specifier)
                && self.target(module, *index).is_none()
                && !is_untyped_file(self.file_system(), module.source.path(), &request.specifier)
        };
        module.requests.iter().enumerate().filter(is_missing).map(|(_, request)| {
            Diagnostic::error(
                MISSING_MODULE,
                request.range,
                format!("cannot find the module `{}`", request.specifier),
            )
        })
    }
}

/// Whether `specifier` names JavaScript or an asset, which a bundler may load.
fn is_untyped_file(files: &dyn FileSystem, from: &Path, specifier: &str) -> bool {
    let name = specifier.split(['?', '#']).next().unwrap_or_default();
    ["", ".js", "/index.js"]
        .iter()
        .any(|ending| files.is_file(&paths::join(paths::folder(from), format!("{name}{ending}"))))
}
