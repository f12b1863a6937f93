//! The words in the parentheses of `@defer`.

use ngcast_diagnostics::offset;

use super::{Completion, CompletionKind};
use crate::location::{text_at, word_around};

const TRIGGERS: [&str; 6] = ["idle", "immediate", "timer", "hover", "interaction", "viewport"];

/// What may follow `before`, which ends where a word starts. None outside those parentheses, and
/// where an expression or a reference stands.
pub(super) fn complete(before: &str) -> Option<Vec<Completion>> {
    let parameters = before.rsplit_once("@defer")?.1.trim_start().strip_prefix('(')?;
    if !is_at_top_level(parameters) {
        return None;
    }
    let parameter = parameters.rsplit(';').next()?.trim_start();
    let first_word = text_at(parameter, word_around(parameter, offset(0)));
    let (phase, rest) = match first_word {
        "prefetch" | "hydrate" => (first_word, parameter[first_word.len()..].trim()),
        _ => ("", parameter.trim_end()),
    };
    let words: &[&str] = match (phase, rest) {
        ("", "") => &["on", "when", "prefetch", "hydrate"],
        ("prefetch", "") => &["on", "when"],
        ("hydrate", "") => &["on", "when", "never"],
        _ if rest == "on" || (rest.starts_with("on ") && rest.ends_with(',')) => &TRIGGERS,
        _ => return None,
    };
    let item = |&word: &&str| Completion {
        snippet: if word == "timer" { Some("(${1:500ms})") } else { None },
        ..Completion::new(CompletionKind::Keyword, word)
    };
    Some(words.iter().map(item).collect())
}

/// Whether the parenthesis before the text is still open, and no other is.
fn is_at_top_level(text: &str) -> bool {
    let mut depth = 0;
    for letter in text.chars() {
        match letter {
            '(' => depth += 1,
            ')' if depth == 0 => return false,
            ')' => depth -= 1,
            _ => {}
        }
    }
    depth == 0
}

#[test]
fn each_place_has_its_words() {
    let first = |before| complete(before).map(|items| items[0].text.clone());
    for before in ["@defer (", "@defer(on idle; ", "@defer (prefetch "] {
        assert_eq!(first(before).as_deref(), Some("on"), "{before}");
    }
    for before in ["@defer (on ", "@defer (hydrate on timer(2s), "] {
        assert_eq!(first(before).as_deref(), Some("idle"), "{before}");
    }
    for before in ["@defer (when ", "@defer (on hover(", "@defer (on idle) { a; ", "@defer { ("] {
        assert_eq!(first(before), None, "{before}");
    }
}
