//! Lowers a file in one walk: its requests, its classes wherever they are declared, and the scopes around them.

use std::sync::Arc;

use ngcast_diagnostics::{Diagnostic, TextRange};
use ngcast_files::SourceFile;
use oxc_ast::ast::{self, BindingPattern, ImportDeclarationSpecifier, Statement};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

use super::{
    Class, Declaration, Enum, Export, Import, Module, ModuleId, Request, RequestKind, Scope, Variable,
    declare::{Declarer, declare, variable},
    parse, signal_misuse, source_type, text_range, with_allocator,
};

impl Module {
    pub(crate) fn parse(id: ModuleId, source: Arc<SourceFile>) -> Self {
        let source_type = source_type(source.path());
        with_allocator(|allocator| {
            let (program, diagnostics) = parse(allocator, source.text(), source_type);
            let mut lowering = Lowering { is_ambient: source_type.is_typescript_definition(), ..Lowering::default() };
            lowering.references(&program);
            lowering.block(Span::new(0, u32::MAX), &program.body, BlockKind::Module);
            let is_script = !program.body.iter().any(Statement::is_module_declaration);
            let mut module = lowering.finish(id, Arc::clone(&source), is_script, diagnostics);
            signal_misuse::check(&mut module, &program);
            module
        })
    }

    /// A file that holds no code, or that could not be read.
    pub(crate) fn empty(id: ModuleId, source: Arc<SourceFile>, diagnostics: Vec<Diagnostic>) -> Self {
        Lowering { scopes: vec![Scope::default()], ..Lowering::default() }.finish(id, source, false, diagnostics)
    }
}

#[derive(Default)]
pub(super) struct Lowering {
    pub is_ambient: bool,
    /// How many blocks are open, the file included.
    pub depth: usize,
    augments: bool,
    requests: Vec<Request>,
    scopes: Vec<Scope>,
    /// The scopes that have no parent yet.
    orphans: Vec<usize>,
    global_scopes: Vec<usize>,
    classes: Vec<Class>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BlockKind {
    /// A file or a namespace.
    Module,
    /// Any other, whose names matter only if it holds a class.
    Code,
}

impl Lowering {
    fn finish(self, id: ModuleId, source: Arc<SourceFile>, is_script: bool, diagnostics: Vec<Diagnostic>) -> Module {
        let Self { is_ambient, augments, requests, scopes, global_scopes, classes, .. } = self;
        let is_broken = !is_ambient && !diagnostics.is_empty();
        Module {
            id,
            source,
            is_broken,
            is_ambient,
            is_script,
            augments,
            requests,
            scopes,
            global_scopes,
            classes,
            diagnostics,
        }
    }

    pub(super) fn request(&mut self, source: &ast::StringLiteral, kind: RequestKind) -> usize {
        self.requests.push(Request { specifier: source.value.as_str().into(), range: text_range(source.span), kind });
        self.requests.len() - 1
    }

    fn references(&mut self, program: &ast::Program) {
        let code_start = program.body.first().map_or(u32::MAX, |first| first.span().start);
        for comment in program.comments.iter().take_while(|comment| comment.span.start < code_start) {
            let directive = comment.span.source_text(program.source_text).strip_prefix("///").map(str::trim_start);
            let attributes =
                directive.and_then(|text| text.strip_prefix("<reference")?.trim_start().strip_prefix("path"));
            if let Some(path) = attributes.and_then(|text| text.split(['"', '\'']).nth(1)) {
                let specifier = format!("./{path}").into();
                self.requests.push(Request {
                    specifier,
                    range: text_range(comment.span),
                    kind: RequestKind::Reference,
                });
            }
        }
    }

