//! The directives that apply to an element, host directives included, with their inputs and outputs
//! by name.

use std::borrow::Cow;

use ngcast_diagnostics::SmolStr;
use ngcast_proto_view::{Directive, DirectiveId, DirectiveKind, Ids};
use rustc_hash::FxHashMap;

use crate::{DirectiveFacts, HostDirective, InputFacts};

/// A directive on an element.
pub(crate) struct Applied<'a> {
    /// A host directive has only the inputs and outputs that are exposed.
    pub(crate) directive: Cow<'a, Directive>,
    pub(crate) facts: &'a DirectiveFacts,
    /// None unless it was matched by its selector.
    pub(crate) id: Option<DirectiveId>,
    /// The members of a host directive that are exposed here under two names.
    pub(crate) conflicts: Vec<SmolStr>,
    /// The names that a template must bind.
    pub(crate) required: Vec<SmolStr>,
    /// From each name to places in the inputs of `facts`.
    inputs: FxHashMap<SmolStr, Ids<usize>>,
    /// From each event to the first member that emits it.
    outputs: FxHashMap<SmolStr, SmolStr>,
}

/// The directives of an element that has `own`. Each follows its host directives.
pub(crate) fn apply<'a>(
    own: impl IntoIterator<Item = (&'a Directive, &'a DirectiveFacts, Option<DirectiveId>)>,
) -> Vec<Applied<'a>> {
    let (mut all, mut has_host_directives) = (Vec::new(), false);
    for (directive, facts, id) in own {
        facts.host_directives.iter().for_each(|host| apply_host_directive(host, &mut all));
        has_host_directives |= !facts.host_directives.is_empty();
        if has_host_directives {
            all.retain(|applied| applied.id.is_some() || applied.facts.class != facts.class);
        }
        all.push(Applied::new(Cow::Borrowed(directive), facts, id));
    }
    all.iter_mut().for_each(Applied::index);
    all
}

/// A directive that comes twice is merged, and one that its selector matches is left as it is.
fn apply_host_directive<'a>(host: &'a HostDirective, all: &mut Vec<Applied<'a>>) {
    host.facts.host_directives.iter().for_each(|inner| apply_host_directive(inner, all));
    let exposed = exposed_part(host);
    let Some(first) = all.iter_mut().find(|applied| applied.facts.class == host.facts.class) else {
        return all.push(Applied::new(Cow::Owned(exposed), &host.facts, None));
    };
    let Cow::Owned(merged) = &mut first.directive else { return };
    for (field, input) in exposed.inputs {
        if *merged.inputs.entry(field.clone()).or_insert_with(|| input.clone()) != input {
            first.conflicts.push(field);
        }
    }
    for (field, event) in exposed.outputs {
        if *merged.outputs.entry(field.clone()).or_insert_with(|| event.clone()) != event {
            first.conflicts.push(field);
        }
    }
}

fn exposed_part(host: &HostDirective) -> Directive {
    let [inputs, outputs] = [&host.inputs, &host.outputs].map(|aliases| {
        // Of two aliases for one name, the first counts.
        let aliases: FxHashMap<_, _> =
            aliases.iter().rev().map(|(public, alias)| (public, alias)).collect();
        move |name: &mut SmolStr| aliases.get(&*name).map(|&alias| name.clone_from(alias)).is_some()
    });
    let mut directive = Directive::clone(&host.directive);
    directive.inputs.retain(|_, input| inputs(&mut input.binding));
    directive.outputs.retain(|_, event| outputs(event));
    directive
}

impl<'a> Applied<'a> {
    fn new(
        directive: Cow<'a, Directive>,
        facts: &'a DirectiveFacts,
        id: Option<DirectiveId>,
    ) -> Self {
        let (conflicts, required, inputs, outputs) = Default::default();
        Self { directive, facts, id, conflicts, required, inputs, outputs }
    }

    fn index(&mut self) {
        let Directive { inputs, outputs, .. } = &*self.directive;
        self.inputs.extend(inputs.values().map(|input| (input.binding.clone(), Ids::new())));
        for (place, facts) in self.facts.inputs.iter().enumerate() {
            let Some(input) = inputs.get(&facts.field) else { continue };
            self.inputs.entry(input.binding.clone()).or_default().push(place);
            self.required.extend(facts.required.then(|| input.binding.clone()));
        }
        self.outputs
            .extend(outputs.iter().rev().map(|(field, event)| (event.clone(), field.clone())));
    }

    pub(crate) fn is_component(&self) -> bool {
        self.directive.kind == DirectiveKind::Component
    }

    /// The members that a binding of this name sets.
    pub(crate) fn inputs_named(&self, name: &str) -> impl Iterator<Item = &InputFacts> {
        self.inputs.get(name).into_iter().flatten().map(|&place| &self.facts.inputs[place])
    }

    pub(crate) fn has_input(&self, name: &str) -> bool {
        self.inputs.contains_key(name)
    }

    pub(crate) fn output_field(&self, name: &str) -> Option<&SmolStr> {
        self.outputs.get(name)
    }
}
