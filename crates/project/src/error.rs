//! Why a project cannot be opened.

use std::path::PathBuf;

use ngcast_capabilities::VersionError;
use ngcast_tsconfig::ConfigError;

/// A fault in the configuration or the environment. Faults in sources are diagnostics.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ProjectError {
    #[error(transparent)]
    Config(#[from] ConfigError),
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
