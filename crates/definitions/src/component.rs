//! `ɵcmp`.

use ngcast_diagnostics::{Code as DiagnosticCode, Diagnostic, Diagnostics, TextRange, is_js_space};
use ngcast_ivy::{Code, TemplateOptions, emit_template};
use ngcast_proto_view::Template;
pub use ngcast_proto_view::{ChangeDetection, Encapsulation};
use ngcast_selector::CssSelector;
use ngcast_styles::{Scoping, compile_style};

use crate::{Directive, Js, Printer};

/// A style at least this long is hoisted, so that the components of a file share it.
const SHARED_STYLE_BYTES: usize = 50;

/// A `@Component`.
#[derive(Debug, Clone)]
pub struct Component<'a> {
    /// What it has in common with a directive.
    pub directive: Directive<'a>,
    /// Its compiled template.
    pub template: &'a Template,
    /// How to emit that.
    pub template_options: TemplateOptions<'a>,
    /// The directives, pipes and NgModules that the template uses outside `@defer`.
    pub dependencies: Vec<Js<'a>>,
    /// Whether one of them is declared later.
    pub has_forward_dependencies: bool,
    /// `viewProviders`.
    pub view_providers: Option<Js<'a>>,
    /// Its style sheets, as CSS that is not yet scoped.
    pub styles: Vec<&'a str>,
    /// `encapsulation`.
    pub encapsulation: Encapsulation,
    /// `changeDetection`; the runtime's default if there is none.
    pub change_detection: Option<ChangeDetection>,
    /// `animations`.
    pub animations: Option<Js<'a>>,
}

/// The faults found while printing a component, by the text that their ranges are in.
#[derive(Debug, Clone, Default)]
pub struct ComponentDiagnostics {
    /// In the template.
    pub template: Diagnostics,
    /// In the host bindings.
    pub host: Diagnostics,
    /// In the styles. These have empty ranges.
    pub styles: Diagnostics,
}

impl Printer<'_> {
    /// The value of `ɵcmp`.
    pub fn component(&mut self, component: &Component, diagnostics: &mut ComponentDiagnostics) {
        let directive = &component.directive;
        self.pure("ɵɵdefineComponent({\n");
        self.directive_properties(directive, &mut diagnostics.host);
        self.features(directive, component.view_providers, Some(component.template));
        if let Some(selector) = directive.selectors.first()
            && !self.capabilities.no_selector_attributes()
        {
            self.selector_attributes(selector);
        }
        emit_template(
            component.template,
            &component.template_options,
            self.pool,
            self.code,
            &mut diagnostics.template,
        );
        if !component.dependencies.is_empty() {
            self.push("dependencies: ");
            self.references(&component.dependencies, component.has_forward_dependencies)
                .push(",\n");
        }
        let has_styles = self.styles(component, &mut diagnostics.styles);
        match component.encapsulation {
            Encapsulation::Emulated if has_styles => {}
            Encapsulation::Emulated => {
                self.number_property("encapsulation: ", Encapsulation::None as u8)
            }
            other => self.number_property("encapsulation: ", other as u8),
        }
        if let Some(animations) = component.animations {
            self.push("data: { animation: ").push(animations).push(" },\n");
        }
        let is_on_push = self.capabilities.runtime_defaults_to_on_push();
        let assumed = if is_on_push { ChangeDetection::OnPush } else { ChangeDetection::Eager };
        if let Some(strategy) = component.change_detection.filter(|&strategy| strategy != assumed) {
            self.number_property("changeDetection: ", strategy as u8);
        }
        self.push("})");
    }

    fn number_property(&mut self, key: &str, value: u8) {
        self.code.push(key).integer(value).push(",\n");
    }

    fn selector_attributes(&mut self, selector: &CssSelector) {
        let classes = selector.classes.join(" ");
        let class = (!classes.is_empty()).then_some(("class", classes.as_str()));
        let others = selector
            .attributes
            .iter()
            .map(|attribute| (attribute.name.as_str(), attribute.value.as_str()));
        let mut attributes = class.into_iter().chain(others).peekable();
        if attributes.peek().is_some() {
            self.push("attrs: [");
            self.list(attributes, |out, (name, value)| out.string(name).push(", ").string(value))
                .push("],\n");
        }
    }

    /// Returns whether any style was left to print.
    fn styles(&mut self, component: &Component, diagnostics: &mut Diagnostics) -> bool {
        let is_emulated = component.encapsulation == Encapsulation::Emulated;
        let scoping = if is_emulated { Scoping::Emulated } else { Scoping::Unscoped };
        let mut has_styles = false;
        for style in &component.styles {
            match compile_style(style, scoping, self.capabilities) {
                Ok(css) if css.chars().all(is_js_space) => {}
                Ok(css) => self
                    .push(if std::mem::replace(&mut has_styles, true) { ", " } else { "styles: [" })
                    .style(&css),
                Err(error) => {
                    diagnostics.push(Diagnostic::error(
                        DiagnosticCode::LIMIT,
                        TextRange::default(),
                        error.to_string(),
                    ));
                }
            }
        }
        self.push(if has_styles { "],\n" } else { "" });
        has_styles
    }

    fn style(&mut self, css: &str) {
        if css.len() < SHARED_STYLE_BYTES {
            self.string(css);
        } else {
            let name = self
                .pool
                .constant(Code::with_capacity(css.len() + css.len() / 8).string(css).as_str());
            self.push(&name);
        }
    }
}
