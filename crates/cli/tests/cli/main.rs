//! The command line, run as a process on files in a temporary folder.

#![allow(clippy::disallowed_methods, reason = "its inputs are on the disk")]

mod build;
mod check;
mod compile;
mod link;
mod render;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// A folder, with a space in its name, in which commands run.
struct Sandbox(tempfile::TempDir);

#[derive(Debug, PartialEq)]
struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Sandbox {
    fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::Builder::new().prefix("ngcast test").tempdir().unwrap());
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ngcast"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env("NO_COLOR", "1");
        command
    }

    /// Runs `ngcast` with arguments that are split at spaces.
    fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// The same where no file can grow past 512 bytes, which fails a write as a full disk does.
    #[cfg(unix)]
    fn run_on_full_disk(&self, arguments: &str) -> Run {
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {arguments}");
        Run::of(
            Command::new("sh")
                .args(["-c", &script, env!("CARGO_BIN_EXE_ngcast")])
                .current_dir(self.0.path()),
        )
    }
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

/// A file of the repository.
fn repository_file(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)).unwrap()
}
