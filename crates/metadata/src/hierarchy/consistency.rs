//! The checks on a class that need other classes: inherited constructors and host directives.

use indexmap::IndexMap;
use ngcast_diagnostics::{Diagnostic, SmolStr, nearest_name};
use ngcast_ts_program::syntax::ClassId;

use super::{Hierarchy, HostDirective, Provider};
use crate::codes;

pub(super) fn check_consistency(hierarchy: Hierarchy, class: ClassId, found: &mut Vec<Diagnostic>) {
    let info = hierarchy.info(class);
    match info.provider {
        Some(Provider::Service { .. }) => found.extend(service_constructor(hierarchy, class)),
        Some(Provider::Injectable { substitute: None, .. }) => {
            found.extend(inherited_constructor(hierarchy, class))
        }
        _ if info.directive().is_some() => found.extend(inherited_constructor(hierarchy, class)),
        _ => {}
    }
    for host_directive in
        info.directive().into_iter().flat_map(|directive| &directive.host_directives)
    {
        check_host_directive(hierarchy, host_directive, found);
    }
}

/// The nearest class in the lineage that has a constructor, if that takes arguments.
fn constructor_owner(hierarchy: Hierarchy, class: ClassId) -> Option<ClassId> {
    let (owner, parameters) = hierarchy
        .lineage(class)
        .find_map(|class| Some((class, hierarchy.syntax(class).constructor.as_ref()?)))?;
    (!parameters.is_empty()).then_some(owner)
}

fn service_constructor(hierarchy: Hierarchy, class: ClassId) -> Option<Diagnostic> {
    constructor_owner(hierarchy, class)?;
    let message = "a service's constructor cannot take arguments";
    let diagnostic =
        Diagnostic::error(codes::SERVICE_CONSTRUCTOR, hierarchy.syntax(class).name_range, message);
    Some(diagnostic.with_hint("call `inject()` for each of them"))
}

fn inherited_constructor(hierarchy: Hierarchy, class: ClassId) -> Option<Diagnostic> {
    let owner = constructor_owner(hierarchy, class).filter(|&owner| owner != class)?;
    let (syntax, base) = (hierarchy.syntax(class), hierarchy.info(owner));
    let (code, problem) = if !base.has_factory {
        (codes::INHERITS_UNDECORATED_CONSTRUCTOR, "which has no Angular decorator")
    } else if base.has_invalid_constructor()
        && hierarchy.settings.strict_injection
        && !syntax.is_abstract
    {
        (codes::INHERITS_INVALID_CONSTRUCTOR, "and not all of its parameters can be injected")
    } else {
        return None;
    };
    let message = format!(
        "`{}` inherits the constructor of `{}`, {problem}",
        syntax.name,
        hierarchy.syntax(owner).name
    );
    Some(
        Diagnostic::error(code, syntax.name_range, message)
            .with_hint("mend the base class, or write a constructor here"),
    )
}

fn check_host_directive(hierarchy: Hierarchy, host: &HostDirective, found: &mut Vec<Diagnostic>) {
    let class = host.reference.class;
    let name = &hierarchy.syntax(class).name;
    let mut report = |code, problem: &str| {
        found.push(Diagnostic::error(
            code,
            host.origin,
            format!("the host directive `{name}` {problem}"),
        ))
    };
    let Some(directive) = hierarchy.info(class).directive() else {
        return report(codes::HOST_DIRECTIVE_INVALID, "is not a directive");
    };
    if !directive.is_standalone {
        report(codes::HOST_DIRECTIVE_NOT_STANDALONE, "must be standalone");
    }
    if directive.is_component {
        report(codes::HOST_DIRECTIVE_COMPONENT, "cannot be a component");
    }
    let inputs = hierarchy.all_inputs(class);
    for (_, input) in inputs
        .values()
        .filter(|(_, input)| input.is_required && !host.inputs.contains_key(&input.name))
    {
        report(
            codes::HOST_DIRECTIVE_HIDES_REQUIRED,
            &format!("requires the input `{}`, so the host must expose it", input.name),
        );
    }
    let input_names: Vec<_> = inputs.values().map(|(_, input)| input.name.as_str()).collect();
    let output_names: Vec<_> =
        hierarchy.flattened(class).outputs.values().map(SmolStr::as_str).collect();
    let exposure = |kind, exposed, names| Exposure { host, name, kind, exposed, names };
    exposure("input", &host.inputs, &input_names).check(found);
    exposure("output", &host.outputs, &output_names).check(found);
}

/// The inputs, or the outputs, that a host exposes of a host directive.
struct Exposure<'a> {
    host: &'a HostDirective,
    name: &'a str,
    kind: &'static str,
    exposed: &'a IndexMap<SmolStr, SmolStr>,
    names: &'a [&'a str],
}

impl Exposure<'_> {
    fn check(&self, found: &mut Vec<Diagnostic>) {
        let Self { host, name, kind, names, .. } = *self;
        for (own, alias) in self.exposed {
            if !names.contains(&own.as_str()) {
                let hint = nearest_name(own, names.iter().copied())
                    .map(|near| format!("did you mean `{near}`?"));
                let message = format!("`{name}` has no {kind} named `{own}`");
                found.push(Diagnostic {
                    hint,
                    ..Diagnostic::error(codes::HOST_DIRECTIVE_UNKNOWN_BINDING, host.origin, message)
                });
            }
            if alias != own && names.contains(&alias.as_str()) {
                let message = format!(
                    "`{own}` cannot be exposed as `{alias}`, which is another {kind} of `{name}`"
                );
                found.push(Diagnostic::error(
                    codes::HOST_DIRECTIVE_ALIAS_TAKEN,
                    host.origin,
                    message,
                ));
            }
        }
    }
}
