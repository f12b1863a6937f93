//! The time of every command on inputs of several sizes.

use anyhow::Result;
use xshell::cmd;

use crate::Env;

pub(crate) fn bench(env: &Env) -> Result<()> {
    let (sh, kit, ngcast) = (env.node_shell()?, env.kit()?, env.ngcast()?);
    Ok(cmd!(sh, "node tests/bench/commands/run.mjs {kit} {ngcast}").run()?)
}
