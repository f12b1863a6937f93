//! The one walk over a file's tree. It erases types, follows scopes, and hands each construct that
//! needs more than erasing to the module that lowers it.

use ngcast_diagnostics::{Code, Diagnostic, TextSize};
use ngcast_ts_program::{
    constants::Constants,
    syntax::{Module, text_range},
};
use oxc_allocator::{ArenaVec, ReplaceWith, TakeIn};
use oxc_ast::{ast::*, builder::AstBuilder};
use oxc_ast_visit::{VisitMut, walk_mut};
use oxc_span::{GetSpan, SPAN};
use oxc_str::{Ident, IdentHashSet};
use oxc_syntax::scope::ScopeFlags;
use rustc_hash::FxHashMap;

use crate::{
    Edits, Settings, Source,
    additions::Additions,
    marks::{self, Hole},
    nodes::Nodes,
    scopes::{Binding, Scopes, declared_in},
};

/// The walk that changes the tree.
pub struct Rewriter<'a> {
    /// For making nodes.
    pub ast: AstBuilder<'a>,
    pub(crate) nodes: Nodes<'a>,
    pub(crate) source: Source<'a>,
    pub(crate) module: &'a Module,
    pub(crate) settings: &'a Settings,
    pub(crate) edits: Edits,
    /// What was parsed: the file, or one expression of it.
    pub(crate) text: &'a str,
    /// Where that starts in the file.
    origin: u32,
    pub(crate) scopes: Scopes<'a>,
    pub(crate) additions: Additions<'a>,
    pub(crate) constants: Constants<'a>,
    /// The number of the exports of each namespace and enum, by the start of its name.
    pub(crate) exports_at: FxHashMap<u32, usize>,
    /// The variables to declare before the statement in hand.
    pub(crate) temporaries: Vec<&'a str>,
    /// The imports that stay although nothing reads them.
    pub(crate) kept: IdentHashSet<'a>,
    /// For the edited classes that lie in a namespace, the names that mean members of its object.
    pub(crate) class_members: FxHashMap<usize, Vec<(Ident<'a>, &'a str)>>,
    /// What follows each comment that names JSX's functions, once that has been looked for.
    pub(crate) jsx_pragmas: Option<Vec<&'a str>>,
    pub(crate) holes: Vec<Hole>,
    pub(crate) faults: Vec<Diagnostic>,
}

impl<'a> Rewriter<'a> {
    pub(crate) fn new(
        nodes: Nodes<'a>,
        source: Source<'a>,
        edits: Edits,
        text: &'a str,
        origin: u32,
    ) -> Self {
        let module = source.evaluator.module;
        Self {
            ast: nodes.ast(),
            nodes,
            source,
            module,
            settings: source.settings,
            edits,
            text,
            origin,
            scopes: Scopes::default(),
            additions: Additions::new(nodes, module.source.text()),
            constants: Constants::new(source.evaluator),
            exports_at: FxHashMap::default(),
            temporaries: Vec::new(),
            kept: IdentHashSet::default(),
            class_members: FxHashMap::default(),
            jsx_pragmas: None,
            holes: Vec::new(),
            faults: Vec::new(),
        }
    }

