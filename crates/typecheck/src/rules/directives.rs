//! What the directives on one element demand of it and of each other.

use ngcast_proto_view::{BindingTarget, EventKind, ReferenceTarget, VariableKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Rules, near_hint};
use crate::{Missing, applied::Applied, site::Site};

impl<'a> Rules<'a> {
    pub(super) fn directives(&mut self, site: &Site<'a>) {
        self.references(site);
        if site.directives.is_empty() {
            return;
        }
        site.directives.iter().for_each(|applied| self.required_inputs(site, applied));
        self.managed_by_form_field(site);
        if self.input.options.output_event_types {
            self.two_way_bindings(site);
        }
        if self.input.options.capabilities.directive_clash_checks() {
            self.clashes(site);
        }
    }

    fn references(&mut self, site: &Site<'a>) {
        for variable in site.variables.iter().map(|&variable| &self.input.template[variable]) {
            let VariableKind::Reference { target: target @ ReferenceTarget::Unresolved, .. } =
                variable.kind
            else {
                continue;
            };
            let export = variable.value.as_str();
            if site.referenced_directive(target, export).is_none() {
                let exports =
                    site.directives.iter().flat_map(|applied| &applied.directive.export_as);
                let hint = self.search(|| {
                    self.import_hint(Missing::Export(export))
                        .or_else(|| near_hint(export, exports.map(|it| it.as_str())))
                });
                let message = format!("no directive on this element is exported as `{export}`");
                self.error(8003, variable.value_range.unwrap_or(variable.range), message, hint);
            }
        }
    }

    fn required_inputs(&mut self, site: &Site<'a>, applied: &Applied<'a>) {
        if applied.required.is_empty() {
            return;
        }
        let given = site.bound_inputs(applied).into_iter().chain(site.field_inputs(applied));
        let given: FxHashSet<_> = given.map(|bound| bound.name).collect();
        let missing: Vec<_> =
            applied.required.iter().filter(|name| !given.contains(name.as_str())).collect();
        if let [first, rest @ ..] = missing.as_slice() {
            let names: Vec<_> = missing.iter().map(|name| format!("`{name}`")).collect();
            let plural = if rest.is_empty() { "" } else { "s" };
            let message = format!(
                "`{}` requires the input{plural} {}",
                applied.directive.name,
                names.join(", ")
            );
            self.error(8008, site.name_range(), message, format!("add `[{first}]=\"...\"`"));
        }
    }

    fn two_way_bindings(&mut self, site: &Site<'a>) {
        let two_way = site.events.iter().filter(|event| event.kind == EventKind::TwoWay);
        let events: FxHashMap<_, _> = two_way.map(|event| (event.handler, event)).collect();
        for binding in site.bindings {
            let (Some(event), Some(input)) = (events.get(&binding.expr), site.input_taker(binding))
            else {
                continue;
            };
            let output = site.output_taker(event);
            if output.map_or(site.is_element(), |output| output != input) {
                let (name, taker) = (&binding.name, &site.directives[input].directive.name);
                let message = format!(
                    "`{taker}` takes the input `{name}`, but `{}` does not come from it",
                    event.name
                );
                let hint = format!("give `{taker}` that output, or bind one way with `[{name}]`");
                self.error(8007, binding.key_range, message, hint);
            }
        }
    }

    fn clashes(&mut self, site: &Site<'a>) {
        let components = site.directives.iter().filter(|applied| applied.is_component());
        if site.is_element() && components.clone().count() > 1 {
            let names: Vec<_> =
                components.map(|applied| format!("`{}`", applied.directive.name)).collect();
            let message =
                format!("`<{}>` matches more than one component: {}", site.tag(), names.join(", "));
            self.error(
                8023,
                site.name_range(),
                message,
                "import only one, or narrow their selectors".to_owned(),
            );
        }
        let conflicts = site
            .directives
            .iter()
            .flat_map(|it| it.conflicts.iter().map(|member| (&it.directive.name, member)));
        for (directive, member) in conflicts {
            let message = format!(
                "`{directive}.{member}` is exposed on this element under more than one name"
            );
            self.error(
                8024,
                site.name_range(),
                message,
                "give it one alias in every `hostDirectives`".to_owned(),
            );
        }
    }

    fn managed_by_form_field(&mut self, site: &Site<'a>) {
        let Some(is_managed) = site.managed_names() else { return };
        let bindings = site.bindings.iter().filter(|binding| match binding.target {
            BindingTarget::Property | BindingTarget::TwoWay => is_managed(&binding.name),
            BindingTarget::Attribute => is_managed(&binding.name.to_lowercase()),
            _ => false,
        });
        let attributes = site
            .element
            .attributes
            .iter()
            .filter(|attribute| is_managed(&attribute.name.to_lowercase()));
        let written = bindings
            .map(|it| (&it.name, it.range))
            .chain(attributes.map(|it| (&it.name, it.range)));
        for (name, range) in written {
            let message =
                format!("`{name}` may not be set beside `[formField]`, which sets it itself");
            self.error(8022, range, message, "declare it in the form's schema".to_owned());
        }
    }
}
