//! What each name means at the place in hand.
//!
//! Emitting asks little of names: whether one reads an import, a member of a namespace's object, or
//! perhaps a `const enum`. So the scopes are kept during the one walk, and no table of symbols and
//! references is built before it.

use ngcast_ts_program::syntax::Instantiation;
use oxc_ast::ast::*;
use oxc_str::{Ident, IdentHashMap, IdentHashSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Binding<'a> {
    /// An import, or `import a = b.c`, with the number of its count of reads.
    Import(usize),
    /// A variable, a parameter or a function's own name.
    Variable,
    /// An enum, a namespace, or a class or function, with which a namespace may merge.
    Holder,
    /// What `declare` promises. It is not in the output.
    Ambient,
    /// A member of the object with this name.
    Member(&'a str),
    /// Inside a class that decorators may replace, its own name: the variable that holds the
    /// result, and the number of its count of reads.
    Replaceable(&'a str, usize),
}

/// The values that all declarations of one namespace or enum export.
#[derive(Default)]
pub(crate) struct Exports<'a> {
    pub values: IdentHashSet<'a>,
    /// Only the enum's own initializers see these by their bare names.
    pub enum_members: IdentHashSet<'a>,
    /// The numbers of the `Exports` of those values that have any.
    pub nested: IdentHashMap<'a, usize>,
}

/// The body of a namespace or of an enum, around the place in hand.
pub(crate) struct Container<'a> {
    pub object: &'a str,
    pub exports: usize,
    pub is_enum: bool,
    pub depth: usize,
}

#[derive(Default)]
pub(crate) struct Scopes<'a> {
    /// The innermost declaration of each name, with the depth of its scope.
    names: IdentHashMap<'a, (Binding<'a>, usize)>,
    /// What each declaration in an open scope has taken the place of.
    hidden: Vec<(Ident<'a>, Option<(Binding<'a>, usize)>)>,
    /// Where each open scope starts in `hidden`.
    starts: Vec<usize>,
    pub containers: Vec<Container<'a>>,
    pub exports: Vec<Exports<'a>>,
    pub reads: Vec<usize>,
}

impl<'a> Scopes<'a> {
    /// The number of open scopes. The file's own does not count.
    pub(crate) fn depth(&self) -> usize {
        self.starts.len()
    }

    pub(crate) fn enter(&mut self) {
        self.starts.push(self.hidden.len());
    }

    pub(crate) fn leave(&mut self) {
        let start = self.starts.pop().unwrap_or_default();
        for (name, outer) in self.hidden.drain(start..).rev() {
            match outer {
                Some(outer) => self.names.insert(name, outer),
                None => self.names.remove(&name),
            };
        }
    }

    pub(crate) fn declare(&mut self, name: Ident<'a>, binding: Binding<'a>) {
        let outer = self.names.insert(name, (binding, self.depth()));
        if self.depth() > 0 {
            self.hidden.push((name, outer));
        }
    }

    /// Starts a count of reads, and gives its number.
    pub(crate) fn counter(&mut self) -> usize {
        self.reads.push(0);
        self.reads.len() - 1
    }

