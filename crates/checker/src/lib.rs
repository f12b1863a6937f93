//! Type checking of a project and its templates, by TypeScript 7 in a child process.
//!
//! TypeScript sees the project through a layer of files in memory: a derived tsconfig, the sources
//! with a few lines added, and the type-check code of the templates. Nothing is written to the
//! disk. A [`Checker`] gives diagnostics; its [`Session`] takes any other request.
//!
//! ```no_run
//! use std::path::Path;
//!
//! use ngcast_checker::{Checker, merge};
//! use ngcast_project::{Options, Project};
//!
//! let project = Project::open(Path::new("app/tsconfig.json"), Options::default())?;
//! let mut checker = Checker::start(Path::new("app"))?;
//! for found in merge(project.diagnostics(), checker.check(&project)?) {
//!     println!("{}: {}", found.diagnostic.code, found.diagnostic.message);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adapt;
mod checker;
mod config;
mod declarations;
mod error;
mod interface;
mod job;
mod layer;
mod locate;
mod lowering;
mod option_faults;
mod process;
mod protocol;
mod report;
mod session;
mod stale;
mod standard_library;
mod transport;

pub use checker::Checker;
pub use declarations::{DeclarationJob, Declarer};
pub use error::CheckerError;
pub use job::Job;
pub use layer::{Origin, Place};
pub use process::Process;
pub use report::merge;
pub use session::{EditorSession, Processes, Session};
pub use transport::{Cancellation, Transport};