    fn block(&mut self, span: Span, statements: &[Statement], kind: BlockKind) {
        let classes_before = self.classes.len();
        self.depth += 1;
        for statement in statements {
            if let Some(class) = declared_class(statement)
                && let Some(name) = &class.id
            {
                let class = self.class(class, name, statement.span(), kind);
                self.classes.push(class);
            }
            self.visit_statement(statement);
        }
        self.depth -= 1;
        if kind == BlockKind::Module || self.classes.len() > classes_before {
            let mut scope = Scope { range: text_range(span), ..Scope::default() };
            statements.iter().for_each(|statement| self.statement(&mut scope, statement));
            self.close(scope);
        }
    }

    fn close(&mut self, scope: Scope) {
        let index = self.scopes.len();
        while let Some(inner) = self.orphans.pop_if(|inner| scope.range.contains_range(self.scopes[*inner].range)) {
            self.scopes[inner].parent = Some(index);
        }
        self.orphans.push(index);
        self.scopes.push(scope);
    }

    /// Parameters hide outer names from the classes in their function.
    fn close_function(&mut self, span: Span, parameters: &ast::FormalParameters, classes_before: usize) {
        if self.classes.len() > classes_before {
            let bindings = parameters.iter_bindings().flat_map(BindingPattern::get_binding_identifiers);
            let names = bindings.map(|binding| (binding.name.as_str().into(), Declaration::Unknown)).collect();
            self.close(Scope { range: text_range(span), names, ..Scope::default() });
        }
    }

    fn statement(&mut self, scope: &mut Scope, statement: &Statement) {
        match statement {
            Statement::ImportDeclaration(import) => self.import(scope, import),
            Statement::ExportDeclaration(export) => {
                self.declaration(&mut Declarer { scope, exports: true }, &export.declaration)
            }
            Statement::ExportNamedDeclaration(export) => {
                for it in &export.specifiers {
                    let kind = if export.export_kind.is_type() || it.export_kind.is_type() {
                        Export::LocalType
                    } else {
                        Export::Local
                    };
                    scope.exports.insert(it.exported.name().as_str().into(), kind(it.local.name().as_str().into()));
                }
            }
            Statement::TSNamespaceExportDeclaration(_) => self.augments = true,
            Statement::ExportFromDeclaration(export) => self.export_from(scope, export),
            Statement::ExportAllDeclaration(export) => {
                let request = self.request(&export.source, RequestKind::Bindings);
                let whole = Export::From(Import { request, name: None, is_type_only: export.export_kind.is_type() });
                match &export.exported {
                    Some(name) => drop(scope.exports.insert(name.name().as_str().into(), whole)),
                    None => scope.stars.push(request),
                }
            }
            Statement::ExportDefaultDeclaration(export) => self.export_default(scope, &export.declaration),
            _ => {
                if let Some(declaration) = statement.as_declaration() {
                    // An ambient namespace exports all that it declares.
                    self.declaration(&mut Declarer { scope, exports: self.is_ambient && self.depth > 0 }, declaration);
                }
            }
        }
    }

    fn import(&mut self, scope: &mut Scope, import: &ast::ImportDeclaration) {
        let Some(specifiers) = &import.specifiers else {
            self.request(&import.source, RequestKind::SideEffect);
            return;
        };
        let request = self.request(&import.source, RequestKind::Types);
        for specifier in specifiers {
            let (name, is_marked) = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => {
                    (Some(it.imported.name().as_str().into()), it.import_kind.is_type())
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => (Some("default".into()), false),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => (None, false),
            };
            let is_type_only = is_marked || import.import_kind.is_type();
            if !is_type_only {
                self.requests[request].kind = RequestKind::Bindings;
            }
            declare(scope, &specifier.local().name, Declaration::Import(Import { request, name, is_type_only }));
        }
    }

    fn export_from(&mut self, scope: &mut Scope, export: &ast::ExportFromDeclaration) {
        let request = self.request(&export.source, RequestKind::Bindings);
        for it in &export.specifiers {
            let is_type_only = export.export_kind.is_type() || it.export_kind.is_type();
            let import = Import { request, name: Some(it.local.name().as_str().into()), is_type_only };
            scope.exports.insert(it.exported.name().as_str().into(), Export::From(import));
        }
    }

