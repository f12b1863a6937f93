//! What a named type is when the program runs, as far as `emitDecoratorMetadata` tells types apart.
//!
//! TypeScript asks its checker. This follows names to their declarations instead, and gives up on
//! an alias that only a checker could work out.

use std::{cell::Cell, ptr};

use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_ts_program::{
    evaluate::Value,
    namespace::{Existence, Symbol},
    syntax::{Declaration, Module, Variable, parse},
};
use oxc_allocator::Allocator;
use oxc_ast::ast::{
    self, Statement, TSLiteral, TSSignature, TSType, TSTypeName, TSTypeOperatorOperator,
};
use oxc_span::SourceType;

use crate::Source;

/// Past this many aliases and interfaces for one name, they are taken to be circular.
const MAX_DECLARATIONS: usize = 512;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Never,
    /// `null`, `undefined` or `void`.
    Nothing,
    Boolean,
    Number,
    BigInt,
    String,
    Symbol,
    Function,
    Array,
    Object,
    /// A class, or a name whose declaration is out of sight: what the name holds when the program
    /// runs.
    Value,
}

/// Where a type is written, and the kind of each type parameter there.
#[derive(Clone, Copy)]
pub(crate) struct Site<'s, 'a> {
    pub module: &'a Module,
    pub at: TextSize,
    pub parameters: &'s Parameters<'a>,
}

pub(crate) type Parameters<'a> = [(&'a str, Option<Kind>)];

/// The arguments of a generic type, and where they are written.
type Arguments<'s, 'a> = Option<(Site<'s, 'a>, &'s [TSType<'a>])>;

/// Each method gives nothing where only a type checker can tell.
pub(crate) struct Kinds<'a> {
    source: Source<'a>,
    allocator: &'a Allocator,
    declarations: Cell<usize>,
}

impl<'a> Kinds<'a> {
    pub(crate) fn new(source: Source<'a>, allocator: &'a Allocator) -> Self {
        Self { source, allocator, declarations: Cell::new(0) }
    }

    /// The kind of a dotted name. With no `arguments`, a generic alias is judged as it is declared.
    pub(crate) fn of_name(
        &self,
        site: Site<'_, 'a>,
        path: &[&str],
        arguments: Option<&[TSType<'a>]>,
    ) -> Option<Kind> {
        if let Some(&(_, kind)) = site.parameters.iter().rfind(|(name, _)| [*name] == path) {
            return kind;
        }
        let (last, outer) = path.split_last()?;
        if let Some(Symbol::Declared(module, _, Declaration::Enum(it))) = self.symbol(site, outer) {
            return Some(
                kind_of_value(self.source.evaluator.in_module(module).enum_values(it).get(last)?)
                    .unwrap_or(Kind::Number),
            );
        }
        // TypeScript judges a generic alias by its constraint. For these two that gives `any`,
        // which passes its first test, the one for `void`.
        if matches!(path, ["ReturnType" | "InstanceType"])
            && arguments.is_none()
            && site.module.declaration(last, site.at).is_none()
        {
            return Some(Kind::Nothing);
        }
        let is_array = matches!(path, ["Array" | "ReadonlyArray"])
            && site.module.declaration(last, site.at).is_none();
        match self.symbol(site, path).filter(|_| !is_array) {
            Some(Symbol::Declared(module, _, Declaration::Enum(it))) => {
                let values = self.source.evaluator.in_module(module).enum_values(it);
                let kinds =
                    values.values().map(|value| Some(kind_of_value(value).unwrap_or(Kind::Number)));
                self.union(kinds.chain(values.is_empty().then_some(Some(Kind::Number))))
            }
            Some(Symbol::Declared(_, _, Declaration::Class(_)) | Symbol::Module(_)) | None => {
                Some(if is_array { Kind::Array } else { Kind::Value })
            }
            Some(Symbol::Declared(module, name, declaration)) => self.of_declared_type(
                module,
                name,
                declaration,
                arguments.map(|given| (site, given)),
            ),
        }
    }

    pub(crate) fn is_class(&self, site: Site<'_, 'a>, path: &[&str]) -> bool {
        self.symbol(site, path).and_then(Symbol::class).is_some()
    }

    /// The kinds of type parameters: those of the arguments, or with none those of the constraints.
    pub(crate) fn bind(
        &self,
        site: Site<'_, 'a>,
        declared: Option<&ast::TSTypeParameterDeclaration<'a>>,
        given: Arguments<'_, 'a>,
    ) -> Vec<(&'a str, Option<Kind>)> {
        let mut bound = Vec::new();
        for (index, parameter) in declared.iter().flat_map(|list| &list.params).enumerate() {
            let site = Site { parameters: &bound, ..site };
            let kind = match (given, &parameter.constraint) {
                (Some((caller, arguments)), _) if let Some(argument) = arguments.get(index) => {
                    self.of_type(caller, argument)
                }
                (Some(_), _) => {
                    parameter.default.as_ref().and_then(|default| self.of_type(site, default))
                }
                (None, Some(constraint)) => {
                    Some(self.of_type(site, constraint).map_or(Kind::Object, widen))
                }
                (None, None) => Some(Kind::Object),
            };
            bound.push((parameter.name.name.as_str(), kind));
        }
        bound
    }

    fn symbol(&self, site: Site<'_, 'a>, path: &[&str]) -> Option<Symbol<'a>> {
        let (evaluator, (first, rest)) =
            (self.source.evaluator.in_module(site.module), path.split_first()?);
        let namespace = evaluator.namespace;
        let first = match site.module.declaration(first, site.at) {
            Some(_) => evaluator.symbol(first, site.at),
            None if rest.is_empty()
                && evaluator.globals.existence(namespace, first) == Existence::Value =>
            {
                evaluator
                    .symbol(first, site.at)
                    .filter(|&own| Symbol::existence(Some(own)) == Existence::Value)
            }
            None => evaluator.symbol(first, site.at).or_else(|| namespace.standard_symbol(first)),
        };
        rest.iter().try_fold(first?, |outer, name| namespace.member(outer, name))
    }

