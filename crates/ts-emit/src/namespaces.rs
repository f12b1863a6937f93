//! A namespace becomes a function that fills an object. Its blocks merge by sharing that object.
//!
//! ```text
//! namespace N {                      var N;
//!   export const a = 1;              (function(_N) {
//!   export function f() {              _N.a = 1;
//!     return a;                        function f() { return _N.a; }
//!   }                                  _N.f = f;
//! }                                  })(N || (N = {}));
//! ```

use ngcast_ts_program::syntax::Instantiation;
use oxc_allocator::ArenaVec;
use oxc_ast::ast::*;
use oxc_ast_visit::VisitMut;
use oxc_span::SPAN;
use oxc_str::{Ident, IdentHashMap};

use crate::{
    Rewriter,
    scopes::{Binding, Container, Exports, is_value},
    statements::{Block, Export},
};

impl<'a> Rewriter<'a> {
    /// Notes what the namespaces and enums in `statements` export, since each block sees the
    /// exports of the others, later ones too. `outer` has the exports of the namespace around them.
    /// Gives whether there is any.
    pub(crate) fn collect_exports(
        &mut self,
        statements: &[Statement<'a>],
        outer: Option<usize>,
    ) -> bool {
        let (mut private, mut has_any) = (IdentHashMap::default(), false);
        for statement in statements {
            let (declaration, exporter) = match statement {
                Statement::ExportDeclaration(export) => (&export.declaration, outer),
                match_declaration!(Statement) => (statement.to_declaration(), None),
                _ => continue,
            };
            if let Some(exporter) = exporter {
                self.add_exported_values(declaration, exporter);
            }
            match declaration {
                Declaration::TSNamespaceDeclaration(it) => {
                    self.collect_namespace(it, exporter, &mut private);
                }
                Declaration::TSEnumDeclaration(it) => {
                    if let Some(own) = self.new_block_of(&it.id, exporter, &mut private) {
                        let names = it.body.members.iter().map(|member| member.id.static_name());
                        let names = names.map(|name| Ident::from(name.as_str()));
                        self.scopes.exports[own].enum_members.extend(names);
                    }
                }
                _ => continue,
            }
            has_any = true;
        }
        has_any
    }

    fn add_exported_values(&mut self, declaration: &Declaration<'a>, exporter: usize) {
        let values = &mut self.scopes.exports[exporter].values;
        if let Declaration::VariableDeclaration(list) = declaration {
            let ids = list.declarations.iter().flat_map(|it| it.id.get_binding_identifiers());
            values.extend(ids.map(|id| id.name));
        } else if is_value(declaration) {
            values.extend(declaration.id().map(|id| id.name));
        }
    }

    fn collect_namespace(
        &mut self,
        it: &TSNamespaceDeclaration<'a>,
        exporter: Option<usize>,
        private: &mut IdentHashMap<'a, usize>,
    ) {
        let Some(own) = self.new_block_of(&it.id, exporter, private) else { return };
        match &it.body {
            TSNamespaceDeclarationBody::TSModuleBlock(body) => {
                self.collect_exports(&body.body, Some(own));
                // An ambient block exports all that it declares.
                for statement in &body.body {
                    if let (true, Some(inner)) = (it.declare, statement.as_declaration()) {
                        self.add_exported_values(inner, own);
                    }
                }
            }
            // `namespace a.b {}`
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                self.scopes.exports[own].values.insert(inner.id.name);
                self.collect_namespace(inner, Some(own), private);
            }
        }
    }

    /// The number of the exports that a declaration adds to, unless it has been seen before.
    fn new_block_of(
        &mut self,
        id: &BindingIdentifier<'a>,
        exporter: Option<usize>,
        private: &mut IdentHashMap<'a, usize>,
    ) -> Option<usize> {
        if self.exports_at.contains_key(&id.span.start) {
            return None;
        }
        let all = &mut self.scopes.exports;
        let next = all.len();
        let siblings = exporter.map_or(private, |exporter| &mut all[exporter].nested);
        let own = *siblings.entry(id.name).or_insert(next);
        if own == next {
            all.push(Exports::default());
        }
        self.exports_at.insert(id.span.start, own);
        Some(own)
    }

