//! Merges a chain of configuration files. A path is made absolute by the file that wrote it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_files::{FileSystem, paths};
use oxc_resolver::ResolveOptions;
use serde_json::{Map, Value};

use crate::{ConfigError, faults, package_resolver, read_json, strings};

/// The options whose value is a path or a list of paths.
const PATH_OPTIONS: [&str; 7] =
    ["baseUrl", "rootDir", "rootDirs", "outDir", "outFile", "declarationDir", "typeRoots"];

#[derive(Default)]
pub(crate) struct Merged {
    pub compiler_options: Map<String, Value>,
    pub angular_options: Map<String, Value>,
    pub files: Option<Vec<PathBuf>>,
    pub include: Option<Vec<PathBuf>>,
    pub exclude: Option<Vec<PathBuf>>,
    pub references: Vec<PathBuf>,
    pub files_read: Vec<PathBuf>,
    pub faults: Vec<(u32, String)>,
    /// The folder of the file that gave `paths`.
    paths_folder: PathBuf,
}

pub(crate) fn read(files: &Arc<dyn FileSystem>, path: &Path) -> Result<Merged, ConfigError> {
    let mut reader =
        Reader { files, root: paths::folder(path), open: Vec::new(), merged: Merged::default() };
    reader.read(path)?;
    reader.merged.faults.extend(faults::of_path_targets(&reader.merged.compiler_options));
    reader.anchor_path_targets();
    Ok(reader.merged)
}

struct Reader<'a> {
    files: &'a Arc<dyn FileSystem>,
    /// What `${configDir}` stands for.
    root: &'a Path,
    open: Vec<PathBuf>,
    merged: Merged,
}

impl Reader<'_> {
    fn read(&mut self, path: &Path) -> Result<(), ConfigError> {
        if self.open.iter().any(|open| open == path) {
            return Err(ConfigError::malformed(path, "it extends itself"));
        }
        let mut json = read_json(&**self.files, path)?;
        self.merged.files_read.push(path.into());
        self.open.push(path.into());
        let bases = json.get("extends");
        for base in bases.and_then(Value::as_str).into_iter().chain(strings(bases)) {
            self.read(&find_base(self.files, path, base)?)?;
        }
        self.open.pop();

        self.merged.faults.extend(faults::of_file(&json));
        let folder = paths::folder(path);
        for (name, value) in take_object(&mut json, "compilerOptions", path)? {
            self.set_compiler_option(name, value, folder);
        }
        self.merged.angular_options.extend(take_object(&mut json, "angularCompilerOptions", path)?);
        self.merged.files = self.path_list(&json, "files", path)?.or(self.merged.files.take());
        self.merged.include =
            self.path_list(&json, "include", path)?.or(self.merged.include.take());
        self.merged.exclude =
            self.path_list(&json, "exclude", path)?.or(self.merged.exclude.take());
        // References are not inherited, and the file that was asked for is read last.
        let references = json.get("references").and_then(Value::as_array).into_iter().flatten();
        let written = references.filter_map(|reference| reference["path"].as_str());
        self.merged.references = written.map(|path| anchor(path, folder, self.root)).collect();
        Ok(())
    }

    fn set_compiler_option(&mut self, name: String, mut value: Value, folder: &Path) {
        if PATH_OPTIONS.contains(&name.as_str()) {
            anchor_all(&mut value, folder, self.root);
        } else if name == "paths" {
            self.merged.paths_folder = folder.into();
        }
        if value.is_null() {
            self.merged.compiler_options.shift_remove(&name);
        } else {
            self.merged.compiler_options.insert(name, value);
        }
    }

    fn path_list(
        &self,
        json: &Map<String, Value>,
        name: &str,
        path: &Path,
    ) -> Result<Option<Vec<PathBuf>>, ConfigError> {
        match json.get(name) {
            None | Some(Value::Null) => Ok(None),
            list @ Some(Value::Array(_)) => Ok(Some(
                strings(list).map(|entry| anchor(entry, paths::folder(path), self.root)).collect(),
            )),
            Some(_) => Err(ConfigError::malformed(path, format!("`{name}` must be a list"))),
        }
    }

    /// The targets of `paths` start from the final `baseUrl`, whichever file gave it.
    fn anchor_path_targets(&mut self) {
        let Merged { compiler_options, paths_folder, .. } = &mut self.merged;
        let base = compiler_options
            .get("baseUrl")
            .and_then(Value::as_str)
            .map_or(paths_folder.clone(), PathBuf::from);
        if let Some(Value::Object(patterns)) = compiler_options.get_mut("paths") {
            patterns.values_mut().for_each(|targets| anchor_all(targets, &base, self.root));
        }
    }
}

fn take_object(
    json: &mut Map<String, Value>,
    name: &str,
    path: &Path,
) -> Result<Map<String, Value>, ConfigError> {
    match json.remove(name) {
        Some(Value::Object(members)) => Ok(members),
        None | Some(Value::Null) => Ok(Map::new()),
        Some(_) => Err(ConfigError::malformed(path, format!("`{name}` must be an object"))),
    }
}

fn anchor(path: &str, folder: &Path, root: &Path) -> PathBuf {
    let path = path.replace('\\', "/");
    match path.strip_prefix("${configDir}") {
        Some(rest) => paths::join(root, rest.trim_start_matches('/')),
        None => paths::join(folder, path),
    }
}

fn anchor_all(value: &mut Value, folder: &Path, root: &Path) {
    match value {
        Value::String(path) => *path = anchor(path, folder, root).to_string_lossy().into_owned(),
        Value::Array(list) => list.iter_mut().for_each(|path| anchor_all(path, folder, root)),
        _ => {}
    }
}

fn find_base(files: &Arc<dyn FileSystem>, from: &Path, base: &str) -> Result<PathBuf, ConfigError> {
    let folder = paths::folder(from);
    let found = if paths::is_relative(base) || Path::new(base).is_absolute() {
        [base.to_owned(), format!("{base}.json")]
            .iter()
            .map(|name| paths::join(folder, name))
            .find(|path| files.is_file(path))
    } else {
        let options = ResolveOptions {
            condition_names: ["node", "require", "types"].map(String::from).into(),
            extensions: vec![".json".into()],
            main_fields: vec!["tsconfig".into()],
            main_files: vec!["tsconfig".into()],
            ..ResolveOptions::default()
        };
        package_resolver(Arc::clone(files), options)
            .resolve(folder, base)
            .ok()
            .map(|found| found.into_path_buf())
    };
    found.ok_or_else(|| {
        ConfigError::malformed(from, format!("cannot find `{base}`, which it extends"))
    })
}
