//! The formats in which `check` prints its diagnostics.

use std::path::Path;

use ngcast_files::{FileDiagnostic, Position, paths};
use serde_json::{Value, json};

use crate::terminal;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// For people, with the source around each
    #[default]
    Text,
    /// One array on one line
    Json,
    /// Annotations for GitHub Actions
    Github,
}

impl Format {
    pub(super) fn render(self, diagnostics: &[FileDiagnostic]) -> String {
        let here = paths::absolute(Path::new("."));
        match self {
            Self::Text => diagnostics
                .chunk_by(|first, second| first.file.path() == second.file.path())
                .map(|in_file| text(in_file, &here))
                .collect(),
            Self::Json => format!(
                "{}\n",
                Value::from_iter(diagnostics.iter().map(|found| json(found, &here)))
            ),
            Self::Github => {
                // GitHub reads a path from the root of the repository, whatever folder the step
                // runs in.
                let root = std::env::var_os("GITHUB_WORKSPACE")
                    .map_or(here, |root| paths::absolute(root.as_ref()));
                diagnostics.iter().map(|found| annotation(found, &root)).collect()
            }
        }
    }
}

/// One file's diagnostics. Past the cap, errors and warnings alike are only counted.
fn text(in_file: &[FileDiagnostic], base: &Path) -> String {
    let shown: Vec<_> = FileDiagnostic::within_cap(in_file).cloned().collect();
    let mut text = terminal::render_diagnostics(&shown, &std::io::stdout());
    if let Some(last) = in_file.last().filter(|_| shown.len() < in_file.len()) {
        text += &format!(
            "... and {} more in {}\n\n",
            in_file.len() - shown.len(),
            paths::relative(base, last.file.path())
        );
    }
    text
}

fn json(found: &FileDiagnostic, base: &Path) -> Value {
    let Position { line, column } = found.position();
    json!({
        "file": paths::relative(base, found.file.path()),
        "line": line,
        "column": column,
        "code": found.diagnostic.code.to_string(),
        "severity": found.diagnostic.severity.as_str(),
        "message": message(found),
    })
}

fn annotation(found: &FileDiagnostic, base: &Path) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let file =
        data(&paths::relative(base, found.file.path())).replace(':', "%3A").replace(',', "%2C");
    let Position { line, column } = found.position();
    let (severity, code) = (found.diagnostic.severity.as_str(), found.diagnostic.code);
    format!(
        "::{severity} file={file},line={line},col={column},title={code}::{}\n",
        data(&message(found))
    )
}

fn message(found: &FileDiagnostic) -> String {
    let diagnostic = &found.diagnostic;
    diagnostic
        .hint
        .iter()
        .fold(diagnostic.message.clone(), |message, hint| format!("{message}\nhelp: {hint}"))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;
    use ngcast_diagnostics::{Code, Diagnostic, range};
    use ngcast_files::SourceFile;

    use super::*;

    fn place(path: &str) -> std::path::PathBuf {
        paths::absolute(path.as_ref())
    }

    #[test]
    fn text_counts_what_falls_past_the_cap() {
        let found = FileDiagnostic::new(
            &SourceFile::new(place("/a.html"), "x"),
            Diagnostic::error(Code::TypeScript(1), range(0, 1), "wrong"),
        );
        let text = text(&vec![found; 130], &place("/"));
        assert_eq!(text.matches("wrong").count(), 100);
        assert!(text.ends_with("... and 30 more in a.html\n\n"));
    }

    #[test]
    fn names_and_messages_stay_data() {
        let diagnostic = Diagnostic::error(Code::Angular(8001), range(5, 6), "100%\n::error::x")
            .with_hint("mend it");
        let found = FileDiagnostic::new(
            &SourceFile::new(place("/repo/lib/a,b.html"), "\n😀<x>"),
            diagnostic,
        );
        expect![[r#"
            ::error file=lib/a%2Cb.html,line=2,col=3,title=NG8001::100%25%0A::error::x%0Ahelp: mend it
        "#]]
        .assert_eq(&annotation(&found, &place("/repo")));
        expect![[r#"{"file":"../lib/a,b.html","line":2,"column":3,"code":"NG8001","severity":"error","message":"100%\n::error::x\nhelp: mend it"}"#]].assert_eq(&json(&found, &place("/repo/app")).to_string());
    }
}
