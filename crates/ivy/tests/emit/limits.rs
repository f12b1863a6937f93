//! The largest templates that the front end lets through.

use ngcast_diagnostics::limits::{MAX_CHAIN, MAX_DEPTH};
use ngcast_ivy::TemplateOptions;

use crate::{emit, latest};

fn legacy(source: &str) -> String {
    emit(source, &TemplateOptions { legacy_optional_chaining: true, ..latest() })
        .unwrap()
        .into_string()
}

#[test]
fn the_deepest_nesting_fits_the_stack_of_a_test() {
    let levels = [
        ("<b>", "</b>"),
        ("<b *a>", "</b>"),
        ("@if (a) {", "}"),
        ("@defer {", "}"),
        ("@for (a of b; track a) {", "}"),
    ];
    for (open, close) in levels {
        let output = legacy(&format!(
            "{}{{{{deep}}}}{}",
            open.repeat(MAX_DEPTH - 1),
            close.repeat(MAX_DEPTH - 1)
        ));
        assert!(output.contains(".deep)"), "{open}");
    }
}

#[test]
fn the_longest_chains_fit_the_stack_of_a_test() {
    let emit_all = || {
        for link in [" + b", ".b", "?.b", " | b", " ?? b", ".b()"] {
            let chain = link.repeat(MAX_CHAIN / 2 * (2 - link.matches('(').count()) - 1);
            assert!(legacy(&format!("{{{{a{chain}}}}}")).contains("ctx.a"), "{link}");
        }
    };
    // Unoptimized calls take a fifth more on Windows.
    let bytes = if cfg!(windows) { 5 << 19 } else { 2 << 20 };
    std::thread::Builder::new().stack_size(bytes).spawn(emit_all).unwrap().join().unwrap();
}

#[test]
fn nested_legacy_chains_do_not_double_for_ever() {
    let output = legacy(&format!("{{{{{}a{}}}}}", "a[".repeat(100), "]?.b".repeat(100)));
    assert!(output.len() < 4 << 20, "{} bytes", output.len());
}

#[test]
fn a_run_of_calls_is_cut_before_a_parser_would_overflow() {
    assert_eq!(legacy(&"<br>".repeat(600)).matches("ɵɵelement(").count(), 3);
}

#[test]
fn a_repeated_placeholder_does_not_square_the_output() {
    let size = |count| legacy(&format!("<p i18n>{}</p>", "<b>a</b>".repeat(count))).len();
    assert!(size(2000) < 3 * size(1000));
}
