//! Links a published Angular library: each partial declaration (`ɵɵngDeclare*`) becomes the
//! definition that the application's runtime reads. All other code stays byte for byte.
//!
//! ```
//! use ngcast_linker::{LinkOptions, link};
//!
//! let library = r#"import * as i0 from "@angular/core";
//! export class Hello {
//!   static ɵcmp = i0.ɵɵngDeclareComponent({
//!     minVersion: "14.0.0", version: "22.3.4", ngImport: i0, type: Hello, template: "Hello, {{ name }}",
//!   });
//! }"#;
//! let linked = link(library, &LinkOptions::default())?;
//! assert!(linked.code().contains(r#"i0.ɵɵtextInterpolate1("Hello, ", ctx.name)"#));
//! # Ok::<(), ngcast_diagnostics::Diagnostics>(())
//! ```

mod codes;
mod declaration;
mod file;
mod installed;
mod library_map;
mod search;
mod source_map;
mod value;

pub use file::{LinkOptions, Linked, link};
pub use installed::{InstalledError, installed_angular};
pub use library_map::source_map_url;
pub use source_map::SourceMapError;
