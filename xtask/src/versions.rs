//! The table of capabilities, against the releases of Angular on both sides of each threshold.

use anyhow::Result;
use xshell::cmd;

use crate::Env;

pub(crate) fn conformance(env: &Env) -> Result<()> {
    let (sh, kit, ngcast) = (env.node_shell()?, env.kit()?, env.ngcast()?);
    let work = env.work("versions");
    Ok(cmd!(sh, "node tests/conformance/versions/run.mjs {kit} {ngcast} {work}").run()?)
}
