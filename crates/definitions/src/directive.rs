//! `ɵdir`, and the part of `ɵcmp` that is the same.

use std::sync::LazyLock;

use ngcast_diagnostics::Diagnostics;
use ngcast_ivy::{HostOptions, HostValue, emit_host, write_selectors};
use ngcast_proto_view::Template;
use ngcast_selector::CssSelector;

use crate::{Class, Js, Printer, Query, query};

/// A `@Directive`, or what a `@Component` has in common with one. It holds the class's own members,
/// not inherited ones.
#[derive(Debug, Clone, Default)]
pub struct Directive<'a> {
    /// The class.
    pub class: Class<'a>,
    /// Its selectors; none for an abstract directive.
    pub selectors: &'a [CssSelector],
    /// Its inputs.
    pub inputs: Vec<Input<'a>>,
    /// Its outputs: the member, then the name in templates.
    pub outputs: Vec<(&'a str, &'a str)>,
    /// Its content queries.
    pub content_queries: Vec<Query<'a>>,
    /// Its view queries.
    pub view_queries: Vec<Query<'a>>,
    /// The bindings and listeners on its host, compiled.
    pub host: Option<&'a Template>,
    /// The static attributes of its host, `class` and `style` included.
    pub host_attributes: Vec<(&'a str, HostValue<'a>)>,
    /// `hostDirectives`.
    pub host_directives: Vec<HostDirective<'a>>,
    /// `exportAs`.
    pub export_as: Option<Vec<&'a str>>,
    /// `providers`.
    pub providers: Option<Js<'a>>,
    /// Whether it needs no NgModule.
    pub standalone: bool,
    /// Whether the class extends another.
    pub uses_inheritance: bool,
    /// Whether the class has `ngOnChanges`.
    pub uses_on_changes: bool,
    /// Present if the class has `ɵngControlCreate`.
    pub control: Option<ControlFeature<'a>>,
    /// Whether `a?.b` gives `null` in host bindings.
    pub legacy_optional_chaining: bool,
}

/// A member that a template can set.
#[derive(Debug, Clone, Copy, Default)]
pub struct Input<'a> {
    /// The member.
    pub property: &'a str,
    /// Its name in `SimpleChanges`: the same, unless a minifier has renamed the member.
    pub declared_name: &'a str,
    /// Its name in templates.
    pub public_name: &'a str,
    /// Whether the member is a signal.
    pub is_signal: bool,
    /// Whether a template must set it.
    pub is_required: bool,
    /// The `transform` of an `@Input`.
    pub transform: Option<Js<'a>>,
}

/// A directive that another applies to its own host.
#[derive(Debug, Clone, Default)]
pub struct HostDirective<'a> {
    /// Its class, without any `forwardRef` around it.
    pub class: Js<'a>,
    /// Whether there was one.
    pub is_forward: bool,
    /// The inputs that the host exposes: their own name, then the exposed one.
    pub inputs: Vec<(&'a str, &'a str)>,
    /// The same for outputs.
    pub outputs: Vec<(&'a str, &'a str)>,
}

/// How a directive takes part in `ɵɵcontrol`.
#[derive(Debug, Clone, Copy, Default)]
pub struct ControlFeature<'a> {
    /// The input through which another directive may take its place.
    pub pass_through_input: Option<&'a str>,
}

