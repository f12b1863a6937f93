//! Names and values across files and packages.

use ngcast_project::{Options, Project};
use proptest::prelude::*;

use crate::{Folder, seeded};

#[cfg(unix)]
const LIBRARY: [(&str, &str); 3] = [
    (
        "package.json",
        r#"{"name": "ui", "exports": {"./chip": {"types": "./types/chip.d.ts", "default": "./chip.mjs"}}}"#,
    ),
    (
        "types/chip.d.ts",
        "export { C as ɵChip, M as ChipModule } from './chunk.js'; export { Unused } from './unread';",
    ),
    (
        "types/chunk.d.ts",
        r#"import * as i0 from '@angular/core';
        declare class Chip { static ɵcmp: i0.ɵɵComponentDeclaration<Chip, "ui-chip", never, { "size": { "alias": "big"; "required": false } }, {}, never, never, false, never>; }
        declare namespace i1 { export { Chip }; }
        declare class ChipModule { static ɵmod: i0.ɵɵNgModuleDeclaration<ChipModule, [typeof i1.Chip], never, [typeof i1.Chip]>; }
        export { Chip as C, ChipModule as M };"#,
    ),
];

#[cfg(unix)]
#[test]
fn a_library_is_reached_through_links_and_exports() {
    let main = "import { ChipModule } from 'ui/chip'; @Component({ imports: [ChipModule], template: '<ui-chip [big]=\"1\" />' }) class Main {}";
    let folder = Folder::new(&[("main.ts", main)]);
    LIBRARY.iter().for_each(|(name, text)| {
        _ = folder.write(&format!("node_modules/.pnpm/ui@1/node_modules/ui/{name}"), text)
    });
    std::os::unix::fs::symlink(".pnpm/ui@1/node_modules/ui", folder.path("node_modules/ui"))
        .unwrap();
    let code = folder.emit("main.ts");
    assert!(
        code.contains("import * as i1 from \"ui/chip\"")
            && code.contains("dependencies: [ChipModule, i1.ɵChip]"),
        "{code}"
    );
}

#[test]
fn the_program_follows_every_kind_of_import_in_order() {
    let folder = Folder::new(&[
        (
            "tsconfig.json",
            r#"{"compilerOptions": {"baseUrl": "src", "paths": {"@a/*": ["gone/*", "lib/*"]}}, "files": ["src/main.ts"]}"#,
        ),
        (
            "src/main.ts",
            "/// <reference path='ref.d.ts' />\nimport('./lazy'); import '@a/x'; import type {} from 'base'; export * from './dir'; import './y.js';",
        ),
        ("src/ref.d.ts", ""),
        ("src/lazy.ts", ""),
        ("src/lib/x.ts", "import '../main';"),
        ("src/base.ts", ""),
        ("src/dir/index.ts", ""),
        ("src/y.ts", ""),
        ("src/unnamed.ts", ""),
    ]);
    let names = folder.names(folder.open().sources().map(|source| source.path()));
    assert_eq!(
        names,
        "src/ref.d.ts src/lib/x.ts src/base.ts src/dir/index.ts src/y.ts src/lazy.ts src/main.ts"
    );
}

