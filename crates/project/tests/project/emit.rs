//! The JavaScript around the definitions, source maps, and hot updates.

use expect_test::{Expect, expect};
use ngcast_project::{EmitError, Options};
use oxc_sourcemap::SourceMap;
use proptest::prelude::*;

use crate::{Folder, seeded};

fn check(files: &[(&str, &str)], expected: Expect) {
    expected.assert_eq(&Folder::new(files).emit("main.ts").replace('\t', "  "));
}

#[test]
fn types_go_and_tokens_stay() {
    let types = "export class Token {} export class Unused {} export interface Shape {} export const enum Size { Big = -2 }";
    let main = "import { Token, Unused, Shape, Size } from './types'; export { Shape }; export { Size as Other } from './types';
        @Injectable({}) export class A { size: Unused = Size.Big ** 2; constructor(private token: Token) {} }";
    check(
        &[("types.ts", types), ("main.ts", main)],
        expect![[r#"
        import { Injectable } from "@angular/core";
        import { Token } from "./types";
        import * as i0 from "@angular/core";
        export class A {
          token;
          size = (-2) ** 2;
          constructor(token) {
            this.token = token;
          }
        static ɵfac = function A_Factory$ng(type$ng) { return new (type$ng || A)(i0.ɵɵinject(Token)); };
        static ɵprov = /*@__PURE__*/ i0.ɵɵdefineInjectable({ token: A, factory: A.ɵfac });
        }
    "#]],
    );
}

#[test]
fn a_namespace_shares_its_variables_and_its_blocks_exports() {
    let main = "const b = 0;
        export namespace N { export let a = 1; export const b = 2; export function f() { a++; ({ a = b } = { a }); } }
        export namespace N.M { export const g = (f: number) => [a, b, f]; }";
    check(
        &[("main.ts", main)],
        expect![[r#"
        const b = 0;
        export var N;
        (function(_N) {
          _N.a = 1;
          _N.b = 2;
          function f() {
            _N.a++;
            ({a: _N.a = _N.b} = { a: _N.a });
          }
          _N.f = f;
        })(N || (N = {}));
        (function(_N2) {
          let M;
          (function(_M) {
            _M.g = (f) => [
              _N2.a,
              _N2.b,
              f
            ];
          })(M = _N2.M || (_N2.M = {}));
        })(N || (N = {}));
    "#]],
    );
}

#[test]
fn decorator_metadata_keeps_imports_in_their_order() {
    let tsconfig =
        r#"{"compilerOptions": {"experimentalDecorators": true, "emitDecoratorMetadata": true}}"#;
    let main = "import { A, B, Shape } from './types'; @Directive({}) class D { @Input() a: A; b: B; @Input() shape: Shape; }";
    let types = "export class A {} export class B {} export interface Shape {}";
    let code = Folder::new(&[("tsconfig.json", tsconfig), ("types.ts", types), ("main.ts", main)])
        .emit("main.ts");
    assert!(code.contains("import { A } from \"./types\""), "{code}");
}

#[test]
fn an_assigned_static_field_keeps_its_decorator() {
    let tsconfig = r#"{"compilerOptions": {"experimentalDecorators": true, "useDefineForClassFields": false}}"#;
    let main = "export class A { @first static a = 1; @second b = 2; }";
    let code = Folder::new(&[("tsconfig.json", tsconfig), ("main.ts", main)]).emit("main.ts");
    let calls =
        "_decorate([second], A.prototype, \"b\", void 0);\n_decorate([first], A, \"a\", void 0);\n";
    assert!(
        code.ends_with(calls) && code.contains("this.a = 1") && !code.contains("static a"),
        "{code}"
    );
}

#[test]
fn fields_are_assigned_below_es2022() {
    let tsconfig = r#"{"compilerOptions": {"target": "ES2020"}}"#;
    check(
        &[
            ("tsconfig.json", tsconfig),
            ("main.ts", "export class A { a?: number; b = 1; static c = 2; }"),
        ],
        expect![[r#"
        export class A {
          constructor() {
            this.b = 1;
          }
          static {
            this.c = 2;
          }
        }
    "#]],
    );
}

#[test]
fn generated_names_avoid_the_authors() {
    check(
        &[(
            "main.ts",
            "const i0 = 1, $ng = 2; @Injectable({ useValue: i0 as number }) export class A {}",
        )],
        expect![[r#"
            import { Injectable } from "@angular/core";
            import * as i1 from "@angular/core";
            const i0 = 1, $ng = 2;
            export class A {
            static ɵfac = function A_Factory$ng_(type$ng_) { return new (type$ng_ || A)(); };
            static ɵprov = /*@__PURE__*/ i1.ɵɵdefineInjectable({ token: A, factory: function A_Factory$ng_(type$ng_) { let made$ng_ = null; if (type$ng_) { made$ng_ = new (type$ng_ || A)(); } else { made$ng_ = i0; } return made$ng_; } });
            }
        "#]],
    );
}

#[test]
fn proposals_are_refused_below_esnext() {
    for source in ["declare const mark: any; @mark class A {}", "using file = open();"] {
        let folder = Folder::new(&[("tsconfig.json", "{}"), ("main.ts", source)]);
        assert!(
            matches!(
                folder.open().emit(&folder.path("main.ts"), None),
                Err(EmitError::Diagnostics(_))
            ),
            "{source}"
        );
        folder.write("tsconfig.json", r#"{"compilerOptions": {"target": "esnext"}}"#);
        assert!(folder.open().emit(&folder.path("main.ts"), None).is_ok(), "{source}");
    }
}

#[test]
fn a_replacement_is_read_under_the_original_name() {
    let folder = Folder::new(&[
        ("tsconfig.json", r#"{"files": ["env.ts"]}"#),
        ("env.ts", "export const a = 1;"),
        ("prod.ts", "export const a = 2;"),
    ]);
    let file_replacements = vec![(folder.path("env.ts"), folder.path("prod.ts"))];
    let mut project = folder.try_open(Options { file_replacements, ..Options::default() }).unwrap();
    assert_eq!(project.emit(&folder.path("env.ts"), None).unwrap().code, "export const a = 2;\n");
    let changes = project.update(&[folder.write("prod.ts", "export const a = 3;")]).unwrap();
    assert_eq!(folder.names(changes.modules), "env.ts");
}

#[test]
fn the_hosts_css_takes_the_place_of_each_style() {
    let main = "@Component({ template: '<style>c{}</style>', styleUrl: 'a.scss', styles: 'b{}' }) class A {}";
    let folder = Folder::new(&[("main.ts", main), ("a.scss", "a{}")]);
    let (project, path) = (folder.open(), folder.path("main.ts"));
    let styles: Vec<_> = project
        .styles(&path)
        .iter()
        .map(|it| (it.text.to_string(), it.inline, it.in_template))
        .collect();
    assert_eq!(
        styles,
        [("a{}".into(), false, false), ("b{}".into(), true, false), ("c{}".into(), true, true)]
    );
    let css = ["x{}", "y{}", "z{}"].map(String::from);
    assert!(
        project
            .emit(&path, Some(&css))
            .unwrap()
            .code
            .contains(r#"styles: ["x[_ngcontent-%COMP%]{}", "y[_ngcontent"#)
    );
    assert!(matches!(project.emit(&path, Some(&css[1..])), Err(EmitError::StyleCount(3))));
}

#[test]
fn a_hot_update_takes_what_the_initializer_passes() {
    let main = "import { Token, LIST } from './parts'; const tag = 'app-a';
        @Component({ selector: tag, imports: LIST, providers: [Token], template: '{{ 1 | p }}' }) export class A {}";
    let parts =
        "export class Token {} @Pipe({ name: 'p' }) export class P {} export const LIST = [P];";
    let folder = Folder::new(&[("my app/main.ts", main), ("my app/parts.ts", parts)]);
    let (project, path) = (
        folder.try_open(Options { hmr: true, ..Options::default() }).unwrap(),
        folder.path("my app/main.ts"),
    );
    let code = project.emit(&path, None).unwrap().code;
    assert!(
        code.contains(".default, [], [Token], import.meta")
            && code.contains("\"my%20app%2Fmain.ts%40A\""),
        "{code}"
    );
    expect![[r#"
        import * as i0 from "@angular/core";
        import * as i1 from "./parts";
        export default function A_UpdateMetadata(A, namespaces$ng1, Token) {
        const old$ng0 = A.ɵcmp;
        A.ɵfac = function A_Factory$ng(type$ng) { return new (type$ng || A)(); };
        A.ɵcmp = /*@__PURE__*/ i0.ɵɵdefineComponent({
        type: A,
        selectors: [["app-a"]],
        features: [i0.ɵɵProvidersFeature([Token])],
        decls: 2,
        vars: 3,
        template: function A_Template$ng2(rf, ctx) {
          if (rf & 1) {
            i0.ɵɵtext(0);
            i0.ɵɵpipe(1, "p");
          }
          if (rf & 2) {
            i0.ɵɵtextInterpolate(i0.ɵɵpipeBind1(1, 1, 1));
          }
        },
        dependencies: [i1.P],
        encapsulation: 2,
        });
        old$ng0.directiveDefs = A.ɵcmp.directiveDefs;
        old$ng0.pipeDefs = A.ɵcmp.pipeDefs;
        (() => { (typeof ngDevMode === "undefined" || ngDevMode) && i0.ɵsetClassDebugInfo(A, { className: "A", filePath: "my app/main.ts", lineNumber: 2 }); })();
        }
    "#]].assert_eq(&project.emit_hmr_update(&path, "A", None).unwrap().code);
}

#[test]
fn with_hot_updates_a_component_imports_only_what_its_template_uses() {
    let page = "@Component({ standalone: false, templateUrl: './page.html' }) export class Page {}";
    let module = "import { Page } from './page'; import { Used } from './used';
        import { Later } from './later';
        @NgModule({ declarations: [Page], imports: [Used, Later] }) export class Pages {}";
    let folder = Folder::new(&[
        ("page.ts", page),
        ("page.html", "<p used></p>"),
        ("module.ts", module),
        ("used.ts", "@Directive({ selector: '[used]' }) export class Used {}"),
        ("later.ts", "@Directive({ selector: '[later]' }) export class Later {}"),
    ]);
    let mut project = folder.try_open(Options { hmr: true, ..Options::default() }).unwrap();
    let path = folder.path("page.ts");
    let code = project.emit(&path, None).unwrap().code;
    assert!(code.contains("\"./used\"") && !code.contains("\"./later\""), "{code}");

    let changes = project.update(&[folder.write("page.html", "<p later></p>")]).unwrap();
    assert_eq!((changes.modules.len(), changes.components.len()), (0, 1));
    let update = project.emit_hmr_update(&path, "Page", None).unwrap().code;
    assert!(update.contains("import * as i1 from \"./later\""), "{update}");
}

/// The line and UTF-16 column of the first `needle`.
fn position(text: &str, needle: &str) -> (u32, u32) {
    let before = &text[..text.find(needle).unwrap()];
    (
        before.matches('\n').count() as u32,
        before.rsplit('\n').next().unwrap().encode_utf16().count() as u32,
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn source_maps_lead_into_the_source_and_its_templates(gaps in prop::collection::vec("( |\n|\r\n|/\\*é😀\\*/){0,3}", 3)) {
        let html = format!("{}<p [title]=\"outer\"></p>", gaps[0]);
        let main = format!(
            "{}@Component({{ templateUrl: 'a.html' }}) class A {{ a(): void {{ first(); }} }}{}
            @Component({{ template: '\\u00e9<b [title]=\"inner\"></b>' }}) class B {{}} last();",
            gaps[1], gaps[2]
        );
        let folder = Folder::new(&[("main.ts", &main), ("a.html", &html)]);
        let project = folder.try_open(Options { source_maps: Some(true), production: true, ..Options::default() }).unwrap();
        let output = project.emit(&folder.path("main.ts"), None).unwrap();
        let json = output.map.unwrap();
        let map = SourceMap::from_json_string(&json).unwrap();
        let table = map.generate_lookup_table();
        for (generated, file, original) in [
            ("first()", "main.ts", "first()"),
            ("last()", "main.ts", "last()"),
            ("ctx.outer", "a.html", "[title]=\"outer"),
            ("ctx.inner", "main.ts", "[title]=\"inner"),
        ] {
            let (line, column) = position(&output.code, generated);
            let token = map.lookup_source_view_token(&table, line, column).unwrap();
            let (source, text) = token.get_source_and_content().unwrap();
            prop_assert!(source.ends_with(file));
            prop_assert_eq!((token.get_src_line(), token.get_src_col()), position(text, original));
        }
    }
}
