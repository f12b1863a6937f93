//! Examples whose answers are Angular's, and what must hold of any sheet.

use expect_test::{Expect, expect};
use ngcast_capabilities::Capabilities;
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use crate::*;

fn scoped(version: &str, css: &str) -> String {
    let capabilities = Capabilities::of(version.parse().unwrap()).unwrap();
    match compile_style(css, Scoping::Emulated, capabilities) {
        Ok(css) => css.replace("_ngcontent-%COMP%", "C").replace("_nghost-%COMP%", "H"),
        Err(error) => error.to_string(),
    }
}

fn check(css: &str, expected: Expect) {
    expected.assert_eq(&scoped("22.3", css));
}

#[test]
fn selectors() {
    check("a>b , c:hover::after{}", expect!["a[C] > b[C], c[C]:hover::after{}"]);
    check(
        r#"[a="x, y"] li:nth-child(2n + 1), .sm\:é {}"#,
        expect![[r#"[a="x, y"][C]   li[C]:nth-child(2n + 1), .sm\:é[C] {}"#]],
    );
    check(
        ":is(a, b) c:not(d e), a:where(b) {}",
        expect![":is(a[C], b[C])   c[C]:not(d e), a[C]:where(b) {}"],
    );
    check("a ::ng-deep b, ::ng-deep c {}", expect!["a[C]     b,   c {}"]);
}

#[test]
fn hosts() {
    check(
        ":host, :host(.a:hover) b, .dark :host {}",
        expect!["[H], .a[H]:hover   b[C], .dark   [H] {}"],
    );
    check(":host-context(.a) b {}", expect![".a[H]   b[C], .a   [H]   b[C] {}"]);
    check(
        ":host-context(.a):host-context(.b) :host {}",
        expect![".a.b   [H], .a   .b   [H], .b   .a   [H] {}"],
    );
}

#[test]
fn at_rules_and_nesting() {
    check(
        "@import 'a;b'; @media print { a { b: c } } @font-face { a: b }",
        expect!["@import 'a;b'; @media print { a[C] { b: c } } @font-face { a: b }"],
    );
    check(
        "a { b: c; & d { e: '}' } &:hover { f: g } }",
        expect!["a[C] { b: c; &   d[C] { e: '}' } &[C]:hover { f: g } }"],
    );
    check("::ng-deep a { b { c: d } }", expect!["a { b { c: d } }"]);
}

#[test]
fn raw_sass() {
    check(
        "a { b-#{$c} { d: e } f { g: h } }",
        expect!["a[C] { b-#[C]{$c} {%BLOCK%} f[C] { d: e } }"],
    );
}

#[test]
fn keyframes() {
    check(
        "a { animation: 1s ease spin, other } @keyframes spin { to { a: b } }",
        expect!["a[C] { animation: 1s ease C_spin, other } @keyframes C_spin { to { a: b } }"],
    );
    check(
        "@keyframes 'ease' {} a { animation: ease 'ease'; animation-name: ease }",
        expect!["@keyframes 'C_ease' {} a[C] { animation: ease 'C_ease'; animation-name: C_ease }"],
    );
}

#[test]
fn comments_and_line_ends() {
    assert_eq!(scoped("22.3", "\u{feff}/* a\r\nb */a {}\r\n"), "\r\na[C] {}");
    check("a {} /*# sourceMappingURL=a.map */", expect!["a[C] {} /*# sourceMappingURL=a.map */"]);
}

#[test]
fn custom_properties() {
    let css = "@property --a {} a { --b : var( --global--c); transition: --d }";
    expect!["@property --%NS%a {} a { --%NS%b : var( --c); transition: --d }"]
        .assert_eq(&compile_style(css, Scoping::Unscoped, Capabilities::LATEST).unwrap());
    assert_eq!(
        ["--a", "--global--a", "top"].map(namespace_custom_property),
        ["--%NS%a", "--a", "top"]
    );
}

#[test]
fn older_versions() {
    let css = "/**/:host(a, b) { --c: d; e { f: g } }";
    assert_eq!(scoped("22.1", css), "[C]:host(a, b) { --%NS%c: d; e { f: g } }");
    assert_eq!(scoped("20.3", css), "\na[H], b[H] { --c: d; e { f: g } }");
    assert!(scoped("21.2", "polyfill-rule { content: 'a' }").contains("not supported"));
}

#[test]
fn a_long_selector_is_scoped_whole() {
    let css = ":nth-child(1)".repeat(10_000) + &" a".repeat(50_000) + "{}";
    assert_eq!(
        scoped("22.3", &css),
        format!("[C]{}{}{{}}", ":nth-child(1)".repeat(10_000), "   a[C]".repeat(50_000))
    );
}

#[test]
fn limits() {
    check(
        &"a{".repeat(513),
        expect!["a style sheet may nest blocks or selectors at most 512 levels deep"],
    );
    check(
        &(":is(".repeat(513) + &")".repeat(513) + "{}"),
        expect!["a style sheet may nest blocks or selectors at most 512 levels deep"],
    );
    check(
        &(":host-context(.a)".repeat(40) + "{}"),
        expect![
            "expanding `:host` or `:host-context` may add at most 256 KiB and 16 times its size to a style sheet"
        ],
    );
    assert!(
        scoped("21.2", &format!(":host({}a){} {{}}", "a,".repeat(5000), " b".repeat(5000)))
            .contains("256 KiB")
    );
    assert!(
        scoped("22.3", &format!("{} a b {{}}", ":host-context(.a, .b) ".repeat(6)))
            .contains("256 KiB")
    );
    // The room grows with the sheet.
    let many = ":host-context(.a):host-context(.b) p {}".repeat(10_000);
    assert_eq!(scoped("22.3", &many).matches("{}").count(), 10_000);
    assert_eq!(scoped("22.3", &"a{".repeat(512)), "a[C]{".repeat(512));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 500, ..ProptestConfig::default() })]

    #[test]
    fn any_text_comes_out_with_its_characters_whole(
        css in r#"([a{}();,:'" \n\\\[\]>&é\x{a0}]|:host|-context\(|:is\(|:nth-a\(|/\*|\*/|@keyframes a|animation:|::ng-deep|--){0,30}"#,
        version in select(&["20.3", "21.2", "22.3"][..]),
    ) {
        prop_assert!(!scoped(version, &css).contains(char::REPLACEMENT_CHARACTER));
    }

    #[test]
    fn scoping_only_adds_an_attribute_to_each_compound(compounds in vec(r"[a-z]{1,3}(\.[a-z]{1,3}|\[a='[ ,:;>]']|:hover)?", 1..6)) {
        let css = format!("{} {{ a: ';' }}", compounds.join(" "));
        let scoped = scoped("22.3", &css);
        prop_assert_eq!(scoped.matches("[C]").count(), compounds.len());
        prop_assert_eq!(scoped.replace("[C]", "").replace("   ", " "), css);
    }
}
