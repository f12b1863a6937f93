//! The native part of the npm package. `package/src/native.ts` describes it to TypeScript and is
//! its only caller.
//!
//! A fault in the input comes back as diagnostics. Anything else, a panic included, is a JavaScript
//! exception.

#![allow(clippy::disallowed_methods, reason = "a shell works on the disk")]

mod job;
mod library;
mod localize;
mod optimize;
mod package;
mod project;
mod results;
mod template;
mod typescript;

pub use library::{LinkOptions, async_runner, hoist, link, optimize, prepare_library, read_text};
pub use localize::{Scripts, extract_messages, find_messages};
pub use optimize::OptimizeOptions;
pub use package::{Library, exported_entry_points};
pub use project::{Project, ProjectOptions};
pub use results::{Attempt, Diagnostic, Output};
pub use template::compile;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
