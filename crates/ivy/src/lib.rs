//! Emits the Ivy JavaScript of an Angular template from its ProtoView.
//!
//! [`emit_template`] and [`emit_host`] append properties to a definition that the caller has
//! opened. What those refer to is hoisted into the file's [`Pool`]. Each is one walk that prints as
//! it goes; the few numbers and names that are known only later are left as holes, and filled as
//! the text is copied to its place.
//!
//! ```
//! use ngcast_compiler::{Compiler, Options};
//! use ngcast_diagnostics::Diagnostics;
//! use ngcast_ivy::{Code, Pool, TemplateOptions, emit_template};
//! use ngcast_proto_view::Component;
//!
//! let mut diagnostics = Diagnostics::default();
//! let source = "@if (user) {<b>Hello {{user.name}}</b>}";
//! let template = Compiler::new(Options::default()).compile_source(&Component::default(), source, &mut diagnostics);
//!
//! let (mut pool, mut definition) = (Pool::new("i0", "class App {}"), Code::default());
//! let options = TemplateOptions { name: "App", ..TemplateOptions::default() };
//! emit_template(&template, &options, &mut pool, &mut definition, &mut diagnostics);
//!
//! assert!(diagnostics.is_empty());
//! assert!(definition.as_str().contains("i0.ɵɵconditional(ctx.user ? 0 : -1);"));
//! assert!(pool.take_statements().as_str().contains(r#"i0.ɵɵtextInterpolate1("Hello ", ctx_1.user.name);"#));
//! ```

mod attributes;
mod draft;
mod emitter;
mod expression;
mod function;
mod host;
mod i18n;
mod listener;
mod options;
mod pool;
mod scope;
mod selectors;
mod styling;
mod template;
mod update;
mod view;

pub use host::emit_host;
pub use ngcast_i18n::HostText;
pub use ngcast_js_text::{Code, Mapping, is_identifier};
pub use options::{HostOptions, HostValue, TemplateOptions};
pub use pool::Pool;
pub use selectors::write_selectors;
pub use template::emit_template;
