//! Why types could not be checked.

use std::{io, path::PathBuf};

/// TypeScript's main package, under any alias, would take over the project's `tsc`.
fn remedy() -> String {
    let package = crate::locate::platform_package();
    format!("ngcast's npm package comes with one; or run: npm install --save-optional {package}@7")
}

/// Types could not be checked, so nothing is known about them.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum CheckerError {
    #[error(
        "checking types needs TypeScript 7.1.1 or later, and no node_modules at or above {} has \
         it\n{}",
        folder.display(),
        remedy()
    )]
    NotInstalled { folder: PathBuf },
    #[error(
        "checking types needs TypeScript 7.1.1 or later, and {} holds {found}\n{}",
        folder.display(),
        remedy()
    )]
    WrongPackage { folder: PathBuf, found: String },
    #[error("the TypeScript in {} lacks its program, {package}\n{}", folder.display(), remedy())]
    NoProgram { folder: PathBuf, package: String },
    #[error("cannot start {}: {error}", program.display())]
    Start { program: PathBuf, error: io::Error },
    #[error("TypeScript crashed ({status}), so types were not checked\n{output}")]
    Crashed { status: String, output: String },
    #[error("TypeScript failed at `{method}`, so types were not checked: {reason}")]
    Refused { method: &'static str, reason: String },
    #[error("TypeScript rejects the code that checks the templates of {}: {reason}", file.display())]
    BadCode { file: PathBuf, reason: String },
    #[error("the request to TypeScript was cancelled")]
    Cancelled,
    #[error("TypeScript has no project loaded")]
    NotLoaded,
    #[error(transparent)]
    File(#[from] ngcast_files::FileError),
}
