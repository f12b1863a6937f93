//! Reading a tsconfig.

use expect_test::{Expect, expect};
use ngcast_project::{Config, Options};

use crate::Folder;

/// The root files, or else the error.
fn check(files: &[(&str, &str)], expected: Expect) {
    let folder = Folder::new(files);
    let opened = folder.try_open(Options::default());
    let roots = opened
        .and_then(|it| it.check_output_options().map(|()| folder.names(&it.config().root_files)));
    let shown = roots
        .unwrap_or_else(|error| error.to_string().replace(&*folder.path("").to_string_lossy(), ""));
    expected.assert_eq(&shown);
}

#[test]
fn globs_select_in_typescripts_order() {
    let tsconfig = "\u{feff}{ // roots\r\n \"files\": [\"z.ts\"], \"include\": [\"src\"], \"exclude\": [\"**/*.spec.ts\", \"src/old\"], }";
    let names = [
        "z.ts",
        "src/b.ts",
        "src/a/c.ts",
        "src/b.d.ts",
        "src/t.d.ts",
        "src/a/c.spec.ts",
        "src/old/d.ts",
        "src/.e/f.ts",
        "src/node_modules/g.ts",
    ];
    let files: Vec<_> =
        names.iter().map(|name| (*name, "")).chain([("tsconfig.json", tsconfig)]).collect();
    check(&files, expect!["z.ts src/b.ts src/t.d.ts src/a/c.ts"]);
}

#[test]
fn the_application_config_is_preferred() {
    check(
        &[("tsconfig.app.json", r#"{"files": ["a.ts"]}"#), ("a.ts", ""), ("b.ts", "")],
        expect!["a.ts"],
    );
}

#[test]
fn extends_takes_lists_and_packages() {
    let folder = Folder::new(&[
        (
            "tsconfig.json",
            r#"{"extends": ["./base/first", "@company/config"], "compilerOptions": {"strict": null}}"#,
        ),
        (
            "base/first.json",
            r#"{"compilerOptions": {"strict": true, "target": "es5", "paths": {"@/*": ["../src/*"]}}, "include": ["../src"],
                "angularCompilerOptions": {"strictTemplates": false}}"#,
        ),
        (
            "node_modules/@company/config/tsconfig.json",
            r#"{"compilerOptions": {"target": "es2022", "outDir": "${configDir}/out"}}"#,
        ),
        ("src/a.ts", ""),
    ]);
    let config =
        Config::read(std::sync::Arc::new(ngcast_files::Disk), &folder.path("tsconfig.json"))
            .unwrap();
    assert_eq!(
        (config.flag("strict"), config.compiler_options["target"].as_str()),
        (None, Some("es2022"))
    );
    assert_eq!(config.path_option("outDir"), Some(&*folder.path("out")));
    assert_eq!(
        config.compiler_options["paths"]["@/*"][0].as_str(),
        folder.path("src").join("*").to_str()
    );
    assert_eq!(
        (folder.names(&config.root_files), &config.angular_options["strictTemplates"]),
        ("src/a.ts".into(), &false.into())
    );
}

#[test]
fn a_wrong_config_is_named() {
    let with = |tsconfig, expected| check(&[("tsconfig.json", tsconfig), ("a.ts", "")], expected);
    with(
        "{\n  \"files\": [\"a.ts\" \"b.ts\"]\n}",
        expect!["tsconfig.json: expected `,` or `]` at line 2 column 20"],
    );
    with(r#"{"extends": "./tsconfig.json"}"#, expect!["tsconfig.json: it extends itself"]);
    with(
        r#"{"compilerOptions": {"useDefineForClassFields": "false"}}"#,
        expect!["tsconfig.json: the value of `useDefineForClassFields` must not be in quotes"],
    );
    with(
        r#"{"compilerOptions": {"target": "2022"}}"#,
        expect!["tsconfig.json: `2022` is no `target`; write one such as `es2022`"],
    );
    with(
        r#"{"extends": "./gone"}"#,
        expect!["tsconfig.json: cannot find `./gone`, which it extends"],
    );
    with(
        r#"{"files": ["b.ts"]}"#,
        expect!["tsconfig.json: `files` lists b.ts, which does not exist"],
    );
    with(
        r#"{"files": [], "references": [{"path": "app"}]}"#,
        expect![
            "tsconfig.json: `files` and `include` select no TypeScript file; name one of its `references` with -p"
        ],
    );
}

#[test]
fn an_option_that_is_lacking_is_named() {
    let with = |tsconfig, expected| check(&[("tsconfig.json", tsconfig), ("a.ts", "")], expected);
    with(
        r#"{"compilerOptions": {"emitBOM": true}}"#,
        expect!["tsconfig.json: `emitBOM` is not supported: ngcast writes plain UTF-8; remove it"],
    );
    with(
        r#"{"compilerOptions": {"module": "CommonJS"}}"#,
        expect![
            "tsconfig.json: `module` is not supported: ngcast writes ES modules; use `preserve`"
        ],
    );
    with(
        r#"{"angularCompilerOptions": {"compilationMode": "experimental-local"}}"#,
        expect!["tsconfig.json: `compilationMode` is not supported: use `full` or `partial`"],
    );
    with(
        r#"{"compilerOptions": {"declaration": false}, "angularCompilerOptions": {"compilationMode": "full"}}"#,
        expect!["a.ts"],
    );
}

#[test]
fn angular_must_be_in_range() {
    check(
        &[("node_modules/@angular/core/package.json", r#"{"version": "19.2.0"}"#), ("a.ts", "")],
        expect!["Angular 19.2.0 is not supported: ngcast compiles for 20.3 to 22.3"],
    );
}

#[test]
fn a_library_may_be_checked() {
    let opens = |options: &str| {
        let tsconfig = format!(r#"{{"angularCompilerOptions": {{{options}}}}}"#);
        let folder = Folder::new(&[("tsconfig.json", &tsconfig), ("a.ts", "")]);
        [false, true]
            .map(|check_only| folder.try_open(Options { check_only, ..Options::default() }).is_ok())
    };
    assert_eq!(opens(r#""compilationMode": "partial""#), [true, true]);
    assert_eq!(opens(r#""compilationMode": "partial", "supportTestBed": false"#), [false, false]);
    assert_eq!(opens(r#""flatModuleOutFile": "a.js""#), [false, true]);
    assert_eq!(opens(r#""compilationMode": "experimental-local""#), [false, false]);
}

#[test]
fn two_sources_cannot_share_an_output() {
    let folder = Folder::new(&[
        ("tsconfig.json", r#"{"files": ["a.ts", "a.tsx"]}"#),
        ("a.ts", ""),
        ("a.tsx", ""),
    ]);
    let error = folder.open().output_paths(None).unwrap_err();
    assert!(error.to_string().contains("would both be written"), "{error}");
}
