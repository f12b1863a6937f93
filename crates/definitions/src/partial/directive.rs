//! The declarations of directives and components.

use ngcast_ivy::HostValue;
use ngcast_proto_view::ViewKind;

use super::{DependencyKind, Kind, Word, Writer, field};
use crate::{
    ChangeDetection, Component, Directive, Encapsulation, HostDirective, Input, Query,
    QueryPredicate,
};

/// The texts that a [`Directive`] holds compiled, and a declaration holds as they were written.
#[derive(Debug, Clone, Default)]
pub struct DirectiveSource<'a> {
    /// `selector`.
    pub selector: Option<&'a str>,
    /// The host's listeners: the event, then the action.
    pub listeners: Vec<(&'a str, &'a str)>,
    /// The host's bindings: the property, then the expression.
    pub properties: Vec<(&'a str, &'a str)>,
}

/// The same for a [`Component`].
#[derive(Debug, Clone, Default)]
pub struct ComponentSource<'a> {
    /// What it has in common with a directive.
    pub directive: DirectiveSource<'a>,
    /// The text of its template.
    pub template: &'a str,
    /// Whether that stood in the decorator.
    pub is_inline: bool,
    /// `preserveWhitespaces`.
    pub preserve_whitespace: bool,
    /// What opens and closes an interpolation, if not `{{` and `}}`.
    pub markers: Option<[&'a str; 2]>,
    /// What each of [`Component::dependencies`] is.
    pub dependencies: Vec<TemplateDependency<'a>>,
}

/// What a declaration says about a class that its template uses.
#[derive(Debug, Clone, Default)]
pub struct TemplateDependency<'a> {
    /// What the class is.
    pub kind: DependencyKind,
    /// A directive's selector, or a pipe's name.
    pub name: &'a str,
    /// The names of a directive's own inputs in templates.
    pub inputs: Vec<&'a str>,
    /// The same for its outputs.
    pub outputs: Vec<&'a str>,
    /// Its `exportAs`.
    pub export_as: Vec<&'a str>,
}

