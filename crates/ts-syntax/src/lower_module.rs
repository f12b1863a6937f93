//! Lowers a file in one walk: its requests, its classes wherever they are declared, and the scopes
//! around them.

use std::sync::Arc;

use ngcast_diagnostics::{Diagnostic, SmolStr, TextRange, TextSize, offset};
use ngcast_files::SourceFile;
use ngcast_js_text::check_nesting;
use oxc_ast::ast::{self, BindingPattern, Statement};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;
use rustc_hash::FxHashMap;

use crate::{
    AmbientParts, Blocks, Class, Declaration, Framework, Instantiation, LexicalScope, Module,
    ModuleId, Request, RequestKind, Types, declare::Declarer, parse, repair::repair, source_type,
    text_range, with_allocator,
};

impl Module {
    /// Parses and lowers a file. Its syntax errors are among its diagnostics.
    pub fn parse(id: ModuleId, source: Arc<SourceFile>, framework: Framework) -> Self {
        if let Err(too_deep) = check_nesting(source.text()) {
            return Self::empty(id, source, vec![too_deep]);
        }
        let source_type = source_type(source.path());
        with_allocator(|allocator| {
            let (mut program, diagnostics) = parse(allocator, source.text(), source_type);
            if program.body.is_empty()
                && let Some(error) = diagnostics.last()
                && let Some(repaired) = repair(source.text(), source_type, error)
            {
                program = parse(allocator, allocator.alloc_str(&repaired), source_type).0;
            }
            let is_ambient = source_type.is_typescript_definition();
            let skips_bodies = is_ambient && !source.text().contains("import(");
            let is_import = |it: &&Statement| matches!(it, Statement::ImportDeclaration(_));
            let mut lowering = Lowering {
                is_ambient,
                is_declared: is_ambient,
                skips_bodies,
                framework,
                // These live as long as the project. Most files have one scope.
                requests: Vec::with_capacity(program.body.iter().filter(is_import).count()),
                scopes: Vec::with_capacity(1),
                ..Lowering::default()
            };
            lowering.references(&program);
            lowering.block(Span::new(0, u32::MAX), &program.body, BlockKind::Module);
            let is_script = !program.body.iter().any(Statement::is_module_declaration);
            let mut module = lowering.finish(id, Arc::clone(&source), is_script, diagnostics);
            // A repair may have closed a class after the end of the text.
            let whole = TextRange::up_to(offset(source.text().len()));
            for class in &mut module.classes {
                class.range = class.range.intersect(whole).unwrap_or_default();
            }
            if !module.is_broken {
                let found = (framework.check)(&module, &program);
                module.diagnostics.extend(found);
            }
            module
        })
    }

    /// A file that holds no code, or that could not be read.
    pub fn empty(id: ModuleId, source: Arc<SourceFile>, diagnostics: Vec<Diagnostic>) -> Self {
        Lowering { scopes: vec![LexicalScope::default()], ..Lowering::default() }.finish(
            id,
            source,
            false,
            diagnostics,
        )
    }
}

#[derive(Default)]
pub(crate) struct Lowering {
    pub framework: Framework,
    pub is_ambient: bool,
    /// Whether `declare` holds for the block in hand.
    pub is_declared: bool,
    /// Whether nothing but a namespace needs a look inside.
    skips_bodies: bool,
    /// How many blocks are open, the file included.
    pub depth: usize,
    pub augments: bool,
    pub requests: Vec<Request>,
    pub scopes: Vec<LexicalScope>,
    /// The scopes that have no parent yet.
    orphans: Vec<usize>,
    pub global_scopes: Vec<usize>,
    pub ambient: AmbientParts,
    pub constants: Vec<TextSize>,
    /// The dotted name of the innermost namespace around the place in hand.
    open_namespace: Option<SmolStr>,
    namespaces: FxHashMap<SmolStr, Blocks>,
    pub types: Types,
    pub classes: Vec<Class>,
    /// How many classes and enums there were so far. They read the names around them before the
    /// program runs.
    readers: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BlockKind {
    /// A file or a namespace.
    Module,
    /// Any other, whose names matter only if it holds a class or an enum.
    Code,
}

impl Lowering {
    fn finish(
        mut self,
        id: ModuleId,
        source: Arc<SourceFile>,
        is_script: bool,
        diagnostics: Vec<Diagnostic>,
    ) -> Module {
        self.constants.sort_unstable();
        Module {
            id,
            source,
            is_broken: !self.is_ambient && !diagnostics.is_empty(),
            is_ambient: self.is_ambient,
            is_script,
            augments: self.augments,
            requests: self.requests,
            scopes: self.scopes,
            global_scopes: self.global_scopes,
            ambient: self.ambient,
            constants: self.constants,
            namespaces: self.namespaces,
            types: self.types,
            classes: self.classes,
            diagnostics,
        }
    }

