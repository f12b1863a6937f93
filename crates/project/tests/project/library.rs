//! Entry points, and the `.d.ts` files of a library.

use expect_test::expect;
use ngcast_project::{Declarations, EntryPoint, Library, Options, Project};

use crate::Folder;

const PARTIAL: (&str, &str) = (
    "tsconfig.json",
    r#"{"compilerOptions": {"experimentalDecorators": true, "paths": {"@inner": ["./src/inner"]}},
        "angularCompilerOptions": {"compilationMode": "partial"}}"#,
);

/// The library `ui`, whose entry points are `src/index.ts`, `a/index.ts` and `b/index.ts`.
fn open(files: &[(&str, &str)]) -> (Folder, Project) {
    let entries = [("ui", "src/index.ts"), ("ui/a", "a/index.ts"), ("ui/b", "b/index.ts")];
    let empty = entries.map(|(_, file)| (file, "export {};"));
    let folder = Folder::new(&[&[PARTIAL][..], &empty, files].concat());
    let entry_points = entries.map(|(specifier, file)| EntryPoint {
        specifier: specifier.into(),
        file: folder.path(file),
    });
    let library = Library { entry_points: entry_points.into(), ..Library::default() };
    let project = folder.try_open(Options { library: Some(library), ..Options::default() });
    (folder, project.unwrap())
}

fn faults(files: &[(&str, &str)]) -> String {
    let (folder, project) = open(files);
    folder.faults(&project)
}

const BUTTON: (&str, &str) = (
    "a/button.ts",
    "@Directive({ selector: '[button]', standalone: false }) export class Button {}
    @NgModule({ declarations: [Button], exports: [Button] }) export class Buttons {}
    export interface Size {}
    export interface Secret {}",
);

#[test]
fn entry_points_reach_each_other_only_by_name_and_in_one_direction() {
    expect![[r#"
        a/index.ts:1:23 NC0502 `../src/inner` is a file of the entry point ui (export what you need from there, and import from `ui`)
        b/index.ts:1:21 NC0501 these entry points import each other: ui/a -> ui/b -> ui/a (move what they share to an entry point of its own)
        b/index.ts:1:36 NC0502 `../a` is a file of the entry point ui/a (export what you need from there, and import from `ui/a`)
        src/index.ts:1:8 NC0501 ui imports itself (import the file by a relative path)
        src/index.ts:1:21 NC0503 `ui/c` is not an entry point of ui (import from one of the entry points)
        src/index.ts:1:36 NC0503 `@inner` is not an entry point of ui (import it by a relative path; users do not have your `paths`)
    "#]].assert_eq(&faults(&[
        ("src/index.ts", "import 'ui'; import 'ui/c'; import '@inner'; import './inner';"),
        ("src/inner.ts", "export {};"),
        ("a/index.ts", "import 'ui/b'; import '../src/inner';"),
        ("b/index.ts", "import type {} from 'ui/a'; import '../a';"),
    ]));
}

#[test]
fn a_file_outside_all_entry_points_may_be_shared() {
    let user = "export * from '../shared/sum';";
    let (folder, project) =
        open(&[("shared/sum.ts", "export {};"), ("a/index.ts", user), ("b/index.ts", user)]);
    assert_eq!(folder.faults(&project), "");
    let has_it = |index| project.entry_point_sources(index).any(|it| it.ends_with("sum.ts"));
    assert_eq!([0, 1, 2].map(has_it), [false, true, true]);
}

