//! Running work beside the interpreter.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

/// A job of fewer values keeps the GIL, since winning it back from a busy thread takes milliseconds.
const BRIEF: usize = 1 << 12;

/// How often a waiting call looks for a signal.
const POLL: Duration = Duration::from_millis(50);
/// How long an interrupted call waits for its job to stop.
const GRACE: Duration = Duration::from_millis(250);

static FORKED: AtomicBool = AtomicBool::new(false);

/// Notes that this process is the child of a fork, which has rayon's pool but none of its threads.
#[pyfunction]
pub fn after_fork() {
    FORKED.store(true, Ordering::Relaxed);
}

/// Evaluates, on the caller's arrays, a job that reads and writes about `size` values.
pub fn run<R: Send>(py: Python<'_>, size: usize, job: impl FnOnce() -> R + Send) -> R {
    if FORKED.load(Ordering::Relaxed) && rayon::current_thread_index().is_none() {
        // From now on this thread is a pool of its own, and never waits for the dead one.
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
    if size < BRIEF { job() } else { py.detach(job) }
}

/// What the core tells how far a job has come.
pub type Progress = dyn Fn(f64) + Sync;

/// Does a job that may take any time, on at most `threads`, and raises if Ctrl-C or another signal's handler does.
///
/// Only the main thread can run those handlers, so the job has a thread of its own. An interrupted one unwinds from its
/// next report of progress. Until then, or if it makes none, it runs on, and its result is dropped.
pub fn interruptible<R: Send + 'static>(
    py: Python<'_>,
    threads: Option<usize>,
    job: impl FnOnce(&Progress) -> R + Send + 'static,
) -> PyResult<R> {
    let pool = |threads: usize| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let pool = ThreadPoolBuilder::new().num_threads(threads.min(cores)).build();
        pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))
    };
    let pool = threads.or(FORKED.load(Ordering::Relaxed).then_some(1)).map(pool).transpose()?;
    let ((sender, mut results), is_stopped) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
    let stop = Arc::clone(&is_stopped);
    let work = move || {
        let progress = move |_| {
            if is_stopped.load(Ordering::Relaxed) {
                // Unlike a panic, this prints nothing.
                resume_unwind(Box::new(()));
            }
        };
        let _ = sender.send(job(&progress));
    };
    let worker = thread::Builder::new().spawn(move || match pool {
        Some(pool) => pool.install(work),
        None => work(),
    })?;

    let mut wait = |time| {
        let results = &mut results;
        py.detach(move || results.recv_timeout(time))
    };
    loop {
        match wait(POLL) {
            Ok(result) => return Ok(result),
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                resume_unwind(worker.join().expect_err("a job that gives no result has panicked"))
            }
            Err(mpsc::RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| {
                stop.store(true, Ordering::Relaxed);
                drop(wait(GRACE));
            })?,
        }
    }
}
