//! NgModules and their injectors.

use ngcast_definitions::{Injector, ModuleScope, NgModule, partial::field};

use super::Declaration;
use crate::value::Read;

impl Declaration<'_, '_> {
    pub(super) fn ng_module(&mut self) -> Read<()> {
        let fields = self.fields;
        let mut has_forward_references = false;
        let mut classes = |name| {
            let Some(list) = fields.get(name) else { return Ok(Vec::new()) };
            has_forward_references |= !list.is_array();
            if list.is_array() { list } else { list.result()? }.list(|class| Ok(class.js()))
        };
        let module = NgModule {
            class: fields.require(field::TYPE)?.js(),
            bootstrap: classes(field::BOOTSTRAP)?,
            scope: ModuleScope {
                declarations: classes(field::DECLARATIONS)?,
                imports: classes(field::IMPORTS)?,
                exports: classes(field::EXPORTS)?,
            },
            inline_scope: self.options.jit,
            has_forward_references,
            schemas: fields.list(field::SCHEMAS, |schema| Ok(schema.js()))?,
            id: fields.js(field::ID),
        };
        let Some(id) = module.id else {
            self.printer().ng_module(&module);
            return Ok(());
        };
        self.code.push("(() => { ");
        self.printer().module_registration(module.class, id);
        self.code.push("; return ");
        self.printer().ng_module(&module);
        self.code.push("; })()");
        Ok(())
    }

    pub(super) fn injector(&mut self) -> Read<()> {
        let imports = self.fields.list(field::IMPORTS, |import| Ok(import.js()))?;
        let injector = Injector { providers: self.fields.js(field::PROVIDERS), imports };
        self.printer().injector(&injector);
        Ok(())
    }
}
