//! The options that decide what a program means.

use std::{path::PathBuf, sync::Arc};

use ngcast_capabilities::Capabilities;

use crate::hierarchy::Hook;

/// Those of `angularCompilerOptions` and of the host, with their defaults filled in.
#[derive(Clone)]
pub struct Settings {
    /// What the installed Angular can do.
    pub capabilities: Capabilities,
    /// The folders from which a URL such as `/app/home.html` starts.
    pub path_roots: Vec<PathBuf>,
    /// `preserveWhitespaces`.
    pub preserve_whitespaces: bool,
    /// `i18nNormalizeLineEndingsInICUs`.
    pub normalize_icu_line_endings: bool,
    /// `strictInjectionParameters`.
    pub strict_injection: bool,
    /// `strictStandalone`.
    pub strict_standalone: bool,
    /// Whether each template is compiled with its whole scope, however large that is.
    pub whole_scopes: bool,
    /// Whether the program is a library's entry points, which reach each other as packages do.
    pub has_entry_points: bool,
    /// They run on each class after Angular's own.
    pub hooks: Vec<Arc<dyn Hook>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            capabilities: Capabilities::LATEST,
            path_roots: Vec::new(),
            preserve_whitespaces: false,
            normalize_icu_line_endings: false,
            strict_injection: false,
            strict_standalone: false,
            whole_scopes: false,
            has_entry_points: false,
            hooks: Vec::new(),
        }
    }
}
