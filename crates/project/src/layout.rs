//! Where outputs go on the disk, and the source maps that lie beside them.

use std::path::{Path, PathBuf};

use ngcast_files::paths;
use rustc_hash::FxHashMap;

use crate::{EmitError, Project, ProjectError};

/// The extension of the output for each kind of source. JSON and JavaScript keep theirs.
const EXTENSIONS: [(&str, &str); 4] = [("ts", "js"), ("tsx", "js"), ("mts", "mjs"), ("cts", "cjs")];

impl Project {
    /// Each of the project's own [`modules`](Self::modules) with the path of its output: under
    /// `out_dir`, or else `outDir`, or else beside the source.
    ///
    /// # Errors
    /// If a source lies outside the root folder, or two have the same output.
    pub fn output_paths(
        &self,
        out_dir: Option<&Path>,
    ) -> Result<Vec<(&Path, PathBuf)>, ProjectError> {
        let out_dir = out_dir.or(self.config().path_option("outDir")).map(paths::absolute);
        let root = self.root_dir();
        let place = |source: &Path| {
            let outside = || ProjectError::OutsideRoot { file: source.into(), root: root.into() };
            let moved = match &out_dir {
                Some(out_dir) => out_dir.join(source.strip_prefix(root).map_err(|_| outside())?),
                None => source.into(),
            };
            let renamed = EXTENSIONS
                .iter()
                .find(|(old, _)| source.extension().is_some_and(|extension| extension == *old));
            Ok(renamed.map_or(moved.clone(), |(_, new)| moved.with_extension(new)))
        };
        let placed = self.own_modules().map(|source| place(source).map(|output| (source, output)));
        let placed = placed.collect::<Result<Vec<_>, ProjectError>>()?;
        let mut owners = FxHashMap::default();
        for &(source, ref output) in &placed {
            if let Some(first) = owners.insert(output.as_os_str(), source) {
                return Err(ProjectError::SameOutput {
                    sources: [first.into(), source.into()],
                    output: output.clone(),
                });
            }
        }
        Ok(placed)
    }

    /// The [`modules`](Self::modules) without those of other packages, for which TypeScript writes
    /// nothing.
    pub fn own_modules(&self) -> impl Iterator<Item = &Path> {
        let is_root = |source: &Path| self.config().root_files.iter().any(|root| root == source);
        self.modules().filter(move |source| {
            let folder = self.config().folder();
            let is_foreign = paths::is_installed(folder, source)
                || !source.starts_with(folder) && self.namespace.is_in_package(source);
            !is_foreign || is_root(source)
        })
    }

    /// `rootDir`, or else the folder that all sources share.
    fn root_dir(&self) -> &Path {
        if let Some(given) = &self.settings.root_dir {
            return given;
        }
        let folders = self.own_modules().map(paths::folder);
        let shared = folders.reduce(|shared, folder| {
            shared.ancestors().find(|above| folder.starts_with(above)).unwrap_or(shared)
        });
        shared.unwrap_or(self.config().folder())
    }

    /// The files to write for a source whose output goes to `destination`: the JavaScript, and its
    /// source map as the tsconfig asks for it. `css` is as for [`emit`](Self::emit).
    ///
    /// # Errors
    /// As for [`emit`](Self::emit).
    pub fn emit_files(
        &self,
        module: &Path,
        css: Option<&[String]>,
        destination: &Path,
    ) -> Result<Vec<(PathBuf, String)>, EmitError> {
        Ok(self.sound_file(module, css)?.emit()?.into_files(&self.config, destination))
    }
}
