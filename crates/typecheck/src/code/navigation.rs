//! What only an editor needs: a token in the code for each tag, attribute and binding.
//!
//! For `<app-card [title]="t" (click)="go()">` it adds, beside the usual checks:
//!
//! ```ts
//! if(1){card;return}
//! if(1){card["title"];return}
//! if(1){(null! as ng$Element<"app-card">).addEventListener("click",$event=>0);return}
//! ```

use std::sync::Arc;

use ngcast_diagnostics::{TextRange, TextSize, offset};
use ngcast_proto_view::{BindingTarget, ElementKind, EventBinding, EventKind, Template};
use ngcast_selector::{Candidate, MatchMode, SelectorMatcher};

use super::{Generator, Role, writer::HOLE};
use crate::{
    applied::Applied,
    site::{Site, key_range},
};

impl<'a> Generator<'a> {
    /// Writes `this.`, and returns where the name after it is.
    pub(super) fn name_members(&mut self) -> TextSize {
        self.put("if(1){(this).");
        let at = offset(self.out.text().len());
        self.put_all([HOLE, ";return}\n"]);
        at
    }

    pub(super) fn name_element(&mut self, site: &Site<'a>) {
        for index in 0..site.directives.len() {
            self.name_directive(site, index);
        }
        let has_type = site.is_element() || site.is_template();
        if has_type && site.component().is_none() {
            for range in tag_ranges(site) {
                self.statement(|g| {
                    g.put("let ");
                    g.marked(range, Role::Element, |g| g.put("_"));
                    if site.is_template() {
                        g.put("!:ng$Template");
                    } else {
                        g.after("!:", |g| g.element_type(site));
                    }
                });
            }
        }
        for binding in site.bindings.iter().filter(|it| site.input_taker(it).is_none()) {
            if !site.is_element() {
                // Nothing checks it, but its names still lead somewhere.
                self.check(binding.expr);
            } else if binding.target == BindingTarget::Property {
                let name = ngcast_schema::mapped_property_name(&binding.name);
                self.statement(|g| {
                    g.between("(null! as ", |g| g.element_type(site), ")[");
                    g.marked(binding.key_range, Role::DomProperty, |g| g.string(name));
                    g.put("]");
                });
            }
        }
        for event in site.events.iter().filter(|it| site.output_taker(it).is_none()) {
            if !site.is_element() {
                self.handler(site, event, "any");
            } else if event.kind == EventKind::Regular {
                self.name_dom_event(site, event);
            }
        }
    }

    fn name_directive(&mut self, site: &Site<'a>, index: usize) {
        let applied = &site.directives[index];
        let class = &applied.facts.class;
        self.declare_instance(site, index);
        for bound in site.bound_inputs(applied) {
            for input in applied.inputs_named(bound.name) {
                let role = Role::Input(Arc::clone(class));
                self.name_field(site, index, &input.field, bound.key_range, role);
            }
        }
        for event in site.events {
            if let Some(field) = applied.output_field(&event.name) {
                let role = Role::Output(Arc::clone(class));
                self.name_field(site, index, field, event.key_range, role);
            }
        }
        for range in matching_tokens(self.template, site, applied) {
            let role = Role::Directive(Arc::clone(class));
            self.statement(|g| g.marked(range, role, |g| g.instance(site, index)));
        }
    }

    /// Brackets get past `private` and `protected`.
    fn name_field(
        &mut self,
        site: &Site<'a>,
        index: usize,
        field: &str,
        at: TextRange,
        role: Role,
    ) {
        self.statement(|g| {
            g.instance(site, index);
            g.between("[", |g| g.marked(at, role, |g| g.string(field)), "]");
        });
    }

    fn name_dom_event(&mut self, site: &Site<'a>, event: &EventBinding) {
        const METHOD: &str = "addEventListener";
        let name = ngcast_js_text::quoted(&event.name);
        self.statement(|g| {
            g.between("(null! as ", |g| g.event_target_type(site, event), ").");
            let arguments = format!("({name},");
            let parameter = offset(g.out.text().len() + METHOD.len() + arguments.len());
            g.marked(event.key_range, Role::DomEvent { event: parameter }, |g| g.put(METHOD));
            g.put_all([&arguments, "$event=>0)"]);
        });
    }
}

/// Where an element's name is: in its start tag, and in its end tag if it has one.
pub fn tag_names(element: &ngcast_dom::Element) -> impl Iterator<Item = TextRange> + use<> {
    let in_end_tag = element.end_tag.and_then(|tag| {
        let name = TextRange::at(tag.start() + TextSize::of("</"), element.name_range.len());
        tag.contains_range(name).then_some(name)
    });
    [element.name_range].into_iter().chain(in_end_tag)
}

/// The template that `*x` implies has no tag of its own.
fn tag_ranges(site: &Site<'_>) -> Vec<TextRange> {
    match site.dom {
        Some(dom) if site.element.kind != ElementKind::ImpliedTemplate => tag_names(dom).collect(),
        _ => Vec::new(),
    }
}

/// The tag and the attributes without which the directive would not match.
fn matching_tokens(template: &Template, site: &Site<'_>, applied: &Applied<'_>) -> Vec<TextRange> {
    let Some(id) = applied.id else { return Vec::new() };
    let attributes = site.element.attributes.iter();
    let bindings = site.bindings.iter().filter(|it| it.target.is_property());
    let offered: Vec<(&str, &str, TextRange)> = attributes
        .map(|it| (it.name.as_str(), it.value.as_str(), key_range(it)))
        .chain(bindings.map(|it| (it.name.as_str(), "", it.key_range)))
        .chain(site.events.iter().map(|it| (it.name.as_str(), "", it.key_range)))
        .collect();
    let mut matcher = SelectorMatcher::new(MatchMode::Angular);
    matcher.add(template.component.selectors(id), 0);
    let matches_without = |tag: &str, left_out: Option<&str>| {
        let mut candidate = Candidate::new(tag);
        for &(name, value, _) in offered.iter().filter(|it| Some(it.0) != left_out) {
            candidate.add_attribute(name, value);
        }
        let mut found = Vec::new();
        matcher.matches(&candidate, &mut found);
        !found.is_empty()
    };
    let is_implied = site.element.kind == ElementKind::ImpliedTemplate;
    let tag = if is_implied { "ng-template" } else { site.tag() };
    let mut tokens = Vec::new();
    if applied.is_component() || !matches_without("", None) {
        tokens.extend(tag_ranges(site));
    }
    for &(name, _, range) in &offered {
        if applied.directive.selector.contains(name) && !matches_without(tag, Some(name)) {
            tokens.push(range);
        }
    }
    tokens
}
