//! What one check needs from a project, and the layer of files that is made of it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_files::SourceFile;
use ngcast_project::{CheckUnit, Project};
use ngcast_typecheck::{ClassSite, Declaration, PRELUDE};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value, json};

use crate::{
    config,
    layer::{Addition, Layer, LayerFile},
    tokens,
};

/// The code in each script.
type Scripts = BTreeMap<PathBuf, Vec<Arc<CheckUnit>>>;

/// A project's state at one moment. It borrows nothing, so the project may change while it is checked.
pub struct Job {
    pub(crate) tsconfig: PathBuf,
    pub(crate) options: Map<String, Value>,
    roots: Vec<PathBuf>,
    sources: Vec<Source>,
    /// The declaration files of the library classes that the templates use.
    libraries: Vec<Arc<SourceFile>>,
    units: Vec<Arc<CheckUnit>>,
    /// Options that TypeScript gets as they are. Null removes one.
    overrides: Map<String, Value>,
    /// Further roots, with their text.
    extra_files: Vec<(PathBuf, String)>,
}

struct Source {
    file: Arc<SourceFile>,
    imports: Vec<PathBuf>,
    is_global: bool,
}

impl Job {
    /// Takes the project's sources and the type-check code of its templates.
    pub fn of(project: &Project) -> Self {
        Self::with_units(project, project.check_units())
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
            file: Arc::clone(file),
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
        let config = project.config();
        Self {
            tsconfig: config.path.clone(),
            options: config.compiler_options.clone(),
            roots: config.root_files.clone(),
            sources,
            libraries,
            units,
            overrides: Map::new(),
            extra_files: Vec::new(),
        }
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
        self.tsconfig.with_file_name("tsconfig.ngcast.json")
    }

    /// Where the prelude stands, if there is code that needs it.
    pub(crate) fn prelude(&self) -> Option<PathBuf> {
        Some(self.units.first()?.class.file.with_file_name("prelude.ngcast.ts"))
    }

    /// Where [`tokens::PROBE`] stands, unless the project's own TypeScript orders unions as the new one does.
    pub(crate) fn token_probe(&self) -> Option<PathBuf> {
        Some(
            self.prelude()
                .filter(|_| !config::orders_stably(&self.options))?
                .with_file_name("tokens.ngcast.ts"),
        )
    }

    /// `tokens` is [`tokens::reordered`].
    pub(crate) fn layer(&self, own_major: Option<u32>, tokens: Option<&Arc<SourceFile>>) -> Layer {
        let (mut additions, scripts) = self.additions();
        let mut edited = |file: &Arc<SourceFile>| {
            LayerFile::edited(file, additions.remove(file.path()).unwrap_or_default())
        };
        let mut layer = Layer::default();
        for Source { file, imports, is_global } in &self.sources {
            let mut source = edited(file);
            (source.imports, source.is_global) = (imports.clone(), *is_global);
            layer.insert(file.path().into(), source);
        }
        for file in tokens
            .filter(|_| !config::orders_stably(&self.options))
            .into_iter()
            .chain(&self.libraries)
        {
            layer.entry(file.path().into()).or_insert_with(|| edited(file).unchecked());
        }
        let mut roots = self.roots.clone();
        roots.extend(self.sources.iter().map(|source| source.file.path().to_owned()));
        let fixed = [(self.prelude(), PRELUDE), (self.token_probe(), tokens::PROBE)];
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
        layer.insert(
            self.derived_tsconfig(),
            LayerFile::fixed(self.tsconfig_text(&roots, own_major)).unchecked(),
        );
        layer
    }

    fn tsconfig_text(&self, roots: &[PathBuf], own_major: Option<u32>) -> String {
        let mut seen = FxHashSet::default();
        let roots: Vec<_> = roots
            .iter()
            .filter(|root| seen.insert(*root))
            .map(|root| root.to_string_lossy())
            .collect();
        let mut options = config::derive(&self.options, own_major);
        config::skip_libraries(&mut options, self.sources.iter().map(|source| source.file.path()));
        options.extend(self.overrides.clone());
        options.retain(|_, value| !value.is_null());
        json!({"compilerOptions": options, "files": roots}).to_string()
    }

    /// What is added to each real file, and the code that goes into scripts of its own. An edit to a template then
    /// changes only its script, and the class need not be checked again.
    fn additions(&self) -> (FxHashMap<&Path, Vec<Addition>>, Scripts) {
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
        for Source { file, .. } in &self.sources {
            for end in tokens::redundant_checks(file.text()) {
                additions.entry(file.path()).or_default().push(Addition::cast(end));
            }
        }
        for unit in &self.units {
            let script =
                scripts.entry(unit.class.file.with_added_extension("ngcast.ts")).or_default();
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
