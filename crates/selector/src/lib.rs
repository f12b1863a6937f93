//! Directive selectors as Angular reads them, and an index that finds the directives of an element.
//!
//! ```
//! use ngcast_selector::{Candidate, CssSelector, MatchMode, SelectorMatcher};
//!
//! let mut matcher = SelectorMatcher::new(MatchMode::Angular);
//! matcher.add(&CssSelector::parse_list("[ngModel]:not([formControl])")?, 0);
//! matcher.add(&CssSelector::parse_list("input[type=checkbox], mat-checkbox")?, 1);
//!
//! let mut element = Candidate::new("input");
//! element.add_attribute("type", "checkbox");
//! element.add_attribute("ngModel", "");
//! let mut found = Vec::new();
//! matcher.matches(&element, &mut found);
//! assert_eq!(found, [1, 0]);
//! # Ok::<(), ngcast_selector::SelectorError>(())
//! ```

mod candidate;
mod matcher;
mod selector;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use candidate::Candidate;
pub use matcher::{MatchMode, SelectorMatcher};
pub use selector::{AttributeSelector, CssSelector, SelectorError};
