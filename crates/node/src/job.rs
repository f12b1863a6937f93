//! Runs work for JavaScript on threads with deep stacks, and turns errors and panics into
//! exceptions.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::LazyLock,
};

use napi::{
    Env, Error, Task,
    bindgen_prelude::{AsyncTask, ToNapiValue, TypeName},
};
use rayon::{ThreadPool, ThreadPoolBuildError};

/// Does the work before it returns.
pub(crate) fn now<T: Send>(work: impl FnOnce() -> anyhow::Result<T> + Send) -> napi::Result<T> {
    guarded(|| on_pool(work))
}

/// Gives a promise of the work.
pub(crate) fn later<T: Promised>(
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> AsyncTask<Job<T>> {
    waiting(|| on_pool(work))
}

/// Gives a promise of work that mostly waits, and so should not take one of the compiler's threads.
pub(crate) fn waiting<T: Promised>(
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> AsyncTask<Job<T>> {
    AsyncTask::new(Job(Some(Box::new(work))))
}

/// Take any lock before this: a thread of the pool that waits may start on another job.
pub(crate) fn on_pool<T: Send>(
    work: impl FnOnce() -> anyhow::Result<T> + Send,
) -> anyhow::Result<T> {
    static POOL: LazyLock<Result<ThreadPool, ThreadPoolBuildError>> =
        LazyLock::new(|| ngcast_project::thread_pool(None));
    POOL.as_ref()?.install(work)
}

/// Does short work on the calling thread.
pub(crate) fn guarded<T>(work: impl FnOnce() -> anyhow::Result<T>) -> napi::Result<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(|error| Error::from_reason(format!("{error:#}"))),
        Err(panic) => {
            let message = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref().copied());
            Err(Error::from_reason(format!(
                "ngcast has a bug: {}",
                message.unwrap_or("it panicked")
            )))
        }
    }
}

/// What a promise can resolve to.
pub trait Promised: ToNapiValue + TypeName + Send + 'static {}

impl<T: ToNapiValue + TypeName + Send + 'static> Promised for T {}

/// Work for one of Node's background threads.
pub struct Job<T>(Option<Box<dyn FnOnce() -> anyhow::Result<T> + Send>>);

impl<T: Promised> Task for Job<T> {
    type JsValue = T;
    type Output = T;

    fn compute(&mut self) -> napi::Result<T> {
        guarded(self.0.take().ok_or_else(|| Error::from_reason("the job has already run"))?)
    }

    fn resolve(&mut self, _: Env, output: T) -> napi::Result<T> {
        Ok(output)
    }
}

#[test]
fn a_panic_becomes_an_error_and_the_pool_lives_on() {
    let panicked = now::<()>(|| rayon::join(|| Ok(()), || panic!("index {} is out of range", 3)).0);
    assert_eq!(panicked.unwrap_err().reason, "ngcast has a bug: index 3 is out of range");
    assert_eq!(now(|| Ok(1)).unwrap(), 1);
}
