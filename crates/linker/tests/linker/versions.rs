//! What depends on the versions of the library and the application, and on the options.

use expect_test::expect;
use ngcast_capabilities::Capabilities;
use ngcast_linker::LinkOptions;

use crate::{built_with, check, declare, linked, linked_with};

#[test]
fn a_library_of_angular_12_keeps_its_syntax_and_defaults() {
    let fields = "template: '@if {{ a?.b }}', components: [{ type: B, selector: 'b' }], \
        directives: [{ type: i0.forwardRef(function () { return C; }), selector: 'c' }], pipes: { d: D }, \
        inputs: { a: ['alias', 'a'] }";
    check(
        &built_with("12.2.0", "Component", fields),
        expect![[r#"
        (/*@__PURE__*/ i0.ɵɵdefineComponent({
        type: A,
        inputs: { a: [0, "alias", "a"] },
        standalone: false,
        decls: 1,
        vars: 1,
        template: function A_Template$ng0(rf, ctx) {
          if (rf & 1) {
            i0.ɵɵtext(0);
          }
          if (rf & 2) {
            i0.ɵɵtextInterpolate1("@if ", ctx.a == null ? null : ctx.a.b);
          }
        },
        dependencies: () => [B, C, D],
        encapsulation: 2,
        changeDetection: 1,
        }))"#]],
    );
}

#[test]
fn the_lists_from_before_14_bring_directives_to_a_standalone_component_too() {
    let fields =
        "isStandalone: true, template: '<b></b>', components: [{ type: B, selector: 'b' }]";
    assert!(linked(&built_with("14.0.0-next.9", "Component", fields)).contains("ɵɵelement("));
}

#[test]
fn keys_are_ordered_and_merged_as_in_a_javascript_object() {
    let fields = "host: { attributes: { a: 'a', '10': 'b', '9': 'c', '01': 'd' } }, \
        hostDirectives: [{ directive: B, inputs: ['a', 'x', 'b', 'b', 'a', 'y'] }]";
    let code = linked(&declare("Directive", fields)).replace('\'', "\"");
    assert!(code.contains(r#"["9", "c", "10", "b", "a", "a", "01", "d"]"#), "{code}");
    assert!(code.contains(r#"inputs: ["a", "y", "b", "b"]"#), "{code}");
}

#[test]
fn standalone_is_the_default_from_the_release_of_19() {
    let is_standalone =
        |version| !linked(&built_with(version, "Pipe", "name: 'a'")).contains("standalone: false");
    assert_eq!(
        ["18.2.0", "19.0.0-next.3", "19.0.0", "20.0.0-rc.0"].map(is_standalone),
        [false, false, true, true]
    );
}

#[test]
fn change_detection_is_printed_where_the_runtime_assumes_another() {
    let in_21 = LinkOptions {
        capabilities: Capabilities::of("21.2".parse().unwrap()).unwrap(),
        ..LinkOptions::default()
    };
    let (old, new) =
        (built_with("21.0.0", "Component", "template: ''"), declare("Component", "template: ''"));
    assert!(
        linked(&old).contains("changeDetection: 1") && !linked(&new).contains("changeDetection")
    );
    assert!(
        !linked_with(&old, &in_21).contains("changeDetection")
            && linked_with(&new, &in_21).contains("changeDetection: 0")
    );
}

#[test]
fn custom_interpolation_markers_are_honoured() {
    let code = linked(&built_with(
        "16.0.0",
        "Component",
        "template: '[[ a ]]', interpolation: ['[[', ']]']",
    ));
    assert!(code.contains("ɵɵtextInterpolate(ctx.a)"), "{code}");
}

#[test]
fn only_a_loader_of_a_real_block_needs_directive_matching() {
    let is_dom_only = |template: &str| {
        let fields = format!("template: '<a></a>{template}', deferBlockDependencies: [() => [B]]");
        linked(&declare("Component", &fields)).contains("ɵɵdomElement(")
    };
    assert_eq!([is_dom_only(""), is_dom_only("@defer {}")], [true, false]);
}

#[test]
fn options_decide_what_only_development_reads() {
    let source = format!(
        "A.ɵmod = {};{};",
        declare("NgModule", "imports: () => [B]"),
        declare("ClassMetadata", "decorators: []")
    );
    let options = LinkOptions { jit: true, class_metadata: false, ..LinkOptions::default() };
    check(
        &source,
        expect![[
            r#"A.ɵmod = /*@__PURE__*/ i0.ɵɵdefineNgModule({ type: A });(() => { (typeof ngDevMode === "undefined" || ngDevMode) && i0.ɵsetClassMetadata(A, [], null, null); })();"#
        ]],
    );
    expect![
        "A.ɵmod = /*@__PURE__*/ i0.ɵɵdefineNgModule({ type: A, imports: () => [B] });(void 0);"
    ]
    .assert_eq(&linked_with(&source, &options));
}
