//! `ngcast link`.

use std::fs;

use expect_test::expect;
use ngcast_files::paths::with_slashes;

use crate::Sandbox;

const PIPE: &str = "import * as i0 from '@angular/core';\r\n\
    A.ɵpipe = i0.ɵɵngDeclarePipe({ minVersion: '21.0.0', version: '22.0.0', ngImport: i0, type: A, name: 'a' });\r\n";
const LINKED: &str = "import * as i0 from '@angular/core';\r\n\
    A.ɵpipe = /*@__PURE__*/ i0.ɵɵdefinePipe({ name: \"a\", type: A, pure: true });\r\n";

const CORE: &str = "node_modules/@angular/core/package.json";

/// A folder with these files and the latest Angular.
fn application(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new(files);
    sandbox.write(CORE, r#"{ "version": "22.3.4" }"#);
    sandbox
}

fn read(sandbox: &Sandbox, name: &str) -> Option<String> {
    fs::read_to_string(sandbox.path(name)).ok()
}

#[test]
fn folders_are_mirrored_and_files_keep_their_names() {
    let marked = format!("\u{feff}{PIPE}");
    let sandbox = application(&[
        ("lib/a b/c.mjs", PIPE),
        ("lib/d.js", "plain"),
        ("lib/d.txt", ""),
        ("e/f.js", &marked),
    ]);
    let run = sandbox.run("link lib e/f.js --out-dir out");
    assert_eq!((run.code, run.stdout + &run.stderr), (0, String::new()));
    let written =
        ["out/a b/c.mjs", "out/d.js", "out/d.txt", "out/f.js"].map(|name| read(&sandbox, name));
    assert_eq!(
        written.each_ref().map(Option::as_deref),
        [Some(LINKED), Some("plain"), None, Some(LINKED)]
    );
}

#[test]
fn a_file_with_an_error_is_not_written() {
    let sandbox =
        application(&[("lib/bad.js", &PIPE.replace("'a'", "NAME")), ("lib/good.js", PIPE)]);
    let run = sandbox.run("link lib --out-dir out");
    assert_eq!(
        (run.code, read(&sandbox, "out/bad.js"), read(&sandbox, "out/good.js")),
        (1, None, Some(LINKED.into()))
    );
    expect![[r#"
        error[NC0100]: this part of a partial declaration must be a string literal of valid Unicode
         --> lib/bad.js:2:102
          |
        2 | pipe = i0.ɵɵngDeclarePipe({ minVersion: '21.0.0', version: '22.0.0', ngImport: i0, type: A, name: NAME });
          |                                                                                                   ^^^^
    "#]]
    .assert_eq(&run.stderr);
}

#[test]
fn the_application_must_be_new_enough() {
    let sandbox = application(&[("a.js", PIPE)]);
    let codes = ["21.0", "20.3", "19.2"]
        .map(|version| sandbox.run(&format!("link a.js --out-dir out --angular {version}")).code);
    assert_eq!(codes, [0, 1, 2]);
}

#[test]
fn the_version_is_the_installed_one_or_is_asked_for() {
    let styled = PIPE
        .replace("Pipe", "Component")
        .replace("name: 'a'", "template: '', styles: ['p { --x: 1 }']");
    let sandbox = Sandbox::new(&[
        (&format!("old/{CORE}"), r#"{ "version": "21.2.3" }"#),
        (&format!("new/{CORE}"), r#"{ "version": "22.3.4" }"#),
        ("old/node_modules/lib/a.js", &styled),
        ("new/dist/a.js", &styled),
        ("new/dist/b.js", &styled),
        ("loose/a.js", &styled),
    ]);
    // Only the runtime of 22.1 and later takes the marker out again.
    let is_for_22 = |folder: &str, arguments: &str| {
        let mut command = sandbox.command(&format!("link {arguments} --out-dir"));
        command.arg(sandbox.path("out")).current_dir(sandbox.path(folder));
        assert!(command.status().unwrap().success());
        read(&sandbox, "out/a.js").unwrap().contains("--%NS%x")
    };
    assert!(!is_for_22("", "old/node_modules/lib"));
    assert!(!is_for_22("new", "../old/node_modules/lib"));
    assert!(!is_for_22("old", "../new/dist"));
    assert!(!is_for_22("old", "../loose"));
    assert!(is_for_22("", "new/dist"));
    assert!(is_for_22("old", "../loose --angular 22.3"));

    let runs = ["loose", "old/node_modules/lib new/dist/b.js"]
        .map(|paths| sandbox.run(&format!("link {paths} --out-dir refused")));
    assert!(runs.iter().all(|run| run.code == 2) && !sandbox.path("refused").exists());
    expect![[r#"
        error: no @angular/core is installed above loose or the current folder; give the application's version with --angular
        error: old/node_modules/lib is for Angular 21.2.3 and new/dist/b.js for 22.3.4; give the application's version with --angular
    "#]]
    .assert_eq(&runs.map(|run| run.stderr).concat());
}

#[test]
fn wrong_paths_stop_it_before_anything_is_written() {
    let sandbox = application(&[("a/x.js", PIPE), ("b/x.js", PIPE), ("c/x.txt", "")]);
    let runs = [
        "a --out-dir a",
        "a --out-dir out/../a",
        "a b --out-dir out",
        "c --out-dir out",
        "missing --out-dir out",
    ]
    .map(|arguments| sandbox.run(&format!("link {arguments}")));
    assert!(runs.iter().all(|run| run.code == 2) && !sandbox.path("out").exists());
    assert_eq!(read(&sandbox, "a/x.js").as_deref(), Some(PIPE));
    let not_found = sandbox.path("missing").metadata().unwrap_err().to_string();
    expect![[r#"
        error: a/x.js would be overwritten; choose another --out-dir
        error: a/x.js would be overwritten; choose another --out-dir
        error: a/x.js and b/x.js would both be written to out/x.js
        error: c holds no .js, .mjs or .cjs file
        error: cannot read missing: NOT FOUND
    "#]]
    .assert_eq(
        &with_slashes(runs.map(|run| run.stderr).concat().as_ref())
            .replace(&not_found, "NOT FOUND"),
    );
}

#[cfg(unix)]
#[test]
fn a_full_disk_or_an_unwritable_folder_leaves_everything_as_it_was() {
    let sandbox =
        application(&[("lib/a.js", PIPE), ("lib/b.js", &PIPE.repeat(20)), ("out/a.js", "old")]);
    let runs = [
        sandbox.run_on_full_disk("link lib --out-dir out"),
        sandbox.run("link lib --out-dir out/a.js/in"),
    ];
    assert_eq!(runs.each_ref().map(|run| run.code), [2, 2]);
    assert!(runs[0].stderr.starts_with("error: cannot write out/b.js: File too large"), "{runs:?}");
    assert!(
        runs[1].stderr.starts_with("error: cannot write out/a.js/in/a.js: Not a directory"),
        "{runs:?}"
    );
    assert_eq!(
        (fs::read_dir(sandbox.path("out")).unwrap().count(), read(&sandbox, "out/a.js")),
        (1, Some("old".into()))
    );
}

#[test]
fn the_bytes_depend_on_neither_threads_nor_place() {
    let component = |index| {
        let template = format!(
            "template: '@if (a) {{<p i18n [b]=[{index}]>{{{{c}}}}</p>}}', styles: ['p {{}}']"
        );
        PIPE.replace("Pipe", "Component").replace("name: 'a'", &template)
    };
    let outputs = [1, 4].map(|threads| {
        let sandbox = application(&[]);
        (0..20).for_each(|index| sandbox.write(&format!("lib/{index}.js"), component(index)));
        let mut command =
            sandbox.command(&format!("link --out-dir out --source-maps --threads {threads}"));
        assert!(command.arg(sandbox.path("lib")).status().unwrap().success());
        let files =
            (0..20).flat_map(|index| [format!("out/{index}.js"), format!("out/{index}.js.map")]);
        files.map(|name| read(&sandbox, &name).unwrap()).collect::<Vec<_>>()
    });
    assert_eq!(outputs[0], outputs[1]);
}

#[test]
fn an_output_folder_inside_the_input_is_not_linked_again() {
    let sandbox = application(&[("a.js", PIPE)]);
    assert_eq!(
        [1, 2]
            .map(|threads| sandbox.run(&format!("link . --out-dir out --threads {threads}")).code),
        [0, 0]
    );
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_a_loop_is_named() {
    let sandbox = application(&[("store/a.js", PIPE), ("lib/b.js", "")]);
    let symlink = |target, name| std::os::unix::fs::symlink(target, sandbox.path(name)).unwrap();
    symlink("../store", "lib/package");
    symlink("nowhere", "lib/tool");
    assert_eq!(sandbox.run("link lib --out-dir out").code, 0);
    assert_eq!(read(&sandbox, "out/package/a.js").as_deref(), Some(LINKED));

    symlink(".", "lib/again");
    expect![[r#"
        error: cannot search lib: lib/again: file system loop found to lib
    "#]]
    .assert_eq(&sandbox.run("link lib --out-dir out").stderr);
}

#[test]
fn source_maps_are_composed_with_a_file_or_an_inline_one() {
    let map = r#"{"version":3,"names":[],"sources":["a.ts"],"mappings":"AAAA"}"#;
    let inline = "data:application/json;base64,eyJ2ZXJzaW9uIjozLCJuYW1lcyI6W10sInNvdXJjZXMiOlsiYi50cyJdLCJtYXBwaW5ncyI6IkFBQUEifQ==";
    let naming = |url| format!("{PIPE}//# sourceMappingURL={url}\n");
    let sandbox = application(&[
        ("lib/a.js", &naming("the%20map")),
        ("lib/the map", map),
        ("lib/b.js", &naming(inline)),
        ("lib/c.js", &naming("unpublished.map")),
        ("lib/d.js", PIPE),
    ]);
    assert_eq!(sandbox.run("link lib --out-dir out --source-maps").code, 0);
    for (name, source) in [("a", "a.ts"), ("b", "b.ts"), ("c", "c.js"), ("d", "d.js")] {
        let code = read(&sandbox, &format!("out/{name}.js")).unwrap();
        assert_eq!(
            code.strip_prefix(LINKED).unwrap().trim(),
            format!("//# sourceMappingURL={name}.js.map")
        );
        assert!(
            read(&sandbox, &format!("out/{name}.js.map"))
                .unwrap()
                .contains(&format!(r#""sources":["{source}"]"#))
        );
    }
}
