//! Which style sheets of a template are compiled in.

/// Whether the `href` of a `<link rel="stylesheet">` in a template names a file to compile in, not
/// one to fetch.
pub fn is_resolvable_url(url: &str) -> bool {
    let (start, rest) = url.split_at(url.find([':', '/', '?', '#']).unwrap_or(url.len()));
    let has_foreign_scheme = rest.starts_with(':') && !matches!(start, "" | "package" | "asset");
    !url.is_empty() && !url.starts_with('/') && !has_foreign_scheme
}
