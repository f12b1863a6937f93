//! Generated input, compared with Angular's own parser, linker and compiler.

use anyhow::Result;
use xshell::cmd;

use crate::Env;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many components to generate
    #[arg(long, default_value_t = 20_000)]
    count: u32,
    /// The seed of the first; each seed names one component
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// How many kinds of difference to shrink and print
    #[arg(long, default_value_t = 5)]
    show: u32,
}

pub(crate) fn conformance(env: &Env) -> Result<()> {
    run(env, Args { count: 1000, seed: 0, show: 1 })
}

pub(crate) fn run(env: &Env, args: Args) -> Result<()> {
    let (sh, kit, ngcast) = (env.node_shell()?, env.kit()?, env.ngcast()?);
    let [count, seed, show] = [args.count, args.seed, args.show].map(|number| number.to_string());
    cmd!(sh, "cargo build --quiet --package ngcast-dom --example outline").run()?;
    let outline = env.root.join("target/debug/examples/outline");
    cmd!(sh, "node tests/conformance/differential/markup.mjs {kit} {outline} {count}").run()?;
    cmd!(sh, "node tests/conformance/differential/link.mjs {kit} {ngcast} --count {count} --seed {seed} --show {show}").run()?;
    // ngc takes several times as long as the linker.
    let count = args.count.div_ceil(5).to_string();
    Ok(cmd!(sh, "node tests/conformance/differential/build.mjs {kit} {ngcast} {count} {seed}")
        .run()?)
}
