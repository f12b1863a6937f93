//! The names in a `namespace` that must be read through its object: what another block of it exports, and exported
//! variables that may change. oxc leaves the former undefined and refuses the latter.

use ngcast_diagnostics::TextRange;
use ngcast_ts_program::syntax::text_range;
use oxc_allocator::{Allocator, ArenaVec, TakeIn};
use oxc_ast::{ast::*, builder::AstBuilder};
use oxc_ast_visit::{VisitMut, walk_mut};
use oxc_semantic::{ScopeId, Scoping, SymbolId};
use oxc_span::SPAN;
use rustc_hash::{FxHashMap, FxHashSet};

/// If the program was changed, which leaves `scoping` out of date, returns the names that were rewritten, in order.
pub(crate) fn qualify<'a>(
    allocator: &'a Allocator,
    scoping: &Scoping,
    program: &mut Program<'a>,
) -> Option<Vec<TextRange>> {
    let mut exports = Exports::default();
    exports.add_statements(scoping, &program.body, None);
    if !exports.has_merged && exports.variables.is_empty() {
        return None;
    }
    let mut prefix = "namespace$".to_owned();
    while program.source_text.contains(&prefix) {
        prefix = prefix.repeat(2);
    }
    let (ast, blocks, names) = (AstBuilder::new(allocator), Vec::new(), Vec::new());
    let mut qualifier = Qualifier { allocator, ast, scoping, exports, prefix, blocks, names };
    qualifier.visit_program(program);
    qualifier.names.sort_unstable_by_key(|name| name.start());
    Some(qualifier.names)
}

/// A namespace is known by the scope of its first block.
#[derive(Default)]
struct Exports<'s> {
    /// By what holds each (a block, or a namespace that exports it) and its name.
    namespaces: FxHashMap<(Holder, &'s str), ScopeId>,
    namespace_of_block: FxHashMap<ScopeId, ScopeId>,
    values: FxHashSet<(ScopeId, &'s str)>,
    /// Those that live on the object alone.
    variables: FxHashSet<SymbolId>,
    has_merged: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Block(ScopeId),
    Namespace(ScopeId),
}

impl<'s> Exports<'s> {
    fn add_statements(
        &mut self,
        scoping: &'s Scoping,
        statements: &[Statement],
        namespace: Option<ScopeId>,
    ) {
        for statement in statements {
            let (declaration, exporter) = match statement {
                Statement::ExportDeclaration(export) => (Some(&export.declaration), namespace),
                _ => (statement.as_declaration(), None),
            };
            match (declaration, exporter) {
                (Some(Declaration::TSNamespaceDeclaration(inner)), _) => {
                    self.add_namespace(scoping, inner, exporter)
                }
                (Some(Declaration::VariableDeclaration(list)), Some(exporter)) => {
                    for name in
                        list.declarations.iter().flat_map(|it| it.id.get_binding_identifiers())
                    {
                        self.add_value(scoping, name, exporter);
                        self.variables.extend(
                            (list.declare || !list.kind.is_const()).then(|| name.symbol_id()),
                        );
                    }
                }
                (Some(other), Some(exporter)) => {
                    other.id().into_iter().for_each(|name| self.add_value(scoping, name, exporter));
                }
                _ => {}
            }
        }
    }

    fn add_value(&mut self, scoping: &'s Scoping, name: &BindingIdentifier, exporter: ScopeId) {
        if let Some(symbol) =
            name.symbol_id.get().filter(|&symbol| scoping.symbol_flags(symbol).is_value())
        {
            self.values.insert((exporter, scoping.symbol_name(symbol)));
        }
    }

    fn add_namespace(
        &mut self,
        scoping: &'s Scoping,
        it: &TSNamespaceDeclaration,
        exporter: Option<ScopeId>,
    ) {
        let (symbol, block) = (it.id.symbol_id(), it.scope_id());
        exporter.into_iter().for_each(|exporter| self.add_value(scoping, &it.id, exporter));
        let holder =
            exporter.map_or(Holder::Block(scoping.symbol_scope_id(symbol)), Holder::Namespace);
        let namespace =
            *self.namespaces.entry((holder, scoping.symbol_name(symbol))).or_insert(block);
        self.namespace_of_block.insert(block, namespace);
        self.has_merged |= namespace != block;
        match &it.body {
            TSNamespaceDeclarationBody::TSModuleBlock(body) => {
                self.add_statements(scoping, &body.body, Some(namespace))
            }
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                self.add_namespace(scoping, inner, Some(namespace));
            }
        }
    }
}

