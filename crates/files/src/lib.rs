//! The one place where files are read and outputs reach the disk, and diagnostics placed in files.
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
mod file_system;
mod io;
mod overlay;
mod packages;
pub mod paths;
mod placement;
mod render;
mod source_file;
#[cfg(feature = "watch")]
mod watch;

pub use batch::{Batch, stop_writing, write_atomic};
pub use file_system::{Disk, FileKind, FileSystem};
pub use io::{FileError, decode_text, future_place, read_text};
pub use overlay::Overlay;
pub use packages::manifest_version;
pub use placement::{Placement, Ranges};
pub use render::Colors;
pub use source_file::{FileDiagnostic, Position, SourceFile};
#[cfg(feature = "watch")]
pub use watch::{WatchedFolders, WatchedTree};