#[test]
fn an_inner_name_hides_an_outer_one() {
    let main = "const tag = 'outer';
        export function make() { const tag = 'inner'; @Directive({ selector: tag }) class A {} }
        export function other(Directive: any) { @Directive({ selector: tag }) class B {} }";
    let code = Folder::new(&[("main.ts", main)]).emit("main.ts");
    assert!(code.contains(r#"selectors: [["inner"]]"#) && !code.contains("B_Factory"), "{code}");
}

/// An integer expression, and its value.
fn arithmetic() -> impl Strategy<Value = (String, i64)> {
    (0..9i64).prop_map(|number| (number.to_string(), number)).prop_recursive(3, 12, 2, |inner| {
        (inner.clone(), inner, 0..6usize).prop_map(|((left, a), (right, b), operator)| {
            match operator {
                0 => (format!("({left} + {right})"), a + b),
                1 => (format!("({left} - {right})"), a - b),
                2 => (format!("({left} ^ {right})"), a ^ b),
                3 => (format!("({left} < {right} ? {left} : {right})"), a.min(b)),
                4 => (format!("[{left}, ...[{right}]][1]"), b),
                _ => (format!("sum({left}, {right})"), a + b),
            }
        })
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_constant_is_folded_through_any_chain_of_barrels(
        (expression, value) in arithmetic(),
        links in prop::collection::vec(0..4usize, 0..5),
    ) {
        let origin = format!("function sum(a: number, b = 0) {{ return a + b; }} export const v = {expression};");
        let folder = Folder::new(&[("0.ts", &origin)]);
        for (index, link) in links.iter().enumerate() {
            let next = index + 1;
            folder.write(&format!("{next}.ts"), &match link {
                0 => format!("export * from './{next}'; export * from './{index}';"),
                1 => format!("import {{ v as w }} from './{index}'; export {{ w as v }};"),
                2 => format!("import * as all from './{index}'; export const {{ v }} = all;"),
                _ => format!("export {{ v }} from './{index}';"),
            });
        }
        folder.write("main.ts", &format!("import {{ v }} from './{}'; @Pipe({{ name: `p${{v}}` }}) class P {{}}", links.len()));
        let expected = format!("name: \"p{value}\"");
        prop_assert!(folder.emit("main.ts").contains(&expected));
    }
}

#[test]
fn a_project_may_lie_in_a_package() {
    let files = [
        ("node_modules/app/tsconfig.json", r#"{"files": ["main.ts"]}"#),
        ("node_modules/app/main.ts", "import './b'; import '../c';"),
    ];
    let folder = Folder::new(&[
        files[0],
        files[1],
        ("node_modules/app/b.ts", ""),
        ("node_modules/c.ts", ""),
    ]);
    let project = Project::open(&folder.path("node_modules/app"), Options::default()).unwrap();
    assert_eq!(
        folder.names(project.own_modules()),
        "node_modules/app/b.ts node_modules/app/main.ts"
    );
    // The source of another package is checked, but has no output.
    assert!(project.contains(&folder.path("node_modules/c.ts")));
}

#[cfg(unix)]
#[test]
fn the_sources_of_a_linked_package_are_compiled_but_not_written() {
    let folder = Folder::new(&[
        ("app/tsconfig.json", "{}"),
        ("app/main.ts", "import 'shared';"),
        ("shared/package.json", r#"{"name": "shared", "types": "index.ts"}"#),
        ("shared/index.ts", ""),
    ]);
    std::os::unix::fs::symlink("../shared", folder.path("node_modules/shared")).unwrap();
    let project = Project::open(&folder.path("app"), Options::default()).unwrap();
    assert_eq!(project.modules().count(), 2);
    let outputs = project.output_paths(Some(&folder.path("out"))).unwrap();
    assert_eq!(folder.names(outputs.iter().map(|(_, output)| output)), "out/main.js");
}

#[test]
fn a_long_sum_is_not_too_deep() {
    let main = format!("@Pipe({{ name: 1 + 2{} }}) class P {{}}", " + 'a' + 1".repeat(150));
    assert!(
        Folder::new(&[("main.ts", &main)])
            .emit("main.ts")
            .contains(&format!("name: \"3{}\"", "a1".repeat(150)))
    );
}

#[test]
fn a_source_tells_what_it_names_and_whether_it_is_global() {
    let folder = Folder::new(&[
        (
            "a.ts",
            "import '@angular/core'; import type B = require('./b'); export const c = import('./c');",
        ),
        ("b.ts", "export {}; declare global { var b: 1 }"),
        ("c.ts", "export {}; declare module './a' {}"),
        ("d.ts", "const d = 1;"),
        ("e.d.ts", "export as namespace e; export {};"),
    ]);
    let project = folder.open();
    assert_eq!(folder.names(project.imports(&folder.path("a.ts"))), "b.ts c.ts");
    let global =
        project.sources().map(|source| source.path()).filter(|path| project.is_global(path));
    assert_eq!(folder.names(global), "b.ts c.ts d.ts e.d.ts");
}

#[test]
fn a_package_gives_the_declarations_that_it_names_and_not_the_source_beside_them() {
    for manifest in [
        r#"{"typings": "index.d.ts"}"#,
        r#"{"exports": {".": {"types": "./index.d.ts", "default": "./index.js"}}}"#,
    ] {
        let folder = Folder::new(&[
            ("node_modules/patch/package.json", manifest),
            ("node_modules/patch/index.ts", "export * from './src/unpublished';"),
            ("node_modules/patch/index.d.ts", "export declare const enum Kind { Add = 7 }"),
            ("a.ts", "import { Kind } from 'patch'; export const kind = Kind.Add;"),
        ]);
        assert_eq!(folder.emit("a.ts"), "export const kind = 7;\n");
    }
}
