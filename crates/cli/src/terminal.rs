//! What every command prints: results to stdout, diagnostics and errors to stderr.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::Arc,
};

use anyhow::Context;
use ngcast_diagnostics::Diagnostics;
use ngcast_files::{Colors, FileDiagnostic, SourceFile};

use crate::Outcome;

/// Prints a result, and gives whether anyone still reads. A reader that has gone away, like `head`,
/// is not an error.
pub(crate) fn print_result(text: &str) -> anyhow::Result<bool> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        result => result.map(|()| true).context("cannot write to standard output"),
    }
}

/// Prints a line to stderr. There is nowhere to report that this failed.
pub(crate) fn print_note(text: &dyn Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Prints an error that has no place in a source.
pub(crate) fn print_error(error: &dyn Display) {
    print_note(&format_args!("error: {error:#}"));
}

/// The diagnostics as text for people, coloured if `stream` is a terminal that wants it.
pub(crate) fn render_diagnostics(
    diagnostics: &[FileDiagnostic],
    stream: &impl anstream::stream::RawStream,
) -> String {
    let plain = anstream::AutoStream::choice(stream) == anstream::ColorChoice::Never;
    let colors = if plain { Colors::None } else { Colors::Ansi };
    let base = std::env::current_dir().unwrap_or_default();
    diagnostics.iter().map(|diagnostic| diagnostic.render(&base, colors) + "\n\n").collect()
}

/// Prints diagnostics to stderr.
pub(crate) fn report(diagnostics: &[FileDiagnostic]) -> Outcome {
    if !diagnostics.is_empty() {
        print_note(&render_diagnostics(diagnostics, &io::stderr()).trim_end());
    }
    if diagnostics.iter().any(FileDiagnostic::is_error) {
        Outcome::InputErrors
    } else {
        Outcome::Done
    }
}

/// Prints one file's diagnostics to stderr, and how many fell past the cap.
pub(crate) fn report_file(file: &Arc<SourceFile>, diagnostics: Diagnostics) -> Outcome {
    let omitted = diagnostics.omitted();
    let outcome = report(&FileDiagnostic::all(file, diagnostics));
    if omitted > 0 {
        print_note(&format_args!("... and {omitted} more in {}", file.path().display()));
    }
    outcome
}
