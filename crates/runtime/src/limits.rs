//! The limits on a running view. Each turns a runaway template into an error.

/// Views inside views.
pub const MAX_VIEW_DEPTH: usize = 1024;

/// Views alive at once under one root.
pub const MAX_VIEWS: usize = 1_000_000;

/// Arrow functions, actions and directive methods running inside each other.
pub const MAX_CALL_DEPTH: usize = 64;

/// Arrays and objects inside each other, when they are turned into text.
pub const MAX_VALUE_DEPTH: usize = 512;

/// Bytes in a string, or items in an array, that an expression builds.
pub const MAX_LENGTH: usize = 1 << 25;

/// Bytes in a regular expression.
pub const MAX_REGEX_LENGTH: usize = 4096;

/// Steps that one search with a regular expression may take, besides those for its text's length.
pub const MAX_REGEX_STEPS: usize = 1_000_000;

/// Further steps for each UTF-16 unit of that text.
pub const MAX_REGEX_STEPS_PER_UNIT: usize = 256;
