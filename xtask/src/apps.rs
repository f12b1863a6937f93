//! Small Angular CLI projects, each run through the Vite plugin and through the builders.

use anyhow::Result;
use xshell::cmd;

use crate::{Env, dist};

pub(crate) fn e2e(env: &Env) -> Result<()> {
    let (tarball, folder) = (dist::run(env)?, env.work("apps"));
    let sh = env.browser_shell()?;
    // The package must find its own TypeScript.
    sh.set_var("NGCAST_TYPESCRIPT", "");
    cmd!(sh, "node tests/e2e/apps/run.mjs {folder} {tarball} vite,builder").run()?;

    env.copy_folder("tests/e2e/apps/builders", &folder.join("builders"))?;
    env.copy_folder("tests/e2e/apps/serve", &folder.join("serve"))?;
    sh.change_dir(folder);
    Ok(cmd!(sh, "node --test builders/*.test.mjs serve/*.test.mjs").run()?)
}
