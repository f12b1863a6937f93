//! Which entry point of a library each source belongs to, and the rules between entry points.
//!
//! A library is analysed as one program, but each entry point is bundled alone. So it must reach
//! another only by its name, as in `@shop/ui/button`, and never in a circle.

use std::{collections::BTreeMap, path::Path};

use ngcast_diagnostics::{Code, Diagnostic, SmolStr};
use ngcast_files::paths;
use ngcast_ts_program::{
    Fault,
    namespace::Namespace,
    syntax::{Declaration, Export, Import, Module, ModuleId, Request, RequestKind},
};
use ngcast_tsconfig::EntryPoint;
use rustc_hash::{FxHashMap, FxHashSet};

/// The entry points of the library, then those of other libraries that it imports as sources.
#[derive(Default)]
pub(crate) struct EntryPoints {
    entries: Vec<Entry>,
    /// For each source, the first entry point that has it.
    owners: FxHashMap<ModuleId, usize>,
}

#[derive(Default)]
pub(crate) struct Entry {
    pub specifier: SmolStr,
    pub file: Option<ModuleId>,
    /// Its file, and all that this reaches by relative imports.
    pub sources: FxHashSet<ModuleId>,
    /// What those import by name: packages, and other entry points.
    pub packages: BTreeMap<SmolStr, ModuleId>,
    /// Whether another entry point imports its `default`.
    pub is_default_imported: bool,
}

/// An import of one entry point by another.
struct Edge<'p> {
    to: usize,
    module: ModuleId,
    request: &'p Request,
}

impl EntryPoints {
    pub(super) fn find(namespace: &Namespace, own: &[EntryPoint], faults: &mut Vec<Fault>) -> Self {
        let mut finder = Finder {
            namespace,
            own,
            found: Self::default(),
            by_specifier: FxHashMap::default(),
            by_folder: FxHashMap::default(),
            edges: own.iter().map(|_| Vec::new()).collect(),
            faults,
        };
        for (index, entry) in own.iter().enumerate() {
            finder.add(&entry.specifier, namespace.file(&entry.file));
            finder.by_folder.entry(paths::folder(&entry.file)).or_default().push(index);
        }
        // An entry point takes its files before one whose folder lies around its own.
        let mut order: Vec<_> = (0..own.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(own[index].file.components().count()));
        for index in order {
            finder.gather(index);
        }
        let mut foreign = own.len();
        while foreign < finder.found.entries.len() {
            finder.gather(foreign);
            foreign += 1;
        }
        finder.refuse_cycles();
        finder.found
    }

    pub(crate) fn get(&self, index: usize) -> Option<&Entry> {
        self.entries.get(index)
    }

    /// The entry point through which `from` must reach `file`, unless both are bundled together.
    pub(crate) fn other_owner(&self, from: ModuleId, file: ModuleId) -> Option<&Entry> {
        if self.are_together(from, file) || !self.owners.contains_key(&from) {
            return None;
        }
        self.owner(file)
    }

    pub(crate) fn owner(&self, file: ModuleId) -> Option<&Entry> {
        Some(&self.entries[*self.owners.get(&file)?])
    }

    pub(crate) fn are_together(&self, from: ModuleId, file: ModuleId) -> bool {
        self.owners.get(&from).is_some_and(|&own| self.entries[own].sources.contains(&file))
    }
}

struct Finder<'p, 'f> {
    namespace: &'p Namespace,
    own: &'p [EntryPoint],
    found: EntryPoints,
    by_specifier: FxHashMap<SmolStr, usize>,
    /// The library's entry points, by the folder of their files.
    by_folder: FxHashMap<&'p Path, Vec<usize>>,
    /// Those that leave each of the library's entry points.
    edges: Vec<Vec<Edge<'p>>>,
    faults: &'f mut Vec<Fault>,
}

