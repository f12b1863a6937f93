//! Prints Angular's definitions as JavaScript: `ɵcmp`, `ɵdir`, `ɵpipe`, `ɵfac`, `ɵprov`, `ɵmod`,
//! `ɵinj`, and the calls that register a class.
//!
//! The linker and the project compiler fill the same plain structs. The author's JavaScript is
//! [`Js`] in them: text that is copied and never read. Each [`Printer`] method appends one
//! expression, with no semicolon. For a library, [`partial`] prints them as declarations to be
//! linked, and [`typings`] as types.
//!
//! ```
//! use ngcast_capabilities::Capabilities;
//! use ngcast_definitions::{Class, Pipe, Printer};
//! use ngcast_ivy::{Code, Pool};
//!
//! let (mut code, mut pool) = (Code::default(), Pool::new("i0", "class Shout {}"));
//! let pipe = Pipe { class: Class::named("Shout"), name: "shout", pure: true, standalone: true };
//! Printer::new(&mut code, &mut pool, Capabilities::LATEST).pipe(&pipe);
//! assert_eq!(code.as_str(), r#"/*@__PURE__*/ i0.ɵɵdefinePipe({ name: "shout", type: Shout, pure: true })"#);
//! ```

mod component;
mod directive;
mod factory;
mod injectable;
mod module;
pub mod partial;
mod pipe;
mod printer;
mod query;
mod registration;
#[cfg(test)]
mod tests;
pub mod typings;

pub use component::{ChangeDetection, Component, ComponentDiagnostics, Encapsulation};
pub use directive::{ControlFeature, Directive, HostDirective, Input};
pub use factory::{Constructor, Dependency, Factory, FactoryTarget};
pub use injectable::{Injectable, Provider, Service};
pub use module::{Injector, ModuleScope, NgModule, RemoteScope};
pub use pipe::Pipe;
pub use printer::{Class, Js, Printer};
pub use query::{Query, QueryPredicate};
pub use registration::{ClassMetadata, DebugInfo, DeferredDependency};
