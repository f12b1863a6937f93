//! A program whose only dependency is `ngcast-selector`.

use ngcast_selector::{Candidate, CssSelector, MatchMode, SelectorMatcher};

fn main() {
    let (mut matcher, mut found) = (SelectorMatcher::new(MatchMode::Angular), Vec::new());
    matcher.add(&CssSelector::parse_list("a, button").unwrap(), 7);
    matcher.matches(&Candidate::new("button"), &mut found);
    assert_eq!(found, [7]);
}
