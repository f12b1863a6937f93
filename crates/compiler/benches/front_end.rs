//! Times source text to ProtoView on one thread, and prints the figures as JSON.
//! `cargo xtask bench compile` runs it.
//!
//! `front_end FOLDER` compiles each `NAME.html` of the conformance kit with its
//! `NAME.directives.json`. `front_end FOLDER MEGABYTES` compiles, once, one template of that size
//! that is made of those.

#![allow(clippy::disallowed_methods, reason = "its inputs are on the disk")]

use std::{
    error::Error,
    fs,
    hint::black_box,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use ngcast_compiler::{Compiler, Options};
use ngcast_diagnostics::Diagnostics;
use ngcast_proto_view::{Component, Dialect, Directive, DirectiveKind};
use serde_json::{Value, json};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Case {
    source: String,
    directives: Vec<Arc<Directive>>,
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let Some(folder) = arguments.next() else { return Ok(()) };
    let mut cases = read_cases(Path::new(&folder))?;
    let mut duration = Duration::from_secs(2);
    if let Some(megabytes) = arguments.next() {
        cases = vec![joined(&cases, megabytes.parse::<usize>()? * 1_000_000)];
        // In a loop the allocator would keep a small template's pages and return a large one's, so
        // sizes would not compare.
        duration = Duration::ZERO;
    }
    let compiler = Compiler::new(Options::default());
    let mut seconds = f64::INFINITY;
    let begun = Instant::now();
    while seconds.is_infinite() || begun.elapsed() < duration {
        let start = Instant::now();
        cases.iter().try_for_each(|case| compile(&compiler, case))?;
        seconds = seconds.min(start.elapsed().as_secs_f64());
    }
    let bytes: usize = cases.iter().map(|case| case.source.len()).sum();
    println!("{}", json!({"bytes": bytes, "seconds": seconds, "peakKilobytes": peak_kilobytes()}));
    Ok(())
}

/// Like Angular's side, it indexes the selectors anew for each template. It also derives every
/// record, and frees all.
fn compile(compiler: &Compiler, case: &Case) -> Result<()> {
    let component = Component::new(case.directives.iter().cloned(), Dialect::ANGULAR)?;
    let mut diagnostics = Diagnostics::default();
    let template = compiler.compile_source(&component, &case.source, &mut diagnostics);
    for view in template.view_ids() {
        black_box(template.records(view));
    }
    if diagnostics.has_errors() { Err(diagnostics.into()) } else { Ok(()) }
}

fn read_cases(folder: &Path) -> Result<Vec<Case>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "html"));
    paths.sort();
    let read = |path: &Path| {
        let file: Value =
            serde_json::from_slice(&fs::read(path.with_extension("directives.json"))?)?;
        let directives =
            file["directives"].as_array().into_iter().flatten().map(directive).collect();
        Ok(Case { source: fs::read_to_string(path)?, directives })
    };
    paths.iter().map(|path| read(path)).collect()
}

fn directive(entry: &Value) -> Arc<Directive> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_string();
    let pairs = |key: &str| {
        entry[key].as_object().into_iter().flatten().map(|(property, name)| (property, text(name)))
    };
    let kind = if entry["kind"] == "component" {
        DirectiveKind::Component
    } else {
        DirectiveKind::Decorator
    };
    let mut directive = Directive::new(text(&entry["name"]), text(&entry["selector"]), kind);
    directive = pairs("inputs")
        .fold(directive, |directive, (property, name)| directive.with_input(property, &name));
    directive = pairs("outputs")
        .fold(directive, |directive, (property, name)| directive.with_output(property, &name));
    directive.export_as =
        entry["exportAs"].as_array().into_iter().flatten().map(|name| text(name).into()).collect();
    Arc::new(directive)
}

fn joined(cases: &[Case], bytes: usize) -> Case {
    let mut source = String::with_capacity(bytes + bytes / 10);
    for case in cases.iter().cycle() {
        source.extend(["<section>", &case.source, "</section>"]);
        if source.len() >= bytes {
            break;
        }
    }
    let largest_scope =
        cases.iter().map(|case| &case.directives).max_by_key(|directives| directives.len());
    Case { source, directives: largest_scope.cloned().unwrap_or_default() }
}

/// Known on Linux only.
fn peak_kilobytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}