    fn export_default(&mut self, scope: &mut Scope, exported: &ast::ExportDefaultDeclarationKind) {
        use ast::ExportDefaultDeclarationKind as Kind;
        let (id, declaration) = match exported {
            Kind::Identifier(it) => {
                return drop(scope.exports.insert("default".into(), Export::Local(it.name.as_str().into())));
            }
            Kind::FunctionDeclaration(function) => (function.id.as_ref(), self.function_declaration(function)),
            Kind::ClassDeclaration(class) => (class.id.as_ref(), self.class_declaration(class)),
            Kind::TSInterfaceDeclaration(interface) => (Some(&interface.id), Declaration::Type),
            value => (None, variable(Variable::Value(Arc::new(self.expression(value.to_expression())), Vec::new()))),
        };
        let name = id.map_or("default", |id| id.name.as_str());
        declare(scope, name, declaration);
        scope.exports.insert("default".into(), Export::Local(name.into()));
    }

    fn declaration(&mut self, declarer: &mut Declarer, declaration: &ast::Declaration) {
        use ast::Declaration as Ts;
        let lowered = match declaration {
            Ts::VariableDeclaration(list) => return self.variables(declarer, list),
            Ts::FunctionDeclaration(function) => self.function_declaration(function),
            Ts::ClassDeclaration(class) => self.class_declaration(class),
            Ts::TSEnumDeclaration(it) => Declaration::Enum(Box::new(self.enumeration(it))),
            Ts::TSNamespaceDeclaration(it) => {
                Declaration::Namespace(self.scope_ending_at(it.span).into_iter().collect())
            }
            Ts::TSTypeAliasDeclaration(_) | Ts::TSInterfaceDeclaration(_) => Declaration::Type,
            Ts::TSImportEqualsDeclaration(it) => self.alias(&it.module_reference),
            Ts::TSGlobalDeclaration(it) => {
                self.augments = true;
                return self.global_scopes.extend(self.scope_ending_at(it.span));
            }
            Ts::TSExternalModuleDeclaration(_) => return self.augments = true,
        };
        if let Some(id) = declaration.id() {
            declarer.declare(&id.name, lowered);
        }
    }

    fn alias(&mut self, target: &ast::TSModuleReference) -> Declaration {
        if let ast::TSModuleReference::ExternalModuleReference(it) = target {
            self.request(&it.expression, RequestKind::Dynamic);
        }
        Declaration::Unknown
    }

    /// The outermost of the scopes that end with `span`.
    fn scope_ending_at(&self, span: Span) -> Option<usize> {
        let end = span.end.into();
        let last = self.scopes.partition_point(|scope| scope.range.end() <= end).checked_sub(1)?;
        (self.scopes[last].range.end() == end).then_some(last)
    }

    fn function_declaration(&mut self, function: &ast::Function) -> Declaration {
        Declaration::Function { function: Box::new(self.function(function)), is_overloaded: false }
    }

    fn class_declaration(&self, class: &ast::Class) -> Declaration {
        let start = class.id.as_ref().map(|id| id.span.start.into());
        let index =
            start.and_then(|start| self.classes.binary_search_by_key(&start, |class| class.name_range.start()).ok());
        index.map_or(Declaration::Unknown, |index| Declaration::Class(index as u32))
    }

