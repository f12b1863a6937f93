//! The runtime's side of `cargo xtask bench`: renders a template with JSON data many times.
//!
//! Prints one line of JSON: the HTML, the best times, and the allocations of a detection that finds
//! no change.

#![allow(clippy::disallowed_methods, reason = "its inputs are on the disk")]

use std::{error::Error, fs, time::Instant};

use ngcast_runtime::{Dialect, Registry, Value, View};

const ROUNDS: usize = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, template, data] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: table TEMPLATE DATA".into());
    };
    let program =
        Registry::new(Dialect::ANGULAR).build()?.compile(&fs::read_to_string(template)?)?;
    let data = Value::from(serde_json::from_str::<serde_json::Value>(&fs::read_to_string(data)?)?);
    let fresh_view = || -> ngcast_runtime::Result<View> {
        let mut view = program.instantiate();
        view.hydrate(data.clone(), None)?;
        view.detect_changes()?;
        Ok(view)
    };

    let render = best_milliseconds(|| fresh_view().map(|view| view.to_html().len()))?;
    let mut view = fresh_view()?;
    let idle = best_milliseconds(|| view.detect_changes().map(<[_]>::len))?;
    let allocations = allocation_counter::measure(|| drop(view.detect_changes())).count_total;
    println!(
        "{}",
        serde_json::json!({ "html": view.to_html(), "render": render, "idle": idle, "allocations": allocations })
    );
    Ok(())
}

fn best_milliseconds(
    mut work: impl FnMut() -> ngcast_runtime::Result<usize>,
) -> ngcast_runtime::Result<f64> {
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let start = Instant::now();
        std::hint::black_box(work()?);
        times.push(start.elapsed());
    }
    Ok(times.into_iter().min().unwrap_or_default().as_secs_f64() * 1e3)
}
