//! Builds the npm package for this platform: its TypeScript, the native binding and the command line.

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX},
    path::PathBuf,
};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::Env;

/// Writes the tarball to `target/dist` and returns its path.
pub(crate) fn run(env: &Env) -> Result<PathBuf> {
    let (release, sh) = (env.binaries()?, compile_typescript(env)?);
    let platform = cmd!(sh, "node --print").arg("`${process.platform}-${process.arch}`").read()?;
    let native = sh.create_dir(format!("native/{platform}"))?;
    sh.copy_file(release.join(format!("ngcast{EXE_SUFFIX}")), &native)?;
    sh.copy_file(
        release.join(format!("{DLL_PREFIX}ngcast_node{DLL_SUFFIX}")),
        native.join("ngcast.node"),
    )?;
    let folder = sh.create_dir(env.root.join("target/dist"))?;
    let tarball = folder.join(cmd!(sh, "npm pack --silent --pack-destination {folder}").read()?);
    println!("{}", tarball.display());
    Ok(tarball)
}

/// Checks the package's TypeScript and compiles it in a copy. Returns a shell in that copy.
pub(crate) fn compile_typescript(env: &Env) -> Result<Shell> {
    let (sh, folder) = (env.node_shell()?, env.work("package"));
    ["src", "dist", "native"]
        .into_iter()
        .try_for_each(|stale| sh.remove_path(folder.join(stale)))?;
    env.npm_install("crates/node/package", &folder)?;
    sh.change_dir(folder);
    cmd!(sh, "node node_modules/typescript/bin/tsc").run()?;
    Ok(sh)
}
