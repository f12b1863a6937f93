//! Decides which classes each definition names, and how its file reaches them without a cycle of
//! imports.

mod component;
mod entry_points;
mod imports;
mod module;
mod public_api;
mod types;

use imports::ImportGraph;
use ngcast_diagnostics::{Diagnostic, SmolStr, TextSize};
use ngcast_files::paths;
use ngcast_metadata::{codes, hierarchy::Hierarchy};
use ngcast_snapshot::Snapshot;
use ngcast_ts_program::{
    Fault,
    evaluate::ClassReference,
    namespace::{Namespace, Symbol},
    syntax::{ClassId, ModuleId},
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::Settings;

pub(crate) use component::{ComponentWiring, Deferred, Described};
pub(crate) use entry_points::EntryPoints;
pub(crate) use module::{InjectorImport, ModuleWiring};
pub(crate) use types::{Importer, TypePart, TypeWiring};

/// What the definitions of a class say about other classes.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Wiring {
    /// In the order of `hostDirectives`.
    pub host_directives: Vec<Name>,
    pub component: ComponentWiring,
    pub module: ModuleWiring,
    pub types: TypeWiring,
}

/// How generated code names a class.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Name {
    /// With words that its file already has. `is_later` if they stand after the class that is being
    /// defined.
    Local {
        text: SmolStr,
        is_later: bool,
    },
    Imported {
        specifier: SmolStr,
        export: SmolStr,
        file: ModuleId,
    },
}

impl Name {
    fn is_later(&self) -> bool {
        matches!(self, Self::Local { is_later: true, .. })
    }

    fn local_text(&self) -> Option<&SmolStr> {
        if let Self::Local { text, .. } = self { Some(text) } else { None }
    }

    fn imported_file(&self) -> Option<ModuleId> {
        if let Self::Imported { file, .. } = self { Some(*file) } else { None }
    }
}

/// The last pass: what the definitions of every class say about other classes.
pub struct Wirings {
    pub(crate) of_class: FxHashMap<ClassId, Wiring>,
    pub(crate) entry_points: EntryPoints,
    /// The classes that are needed and cannot be imported, and what breaks the rules of a library.
    pub faults: Vec<Fault>,
}

impl Wirings {
    /// Works it out, partly in parallel.
    pub fn wire(snapshot: Snapshot, settings: &Settings) -> Self {
        let hierarchy = snapshot.hierarchy;
        let (namespace, mut faults) = (hierarchy.namespace, Vec::new());
        let entry_points = EntryPoints::find(namespace, &settings.entry_points, &mut faults);
        let public_files = settings.entry_points.iter().map(|entry| &entry.file);
        for file in public_files.chain(&settings.flat_index).filter_map(|it| namespace.file(it)) {
            public_api::private_exports(hierarchy, &entry_points, file, &mut faults);
        }
        let namer_for = |class| Namer {
            hierarchy,
            settings,
            entries: &entry_points,
            class,
            faults: Vec::new(),
        };
        let wire_class = |&class: &ClassId| {
            let mut namer = namer_for(class);
            let directive = hierarchy.info(class).directive()?;
            let host_directives =
                directive.host_directives.iter().map(|it| namer.name(&it.reference)).collect();
            let view = snapshot.views.templates.get(&class);
            let component =
                view.map(|view| namer.component(directive, &view.scope, &view.compiled.template));
            let (component, types) = (component.unwrap_or_default(), namer.types());
            let wiring = Wiring { host_directives, component, types, ..Wiring::default() };
            Some((class, wiring, namer.faults))
        };
        let directives: Vec<_> =
            hierarchy.classes.decorated.par_iter().filter_map(wire_class).collect();

        // Each import that is added may close a cycle for a later component, so this part goes in
        // order.
        let mut graph = ImportGraph::new(hierarchy.namespace, &hierarchy.program.files);
        let mut all = FxHashMap::default();
        all.reserve(directives.len());
        for (class, mut wiring, found) in directives {
            let imported: Vec<_> =
                wiring.component.dependencies.iter().filter_map(Name::imported_file).collect();
            let has_module = hierarchy.info(class).is_standalone() == Some(false);
            wiring.component.is_remote = has_module && graph.would_cycle(class.module, &imported);
            if !wiring.component.is_remote {
                graph.add(class.module, &imported);
            } else if settings.partial {
                faults.push(import_cycle(hierarchy, &graph, class, &wiring.component));
            }
            all.insert(class, wiring);
            faults.extend(found);
        }
        for (class, module) in hierarchy
            .classes
            .decorated
            .iter()
            .filter_map(|&class| Some((class, hierarchy.info(class).module()?)))
        {
            let mut namer = namer_for(class);
            let module = namer.module(module, &all);
            all.insert(class, Wiring { module, types: namer.types(), ..Wiring::default() });
            faults.extend(namer.faults);
        }
        Self { of_class: all, entry_points, faults }
    }

    /// Whether the entry point with this index has an `export default` that the library itself can
    /// do without: no other entry point imports it, and it is not the only name of a class.
    pub fn has_spare_default(&self, namespace: &Namespace, index: usize) -> bool {
        let Some(entry) = self.entry_points.get(index) else { return false };
        let Some(module) = entry.file.map(|file| namespace.module(file)) else { return false };
        let class = namespace.member(Symbol::Module(module), "default").and_then(Symbol::class);
        let name = class.and_then(|class| namespace.exported_name(module.id, class));
        module.top().exports.contains_key("default")
            && !entry.is_default_imported
            && name.is_none_or(|name| name != "default")
    }

