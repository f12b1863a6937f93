//! The options that shape the output.

use std::path::{Path, PathBuf};

use ngcast_capabilities::Capabilities;
use ngcast_files::paths;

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
}

impl Settings {
    /// `file` as the output names it, if it lies in the project.
    pub(crate) fn project_path(&self, file: &Path) -> Option<String> {
        let root = self.path_roots.iter().find(|root| file.starts_with(root))?;
        Some(paths::relative(root, file))
    }
}
