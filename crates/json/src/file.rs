//! Reading a JSON input, with its faults placed in the file.

use std::sync::Arc;

use ngcast_diagnostics::{Code, Diagnostic, range};
use ngcast_files::{FileDiagnostic, SourceFile};

/// serde_json's limit on levels of arrays and objects.
const MAX_JSON_DEPTH: usize = 127;

/// What people put in JSON files that is not JSON, by how it starts.
const LOOK_ALIKES: [(&[&str], &str); 4] = [
    (&["//", "/*", "#"], "JSON has no comments"),
    (
        &["NaN", "Infinity", "undefined"],
        "JSON has no `NaN`, `Infinity` or `undefined`; write `null`",
    ),
    (&["'"], "JSON puts its strings and keys in double quotes"),
    (&["```"], "a Markdown fence is not part of JSON"),
];

/// A file's value, or its first fault with this `hint`.
pub fn parse_file<T: serde::de::DeserializeOwned>(
    file: &Arc<SourceFile>,
    hint: &str,
) -> Result<T, FileDiagnostic> {
    serde_json::from_str(file.text())
        .map_err(|error| FileDiagnostic::new(file, diagnose(&error, file.text(), hint)))
}

fn diagnose(error: &serde_json::Error, text: &str, hint: &str) -> Diagnostic {
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let end = lines_before.map(str::len).sum::<usize>() + error.column();
    let start = text.floor_char_boundary(end.saturating_sub(1));
    let place = range(start, text.ceil_char_boundary(end));
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    if message == "recursion limit exceeded" {
        let message =
            format!("JSON may nest arrays and objects at most {MAX_JSON_DEPTH} levels deep");
        return Diagnostic::error(Code::LIMIT, place, message).with_hint("flatten the data");
    }
    let is_here = |starts: &[&str]| {
        error.is_syntax() && starts.iter().any(|first| text[start..].starts_with(first))
    };
    let message = match LOOK_ALIKES.iter().find(|(starts, _)| is_here(starts)) {
        Some((_, cause)) => cause,
        None if text.trim().is_empty() => "the file is empty",
        None => message,
    };
    Diagnostic::error(Code::BAD_JSON, place, message).with_hint(hint)
}
