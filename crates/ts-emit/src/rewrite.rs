//! What must change in the tree before oxc strips its types: compiled decorators go, holes for definitions come, and
//! what only other files can tell (which re-export is a type, what a `const enum` holds) is settled.

use ngcast_diagnostics::{Code, Diagnostic, TextRange, TextSize};
use ngcast_ts_program::{
    evaluate::Value,
    syntax::{ModuleId, declared_class, text_range},
};
use oxc_allocator::{ArenaVec, TakeIn};
use oxc_ast::{ast::*, builder::AstBuilder};
use oxc_ast_visit::{VisitMut, walk_mut};
use oxc_semantic::ScopeFlags;
use oxc_span::{GetSpan, SPAN};
use oxc_syntax::node::NodeId;
use rustc_hash::FxHashMap;

use crate::script::Script;

/// The hole after the last import.
pub const IMPORTS_HOLE: usize = 0;
/// The hole before the first statement that is no import.
pub const CONSTANTS_HOLE: usize = 1;

/// What to change in a file, beyond stripping its types.
#[derive(Default)]
pub struct Edits<'e> {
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

/// The holes of one class: among its members, and after it.
#[allow(missing_docs)]
pub struct ClassEdit {
    pub body_start: TextSize,
    /// The numbers of its two holes.
    pub members: usize,
    pub statements: usize,
}

/// The walk that changes the tree.
#[allow(missing_docs)]
pub struct Rewriter<'a, 'r> {
    pub(crate) script: &'r mut Script<'a>,
    pub ast: AstBuilder<'a>,
    pub(crate) edits: &'r Edits<'r>,
    /// The members of each `const enum` that was read.
    pub(crate) constants: FxHashMap<(ModuleId, TextRange), FxHashMap<&'a str, Value<'a>>>,
    faults: Vec<Diagnostic>,
}

impl<'a, 'r> Rewriter<'a, 'r> {
    pub(crate) fn run(
        script: &'r mut Script<'a>,
        edits: &'r Edits,
        program: &mut Program<'a>,
    ) -> Vec<Diagnostic> {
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
            let is_import =
                |statement: &Statement| matches!(statement, Statement::ImportDeclaration(_));
            let leading = program.body.iter().take_while(|statement| is_import(statement)).count();
            let last = program.body.iter().rposition(is_import).map_or(0, |last| last + 1);
            program.body.insert(last, rewriter.hole(IMPORTS_HOLE));
            program
                .body
                .insert(leading + usize::from(leading == last), rewriter.hole(CONSTANTS_HOLE));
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
    pub(crate) fn place(&self, span: Span) -> TextSize {
        self.script.origin.unwrap_or(span.start.into())
    }

    /// Whether an identifier means what the file's top level, or the scope around a lone expression, declares.
    pub(crate) fn is_outer(&self, identifier: &IdentifierReference) -> bool {
        let scoping = &self.script.scoping;
        let symbol = scoping.get_reference(identifier.reference_id()).symbol_id();
        symbol.is_none_or(|symbol| scoping.symbol_scope_id(symbol) == scoping.root_scope_id())
    }

    /// An expression that prints as `text`: oxc writes an identifier's name as it is.
    pub fn verbatim(&mut self, text: &str) -> Expression<'a> {
        let read = self.script.global_read();
        Expression::new_identifier_with_reference_id(
            SPAN,
            self.script.allocator.alloc_str(text),
            read,
            &self.ast,
        )
    }

    /// The specifier and the exported name of an identifier that is imported.
    pub fn import_of(&self, identifier: &IdentifierReference) -> Option<(&'a str, &'a str)> {
        if !self.is_outer(identifier) {
            return None;
        }
        self.script.module.import_of_path(&identifier.name, None, self.place(identifier.span))
    }

    fn named_value(&mut self, name: Option<&str>, value: Option<&mut Expression<'a>>) {
        if let (Some(name), Some(value)) = (name, value) {
            self.script.source.extension.named_value(self, name, value);
        }
    }

