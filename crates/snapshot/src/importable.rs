//! The directives and pipes that a template could use after one more import.

use std::path::Path;

use ngcast_files::paths;
use ngcast_ts_program::{
    namespace::Symbol,
    syntax::{ClassId, ModuleId},
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Snapshot;

/// The packages whose directives nearly every application uses.
const COMMON_PACKAGES: [&str; 3] = ["@angular/common", "@angular/router", "@angular/forms"];

/// A directive or a pipe, and the way to it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Importable {
    /// The directive or pipe.
    pub class: ClassId,
    /// What to list in `imports`: the class itself if it is standalone, or else an NgModule that
    /// exports it.
    pub import: ClassId,
    /// Where to import that from, unless it is declared in the same file.
    pub specifier: Option<String>,
}

impl Snapshot<'_> {
    /// The class whose `imports` serve the template of `class`: itself, or the NgModule that
    /// declares it.
    pub fn imports_owner(self, class: ClassId) -> Option<ClassId> {
        let hierarchy = self.hierarchy;
        if hierarchy.info(class).is_standalone()? {
            return Some(class);
        }
        hierarchy.classes.decorated.iter().copied().find(|&other| {
            let module = hierarchy.info(other).module();
            module.is_some_and(|it| it.declarations.classes.iter().any(|it| it.class == class))
        })
    }

    /// What the file `from` can import from the program's sources, and then from Angular's common
    /// packages.
    pub fn nearby_importables(self, from: ModuleId) -> impl Iterator<Item = Importable> {
        let path = self.hierarchy.namespace.path(from);
        let own = self.importable_among(&self.hierarchy.classes.decorated).into_iter();
        let own = own.map(move |(class, import)| {
            let target = self.hierarchy.namespace.path(import.module);
            let specifier = (import.module != from).then(|| paths::import_specifier(path, target));
            Importable { class, import, specifier }
        });
        own.chain(
            COMMON_PACKAGES.iter().flat_map(move |package| self.package_importables(path, package)),
        )
    }

    /// What the file `from` can import from `package`, which may also be one of `paths`.
    pub fn package_importables(self, from: &Path, package: &str) -> Vec<Importable> {
        let namespace = self.hierarchy.namespace;
        let Some(entry) = namespace.resolve(from, package).map(|id| namespace.module(id)) else {
            return Vec::new();
        };
        let public =
            namespace.export_names(entry).into_iter().filter(|name| !name.starts_with('ɵ'));
        let classes: Vec<_> = public
            .filter_map(|name| namespace.member(Symbol::Module(entry), name)?.class())
            .collect();
        let mut pairs = self.importable_among(&classes);
        // An NgModule is the only way to what it exports and its package does not.
        let mut seen: FxHashSet<_> = classes.iter().copied().collect();
        for &import in &classes {
            let Some(module) = self.hierarchy.info(import).module() else { continue };
            for class in module.exports.classes.iter().map(|it| it.class) {
                if self.hierarchy.info(class).is_standalone().is_some() && seen.insert(class) {
                    pairs.push((class, import));
                }
            }
        }
        pairs
            .into_iter()
            .map(|(class, import)| Importable { class, import, specifier: Some(package.into()) })
            .collect()
    }

    /// Each directive and pipe among `classes`, with itself or the first NgModule among them that
    /// exports it.
    fn importable_among(self, classes: &[ClassId]) -> Vec<(ClassId, ClassId)> {
        let mut exporters = FxHashMap::default();
        for &class in classes {
            for exported in
                self.hierarchy.info(class).module().iter().flat_map(|it| &it.exports.classes)
            {
                exporters.entry(exported.class).or_insert(class);
            }
        }
        let with_import = |&class: &ClassId| {
            let is_standalone = self.hierarchy.info(class).is_standalone()?;
            Some((class, if is_standalone { class } else { *exporters.get(&class)? }))
        };
        classes.iter().filter_map(with_import).collect()
    }
}
