//! From a name to its declaration, through imports, renames, barrels and cycles.

use std::ptr;

use ngcast_diagnostics::{SmolStr, TextSize};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Namespace;
use crate::syntax::{
    ClassId, Declaration, Export, Import, LexicalScope, Module, ModuleId, TypeName,
};

/// No real chain of re-exports is this long, so one that is must be a cycle.
const MAX_HOPS: usize = 256;

/// The end of a chain of imports.
#[derive(Clone, Copy)]
pub enum Symbol<'p> {
    /// A declaration, with the name that it has there.
    Declared(&'p Module, &'p SmolStr, &'p Declaration),
    /// A whole file.
    Module(&'p Module),
}

/// Whether a name has a value when the program runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Existence {
    Value,
    /// A type, or a `const enum`.
    Erased,
    /// Its declaration was not found.
    Unknown,
}

impl Symbol<'_> {
    /// The class that it is, if it is one.
    pub fn class(self) -> Option<ClassId> {
        match self {
            Self::Declared(module, _, &Declaration::Class(index)) => {
                Some(ClassId { module: module.id, index })
            }
            _ => None,
        }
    }

    /// Whether what a lookup has found has a value.
    pub fn existence(symbol: Option<Self>) -> Existence {
        match symbol {
            None => Existence::Unknown,
            Some(Self::Declared(module, _, declaration)) if is_erased(module, declaration) => {
                Existence::Erased
            }
            Some(_) => Existence::Value,
        }
    }
}

fn is_erased(module: &Module, declaration: &Declaration) -> bool {
    match declaration {
        Declaration::Type => true,
        Declaration::Enum(enumeration) => enumeration.is_const,
        Declaration::Namespace(name) => {
            module.blocks(name).all(|it| !it.instantiation.is_emitted(false))
        }
        _ => false,
    }
}