impl<'p> Finder<'p, '_> {
    fn add(&mut self, specifier: &str, file: Option<ModuleId>) {
        let index = self.found.entries.len();
        self.by_specifier.insert(specifier.into(), index);
        self.found.owners.extend(file.map(|file| (file, index)));
        let sources = file.into_iter().collect();
        self.found.entries.push(Entry {
            specifier: specifier.into(),
            file,
            sources,
            ..Entry::default()
        });
    }

    fn gather(&mut self, entry: usize) {
        let mut pending = Vec::from_iter(self.found.entries[entry].file);
        while let Some(id) = pending.pop() {
            let module = self.namespace.module(id);
            for (index, request) in module.requests.iter().enumerate() {
                if request.kind == RequestKind::Reference {
                    continue;
                }
                let target = self.namespace.target(module, index);
                let own_target = target.filter(|&file| !self.namespace.is_installed(file));
                if !paths::is_relative(&request.specifier) {
                    let package = target.map(|file| (request.specifier.clone(), file));
                    self.found.entries[entry].packages.extend(package);
                    if let Some(&other) = self.by_specifier.get(&request.specifier) {
                        self.found.entries[other].is_default_imported |=
                            imports_default(module, index);
                    }
                    self.follow_name(entry, module, request, own_target);
                } else if let Some(file) = own_target {
                    if let Some(other) = self.rival(entry, file) {
                        self.refuse_reach(module, request, other);
                    } else if self.found.entries[entry].sources.insert(file) {
                        self.found.owners.entry(file).or_insert(entry);
                        pending.push(file);
                    }
                }
            }
        }
    }

    /// The entry points of the nearest folder around `file` that has any.
    fn home(&self, file: ModuleId) -> &[usize] {
        let mut folders = self.namespace.path(file).ancestors();
        folders.find_map(|folder| self.by_folder.get(folder)).map_or(&[], Vec::as_slice)
    }

    /// The other entry point whose file this is, so that `entry` may not bundle it.
    fn rival(&self, entry: usize, file: ModuleId) -> Option<usize> {
        let own = self.own.get(entry)?;
        let owner = self.found.owners.get(&file).copied().filter(|&owner| owner != entry);
        if owner.is_some_and(|owner| self.found.entries[owner].file == Some(file)) {
            return owner;
        }
        // Types can be bundled twice with no harm.
        let home = self.home(file);
        if home.is_empty() || home.contains(&entry) || self.namespace.module(file).is_ambient {
            return None;
        }
        // `ui/index.ts` may have `ui/button/theme.ts`, as long as `ui/button` does not.
        let is_below = self.namespace.path(file).starts_with(paths::folder(&own.file));
        if is_below { owner } else { Some(home[0]) }
    }

    fn follow_name(
        &mut self,
        entry: usize,
        module: &Module,
        request: &'p Request,
        target: Option<ModuleId>,
    ) {
        let (specifier, is_own) = (&request.specifier, entry < self.own.len());
        if let Some(&to) = self.by_specifier.get(specifier) {
            if is_own && to < self.own.len() {
                self.edges[entry].push(Edge { to, module: module.id, request });
            }
            return;
        }
        let package = &self.own[0].specifier;
        let is_subpath = specifier.strip_prefix(package).is_some_and(|it| it.starts_with('/'));
        let source = target.filter(|&file| !self.namespace.module(file).is_ambient);
        let home = source.and_then(|file| self.home(file).first().copied());
        if is_own && (is_subpath || home.is_some()) {
            let message = format!("`{specifier}` is not an entry point of {package}");
            let hint = match home {
                Some(other) if other != entry => {
                    format!("import from `{}`", self.own[other].specifier)
                }
                Some(_) => "import it by a relative path; users do not have your `paths`".into(),
                None => "import from one of the entry points".into(),
            };
            let fault = Diagnostic::error(Code::UNKNOWN_ENTRY_POINT, request.range, message);
            self.faults.push(self.namespace.fault(module.id, fault.with_hint(hint)));
        } else if source.is_some_and(|file| !self.found.owners.contains_key(&file)) {
            self.add(specifier, source);
        }
    }

    fn refuse_reach(&mut self, module: &Module, request: &Request, other: usize) {
        let other = &self.found.entries[other].specifier;
        let message = format!("`{}` is a file of the entry point {other}", request.specifier);
        let fault = Diagnostic::error(Code::FOREIGN_FILE, request.range, message)
            .with_hint(format!("export what you need from there, and import from `{other}`"));
        self.faults.push(self.namespace.fault(module.id, fault));
    }

    /// Reports each import that leads back to an entry point on the way to it.
    fn refuse_cycles(&mut self) {
        let mut is_seen = vec![false; self.own.len()];
        for start in 0..self.own.len() {
            if std::mem::replace(&mut is_seen[start], true) {
                continue;
            }
            let mut way = vec![(start, self.edges[start].iter())];
            while let Some((_, edges)) = way.last_mut() {
                let Some(edge) = edges.next() else {
                    way.pop();
                    continue;
                };
                if !std::mem::replace(&mut is_seen[edge.to], true) {
                    way.push((edge.to, self.edges[edge.to].iter()));
                } else if let Some(first) = way.iter().position(|&(entry, _)| entry == edge.to) {
                    let cycle = way[first..].iter().map(|&(entry, _)| entry).chain([edge.to]);
                    let names: Vec<_> = cycle.map(|entry| &*self.own[entry].specifier).collect();
                    self.faults.push(self.namespace.fault(edge.module, cycle_fault(edge, &names)));
                }
            }
        }
    }
}

/// Whether the request may reach a `default`: by that name, or as a whole module.
fn imports_default(module: &Module, request: usize) -> bool {
    let top = module.top();
    let imported = top.names.values().filter_map(|declaration| match declaration {
        Declaration::Import(import) => Some(import),
        _ => None,
    });
    let passed_on = top.exports.values().filter_map(|export| match export {
        Export::From(import) => Some(import),
        _ => None,
    });
    let is_default = |it: &Import| it.name.as_ref().is_none_or(|name| name == "default");
    module.requests[request].kind == RequestKind::Dynamic
        || imported.chain(passed_on).any(|it| it.request == request && is_default(it))
}

fn cycle_fault(edge: &Edge, names: &[&str]) -> Diagnostic {
    let (message, hint) = match names {
        [name, _] => (format!("{name} imports itself"), "import the file by a relative path"),
        _ => (
            format!("these entry points import each other: {}", names.join(" -> ")),
            "move what they share to an entry point of its own",
        ),
    };
    Diagnostic::error(Code::ENTRY_POINT_CYCLE, edge.request.range, message).with_hint(hint)
}
