//! What a component's decorator says about its view.

/// `ViewEncapsulation`, with the runtime's numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Encapsulation {
    /// Styles are scoped with attributes.
    #[default]
    Emulated = 0,
    /// Styles are global.
    None = 2,
    /// The view is a shadow root.
    ShadowDom = 3,
    /// The same, and the styles of other components stay out.
    IsolatedShadowDom = 4,
}

/// `ChangeDetectionStrategy`, with the runtime's numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChangeDetection {
    /// The view is checked when it is marked.
    OnPush = 0,
    /// The view is always checked. Also called `Default`.
    Eager = 1,
}

/// The `schemas` of a standalone component or of its NgModule.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Schemas {
    /// `CUSTOM_ELEMENTS_SCHEMA`.
    pub custom_elements: bool,
    /// `NO_ERRORS_SCHEMA`.
    pub no_errors: bool,
}
