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
    spare_memory();
    Ok(match ngcast_lsp::serve(io::stdin(), io::stdout().lock())? {
        Ending::Orderly => Outcome::Done,
        Ending::Abrupt => Outcome::InputErrors,
    })
}

/// The allocator's defaults suit a command that ends soon. A server runs all day beside other
/// programs, so it gives freed memory back at once, and in small pages.
fn spare_memory() {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    mimalloc::option_set_enabled(mimalloc::sys::mi_option_allow_thp, false);
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
}
