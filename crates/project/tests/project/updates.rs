//! Keeping a project up to date.

use std::sync::Arc;

use ngcast_project::{Changes, Options};
use proptest::prelude::*;

use crate::{Folder, seeded};

/// The texts that each file may have; the first is the one that it starts with. An empty one
/// deletes it.
const VERSIONS: [(&str, &[&str]); 8] = [
    (
        "tag.ts",
        &[
            "export const tag = 'app-card';",
            "export const tag = 'app-box';",
            "export const tag = 'app-card'; // same",
        ],
    ),
    (
        "kinds.ts",
        &[
            "export const enum K { A } export class T {}",
            "export const enum K { A = 4 } export class T {}",
            "export const enum K { A } export type T = 1;",
        ],
    ),
    (
        "barrel.ts",
        &["import { K } from './kinds'; export const a = K.A; export { T } from './kinds';", ""],
    ),
    (
        "card.ts",
        &[
            "import { tag } from './tag'; @Component({ selector: tag, standalone: false, template: 'a' }) export class Card { @Input() title = ''; }",
            "import { tag } from './tag'; @Component({ selector: tag, standalone: false, template: 'b' }) export class Card { @Input() title = ''; }",
            "import { tag } from './tag'; @Component({ selector: tag, standalone: false, template: 'a' }) export class Card {}",
            "import './page'; @Component({ selector: 'app-card', standalone: false, template: 'a' }) export class Card {}",
            "class {",
            "",
        ],
    ),
    (
        "page.ts",
        &[
            "@Component({ standalone: false, templateUrl: 'page.html', styleUrl: 'page.css' }) export class Page {}",
        ],
    ),
    (
        "page.html",
        &[
            "<app-card [title]=\"1\" />",
            "<p></p>",
            "</p>",
            "<app-card i18n-title title=\"{{ 1 }}\" />",
            "",
        ],
    ),
    ("page.css", &["p { top: 0 }", "p { top: 1px }", ""]),
    (
        "module.ts",
        &[
            "import { Card } from './card'; import { Page } from './page'; @NgModule({ declarations: [Card, Page] }) class M {}",
            "import { Card } from './card'; import { Page } from './page'; @NgModule({ declarations: [Page] }) class M {}",
            "",
        ],
    ),
];

fn start() -> Folder {
    Folder::new(&VERSIONS.map(|(name, texts)| (name, texts[0])))
}

fn summary(folder: &Folder, changes: &Changes) -> String {
    let components: Vec<_> = changes.components.iter().map(|it| it.id.as_str()).collect();
    format!(
        "{} | {} | {}",
        folder.names(&changes.modules),
        components.join(" "),
        folder.names(&changes.removed)
    )
}

#[test]
fn only_what_a_change_affects_is_reported() {
    let folder = start();
    let mut project = folder.try_open(Options { hmr: true, ..Options::default() }).unwrap();
    let mut after = |path| summary(&folder, &project.update(&[path]).unwrap());
    assert_eq!(after(folder.write("page.css", "a {}")), " | page.ts%40Page | ");
    assert_eq!(after(folder.write("page.html", "</p>")), " | page.ts%40Page | ");
    assert_eq!(after(folder.write("page.html", "<app-card />")), " | page.ts%40Page | ");
    assert_eq!(after(folder.write("card.ts", VERSIONS[3].1[1])), " | card.ts%40Card | ");
    assert_eq!(after(folder.write("tag.ts", VERSIONS[0].1[2])), "tag.ts |  | ");
    assert_eq!(after(folder.write("tag.ts", VERSIONS[0].1[2])), " |  | ");
    assert_eq!(after(folder.write("new/file.ts", "")), "new/file.ts |  | ");
    assert_eq!(after(folder.remove("barrel.ts")), " |  | barrel.ts");
}

#[test]
fn an_unrelated_path_changes_nothing() {
    let folder = start();
    assert_eq!(folder.open().update(&[folder.write("notes.md", "")]).unwrap(), Changes::default());
}

#[test]
fn untouched_templates_are_not_checked_again() {
    let folder = start();
    let mut project = folder.open();
    let before = project.check_units();
    project
        .update(&[folder.write("page.html", "<p></p>"), folder.write("tag.ts", VERSIONS[0].1[2])])
        .unwrap();
    let kept: Vec<_> = project
        .check_units()
        .iter()
        .zip(&before)
        .map(|(new, old)| (new.class.name.to_string(), Arc::ptr_eq(new, old)))
        .collect();
    assert_eq!(kept, [("Card".into(), true), ("Page".into(), false)]);
}

#[test]
fn a_broken_tsconfig_loses_no_change() {
    let folder = start();
    let mut project = folder.open();
    assert!(
        project
            .update(&[folder.write("tsconfig.json", "{"), folder.write("page.html", "<b></b>")])
            .is_err()
    );
    project.update(&[folder.write("tsconfig.json", "{}")]).unwrap();
    assert_eq!(folder.outputs(&project), folder.outputs(&folder.open()));
}

#[test]
fn output_is_the_same_on_any_number_of_threads_and_in_any_folder() {
    let build = |threads| {
        let (folder, pool) =
            (start(), rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
        pool.install(|| folder.outputs(&folder.open()))
    };
    assert_eq!(build(1), build(4));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn updates_give_what_a_fresh_start_gives(edits in prop::collection::vec((0..VERSIONS.len(), 0..60usize), 1..8), hmr: bool) {
        let folder = start();
        let open = || folder.try_open(Options { hmr, ..Options::default() }).unwrap();
        let mut project = open();
        let mut on_disk = folder.outputs(&project);
        let mut stale = Vec::new();
        for (file, version) in edits {
            let (name, texts) = VERSIONS[file];
            let path = folder.write(name, texts[version % texts.len()]);
            let path = if texts[version % texts.len()].is_empty() { folder.remove(name) } else { path };
            let changes = project.update(&[path]).unwrap();
            let fresh = open();
            prop_assert_eq!(folder.faults(&project), folder.faults(&fresh));
            let outputs = folder.outputs(&project);
            prop_assert_eq!(&outputs, &folder.outputs(&fresh));

            // Like `build --watch`, write only what was reported, and only when there is no error.
            stale.extend(changes.modules.iter().chain(changes.components.iter().map(|it| &it.module)).map(|path| folder.name(path)));
            changes.removed.iter().for_each(|path| _ = on_disk.remove(&folder.name(path)));
            if project.diagnostics().is_empty() {
                on_disk.extend(stale.drain(..).filter_map(|name| Some((name.clone(), outputs.get(&name)?.clone()))));
                prop_assert_eq!(&on_disk, &outputs);
            }
        }
    }
}