    fn of_declared_type(
        &self,
        module: &'a Module,
        name: &str,
        it: &Declaration,
        given: Arguments<'_, 'a>,
    ) -> Option<Kind> {
        let has_value = !matches!(it, Declaration::Type | Declaration::Namespace(_));
        let is_meant = |whole: &&TextRange| {
            module.declaration(name, whole.start()).is_some_and(|(_, own)| ptr::eq(own, it))
        };
        let ranges = module.types.get(name).into_iter().flatten().filter(is_meant);
        let mut kinds = ranges.map(|&whole| self.of_declaration(module, whole, has_value, given));
        // Any one of an interface's declarations may make it a function.
        let first = kinds.next().unwrap_or(Some(Kind::Value));
        kinds.find(|kind| *kind == Some(Kind::Function)).unwrap_or(first)
    }

    fn of_declaration(
        &self,
        module: &'a Module,
        whole: TextRange,
        has_value: bool,
        given: Arguments<'_, 'a>,
    ) -> Option<Kind> {
        let site = Site { module, at: whole.start(), parameters: &[] };
        if self.declarations.replace(self.declarations.get() + 1) >= MAX_DECLARATIONS {
            return None;
        }
        match parse(self.allocator, site.module.text(whole), SourceType::d_ts()).0.body.first()? {
            Statement::TSTypeAliasDeclaration(alias) => {
                let parameters = self.bind(site, alias.type_parameters.as_deref(), given);
                let kind =
                    self.of_type(Site { parameters: &parameters, ..site }, &alias.type_annotation);
                // `type Same<T> = T[keyof T]`, asked about without arguments, is `Object` to
                // TypeScript.
                kind.or((given.is_none() && !parameters.is_empty()).then_some(Kind::Object))
            }
            Statement::TSInterfaceDeclaration(_) if has_value => Some(Kind::Value),
            Statement::TSInterfaceDeclaration(interface) => {
                let mut bases = interface
                    .extends
                    .iter()
                    .map(|base| self.of_name(site, &type_path(&base.type_name), None));
                let is_function = is_callable(&interface.body.body)
                    || bases.any(|base| base == Some(Kind::Function));
                Some(if is_function { Kind::Function } else { Kind::Object })
            }
            _ => None,
        }
    }

