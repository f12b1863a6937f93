//! The values of `ɵdir` and `ɵcmp`.

use std::sync::LazyLock;

use indexmap::IndexMap;
use ngcast_definitions::{
    self as printed, ComponentDiagnostics, DeferredDependency, QueryPredicate,
    partial::{ComponentSource, DirectiveSource},
};
use ngcast_diagnostics::{Diagnostic, Diagnostics, SmolStr};
use ngcast_files::{Placement, Ranges};
use ngcast_i18n::HostText;
use ngcast_ivy::{Code, HostValue, TemplateOptions};
use ngcast_metadata::hierarchy::{
    Directive, HostAttribute, HostBinding, Predicate, Query, QueryKind, TemplateSource,
};
use ngcast_proto_view::Template;
use ngcast_ts_program::syntax::{Class, ClassId, ExpressionKind};

use crate::{
    emitter::Emitter,
    wiring::{Deferred, Described},
};

impl<'a> Emitter<'a> {
    pub(crate) fn directive(&mut self, class: ClassId, directive: &'a Directive, code: &mut Code) {
        let definition = self.directive_part(class, directive);
        if self.settings.partial {
            return self.writer(code).directive(&definition, &directive_source(directive));
        }
        let mut found = Diagnostics::default();
        self.printer(code).directive(&definition, &mut found);
        found.into_iter().for_each(|diagnostic| self.report(diagnostic));
    }

    pub(crate) fn component(
        &mut self,
        class: ClassId,
        directive: &'a Directive,
        css: &[&str],
        code: &mut Code,
    ) {
        let (Some(component), Some(view)) =
            (&directive.component, self.file.snapshot.views.templates.get(&class))
        else {
            return;
        };
        let wiring = &self.file.wiring.of_class[&class].component;
        let (written, directive) = (directive, self.directive_part(class, directive));
        // A hot update closes no cycle, since nothing imports it.
        let is_remote = wiring.is_remote && !self.is_hot_update;
        let dependencies = if is_remote { Vec::new() } else { self.names(&wiring.dependencies) };
        let loaders: Vec<_> =
            wiring.deferred.iter().map(|block| self.block_loader(block)).collect();
        let Placement { file, ranges } = &view.placement;
        let definition = printed::Component {
            template_options: TemplateOptions {
                name: directive.class.name,
                dom_only: wiring.is_dom_only,
                legacy_optional_chaining: self.settings.legacy_optional_chaining,
                defer_dependencies: &loaders,
                i18n_legacy_ids: self.settings.legacy_message_ids,
                host_text: if let Ranges::Mapped(map) = ranges {
                    Some(HostText { text: file.text(), map })
                } else {
                    None
                },
                source: self.source(&view.placement),
                capabilities: self.settings.capabilities,
            },
            directive,
            template: &view.compiled.template,
            dependencies,
            has_forward_dependencies: wiring.is_forward,
            view_providers: component.view_providers.map(|list| self.snippet(list)),
            styles: css.to_vec(),
            encapsulation: component.encapsulation,
            change_detection: component.change_detection,
            animations: component.animations.map(|list| self.snippet(list)),
        };
        if self.settings.partial {
            let source = ComponentSource {
                directive: directive_source(written),
                template: view.text(),
                is_inline: !matches!(component.template, Some(TemplateSource::File(_))),
                preserve_whitespace: component.preserve_whitespace,
                markers: component.markers.as_ref().map(|it| it.each_ref().map(SmolStr::as_str)),
                dependencies: wiring.described.iter().map(Described::borrowed).collect(),
            };
            return self.writer(code).component(&definition, &source);
        }
        let mut found = ComponentDiagnostics::default();
        self.printer(code).component(&definition, &mut found);
        self.faults
            .extend(found.template.into_iter().map(|diagnostic| view.placement.place(diagnostic)));
        found.host.into_iter().for_each(|diagnostic| self.report(diagnostic));
        let range = self.file.snapshot.hierarchy.syntax(class).name_range;
        found
            .styles
            .into_iter()
            .for_each(|diagnostic| self.report(Diagnostic { range, ..diagnostic }));
    }

    /// The function that loads what one `@defer` block needs.
    fn block_loader(&mut self, block: &'a [Deferred]) -> Option<&'a str> {
        let dependency = |it: &'a Deferred| match it
            .binding
            .as_ref()
            .and_then(|binding| self.lazy_import(binding))
        {
            Some((module, export)) => DeferredDependency::Lazy { module, export },
            None => DeferredDependency::Eager(self.name(&it.name)),
        };
        let dependencies: Vec<_> = block.iter().map(dependency).collect();
        (!dependencies.is_empty()).then(|| self.loader(&dependencies))
    }

    pub(crate) fn loader(&mut self, dependencies: &[DeferredDependency]) -> &'a str {
        let mut code = Code::default();
        self.printer(&mut code).deferred_dependencies(dependencies);
        self.keep(code.as_str())
    }

