//! Lowers what each statement of a scope declares, imports and exports.

use std::sync::Arc;

use oxc_ast::ast::{self, BindingPattern, ImportDeclarationSpecifier, Statement};
use oxc_span::{GetSpan, Span};

use crate::{
    Declaration, Enum, Export, ExpressionKind, Import, LexicalScope, RequestKind, TypeName,
    Variable,
    declare::{Declarer, declare, variable},
    lower_expression::{at, local_name},
    lower_module::Lowering,
    text_range,
};

impl Lowering {
    pub(crate) fn statement(&mut self, scope: &mut LexicalScope, statement: &Statement) {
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
                    scope.exports.insert(
                        it.exported.name().as_str().into(),
                        kind(it.local.name().as_str().into()),
                    );
                    if !self.is_ambient {
                        scope.listed.push(it.local.name().as_str().into());
                    }
                }
            }
            Statement::TSNamespaceExportDeclaration(it) => {
                self.augments = true;
                self.ambient.global_name = Some(it.id.name.as_str().into());
            }
            Statement::TSExportAssignment(it) => {
                scope.assigned =
                    it.expression.get_identifier_reference().map(|it| it.name.as_str().into());
            }
            Statement::ExportFromDeclaration(export) => self.export_from(scope, export),
            Statement::ExportAllDeclaration(export) => {
                let request = self.request(&export.source, RequestKind::Bindings);
                let whole = Export::From(Import {
                    request,
                    name: None,
                    is_type_only: export.export_kind.is_type(),
                });
                match &export.exported {
                    Some(name) => drop(scope.exports.insert(name.name().as_str().into(), whole)),
                    None => scope.stars.push(request),
                }
            }
            Statement::ExportDefaultDeclaration(export) => {
                self.export_default(scope, &export.declaration)
            }
            _ => {
                if let Some(declaration) = statement.as_declaration() {
                    // An ambient namespace exports all that it declares.
                    self.declaration(
                        &mut Declarer { scope, exports: self.is_declared && self.depth > 0 },
                        declaration,
                    );
                }
            }
        }
    }

    fn import(&mut self, scope: &mut LexicalScope, import: &ast::ImportDeclaration) {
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
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => {
                    (Some("default".into()), false)
                }
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => (None, false),
            };
            let is_type_only = is_marked || import.import_kind.is_type();
            if !is_type_only {
                self.requests[request].kind = RequestKind::Bindings;
            }
            declare(
                scope,
                &specifier.local().name,
                Declaration::Import(Import { request, name, is_type_only }),
            );
        }
    }

    fn export_from(&mut self, scope: &mut LexicalScope, export: &ast::ExportFromDeclaration) {
        let request = self.request(&export.source, RequestKind::Bindings);
        for it in &export.specifiers {
            let is_type_only = export.export_kind.is_type() || it.export_kind.is_type();
            let import =
                Import { request, name: Some(it.local.name().as_str().into()), is_type_only };
            scope.exports.insert(it.exported.name().as_str().into(), Export::From(import));
        }
    }

    fn export_default(
        &mut self,
        scope: &mut LexicalScope,
        exported: &ast::ExportDefaultDeclarationKind,
    ) {
        use ast::ExportDefaultDeclarationKind as Kind;
        let (id, declaration) = match exported {
            Kind::Identifier(it) => {
                return drop(
                    scope.exports.insert("default".into(), Export::Local(it.name.as_str().into())),
                );
            }
            Kind::FunctionDeclaration(function) => {
                (function.id.as_ref(), self.function_declaration(function))
            }
            Kind::ClassDeclaration(class) => (class.id.as_ref(), self.class_declaration(class)),
            Kind::TSInterfaceDeclaration(interface) => {
                (Some(&interface.id), self.type_declaration(&interface.id, interface.span))
            }
            value => (
                None,
                variable(Variable::Value(
                    Arc::new(self.expression(value.to_expression())),
                    Vec::new(),
                )),
            ),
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
            Ts::TSNamespaceDeclaration(it) => Declaration::Namespace(self.dotted_name(&it.id)),
            Ts::TSTypeAliasDeclaration(it) => self.type_declaration(&it.id, it.span),
            Ts::TSInterfaceDeclaration(it) => self.type_declaration(&it.id, it.span),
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
        let mut name = TypeName { request: None, path: Vec::new() };
        match target {
            ast::TSModuleReference::ExternalModuleReference(it) => {
                self.request(&it.expression, RequestKind::Dynamic);
                return Declaration::Unknown;
            }
            ast::TSModuleReference::IdentifierReference(it) => {
                name.path.push(it.name.as_str().into())
            }
            ast::TSModuleReference::QualifiedName(it) => {
                name = local_name(&it.left);
                name.path.push(it.right.name.as_str().into());
            }
        }
        Declaration::Alias(Box::new(name))
    }

    fn type_declaration(&mut self, name: &ast::BindingIdentifier, whole: Span) -> Declaration {
        self.types.entry(name.name.as_str().into()).or_default().push(text_range(whole));
        Declaration::Type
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
        let index = start.and_then(|start| {
            self.classes.binary_search_by_key(&start, |class| class.name_range.start()).ok()
        });
        index.map_or(Declaration::Unknown, |index| Declaration::Class(index as u32))
    }

    fn enumeration(&mut self, enumeration: &ast::TSEnumDeclaration) -> Enum {
        let member = |it: &ast::TSEnumMember| {
            (
                it.id.static_name().as_str().into(),
                it.initializer.as_ref().map(|value| self.expression(value)),
            )
        };
        let mut members: Vec<_> = enumeration.body.members.iter().map(member).collect();
        // Each declaration of a merged enum counts from zero.
        let is_opaque = (self.is_declared || enumeration.declare) && !enumeration.r#const;
        if !is_opaque && let Some((_, first)) = members.first_mut() {
            first.get_or_insert(at(enumeration.id.span, ExpressionKind::Number(0.0)));
        }
        Enum {
            range: text_range(enumeration.span),
            is_const: enumeration.r#const,
            is_opaque,
            members,
        }
    }

    fn variables(&mut self, declarer: &mut Declarer, list: &ast::VariableDeclaration) {
        for it in &list.declarations {
            if let Some(value) = &it.init {
                if list.kind.is_const()
                    && it.type_annotation.is_none()
                    && it.id.is_binding_identifier()
                {
                    self.constants.push(value.span().start.into());
                }
                declarer.destructure(&it.id, &Arc::new(self.expression(value)), Vec::new());
            } else if let BindingPattern::BindingIdentifier(id) = &it.id {
                let annotation =
                    it.type_annotation.as_ref().map(|it| self.type_of(&it.type_annotation));
                let is_ambient = list.declare || self.is_ambient;
                declarer.declare(
                    &id.name,
                    variable(if is_ambient {
                        Variable::Ambient(annotation)
                    } else {
                        Variable::Uninitialized
                    }),
                );
            }
        }
    }
}
