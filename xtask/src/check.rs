//! Tasks for `check`: the cases, comparisons with ngc, a project in memory, watching, and
//! hardships.

use anyhow::Result;
use xshell::cmd;

use crate::Env;

pub(crate) fn conformance(env: &Env) -> Result<()> {
    let (sh, kit, ngcast) = (env.node_shell()?, env.kit()?, env.ngcast()?);
    let node_modules = kit.join("node_modules");
    sh.set_var("NGCAST_TYPESCRIPT", node_modules.join("typescript7"));
    cmd!(sh, "node {kit}/errors.mjs {ngcast} tests/cases/errors").run()?;
    cmd!(sh, "node {kit}/project.mjs {ngcast} check tests/cases/emit/tsconfig.json").run()?;
    // With `--workspace`, it reuses what `cargo xtask test` has built.
    cmd!(sh, "cargo test --quiet --workspace --test in_memory -- --ignored").run()?;
    cmd!(sh, "node tests/conformance/check/options.mjs {ngcast} {node_modules}").run()?;
    cmd!(sh, "node tests/conformance/check/mistakes.mjs {ngcast} tests/cases/emit/tsconfig.json --node-modules {node_modules}")
        .run()?;
    cmd!(sh, "node tests/conformance/check/watch.mjs {ngcast} {node_modules}").run()?;
    Ok(cmd!(sh, "node tests/conformance/check/hardships.mjs {ngcast} {node_modules}").run()?)
}