    /// `None` for a global.
    pub(crate) fn find(&self, name: Ident<'a>) -> Option<Binding<'a>> {
        let found = self.names.get(&name).copied();
        for container in self.containers.iter().rev() {
            if found.is_some_and(|(_, depth)| depth >= container.depth) {
                break;
            }
            let exports = &self.exports[container.exports];
            let names = if container.is_enum { &exports.enum_members } else { &exports.values };
            if names.contains(&name) {
                return Some(Binding::Member(container.object));
            }
        }
        found.map(|(binding, _)| binding)
    }

    /// The same, and counts a read of the name.
    pub(crate) fn read(&mut self, name: Ident<'a>) -> Option<Binding<'a>> {
        let binding = self.find(name);
        if let Some(Binding::Import(counter) | Binding::Replaceable(_, counter)) = binding {
            self.reads[counter] += 1;
        }
        binding
    }

    pub(crate) fn reads_of(&self, name: Ident<'a>) -> usize {
        match self.find(name) {
            Some(Binding::Import(counter) | Binding::Replaceable(_, counter)) => {
                self.reads[counter]
            }
            _ => 0,
        }
    }

    /// Each name that means a member of a namespace's object here, with that object.
    pub(crate) fn members(&self) -> Vec<(Ident<'a>, &'a str)> {
        let mut members = Vec::new();
        for container in &self.containers {
            for &name in &self.exports[container.exports].values {
                if let Some(Binding::Member(object)) = self.find(name) {
                    members.push((name, object));
                }
            }
        }
        members
    }

    pub(crate) fn declare_pattern(&mut self, pattern: &BindingPattern<'a>, binding: Binding<'a>) {
        match pattern {
            BindingPattern::BindingIdentifier(id) => self.declare(id.name, binding),
            _ => {
                for id in pattern.get_binding_identifiers() {
                    self.declare(id.name, binding);
                }
            }
        }
    }

    pub(crate) fn declare_parameters(&mut self, parameters: &FormalParameters<'a>) {
        for pattern in parameters.iter_bindings() {
            self.declare_pattern(pattern, Binding::Variable);
        }
    }

    pub(crate) fn declare_variables(&mut self, list: &VariableDeclaration<'a>) {
        let binding = if list.declare { Binding::Ambient } else { Binding::Variable };
        for declarator in &list.declarations {
            self.declare_pattern(&declarator.id, binding);
        }
    }

    /// Declares what the statements of a block declare for that block.
    pub(crate) fn declare_statements(&mut self, statements: &[Statement<'a>]) {
        for statement in statements {
            match statement {
                Statement::ExportDeclaration(export)
                    if self.depth() == 0 || !lives_on_object(&export.declaration) =>
                {
                    self.declare_declaration(&export.declaration);
                }
                Statement::ExportDefaultDeclaration(export) => {
                    let id = match &export.declaration {
                        ExportDefaultDeclarationKind::FunctionDeclaration(it) => &it.id,
                        ExportDefaultDeclarationKind::ClassDeclaration(it) => &it.id,
                        _ => continue,
                    };
                    if let Some(id) = id {
                        self.declare(id.name, Binding::Holder);
                    }
                }
                match_declaration!(Statement) => {
                    self.declare_declaration(statement.to_declaration());
                }
                _ => {}
            }
        }
    }

    fn declare_declaration(&mut self, declaration: &Declaration<'a>) {
        let binding = match declaration {
            Declaration::VariableDeclaration(list) => return self.declare_variables(list),
            _ if !is_value(declaration) => return,
            Declaration::TSImportEqualsDeclaration(_) => Binding::Import(self.counter()),
            _ if declaration.declare() => Binding::Ambient,
            Declaration::FunctionDeclaration(_) if !self.may_hold_namespaces() => Binding::Variable,
            _ => Binding::Holder,
        };
        let Some(id) = declaration.id() else { return };
        // `class A {} declare namespace A {}` is still a class.
        let is_merged = self.names.get(&id.name) == Some(&(Binding::Holder, self.depth()));
        if !is_merged {
            self.declare(id.name, binding);
        }
    }

    fn may_hold_namespaces(&self) -> bool {
        self.containers.last().map_or(0, |container| container.depth) == self.depth()
    }

    /// Declares the `var`s that lie in the blocks of a function's body.
    pub(crate) fn hoist(&mut self, statements: &[Statement<'a>]) {
        for statement in statements {
            self.hoist_from(statement);
        }
    }

    fn hoist_from(&mut self, statement: &Statement<'a>) {
        let (head, body) = match statement {
            Statement::VariableDeclaration(list) => (Some(list), None),
            Statement::BlockStatement(block) => return self.hoist(&block.body),
            Statement::IfStatement(it) => {
                self.hoist_from(&it.consequent);
                (None, it.alternate.as_ref())
            }
            Statement::ForStatement(it) => match &it.init {
                Some(ForStatementInit::VariableDeclaration(list)) => (Some(list), Some(&it.body)),
                _ => (None, Some(&it.body)),
            },
            Statement::ForInStatement(it) => (declared_in(&it.left), Some(&it.body)),
            Statement::ForOfStatement(it) => (declared_in(&it.left), Some(&it.body)),
            Statement::WhileStatement(it) => (None, Some(&it.body)),
            Statement::DoWhileStatement(it) => (None, Some(&it.body)),
            Statement::LabeledStatement(it) => (None, Some(&it.body)),
            Statement::SwitchStatement(it) => {
                return it.cases.iter().for_each(|case| self.hoist(&case.consequent));
            }
            Statement::TryStatement(it) => {
                let handler = it.handler.as_ref().map(|handler| &handler.body);
                let blocks = [Some(&it.block), handler, it.finalizer.as_ref()];
                return blocks.into_iter().flatten().for_each(|block| self.hoist(&block.body));
            }
            _ => return,
        };
        if let Some(list) = head.filter(|list| list.kind.is_var()) {
            self.declare_variables(list);
        }
        if let Some(body) = body {
            self.hoist_from(body);
        }
    }
}

pub(crate) fn declared_in<'l, 'a>(
    left: &'l ForStatementLeft<'a>,
) -> Option<&'l oxc_allocator::Box<'a, VariableDeclaration<'a>>> {
    if let ForStatementLeft::VariableDeclaration(list) = left { Some(list) } else { None }
}

/// Whether the declared name can stand in an expression.
pub(crate) fn is_value(declaration: &Declaration) -> bool {
    match declaration {
        Declaration::TSTypeAliasDeclaration(_)
        | Declaration::TSInterfaceDeclaration(_)
        | Declaration::TSGlobalDeclaration(_)
        | Declaration::TSExternalModuleDeclaration(_) => false,
        Declaration::TSNamespaceDeclaration(it) => Instantiation::of(it) != Instantiation::Types,
        Declaration::TSImportEqualsDeclaration(it) => it.import_kind.is_value(),
        _ => true,
    }
}

/// A namespace's exported `const a` is only `N.a`, but its exported `function f` is also a local.
fn lives_on_object(declaration: &Declaration) -> bool {
    declaration.declare()
        || matches!(
            declaration,
            Declaration::VariableDeclaration(_) | Declaration::TSImportEqualsDeclaration(_)
        )
}
