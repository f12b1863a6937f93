//! Whether a namespace exists when the program runs.

use oxc_ast::ast::{Declaration, Statement, TSNamespaceDeclaration, TSNamespaceDeclarationBody};

/// The most that a namespace holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Instantiation {
    /// Interfaces and type aliases.
    Types,
    /// Also `const enum`s.
    ConstEnums,
    /// Anything else, even a `declare const`.
    #[default]
    Values,
}

impl Instantiation {
    /// That of one block.
    pub fn of(namespace: &TSNamespaceDeclaration) -> Self {
        match &namespace.body {
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => Self::of(inner),
            TSNamespaceDeclarationBody::TSModuleBlock(block) => {
                block.body.iter().map(Self::of_statement).max().unwrap_or(Self::Types)
            }
        }
    }

    fn of_statement(statement: &Statement) -> Self {
        let declaration = match statement {
            Statement::ExportDeclaration(export) => Some(&export.declaration),
            Statement::TSImportEqualsDeclaration(_) => return Self::Types,
            Statement::ExportNamedDeclaration(it) if it.specifiers.is_empty() => {
                return Self::Types;
            }
            other => other.as_declaration(),
        };
        match declaration {
            Some(
                Declaration::TSInterfaceDeclaration(_) | Declaration::TSTypeAliasDeclaration(_),
            ) => Self::Types,
            Some(Declaration::TSEnumDeclaration(it)) if it.r#const => Self::ConstEnums,
            Some(Declaration::TSNamespaceDeclaration(inner)) => Self::of(inner),
            _ => Self::Values,
        }
    }

    /// Whether the namespace has an object.
    pub fn is_emitted(self, keeps_const_enums: bool) -> bool {
        self == Self::Values || self == Self::ConstEnums && keeps_const_enums
    }
}