    pub(crate) fn directive_part(
        &mut self,
        class: ClassId,
        directive: &'a Directive,
    ) -> printed::Directive<'a> {
        static NO_BINDINGS: LazyLock<Template> = LazyLock::new(Template::default);
        let (syntax, snapshot) = (self.file.snapshot.hierarchy.syntax(class), self.file.snapshot);
        let is_view =
            |query: &&Query| matches!(query.kind, QueryKind::ViewChild | QueryKind::ViewChildren);
        printed::Directive {
            class: printed::Class::named(&syntax.name),
            selectors: &directive.selectors,
            inputs: self.inputs(directive),
            outputs: pairs(&directive.outputs),
            content_queries: directive
                .queries
                .iter()
                .filter(|it| !is_view(it))
                .map(|it| self.query(it))
                .collect(),
            view_queries: directive
                .queries
                .iter()
                .filter(is_view)
                .map(|it| self.query(it))
                .collect(),
            host: Some(
                snapshot.views.hosts.get(&class).map_or(&NO_BINDINGS, |host| &*host.emitted),
            ),
            host_attributes: directive
                .host
                .attributes
                .iter()
                .map(|(name, value)| (name.as_str(), self.host_value(value)))
                .collect(),
            host_directives: self.host_directives(class, directive),
            export_as: directive
                .export_as
                .as_ref()
                .map(|names| names.iter().map(SmolStr::as_str).collect()),
            providers: directive.providers.map(|list| self.snippet(list)),
            standalone: directive.is_standalone,
            uses_inheritance: syntax.base.is_some(),
            uses_on_changes: syntax.method("ngOnChanges").is_some(),
            control: control_feature(syntax)
                .filter(|_| self.settings.capabilities.control_feature()),
            legacy_optional_chaining: self.settings.legacy_optional_chaining,
        }
    }

    fn inputs(&mut self, directive: &'a Directive) -> Vec<printed::Input<'a>> {
        let inputs = directive.inputs.iter().map(|(property, input)| printed::Input {
            property,
            declared_name: property,
            public_name: &input.name,
            is_signal: input.is_signal,
            is_required: input.is_required,
            transform: input.transform.map(|function| self.snippet(function)),
        });
        inputs.collect()
    }

    fn host_value(&mut self, value: &'a HostAttribute) -> HostValue<'a> {
        match value {
            HostAttribute::Text(text) => HostValue::Text(text),
            HostAttribute::Computed(snippet) => HostValue::JavaScript(self.snippet(*snippet)),
        }
    }

    fn host_directives(
        &mut self,
        class: ClassId,
        directive: &'a Directive,
    ) -> Vec<printed::HostDirective<'a>> {
        let named = directive
            .host_directives
            .iter()
            .zip(&self.file.wiring.of_class[&class].host_directives);
        let describe = named.map(|(it, name)| printed::HostDirective {
            class: self.name(name),
            is_forward: it.reference.route.is_indirect,
            inputs: pairs(&it.inputs),
            outputs: pairs(&it.outputs),
        });
        describe.collect()
    }

    fn query(&mut self, query: &'a Query) -> printed::Query<'a> {
        printed::Query {
            property: &query.property,
            predicate: match &query.predicate {
                Predicate::References(names) => {
                    QueryPredicate::References(names.iter().map(SmolStr::as_str).collect())
                }
                Predicate::Token(token) => QueryPredicate::Token(self.forwarded(*token)),
            },
            read: query.read.map(|token| self.snippet(token)),
            first: matches!(query.kind, QueryKind::ViewChild | QueryKind::ContentChild),
            descendants: query.descendants,
            is_static: query.is_static,
            emit_distinct_changes_only: query.distinct_changes_only,
            is_signal: query.is_signal,
        }
    }
}

fn directive_source(directive: &Directive) -> DirectiveSource<'_> {
    fn texts(bindings: &IndexMap<SmolStr, HostBinding>) -> Vec<(&str, &str)> {
        bindings.iter().map(|(name, it)| (name.as_str(), it.value.text.as_str())).collect()
    }
    DirectiveSource {
        selector: directive.selector.as_deref(),
        listeners: texts(&directive.host.listeners),
        properties: texts(&directive.host.properties),
    }
}

fn pairs(names: &IndexMap<SmolStr, SmolStr>) -> Vec<(&str, &str)> {
    names.iter().map(|(left, right)| (left.as_str(), right.as_str())).collect()
}

/// The input to pass through is the type argument of the first parameter of `ɵngControlCreate`.
fn control_feature(class: &Class) -> Option<printed::ControlFeature<'_>> {
    let ExpressionKind::Function(method) = &class.method("ɵngControlCreate")?.value.as_ref()?.kind
    else {
        return None;
    };
    let annotation = method.parameters.first().and_then(|first| first.annotation.as_ref());
    let input = annotation.and_then(|annotation| annotation.type_arguments().first()?.as_string());
    Some(printed::ControlFeature { pass_through_input: input.map(SmolStr::as_str) })
}
