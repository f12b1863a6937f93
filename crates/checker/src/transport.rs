//! How requests reach TypeScript, and how to stop waiting for an answer.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use serde_json::value::RawValue;

use crate::CheckerError;

/// A line to TypeScript 7's API. [`Process`](crate::Process) is the usual one.
pub trait Transport: Send {
    /// Sends one request and waits for its result. Both are JSON.
    ///
    /// Once `cancellation` is set, it returns [`CheckerError::Cancelled`] without waiting.
    fn call(
        &mut self,
        method: &'static str,
        params: &RawValue,
        cancellation: &Cancellation,
    ) -> Result<Box<RawValue>, CheckerError>;

    /// Starts TypeScript again if it has ended. Returns whether it did, for then every snapshot
    /// is gone.
    fn revive(&mut self) -> Result<bool, CheckerError>;
}

/// A flag by which another thread ends the wait for TypeScript. Clones share the flag.
///
/// TypeScript's API cannot interrupt a request, so that one runs to its end and its answer is
/// dropped. No further one is sent.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// Sets the flag, for good.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag is set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
