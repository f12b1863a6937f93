//! Why a source cannot be emitted.

use std::path::PathBuf;

use ngcast_files::FileDiagnostic;

/// Why there is no JavaScript for a file.
#[derive(Debug, thiserror::Error)]
pub enum EmitError {
    /// The file, or the component asked for in it, is not part of the program.
    #[error("{} is not part of the program", .0.display())]
    NotInProgram(PathBuf),
    /// The CSS that was given does not match the file's [styles](crate::FileEmit::styles).
    #[error("the file has {0} stylesheets, and the CSS for each must be given")]
    StyleCount(usize),
    /// The file, or a template or an NgModule on which it depends, has errors.
    #[error("{}", .0.first().map_or("", |first| &first.diagnostic.message))]
    Diagnostics(Vec<FileDiagnostic>),
}
