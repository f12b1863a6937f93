//! Input at and past the limits.

use ngcast_diagnostics::{
    Code, Diagnostics,
    limits::{MAX_DEPTH, MAX_TEMPLATE_BYTES},
};
use ngcast_dom::{ParseOptions, parse};

/// The number of nodes, and the codes of the diagnostics.
fn parsed(source: &str) -> (usize, Vec<Code>) {
    let mut diagnostics = Diagnostics::default();
    let dom = parse(source, &ParseOptions::default(), &mut diagnostics);
    (dom.len(), diagnostics.iter().map(|diagnostic| diagnostic.code).collect())
}

#[test]
fn nesting_is_accepted_up_to_the_limit_and_refused_once_past_it() {
    for (open, close, levels) in
        [("<b>", "</b>", 1), ("@if (a) {", "}", 1), ("{n, select, x {", "}}", 2)]
    {
        let nested = |count: usize| open.repeat(count) + &close.repeat(count);
        assert_eq!(parsed(&nested(MAX_DEPTH / levels)), (MAX_DEPTH, vec![]));
        assert_eq!(
            parsed(&format!("&nope;{}", nested(MAX_DEPTH / levels + 1))),
            (0, vec![Code::LIMIT])
        );
    }
}

#[test]
fn oversized_input_and_nul_are_refused() {
    assert_eq!(parsed(&" ".repeat(MAX_TEMPLATE_BYTES + 1)), (0, vec![Code::LIMIT]));
    assert_eq!(parsed("<\0p\0>\0"), (0, vec![Code::NOT_TEXT]));
}
