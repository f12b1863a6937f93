//! The scan against the parser.

use std::cell::Cell;

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{RngSeed, TestRunner},
};

use super::{parse::parse, scan::*};

const CALL: &str = "i0.ɵɵngDeclarePipe({ a: 1 })";

/// What would be a declaration, or would hide one, if the text around it were misread.
fn bait() -> impl Strategy<Value = String> {
    let pieces = select(&[
        CALL, "'", "\"", "`", "${", "}", "{", ")", "(", "/", "//", "/*", "[", "]", " ", "\\\\", "é",
    ]);
    prop::collection::vec(pieces, 0..4).prop_map(|pieces| pieces.concat())
}

fn escaped(text: &str, special: &[char]) -> String {
    text.chars()
        .flat_map(|letter| special.contains(&letter).then_some('\\').into_iter().chain([letter]))
        .collect()
}

fn gap() -> impl Strategy<Value = String> {
    prop_oneof![
        6 => select(&[" ", " ", " ", "", "\n", "\r\n", "\u{a0}", "\u{b}"]).prop_map(String::from),
        1 => bait().prop_map(|text| format!(" /*{} */", text.replace("*/", ""))),
        1 => (bait(), select(&["\n", "\r", "\u{2028}", " return\n"])).prop_map(|(text, end)| format!(" //{text}{end}")),
    ]
}

/// Fills each `_` of a form with an operand, and each space with a gap.
fn forms(
    forms: &'static [&'static str],
    operand: impl Strategy<Value = String>,
) -> impl Strategy<Value = String> {
    (select(forms), prop::collection::vec(operand, 2), gap()).prop_map(|(form, operands, gap)| {
        let mut operands = operands.iter().map(String::as_str).cycle();
        let parts = form.split('_').map(|part| part.replace(' ', &gap)).collect::<Vec<_>>();
        parts[1..]
            .iter()
            .fold(parts[0].clone(), |text, part| text + operands.next().unwrap() + part)
    })
}

fn expression() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        select(&[CALL, "a", "of", "1.", "a.in", "a?.return", "ɵin", "a++", "{}", "a.if(b)"])
            .prop_map(String::from),
        bait().prop_map(|text| format!("'{}'", escaped(&text, &['\'']))),
        bait().prop_map(|text| format!("`{}`", escaped(&text, &['`', '$']))),
        bait().prop_map(|text| format!("/x{}/", escaped(&text, &['/', '[']))),
        bait().prop_map(|text| format!("/[{}]/g", escaped(&text, &[']']))),
    ];
    const FORMS: &[&str] = &[
        "_ / _",
        "_ / _ / 2",
        "(_) / _",
        "[_] / _",
        "_ + _",
        "typeof\t _",
        "f(_, _)",
        "[..._]",
        "`${_}/${ _ }`",
        "(a => _)",
        "({ k: _ })",
        "a ? _ : _",
        "function () { return\t _ }",
        "i0.ɵɵngDeclareFactory({ type: _ })",
    ];
    leaf.prop_recursive(3, 8, 2, |inner| forms(FORMS, inner))
}

fn program() -> impl Strategy<Value = String> {
    const FORMS: &[&str] = &[
        "x = _;",
        "x = _\n",
        " _;",
        "if (_) _;",
        "while (a) _;",
        "{} _;",
        "class\tA { static\tb = _; } _;",
        "for (const\ta\tof\t _) _;",
        "for\tawait (a\tof\tb) _;",
        "var\tv\n _;",
        "do; while (a) _;",
        "import 'a'\n _;",
        "import * as\ti0\tfrom '@angular/core';",
        "export * as\ti1\tfrom '@angular/core';",
    ];
    prop::collection::vec(forms(FORMS, expression()), 1..4)
        .prop_map(|statements| statements.concat())
}

/// A scan that gave up on everything would agree too, so the answers are counted.
#[test]
fn the_scan_agrees_with_the_parser_and_is_often_certain() {
    let config =
        ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() };
    let [valid, certain, with_calls] = [0; 3].map(Cell::new);
    let agreement = TestRunner::new(config).run(&program(), |source| {
        let Ok(parsed) = parse(&source) else { return Ok(()) };
        valid.update(|count| count + 1);
        let Ok(scanned) = scan(&source) else { return Ok(()) };
        certain.update(|count| count + 1);
        with_calls.update(|count| count + usize::from(!scanned.calls.is_empty()));
        prop_assert_eq!(scanned.calls, parsed.calls);
        // An import that is missed only keeps constants from being hoisted.
        let is_real = |import| parsed.core_imports.contains(import);
        prop_assert!(scanned.core_imports.iter().all(is_real));
        Ok(())
    });
    agreement.unwrap();
    let counts = [valid, certain, with_calls].map(Cell::into_inner);
    let [valid, certain, with_calls] = counts;
    assert!(valid > 2000 && certain > valid / 5 && with_calls > 40, "{counts:?}");
}

