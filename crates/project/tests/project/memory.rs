//! A project that is not on the disk, unsaved text, and half-typed sources.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_files::Overlay;
use ngcast_project::{Options, Project};
use proptest::prelude::*;

use crate::{ANGULAR, Folder, IMPORTS, seeded};

const CARD: &str = "
@Component({ selector: 'app-card', template: '{{ title }}' })
export class Card {
  @Input() title = 'é';
  close(): void {
    this.title = `${this.title}!`;
  }
}";

const PAGE: &str = "import { Card } from './card';
@Component({ imports: [Card], templateUrl: './page.html' }) export class Page {}";

fn path(name: &str) -> PathBuf {
    std::path::absolute(Path::new("/nowhere").join(name)).unwrap()
}

fn open() -> Project {
    let files = Overlay::default();
    for (name, text) in ANGULAR {
        files.set(path(name), text);
    }
    files.set(path("card.ts"), [IMPORTS, CARD].concat());
    files.set(path("page.ts"), [IMPORTS, PAGE].concat());
    files.set(path("page.html"), "<app-card [title]=\"'a'\" />");
    let options = Options { file_system: Some(Arc::new(files)), ..Options::default() };
    Project::open(&path(""), options).unwrap()
}

fn codes(project: &Project) -> Vec<String> {
    let describe = |found: ngcast_files::FileDiagnostic| {
        format!("{} {}", found.path_from(&path("")).display(), found.diagnostic.code)
    };
    project.diagnostics().into_iter().map(describe).collect()
}

#[test]
fn a_project_in_memory_is_opened_edited_and_emitted() {
    let mut project = open();
    assert_eq!(codes(&project), [""; 0]);

    project.edit([(path("page.html"), Some("<app-crad />".into()))]).unwrap();
    assert_eq!(codes(&project), ["page.html NG8001", "page.ts NG8113"]);
    assert_eq!(project.diagnostics_in(&path("page.html")).len(), 1);
    assert!(project.emit(&path("page.ts"), None).is_err());

    let changes = project
        .edit([(path("page.html"), None), (path("new.ts"), Some("export let a: 1;".into()))])
        .unwrap();
    assert!(changes.modules.contains(&path("new.ts")));
    assert_eq!(project.emit(&path("new.ts"), None).unwrap().code, "export let a;\n");
    assert!(project.emit(&path("page.ts"), None).unwrap().code.contains("dependencies: [Card]"));
}

#[test]
fn unsaved_text_wins_over_the_disk_until_it_is_given_up() {
    let folder = Folder::new(&[("a.ts", "export let a = 1;")]);
    let (mut project, file) = (folder.open(), folder.path("a.ts"));
    assert!(!project.edit([(file.clone(), Some("export let a = 1;".into()))]).unwrap().is_relevant);
    project.edit([(file.clone(), Some("export let a = 2;".into()))]).unwrap();
    project.update(&[folder.write("a.ts", "export let a = 3;")]).unwrap();
    assert_eq!(project.emit(&file, None).unwrap().code, "export let a = 2;\n");
    project.edit([(file.clone(), None)]).unwrap();
    assert_eq!(project.emit(&file, None).unwrap().code, "export let a = 3;\n");
}

#[test]
fn a_syntax_error_hides_nothing_in_other_files_and_adds_nothing() {
    for (whole, half) in [
        ("this.title = `${this.title}!`;", "this."),
        ("this.title = `${this.title}!`;", "this.open(1, "),
        ("this.title = `${this.title}!`;", "const a = ;\n if (a) {"),
        ("close(): void {", "open = 'a\n close(): void {"),
        ("  }\n}", ""),
    ] {
        let mut project = open();
        let broken = [IMPORTS, &CARD.replace(whole, half)].concat();
        let page = "<app-card [titel]=\"'a'\" />";
        project
            .edit([(path("card.ts"), Some(broken)), (path("page.html"), Some(page.into()))])
            .unwrap();
        let mut found = codes(&project);
        found.dedup();
        assert_eq!(found, ["card.ts NC0201", "page.html NG8002"], "{half}");
        assert!(project.emit(&path("card.ts"), None).is_err());
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_damage_to_a_source_gives_faults_inside_their_files(start in 0..CARD.len(), length in 0..200_usize) {
        let (start, end) = (CARD.floor_char_boundary(start), CARD.floor_char_boundary(start + length));
        let mut project = open();
        project.edit([(path("card.ts"), Some([IMPORTS, &CARD[..start], &CARD[end..]].concat()))]).unwrap();
        for found in project.diagnostics() {
            prop_assert!(found.file.text().get(std::ops::Range::from(found.diagnostic.range)).is_some());
        }
        let has_errors = project.diagnostics_of(&path("card.ts")).iter().any(|found| found.is_error());
        prop_assert!(!has_errors || project.emit(&path("card.ts"), None).is_err());
        project.check_units();
    }
}
