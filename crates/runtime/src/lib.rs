//! Runs compiled Angular templates in Rust: views, injectors and change detection, with no
//! JavaScript engine.
//!
//! A [`Registry`] of [`Directive`]s and [`Pipe`]s builds a [`Runtime`], which compiles a template
//! into a [`Program`]. Each [`View`] of that is hydrated with data. Detecting changes executes the
//! ProtoRecords and patches its DOM.
//!
//! ```
//! use ngcast_runtime::{Dialect, Registry, Value};
//!
//! let runtime = Registry::new(Dialect::ANGULAR).build()?;
//! let program = runtime.compile(r#"<button (click)="count = count + 1">{{ count }}</button>"#)?;
//!
//! let mut view = program.instantiate();
//! view.hydrate(serde_json::json!({ "count": 0 }), None)?;
//! view.detect_changes()?;
//! assert_eq!(view.to_html(), "<button>0</button>");
//!
//! view.dispatch(view.query("button")?[0], "click", Value::Undefined)?;
//! assert_eq!(view.detect_changes()?.len(), 1);
//! assert_eq!(view.to_html(), "<button>1</button>");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builtin;
mod container;
mod detect;
mod directive;
mod dom;
mod error;
mod events;
mod injector;
pub mod limits;
mod pipe;
mod plan;
mod registry;
mod tree;
mod value;
mod view;

pub use container::ViewContainer;
pub use detect::Change;
pub use directive::{Directive, DirectiveRef, Host};
pub use error::{Error, Fault, Location, Result};
pub use injector::{ElementInjector, Lookup};
pub use ngcast_proto_view::{Dialect, Directive as DirectiveMetadata, DirectiveKind, Memento};
pub use pipe::{Pipe, PipeCall};
pub use registry::{BuildError, Program, Registry, Runtime};
pub use tree::{ElementRef, TemplateRef, ViewRef};
pub use value::{Array, Function, Object, Regex, Value};
pub use view::View;
