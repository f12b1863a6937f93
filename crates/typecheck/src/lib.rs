//! Template diagnostics and type-check code.
//!
//! [`check_template`] reports every fault that needs no type checker. [`template_code`] writes
//! TypeScript in which the remaining faults are type errors, and [`CheckCode::translate`] leads
//! each of those back to the template.
//!
//! An editor asks TypeScript about [`navigation_code`], whose [`Mark`]s lead both ways, token by
//! token.
//!
//! ```
//! use std::sync::Arc;
//!
//! use ngcast_capabilities::Capabilities;
//! use ngcast_compiler::Compiler;
//! use ngcast_diagnostics::Diagnostics;
//! use ngcast_proto_view::Component;
//! use ngcast_typecheck::*;
//!
//! struct Nothing;
//! impl Scope for Nothing {
//!     fn directive(&self, _: usize) -> &Arc<DirectiveFacts> { unreachable!("the component has no directives") }
//!     fn pipe(&self, _: &str) -> Option<&Arc<ClassSite>> { None }
//!     fn pipe_names(&self) -> Vec<&str> { Vec::new() }
//!     fn import_for(&self, _: Missing<'_>) -> Option<String> { None }
//! }
//!
//! let mut diagnostics = Diagnostics::default();
//! let compiler = Compiler::new(ngcast_compiler::Options::angular(Capabilities::LATEST));
//! let template = compiler.compile_source(&Component::default(), r#"<input [vlaue]="name">"#, &mut diagnostics);
//!
//! let (class, options) = (Arc::new(ClassSite::new("/app/main.ts", "Main")), Options::default());
//! let subject = Subject { class: &class, standalone: true, schemas: Schemas::default(), scope: &Nothing, options: &options };
//! check_template(&template, &subject, &mut diagnostics);
//! assert_eq!(diagnostics[0].hint.as_deref(), Some("did you mean `value`?"));
//! assert!(template_code(&template, &subject).text().contains("(this).name"));
//! ```

mod applied;
mod code;
mod facts;
mod forms;
mod input;
mod options;
mod rules;
mod site;
#[cfg(test)]
mod tests;

pub use code::{
    CheckCode, Declaration, Mark, PRELUDE, Role, host_code, navigation_code, tag_names,
    template_code,
};
pub use facts::{
    Accepts, ClassSite, DirectiveFacts, HostDirective, InputFacts, Missing, Schemas, Scope,
    TemplateGuard, TypeParameter,
};
pub use input::{Host, Subject, directives_on};
pub use options::Options;
pub use rules::{check_host, check_template};
