//! Translates and extracts the `$localize` messages of JavaScript.
//!
//! A [`Script`] is parsed once. Each locale then costs one copy of its text, and any number of
//! threads can share it. The crate reads no translation file: it takes [`Translation`]s by id.
//!
//! ```
//! use ngcast_localize::{Locale, Script, Translation};
//!
//! let code = "alert($localize`:@@greeting:Hello ${user}:name:!`)";
//! let script = Script::parse(code.to_owned(), None)?;
//! assert_eq!(script.extract()[0].message.text(), "Hello {$name}!");
//!
//! let parts = vec!["¡Hola ".into(), "!".into()];
//! let greeting = Translation { parts, placeholders: vec!["name".into()] };
//! let translations = [("greeting".to_owned(), greeting)].into_iter().collect();
//! let spanish = Locale { translations: Some(translations), expression: "'es'".into() };
//! assert_eq!(script.inline(&spanish).code, "alert(`¡Hola ${user}!`)");
//! # Ok::<(), ngcast_localize::Error>(())
//! ```

mod extract;
mod inline;
mod message;
mod script;

pub use extract::{Extracted, Location, Position};
pub use inline::{Inlined, Locale, Problem, Translation};
pub use message::{Message, Placeholder};
pub use script::{Error, LOCALE_MARKER, Script};
