//! Lists of statements, in which one declaration may become several statements or none.

use oxc_allocator::{ArenaVec, TakeIn};
use oxc_ast::ast::*;
use oxc_ast_visit::{VisitMut, walk_mut};
use oxc_span::SPAN;
use oxc_str::IdentHashSet;
use oxc_syntax::scope::ScopeFlags;

use crate::Rewriter;

/// Who sees a declaration from outside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Export<'a> {
    No,
    Named,
    Default,
    /// It is a member of the namespace's object that has this name.
    Member(&'a str),
}

/// The list that is being written.
pub(crate) struct Block<'l, 'a> {
    pub statements: &'l mut ArenaVec<'a, Statement<'a>>,
    /// The variables that a later namespace or enum adds to. It is kept only if the list has any.
    pub declared: Option<IdentHashSet<'a>>,
}

impl<'a> Block<'_, 'a> {
    /// Gives whether this is the first declaration of the name in the list.
    pub(crate) fn declare(&mut self, id: &BindingIdentifier<'a>) -> bool {
        self.declared.as_mut().is_none_or(|declared| declared.insert(id.name))
    }
}

impl<'a> Rewriter<'a> {
    pub(crate) fn statements(&mut self, list: &mut ArenaVec<'a, Statement<'a>>) {
        let has_containers = self.collect_exports(list, None);
        let old = list.take_in(&self.ast);
        list.reserve_exact(old.len());
        let mut block = Block { statements: list, declared: has_containers.then(Default::default) };
        let (outer, mut has_aliases) = (self.temporaries.len(), false);
        for mut statement in old {
            let start = block.statements.len();
            match statement {
                Statement::ExportDeclaration(export) => {
                    let export = export.unbox();
                    let how = match self.scopes.containers.last() {
                        Some(namespace) => Export::Member(namespace.object),
                        None => Export::Named,
                    };
                    self.declaration(export.declaration, (how, export.span), &mut block);
                }
                Statement::ExportDefaultDeclaration(export) => {
                    self.default_export(export, &mut block);
                }
                Statement::TSImportEqualsDeclaration(_) => {
                    has_aliases = true;
                    block.statements.push(statement);
                }
                match_declaration!(Statement) => {
                    self.declaration(statement.into_declaration(), (Export::No, SPAN), &mut block);
                }
                match_module_declaration!(Statement) => {
                    block.statements.extend(self.module_declaration(statement));
                }
                _ => {
                    walk_mut::walk_statement(self, &mut statement);
                    block.statements.push(statement);
                }
            }
            if self.temporaries.len() > outer {
                block.statements.splice(start..start, self.declare_temporaries(outer));
            }
        }
        if has_aliases {
            self.settle_aliases(list);
        }
    }

    /// Declares the temporaries after the first `outer`.
    pub(crate) fn declare_temporaries(&mut self, outer: usize) -> Vec<Statement<'a>> {
        let nodes = self.nodes;
        let declare =
            |name| nodes.variable(SPAN, VariableDeclarationKind::Let, nodes.binding(name), None);
        self.temporaries.drain(outer..).map(|name| declare(name).into()).collect()
    }

    /// A variable that is declared before the statement in hand.
    pub(crate) fn temporary(&mut self, base: &str) -> &'a str {
        let name = self.additions.name(base);
        self.temporaries.push(name);
        name
    }

    /// `export` comes with the span of its statement.
    pub(crate) fn declaration(
        &mut self,
        mut declaration: Declaration<'a>,
        export: (Export<'a>, Span),
        block: &mut Block<'_, 'a>,
    ) {
        match declaration {
            _ if declaration.declare() => {}
            Declaration::VariableDeclaration(list) if let Export::Member(object) = export.0 => {
                self.member_variables(list.unbox(), object, block);
            }
            Declaration::VariableDeclaration(ref mut list) => {
                self.visit_variable_declaration(list);
                self.push_declaration(declaration, export, block);
            }
            Declaration::FunctionDeclaration(ref mut function) if function.body.is_some() => {
                self.visit_function(function, ScopeFlags::Function);
                self.push_declaration(declaration, export, block);
            }
            Declaration::ClassDeclaration(class) => self.class_declaration(class, export, block),
            Declaration::TSEnumDeclaration(it) => self.enumeration(it.unbox(), export, block),
            Declaration::TSNamespaceDeclaration(it) => self.namespace(it.unbox(), export, block),
            Declaration::TSImportEqualsDeclaration(it) => {
                self.exported_alias(it.unbox(), export, block);
            }
            // Types, and the overloads of functions.
            _ => {}
        }
    }

    pub(crate) fn push_declaration(
        &mut self,
        declaration: Declaration<'a>,
        (export, span): (Export<'a>, Span),
        block: &mut Block<'_, 'a>,
    ) {
        let id = declaration.id().cloned();
        block.statements.push(match (export, declaration) {
            (Export::Named, it) => Statement::new_export_declaration(span, it, &self.ast),
            (Export::Default, Declaration::ClassDeclaration(class)) => {
                let class = ExportDefaultDeclarationKind::ClassDeclaration(class);
                Statement::new_export_default_declaration(span, class, &self.ast)
            }
            (_, it) => it.into(),
        });
        if let Some(id) = id {
            block.declare(&id);
            if let Export::Member(object) = export {
                block.statements.push(self.copy_to_object(object, id.name.as_str()));
            }
        }
    }

    /// `object.name = name;`
    pub(crate) fn copy_to_object(&self, object: &'a str, name: &'a str) -> Statement<'a> {
        let nodes = self.nodes;
        let member = nodes.member(SPAN, nodes.name(object), name);
        nodes.statement(SPAN, nodes.assign(member, nodes.name(name)))
    }
}
