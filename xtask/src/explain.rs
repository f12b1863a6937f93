//! The page of `compile --format html`, tested in Chromium.

use anyhow::Result;
use xshell::cmd;

use crate::Env;

pub(crate) fn e2e(env: &Env) -> Result<()> {
    let (sh, folder) = (env.browser_shell()?, env.work("explain"));
    env.npm_install("tests/e2e/explain", &folder)?;
    sh.set_var("NGCAST", env.ngcast()?);
    sh.set_var("NGCAST_KIT", env.kit()?);
    Ok(cmd!(sh, "node --test {folder}/page.test.mjs").run()?)
}
