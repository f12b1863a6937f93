//! Why a project cannot be opened, or a file of it emitted.

use std::path::PathBuf;

use ngcast_capabilities::VersionError;
use ngcast_files::{FileDiagnostic, FileError};

/// A fault in the configuration or the environment. Faults in sources are diagnostics.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ProjectError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{} holds neither tsconfig.app.json nor tsconfig.json; name one with -p", .0.display())]
    NoConfig(PathBuf),
    #[error("{}: {problem}", path.display())]
    Config { path: PathBuf, problem: String },
    #[error("{}: `{option}` is not supported: {advice}", path.display())]
    UnsupportedOption { path: PathBuf, option: &'static str, advice: &'static str },
    #[error("cannot find @angular/core from {}; install the project's dependencies", .0.display())]
    NoAngular(PathBuf),
    #[error("a hook's compile step cannot run: {0}")]
    Hook(#[from] ngcast_pipeline::PipelineError),
    #[error("{} lies outside the root folder {}; set `rootDir`, or pass --root-dir", file.display(), root.display())]
    OutsideRoot { file: PathBuf, root: PathBuf },
    #[error("{} and {} would both be written to {}; rename one", sources[0].display(), sources[1].display(), output.display())]
    SameOutput { sources: [PathBuf; 2], output: PathBuf },
    #[error(transparent)]
    Version(#[from] VersionError),
}

/// Why there is no JavaScript for a file.
#[derive(Debug, thiserror::Error)]
pub enum EmitError {
    /// The file, or the component asked for in it, is not part of the program.
    #[error("{} is not part of the program", .0.display())]
    NotInProgram(PathBuf),
    /// The CSS that was given does not match [`Project::styles`](crate::Project::styles).
    #[error("the file has {0} stylesheets, and the CSS for each must be given")]
    StyleCount(usize),
    /// The file, or a template or an NgModule on which it depends, has errors.
    #[error("{}", .0.first().map_or("", |first| &first.diagnostic.message))]
    Diagnostics(Vec<FileDiagnostic>),
}
