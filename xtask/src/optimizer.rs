//! Runs `async` code beside what the optimizer makes of it for Zone.js.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

use anyhow::Result;
use xshell::cmd;

use crate::Env;

pub(crate) fn conformance(env: &Env) -> Result<()> {
    let (sh, kit) = (env.node_shell()?, env.kit()?);
    let binding = env.binaries()?.join(format!("{DLL_PREFIX}ngcast_node{DLL_SUFFIX}"));
    Ok(cmd!(sh, "node tests/conformance/optimizer/run.mjs {binding} {kit}").run()?)
}
