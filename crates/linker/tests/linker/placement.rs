//! Where declarations are found, and what their definitions do to the code around them.

use expect_test::expect;
use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_span::SourceType;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::{IMPORT, check, declare, linked};

fn with_query() -> String {
    declare("Directive", "queries: [{ propertyName: 'a', predicate: ['a'], isSignal: true }]")
}

/// oxc takes exponential time on this text.
#[test]
fn a_file_without_declarations_is_not_parsed() {
    let source = "({[a as(".repeat(100);
    assert_eq!(linked(&source), source);
}

#[test]
fn constants_are_shared_and_avoid_the_authors_names() {
    let source = format!(
        "// License\n{IMPORT}const _c$ng0 = 1;\nA.ɵdir = {0};\nB.ɵdir = {0};\n",
        with_query()
    );
    check(
        &source,
        expect![[r#"
        // License
        const _c$ng_0 = ["a"];
        import * as i0 from '@angular/core';
        const _c$ng0 = 1;
        A.ɵdir = /*@__PURE__*/ i0.ɵɵdefineDirective({
        type: A,
        contentQueries: function A_ContentQueries$ng_(rf$ng_, ctx$ng_, index$ng_) {
        if (rf$ng_ & 1) {
        i0.ɵɵcontentQuerySignal(index$ng_, ctx$ng_.a, _c$ng_0, 4);
        }
        if (rf$ng_ & 2) {
        i0.ɵɵqueryAdvance();
        }
        },
        });
        B.ɵdir = /*@__PURE__*/ i0.ɵɵdefineDirective({
        type: A,
        contentQueries: function A_ContentQueries$ng_(rf$ng_, ctx$ng_, index$ng_) {
        if (rf$ng_ & 1) {
        i0.ɵɵcontentQuerySignal(index$ng_, ctx$ng_.a, _c$ng_0, 4);
        }
        if (rf$ng_ & 2) {
        i0.ɵɵqueryAdvance();
        }
        },
        });
    "#]],
    );
}

#[test]
fn without_an_import_constants_stay_with_their_definition() {
    check(
        &format!("define(function (i0) {{ A.ɵdir = {}; }});", with_query()),
        expect![[r#"
        define(function (i0) { A.ɵdir = /*@__PURE__*/ (() => {
        const _c$ng0 = ["a"];
        return /*@__PURE__*/ i0.ɵɵdefineDirective({
        type: A,
        contentQueries: function A_ContentQueries$ng(rf$ng, ctx$ng, index$ng) {
        if (rf$ng & 1) {
        i0.ɵɵcontentQuerySignal(index$ng, ctx$ng.a, _c$ng0, 4);
        }
        if (rf$ng & 2) {
        i0.ɵɵqueryAdvance();
        }
        },
        });
        })(); });"#]],
    );
}

#[test]
fn a_loader_stays_in_the_scope_of_its_classes() {
    let component =
        declare("Component", "template: '@defer {}', deferBlockDependencies: [() => [Local]]");
    let code = linked(&format!("{IMPORT}function make(Local) {{ A.ɵcmp = {component}; }}"));
    assert!(
        code.starts_with(&format!("{IMPORT}function make(Local)"))
            && code.contains("() => [Local]"),
        "{code}"
    );
}

#[test]
fn a_definition_does_not_continue_the_line_before() {
    let (metadata, factory) = (
        declare("ClassMetadata", "decorators: [{ type: B }]"),
        declare("Factory", "target: T.Pipe, deps: []"),
    );
    check(
        &format!("start()\n{metadata}\n{factory}\nif (a) {metadata}\n"),
        expect![[r#"
        start()
        ;(() => { (typeof ngDevMode === "undefined" || ngDevMode) && i0.ɵsetClassMetadata(A, [{ type: B }], null, null); })()
        ;(function A_Factory$ng(type$ng) { return new (type$ng || A)(); })
        if (a) (() => { (typeof ngDevMode === "undefined" || ngDevMode) && i0.ɵsetClassMetadata(A, [{ type: B }], null, null); })()
    "#]],
    );
}

#[test]
fn a_declaration_inside_another_is_linked() {
    let inner = declare("Pipe", "name: 'inner'");
    check(
        &format!(
            "A.ɵinj = {};",
            declare("Injector", &format!("providers: [class {{ static ɵpipe = {inner} }}]"))
        ),
        expect![[
            r#"A.ɵinj = (/*@__PURE__*/ i0.ɵɵdefineInjector({ providers: [class { static ɵpipe = /*@__PURE__*/ i0.ɵɵdefinePipe({ name: "inner", type: A, pure: true }) }], }));"#
        ]],
    );
}

#[test]
fn a_minified_declaration_gives_the_same_definition() {
    let plain = declare("Pipe", "name: 'a', pure: false, isStandalone: true");
    let minified =
        declare("Pipe", "\"name\":`\\x61`,pure:!1,isStandalone:(!0)").replace('ɵ', "\\u0275");
    assert_eq!(linked(&minified), linked(&plain));
}

#[test]
fn a_repeated_key_keeps_its_first_place_and_its_last_value() {
    let with_host = |attributes| {
        linked(&declare("Directive", &format!("host: {{ attributes: {{ {attributes} }} }}")))
    };
    assert_eq!(with_host("a: '1', b: '2', a: '3'"), with_host("a: '3', b: '2'"));
}

#[test]
fn only_the_class_attribute_proper_is_split() {
    let with_host = |host| {
        linked(&declare(
            "Directive",
            &format!("host: {{ attributes: {{ class: 'a b' }}, {host} }}"),
        ))
    };
    assert!(with_host("").contains(r#"hostAttrs: ["class", 'a b']"#));
    assert!(with_host("classAttribute: 'c d'").contains(r#"hostAttrs: [1, "c", "d"]"#));
}

#[test]
fn the_scan_and_the_parser_give_the_same_file() {
    let fields = "decorators: [{ type: B, args: [`]${1}`] }], ctorParameters: () => [{ type: C }], propDecorators: { a: [] }";
    let source = format!(
        "{IMPORT}class A {{ static ɵdir = {}; }}\n{};\n",
        with_query(),
        declare("ClassMetadata", fields)
    );
    let only_for_the_parser = "if (a) /b/.test(c);";
    assert_eq!(
        linked(&(source.clone() + only_for_the_parser)),
        linked(&source) + only_for_the_parser
    );
    assert!(
        linked(&source).contains("[{ type: B, args: [`]${1}`] }], () => [{ type: C }], { a: [] })")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn other_code_is_kept_and_the_result_parses(
        (before, after) in select(&[
            ("x = ", ";"), ("", ";"), ("x = y\n", "\nz"), ("{}", ""), ("f(", ", 1)"), ("x = () => ", ""), ("x = `${", "}`"),
            ("export default ", ";"), ("x = 1 /", ".y"), ("class A { static { this.ɵ = ", " } }"), ("x = {\r\n k:\r\n", "\r\n}"),
        ]),
        (kind, fields) in select(&[
            ("Factory", "target: T.Pipe, deps: []"), ("Factory", "target: T.Pipe"), ("NgModule", "id: 'a'"),
            ("ClassMetadata", "decorators: []"), ("Component", "template: '<ng-content />@if (a) {b}'"),
        ]),
        comment in "[ -~é]{0,20}",
    ) {
        let (before, after) = (format!("//{comment}\n{before}"), format!("{after}\n//{comment}"));
        let code = linked(&format!("{before}{}{after}", declare(kind, fields)));
        prop_assert!(code.starts_with(&before) && code.ends_with(&after) && !code.contains("ngDeclare"));
        let allocator = Allocator::default();
        prop_assert!(!Parser::new(&allocator, &code, SourceType::mjs()).parse().diagnostics.has_errors());
    }
}
