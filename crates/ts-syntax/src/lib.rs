//! What the passes keep of a TypeScript file: its names, its classes, and the expressions that
//! metadata may read.
//!
//! oxc's tree lives in an arena that threads cannot share, and most of it is method bodies. So each
//! file is parsed, lowered to this small owned form, and dropped.
//!
//! ```
//! use ngcast_files::SourceFile;
//! use ngcast_ts_syntax::{Framework, Module, ModuleId};
//!
//! let file = SourceFile::new("cart.ts", "export class Cart { add() { this. } }");
//! let module = Module::parse(ModuleId(0), file, Framework::NONE);
//! assert_eq!(module.classes[0].members[0].name, "add");
//! assert!(module.is_broken);
//! ```

mod class;
mod declare;
mod expression;
mod framework;
mod instantiation;
mod lower_class;
mod lower_expression;
mod lower_module;
mod lower_statement;
mod parse;
mod repair;

use std::sync::Arc;

use indexmap::IndexMap;
use ngcast_diagnostics::{Diagnostic, SmolStr, TextRange, TextSize};
use ngcast_files::SourceFile;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

pub use class::{Access, Class, Function, FunctionBody, Parameter, TypeParameter};
pub use class::{Decorator, Member, MemberKind};
pub use expression::{Expression, ExpressionKind, Operator, Property, TypeName};
pub use framework::Framework;
pub use instantiation::Instantiation;
pub use lower_module::declared_class;
pub use parse::{convert_error, dotted_path, parse, source_type, text_range, with_allocator};

/// The index of a file among those that were ever named. Output must not depend on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ModuleId(pub u32);

/// A class declaration anywhere in the program or its libraries.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct ClassId {
    pub module: ModuleId,
    pub index: u32,
}

/// One file.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Module {
    pub id: ModuleId,
    pub source: Arc<SourceFile>,
    /// Whether it is a `.d.ts` file.
    pub is_ambient: bool,
    /// Whether it has neither import nor export, which makes its names global.
    pub is_script: bool,
    /// Whether it has `declare global`, `declare module "..."` or `export as namespace`.
    pub augments: bool,
    pub requests: Vec<Request>,
    /// Ordered by their ends, so the file's own is the last. A block has one only if it holds a
    /// class or an enum.
    pub scopes: Vec<LexicalScope>,
    /// The scopes of its `declare global` blocks.
    pub global_scopes: Vec<usize>,
    /// What else it tells files that do not import it.
    pub ambient: AmbientParts,
    /// Where the initializers of its `const` variables with no type or pattern start, in rising
    /// order.
    pub constants: Vec<TextSize>,
    /// By the dotted name of their namespace.
    pub namespaces: FxHashMap<SmolStr, Blocks>,
    /// Where the interfaces and type aliases of each name are. Few are ever read, so they are
    /// parsed on demand.
    pub types: Types,
    /// In source order.
    pub classes: Vec<Class>,
    /// The faults that show without a look at any other file.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether it could not be read or has a syntax error, so that what it declares is a guess.
    pub is_broken: bool,
}

/// The ways in which a file adds to the program beside its imports and exports.
#[derive(Debug, Default)]
pub struct AmbientParts {
    /// The name and the scope of each `declare module 'name'`.
    pub modules: Vec<(SmolStr, usize)>,
    /// The name in `export as namespace`.
    pub global_name: Option<SmolStr>,
    /// The packages in `/// <reference types="..." />`.
    pub type_references: Vec<SmolStr>,
}

/// The blocks of one namespace, as indices of scopes.
#[derive(Debug, Default)]
pub struct Blocks {
    all: Vec<usize>,
    /// The first that exports each name.
    exporters: FxHashMap<SmolStr, usize>,
}

/// The ranges of the interfaces and type aliases of each name.
pub type Types = FxHashMap<SmolStr, SmallVec<[TextRange; 2]>>;

/// A place where a file names another.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Request {
    pub specifier: SmolStr,
    pub range: TextRange,
    pub kind: RequestKind,
}

/// In the order in which TypeScript adds the files to the program, then by what they load.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RequestKind {
    /// `/// <reference path="...">`.
    Reference,
    /// An `import` or `export from` with a binding that is not marked `type`.
    Bindings,
    /// `import "..."`.
    SideEffect,
    /// `import type`.
    Types,
    /// `import("...")`, as a value or a type.
    Dynamic,
}

/// A file, a namespace or a block.
#[derive(Debug, Default)]
#[allow(missing_docs)]
pub struct LexicalScope {
    pub range: TextRange,
    pub parent: Option<usize>,
    /// The dotted name of the namespace of which it is a block.
    pub namespace: Option<SmolStr>,
    pub names: FxHashMap<SmolStr, Declaration>,
    pub exports: IndexMap<SmolStr, Export, FxBuildHasher>,
    /// The names that `export { name }` lists, in a source.
    pub listed: Vec<SmolStr>,
    /// The requests of its `export *`.
    pub stars: Vec<usize>,
    /// The name in `export = name`.
    pub assigned: Option<SmolStr>,
    /// For the block of a namespace, what it holds.
    pub instantiation: Instantiation,
}

impl LexicalScope {
    /// Whether `name` is declared here by an import.
    pub fn imports(&self, name: &str) -> bool {
        matches!(self.names.get(name), Some(Declaration::Import(_)))
    }
}

