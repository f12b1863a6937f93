use std::process::Stdio;

use expect_test::{expect, expect_file};
use serde_json::Value;

use crate::{Sandbox, repository_file};

fn example() -> Sandbox {
    let [html, json] = ["html", "directives.json"]
        .map(|end| repository_file(&format!("docs/examples/todo.{end}")));
    Sandbox::new(&[("todo.html", &html), ("todo.directives.json", &json)])
}

#[test]
fn the_example_prints_what_the_docs_show() {
    let run = example().run("compile todo.html --directives todo.directives.json");
    assert_eq!((run.code, &*run.stderr), (0, ""));
    expect_file!["../../../../docs/examples/todo.txt"].assert_eq(&run.stdout);
}

#[test]
fn the_trace_names_each_step_in_text_and_json() {
    let sandbox = example();
    let text = sandbox
        .run("compile todo.html --directives todo.directives.json --trace --format none")
        .stdout;
    assert!(
        text.contains(
            "| ViewSplitter: variableBindings = due; propertyBindings = [ngIf]=todo.due\n"
        ),
        "{text}"
    );
    let json: Value =
        serde_json::from_str(&sandbox.run("compile todo.html --trace --format json").stdout)
            .unwrap();
    assert_eq!(
        json["trace"][1]["steps"][4],
        serde_json::json!({"step": "ElementBindingMarker", "wrote": {"hasBindings": "true"}})
    );
}

/// Whether `got` has all that `want` has. Only objects may hold more.
fn contains(got: &Value, want: &Value) -> bool {
    match (got, want) {
        (Value::Object(got), Value::Object(want)) => {
            want.iter().all(|(key, want)| got.get(key).is_some_and(|got| contains(got, want)))
        }
        (Value::Array(got), Value::Array(want)) => {
            got.len() == want.len() && got.iter().zip(want).all(|(got, want)| contains(got, want))
        }
        _ => got == want,
    }
}

#[test]
fn the_classic_dialect_gives_the_answers_of_2015() {
    let sandbox = Sandbox::new(&[]);
    for line in repository_file("tests/conformance/compile/classic/cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        sandbox.write("t.html", case["template"].as_str().unwrap());
        sandbox.write("d.json", serde_json::json!({"directives": case["directives"]}).to_string());
        let run = sandbox.run("compile t.html --directives d.json --dialect classic --format json");
        match case.get("expect") {
            Some(want) => {
                assert!(
                    contains(&serde_json::from_str(&run.stdout).unwrap(), want),
                    "{}: {run:?}",
                    case["name"]
                )
            }
            None => assert!(
                run.code == 1 && run.stderr.starts_with("error["),
                "{}: {run:?}",
                case["name"]
            ),
        }
    }
}

#[test]
fn faults_of_every_file_come_in_one_run() {
    let sandbox =
        Sandbox::new(&[("a.html", "<p>\n  {{ 1 + }}</b>"), ("b.html", "ok"), ("c.html", "a\0b\0")]);
    let run = sandbox.run("compile a.html b.html c.html");
    assert_eq!((run.code, &*run.stdout), (1, "b.html\nProtoView 0 (root)\n  \"ok\"\n"));
    expect![[r#"
        error[NG5002]: expected an expression, found the end
         --> a.html:2:3
          |
        2 |   {{ 1 + }}</b>
          |   ^^^^^^
          |
          = help: add the missing operand, or remove what asks for it

        error[NG5002]: `</b>` closes no open element
         --> a.html:2:12
          |
        2 |   {{ 1 + }}</b>
          |            ^^^^
          |
          = help: remove it; an earlier tag may have ended the element, as `<div>` ends `<p>`
        error: c.html holds a NUL (line 1): it is binary, or UTF-16 with no byte-order mark; save it as UTF-8
    "#]]
    .assert_eq(&run.stderr);
}

#[test]
fn a_wrong_list_of_directives_is_placed() {
    let sandbox = Sandbox::new(&[
        ("a.html", ""),
        ("d.json", "{\"directives\": [\n  {\"name\": \"A\", \"input\": {}}]}"),
    ]);
    let run = sandbox.run("compile a.html --directives d.json");
    assert_eq!(run.code, 1);
    assert!(
        run.stderr.contains("unknown field `input`") && run.stderr.contains("d.json:2:"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_missing_file_is_wrong_usage() {
    let run = Sandbox::new(&[]).run("compile nowhere.html");
    assert!(run.code == 2 && run.stderr.starts_with("error: cannot read nowhere.html"), "{run:?}");
}

#[test]
fn files_as_windows_saves_them_give_the_same_result() {
    let sandbox = example();
    let arguments = "compile todo.html --directives todo.directives.json";
    let clean = sandbox.run(arguments);
    for name in ["todo.html", "todo.directives.json"] {
        let text = format!(
            "\u{feff}{}",
            repository_file(&format!("docs/examples/{name}")).replace('\n', "\r\n")
        );
        sandbox.write(name, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    }
    assert_eq!(sandbox.run(arguments), clean);
}

#[test]
fn a_reader_that_goes_away_is_no_error() {
    let sandbox = Sandbox::new(&[("a.html", &"<p>{{a}}</p>".repeat(5000))]);
    let mut child = sandbox
        .command("compile a.html")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
