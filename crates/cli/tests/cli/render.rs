use crate::Sandbox;

const TEMPLATE: &str = "<h1>{{ user.name }}</h1>\n";

#[test]
fn prints_html_in_either_dialect() {
    let sandbox = Sandbox::new(&[
        ("t.html", TEMPLATE),
        ("old.html", r#"<b *if="user">{{user.name}}</b>"#),
        ("data.json", "\u{feff}{\r\n\"user\": {\"name\": \"<Ada>\"}}"),
    ]);
    let run = sandbox.run("render t.html --data data.json");
    assert_eq!((run.code, &*run.stdout, &*run.stderr), (0, "<h1>&lt;Ada&gt;</h1>\n", ""));
    assert_eq!(
        sandbox.run("render old.html --data data.json --dialect classic").stdout,
        "<b>&lt;Ada&gt;</b>\n"
    );
}

#[test]
fn an_error_while_rendering_is_placed_and_prints_no_html() {
    let run = Sandbox::new(&[("t.html", TEMPLATE)]).run("render t.html");
    assert_eq!((run.code, &*run.stdout), (1, ""));
    assert!(
        run.stderr.starts_with("error[NC0401]: cannot read `name` of undefined"),
        "{}",
        run.stderr
    );
    assert!(run.stderr.contains("t.html:1:8"), "{}", run.stderr);
}

#[test]
fn bad_data_is_an_input_error_and_a_missing_file_a_usage_error() {
    let sandbox =
        Sandbox::new(&[("t.html", TEMPLATE), ("list.json", "[1]"), ("broken.json", "{\n\"a\": }")]);
    for (data, code, place) in [
        ("list.json", 1, "list.json:1:"),
        ("broken.json", 1, "broken.json:2:"),
        ("none.json", 2, "none.json"),
    ] {
        let run = sandbox.run(&format!("render t.html --data {data}"));
        assert_eq!((run.code, &*run.stdout), (code, ""));
        assert!(run.stderr.contains(place), "{}", run.stderr);
    }
}
