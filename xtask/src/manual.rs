//! The manual's examples, run as they are written.

use anyhow::Result;
use xshell::cmd;

use crate::{Env, dist};

pub(crate) fn e2e(env: &Env) -> Result<()> {
    let package = dist::unpacked(env)?.current_dir();
    let (sh, kit, ngcast) = (env.node_shell()?, env.kit()?, env.ngcast()?);
    sh.set_var("NGCAST_TYPESCRIPT", kit.join("node_modules/typescript7"));
    Ok(cmd!(sh, "node tests/e2e/manual/run.mjs {ngcast} {kit}/node_modules {package}").run()?)
}
