//! Why types could not be checked.

use std::{io, path::PathBuf};

const INSTALL: &str = "npm install --save-dev typescript7@npm:typescript@7";

/// Types could not be checked, so nothing is known about them.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum CheckerError {
    #[error(
        "checking types needs TypeScript 7.1 or later, and no node_modules at or above {} has it\n\
         install it beside the project's own TypeScript with: {INSTALL}",
        folder.display()
    )]
    NotInstalled { folder: PathBuf },
    #[error("{} is not a package of TypeScript 7.1 or later\ninstall one with: {INSTALL}", folder.display())]
    WrongPackage { folder: PathBuf },
    #[error("the TypeScript in {} lacks its program, {package}\ninstall it again with: {INSTALL}", folder.display())]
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