    /// An expression that prints as `text`.
    pub fn verbatim(&self, text: &str) -> Expression<'a> {
        self.nodes.name(self.nodes.text(text))
    }

    /// The specifier and the exported name of an identifier that is imported.
    pub fn import_of(&self, identifier: &IdentifierReference<'a>) -> Option<(&'a str, &'a str)> {
        // A lone expression has no imports of its own.
        match self.scopes.find(identifier.name) {
            Some(Binding::Import(_)) | None => {
                self.module.import_of_path(&identifier.name, None, self.place(identifier.span))
            }
            Some(_) => None,
        }
    }

    /// Where names at `span` are looked up in the file.
    pub(crate) fn place(&self, span: Span) -> TextSize {
        (self.origin + span.start).into()
    }

    /// The name that stands for `hole` in the printed code.
    pub(crate) fn hole(&mut self, hole: Hole) -> &'a str {
        self.holes.push(hole);
        self.nodes.text(&marks::hole_name(self.holes.len() - 1))
    }

    pub(crate) fn refuse(&mut self, span: Span, message: &str, hint: &str) {
        let fault = Diagnostic::error(Code::UNSUPPORTED, text_range(span), message);
        self.faults.push(fault.with_hint(hint));
    }

    /// Counts a read of `name`, and gives what must stand in its place, if anything.
    pub(crate) fn read(&mut self, name: &IdentifierReference<'a>) -> Option<Expression<'a>> {
        match self.scopes.read(name.name)? {
            Binding::Member(object) => Some(
                self.nodes.member(name.span, self.nodes.name(object), name.name.as_str()).into(),
            ),
            Binding::Replaceable(alias, _) => {
                Some(Expression::new_identifier(name.span, alias, &self.ast))
            }
            _ => None,
        }
    }

    /// The same, for a name that is assigned to.
    fn written(&mut self, name: &IdentifierReference<'a>) -> Option<MemberExpression<'a>> {
        self.read(name).and_then(|replacement| replacement.try_into().ok())
    }

    fn named_value(&mut self, name: Option<&str>, value: Option<&mut Expression<'a>>) {
        if let (Some(name), Some(value @ Expression::CallExpression(_))) = (name, value) {
            self.source.extension.named_value(self, name, value);
        }
    }

    /// Walks the statements of a function, a static block or a namespace, in the scope in hand.
    pub(crate) fn body(&mut self, statements: &mut ArenaVec<'a, Statement<'a>>) {
        self.scopes.hoist(statements);
        self.scopes.declare_statements(statements);
        self.visit_statements(statements);
    }

    /// No member of an enum can be called. So the `a.b` of `a.b()` is not looked up, which for a
    /// name that the project does not declare would read every library.
    fn callee(&mut self, callee: &mut Expression<'a>) {
        match callee.as_member_expression_mut() {
            Some(member) => self.visit_member_expression(member),
            None => self.visit_expression(callee),
        }
    }

    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        self.scopes.enter();
        walk(self);
        self.scopes.leave();
    }

    fn in_loop(&mut self, left: Option<&VariableDeclaration<'a>>) {
        self.scopes.enter();
        if let Some(list) = left {
            self.scopes.declare_variables(list);
        }
    }
}

