//! The diagnostics that only the linker reports.

use ngcast_diagnostics::{Code, Diagnostic, range};
use oxc_diagnostics::OxcDiagnostic;

/// A declaration does not have the shape that Angular's compiler gives it.
pub(crate) const MALFORMED: Code = Code::MALFORMED_DECLARATION;
/// A declaration needs a later Angular than the application's.
pub(crate) const TOO_NEW: Code = Code::DECLARATION_TOO_NEW;
/// The file is not valid JavaScript.
pub(crate) const JAVASCRIPT: Code = Code::JAVASCRIPT_SYNTAX;

pub(crate) fn syntax_error(error: &OxcDiagnostic) -> Diagnostic {
    let span = error.labels.first().map(|label| (label.offset() as usize, label.len() as usize));
    let (start, length) = span.unwrap_or_default();
    Diagnostic::error(
        JAVASCRIPT,
        range(start, start + length),
        format!("invalid JavaScript: {}", error.message),
    )
}
