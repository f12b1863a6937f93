//! The development server and the tests, beside Angular's own.

use anyhow::Result;
use xshell::cmd;

use crate::{Env, dist};

/// The CPU time from a cold start to the first page, and to the first test.
pub(crate) fn bench(env: &Env) -> Result<()> {
    let (tarball, folder) = (dist::run(env)?, env.work("serve"));
    env.npm_install("tests/e2e/apps", &folder)?;
    env.copy_folder("tests/bench/serve", &folder)?;
    let sh = env.browser_shell()?;
    sh.change_dir(folder);
    let flags = ["--no-save", "--legacy-peer-deps", "--ignore-scripts", "--no-audit", "--no-fund"];
    cmd!(sh, "npm install {flags...} {tarball}").run()?;
    Ok(cmd!(sh, "node run.mjs").run()?)
}
