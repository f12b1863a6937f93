//! Files that stand in for one another across folders.

use ngcast_project::Options;

use crate::Folder;

#[test]
fn a_replacement_in_another_folder_keeps_its_own_imports() {
    let folder = Folder::new(&[
        ("tsconfig.json", r#"{"files": ["a/env.ts"]}"#),
        ("a/env.ts", "export { v } from './v';"),
        ("b/env.ts", "export { v, v as default } from './v';"),
        ("b/v.ts", "export const v = 1;"),
    ]);
    let file_replacements = vec![(folder.path("a/env.ts"), folder.path("b/env.ts"))];
    let mut project = folder.try_open(Options { file_replacements, ..Options::default() }).unwrap();
    let code = project.emit(&folder.path("a/env.ts"), None).unwrap().code;
    assert_eq!(code, "export * from \"../b/env\";\nexport { default } from \"../b/env\";\n");
    assert!(project.emit(&folder.path("b/v.ts"), None).is_ok());

    let changes = project.update(&[folder.write("b/env.ts", "export default 2;")]).unwrap();
    assert!(changes.modules.contains(&folder.path("b/env.ts")));
}

#[test]
fn a_template_is_found_in_another_of_the_root_dirs() {
    let tsconfig = r#"{"compilerOptions": {"rootDirs": ["src", "made"]}, "files": ["src/a/b.ts"]}"#;
    let source = "import { Component } from '@angular/core';
        @Component({ templateUrl: './b.html' }) export class B {}";
    let folder =
        Folder::new(&[("tsconfig.json", tsconfig), ("src/a/b.ts", source), ("made/a/b.html", "")]);
    let resources = folder.open().resources(&folder.path("src/a/b.ts"));
    assert_eq!(resources, [folder.path("made/a/b.html")]);
}

#[test]
fn a_template_with_a_leading_slash_is_found_beside_its_component_or_at_the_root() {
    let card =
        "@Component({ templateUrl: '/card.html', styleUrl: '/all.css' }) export class Card {}";
    let folder = Folder::new(&[("ui/card.ts", card), ("ui/card.html", "<p></p>"), ("all.css", "")]);
    assert_eq!(folder.faults(&folder.open()), "");
}
