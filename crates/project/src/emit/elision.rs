//! Drops the imports and exports that only other files show to be types, and those that have become lazy.

use ngcast_diagnostics::TextSize;
use oxc_allocator::ArenaVec;
use oxc_ast::ast::*;

use super::rewrite::Rewriter;
use crate::{
    namespace::{Existence, Symbol},
    syntax::{self, text_range},
};

impl<'a> Rewriter<'a, '_> {
    /// Whether a top-level statement stays, perhaps with fewer specifiers.
    pub(super) fn prune(&mut self, statement: &mut Statement<'a>) -> bool {
        match statement {
            Statement::ImportDeclaration(import) => {
                let is_lazy = self.edits.lazy_imports.contains(&text_range(import.source.span));
                import
                    .specifiers
                    .as_mut()
                    .is_none_or(|specifiers| specifiers.is_empty() || self.prune_imports(specifiers, is_lazy))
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
                if is_erased && let TSModuleReference::QualifiedName(target) = &alias.module_reference {
                    TSTypeName::get_identifier_reference(&target.left).into_iter().for_each(|it| self.forget_read(it));
                }
                !is_erased
            }
            _ => true,
        }
    }

    fn prune_imports(&self, specifiers: &mut ArenaVec<'a, ImportDeclarationSpecifier<'a>>, is_lazy: bool) -> bool {
        let (script, settings) = (&*self.script, self.script.settings());
        if is_lazy {
            specifiers.retain(|it| self.edits.tokens.contains(&it.local().name.as_str()));
        } else if settings.decorator_metadata && !settings.verbatim_imports {
            // The metadata reads every type that oxc cannot see into, which would keep the import of an interface.
            let symbol = |name: &str| script.hierarchy.evaluator(script.module).symbol(name, TextSize::default());
            let is_type =
                |name: &str| script.value_reads(name) == 0 && Symbol::existence(symbol(name)) == Existence::Erased;
            specifiers.retain(|it| !is_type(&it.local().name));
        }
        !specifiers.is_empty()
    }

    fn prune_exports(&mut self, specifiers: &mut ArenaVec<'a, ExportSpecifier<'a>>) -> bool {
        let was_empty = specifiers.is_empty();
        specifiers.retain(|specifier| {
            let is_erased = self.is_erased_export(&specifier.exported.name());
            if let (true, ModuleExportName::IdentifierReference(local)) = (is_erased, &specifier.local) {
                self.forget_read(local);
            }
            !is_erased
        });
        was_empty || !specifiers.is_empty()
    }

    fn is_erased_export(&self, name: &str) -> bool {
        let namespace = self.script.hierarchy.namespace();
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
