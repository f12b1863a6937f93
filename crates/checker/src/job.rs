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
};

/// The code in each script.
type Scripts = BTreeMap<PathBuf, Vec<Arc<CheckUnit>>>;

/// A project's state at one moment. It borrows nothing, so the project may change while it is checked.
pub struct Job {
    pub(crate) tsconfig: PathBuf,
    pub(crate) options: Map<String, Value>,
    roots: Vec<PathBuf>,
    sources: Vec<Arc<SourceFile>>,
    /// The declaration files of the library classes that the templates use.
    libraries: Vec<Arc<SourceFile>>,
    units: Vec<Arc<CheckUnit>>,
}

impl Job {
    /// Takes the project's sources and the type-check code of its templates.
    pub fn of(project: &Project) -> Self {
        let sources: Vec<_> = project.sources().cloned().collect();
        let units = project.check_units();
        let mut seen: FxHashSet<&Path> = sources.iter().map(|source| source.path()).collect();
        let declaring = units.iter().flat_map(|unit| unit.code.declarations()).map(|it| &*it.class().file);
        let libraries = declaring.filter(|file| seen.insert(file)).filter_map(|file| project.text_of(file)).collect();
        let config = project.config();
        let (tsconfig, options) = (config.path.clone(), config.compiler_options.clone());
        Self { tsconfig, options, roots: config.root_files.clone(), sources, libraries, units }
    }

    /// Where the derived tsconfig stands: beside the real one, from where `types` are found.
    pub(crate) fn derived_tsconfig(&self) -> PathBuf {
        self.tsconfig.with_file_name("tsconfig.ngcast.json")
    }

    /// Where the prelude stands, if there is code that needs it.
    pub(crate) fn prelude(&self) -> Option<PathBuf> {
        Some(self.units.first()?.class.file.with_file_name("prelude.ngcast.ts"))
    }

    pub(crate) fn layer(&self, own_major: Option<u32>) -> Layer {
        let (mut additions, scripts) = self.additions();
        let mut layer = Layer::default();
        for (files, is_checked) in [(&self.sources, true), (&self.libraries, false)] {
            for source in files {
                let additions = additions.remove(source.path()).unwrap_or_default();
                layer.insert(source.path().into(), LayerFile::edited(source, additions, is_checked));
            }
        }
        let mut roots = self.roots.clone();
        roots.extend(self.sources.iter().map(|source| source.path().to_owned()));
        roots.extend(self.prelude().into_iter().chain(scripts.keys().cloned()));
        layer.extend(scripts.into_iter().map(|(path, units)| (path, LayerFile::script(units))));
        layer.extend(self.prelude().map(|path| (path, LayerFile::fixed(PRELUDE.into(), true))));
        let mut seen = FxHashSet::default();
        let roots: Vec<_> = roots.iter().filter(|root| seen.insert(*root)).map(|root| root.to_string_lossy()).collect();
        let tsconfig = json!({"compilerOptions": config::derive(&self.options, own_major), "files": roots});
        layer.insert(self.derived_tsconfig(), LayerFile::fixed(tsconfig.to_string(), false));
        layer
    }

    /// What is added to each real file, and the code that goes into scripts of its own. An edit to a template then
    /// changes only its script, and the class need not be checked again.
    fn additions(&self) -> (FxHashMap<&Path, Vec<Addition>>, Scripts) {
        let mut additions = FxHashMap::<&Path, Vec<Addition>>::default();
        let mut scripts = Scripts::new();
        let declarations = self.units.iter().flat_map(|unit| unit.code.declarations());
        let declarations: BTreeMap<&str, &Declaration> = declarations.map(|it| (it.name(), it)).collect();
        for declaration in declarations.into_values() {
            let ClassSite { file, nested_end, .. } = &**declaration.class();
            additions.entry(file).or_default().push(Addition::declaration(*nested_end, declaration.text()));
        }
        for unit in &self.units {
            let script = scripts.entry(unit.class.file.with_added_extension("ngcast.ts")).or_default();
            match unit.code.beside() {
                Some(class) => additions.entry(&class.file).or_default().push(Addition::code(class.nested_end, unit)),
                None => script.push(Arc::clone(unit)),
            }
        }
        (additions, scripts)
    }
}
