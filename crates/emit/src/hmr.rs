//! Hot replacement of a component's template and styles, in the protocol of Angular's runtime.
//!
//! The update is a module of its own, so it cannot see the component's file. The file hands it, as arguments, the
//! namespaces and the names that its definitions read. Neither list depends on the template.

use std::path::Path;

use ngcast_ivy::Code;

use super::{Emitted, Emitter, Job, emitter::Borrowed, script, splice};
use crate::{
    EmitError,
    config::Settings,
    paths,
    syntax::{ClassId, with_allocator},
};

/// The name by which the runtime and the server know a component.
pub(crate) fn component_id(settings: &Settings, file: &Path, class: &str) -> String {
    let path = settings.project_path(file).unwrap_or_else(|| file.to_string_lossy().into_owned());
    paths::encode_uri_component(&format!("{path}@{class}"))
}

impl<'a> Emitter<'a> {
    /// The names of the file that the borrowed expressions read.
    fn locals(&self, class: ClassId, borrowed: &Borrowed) -> Vec<String> {
        let (module, own) = (self.job.module, &self.job.hierarchy.syntax(class).name);
        let mut names = script::free_names(&borrowed.expressions);
        names.retain(|name| name != own && module.top().names.contains_key(name.as_str()));
        names
    }

    pub(super) fn hmr_initializer(
        &mut self,
        class: ClassId,
        borrowed: &Borrowed<'a>,
        code: &mut Code,
    ) {
        let name = &self.job.hierarchy.syntax(class).name;
        let namespaces: Vec<_> =
            borrowed.specifiers.iter().map(|specifier| self.namespace(specifier)).collect();
        let (namespaces, locals) = (namespaces.join(", "), self.locals(class, borrowed).join(", "));
        let [id, load, module] = ["id", "load", "module"].map(|hint| self.pool.unique_name(hint));
        let core = self.pool.core();
        code.push(&format!("(() => {{\nconst {id} = ")).string(&component_id(
            self.settings,
            self.job.module.source.path(),
            name,
        ));
        code.push(&format!(
            ";
function {load}(time) {{ import(/* @vite-ignore */ {core}.ɵɵgetReplaceMetadataURL({id}, time, import.meta.url)).then({module} => {module}.default && {core}.ɵɵreplaceMetadata({name}, {module}.default, [{namespaces}], [{locals}], import.meta, {id})); }}
(typeof ngDevMode === \"undefined\" || ngDevMode) && {load}(Date.now());
(typeof ngDevMode === \"undefined\" || ngDevMode) && import.meta.hot && import.meta.hot.on(\"angular:component-update\", update => update.id === {id} && {load}(update.timestamp));
}})();
"
        ));
    }
}

impl Job<'_> {
    pub(crate) fn emit_hmr_update(self, name: &str) -> Result<Emitted, EmitError> {
        let is_wanted = |class| {
            let syntax = self.hierarchy.syntax(class);
            syntax.name == name
                && syntax.is_top_level
                && self.hierarchy.info(class).component().is_some()
        };
        let found = self.classes_with_css()?.into_iter().find(|&(class, _)| is_wanted(class));
        let (class, css) = found.ok_or_else(|| {
            EmitError::NotInProgram(
                format!("{}@{name}", self.module.source.path().display()).into(),
            )
        })?;
        with_allocator(|allocator| {
            let mut emitter = Emitter::new(self, allocator);
            let (mut body, mut code) = (Code::default(), Code::default());
            emitter.definitions(class, &css, &format!("{name}."), &mut body);
            let borrowed = std::mem::take(&mut emitter.borrowed);
            emitter.debug_info(class, &mut body);

            let namespaces: Vec<_> =
                borrowed.specifiers.iter().map(|specifier| emitter.namespace(specifier)).collect();
            let (namespaces, locals) =
                (namespaces.join(", "), emitter.locals(class, &borrowed).join(", "));
            code.push(&format!("export default function {name}_UpdateMetadata({name}, [{namespaces}], {locals}) {{\n"));
            code.append(&emitter.pool.take_statements()).append(&body).push("}\n");
            emitter.finish().map(|sources| {
                splice::alone(&code, sources, self.hierarchy.inputs.settings.source_maps)
            })
        })
    }
}
