//! What the output depends on besides the template.

use ngcast_capabilities::Capabilities;
use ngcast_i18n::HostText;
use ngcast_selector::CssSelector;

/// The options of [`emit_template`](crate::emit_template).
#[derive(Debug, Clone, Copy, Default)]
pub struct TemplateOptions<'a> {
    /// The component's class, after which functions are named.
    pub name: &'a str,
    /// Whether no directive can match, so that the instructions which skip matching will do.
    pub dom_only: bool,
    /// Whether `a?.b` gives `null` even where the version of Angular would give `undefined`.
    pub legacy_optional_chaining: bool,
    /// For each `@defer` block, in the order of their views, the JavaScript of the function that
    /// loads what it needs.
    pub defer_dependencies: &'a [Option<&'a str>],
    /// Whether messages carry the ids of the translation formats before `$localize`.
    pub i18n_legacy_ids: bool,
    /// The string literal that the template was read from, if it was. Messages quote the source as
    /// it is spelled there.
    pub host_text: Option<HostText<'a>>,
    /// The number under which to record [mappings](crate::Code::mappings) into the template, if any
    /// are wanted.
    pub source: Option<u32>,
    /// The versions of Angular for which the template was written and the output is made.
    pub capabilities: Capabilities,
}

/// The options of [`emit_host`](crate::emit_host).
#[derive(Debug, Clone, Copy, Default)]
pub struct HostOptions<'a> {
    /// The directive's class, after which the function is named.
    pub name: &'a str,
    /// Its selector list. In older versions it decides how host bindings are sanitized.
    pub selectors: &'a [CssSelector],
    /// The static attributes, `class` and `style` included, in written order.
    pub attributes: &'a [(&'a str, HostValue<'a>)],
    /// Whether `a?.b` gives `null` even where the version of Angular would give `undefined`.
    pub legacy_optional_chaining: bool,
    /// The versions of Angular for which the bindings were written and the output is made.
    pub capabilities: Capabilities,
}

/// The value of a static host attribute.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HostValue<'a> {
    /// Text that is known now.
    Text(&'a str),
    /// An expression that gives it when the module loads.
    JavaScript(&'a str),
}
