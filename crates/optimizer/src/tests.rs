//! What each rewrite does, and what it must leave alone.

use std::path::Path;

use expect_test::{Expect, expect};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use super::{OptimizeError, Options, hoist, optimize};

fn run(code: &str) -> Option<String> {
    let options = Options { shake: true, lower_async: true, ..Options::default() };
    optimize(Path::new("a.mjs"), code, &options).unwrap().map(|output| output.code)
}

fn check(code: &str, expected: Expect) {
    expected.assert_eq(&run(code).unwrap().split_whitespace().collect::<Vec<_>>().join(" "));
}

#[test]
fn classes_with_definitions_can_be_dropped() {
    check(
        "export class A { static ɵcmp = define(); }",
        expect![
            "export let A = /* @__PURE__ */ (() => { class A { static ɵcmp = define(); } return A; })();"
        ],
    );
    check(
        "class A {} A.ɵfac = f(); A.n = 1; A.m = g();",
        expect![
            "let A = /* @__PURE__ */ (() => { class A {} A.ɵfac = f(); A.n = 1; return A; })(); A.m = g();"
        ],
    );
    check(
        "export default class A { static { this.ɵprov = f(); } }",
        expect![
            "let A = /* @__PURE__ */ (() => { class A { static { this.ɵprov = f(); } } return A; })(); export { A as default };"
        ],
    );
}

#[test]
fn decorated_classes_can_be_dropped_only_from_a_package_with_no_side_effects() {
    let code = "let A = class A { static ɵcmp = f(); }; __decorate([d], A.prototype, 'a');
        A = __decorate([d()], A); __decorate([d], B.prototype, 'b');";
    assert_eq!(run(code), None);
    let options = Options { shake: true, drops_decorated: true, ..Options::default() };
    let output = optimize(Path::new("a.mjs"), code, &options).unwrap().unwrap();
    assert_eq!(
        output.code.split_whitespace().collect::<Vec<_>>().join(" "),
        "let A = /* @__PURE__ */ (() => { let A = class A { static ɵcmp = f(); }; \
         __decorate([d], A.prototype, \"a\"); A = __decorate([d()], A); return A; })(); \
         __decorate([d], B.prototype, \"b\");"
    );
}

#[test]
fn enums_and_tokens_can_be_dropped() {
    check(
        r#"export var E; (function (E) { E[E["a"] = 0] = "a"; })(E || (E = {}));"#,
        expect![[
            r#"export var E = /* @__PURE__ */ (function(E) { E[E["a"] = 0] = "a"; return E; })(E || {});"#
        ]],
    );
    check(
        "const T = new InjectionToken('t', { factory: () => new InjectionToken() });",
        expect![[
            r#"const T = /* @__PURE__ */ new InjectionToken("t", { factory: () => new InjectionToken() });"#
        ]],
    );
}

#[test]
fn side_effects_stay() {
    let kept = [
        "class A { static ɵcmp = f(); static id = register(); }",
        "class A { static ɵcmp = f(); static { other.last = this; } }",
        "class A { static ɵcmp = f(); static id = count++; }",
        "var N; (function (N) { N['a'] = start(); })(N || (N = {}));",
        "var E; (function (E) { E['a'] = 1; })(E || (E = exports.E = {})); // ɵ",
        "const async = start(); // ɵ",
    ];
    assert_eq!(kept.map(run), [const { None }; 6]);
}

/// `cargo xtask conformance optimizer` runs lowered code beside the original.
#[test]
fn only_async_is_lowered() {
    check(
        "export class A { b = c?.d; async e() { await this.b; } }",
        expect![[
            r#"import zone$asyncToGenerator from "@oxc-project/runtime/helpers/asyncToGenerator"; export class A { b = c?.d; e() { return zone$asyncToGenerator((function* () { yield this.b; })).apply(this, arguments); } }"#
        ]],
    );
}

#[test]
fn what_a_generator_cannot_hold_is_refused() {
    let options = Options { lower_async: true, ..Options::default() };
    let code = "async function f() { await using file = open(); }";
    assert_eq!(optimize(Path::new("a.mjs"), code, &options), Err(OptimizeError::AwaitUsing));
}

#[test]
fn deep_code_is_refused_before_it_is_parsed() {
    let options = Options { lower_async: true, ..Options::default() };
    let result = optimize(Path::new("a.mjs"), &"async a => ".repeat(1_000_000), &options);
    assert!(matches!(result, Err(OptimizeError::TooDeep(_))));
}

#[test]
fn only_the_names_at_the_top_are_hoisted() {
    let code = "let é = 1; export const { a } = b;\nclass A { m() { const c = 1; } }\n(f)();";
    let hoisted =
        "var é = 1; export var   { a } = b;\nvar A = class A { m() { const c = 1; } };\n(f)();";
    assert_eq!(hoist(code).unwrap().unwrap(), hoisted);
    assert_eq!(hoist("var a; using b = c(); export default class {} @d class E {}"), Ok(None));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn no_call_is_lost_or_moved_and_a_second_round_changes_nothing(
        statements in vec(select(&[
            "class A# { static ɵcmp = call#(); }",
            "export class A# {} A#.ɵfac = call#();",
            "var E#; (function (E) { E['a'] = 1; })(E# || (E# = {})); call#();",
            "export async function f#() { await call#(); }",
            "call#();",
        ][..]), 1..8),
    ) {
        let code: String = statements.iter().enumerate().map(|(at, text)| text.replace('#', &at.to_string())).collect();
        if let Some(hoisted) = hoist(&code).unwrap() {
            prop_assert_eq!(hoist(&hoisted), Ok(None));
        }
        let once = run(&code).unwrap_or(code);
        let places: Option<Vec<_>> = (0..statements.len()).map(|at| once.find(&format!("call{at}()"))).collect();
        prop_assert!(places.is_some_and(|places| places.is_sorted()));
        prop_assert_eq!(run(&once), None);
    }
}
