//! Works out which outputs an update has affected, from the analyses before and after it.

use std::path::PathBuf;

use ngcast_metadata::AngularNames;
use ngcast_snapshot::{Snapshot, views::View};
use ngcast_ts_program::syntax::{
    Class, ClassId, Declaration, Enum, Export, ExpressionKind, Module, ModuleId, Variable,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{ComponentUpdate, Settings, Wirings};

/// The outputs that an update has affected.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Changes {
    /// The sources whose output differs, or is new.
    pub modules: Vec<PathBuf>,
    /// The components of which only the template or the styles differ. Their sources' outputs
    /// differ too, but are not among the `modules`.
    pub components: Vec<ComponentUpdate>,
    /// The sources that have left the program.
    pub removed: Vec<PathBuf>,
    /// Whether the project has read any of the changed paths. If not, its diagnostics are the same
    /// too.
    pub is_relevant: bool,
}

/// A program at one time.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct State<'p> {
    pub snapshot: Snapshot<'p>,
    pub wiring: &'p Wirings,
}

/// A program before and after an update.
pub struct Comparison<'p> {
    /// It shares the namespace with `new`, so only what its passes had found is old.
    old: State<'p>,
    new: State<'p>,
    settings: &'p Settings,
    /// The edited files, as they were.
    edited: &'p FxHashMap<ModuleId, Box<Module>>,
    /// Whether a `const enum` differs. Any file may have its values written in.
    have_constants_changed: bool,
    /// Whether an enum, a constant or a type differs, which other enums and recorded types may be
    /// made of.
    have_definitions_changed: bool,
    /// Whether other names are types than before, which decides what a re-export keeps.
    have_types_changed: bool,
}

impl<'p> Comparison<'p> {
    /// `edited` holds the sources that were read again, as they were before.
    pub fn new(
        old: State<'p>,
        new: State<'p>,
        settings: &'p Settings,
        edited: &'p FxHashMap<ModuleId, Box<Module>>,
    ) -> Self {
        let differ = |names: fn(&Module) -> FxHashSet<&str>| {
            edited
                .values()
                .any(|old| names(old) != names(new.snapshot.hierarchy.namespace.module(old.id)))
        };
        let have_definitions_changed = differ(definitions);
        // `const enum E { a = BASE + 1 }` changes with `BASE`, wherever that is declared.
        let may_change_const_enum = || {
            let hierarchy = new.snapshot.hierarchy;
            let mut modules =
                hierarchy.program.files.iter().map(|&id| hierarchy.namespace.module(id));
            !settings.typescript.isolated_modules
                && modules.any(|it| enums(it).any(|it| it.is_const) && has_computed_enum(it))
        };
        Self {
            old,
            new,
            settings,
            edited,
            have_constants_changed: differ(const_enums)
                || have_definitions_changed && may_change_const_enum(),
            have_definitions_changed,
            have_types_changed: differ(type_names),
        }
    }

    /// The outputs that differ.
    pub fn changes(&self) -> Changes {
        let namespace = self.new.snapshot.hierarchy.namespace;
        let [before, now] = [self.old, self.new].map(|it| it.snapshot.hierarchy.program);
        let mut changes = Changes { is_relevant: true, ..Changes::default() };

        // A file that was deleted and made again has a new id.
        for &id in before.files.iter().filter(|&&id| !now.contains(id)) {
            let path = namespace.path(id);
            if !namespace.known_file(path).is_some_and(|id| now.contains(id)) {
                changes.removed.push(path.into());
            }
        }
        for module in now.files.iter().map(|&id| namespace.module(id)).filter(|it| !it.is_ambient) {
            match self.hot_updates(module) {
                Some(updates) if before.contains(module.id) => changes.components.extend(updates),
                _ => changes.modules.push(module.source.path().into()),
            }
        }
        changes
    }

    /// The hot updates that bring the output of `module` up to date, if any can.
    fn hot_updates(&self, module: &Module) -> Option<Vec<ComponentUpdate>> {
        let before =
            self.edited.get(&module.id).filter(|old| old.source.text() != module.source.text());
        let has_code_changed = before.is_some_and(|old| {
            self.edited.len() > 1 || !code_outside_views(old).eq(code_outside_views(module))
        });
        if has_code_changed || self.is_reached_by_others(module) {
            return None;
        }
        let (old, new) = (self.old.snapshot, self.new.snapshot);
        let mut updates = Vec::new();
        for class in module.class_ids() {
            let infos = (old.hierarchy.classes.built(class), new.hierarchy.classes.built(class));
            let (views, wirings) = (
                (old.views.templates.get(&class), new.views.templates.get(&class)),
                (self.old.wiring.of_class.get(&class), self.new.wiring.of_class.get(&class)),
            );
            let [old_styles, new_styles] =
                [infos.0, infos.1].map(|info| Some(&info?.component()?.inline_styles));
            let has_view_changed =
                old_styles != new_styles || views.0.map(texts) != views.1.map(texts);
            let is_compiled = [infos.0, infos.1].iter().flatten().any(|info| info.is_compiled());
            // Positions move when a template in the same file is edited.
            let is_same_class = before.is_some() || !is_compiled || infos.0 == infos.1;
            let is_same_wiring = match wirings {
                (Some(old), Some(new)) if has_view_changed => {
                    old.component.hot_names == new.component.hot_names
                }
                (old, new) => old == new,
            };
            if !is_same_class
                || !is_same_wiring
                || !has_view_changed && self.has_scope_changed(class, views)
            {
                return None;
            }
            if has_view_changed {
                updates.push(ComponentUpdate::of(new.hierarchy.namespace, self.settings, class)?);
            }
        }
        (before.is_none() || !updates.is_empty()).then_some(updates)
    }

