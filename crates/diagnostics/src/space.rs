//! Whitespace as JavaScript knows it, and so as Angular's compiler does.

/// Whether `\s` and `trim` take it for whitespace. Unlike Rust's, they take U+FEFF and leave
/// U+0085.
#[inline]
pub fn is_js_space(letter: char) -> bool {
    letter == '\u{feff}' || (letter.is_whitespace() && letter != '\u{85}')
}
