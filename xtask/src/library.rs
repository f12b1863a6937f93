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

/// Installs the packed tarball in a workspace with libraries, and uses it as their author would.
pub(crate) fn e2e(env: &Env) -> Result<()> {
    let (tarball, folder) = (dist::run(env)?, env.install_tests("tests/e2e/library")?);
    let sh = env.browser_shell()?;
    sh.change_dir(&folder);
    let flags =
        "--no-save --no-package-lock --legacy-peer-deps --ignore-scripts --no-audit --no-fund";
    cmd!(sh, "npm install {tarball}").args(flags.split(' ')).run()?;
    env.copy_folder("tests/conformance/library", &folder.join("comparer"))?;
    Ok(cmd!(sh, "node --test *.test.mjs").env_remove("NGCAST_TYPESCRIPT").run()?)
}
