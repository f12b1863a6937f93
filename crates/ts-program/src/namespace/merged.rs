//! From a dotted name to all of its declarations, as TypeScript merges them.
//!
//! [`Symbol`](super::Symbol) is the one declaration that holds a name's value. That is not enough
//! for an enum or a namespace, whose parts may lie in several blocks and files:
//!
//! ```text
//! a.d.ts    declare namespace Api { const enum Mode { On = 1 } }
//! b.d.ts    declare namespace Api { const enum Mode { Off = 2 } }
//! main.ts   Api.Mode.Off
//! ```

use std::cell::Cell;

use ngcast_diagnostics::TextSize;
use smallvec::SmallVec;

use super::{
    Existence, Globals, Namespace,
    ambient::{Ambient, BlockId, Circle},
};
use crate::syntax::{Declaration, Enum, Export, Import, LexicalScope, Module, ModuleId, Variable};

/// No real name takes this many imports and aliases to follow, so one that does is in a cycle.
const MAX_HOPS: usize = 256;

/// Variables of browsers and of Node that most programs read. Knowing them spares a search of
/// TypeScript's own files, or of every library for the one that refers to Node's types.
const HOST_VARIABLES: [&str; 10] = [
    "window",
    "document",
    "location",
    "navigator",
    "localStorage",
    "sessionStorage",
    "Math",
    "Number",
    "Object",
    "process",
];

/// A file, or the block of a namespace or of `declare module`.
#[derive(Clone, Copy)]
pub(crate) struct Block<'p> {
    pub module: &'p Module,
    index: usize,
}

impl<'p> Block<'p> {
    pub(crate) fn file(module: &'p Module) -> Self {
        Self { module, index: module.scopes.len() - 1 }
    }

    pub(crate) fn scope(self) -> &'p LexicalScope {
        &self.module.scopes[self.index]
    }

    fn is_file(self) -> bool {
        self.index == self.module.scopes.len() - 1
    }
}

/// One declaration of a name.
#[derive(Clone, Copy)]
pub(crate) enum Part<'p> {
    Block(Block<'p>),
    Enum(&'p Module, &'p Enum),
    Variable(&'p Module, &'p Variable),
    /// Any other value.
    Value,
    Type,
}

pub(crate) type Parts<'p> = SmallVec<[Part<'p>; 2]>;

/// A look at the files of one [`Circle`].
pub(crate) struct Search<'p> {
    namespace: &'p Namespace,
    globals: &'p Globals,
    circle: Circle,
    hops: Cell<usize>,
    /// Whether a wider circle could add to what was found.
    is_open: Cell<bool>,
}

impl<'p> Search<'p> {
    /// Asks in ever wider circles, until there is an answer or no file could give one.
    pub(crate) fn widening<T>(
        namespace: &'p Namespace,
        globals: &'p Globals,
        mut ask: impl FnMut(&Self) -> Option<T>,
    ) -> Option<T> {
        for circle in [Circle::Own, Circle::TypePackages, Circle::Libraries] {
            let search =
                Self { namespace, globals, circle, hops: Cell::new(0), is_open: Cell::new(false) };
            let answer = ask(&search);
            if answer.is_some() || !search.is_open.get() {
                return answer;
            }
        }
        None
    }

