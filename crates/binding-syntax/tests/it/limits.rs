use ngcast_binding_syntax::{Grammar, MAX_HEIGHT};
use ngcast_diagnostics::{
    Code,
    limits::{MAX_CHAIN, MAX_DEPTH},
};

use crate::{As, parse};

fn check(before: &str, after: &str, limit: usize) {
    let codes = |count: usize| {
        let text = format!("{}a{}", before.repeat(count), after.repeat(count));
        let mode = if after.contains('|') { As::Binding } else { As::Action };
        parse(Grammar::Angular, mode, &text)
            .diagnostics
            .iter()
            .map(|error| error.code)
            .collect::<Vec<_>>()
    };
    assert_eq!(codes(limit), [], "{before}a{after}");
    assert_eq!(codes(limit + 1), [Code::LIMIT], "{before}a{after}");
    assert_eq!(codes(20_000), [Code::LIMIT], "{before}a{after}");
}

#[test]
fn nesting() {
    for (before, after) in
        [("(", ")"), ("[", "]"), ("{a:", "}"), ("f(", ")"), ("`${", "}`"), ("!", ""), ("[...", "]")]
    {
        check(before, after, MAX_DEPTH);
    }
}

#[test]
fn chains() {
    for link in ["+a", ".a", "()", "[0]", "!", "|p", "**a", "=a", "?a:a", "=>a"] {
        check("", link, MAX_CHAIN);
    }
}

#[test]
fn chains_inside_chains() {
    let link = format!("){}", ".a".repeat(99));
    check("(", &link, (MAX_HEIGHT - 2) / 100);
}

#[test]
fn lists_have_no_limit() {
    let parsed = parse(Grammar::Angular, As::Action, &"f([a, b]);".repeat(10_000));
    assert_eq!((parsed.exprs.len(), parsed.diagnostics.len()), (50_001, 0));
}
