//! The classes that a library's users reach without naming them, and so must be able to import.

use ngcast_diagnostics::Diagnostic;
use ngcast_metadata::{codes, hierarchy::Hierarchy};
use ngcast_ts_program::{
    Fault,
    namespace::Symbol,
    syntax::{ClassId, ModuleId},
};
use rustc_hash::FxHashSet;

use super::EntryPoints;

/// Reports each class that the entry point `file` does not export, although one that it does export
/// lists it in `exports` or `hostDirectives`.
pub(super) fn private_exports(
    hierarchy: Hierarchy,
    entries: &EntryPoints,
    file: ModuleId,
    faults: &mut Vec<Fault>,
) {
    let namespace = hierarchy.namespace;
    let module = namespace.module(file);
    let is_own = |class: &ClassId| {
        !hierarchy.module(*class).is_ambient && entries.other_owner(file, class.module).is_none()
    };
    let names = namespace.export_names(module).into_iter();
    let exported = names.filter_map(|name| namespace.member(Symbol::Module(module), name)?.class());
    let mut pending: Vec<_> = exported.filter(is_own).collect();
    let mut seen: FxHashSet<_> = pending.iter().copied().collect();
    while let Some(holder) = pending.pop() {
        let info = hierarchy.info(holder);
        let listed = info.module().into_iter().flat_map(|module| &module.exports.classes);
        let applied = info.directive().into_iter().flat_map(|it| &it.host_directives);
        for class in listed.chain(applied.map(|it| &it.reference)).map(|it| it.class) {
            if !is_own(&class) || !seen.insert(class) {
                continue;
            }
            let (syntax, holder) = (hierarchy.syntax(class), &hierarchy.syntax(holder).name);
            let message = format!(
                "`{}` is visible to users through `{holder}`, but the entry point does not export it",
                syntax.name
            );
            let name = module.source.path().file_name().unwrap_or_default().display();
            let fault = Diagnostic::error(codes::TYPE_NOT_EXPORTED, syntax.name_range, message)
                .with_hint(format!("export it from {name}"));
            faults.push(namespace.fault(class.module, fault));
            pending.push(class);
        }
    }
}