impl<'a> VisitMut<'a> for Rewriter<'a> {
    fn visit_expression(&mut self, it: &mut Expression<'a>) {
        // `a as B`, `a!` and their kin.
        if it.is_typescript_syntax() {
            it.replace_with(Expression::into_inner_expression);
        }
        let replacement = match it {
            Expression::Identifier(name) => self.read(name),
            Expression::ClassExpression(class) => return drop(self.class(class)),
            Expression::JSXElement(_) | Expression::JSXFragment(_) => return self.jsx(it),
            _ => match self.constant(it) {
                None => return walk_mut::walk_expression(self, it),
                literal => literal,
            },
        };
        if let Some(replacement) = replacement {
            *it = replacement;
        }
    }

    fn visit_jsx_opening_element(&mut self, it: &mut JSXOpeningElement<'a>) {
        it.type_arguments = None;
        self.jsx_tag(&it.name);
        self.visit_jsx_attribute_items(&mut it.attributes);
    }

    fn visit_chain_element(&mut self, it: &mut ChainElement<'a>) {
        // `a?.b!`
        if let ChainElement::TSNonNullExpression(assertion) = it {
            match assertion.expression.get_inner_expression_mut().take_in(&self.ast) {
                Expression::CallExpression(call) => *it = ChainElement::CallExpression(call),
                Expression::ChainExpression(chain) => *it = chain.unbox().expression,
                member if member.is_member_expression() => {
                    *it = member.into_member_expression().into();
                }
                other => assertion.expression = other,
            }
        }
        walk_mut::walk_chain_element(self, it);
    }

    fn visit_simple_assignment_target(&mut self, it: &mut SimpleAssignmentTarget<'a>) {
        // `(a as B) = 1`
        if let Some(asserted) = it.get_expression_mut() {
            match asserted.get_inner_expression_mut().take_in(&self.ast) {
                Expression::Identifier(name) => {
                    *it = SimpleAssignmentTarget::AssignmentTargetIdentifier(name);
                }
                member if member.is_member_expression() => {
                    *it = member.into_member_expression().into();
                }
                other => {
                    let hint = "assign to a variable or a property";
                    return self.refuse(other.span(), "this cannot be assigned to", hint);
                }
            }
        }
        match it {
            SimpleAssignmentTarget::AssignmentTargetIdentifier(name) => {
                if let Some(member) = self.written(name) {
                    *it = member.into();
                }
            }
            _ => walk_mut::walk_simple_assignment_target(self, it),
        }
    }

    /// In a namespace that exports `a`, `({ a = 1 } = b)` becomes `({ a: _N.a = 1 } = b)`.
    fn visit_assignment_target_property(&mut self, it: &mut AssignmentTargetProperty<'a>) {
        walk_mut::walk_assignment_target_property(self, it);
        if let AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(short) = it
            && let Some(member) = self.written(&short.binding)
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

    fn visit_call_expression(&mut self, it: &mut CallExpression<'a>) {
        it.type_arguments = None;
        self.callee(&mut it.callee);
        self.visit_arguments(&mut it.arguments);
    }

    fn visit_new_expression(&mut self, it: &mut NewExpression<'a>) {
        it.type_arguments = None;
        self.callee(&mut it.callee);
        self.visit_arguments(&mut it.arguments);
    }

    fn visit_tagged_template_expression(&mut self, it: &mut TaggedTemplateExpression<'a>) {
        it.type_arguments = None;
        for quasi in &mut it.quasi.quasis {
            if let Some(marked) = marks::protect_raw_text(&quasi.value.raw) {
                quasi.value.raw = self.nodes.text(&marked).into();
            }
        }
        walk_mut::walk_tagged_template_expression(self, it);
    }

    fn visit_import_expression(&mut self, it: &mut ImportExpression<'a>) {
        walk_mut::walk_import_expression(self, it);
        self.rewrite_dynamic_specifier(&mut it.source);
    }

    fn visit_function(&mut self, it: &mut Function<'a>, _: ScopeFlags) {
        (it.type_parameters, it.this_param, it.return_type) = (None, None, None);
        self.scoped(|this| {
            if let Some(id) = &it.id
                && it.is_expression()
            {
                this.scopes.declare(id.name, Binding::Variable);
            }
            this.visit_formal_parameters(&mut it.params);
            if let Some(body) = &mut it.body {
                this.body(&mut body.statements);
            }
        });
    }

    fn visit_arrow_function_expression(&mut self, it: &mut ArrowFunctionExpression<'a>) {
        (it.type_parameters, it.return_type) = (None, None);
        self.scopes.enter();
        self.visit_formal_parameters(&mut it.params);
        if let ArrowFunctionBody::FunctionBody(body) = &mut it.body {
            self.body(&mut body.statements);
        } else {
            let outer = self.temporaries.len();
            self.visit_expression(it.body.to_expression_mut());
            // Each call needs variables of its own.
            if self.temporaries.len() > outer {
                let mut statements = self.nodes.list(self.declare_temporaries(outer));
                statements.push(self.nodes.returning(it.body.take_in(&self.ast).into_expression()));
                let body = FunctionBody::boxed(SPAN, [], statements, &self.ast);
                it.body = ArrowFunctionBody::FunctionBody(body);
            }
        }
        self.scopes.leave();
    }

    /// Their decorators are read outside the function, so the class has walked them already.
    fn visit_formal_parameters(&mut self, it: &mut FormalParameters<'a>) {
        self.scopes.declare_parameters(it);
        for parameter in &mut it.items {
            (parameter.type_annotation, parameter.accessibility) = (None, None);
            (parameter.readonly, parameter.r#override, parameter.optional) = (false, false, false);
            self.visit_binding_pattern(&mut parameter.pattern);
            if let Some(default) = &mut parameter.initializer {
                self.visit_expression(default);
            }
        }
        if let Some(rest) = &mut it.rest {
            rest.type_annotation = None;
            self.visit_binding_rest_element(&mut rest.rest);
        }
    }

    fn visit_property_definition(&mut self, it: &mut PropertyDefinition<'a>) {
        (it.type_annotation, it.accessibility) = (None, None);
        (it.definite, it.r#override, it.optional, it.readonly) = (false, false, false, false);
        if let Some(value) = &mut it.value {
            self.visit_expression(value);
            self.named_value(Some(it.key.span().source_text(self.text)), Some(value));
        }
    }

    fn visit_static_block(&mut self, it: &mut StaticBlock<'a>) {
        self.scoped(|this| this.body(&mut it.body));
    }

    fn visit_statements(&mut self, it: &mut ArenaVec<'a, Statement<'a>>) {
        self.statements(it);
    }

    /// One that is in no list, as in `if (a) type B = C;`.
    fn visit_statement(&mut self, it: &mut Statement<'a>) {
        if it.is_declaration() && it.is_typescript_syntax() {
            *it = Statement::new_block_statement(it.span(), [it.take_in(&self.ast)], &self.ast);
        }
        walk_mut::walk_statement(self, it);
    }

    fn visit_block_statement(&mut self, it: &mut BlockStatement<'a>) {
        self.scoped(|this| {
            this.scopes.declare_statements(&it.body);
            this.visit_statements(&mut it.body);
        });
    }

    fn visit_switch_statement(&mut self, it: &mut SwitchStatement<'a>) {
        self.visit_expression(&mut it.discriminant);
        self.scoped(|this| {
            it.cases.iter().for_each(|case| this.scopes.declare_statements(&case.consequent));
            this.visit_switch_cases(&mut it.cases);
        });
    }

    fn visit_catch_clause(&mut self, it: &mut CatchClause<'a>) {
        self.scoped(|this| {
            if let Some(parameter) = &mut it.param {
                parameter.type_annotation = None;
                this.scopes.declare_pattern(&parameter.pattern, Binding::Variable);
            }
            walk_mut::walk_catch_clause(this, it);
        });
    }

    fn visit_for_statement(&mut self, it: &mut ForStatement<'a>) {
        self.in_loop(match &it.init {
            Some(ForStatementInit::VariableDeclaration(list)) => Some(list),
            _ => None,
        });
        walk_mut::walk_for_statement(self, it);
        self.scopes.leave();
    }

    fn visit_for_in_statement(&mut self, it: &mut ForInStatement<'a>) {
        self.in_loop(declared_in(&it.left).map(|list| &**list));
        walk_mut::walk_for_in_statement(self, it);
        self.scopes.leave();
    }

    fn visit_for_of_statement(&mut self, it: &mut ForOfStatement<'a>) {
        self.in_loop(declared_in(&it.left).map(|list| &**list));
        walk_mut::walk_for_of_statement(self, it);
        self.scopes.leave();
    }

    fn visit_variable_declaration(&mut self, it: &mut VariableDeclaration<'a>) {
        if it.kind.is_using() && !self.settings.targets_next {
            let message = "ngcast cannot rewrite `using` for this `target`";
            self.refuse(it.span, message, "set `target` to `esnext`");
        }
        walk_mut::walk_variable_declaration(self, it);
    }

    fn visit_variable_declarator(&mut self, it: &mut VariableDeclarator<'a>) {
        (it.type_annotation, it.definite) = (None, false);
        walk_mut::walk_variable_declarator(self, it);
        self.named_value(it.id.get_identifier_name().as_deref(), it.init.as_mut());
    }

    fn visit_expression_statement(&mut self, it: &mut ExpressionStatement<'a>) {
        self.visit_expression(&mut it.expression);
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
    mut expression: &'e Expression<'a>,
) -> Option<&'e IdentifierReference<'a>> {
    while let Expression::StaticMemberExpression(access) = expression {
        expression = &access.object;
    }
    if let Expression::Identifier(identifier) = expression { Some(identifier) } else { None }
}
