//! Components.

use ngcast_binding_syntax::Markers;
use ngcast_capabilities::Capabilities;
use ngcast_compiler::{Compiler, Options};
use ngcast_definitions::{
    ChangeDetection, Component, ComponentDiagnostics, Encapsulation, Js,
    partial::{DependencyKind, Word, field},
};
use ngcast_diagnostics::Diagnostic;
use ngcast_ivy::{HostText, TemplateOptions};
use ngcast_proto_view::{Template, ViewKind};

use super::{Declaration, directive::Compiled};
use crate::value::{Object, Read, Value};

/// What a template uses outside `@defer`.
#[derive(Default)]
struct Dependencies<'a> {
    classes: Vec<Js<'a>>,
    has_forward: bool,
    /// Whether any may bring a directive, as all but pipes do.
    has_directives: bool,
}

impl<'a> Declaration<'_, 'a> {
    pub(super) fn component(&mut self) -> Read<()> {
        let literal = self.fields.require(field::TEMPLATE)?;
        let text = literal.mapped_string()?;
        let mut diagnostics = ComponentDiagnostics::default();
        // The runtime matches directives, so the template needs no scope.
        let scope = ngcast_proto_view::Component::default();
        let template =
            self.template_compiler()?.compile_source(&scope, &text.text, &mut diagnostics.template);
        if let Some(compiled) = self.compile_directive()?
            && !diagnostics.template.has_errors()
        {
            let loaders = self.fields.list(field::DEFER_BLOCK_DEPENDENCIES, |loader| {
                Ok(loader.non_null().map(Value::js))
            })?;
            let host_text = HostText { text: self.source, map: &text.map };
            let component = self.read_component(&compiled, &template, host_text, &loaders)?;
            self.printer().component(&component, &mut diagnostics);
            self.templates.push(literal.range());
        }

        let ComponentDiagnostics { template, host, styles } = diagnostics;
        let in_literal =
            |fault: Diagnostic| Diagnostic { range: text.map.source_range(fault.range), ..fault };
        let in_styles = |fault| Diagnostic {
            range: self.fields.get(field::STYLES).unwrap_or(literal).range(),
            ..fault
        };
        self.diagnostics.merge(template, in_literal);
        self.diagnostics.merge(host, |fault| fault);
        self.diagnostics.merge(styles, in_styles);
        Ok(())
    }

    fn read_component<'c>(
        &self,
        compiled: &'c Compiled,
        template: &'c Template,
        host_text: HostText<'c>,
        loaders: &'c [Option<Js<'c>>],
    ) -> Read<Component<'c>>
    where
        'a: 'c,
    {
        let fields = self.fields;
        let (directive, dependencies) =
            (self.read_directive(compiled)?, Dependencies::read(fields)?);
        let defer_blocks =
            template.views.iter().filter(|view| matches!(view.kind, ViewKind::Deferred)).count();
        let needs_directives =
            dependencies.has_directives || loaders.iter().take(defer_blocks).any(Option::is_some);
        Ok(Component {
            template,
            template_options: TemplateOptions {
                name: directive.class.name,
                dom_only: directive.standalone && !needs_directives,
                legacy_optional_chaining: directive.legacy_optional_chaining,
                defer_dependencies: loaders,
                i18n_legacy_ids: false,
                host_text: Some(host_text),
                source: self.options.source_map.then_some(self.templates.len() as u32),
                capabilities: self.capabilities,
            },
            directive,
            dependencies: dependencies.classes,
            has_forward_dependencies: dependencies.has_forward,
            view_providers: fields.js(field::VIEW_PROVIDERS),
            styles: fields.list(field::STYLES, Value::string)?,
            encapsulation: fields
                .optional(field::ENCAPSULATION, |value| encapsulation(value, self.capabilities))?
                .unwrap_or_default(),
            change_detection: Some(self.change_detection()?),
            animations: fields.js(field::ANIMATIONS),
        })
    }

    fn template_compiler(&self) -> Read<Compiler> {
        let mut options = Options::angular(self.capabilities);
        options.parse.preserve_whitespace = self.fields.flag(field::PRESERVE_WHITESPACES, false)?;
        options.parse.normalize_icu_line_endings = self.fields.flag(field::IS_INLINE, false)?;
        if let Some(markers) = self.fields.optional(field::INTERPOLATION, markers)? {
            options.markers = markers;
        }
        Ok(Compiler::new(options))
    }

    fn change_detection(&self) -> Read<ChangeDetection> {
        let Some(strategy) = self.fields.get(field::CHANGE_DETECTION) else {
            let is_on_push = self.capabilities.on_push_by_default();
            return Ok(if is_on_push { ChangeDetection::OnPush } else { ChangeDetection::Eager });
        };
        ChangeDetection::from_word(strategy.name()?)
            .ok_or_else(|| strategy.expected("a member of `ChangeDetectionStrategy`"))
    }
}

impl<'a> Dependencies<'a> {
    /// Reads `dependencies`, and the three lists that came before Angular 14.
    fn read(fields: Object<'a>) -> Read<Self> {
        let mut all = Self::default();
        for name in [field::COMPONENTS, field::DIRECTIVES] {
            fields
                .list(name, |directive| all.add(directive.object()?.require(field::TYPE)?, true))?;
        }
        fields.map(field::PIPES, |_, class| all.add(class, false))?;
        fields.list(field::DEPENDENCIES, |dependency| {
            let dependency = dependency.object()?;
            let kind = dependency.require(field::KIND)?;
            let Some(kind) = DependencyKind::from_word(kind.string()?) else {
                return Err(kind.expected("`directive`, `component`, `pipe` or `ngmodule`"));
            };
            all.add(dependency.require(field::TYPE)?, kind != DependencyKind::Pipe)
        })?;
        Ok(all)
    }

    fn add(&mut self, class: Value<'a>, may_bring_directives: bool) -> Read<()> {
        let (class, is_forward) = class.class_reference()?;
        self.classes.push(class);
        self.has_forward |= is_forward;
        self.has_directives |= may_bring_directives;
        Ok(())
    }
}

fn encapsulation(value: Value, capabilities: Capabilities) -> Read<Encapsulation> {
    match Encapsulation::from_word(value.name()?) {
        Some(it)
            if it != Encapsulation::IsolatedShadowDom || capabilities.isolated_shadow_dom() =>
        {
            Ok(it)
        }
        _ => Err(value.expected("a member of the application's `ViewEncapsulation`")),
    }
}

fn markers(value: Value) -> Read<Markers> {
    match value.list(Value::string)?[..] {
        [open, close] => Ok(Markers::new(open, close)),
        _ => Err(value.expected("an opening and a closing marker")),
    }
}