    /// The kind of what an alias stands for.
    fn of_type(&self, site: Site<'_, 'a>, it: &TSType<'a>) -> Option<Kind> {
        Some(match it {
            TSType::TSNeverKeyword(_) => Kind::Never,
            TSType::TSNullKeyword(_) | TSType::TSUndefinedKeyword(_) | TSType::TSVoidKeyword(_) => {
                Kind::Nothing
            }
            TSType::TSBooleanKeyword(_) => Kind::Boolean,
            TSType::TSNumberKeyword(_) => Kind::Number,
            TSType::TSBigIntKeyword(_) => Kind::BigInt,
            TSType::TSStringKeyword(_)
            | TSType::TSTemplateLiteralType(_)
            | TSType::TSIntrinsicKeyword(_) => Kind::String,
            TSType::TSSymbolKeyword(_) => Kind::Symbol,
            TSType::TSLiteralType(it) => kind_of_literal(&it.literal),
            TSType::TSArrayType(_) | TSType::TSTupleType(_) => Kind::Array,
            TSType::TSFunctionType(_) => Kind::Function,
            TSType::TSTypeLiteral(it) if is_callable(&it.members) => Kind::Function,
            TSType::TSParenthesizedType(it) => self.of_type(site, &it.type_annotation)?,
            TSType::TSUnionType(it) => {
                self.union(it.types.iter().map(|member| self.of_type(site, member)))?
            }
            TSType::TSIntersectionType(it) => {
                let kinds: Vec<_> =
                    it.types.iter().map(|member| self.of_type(site, member).map(widen)).collect();
                let primitive = kinds.iter().flatten().find(|&&kind| kind != Kind::Object);
                primitive.copied().or((!kinds.contains(&None)).then_some(Kind::Object))?
            }
            TSType::TSTypeReference(it) => {
                let arguments = it.type_arguments.as_ref().map_or(&[][..], |list| &list.params);
                let kind = self.of_name(site, &type_path(&it.type_name), Some(arguments))?;
                if kind == Kind::Value { Kind::Object } else { kind }
            }
            // A mapping over the keys of an array or a primitive is one too.
            TSType::TSMappedType(it) => {
                match keys_of(&it.constraint).and_then(|source| self.of_type(site, source)) {
                    None | Some(Kind::Function) => Kind::Object,
                    Some(kind) => kind,
                }
            }
            _ if let Some(source) = keys_of(it) => self.key_kind(site, source)?,
            TSType::TSTypeOperatorType(it) => self.of_type(site, &it.type_annotation)?,
            TSType::TSIndexedAccessType(it) => self.element_kind(site, &it.object_type)?,
            TSType::TSConditionalType(it) => {
                let [yes, no] =
                    [&it.true_type, &it.false_type].map(|branch| self.of_type(site, branch));
                yes.filter(|_| yes == no)?
            }
            TSType::TSTypeQuery(_) => kind_of_value(&self.queried_value(site, it)?)?,
            TSType::TSImportType(_) => return None,
            _ => Kind::Object,
        })
    }

    fn union(&self, members: impl Iterator<Item = Option<Kind>>) -> Option<Kind> {
        let is_strict = self.source.settings.strict_null_checks;
        let (mut all, mut is_known) = (Kind::Never, true);
        for member in members {
            is_known &= member.is_some();
            all = match (all, member.unwrap_or(Kind::Never)) {
                (kind, Kind::Never) | (Kind::Never, kind) => kind,
                (kind, Kind::Nothing) | (Kind::Nothing, kind) if !is_strict => kind,
                (left, right) if left == right => widen(left),
                _ => Kind::Object,
            };
            if all == Kind::Object {
                return Some(all);
            }
        }
        is_known.then_some(all)
    }

