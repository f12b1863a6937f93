//! The translatable messages of a template: `i18n` elements, `i18n-*` attributes and ICU messages.
//!
//! Placeholder names and message ids are Angular's to the bit, since translation files are keyed by
//! them. The crate knows nothing of slots or instructions; a back end supplies the value of each
//! placeholder.
//!
//! A compiled template holds [`Outlines`], which a back end prints as [`Messages`]. This does both:
//!
//! ```
//! use ngcast_diagnostics::Diagnostics;
//! use ngcast_dom::{ParseOptions, parse};
//! use ngcast_i18n::{Messages, Options};
//!
//! let mut diagnostics = Diagnostics::default();
//! let dom = parse(r#"<p i18n="greeting@@hi">Hello <b>{{name}}</b></p>"#, &ParseOptions::default(), &mut diagnostics);
//! let messages = Messages::of(&dom, Options::default());
//!
//! let message = &messages[messages.element(dom.roots()[0]).unwrap()];
//! assert_eq!(message.id, "hi");
//! assert_eq!(message.closure_text, "Hello {$startBoldText}{$interpolation}{$closeBoldText}");
//! assert_eq!(message.localize.parts[0], ":greeting@@hi:Hello ");
//! ```

mod digest;
mod localize;
mod message;
mod messages;
mod names;
mod outline;
mod print;
mod tree;

pub use digest::decimal_id;
pub use localize::Localize;
pub use message::{IcuPart, Message};
pub use messages::{HostText, IcuUse, MessageId, Messages, Options, TagNames};
pub use names::{closure_name, public_name};
pub use outline::{Outline, Outlines};
