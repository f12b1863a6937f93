//! A project that exists only in memory, with the real TypeScript 7 and Angular's real
//! declarations.
//!
//! `cargo xtask conformance check` runs these. `NGCAST_TYPESCRIPT` must name a package that has
//! Angular and the project's own TypeScript beside it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use expect_test::expect;
use ngcast_checker::{Cancellation, Checker, CheckerError, Job, Origin, merge};
use ngcast_files::{Disk, FileKind, FileSystem, Overlay, paths};
use ngcast_project::{Options, Project};
use serde_json::{Value, json};

const TSCONFIG: &str = r#"{
    "compilerOptions": {"skipLibCheck": true, "module": "preserve", "paths": {"@data/*": ["./data/*"]}},
    "include": ["src"]
}"#;

const MAIN: &str = "import { Component } from '@angular/core';
import type { User } from '@data/user';
import { greeting } from 'words';
@Component({ templateUrl: 'main.html' })
export class Main { /* é😀 */ user: User = { name: greeting } }";

struct Memory {
    project: Project,
    checker: Checker,
}

fn at(name: &str) -> PathBuf {
    paths::join(&paths::absolute(Path::new("/only in memory")), name)
}

impl Memory {
    fn open(template: &str) -> Self {
        let typescript = PathBuf::from(std::env::var_os("NGCAST_TYPESCRIPT").unwrap());
        let files = Overlay::default();
        for folder in ["@angular/core", "@angular/core/types", "typescript", "typescript/lib"] {
            let real = typescript.with_file_name(folder);
            for (name, kind) in Disk.list(&real) {
                let name = name.to_string_lossy();
                if kind == FileKind::File && (name.ends_with(".d.ts") || name == "package.json") {
                    let text = Disk.read_text(&real.join(&*name)).unwrap();
                    files.set(at(&format!("node_modules/{folder}/{name}")), text);
                }
            }
        }
        files.set(at("node_modules/words/index.d.ts"), "export const greeting: string;");
        files.set(at("tsconfig.json"), TSCONFIG);
        files.set(at("data/user.ts"), "export interface User { name: string }");
        files.set(at("src/main.ts"), MAIN);
        files.set(at("src/main.html"), template);
        let options = Options { file_system: Some(Arc::new(files)), ..Options::default() };
        let project = Project::open(&at("tsconfig.json"), options).unwrap();
        Self { project, checker: Checker::start(&at("")).unwrap() }
    }

    fn edit(&mut self, name: &str, text: Option<&str>) -> &mut Self {
        self.project.edit([(at(name), text.map(String::from))]).unwrap();
        self
    }

    fn faults(&mut self) -> Vec<String> {
        let typed = self.checker.check(&self.project).unwrap();
        let describe = |found: ngcast_files::FileDiagnostic| {
            let (name, place) = (paths::relative(&at(""), found.file.path()), found.position());
            format!("{name}:{}:{} {}", place.line, place.column, found.diagnostic.code)
        };
        merge(self.project.diagnostics(), typed).into_iter().map(describe).collect()
    }
}

#[test]
#[ignore = "needs TypeScript 7"]
fn it_is_opened_edited_checked_and_emitted() {
    let mut memory = Memory::open("{{ user.name }}");
    assert_eq!(memory.faults(), [""; 0]);
    let in_template = memory.edit("src/main.html", Some("{{ user.age }}")).faults();
    assert_eq!(in_template, ["src/main.html:1:9 TS2339"]);
    let with_age = "export interface User { name: string; age?: number }";
    assert_eq!(memory.edit("data/user.ts", Some(with_age)).faults(), [""; 0]);

    let library = "node_modules/words/index.d.ts";
    let in_source = memory.edit(library, Some("export const greeting: 1;")).faults();
    assert_eq!(in_source, ["src/main.ts:5:46 TS2322"]);
    assert_eq!(memory.edit(library, None).faults(), [""; 0]);

    let code = memory.project.emit(&at("src/main.ts"), None).unwrap().code;
    assert!(code.contains("ɵɵtextInterpolate(ctx.user.age)"), "{code}");
    assert!(!Disk.exists(&at("")));
}

#[test]
#[ignore = "needs TypeScript 7"]
fn no_syntax_error_hides_another_fault() {
    let mut memory = Memory::open(r#"<p [title]="user."></p> {{ user.nope }} <no-such />"#);
    memory.edit("src/broken.ts", Some("export const a = ;"));
    memory.edit("src/wrong.ts", Some("export const b: string = 1;"));
    expect![[r#"
        src/broken.ts:1:18 TS1109
        src/main.html:1:13 NG5002
        src/main.html:1:33 TS2339
        src/main.html:1:41 NG8001
        src/wrong.ts:1:14 TS2322"#]]
    .assert_eq(&memory.faults().join("\n"));
}

#[test]
#[ignore = "needs TypeScript 7"]
fn a_member_that_loses_its_type_to_a_cycle_is_never_silent() {
    let cell = "import { Injector } from '@angular/core'; import { Table } from './table';
declare const injector: Injector;
export class Cell<T> { row?: T; table = injector.get(Table); data = JSON.parse('') }";
    let table =
        "import { Cell } from './cell'; export class Table<T> { active?: Cell<T>; row?: T }";
    let mut memory = Memory::open("");
    // TypeScript sees the cycle only if it reads `Cell` first, which this import brings about.
    memory.edit("src/a.ts", Some("import './table';"));
    memory.edit("src/cell.ts", Some(cell)).edit("src/table.ts", Some(table));
    assert_eq!(memory.faults(), ["src/cell.ts:3:33 TS7022"]);
    let lenient = TSCONFIG.replace(r#""skipLibCheck""#, r#""strict": false, "skipLibCheck""#);
    assert_eq!(memory.edit("tsconfig.json", Some(&lenient)).faults(), ["src/cell.ts:3:33 NC0304"]);
    // Angular's own functions keep their type, across files too.
    let injected =
        cell.replace("Injector }", "Injector, inject }").replace("injector.get", "inject");
    assert_eq!(memory.edit("src/cell.ts", Some(&injected)).faults(), [""; 0]);
}

#[test]
#[ignore = "needs TypeScript 7"]
fn a_cancelled_check_leaves_its_work_to_the_next() {
    let mut memory = Memory::open("{{ user.name }}");
    assert_eq!(memory.faults(), [""; 0]);
    memory.edit("src/main.html", Some("{{ nope }}"));
    let cancellation = Cancellation::default();
    cancellation.cancel();
    memory.checker.session().cancel_by(cancellation);
    assert!(matches!(memory.checker.check(&memory.project), Err(CheckerError::Cancelled)));
    memory.checker.session().cancel_by(Cancellation::default());
    assert_eq!(memory.faults(), ["src/main.html:1:4 TS2339"]);
}

#[test]
#[ignore = "needs TypeScript 7"]
fn a_session_answers_at_a_place_that_leads_back() {
    let Memory { project, mut checker } = Memory::open("{{ user.name }}");
    let (session, main) = (checker.session(), at("src/main.ts"));
    session.load(Job::of(&project)).unwrap();
    let offset = MAIN.rfind("greeting").unwrap();
    let place = session.place_in_source(&main, offset).unwrap();
    let symbol: Value = session.request("getSymbolAtPosition", json!(place)).unwrap();
    assert_eq!(symbol["name"], "greeting");
    let Some(Origin::Source { range, .. }) =
        session.origin(&main, place.position..place.position + 8)
    else {
        panic!("the place is not in the source");
    };
    assert_eq!(&MAIN[range], "greeting");
}
