//! Tasks for the npm package and its Vite plugin.

use anyhow::Result;
use tempfile::TempDir;
use xshell::{Shell, cmd};

use crate::{Env, dist};

/// Uses the packed tarball as a developer would, in a current application and in an older one.
pub(crate) fn e2e(env: &Env) -> Result<()> {
    let (sh, folder) = installed_in(env, "tests/e2e/vite/app")?;
    env.copy_folder("tests/e2e/vite/e2e", &folder.path().join("e2e"))?;
    // The tests edit the application, so they take turns.
    cmd!(sh, "node --test --test-concurrency=1 e2e/*.test.mjs")
        .env_remove("NGCAST_TYPESCRIPT")
        .run()?;

    let (sh, _folder) = installed_in(env, "tests/e2e/vite/older")?;
    Ok(cmd!(sh, "node node_modules/vitest/vitest.mjs run").env_remove("NGCAST_TYPESCRIPT").run()?)
}

/// A copy of an application outside the checkout, with the tarball installed, and a shell in it.
fn installed_in(env: &Env, application: &str) -> Result<(Shell, TempDir)> {
    let tarball = dist::run(env)?;
    let folder = tempfile::Builder::new().prefix("ngcast shop ").tempdir()?;
    env.copy_folder(application, folder.path())?;
    let sh = env.browser_shell()?;
    sh.change_dir(folder.path());
    cmd!(
        sh,
        "npm install --save-dev --prefer-offline --ignore-scripts --no-audit --no-fund {tarball}"
    )
    .run()?;
    Ok((sh, folder))
}

/// Times each entry point of the package, beside the command line and the Rust peer.
pub(crate) fn bench(env: &Env) -> Result<()> {
    dist::run(env)?;
    let (sh, kit, package) = (env.node_shell()?, env.kit()?, env.work("package"));
    Ok(cmd!(sh, "node tests/bench/node/run.mjs {package} {kit}").run()?)
}
