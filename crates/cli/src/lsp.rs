//! `ngcast lsp`: the language server, on standard input and output.

use std::io;

use ngcast_lsp::Ending;

use crate::Outcome;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Changes nothing; many editors pass it
    #[arg(long)]
    stdio: bool,
}

/// The protocol asks for the exit code 1 unless the editor has sent `shutdown`.
pub(crate) fn run(_: Args) -> anyhow::Result<Outcome> {
    Ok(match ngcast_lsp::serve(io::stdin(), io::stdout().lock())? {
        Ending::Orderly => Outcome::Done,
        Ending::Abrupt => Outcome::InputErrors,
    })
}
