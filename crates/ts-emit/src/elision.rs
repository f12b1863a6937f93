//! Drops the exports that only other files show to be types, and the imports that have become lazy.

use ngcast_ts_program::{
    namespace::{Existence, Symbol},
    syntax::{self, text_range},
};
use oxc_allocator::ArenaVec;
use oxc_ast::ast::*;

use crate::rewrite::Rewriter;

impl<'a> Rewriter<'a, '_> {
    /// Whether a top-level statement stays, perhaps with fewer specifiers.
    pub(crate) fn prune(&mut self, statement: &mut Statement<'a>) -> bool {
        match statement {
            Statement::ImportDeclaration(import) => {
                let is_lazy = self.edits.lazy_imports.contains(&text_range(import.source.span));
                let Some(specifiers) = import.specifiers.as_mut().filter(|_| is_lazy) else {
                    return true;
                };
                specifiers.retain(|it| self.edits.tokens.contains(&it.local().name.as_str()));
                !specifiers.is_empty()
            }
            _ if self.script.settings().isolated_modules => true,
            Statement::ExportFromDeclaration(export) if export.export_kind.is_value() => {
                self.prune_exports(&mut export.specifiers)
            }
            Statement::ExportNamedDeclaration(export) if export.export_kind.is_value() => {
                self.prune_exports(&mut export.specifiers)
            }
            Statement::ExportDefaultDeclaration(export)
                if let ExportDefaultDeclarationKind::Identifier(name) = &export.declaration =>
            {
                let is_erased = self.is_erased_export("default");
                is_erased.then(|| self.forget_read(name)).is_none()
            }
            Statement::ExportDeclaration(export)
                if let Declaration::TSImportEqualsDeclaration(alias) = &export.declaration =>
            {
                let is_erased = self.is_erased_export(&alias.id.name);
                if is_erased
                    && let TSModuleReference::QualifiedName(target) = &alias.module_reference
                {
                    TSTypeName::get_identifier_reference(&target.left)
                        .into_iter()
                        .for_each(|it| self.forget_read(it));
                }
                !is_erased
            }
            _ => true,
        }
    }

    fn prune_exports(&mut self, specifiers: &mut ArenaVec<'a, ExportSpecifier<'a>>) -> bool {
        let was_empty = specifiers.is_empty();
        specifiers.retain(|specifier| {
            let is_erased = self.is_erased_export(&specifier.exported.name());
            if let (true, ModuleExportName::IdentifierReference(local)) =
                (is_erased, &specifier.local)
            {
                self.forget_read(local);
            }
            !is_erased
        });
        was_empty || !specifiers.is_empty()
    }

    fn is_erased_export(&self, name: &str) -> bool {
        let namespace = self.script.source.evaluator.namespace;
        match namespace.member(Symbol::Module(self.script.module), name) {
            Some(Symbol::Declared(module, _, syntax::Declaration::Enum(_)))
                if self.script.settings().preserve_const_enums && !module.is_ambient =>
            {
                false
            }
            symbol => {
                Symbol::existence(symbol) == Existence::Erased
                    || namespace.is_marked_as_type(self.script.module, &name.into())
            }
        }
    }
}
