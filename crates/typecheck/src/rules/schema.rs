//! Elements, properties and events that neither the DOM nor a directive knows.

use ngcast_diagnostics::TextRange;
use ngcast_proto_view::{ElementKind, EventKind, PropertyBinding, Template};
use ngcast_schema::{BindingBan, Tag, binding_ban, mapped_property_name};
use ngcast_selector::CssSelector;

use super::{Rules, near_hint};
use crate::{
    Host, Missing,
    site::{Site, host_tags},
};

impl<'a> Rules<'a> {
    pub(super) fn schema(&mut self, site: &Site<'a>) {
        let Some(dom) = site.dom else { return };
        let tag = Tag::new(dom.namespace.prefix(), &dom.name);
        if site.element.kind == ElementKind::Plain && self.must_be_known(site) {
            self.element_name(site, tag);
        }
        let template = self.input.template;
        let is_in_selector = |name: &str| {
            let mut attributes = matched_selectors(template, site).flat_map(|it| &it.attributes);
            attributes.any(|attribute| attribute.name == name)
        };
        for binding in site.unclaimed_bindings(self.input.options) {
            if !(site.is_template() && is_in_selector(&binding.name)) {
                self.property(site, binding, (tag, &dom.name), binding.range);
            }
        }
        if self.input.options.unclaimed_events && site.is_element() && !site.directives.is_empty() {
            self.event_names(site);
        }
    }

    pub(super) fn host_properties(&mut self, host: &Host<'a>) {
        let Some(site) =
            host.template.root().children.first().and_then(|&node| self.input.site(node))
        else {
            return;
        };
        let tags = host_tags(host);
        for binding in site.bindings {
            for tag in &tags {
                if !self.property(&site, binding, (Tag::html(tag), tag), binding.key_range) {
                    break;
                }
            }
        }
    }

    /// Any directive excuses an unknown tag, unless `strictUnknownElements` asks for one that names
    /// it.
    fn must_be_known(&self, site: &Site<'a>) -> bool {
        if !self.input.options.unknown_elements {
            return site.directives.is_empty();
        }
        let names_tag = |selector: &CssSelector| {
            selector.element.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(site.tag()))
        };
        // A host directive is in no scope, so nothing has read its selector yet.
        let hosted = site.directives.iter().filter(|applied| applied.id.is_none());
        let mut hosted = hosted.flat_map(|it| CssSelector::parse_list(&it.directive.selector));
        site.component().is_none()
            && !matched_selectors(self.input.template, site).any(names_tag)
            && !hosted.any(|selectors| selectors.iter().any(names_tag))
    }

    fn is_allowed_by_schemas(&self, tag: &str) -> bool {
        let schemas = self.input.subject.schemas;
        let is_custom =
            tag.contains('-') && !matches!(tag, "ng-container" | "ng-content" | "ng-template");
        schemas.no_errors || (schemas.custom_elements && is_custom)
    }

    fn element_name(&mut self, site: &Site<'a>, tag: Tag<'_>) {
        let name = site.tag();
        if ngcast_schema::has_element(tag) || self.is_allowed_by_schemas(name) {
            return;
        }
        let hint = self.search(|| {
            let component = &self.input.template.component;
            let in_scope = component.directives().flat_map(|(id, _)| component.selectors(id));
            let tags = in_scope.filter_map(|selector| selector.element.as_deref());
            let known = tags.chain(ngcast_schema::element_names(tag).map(|it| it as &str));
            self.import_hint(Missing::Element(name)).or_else(|| near_hint(name, known)).or_else(
                || {
                    let (imports, schemas) = (self.list("imports"), self.list("schemas"));
                    let schema = if name.contains('-') {
                        "CUSTOM_ELEMENTS_SCHEMA"
                    } else {
                        "NO_ERRORS_SCHEMA"
                    };
                    Some(format!("add its component to {imports}, or `{schema}` to {schemas}"))
                },
            )
        });
        self.error(8001, site.start_tag(), format!("`<{name}>` is not a known element"), hint);
    }

    /// Returns whether the binding is in order.
    fn property(
        &mut self,
        site: &Site<'a>,
        binding: &PropertyBinding,
        element: (Tag<'_>, &str),
        range: TextRange,
    ) -> bool {
        let ((tag, tag_name), name) = (element, binding.name.as_str());
        if !binding.target.is_property() || matches!(name, "class" | "style") {
            return true;
        }
        if let Some(BindingBan::EventHandler { event }) = binding_ban(name) {
            let hint = format!(
                "write `({event})` to listen; if `{name}` is an input, import its directive"
            );
            self.error(
                8002,
                range,
                format!("`{name}` may not be bound, since its value would run as code"),
                hint,
            );
            return false;
        }
        if ngcast_schema::has_property(tag, mapped_property_name(name))
            || self.is_allowed_by_schemas(tag_name)
        {
            return true;
        }
        let hint = self.search(|| {
            let inputs =
                site.directives.iter().flat_map(|applied| applied.directive.inputs.values());
            let properties = ngcast_schema::property_names(tag).map(|it| it as &str);
            self.import_hint(Missing::Attribute(name))
                .or_else(|| {
                    near_hint(name, inputs.map(|input| input.binding.as_str()).chain(properties))
                })
                .or_else(|| {
                    site.directives
                        .is_empty()
                        .then(|| self.import_hint(Missing::Element(tag_name)))
                        .flatten()
                })
                .or_else(|| {
                    Some(format!(
                        "import the directive that has this input, or write `[attr.{name}]`"
                    ))
                })
        });
        self.error(
            8002,
            range,
            format!("`{name}` is neither a property of `<{tag_name}>` nor an input on it"),
            hint,
        );
        false
    }

    /// A name in camelCase is taken for a misspelt output rather than for a custom event.
    fn event_names(&mut self, site: &Site<'a>) {
        let schemas = self.input.subject.schemas;
        if schemas.no_errors || (schemas.custom_elements && site.component().is_none()) {
            return;
        }
        for event in site
            .events
            .iter()
            .filter(|event| event.kind == EventKind::Regular && event.global_target.is_none())
        {
            let name = event.name.as_str();
            let is_camel_case = name.starts_with(|first: char| first.is_ascii_alphabetic())
                && name
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'$' | b'_'))
                && name.bytes().any(|byte| byte.is_ascii_uppercase());
            if is_camel_case
                && site.output_taker(event).is_none()
                && !ngcast_schema::is_known_event(name)
            {
                let outputs =
                    site.directives.iter().flat_map(|applied| applied.directive.outputs.values());
                let hint = self.search(|| near_hint(name, outputs.map(|output| output.as_str())));
                let message =
                    format!("`{name}` is neither a DOM event nor an output on `<{}>`", site.tag());
                self.error(8030, event.key_range, message, hint);
            }
        }
    }
}

/// The selectors of an element's directives, but for its host directives.
fn matched_selectors<'a>(
    template: &'a Template,
    site: &'a Site<'_>,
) -> impl Iterator<Item = &'a CssSelector> {
    let matched = site.directives.iter().filter_map(|applied| applied.id);
    matched.flat_map(|id| template.component.selectors(id))
}
