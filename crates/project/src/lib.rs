//! The program passes: from an untouched tsconfig to what Angular's compiler would emit.
//!
//! A [`Project`] reads the sources in parallel, reads libraries lazily from their `.d.ts` files,
//! builds the class hierarchy, resolves scopes and compiles templates. It then stays open: it emits
//! any file on request, and after an [`update`](Project::update) it tells which outputs have
//! changed. A [`Hook`] takes part in building each class.
//!
//! ```
//! use ngcast_project::{Options, Project};
//!
//! # let folder = tempfile::tempdir()?;
//! # let write = |name: &str, text: &str| ngcast_files::write_atomic(&folder.path().join(name), text.as_bytes());
//! # write("node_modules/@angular/core/package.json", r#"{"version": "22.3.4"}"#)?;
//! write("tsconfig.json", "{}")?;
//! write("hello.ts", "
//!     import { Component } from '@angular/core';
//!     @Component({ selector: 'app-hello', template: 'Hello, {{ name }}' })
//!     export class Hello { name: string = 'world'; }")?;
//!
//! let project = Project::open(&folder.path().join("tsconfig.json"), Options::default())?;
//! assert!(project.diagnostics().is_empty());
//! let output = project.emit(&folder.path().join("hello.ts"), None)?;
//! assert!(output.code.contains("ɵɵtextInterpolate1(\"Hello, \", ctx.name"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod changes;
mod check;
mod diagnostics;
mod error;
mod layout;
mod library;
mod passes;
mod project;
mod settings;
mod support;
mod threads;

pub use check::{CheckUnit, TemplateCheck};
pub use error::ProjectError;
pub use library::Library;
pub use ngcast_emit::{Changes, ComponentUpdate, Declarations, EmitError, Style};
pub use ngcast_metadata::hierarchy::{ClassBuilder, Hook};
pub use ngcast_snapshot::Snapshot;
pub use ngcast_ts_program::syntax::{Decorator, Member, MemberKind};
pub use ngcast_tsconfig::{
    Config, ConfigError, EntryPoint, PathMap, exported_entry_points, find_tsconfig, read_json,
    read_targets,
};
pub use project::{Options, Output, Project};
pub use threads::thread_pool;
