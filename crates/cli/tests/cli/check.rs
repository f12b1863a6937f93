//! `ngcast check`, as far as it goes without TypeScript.

use expect_test::expect;

use crate::Sandbox;

const MAIN: &str = "import { Component } from '@angular/core';
@Component({ templateUrl: 'main.html' })
export class Main {}
";

fn project(template: &str) -> Sandbox {
    Sandbox::new(&[
        (
            "node_modules/@angular/core/package.json",
            r#"{"name": "@angular/core", "version": "22.3.4"}"#,
        ),
        ("node_modules/@angular/core/index.d.ts", "export declare const Component: any;"),
        ("tsconfig.json", "{}"),
        ("main.ts", MAIN),
        ("main.html", template),
    ])
}

#[test]
fn each_format_goes_to_standard_output() {
    let sandbox = project("\u{feff}<p>\r\n😀 <input [vlaue]=\"a\"></p>");
    let [text, json, github] = ["text", "json", "github"]
        .map(|it| sandbox.run(&format!("check --no-types --format {it}")));
    assert_eq!([text.code, json.code, github.code], [1, 1, 1]);
    assert!(text.stderr.starts_with("Checked 1 file without types in ") && json.stderr.is_empty());
    expect![[r#"
        error[NG8002]: `vlaue` is neither a property of `<input>` nor an input on it
         --> main.html:2:11
          |
        2 | 😀 <input [vlaue]="a"></p>
          |           ^^^^^^^^^^^
          |
          = help: did you mean `value`?

        [{"file":"main.html","line":2,"column":11,"code":"NG8002","severity":"error","message":"`vlaue` is neither a property of `<input>` nor an input on it\nhelp: did you mean `value`?"}]
    "#]].assert_eq(&(text.stdout + &json.stdout));
    assert!(
        github.stdout.starts_with("::error file=")
            && github.stdout.contains("main.html,line=2,col=11,title=NG8002::")
    );
}

#[test]
fn a_library_is_checked_although_it_cannot_be_built() {
    let sandbox = project("<nope />");
    let options = r#"{"compilationMode": "partial", "flatModuleOutFile": "a.js"}"#;
    sandbox.write("tsconfig.json", format!(r#"{{"angularCompilerOptions": {options}}}"#));
    let run = sandbox.run("check --no-types");
    assert!(run.code == 1 && run.stdout.starts_with("error[NG8001]"), "{run:?}");
}

#[test]
fn warnings_alone_are_a_success() {
    let run = project("@let unused = 1;").run("check --no-types");
    assert_eq!(run.code, 0);
    assert!(run.stderr.ends_with(": 0 errors, 1 warning.\n"), "{}", run.stderr);
}

#[test]
fn without_typescript_nothing_is_called_a_success() {
    let output = project("<p></p>")
        .command("check --format json")
        .env_remove("NGCAST_TYPESCRIPT")
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("npm install --save-optional @typescript/typescript-")
    );
}
