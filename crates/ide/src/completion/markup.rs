//! Completions of tags and attributes.

use ngcast_diagnostics::TextSize;
use ngcast_proto_view::{Directive, DirectiveKind, DomId, ElementKind, NodeId, Template};
use ngcast_schema::Tag;
use ngcast_selector::{Candidate, CssSelector, MatchMode, SelectorMatcher};
use ngcast_snapshot::PlacedTemplate;
use ngcast_ts_program::syntax::ClassId;
use ngcast_typecheck::directives_on;
use rustc_hash::FxHashSet;

use super::{Completion, CompletionKind, Documented, Typing};
use crate::{Import, context::Context, location::text_at};

const ANGULAR_TAGS: [&str; 3] = ["ng-container", "ng-content", "ng-template"];

impl Context<'_> {
    pub(super) fn complete_tag(&self, typing: &Typing<'_>, element: DomId) -> Vec<Completion> {
        let namespace = typing.model.dom.element(element).and_then(|it| it.namespace.prefix());
        let plain = ngcast_schema::element_names(Tag::new(namespace, "")).chain(ANGULAR_TAGS);
        let mut items: Vec<_> =
            plain.map(|it| Completion::new(CompletionKind::Element, it)).collect();
        let mut known: FxHashSet<_> = items.iter().map(|it| it.label.clone()).collect();
        for (class, import) in self.usable_classes(typing.template.class) {
            for selector in self.selectors(class) {
                // The tag of `mat-select[multiple]` would be unknown by itself.
                let is_alone = selector.attributes.is_empty() && selector.classes.is_empty();
                let Some(tag) = &selector.element else { continue };
                if !is_alone || tag == "*" || known.contains(tag.as_str()) {
                    continue;
                }
                if import.is_none() {
                    known.insert(tag.to_string());
                }
                let item = Completion::new(CompletionKind::Component, tag.as_str());
                items.push(self.completion_of(class, import.as_ref(), item));
            }
        }
        items
    }

    pub(super) fn complete_attribute(
        &self,
        typing: &Typing<'_>,
        element: DomId,
        has_value: bool,
    ) -> Vec<Completion> {
        let typed = text_at(typing.model.dom.source(), typing.name);
        let mut list = Attributes { typed, has_value, items: Vec::new() };
        let Some((node, dom)) =
            written_element(typing.model, element).zip(typing.model.dom.element(element))
        else {
            return Vec::new();
        };
        let mut applied = FxHashSet::default();
        if let Some(check) = self.project.template_check(typing.template.class) {
            for (directive, site) in directives_on(typing.model, &check.subject(), node) {
                let Some(class) = self.class_at(&site) else { continue };
                applied.insert(class);
                self.add_bindings(&mut list, class, None, &directive, |_| true);
            }
        }
        let offered = offered_to_selectors(typing, node);
        // An element takes only one attribute with a `*`.
        let mut attributes = typing.model.dom.attributes(element).iter();
        let takes_star =
            !attributes.any(|it| it.name.starts_with('*') && it.name_range != typing.name);
        for (class, import) in self.usable_classes(typing.template.class) {
            let selectors = self.selectors(class);
            if selectors.iter().all(|it| it.attributes.is_empty()) {
                continue;
            }
            let directive = self.snapshot.hierarchy.flattened(class);
            if takes_star
                && directive.kind != DirectiveKind::Component
                && (typed.starts_with('*') || self.is_structural(class))
            {
                for name in selectors.iter().filter_map(structural_name) {
                    let item = list.item(CompletionKind::Directive, "*", name, "");
                    list.items.push(self.completion_of(class, import.as_ref(), item));
                }
            }
            let names = selecting_names(&selectors, &dom.name, &offered);
            let import = import.as_ref();
            if !applied.contains(&class) {
                self.add_bindings(&mut list, class, import, directive, |it| names.contains(&it));
            }
            for &name in names.iter().filter(|&&name| !binds(directive, name)) {
                let item = Completion::new(CompletionKind::Directive, name);
                list.items.push(self.completion_of(class, import, item));
            }
        }
        if typing.model.element(node).is_some_and(|it| it.kind == ElementKind::Plain) {
            list.add_dom_bindings(Tag::new(dom.namespace.prefix(), &dom.name));
        }
        // What is in scope comes first, and makes the same text from elsewhere needless.
        let mut in_scope = FxHashSet::default();
        list.items.sort_by_key(|it| it.import.is_some());
        list.items.retain(|it| match it.import {
            None => in_scope.insert((it.text.clone(), it.label.clone())),
            Some(_) => !in_scope.contains(&(it.text.clone(), it.label.clone())),
        });
        list.items
            .dedup_by(|left, right| (&left.text, &left.origin) == (&right.text, &right.origin));
        list.items
    }

    /// In the value of `#form="ngForm"`, the names under which the element's directives are
    /// exported. None anywhere else.
    pub(super) fn complete_export(
        &self,
        template: &PlacedTemplate<'_>,
        at: TextSize,
    ) -> Option<Vec<Completion>> {
        let (model, dom) = (template.model, &template.model.dom);
        let element = dom.ids().find(|&id| {
            let mut references = dom.attributes(id).iter().filter(|it| it.name.starts_with('#'));
            references.any(|it| it.has_value && it.value.as_mapped().range().contains_inclusive(at))
        })?;
        let check = self.project.template_check(template.class)?;
        let mut items = Vec::new();
        for (directive, site) in
            directives_on(model, &check.subject(), written_element(model, element)?)
        {
            let Some(class) = self.class_at(&site) else { continue };
            for name in &directive.export_as {
                let item = Completion::new(CompletionKind::Directive, name.as_str());
                items.push(self.completion_of(class, None, item));
            }
        }
        Some(items)
    }

    /// Adds each form in which the chosen inputs and outputs of a directive can be written.
    fn add_bindings(
        &self,
        list: &mut Attributes<'_>,
        class: ClassId,
        import: Option<&Import>,
        directive: &Directive,
        is_chosen: impl Fn(&str) -> bool,
    ) {
        let is_plain = list.typed_bracket().is_empty();
        let mut add = |kind, field: &str, open, name: &str, close| {
            let item = self.completion_of(class, import, list.item(kind, open, name, close));
            list.items
                .push(Completion { documented: Documented::Field(class, field.into()), ..item });
        };
        for (field, input) in directive.inputs.iter().filter(|(_, it)| is_chosen(&it.binding)) {
            let name = input.binding.as_str();
            add(CompletionKind::Input, field, "[", name, "]");
            if directive.outputs.values().any(|it| it.strip_suffix("Change") == Some(name)) {
                add(CompletionKind::Input, field, "[(", name, ")]");
            }
            if is_plain {
                add(CompletionKind::Input, field, "", name, "");
            }
        }
        for (field, event) in directive.outputs.iter().filter(|(_, it)| is_chosen(it)) {
            add(CompletionKind::Output, field, "(", event, ")");
        }
    }

    /// Empty for a pipe.
    fn selectors(&self, class: ClassId) -> Vec<CssSelector> {
        let directive = self.snapshot.hierarchy.info(class).directive();
        let written = directive.and_then(|it| it.selector.as_ref());
        written.and_then(|it| CssSelector::parse_list(it).ok()).unwrap_or_default()
    }

    /// Whether a directive asks for the template that it stands on, or for a place to show one.
    fn is_structural(&self, class: ClassId) -> bool {
        let hierarchy = self.snapshot.hierarchy;
        hierarchy.lineage(class).any(|class| {
            let (syntax, module) = (hierarchy.syntax(class), hierarchy.module(class));
            let parameters =
                syntax.constructor.iter().flatten().filter_map(|it| it.annotation.as_ref());
            let calls =
                syntax.members.iter().filter_map(|it| it.value.as_ref()?.unwrapped().as_call());
            let mut asked = parameters.chain(calls.filter_map(|(_, arguments)| arguments.first()));
            syntax.static_member("ngTemplateContextGuard").is_some()
                || asked.any(|it| {
                    let written = module.text(it.range);
                    written.contains("TemplateRef") || written.contains("ViewContainerRef")
                })
        })
    }
}