    fn enumeration(&mut self, enumeration: &ast::TSEnumDeclaration) -> Enum {
        let member = |it: &ast::TSEnumMember| {
            (it.id.static_name().as_str().into(), it.initializer.as_ref().map(|value| self.expression(value)))
        };
        let members = enumeration.body.members.iter().map(member).collect();
        Enum { range: text_range(enumeration.span), is_const: enumeration.r#const, members }
    }

    fn variables(&mut self, declarer: &mut Declarer, list: &ast::VariableDeclaration) {
        for it in &list.declarations {
            if let Some(value) = &it.init {
                declarer.destructure(&it.id, &Arc::new(self.expression(value)), Vec::new());
            } else if let BindingPattern::BindingIdentifier(id) = &it.id {
                let annotation = it.type_annotation.as_ref().map(|it| self.type_of(&it.type_annotation));
                let is_ambient = list.declare || self.is_ambient;
                declarer.declare(
                    &id.name,
                    variable(if is_ambient { Variable::Ambient(annotation) } else { Variable::Uninitialized }),
                );
            }
        }
    }
}

/// The class that `statement` declares, with or without `export`.
pub(crate) fn declared_class<'a, 'b>(statement: &'a Statement<'b>) -> Option<&'a ast::Class<'b>> {
    match statement {
        Statement::ClassDeclaration(class) => Some(class),
        Statement::ExportDeclaration(export) => match &export.declaration {
            ast::Declaration::ClassDeclaration(class) => Some(class),
            _ => None,
        },
        Statement::ExportDefaultDeclaration(export) => match &export.declaration {
            ast::ExportDefaultDeclarationKind::ClassDeclaration(class) => Some(class),
            _ => None,
        },
        _ => None,
    }
}

impl<'a> Visit<'a> for Lowering {
    fn visit_statement(&mut self, it: &Statement<'a>) {
        let declaration =
            if let Statement::ExportDeclaration(it) = it { Some(&it.declaration) } else { it.as_declaration() };
        let is_block = matches!(
            declaration,
            Some(ast::Declaration::TSNamespaceDeclaration(_) | ast::Declaration::TSGlobalDeclaration(_))
        );
        if !self.is_ambient || is_block {
            walk::walk_statement(self, it);
        }
    }

    fn visit_statements(&mut self, it: &oxc_allocator::Vec<'a, Statement<'a>>) {
        if let (Some(first), Some(last)) = (it.first(), it.last()) {
            let decorator = declared_class(first).and_then(|class| class.decorators.first());
            let start = decorator.map_or(first.span(), |decorator| decorator.span.merge(first.span()));
            self.block(start.merge(last.span()), it, BlockKind::Code);
        }
    }

    fn visit_ts_module_block(&mut self, it: &ast::TSModuleBlock<'a>) {
        self.block(it.span, &it.body, BlockKind::Module);
    }

    fn visit_ts_namespace_declaration(&mut self, it: &ast::TSNamespaceDeclaration<'a>) {
        walk::walk_ts_namespace_declaration(self, it);
        // In `namespace a.b {}`, `a` has no block of its own.
        if let ast::TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) = &it.body {
            let mut scope = Scope { range: text_range(it.span), ..Scope::default() };
            Declarer { scope: &mut scope, exports: true }
                .declare(&inner.id.name, Declaration::Namespace(vec![self.scopes.len() - 1]));
            self.close(scope);
        }
    }

    fn visit_function(&mut self, it: &ast::Function<'a>, flags: ScopeFlags) {
        let classes_before = self.classes.len();
        walk::walk_function(self, it, flags);
        self.close_function(it.span, &it.params, classes_before);
    }

    fn visit_arrow_function_expression(&mut self, it: &ast::ArrowFunctionExpression<'a>) {
        let classes_before = self.classes.len();
        walk::walk_arrow_function_expression(self, it);
        self.close_function(it.span, &it.params, classes_before);
    }

    fn visit_import_expression(&mut self, it: &ast::ImportExpression<'a>) {
        let specifier = match &it.source {
            ast::Expression::StringLiteral(literal) => Some(literal.value.as_str()),
            ast::Expression::TemplateLiteral(template) => template.single_quasi().map(|text| text.as_str()),
            _ => None,
        };
        let range: TextRange = text_range(it.source.span());
        self.requests.extend(specifier.map(|text| Request {
            specifier: text.into(),
            range,
            kind: RequestKind::Dynamic,
        }));
        walk::walk_import_expression(self, it);
    }

    fn visit_ts_import_type(&mut self, it: &ast::TSImportType<'a>) {
        self.request(&it.source, RequestKind::Dynamic);
        walk::walk_ts_import_type(self, it);
    }
}
