//! The `--dialect` option.

use ngcast_compiler::Options;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(crate) enum DialectName {
    /// Today's template language
    #[default]
    Angular,
    /// The template language of 2015
    Classic,
}

impl DialectName {
    pub(crate) fn options(self) -> Options {
        match self {
            Self::Angular => Options::default(),
            Self::Classic => Options::classic(),
        }
    }
}
