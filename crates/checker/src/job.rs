//! What one check needs from a project, and the layer of files that is made of it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_diagnostics::Diagnostic;
use ngcast_files::{FileSystem, SourceFile, paths};
use ngcast_js_text::check_nesting;
use ngcast_project::{CheckUnit, Config, Project};
use ngcast_typecheck::{ClassSite, Declaration, PRELUDE};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value, json};

use crate::{
    adapt::{self, Adapter},
    config::{self, Allowed, OwnVersion, Purpose},
    layer::{Addition, Layer, LayerFile},
    locate, option_faults,
};

/// The kinds of file that TypeScript reads.
const EXTENSIONS: [&str; 9] = ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs", "json"];

/// The code in each script.
type Scripts = BTreeMap<PathBuf, Vec<Arc<CheckUnit>>>;

/// A project's state at one moment. It borrows nothing, so the project may change while it is
/// checked.
pub struct Job {
    pub(crate) config: Config,
    pub(crate) files: Arc<dyn FileSystem>,
    version: OwnVersion,
    purpose: Purpose,
    /// The sources for which ngc would write JavaScript. Only [`Purpose::Ngc`] needs them.
    emitted: Vec<PathBuf>,
    /// The other files whose text TypeScript would not find on the disk.
    pub(crate) unsaved: Vec<Arc<SourceFile>>,
    pub(crate) sources: Vec<Source>,
    /// The declaration files of the library classes that the templates use.
    libraries: Vec<Arc<SourceFile>>,
    units: Vec<Arc<CheckUnit>>,
    /// Options that TypeScript gets as they are. Null removes one.
    overrides: Map<String, Value>,
    /// Further roots, with their text.
    extra_files: Vec<(PathBuf, String)>,
    /// What is added to sources for this job alone.
    pub(crate) own_additions: FxHashMap<PathBuf, Vec<Addition>>,
}

pub(crate) struct Source {
    pub(crate) file: Arc<SourceFile>,
    pub(crate) imports: Vec<PathBuf>,
    pub(crate) is_global: bool,
}

impl Job {
    /// Takes the project's sources and the type-check code of its templates. As for `ng build`,
    /// the options that shape TypeScript's output do not count.
    pub fn of(project: &Project) -> Self {
        Self::with_units(project, project.check_units())
    }

    /// The same, but those options count as they do for ngc: `rootDir` must hold the sources, and
    /// with `declaration`, each type must be one that can be written down.
    pub fn as_for_ngc(project: &Project) -> Self {
        let emitted = project.own_modules().map(PathBuf::from).collect();
        Self { purpose: Purpose::Ngc, emitted, ..Self::of(project) }
    }

    /// Takes only the sources, so that what TypeScript emits for them holds no type-check code.
    pub fn of_sources(project: &Project) -> Self {
        Self::with_units(project, Vec::new())
    }

    /// Sets a compiler option, after those of the project are derived. Null removes it.
    ///
    /// To emit declarations, set `noEmit` to false, and `declaration` and `rootDir`.
    pub fn with_option(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.overrides.insert(name.into(), value.into());
        self
    }

    /// Adds a root file that exists only for TypeScript, or gives a source another text.
    pub fn with_file(mut self, path: PathBuf, text: String) -> Self {
        self.extra_files.push((path, text));
        self
    }

    /// Takes the sources and only this type-check code, such as that of the open templates.
    pub fn with_units(project: &Project, units: Vec<Arc<CheckUnit>>) -> Self {
        let source = |file: &Arc<SourceFile>| Source {
            file: within_limits(project, file),
            imports: project.imports(file.path()).into_iter().map(PathBuf::from).collect(),
            is_global: project.is_global(file.path()),
        };
        let sources: Vec<_> = project.sources().map(source).collect();
        let mut seen: FxHashSet<&Path> = sources.iter().map(|source| source.file.path()).collect();
        let declaring =
            units.iter().flat_map(|unit| unit.code.declarations()).map(|it| &*it.class().file);
        let libraries = declaring
            .filter(|file| seen.insert(file))
            .filter_map(|file| project.text_of(file))
            .collect();
        let (config, files) = (project.config().clone(), project.files());
        let is_read = |path: &PathBuf| {
            path.extension().is_some_and(|own| EXTENSIONS.iter().any(|it| own == *it))
                && !seen.contains(path.as_path())
        };
        let unsaved = files.unsaved().into_iter().filter(is_read);
        let unsaved = unsaved.filter_map(|path| read(&*files, &path).ok()).collect();
        Self {
            version: OwnVersion(locate::own_version(&*files, config.folder())),
            config,
            files,
            purpose: Purpose::Types,
            emitted: Vec::new(),
            unsaved,
            sources,
            libraries,
            units,
            overrides: Map::new(),
            extra_files: Vec::new(),
            own_additions: FxHashMap::default(),
        }
    }

    pub(crate) fn folder(&self) -> &Path {
        self.config.folder()
    }

    pub(crate) fn allowed(&self) -> Allowed {
        Allowed::of(&self.config, self.version)
    }

    /// Whether the project's own TypeScript orders the members of a union as TypeScript 7 does.
    pub(crate) fn orders_unions_stably(&self) -> bool {
        self.config.flag("stableTypeOrdering") == Some(true)
    }

    pub(crate) fn option_faults(&self) -> Vec<Diagnostic> {
        option_faults::find(&self.config, self.version, self.purpose, &self.emitted)
    }

