//! The calls whose meaning Angular's compiler knows without running them.

use ngcast_ts_program::{
    evaluate::{KnownCall, Reach, Reference},
    syntax::{Expression, ExpressionKind, Function, Module},
};

use crate::CORE;

/// Sees through `forwardRef(() => Cart)`, and takes `RouterModule.forRoot()` for its NgModule.
pub(crate) const ANGULAR_CALLS: Reach = Reach::KnownCalls(known_call);

fn known_call<'p>(
    callee: &Reference<'p>,
    function: &'p Function,
    arguments: &'p [Expression],
) -> Option<KnownCall<'p>> {
    if let [inner] = arguments
        && callee.is(CORE, "forwardRef")
    {
        return inner.returned().map(KnownCall::Forwards);
    }
    let return_type = function.return_type.as_ref()?;
    Some(match declared_module(callee.module, return_type)? {
        Some(module) => KnownCall::Wraps(module),
        None => KnownCall::WrapsUnnamed(return_type.range),
    })
}

/// For `ModuleWithProviders<M>` or `... & {ngModule: typeof M}`, the `M` if it is given.
fn declared_module<'p>(
    module: &Module,
    return_type: &'p Expression,
) -> Option<Option<&'p Expression>> {
    match &return_type.kind {
        ExpressionKind::Intersection(members) => {
            members.iter().find_map(|member| member.get("ngModule")).map(Some)
        }
        ExpressionKind::Type(name, arguments) => {
            let import = match name.request {
                Some(request) => {
                    (module.requests[request].specifier.as_str(), name.path.first()?.as_str())
                }
                None => module.import_of_path(
                    name.path.first()?,
                    name.path.get(1).map(|it| it.as_str()),
                    return_type.range.start(),
                )?,
            };
            (import == (CORE, "ModuleWithProviders")).then(|| arguments.first())
        }
        _ => None,
    }
}
