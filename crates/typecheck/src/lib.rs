//! Template diagnostics and type-check code.

mod facts;

pub use facts::{
    Accepts, ClassSite, DirectiveFacts, InputFacts, Missing, Schemas, Scope, TemplateGuard, TypeParameter,
};
