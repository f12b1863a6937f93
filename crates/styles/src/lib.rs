//! A component's CSS as Angular's runtime expects it: custom properties namespaced, selectors and
//! keyframes scoped.
//!
//! ```
//! use ngcast_capabilities::Capabilities;
//! use ngcast_styles::{Scoping, compile_style};
//!
//! let css = compile_style(":host a { color: var(--ink) }", Scoping::Emulated, Capabilities::LATEST)?;
//! assert_eq!(css, "[_nghost-%COMP%]   a[_ngcontent-%COMP%] { color: var(--%NS%ink) }");
//! # Ok::<(), ngcast_styles::StyleError>(())
//! ```
//!
//! The result equals Angular's to the byte. Angular works on text and not on CSS tokens, and the
//! difference shows: a comment is cut even inside a string, and a quote runs on past the end of its
//! line. So the stages here scan bytes. Each is linear, and copies the sheet only if it changes
//! something.

mod animations;
mod comments;
mod compound;
mod custom_properties;
mod headless;
mod host;
mod host_context;
mod marks;
mod outline;
mod rules;
mod selector;
mod shield;
#[cfg(test)]
mod tests;
mod text;

pub use custom_properties::namespace_custom_property;
use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::limits::MAX_DEPTH;
use outline::Outline;

/// Whether selectors are rewritten.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scoping {
    /// `ViewEncapsulation.Emulated`.
    Emulated,
    /// `ViewEncapsulation.None`, and the two modes in which the browser's shadow DOM does the
    /// scoping.
    Unscoped,
}

/// Why a style sheet cannot be scoped.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StyleError {
    /// Past the limit on nesting.
    #[error("a style sheet may nest blocks or selectors at most {MAX_DEPTH} levels deep")]
    TooDeep,
    /// Each further `:host-context` in one selector triples it, and each member of an argument
    /// repeats it.
    #[error("expanding `:host` or `:host-context` may add at most {} KiB and {} times its size to a style sheet", host::BASE_GROWTH >> 10, host::GROWTH_PER_BYTE)]
    TooLarge,
    /// One of Polymer's directives, which Angular honoured before 22.
    #[error(
        "`{0}` is not supported; write a plain rule, with `::ng-deep` if it must not be scoped"
    )]
    PolyfillDirective(&'static str),
}

/// One entry of a component definition's `styles`. Angular leaves out an entry that is all white
/// space.
pub fn compile_style(
    css: &str,
    scoping: Scoping,
    capabilities: Capabilities,
) -> Result<String, StyleError> {
    let css = if capabilities.namespaced_custom_properties() {
        custom_properties::namespace(css, capabilities)
    } else {
        css.into()
    };
    if scoping == Scoping::Unscoped {
        return Ok(css.into_owned());
    }
    let (sheet, comments) = comments::extract(css.as_bytes());
    let mut sheet = host::mark(sheet, capabilities)?;
    let mut outline = Outline::scan(&mut sheet, capabilities)?;
    // Angular goes through the top-level rules twice for keyframes, and once more for selectors.
    let shift = |sheet: &[u8], outline: &Outline, capabilities| {
        headless::shift_bodies(sheet, outline, outline.root(), capabilities)
    };
    for stage in [shift, shift, animations::scope, shift] {
        if let Some(changed) = stage(&sheet, &outline, capabilities) {
            sheet = changed;
            outline = Outline::scan(&mut sheet, capabilities)?;
        }
    }
    Ok(marks::spell_out(rules::scope(&sheet, &outline, capabilities)?, &comments, capabilities))
}
