//! Source ranges, coded diagnostics and the limits on input.
//!
//! Bad input is not a failure: every stage returns its result and adds [`Diagnostic`]s to a
//! [`Diagnostics`] list. A diagnostic is data. Printing it is the job of the shells.
//!
//! ```
//! use ngcast_diagnostics::{Code, Diagnostic, Diagnostics, range};
//!
//! let mut diagnostics = Diagnostics::default();
//! diagnostics.push(Diagnostic::error(Code::SYNTAX, range(3, 8), "`</div>` closes nothing").with_hint("remove it"));
//! assert!(diagnostics.has_errors());
//! assert_eq!(diagnostics[0].code.to_string(), "NG5002");
//! ```

mod codes;
mod diagnostic;
pub mod limits;
mod lines;
mod mapped_text;
mod space;
mod suggest;

pub use diagnostic::{Cap, Code, Diagnostic, Diagnostics, Severity};
pub use lines::Lines;
pub use mapped_text::{MappedStr, MappedText, OffsetMap};
pub use smol_str::SmolStr;
pub use space::is_js_space;
pub use suggest::nearest_name;
pub use text_size::{TextRange, TextSize};

/// The range between two byte offsets. An `end` before `start` gives an empty range.
#[inline]
pub fn range(start: usize, end: usize) -> TextRange {
    TextRange::new(offset(start), offset(end.max(start)))
}

/// A byte offset. The size limits keep every real offset within 32 bits.
#[inline]
pub fn offset(bytes: usize) -> TextSize {
    TextSize::new(u32::try_from(bytes).unwrap_or(u32::MAX))
}
