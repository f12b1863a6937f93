//! The program passes: from an untouched tsconfig to what Angular's compiler would emit.
//!
//! A [`Project`] reads the sources in parallel, reads libraries lazily from their `.d.ts` files, builds the class
//! hierarchy, resolves scopes and compiles templates. It then stays open: it emits any file on request, and after an
//! [`update`](Project::update) it tells which outputs have changed. A [`Hook`] takes part in building each class.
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

mod cache;
mod changes;
mod check;
mod codes;
mod comparison;
mod config;
mod emit;
mod error;
mod evaluate;
mod hierarchy;
mod layout;
mod namespace;
mod passes;
mod paths;
mod project;
mod scope;
mod syntax;
mod threads;
mod views;
mod wiring;

pub use changes::{Changes, ComponentUpdate};
pub use check::CheckUnit;
pub use config::{Config, find_tsconfig, read_json};
pub use emit::Style;
pub use error::{EmitError, ProjectError};
pub use hierarchy::{ClassBuilder, Hook};
pub use project::{Options, Output, Project};
pub use syntax::{Decorator, Member, MemberKind};
pub use threads::thread_pool;
