//! The compiled templates of a program, and the [`Snapshot`] that emitting, checking and editors
//! read.
//!
//! ```
//! use std::{path::Path, sync::Arc};
//!
//! let files = Arc::new(ngcast_files::Overlay::default());
//! files.set("/shop/node_modules/@angular/core/package.json", r#"{"version": "22.3.4"}"#);
//! files.set("/shop/tsconfig.json", "{}");
//! files.set("/shop/cart.html", "<p>{{ total }}</p>");
//! files.set("/shop/cart.ts", "
//!     import { Component } from '@angular/core';
//!     @Component({ templateUrl: './cart.html' }) export class Cart { total = 0; }");
//! let options = ngcast_project::Options { file_system: Some(files), ..Default::default() };
//! let project = ngcast_project::Project::open(Path::new("/shop"), options)?;
//!
//! let snapshot = project.snapshot();
//! let (template, at) = snapshot.template_at(Path::new("/shop/cart.html"), 6.into()).unwrap();
//! assert_eq!(snapshot.hierarchy.syntax(template.class).name, "Cart");
//! assert_eq!(&template.text[at.into()..], "total }}</p>");
//! # Ok::<(), ngcast_project::ProjectError>(())
//! ```

mod compilers;
mod declarations;
mod importable;
mod slot;
mod snapshot;
mod variables;
pub mod views;

pub use compilers::Compilers;
pub use importable::Importable;
pub use slot::Slot;
pub use snapshot::{PlacedTemplate, Snapshot};
pub use variables::{is_in_listener, variables_at};
