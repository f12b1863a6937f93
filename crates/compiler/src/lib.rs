//! Compiles a component's template to ProtoViews: the options, and the list of the eight steps.
//!
//! ```
//! use ngcast_compiler::{Compiler, Options};
//! use ngcast_diagnostics::Diagnostics;
//! use ngcast_proto_view::{Component, Dialect, Directive, DirectiveKind};
//!
//! let card = Directive::new("Card", "app-card", DirectiveKind::Component).with_input("user", "user");
//! let component = Component::new([card], Dialect::ANGULAR)?;
//! let mut diagnostics = Diagnostics::default();
//! let source = r#"@for (user of users; track user.id) { <app-card [user]="user" /> }"#;
//! let template = Compiler::new(Options::default()).compile_source(&component, source, &mut diagnostics);
//!
//! assert!(diagnostics.is_empty());
//! assert_eq!(template.views.len(), 2);
//! assert!(template.binders[0].property_bindings[0].is_claimed);
//! # Ok::<(), ngcast_proto_view::ComponentError>(())
//! ```

mod options;
mod version_check;

use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::{Code, Diagnostic, Diagnostics};
use ngcast_dom::{Dom, ParseOptions};
use ngcast_pipeline::{CompilePipeline, CompileStep, PipelineError, Settings, Trace};
pub use ngcast_pipeline::{HostEntry, HostKind};
use ngcast_proto_view::{Component, Template};
pub use options::Options;

/// Angular's code for a fault in a host binding.
const HOST_SYNTAX: Code = Code::Angular(5001);

/// The eight steps, in order. Insert your own, and give the list to [`Compiler::with_steps`].
pub fn default_steps() -> Vec<Box<dyn CompileStep>> {
    vec![
        Box::new(ngcast_view_splitter::ViewSplitter),
        Box::new(ngcast_property_binding_parser::PropertyBindingParser),
        Box::new(ngcast_directive_parser::DirectiveParser),
        Box::new(ngcast_text_interpolation_parser::TextInterpolationParser),
        Box::new(ngcast_element_binding_marker::ElementBindingMarker),
        Box::new(ngcast_proto_view_builder::ProtoViewBuilder),
        Box::new(ngcast_proto_element_injector_builder::ProtoElementInjectorBuilder),
        Box::new(ngcast_element_binder_builder::ElementBinderBuilder),
    ]
}

/// Compiles any number of templates, on any number of threads.
///
/// Every method adds the faults that it finds to `diagnostics`. After an error, the template that
/// it returns has holes: it can be checked and searched, but must not be emitted or rendered.
pub struct Compiler {
    pipeline: CompilePipeline,
    parse: ParseOptions,
    capabilities: Capabilities,
}

impl Compiler {
    /// A compiler with the [`default_steps`].
    pub fn new(options: Options) -> Self {
        Self::with_steps(options, default_steps()).expect("the default steps are in order")
    }

    /// A compiler with steps of your choice, unless one of them reads what no earlier one writes.
    pub fn with_steps(
        options: Options,
        steps: Vec<Box<dyn CompileStep>>,
    ) -> Result<Self, PipelineError> {
        let Options { dialect, capabilities, parse, markers } = options;
        Ok(Self {
            pipeline: CompilePipeline::new(steps, Settings { dialect, capabilities, markers })?,
            parse,
            capabilities,
        })
    }

    /// Parses and compiles a template.
    pub fn compile_source(
        &self,
        component: &Component,
        source: &str,
        diagnostics: &mut Diagnostics,
    ) -> Template {
        self.compile(component, self.parse(source, diagnostics), diagnostics)
    }

    /// Compiles a template that is already parsed.
    pub fn compile(
        &self,
        component: &Component,
        dom: Dom,
        diagnostics: &mut Diagnostics,
    ) -> Template {
        self.checked(self.pipeline.process(component, dom, diagnostics), diagnostics)
    }

    /// Parses and compiles a template, and records what each step wrote on each element.
    pub fn trace(
        &self,
        component: &Component,
        source: &str,
        diagnostics: &mut Diagnostics,
    ) -> (Template, Trace) {
        let (template, trace) =
            self.pipeline.trace(component, self.parse(source, diagnostics), diagnostics);
        (self.checked(template, diagnostics), trace)
    }

    /// Compiles the bindings and listeners of a directive's own element, which is the only node of
    /// the root view.
    pub fn compile_host(&self, entries: &[HostEntry], diagnostics: &mut Diagnostics) -> Template {
        let mut found = Diagnostics::default();
        let template = self.checked(self.pipeline.process_host(entries, &mut found), &mut found);
        let code = |code| if code == Code::SYNTAX { HOST_SYNTAX } else { code };
        diagnostics.merge(found, |fault| Diagnostic { code: code(fault.code), ..fault });
        template
    }

    fn parse(&self, source: &str, diagnostics: &mut Diagnostics) -> Dom {
        let dom = ngcast_dom::parse(source, &self.parse, diagnostics);
        if diagnostics.passed_limit() { Dom::default() } else { dom }
    }

    fn checked(&self, template: Template, diagnostics: &mut Diagnostics) -> Template {
        version_check::forbid_newer_expressions(&template, self.capabilities, diagnostics);
        template
    }
}
