//! Times style scoping on the sheets that `tests/conformance/styles/styles.mjs` has timed Angular
//! on.

#![allow(clippy::disallowed_methods, reason = "its inputs are on the disk")]

use std::{error::Error, hint::black_box, time::Instant};

use ngcast_capabilities::Capabilities;
use ngcast_styles::{Scoping, compile_style};
use serde_json::Value;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args()
        .nth(1)
        .filter(|path| path != "--bench")
        .ok_or("run `cargo xtask bench styles`")?;
    let answers: Value = serde_json::from_str(&std::fs::read_to_string(path)?)?;
    let list = |name: &str| answers[name].as_array().into_iter().flatten();
    let sheets: Vec<&str> = list("sheets").filter_map(|sheet| sheet["css"].as_str()).collect();
    let official =
        list("runs").last().and_then(|run| run["seconds"].as_f64()).ok_or("no compiler ran")?;
    let round = |_| {
        let start = Instant::now();
        for css in &sheets {
            drop(black_box(compile_style(css, Scoping::Emulated, Capabilities::LATEST)));
        }
        start.elapsed().as_secs_f64()
    };
    let ours = (0..10).map(round).fold(f64::MAX, f64::min);
    let megabytes = sheets.iter().map(|css| css.len()).sum::<usize>() as f64 / 1e6;
    println!(
        "style scoping of {megabytes:.1} MB: {:.0} MB/s, {:.0}x Angular's",
        megabytes / ours,
        official / ours
    );
    Ok(())
}