    /// What the dotted name `path` means at the offset `at`.
    pub(crate) fn path(
        &self,
        module: &'p Module,
        path: &[impl AsRef<str>],
        at: TextSize,
    ) -> Parts<'p> {
        let Some((first, rest)) = path.split_first() else { return Parts::new() };
        let mut parts = self.name(module, first.as_ref(), at);
        for name in rest {
            self.close_at_value(&parts);
            parts = self.members(&parts, name.as_ref());
        }
        self.close_at_value(&parts);
        parts
    }

    /// No library adds an enum to a variable, so `process.env.HOME` needs no wider circle.
    fn close_at_value(&self, parts: &Parts) {
        if parts.iter().any(|part| matches!(part, Part::Variable(..) | Part::Value)) {
            self.is_open.set(false);
        }
    }

    /// What the blocks among `outer` export as `name`.
    pub(crate) fn members(&self, outer: &[Part<'p>], name: &str) -> Parts<'p> {
        let mut parts = Parts::new();
        for part in outer {
            if let Part::Block(block) = part {
                self.exported(*block, name, &mut parts);
            }
        }
        parts
    }

    fn name(&self, module: &'p Module, name: &str, at: TextSize) -> Parts<'p> {
        for index in module.scopes_around(at) {
            let parts = self.in_block(Block { module, index }, name);
            if parts.iter().any(|part| !matches!(part, Part::Type))
                || module.scopes[index].imports(name)
            {
                return parts;
            }
        }
        self.global(name)
    }

    /// What a bare name means in `block`, which sees the exports of those that it merges with.
    fn in_block(&self, block: Block<'p>, name: &str) -> Parts<'p> {
        let (scope, mut parts) = (block.scope(), Parts::new());
        self.declared(block, name, &mut parts);
        if !scope.names.contains_key(name) {
            if !block.is_file() {
                parts = self.members(&self.merged_with(block), name);
            }
        } else if block.module.global_blocks().any(|index| index == block.index) {
            parts.extend(self.global(name));
        } else if matches!(scope.exports.get(name), Some(Export::Local(local)) if local == name) {
            parts.extend(self.members(&self.merged_with(block), name));
        }
        parts
    }

    /// The declarations of the namespace or module that `block` is a part of.
    fn merged_with(&self, block: Block<'p>) -> Parts<'p> {
        let (module, scope) = (block.module, block.scope());
        if let (Some(dotted), Some(parent)) = (&scope.namespace, scope.parent) {
            let name = dotted.rsplit('.').next().unwrap_or(dotted);
            return self.in_block(Block { module, index: parent }, name);
        }
        if block.is_file() {
            return self.file_parts(module.id);
        }
        match module.ambient.modules.iter().find(|(_, index)| *index == block.index) {
            Some((name, _)) => self.module_parts(self.namespace.augmented_file(module, name), name),
            None => Parts::new(),
        }
    }

    fn global(&self, name: &str) -> Parts<'p> {
        let (ambient, mut parts) = (self.ambient(), Parts::new());
        for &id in ambient.names.get(name).into_iter().flatten() {
            self.declared(self.block(id), name, &mut parts);
        }
        if let Some(&file) = ambient.global_modules.get(name) {
            parts.extend(self.file_parts(file));
        }
        if parts.is_empty()
            && (HOST_VARIABLES.contains(&name)
                || self.globals.existence(self.namespace, name) == Existence::Value)
        {
            parts.push(Part::Value);
        }
        self.is_open.set(true);
        parts
    }

    fn declared(&self, block: Block<'p>, name: &str, parts: &mut Parts<'p>) {
        let (module, scope) = (block.module, block.scope());
        let Some(declaration) = scope.names.get(name) else { return };
        match declaration {
            Declaration::Import(import) => parts.extend(self.imported(module, import)),
            Declaration::Alias(target) => {
                if self.hop() {
                    // The last offset of a scope lies in no block inside it.
                    let at = scope.range.end().checked_sub(1.into()).unwrap_or_default();
                    parts.extend(self.path(module, &target.path, at));
                }
            }
            Declaration::Enum(it) => parts.push(Part::Enum(module, it)),
            Declaration::Variable(it) => parts.push(Part::Variable(module, it)),
            Declaration::Type => parts.push(Part::Type),
            Declaration::Namespace(_) => {}
            _ => parts.push(Part::Value),
        }
        let blocks = module.inner_blocks(block.index, name);
        parts.extend(blocks.map(|index| Part::Block(Block { module, index })));
    }

    fn exported(&self, block: Block<'p>, name: &str, parts: &mut Parts<'p>) {
        let (module, scope) = (block.module, block.scope());
        match scope.exports.get(name) {
            Some(Export::Local(local) | Export::LocalType(local)) => {
                self.declared(block, local, parts)
            }
            Some(Export::From(import)) => parts.extend(self.imported(module, import)),
            None if let Some(assigned) = &scope.assigned => {
                let mut whole = Parts::new();
                self.declared(block, assigned, &mut whole);
                if name == "default" {
                    parts.extend(whole);
                } else if self.hop() {
                    parts.extend(self.members(&whole, name));
                }
            }
            None if !scope.stars.is_empty() && name != "default" => {
                self.starred(block, name, parts)
            }
            // A declaration file exports even what it does not mark.
            None if module.is_ambient && block.is_file() => self.declared(block, name, parts),
            None => {}
        }
    }

    fn starred(&self, block: Block<'p>, name: &str, parts: &mut Parts<'p>) {
        let module = block.module;
        if !self.hop() {
            return;
        }
        if block.is_file()
            && let Some(&giver) = self.namespace.starred(module).get(name)
        {
            return parts.extend(self.members(&self.file_parts(giver), name));
        }
        // The table of a barrel knows only files, and not `declare module`.
        for &request in &block.scope().stars {
            let target = self.namespace.target(module, request);
            if target.is_none() || !block.is_file() {
                let source = self.module_parts(target, &module.requests[request].specifier);
                parts.extend(self.members(&source, name));
            }
        }
    }

    fn imported(&self, module: &'p Module, import: &Import) -> Parts<'p> {
        if !self.hop() {
            return Parts::new();
        }
        let target = self.namespace.target(module, import.request);
        let source = self.module_parts(target, &module.requests[import.request].specifier);
        match &import.name {
            Some(name) => self.members(&source, name),
            None => source,
        }
    }

    fn module_parts(&self, file: Option<ModuleId>, specifier: &str) -> Parts<'p> {
        // A package's entry may be a script that declares the package's module.
        if let Some(file) = file.filter(|&file| !self.namespace.module(file).is_script) {
            return self.file_parts(file);
        }
        let blocks = self.ambient().module(specifier);
        self.is_open.set(self.is_open.get() || blocks.is_empty());
        blocks.iter().map(|&id| Part::Block(self.block(id))).collect()
    }

    fn file_parts(&self, file: ModuleId) -> Parts<'p> {
        let added = self.ambient().augmentations.get(&file).into_iter().flatten();
        let blocks = added.map(|&id| self.block(id));
        [Block::file(self.namespace.module(file))]
            .into_iter()
            .chain(blocks)
            .map(Part::Block)
            .collect()
    }

    fn ambient(&self) -> &'p Ambient {
        self.globals.ambient(self.namespace, self.circle)
    }

    fn block(&self, (module, index): BlockId) -> Block<'p> {
        Block { module: self.namespace.module(module), index }
    }

    fn hop(&self) -> bool {
        self.hops.replace(self.hops.get() + 1) < MAX_HOPS
    }
}
