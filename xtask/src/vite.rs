//! Tasks for the npm package and its Vite plugin.

use anyhow::Result;
use xshell::cmd;

use crate::{Env, dist};

/// Installs the packed tarball in an application outside the checkout, and uses it there as a
/// developer would.
pub(crate) fn e2e(env: &Env) -> Result<()> {
    let tarball = dist::run(env)?;
    let folder = tempfile::Builder::new().prefix("ngcast shop ").tempdir()?;
    env.copy_folder("tests/e2e/vite/app", folder.path())?;
    env.copy_folder("tests/e2e/vite/e2e", &folder.path().join("e2e"))?;
    let sh = env.browser_shell()?;
    sh.change_dir(folder.path());
    cmd!(
        sh,
        "npm install --save-dev --prefer-offline --ignore-scripts --no-audit --no-fund {tarball}"
    )
    .run()?;
    // The tests edit the application, so they take turns.
    Ok(cmd!(sh, "node --test --test-concurrency=1 e2e/*.test.mjs")
        .env_remove("NGCAST_TYPESCRIPT")
        .run()?)
}

/// Times each entry point of the package, beside the command line and the Rust peer.
pub(crate) fn bench(env: &Env) -> Result<()> {
    dist::run(env)?;
    let (sh, kit, package) = (env.node_shell()?, env.kit()?, env.work("package"));
    Ok(cmd!(sh, "node tests/bench/node/run.mjs {package} {kit}").run()?)
}
