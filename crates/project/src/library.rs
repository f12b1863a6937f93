//! What is particular to a library: its entry points, and the declarations of its sources.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_emit::Declarations;
use ngcast_files::{FileSystem, paths};
use ngcast_tsconfig::{Config, ConfigError, EntryPoint};
use serde_json::{Map, Value, json};

use crate::{EmitError, Options, Output, Project, ProjectError};

/// A library that is built for a package. Its program is what its entry points reach.
#[derive(Debug, Clone, Default)]
pub struct Library {
    /// The one with the package's own name comes first.
    pub entry_points: Vec<EntryPoint>,
    /// Whether the `.d.ts` files that the tsconfig selects are part of the program too.
    pub keeps_declaration_files: bool,
    /// Whether the mode is `partial` where the tsconfig names none.
    pub is_partial_by_default: bool,
    /// These take the place of the tsconfig's `compilerOptions`.
    pub compiler_options: Map<String, Value>,
    /// The same for `angularCompilerOptions`.
    pub angular_options: Map<String, Value>,
}

/// The tsconfig, with what the Angular Package Format demands if it is a library's.
pub(crate) fn read_config(
    files: Arc<dyn FileSystem>,
    tsconfig: &Path,
    options: &Options,
) -> Result<Config, ConfigError> {
    let Some(library) = &options.library else { return Config::read(files, tsconfig) };
    let mut config = Config::read_even_if_empty(Arc::clone(&files), tsconfig)?;
    if let Some(EntryPoint { specifier, file }) =
        library.entry_points.iter().find(|entry| !files.is_file(&entry.file))
    {
        let problem = format!("the entry point {specifier} does not exist");
        return Err(ConfigError::malformed(file, problem));
    }
    let is_declaration = |root: &PathBuf| root.to_string_lossy().ends_with(".d.ts");
    config.root_files.retain(|root| library.keeps_declaration_files && is_declaration(root));
    config.root_files.extend(library.entry_points.iter().map(|entry| entry.file.clone()));
    config.lead_to_sources(&library.entry_points);

    let compiler = &mut config.compiler_options;
    compiler.insert("target".into(), "es2022".into());
    compiler.insert("removeComments".into(), false.into());
    compiler.extend(["declaration", "sourceMap"].map(|name| (name.into(), true.into())));
    compiler.extend(library.compiler_options.clone());
    // Bundles take the place of a flat module, and an entry point may lie anywhere.
    compiler.remove("rootDir");
    let angular = &mut config.angular_options;
    angular.remove("flatModuleOutFile");
    // Old workspaces still have it. It adds only JSDoc comments, which a bundle leaves out.
    angular.remove("annotateForClosureCompiler");
    if library.is_partial_by_default {
        angular.entry("compilationMode").or_insert("partial".into());
    }
    angular.extend(library.angular_options.clone());
    Ok(config)
}

/// The source from which `flatModuleOutFile` exports: the only root, or else the nearest
/// `index.ts`.
pub(crate) fn flat_index(config: &Config) -> Option<&PathBuf> {
    let is_source = |root: &&PathBuf| !root.to_string_lossy().ends_with(".d.ts");
    match config.root_files.iter().filter(is_source).collect::<Vec<_>>()[..] {
        [only] => Some(only),
        ref several => {
            let indexes = several.iter().rev().filter(|root| root.ends_with("index.ts"));
            indexes.min_by_key(|root| root.as_os_str().len()).copied()
        }
    }
}

impl Project {
    /// The sources that are bundled into the entry point with this index, in no order.
    pub fn entry_point_sources(&self, index: usize) -> impl Iterator<Item = &Path> {
        self.wiring().entry_point_sources(index).map(|id| self.namespace.path(id))
    }

    /// Whether that entry point has an `export default` that the library itself can do without.
    pub fn has_spare_default(&self, index: usize) -> bool {
        self.wiring().has_spare_default(&self.namespace, index)
    }

    /// The file that `specifier` names when the file `from` holds it.
    pub fn resolve(&self, from: &Path, specifier: &str) -> Option<&Path> {
        Some(self.namespace.path(self.namespace.resolve(from, specifier)?))
    }

    /// The `.d.ts` of a source: what TypeScript has `written` for it, with Angular's static
    /// members. The source map names the source by its absolute path.
    ///
    /// # Errors
    /// As for [`emit`](Self::emit).
    pub fn emit_declarations(
        &self,
        module: &Path,
        written: &Declarations,
    ) -> Result<Output, EmitError> {
        let Declarations { text, mappings } =
            self.sound_file(module, None)?.declarations(written)?;
        let map = mappings.map(|it| source_map("", &module.to_string_lossy(), &it));
        Ok(Output { code: text, map })
    }

    /// The same as files, for a source whose declarations go to `destination`.
    ///
    /// # Errors
    /// As for [`emit`](Self::emit).
    pub fn emit_declaration_files(
        &self,
        module: &Path,
        written: &Declarations,
        destination: &Path,
    ) -> Result<Vec<(PathBuf, String)>, EmitError> {
        let Declarations { mut text, mappings } =
            self.sound_file(module, None)?.declarations(written)?;
        let mut files = Vec::with_capacity(2);
        if let Some(mappings) = mappings {
            let name = destination.file_name().unwrap_or_default().to_string_lossy();
            let source = paths::relative(paths::folder(destination), module);
            text.extend(["//# sourceMappingURL=", &paths::encode_uri_component(&name), ".map\n"]);
            let map = source_map(&name, &source, &mappings);
            files.push((destination.with_added_extension("map"), map));
        }
        files.push((destination.into(), text));
        Ok(files)
    }

    /// Each of the project's own modules with the path of its `.d.ts`: under `declarationDir`, or
    /// else beside its [output](Self::output_paths). There are none unless the tsconfig asks.
    ///
    /// # Errors
    /// As for [`output_paths`](Self::output_paths).
    pub fn declaration_paths(
        &self,
        out_dir: Option<&Path>,
    ) -> Result<Vec<(&Path, PathBuf)>, ProjectError> {
        if !self.settings.emit.declarations {
            return Ok(Vec::new());
        }
        let outputs = self.output_paths(self.config.path_option("declarationDir").or(out_dir))?;
        let renamed = outputs.into_iter().filter_map(|(source, output)| {
            let extension = match output.extension()?.to_str()? {
                "js" => "d.ts",
                "mjs" => "d.mts",
                "cjs" => "d.cts",
                _ => return None,
            };
            Some((source, output.with_extension(extension)))
        });
        Ok(renamed.collect())
    }
}

fn source_map(file: &str, source: &str, mappings: &str) -> String {
    json!({"version": 3, "file": file, "sources": [source], "names": [], "mappings": mappings})
        .to_string()
}
