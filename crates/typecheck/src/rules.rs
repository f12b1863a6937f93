//! The faults that need no type checker. Each submodule holds the rules for one kind of thing.

mod attributes;
mod blocks;
mod css_lengths;
mod directives;
mod names;
mod schema;

use ngcast_diagnostics::{
    Code, Diagnostic, Diagnostics, TextRange, limits::MAX_DIAGNOSTICS, nearest_name,
};
use ngcast_proto_view::{NodeId, NodeKind, Template};

use self::names::Place;
use crate::{Host, Missing, Subject, input::Input, options::Warning, site::Site};

/// Reports the errors and warnings of a template that need no type checker, except in its
/// broken parts.
pub fn check_template(template: &Template, subject: &Subject<'_>, diagnostics: &mut Diagnostics) {
    let mut found = Diagnostics::default();
    let mut rules = Rules { input: &Input::new(template, subject, None), diagnostics: &mut found };
    (0..template.nodes.len()).for_each(|node| rules.node(NodeId::from_index(node)));
    rules.declarations();
    found.retain(|fault| !template.is_broken_at(fault.range.start()));
    diagnostics.merge(found, |fault| fault);
    diagnostics.sort();
}

/// Reports the host bindings to unknown properties, if host bindings are checked.
pub fn check_host(host: &Host<'_>, subject: &Subject<'_>, diagnostics: &mut Diagnostics) {
    if subject.options.checks_host_bindings() {
        Rules { input: &Input::new(host.template, subject, Some(*host)), diagnostics }
            .host_properties(host);
    }
}

struct Rules<'a> {
    input: &'a Input<'a>,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> Rules<'a> {
    fn node(&mut self, id: NodeId) {
        let node = &self.input.template[id];
        if let Some(site) = self.input.site(id) {
            return self.element(&site);
        }
        if !self.input.is_checked(node.view) {
            return;
        }
        let place = Place::Binding(node.view);
        match &node.kind {
            NodeKind::Text(text) => {
                text.interpolation.into_iter().for_each(|expr| self.expression(expr, place))
            }
            NodeKind::Let(declaration) => self.expression(declaration.value, place),
            NodeKind::Icu(icu) => {
                icu.parts.iter().for_each(|part| self.expression(part.expr, place))
            }
            NodeKind::Block(block) => self.block(block, node),
            NodeKind::Element(_) | NodeKind::Comment => {}
        }
    }

    fn element(&mut self, site: &Site<'a>) {
        self.writes_to_variables(site);
        if !self.input.is_checked(site.view) {
            return;
        }
        self.schema(site);
        self.directives(site);
        self.attributes(site);
        self.projection(site);
        let claimed = site.bindings.iter().filter(|binding| site.input_taker(binding).is_some());
        for binding in claimed.chain(site.unclaimed_bindings(self.input.options)) {
            self.expression(binding.expr, Place::Binding(site.view));
        }
        site.checked_events().for_each(|event| self.expression(event.handler, Place::Listener));
    }

    fn error(
        &mut self,
        code: u32,
        range: TextRange,
        message: String,
        hint: impl Into<Option<String>>,
    ) {
        self.diagnostics.push(Diagnostic {
            hint: hint.into(),
            ..Diagnostic::error(Code::Angular(code), range, message)
        });
    }

    fn warn(&mut self, warning: Warning, range: TextRange, message: String, hint: String) {
        self.diagnostics.extend(
            self.input.options.warning(warning, range, message).map(|found| found.with_hint(hint)),
        );
    }

    /// Looks for a hint, unless the diagnostic would fall past the cap.
    fn search(&self, find: impl FnOnce() -> Option<String>) -> Option<String> {
        (self.diagnostics.error_count() < MAX_DIAGNOSTICS && self.diagnostics.omitted() == 0)
            .then(find)
            .flatten()
    }

    /// The list of the component or its NgModule to which something must be added.
    fn list(&self, name: &str) -> String {
        format!(
            "the `{name}` of {}",
            if self.input.subject.standalone { "this component" } else { "its NgModule" }
        )
    }

    fn import_hint(&self, missing: Missing<'_>) -> Option<String> {
        Some(format!(
            "add {} to {}",
            self.input.subject.scope.import_for(missing)?,
            self.list("imports")
        ))
    }
}

pub(crate) fn near_hint<'n>(
    name: &str,
    candidates: impl IntoIterator<Item = &'n str>,
) -> Option<String> {
    nearest_name(name, candidates).map(|near| format!("did you mean `{near}`?"))
}
