//! Examples, and the comparison with a matcher that has no index.

use expect_test::{Expect, expect};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use crate::*;

fn check_parse(text: &str, expected: Expect) {
    expected.assert_eq(&match CssSelector::parse_list(text) {
        Ok(list) => list.iter().map(ToString::to_string).collect::<Vec<_>>().join(" | "),
        Err(error) => error.to_string(),
    });
}

fn matched(
    mode: MatchMode,
    selectors: &[impl AsRef<str>],
    tag: &str,
    attributes: &[(&str, &str)],
) -> Vec<u32> {
    let mut matcher = SelectorMatcher::new(mode);
    for (index, selector) in (0..).zip(selectors) {
        matcher.add(&CssSelector::parse_list(selector.as_ref()).unwrap(), index);
    }
    let mut candidate = Candidate::new(tag);
    attributes.iter().for_each(|(name, value)| candidate.add_attribute(name, value));
    let mut found = vec![99];
    matcher.matches(&candidate, &mut found);
    found
}

#[test]
fn reads_selectors() {
    check_parse(
        "A.Red#Top[x='Y z'][n]:not(.b[c]) , b",
        expect!["A.red[id=top][x=y z][n]:not(.b[c]) | b"],
    );
    check_parse(":not(a):not([b])", expect!["*:not(a):not([b])"]);
    check_parse(r"[a\$b][c.d]", expect![[r"[a\$b][c.d]"]]);
    check_parse("ul > li:hover", expect!["hover"]);
    check_parse("[a^=b]", expect!["b"]);
    check_parse("a,", expect!["a | "]);
}

#[test]
fn refuses_what_angular_refuses() {
    check_parse(":not(:not(a))", expect!["`:not` cannot stand inside another `:not`"]);
    check_parse(
        ":not(a, b)",
        expect!["`:not` takes one selector; write `:not(a):not(b)` to exclude two"],
    );
    check_parse("[a$]", expect![[r"write the `$` in the attribute selector `[a$]` as `\$`"]]);
    check_parse(&"[a]".repeat(513), expect!["a selector may have at most 512 parts"]);
}

#[test]
fn reports_in_the_order_of_the_element() {
    let selectors =
        ["[a]", ".red[a]", ".red", "div[a]", "div.red", "div", ":not(p)", "[a=v]", "[a=*]"];
    let found =
        matched(MatchMode::Angular, &selectors, "div", &[("a", "V"), ("class", " big RED")]);
    assert_eq!(found, [5, 6, 4, 3, 2, 1, 0, 8, 7]);
}

#[test]
fn modes_differ_in_case_and_in_repeated_names() {
    let selectors = ["DIV", "[ngFor]", "[type=radio]", ".a"];
    let attributes =
        [("ngfor", ""), ("type", "radio"), ("class", "a"), ("type", ""), ("class", "")];
    assert_eq!(matched(MatchMode::Angular, &selectors, "div", &attributes), []);
    assert_eq!(matched(MatchMode::Classic, &selectors, "div", &attributes), [0, 3, 1, 2]);
}

#[test]
fn ignores_namespaces() {
    assert_eq!(
        matched(MatchMode::Angular, &["svg:a[href]"], ":svg:a", &[(":xlink:href", "#")]),
        [0]
    );
}

#[test]
fn repeated_parts_do_not_multiply_the_work() {
    let classes = "a ".repeat(10_000);
    assert_eq!(matched(MatchMode::Angular, &[".a".repeat(512)], "p", &[("class", &classes)]), [0]);
    let selectors = ["[a]".repeat(512), "[a=x]".into(), "[a=y]".into()];
    assert_eq!(matched(MatchMode::Classic, &selectors, "p", &[("a", "x"), ("a", "y")]), [1, 0, 2]);
}

#[test]
fn ten_thousand_directives_match_one_element_in_order() {
    let names: Vec<_> = (0..10_000).map(|number| format!("a{number}")).collect();
    let selectors: Vec<_> = names.iter().map(|name| format!("[{name}][a0]:not([z])")).collect();
    let attributes: Vec<_> = names.iter().rev().map(|name| (name.as_str(), "")).collect();
    assert_eq!(
        matched(MatchMode::Angular, &selectors, "p", &attributes),
        Vec::from_iter((0..10_000).rev())
    );
}

/// Where each part of the selector falls in the element, with a rank among the parts that fall on
/// one place.
fn naive_places(
    selector: &CssSelector,
    tag: &str,
    attributes: &[(&str, &str)],
) -> Option<Vec<(usize, u8)>> {
    let classes: Vec<_> =
        attributes.iter().filter(|a| a.0 == "class").flat_map(|a| a.1.split(' ')).collect();
    let mut places = Vec::new();
    if let Some(element) = &selector.element {
        places.push((element == tag || element == "*").then_some((0, u8::from(element == "*")))?);
    }
    for class in &selector.classes {
        places
            .push((1 + classes.iter().position(|offered| offered.eq_ignore_ascii_case(class))?, 0));
    }
    for AttributeSelector { name, value } in &selector.attributes {
        let at = attributes
            .iter()
            .position(|a| a.0 == name && (value.is_empty() || a.1.eq_ignore_ascii_case(value)))?;
        places.push((100 + at, u8::from(!value.is_empty())));
    }
    let (_, leading) = places.split_last_mut()?;
    leading.iter_mut().for_each(|(_, rank)| *rank += 2);
    selector
        .not_selectors
        .iter()
        .all(|not| naive_places(not, tag, attributes).is_none())
        .then_some(places)
}

fn selector_list() -> impl Strategy<Value = String> {
    let part = || select(&["[a]", "[b]", "[a=x]", "[b=Y]", ".x", ".y", "[class]"][..]);
    let compound = move || {
        (select(&["", "", "p", "q"][..]), vec(part(), 0..3))
            .prop_map(|(t, p)| t.to_owned() + &p.concat())
    };
    let not = compound().prop_map(|inner| format!(":not({inner})"));
    vec((compound(), vec(not, 0..2)).prop_map(|(base, nots)| base + &nots.concat()), 1..3)
        .prop_map(|list| list.join(","))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn equals_a_naive_matcher(
        selectors in vec(selector_list(), 0..12),
        tag in select(&["p", "q", "r"][..]),
        names in Just(vec!["a", "b", "c", "class"]).prop_shuffle(),
        values in vec(select(&["", "x", "y", "Y x"][..]), 0..5),
    ) {
        let attributes: Vec<_> = names.into_iter().zip(values).collect();
        let mut expected: Vec<_> = (0..).zip(&selectors).filter_map(|(index, text)| {
            let list = CssSelector::parse_list(text).unwrap();
            Some((list.iter().filter_map(|selector| naive_places(selector, tag, &attributes)).min()?, index))
        }).collect();
        expected.sort();
        let expected: Vec<u32> = expected.into_iter().map(|(_, index)| index).collect();
        prop_assert_eq!(&matched(MatchMode::Angular, &selectors, tag, &attributes), &expected);
        prop_assert_eq!(&matched(MatchMode::Classic, &selectors, tag, &attributes), &expected);
    }

    #[test]
    fn printing_and_reading_again_is_stable(text in r#"([ab.#\[\]=,)'" é$\\]|:not\(){0,16}"#) {
        for selector in CssSelector::parse_list(&text).unwrap_or_default() {
            let printed = selector.to_string();
            prop_assume!(selector.attributes.iter().chain(selector.not_selectors.iter().flat_map(|not| &not.attributes)).all(|a| !a.name.is_empty()));
            prop_assert_eq!(CssSelector::parse_list(&printed), Ok(vec![selector]));
        }
    }
}
