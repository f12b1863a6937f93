//! Hostile and huge templates, through the command line and through Node.

use anyhow::Result;
use xshell::cmd;

use crate::{Env, dist};

pub(crate) fn e2e(env: &Env) -> Result<()> {
    dist::run(env)?;
    let (sh, kit, ngcast, package) =
        (env.node_shell()?, env.kit()?, env.ngcast()?, env.work("package"));
    Ok(cmd!(sh, "node tests/e2e/limits/run.mjs {kit} {ngcast} {package}").run()?)
}
