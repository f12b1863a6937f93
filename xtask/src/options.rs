//! Holds the builders' options against the schemas of Angular's own.

use anyhow::Result;
use xshell::cmd;

use crate::{Env, dist};

pub(crate) fn conformance(env: &Env) -> Result<()> {
    let package = dist::compile_typescript(env)?.current_dir();
    let (sh, work) = (env.node_shell()?, env.work("options"));
    Ok(cmd!(sh, "node tests/conformance/options/run.mjs {work} {package}").run()?)
}
