//! Translations and server rendering, on projects that Angular's own schematics generate.

use anyhow::Result;
use xshell::cmd;

use crate::{Env, dist};

pub(crate) fn e2e(env: &Env) -> Result<()> {
    let (tarball, folder) = (dist::run(env)?, env.install_tests("tests/e2e/ssr")?);
    let sh = env.browser_shell()?;
    sh.change_dir(folder);
    // A new tarball has the old version, so npm would keep what it has.
    sh.remove_path("node_modules/ngcast")?;
    let flags = "--no-save --no-package-lock --legacy-peer-deps --ignore-scripts --prefer-offline";
    let flags = flags.split(' ');
    cmd!(sh, "npm install --no-audit --no-fund {flags...} {tarball}").run()?;
    let tests = cmd!(sh, "node --test --test-concurrency=2 *.test.mjs");
    Ok(tests.env_remove("NGCAST_TYPESCRIPT").run()?)
}