struct Qualifier<'a, 's> {
    allocator: &'a Allocator,
    ast: AstBuilder<'a>,
    scoping: &'s Scoping,
    exports: Exports<'s>,
    /// With a block's depth, it names the namespace's object there. The namespace's own name may be hidden.
    prefix: String,
    /// Those around the place in hand, outermost first, and whether each one's object is read.
    blocks: Vec<(ScopeId, bool)>,
    names: Vec<TextRange>,
}

impl<'a> Qualifier<'a, '_> {
    /// The depth of the block whose object holds what `name` means.
    fn holder(&self, name: &IdentifierReference) -> Option<usize> {
        let symbol = self.scoping.get_reference(name.reference_id.get()?).symbol_id();
        let scope = symbol
            .map_or(self.scoping.root_scope_id(), |symbol| self.scoping.symbol_scope_id(symbol));
        for (depth, &(block, _)) in self.blocks.iter().enumerate().rev() {
            if self.scoping.scope_ancestors(scope).any(|outer| outer == block) {
                return self.exports.variables.contains(&symbol?).then_some(depth);
            }
            if self
                .exports
                .values
                .contains(&(*self.exports.namespace_of_block.get(&block)?, name.name.as_str()))
            {
                return Some(depth);
            }
        }
        None
    }

    fn object_name(&self, depth: usize) -> &'a str {
        self.allocator.alloc_str(&format!("{}{depth}", self.prefix))
    }

    fn member(&mut self, depth: usize, name: Ident<'a>, span: Span) -> MemberExpression<'a> {
        self.blocks[depth].1 = true;
        let object = Expression::new_identifier(SPAN, self.object_name(depth), &self.ast);
        let property = IdentifierName::new(span, name, &self.ast);
        MemberExpression::new_static_member_expression(span, object, property, false, &self.ast)
    }

    fn qualified(&mut self, name: &IdentifierReference<'a>) -> Option<MemberExpression<'a>> {
        let depth = self.holder(name)?;
        self.names.push(text_range(name.span));
        Some(self.member(depth, name.name, name.span))
    }

    /// `export let a = 1` becomes `let a = 1; object.a = a`.
    fn export_variables(
        &mut self,
        list: &mut VariableDeclaration<'a>,
        body: &mut ArenaVec<'a, Statement<'a>>,
    ) {
        for declarator in
            list.declarations.take_in(&self.ast).into_iter().filter(|it| it.init.is_some())
        {
            let names: Vec<_> = declarator
                .id
                .get_binding_identifiers()
                .iter()
                .map(|it| (it.name, it.span))
                .collect();
            body.push(Statement::new_variable_declaration(
                list.span,
                list.kind,
                [declarator],
                false,
                &self.ast,
            ));
            for (name, span) in names {
                let target = self.member(self.blocks.len() - 1, name, span).into();
                let value = Expression::new_identifier(span, name, &self.ast);
                let copy = Expression::new_assignment_expression(
                    SPAN,
                    AssignmentOperator::Assign,
                    target,
                    value,
                    &self.ast,
                );
                body.push(Statement::new_expression_statement(SPAN, copy, &self.ast));
            }
        }
    }

    /// A block becomes a function whose only argument is the namespace's object.
    fn name_object(&self, body: &mut TSNamespaceDeclarationBody<'a>) {
        let ast = &self.ast;
        let name =
            BindingPattern::new_binding_identifier(SPAN, self.object_name(self.blocks.len()), ast);
        let first = Expression::new_numeric_literal(SPAN, 0.0, None, NumberBase::Decimal, ast);
        let arguments = Expression::new_identifier(SPAN, "arguments", ast);
        let object = Expression::new_computed_member_expression(SPAN, arguments, first, false, ast);
        let declarator = VariableDeclarator::new(SPAN, name, None, Some(object), false, ast);
        let naming = Statement::new_variable_declaration(
            SPAN,
            VariableDeclarationKind::Const,
            [declarator],
            false,
            ast,
        );
        let empty = TSNamespaceDeclarationBody::new_ts_module_block(SPAN, [], [], ast);
        let statements = match std::mem::replace(body, empty) {
            TSNamespaceDeclarationBody::TSModuleBlock(block) => block.unbox().body,
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                let export = Statement::new_export_declaration(
                    SPAN,
                    Declaration::TSNamespaceDeclaration(inner),
                    ast,
                );
                ArenaVec::from_value_in(export, ast)
            }
        };
        if let TSNamespaceDeclarationBody::TSModuleBlock(block) = body {
            block.body.extend([naming].into_iter().chain(statements));
        }
    }
}