/// The completions for an attribute's name.
struct Attributes<'a> {
    /// The name so far, with its brackets.
    typed: &'a str,
    has_value: bool,
    items: Vec<Completion>,
}

impl Attributes<'_> {
    /// Brackets that are typed already are left out of the label.
    fn item(&self, kind: CompletionKind, open: &str, name: &str, close: &str) -> Completion {
        let mut item = Completion::new(kind, [open, name, close].concat());
        if open == self.typed_bracket() && kind != CompletionKind::DomEvent {
            item.label = name.into();
        }
        if !self.has_value {
            item.snippet = Some("=\"$1\"");
        }
        item
    }

    fn typed_bracket(&self) -> &'static str {
        ["[(", "[", "("].into_iter().find(|it| self.typed.starts_with(it)).unwrap_or_default()
    }

    fn add_dom_bindings(&mut self, tag: Tag<'_>) {
        let aliases = ngcast_schema::property_aliases();
        let aliases = aliases.filter(|(_, it)| ngcast_schema::has_property(tag, it)).map(|it| it.0);
        for name in ngcast_schema::property_names(tag).chain(aliases) {
            self.items.push(self.item(CompletionKind::DomProperty, "[", name, "]"));
        }
        for name in ngcast_schema::event_names() {
            self.items.push(self.item(CompletionKind::DomEvent, "(", name, ")"));
        }
    }
}

