//! Which bound values must be sanitized, and which names may not be bound at all.

use ngcast_capabilities::Capabilities;

use crate::{
    Tag,
    elements::{element_names, own_properties},
    sink::Sink,
    tag::{Namespace, lower_case},
};

/// How the browser will use a value, and so how it must be sanitized.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum SecurityContext {
    /// As harmless text.
    #[default]
    None,
    /// As markup.
    Html,
    /// As style declarations.
    Style,
    /// As an address to go to.
    Url,
    /// As the address of code or of a document to load.
    ResourceUrl,
    /// As one of the last two or as text, depending on a host element that is known only at run
    /// time.
    UrlOrResourceUrl,
    /// As a setting that must not change, such as the `sandbox` of an `<iframe>`: the binding is
    /// refused at run time.
    AttributeNoBinding,
}

impl SecurityContext {
    /// The context of a binding that may be on an element of either context.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::None, context) | (context, Self::None) => context,
            _ if self == other => self,
            // No other two are found under one name.
            _ => Self::UrlOrResourceUrl,
        }
    }
}

/// The context of a bound property or attribute on an element. The two agree, and case does not
/// matter.
pub fn security_context(tag: Tag<'_>, name: &str, capabilities: Capabilities) -> SecurityContext {
    let Some(sink) = Sink::named(name, capabilities) else { return SecurityContext::None };
    let is_in = |namespace| own_properties(Tag { namespace, ..tag }).is_some();
    // A template may be placed in SVG or MathML, so `<animate>` is known by its name alone.
    let namespace = match () {
        () if !capabilities.namespaced_sinks() => Namespace::Html,
        () if is_in(Namespace::Html) => tag.namespace,
        () if is_in(Namespace::Svg) => Namespace::Svg,
        () if is_in(Namespace::Math) => Namespace::Math,
        () => tag.namespace,
    };
    sink.context(Tag { namespace, ..tag }, capabilities)
}

/// The context of an attribute that is written out, or translated.
pub fn static_security_context(
    tag: Tag<'_>,
    name: &str,
    capabilities: Capabilities,
) -> SecurityContext {
    match Sink::named(name, capabilities) {
        // Until attributes were validated, only a binding of `sandbox` was.
        Some(Sink::FramePolicy) if !capabilities.attribute_validation() => SecurityContext::None,
        Some(sink) => sink.context(tag, capabilities),
        None => SecurityContext::None,
    }
}

/// The context of a host binding that may be on any element, whatever its selector says: a host
/// directive, a subclass or `createComponent` can put it there.
pub fn host_security_context(name: &str, capabilities: Capabilities) -> SecurityContext {
    match selected_security_context(None, &[], name, capabilities) {
        // Most elements have no such sink, which the runtime's sanitizer finds out.
        SecurityContext::Url | SecurityContext::ResourceUrl
            if !name.eq_ignore_ascii_case("formAction") =>
        {
            SecurityContext::UrlOrResourceUrl
        }
        context => context,
    }
}

/// The context of a host binding on what one selector matches: its `element`, or else any but the
/// `excluded`. Before [`Capabilities::sinks_on_any_host`], that is all that Angular looks at.
pub fn selected_security_context(
    element: Option<&str>,
    excluded: &[&str],
    name: &str,
    capabilities: Capabilities,
) -> SecurityContext {
    let Some(sink) = Sink::named(name, capabilities) else { return SecurityContext::None };
    if sink == Sink::FramePolicy && !capabilities.attribute_validation() {
        return SecurityContext::AttributeNoBinding;
    }
    if let Some(element) = element {
        return security_context(Tag::html(element), name, capabilities);
    }
    let mut context = SecurityContext::None;
    for namespace in [Namespace::Html, Namespace::Svg, Namespace::Math] {
        for name in element_names(Tag { namespace, name: "" }) {
            if !excluded.contains(&name) {
                context = context.or(sink.context(Tag { namespace, name }, capabilities));
            }
        }
    }
    context
}

/// Whether a translation of the attribute could run code, and so is refused. `tag` has no
/// namespace prefix.
pub fn is_untranslatable(tag: &str, name: &str, capabilities: Capabilities) -> bool {
    let is_handler = name.len() > 2
        && name.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("on"))
        && !name.eq_ignore_ascii_case("only");
    match (Sink::named(name, capabilities), &*lower_case(tag)) {
        (Some(Sink::Markup), _)
        | (Some(Sink::Srcdoc), "iframe")
        | (Some(Sink::Src), "embed")
        | (Some(Sink::Codebase | Sink::Data), "object") => true,
        (Some(Sink::Src), "iframe") => capabilities.untranslatable_frame_source(),
        _ => is_handler && capabilities.untranslatable_handlers(),
    }
}

/// Whether Angular takes the element for a `<script>`, and leaves it out.
pub fn is_script(prefix: Option<&str>, name: &str, capabilities: Capabilities) -> bool {
    name.eq_ignore_ascii_case("script")
        && match prefix {
            None => true,
            Some("svg") => capabilities.namespaced_sinks(),
            Some("math") => capabilities.drops_math_scripts(),
            Some(_) => capabilities.drops_all_scripts(),
        }
}

/// Why a property or attribute of an element may not be bound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BindingBan<'a> {
    /// The name begins with a colon.
    LeadingColon,
    /// The name begins with `on`, so its value would run as code.
    EventHandler {
        /// The name without `on`.
        event: &'a str,
    },
}

/// Why this name, as a property or as an attribute, may not be bound; `None` if it may.
pub fn binding_ban(name: &str) -> Option<BindingBan<'_>> {
    if name.starts_with(':') {
        return Some(BindingBan::LeadingColon);
    }
    let (start, event) = name.rsplit(':').next()?.split_at_checked(2)?;
    start.eq_ignore_ascii_case("on").then_some(BindingBan::EventHandler { event })
}
