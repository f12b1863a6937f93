//! Hot replacement of a component's template and styles, in the protocol of Angular's runtime.
//!
//! The update is a module of its own, to be served as if it lay beside the component's file. It
//! imports what its template uses from other files. It cannot see into the component's own, so that
//! hands it the names that the definitions may read, in a list that does not depend on the
//! template.

use std::path::{Path, PathBuf};

use ngcast_diagnostics::SmolStr;
use ngcast_files::paths;
use ngcast_ivy::Code;
use ngcast_ts_emit::{
    free_names,
    splice::{self, Emitted},
};
use ngcast_ts_program::{
    namespace::Namespace,
    syntax::{ClassId, with_allocator},
};

use crate::{
    EmitError, FileEmit, Settings,
    emitter::{Borrowed, Emitter},
};

/// A component that can take a hot update.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ComponentUpdate {
    /// Its source.
    pub module: PathBuf,
    /// Its class's name.
    pub class: SmolStr,
    /// The id by which Angular's runtime asks for its update.
    pub id: String,
}

impl ComponentUpdate {
    /// That of the component `class`. One inside a function or a namespace can take none.
    pub fn of(namespace: &Namespace, settings: &Settings, class: ClassId) -> Option<Self> {
        let (module, syntax) = (namespace.path(class.module), namespace.class(class));
        syntax.is_top_level.then(|| Self {
            module: module.into(),
            class: syntax.name.clone(),
            id: component_id(settings, module, &syntax.name),
        })
    }
}

/// The name by which the runtime and the server know a component.
fn component_id(settings: &Settings, file: &Path, class: &str) -> String {
    let path = settings.project_path(file).unwrap_or_else(|| file.to_string_lossy().into_owned());
    paths::encode_uri_component(&format!("{path}@{class}"))
}

impl<'a> Emitter<'a> {
    /// The names of the file that the borrowed expressions read.
    fn locals(&self, class: ClassId, borrowed: &Borrowed) -> Vec<String> {
        let (module, own) = (self.file.module, &self.file.snapshot.hierarchy.syntax(class).name);
        let classes = self.file.wiring.of_class[&class].component.hot_names.iter();
        let mut expressions = borrowed.expressions.clone();
        expressions.extend(classes.map(SmolStr::as_str));
        let mut names = free_names(&expressions);
        names.retain(|name| name != own && module.top().names.contains_key(name.as_str()));
        names
    }

    pub(crate) fn hmr_initializer(
        &mut self,
        class: ClassId,
        borrowed: &Borrowed<'a>,
        code: &mut Code,
    ) {
        let name = &self.file.snapshot.hierarchy.syntax(class).name;
        let locals = self.locals(class, borrowed).join(", ");
        let [id, load, module] = ["id", "load", "module"].map(|hint| self.pool.unique_name(hint));
        let core = self.pool.core();
        code.push(&format!("(() => {{\nconst {id} = ")).string(&component_id(
            self.settings,
            self.file.module.source.path(),
            name,
        ));
        code.push(&format!(
            ";
function {load}(time) {{ import(/* @vite-ignore */ {core}.ɵɵgetReplaceMetadataURL({id}, time, import.meta.url)).then({module} => {module}.default && {core}.ɵɵreplaceMetadata({name}, {module}.default, [], [{locals}], import.meta, {id})); }}
(typeof ngDevMode === \"undefined\" || ngDevMode) && {load}(Date.now());
(typeof ngDevMode === \"undefined\" || ngDevMode) && import.meta.hot && import.meta.hot.on(\"angular:component-update\", update => update.id === {id} && {load}(update.timestamp));
}})();
"
        ));
    }
}

impl FileEmit<'_> {
    /// The module that gives the running component `name` its new template and styles.
    ///
    /// # Errors
    /// As for [`emit`](Self::emit), and if the file has no such component.
    pub fn emit_hmr_update(self, name: &str) -> Result<Emitted, EmitError> {
        let is_wanted = |class| {
            let syntax = self.snapshot.hierarchy.syntax(class);
            syntax.name == name
                && syntax.is_top_level
                && self.snapshot.hierarchy.info(class).component().is_some()
        };
        let found = self.classes_with_css()?.into_iter().find(|&(class, _)| is_wanted(class));
        let (class, css) = found.ok_or_else(|| {
            EmitError::NotInProgram(
                format!("{}@{name}", self.module.source.path().display()).into(),
            )
        })?;
        with_allocator(|allocator| {
            let mut emitter = Emitter::new(self, allocator);
            emitter.is_hot_update = true;
            let mut body = Code::default();
            let [old, namespaces] =
                ["old", "namespaces"].map(|hint| emitter.pool.unique_name(hint));
            body.push(&format!("const {old} = {name}.ɵcmp;\n"));
            emitter.definitions(class, &css, &format!("{name}."), &mut body);
            let borrowed = std::mem::take(&mut emitter.borrowed);
            // The runtime keeps these two of the old definition, which knew only the old
            // template's.
            for field in ["directiveDefs", "pipeDefs"] {
                body.push(&format!("{old}.{field} = {name}.ɵcmp.{field};\n"));
            }
            emitter.debug_info(class, &mut body);

            let locals = emitter.locals(class, &borrowed).join(", ");
            let mut code = emitter.import_declarations();
            code.push(&format!(
                "export default function {name}_UpdateMetadata({name}, {namespaces}, {locals}) {{\n"
            ));
            code.append(&emitter.pool.take_statements()).append(&body).push("}\n");
            emitter
                .finish()
                .map(|sources| splice::alone(&code, sources, self.settings.typescript.source_maps))
        })
    }
}
