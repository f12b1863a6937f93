//! The diagnostics that only the linker reports.

use ngcast_diagnostics::{Code, Diagnostic, range};
use oxc_diagnostics::OxcDiagnostic;

/// A declaration does not have the shape that Angular's compiler gives it.
pub(crate) const MALFORMED: Code = Code::Ngcast(100);
/// A declaration needs a later Angular than the application's.
pub(crate) const TOO_NEW: Code = Code::Ngcast(101);
/// The file is not valid JavaScript.
pub(crate) const JAVASCRIPT: Code = Code::Ngcast(102);

pub(crate) fn syntax_error(error: &OxcDiagnostic) -> Diagnostic {
    let span = error.labels.first().map(|label| (label.offset() as usize, label.len() as usize));
    let (start, length) = span.unwrap_or_default();
    Diagnostic::error(
        JAVASCRIPT,
        range(start, start + length),
        format!("invalid JavaScript: {}", error.message),
    )
}
