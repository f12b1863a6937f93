//! TypeScript that oxc alone would turn into something else. `tests/cases/build/ts-*` run the same
//! against `ngc`.

use expect_test::{Expect, expect};
use ngcast_project::{EmitError, Options};

use crate::Folder;

const RECORDING: &str = r#"{"compilerOptions": {"experimentalDecorators": true, "emitDecoratorMetadata": true, "strict": false}}"#;

const TYPES: &str = "export enum Word { A = 'a' } export enum Count { A } export class Thing {}
    export const LIST = [1, 2] as const; export type Item = typeof LIST[number];
    export type Maybe<T> = T | null; export type Name = Maybe<Word | 'b'>;
    export interface Call { (): void } export type Key = keyof Thing; export type Loop = Pool; type Pool = Loop;";

/// What is recorded for a field of each type.
fn check_recorded(types: &[&str], expected: Expect) {
    let recorded = |written: &&str| {
        let main = format!("import * as t from './types'; class A {{ @mark a: {written}; }}");
        let folder =
            Folder::new(&[("tsconfig.json", RECORDING), ("types.ts", TYPES), ("main.ts", &main)]);
        let value = match folder.open().emit(&folder.path("main.ts"), None) {
            Ok(output) => output
                .code
                .split_once(")], A.prototype")
                .unwrap()
                .0
                .rsplit(' ')
                .next()
                .unwrap()
                .to_owned(),
            Err(EmitError::Diagnostics(found)) => found[0].diagnostic.code.to_string(),
            Err(other) => panic!("{other}"),
        };
        format!("{written}: {value}\n")
    };
    expected.assert_eq(&types.iter().map(recorded).collect::<String>());
}

