//! The options that shape the output.

use std::path::{Path, PathBuf};

use ngcast_capabilities::Capabilities;
use ngcast_files::paths;
use ngcast_tsconfig::EntryPoint;

/// Those of the tsconfig and of the host, with their defaults filled in.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    /// What the installed Angular can do.
    pub capabilities: Capabilities,
    /// How the author's code becomes JavaScript.
    pub typescript: ngcast_ts_emit::Settings,
    /// The folders from which paths in the output start.
    pub path_roots: Vec<PathBuf>,
    /// `enableI18nLegacyMessageIdFormat`.
    pub legacy_message_ids: bool,
    /// Whether `a?.b` gives `null`, and not `undefined`.
    pub legacy_optional_chaining: bool,
    /// `forbidOrphanComponents`.
    pub forbid_orphans: bool,
    /// Whether what only `@defer` uses is imported lazily.
    pub defer_imports: bool,
    /// Whether each class records its decorators, for `TestBed`.
    pub class_metadata: bool,
    /// Whether each NgModule records its scope, for just-in-time compilation.
    pub module_scopes: bool,
    /// Whether what only debugging reads is left out.
    pub production: bool,
    /// Whether each component takes hot updates.
    pub hmr: bool,
    /// Whether it writes partial declarations, for a library, in place of definitions.
    pub partial: bool,
    /// The version of the installed Angular, as its package spells it.
    pub angular_version: String,
    /// Whether `.d.ts` files are written.
    pub declarations: bool,
    /// `onlyPublishPublicTypingsForNgModules`.
    pub only_public_typings: bool,
    /// Those of a library that is being packaged. The one with the package's name is the first.
    pub entry_points: Vec<EntryPoint>,
    /// The source from which `flatModuleOutFile` exports.
    pub flat_index: Option<PathBuf>,
}

impl Settings {
    pub(crate) fn is_packaged(&self) -> bool {
        !self.entry_points.is_empty()
    }

    /// `file` as the output names it, if it lies in the project.
    pub(crate) fn project_path(&self, file: &Path) -> Option<String> {
        let root = self.path_roots.iter().find(|root| file.starts_with(root))?;
        Some(paths::relative(root, file))
    }
}
