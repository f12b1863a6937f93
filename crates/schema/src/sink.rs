//! The attributes and properties that are sensitive on some element, in each version of Angular.

use ngcast_capabilities::Capabilities;

use crate::{
    SecurityContext::{self, AttributeNoBinding, Html, ResourceUrl, Style, Url},
    Tag,
    tag::{Namespace, lower_case},
};

/// A sensitive name, or a group of those that behave alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sink {
    Markup,
    Srcdoc,
    Style,
    FormAction,
    Action,
    Href,
    XlinkHref,
    Src,
    Codebase,
    Data,
    AnimatedName,
    AnimatedTo,
    AnimatedValue,
    FramePolicy,
    /// One that only older versions guard: its elements, and its context on them.
    Former(&'static [&'static str], SecurityContext),
}

/// The elements of MathML that had links before all did.
const MATH_LINKS: &str = "annotation annotation-xml maction malignmark math merror mfrac mglyph mi \
    mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow ms mspace msqrt mstyle msub \
    msubsup msup mtable mtd mtext mtr munder munderover none semantics";

impl Sink {
    #[inline]
    pub(crate) fn named(mut name: &str, capabilities: Capabilities) -> Option<Self> {
        if capabilities.prefixed_interpolations() {
            name = name.trim_start_matches(':');
        }
        let mut buffer = [0; 16];
        let lower = buffer.get_mut(..name.len())?;
        lower.copy_from_slice(name.as_bytes());
        lower.make_ascii_lowercase();
        Some(match &*lower {
            b"innerhtml" | b"outerhtml" => Self::Markup,
            b"srcdoc" => Self::Srcdoc,
            b"style" => Self::Style,
            b"formaction" => Self::FormAction,
            b"action" => Self::Action,
            b"href" => Self::Href,
            b"xlink:href" if capabilities.attribute_validation() => Self::XlinkHref,
            b"src" => Self::Src,
            b"codebase" => Self::Codebase,
            b"data" => Self::Data,
            b"attributename" if capabilities.attribute_validation() => Self::AnimatedName,
            b"to" if capabilities.animated_value_sinks() => Self::AnimatedTo,
            b"values" | b"from" if capabilities.animated_value_sinks() => Self::AnimatedValue,
            b"sandbox" | b"allow" | b"allowfullscreen" | b"referrerpolicy" | b"csp"
            | b"fetchpriority" => Self::FramePolicy,
            b"credentialless" if capabilities.guarded_credentialless() => Self::FramePolicy,
            _ if capabilities.fewer_url_sinks() => return None,
            b"ping" => Self::Former(&["a", "area"], Url),
            b"cite" => Self::Former(&["blockquote", "del", "ins", "q"], Url),
            b"background" => Self::Former(&["body"], Url),
            b"poster" => Self::Former(&["video"], Url),
            b"code" => Self::Former(&["applet"], ResourceUrl),
            b"profile" => Self::Former(&["head"], ResourceUrl),
            b"manifest" => Self::Former(&["html"], ResourceUrl),
            _ => return None,
        })
    }

    /// Its context on an element of exactly this namespace.
    pub(crate) fn context(self, tag: Tag<'_>, capabilities: Capabilities) -> SecurityContext {
        let name = &*lower_case(tag.name);
        let in_html = || self.in_html(name, capabilities);
        let in_svg = || self.in_svg(name, capabilities);
        let in_math = || self.in_math(name, capabilities);
        let found = match tag.namespace {
            // One list held the elements of all three, without their namespaces.
            Namespace::Html if !capabilities.namespaced_sinks() => {
                in_html().or_else(in_svg).or_else(in_math)
            }
            _ if !capabilities.namespaced_sinks() => None,
            Namespace::Html if capabilities.svg_sinks_in_html() => in_html().or_else(in_svg),
            Namespace::Html => in_html(),
            Namespace::Svg => in_svg(),
            Namespace::Math => in_math(),
        };
        match (found, self) {
            (Some(context), _) => context,
            (None, Self::Markup) => Html,
            (None, Self::Style) => Style,
            (None, Self::FormAction) => Url,
            (None, _) if capabilities.html_sinks_in_any_namespace() => {
                in_html().unwrap_or_default()
            }
            (None, _) => SecurityContext::None,
        }
    }

    fn in_html(self, name: &str, capabilities: Capabilities) -> Option<SecurityContext> {
        let has_former = !capabilities.fewer_url_sinks();
        let has_scripts = !capabilities.namespaced_sinks();
        Some(match (self, name) {
            (Self::Srcdoc, "iframe") => Html,
            (Self::Action, "form") | (Self::Href, "a" | "area") | (Self::XlinkHref, "a") => Url,
            (Self::Src, "img" | "video") if !capabilities.inert_media_sources() => Url,
            (Self::Href, "base" | "link")
            | (Self::Src, "embed" | "frame" | "iframe")
            | (Self::Codebase | Self::Data, "object") => ResourceUrl,
            (Self::FramePolicy, "iframe") => AttributeNoBinding,
            // Angular lists these on `unknown`, so that a host binding finds them.
            (
                Self::FramePolicy | Self::AnimatedName | Self::AnimatedTo | Self::AnimatedValue,
                "unknown",
            ) if capabilities.attribute_validation() => AttributeNoBinding,
            (Self::Src, "script") if has_scripts => ResourceUrl,
            (Self::Href | Self::XlinkHref, "script")
                if has_scripts && capabilities.script_href_sinks() =>
            {
                ResourceUrl
            }
            (Self::Src, "audio" | "input" | "source" | "track") if has_former => Url,
            (Self::Src, "media") | (Self::Codebase, "applet") if has_former => ResourceUrl,
            (Self::Former(elements, context), _) if elements.contains(&name) => context,
            _ => return None,
        })
    }

    fn in_svg(self, name: &str, capabilities: Capabilities) -> Option<SecurityContext> {
        match (self, name) {
            (Self::Href | Self::XlinkHref, "a") if capabilities.svg_link_sinks() => Some(Url),
            (Self::AnimatedName | Self::AnimatedTo | Self::AnimatedValue, "animate")
            | (Self::AnimatedName | Self::AnimatedTo, "set")
            | (Self::AnimatedName, "animatemotion" | "animatetransform") => {
                Some(AttributeNoBinding)
            }
            _ => None,
        }
    }

    fn in_math(self, name: &str, capabilities: Capabilities) -> Option<SecurityContext> {
        let is_link = matches!(self, Self::Href | Self::XlinkHref)
            && capabilities.attribute_validation()
            && (capabilities.sinks_on_all_math() || MATH_LINKS.split(' ').any(|it| it == name));
        is_link.then_some(Url)
    }
}
