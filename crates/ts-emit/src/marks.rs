//! Marks that pass through oxc's printer and are resolved in its output.
//!
//! Each holds a NUL, which no source does, and which the printer escapes in a string.

use std::ops::Range;

use memchr::{memchr, memrchr};

/// A place in a file for generated code. It takes whole lines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hole {
    /// After the last import.
    Imports,
    /// Before the first statement that is no import.
    Constants,
    /// After the last member of the class with this index in [`Edits::classes`](crate::Edits).
    Members(usize),
    /// After that class, and the calls of its decorators.
    Statements(usize),
}

/// Printed as a statement or as a field, it is alone on its line.
pub(crate) fn hole_name(number: usize) -> String {
    format!("\0{number}")
}

/// oxc prints `</script` as `<\/script`, which a tag such as `String.raw` would see. The mark is as
/// long as the slash that it stands for, so no column moves.
pub(crate) fn protect_raw_text(raw: &str) -> Option<String> {
    raw.contains("</").then(|| raw.replace("</", "<\0"))
}

/// Puts the slashes back, and gives the line of each of the `holes`, in the order of the code.
pub(crate) fn resolve(code: &mut String, holes: &[Hole]) -> Vec<(Range<usize>, Hole)> {
    let (mut found, mut from) = (Vec::with_capacity(holes.len()), 0);
    while let Some(at) = memchr(0, &code.as_bytes()[from..]).map(|at| from + at) {
        from = at + 1;
        if code[..at].ends_with('<') {
            code.replace_range(at..from, "/");
            continue;
        }
        let bytes = code.as_bytes();
        let start = memrchr(b'\n', &bytes[..at]).map_or(0, |end| end + 1);
        let end = memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |end| at + end + 1);
        let number = code[from..end].trim_end().trim_end_matches(';').parse::<usize>();
        if let Some(&hole) = number.ok().and_then(|number| holes.get(number)) {
            found.push((start..end, hole));
        }
    }
    found
}
