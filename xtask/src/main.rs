//! `cargo xtask`: the one entry to tests, lints, conformance runs, benchmarks and packaging.

#![allow(clippy::disallowed_methods, reason = "a shell works on the disk")]

mod apps;
mod build;
mod check;
mod commands;
mod compile;
mod differential;
mod directions;
mod dist;
mod editor;
mod env;
mod explain;
mod fuzz;
mod install;
mod library;
mod limits;
mod link;
mod lint;
mod manual;
mod optimizer;
mod options;
mod platforms;
mod programs;
mod render;
mod serve;
mod ssr;
mod styles;
mod versions;
mod vite;

use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Parser;
use env::Env;
use xshell::cmd;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the Rust tests; needs only Rust
    Test,
    /// Run rustfmt, clippy, rustdoc, oxlint and tsc; and clippy for Windows and macOS
    Lint(Parts),
    /// Compare with Angular's own tools
    Conformance(Parts),
    /// Run real applications in Chromium
    E2e(Parts),
    /// Measure against the peers, side by side
    Bench(Parts),
    /// Compare generated templates with the official compiler
    Differential(differential::Args),
    /// Fuzz the parsers
    Fuzz(fuzz::Args),
    /// Build the npm packages
    Dist,
    /// Build the VS Code extension
    Extension,
}

#[derive(clap::Args)]
struct Parts {
    /// Run only these parts
    names: Vec<String>,
    /// Leave this part out
    #[arg(long, value_name = "NAME")]
    skip: Vec<String>,
}

type Part = (&'static str, fn(&Env) -> Result<()>);

const LINT: &[Part] =
    &[("code", lint::run), ("directions", directions::lint), ("platforms", platforms::lint)];

const CONFORMANCE: &[Part] = &[
    ("compile", compile::conformance),
    ("link", link::conformance),
    ("styles", styles::conformance),
    ("differential", differential::conformance),
    ("build", build::conformance),
    ("library", library::conformance),
    ("optimizer", optimizer::conformance),
    ("check", check::conformance),
    ("programs", programs::conformance),
    ("render", render::conformance),
    ("options", options::conformance),
    ("versions", versions::conformance),
];

const E2E: &[Part] = &[
    ("link", link::e2e),
    ("build", build::e2e),
    ("editor", editor::e2e),
    ("explain", explain::e2e),
    ("vite", vite::e2e),
    ("apps", apps::e2e),
    ("ssr", ssr::e2e),
    ("manual", manual::e2e),
    ("library", library::e2e),
    ("limits", limits::e2e),
    ("install", install::e2e),
    ("platforms", platforms::e2e),
];

const BENCH: &[Part] = &[
    ("compile", compile::bench),
    ("link", link::bench),
    ("build", build::bench),
    ("styles", styles::bench),
    ("render", render::bench),
    ("commands", commands::bench),
    ("node", vite::bench),
    ("serve", serve::bench),
];

fn main() -> Result<()> {
    let env = Env::new();
    match Task::parse() {
        Task::Test => {
            let sh = env.shell()?;
            Ok(cmd!(sh, "cargo test --workspace").run()?)
        }
        Task::Lint(parts) => parts.run(LINT, &env),
        Task::Conformance(parts) => parts.run(CONFORMANCE, &env),
        Task::E2e(parts) => parts.run(E2E, &env),
        Task::Bench(parts) => parts.run(BENCH, &env),
        Task::Differential(args) => differential::run(&env, args),
        Task::Extension => editor::pack_extension(&env).map(drop),
        Task::Fuzz(args) => fuzz::run(&env, args),
        Task::Dist => dist::run_for_registry(&env).map(drop),
    }
}

impl Parts {
    fn run(&self, parts: &[Part], env: &Env) -> Result<()> {
        let known: Vec<&str> = parts.iter().map(|&(name, _)| name).collect();
        for name in self.names.iter().chain(&self.skip) {
            ensure!(
                known.contains(&name.as_str()),
                "there is no part `{name}`; choose from {}",
                known.join(", ")
            );
        }
        let mut failed = Vec::new();
        for &(name, run) in parts {
            let is_among = |names: &[String]| names.iter().any(|other| other == name);
            if is_among(&self.skip) || !(self.names.is_empty() || is_among(&self.names)) {
                continue;
            }
            eprintln!("== {name}");
            let start = Instant::now();
            if let Err(error) = run(env) {
                eprintln!("{error:#}");
                failed.push(name);
            }
            eprintln!("== {name} took {} s", start.elapsed().as_secs());
        }
        ensure!(failed.is_empty(), "these parts failed: {}", failed.join(", "));
        Ok(())
    }
}
