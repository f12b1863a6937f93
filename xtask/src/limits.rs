//! Hostile and huge templates, through the command line, Node, the builders and the editor.

use anyhow::Result;
use xshell::cmd;

use crate::{Env, dist};

pub(crate) fn e2e(env: &Env) -> Result<()> {
    let package = dist::unpacked(env)?.current_dir();
    let (sh, kit, ngcast) = (env.node_shell()?, env.kit()?, env.ngcast()?);
    cmd!(sh, "node tests/e2e/limits/run.mjs {kit} {ngcast} {package}").run()?;
    Ok(cmd!(sh, "node tests/e2e/limits/workspace.mjs {kit} {package}").run()?)
}