impl<'a> VisitMut<'a> for Qualifier<'a, '_> {
    fn visit_ts_namespace_declaration(&mut self, it: &mut TSNamespaceDeclaration<'a>) {
        self.blocks.push((it.scope_id(), false));
        walk_mut::walk_ts_namespace_declaration(self, it);
        if let Some((_, true)) = self.blocks.pop() {
            self.name_object(&mut it.body);
        }
    }

    fn visit_ts_module_block(&mut self, it: &mut TSModuleBlock<'a>) {
        walk_mut::walk_ts_module_block(self, it);
        for mut statement in it.body.take_in(&self.ast) {
            if let Statement::ExportDeclaration(export) = &mut statement
                && let Declaration::VariableDeclaration(list) = &mut export.declaration
                && !(list.kind.is_const() || self.blocks.is_empty())
            {
                self.export_variables(list, &mut it.body);
            } else {
                it.body.push(statement);
            }
        }
    }

    fn visit_expression(&mut self, it: &mut Expression<'a>) {
        match it {
            Expression::Identifier(name) if let Some(member) = self.qualified(name) => {
                *it = member.into()
            }
            _ => walk_mut::walk_expression(self, it),
        }
    }

    /// `emitDecoratorMetadata` reads a type's name as a value.
    fn visit_ts_type_reference(&mut self, it: &mut TSTypeReference<'a>) {
        let mut first = &mut it.type_name;
        while let TSTypeName::QualifiedName(dotted) = first {
            first = &mut dotted.left;
        }
        if let TSTypeName::IdentifierReference(name) = first
            && let Some(MemberExpression::StaticMemberExpression(member)) = self.qualified(name)
            && let StaticMemberExpression {
                object: Expression::Identifier(object),
                property,
                span,
                ..
            } = member.unbox()
        {
            *first = TSTypeName::new_qualified_name(
                span,
                TSTypeName::IdentifierReference(object),
                property,
                &self.ast,
            );
        }
    }

    fn visit_object_property(&mut self, it: &mut ObjectProperty<'a>) {
        walk_mut::walk_object_property(self, it);
        it.shorthand &= it.value.is_identifier_reference();
    }

    fn visit_simple_assignment_target(&mut self, it: &mut SimpleAssignmentTarget<'a>) {
        match it {
            SimpleAssignmentTarget::AssignmentTargetIdentifier(name)
                if let Some(member) = self.qualified(name) =>
            {
                *it = member.into();
            }
            _ => walk_mut::walk_simple_assignment_target(self, it),
        }
    }

    fn visit_assignment_target_property(&mut self, it: &mut AssignmentTargetProperty<'a>) {
        walk_mut::walk_assignment_target_property(self, it);
        if let AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(short) = it
            && let Some(member) = self.qualified(&short.binding)
        {
            let (span, ast) = (short.span, &self.ast);
            let key = PropertyKey::new_static_identifier(span, short.binding.name, ast);
            let target = match short.init.take() {
                Some(default) => AssignmentTargetMaybeDefault::new_assignment_target_with_default(
                    span,
                    member.into(),
                    default,
                    ast,
                ),
                None => AssignmentTarget::from(member).into(),
            };
            *it = AssignmentTargetProperty::new_assignment_target_property_property(
                span, key, target, false, ast,
            );
        }
    }
}