    pub(crate) fn request(&mut self, source: &ast::StringLiteral, kind: RequestKind) -> usize {
        self.requests.push(Request {
            specifier: source.value.as_str().into(),
            range: text_range(source.span),
            kind,
        });
        self.requests.len() - 1
    }

    fn references(&mut self, program: &ast::Program) {
        let code_start = program.body.first().map_or(u32::MAX, |first| first.span().start);
        for comment in program.comments.iter().take_while(|comment| comment.span.start < code_start)
        {
            let directive = comment
                .span
                .source_text(program.source_text)
                .strip_prefix("///")
                .map(str::trim_start);
            let Some(attributes) = directive.and_then(|text| text.strip_prefix("<reference"))
            else {
                continue;
            };
            let value_of =
                |name| attributes.trim_start().strip_prefix(name)?.split(['"', '\'']).nth(1);
            self.ambient.type_references.extend(value_of("types").map(SmolStr::new));
            if let Some(path) = value_of("path") {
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
        let readers_before = self.readers;
        self.depth += 1;
        for statement in statements {
            if let Some(class) = declared_class(statement)
                && let Some(name) = &class.id
            {
                let class = self.class(class, name, statement.span(), kind);
                // Most files have one class, and `push` would make room for four.
                if self.classes.is_empty() {
                    self.classes.reserve_exact(1);
                }
                self.classes.push(class);
                self.readers += 1;
            }
            self.visit_statement(statement);
        }
        self.depth -= 1;
        if kind == BlockKind::Module || self.readers > readers_before {
            let mut scope = LexicalScope { range: text_range(span), ..LexicalScope::default() };
            scope.names.reserve(statements.iter().map(usual_name_count).sum());
            statements.iter().for_each(|statement| self.statement(&mut scope, statement));
            self.close(scope);
        }
    }

    /// That of a namespace which is declared in the block in hand.
    pub(crate) fn dotted_name(&self, own: &ast::BindingIdentifier) -> SmolStr {
        self.open_namespace.as_ref().map_or_else(
            || own.name.as_str().into(),
            |outer| format!("{outer}.{}", own.name).into(),
        )
    }

    fn close(&mut self, scope: LexicalScope) {
        let index = self.scopes.len();
        while let Some(inner) =
            self.orphans.pop_if(|inner| scope.range.contains_range(self.scopes[*inner].range))
        {
            self.scopes[inner].parent = Some(index);
        }
        self.orphans.push(index);
        self.scopes.push(scope);
    }

    /// Parameters and loop variables hide outer names from the classes and enums in their reach.
    fn close_bindings<'b, 'a: 'b>(
        &mut self,
        span: Span,
        patterns: impl Iterator<Item = &'b BindingPattern<'a>>,
        readers_before: usize,
    ) {
        if self.readers > readers_before {
            let bindings = patterns.flat_map(BindingPattern::get_binding_identifiers);
            let names = bindings
                .map(|binding| (binding.name.as_str().into(), Declaration::Unknown))
                .collect();
            self.close(LexicalScope { range: text_range(span), names, ..LexicalScope::default() });
        }
    }
}

/// How many names a statement declares, if it holds no pattern and merges with no other.
fn usual_name_count(statement: &Statement) -> usize {
    match statement {
        Statement::ImportDeclaration(it) => it.specifiers.as_ref().map_or(0, |all| all.len()),
        Statement::ExportDeclaration(_) => 1,
        other => usize::from(other.is_declaration()),
    }
}

fn loop_variables<'s, 'a>(
    statement: &'s Statement<'a>,
) -> Option<&'s ast::VariableDeclaration<'a>> {
    let left = match statement {
        Statement::ForInStatement(it) => &it.left,
        Statement::ForOfStatement(it) => &it.left,
        Statement::ForStatement(it)
            if let Some(ast::ForStatementInit::VariableDeclaration(list)) = &it.init =>
        {
            return Some(list);
        }
        _ => return None,
    };
    if let ast::ForStatementLeft::VariableDeclaration(list) = left { Some(list) } else { None }
}

/// The class that `statement` declares, with or without `export`.
pub fn declared_class<'a, 'b>(statement: &'a Statement<'b>) -> Option<&'a ast::Class<'b>> {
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
        let declaration = if let Statement::ExportDeclaration(it) = it {
            Some(&it.declaration)
        } else {
            it.as_declaration()
        };
        let is_block = matches!(
            declaration,
            Some(
                ast::Declaration::TSNamespaceDeclaration(_)
                    | ast::Declaration::TSGlobalDeclaration(_)
                    | ast::Declaration::TSExternalModuleDeclaration(_)
            )
        );
        if !self.skips_bodies || is_block {
            let readers_before = self.readers;
            walk::walk_statement(self, it);
            if let Some(list) = loop_variables(it) {
                self.close_bindings(
                    it.span(),
                    list.declarations.iter().map(|it| &it.id),
                    readers_before,
                );
            }
        }
    }