impl Namespace {
    /// What `name` means at the offset `at` of `module`.
    pub fn symbol<'p>(
        &'p self,
        module: &'p Module,
        name: &str,
        at: TextSize,
    ) -> Option<Symbol<'p>> {
        self.local(module, name, at, MAX_HOPS)
    }

    /// What a dotted name in a type means.
    pub fn type_symbol<'p>(
        &'p self,
        module: &'p Module,
        name: &TypeName,
        at: TextSize,
    ) -> Option<Symbol<'p>> {
        let mut path = name.path.iter();
        let first = match name.request {
            Some(request) => Symbol::Module(self.module(self.target(module, request)?)),
            None => self.symbol(module, path.next()?, at)?,
        };
        path.try_fold(first, |outer, member| self.member(outer, member))
    }

    /// An export of a file or of a namespace.
    pub fn member<'p>(&'p self, outer: Symbol<'p>, name: &str) -> Option<Symbol<'p>> {
        self.member_within(outer, name, MAX_HOPS)
    }

    fn member_within<'p>(
        &'p self,
        outer: Symbol<'p>,
        name: &str,
        hops: usize,
    ) -> Option<Symbol<'p>> {
        let (module, namespace) = match outer {
            Symbol::Module(module) => return self.export(module, module.top(), name, hops),
            Symbol::Declared(module, _, Declaration::Namespace(dotted)) => (module, dotted),
            // A class, a function or an enum hides the namespace that merges with it.
            Symbol::Declared(module, own, it)
                if module.top().names.get(own).is_some_and(|top| ptr::eq(top, it)) =>
            {
                (module, own)
            }
            Symbol::Declared(..) => return None,
        };
        self.export(module, module.exporter(namespace, name)?, name, hops)
    }

    fn local<'p>(
        &'p self,
        module: &'p Module,
        name: &str,
        at: TextSize,
        hops: usize,
    ) -> Option<Symbol<'p>> {
        match module.declaration(name, at)? {
            (_, Declaration::Import(import)) => self.imported(module, import, hops),
            (_, Declaration::Alias(target)) => {
                let ((first, rest), hops) = (target.path.split_first()?, hops.checked_sub(1)?);
                let first = self.local(module, first, at, hops)?;
                rest.iter().try_fold(first, |outer, member| self.member_within(outer, member, hops))
            }
            (name, declaration) => Some(Symbol::Declared(module, name, declaration)),
        }
    }

    fn imported<'p>(
        &'p self,
        module: &'p Module,
        import: &Import,
        hops: usize,
    ) -> Option<Symbol<'p>> {
        let target = self.module(self.target(module, import.request)?);
        match &import.name {
            Some(name) => self.export(target, target.top(), name, hops.checked_sub(1)?),
            None => Some(Symbol::Module(target)),
        }
    }

    fn export<'p>(
        &'p self,
        module: &'p Module,
        scope: &LexicalScope,
        name: &str,
        hops: usize,
    ) -> Option<Symbol<'p>> {
        match scope.exports.get(name) {
            // The last offset of a scope lies in no block inside it.
            Some(Export::Local(local) | Export::LocalType(local)) => {
                self.local(module, local, scope.range.end().checked_sub(1.into())?, hops)
            }
            Some(Export::From(import)) => self.imported(module, import, hops),
            None if !scope.stars.is_empty() && name != "default" => {
                let giver = self.module(*self.starred(module).get(name)?);
                self.export(giver, giver.top(), name, hops.checked_sub(1)?)
            }
            // A declaration file exports even what it does not mark, unless it has a list of
            // exports.
            None if module.is_ambient => {
                self.local(module, name, scope.range.start(), hops.checked_sub(1)?)
            }
            None => None,
        }
    }

    /// Whether `type` marks the export `name` of `module`, or any import or export on the way to
    /// its declaration.
    pub fn is_marked_as_type(&self, module: &Module, name: &SmolStr) -> bool {
        let (mut module, mut name) = (module, name);
        for _ in 0..MAX_HOPS {
            let top = module.top();
            let import = match top.exports.get(name) {
                Some(Export::LocalType(_)) => return true,
                Some(Export::From(import)) => import,
                Some(Export::Local(local))
                    if let Some(Declaration::Import(import)) = top.names.get(local) =>
                {
                    import
                }
                None if let Some(&giver) = self.starred(module).get(name) => {
                    module = self.module(giver);
                    continue;
                }
                _ => return false,
            };
            match (self.target(module, import.request), &import.name) {
                (Some(target), Some(imported)) if !import.is_type_only => {
                    (module, name) = (self.module(target), imported)
                }
                _ => return import.is_type_only,
            }
        }
        false
    }

    pub(super) fn starred(&self, barrel: &Module) -> &FxHashMap<SmolStr, ModuleId> {
        self.links(barrel.id).starred.get_or_init(|| {
            let mut givers = FxHashMap::default();
            let mut seen = FxHashSet::default();
            let mut pending = vec![barrel.id];
            while let Some(id) = pending.pop() {
                if seen.insert(id) {
                    let module = self.module(id);
                    let scope = module.top();
                    scope
                        .exports
                        .keys()
                        .for_each(|name| _ = givers.entry(name.clone()).or_insert(id));
                    pending.extend(
                        scope
                            .stars
                            .iter()
                            .rev()
                            .filter_map(|&request| self.target(module, request)),
                    );
                }
            }
            givers
        })
    }

    /// The names that `module` exports: its own in source order, then those of `export *` in
    /// alphabetical order.
    pub fn export_names<'p>(&'p self, module: &'p Module) -> Vec<&'p SmolStr> {
        let own = &module.top().exports;
        let mut starred: Vec<_> =
            self.starred(module).keys().filter(|name| !own.contains_key(*name)).collect();
        starred.sort_unstable();
        own.keys().chain(starred).collect()
    }

    /// A name under which `module` exports `class`: its own, if it can be.
    pub fn exported_name(&self, module: ModuleId, class: ClassId) -> Option<SmolStr> {
        let file = self.module(module);
        let class_named = |name: &str| self.member(Symbol::Module(file), name)?.class();
        let own = &self.class(class).name;
        let is_listed =
            file.top().exports.contains_key(own) || self.starred(file).contains_key(own);
        if is_listed && class_named(own) == Some(class) {
            return Some(own.clone());
        }
        let all = || {
            self.export_names(file)
                .into_iter()
                .filter_map(|name| Some((class_named(name)?, name.clone())))
                .collect()
        };
        self.links(module).class_names.get_or_init(all).get(&class).cloned()
    }
}
