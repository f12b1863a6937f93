//! The one place where bytes become text and outputs reach the disk, and diagnostics placed in files.
//!
//! ```
//! use ngcast_diagnostics::{Code, Diagnostic, range};
//! use ngcast_files::{FileDiagnostic, SourceFile};
//!
//! let file = SourceFile::new("a.html", "<p>\n  é</b>");
//! let found = FileDiagnostic::new(&file, Diagnostic::error(Code::SYNTAX, range(8, 12), "`</b>` closes nothing"));
//! assert_eq!((found.position().line, found.position().column), (2, 4));
//! ```

mod batch;
mod io;
mod render;
mod source_file;

pub use batch::{Batch, stop_writing, write_atomic};
pub use io::{FileError, decode_text, future_place, read_text};
pub use render::Colors;
pub use source_file::{FileDiagnostic, Position, SourceFile};
