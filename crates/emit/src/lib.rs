//! The JavaScript of an analysed source: Angular's definitions, the imports that they need, and
//! which outputs an update has affected.
//!
//! ```
//! use std::{path::Path, sync::Arc};
//!
//! use ngcast_emit::{FileEmit, Wirings};
//!
//! let files = Arc::new(ngcast_files::Overlay::default());
//! files.set("/shop/node_modules/@angular/core/package.json", r#"{"version": "22.3.4"}"#);
//! files.set("/shop/tsconfig.json", "{}");
//! files.set("/shop/cart.ts", "
//!     import { Component } from '@angular/core';
//!     @Component({ template: '{{ total }}' }) export class Cart { total: number = 0; }");
//! let options = ngcast_project::Options { file_system: Some(files), ..Default::default() };
//! let project = ngcast_project::Project::open(Path::new("/shop"), options)?;
//!
//! let (snapshot, settings) = (project.snapshot(), project.emit_settings());
//! let wiring = &Wirings::wire(snapshot, settings);
//! let module = snapshot.hierarchy.namespace.module(snapshot.hierarchy.program.files[0]);
//! let emitted = FileEmit { snapshot, wiring, settings, module, css: None }.emit()?;
//! assert!(emitted.code.contains("ɵɵtextInterpolate(ctx.total)"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod class_metadata;
mod comparison;
mod debug_names;
mod declarations;
mod definitions;
mod directive;
mod emitter;
mod error;
mod file;
mod hmr;
mod settings;
mod wiring;

pub use comparison::{Changes, Comparison, State};
pub use declarations::Declarations;
pub use error::EmitError;
pub use file::{FileEmit, Style};
pub use hmr::ComponentUpdate;
pub use ngcast_ts_emit::{Settings as TypeScriptSettings, splice::Emitted};
pub use settings::Settings;
pub use wiring::Wirings;
