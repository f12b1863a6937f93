//! Projects on a file system that ignores the letter case, as those of Windows and macOS do.

use std::{
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_files::{FileKind, FileSystem, Overlay, paths};
use ngcast_project::{Options, Project};

use crate::{ANGULAR, IMPORTS};

/// Files in memory whose true names are in lower case.
#[derive(Default)]
struct AnyCase(Overlay);

fn lower(path: &Path) -> PathBuf {
    path.as_os_str().to_ascii_lowercase().into()
}

impl FileSystem for AnyCase {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.read(&lower(path))
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        self.0.kind(&lower(path))
    }

    fn own_kind(&self, path: &Path) -> Option<FileKind> {
        self.0.own_kind(&lower(path))
    }

    fn list(&self, folder: &Path) -> Vec<(OsString, FileKind)> {
        self.0.list(&lower(folder))
    }

    fn read_link(&self, path: &Path) -> io::Result<PathBuf> {
        self.0.read_link(&lower(path))
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.0.real_path(&lower(path))
    }

    fn ignores_case(&self) -> bool {
        true
    }
}

fn at(name: &str) -> PathBuf {
    paths::join(&paths::absolute(Path::new("/app")), name)
}

fn open() -> Project {
    let card =
        format!("{IMPORTS} @Component({{ templateUrl: 'Card.HTML' }}) export class Card {{}}");
    let own = [
        ("main.ts", r"export * from './Parts/Card'; export * from './parts/card';"),
        ("parts/card.ts", &card),
        ("parts/card.html", "old"),
    ];
    let files = AnyCase::default();
    for (name, text) in ANGULAR.into_iter().chain(own) {
        files.0.set(at(name), text);
    }
    let options = Options { file_system: Some(Arc::new(files)), ..Options::default() };
    Project::open(&at("tsconfig.json"), options).unwrap()
}

#[test]
fn two_spellings_are_one_module_under_its_true_name() {
    let project = open();
    assert_eq!(Vec::from_iter(project.modules()), [at("parts/card.ts"), at("main.ts")]);
    assert!(project.contains(&at("PARTS/Card.ts")));
}

#[test]
fn an_edit_under_the_true_name_reaches_a_template_named_in_another_case() {
    let mut project = open();
    assert!(project.watched_files().contains(&at("parts/card.html")));
    assert!(project.edit([(at("parts/card.html"), Some("new".into()))]).unwrap().is_relevant);
    assert!(project.emit(&at("parts/card.ts"), None).unwrap().code.contains("\"new\""));
}