    pub(crate) fn namespace(
        &mut self,
        it: TSNamespaceDeclaration<'a>,
        export: (Export<'a>, Span),
        block: &mut Block<'_, 'a>,
    ) {
        if !Instantiation::of(&it).is_emitted(self.settings.keeps_const_enums()) {
            return;
        }
        let mut body = match it.body {
            TSNamespaceDeclarationBody::TSModuleBlock(body) => body.unbox().body,
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                let inner = Declaration::TSNamespaceDeclaration(inner);
                self.nodes.list([Statement::new_export_declaration(SPAN, inner, &self.ast)])
            }
        };
        let object = self.additions.name(&it.id.name);
        self.enter_container(&it.id, object, false);
        self.body(&mut body);
        self.leave_container();
        self.fill_object(it.id, it.span, (object, body), export, block);
    }

    pub(crate) fn enter_container(
        &mut self,
        id: &BindingIdentifier<'a>,
        object: &'a str,
        is_enum: bool,
    ) {
        self.scopes.enter();
        let (exports, depth) = (self.exports_at[&id.span.start], self.scopes.depth());
        self.scopes.containers.push(Container { object, exports, is_enum, depth });
    }

    pub(crate) fn leave_container(&mut self) {
        self.scopes.containers.pop();
        self.scopes.leave();
    }

    /// At the top of a file it is `var`, so that a cycle of imports finds `undefined` there.
    pub(crate) fn container_variable(
        &self,
        span: Span,
        id: BindingIdentifier<'a>,
        value: Option<Expression<'a>>,
    ) -> Declaration<'a> {
        let is_top = self.scopes.depth() == 0;
        let kind = if is_top { VariableDeclarationKind::Var } else { VariableDeclarationKind::Let };
        self.nodes.variable(span, kind, id, value)
    }

    /// Declares the variable `id` if it is new, and calls a function of `object` with its value.
    pub(crate) fn fill_object(
        &mut self,
        id: BindingIdentifier<'a>,
        span: Span,
        (object, body): (&'a str, ArenaVec<'a, Statement<'a>>),
        export: (Export<'a>, Span),
        block: &mut Block<'_, 'a>,
    ) {
        let (nodes, name) = (self.nodes, id.name.as_str());
        if block.declare(&id) {
            let variable = self.container_variable(span, id, None);
            self.push_declaration(variable, export, block);
        }
        let argument = match export.0 {
            Export::Member(outer) => format!("{name} = {outer}.{name} || ({outer}.{name} = {{}})"),
            _ => format!("{name} || ({name} = {{}})"),
        };
        let function = Expression::FunctionExpression(nodes.function(object, body));
        let call = nodes.call(function, [self.verbatim(&argument)]);
        block.statements.push(nodes.statement(SPAN, call));
    }

    /// `export const a = 1, { b } = c` becomes `_N.a = 1; { const { b } = c; _N.b = b; }`.
    pub(crate) fn member_variables(
        &mut self,
        list: VariableDeclaration<'a>,
        object: &'a str,
        block: &mut Block<'_, 'a>,
    ) {
        let nodes = self.nodes;
        for mut declarator in list.declarations {
            if let BindingPattern::BindingIdentifier(id) = &declarator.id {
                let member = nodes.member(id.span, nodes.name(object), id.name.as_str());
                self.visit_variable_declarator(&mut declarator);
                if let Some(value) = declarator.init {
                    block.statements.push(nodes.statement(list.span, nodes.assign(member, value)));
                }
                continue;
            }
            declarator.type_annotation = None;
            if let Some(value) = &mut declarator.init {
                self.visit_expression(value);
            }
            // A default in the pattern may read an earlier name, which is not on the object yet.
            self.scopes.enter();
            self.scopes.declare_pattern(&declarator.id, Binding::Variable);
            self.visit_binding_pattern(&mut declarator.id);
            self.scopes.leave();
            let ids = declarator.id.get_binding_identifiers();
            let copies = ids.iter().map(|id| self.copy_to_object(object, id.name.as_str()));
            let mut statements = nodes.list(copies);
            let (kind, ast) = (VariableDeclarationKind::Const, &self.ast);
            let local = Statement::new_variable_declaration(SPAN, kind, [declarator], false, ast);
            statements.insert(0, local);
            block.statements.push(Statement::new_block_statement(list.span, statements, ast));
        }
    }
}
