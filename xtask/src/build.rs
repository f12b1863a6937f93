//! Tasks for `build`: against ngc, in Chromium, and against the Rust peer.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::cmd;

use crate::Env;

/// The shared cases, and our own under both kinds of class fields.
const CASES: [&str; 3] = [
    "tests/cases/emit/tsconfig.json",
    "tests/cases/build/tsconfig.json",
    "tests/cases/build/tsconfig.legacy.json",
];

/// Older versions of Angular. Each has a folder with a manifest, and the list of the cases that its
/// compiler refuses.
pub(crate) const VERSIONS: [&str; 2] = ["20", "21"];

pub(crate) fn conformance(env: &Env) -> Result<()> {
    let (sh, kit, ngcast) = (env.node_shell()?, env.kit()?, env.ngcast()?);
    for tsconfig in CASES {
        cmd!(sh, "node {kit}/project.mjs {ngcast} build {tsconfig}").run()?;
    }
    cmd!(sh, "node tests/conformance/build/faults.mjs {ngcast} {kit}/out/faults").run()?;
    cmd!(sh, "node --test tests/conformance/build/sass.test.mjs")
        .env("NGCAST", &ngcast)
        .env("NGCAST_KIT", &kit)
        .run()?;
    VERSIONS.into_iter().try_for_each(|version| older_angular(env, version, &kit, &ngcast))
}

pub(crate) fn install_angular(env: &Env, version: &str) -> Result<PathBuf> {
    let folder = env.work(&format!("angular-{version}"));
    env.npm_install(&format!("tests/conformance/build/angular-{version}"), &folder)?;
    Ok(folder)
}

fn older_angular(env: &Env, version: &str, kit: &Path, ngcast: &Path) -> Result<()> {
    let (sh, folder) = (env.node_shell()?, install_angular(env, version)?);
    let cases = folder.join("emit");
    sh.remove_path(&cases)?;
    env.copy_folder("tests/cases/emit", &cases)?;
    for name in sh.read_file(folder.join("refused.txt"))?.lines() {
        sh.remove_path(cases.join(name))?;
    }
    Ok(cmd!(sh, "node {kit}/project.mjs {ngcast} build {cases}/tsconfig.json").run()?)
}

pub(crate) fn e2e(env: &Env) -> Result<()> {
    let (sh, kit, ngcast, folder) =
        (env.browser_shell()?, env.kit()?, env.ngcast()?, env.work("project"));
    env.npm_install("tests/e2e/build", &folder)?;
    Ok(cmd!(sh, "node {folder}/dom.mjs {ngcast} {kit} {CASES...}").run()?)
}

pub(crate) fn bench(env: &Env) -> Result<()> {
    let (sh, kit, ngcast) = (env.node_shell()?, env.kit()?, env.ngcast()?);
    Ok(cmd!(sh, "node tests/bench/build/run.mjs {ngcast} {kit}").run()?)
}
