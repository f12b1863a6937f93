//! What HTML says about each element name: namespaces, void elements, implied end tags and raw
//! text.

use crate::node::split_prefix;

/// An element name with its namespace worked out.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tag<'a> {
    /// Empty for HTML.
    pub(crate) prefix: &'a str,
    pub(crate) local: &'a str,
    pub(crate) group: Group,
}

impl<'a> Tag<'a> {
    /// Resolves a written name where children inherit the namespace `inherited`.
    #[inline]
    pub(crate) fn resolve(written: &'a str, inherited: &'a str) -> Self {
        let (prefix, local) = split_prefix(written);
        let group = Group::of(local);
        let prefix = prefix.unwrap_or(match group {
            Group::Svg => "svg",
            Group::Math => "math",
            _ => inherited,
        });
        Self { prefix, local, group: if prefix.is_empty() { group } else { Group::Custom } }
    }

    /// The namespace that its children inherit.
    #[inline]
    pub(crate) fn inherited_prefix(self) -> &'a str {
        if self.local == "foreignObject" { "" } else { self.prefix }
    }

    pub(crate) fn is_void(self) -> bool {
        matches!(self.group, Group::Void | Group::Rule)
    }

    pub(crate) fn can_self_close(self) -> bool {
        self.is_void() || self.group == Group::Custom
    }

    /// Whether a line break right after the start tag is dropped.
    pub(crate) fn drops_first_newline(self) -> bool {
        matches!(self.group, Group::Pre | Group::Listing)
    }

    /// Whether the end tag of an ancestor may end it.
    pub(crate) fn is_closed_by_parent(self) -> bool {
        use Group::*;
        self.is_void()
            || matches!(
                self.group,
                P | Tbody | Tfoot | Tr | Cell | Li | Dd | Ruby | Rt | Rtc | Optgroup | Option
            )
    }

    /// Whether the start tag of `next` ends it.
    #[inline]
    pub(crate) fn is_closed_by(self, next: Self) -> bool {
        use Group::*;
        matches!(
            (self.group, next.group),
            (Void | Rule, _)
                | (P, P | Flow | Pre | Rule)
                | (Thead | Tbody, Tbody | Tfoot)
                | (Tfoot, Tbody)
                | (Tr, Tr)
                | (Cell, Cell)
                | (Li, Li)
                | (Dt | Dd, Dt | Dd)
                | (Ruby | Rt, Ruby | Rt | Rtc)
                | (Rtc, Ruby | Rtc)
                | (Optgroup | Option, Optgroup)
                | (Option, Option)
        )
    }
}

/// Names that the rules treat alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Group {
    /// Unknown to HTML, or in another namespace.
    Custom,
    Ordinary,
    Void,
    /// `<hr>`, which is void and ends a paragraph.
    Rule,
    /// Ends a paragraph.
    Flow,
    Pre,
    Listing,
    Svg,
    Math,
    P,
    Thead,
    Tbody,
    Tfoot,
    Tr,
    Cell,
    Li,
    Dt,
    Dd,
    Ruby,
    Rt,
    Rtc,
    Optgroup,
    Option,
}

impl Group {
    #[inline]
    fn of(name: &str) -> Self {
        match Self::of_exact(name) {
            Self::Custom if name.bytes().any(|byte| byte.is_ascii_uppercase()) => {
                Self::of_exact(&name.to_ascii_lowercase())
            }
            group => group,
        }
    }

    #[rustfmt::skip]
    fn of_exact(name: &str) -> Self {
        match name {
            "area" | "base" | "br" | "col" | "embed" | "img" | "input" | "link" | "meta" | "param" | "source" | "track"
            | "wbr" => Self::Void,
            "address" | "article" | "aside" | "blockquote" | "div" | "dl" | "fieldset" | "footer" | "form" | "h1" | "h2"
            | "h3" | "h4" | "h5" | "h6" | "header" | "hgroup" | "main" | "nav" | "ol" | "section" | "table"
            | "ul" => Self::Flow,
            "hr" => Self::Rule,
            "pre" => Self::Pre,
            "listing" | "textarea" => Self::Listing,
            "svg" | "foreignObject" => Self::Svg,
            "math" => Self::Math,
            "p" => Self::P,
            "thead" => Self::Thead,
            "tbody" => Self::Tbody,
            "tfoot" => Self::Tfoot,
            "tr" => Self::Tr,
            "td" | "th" => Self::Cell,
            "li" => Self::Li,
            "dt" => Self::Dt,
            "dd" => Self::Dd,
            "rb" | "rp" => Self::Ruby,
            "rt" => Self::Rt,
            "rtc" => Self::Rtc,
            "optgroup" => Self::Optgroup,
            "option" => Self::Option,
            "a" | "abbr" | "audio" | "b" | "bdi" | "bdo" | "body" | "button" | "canvas" | "caption" | "cite" | "code"
            | "colgroup" | "content" | "data" | "datalist" | "del" | "details" | "dfn" | "dialog" | "dir" | "em"
            | "figcaption" | "figure" | "font" | "frame" | "frameset" | "geolocation" | "head" | "html" | "i" | "iframe"
            | "ins" | "kbd" | "keygen" | "label" | "legend" | "map" | "mark" | "marquee" | "media" | "menu" | "menuitem"
            | "meter" | "noscript" | "object" | "output" | "picture" | "progress" | "q" | "ruby" | "s" | "samp"
            | "script" | "search" | "select" | "selectedcontent" | "slot" | "small" | "span" | "strong" | "style"
            | "sub" | "summary" | "sup" | "template" | "time" | "title" | "u" | "unknown" | "var"
            | "video" => Self::Ordinary,
            _ => Self::Custom,
        }
    }
}

/// Content in which tags do not count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum RawContent {
    Verbatim,
    WithEntities,
}

impl RawContent {
    /// What follows a start tag of this written name. An inherited namespace makes no difference to
    /// Angular's lexer.
    #[inline]
    pub(crate) fn after(prefix: Option<&str>, local: &str) -> Option<Self> {
        let is = |name: &str| local.eq_ignore_ascii_case(name);
        if is("style") || is("script") {
            Some(Self::Verbatim)
        } else if is("textarea") || (is("title") && prefix != Some("svg")) {
            Some(Self::WithEntities)
        } else {
            None
        }
    }
}