impl Writer<'_> {
    /// The value of `ɵdir`.
    pub fn directive(&mut self, directive: &Directive, source: &DirectiveSource) {
        self.open(Kind::Directive, min_version(directive));
        self.directive_fields(directive, source).close();
    }

    /// The value of `ɵcmp`.
    pub fn component(&mut self, component: &Component, source: &ComponentSource) {
        // Angular's compiler says 17.0 for any block, even where a signal asks for more.
        let has_blocks = component.template.views.iter().any(|view| {
            use ViewKind::{Case, Deferred, If, Loop};
            matches!(view.kind, If { .. } | Case { .. } | Loop { .. } | Deferred)
        });
        let needed = if has_blocks { "17.0.0" } else { min_version(&component.directive) };
        let dependencies: Vec<_> =
            component.dependencies.iter().zip(&source.dependencies).collect();
        self.open(Kind::Component, needed)
            .directive_fields(&component.directive, &source.directive)
            .text(field::TEMPLATE, source.template)
            .when(field::IS_INLINE, source.is_inline)
            .strings(field::STYLES, &component.styles)
            .list(field::DEPENDENCIES, &dependencies, |out, &(class, dependency)| {
                out.push("{ ").text(field::KIND, dependency.kind.word());
                out.key(field::TYPE).reference(class, component.has_forward_dependencies);
                out.dependency_fields(dependency).push(" }")
            })
            .optional(field::VIEW_PROVIDERS, component.view_providers)
            .optional(field::ANIMATIONS, component.animations);
        if let Some(strategy) = component.change_detection {
            let has_old_name =
                strategy == ChangeDetection::Eager && !self.capabilities.eager_strategy();
            let word = if has_old_name { "Default" } else { strategy.word() };
            self.member(field::CHANGE_DETECTION, "ChangeDetectionStrategy", word);
        }
        if component.encapsulation != Encapsulation::Emulated {
            self.member(field::ENCAPSULATION, "ViewEncapsulation", component.encapsulation.word());
        }
        if let Some(markers) = source.markers {
            self.strings(field::INTERPOLATION, &markers);
        }
        self.when(field::PRESERVE_WHITESPACES, source.preserve_whitespace);
        let loaders = component.template_options.defer_dependencies;
        if loaders.iter().any(Option::is_some) {
            self.list(field::DEFER_BLOCK_DEPENDENCIES, loaders, |out, loader| {
                out.push(loader.unwrap_or("null"))
            });
        }
        self.close();
    }

    fn dependency_fields(&mut self, dependency: &TemplateDependency) -> &mut Self {
        match dependency.kind {
            DependencyKind::NgModule => self,
            DependencyKind::Pipe => self.text(field::NAME, dependency.name),
            DependencyKind::Directive | DependencyKind::Component => self
                .text(field::SELECTOR, dependency.name)
                .strings(field::INPUTS, &dependency.inputs)
                .strings(field::OUTPUTS, &dependency.outputs)
                .strings(field::EXPORT_AS, &dependency.export_as),
        }
    }

    fn directive_fields(&mut self, directive: &Directive, source: &DirectiveSource) -> &mut Self {
        self.js(field::TYPE, directive.class.reference)
            .boolean(field::IS_STANDALONE, directive.standalone);
        if let Some(selector) = source.selector {
            self.text(field::SELECTOR, selector);
        }
        // The short forms, which older linkers read, cannot say that an input is a signal.
        let has_signals = directive.inputs.iter().any(|input| input.is_signal);
        let write_input = if has_signals { Self::long_input } else { Self::short_input };
        self.object(field::INPUTS, |out| {
            for input in &directive.inputs {
                write_input(out.key(input.property), input);
            }
        });
        self.object(field::OUTPUTS, |out| {
            for (property, name) in &directive.outputs {
                out.text(property, name);
            }
        });
        self.object(field::HOST, |out| out.host(&directive.host_attributes, source))
            .optional(field::PROVIDERS, directive.providers)
            .list(field::QUERIES, &directive.content_queries, Self::query)
            .list(field::VIEW_QUERIES, &directive.view_queries, Self::query)
            .strings(field::EXPORT_AS, directive.export_as.as_deref().unwrap_or_default())
            .when(field::USES_INHERITANCE, directive.uses_inheritance)
            .when(field::USES_ON_CHANGES, directive.uses_on_changes);
        if let Some(control) = directive.control {
            self.object(field::CONTROL_CREATE, |out| match control.pass_through_input {
                Some(input) => _ = out.text(field::PASS_THROUGH_INPUT, input),
                None => _ = out.js(field::PASS_THROUGH_INPUT, "null"),
            });
        }
        self.list(field::HOST_DIRECTIVES, &directive.host_directives, Self::host_directive)
            .core_import()
    }

    /// `"name"`, or `["name", "member", transform]`.
    fn short_input(&mut self, input: &Input) -> &mut Self {
        if input.public_name == input.declared_name && input.transform.is_none() {
            return self.string(input.public_name);
        }
        self.push("[").string(input.public_name).push(", ").string(input.declared_name);
        if let Some(transform) = input.transform {
            self.push(", ").push(transform);
        }
        self.push("]")
    }

    fn long_input(&mut self, input: &Input) -> &mut Self {
        self.push("{ ")
            .text(field::CLASS_PROPERTY_NAME, input.declared_name)
            .text(field::PUBLIC_NAME, input.public_name)
            .boolean(field::IS_SIGNAL, input.is_signal)
            .boolean(field::IS_REQUIRED, input.is_required)
            .js(field::TRANSFORM_FUNCTION, input.transform.unwrap_or("null"))
            .push(" }")
    }

    /// The keys are quoted, since a minifier must not rename them.
    fn host(&mut self, attributes: &[(&str, HostValue)], source: &DirectiveSource) {
        let special = [("style", field::STYLE_ATTRIBUTE), ("class", field::CLASS_ATTRIBUTE)];
        self.object(field::ATTRIBUTES, |out| {
            for (name, value) in attributes {
                match value {
                    HostValue::Text(_) if special.iter().any(|(it, _)| it == name) => continue,
                    HostValue::Text(text) => out.comma().string(name).push(": ").string(text),
                    HostValue::JavaScript(value) => out.comma().string(name).push(": ").push(value),
                };
            }
        });
        for (key, entries) in
            [(field::LISTENERS, &source.listeners), (field::PROPERTIES, &source.properties)]
        {
            self.object(key, |out| {
                for (name, text) in entries {
                    out.comma().string(name).push(": ").string(text);
                }
            });
        }
        for (attribute, key) in special {
            if let Some((_, HostValue::Text(text))) =
                attributes.iter().find(|(name, _)| *name == attribute)
                && !text.is_empty()
            {
                self.text(key, text);
            }
        }
    }

    fn query(&mut self, query: &Query) -> &mut Self {
        self.push("{ ").text(field::PROPERTY_NAME, query.property).when(field::FIRST, query.first);
        self.key(field::PREDICATE);
        match &query.predicate {
            QueryPredicate::References(names) => self.array(names, |out, name| out.string(name)),
            QueryPredicate::Token(token) => self.push(token),
        };
        self.unless(field::EMIT_DISTINCT_CHANGES_ONLY, query.emit_distinct_changes_only)
            .when(field::DESCENDANTS, query.descendants)
            .optional(field::READ, query.read)
            .when(field::STATIC, query.is_static)
            .when(field::IS_SIGNAL, query.is_signal)
            .push(" }")
    }

    fn host_directive(&mut self, directive: &HostDirective) -> &mut Self {
        self.push("{ ").key(field::DIRECTIVE).reference(directive.class, directive.is_forward);
        for (key, names) in
            [(field::INPUTS, &directive.inputs), (field::OUTPUTS, &directive.outputs)]
        {
            self.list(key, names, |out, (own, exposed)| out.string(own).push(", ").string(exposed));
        }
        self.push(" }")
    }
}

/// The oldest linker that knows all that the directive uses.
fn min_version(directive: &Directive) -> &'static str {
    if directive.content_queries.iter().chain(&directive.view_queries).any(|it| it.is_signal) {
        "17.2.0"
    } else if directive.inputs.iter().any(|input| input.is_signal) {
        "17.1.0"
    } else if directive.inputs.iter().any(|input| input.transform.is_some()) {
        "16.1.0"
    } else {
        Kind::Directive.min_version()
    }
}
