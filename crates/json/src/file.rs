//! Reading a JSON input, with its faults placed in the file.

use std::sync::Arc;

use ngcast_diagnostics::{Code, Diagnostic, range};
use ngcast_files::{FileDiagnostic, SourceFile};

const BAD_JSON: Code = Code::Ngcast(20);

/// A file's value, or its first fault with this `hint`.
pub fn parse_file<T: serde::de::DeserializeOwned>(file: &Arc<SourceFile>, hint: &str) -> Result<T, FileDiagnostic> {
    serde_json::from_str(file.text()).map_err(|error| {
        let lines_before = file.text().split_inclusive('\n').take(error.line().saturating_sub(1));
        let end = lines_before.map(str::len).sum::<usize>() + error.column();
        let message = error.to_string();
        let message =
            message.strip_suffix(&format!(" at line {} column {}", error.line(), error.column())).unwrap_or(&message);
        FileDiagnostic::new(
            file,
            Diagnostic::error(BAD_JSON, range(end.saturating_sub(1), end), message).with_hint(hint),
        )
    })
}
