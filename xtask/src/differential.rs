//! Tasks for `differential`.

use anyhow::{Result, bail};

use crate::Env;

pub(crate) fn conformance(_env: &Env) -> Result<()> {
    bail!("not built yet")
}

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_env: &Env, _args: Args) -> Result<()> {
    bail!("not built yet")
}
