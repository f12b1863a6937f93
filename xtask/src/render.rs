//! Tasks for `render`: the runtime against Angular's server renderer.

use anyhow::Result;
use xshell::cmd;

use crate::Env;

pub(crate) fn conformance(env: &Env) -> Result<()> {
    let (sh, kit, ngcast, work) =
        (env.node_shell()?, env.kit()?, env.ngcast()?, env.work("render"));
    let generated = sh.create_dir(work)?.join("generated.json");
    cmd!(sh, "node tests/conformance/render/generate.mjs {generated}").run()?;
    for cases in
        ["tests/cases/render.json".into(), "tests/conformance/render/cases.json".into(), generated]
    {
        cmd!(sh, "node {kit}/render.mjs {ngcast} {cases}").run()?;
    }
    Ok(())
}

pub(crate) fn bench(env: &Env) -> Result<()> {
    let (sh, kit, work) = (env.node_shell()?, env.kit()?, env.work("render"));
    cmd!(sh, "cargo build --quiet --release --package ngcast-runtime --example table")
        .quiet()
        .run()?;
    let table = env.root.join("target/release/examples/table");
    Ok(cmd!(sh, "node tests/bench/render/run.mjs {kit} {work} {table}").run()?)
}