    /// The sources whose declarations must be possible to write.
    pub(crate) fn declared_sources(&self) -> &[PathBuf] {
        let is_on = |name| self.config.flag(name) == Some(true);
        let is_turned_off = self.overrides.get("declaration").is_some_and(|value| value == false);
        let is_asked = is_on("declaration") || is_on("composite");
        if is_asked && !is_turned_off { &self.emitted } else { &[] }
    }

    /// The file in which a unit's code stands.
    pub(crate) fn home_of(unit: &CheckUnit) -> PathBuf {
        match unit.code.beside() {
            Some(class) => class.file.to_path_buf(),
            None => unit.class.file.with_added_extension("ngcast.ts"),
        }
    }

    /// Where the derived tsconfig stands: beside the real one, from where `types` are found.
    pub(crate) fn derived_tsconfig(&self) -> PathBuf {
        self.config.path.with_file_name("tsconfig.ngcast.json")
    }

    /// Where the prelude stands, if there is code that needs it.
    pub(crate) fn prelude(&self) -> Option<PathBuf> {
        Some(self.units.first()?.class.file.with_file_name("prelude.ngcast.ts"))
    }

    /// Where [`adapt::PROBE`] stands, if it is needed.
    pub(crate) fn token_probe(&self) -> Option<PathBuf> {
        if self.orders_unions_stably() {
            return None;
        }
        Some(self.prelude()?.with_file_name("tokens.ngcast.ts"))
    }

    /// `adapter` has read this job.
    pub(crate) fn layer(&self, adapter: &Adapter) -> Layer {
        let (mut additions, scripts) = self.additions(adapter);
        let mut edited = |file: &Arc<SourceFile>| {
            let mut all = adapter.additions(file);
            all.extend(additions.remove(file.path()).unwrap_or_default());
            all.extend(self.own_additions.get(file.path()).into_iter().flatten().cloned());
            LayerFile::edited(file, all)
        };
        let mut layer = Layer::default();
        for Source { file, imports, is_global } in &self.sources {
            let mut source = edited(file);
            (source.imports, source.is_global) = (imports.clone(), *is_global);
            layer.insert(file.path().into(), source);
        }
        for file in self.libraries.iter().chain(adapter.library_file()).chain(&self.unsaved) {
            layer.entry(file.path().into()).or_insert_with(|| edited(file));
        }
        let mut roots = self.config.root_files.clone();
        roots.extend(self.sources.iter().map(|source| source.file.path().to_owned()));
        let fixed = [(self.prelude(), PRELUDE), (self.token_probe(), adapt::PROBE)];
        let fixed = fixed
            .into_iter()
            .filter_map(|(path, text)| Some((path?, LayerFile::fixed(text.into()))));
        for (path, file) in
            fixed.chain(scripts.into_iter().map(|(path, units)| (path, LayerFile::script(units))))
        {
            roots.push(path.clone());
            layer.insert(path, file);
        }
        for (path, text) in &self.extra_files {
            roots.push(path.clone());
            let file = SourceFile::new(path, text.as_str());
            layer.insert(path.clone(), LayerFile::edited(&file, Vec::new()));
        }
        layer.insert(self.derived_tsconfig(), LayerFile::fixed(self.tsconfig_text(&roots)));
        layer
    }

    fn tsconfig_text(&self, roots: &[PathBuf]) -> String {
        let mut seen = FxHashSet::default();
        let roots: Vec<_> = roots
            .iter()
            .filter(|root| seen.insert(*root))
            .map(|root| paths::with_slashes(root))
            .collect();
        let mut options = config::derive(&self.config, self.version, self.purpose);
        options.extend(self.overrides.clone());
        options.retain(|_, value| !value.is_null());
        json!({"compilerOptions": options, "files": roots}).to_string()
    }

    /// What is added to each real file, and the code that goes into scripts of its own. An edit to
    /// a template then changes only its script, and the class need not be checked again.
    fn additions(&self, adapter: &Adapter) -> (FxHashMap<&Path, Vec<Addition>>, Scripts) {
        let mut additions = FxHashMap::<&Path, Vec<Addition>>::default();
        let mut scripts = Scripts::new();
        let declarations = self.units.iter().flat_map(|unit| unit.code.declarations());
        let declarations: BTreeMap<&str, &Declaration> =
            declarations.map(|it| (it.name(), it)).collect();
        for declaration in declarations.into_values() {
            let ClassSite { file, nested_end, .. } = &**declaration.class();
            additions
                .entry(file)
                .or_default()
                .push(Addition::declaration(*nested_end, declaration.text()));
        }
        for unit in &self.units {
            let script =
                scripts.entry(unit.class.file.with_added_extension("ngcast.ts")).or_default();
            if adapter.is_unchecked(unit) {
                continue;
            }
            match unit.code.beside() {
                Some(class) => additions
                    .entry(&class.file)
                    .or_default()
                    .push(Addition::code(class.nested_end, unit)),
                None => script.push(Arc::clone(unit)),
            }
        }
        (additions, scripts)
    }
}

/// A source that nests too deeply already has its error, and would overflow a parser's stack.
/// TypeScript gets an empty module in its place.
pub(crate) fn within_limits(project: &Project, file: &Arc<SourceFile>) -> Arc<SourceFile> {
    // Such a source counts as global, which spares nearly all others the scan.
    if project.is_global(file.path()) && check_nesting(file.text()).is_err() {
        return SourceFile::new(file.path(), "export {};");
    }
    Arc::clone(file)
}

pub(crate) fn read(
    files: &dyn FileSystem,
    path: &Path,
) -> Result<Arc<SourceFile>, ngcast_files::FileError> {
    Ok(SourceFile::new(path, files.read_text(path)?))
}
