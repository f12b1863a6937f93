//! What the template checks need to know about a class.

use std::sync::Arc;

use ngcast_diagnostics::SmolStr;
use ngcast_metadata::hierarchy::Input;
use ngcast_proto_view::ContentSelector;
use ngcast_snapshot::Snapshot;
use ngcast_ts_program::{
    cache::Table,
    syntax::{Access, ClassId, Member, MemberKind},
};
use ngcast_typecheck::{
    Accepts, ClassSite, DirectiveFacts, HostDirective, InputFacts, TemplateGuard, TypeParameter,
};
use rustc_hash::{FxHashMap, FxHashSet};

const VALUE_ACCESSOR_METHODS: [&str; 3] = ["writeValue", "registerOnChange", "registerOnTouched"];

#[derive(Default)]
pub(super) struct Tables {
    sites: Table<ClassId, Arc<ClassSite>>,
    directives: Table<ClassId, Arc<DirectiveFacts>>,
}

#[derive(Clone, Copy)]
pub(super) struct Facts<'p> {
    pub snapshot: Snapshot<'p>,
    pub tables: &'p Tables,
}

impl<'p> Facts<'p> {
    pub(super) fn site(self, class: ClassId) -> &'p Arc<ClassSite> {
        self.tables.sites.get_or_insert(&class, || {
            let (module, syntax) =
                (self.snapshot.hierarchy.module(class), self.snapshot.hierarchy.syntax(class));
            let text = |range| module.text(range).to_owned();
            let parameters = syntax.type_parameters.iter();
            Arc::new(ClassSite {
                file: module.source.path().into(),
                name: syntax.name.clone(),
                nested_end: (!syntax.is_top_level).then(|| syntax.range.end()),
                type_parameters: parameters
                    .map(|it| TypeParameter {
                        name: it.name.clone(),
                        constraint: it.constraint.map(text),
                        default: it.default.map(text),
                    })
                    .collect(),
            })
        })
    }

    pub(super) fn directive(self, class: ClassId) -> &'p Arc<DirectiveFacts> {
        self.directive_within(class, &[])
    }

    /// `hosts` are the directives that are waiting for this one. A cycle of host directives is cut
    /// there.
    fn directive_within(self, class: ClassId, hosts: &[ClassId]) -> &'p Arc<DirectiveFacts> {
        self.tables.directives.get_or_insert(&class, || {
            let hierarchy = self.snapshot.hierarchy;
            let (syntax, lineage) = (hierarchy.syntax(class), hierarchy.directive_lineage(class));
            let has_public = |name| {
                lineage.iter().any(|&(class, _)| {
                    hierarchy
                        .syntax(class)
                        .method(name)
                        .is_some_and(|it| it.access == Access::Public)
                })
            };
            Arc::new(DirectiveFacts {
                class: Arc::clone(self.site(class)),
                inputs: self.inputs(class),
                template_guards: syntax.members.iter().filter_map(template_guard).collect(),
                has_context_guard: syntax
                    .static_member("ngTemplateContextGuard")
                    .is_some_and(|it| it.kind == MemberKind::Method),
                is_form_field: syntax.name == "FormField"
                    && hierarchy
                        .module(class)
                        .source
                        .path()
                        .ancestors()
                        .any(|it| it.ends_with("@angular/forms")),
                is_value_accessor: VALUE_ACCESSOR_METHODS.into_iter().all(has_public),
                content_selectors: self.content_selectors(class),
                host_directives: self.host_directives(class, &[hosts, &[class]].concat()),
            })
        })
    }

    fn host_directives(self, class: ClassId, hosts: &[ClassId]) -> Vec<HostDirective> {
        let listed = self
            .snapshot
            .hierarchy
            .directive_lineage(class)
            .into_iter()
            .flat_map(|(_, directive)| &directive.host_directives);
        let sound = listed.filter(|it| {
            !hosts.contains(&it.reference.class)
                && self.snapshot.hierarchy.info(it.reference.class).directive().is_some()
        });
        let describe = |it: &ngcast_metadata::hierarchy::HostDirective| HostDirective {
            directive: Arc::clone(self.snapshot.hierarchy.flattened(it.reference.class)),
            facts: Arc::clone(self.directive_within(it.reference.class, hosts)),
            inputs: it.inputs.clone().into_iter().collect(),
            outputs: it.outputs.clone().into_iter().collect(),
        };
        sound.map(describe).collect()
    }

    fn inputs(self, class: ClassId) -> Vec<InputFacts> {
        let hierarchy = self.snapshot.hierarchy;
        let members = || {
            hierarchy.lineage(class).flat_map(|class| {
                hierarchy.syntax(class).members.iter().map(move |member| (class, member))
            })
        };
        let coerced: FxHashSet<_> = members()
            .filter(|(_, it)| it.is_static)
            .filter_map(|(_, it)| it.name.strip_prefix("ngAcceptInputType_"))
            .collect();
        let declared: FxHashMap<_, _> =
            members().map(|(class, member)| ((class, &member.name), member)).collect();
        let describe = |(field, (owner, input)): (&SmolStr, (ClassId, &Input))| {
            let accepts = match (input.transform, declared.get(&(owner, field))) {
                (Some(function), _) => {
                    self.annotated_transform(owner, input).unwrap_or_else(|| Accepts::Transform {
                        class: Arc::clone(self.site(owner)),
                        function: hierarchy.module(owner).text(function.range).into(),
                    })
                }
                _ if !input.is_signal && coerced.contains(field.as_str()) => Accepts::AcceptType,
                (_, None) => Accepts::Anything,
                (_, Some(member)) if member.is_readonly || member.access != Access::Public => {
                    Accepts::RestrictedField
                }
                _ => Accepts::Field,
            };
            InputFacts {
                field: field.clone(),
                required: input.is_required,
                signal: input.is_signal,
                accepts,
            }
        };
        hierarchy.all_inputs(class).into_iter().map(describe).collect()
    }

    /// Angular takes the type of a transform's parameter as it is written: `(value?: string) => 1`
    /// does not accept `undefined`. So a function with only that type stands in, in the file where
    /// it is written.
    fn annotated_transform(self, owner: ClassId, input: &Input) -> Option<Accepts> {
        let place = input.accepted.as_ref()?.place;
        let module = self.snapshot.hierarchy.namespace.module(place.module);
        let annotation = module.text(place.range);
        // `unknown` is the same either way, and the others' names may mean nothing at the file's
        // end.
        if annotation == "unknown" || module.is_script || !module.namespaces.is_empty() {
            return None;
        }
        let class = if place.module == owner.module {
            Arc::clone(self.site(owner))
        } else {
            let name = format!("transform{}", u32::from(place.range.start()));
            Arc::new(ClassSite::new(module.source.path(), &name))
        };
        Some(Accepts::Transform { class, function: format!("(value: {annotation}) => {{}}") })
    }

    fn content_selectors(self, class: ClassId) -> Vec<ContentSelector> {
        if let Some(view) = self.snapshot.views.templates.get(&class) {
            let slots = view.compiled.template.content_slots();
            return slots.into_iter().map(|(_, selector)| selector.clone()).collect();
        }
        // A library's are strings in its `.d.ts`.
        let directive = self.snapshot.hierarchy.info(class).directive();
        let texts = directive.iter().flat_map(|directive| &directive.content_selectors);
        texts.map(|text| ContentSelector::parse(text).unwrap_or_default()).collect()
    }
}

fn template_guard(member: &Member) -> Option<TemplateGuard> {
    let input = member.name.strip_prefix("ngTemplateGuard_").filter(|_| member.is_static)?;
    let is_method = member.kind == MemberKind::Method;
    let is_binding = member
        .annotation
        .as_ref()
        .and_then(|it| it.as_string())
        .is_some_and(|kind| kind == "binding");
    (is_method || is_binding).then(|| TemplateGuard { input: input.into(), is_method })
}
