//! The child process. It is killed when this is dropped, and ends by itself when its input closes.

use std::{
    io::{self, BufReader, Read},
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    thread::JoinHandle,
};

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    CheckerError,
    protocol::{Request, Response, read_message, write_message},
};

/// Nearly all that a checker allocates stays alive, so frequent collections are wasted. The user's own settings win.
const GO_SETTINGS: [(&str, &str); 2] = [("GOGC", "400"), ("GOMEMLIMIT", "2GiB")];

const SHOWN_LINES: usize = 12;

pub(crate) struct Server {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// Yields the first lines of standard error once the process has ended.
    complaints: Option<JoinHandle<String>>,
    last_id: u64,
}

impl Server {
    pub(crate) fn start(program: &Path, folder: &Path) -> Result<Self, CheckerError> {
        let failed = |error| CheckerError::Start { program: program.into(), error };
        let mut child = Command::new(program)
            .args(["--api", "--async", "--cwd"])
            .arg(folder)
            .arg(format!("--useCaseSensitiveFileNames={}", is_case_sensitive(program)))
            .envs(GO_SETTINGS.into_iter().filter(|(name, _)| std::env::var_os(name).is_none()))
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
        let complaints = std::thread::spawn(move || {
            let mut bytes = Vec::new();
            let _ = errors.read_to_end(&mut bytes);
            first_lines(&String::from_utf8_lossy(&bytes))
        });
        Ok(Self {
            child,
            input,
            output: BufReader::new(output),
            complaints: Some(complaints),
            last_id: 0,
        })
    }

    pub(crate) fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    pub(crate) fn call<R: DeserializeOwned>(
        &mut self,
        method: &'static str,
        params: &impl Serialize,
    ) -> Result<R, CheckerError> {
        let refused = |reason: &dyn ToString| CheckerError::Refused {
            method,
            reason: first_lines(&reason.to_string()),
        };
        self.last_id += 1;
        let request = Request { jsonrpc: "2.0", id: self.last_id, method, params };
        let body = serde_json::to_vec(&request).map_err(|error| refused(&error))?;
        write_message(&mut self.input, &body).map_err(|_| self.crashed())?;
        loop {
            let body = read_message(&mut self.output).map_err(|_| self.crashed())?;
            let response: Response =
                serde_json::from_slice(&body).map_err(|error| refused(&error))?;
            if let Some(failure) = response.error {
                return Err(refused(&failure.message));
            }
            if response.id == Some(self.last_id) {
                let result = response.result.as_ref().map_or("null", |result| result.get());
                return serde_json::from_str(result).map_err(|error| refused(&error));
            }
        }
    }

    fn crashed(&mut self) -> CheckerError {
        let status =
            self.stop().map_or_else(|error| error.to_string(), |status| status.to_string());
        let output =
            self.complaints.take().and_then(|thread| thread.join().ok()).unwrap_or_default();
        CheckerError::Crashed { status, output }
    }

    fn stop(&mut self) -> io::Result<std::process::ExitStatus> {
        let _ = self.child.kill();
        self.child.wait()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

fn first_lines(text: &str) -> String {
    text.lines().take(SHOWN_LINES).collect::<Vec<_>>().join("\n")
}

/// Asked as TypeScript's own client asks it: whether a file of its own is also found in the other case.
fn is_case_sensitive(program: &Path) -> bool {
    !program.with_file_name(program.file_name().unwrap_or_default().to_ascii_uppercase()).exists()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_dies_is_a_crash_and_not_a_clean_result() {
        let mut server = Server::start(Path::new("/bin/sh"), Path::new("/")).unwrap();
        let error = server.call::<()>("initialize", &()).unwrap_err();
        assert!(matches!(error, CheckerError::Crashed { .. }), "{error}");
        assert!(!server.is_running());
    }
}
