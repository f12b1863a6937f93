//! Imports and exports: which of them stay, and so which modules run.
//!
//! Under `verbatimModuleSyntax`, only what is marked `type` goes. Otherwise an import stays if its
//! name is read as a value, and a statement that is left with no name goes too.

use ngcast_diagnostics::TextRange;
use ngcast_ts_program::syntax::text_range;
use oxc_allocator::{ArenaBox, ArenaVec, TakeIn};
use oxc_ast::ast::*;
use oxc_ast_visit::VisitMut;
use oxc_span::SPAN;
use oxc_syntax::scope::ScopeFlags;

use crate::{
    Rewriter,
    additions::Helper,
    scopes::Binding,
    statements::{Block, Export},
};

impl<'a> Rewriter<'a> {
    /// Declare them first: `import { Shape } from './types'; const Shape = 1` means the constant.
    pub(crate) fn declare_imports(&mut self, statements: &[Statement<'a>]) {
        for statement in statements {
            if let Statement::ImportDeclaration(import) = statement
                && import.import_kind.is_value()
            {
                for specifier in import.specifiers.iter().flatten().filter(|it| !is_type(it)) {
                    let counter = self.scopes.counter();
                    self.scopes.declare(specifier.local().name, Binding::Import(counter));
                }
            }
        }
    }

    /// Whether an import stays, perhaps with fewer names. The whole file must have been walked.
    pub(crate) fn prune_import(
        &mut self,
        import: &mut ImportDeclaration<'a>,
        lazy: &[TextRange],
        tokens: &[&str],
    ) -> bool {
        let is_lazy = lazy.contains(&text_range(import.source.span));
        let is_verbatim = self.settings.verbatim_imports && !is_lazy;
        self.rewrite_specifier(&mut import.source);
        let Some(specifiers) = &mut import.specifiers else { return true };
        specifiers.retain(|specifier| {
            let name = specifier.local().name;
            let is_read = || self.scopes.reads_of(name) > 0 || self.kept.contains(&name);
            !is_type(specifier)
                && (is_verbatim || !is_lazy && is_read() || tokens.contains(&name.as_str()))
        });
        if !specifiers.is_empty() {
            return import.import_kind.is_value();
        }
        import.specifiers = None;
        is_verbatim && import.import_kind.is_value()
    }

    /// What becomes of an import or export that declares nothing.
    pub(crate) fn module_declaration(&mut self, mut it: Statement<'a>) -> Option<Statement<'a>> {
        let is_verbatim = self.settings.verbatim_imports;
        let stays = match &mut it {
            Statement::ImportDeclaration(_) => true,
            Statement::ExportAllDeclaration(export) => {
                self.rewrite_specifier(&mut export.source);
                export.export_kind.is_value()
            }
            Statement::ExportFromDeclaration(export) if export.export_kind.is_value() => {
                self.rewrite_specifier(&mut export.source);
                export
                    .specifiers
                    .retain(|it| it.export_kind.is_value() && !self.is_erased(&it.exported.name()));
                is_verbatim || !export.specifiers.is_empty()
            }
            Statement::ExportNamedDeclaration(export) if export.export_kind.is_value() => {
                let was_empty = export.specifiers.is_empty();
                export.specifiers.retain(|it| match &it.local {
                    ModuleExportName::IdentifierReference(local) if it.export_kind.is_value() => {
                        self.exports_value(local, &it.exported.name())
                    }
                    _ => false,
                });
                was_empty || !export.specifiers.is_empty()
            }
            Statement::TSExportAssignment(export) => {
                let (nodes, mut value) = (self.nodes, export.expression.take_in(&self.ast));
                self.visit_expression(&mut value);
                let target = nodes.member(SPAN, nodes.name("module"), "exports");
                return Some(nodes.statement(export.span, nodes.assign(target, value)));
            }
            _ => false,
        };
        stays.then_some(it)
    }

    pub(crate) fn default_export(
        &mut self,
        mut export: ArenaBox<'a, ExportDefaultDeclaration<'a>>,
        block: &mut Block<'_, 'a>,
    ) {
        use ExportDefaultDeclarationKind as Kind;
        match &mut export.declaration {
            Kind::TSInterfaceDeclaration(_) => return,
            Kind::FunctionDeclaration(function) if function.body.is_none() => return,
            Kind::FunctionDeclaration(function) => {
                if let Some(id) = &function.id {
                    block.declare(id);
                }
                self.visit_function(function, ScopeFlags::Function);
            }
            Kind::ClassDeclaration(class) => {
                let class = class.take_in_box(&self.ast);
                return self.class_declaration(class, (Export::Default, export.span), block);
            }
            Kind::Identifier(name) if self.module.top().names.contains_key(name.name.as_str()) => {
                // It may be a global that the file only declares.
                let is_ambient = self.scopes.find(name.name) == Some(Binding::Ambient);
                if !(self.exports_value(name, "default")
                    || is_ambient && !self.is_erased("default"))
                {
                    return;
                }
            }
            value => self.visit_expression(value.to_expression_mut()),
        }
        block.statements.push(Statement::ExportDefaultDeclaration(export));
    }

    /// Whether `export { local as exported }` stays. If so, it counts as a read.
    fn exports_value(&mut self, local: &IdentifierReference<'a>, exported: &str) -> bool {
        let stays = match self.scopes.find(local.name) {
            None | Some(Binding::Ambient) => false,
            Some(Binding::Variable) => true,
            Some(_) => !self.is_erased(exported),
        };
        if stays {
            self.scopes.read(local.name);
        }
        stays
    }

    /// Whether an export of this file has no value, which may take other files to tell.
    fn is_erased(&self, exported: &str) -> bool {
        let evaluator = self.source.evaluator;
        !self.settings.isolated_modules
            && (evaluator.is_export_erased(exported, self.settings.preserve_const_enums)
                || evaluator.namespace.is_marked_as_type(self.module, &exported.into()))
    }

    /// `export import a = b.c`
    pub(crate) fn exported_alias(
        &mut self,
        alias: TSImportEqualsDeclaration<'a>,
        export: (Export<'a>, Span),
        block: &mut Block<'_, 'a>,
    ) {
        let (nodes, name, at) = (self.nodes, alias.id.name.as_str(), self.place(alias.id.span));
        let keeps_const_enums =
            self.settings.preserve_const_enums || self.settings.isolated_modules;
        if alias.import_kind.is_type()
            || self.source.evaluator.is_erased(name, at, keeps_const_enums)
        {
            return;
        }
        if let Export::Member(object) = export.0 {
            let value = self.alias_target(&alias.module_reference);
            let member = nodes.member(alias.id.span, nodes.name(object), name);
            block.statements.push(nodes.statement(alias.span, nodes.assign(member, value)));
        } else {
            let variable = self.alias_variable(&alias);
            self.push_declaration(variable, export, block);
        }
    }

    /// Lowers each `import a = b.c` that is read, and drops the others. The last comes first, since
    /// it may be the only reader of an earlier one.
    pub(crate) fn settle_aliases(&mut self, statements: &mut ArenaVec<'a, Statement<'a>>) {
        for statement in statements.iter_mut().rev() {
            if let Statement::TSImportEqualsDeclaration(alias) = statement
                && alias.import_kind.is_value()
                && (self.settings.verbatim_imports || self.scopes.reads_of(alias.id.name) > 0)
            {
                *statement = self.alias_variable(alias).into();
            }
        }
        statements.retain(|it| !matches!(it, Statement::TSImportEqualsDeclaration(_)));
    }

    fn alias_variable(&mut self, alias: &TSImportEqualsDeclaration<'a>) -> Declaration<'a> {
        let is_required = alias.module_reference.is_external();
        let kind =
            if is_required { VariableDeclarationKind::Const } else { VariableDeclarationKind::Var };
        let value = self.alias_target(&alias.module_reference);
        self.nodes.variable(alias.span, kind, alias.id.clone(), Some(value))
    }

    fn alias_target(&mut self, target: &TSModuleReference<'a>) -> Expression<'a> {
        match target {
            TSModuleReference::IdentifierReference(name) => self.name_as_value(name),
            TSModuleReference::QualifiedName(dotted) => self.dotted_as_value(dotted),
            TSModuleReference::ExternalModuleReference(it) => {
                let mut specifier = it.expression.clone();
                self.rewrite_specifier(&mut specifier);
                let specifier = Expression::StringLiteral(ArenaBox::new_in(specifier, &self.ast));
                self.nodes.call(self.nodes.name("require"), [specifier])
            }
        }
    }

    /// Reads a name that is written as a type.
    pub(crate) fn type_as_value(&mut self, name: &TSTypeName<'a>) -> Expression<'a> {
        match name {
            TSTypeName::IdentifierReference(name) => self.name_as_value(name),
            TSTypeName::QualifiedName(dotted) => self.dotted_as_value(dotted),
            TSTypeName::ThisExpression(_) => self.nodes.name("this"),
        }
    }

    fn name_as_value(&mut self, name: &IdentifierReference<'a>) -> Expression<'a> {
        self.read(name)
            .unwrap_or_else(|| Expression::new_identifier(name.span, name.name, &self.ast))
    }

    fn dotted_as_value(&mut self, dotted: &TSQualifiedName<'a>) -> Expression<'a> {
        let object = self.type_as_value(&dotted.left);
        self.nodes.member(dotted.right.span, object, dotted.right.name.as_str()).into()
    }

    /// Under `rewriteRelativeImportExtensions`, `./a.ts` becomes `./a.js`.
    fn rewrite_specifier(&self, specifier: &mut StringLiteral<'a>) {
        if self.settings.rewrite_extensions
            && let Some(rewritten) = with_output_extension(&specifier.value)
        {
            (specifier.value, specifier.raw) = (self.nodes.text(&rewritten).into(), None);
        }
    }

    pub(crate) fn rewrite_dynamic_specifier(&mut self, specifier: &mut Expression<'a>) {
        if !self.settings.rewrite_extensions {
            return;
        }
        if let Expression::TemplateLiteral(template) = specifier
            && let Some(text) = template.single_quasi()
        {
            *specifier = self.nodes.string(template.span, text.as_str());
        }
        if let Expression::StringLiteral(literal) = specifier {
            self.rewrite_specifier(literal);
        } else {
            let helper = self.nodes.name(self.additions.helper(Helper::RewriteExtension));
            *specifier = self.nodes.call(helper, [specifier.take_in(&self.ast)]);
        }
    }
}

fn is_type(specifier: &ImportDeclarationSpecifier) -> bool {
    matches!(specifier, ImportDeclarationSpecifier::ImportSpecifier(it) if it.import_kind.is_type())
}

fn with_output_extension(specifier: &str) -> Option<String> {
    let (stem, extension) = specifier.rsplit_once('.')?;
    let output = match extension {
        "ts" | "tsx" => "js",
        "mts" => "mjs",
        "cts" => "cjs",
        _ => return None,
    };
    let is_relative = specifier.starts_with("./") || specifier.starts_with("../");
    // `a.d.ts` and `a.d.css.ts` have no output.
    let is_declaration = specifier.rsplit('/').next()?.contains(".d.");
    (is_relative && !is_declaration).then(|| format!("{stem}.{output}"))
}
