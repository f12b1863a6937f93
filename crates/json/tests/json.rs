//! The list of directives and its faults, and what must hold of any printed template.

use expect_test::{Expect, expect};
use ngcast_compiler::Compiler;
use ngcast_files::SourceFile;
use ngcast_json::{parse_directives, parse_file, print_template};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use serde_json::{Value, json};

fn check(lists: &[&str], expected: Expect) {
    let faults = lists.iter().map(|list| {
        let fault = parse_directives(&SourceFile::new("d.json", *list), Default::default())
            .unwrap_err()
            .diagnostic;
        format!("{} «{}» {}\n", fault.code, &list[fault.range], fault.message)
    });
    expected.assert_eq(&faults.collect::<String>());
}

fn printed(source: &str) -> Value {
    let (template, trace) = Compiler::new(Default::default()).trace(
        &Default::default(),
        source,
        &mut Default::default(),
    );
    serde_json::from_str(&print_template(&template, Some(&trace))).unwrap()
}

#[test]
fn what_is_not_json_is_named() {
    check(
        &[
            "",
            "{\r\n// a\r\n}",
            "{'directives': []}",
            "```json",
            r#"{"a": -Infinity}"#,
            r#"{"a": 1,}"#,
            "{“a”: 1}",
        ],
        expect![[r#"
            NC0020 «» the file is empty
            NC0020 «/» JSON has no comments
            NC0020 «'» JSON puts its strings and keys in double quotes
            NC0020 «`» a Markdown fence is not part of JSON
            NC0020 «I» JSON has no `NaN`, `Infinity` or `undefined`; write `null`
            NC0020 «}» trailing comma
            NC0020 «“» key must be a string
        "#]],
    );
}

#[test]
fn a_wrong_directive_is_named() {
    check(
        &[
            r#"{"directives": [{"name": "A", "selector": "a", "kind": "pipe"}]}"#,
            r#"{"directives": [{"name": "A", "selector": "a", "kind": "component", "host": {"click": "a()"}}]}"#,
            r#"{"directives": [{"name": "A", "selector": ":not(a, b)", "kind": "component"}]}"#,
        ],
        expect![[r#"
            NC0020 «"» unknown variant `pipe`, expected one of `component`, `decorator`, `template`
            NC0020 «"» `click` is not of the form `(event)`
            NC0021 «":not(a, b)"» the selector of `A` is wrong: `:not` takes one selector; write `:not(a):not(b)` to exclude two
        "#]],
    );
}

#[test]
fn depth_has_a_limit() {
    let nested = |depth| {
        parse_file::<Value>(&SourceFile::new("d.json", "[".repeat(depth) + &"]".repeat(depth)), "")
    };
    assert!(nested(127).is_ok());
    let fault = nested(128).unwrap_err().diagnostic;
    assert_eq!(
        format!("{} {}", fault.code, fault.message),
        "NC0001 JSON may nest arrays and objects at most 127 levels deep"
    );
}

#[test]
fn the_trace_lists_what_each_step_wrote() {
    let document = printed("a<p [id]=b></p>");
    let element = document["trace"].as_array().unwrap().last().unwrap();
    assert_eq!([&element["element"], &element["offset"]], [&json!("<p>"), &json!(1)]);
    expect![[r#"{"step":"PropertyBindingParser","wrote":{"propertyBindings":"[id]=b"}}"#]]
        .assert_eq(&element["steps"][1].to_string());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn each_binder_points_at_its_tag(
        parts in vec(select(&["é\"\\\n", "<b [id]=a></b>", "<i>{{'\\''}}</i>", "<br>", "@if (a) {<u #u></u>}"][..]), 0..8),
    ) {
        let source = parts.concat();
        let document = printed(&source);
        let binders = document["elementBinders"].as_array().unwrap();
        prop_assert_eq!(binders.len(), source.matches("<b ").count() + source.matches("<i>").count());
        for binder in binders {
            let rest = &source[binder["offset"].as_u64().unwrap() as usize..];
            prop_assert!(rest.strip_prefix('<').unwrap().starts_with(binder["tag"].as_str().unwrap()));
        }
    }

    #[test]
    fn a_fault_lies_on_whole_characters_of_the_file(text in r#"[\[\]{}",:\\\r\n é😀1u]{0,12}"#) {
        if let Err(fault) = parse_file::<Value>(&SourceFile::new("d.json", text.as_str()), "") {
            prop_assert!(text.get(std::ops::Range::from(fault.diagnostic.range)).is_some());
        }
    }
}
