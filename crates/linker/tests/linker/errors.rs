//! What cannot be linked is an error at its place.

use expect_test::expect;
use ngcast_diagnostics::limits::MAX_DEPTH;

use crate::{IMPORT, check, declare, linked};

#[test]
fn every_bad_declaration_of_a_file_is_reported() {
    let declarations = [
        declare("Pipe", "name: NAME"),
        declare("Pipe", "...more"),
        declare("Directive", "selector: ':not(:not(a))'"),
        declare("Directive", "inputs: { a: ['a'] }"),
        declare("Directive", "hostDirectives: [{ directive: ref(() => B) }]"),
        declare("Component", "template: '', encapsulation: i0.ViewEncapsulation.Native"),
        declare("Component", "template: `${a}`"),
        declare("Factory", "deps: [{ token: 1 + }]"),
        declare("Pipe", "").replace("12.0.0", "23.1.0").replace("22.3.4", "23.2.0"),
        "i0.ɵɵngDeclareInjector({})".to_owned(),
        declare("Gadget", ""),
    ];
    check(
        &declarations.join(";\n"),
        expect![[r#"
        NC0100 `NAME`: this part of a partial declaration must be a string literal of valid Unicode
        NC0100 `...more`: this part of a partial declaration must be a plain `name: value`
        NC0100 `':not(:not(a))'`: `:not` cannot stand inside another `:not`
        NC0100 `['a']`: this part of a partial declaration must be two names and at most one function
        NC0100 `ref(() => B)`: this part of a partial declaration must be a reference or `forwardRef(() => reference)`
        NC0100 `i0.ViewEncapsulation.Native`: this part of a partial declaration must be a member of the application's `ViewEncapsulation`
        NC0100 ``${a}``: this part of a partial declaration must be a string literal of valid Unicode
        NC0102 `}`: invalid JavaScript: Unexpected token
        NC0101 `'23.1.0'`: this library needs Angular 23.1.0 or later, and the application has 22.3.4
        NC0100 `{}`: this part of a partial declaration must be an object with `ngImport`
        NC0100 `i0.ɵɵngDeclareGadget({ minVersion: '12.0.0', version: '22.3.4', ngImport: i0, type: A,  })`: `ɵɵngDeclareGadget` is not a known declaration
    "#]],
    );
}

#[test]
fn faults_in_strings_are_placed_past_their_escapes() {
    let fields = r#"template: "\u00e9\n<a></b>", host: { listeners: { "click": "say('\t') }" } }"#;
    check(
        &format!("{IMPORT}A.ɵcmp = {};", declare("Component", fields)),
        expect![[r#"
        NG5002 `</b>`: `</b>` closes no open element
        NG5001 `say('\t') }`: this bracket closes nothing: `}`
    "#]],
    );
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    check(
        &format!("class A {{ static ɵpipe = {};", declare("Pipe", "name: 'a'")),
        expect![[r#"
        NC0102 ``: invalid JavaScript: Expected `}` but found `EOF`
    "#]],
    );
}

#[test]
fn a_declaration_takes_one_argument() {
    check(
        "i0.ɵɵngDeclarePipe();",
        expect![[r#"
        NC0100 `i0.ɵɵngDeclarePipe()`: a declaration takes one object
    "#]],
    );
}

#[test]
fn brackets_are_limited() {
    let nested = |depth| {
        declare("Injector", &format!("providers: {}{}", "[".repeat(depth), "]".repeat(depth)))
    };
    assert!(linked(&nested(100)).contains("ɵɵdefineInjector"));
    check(
        &nested(MAX_DEPTH * 200),
        expect![[r#"
        NC0001 `[`: brackets are nested past the limit of 512 levels
    "#]],
    );
}
