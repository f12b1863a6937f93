//! From a specifier to a file, as TypeScript finds it.
//!
//! The project's own files are found here, by their paths as written. Packages are left to
//! oxc_resolver, which follows `exports` and symbolic links.

use std::{
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_diagnostics::SmolStr;
use ngcast_files::{FileSystem, paths};
use ngcast_tsconfig::{Config, PackageResolver, PathMap, package_resolver, read_json};
use oxc_resolver::{Resolution, ResolveOptions};
use serde_json::Value;

use super::Namespace;
use crate::{cache::Cache, syntax::ModuleId};

/// What an extension in a specifier may stand for.
const SUBSTITUTES: [(&str, &[&str]); 5] = [
    (".js", &[".ts", ".tsx", ".d.ts"]),
    (".mjs", &[".mts", ".d.mts"]),
    (".cjs", &[".cts", ".d.cts"]),
    (".ts", &[".ts"]),
    (".mts", &[".mts"]),
];

pub(super) struct Resolver {
    packages: PackageResolver,
    /// `moduleResolution: node` knows nothing of `exports`, so it reaches the files that those
    /// hide.
    packages_without_exports: Option<PackageResolver>,
    path_map: PathMap,
    root_dirs: Vec<PathBuf>,
    /// What is tried after a path, in turn.
    endings: Vec<String>,
    allows_js: bool,
    allows_json: bool,
    /// For each folder, the nearest at or above it where the search for a package can differ.
    package_roots: Cache<OsString, Arc<OsStr>>,
    bare: Cache<(Arc<OsStr>, SmolStr), Option<ModuleId>>,
    /// The folders of the packages that were reached by name.
    package_folders: boxcar::Vec<PathBuf>,
}

impl Resolver {
    pub(super) fn new(files: &Arc<dyn FileSystem>, config: &Config) -> Self {
        let conditions = ["import"].into_iter().chain(config.strings("customConditions"));
        let options = ResolveOptions {
            condition_names: conditions.map(String::from).collect(),
            symlinks: config.flag("preserveSymlinks") != Some(true),
            ..ResolveOptions::default()
        };
        let packages = package_resolver(Arc::clone(files), options.clone());
        let is_node10 =
            matches!(config.keyword("moduleResolution").as_deref(), Some("node" | "node10"));
        let allows_js = config.flag("allowJs") == Some(true);
        Self {
            packages_without_exports: is_node10.then(|| {
                packages
                    .clone_with_options(ResolveOptions { exports_fields: Vec::new(), ..options })
            }),
            packages,
            path_map: PathMap::of(config),
            root_dirs: config.strings("rootDirs").map(PathBuf::from).collect(),
            endings: endings(config, allows_js),
            allows_js,
            allows_json: config.flag("resolveJsonModule").unwrap_or(!is_node10),
            package_roots: Cache::default(),
            bare: Cache::default(),
            package_folders: boxcar::Vec::new(),
        }
    }

    fn package_root(&self, files: &dyn FileSystem, folder: &Path) -> Arc<OsStr> {
        self.package_roots.get_or_insert(folder.as_os_str(), || {
            let holds = |name: &str| files.exists(&folder.join(name));
            match folder.parent() {
                Some(above) if !holds("node_modules") && !holds("package.json") => {
                    self.package_root(files, above)
                }
                _ => folder.as_os_str().into(),
            }
        })
    }
}

fn endings(config: &Config, allows_js: bool) -> Vec<String> {
    let mut suffixes: Vec<_> = config.strings("moduleSuffixes").collect();
    if suffixes.is_empty() {
        suffixes.push("");
    }
    let extensions = [".ts", ".tsx", ".d.ts"].into_iter().chain(allows_js.then_some(".js"));
    extensions
        .flat_map(|extension| suffixes.iter().map(move |suffix| format!("{suffix}{extension}")))
        .collect()
}

impl Namespace {
    /// The file that `specifier` names when the file `from` holds it.
    pub fn resolve(&self, from: &Path, specifier: &str) -> Option<ModuleId> {
        let folder = paths::folder(from);
        if paths::is_relative(specifier) || specifier.starts_with('/') {
            let path = paths::join(folder, specifier);
            let names_folder = specifier.ends_with(['/', '.']);
            let found = if names_folder { self.folder_entry(&path) } else { self.entry(&path) };
            return found.or_else(|| self.entry_in_other_root(&path));
        }
        let key = (self.resolver.package_root(self.file_system(), folder), specifier.into());
        self.resolver.bare.get_or_insert(&key, || {
            let own =
                self.resolver.path_map.targets(specifier).iter().find_map(|it| self.entry(it));
            own.or_else(|| self.package_entry(from, specifier))
        })
    }

    /// Whether `path` lies in a package that is imported by name, as one of a workspace is through
    /// its link.
    pub fn is_in_package(&self, path: &Path) -> bool {
        self.resolver
            .package_folders
            .iter()
            .any(|(_, folder)| path.starts_with(folder) && !self.folder.starts_with(folder))
    }

    fn entry(&self, path: &Path) -> Option<ModuleId> {
        self.substituted(path)
            .or_else(|| self.with_endings(path, &self.resolver.endings))
            .or_else(|| self.folder_entry(path))
    }

    fn substituted(&self, path: &Path) -> Option<ModuleId> {
        let text = path.to_str()?;
        let typed = SUBSTITUTES.iter().find_map(|(written, meant)| {
            self.with_endings(Path::new(text.strip_suffix(written)?), meant)
        });
        let Resolver { allows_js, allows_json, .. } = self.resolver;
        let is_allowed = allows_js && (text.ends_with(".js") || text.ends_with(".mjs"))
            || allows_json && text.ends_with(".json");
        typed.or_else(|| is_allowed.then(|| self.file(path))?)
    }

    fn with_endings(&self, path: &Path, endings: &[impl AsRef<str>]) -> Option<ModuleId> {
        endings.iter().find_map(|ending| {
            let mut candidate =
                OsString::with_capacity(path.as_os_str().len() + ending.as_ref().len());
            candidate.extend([path.as_os_str(), ending.as_ref().as_ref()]);
            self.file(Path::new(&candidate))
        })
    }

    fn folder_entry(&self, folder: &Path) -> Option<ModuleId> {
        let manifest = folder.join("package.json");
        let declared = self.file(&manifest).and_then(|_| self.package_entry(&manifest, "./"));
        declared.or_else(|| self.with_endings(&folder.join("index"), &self.resolver.endings))
    }

    /// `rootDirs` lays several folders over one another.
    fn entry_in_other_root(&self, path: &Path) -> Option<ModuleId> {
        let roots = &self.resolver.root_dirs;
        let inner = roots
            .iter()
            .filter_map(|root| path.strip_prefix(root).ok())
            .min_by_key(|inner| inner.as_os_str().len())?;
        roots.iter().find_map(|root| self.entry(&root.join(inner)))
    }

    fn package_entry(&self, from: &Path, specifier: &str) -> Option<ModuleId> {
        let mut resolvers =
            [&self.resolver.packages].into_iter().chain(&self.resolver.packages_without_exports);
        resolvers.find_map(|resolver| {
            let found = resolver.resolve_dts(from, specifier).ok()?;
            let is_typed = found
                .path()
                .extension()
                .is_some_and(|it| ["ts", "tsx", "mts", "cts"].iter().any(|typed| it == *typed));
            if let Some(manifest) =
                found.package_json().filter(|_| !specifier.starts_with(['.', '#']))
            {
                self.resolver.package_folders.push(manifest.directory().into());
            }
            if !is_typed {
                return None;
            }
            self.named_declarations(&found, specifier).or_else(|| self.file(found.path()))
        })
    }

    /// With `"typings": "index.d.ts"` and an `index.ts` beside that file, TypeScript takes the one
    /// that is named, and oxc_resolver the other.
    fn named_declarations(&self, found: &Resolution, specifier: &str) -> Option<ModuleId> {
        fn names(value: &Value, is_it: &impl Fn(&str) -> bool) -> bool {
            match value {
                Value::String(path) => is_it(path),
                Value::Object(members) => members.values().any(|inner| names(inner, is_it)),
                _ => false,
            }
        }
        let stem = found.path().file_stem()?.to_str()?;
        if stem.ends_with(".d") {
            return None;
        }
        let extension = format!("d.{}", found.path().extension()?.to_str()?);
        let declarations = found.path().with_extension(extension);
        let file = self.file(&declarations)?;
        let package = found.package_json()?;
        let manifest = read_json(self.file_system(), package.path()).ok()?;
        let folder = paths::folder(package.realpath());
        let is_it = |path: &str| {
            [package.directory(), folder].iter().any(|it| paths::join(it, path) == declarations)
        };
        // `types` has no say in an import of the file by its own name, such as `package/index`.
        let is_by_name = specifier.ends_with(&format!("/{stem}"));
        let fields = if is_by_name { &["exports"][..] } else { &["exports", "types", "typings"] };
        let is_named = fields.iter().filter_map(|&it| manifest.get(it)).any(|it| names(it, &is_it));
        is_named.then_some(file)
    }
}