    /// Whether the TypeScript of `module` may give other JavaScript because of what the edited
    /// files declare.
    fn is_reached_by_others(&self, module: &Module) -> bool {
        let records_types =
            || self.settings.typescript.decorator_metadata && has_other_decorators(module);
        self.have_constants_changed
            || self.have_types_changed && has_reexports(module)
            || self.have_definitions_changed && (has_computed_enum(module) || records_types())
    }

    /// Whether a template that kept its text is emitted differently, or has ceased or begun to have
    /// errors.
    fn has_scope_changed(&self, class: ClassId, views: (Option<&View>, Option<&View>)) -> bool {
        let claims = |view: &View| {
            let bindings =
                view.compiled.template.binders.iter().flat_map(|binder| &binder.property_bindings);
            bindings.map(|binding| binding.is_claimed).collect::<Vec<_>>()
        };
        views.0.map(claims) != views.1.map(claims)
            || self.old.snapshot.scopes.is_poisoned(class)
                != self.new.snapshot.scopes.is_poisoned(class)
    }
}

fn texts(view: &View) -> Vec<&str> {
    [view.text()].into_iter().chain(view.style_files.iter().map(|file| file.text())).collect()
}

/// The parts of a file around the values of `template` and `styles`, where those are plain strings.
fn code_outside_views(module: &Module) -> impl Iterator<Item = &str> {
    let decorators = module
        .classes
        .iter()
        .flat_map(|class| &class.decorators)
        .filter(|it| module.core_name(&it.callee) == Some("Component"));
    let fields = decorators
        .filter_map(|decorator| decorator.arguments().first())
        .flat_map(|object| object.unwrapped().properties());
    let values = fields
        .filter(|(name, ..)| matches!(name.as_str(), "template" | "styles"))
        .map(|(.., value)| value);
    let strings = values
        .flat_map(|value| value.as_array().unwrap_or(std::slice::from_ref(value)))
        .filter(|value| value.as_string().is_some());
    let (text, mut start) = (module.source.text(), 0);
    let gaps =
        strings.map(|value| value.range.into()).chain(std::iter::once(text.len()..text.len()));
    gaps.map(move |gap: std::ops::Range<usize>| {
        text.get(std::mem::replace(&mut start, gap.end)..gap.start).unwrap_or_default()
    })
}

fn declarations(module: &Module) -> impl Iterator<Item = &Declaration> {
    module.scopes.iter().flat_map(|scope| scope.names.values())
}

fn enums(module: &Module) -> impl Iterator<Item = &Enum> {
    declarations(module)
        .filter_map(|it| if let Declaration::Enum(it) = it { Some(&**it) } else { None })
}

fn const_enums(module: &Module) -> FxHashSet<&str> {
    enums(module).filter(|it| it.is_const).map(|it| module.text(it.range)).collect()
}

fn definitions(module: &Module) -> FxHashSet<&str> {
    let values = declarations(module).filter_map(|declaration| match declaration {
        Declaration::Variable(it) if let Variable::Value(value, _) = &**it => Some(value.range),
        _ => None,
    });
    let types = module.types.values().flatten().copied();
    values
        .chain(types)
        .chain(enums(module).map(|it| it.range))
        .map(|range| module.text(range))
        .collect()
}

/// Whether an enum's member is more than a literal.
fn has_computed_enum(module: &Module) -> bool {
    let mut values =
        enums(module).flat_map(|it| &it.members).filter_map(|(_, value)| value.as_ref());
    values.any(|value| {
        !matches!(
            value.kind,
            ExpressionKind::Number(_) | ExpressionKind::String(_) | ExpressionKind::Unary(..)
        )
    })
}

/// Whether a class or a member has a decorator that is not Angular's.
fn has_other_decorators(module: &Module) -> bool {
    module
        .classes
        .iter()
        .flat_map(Class::all_decorators)
        .any(|it| module.core_name(&it.callee).is_none())
}

fn type_names(module: &Module) -> FxHashSet<&str> {
    let names = module.top().names.iter();
    names
        .filter(|(_, declaration)| matches!(declaration, Declaration::Type))
        .map(|(name, _)| name.as_str())
        .collect()
}

fn has_reexports(module: &Module) -> bool {
    let top = module.top();
    top.exports.values().any(|export| match export {
        Export::From(_) => true,
        Export::LocalType(_) => false,
        Export::Local(name) => matches!(top.names.get(name), Some(Declaration::Import(_))),
    })
}
