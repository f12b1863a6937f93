//! Why a configuration cannot be read.

use std::path::{Path, PathBuf};

use ngcast_files::FileError;

/// A fault in a tsconfig, or in a file that it extends.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ConfigError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{} holds neither tsconfig.app.json nor tsconfig.json; name one with -p", .0.display())]
    Missing(PathBuf),
    #[error("{}: {problem}", path.display())]
    Malformed { path: PathBuf, problem: String },
}

impl ConfigError {
    /// A `problem` with the content of the file at `path`.
    pub fn malformed(path: &Path, problem: impl ToString) -> Self {
        Self::Malformed { path: path.into(), problem: problem.to_string() }
    }
}
