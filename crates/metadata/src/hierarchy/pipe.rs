//! The hook for `@Pipe`.

use ngcast_diagnostics::Diagnostic;
use ngcast_ts_program::syntax::Decorator;

use super::{
    ClassBuilder, Fields, Hook, Pipe, Role,
    reading::{self, Read},
};
use crate::codes;

pub(super) struct PipeHook;

impl Hook for PipeHook {
    fn before_inheritance(&self, class: &mut ClassBuilder<'_>) {
        if let Some(decorator) = class.find(class.decorators(), "Pipe") {
            class.info.role = class.attempt(|class| class.pipe(decorator)).map(Role::Pipe);
            class.info.has_factory = true;
        }
    }

    fn with_typed_members(&self, class: &mut ClassBuilder<'_>) {
        if matches!(class.info.role, Some(Role::Pipe(_))) {
            class.require_injectable_constructor();
        }
    }
}

impl<'p> ClassBuilder<'p> {
    fn pipe(&mut self, decorator: &'p Decorator) -> Read<Pipe> {
        let fields = reading::called_fields(decorator)?;
        let at = if fields.is_object() { fields.range } else { decorator.range };
        let unnamed = || Diagnostic::error(codes::MISSING_PIPE_NAME, at, "a pipe needs a `name`");
        Ok(Pipe {
            name: self.evaluator.string_field(fields, "name")?.ok_or_else(unnamed)?,
            is_pure: self.evaluator.boolean_field(fields, "pure")?.unwrap_or(true),
            is_standalone: self.standalone(fields)?,
        })
    }
}