    pub(crate) fn forget_read(&mut self, identifier: &IdentifierReference) {
        let scoping = &mut self.script.scoping;
        if let Some(symbol) = scoping.get_reference(identifier.reference_id()).symbol_id() {
            scoping.delete_resolved_reference(symbol, identifier.reference_id());
        }
    }

    /// TypeScript rewrites some syntax for every target but `esnext`, and oxc cannot.
    pub(crate) fn require_next(&mut self, span: Span, what: &str, hint: &str) {
        if !self.script.settings().targets_next {
            self.refuse(span, &format!("ngcast cannot rewrite {what} for this `target`"), hint);
        }
    }

    pub(crate) fn refuse(&mut self, span: Span, message: &str, hint: &str) {
        self.faults
            .push(Diagnostic::error(Code::UNSUPPORTED, text_range(span), message).with_hint(hint));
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
        if self.script.settings().decorator_metadata {
            self.settle_recorded_types(it);
        }
        self.arrange_decorated_members(&mut it.body.body);
        if let Some(edit) = self.edit_of(it) {
            let scope = self.script.scoping.add_scope(
                Some(it.scope_id()),
                NodeId::DUMMY,
                ScopeFlags::StrictMode | ScopeFlags::ClassStaticBlock,
            );
            let body = ArenaVec::from_value_in(self.hole(edit.members), &self.ast);
            it.body
                .body
                .push(ClassElement::new_static_block_with_scope_id(SPAN, body, scope, &self.ast));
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
            None if it.is_jsx() => self.refuse(
                it.span(),
                "ngcast does not compile JSX",
                "build this file with another tool",
            ),
            Some(literal) => *it = literal,
            None => walk_mut::walk_expression(self, it),
        }
    }

    fn visit_ts_enum_declaration(&mut self, it: &mut TSEnumDeclaration<'a>) {
        walk_mut::walk_ts_enum_declaration(self, it);
        self.fold_string_members(it);
    }

    fn visit_variable_declaration(&mut self, it: &mut VariableDeclaration<'a>) {
        if it.kind.is_using() {
            self.require_next(it.span, "`using`", "set `target` to `esnext`");
        }
        walk_mut::walk_variable_declaration(self, it);
        for declarator in &mut it.declarations {
            self.named_value(
                declarator.id.get_identifier_name().as_deref(),
                declarator.init.as_mut(),
            );
        }
    }

    fn visit_property_definition(&mut self, it: &mut PropertyDefinition<'a>) {
        let decorators = it.decorators.len();
        walk_mut::walk_property_definition(self, it);
        // In `@Input() declare name`, `declare` goes with the decorator, as under a TypeScript transformer.
        it.declare &= it.decorators.len() == decorators;
        let name = self
            .script
            .origin
            .is_none()
            .then(|| self.script.module.text(text_range(it.key.span())));
        self.named_value(name, it.value.as_mut());
    }

    fn visit_accessor_property(&mut self, it: &mut AccessorProperty<'a>) {
        if !self.script.settings().legacy_decorators {
            self.require_next(
                it.span,
                "`accessor`",
                "write a getter and a setter, or set `target` to `esnext`",
            );
        }
        walk_mut::walk_accessor_property(self, it);
    }

    fn visit_expression_statement(&mut self, it: &mut ExpressionStatement<'a>) {
        walk_mut::walk_expression_statement(self, it);
        if let Expression::AssignmentExpression(assignment) = &mut it.expression
            && let AssignmentExpression {
                operator: AssignmentOperator::Assign, left, right, ..
            } = &mut **assignment
            && let AssignmentTarget::StaticMemberExpression(target) = left
        {
            self.named_value(Some(&target.property.name), Some(right));
        }
    }
}

/// The `a` of `a.b.c`.
pub fn root_identifier<'e, 'a>(
    expression: &'e Expression<'a>,
) -> Option<&'e IdentifierReference<'a>> {
    match expression {
        Expression::Identifier(identifier) => Some(identifier),
        Expression::StaticMemberExpression(access) => root_identifier(&access.object),
        _ => None,
    }
}
