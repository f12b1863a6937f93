//! Why a question has no answer.

use std::path::PathBuf;

use ngcast_checker::CheckerError;

pub(crate) type Result<T> = std::result::Result<T, IdeError>;

/// Why a question has no answer. The workspace stays usable after any of these.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum IdeError {
    #[error(
        "{} is in no Angular project: no tsconfig above it includes it, or a component that names it",
        .0.display()
    )]
    NoProject(PathBuf),
    #[error("cannot open the project {}: {reason}", tsconfig.display())]
    Project { tsconfig: PathBuf, reason: String },
    #[error(transparent)]
    TypeScript(#[from] CheckerError),
    /// A rename that would break the program.
    #[error("{0}")]
    Refused(String),
}

impl IdeError {
    /// Whether the work was stopped by its [`Cancellation`](crate::Cancellation).
    pub fn is_cancelled(&self) -> bool {
        matches!(self, Self::TypeScript(CheckerError::Cancelled))
    }
}
