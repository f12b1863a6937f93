//! The values that go back to JavaScript.

use std::path::Path;

use napi_derive::napi;
use ngcast_files::{Colors, FileDiagnostic};

/// One fault in one file.
#[napi(object)]
#[allow(missing_docs, reason = "native.ts documents the fields")]
pub struct Diagnostic {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub code: String,
    pub severity: String,
    pub message: String,
    pub text: String,
}

/// JavaScript, and its source map as JSON.
#[napi(object)]
#[allow(missing_docs, reason = "native.ts documents the fields")]
pub struct Output {
    pub code: String,
    pub map: Option<String>,
}

impl From<ngcast_project::Output> for Output {
    fn from(ngcast_project::Output { code, map }: ngcast_project::Output) -> Self {
        Self { code, map }
    }
}

/// There is an output unless there are errors or there was nothing to do.
#[napi(object)]
#[derive(Default)]
#[allow(missing_docs, reason = "native.ts documents the fields")]
pub struct Attempt {
    pub output: Option<Output>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Attempt {
    pub(crate) fn done(code: String, map: Option<String>) -> Self {
        Self { output: Some(Output { code, map }), diagnostics: Vec::new() }
    }

    pub(crate) fn failed(faults: &[FileDiagnostic]) -> Self {
        Self { output: None, diagnostics: described(faults) }
    }
}

pub(crate) fn described(faults: &[FileDiagnostic]) -> Vec<Diagnostic> {
    let base = std::env::current_dir().unwrap_or_default();
    let describe = |fault: &FileDiagnostic| Diagnostic {
        file: path_text(fault.file.path()),
        line: fault.position().line,
        column: fault.position().column,
        code: fault.diagnostic.code.to_string(),
        severity: fault.diagnostic.severity.as_str().to_owned(),
        message: fault.diagnostic.message.clone(),
        text: fault.render(&base, Colors::None),
    };
    FileDiagnostic::within_cap(faults).map(describe).collect()
}

/// With forward slashes, as Vite's ids have.
pub(crate) fn path_text(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