/// The node of the element itself, and not of the template that a `*` on it implies.
fn written_element(model: &Template, element: DomId) -> Option<NodeId> {
    (0..model.nodes.len()).map(NodeId::from_index).find(|&node| {
        model[node].dom == Some(element)
            && model.element(node).is_some_and(|it| it.kind != ElementKind::ImpliedTemplate)
    })
}

/// The names and values that an element shows to selectors.
fn offered_to_selectors<'a>(typing: &Typing<'a>, node: NodeId) -> Vec<(&'a str, &'a str)> {
    let model = typing.model;
    let attributes = model.element(node).into_iter().flat_map(|it| &it.attributes);
    let mut offered: Vec<_> = attributes.map(|it| (it.name.as_str(), it.value.as_str())).collect();
    if let Some(binder) = model.binder_of(node) {
        let properties = binder.property_bindings.iter().filter(|it| it.target.is_property());
        offered.extend(properties.map(|it| (it.name.as_str(), "")));
        offered.extend(binder.event_bindings.iter().map(|it| (it.name.as_str(), "")));
    }
    offered
}

/// The attributes of which one more would make an element match.
fn selecting_names<'s>(
    selectors: &'s [CssSelector],
    tag: &str,
    offered: &[(&str, &str)],
) -> Vec<&'s str> {
    let mut names = Vec::new();
    for selector in selectors.iter().filter(|it| it.element.as_ref().is_none_or(|it| it == tag)) {
        let mut matcher = SelectorMatcher::new(MatchMode::Angular);
        matcher.add(std::slice::from_ref(selector), 0);
        for attribute in &selector.attributes {
            let mut candidate = Candidate::new(tag);
            for (name, value) in offered {
                candidate.add_attribute(name, value);
            }
            candidate.add_attribute(&attribute.name, &attribute.value);
            let mut found = Vec::new();
            matcher.matches(&candidate, &mut found);
            if !found.is_empty() && !names.contains(&attribute.name.as_str()) {
                names.push(attribute.name.as_str());
            }
        }
    }
    names
}

/// `ngFor` for `[ngFor][ngForOf]`: the attribute with which all the others begin.
fn structural_name(selector: &CssSelector) -> Option<&str> {
    let names = selector.attributes.iter().map(|it| it.name.as_str());
    let shortest = names.clone().min_by_key(|name| name.len())?;
    let fits_a_template = selector.element.as_ref().is_none_or(|it| it == "ng-template");
    if fits_a_template && names.clone().all(|name| name.starts_with(shortest)) {
        Some(shortest)
    } else {
        None
    }
}

fn binds(directive: &Directive, name: &str) -> bool {
    directive.inputs.values().any(|it| it.binding == name)
        || directive.outputs.values().any(|it| it == name)
}
