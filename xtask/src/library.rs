//! Libraries: partial declarations and `.d.ts` files against ngc, and packages in use.

use anyhow::Result;
use xshell::cmd;

use crate::{Env, build, dist};

pub(crate) fn conformance(env: &Env) -> Result<()> {
    let (sh, ngcast) = (env.node_shell()?, env.ngcast()?);
    let mut installations = vec![env.kit()?];
    for version in build::VERSIONS {
        installations.push(build::install_angular(env, version)?);
    }
    for installation in installations {
        // The scripts import the Angular above them.
        let folder = installation.join("out/library");
        sh.remove_path(&folder)?;
        env.copy_folder("tests/conformance/library", &folder)?;
        env.copy_folder("tests/cases/emit", &folder.join("cases"))?;
        env.copy_folder("tests/cases/library", &folder.join("cases"))?;
        for name in sh.read_file(installation.join("refused.txt")).unwrap_or_default().lines() {
            sh.remove_path(folder.join("cases").join(name))?;
        }
        cmd!(sh, "node {folder}/partial.mjs {ngcast} {folder}/cases")
            .env("NGCAST_TYPESCRIPT", env.kit()?.join("node_modules/typescript7"))
            .run()?;
    }
    Ok(())
}

/// Uses the npm package as a library's author would, in the installation that `apps` has too.
pub(crate) fn e2e(env: &Env) -> Result<()> {
    let (tarball, folder) = (dist::run(env)?, env.work("apps"));
    let sh = env.browser_shell()?;
    sh.create_dir(&folder)?;
    sh.copy_file("tests/e2e/apps/package.json", &folder)?;
    for stale in ["node_modules/ngcast", "library"] {
        sh.remove_path(folder.join(stale))?;
    }
    env.copy_folder("tests/e2e/apps/builders", &folder.join("builders"))?;
    env.copy_folder("tests/e2e/library", &folder.join("library"))?;
    env.copy_folder("tests/conformance/library", &folder.join("library/comparer"))?;
    sh.change_dir(folder);
    let flags = "--legacy-peer-deps --ignore-scripts --no-audit --no-fund --no-package-lock";
    cmd!(sh, "npm install --prefer-offline {tarball}").args(flags.split(' ')).run()?;
    // The package must find its own TypeScript.
    Ok(cmd!(sh, "node --test library/*.test.mjs").env_remove("NGCAST_TYPESCRIPT").run()?)
}