#[test]
fn what_users_can_see_must_be_exported() {
    expect![[r#"
        a/button.ts:1:159 NG3001 `Button` is visible to users through `Buttons`, but the entry point does not export it (export it from index.ts)
    "#]]
        .assert_eq(&faults(&[BUTTON, ("a/index.ts", "export { Buttons } from './button';")]));
}

#[test]
fn a_flat_module_has_the_same_rule_and_needs_an_index() {
    let faults = |files: &str| {
        let tsconfig = format!(
            r#"{{"files": {files}, "angularCompilerOptions": {{"flatModuleOutFile": "ui.js"}}}}"#
        );
        let api = ("api.ts", "export { Buttons } from './a/button';");
        let folder = Folder::new(&[BUTTON, api, ("tsconfig.json", &tsconfig)]);
        let project = folder.try_open(Options { check_only: true, ..Options::default() }).unwrap();
        project.diagnostics().iter().map(|it| it.diagnostic.code.to_string()).collect::<String>()
    };
    assert_eq!([r#"["api.ts"]"#, r#"["api.ts", "a/button.ts"]"#].map(faults), ["NG3001", "NG4001"]);
}

#[test]
fn a_template_cannot_use_what_imports_its_component() {
    let folder = Folder::new(&[
        PARTIAL,
        (
            "list.ts",
            "@Component({ template: '<x-row />', standalone: false }) export class List {}",
        ),
        (
            "row.ts",
            "import { List } from './list';
            @Component({ selector: 'x-row', template: '', standalone: false }) export class Row {}
            @NgModule({ declarations: [List, Row] }) export class Lists {}",
        ),
    ]);
    expect![[r#"
        list.ts:1:90 NG3003 the template of `List` uses `Row`, whose import would close a cycle, which a library cannot have (import this class there with `import type`, or put both in one file)
    "#]].assert_eq(&folder.faults(&folder.open()));
    let application = folder.try_open(Options { is_application: true, ..Options::default() });
    assert_eq!(folder.faults(&application.unwrap()), "");
}

#[test]
fn generated_imports_and_inferred_types_go_through_the_entry_point() {
    let (folder, project) = open(&[
        BUTTON,
        ("a/index.ts", "export { Button as Knob, Buttons, type Size as Bulk } from './button';"),
        (
            "b/index.ts",
            "import { Buttons } from 'ui/a';
            @Component({ template: '<i button></i>', standalone: false }) export class Bar {}
            @NgModule({ declarations: [Bar], imports: [Buttons] }) export class Bars {}",
        ),
    ]);
    let source = folder.path("b/index.ts");
    let code = project.emit(&source, None).unwrap().code;
    assert!(
        code.contains("import * as i1 from \"ui/a\"") && code.contains("type: i1.Knob"),
        "{code}"
    );

    let declare = |member: &str| {
        let text = format!("export declare class Bars {{\n    {member};\n}}\n");
        project.emit_declarations(&source, &Declarations { text, mappings: Some("A;C;E;".into()) })
    };
    let declared = declare(r#"size: import("../a/button").Size"#).unwrap();
    expect![[r#"
        import * as i0 from "@angular/core";
        import * as i1 from "ui/a";
        export declare class Bars {
            size: import("ui/a").Bulk;
            static ɵfac: i0.ɵɵFactoryDeclaration<Bars, never>;
            static ɵmod: i0.ɵɵNgModuleDeclaration<Bars, [typeof Bar], [typeof i1.Buttons], never>;
            static ɵinj: i0.ɵɵInjectorDeclaration<Bars>;
        }
    "#]]
    .assert_eq(&declared.code);
    assert!(declared.map.unwrap().contains(r#""mappings":";;A;C;;;;E;""#));
    expect!["an exported type is inferred as `Secret`, which its entry point does not export"]
        .assert_eq(&declare(r#"it: import("../a/button").Secret"#).unwrap_err().to_string());
}

#[test]
fn an_alias_that_its_entry_point_does_not_export_is_written_out() {
    let (folder, project) = open(&[
        (
            "a/types.ts",
            "import type { Signal as Reading } from '@angular/core';
            export interface Fit {} export interface Hidden {}
            export type Side = | 'left' | 'right';
            export type Live<T, U = Side[]> = Reading<T[] | U | Fit | Date>;
            export type Flags<T> = { [K in keyof T]: () => T[K] };
            export type Tree = Tree[]; export type Leaky = Hidden[]; export type Heard = Event;",
        ),
        ("a/index.ts", "export type { Fit } from './types';"),
        ("b/index.ts", "export class Event {}"),
    ]);
    let written = |inferred: &str| {
        let text = format!("let it: {};", inferred.replace('#', "import('../a/types')."));
        let declarations = Declarations { text, mappings: None };
        let declared = project.emit_declarations(&folder.path("b/index.ts"), &declarations);
        declared.map_or_else(|_| "refused\n".into(), |it| it.code + "\n")
    };
    let inferred = ["#Side | null", "#Side[]", "#Live<#Side>", "#Flags<#Fit>"];
    let impossible = ["#Tree", "#Leaky", "#Heard", "#Flags<K>"];
    expect![[r#"
        let it: 'left' | 'right' | null;
        let it: ('left' | 'right')[];
        let it: import("@angular/core").Signal<('left' | 'right')[] | ('left' | 'right')[] | import("ui/a").Fit | Date>;
        let it: { [K in keyof (import("ui/a").Fit)]: () => (import("ui/a").Fit)[K] };
        refused
        refused
        refused
        refused
    "#]]
        .assert_eq(&[inferred, impossible].concat().into_iter().map(written).collect::<String>());
}

#[test]
fn a_class_of_another_entry_point_keeps_the_name_by_which_an_ng_module_imports_it() {
    let (folder, project) = open(&[
        ("a/index.ts", "@Directive({ selector: '[tip]' }) export class Tip {}"),
        ("src/index.ts", "export * from 'ui/a';"),
        (
            "b/index.ts",
            "import { Tip } from 'ui';
            @Component({ template: '<i tip></i>', standalone: false }) export class Bar {}
            @NgModule({ declarations: [Bar], imports: [Tip] }) export class Bars {}",
        ),
    ]);
    let code = project.emit(&folder.path("b/index.ts"), None).unwrap().code;
    assert!(code.contains("forwardRef(() => Tip)") && !code.contains("ui/a"), "{code}");
}

/// A package with two ways to one NgModule and its directive.
const KIT: [(&str, &str); 4] = [
    ("node_modules/kit/package.json", r#"{"name": "kit"}"#),
    (
        "node_modules/kit/bidi.d.ts",
        r#"import * as i0 from '@angular/core';
        export declare class Dir {
            static ɵdir: i0.ɵɵDirectiveDeclaration<Dir, "[dir]", never, {}, {}, never, never, true>;
        }
        export declare class Bidi {
            static ɵmod: i0.ɵɵNgModuleDeclaration<Bidi, never, [typeof Dir], [typeof Dir]>;
        }"#,
    ),
    ("node_modules/kit/list.d.ts", "export { Bidi, Dir } from './bidi';"),
    ("node_modules/kit/menu.d.ts", "export { Bidi, Dir } from './bidi';"),
];

#[test]
fn an_entry_point_imports_a_class_through_a_package_that_it_already_uses() {
    let user = |package: &str| {
        format!(
            "import {{ Bidi }} from '{package}';
            @Component({{ imports: [Bidi], template: '<i dir></i>' }}) export class Bar {{}}"
        )
    };
    let (list, menu) = (user("kit/list"), user("kit/menu"));
    let (folder, project) =
        open(&[&KIT[..], &[("a/index.ts", &list), ("b/index.ts", &menu)]].concat());
    assert_eq!(folder.faults(&project), "");
    for (source, own, other) in [("a/index.ts", "list", "menu"), ("b/index.ts", "menu", "list")] {
        let code = project.emit(&folder.path(source), None).unwrap().code;
        assert!(code.contains(&format!("import * as i1 from \"kit/{own}\"")), "{code}");
        assert!(code.contains("type: i1.Dir") && !code.contains(other), "{code}");
    }
}

#[test]
fn a_package_takes_the_options_that_old_workspaces_still_have() {
    let tsconfig = r#"{"angularCompilerOptions":
        {"annotateForClosureCompiler": true, "flatModuleOutFile": "AUTOGENERATED"}}"#;
    assert_eq!(faults(&[("tsconfig.json", tsconfig)]), "");
}

#[test]
fn a_dependency_that_changes_makes_its_users_stale() {
    let tip = |input: &str| {
        format!("@Directive({{ selector: '[tip]', inputs: ['{input}'] }}) export class Tip {{}}")
    };
    let page = "import { Tip } from './tip';
        @Component({ imports: [Tip], template: '<i tip></i>' }) export class Page {}";
    let folder = Folder::new(&[PARTIAL, ("tip.ts", &tip("text")), ("page.ts", page)]);
    let mut project = folder.open();
    let changes = project.update(&[folder.write("tip.ts", &tip("label"))]).unwrap();
    assert_eq!(folder.names(changes.modules), "tip.ts page.ts");
}

#[test]
fn a_tsconfig_that_selects_nothing_takes_the_exports_of_its_package() {
    let folder = Folder::new(&[
        ("tsconfig.json", r#"{"files": []}"#),
        (
            "package.json",
            r#"{"name": "ui", "exports": {".": "./main.ts", "./a": {"default": "./a.ts"}, "./t": "./t.css"}}"#,
        ),
        ("main.ts", "export * from 'ui/a';"),
        ("a.ts", "export {};"),
        ("other.ts", "export {};"),
    ]);
    assert_eq!(folder.names(folder.open().modules()), "a.ts main.ts");
}
