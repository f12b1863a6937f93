//! A fault as data, and the capped list of one text's faults.

use std::{fmt, ops::Deref};

use crate::{TextRange, limits::MAX_DIAGNOSTICS};

/// One fault in one source text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    /// The stable name of this kind of fault.
    pub code: Code,
    /// Whether it stops the build.
    pub severity: Severity,
    /// Where it is, in bytes.
    pub range: TextRange,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
}

impl Diagnostic {
    /// A fault that stops the build.
    pub fn error(code: Code, range: TextRange, message: impl Into<String>) -> Self {
        Self { code, severity: Severity::Error, range, message: message.into(), hint: None }
    }

    /// A likely mistake that still compiles.
    pub fn warning(code: Code, range: TextRange, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, range, message) }
    }

    /// Adds what to do about it.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }
}

/// Whether a diagnostic stops the build.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// There is no right output.
    Error,
    /// The output is right, but probably not what was meant.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// The stable name of a kind of fault. Angular's or TypeScript's own code is used wherever one
/// exists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Code {
    /// `NG8001` and kin.
    Angular(u32),
    /// `TS2322` and kin.
    TypeScript(u32),
    /// `NC0001` and kin: faults that only ngcast reports.
    Ngcast(u32),
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Angular(number) => write!(f, "NG{number}"),
            Self::TypeScript(number) => write!(f, "TS{number}"),
            Self::Ngcast(number) => write!(f, "NC{number:04}"),
        }
    }
}

/// Counts the diagnostics of one file, and admits [`MAX_DIAGNOSTICS`] of each severity.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cap {
    errors: usize,
    warnings: usize,
    has_named_limit: bool,
}

impl Cap {
    /// Counts one, and tells whether it is shown. The first to name a limit always is.
    pub fn admits(&mut self, diagnostic: &Diagnostic) -> bool {
        let count = match diagnostic.severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        *count += 1;
        let is_first_limit = diagnostic.code == Code::LIMIT && !self.has_named_limit;
        self.has_named_limit |= is_first_limit;
        *count <= MAX_DIAGNOSTICS || is_first_limit
    }
}

/// The diagnostics of one source text, up to [`MAX_DIAGNOSTICS`] of each severity.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    cap: Cap,
}

impl Diagnostics {
    /// Adds one, or only counts it once the cap is reached. The first to name a limit is always
    /// kept.
    #[cold]
    pub fn push(&mut self, diagnostic: Diagnostic) {
        if self.cap.admits(&diagnostic) {
            self.kept.push(diagnostic);
        }
    }

    /// Adds those of a text within this one, as `place` gives them back. What fell past their cap
    /// stays counted.
    #[inline]
    pub fn merge(&mut self, inner: Self, place: impl FnMut(Diagnostic) -> Diagnostic) {
        let (errors, warnings) =
            (self.cap.errors + inner.cap.errors, self.cap.warnings + inner.cap.warnings);
        self.extend(inner.into_iter().map(place));
        (self.cap.errors, self.cap.warnings) = (errors, warnings);
    }

    /// Takes back those that `keep` rejects.
    pub fn retain(&mut self, mut keep: impl FnMut(&Diagnostic) -> bool) {
        for dropped in self.kept.extract_if(.., |diagnostic| !keep(diagnostic)) {
            match dropped.severity {
                Severity::Error => self.cap.errors -= 1,
                Severity::Warning => self.cap.warnings -= 1,
            }
        }
    }

    /// Whether any error was added.
    pub fn has_errors(&self) -> bool {
        self.cap.errors > 0
    }

    /// How many errors were added, those past the cap included.
    pub fn error_count(&self) -> usize {
        self.cap.errors
    }

    /// How many diagnostics fell past the cap.
    pub fn omitted(&self) -> usize {
        self.cap.errors + self.cap.warnings - self.kept.len()
    }

    /// Whether a limit was passed. What follows such a diagnostic is noise, so later stages do not
    /// run.
    pub fn passed_limit(&self) -> bool {
        self.cap.has_named_limit
    }

    /// Puts them in source order.
    pub fn sort(&mut self) {
        self.kept.sort_by_key(|diagnostic| diagnostic.range.start());
    }
}

impl Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.kept
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        let mut diagnostics = Self::default();
        diagnostics.push(diagnostic);
        diagnostics
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.kept.into_iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|Diagnostic { code, severity, range, message, .. }| {
            writeln!(f, "{}[{code}] at {range:?}: {message}", severity.as_str())
        })
    }
}

impl std::error::Error for Diagnostics {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn warnings_never_crowd_out_an_error() {
        let mut diagnostics = Diagnostics::default();
        diagnostics.extend(
            (0..150).map(|_| Diagnostic::warning(Code::Angular(8101), TextRange::default(), "w")),
        );
        diagnostics.push(Diagnostic::error(Code::LIMIT, TextRange::default(), "e"));
        assert_eq!((diagnostics.len(), diagnostics.omitted()), (101, 50));
        assert_eq!(diagnostics[100].code.to_string(), "NC0001");
    }

    #[test]
    fn a_limit_is_named_past_the_cap_and_merging_keeps_the_count() {
        let error = |code| Diagnostic::error(code, TextRange::default(), "e");
        let mut inner = Diagnostics::default();
        inner.extend([Code::SYNTAX; 150].into_iter().chain([Code::LIMIT; 2]).map(error));
        let mut outer = Diagnostics::from(error(Code::SYNTAX));
        outer.merge(inner, |fault| fault);
        assert_eq!(
            (outer.len(), outer.error_count(), outer.omitted(), outer.passed_limit()),
            (101, 153, 52, true)
        );
    }
}