    /// The sources that are bundled into the entry point with this index, in no order.
    pub fn entry_point_sources(&self, index: usize) -> impl Iterator<Item = ModuleId> {
        self.entry_points.get(index).into_iter().flat_map(|entry| &entry.sources).copied()
    }
}

/// In an application the NgModule would set the dependencies, but a declaration must name its own.
fn import_cycle(
    hierarchy: Hierarchy,
    graph: &ImportGraph,
    class: ClassId,
    wiring: &ComponentWiring,
) -> Fault {
    let mut names = Vec::new();
    for name in &wiring.dependencies {
        if let Name::Imported { export, file, .. } = name
            && graph.would_cycle(class.module, &[*file])
        {
            names.push(format!("`{export}`"));
        }
    }
    let syntax = hierarchy.syntax(class);
    let message = format!(
        "the template of `{}` uses {}, whose import would close a cycle, which a library cannot have",
        syntax.name,
        names.join(", ")
    );
    let fault = Diagnostic::error(codes::IMPORT_CYCLE, syntax.range, message)
        .with_hint("import this class there with `import type`, or put both in one file");
    hierarchy.namespace.fault(class.module, fault)
}

/// Names classes for the definitions of one class.
struct Namer<'p> {
    hierarchy: Hierarchy<'p>,
    settings: &'p Settings,
    entries: &'p EntryPoints,
    class: ClassId,
    faults: Vec<Fault>,
}

impl Namer<'_> {
    fn name(&mut self, reference: &ClassReference) -> Name {
        self.local(reference).unwrap_or_else(|| self.imported(reference))
    }

    /// Whether this class sees the other as users do: through a `.d.ts`, or as part of another
    /// entry point.
    fn is_published(&self, class: ClassId) -> bool {
        self.hierarchy.module(class).is_ambient
            || self.entries.other_owner(self.class.module, class.module).is_some()
    }

    fn imported(&mut self, reference: &ClassReference) -> Name {
        self.through_own_package(reference)
            .or_else(|| self.through_owner(reference))
            .or_else(|| self.by_path(reference.class))
            .unwrap_or_else(|| {
                let text = self.hierarchy.syntax(reference.class).name.clone();
                let message = format!(
                    "the definition of this class needs `{text}`, which cannot be imported"
                );
                let diagnostic = Diagnostic::error(
                    codes::CANNOT_IMPORT,
                    self.hierarchy.syntax(self.class).name_range,
                    message,
                );
                let hint = format!("export it from {}", self.specifier(reference.class));
                self.faults.push(
                    self.hierarchy.namespace.fault(self.class.module, diagnostic.with_hint(hint)),
                );
                Name::Local { text, is_later: false }
            })
    }

    fn local(&self, reference: &ClassReference) -> Option<Name> {
        let module = self.hierarchy.module(self.class);
        let range = if reference.class.module == module.id {
            self.hierarchy.syntax(reference.class).name_range
        } else {
            let allows_dots = self.settings.capabilities.reuses_namespace_members();
            let mut mentions = reference.mentions_in(module.id);
            mentions.find(|&range| allows_dots || !module.text(range).contains('.'))?
        };
        Some(Name::Local {
            text: module.text(range).into(),
            is_later: range.start() > self.position(),
        })
    }

    fn position(&self) -> TextSize {
        self.hierarchy.syntax(self.class).name_range.start()
    }

    /// A package's NgModule is read once, by the first way that leads to it, which may be that of
    /// another entry point. This one should not come to depend on a package for that.
    fn through_own_package(&self, reference: &ClassReference) -> Option<Name> {
        let (namespace, class) = (self.hierarchy.namespace, reference.class);
        let entry = self.entries.owner(self.class.module)?;
        let owner = &reference.route.owner.as_ref()?.specifier;
        let in_file = self.hierarchy.module(self.class).requests.iter().map(|it| &it.specifier);
        if !self.hierarchy.module(class).is_ambient || in_file.clone().any(|it| it == owner) {
            return None;
        }
        let export = &self.hierarchy.syntax(class).name;
        let through = |specifier: &SmolStr| {
            let file = *entry.packages.get(specifier)?;
            let found = namespace.member(Symbol::Module(namespace.module(file)), export)?;
            let name =
                Name::Imported { specifier: specifier.clone(), export: export.clone(), file };
            (found.class() == Some(class)).then_some(name)
        };
        let name = in_file.clone().find_map(through);
        if name.is_some() || entry.packages.contains_key(owner) {
            return name;
        }
        entry.packages.keys().find_map(through)
    }

    fn through_owner(&self, reference: &ClassReference) -> Option<Name> {
        let (namespace, owner) = (self.hierarchy.namespace, reference.route.owner.as_ref()?);
        let file = namespace.resolve(namespace.path(owner.from), &owner.specifier)?;
        Some(Name::Imported {
            specifier: owner.specifier.clone(),
            export: namespace.exported_name(file, reference.class)?,
            file,
        })
    }

    /// A package's inner files have no JavaScript of the same name, so they are never imported by
    /// path.
    fn by_path(&self, class: ClassId) -> Option<Name> {
        let namespace = self.hierarchy.namespace;
        if namespace.is_installed(class.module) {
            return None;
        }
        let file = match self.entries.other_owner(self.class.module, class.module) {
            Some(entry) => entry.file?,
            None => class.module,
        };
        let export = namespace.exported_name(file, class)?;
        Some(Name::Imported { specifier: self.specifier(class).into(), export, file })
    }

    fn specifier(&self, class: ClassId) -> String {
        if let Some(entry) = self.entries.other_owner(self.class.module, class.module) {
            return entry.specifier.to_string();
        }
        let namespace = self.hierarchy.namespace;
        paths::import_specifier(namespace.path(self.class.module), namespace.path(class.module))
    }
}
