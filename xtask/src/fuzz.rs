//! Tasks for `fuzz`.

use anyhow::{Result, bail};

use crate::Env;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_env: &Env, _args: Args) -> Result<()> {
    bail!("not built yet")
}
