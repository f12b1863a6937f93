//! The template compilers of a program, with the steps that its hooks add.

use ngcast_binding_syntax::Markers;
use ngcast_compiler::Compiler;
use ngcast_diagnostics::SmolStr;
use ngcast_metadata::Settings;
use ngcast_pipeline::PipelineError;
use ngcast_ts_program::cache::Table;

/// How one template is read.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Syntax {
    pub preserve_whitespace: bool,
    pub is_literal: bool,
    pub markers: Option<[SmolStr; 2]>,
}

/// A compiler for each way of reading templates that is in use.
pub struct Compilers {
    pub(crate) usual: Compiler,
    others: Table<Syntax, Option<Compiler>>,
}

impl Compilers {
    /// Lets the hooks add their blocks and steps.
    ///
    /// # Errors
    /// If a step that a hook has added cannot run where it stands.
    pub fn new(settings: &Settings) -> Result<Self, PipelineError> {
        Ok(Self { usual: Syntax::default().compiler(settings)?, others: Table::default() })
    }

    pub(crate) fn of(&self, syntax: &Syntax, settings: &Settings) -> &Compiler {
        // The same steps were accepted for the usual compiler, so this one does not fail.
        let compiler = self.others.get_or_insert(syntax, || syntax.compiler(settings).ok());
        compiler.as_ref().unwrap_or(&self.usual)
    }
}

impl Syntax {
    fn compiler(&self, settings: &Settings) -> Result<Compiler, PipelineError> {
        let mut options = ngcast_compiler::Options::angular(settings.capabilities);
        options.parse.preserve_whitespace = self.preserve_whitespace;
        options.parse.normalize_icu_line_endings =
            self.is_literal || settings.normalize_icu_line_endings;
        options.markers = self
            .markers
            .as_ref()
            .map(|[open, close]| Markers::new(open, close))
            .unwrap_or_default();
        let mut steps = ngcast_compiler::default_steps();
        settings.hooks.iter().for_each(|hook| hook.extend_templates(&mut options, &mut steps));
        Compiler::with_steps(options, steps)
    }
}
