//! Coverage-guided fuzzing with libFuzzer, on stable Rust. The targets are in `tests/fuzz`.

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::Env;

/// Each target, and the file in `tests/fuzz/seeds` that has one starting input on each line.
const TARGETS: [(&str, &str); 10] = [
    ("html", "html"),
    ("binding", "binding"),
    ("selector", "selector"),
    ("style", "style"),
    ("linker", "linker"),
    ("template", "html"),
    ("typescript", "typescript"),
    ("project", "project"),
    ("localize", "localize"),
    ("optimizer", "optimizer"),
];

const INSTRUMENT: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run only these targets
    #[arg(value_parser = TARGETS.map(|(name, _)| name))]
    targets: Vec<String>,
    /// How long to run each target
    #[arg(long, default_value_t = 600)]
    seconds: u32,
}

pub(crate) fn run(env: &Env, args: Args) -> Result<()> {
    let (sh, work) = (env.shell()?, env.work("fuzz"));
    // Naming the target keeps the instrumentation out of build scripts and macros.
    let host = cmd!(sh, "rustc --print host-tuple").read()?;
    cmd!(sh, "cargo build --quiet --manifest-path tests/fuzz/Cargo.toml --target {host} --target-dir {work}")
        .env("RUSTFLAGS", INSTRUMENT)
        .run()
        .context("cannot build the fuzzer, which needs a C++ compiler as well as Rust")?;
    let fuzzer = work.join(host).join("debug/ngcast-fuzz");

    let mut failed = Vec::new();
    for (name, seeds) in TARGETS {
        if !args.targets.is_empty() && !args.targets.iter().any(|chosen| chosen == name) {
            continue;
        }
        let corpus = work.join("corpus").join(name);
        for (number, seed) in
            sh.read_file(format!("tests/fuzz/seeds/{seeds}.txt"))?.lines().enumerate()
        {
            sh.write_file(corpus.join(format!("seed-{number}")), seed)?;
        }
        let (seconds, findings) = (args.seconds.to_string(), work.join(format!("{name}-")));
        let limits = [
            "-max_len=1024",
            "-timeout=5",
            "-rss_limit_mb=1024",
            "-verbosity=0",
            "-print_funcs=0",
            "-print_final_stats=1",
        ];
        let run = cmd!(
            sh,
            "{fuzzer} {corpus} -max_total_time={seconds} -artifact_prefix={findings} {limits...}"
        );
        if run.env("NGCAST_FUZZ_TARGET", name).run().is_err() {
            failed.push(name);
        }
    }
    ensure!(
        failed.is_empty(),
        "{} failed; the inputs are saved in {}",
        failed.join(", "),
        work.display()
    );
    Ok(())
}
