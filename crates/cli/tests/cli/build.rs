//! `ngcast build`.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
};

use crate::Sandbox;

const BUILD: &str = "build --no-types --out-dir out";

fn project() -> Sandbox {
    Sandbox::new(&[
        ("node_modules/@angular/core/package.json", r#"{"version": "22.3.4"}"#),
        ("tsconfig.json", r#"{"compilerOptions": {"sourceMap": true, "rootDir": "src"}, "include": ["src"]}"#),
        ("src/other.ts", "export const other: number = 1;"),
        ("src/my app/a.html", "first"),
        (
            "src/my app/a.ts",
            "import { Component } from '@angular/core'; @Component({ templateUrl: 'a.html' }) export class A {}",
        ),
    ])
}

fn read(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path(name)).unwrap()
}

#[test]
fn writes_modules_and_maps_that_name_no_absolute_path() {
    let sandbox = project();
    let run = sandbox.run(BUILD);
    assert_eq!((run.code, &*run.stdout, &*run.stderr), (0, "", ""));
    assert_eq!(read(&sandbox, "out/other.js"), "export const other = 1;\n//# sourceMappingURL=other.js.map\n");
    assert!(
        read(&sandbox, "out/my app/a.js.map")
            .contains(r#""sources":["../../src/my app/a.ts","../../src/my app/a.html"]"#)
    );
}

#[test]
fn an_error_writes_nothing() {
    let sandbox = project();
    sandbox.write("src/my app/a.html", "<app-unknown />");
    let run = sandbox.run(BUILD);
    assert!(run.code == 1 && run.stderr.contains("NG8001"), "{run:?}");
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_source_is_never_overwritten() {
    let sandbox = project();
    sandbox.write("tsconfig.json", r#"{"compilerOptions": {"allowJs": true}, "files": ["src/b.js", "src/src/b.js"]}"#);
    ["src/b.js", "src/src/b.js"].iter().for_each(|name| sandbox.write(name, "mine()"));
    for out_dir in [".", "new/.."] {
        let run = sandbox.run(&format!("build --no-types --root-dir src --out-dir {out_dir}"));
        assert!(run.code == 2 && run.stderr.contains("would overwrite a source"), "{run:?}");
    }
    assert_eq!(read(&sandbox, "src/b.js"), "mine()");
}

#[test]
fn a_wrong_environment_is_exit_2() {
    let run = Sandbox::new(&[]).run(BUILD);
    assert!(run.code == 2 && run.stderr.contains("neither tsconfig.app.json nor tsconfig.json"), "{run:?}");
    let run = project().run("build --no-types --out-dir out --root-dir src/my");
    assert!(run.code == 2 && run.stderr.contains("outside the root folder"), "{run:?}");
}

#[test]
fn watch_rebuilds_what_a_change_affects() {
    let sandbox = project();
    let mut child = sandbox.command(&format!("{BUILD} --watch")).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut next = || notes.find(|line| line.starts_with("built") || line.starts_with("wrote")).unwrap();
    // Each file is moved into place, so that no build sees it half written.
    let save = |name: &str, text: &str| {
        sandbox.write("node_modules/draft", text);
        fs::rename(sandbox.path("node_modules/draft"), sandbox.path(name)).unwrap();
    };
    let mut seen = vec![next()];
    save("src/my app/a.html", "</p>");
    seen.push(next());
    save("src/my app/a.html", "second");
    seen.push(next());
    fs::remove_file(sandbox.path("src/other.ts")).unwrap();
    seen.push(next());
    child.kill().unwrap();
    child.wait().unwrap();

    assert_eq!(
        seen,
        [
            "built 2 of 2 files",
            "wrote nothing, because of the errors above",
            "built 1 of 2 files",
            "built 0 of 1 files"
        ]
    );
    assert!(read(&sandbox, "out/my app/a.js").contains("second") && !sandbox.path("out/other.js").exists());
}
