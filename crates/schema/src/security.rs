//! Which bound values must be sanitized, and which names may not be bound at all.

use ngcast_capabilities::Capabilities;

use crate::{
    Tag,
    elements::own_properties,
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
    /// As one of the last two or as text, depending on a host element that is known only at run time.
    UrlOrResourceUrl,
    /// As a setting that must not change, such as the `sandbox` of an `<iframe>`: the binding is refused at run time.
    AttributeNoBinding,
}

/// The names that are sensitive on some element, grouped where they behave alike.
#[derive(Clone, Copy)]
enum Sink {
    Markup,
    Srcdoc,
    Style,
    FormAction,
    Action,
    Href,
    XlinkHref,
    Src,
    ObjectSource,
    AnimatedName,
    AnimatedTo,
    AnimatedValue,
    FramePolicy,
}

impl Sink {
    fn named(name: &str, capabilities: Capabilities) -> Option<Self> {
        let name = name.trim_start_matches(':').as_bytes();
        let mut buffer = [0; 16];
        let lower = buffer.get_mut(..name.len())?;
        lower.copy_from_slice(name);
        lower.make_ascii_lowercase();
        Some(match &*lower {
            b"innerhtml" | b"outerhtml" => Self::Markup,
            b"srcdoc" => Self::Srcdoc,
            b"style" => Self::Style,
            b"formaction" => Self::FormAction,
            b"action" => Self::Action,
            b"href" => Self::Href,
            b"xlink:href" => Self::XlinkHref,
            b"src" => Self::Src,
            b"codebase" | b"data" => Self::ObjectSource,
            b"attributename" => Self::AnimatedName,
            b"to" => Self::AnimatedTo,
            b"values" | b"from" => Self::AnimatedValue,
            b"sandbox" | b"allow" | b"allowfullscreen" | b"referrerpolicy" | b"csp"
            | b"fetchpriority" => Self::FramePolicy,
            b"credentialless" if capabilities.guarded_credentialless() => Self::FramePolicy,
            _ => return None,
        })
    }
}

/// The context of a property or attribute on an element. The two agree, and case does not matter.
///
/// An SVG or MathML element is recognized by its name alone too, since a template may be placed in either namespace.
pub fn security_context(tag: Tag<'_>, name: &str, capabilities: Capabilities) -> SecurityContext {
    use SecurityContext::{AttributeNoBinding, Html, ResourceUrl, Style, Url};
    let Some(sink) = Sink::named(name, capabilities) else { return SecurityContext::None };
    match (sink, &*lower_case(tag.name)) {
        (Sink::Markup, _) | (Sink::Srcdoc, "iframe") => Html,
        (Sink::Style, _) => Style,
        (Sink::Href | Sink::XlinkHref, _) if is_math(tag) => Url,
        (Sink::FormAction, _)
        | (Sink::Action, "form")
        | (Sink::Href, "a" | "area")
        | (Sink::XlinkHref, "a") => Url,
        (Sink::Src, "img" | "video") if !capabilities.inert_media_sources() => Url,
        (Sink::Href, "base" | "link")
        | (Sink::Src, "embed" | "frame" | "iframe")
        | (Sink::ObjectSource, "object") => ResourceUrl,
        (Sink::AnimatedName | Sink::AnimatedTo | Sink::AnimatedValue, "animate" | "unknown")
        | (Sink::AnimatedName | Sink::AnimatedTo, "set")
        | (Sink::AnimatedName, "animatemotion" | "animatetransform")
        | (Sink::FramePolicy, "iframe" | "unknown") => AttributeNoBinding,
        _ => SecurityContext::None,
    }
}

fn is_math(tag: Tag<'_>) -> bool {
    let is_in = |namespace| own_properties(Tag { namespace, ..tag }).is_some();
    if tag.namespace == Namespace::Math {
        is_in(Namespace::Html) || !is_in(Namespace::Svg)
    } else {
        is_in(Namespace::Math)
    }
}

/// The context of a host binding. It covers every element, whatever the selector says, because a host directive,
/// a subclass or `createComponent` can put the binding on any.
pub fn host_security_context(name: &str, capabilities: Capabilities) -> SecurityContext {
    match Sink::named(name, capabilities) {
        None => SecurityContext::None,
        Some(Sink::Markup | Sink::Srcdoc) => SecurityContext::Html,
        Some(Sink::Style) => SecurityContext::Style,
        Some(Sink::FormAction) => SecurityContext::Url,
        Some(Sink::Action | Sink::Href | Sink::XlinkHref | Sink::Src | Sink::ObjectSource) => {
            SecurityContext::UrlOrResourceUrl
        }
        Some(Sink::AnimatedName | Sink::AnimatedTo | Sink::AnimatedValue | Sink::FramePolicy) => {
            SecurityContext::AttributeNoBinding
        }
    }
}

/// Whether Trusted Types guard the attribute, which therefore may not be translated. `tag` has no namespace prefix.
pub fn is_trusted_types_sink(tag: &str, name: &str) -> bool {
    matches!(
        (Sink::named(name, Capabilities::LATEST), &*lower_case(tag)),
        (Some(Sink::Markup), _)
            | (Some(Sink::Srcdoc), "iframe")
            | (Some(Sink::Src), "embed" | "iframe")
            | (Some(Sink::ObjectSource), "object")
    )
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
