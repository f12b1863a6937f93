//! Partial declarations, which a library publishes in place of definitions so that each
//! application can link them for its own Angular.
//!
//! ```
//! use ngcast_capabilities::Capabilities;
//! use ngcast_definitions::{Class, Pipe, partial::Writer};
//! use ngcast_ivy::Code;
//!
//! let mut code = Code::default();
//! let pipe = Pipe { class: Class::named("A"), name: "a", pure: true, standalone: true };
//! Writer::new(&mut code, "i0", "22.3.4", Capabilities::LATEST).pipe(&pipe);
//! assert!(code.as_str().starts_with(r#"i0.ɵɵngDeclarePipe({ minVersion: "14.0.0", "#));
//! ```

mod directive;
mod format;
mod writer;

pub use directive::{ComponentSource, DirectiveSource, TemplateDependency};
pub use format::{DependencyKind, Kind, PREFIX, Word, field};
pub use writer::{Writer, forward_reference};
