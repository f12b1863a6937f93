//! The names of the functions that the compiler itself gives a meaning.

/// `$any(value)`, which only the type checker sees.
pub const ANY: &str = "$any";

/// `$safeNavigationMigration(value)`, inside which `?.` gives `null`.
pub const SAFE_NAVIGATION_MIGRATION: &str = "$safeNavigationMigration";
