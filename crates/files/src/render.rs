//! A diagnostic as text for people: message, place, source snippet and hint.

use std::{borrow::Cow, ops::Range, path::Path};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use ngcast_diagnostics::Severity;

use crate::{FileDiagnostic, Position};

/// Minified sources have lines of megabytes, and messages quote them, so everything shown is
/// clipped.
const CONTEXT_BYTES: usize = 100;
const MARKED_BYTES: usize = 300;
const MESSAGE_BYTES: usize = 2000;

/// Whether text carries terminal colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Colors {
    Ansi,
    None,
}

impl FileDiagnostic {
    /// The text for people, with the path shown from `base`.
    pub fn render(&self, base: &Path, colors: Colors) -> String {
        let Self { file, diagnostic } = self;
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let Position { line, column } = self.position();
        let (shown, marked) = excerpt(file.text(), diagnostic.range.into());
        // The place is written here, since a snippet would count its column from the start of the
        // clipped excerpt.
        let gutter = (line as usize + shown.matches('\n').count()).to_string().len();
        let path = crate::paths::with_slashes(self.path_from(base));
        let place = format!("{:gutter$}--> {path}:{line}:{column}", "");
        let snippet = Snippet::source(shown)
            .line_start(line as usize)
            .annotation(AnnotationKind::Primary.span(marked));
        let title =
            level.clone().primary_title(clip(&diagnostic.message)).id(diagnostic.code.to_string());
        let hint = diagnostic.hint.as_deref().map(|hint| Level::HELP.message(clip(hint)));
        let body = Group::with_level(level).element(snippet).elements(hint);
        let renderer = if colors == Colors::Ansi { Renderer::styled() } else { Renderer::plain() };
        [renderer.render(&[Group::with_title(title)]), place, renderer.render(&[body])].join("\n")
    }
}

/// The lines around `range`, and where the range is in them.
fn excerpt(text: &str, range: Range<usize>) -> (&str, Range<usize>) {
    let boundary = |at| text.floor_char_boundary(at);
    let start = boundary(range.start);
    let end = boundary(range.end.min(start + MARKED_BYTES));
    let before = &text[boundary(start.saturating_sub(CONTEXT_BYTES))..start];
    let after = &text[end..boundary(end + CONTEXT_BYTES)];
    let before = before.rsplit(['\r', '\n']).next().unwrap_or_default().len();
    let after = after.split(['\r', '\n']).next().unwrap_or_default().len();
    (&text[start - before..end + after], before..before + end - start)
}

fn clip(message: &str) -> Cow<'_, str> {
    if message.len() <= MESSAGE_BYTES {
        return message.into();
    }
    format!("{}…", &message[..message.floor_char_boundary(MESSAGE_BYTES)]).into()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;
    use ngcast_diagnostics::{Code, Diagnostic, range};
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::SourceFile;

    fn render(text: &str, start: usize, end: usize) -> String {
        let diagnostic =
            Diagnostic::error(Code::SYNTAX, range(start, end), "wrong").with_hint("mend it");
        FileDiagnostic::new(&SourceFile::new("app/a.html", text), diagnostic)
            .render(Path::new("app"), Colors::None)
    }

    #[test]
    fn shows_code_place_snippet_and_hint() {
        expect![[r#"
            error[NG5002]: wrong
             --> a.html:2:4
              |
            2 | 😀 </b> x
              |    ^^^^
              |
              = help: mend it"#]]
        .assert_eq(&render("<p>\r\n😀 </b> x\r\n</p>", 10, 14));
    }

    #[test]
    fn a_huge_line_gives_short_output() {
        assert!(render(&"é".repeat(100_000), 50_001, 190_000).len() < 2000);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_range_renders(text in "[a é😀\t\r\n]{0,30}", start in 0..80usize, length in 0..80usize) {
            prop_assert!(render(&text, start, start + length).starts_with("error[NG5002]: wrong"));
        }
    }
}