    fn visit_statements(&mut self, it: &oxc_allocator::Vec<'a, Statement<'a>>) {
        if let (Some(first), Some(last)) = (it.first(), it.last()) {
            let decorator = declared_class(first).and_then(|class| class.decorators.first());
            let start =
                decorator.map_or(first.span(), |decorator| decorator.span.merge(first.span()));
            self.block(start.merge(last.span()), it, BlockKind::Code);
        }
    }

    fn visit_ts_module_block(&mut self, it: &ast::TSModuleBlock<'a>) {
        self.block(it.span, &it.body, BlockKind::Module);
    }

    fn visit_ts_namespace_declaration(&mut self, it: &ast::TSNamespaceDeclaration<'a>) {
        let name = self.dotted_name(&it.id);
        let outer = (self.open_namespace.replace(name.clone()), self.is_declared);
        self.is_declared |= it.declare;
        walk::walk_ts_namespace_declaration(self, it);
        // In `namespace a.b {}`, `a` has no block of its own.
        if let ast::TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) = &it.body {
            let mut scope = LexicalScope { range: text_range(it.span), ..LexicalScope::default() };
            Declarer { scope: &mut scope, exports: true }
                .declare(&inner.id.name, Declaration::Namespace(self.dotted_name(&inner.id)));
            self.close(scope);
        }
        (self.open_namespace, self.is_declared) = outer;
        let block = self.scopes.len() - 1;
        self.scopes[block].namespace = Some(name.clone());
        self.scopes[block].instantiation = Instantiation::of(it);
        let blocks = self.namespaces.entry(name).or_default();
        blocks.all.push(block);
        self.scopes[block]
            .exports
            .keys()
            .for_each(|name| _ = blocks.exporters.entry(name.clone()).or_insert(block));
    }

    fn visit_ts_global_declaration(&mut self, it: &ast::TSGlobalDeclaration<'a>) {
        let outer = std::mem::replace(&mut self.is_declared, true);
        walk::walk_ts_global_declaration(self, it);
        self.is_declared = outer;
    }

    fn visit_ts_external_module_declaration(&mut self, it: &ast::TSExternalModuleDeclaration<'a>) {
        let Some(body) = &it.body else { return };
        let outer = std::mem::replace(&mut self.is_declared, true);
        self.visit_ts_module_block(body);
        self.is_declared = outer;
        self.ambient.modules.push((it.id.value.as_str().into(), self.scopes.len() - 1));
    }

    fn visit_catch_clause(&mut self, it: &ast::CatchClause<'a>) {
        let readers_before = self.readers;
        walk::walk_catch_clause(self, it);
        self.close_bindings(it.span, it.param.iter().map(|it| &it.pattern), readers_before);
    }

    fn visit_ts_enum_declaration(&mut self, it: &ast::TSEnumDeclaration<'a>) {
        self.readers += 1;
        walk::walk_ts_enum_declaration(self, it);
    }

    fn visit_function(&mut self, it: &ast::Function<'a>, flags: ScopeFlags) {
        let readers_before = self.readers;
        walk::walk_function(self, it, flags);
        self.close_bindings(it.span, it.params.iter_bindings(), readers_before);
    }

    fn visit_arrow_function_expression(&mut self, it: &ast::ArrowFunctionExpression<'a>) {
        let readers_before = self.readers;
        walk::walk_arrow_function_expression(self, it);
        self.close_bindings(it.span, it.params.iter_bindings(), readers_before);
    }

    fn visit_import_expression(&mut self, it: &ast::ImportExpression<'a>) {
        let specifier = match &it.source {
            ast::Expression::StringLiteral(literal) => Some(literal.value.as_str()),
            ast::Expression::TemplateLiteral(template) => {
                template.single_quasi().map(|text| text.as_str())
            }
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
