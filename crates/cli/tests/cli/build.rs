//! `ngcast build`.

use std::{
    fs,
    io::{BufRead, BufReader, Lines},
    process::{Child, ChildStderr, Stdio},
};

use crate::Sandbox;

const BUILD: &str = "build --no-types --out-dir out";

fn project() -> Sandbox {
    Sandbox::new(&[
        ("node_modules/@angular/core/package.json", r#"{"version": "22.3.4"}"#),
        (
            "tsconfig.json",
            r#"{"compilerOptions": {"sourceMap": true, "rootDir": "src"}, "include": ["src"]}"#,
        ),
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
    assert_eq!(
        read(&sandbox, "out/other.js"),
        "export const other = 1;\n//# sourceMappingURL=other.js.map\n"
    );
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
    sandbox.write(
        "tsconfig.json",
        r#"{"compilerOptions": {"allowJs": true}, "files": ["src/b.js", "src/src/b.js"]}"#,
    );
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
    assert!(
        run.code == 2 && run.stderr.contains("neither tsconfig.app.json nor tsconfig.json"),
        "{run:?}"
    );
    let run = project().run("build --no-types --out-dir out --root-dir src/my");
    assert!(run.code == 2 && run.stderr.contains("outside the root folder"), "{run:?}");
}

#[test]
fn files_work_as_people_save_them() {
    let sandbox = project();
    sandbox.write("src/my app/a.css", "é {}");
    sandbox.write(
        "src/my app/a.ts",
        read(&sandbox, "src/my app/a.ts").replace("html'", "html',\nstyleUrl: 'a.css'"),
    );
    sandbox.run(BUILD);
    let clean = read(&sandbox, "out/my app/a.js");
    let names = ["tsconfig.json", "src/my app/a.ts", "src/my app/a.html", "src/my app/a.css"];
    let marked =
        names.map(|name| format!("\u{feff}{}", read(&sandbox, name).replace('\n', "\r\n")));
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for encode in [|text: &str| text.as_bytes().to_vec(), utf16] {
        names.iter().zip(&marked).for_each(|(name, text)| sandbox.write(name, encode(text)));
        fs::remove_dir_all(sandbox.path("out")).unwrap();
        assert_eq!((sandbox.run(BUILD).code, &read(&sandbox, "out/my app/a.js")), (0, &clean));
    }
    sandbox.write("src/my app/a.css", b"\xe9 {}");
    let run = sandbox.run(BUILD);
    assert!(run.code == 1 && run.stderr.contains("a.css is not valid UTF-8 (line 1)"), "{run:?}");
}

#[test]
fn one_output_that_cannot_be_written_stops_them_all() {
    let sandbox = project();
    sandbox.write("out/other.js/taken", "");
    let run = sandbox.run(BUILD);
    assert!(
        run.code == 2 && run.stderr.contains("cannot write") && run.stderr.contains("other.js"),
        "{run:?}"
    );
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
}

/// A limit on the size of files fails a write halfway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_nothing() {
    let sandbox = project();
    sandbox.write("src/my app/a.html", "long ".repeat(1000));
    let run = sandbox.run_on_full_disk(BUILD);
    assert!(run.code == 2 && run.stderr.contains("cannot write"), "{run:?}");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 3);
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    let sandbox = project();
    sandbox.write("src/my app/a.html", "<app-unknown />");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(sandbox.command(BUILD).stderr(writer).status().unwrap().code(), Some(1));
}

#[cfg(unix)]
#[test]
fn loops_of_links_end() {
    let sandbox = project();
    for (target, link) in [("..", "src/my app/up"), ("self.ts", "src/self.ts"), ("loop", "loop")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    assert_eq!(Watch::start(&sandbox).next(), "built 2 of 2 files");
    let run = sandbox.run("build --no-types --out-dir loop");
    assert!(run.code == 2 && run.stderr.contains("symbolic links"), "{run:?}");
    sandbox.write("src/other.ts", "import { a } from './self';");
    assert!(sandbox.run(BUILD).stderr.contains("cannot find the module `./self`"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_all_outputs_or_none() {
    let sandbox = project();
    (0..400).for_each(|index| sandbox.write(&format!("src/{index}.ts"), "export const a = 1;"));
    let mut child =
        sandbox.command(&format!("{BUILD} --watch")).stderr(Stdio::piped()).spawn().unwrap();
    while fs::read_dir(sandbox.path("")).unwrap().count() == 3 {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let mut notes = String::new();
    std::io::Read::read_to_string(&mut child.stderr.take().unwrap(), &mut notes).unwrap();
    assert!(child.wait().unwrap().code() == Some(130) && notes.contains("interrupted"), "{notes}");
    let count = |name| fs::read_dir(sandbox.path(name)).map_or(0, Iterator::count);
    assert!(matches!((count(""), count("out")), (3, 0) | (4, 803)));
}

/// `build --watch`, which ends when this is dropped.
struct Watch<'s> {
    sandbox: &'s Sandbox,
    child: Child,
    notes: Lines<BufReader<ChildStderr>>,
}

impl<'s> Watch<'s> {
    fn start(sandbox: &'s Sandbox) -> Self {
        let mut child =
            sandbox.command(&format!("{BUILD} --watch")).stderr(Stdio::piped()).spawn().unwrap();
        Self { sandbox, notes: BufReader::new(child.stderr.take().unwrap()).lines(), child }
    }

    /// The first error of the next build, or else its summary.
    fn next(&mut self) -> String {
        let mut first_error = None;
        for line in self.notes.by_ref().map(Result::unwrap) {
            if line.starts_with("built") || line.starts_with("wrote") {
                return first_error.unwrap_or(line);
            }
            first_error = first_error.or(line.starts_with("error").then_some(line));
        }
        panic!("it has ended: {first_error:?}")
    }

    /// Lets builds pass until their output is as it should be.
    #[track_caller]
    fn until(&mut self, is_done: impl Fn() -> bool) {
        let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
        while !is_done() {
            if std::time::Instant::now() > deadline {
                self.child.kill().unwrap();
                let notes: Vec<_> = self.notes.by_ref().map(Result::unwrap).collect();
                panic!("the output is still stale after {notes:?}");
            }
            assert_eq!(self.child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }

    /// The file is moved into place, so that no build sees it half written.
    fn save(&mut self, name: &str, text: &str) -> String {
        self.sandbox.write("node_modules/draft", text);
        self.rename("node_modules/draft", name)
    }

    fn rename(&mut self, from: &str, to: &str) -> String {
        fs::rename(self.sandbox.path(from), self.sandbox.path(to)).unwrap();
        self.next()
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn watch_rebuilds_what_a_change_affects() {
    let sandbox = project();
    let mut watch = Watch::start(&sandbox);
    assert_eq!(watch.next(), "built 2 of 2 files");
    assert!(watch.save("src/my app/a.html", "</p>").starts_with("error[NG5002]"));
    assert_eq!(watch.save("src/my app/a.html", "second"), "built 1 of 2 files");
    assert!(read(&sandbox, "out/my app/a.js").contains("second"));
}

#[test]
fn watch_follows_what_is_deleted_and_comes_back() {
    let sandbox = project();
    let mut watch = Watch::start(&sandbox);
    watch.next();
    assert_eq!(
        watch.rename("src/my app/a.html", "node_modules/a"),
        "error[NG2008]: cannot find the file `a.html`"
    );
    assert_eq!(watch.rename("node_modules/a", "src/my app/a.html"), "built 1 of 2 files");
    assert_eq!(watch.rename("src/my app", "src/v1.0"), "built 1 of 2 files");
    assert!(sandbox.path("out/v1.0/a.js").exists() && !sandbox.path("out/my app/a.js").exists());
    assert_eq!(watch.rename("src/v1.0", "node_modules/gone"), "built 0 of 1 files");
    assert!(!sandbox.path("out/v1.0/a.js").exists());
    assert_eq!(watch.save("tsconfig.json", r#"{"include": ["src"]}"#), "built 1 of 1 files");
    assert!(sandbox.path("out/src/other.js").exists() && !sandbox.path("out/other.js").exists());
}

#[test]
fn watch_writes_deleted_outputs_again() {
    let sandbox = project();
    let mut watch = Watch::start(&sandbox);
    watch.next();
    assert_eq!(watch.rename("out/other.js", "node_modules/gone.js"), "built 1 of 2 files");
    assert_eq!(watch.rename("out", "node_modules/gone"), "built 2 of 2 files");
    fs::remove_dir_all(sandbox.path("out/my app")).unwrap_or_default();
    watch.until(|| sandbox.path("out/my app/a.js").exists());
}

#[test]
fn watch_ends_on_the_last_of_quick_saves() {
    let sandbox = project();
    let mut watch = Watch::start(&sandbox);
    // The first of them fall into the first build.
    for pause in (0..50).step_by(5) {
        sandbox.write("src/my app/a.html", format!("after {pause}"));
        std::thread::sleep(std::time::Duration::from_millis(pause));
    }
    let output = || fs::read_to_string(sandbox.path("out/my app/a.js")).unwrap_or_default();
    watch.until(|| output().contains("after 45"));
}

#[test]
fn watch_follows_a_library_that_is_installed_or_changed() {
    let sandbox = project();
    sandbox
        .write("src/other.ts", "import { Size } from '@ui/kit'; export const size = Size.Large;");
    let mut watch = Watch::start(&sandbox);
    watch.next();
    sandbox.write("node_modules/new/kit/index.d.ts", "export * from './deep/size';");
    sandbox.write("node_modules/new/kit/deep/size.d.ts", "export const enum Size { Large = 7 }");
    fs::rename(sandbox.path("node_modules/new"), sandbox.path("node_modules/@ui")).unwrap();
    watch.until(|| read(&sandbox, "out/other.js").contains("size = 7"));
    sandbox.write("node_modules/@ui/kit/deep/size.d.ts", "export const enum Size { Large = 8 }");
    watch.until(|| read(&sandbox, "out/other.js").contains("size = 8"));
}
