//! TypeScript as a child process.

use std::{
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
    process::{Child, ChildStdin, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread::{self, JoinHandle},
    time::Duration,
};

use ngcast_files::{Disk, FileSystem};
use serde_json::value::RawValue;

use crate::{
    Cancellation, CheckerError, Transport,
    protocol::{Request, Response, read_message, write_message},
};

/// Nearly all that a checker allocates stays alive, so frequent collections are wasted. The
/// user's own settings win.
const GO_SETTINGS: GoSettings = &[("GOGC", "400"), ("GOMEMLIMIT", "2GiB")];

/// An editor's TypeScript runs all day and makes garbage with each key, so memory counts for more.
const LEAN_GO_SETTINGS: GoSettings = &[("GOGC", "20")];

type GoSettings = &'static [(&'static str, &'static str)];

/// How long a cancellation may go unnoticed. An answer is noticed at once.
const CANCELLATION_DELAY: Duration = Duration::from_millis(5);

const SHOWN_LINES: usize = 12;

/// `tsc --api`. It is killed when this is dropped, and ends by itself when its input closes.
pub struct Process {
    program: PathBuf,
    folder: PathBuf,
    settings: GoSettings,
    child: Child,
    input: ChildStdin,
    /// The bodies of the messages on standard output.
    messages: Receiver<Vec<u8>>,
    /// Yields the first lines of standard error once the process has ended.
    complaints: Option<JoinHandle<String>>,
    last_id: u64,
}

impl Process {
    /// Starts TypeScript 7's native `program`, for a project in `folder`.
    pub fn start(program: &Path, folder: &Path) -> Result<Self, CheckerError> {
        Self::spawn(program, folder, GO_SETTINGS)
    }

    /// The same, for a long life in little memory.
    pub(crate) fn start_lean(program: &Path, folder: &Path) -> Result<Self, CheckerError> {
        Self::spawn(program, folder, LEAN_GO_SETTINGS)
    }

    fn spawn(program: &Path, folder: &Path, settings: GoSettings) -> Result<Self, CheckerError> {
        let failed = |error| CheckerError::Start { program: program.into(), error };
        let mut child = Command::new(program)
            .args(["--api", "--async", "--cwd"])
            .arg(folder)
            .arg(format!("--useCaseSensitiveFileNames={}", !Disk.ignores_case()))
            .envs(settings.iter().copied().filter(|(name, _)| std::env::var_os(name).is_none()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(failed)?;
        let (Some(input), Some(output), Some(mut errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(failed(io::ErrorKind::BrokenPipe.into()));
        };
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            while let Ok(body) = read_message(&mut output) {
                if sender.send(body).is_err() {
                    break;
                }
            }
        });
        let complaints = thread::spawn(move || {
            let mut bytes = Vec::new();
            let _ = errors.read_to_end(&mut bytes);
            first_lines(&String::from_utf8_lossy(&bytes))
        });
        Ok(Self {
            program: program.into(),
            settings,
            folder: folder.into(),
            child,
            input,
            messages,
            complaints: Some(complaints),
            last_id: 0,
        })
    }

    fn next_message(&mut self, cancellation: &Cancellation) -> Result<Vec<u8>, CheckerError> {
        while !cancellation.is_cancelled() {
            match self.messages.recv_timeout(CANCELLATION_DELAY) {
                Ok(body) => return Ok(body),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.crashed()),
            }
        }
        Err(CheckerError::Cancelled)
    }

    fn crashed(&mut self) -> CheckerError {
        let status =
            self.stop().map_or_else(|error| error.to_string(), |status| status.to_string());
        let output =
            self.complaints.take().and_then(|thread| thread.join().ok()).unwrap_or_default();
        CheckerError::Crashed { status, output }
    }

    fn stop(&mut self) -> io::Result<ExitStatus> {
        let _ = self.child.kill();
        self.child.wait()
    }
}

impl Transport for Process {
    fn call(
        &mut self,
        method: &'static str,
        params: &RawValue,
        cancellation: &Cancellation,
    ) -> Result<Box<RawValue>, CheckerError> {
        if cancellation.is_cancelled() {
            return Err(CheckerError::Cancelled);
        }
        let refused = |reason: &dyn ToString| CheckerError::Refused {
            method,
            reason: first_lines(&reason.to_string()),
        };
        self.last_id += 1;
        let request = Request { jsonrpc: "2.0", id: self.last_id, method, params };
        let body = serde_json::to_vec(&request).map_err(|error| refused(&error))?;
        write_message(&mut self.input, &body).map_err(|_| self.crashed())?;
        loop {
            let body = self.next_message(cancellation)?;
            let response: Response =
                serde_json::from_slice(&body).map_err(|error| refused(&error))?;
            // An older id belongs to a request that was cancelled.
            match (response.id, response.error) {
                (Some(id), _) if id != self.last_id => {}
                (_, Some(failure)) => return Err(refused(&failure.message)),
                (Some(_), None) => return Ok(response.result.unwrap_or_default()),
                (None, None) => {}
            }
        }
    }

    fn revive(&mut self) -> Result<bool, CheckerError> {
        if matches!(self.child.try_wait(), Ok(None)) {
            return Ok(false);
        }
        *self = Self::spawn(&self.program, &self.folder, self.settings)?;
        Ok(true)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

fn first_lines(text: &str) -> String {
    text.lines().take(SHOWN_LINES).collect::<Vec<_>>().join("\n")
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell() -> Process {
        Process::start(Path::new("/bin/sh"), Path::new("/")).unwrap()
    }

    #[test]
    fn a_program_that_dies_is_a_crash_and_not_a_clean_result() {
        let mut process = shell();
        let error = process.call("initialize", RawValue::NULL, &Cancellation::default());
        assert!(matches!(error, Err(CheckerError::Crashed { .. })), "{error:?}");
        assert!(process.revive().unwrap());
    }

    #[test]
    fn a_cancelled_request_ends_and_its_late_answer_is_dropped() {
        // `cat` takes the requests, and the test gives the answers.
        let mut cat =
            Command::new("cat").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut requests = BufReader::new(cat.stdout.take().unwrap());
        let (answers, messages) = mpsc::channel();
        let mut process = shell();
        (process.input, process.messages) = (cat.stdin.take().unwrap(), messages);

        let cancellation = Cancellation::default();
        thread::scope(|scope| {
            scope.spawn(|| {
                read_message(&mut requests).unwrap();
                cancellation.cancel();
            });
            let result = process.call("slow", RawValue::NULL, &cancellation);
            assert!(matches!(result, Err(CheckerError::Cancelled)), "{result:?}");
        });
        answers.send(br#"{"id": 1, "error": {"message": "late"}}"#.into()).unwrap();
        answers.send(br#"{"id": 2, "result": 7}"#.into()).unwrap();
        let result = process.call("next", RawValue::NULL, &Cancellation::default());
        assert_eq!(result.unwrap().get(), "7");
        drop(process);
        cat.wait().unwrap();
    }
}
