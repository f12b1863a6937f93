//! The faults in a component's decorator that only its template shows.

use ngcast_diagnostics::{Diagnostic, TextRange};
use ngcast_metadata::{
    codes,
    hierarchy::{ClassList, Component, Role},
};
use ngcast_proto_view::{BindingTarget, BlockKind, NodeKind, Template};
use ngcast_ts_program::{
    evaluate::ClassReference,
    syntax::{Declaration, Variable},
};
use rustc_hash::FxHashSet;

use super::TemplateCheck;

impl TemplateCheck<'_> {
    pub(super) fn check_metadata(
        &self,
        component: &Component,
        template: &Template,
    ) -> Vec<Diagnostic> {
        let mut found = self.unused_imports(&component.imports, template);
        let is_checked =
            self.facts.snapshot.hierarchy.settings.capabilities.checks_mixed_animations();
        if let Some(animations) = component.animations
            && is_checked
            && has_animate_binding(template)
        {
            let message =
                "a component cannot use both `animations` and `animate.enter` or `animate.leave`";
            found.push(Diagnostic::error(codes::MIXED_ANIMATIONS, animations.range, message));
        }
        if has_named_defer(template) {
            let message = "a `@defer` block can have a `name` only with `deferredImports`";
            found.push(Diagnostic::error(
                codes::NAMED_DEFER,
                self.facts.snapshot.hierarchy.syntax(self.class).range,
                message,
            ));
        }
        found
    }

    fn unused_imports(&self, imports: &ClassList, template: &Template) -> Vec<Diagnostic> {
        let hierarchy = self.facts.snapshot.hierarchy;
        let Some(severity) = self.options.unused_imports() else { return Vec::new() };
        if imports.classes.is_empty() {
            return Vec::new();
        }
        let mut used = FxHashSet::default();
        let matched = template
            .binders
            .iter()
            .flat_map(|binder| binder.directives())
            .chain(template.inert_matches.iter().map(|it| it.directive));
        let mut pending: Vec<_> =
            matched.map(|id| self.scope.entries[self.index.directives[id.index()]].class).collect();
        while let Some(class) = pending.pop() {
            let hosted = used
                .insert(class)
                .then(|| hierarchy.directive_lineage(class))
                .into_iter()
                .flatten();
            pending.extend(
                hosted
                    .flat_map(|(_, directive)| &directive.host_directives)
                    .map(|it| it.reference.class),
            );
        }
        let pipes: FxHashSet<_> = template.pipes.iter().map(|used| &used.name).collect();
        let is_unused = |reference: &&ClassReference| match &hierarchy.info(reference.class).role {
            Some(Role::Directive(_)) => !used.contains(&reference.class),
            Some(Role::Pipe(pipe)) => !pipes.contains(&pipe.name),
            _ => false,
        };
        let unused: Vec<_> = imports
            .classes
            .iter()
            .filter(is_unused)
            .filter_map(|it| Some((it.class, self.own_mention(it, imports.range)?)))
            .collect();
        let report = |range, message| Diagnostic {
            severity,
            ..Diagnostic::warning(codes::UNUSED_IMPORT, range, message)
        };
        if unused.len() == imports.classes.len() {
            return vec![report(
                self.imports_key().unwrap_or(imports.range),
                "the template uses none of these imports".into(),
            )];
        }
        unused
            .into_iter()
            .map(|(class, range)| {
                report(
                    range,
                    format!("the template does not use `{}`", hierarchy.syntax(class).name),
                )
            })
            .collect()
    }

    /// Where the class is named for this component alone: in its list, or in a constant that no
    /// other file can share.
    fn own_mention(&self, reference: &ClassReference, list: TextRange) -> Option<TextRange> {
        let module = self.facts.snapshot.hierarchy.module(self.class);
        let mut mentions = reference.mentions_in(module.id);
        if let Some(listed) = mentions.clone().find(|range| list.contains_range(*range)) {
            return Some(listed);
        }
        if reference.class.module == module.id {
            return None;
        }
        let first = mentions.next()?;
        let top = module.top();
        let holds_it = |declaration: &Declaration| match declaration {
            Declaration::Variable(it) if let Variable::Value(value, _) = &**it => {
                value.range.contains_range(first)
            }
            _ => false,
        };
        // Angular takes only `export const` for shared, and not `export { list }`.
        let is_shared = |name| top.exports.contains_key(name) && !top.listed.contains(name);
        let is_own = top.names.iter().any(|(name, it)| holds_it(it) && !is_shared(name));
        is_own.then_some(first)
    }

    fn imports_key(&self) -> Option<TextRange> {
        let objects = self
            .facts
            .snapshot
            .hierarchy
            .syntax(self.class)
            .decorators
            .iter()
            .filter_map(|decorator| decorator.arguments().first());
        objects
            .flat_map(|object| object.unwrapped().properties())
            .find(|(name, ..)| *name == "imports")
            .map(|(_, key, _)| key.range)
    }
}

fn has_animate_binding(template: &Template) -> bool {
    let is_static = |kind: &NodeKind| match kind {
        NodeKind::Element(it) => it
            .attributes
            .iter()
            .any(|it| matches!(it.name.as_str(), "animate.enter" | "animate.leave")),
        _ => false,
    };
    template.nodes.iter().any(|node| is_static(&node.kind))
        || template
            .binders
            .iter()
            .flat_map(|binder| &binder.property_bindings)
            .any(|it| it.target == BindingTarget::Animation)
}

fn has_named_defer(template: &Template) -> bool {
    let is_named =
        |kind: &BlockKind| matches!(kind, BlockKind::Defer(defer) if defer.name.is_some());
    template
        .nodes
        .iter()
        .any(|node| matches!(&node.kind, NodeKind::Block(block) if is_named(&block.kind)))
}
