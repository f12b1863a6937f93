//! The threads on which a project works.

use std::num::NonZeroUsize;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// Only the pages that are touched cost memory, and TypeScript sources have no limit on their
/// depth.
const STACK_BYTES: usize = 128 << 20;

/// Each thread holds several megabytes of the allocator's, and more than this gain little.
const MOST_THREADS_UNASKED: usize = 8;

/// A pool with stacks that are deep enough for any real source. By default it has a thread for each
/// core, up to 8.
///
/// # Errors
/// If the system cannot start the threads.
pub fn thread_pool(threads: Option<NonZeroUsize>) -> Result<ThreadPool, ThreadPoolBuildError> {
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = threads.map_or_else(|| cores().min(MOST_THREADS_UNASKED), NonZeroUsize::get);
    ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()
}
