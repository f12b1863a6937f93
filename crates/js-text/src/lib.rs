//! The way from JavaScript back to its text: what a string literal says, and positions as source maps count them.
//!
//! ```
//! use ngcast_js_text::{Lines, string_literal};
//!
//! let source = "\nlet é = '<a>\\n<b>';";
//! let template = string_literal(&source[10..20], 10.into()).unwrap();
//! assert_eq!(template.text, "<a>\n<b>");
//! assert_eq!(Lines::new(source).position(template.map.source_offset(4).into()), (1, 14));
//! ```

mod lines;
mod literal;

pub use lines::{Lines, tokens};
pub use literal::string_literal;
