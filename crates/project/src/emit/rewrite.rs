//! What must change in the tree before oxc strips its types: Angular's decorators go, holes for definitions come, and
//! what only other files can tell (which re-export is a type, what a `const enum` holds) is settled.

use ngcast_diagnostics::{Code, Diagnostic, TextRange, TextSize};
use oxc_allocator::{ArenaVec, CloneIn, TakeIn};
use oxc_ast::{ast::*, builder::AstBuilder};
use oxc_ast_visit::{VisitMut, walk_mut};
use oxc_semantic::ScopeFlags;
use oxc_span::{GetSpan, SPAN};
use oxc_syntax::node::NodeId;
use rustc_hash::FxHashMap;

use super::script::Script;
use crate::{
    evaluate::Value,
    namespace::{Existence, Symbol},
    syntax::{self, CORE, ModuleId, declared_class, dotted_path, text_range},
};

/// The hole after the last import.
pub(super) const IMPORTS_HOLE: usize = 0;
/// The hole before the first statement that is no import.
pub(super) const CONSTANTS_HOLE: usize = 1;

#[derive(Default)]
pub(super) struct Edits<'e> {
    /// A hole is the statement `"MARKER:NUMBER";`. Among members it stands in a static block.
    pub marker: &'e str,
    /// In source order.
    pub classes: Vec<ClassEdit>,
    /// The starts of the decorators to remove, in rising order.
    pub decorators: Vec<u32>,
    /// The specifiers of the imports to remove.
    pub lazy_imports: Vec<TextRange>,
    /// The imported names that stay, although the author's code does not read them or their import is lazy.
    pub tokens: &'e [&'e str],
}

pub(super) struct ClassEdit {
    pub body_start: TextSize,
    /// The numbers of its two holes.
    pub members: usize,
    pub statements: usize,
}

pub(super) struct Rewriter<'a, 'r> {
    pub script: &'r mut Script<'a>,
    pub ast: AstBuilder<'a>,
    edits: &'r Edits<'r>,
    /// The members of each `const enum` that was read.
    constants: FxHashMap<(ModuleId, TextRange), FxHashMap<&'a str, Value<'a>>>,
    faults: Vec<Diagnostic>,
}

impl<'a, 'r> Rewriter<'a, 'r> {
    pub(super) fn run(script: &'r mut Script<'a>, edits: &'r Edits, program: &mut Program<'a>) -> Vec<Diagnostic> {
        edits.tokens.iter().for_each(|name| script.keep(name));
        let mut rewriter = Self {
            ast: AstBuilder::new(script.allocator),
            script,
            edits,
            constants: FxHashMap::default(),
            faults: Vec::new(),
        };
        rewriter.visit_program(program);
        program.body.retain_mut(|statement| rewriter.prune(statement));
        if !edits.marker.is_empty() {
            let is_import = |statement: &Statement| matches!(statement, Statement::ImportDeclaration(_));
            let leading = program.body.iter().take_while(|statement| is_import(statement)).count();
            let last = program.body.iter().rposition(is_import).map_or(0, |last| last + 1);
            program.body.insert(last, rewriter.hole(IMPORTS_HOLE));
            program.body.insert(leading + usize::from(leading == last), rewriter.hole(CONSTANTS_HOLE));
        }
        rewriter.faults
    }

