//! One TypeScript process for many sessions, which then share the files that it has parsed.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, Weak},
};

use rustc_hash::FxHashMap;
use serde_json::value::RawValue;

use super::{Session, absolute, chosen_package};
use crate::{Cancellation, CheckerError, Process, Transport, locate};

/// The TypeScript processes of an editor: one for each installation, for as long as it is used.
#[derive(Default)]
pub struct Processes(FxHashMap<PathBuf, Weak<Mutex<Shared>>>);

struct Shared {
    process: Process,
    /// How often it has been started again.
    restarts: u64,
}

/// One session's line to a shared process.
struct Line {
    shared: Arc<Mutex<Shared>>,
    known_restarts: u64,
}

impl Processes {
    /// A session with the TypeScript that [`Session::start`] would find.
    pub fn session(&mut self, folder: &Path) -> Result<Session, CheckerError> {
        let package = chosen_package(folder)?;
        let program = locate::program(&package)?;
        let shared = match self.0.get(&program).and_then(Weak::upgrade) {
            Some(shared) => shared,
            None => {
                let process = Process::start_lean(&program, &absolute(folder))?;
                Arc::new(Mutex::new(Shared { process, restarts: 0 }))
            }
        };
        self.0.insert(program.clone(), Arc::downgrade(&shared));
        let line = Line { shared, known_restarts: 0 };
        Ok(Session::over(Box::new(line), program.parent().unwrap_or(&package), folder))
    }
}

impl Transport for Line {
    fn call(
        &mut self,
        method: &'static str,
        params: &RawValue,
        cancellation: &Cancellation,
    ) -> Result<Box<RawValue>, CheckerError> {
        let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        // The new process may have given the number of one of our snapshots to another session.
        if shared.restarts != self.known_restarts {
            return Err(CheckerError::NotLoaded);
        }
        shared.process.call(method, params, cancellation)
    }

    fn revive(&mut self) -> Result<bool, CheckerError> {
        let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        if shared.process.revive()? {
            shared.restarts += 1;
        }
        Ok(std::mem::replace(&mut self.known_restarts, shared.restarts) != shared.restarts)
    }
}