    /// For `keyof source`, where that is an enum or a constant object.
    fn key_kind(&self, site: Site<'_, 'a>, source: &TSType<'a>) -> Option<Kind> {
        let is_named = |key: &str| key.parse::<f64>().is_err();
        match self.query(site, source)? {
            Symbol::Declared(_, _, Declaration::Enum(_)) => Some(Kind::String),
            _ if let Value::Object(members) = self.queried_value(site, source)? => {
                members.keys().all(|key| is_named(key)).then_some(Kind::String)
            }
            _ => None,
        }
    }

    /// For `source[...]`, where that is a constant whose elements are all of one kind.
    fn element_kind(&self, site: Site<'_, 'a>, source: &TSType<'a>) -> Option<Kind> {
        let kinds: Vec<_> = match self.queried_value(site, source)? {
            Value::Array(elements) => elements.iter().map(kind_of_value).collect(),
            Value::Object(members) => members.values().map(kind_of_value).collect(),
            _ => return None,
        };
        let first =
            (*kinds.first()?).filter(|&first| kinds.iter().all(|&other| other == Some(first)));
        first.map(widen)
    }

    /// What `typeof a.b` names.
    fn query(&self, site: Site<'_, 'a>, it: &TSType<'a>) -> Option<Symbol<'a>> {
        let TSType::TSTypeQuery(query) = it.without_parenthesized() else { return None };
        self.symbol(site, &type_path(query.expr_name.as_ts_type_name()?))
    }

    fn queried_value(&self, site: Site<'_, 'a>, it: &TSType<'a>) -> Option<Value<'a>> {
        let Symbol::Declared(module, _, Declaration::Variable(variable)) = self.query(site, it)?
        else {
            return None;
        };
        match &**variable {
            Variable::Value(value, keys) if keys.is_empty() => {
                Some(self.source.evaluator.in_module(module).value(value))
            }
            Variable::Ambient(Some(annotation)) => {
                Some(self.source.evaluator.in_module(module).value(annotation))
            }
            _ => None,
        }
    }
}

/// The parts of `a.b.c`.
pub(crate) fn type_path<'a>(name: &TSTypeName<'a>) -> Vec<&'a str> {
    match name {
        TSTypeName::IdentifierReference(it) => vec![it.name.as_str()],
        TSTypeName::QualifiedName(it) => {
            [type_path(&it.left), vec![it.right.name.as_str()]].concat()
        }
        _ => Vec::new(),
    }
}

pub(crate) fn kind_of_literal(literal: &TSLiteral) -> Kind {
    match literal {
        TSLiteral::BooleanLiteral(_) => Kind::Boolean,
        TSLiteral::StringLiteral(_) | TSLiteral::TemplateLiteral(_) => Kind::String,
        TSLiteral::BigIntLiteral(_) => Kind::BigInt,
        TSLiteral::UnaryExpression(it) if it.argument.is_big_int_literal() => Kind::BigInt,
        TSLiteral::NumericLiteral(_) | TSLiteral::UnaryExpression(_) => Kind::Number,
    }
}

fn kind_of_value(value: &Value) -> Option<Kind> {
    match value.plain() {
        Value::Boolean(_) => Some(Kind::Boolean),
        Value::Number(_) => Some(Kind::Number),
        Value::String(_) => Some(Kind::String),
        Value::Array(_) => Some(Kind::Array),
        Value::Object(_) => Some(Kind::Object),
        _ => None,
    }
}

/// Only a primitive keeps its kind in a union, an intersection or a constraint.
fn widen(kind: Kind) -> Kind {
    if matches!(kind, Kind::Function | Kind::Array) { Kind::Object } else { kind }
}

fn is_callable(members: &[TSSignature]) -> bool {
    members.iter().any(|member| matches!(member, TSSignature::TSCallSignatureDeclaration(_)))
}

/// The `T` of `keyof T`.
fn keys_of<'t, 'a>(it: &'t TSType<'a>) -> Option<&'t TSType<'a>> {
    let TSType::TSTypeOperatorType(it) = it else { return None };
    (it.operator == TSTypeOperatorOperator::Keyof).then_some(&it.type_annotation)
}
