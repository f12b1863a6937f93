//! Libraries: partial declarations and `.d.ts` files against ngc, and packages in use.

use anyhow::Result;
use xshell::cmd;

use crate::{Env, build};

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
