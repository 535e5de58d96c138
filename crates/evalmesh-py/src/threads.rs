//! Running work beside the interpreter.

use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

/// A job of fewer values keeps the GIL, since winning it back from a busy thread takes milliseconds.
const BRIEF: usize = 1 << 12;

/// The size of a job that may take any time.
pub const LONG: usize = usize::MAX;

static FORKED: AtomicBool = AtomicBool::new(false);

/// Notes that this process is the child of a fork, which has rayon's pool but none of its threads.
#[pyfunction]
pub fn after_fork() {
    FORKED.store(true, Ordering::Relaxed);
}

/// Does a job that reads and writes about `size` values. All work in the core goes through here.
pub fn run<R: Send>(py: Python<'_>, size: usize, job: impl FnOnce() -> R + Send) -> R {
    if FORKED.load(Ordering::Relaxed) && rayon::current_thread_index().is_none() {
        // From now on this thread is a pool of its own, and never waits for the dead one.
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
    if size < BRIEF { job() } else { py.detach(job) }
}
