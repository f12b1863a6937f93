//! The limits on input. Below them time and memory are linear; past one, a single diagnostic names
//! it.

/// Levels of elements, blocks or brackets.
pub const MAX_DEPTH: usize = 512;

/// Links in one chain of operators, members or calls.
pub const MAX_CHAIN: usize = 2048;

/// Levels of brackets, operators and keywords in one statement of TypeScript or JavaScript.
pub const MAX_SCRIPT_DEPTH: usize = 10_000;

/// Bytes in one template.
pub const MAX_TEMPLATE_BYTES: usize = 16 << 20;

/// Errors, and separately warnings, kept for one file.
pub const MAX_DIAGNOSTICS: usize = 100;
