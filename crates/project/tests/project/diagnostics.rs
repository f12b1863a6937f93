//! The wording and the hints of diagnostics, and faults that Angular's compiler has no code for.

use expect_test::{Expect, expect};
use ngcast_project::EmitError;
use proptest::prelude::*;

use crate::{Folder, seeded};

fn check(files: &[(&str, &str)], expected: Expect) {
    let folder = Folder::new(files);
    expected.assert_eq(&folder.faults(&folder.open()));
}

#[test]
fn the_missing_import_is_suggested() {
    let card = "@Component({ selector: 'app-card', template: '' }) export class Card {}
        @Pipe({ name: 'loud', standalone: false }) export class Loud {}
        @NgModule({ declarations: [Loud], exports: [Loud] }) export class Texts {}";
    check(
        &[
            ("ui/card.ts", card),
            ("main.ts", "\n@Component({ template: '<app-card />{{ 1 | loud }}' }) class Main {}"),
        ],
        expect![[r#"
        main.ts:2:25 NG8001 `<app-card>` is not a known element (add `Card` from './ui/card' to the `imports` of this component)
        main.ts:2:44 NG8004 there is no pipe named `loud` here (add `Texts` from './ui/card' to the `imports` of this component)
    "#]],
    );
}

#[test]
fn the_near_file_is_suggested() {
    check(
        &[
            ("main.ts", "\n@Component({ templateUrl: 'mian.html' }) class Main {}"),
            ("main.html", ""),
        ],
        expect![[r#"
        main.ts:2:27 NG2008 cannot find the file `mian.html` (did you mean `main.html`?)
    "#]],
    );
}

#[test]
fn positions_lead_through_escapes_and_to_computed_templates() {
    let main = "\n@Component({ template: '\\u00e9\\n\\'😀</b>' }) class A {}\n@Component({ template: '<p>' + '</b>' }) class B {}";
    check(
        &[("main.ts", main)],
        expect![[r#"
        main.ts:2:37 NG5002 `</b>` closes no open element (remove it; an earlier tag may have ended the element, as `<div>` ends `<p>`)
        main.ts:3:24 NG5002 `</b>` closes no open element (remove it; an earlier tag may have ended the element, as `<div>` ends `<p>`)
    "#]],
    );
}

#[test]
fn faults_in_typescript_are_reported() {
    check(
        &[
            ("a.ts", "class {"),
            ("b.ts", "import { x } from './gone'; @Pipe({ name: x }) class B {}"),
            ("c.ts", "\0"),
        ],
        expect![[r#"
            a.ts:1:8 NC0201 Expected `}` but found `EOF`
            b.ts:1:108 TS2307 cannot find the module `./gone`
            b.ts:1:132 NG1010 `name` must be a string, but `x` is not known before the program runs
            c.ts:1:1 NC0002 c.ts holds a NUL (line 1): it is binary, or UTF-16 with no byte-order mark; save it as UTF-8
        "#]],
    );
}

#[test]
fn what_cannot_be_compiled_is_refused() {
    let main =
        "\n@Component({ jit: true }) class A {}\n@Injectable({}) class B { static ɵprov = 1; }";
    check(
        &[("main.ts", main)],
        expect![[r#"
        main.ts:2:19 NC0003 `jit` is not supported: ngcast compiles every class ahead of time
        main.ts:3:34 NG9001 the compiler writes `ɵprov` itself
    "#]],
    );
}

#[test]
fn a_class_that_cannot_be_imported_is_named() {
    let parts = "@Directive({ selector: 'i' }) class Hidden {} export const PARTS = [Hidden];";
    let main = "import { PARTS } from './parts';\n@Component({ imports: PARTS, template: '<i></i>' }) class Main {}";
    check(
        &[("parts.ts", parts), ("main.ts", main)],
        expect![[r#"
        main.ts:2:59 NG3004 the definition of this class needs `Hidden`, which cannot be imported (export it from ./parts)
    "#]],
    );
}

#[test]
fn circular_and_explosive_definitions_end() {
    let doubling = format!(
        "function d(a) {{ return a + a; }} const s0 = {}'a'{};",
        "d(".repeat(60),
        ")".repeat(60)
    );
    let main = format!(
        "\nconst a = b, b = a;\n@Directive({{ selector: a }}) class A {{}}\n@Directive({{ selector: s0 }}) class B {{}}
        @Directive({{ selector: 'c', hostDirectives: [C] }}) class C extends C {{}} {doubling}"
    );
    check(
        &[("main.ts", &main)],
        expect![[r#"
        main.ts:3:24 NG1010 `selector` must be a string, but `a` is not known before the program runs
        main.ts:4:24 NG1010 `selector` must be a string, but `s0` is not known before the program runs
    "#]],
    );
}

#[test]
fn a_component_is_not_emitted_while_its_module_has_errors() {
    let folder = Folder::new(&[
        ("view.ts", "@Component({ standalone: false, template: '' }) export class View {}"),
        (
            "module.ts",
            "import { View } from './view'; class Plain {} @NgModule({ declarations: [View], imports: [Plain] }) class M {}",
        ),
    ]);
    let Err(EmitError::Diagnostics(found)) = folder.open().emit(&folder.path("view.ts"), None)
    else {
        panic!("it was emitted")
    };
    assert_eq!(folder.name(found[0].file.path()), "module.ts");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_metadata_gives_output_or_an_error(
        decorator in "Component|Directive|Pipe|NgModule|Injectable",
        fields in prop::collection::vec(
            "(selector|template|imports|host|inputs|outputs|name|declarations|exports|providers|hostDirectives|styles|queries|deps|useClass): \
             ('a'|'<é'|1|null|A|\\[A\\]|\\[\\[B, 'a: b'\\]\\]|\\{ '\\[a\\]': 'b\\(' \\}|\\{ a: A \\}|f\\(\\)|\\[\\.\\.\\.f\\]|A\\.x|`\\$\\{A\\}`)",
            0..4,
        ),
    ) {
        let main = format!("@{decorator}({{ {} }}) export class A extends B {{}} class B {{}} function f() {{ return f(); }}", fields.join(", "));
        let folder = Folder::new(&[("main.ts", &main)]);
        let project = folder.open();
        let has_errors = project.diagnostics().iter().any(|found| found.is_error());
        let output = project.emit(&folder.path("main.ts"), None);
        prop_assert_eq!(output.is_err(), has_errors);
        prop_assert!(has_errors || output.unwrap().code.contains("static ɵfac"));
    }
}

#[test]
fn one_file_gives_at_most_a_hundred_errors() {
    let main: String = (0..150).map(|index| format!("@Pipe({{}}) class A{index} {{}}")).collect();
    assert_eq!(Folder::new(&[("main.ts", &main)]).open().diagnostics().len(), 100);
}

#[test]
fn a_declared_mixin_hides_its_base_before_angular_22_3() {
    let library = r#"import * as i0 from '@angular/core';
        export declare class Base {
            static ɵdir: i0.ɵɵDirectiveDeclaration<Base, never, never, {a: {alias: "a"; required: true}}, {}, never, never, true>;
        }
        declare const Mixed: (new () => {}) & typeof Base;
        export declare class Child extends Mixed {
            static ɵdir: i0.ɵɵDirectiveDeclaration<Child, "p", never, {}, {}, never, never, true>;
        }"#;
    let main = "import { Child } from 'lib'; @Component({ imports: [Child], template: '<p></p>' }) class A {}";
    let requires_input = |version: &str| {
        let folder = Folder::new(&[("node_modules/lib/index.d.ts", library), ("main.ts", main)]);
        let manifest = format!(r#"{{"version": "{version}", "types": "core.d.ts"}}"#);
        folder.write("node_modules/@angular/core/package.json", &manifest);
        folder.faults(&folder.open()).contains("NG8008")
    };
    assert_eq!(["22.2.0", "22.3.0"].map(requires_input), [false, true]);
}

#[test]
fn a_replaced_host_binding_is_checked_but_not_emitted() {
    let main = "import { HostListener } from '@angular/core';
        @Directive({ host: { '(click)': 'first()' } }) class A { @HostListener('click') second() {} }";
    let folder = Folder::new(&[("main.ts", main)]);
    assert_eq!(folder.open().check_units().len(), 2);
    let code = folder.emit("main.ts");
    assert!(code.contains("ctx.second()") && !code.contains("first()"), "{code}");
}

#[test]
fn a_transformer_that_does_not_run_is_named() {
    let tsconfig = r#"{"compilerOptions": {"plugins": [{"name": "editor"}, {"transform": "typia/lib/transform"}]}}"#;
    check(
        &[("tsconfig.json", tsconfig), ("a.ts", "")],
        expect![[r#"
            tsconfig.json:1:1 NC0204 the TypeScript transformer `typia/lib/transform` does not run, so code that needs it will fail (generate that code before the build, and remove it from `plugins`)
        "#]],
    );
}

#[test]
fn a_library_that_cannot_be_read_is_named_beside_the_error_that_it_causes() {
    let main =
        "import { Icon } from 'icons';\n@Component({ imports: [Icon], template: '' }) class A {}";
    let folder = Folder::new(&[("main.ts", main), ("node_modules/icons/index.d.ts", "\0")]);
    let faults = folder.faults(&folder.open());
    assert!(faults.contains("node_modules/icons/index.d.ts holds a NUL"), "{faults}");
}