#[test]
fn a_recorded_type_is_followed_to_its_declaration() {
    check_recorded(
        &[
            "t.Word",
            "t.Count.A",
            "t.Item",
            "t.Name",
            "t.Maybe<string>",
            "t.Call",
            "t.Thing | null",
            "-1n",
        ],
        expect![[r#"
            t.Word: String
            t.Count.A: Number
            t.Item: Number
            t.Name: String
            t.Maybe<string>: Object
            t.Call: Function
            t.Thing | null: t.Thing
            -1n: BigInt
        "#]],
    );
}

#[test]
fn a_recorded_type_that_needs_a_checker_is_refused() {
    check_recorded(
        &["t.Key", "t.Loop"],
        expect![[r#"
            t.Key: NC0003
            t.Loop: NC0003
        "#]],
    );
}

#[test]
fn an_edited_type_or_constant_reaches_the_files_that_depend_on_it() {
    let folder = Folder::new(&[
        ("tsconfig.json", RECORDING),
        ("base.ts", "export type T = string; export const c = 'a';"),
        ("plain.ts", "import { T } from './base'; export let t: T;"),
        ("recorded.ts", "import { T } from './base'; class A { @mark t: T; }"),
        ("words.ts", "import { c } from './base'; enum E { A = c }"),
    ]);
    let mut project = folder.open();
    let changes = project
        .update(&[folder.write("base.ts", "export type T = number; export const c = 'b';")])
        .unwrap();
    assert_eq!(folder.names(changes.modules), "base.ts recorded.ts words.ts");
}

#[test]
fn an_edited_constant_reaches_the_readers_of_a_const_enum_that_is_made_of_it() {
    let folder = Folder::new(&[
        ("base.ts", "export const BASE = 1;"),
        ("sizes.ts", "import { BASE } from './base'; export const enum Size { Large = BASE + 1 }"),
        ("main.ts", "import { Size } from './sizes'; export const size = Size.Large;"),
    ]);
    let mut project = folder.open();
    let changes = project.update(&[folder.write("base.ts", "export const BASE = 2;")]).unwrap();
    assert!(changes.modules.contains(&folder.path("main.ts")));
}

#[test]
fn a_member_that_names_a_string_has_no_way_back() {
    let main = "import { Word } from './types'; enum E { A = Word.A, B = 'b' as any }";
    let code = Folder::new(&[("types.ts", TYPES), ("main.ts", main)]).emit("main.ts");
    assert!(code.contains("\tE[\"A\"] = \"a\";"), "{code}");
}

#[test]
fn a_declared_const_enum_is_found_wherever_it_is() {
    let main = "declare namespace N { const enum E { A = 1 } }
        declare class C {} declare namespace C { const enum E { A = 2 } }
        namespace M { export declare const enum E { A = 3 } export const a = E.A; }
        import Alias = N.E; import Cycle = Cycle.A; export const all = N.E.A + C.E.A + Alias.A + Cycle.A;";
    let code = Folder::new(&[("main.ts", main)]).emit("main.ts");
    assert!(code.contains(".a = 3") && code.contains("1 + 2 + 1 + Cycle.A"), "{code}");
}

#[test]
fn libraries_are_searched_only_for_what_may_be_a_const_enum() {
    let emit = |statement: &str| {
        let folder = Folder::new(&[
            ("node_modules/kit/index.d.ts", "import './modes'; export {};"),
            ("node_modules/kit/modes.d.ts", "declare const enum Mode { On = 7 }"),
            ("main.ts", &format!("import 'kit'; {statement}")),
        ]);
        let project = folder.open();
        let code = project.emit(&folder.path("main.ts"), None).unwrap().code;
        let namespace = project.snapshot().hierarchy.namespace;
        (code, namespace.known_text(&folder.path("node_modules/kit/modes.d.ts")).is_some())
    };
    let (code, has_searched) = emit("Mode.On.toFixed(Mode.On);");
    assert!(has_searched && code.contains("7 .toFixed(7)"), "{code}");
    let (code, has_searched) = emit("Reflect.get(process.env.HOME, new Intl.Collator());");
    assert!(!has_searched, "{code}");
}

#[test]
fn metadata_reads_the_members_of_a_namespace() {
    let main = "namespace N { export let a = 1; export class B {} }
        namespace N { @Injectable({ useValue: a }) class A { constructor(b: B) {} } }";
    let code = Folder::new(&[("main.ts", main)]).emit("main.ts");
    assert!(code.contains(" = _N2.a;") && code.contains("inject(_N2.B)"), "{code}");
}

#[test]
fn an_assigned_field_is_decorated_by_its_key() {
    let tsconfig = r#"{"compilerOptions": {"experimentalDecorators": true, "useDefineForClassFields": false}}"#;
    let main = "class A { @mark 'a-b' = 1; @mark [key] = 1; }";
    let code = Folder::new(&[("tsconfig.json", tsconfig), ("main.ts", main)]).emit("main.ts");
    assert!(code.contains("A.prototype, \"a-b\"") && code.contains("A.prototype, _key,"), "{code}");
}

#[test]
fn an_import_type_in_a_declaration_file_joins_the_program() {
    let tsconfig = r#"{"files": ["a.d.ts"]}"#;
    let folder = Folder::new(&[
        ("tsconfig.json", tsconfig),
        ("a.d.ts", "interface A { b: import('./b').B }"),
        ("b.ts", ""),
    ]);
    assert_eq!(folder.names(folder.open().modules()), "b.ts");
}

#[test]
fn a_library_may_have_a_union_of_very_many_strings() {
    let names: Vec<_> = (0..30_000).map(|number| format!("'icon{number}'")).collect();
    let types = format!("type Name = {}; export declare const enum E {{ A = 7 }}", names.join("|"));
    let main = "import { E } from 'icons'; f(E.A);";
    let folder = Folder::new(&[("node_modules/icons/index.d.ts", &types), ("main.ts", main)]);
    let code = folder.open().emit(&folder.path("main.ts"), None).unwrap().code;
    assert!(code.contains("f(7)"), "{code}");
}

#[test]
fn jsx_is_left_to_a_bundler_with_the_imports_that_it_needs() {
    let main = "import { h, Unused } from 'tags'; import * as parts from 'parts'; import { A } from 'a';
        enum Size { Small } export const a = <parts.Chart<number> size={Size.Small as 0}><A /></parts.Chart>;";
    let tsconfig = r#"{"compilerOptions": {"jsx": "react", "jsxFactory": "h"}}"#;
    let folder = Folder::new(&[("tsconfig.json", tsconfig), ("main.tsx", main)]);
    let emit = |is_application| {
        let project = folder.try_open(Options { is_application, ..Options::default() }).unwrap();
        project.emit(&folder.path("main.tsx"), None).map(|it| it.code)
    };
    assert!(matches!(emit(false), Err(EmitError::Diagnostics(_))));
    expect![[r#"
        import { h } from "tags";
        import * as parts from "parts";
        import { A } from "a";
        var Size = /* @__PURE__ */ function(Size) {
        	Size[Size["Small"] = 0] = "Small";
        	return Size;
        }({});
        export const a = <parts.Chart size={Size.Small}><A /></parts.Chart>;
    "#]]
    .assert_eq(&emit(true).unwrap());
}

#[test]
fn a_comment_that_asks_for_classic_jsx_keeps_react() {
    let keeps_react = |comment: &str| {
        let main = format!("{comment}\nimport * as React from 'react'; export const a = <b />;");
        let tsconfig = r#"{"compilerOptions": {"jsx": "react-jsx"}}"#;
        let folder = Folder::new(&[("tsconfig.json", tsconfig), ("main.tsx", &main)]);
        let project = folder.try_open(Options { is_application: true, ..Options::default() });
        project.unwrap().emit(&folder.path("main.tsx"), None).unwrap().code.contains("as React")
    };
    assert!(keeps_react("/** @jsxRuntime classic */"));
    assert!(!keeps_react(""));
}

#[test]
fn later_syntax_is_told_of_whatever_the_target() {
    for tsconfig in [
        r#"{"compilerOptions": {"target": "es2022"}}"#,
        r#"{"compilerOptions": {"target": "esnext"}}"#,
    ] {
        let has_later_syntax = |text| {
            let folder = Folder::new(&[("tsconfig.json", tsconfig), ("main.ts", text)]);
            folder.open().emit_with_later_syntax(&folder.path("main.ts"), None).unwrap().1
        };
        assert!(has_later_syntax("export class A { @mark m() {} }"));
        assert!(has_later_syntax("export function f() { using a = open(); }"));
        assert!(!has_later_syntax("export class A { accessor a = 1; }"));
    }
}
