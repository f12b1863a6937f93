//! Emits the Ivy JavaScript of an Angular template from its ProtoView.
//!
//! ```
//! use ngcast_ivy::{Code, Pool};
//!
//! let mut pool = Pool::new("i0", "class App {}");
//! let mut code = Code::default();
//! code.push(pool.core()).push(".ɵɵviewQuery(").push(&pool.constant(r#"["panel"]"#)).push(")");
//! assert_eq!(code.as_str(), "i0.ɵɵviewQuery(_c$ng0)");
//! assert_eq!(pool.take_statements().as_str(), "const _c$ng0 = [\"panel\"];\n");
//! ```

mod attributes;
mod code;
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

pub use code::{Code, Mapping, is_identifier};
pub use host::emit_host;
pub use ngcast_i18n::HostText;
pub use options::{HostOptions, HostValue, TemplateOptions};
pub use pool::Pool;
pub use selectors::write_selectors;
pub use template::emit_template;
