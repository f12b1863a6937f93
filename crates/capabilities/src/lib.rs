//! The one table of what depends on the version of Angular.
//!
//! Two versions matter. The *application's* is that of the runtime which runs the output. The
//! *source's* is that for which the template was written: the same in a build, and that of the
//! library when a declaration is linked.
//!
//! ```
//! use ngcast_capabilities::{AngularVersion, Capabilities};
//!
//! let application = Capabilities::of("22.3.4".parse()?)?;
//! assert!(application.let_syntax());
//!
//! let library = application.linking(AngularVersion::new(16, 2, 0));
//! assert!(library.block_names().is_empty());
//! assert!(!library.native_optional_chaining());
//! assert!(library.arrow_functions());
//! # Ok::<(), ngcast_capabilities::VersionError>(())
//! ```

mod table;
mod version;

pub use table::Capabilities;
pub use version::{AngularVersion, VersionError};