    fn hole(&self, number: usize) -> Statement<'a> {
        let text = self.script.allocator.alloc_str(&format!("{}:{number}", self.edits.marker));
        Statement::new_expression_statement(
            SPAN,
            Expression::new_string_literal(SPAN, text, None, &self.ast),
            &self.ast,
        )
    }

    fn edit_of(&self, class: &Class) -> Option<&'r ClassEdit> {
        let classes = &self.edits.classes;
        classes
            .binary_search_by_key(&class.body.span.start, |edit| edit.body_start.into())
            .ok()
            .map(|index| &classes[index])
    }

    /// Where names at `span` are looked up in the file.
    pub(super) fn place(&self, span: Span) -> TextSize {
        self.script.origin.unwrap_or(span.start.into())
    }

    /// Whether an identifier means what the file's top level, or the scope around a lone expression, declares.
    pub(super) fn is_outer(&self, identifier: &IdentifierReference) -> bool {
        let scoping = &self.script.scoping;
        let symbol = scoping.get_reference(identifier.reference_id()).symbol_id();
        symbol.is_none_or(|symbol| scoping.symbol_scope_id(symbol) == scoping.root_scope_id())
    }

    fn forget_read(&mut self, identifier: &IdentifierReference) {
        let scoping = &mut self.script.scoping;
        if let Some(symbol) = scoping.get_reference(identifier.reference_id()).symbol_id() {
            scoping.delete_resolved_reference(symbol, identifier.reference_id());
        }
    }

    /// The literal that a member of a `const enum` stands for.
    fn constant(&mut self, expression: &Expression<'a>) -> Option<Expression<'a>> {
        let access = expression.as_member_expression().filter(|_| !self.script.settings().isolated_modules)?;
        let root = root_identifier(access.object()).filter(|root| self.is_outer(root))?;
        let (evaluator, span) = (self.script.hierarchy.evaluator(self.script.module), expression.span());
        let (module, enumeration) = evaluator.const_enum(&dotted_path(access.object())?, self.place(span))?;
        let values = self
            .constants
            .entry((module.id, enumeration.range))
            .or_insert_with(|| evaluator.enum_values(module, enumeration));
        let literal = match values.get(access.static_property_name()?)?.plain().clone() {
            Value::Number(number) => {
                Expression::new_numeric_literal(span, number, None, NumberBase::Decimal, &self.ast)
            }
            Value::String(text) => {
                Expression::new_string_literal(span, self.script.allocator.alloc_str(&text), None, &self.ast)
            }
            _ => return None,
        };
        self.forget_read(root);
        Some(literal)
    }

    /// Whether a top-level statement stays, perhaps with fewer specifiers.
    fn prune(&mut self, statement: &mut Statement<'a>) -> bool {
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

    fn arrange_decorated_statics(&self, members: &mut ArenaVec<'a, ClassElement<'a>>) {
        let settings = self.script.settings();
        if !settings.legacy_decorators || !members.iter().any(|member| member.r#static() && member.has_decorator()) {
            return;
        }
        // TypeScript decorates instance members before static ones, and oxc goes in source order.
        members.sort_by_key(|member| member.r#static() || member.is_static_block());
        if settings.define_class_fields {
            return;
        }
        // oxc loses the decorators of a static field that it turns into an assignment, so they move to a bare copy.
        for mut member in members.take_in(&self.ast) {
            if let ClassElement::PropertyDefinition(field) = &mut member
                && field.r#static
                && !field.decorators.is_empty()
            {
                let (decorators, value) = (field.decorators.take_in(&self.ast), field.value.take());
                let mut bare = field.clone_in_with_semantic_ids(self.script.allocator);
                (bare.decorators, field.value) = (decorators, value);
                members.push(ClassElement::PropertyDefinition(bare));
            }
            members.push(member);
        }
    }

    fn check_decorator(&mut self, decorator: &Decorator) {
        let callee = if let Expression::CallExpression(call) = &decorator.expression {
            &call.callee
        } else {
            &decorator.expression
        };
        let path = dotted_path(callee).unwrap_or_default();
        let import = path.first().and_then(|first| {
            self.script.module.import_of_path(first, path.get(1).copied(), self.place(decorator.span))
        });
        if let Some((CORE, "Component" | "Directive" | "Pipe" | "NgModule" | "Injectable" | "Service")) = import {
            self.refuse(
                decorator.span,
                "only a class declaration with a name can be compiled",
                "declare it as `class Name {}`",
            );
        } else if !self.script.settings().legacy_decorators {
            self.require_next(
                decorator.span,
                "a standard decorator",
                "turn on `experimentalDecorators`, or set `target` to `esnext`",
            );
        }
    }

    /// TypeScript rewrites some syntax for every target but `esnext`, and oxc cannot.
    fn require_next(&mut self, span: Span, what: &str, hint: &str) {
        if !self.script.settings().targets_next {
            self.refuse(span, &format!("ngcast cannot rewrite {what} for this `target`"), hint);
        }
    }

    fn refuse(&mut self, span: Span, message: &str, hint: &str) {
        self.faults.push(Diagnostic::error(Code::UNSUPPORTED, text_range(span), message).with_hint(hint));
    }
}

impl<'a> VisitMut<'a> for Rewriter<'a, '_> {
    fn visit_ts_type(&mut self, _: &mut TSType<'a>) {}

    fn visit_decorators(&mut self, it: &mut ArenaVec<'a, Decorator<'a>>) {
        walk_mut::walk_decorators(self, it);
        it.retain(|decorator| self.edits.decorators.binary_search(&decorator.span.start).is_err());
        it.iter().for_each(|decorator| self.check_decorator(decorator));
    }

    fn visit_class(&mut self, it: &mut Class<'a>) {
        if self.script.settings().decorator_metadata {
            self.script.keep_decorated_signatures(it);
        }
        walk_mut::walk_class(self, it);
        self.arrange_decorated_statics(&mut it.body.body);
        if let Some(edit) = self.edit_of(it) {
            let scope = self.script.scoping.add_scope(
                Some(it.scope_id()),
                NodeId::DUMMY,
                ScopeFlags::StrictMode | ScopeFlags::ClassStaticBlock,
            );
            let body = ArenaVec::from_value_in(self.hole(edit.members), &self.ast);
            it.body.body.push(ClassElement::new_static_block_with_scope_id(SPAN, body, scope, &self.ast));
        }
    }

    fn visit_statements(&mut self, it: &mut ArenaVec<'a, Statement<'a>>) {
        walk_mut::walk_statements(self, it);
        let edit_of = |statement: &Statement| self.edit_of(declared_class(statement)?);
        if it.iter().any(|statement| edit_of(statement).is_some()) {
            for statement in it.take_in(&self.ast) {
                let hole = edit_of(&statement).map(|edit| self.hole(edit.statements));
                it.extend([statement].into_iter().chain(hole));
            }
        }
    }

    fn visit_expression(&mut self, it: &mut Expression<'a>) {
        match self.constant(it) {
            None if it.is_jsx() => {
                self.refuse(it.span(), "ngcast does not compile JSX", "build this file with another tool")
            }
            Some(literal) => *it = literal,
            None => walk_mut::walk_expression(self, it),
        }
    }

    fn visit_variable_declaration(&mut self, it: &mut VariableDeclaration<'a>) {
        if it.kind.is_using() {
            self.require_next(it.span, "`using`", "set `target` to `esnext`");
        }
        walk_mut::walk_variable_declaration(self, it);
        for declarator in &mut it.declarations {
            self.name_signal(declarator.id.get_identifier_name().as_deref(), declarator.init.as_mut());
        }
    }

    fn visit_property_definition(&mut self, it: &mut PropertyDefinition<'a>) {
        walk_mut::walk_property_definition(self, it);
        let name = self.script.origin.is_none().then(|| self.script.module.text(text_range(it.key.span())));
        self.name_signal(name, it.value.as_mut());
    }

    fn visit_accessor_property(&mut self, it: &mut AccessorProperty<'a>) {
        if !self.script.settings().legacy_decorators {
            self.require_next(it.span, "`accessor`", "write a getter and a setter, or set `target` to `esnext`");
        }
        walk_mut::walk_accessor_property(self, it);
    }

    fn visit_expression_statement(&mut self, it: &mut ExpressionStatement<'a>) {
        walk_mut::walk_expression_statement(self, it);
        if let Expression::AssignmentExpression(assignment) = &mut it.expression
            && let AssignmentExpression { operator: AssignmentOperator::Assign, left, right, .. } = &mut **assignment
            && let AssignmentTarget::StaticMemberExpression(target) = left
        {
            self.name_signal(Some(&target.property.name), Some(right));
        }
    }
}

pub(super) fn root_identifier<'e, 'a>(expression: &'e Expression<'a>) -> Option<&'e IdentifierReference<'a>> {
    match expression {
        Expression::Identifier(identifier) => Some(identifier),
        Expression::StaticMemberExpression(access) => root_identifier(&access.object),
        _ => None,
    }
}
