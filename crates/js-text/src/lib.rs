//! JavaScript as text: a buffer that quotes what is written into it, and the way back from a string
//! literal to its value.
//!
//! ```
//! use ngcast_js_text::{Code, string_literal};
//!
//! let mut code = Code::default();
//! code.string("<a>\n<b>");
//! assert_eq!(code.as_str(), r#""<a>\n<b>""#);
//!
//! let value = string_literal(code.as_str(), 0.into()).unwrap();
//! assert_eq!(value.text, "<a>\n<b>");
//! assert_eq!(value.map.source_offset(4), 6.into());
//! ```

mod code;
mod literal;
mod nesting;

pub use code::{Code, Mapping, is_identifier, is_identifier_part};
pub use literal::string_literal;
pub use nesting::check_nesting;

/// `text` as a string literal.
pub fn quoted(text: &str) -> String {
    let mut code = Code::default();
    code.string(text);
    code.into_string()
}