impl Printer<'_> {
    /// The value of `ɵdir`. Faults in the host bindings go to `diagnostics`.
    pub fn directive(&mut self, directive: &Directive, diagnostics: &mut Diagnostics) {
        self.pure("ɵɵdefineDirective({\n");
        self.directive_properties(directive, diagnostics);
        self.features(directive, None, None);
        self.push("})");
    }

    pub(crate) fn directive_properties(
        &mut self,
        directive: &Directive,
        diagnostics: &mut Diagnostics,
    ) {
        self.push("type: ").push(directive.class.reference).push(",\n");
        if !directive.selectors.is_empty() {
            write_selectors(self.code.push("selectors: "), directive.selectors);
            self.push(",\n");
        }
        self.queries(&query::CONTENT, directive.class, &directive.content_queries);
        self.queries(&query::VIEW, directive.class, &directive.view_queries);
        if directive.host.is_some() || !directive.host_attributes.is_empty() {
            let options = HostOptions {
                name: directive.class.name,
                selectors: directive.selectors,
                attributes: &directive.host_attributes,
                legacy_optional_chaining: directive.legacy_optional_chaining,
                capabilities: self.capabilities,
            };
            static NO_BINDINGS: LazyLock<Template> = LazyLock::new(Template::default);
            emit_host(
                directive.host.unwrap_or(&NO_BINDINGS),
                &options,
                self.pool,
                self.code,
                diagnostics,
            );
        }
        if !directive.inputs.is_empty() {
            self.push("inputs: { ").list(&directive.inputs, Self::input).push(" },\n");
        }
        if !directive.outputs.is_empty() {
            self.code.push("outputs: { ");
            self.code.list(&directive.outputs, |code, (property, name)| {
                _ = code.key(property).push(": ").string(name)
            });
            self.code.push(" },\n");
        }
        if let Some(names) = &directive.export_as {
            self.push("exportAs: [").list(names, |out, name| out.string(name)).push("],\n");
        }
        if !directive.standalone {
            self.push("standalone: false,\n");
        }
    }

    fn input(&mut self, input: &Input) -> &mut Self {
        self.code.key(input.property).push(": ");
        let flags = u8::from(input.is_signal) | u8::from(input.transform.is_some()) << 1;
        let is_renamed = input.public_name != input.declared_name;
        if flags == 0 && !is_renamed {
            return self.string(input.public_name);
        }
        self.code.push("[").integer(flags).push(", ").string(input.public_name);
        if is_renamed || input.transform.is_some() {
            self.push(", ").string(input.declared_name);
        }
        if let Some(transform) = input.transform {
            self.push(", ").push(transform);
        }
        self.push("]")
    }

    /// The runtime applies features in order: host directives must be known before they are
    /// inherited.
    pub(crate) fn features(
        &mut self,
        directive: &Directive,
        view_providers: Option<Js>,
        template: Option<&Template>,
    ) {
        let start = self.code.len();
        let opened = self.code.push("features: [").len();
        if directive.providers.is_some() || view_providers.is_some() {
            let arguments = [directive.providers.unwrap_or("[]")].into_iter().chain(view_providers);
            self.core("ɵɵProvidersFeature(")
                .list(arguments, |out, providers| out.push(providers))
                .push("), ");
        }
        if !directive.host_directives.is_empty() {
            let is_forward =
                directive.host_directives.iter().any(|host_directive| host_directive.is_forward);
            self.core("ɵɵHostDirectivesFeature(").push(if is_forward { "() => [" } else { "[" });
            self.list(&directive.host_directives, Self::host_directive).push("]), ");
        }
        if directive.uses_inheritance {
            self.core("ɵɵInheritDefinitionFeature, ");
        }
        if directive.uses_on_changes {
            self.core("ɵɵNgOnChangesFeature, ");
        }
        match directive.control.map(|control| control.pass_through_input) {
            Some(Some(input)) => self.core("ɵɵControlFeature(").string(input).push("), "),
            Some(None) => self.core("ɵɵControlFeature(null), "),
            None => self,
        };
        if !self.capabilities.no_animations_feature()
            && (directive.host.into_iter().chain(template).any(Template::animates_leaving)
                || directive.host_attributes.iter().any(|&(name, _)| name == "animate.leave"))
        {
            self.core("ɵɵAnimationsFeature(), ");
        }
        if self.code.len() == opened {
            self.code.truncate(start);
        } else {
            self.code.truncate(self.code.len() - ", ".len());
            self.push("],\n");
        }
    }

    fn host_directive(&mut self, directive: &HostDirective) -> &mut Self {
        if directive.inputs.is_empty() && directive.outputs.is_empty() {
            return self.push(directive.class);
        }
        self.push("{ directive: ").push(directive.class);
        for (key, names) in
            [(", inputs: [", &directive.inputs), (", outputs: [", &directive.outputs)]
        {
            if !names.is_empty() {
                self.push(key)
                    .list(names, |out, (own, exposed)| out.string(own).push(", ").string(exposed))
                    .push("]");
            }
        }
        self.push(" }")
    }
}
