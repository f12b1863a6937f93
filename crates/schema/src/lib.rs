//! The DOM as Angular knows it: elements, their properties, events, and which values need
//! sanitizing.
//!
//! Everything is a static table, so there is nothing to set up.
//!
//! ```
//! use ngcast_capabilities::Capabilities;
//! use ngcast_schema::{SecurityContext, Tag, has_property, mapped_property_name, security_context};
//!
//! assert!(has_property(Tag::html("input"), mapped_property_name("readonly")));
//! let link = Tag::new(Some("svg"), "a");
//! assert_eq!(security_context(link, "xlink:href", Capabilities::LATEST), SecurityContext::Url);
//! ```

mod elements;
mod security;
mod sink;
mod tables;
mod tag;
#[cfg(test)]
mod tests;
mod url;

pub use elements::{
    element_names, event_names, has_element, has_property, is_known_event, mapped_property_name,
    property_aliases, property_names,
};
pub use security::{
    BindingBan, SecurityContext, binding_ban, host_security_context, is_script, is_untranslatable,
    security_context, selected_security_context, static_security_context,
};
pub use tag::Tag;
pub use url::is_resolvable_url;
