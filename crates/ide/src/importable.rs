//! The directives and pipes that one more import would bring into a template's scope.

use std::{collections::BTreeSet, path::Path, sync::OnceLock};

use ngcast_diagnostics::TextSize;
use ngcast_files::{FileSystem, paths};
use ngcast_metadata::CORE;
use ngcast_project::{Project, read_json};
use ngcast_snapshot::Importable;
use ngcast_ts_program::syntax::{ClassId, Declaration};
use serde_json::Value;

use crate::{Import, context::Context, location::is_spec};

/// The entry points of the Angular libraries that a project's package.json names, such as
/// `@angular/cdk/bidi`. They are read when they are first needed.
#[derive(Default)]
pub(crate) struct Libraries(OnceLock<Vec<String>>);

impl Libraries {
    fn entry_points(&self, project: &Project) -> &[String] {
        self.0.get_or_init(|| {
            let (files, folder) = (project.files(), project.config().folder());
            let mut packages = BTreeSet::new();
            for above in folder.ancestors() {
                packages.extend(dependencies(&manifest(&*files, above)).cloned());
            }
            packages.iter().flat_map(|name| entry_points_of(&*files, folder, name)).collect()
        })
    }
}

impl Context<'_> {
    /// Each class with its import, in the order of preference. A class may come more than once.
    pub(crate) fn importables(&self, component: ClassId) -> Vec<(ClassId, Import)> {
        let Some(owner) = self.snapshot.imports_owner(component) else { return Vec::new() };
        let namespace = self.snapshot.hierarchy.namespace;
        let from = namespace.path(owner.module);
        let (mut aliased, mut installed) = (Vec::new(), Vec::new());
        for specifier in self.bare_specifiers() {
            let Some(entry) = namespace.resolve(from, specifier) else { continue };
            if namespace.module(entry).is_ambient {
                installed.extend(self.snapshot.package_importables(from, specifier));
            } else if !from.starts_with(paths::folder(namespace.path(entry))) {
                // One of `paths`. A monorepo's libraries import each other so, but not themselves.
                aliased.extend(self.snapshot.package_importables(from, specifier));
            }
        }
        let nearby = self.snapshot.nearby_importables(owner.module);
        let all = aliased.into_iter().chain(nearby).chain(installed);
        all.filter_map(|it| Some((it.class, self.import_of(it, owner)?))).collect()
    }

    /// The packages and aliases that the sources import, and the libraries that they could.
    fn bare_specifiers(&self) -> BTreeSet<&str> {
        let hierarchy = self.snapshot.hierarchy;
        let modules = hierarchy.program.files.iter().map(|&id| hierarchy.namespace.module(id));
        let requests = modules.flat_map(|module| &module.requests).map(|it| it.specifier.as_str());
        let libraries = self.libraries.entry_points(self.project).iter().map(String::as_str);
        requests.filter(|it| !paths::is_relative(it)).chain(libraries).collect()
    }

    /// None if the file of `owner` cannot name the class.
    fn import_of(&self, importable: Importable, owner: ClassId) -> Option<Import> {
        let (hierarchy, class) = (self.snapshot.hierarchy, importable.import);
        let (namespace, syntax) = (hierarchy.namespace, hierarchy.syntax(class));
        let Some(specifier) = importable.specifier else {
            // A class that is declared later does not exist yet when the decorator runs.
            if !syntax.is_top_level || syntax.range.end() > hierarchy.syntax(owner).range.start() {
                return None;
            }
            let name = syntax.name.to_string();
            return Some(Import { exported: name.clone(), name, specifier: None });
        };
        if is_spec(namespace.path(class.module)) || class.module == owner.module {
            return None;
        }
        let entry = match paths::is_relative(&specifier) {
            true => class.module,
            false => namespace.resolve(namespace.path(owner.module), &specifier)?,
        };
        let exported = namespace.exported_name(entry, class)?.to_string();
        let wanted = if exported == "default" { syntax.name.as_str() } else { &exported };
        let (mut name, mut number) = (wanted.to_owned(), 1);
        while self.is_taken(&name, class, owner) {
            number += 1;
            name = format!("{wanted}{number}");
        }
        Some(Import { name, exported, specifier: Some(specifier) })
    }

    /// Whether the file of `owner` has a name for anything but the value of `class`.
    fn is_taken(&self, name: &str, class: ClassId, owner: ClassId) -> bool {
        let hierarchy = self.snapshot.hierarchy;
        let module = hierarchy.module(owner);
        match module.top().names.get(name) {
            None => false,
            Some(Declaration::Import(import)) if import.is_type_only => true,
            Some(_) => {
                let symbol = hierarchy.namespace.symbol(module, name, TextSize::default());
                symbol.and_then(|it| it.class()) != Some(class)
            }
        }
    }
}

/// None unless the package is installed and uses Angular. Test harnesses are left out.
fn entry_points_of(files: &dyn FileSystem, folder: &Path, package: &str) -> Vec<String> {
    let Some(installed) = paths::find_package(files, folder, package) else { return Vec::new() };
    let manifest = manifest(files, &installed);
    if !dependencies(&manifest).any(|name| name == CORE) {
        return Vec::new();
    }
    let mut found = vec![package.to_owned()];
    for (key, conditions) in manifest["exports"].as_object().into_iter().flatten() {
        if let Some(subpath) = key.strip_prefix("./")
            && conditions["types"].is_string()
            && !subpath.split('/').any(|part| part == "testing" || part.contains('*'))
        {
            found.push(format!("{package}/{subpath}"));
        }
    }
    found
}

/// Null if the folder has no readable package.json.
fn manifest(files: &dyn FileSystem, folder: &Path) -> Value {
    read_json(files, &folder.join("package.json")).map(Value::from).unwrap_or_default()
}

fn dependencies(manifest: &Value) -> impl Iterator<Item = &String> {
    let lists = [&manifest["dependencies"], &manifest["peerDependencies"]];
    lists.into_iter().filter_map(Value::as_object).flat_map(|list| list.keys())
}