/// What a name stands for. Where declarations merge, the value wins.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum Declaration {
    Import(Import),
    Class(u32),
    Function {
        function: Box<Function>,
        is_overloaded: bool,
    },
    Variable(Box<Variable>),
    Enum(Box<Enum>),
    /// By its dotted name.
    Namespace(SmolStr),
    /// `import name = a.b`.
    Alias(Box<TypeName>),
    /// A value about which nothing is known, such as a parameter.
    Unknown,
    /// An interface or a type alias.
    Type,
}

/// What an import names in another file.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Import {
    pub request: usize,
    /// `None` for `import * as`.
    pub name: Option<SmolStr>,
    pub is_type_only: bool,
}

/// What an exported name stands for.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum Export {
    Local(SmolStr),
    /// `export type { name }`.
    LocalType(SmolStr),
    From(Import),
}

/// What is known of a variable's value.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum Variable {
    /// The initializer, and the keys that destructuring takes from it in turn.
    Value(Arc<Expression>, Vec<SmolStr>),
    /// `declare const`, with its type.
    Ambient(Option<Expression>),
    Uninitialized,
}

/// An enum, with the members of all its declarations.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Enum {
    pub range: TextRange,
    pub is_const: bool,
    /// Whether a member with no initializer has an unknown value, as in `declare enum`.
    pub is_opaque: bool,
    pub members: Vec<(SmolStr, Option<Expression>)>,
}

impl Module {
    /// The source text of a range.
    pub fn text(&self, range: TextRange) -> &str {
        self.source.text().get(std::ops::Range::from(range)).unwrap_or_default()
    }

    /// Its classes, in source order.
    pub fn class_ids(&self) -> impl Iterator<Item = ClassId> + use<> {
        let module = self.id;
        (0..self.classes.len() as u32).map(move |index| ClassId { module, index })
    }

    /// The file's own scope.
    pub fn top(&self) -> &LexicalScope {
        &self.scopes[self.scopes.len() - 1]
    }

    /// The declaration in this file that `name` means at the offset `at`.
    pub fn declaration(&self, name: &str, at: TextSize) -> Option<(&SmolStr, &Declaration)> {
        self.scopes_around(at).map(|index| &self.scopes[index]).find_map(|scope| {
            let other_block = || self.exporter(scope.namespace.as_ref()?, name);
            scope.names.get_key_value(name).or_else(|| other_block()?.names.get_key_value(name))
        })
    }

    /// The scopes that hold the offset `at`, from the innermost.
    pub fn scopes_around(&self, at: TextSize) -> impl Iterator<Item = usize> {
        let first =
            self.scopes.partition_point(|scope| scope.range.end() <= at).min(self.scopes.len() - 1);
        let outward = std::iter::successors(Some(first), |&index| self.scopes[index].parent);
        outward.filter(move |&index| self.scopes[index].range.start() <= at)
    }

    /// The scopes whose names are global.
    pub fn global_blocks(&self) -> impl Iterator<Item = usize> {
        self.global_scopes.iter().copied().chain(self.is_script.then(|| self.scopes.len() - 1))
    }

    /// The blocks of the namespace `name` that lie right inside the scope `outer`.
    pub fn inner_blocks(&self, outer: usize, name: &str) -> impl Iterator<Item = usize> + use<'_> {
        let blocks = match &self.scopes[outer].namespace {
            Some(dotted) => self.namespaces.get(format!("{dotted}.{name}").as_str()),
            None => self.namespaces.get(name),
        };
        let all = blocks.into_iter().flat_map(|blocks| blocks.all.iter().copied());
        all.filter(move |&block| self.scopes[block].parent == Some(outer))
    }

    /// The blocks of the namespace with this dotted name.
    pub fn blocks(&self, namespace: &str) -> impl Iterator<Item = &LexicalScope> + use<'_> {
        self.namespaces
            .get(namespace)
            .into_iter()
            .flat_map(|it| &it.all)
            .map(|&block| &self.scopes[block])
    }

    /// The block of that namespace which exports `name`.
    pub fn exporter(&self, namespace: &str, name: &str) -> Option<&LexicalScope> {
        Some(&self.scopes[*self.namespaces.get(namespace)?.exporters.get(name)?])
    }

    /// The specifier and the exported name, if `expression` is an imported name or a member of an
    /// imported namespace.
    pub fn import_of<'a>(&'a self, expression: &'a Expression) -> Option<(&'a str, &'a str)> {
        let at = expression.range.start();
        match &expression.kind {
            ExpressionKind::Name(name) => self.import_of_path(name, None, at),
            ExpressionKind::Member(object, member) => {
                self.import_of_path(object.as_name()?, Some(member), at)
            }
            _ => None,
        }
    }

    /// The same, for `name` or `name.member` written at `at`.
    pub fn import_of_path<'a>(
        &'a self,
        name: &str,
        member: Option<&'a str>,
        at: TextSize,
    ) -> Option<(&'a str, &'a str)> {
        let (_, Declaration::Import(import)) = self.declaration(name, at)? else { return None };
        let specifier = &self.requests[import.request].specifier;
        match (import.name.as_deref(), member) {
            (Some(exported), None) | (None, Some(exported)) => Some((specifier, exported)),
            _ => None,
        }
    }
}
