//! Small programs, held against ngc: `check` must reject the same ones, and the others must print
//! the same once `build` has compiled them.

use anyhow::Result;
use xshell::cmd;

use crate::Env;

const ARCHIVES: [&str; 3] = ["programs.txt", "build-programs.txt", "check-programs.txt"];

pub(crate) fn conformance(env: &Env) -> Result<()> {
    let (sh, kit, ngcast) = (env.node_shell()?, env.kit()?, env.ngcast()?);
    for archive in ARCHIVES {
        cmd!(sh, "node {kit}/programs.mjs {ngcast} tests/cases/{archive}").run()?;
    }
    Ok(())
}