/// Statements as Angular's compiler and a bundler write them, around text that could mislead.
fn published_statement() -> impl Strategy<Value = String> {
    let without_calls = || bait().prop_map(|text| text.replace(CALL, "a"));
    prop_oneof![
        Just(format!("class A {{ static p = {CALL}; }}\n")),
        Just(format!("{CALL};\n")),
        without_calls().prop_map(|text| format!("a = '{}';\n", escaped(&text, &['\'']))),
        without_calls().prop_map(|text| format!("f(`{}${{b}}`);\n", escaped(&text, &['`', '$']))),
        without_calls().prop_map(|text| format!("a = /[{}]/g;\n", escaped(&text, &[']']))),
        bait().prop_map(|text| format!("// {text}\n")),
        Just("a = (b + 1) / c[0] / 2;\n".to_owned()),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn published_code_never_needs_the_parser(
        statements in prop::collection::vec(published_statement(), 1..8),
    ) {
        let source = format!("import * as i0 from '@angular/core';\n{}", statements.concat());
        let scanned = scan(&source).map(|found| found.calls.into_iter().map(|call| call.range));
        let parsed = parse(&source).unwrap().calls.into_iter().map(|call| call.range);
        prop_assert_eq!(scanned.map(Vec::from_iter), Ok(Vec::from_iter(parsed)));
    }

    #[test]
    fn any_text_is_scanned_without_a_panic(source in "([(){}'\"`/\\\\*$\n é]|i0\\.ɵɵngDeclarePipe\\(?|'@angular/core'){0,12}") {
        let calls = scan(&source).map(|found| found.calls).unwrap_or_default();
        prop_assert!(calls.iter().all(|call| source[call.argument.clone()].starts_with('{')), "not an object");
    }
}

#[test]
fn ordinary_code_needs_no_parser() {
    let source = format!(
        "#!/bin/node '\nimport * as i0 from '@angular/core';\n// {CALL}\nconst a = (b + 1) / 2, c = /[/'`]/.test(`${{d / 2}}'`);\n\
         function f() {{ return /\"/; }}\n{CALL};"
    );
    let found = scan(&source).unwrap();
    assert_eq!((found.calls.len(), found.core_imports.len()), (1, 1));
    assert_eq!(found, parse(&source).unwrap());
}

#[test]
fn the_parser_takes_what_the_scan_cannot() {
    let callees = [
        "i0['ɵɵngDeclarePipe']",
        "i0.\\u0275\\u0275ngDeclarePipe",
        "(0, i0.ɵɵngDeclarePipe)",
        "ɵɵngDeclarePipe",
    ];
    let calls = callees.map(|callee| format!("{callee}({{}})"));
    for source in calls
        .into_iter()
        .chain([format!("if (a) /'/.test(b); {CALL} // '"), format!("{{}} /`/; {CALL} // `")])
    {
        assert_eq!(scan(&source), Err(Stop::Uncertain));
        assert_eq!(parse(&source).unwrap().calls[0].kind, "Pipe");
    }
}

/// `/(CALL)/g` is balanced either way: it hides the call as a regular expression, and shows it as
/// two divisions.
#[test]
fn no_token_before_a_slash_misleads_the_scan() {
    const BEFORE: &str = "|a|1|1.|a.in|a . return|a?.typeof|ɵin|a++|a--|a +|a+ +|a = b|a =|a =>|a <|!|a[0]|'a'|`a`|/a/|/a/g|f()|a.if(b)\
        |if (a)|if (f(a))|while (a)|for (;;)|for await (a of b)|do; while (a)|if (a); else|do|{}|a = {}|a = () => {}\
        |class A {}|a = class {}|function f() {}|let a|import 'a'|export default|typeof|void|await|new|a in|a instanceof\
        |return|throw|a: {}|debugger|of|for (a of|[...|[... typeof|class A extends|switch (a) { case|`${|a ?|a; delete";
    const AFTER: [&str; 8] = ["", ");", "]", " {}", ": }", "}`", " : b", "; while (a)"];
    const GAPS: [&str; 7] = [" ", "\n", "\u{a0}", "\u{b}", "\u{2028}", " /* = */ ", " // a.\n"];
    for before in BEFORE.split('|') {
        let sources = GAPS.iter().flat_map(|gap| {
            AFTER.map(|after| {
                [before.replace(' ', gap), before.into()]
                    .map(|before| format!("{before}{gap}/({CALL})/g{after}"))
            })
        });
        let valid: Vec<_> =
            sources.flatten().filter_map(|source| Some((parse(&source).ok()?, source))).collect();
        assert!(!valid.is_empty(), "nothing valid begins with {before}");
        for (parsed, source) in valid {
            assert!(scan(&source).ok().is_none_or(|scanned| scanned == parsed), "{source}");
        }
    }
}
