//! Source text to ProtoView: against the 2015 answers and Angular's binder, and its speed.

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::cmd;

use crate::Env;

pub(crate) fn conformance(env: &Env) -> Result<()> {
    let (sh, kit, ngcast) = (env.node_shell()?, env.kit()?, env.ngcast()?);
    cmd!(sh, "node tests/conformance/compile/classic/run.mjs {ngcast} tests/conformance/compile/classic/cases.jsonl").run()?;
    cmd!(sh, "node tests/conformance/compile/faults.mjs {kit} {ngcast}").run()?;
    cmd!(sh, "cargo test --quiet --workspace --test prefixes -- --ignored")
        .env("NGCAST_KIT", &kit)
        .run()?;
    Ok(cmd!(sh, "node {kit}/templates.mjs {ngcast}").run()?)
}

pub(crate) fn bench(env: &Env) -> Result<()> {
    let (sh, kit) = (env.node_shell()?, env.kit()?);
    let ours = |megabytes: Option<&str>| {
        let run = cmd!(
            sh,
            "cargo bench --quiet -p ngcast-compiler --bench front_end -- {kit}/templates {megabytes...}"
        );
        Figures::parse(&run.read()?, "seconds")
    };
    let corpus = ours(None)?;
    println!("source to ProtoView, one thread, {} kB of templates", (corpus.bytes / 1e3).round());
    println!("  ngcast: {:.1} MB/s", corpus.megabytes_per_second());
    // Three rounds are the kit's default. Node's optimizer goes on for longer, so its best is shown
    // too.
    for rounds in ["3", "20"] {
        let angular =
            cmd!(sh, "node --single-threaded {kit}/peers.mjs --child binder --rounds {rounds}")
                .read()?;
        let angular = Figures::parse(&angular, "cpu")?;
        let (speed, ratio) = (angular.megabytes_per_second(), angular.seconds / corpus.seconds);
        println!(
            "  parseTemplate and R3TargetBinder, best of {rounds} rounds: {speed:.1} MB/s; ngcast is {ratio:.1}x"
        );
    }

    let best_of_seven = |megabytes| {
        let runs = (0..7).map(|_| ours(Some(megabytes))).collect::<Result<Vec<_>>>()?;
        runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).context("nothing ran")
    };
    let (small, large) = (best_of_seven("1")?, best_of_seven("10")?);
    println!("a 10 MB template against a 1 MB one, each in a fresh process");
    println!("  time     {:6.1}x ({:.0} ms)", large.seconds / small.seconds, large.seconds * 1e3);
    if let (Some(small), Some(large)) = (small.peak_kilobytes, large.peak_kilobytes) {
        println!("  memory   {:6.1}x ({:.0} MB)", large / small, large / 1e3);
    }
    let ngcast = env.ngcast()?;
    Ok(cmd!(sh, "node tests/bench/compile/start-up.mjs {kit} {ngcast}").run()?)
}

struct Figures {
    bytes: f64,
    seconds: f64,
    peak_kilobytes: Option<f64>,
}

impl Figures {
    fn parse(json: &str, time_key: &str) -> Result<Self> {
        let value: Value = serde_json::from_str(json)?;
        let number =
            |key: &str| value[key].as_f64().with_context(|| format!("no `{key}` in {json}"));
        Ok(Self {
            bytes: number("bytes")?,
            seconds: number(time_key)?,
            peak_kilobytes: number("peakKilobytes").ok(),
        })
    }

    fn megabytes_per_second(&self) -> f64 {
        self.bytes / 1e6 / self.seconds
    }
}
