//! Formatting and lints, for Rust and for JavaScript, tests included.

use anyhow::Result;
use xshell::cmd;

use crate::Env;

pub(crate) fn run(env: &Env) -> Result<()> {
    let sh = env.node_shell()?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo fmt --check --manifest-path tests/fuzz/Cargo.toml").run()?;
    cmd!(sh, "rustfmt --check --edition 2024").args(sh.read_dir("tests/e2e/install")?).run()?;
    cmd!(sh, "cargo clippy --quiet --workspace --all-targets -- --deny warnings").run()?;
    cmd!(sh, "cargo doc --quiet --workspace --no-deps")
        .env("RUSTDOCFLAGS", "--deny warnings")
        .run()?;

    let tools = env.work("lint");
    env.npm_install("tests/lint", &tools)?;
    cmd!(sh, "{tools}/node_modules/.bin/oxlint --deny-warnings").run()?;
    crate::editor::check_extension(env)?;
    crate::dist::compile_typescript(env).map(drop)
}
